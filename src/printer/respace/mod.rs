//! Prints a parsed file: the same tokens and comments in the same order, with other white space between them.
//!
//! Lines are split, and never joined. Nothing depends on the source's white space but where its lines end, which is
//! why a second print changes nothing.

mod gaps;
mod indentation;

use gaps::Piece;
use indentation::Indentation;

use super::layout::DEEPEST_INDENT;
use crate::ast::{Kind, Node, Tree, TreeError};
use crate::scanner::{Token, TokenKind as T, line_break_of, line_breaks};
use crate::source::Span;

impl Tree<'_> {
    /// The file with regular spacing and indentation, and a line for each statement. Only white space changes.
    ///
    /// ```
    /// let arena = phast::Arena::new();
    /// let tree = phast::parse(&arena, b"<?php if($a){echo((1+2)*0x3);}\n// nine", &Default::default())?;
    /// assert_eq!(tree.print()?, b"<?php\n\nif ($a) {\n    echo ((1 + 2) * 0x3);\n}\n// nine\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Only for the tree of a broken file.
    pub fn print(&self) -> Result<Vec<u8>, TreeError> {
        if self.is_recovered {
            return Err(TreeError::new(Vec::new(), "the source has a syntax error"));
        }
        let (map, source) = (self.token_map(), self.source());
        let mut respacer = Respacer {
            source,
            out: Vec::with_capacity(source.len() + source.len() / 4),
            line_break: line_break_of(source),
            indentation: Indentation::new(self.root()),
            is_template: map.as_slice().iter().any(|(token, _)| token.kind == T::T_CLOSE_TAG),
            line: None,
        };
        respacer.run(&pieces(source, map.as_slice()));
        Ok(respacer.out)
    }
}

/// The tokens without white space. A string with variables is one piece.
fn pieces<'a>(source: &[u8], tokens: &[(Token, Node<'a>)]) -> Vec<Piece<'a>> {
    let (mut pieces, mut end) = (Vec::<Piece>::with_capacity(tokens.len()), 0);
    for (index, &(Token { kind, mut span, .. }, owner)) in tokens.iter().enumerate() {
        if kind == T::T_WHITESPACE || span.start < end {
            continue;
        }
        match (kind, owner.kind()) {
            (_, Kind::EncapsList | Kind::ShellExec) => span = owner.span(),
            (T::T_START_HEREDOC, _) => {
                let last = tokens[index..].iter().find(|(token, _)| token.kind == T::T_END_HEREDOC);
                span = last.map_or(span, |(last, _)| span.to(last.span));
            }
            (T::T_OPEN_TAG, _) => span.end = span.start + source[span.range()].trim_ascii_end().len() as u32,
            // Before PHP 8 a comment has its line break.
            (T::T_COMMENT | T::T_DOC_COMMENT, _) => {
                span.end -=
                    source[span.range()].iter().rev().take_while(|byte| b"\r\n".contains(byte)).count()
                        as u32;
            }
            _ => {}
        }
        let breaks = line_breaks(&source[Span::new(end, span.start).range()]);
        pieces.push(Piece { kind, span, owner, breaks: breaks.min(2) as u8 });
        end = span.end;
    }
    pieces
}

struct Respacer<'a> {
    source: &'a [u8],
    out: Vec<u8>,
    line_break: &'static str,
    indentation: Indentation<'a>,
    is_template: bool,
    /// The index behind the last piece of the source's current line, and whether that piece is a comment.
    line: Option<(usize, bool)>,
}

impl<'a> Respacer<'a> {
    fn run(&mut self, pieces: &[Piece<'a>]) {
        let mut previous: Option<&Piece> = None;
        let mut gap_start = 0;
        for (index, piece) in pieces.iter().enumerate().filter(|(_, piece)| !piece.is_comment()) {
            let gap = &pieces[gap_start..=index];
            let added_breaks = previous
                .filter(|_| gap.iter().all(|piece| piece.breaks == 0))
                .map(|previous| self.added_breaks(previous, piece, pieces.get(index + 1)))
                .filter(|&breaks| breaks > 0 && !self.ends_in_comment(pieces, index));
            for (offset, next) in gap.iter().enumerate() {
                let before = (gap_start + offset).checked_sub(1).map(|index| &pieces[index]);
                let breaks = added_breaks.filter(|_| offset == 0).unwrap_or(next.breaks);
                self.write(before, next, breaks, piece);
            }
            self.indentation.pass(piece);
            (previous, gap_start) = (Some(piece), index + 1);
        }
        for (index, comment) in pieces.iter().enumerate().skip(gap_start) {
            self.write(pieces.get(index - 1), comment, comment.breaks, comment);
        }
        if pieces.last().is_some_and(|last| !last.is_outside_tags() && !self.has_halted(last)) {
            self.out.extend(self.line_break.bytes());
        }
    }

    /// What follows `__halt_compiler();` is its data.
    fn has_halted(&self, last: &Piece<'a>) -> bool {
        last.owner.kind() == Kind::HaltCompiler
    }

    fn added_breaks(&self, previous: &Piece<'a>, next: &Piece<'a>, after: Option<&Piece<'a>>) -> u8 {
        match (previous.kind, next.kind) {
            (T::T_OPEN_TAG, _) => 2 * u8::from(!self.is_template),
            (_, T::T_CLOSE_TAG | T::T_INLINE_HTML) => 0,
            _ if previous.is_outside_tags() => 0,
            _ => gaps::line_breaks(previous, next, after, &self.indentation),
        }
    }

    /// A comment such as `// @phpstan-ignore-line` is about its whole line, so that is not split.
    fn ends_in_comment(&mut self, pieces: &[Piece<'a>], index: usize) -> bool {
        if self.line.is_none_or(|(end, _)| end <= index) {
            let rest =
                pieces[index + 1..].iter().take_while(|piece| piece.breaks == 0 && !piece.is_outside_tags());
            let end = index + 1 + rest.count();
            self.line = Some((end, pieces[end - 1].is_comment()));
        }
        self.line.is_some_and(|(_, ends_in_comment)| ends_in_comment)
    }

    /// `token` is the first at or after `piece` that is no comment.
    fn write(&mut self, before: Option<&Piece<'a>>, piece: &Piece<'a>, breaks: u8, token: &Piece<'a>) {
        if !piece.is_comment() {
            self.indentation.arrive(piece);
        }
        if breaks > 0 {
            (0..breaks).for_each(|_| self.out.extend(self.line_break.bytes()));
            let level = self.indentation.start_line(token, piece.is_comment());
            self.out.resize(self.out.len() + 4 * level.min(DEEPEST_INDENT), b' ');
        } else if before.is_some_and(|before| gaps::has_space(self.source, before, piece, &self.indentation))
        {
            self.out.push(b' ');
        }
        self.out.extend_from_slice(&self.source[piece.span.range()]);
    }
}

//! Follows the indentation of blocks, to tell where the layout and the braces disagree.

use super::patches::{CLOSING_BRACE, SEMICOLON, Token};
use crate::scanner::TokenKind;

const TAB_WIDTH: u32 = 4;

#[derive(Clone)]
pub(super) struct Indentation {
    /// The first stands for the file.
    open: Vec<Bracket>,
    /// That of the last line, and that of the line on which the current construct starts.
    line: u32,
    current: u32,
    last: TokenKind,
    /// The indentation of an indented block that an invented `}` has just closed.
    closed_early: Option<u32>,
    /// The end of the token before the last sound line.
    pub sound_line: u32,
}

#[derive(Clone, Copy)]
struct Bracket {
    closer: TokenKind,
    is_block: bool,
    /// The end of the token before it.
    after: u32,
    indentation: u32,
    /// That of its statements or members.
    inner: Option<u32>,
    doubts: Doubts,
}

/// What has been out of line in a block since its last sound line.
#[derive(Clone, Copy, Default)]
pub(super) struct Doubts {
    /// The end of the token before the first line that is not indented into this block.
    pub outdent: Option<u32>,
    /// The outdent of an inner block that took a `}` which is indented for an outer one.
    pub inherited: Option<u32>,
    /// The first `}` that closed an inner block though it is indented for a deeper one, with that indentation.
    pub early_closer: Option<(Token, u32)>,
}

/// What the layout says of a token.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    Nothing,
    StartsStatement,
    /// It starts a statement or a member, on a line that is indented as its siblings are.
    SoundLine,
    /// It starts a declaration on a line that is indented for another block, or an invented `}` has cut it off.
    Misplaced,
}

impl Default for Indentation {
    fn default() -> Self {
        let file = Bracket {
            closer: TokenKind::END,
            is_block: true,
            after: 0,
            indentation: 0,
            inner: None,
            doubts: Doubts::default(),
        };
        Self { open: vec![file], line: 0, current: 0, last: SEMICOLON, closed_early: None, sound_line: 0 }
    }
}

impl Indentation {
    #[inline(always)]
    pub fn observe(&mut self, token: &Token, source: &[u8]) -> Fit {
        let leading = of_first_on_line(token, source);
        let last = std::mem::replace(&mut self.last, token.kind);
        let starts_statement = matches!(last.0, b';' | b'{' | b'}');
        let fit = match leading {
            Some(indentation) => self.begin_line(token, indentation, starts_statement),
            None if starts_statement => Fit::StartsStatement,
            None => Fit::Nothing,
        };
        let closed = self.closed_early.take_if(|_| token.is_real());
        let fit = if closed.is_some_and(|block| leading.is_none_or(|own| own > block)) {
            Fit::Misplaced
        } else {
            fit
        };
        let (closer, is_block) = match token.kind {
            TokenKind(b'{') => (CLOSING_BRACE, true),
            TokenKind::T_CURLY_OPEN | TokenKind::T_DOLLAR_OPEN_CURLY_BRACES => (CLOSING_BRACE, false),
            TokenKind(b'(') => (TokenKind(b')'), false),
            TokenKind(b'[') | TokenKind::T_ATTRIBUTE => (TokenKind(b']'), false),
            TokenKind(b'}' | b')' | b']') => {
                self.close(token, leading);
                return fit;
            }
            _ => return fit,
        };
        // The head of a class may run over several lines.
        let head = self
            .open
            .last()
            .and_then(|outer| outer.inner)
            .filter(|_| is_block && last == TokenKind::T_STRING);
        let indentation = self.current.min(head.unwrap_or(u32::MAX));
        self.open.push(Bracket {
            closer,
            is_block,
            after: token.after,
            indentation,
            inner: None,
            doubts: Doubts::default(),
        });
        fit
    }

    /// How many brackets of any sort are open, and the file.
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// The same without those within the innermost block.
    pub fn block_depth(&self) -> usize {
        self.open.iter().rposition(|bracket| bracket.is_block).map_or(0, |index| index + 1)
    }

    /// Those of the innermost block.
    pub fn doubts(&self) -> Doubts {
        self.open[self.block_depth() - 1].doubts
    }

    /// Before PHP 8.4, the brace in `if (f($a) {` opens an offset, and the error comes later. Gives the place of the `)`.
    pub fn brace_in_parentheses(&self) -> Option<u32> {
        let [.., outer, block] = self.open[..self.block_depth()] else { return None };
        (outer.closer == TokenKind(b')')).then_some(block.after)
    }

    /// The indentation of the statements or members of each open block, the innermost last.
    pub fn levels(&self) -> Vec<u32> {
        std::iter::once(0).chain(self.open.iter().filter_map(|block| block.inner)).collect()
    }

    /// How many `}` it takes to reach the block that a line with this indentation and this first token belongs to.
    pub fn braces_before(&self, indentation: u32, first: TokenKind) -> usize {
        // A block that an earlier line has left gets its `}` there.
        let holds = |block: &Bracket| {
            block.is_indented_into(indentation, first)
                || block.inner.is_some_and(|it| it <= indentation)
                || block.doubts.outdent.is_some()
        };
        let inside = self.open[1..]
            .iter()
            .rev()
            .take_while(|it| first == TokenKind::END || !(it.is_block && holds(it)));
        inside.filter(|bracket| bracket.closer == CLOSING_BRACE).count()
    }

    fn begin_line(&mut self, token: &Token, indentation: u32, starts_statement: bool) -> Fit {
        use TokenKind as T;
        (self.line, self.current) = (indentation, indentation);
        // In a file without indentation no block is indented.
        let is_outer_flat = matches!(self.open[..], [.., outer, _] if outer.inner == Some(outer.indentation));
        let is_file = self.open.len() == 1;
        let Some(block) = self.open.last_mut().filter(|bracket| bracket.is_block) else {
            return Fit::Nothing;
        };
        let is_inside = is_file || block.is_indented_into(indentation, token.kind);
        if !is_inside {
            block.doubts.outdent.get_or_insert(token.after);
        }
        if !starts_statement || token.kind == CLOSING_BRACE {
            return Fit::Nothing;
        }
        let is_level_label = is_inside && !is_file && indentation == block.indentation;
        if (is_inside || is_outer_flat) && !is_level_label {
            block.inner.get_or_insert(indentation);
        }
        if block.inner == Some(indentation) {
            block.doubts =
                Doubts { outdent: block.doubts.outdent.filter(|_| !is_inside), ..Doubts::default() };
            self.sound_line = token.after;
            return Fit::SoundLine;
        }
        let declares =
            matches!(token.kind, T::T_FUNCTION | T::T_PUBLIC | T::T_PROTECTED | T::T_PRIVATE | T::T_CLASS);
        if declares { Fit::Misplaced } else { Fit::StartsStatement }
    }

    fn close(&mut self, closer: &Token, leading: Option<u32>) {
        let Some(closed) = self.open.pop_if(|bracket| bracket.closer == closer.kind) else { return };
        self.current = self.current.min(closed.indentation);
        if !closed.is_block {
            return;
        }
        if !closer.is_real() && closed.inner > Some(closed.indentation) {
            self.closed_early = Some(closed.indentation);
        }
        let (line, depth) = (self.line, self.block_depth());
        let outer = &mut self.open[depth - 1].doubts;
        if leading.is_some_and(|own| own < closed.indentation)
            && (outer.inherited.is_none() || outer.outdent.is_none())
        {
            outer.inherited = closed.doubts.inherited.or(closed.doubts.outdent);
        }
        if line > closed.indentation && closer.is_real() && (leading.is_some() || closed.inner.is_some()) {
            outer.early_closer = outer.early_closer.or(closed.doubts.early_closer).or(Some((*closer, line)));
        }
    }
}

impl Bracket {
    fn is_indented_into(&self, indentation: u32, first: TokenKind) -> bool {
        let may_be_level = matches!(first, CLOSING_BRACE | TokenKind::T_CASE | TokenKind::T_DEFAULT);
        indentation + u32::from(may_be_level) > self.indentation
    }
}

/// The token's indentation, if it is code and only blanks stand before it on its line.
#[inline(always)]
pub(super) fn of_first_on_line(token: &Token, source: &[u8]) -> Option<u32> {
    // Most tokens touch the one before, which is cheaper to see than an empty slice.
    if token.span.start <= token.after {
        return None;
    }
    at_end_of(source.get(token.after as usize..token.span.start as usize)?)
}

/// If only blanks follow the last line break of `text`: their width.
#[inline(always)]
pub(super) fn at_end_of(text: &[u8]) -> Option<u32> {
    let mut width = 0;
    for &byte in text.iter().rev() {
        match byte {
            b' ' | b'\t' => width = widened(width, byte),
            b'\n' | b'\r' => return Some(width),
            _ => break,
        }
    }
    None
}

#[inline(always)]
pub(super) fn widened(width: u32, blank: u8) -> u32 {
    (width + if blank == b'\t' { TAB_WIDTH } else { 1 }).min(u32::MAX / 2)
}

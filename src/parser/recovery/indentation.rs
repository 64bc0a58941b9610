//! Follows the indentation of blocks, to tell where a missing `}` belongs.

use super::patches::{CLOSING_BRACE, Token};
use crate::scanner::TokenKind;

const TAB_WIDTH: u32 = 4;

#[derive(Clone, Default)]
pub(super) struct Indentation {
    open: Vec<Bracket>,
    /// That of the line on which the current construct starts.
    current: u32,
}

#[derive(Clone, Copy)]
struct Bracket {
    closer: TokenKind,
    is_block: bool,
    /// The end of the token before it.
    after: u32,
    indentation: u32,
    /// The end of the token before the first line that is not indented into this block.
    outdent: Option<u32>,
    /// The outdent of an inner block that took a `}` which is indented for an outer one.
    inherited: Option<u32>,
}

impl Indentation {
    #[inline(always)]
    pub fn observe(&mut self, token: &Token, source: &[u8]) {
        let leading = of_first_on_line(token, source);
        if let Some(indentation) = leading {
            self.begin_line(token, indentation);
        }
        let (closer, is_block) = match token.kind {
            TokenKind(b'{') => (CLOSING_BRACE, true),
            TokenKind::T_CURLY_OPEN | TokenKind::T_DOLLAR_OPEN_CURLY_BRACES => (CLOSING_BRACE, false),
            TokenKind(b'(') => (TokenKind(b')'), false),
            TokenKind(b'[') | TokenKind::T_ATTRIBUTE => (TokenKind(b']'), false),
            TokenKind(b'}' | b')' | b']') => return self.close(token.kind, leading),
            _ => return,
        };
        self.open.push(Bracket {
            closer,
            is_block,
            after: token.after,
            indentation: self.current,
            outdent: None,
            inherited: None,
        });
    }

    /// Closers that may be missing around the innermost block, each with its place, the likeliest first.
    pub fn suspects(&self) -> Vec<(u32, TokenKind)> {
        let Some(index) = self.open.iter().rposition(|bracket| bracket.is_block) else { return Vec::new() };
        let block = self.open[index];
        // Before PHP 8.4, the brace in `if (f($a) {` opens an offset, and the error comes later.
        let around = self.open[..index].last().filter(|outer| outer.closer == TokenKind(b')'));
        let ends = [block.inherited, block.outdent].into_iter().flatten().map(|at| (at, CLOSING_BRACE));
        around.map(|outer| (block.after, outer.closer)).into_iter().chain(ends).collect()
    }

    fn begin_line(&mut self, token: &Token, indentation: u32) {
        self.current = indentation;
        let Some(block) = self.open.last_mut().filter(|bracket| bracket.is_block) else { return };
        let may_be_level = matches!(token.kind, CLOSING_BRACE | TokenKind::T_CASE | TokenKind::T_DEFAULT);
        if indentation + u32::from(may_be_level) <= block.indentation {
            block.outdent.get_or_insert(token.after);
        }
    }

    fn close(&mut self, closer: TokenKind, leading: Option<u32>) {
        let Some(closed) = self.open.pop_if(|bracket| bracket.closer == closer) else { return };
        self.current = self.current.min(closed.indentation);
        let is_for_outer_block = closed.is_block && leading.is_some_and(|own| own < closed.indentation);
        if let Some(outer) = self.open.last_mut().filter(|_| is_for_outer_block)
            && (outer.inherited.is_none() || outer.outdent.is_none())
        {
            outer.inherited = closed.inherited.or(closed.outdent);
        }
    }
}

/// The token's indentation, if it is code and only blanks stand before it on its line.
#[inline(always)]
pub(super) fn of_first_on_line(token: &Token, source: &[u8]) -> Option<u32> {
    let mut width = 0;
    for byte in source.get(token.after as usize..token.span.start as usize)?.iter().rev() {
        match byte {
            b' ' => width += 1,
            b'\t' => width = TAB_WIDTH.saturating_add(width).min(u32::MAX / 2),
            b'\n' | b'\r' => return Some(width),
            _ => break,
        }
    }
    None
}

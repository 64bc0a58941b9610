//! White space and comments.

use super::bytes::{BLOCK, block, byte, count_bits, equal, find, line_ends};
use super::window::SIGHT;
use super::{Mode, Scanner, TokenKind};
use crate::ast::raw::Word;
use crate::source::{Feature, Level};

impl<'a, M: Mode<'a>> Scanner<'a, M> {
    #[inline(always)]
    pub(super) fn whitespace(&mut self) -> TokenKind {
        let len = self.cursor - self.start;
        if len < SIGHT {
            self.line += self.window.line_breaks(self.start, len);
        } else {
            self.count_lines();
        }
        self.trivia(TokenKind::T_WHITESPACE)
    }

    /// Runs to the end of the line, or to a closing tag.
    #[inline(never)]
    pub(super) fn line_comment(&mut self) -> TokenKind {
        let mut at = self.cursor;
        loop {
            at = find(self.source, at, [b'\n', b'\r', b'?']);
            if byte(self.source, at) != b'?' || byte(self.source, at + 1) == b'>' {
                self.cursor = at;
                return self.trivia(TokenKind::T_COMMENT);
            }
            at += 1;
        }
    }

    pub(super) fn line_comment_with_break(&mut self) -> TokenKind {
        let token = self.line_comment();
        let line_break = match self.source[self.cursor..] {
            [b'\r', b'\n', ..] => 2,
            [b'\r' | b'\n', ..] => 1,
            _ => return token,
        };
        self.cursor += line_break;
        self.line += 1;
        token
    }

    #[inline(never)]
    pub(super) fn block_comment(&mut self) -> TokenKind {
        let source = self.source;
        let is_doc_comment = self.cursor - self.start > "/*".len();
        let token = if is_doc_comment { TokenKind::T_DOC_COMMENT } else { TokenKind::T_COMMENT };
        let (mut at, mut lines) = (self.start + "/*".len(), 0);
        loop {
            if at >= source.len() {
                self.cursor = source.len();
                if self.unterminated_comment(token) == TokenKind::T_ERROR {
                    return TokenKind::T_ERROR;
                }
                break;
            }
            let (here, next) = (block(source, at), block(source, at + 1));
            let (closers, ends) =
                ((equal(here, b'*') & equal(next, b'/')).to_bitmask(), line_ends(here, next));
            if closers != 0 {
                lines += count_bits(ends & (closers ^ (closers - 1)));
                self.cursor = at + closers.trailing_zeros() as usize + "*/".len();
                break;
            }
            lines += count_bits(ends);
            at += BLOCK;
        }
        self.line += lines;
        if let Some(arena) = self.mode.arena().filter(|_| is_doc_comment) {
            self.doc_comment = Word::slice(arena, source, self.start, self.cursor, 0, 0);
        }
        self.trivia(token)
    }

    #[cold]
    fn unterminated_comment(&mut self, token: TokenKind) -> TokenKind {
        let message = format!("Unterminated comment starting line {}", self.line);
        if self.release.has(Feature::UnterminatedCommentError) {
            return self.fail(message, token);
        }
        self.warn(Level::Warning, message, self.span());
        token
    }

    #[inline(always)]
    pub(crate) fn forget_doc_comment(&mut self) {
        self.doc_comment = Word::NULL;
    }
}

//! White space and comments.

use super::bytes::byte;
use super::search::Stop;
use super::{Mode, Scanner, TokenKind};
use crate::ast::NotedComment;
use crate::ast::raw::Word;
use crate::source::message;

impl<'a, M: Mode<'a>> Scanner<'a, M> {
    /// For a start state in which `skip_whitespace` does not run first.
    #[cold]
    pub(super) fn whitespace(&mut self) -> TokenKind {
        self.count_lines();
        self.trivia(TokenKind::T_WHITESPACE)
    }

    /// Runs to the end of the line, or to a closing tag.
    #[inline(never)]
    pub(super) fn line_comment(&mut self) -> TokenKind {
        let mut at = self.cursor;
        loop {
            let rest = &self.source[at..];
            at += memchr::memchr3(b'\n', b'\r', b'?', rest).unwrap_or(rest.len());
            if byte(self.source, at) != b'?' || byte(self.source, at + 1) == b'>' {
                self.cursor = at;
                return self.comment(TokenKind::T_COMMENT);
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

    #[inline(always)]
    pub(super) fn block_comment(&mut self) -> TokenKind {
        let source = self.source;
        let is_doc_comment = self.cursor - self.start > "/*".len();
        let token = if is_doc_comment { TokenKind::T_DOC_COMMENT } else { TokenKind::T_COMMENT };
        let (stop, lines) = Stop::CommentEnd.find_far(source, self.start + "/*".len());
        self.cursor = source.len().min(stop + "*/".len());
        if stop == source.len()
            && self.faulty(message::unterminated_comment(self.line), token) == TokenKind::T_ERROR
        {
            return TokenKind::T_ERROR;
        }
        self.line += lines;
        if let Some(arena) = self.mode.arena().filter(|_| is_doc_comment) {
            self.doc_comment = Word::slice(arena, source, self.start, self.cursor, 0, 0);
        }
        self.comment(token)
    }

    #[inline(always)]
    fn comment(&mut self, token: TokenKind) -> TokenKind {
        if let Some(arena) = self.mode.arena() {
            self.last_comment =
                Some(arena.bump.alloc(NotedComment { span: self.span(), before: self.last_comment }));
        }
        self.trivia(token)
    }

    #[inline(always)]
    pub(crate) fn forget_doc_comment(&mut self) {
        self.doc_comment = Word::NULL;
    }
}

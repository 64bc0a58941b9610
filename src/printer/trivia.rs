//! Comments. PHP gives a declaration the last doc comment since the last `}`, wherever that stood, so
//! the printer follows what the scanner will have in hand.

use std::ops::Range;

use super::Printer;
use super::context::Context;
use crate::ast::{Child, Kind, Node};
use crate::comments::CommentKind;
use crate::source::Span;

/// The doc comments in `out` that nothing has taken or forgotten.
#[derive(Default)]
pub(super) struct PendingDocComments {
    printed: Vec<Range<usize>>,
    /// A deferred node may have a `}`.
    may_be_forgotten: bool,
}

impl PendingDocComments {
    #[inline]
    pub fn forget(&mut self) {
        self.printed.clear();
    }
}

impl<'a> Printer<'a, '_> {
    #[inline(always)]
    pub(super) fn has_comment_before(&self, offset: u32) -> bool {
        self.comments.first().is_some_and(|comment| comment.start < offset)
    }

    #[inline(always)]
    fn next_comment(&mut self, offset: u32) -> Option<Span> {
        if self.has_comment_before(offset) { self.comments.split_off_first().copied() } else { None }
    }

    /// The comments before `child`, where no line ends.
    #[inline(always)]
    pub(super) fn comments_within_line(&mut self, child: Child<'a>) {
        while let Some(span) = self.next_comment(child.span().unwrap_or_default().start) {
            if self.comment(&self.source[span.range()]) == CommentKind::Line {
                self.indented(|printer| _ = printer.new_line());
            } else {
                self.put(" ");
            }
        }
    }

    /// The comments before a closing bracket that stays on its line.
    #[inline(always)]
    pub(super) fn remaining_comments(&mut self, offset: u32) {
        while let Some(span) = self.next_comment(offset) {
            self.put_if(!matches!(self.out.last(), Some(b'(' | b'[' | b' ' | b'\n')), " ");
            if self.comment(&self.source[span.range()]) == CommentKind::Line {
                self.new_line();
            }
        }
    }

    /// The comments before `offset`, where the caller will start a line. One that ended a line still does.
    #[inline]
    pub(super) fn comment_lines(&mut self, offset: u32, spacing: &mut Spacing) {
        while let Some(span) = self.next_comment(offset) {
            let (text, breaks) = (&self.source[span.range()], self.breaks_before(span.start));
            let is_line_open = self.line_comment_end != self.out.len() && self.out != b"<?php";
            if breaks == 0 && is_line_open && CommentKind::of(text) != CommentKind::Doc {
                self.put(" ");
            } else {
                self.spaced_line(breaks, spacing);
            }
            self.comment(text);
        }
    }

    fn comment(&mut self, text: &[u8]) -> CommentKind {
        let (kind, start) = (CommentKind::of(text), self.out.len());
        // Before PHP 8, the last comment of a file need not end.
        self.put(text).put_if(kind != CommentKind::Line && !text[2..].ends_with(b"*/"), " */");
        if kind == CommentKind::Line {
            self.line_comment_end = self.out.len();
        } else if kind == CommentKind::Doc {
            self.doc_comments.printed.push(start..self.out.len());
            self.doc_comments.may_be_forgotten = false;
        }
        kind
    }

    /// Prints the value of a `docComment`, unless it is anything but one doc comment.
    pub(super) fn doc_comment(&mut self, child: Child<'a>) -> bool {
        let is_whole = |text: &&[u8]| {
            CommentKind::of(text) == CommentKind::Doc
                && memchr::memmem::find(text, b"*/") == Some(text.len() - 2)
        };
        child.bytes().filter(is_whole).map(|text| self.comment(text)).is_some()
    }

    fn is_pending(&self, doc_comment: Child<'a>) -> bool {
        let PendingDocComments { printed, may_be_forgotten } = &self.doc_comments;
        let last = printed.last().filter(|_| !may_be_forgotten);
        last.is_some_and(|last| Some(&self.out[last.clone()]) == doc_comment.bytes())
            || (self.standing_doc_comment.is_some() && self.standing_doc_comment == doc_comment.span())
    }

    /// Puts a declaration's doc comment above it, unless it has come with the other comments.
    pub(super) fn doc_comment_above(&mut self, doc_comment: Child<'a>) {
        if !doc_comment.is_null() && !self.is_pending(doc_comment) {
            self.part(doc_comment, Context::DocComment).new_line();
        }
    }

    /// The same within a line, for a doc comment that did not stand later in the source.
    pub(super) fn doc_comment_before(&mut self, doc_comment: Child<'a>) {
        if !doc_comment.is_null() && self.comments.is_empty() && !self.is_pending(doc_comment) {
            self.part(doc_comment, Context::DocComment).put(" ");
        }
    }

    /// The parser takes a doc comment after the next token. It must find this one, or none.
    pub(super) fn take_doc_comment(&mut self, doc_comment: Child<'a>) -> &mut Self {
        if doc_comment.is_null() {
            self.disarm_doc_comments();
            return self;
        }
        let end = doc_comment.span().unwrap_or_default().end;
        let is_after_token = !matches!(self.out.last(), None | Some(b' ' | b'(' | b'\n' | b'\t'));
        let start = self.out.len();
        self.remaining_comments(end);
        if !self.is_pending(doc_comment) {
            self.put_if(is_after_token, " ").part(doc_comment, Context::DocComment);
        }
        self.doc_comments.forget();
        self.put_if(!is_after_token && self.out.len() > start, " ")
    }

    /// Makes plain comments of those that the wrong declaration would take.
    #[inline]
    pub(super) fn disarm_doc_comments(&mut self) {
        for printed in self.doc_comments.printed.drain(..) {
            self.out[printed.start + "/*".len()] = b' ';
        }
    }

    pub(super) fn lose_track_of_doc_comments(&mut self, deferred: Node<'a>) {
        let takes_one = |node: Node| node.kind().is_declaration() || node.kind() == Kind::ConstElem;
        if !self.doc_comments.printed.is_empty() && deferred.descendants().any(takes_one) {
            self.disarm_doc_comments();
        }
        self.doc_comments.may_be_forgotten = true;
    }

    #[inline]
    pub(super) fn close_brace(&mut self) -> &mut Self {
        self.doc_comments.forget();
        self.put("}")
    }
}

/// Whether an empty line comes before the next line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    Never,
    AsInSource,
    Always,
}

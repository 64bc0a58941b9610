//! PHP gives a declaration the last doc comment since the last `}`, wherever that stood, so the printer follows
//! what the scanner will have in hand.

use std::ops::Range;

use super::Printer;
use super::context::Context;
use crate::ast::Child;
use crate::comments::is_one_doc_comment;

/// The doc comments in `out` that nothing has taken or forgotten.
pub(super) type PendingDocComments = Vec<Range<usize>>;

impl<'a> Printer<'a> {
    /// Prints the value of a `docComment`, unless it is anything but one doc comment.
    pub(super) fn doc_comment(&mut self, child: Child<'a>) -> bool {
        let Some(text) = child.bytes().filter(|text| is_one_doc_comment(text)) else { return false };
        self.doc_comments.push(self.out.len()..self.out.len() + text.len());
        self.put(text);
        true
    }

    fn is_due(&self, doc_comment: Child<'a>) -> bool {
        let last = self.doc_comments.last().map(|last| &self.out[last.clone()]);
        !doc_comment.is_null() && self.outline.is_none() && (last.is_none() || last != doc_comment.bytes())
    }

    pub(super) fn doc_comment_above(&mut self, doc_comment: Child<'a>) {
        if self.is_due(doc_comment) {
            self.part(doc_comment, Context::DocComment).new_line();
        }
    }

    pub(super) fn doc_comment_before(&mut self, doc_comment: Child<'a>) {
        if self.is_due(doc_comment) {
            self.part(doc_comment, Context::DocComment).put(" ");
        }
    }

    /// The parser takes a doc comment after the next token. It must find this one, or none.
    pub(super) fn take_doc_comment(&mut self, doc_comment: Child<'a>) -> &mut Self {
        if doc_comment.is_null() {
            // Those that the wrong declaration would take become plain comments.
            self.doc_comments.iter().for_each(|printed| self.out[printed.start + "/*".len()] = b' ');
        } else if matches!(self.out.last(), None | Some(b' ' | b'(' | b'\n' | b'\t')) {
            self.doc_comment_before(doc_comment);
        } else if self.is_due(doc_comment) {
            self.put(" ").part(doc_comment, Context::DocComment);
        }
        self.doc_comments.clear();
        self
    }

    #[inline]
    pub(super) fn close_brace(&mut self) -> &mut Self {
        self.doc_comments.clear();
        self.put("}")
    }
}

//! Keeps the printer's recursion shallow. What lies too deep is left out, and printed by a job of its own.

use std::ops::Range;

use super::Printer;
use super::checked::Failure;
use super::context::Context;
use super::rewrite::Mode;
use crate::ast::{Child, Node};
use crate::source::Span;

/// A child to print, with what the printer knew when it came to it.
#[derive(Clone, Copy)]
pub(super) struct Job<'a, 'r> {
    pub child: Child<'a>,
    pub context: Context,
    pub parent: Option<Node<'a>>,
    pub indent: usize,
    pub comments: &'r [Span],
    pub margin: &'a [u8],
    pub standing_doc_comment: Option<Span>,
}

impl<'a> Job<'a, '_> {
    pub fn new(child: Child<'a>, context: Context) -> Self {
        Self {
            child,
            context,
            parent: None,
            indent: 0,
            comments: &[],
            margin: &[],
            standing_doc_comment: None,
        }
    }
}

/// A stretch of the result.
#[derive(Clone)]
pub(super) enum Piece<'a, 'r> {
    Print(Job<'a, 'r>),
    /// What a job has left in `out`.
    Printed(Range<usize>),
    /// In a rewrite: the source, with the splices of nodes at this depth and below.
    Copy(Span, u32),
    Source(Span),
    Literal(&'a [u8]),
}

impl<'a, 'r> Printer<'a, 'r> {
    pub(super) fn run(&mut self, first: Piece<'a, 'r>) -> Result<Vec<u8>, Failure<'a>> {
        let (mut result, mut pending, mut copied_end) = (Vec::new(), vec![first], None);
        while let Some(piece) = pending.pop() {
            let (text, span) = match piece {
                Piece::Print(job) => {
                    self.do_job(job, result.last().copied(), &mut pending);
                    (&[][..], None)
                }
                Piece::Copy(span, depth) => {
                    self.expand_copy(span, depth, &mut pending);
                    continue;
                }
                Piece::Printed(range) => {
                    self.stretches.push((result.len(), range.start));
                    if pending.is_empty() && result.is_empty() && range == (0..self.out.len()) {
                        return Ok(std::mem::take(&mut self.out));
                    }
                    (&self.out[range], None)
                }
                Piece::Source(span) => (&self.source[span.range()], Some(span)),
                Piece::Literal(text) => (text, None),
            };
            if !text.is_empty() {
                let is_seam =
                    span.is_none_or(|span| Some(span.start) != copied_end) || result.ends_with(b"<?");
                if is_seam {
                    result.extend_from_slice(self.separator(&result, copied_end, text).as_bytes());
                }
                result.extend_from_slice(text);
                copied_end = span.map(|span| span.end);
            }
            if let Some(failure) = self.failure.take() {
                return Err(failure);
            }
        }
        Ok(result)
    }

    fn do_job(&mut self, job: Job<'a, 'r>, byte_before: Option<u8>, pending: &mut Vec<Piece<'a, 'r>>) {
        // Some tokens look back, so that they do not merge with the one before.
        self.out.extend(byte_before);
        let start = self.out.len();
        (self.current, self.indent, self.comments) = (job.parent, job.indent, job.comments);
        (self.margin, self.standing_doc_comment) = (job.margin, job.standing_doc_comment);
        self.part(job.child, job.context);
        if self.line_comment_end == self.out.len() {
            self.new_line();
        }
        self.remaining_comments(u32::MAX);
        if job.parent.is_some() && !matches!(self.mode, Mode::Copying(_)) {
            self.disarm_doc_comments();
        }
        self.doc_comments.forget();
        let mut end = self.out.len();
        for (at, piece) in self.deferred.drain(..).rev() {
            pending.extend([Piece::Printed(at..end), piece]);
            end = at;
        }
        pending.push(Piece::Printed(start..end));
    }

    #[cold]
    pub(super) fn defer(&mut self, node: Node<'a>, context: Context) -> &mut Self {
        self.lose_track_of_doc_comments(node);
        let (comments, later) =
            self.comments.split_at(self.comments.partition_point(|comment| comment.start < node.span().end));
        self.comments = later;
        let (parent, indent, margin) = (self.current, self.indent, self.margin);
        let job = Job { parent, indent, comments, margin, ..Job::new(node.into(), context) };
        self.deferred.push((self.out.len(), Piece::Print(job)));
        self
    }
}

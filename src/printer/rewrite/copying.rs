//! What the printer does differently in a rewrite: it copies the nodes that have a text already.

use std::collections::HashMap;

use super::{Id, Plan};
use crate::ast::{Child, Kind, Node};
use crate::comments::doc_comment_of;
use crate::printer::context::{Context, EXPR};
use crate::printer::jobs::Piece;
use crate::printer::layout::has_doc_comment_above;
use crate::printer::operators::{Binding, Fixity, QUESTION_MARK};
use crate::printer::{Printer, spelling};
use crate::scanner::continues_label;
use crate::source::{Feature, Span};

pub(in crate::printer) enum Mode<'a, 'r> {
    Plain,
    /// Notes the context of each child.
    Surveying(HashMap<Id<'a>, Context>),
    Copying(&'r Plan<'a, 'r>),
}

impl<'a, 'r> Printer<'a, 'r> {
    /// Gives what is still to be printed for `child`, if anything is.
    #[inline(never)]
    pub(in crate::printer) fn intercept(&mut self, child: Child<'a>, context: Context) -> Option<Child<'a>> {
        match (&mut self.mode, child.node()) {
            (Mode::Surveying(contexts), _) => {
                Id::of(child, self.source)
                    .into_iter()
                    .for_each(|id| _ = contexts.entry(id).or_insert(context));
                Some(child)
            }
            (&mut Mode::Copying(plan), Some(node)) => self.copy(plan, node, context).map(Child::from),
            (Mode::Copying(plan), None)
                if matches!(context, Context::Expr(_)) && plan.text.has_literal(child) =>
            {
                self.comments_within_line(child);
                self.put(spelling(child));
                None
            }
            _ => Some(child),
        }
    }

    fn copy(&mut self, plan: &'r Plan<'a, 'r>, node: Node<'a>, context: Context) -> Option<Node<'a>> {
        let original = plan.originals.get(&node).copied().unwrap_or(node);
        let node = plan.current(original);
        let copyable = plan
            .copyable
            .get(&original)
            .filter(|&&(old_context, _)| self.may_copy(node, old_context, context));
        if let Context::Expr(binding) = context {
            // PHP 8 does not compile `a ? b : c ? d : e`.
            let is_nested =
                node.kind() == Kind::Conditional && binding.next == self.precedence(QUESTION_MARK).level;
            if is_nested || (copyable.is_some() && self.is_text_too_loose(plan, original, binding)) {
                self.put("(").part(node.into(), EXPR).put(")");
                return None;
            }
        }
        let Some(&(_, depth)) = copyable else { return Some(node) };
        let span = original.span();
        self.comments_within_line(original.into());
        if self.comments.first().is_some_and(|first| span.contains(*first)) {
            self.comments =
                &self.comments[self.comments.partition_point(|comment| comment.start < span.end)..];
        }
        let doc_comment = doc_comment_of(original);
        if has_doc_comment_above(node.kind()) && doc_comment.span().is_some_and(|it| it.end <= span.start) {
            self.doc_comment_above(doc_comment);
            self.doc_comments.forget();
        }
        self.deferred.push((self.out.len(), Piece::Copy(span, depth)));
        None
    }

    fn may_copy(&self, node: Node<'a>, old_context: Context, context: Context) -> bool {
        match context {
            _ if node.kind() == Kind::Name => false,
            Context::Expr(_) => node.kind().is_expression(),
            Context::Variable | Context::Target => self.is_variable(node) && !node.text().starts_with(b"("),
            Context::Before(access) => self.is_variable(node) && self.may_precede(node, access),
            Context::Only(Kind::Var) => node.kind() == Kind::Var,
            _ => !node.kind().is_expression() && context == old_context,
        }
    }

    /// The text has no outer parentheses, and may end in an operator such as `print`.
    fn is_text_too_loose(&self, plan: &Plan<'a, 'r>, original: Node<'a>, binding: Binding) -> bool {
        if matches!(self.fixity(original), Fixity::Infix(own) if own.level < binding.lowest) {
            return true;
        }
        let mut last = Some(original).filter(|_| binding.next > 0);
        while let Some(node) = last {
            match self.fixity(node) {
                Fixity::Closed => return false,
                Fixity::Prefix(own) if own.level < binding.next => return true,
                _ => {}
            }
            let is_last =
                |(_, child): &(usize, Child<'a>)| child.span().is_some_and(|it| it.end == node.span().end);
            let Some((index, child)) = node.children().enumerate().find(is_last) else { return false };
            // What has taken the place of the last operand was printed for the old surroundings.
            let now = plan.current(node).children().nth(index).and_then(Child::node);
            if now != child.node().map(|child| plan.current(child)) {
                return true;
            }
            last = child
                .node()
                .and_then(|it| if it.kind() == Kind::ArgList { it.nodes().next() } else { Some(it) });
        }
        false
    }

    /// The source in `span` up to its first splice, then the splice, then the rest. The last comes first.
    pub(in crate::printer) fn expand_copy(&self, span: Span, depth: u32, pending: &mut Vec<Piece<'a, 'r>>) {
        let Mode::Copying(plan) = self.mode else { return };
        let mut next =
            plan.splices.partition_point(|splice| (splice.span.start, splice.depth) < (span.start, depth));
        let is_within = |index: usize| plan.splices.get(index).filter(|splice| splice.span.start < span.end);
        while is_within(next).is_some_and(|splice| splice.depth < depth) {
            next += 1;
        }
        let Some(splice) = is_within(next) else { return pending.push(Piece::Source(span)) };
        pending.extend(
            (splice.span.end < span.end).then(|| Piece::Copy(Span::new(splice.span.end, span.end), depth)),
        );
        pending.extend(splice.pieces.iter().rev().cloned());
        pending.push(Piece::Source(Span::new(span.start, splice.span.start)));
    }

    /// What must part text that was not side by side, lest two tokens become one.
    /// `copied_end` is where `before` ends in the source, if it was copied from there.
    pub(in crate::printer) fn separator(
        &self,
        before: &[u8],
        copied_end: Option<u32>,
        after: &[u8],
    ) -> &'static str {
        let (Mode::Copying(plan), Some(&last), Some(&first)) = (&self.mode, before.last(), after.first())
        else {
            return "";
        };
        if !self.has(Feature::FlexibleHeredoc)
            && !b"\r\n".contains(&first)
            && copied_end.is_some_and(|end| plan.text.ends_heredoc(end))
        {
            return plan.text.line_break;
        }
        let would_merge = match (last, first) {
            (b'+', b'+') | (b'-', b'-') | (b'.', b'.' | b'0'..=b'9') | (b'0'..=b'9', b'.') | (b'&', b'&') => {
                true
            }
            (b'<', b'<') | (b'/', b'/' | b'*') => true,
            (b'?', b'p' | b'P') => before.ends_with(b"<?"),
            _ if before.ends_with(b"<?php") => !first.is_ascii_whitespace(),
            _ => {
                let is_in_name = |byte| continues_label(byte, self.options.release);
                is_in_name(last) && (is_in_name(first) || first == b'\\')
            }
        };
        if would_merge && !copied_end.is_some_and(|end| plan.text.ends_text(end)) { " " } else { "" }
    }

    /// The line break of the file that is rewritten.
    pub(in crate::printer) fn line_break(&self) -> &'static str {
        if let Mode::Copying(plan) = self.mode { plan.text.line_break } else { "\n" }
    }
}

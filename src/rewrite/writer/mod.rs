//! Writes the intended tree. Where a node stands for the one that was there, only what differs is written: the own
//! tokens of a node in `own_tokens`, the items of a list in `lines` and `separated`. All else is `fresh`.

mod doc_comments;
mod extents;
mod fresh;
mod lines;
mod lists;
mod own_tokens;
mod pen;
mod separated;
mod strings;

use extents::is_isset_list;
use pen::Pen;

use super::intent::Intent;
use super::output::Output;
use super::text::{Text, Texts, span_of};
use crate::ast::{Arena, Child, Field, Kind, Node, with_stack};
use crate::printer::{Context, EXPR, Failure, Hole, Sketcher};
use crate::source::{Options, Span};

struct Writer<'a, 'r> {
    arena: &'a Arena,
    options: Options,
    intent: &'r Intent<'a>,
    texts: &'r Texts<'a>,
    pen: Pen<'a, 'r>,
    sketcher: Sketcher<'a>,
    /// The comments of replaced code that are still to be written, the next one last.
    carried: Vec<Span>,
    /// Within a string: the comments that are to follow it.
    after_string: Option<Vec<Span>>,
    /// The item that is being moved. If it has to be printed anew, its comments are already seen to.
    moved_item: Child<'a>,
    /// The doc comment that was last written for a group, whose first member has it too.
    group_doc_comment: Child<'a>,
    /// The innermost node that is being written, the one around that, and how many there are.
    current: Option<Node<'a>>,
    parent: Option<Node<'a>>,
    depth: usize,
    failure: Option<Failure<'a>>,
}

pub(super) fn write<'a>(
    arena: &'a Arena,
    intent: &Intent<'a>,
    texts: &Texts<'a>,
    options: Options,
) -> Result<Output, Failure<'a>> {
    let mut writer = Writer {
        arena,
        options,
        intent,
        texts,
        pen: Pen::new(texts.own(), options.release),
        sketcher: Sketcher::new(options),
        carried: Vec::new(),
        after_string: None,
        moved_item: Child::NULL,
        group_doc_comment: Child::NULL,
        current: None,
        parent: None,
        depth: 0,
        failure: None,
    };
    writer.note_stray_doc_comments();
    writer.merge(
        intent.origin(intent.root).unwrap_or(intent.root),
        Context::File,
        intent.root,
        Context::File,
    );
    writer.failure.map_or(Ok(writer.pen.finish()), Err)
}

impl<'a, 'r> Writer<'a, 'r> {
    fn text(&self) -> &'r Text<'a> {
        self.pen.reading.text
    }

    /// The first failure counts. Writing goes on, but its result is dropped.
    fn attempt<T>(&mut self, result: Result<T, Failure<'a>>) -> Option<T> {
        result.map_err(|failure| _ = self.failure.get_or_insert(failure)).ok()
    }

    fn inside<T>(&mut self, node: Option<Node<'a>>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.current, self.parent, self.depth);
        if node.is_some() && node != self.current {
            (self.current, self.parent) = (node, self.current);
        }
        self.depth += 1;
        let result = with_stack(self.depth, || work(self));
        (self.current, self.parent, self.depth) = outer;
        result
    }

    /// Puts `new` where `old` is. Parentheses around `old` are looked for in `bounds`, less the `spared` outer pairs.
    fn exchange(&mut self, mut old: Hole<'a>, mut new: Hole<'a>, bounds: Span, spared: usize) {
        let is_same_value = || {
            new.child.node().is_none()
                && new.child.source().is_empty()
                && new.child.value() == old.child.value()
        };
        if old.context == new.context && (new.child.is(old.child) || is_same_value()) {
            return;
        }
        let enclosure = self.enclosure(old, bounds, spared);
        match enclosure.inner.filter(|&inner| extents::fits_inside(old, new, inner)) {
            Some(context)
                if old.context == Context::Statement && !self.text().is_terminated(span_of(old.child)) =>
            {
                return self.exchange(Hole { context, ..old }, Hole { context, ..new }, enclosure.span, 0);
            }
            Some(context)
                if old.context != Context::Statement || self.intent.stands_for(new.child, old.child) =>
            {
                (old.context, new.context) = (context, context);
            }
            None if enclosure.inner.is_none() => {}
            _ => return self.replace(enclosure.span, old.child, &[new]),
        }
        let span = if enclosure.inner.is_some() { span_of(old.child) } else { enclosure.span };
        let nodes = old.child.node().zip(new.child.node());
        let nodes =
            nodes.filter(|&(was, is)| self.intent.stands_for(new.child, old.child) || self.is_kin(was, is));
        if !nodes.is_some_and(|(was, is)| self.merge_operand(was, old.context, is, new.context)) {
            self.replace(span, old.child, &[new]);
        }
    }

    /// Whether a built node is the old one with another operator, as `$a?->b` is for `$a->b`.
    fn is_kin(&self, old: Node<'a>, new: Node<'a>) -> bool {
        let is_plain = |node: Node<'_>| {
            node.kind().is_expression() && !node.kind().is_list() && node.kind().fields().len() > 1
        };
        self.intent.origin(new).is_none()
            && is_plain(old)
            && is_plain(new)
            && old.kind().fields() == new.kind().fields()
            && !is_isset_list(self.text(), old)
            && old
                .children()
                .zip(new.children())
                .any(|(old, new)| !old.is_null() && self.intent.stands_for(new, old))
    }

    /// Merges, with the parentheses that the node now needs.
    fn merge_operand(
        &mut self,
        old: Node<'a>,
        old_context: Context,
        new: Node<'a>,
        context: Context,
    ) -> bool {
        let is_same_operator = (old.kind(), old.stored_flags()) == (new.kind(), new.stored_flags())
            // After `new` and `instanceof`, the start of a chain decides too.
            && (context != Context::ClassReference || starts_with_variable_or_name(new));
        // The printer sets more parentheses than PHP needs. Where the source had none, none are added.
        let needs_parentheses = self.needs_parentheses(old, new, context)
            && !(is_same_operator
                && (old_context == context && self.needs_parentheses(old, old, context) || context == EXPR));
        if !needs_parentheses {
            return self.merge(old, old_context, new, context);
        }
        if !self.can_merge(old, new, EXPR) {
            return false;
        }
        self.pen.copy_to(old.span().start);
        self.pen.put("(");
        if !self.merge(old, EXPR, new, EXPR) {
            self.replace(old.span(), old.into(), &[Hole { child: new.into(), context: EXPR }]);
        }
        self.pen.copy_to(old.span().end);
        self.pen.put(")");
        true
    }

    fn needs_parentheses(&mut self, old: Node<'a>, new: Node<'a>, context: Context) -> bool {
        let is_closed = matches!(context, Context::Expr(_))
            && is_isset_list(self.text(), old)
            && self.can_merge(old, new, context);
        !is_closed && self.sketcher.needs_parentheses(new, old, context)
    }

    /// Whether the text of `old` can become that of `new` by changes within it.
    fn can_merge(&self, old: Node<'a>, new: Node<'a>, context: Context) -> bool {
        let text = self.text();
        match old.kind() {
            _ if old == new => true,
            Kind::Name => false,
            Kind::Dim => !(old.text().ends_with(b"}") && new.child(Field::Dim).is_null()),
            Kind::Call => {
                self.sketcher.construct(old) == self.sketcher.construct(new) && {
                    let has_other_list =
                        !self.intent.stands_for(new.child(Field::Args), old.child(Field::Args));
                    let counts = [old, new].map(|call| call.child(Field::Args).children().len());
                    self.sketcher.construct(old).is_none()
                        || (!has_other_list && counts[0].max(1) == counts[1].max(1))
                }
            }
            Kind::BinaryOp if is_isset_list(text, old) => {
                let stays = |(old, new): (Child<'a>, Child<'a>)| {
                    self.intent.stands_for(new, old)
                        && old
                            .node()
                            .zip(new.node())
                            .is_some_and(|(old, new)| with_stack(0, || self.can_merge(old, new, context)))
                };
                old.stored_flags() == new.stored_flags() && old.children().zip(new.children()).all(stays)
            }
            kind if kind.is_list() => self.can_merge_list(old, new, context),
            _ => true,
        }
    }

    /// Changes the text of `old` into that of `new`. If that cannot be done, nothing is written.
    fn merge(&mut self, old: Node<'a>, old_context: Context, new: Node<'a>, context: Context) -> bool {
        let is_settled =
            old_context == context || (old.kind().is_expression() && !self.sketcher.is_exposed(new, context));
        if old == new && (is_settled || old.kind() == Kind::Name) {
            return true;
        }
        self.can_merge(old, new, context)
            && self.inside(Some(new), |writer| match old.kind() {
                Kind::EncapsList | Kind::ShellExec => writer.merge_string(old, new),
                Kind::Echo if extents::is_html(old) => writer.merge_html(old, new),
                kind if kind.is_list() => writer.merge_list(old, new, context),
                _ => writer.merge_own_tokens(old, old_context, new, context),
            })
    }
}

/// As `$a[0]->b` and `A::$b[0]` do.
fn starts_with_variable_or_name(mut node: Node<'_>) -> bool {
    while matches!(node.kind(), Kind::Dim | Kind::Prop | Kind::NullsafeProp | Kind::StaticProp)
        && let Some(base) = node.children().next().and_then(Child::node)
    {
        node = base;
    }
    matches!(node.kind(), Kind::Var | Kind::Name)
}

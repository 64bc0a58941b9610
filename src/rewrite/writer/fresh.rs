//! Writes a child where it did not stand before. Parsed code brings its text, and built code is printed.

use super::Writer;
use super::doc_comments::start_with_doc_comment;
use super::extents::{body_span, is_alternative, is_literal, is_whole, statement_span};
use crate::ast::{Child, Kind, Node};
use crate::printer::{Body, Branch, Context, EXPR, Hole, Part, Sketch};
use crate::rewrite::text::{Text, is, is_kind, span_of};
use crate::scanner::TokenKind as T;
use crate::source::Span;

const EVERYWHERE: Span = Span::new(0, u32::MAX);

fn takes_line(context: Context) -> bool {
    use Context::*;
    matches!(
        context,
        Statement
            | Member
            | Adaptation
            | Branch(_)
            | Only(Kind::SwitchCase | Kind::PropertyHook | Kind::AttributeGroup | Kind::Catch)
    )
}

impl<'a, 'r> Writer<'a, 'r> {
    /// The parsed child that `new` keeps the text of, and its source.
    fn source_of(&self, new: Child<'a>) -> Option<(Child<'a>, &'r Text<'a>)> {
        let old = new.node().map_or(Some(new), |node| self.intent.origin(node).map(Child::from))?;
        Some((old, self.texts.of(old).filter(|_| !old.is_null())?))
    }

    fn is_own(&self, text: &Text<'a>) -> bool {
        std::ptr::eq(text, self.texts.own())
    }

    /// Writes `new` instead of the text in `span`, which is that of `old`. Several are statements.
    pub(super) fn replace(&mut self, span: Span, old: Child<'a>, new: &[Hole<'a>]) {
        self.drop_doc_comment(old);
        self.pen.drop(span);
        let carried = self.comments_between_parts(span, old, new.iter().map(|new| new.child), false);
        self.carrying(carried, |writer| {
            let (margin, starts_line) = (writer.pen.margin(), writer.pen.is_at_line_start());
            for (index, &hole) in new.iter().enumerate() {
                match index {
                    0 => {}
                    _ if starts_line => {
                        writer.start_item_line(&margin, None, [new[index - 1].child, hole.child])
                    }
                    _ => writer.pen.space(),
                }
                writer.fresh(hole);
            }
        });
    }

    /// If `new` is made from parts of `old`: the comments in `span` that stand between those parts, the first one last.
    /// Those in a part come with it, and those in a child that is left out go with that.
    fn comments_between_parts(
        &mut self,
        span: Span,
        old: Child<'a>,
        new: impl Iterator<Item = Child<'a>>,
        is_reprinted: bool,
    ) -> Vec<Span> {
        let text = self.text();
        let comments = text.comments_in(span);
        if comments.is_empty() || !self.is_own(text) {
            return Vec::new();
        }
        let (mut pending, mut parts) = (Vec::from_iter(new), Vec::new());
        while let Some(child) = pending.pop() {
            match self.source_of(child).filter(|&(_, text)| self.is_own(text)) {
                Some((part, _)) => parts.extend(part.span().filter(|&part| span.contains(part))),
                None => pending.extend(child.children()),
            }
        }
        if parts.is_empty() && !is_reprinted {
            return Vec::new();
        }
        parts.sort_unstable_by_key(|part| (part.start, part.end));
        let (mut pending, mut taken) =
            (if is_reprinted { Vec::from_iter(old.children()) } else { vec![old] }, Vec::new());
        while let Some(child) = pending.pop() {
            let Some(own) = child.span().filter(|_| !text.bytes(span_of(child)).starts_with(b"/**")) else {
                continue;
            };
            let within = &parts[parts.partition_point(|part| part.start < own.start)..];
            let is_part = within.iter().take_while(|part| part.start == own.start).any(|part| *part == own);
            if !is_part && within.first().is_some_and(|first| own.contains(*first)) {
                pending.extend(child.children());
            } else if self.intent.travels(child) {
                let own = statement_span(text, child, EVERYWHERE);
                taken.push(Span::new(
                    text.lead_start(start_with_doc_comment(text, child).min(own.start)),
                    text.trail_end(own.end),
                ));
            } else {
                taken.push(Span::new(start_with_doc_comment(text, child), own.end));
            }
        }
        taken.sort_unstable_by_key(|span| span.start);
        let is_taken = |comment: &Span| {
            taken[..taken.partition_point(|it| it.start <= comment.start)]
                .iter()
                .rev()
                .take(2)
                .any(|it| it.contains(*comment))
        };
        let carried = Vec::from_iter(comments.iter().rev().copied().filter(|comment| !is_taken(comment)));
        self.pen
            .out
            .carried
            .extend(carried.iter().filter(|it| !self.pen.stray_doc_comments.contains_key(&it.start)));
        carried
    }

    fn carrying(&mut self, comments: Vec<Span>, write: impl FnOnce(&mut Self)) {
        // Code from another source has none of its own to carry, and takes those of the code that it replaces.
        if comments.is_empty() && !self.pen.reads_own_text() {
            return write(self);
        }
        let outer = std::mem::replace(&mut self.carried, comments);
        write(self);
        match &mut self.after_string {
            Some(waiting) => waiting.append(&mut self.carried),
            None => self.carry_after(u32::MAX),
        }
        self.carried = outer;
    }

    /// Writes a string with variables, or its rest. Comments that lose their place in it wait until it has ended.
    pub(super) fn in_string(&mut self, write: impl FnOnce(&mut Self)) {
        let (carried, outer) = (std::mem::take(&mut self.carried), self.after_string.replace(Vec::new()));
        let was_interpolating = self.sketcher.set_interpolating(true);
        write(self);
        self.sketcher.set_interpolating(was_interpolating);
        let mut waiting = std::mem::replace(&mut self.after_string, outer).unwrap_or_default();
        waiting.sort_unstable_by_key(|comment| std::cmp::Reverse(comment.start));
        self.carried = carried;
        self.carrying(waiting, |_| {});
    }

    pub(super) fn copy_from(&mut self, text: &'r Text<'a>, span: Span) {
        let reading = self.pen.jump(text, span.start);
        self.pen.copy_to(span.end);
        self.pen.reading = reading;
    }

    /// Writes the carried comments that start before `offset`, behind what was written last.
    fn carry_after(&mut self, offset: u32) {
        while let Some(comment) = self.carried.pop_if(|comment| comment.start < offset) {
            self.pen.space();
            self.copy_from(self.texts.own(), comment);
        }
    }

    /// The same before what comes next.
    fn carry_before(&mut self, offset: u32) {
        let text = self.texts.own();
        while let Some(comment) = self.carried.pop_if(|comment| comment.start < offset) {
            let (margin, depth) = (self.pen.margin(), usize::from(!self.pen.is_at_line_start()));
            self.copy_from(text, comment);
            if text.breaks_after(comment.end) > 0 {
                self.pen.new_line(&margin, depth)
            } else {
                self.pen.space()
            }
        }
    }

    pub(super) fn fresh(&mut self, new: Hole<'a>) {
        self.inside(new.child.node(), |writer| {
            let Some((old, text)) = writer.source_of(new.child) else {
                return writer.print_built(new);
            };
            let is_own = writer.is_own(text);
            writer.carry_before(if is_own { span_of(old).start } else { 0 });
            let has_comments_along = !old.is(writer.moved_item) && (!is_own || writer.intent.travels(old));
            match takes_line(new.context) && has_comments_along {
                true => writer.move_item(text, old, new),
                false => writer.move_part(text, old, new),
            }
            if is_own && takes_line(new.context) {
                writer.carry_after(text.trail_end(statement_span(text, old, EVERYWHERE).end));
            }
        });
    }

    /// A statement or a member, with the comments above it and at the end of its line.
    fn move_item(&mut self, text: &'r Text<'a>, old: Child<'a>, new: Hole<'a>) {
        let span = if new.context == Context::Statement {
            statement_span(text, old, EVERYWHERE)
        } else {
            span_of(old)
        };
        let (mut lead, mut trail) =
            (text.lead_start(start_with_doc_comment(text, old).min(span.start)), text.trail_end(span.end));
        // The comments around an `if` or a `try` are not those of a clause.
        if matches!(old.kind(), Some(Kind::IfElem | Kind::Catch)) {
            lead = if is_kind(text.after(span.start), &[T::T_IF]) { span.start } else { lead };
            trail = if is_kind(text.after(span.end), &[T::T_ELSE, T::T_ELSEIF, T::T_CATCH]) {
                trail
            } else {
                span.end
            };
        }
        // A snippet has all its comments. It ends in a `;` or a `}` that is not its own.
        let is_last = |offset| {
            !self.is_own(text)
                && text.after(offset).is_some_and(|it| it.span.end as usize == text.source.len())
        };
        if !self.is_own(text) {
            let earliest = text
                .before(span.start)
                .filter(|&it| !is(Some(it), '{'))
                .map_or(text.previous_end(span.start), |it| text.trail_end(it.span.end));
            lead =
                text.comments_in(Span::new(earliest, span.start)).first().map_or(lead, |first| first.start);
            trail = if is_last(span.end) { text.space_start(text.next_start(span.end)) } else { trail };
        }
        let is_borrowed =
            !self.is_own(text) && span.end as usize == text.source.len() && text.source.ends_with(b"\n;");
        let end = if is_borrowed { text.previous_end(span.end - 1) } else { span.end };
        let is_in_place =
            old.node().is_none_or(|node| node.kind().is_expression() || is_whole(text, node, new.context));
        let reading = self.pen.jump(text, lead);
        if is_in_place && stood_alone(text, old, span) {
            let context = old.node().map_or(new.context, |old| context_at_home(text, old, new.context));
            let outer = std::mem::replace(&mut self.moved_item, old);
            self.exchange(Hole { child: old, context }, new, EVERYWHERE, 0);
            self.moved_item = outer;
            let is_kept = self.pen.reading.cursor <= end;
            self.pen.copy_to(end);
            let is_cut = is_borrowed
                || is_kind(text.after(end), &[T::T_CLOSE_TAG])
                    && !text.is_terminated(span)
                    && !text.bytes(span).ends_with(b"}");
            self.pen.put(
                if is_kept
                    && (is_cut || !text.is_terminated(span) && old.kind().is_none_or(Kind::is_expression))
                {
                    ";"
                } else {
                    ""
                },
            );
            self.pen.copy_to(if is_borrowed { text.space_start(span.end - 1) } else { trail });
        } else {
            self.pen.copy_to(start_with_doc_comment(text, old).min(span.start));
            self.move_part(text, old, new);
            self.pen.skip_to(span.end);
            self.pen.copy_to(trail);
        }
        self.pen.reading = reading;
    }

    fn move_part(&mut self, text: &'r Text<'a>, old: Child<'a>, new: Hole<'a>) {
        let (mut span, model) = (span_of(old), old.node());
        let is_copied = match model.zip(new.child.node()) {
            Some((was, is)) => {
                let reading = self.pen.jump(text, span.start);
                let is_copied = is_whole(text, was, new.context)
                    && (new.context == EXPR || !self.needs_parentheses(was, is, new.context));
                self.pen.reading = reading;
                is_copied
            }
            None => is_literal(text, old) && self.admits_literal(text, old, new.context),
        };
        if !is_copied && self.print_enclosed(new, model) {
            return;
        }
        let is_snippet =
            !self.is_own(text) && text.source.ends_with(b"\n;") && text.before(span.start).is_none();
        let is_snippet = is_snippet && !takes_line(new.context) && self.after_string.is_none();
        let lead = match is_snippet {
            true => text.comments.first().map_or(span.start, |first| first.start.min(span.start)),
            false => start_with_doc_comment(text, old),
        };
        let reading = self.pen.jump(text, lead);
        let is_wrapped = is_copied
            && new.context == EXPR
            && new.child.node_of(Kind::Conditional).is_some_and(|it| it.stored_flags() != 0);
        self.pen.put(if is_wrapped { "(" } else { "" });
        match model.zip(new.child.node()) {
            Some((was, is))
                if is_copied && self.merge(was, context_at_home(text, was, new.context), is, new.context) => {
            }
            None if is_copied => {}
            nodes => {
                nodes.inspect(|&(was, is)| self.merge_doc_comment(was, is));
                self.pen.copy_to(span.start);
                let is_after_colon =
                    model.is_some_and(|it| it.kind() == Kind::StmtList) && is(text.before(span.start), ':');
                let extent = model
                    .filter(|_| is_after_colon)
                    .map_or(span, |list| body_span(text, list, Context::Statements));
                let carried = self.comments_between_parts(extent, old, new.child.children(), true);
                self.carrying(carried, |writer| writer.print(new, model));
                self.pen.skip_to(span.end);
            }
        }
        let tag = text
            .before(span.end)
            .filter(|last| last.kind == T::T_CLOSE_TAG && new.context == Context::Statement);
        if let Some(tag) = tag.filter(|tag| self.pen.reading.cursor <= tag.span.start) {
            self.pen.copy_to(text.space_start(tag.span.start));
            self.pen.put(";");
            self.pen.skip_to(span.end);
        }
        if is_snippet && text.after(span.end).is_some_and(|next| next.span.end as usize == text.source.len())
        {
            span.end = text.space_start(text.next_start(span.end));
        }
        self.pen.copy_to(span.end);
        self.pen.put(if is_wrapped { ")" } else { "" });
        self.pen.reading = reading;
    }

    fn admits_literal(&self, text: &Text<'a>, scalar: Child<'a>, context: Context) -> bool {
        let tokens = text.tokens_in(span_of(scalar));
        let is_joined = tokens.iter().any(|&token| is(Some(token), '.'));
        match context {
            Context::Expr(_) => !is_joined || !self.sketcher.is_too_tight_for_concat(context),
            Context::Before(_) => matches!(tokens, [only] if only.kind == T::T_CONSTANT_ENCAPSED_STRING),
            _ => false,
        }
    }

    fn print_built(&mut self, new: Hole<'a>) {
        let Some(sketch) = self.sketch(new, None) else { return };
        if encloses(&sketch, new.child) {
            return self.put_sketch(new, sketch, false);
        }
        new.child.node().inspect(|&node| self.put_doc_comment_of(node));
        self.put_own_sketch(new, sketch);
    }

    /// Prints what the context needs around the child, such as parentheses, and the child in that. Says whether it
    /// needs anything.
    fn print_enclosed(&mut self, new: Hole<'a>, model: Option<Node<'a>>) -> bool {
        let is_parsed_literal = self
            .source_of(new.child)
            .is_some_and(|(old, text)| old.node().is_none() && is_literal(text, old));
        if is_parsed_literal && matches!(new.context, Context::Expr(_) | Context::Before(_)) {
            self.pen.put("(");
            self.fresh(Hole { context: EXPR, ..new });
            self.pen.put(")");
            return true;
        }
        let Some(sketch) = self.sketch(new, model) else { return true };
        let is_enclosed = encloses(&sketch, new.child);
        if is_enclosed {
            self.put_sketch(new, sketch, false)
        } else {
            self.sketcher.recycle(sketch)
        }
        is_enclosed
    }

    fn sketch(&mut self, new: Hole<'a>, model: Option<Node<'a>>) -> Option<Sketch<'a>> {
        let parent = if new.child.node().is_some() { self.parent } else { self.current };
        let sketch = self.sketcher.sketch(new, model, parent);
        self.attempt(sketch)
    }

    /// Prints the node's own tokens, and writes its children between them.
    fn print(&mut self, new: Hole<'a>, model: Option<Node<'a>>) {
        self.sketch(new, model).into_iter().for_each(|sketch| self.put_own_sketch(new, sketch));
    }

    fn put_own_sketch(&mut self, new: Hole<'a>, sketch: Sketch<'a>) {
        match matches!(new.child.kind(), Some(Kind::EncapsList | Kind::ShellExec)) {
            true => self.in_string(|writer| writer.put_sketch(new, sketch, true)),
            false => self.put_sketch(new, sketch, false),
        }
    }

    fn put_sketch(&mut self, new: Hole<'a>, sketch: Sketch<'a>, is_string: bool) {
        let is_in_string = is_string || new.context == Context::Interpolated;
        let margin = self.pen.margin();
        for (index, part) in sketch.parts.iter().enumerate() {
            match part {
                Part::Text(range) if is_in_string && (index > 0 || !is_string) => {
                    self.pen.put_in_string(&sketch.text[range.clone()])
                }
                Part::Text(range) => self.pen.put(&sketch.text[range.clone()]),
                Part::Hole(hole) => self.fresh(*hole),
                Part::Line(depth) => self.pen.new_line(&margin, *depth),
                Part::EmptyLine => self.pen.new_line(b"", 0),
            }
        }
        self.sketcher.recycle(sketch);
        if let (Context::Block(Body::Branch(branch)), Some(list)) = (new.context, new.child.node()) {
            self.pen.put(if branch.is_alternative && !branch.is_last && self.ends_in_open_if(list) {
                ";"
            } else {
                ""
            });
        }
    }
}

/// Whether the sketch has only what stands around the child.
fn encloses<'a>(sketch: &Sketch<'a>, child: Child<'a>) -> bool {
    sketch.parts.iter().any(|part| matches!(part, Part::Hole(hole) if hole.child.is(child)))
}

/// Whether an expression was a statement of its own.
fn stood_alone(text: &Text<'_>, old: Child<'_>, span: Span) -> bool {
    let before = text.before(span.start);
    let starts_statement = before.is_none()
        || [';', '{', '}', ':', ')'].into_iter().any(|it| is(before, it))
        || is_kind(before, &[T::T_CLOSE_TAG, T::T_INLINE_HTML, T::T_ELSE, T::T_DO]);
    old.kind().is_some_and(|kind| !kind.is_expression()) || starts_statement
}

/// A context in which the node's text is right as it stands.
fn context_at_home(text: &Text<'_>, node: Node<'_>, context: Context) -> Context {
    match context {
        Context::Expr(_) => EXPR,
        Context::Branch(_) => Context::Branch(Branch {
            is_first: is_kind(text.after(node.span().start), &[T::T_IF]),
            is_last: true,
            is_alternative: is_alternative(text, node.into()),
        }),
        _ => context,
    }
}

//! Edits lists whose items need nothing between them: statements, members, cases, branches and attributes.

use super::Writer;
use super::doc_comments::start_with_doc_comment;
use super::extents::{BodyForm, body_form, is_alternative, is_group_item, statement_span};
use super::lists::{List, Removal, bounds, with_ends};
use crate::ast::{Child, Field, Kind, Node};
use crate::printer::{Body, Context, Hole, stands_apart};
use crate::rewrite::intent::Slot;
use crate::rewrite::text::{is, span_of};
use crate::scanner::TokenKind as T;
use crate::source::Span;

/// One statement of the source. `echo 1, 2;` has several items.
struct Unit {
    first: usize,
    last: usize,
    span: Span,
    /// With the comments above it, and those that end its line.
    lead: u32,
    trail: u32,
}

impl<'a> Writer<'a, '_> {
    fn unit_at(&self, list: &List<'a>, index: usize) -> Unit {
        let (text, item) = (self.text(), list.item(index));
        let (mut first, mut last) = (index, index);
        let mut span = match list.hole(item, false, false).context {
            Context::Statement => statement_span(text, item, bounds(list)),
            _ => span_of(item),
        };
        if is_group_item(text, item) {
            let follows_comma =
                |index: usize| index < list.len() && is(text.before(span_of(list.item(index)).start), ',');
            first -= (1..=index).rev().take_while(|&index| follows_comma(index)).count();
            last += (index + 1..).take_while(|&index| follows_comma(index)).count();
            let mut start = span_of(list.item(first)).start;
            for _ in 0..if item.kind() == Some(Kind::Unset) { 2 } else { 1 } {
                start = text.before(start).map_or(start, |token| token.span.start);
            }
            let rest = text
                .tokens_in(Span::new(span_of(list.item(last)).end, u32::MAX))
                .iter()
                .take_while(|it| it.kind != T::T_CLOSE_TAG);
            let mut is_ended = false;
            let end =
                rest.take_while(|&&token| !std::mem::replace(&mut is_ended, is(Some(token), ';'))).last();
            span = Span::new(start, end.map_or(span_of(list.item(last)).end, |token| token.span.end));
        }
        let mut lead = text.lead_start(start_with_doc_comment(text, list.item(first)).min(span.start));
        let mut trail = text.trail_end(span.end);
        // The comments around an `if` are not those of its branches.
        if matches!(list.old.kind(), Kind::If | Kind::CatchList | Kind::AttributeList) {
            lead = lead.max(list.old.span().start);
            trail = if last + 1 == list.len() && list.old.span().end == span.end { span.end } else { trail };
        }
        Unit { first, last, span, lead, trail }
    }

    pub(super) fn edit_lines(&mut self, list: &List<'a>, slots: &[Slot<'a>]) {
        let form = if list.old.kind() == Kind::StmtList {
            body_form(list.old, list.context)
        } else {
            BodyForm::Closed
        };
        let is_before_else = matches!(list.context, Context::Block(Body::Branch(branch)) if !branch.is_last);
        let takes_else = is_before_else && self.ends_in_open_if(list.new);
        if list.len() == 0 {
            self.fill_body(list, form);
        } else if form == BodyForm::Bare && (takes_else || self.outgrows_one_statement(list, slots)) {
            self.add_braces(list, slots);
        } else {
            self.edit_units(list, slots);
        }
        if form == BodyForm::AfterColon && takes_else && !is(self.text().after(list.old.span().end), ';') {
            self.pen.copy_to(list.old.span().end);
            self.pen.put(";");
        }
    }

    fn outgrows_one_statement(&self, list: &List<'a>, slots: &[Slot<'a>]) -> bool {
        let needs_braces = |slot: &Slot<'a>| match slot.own[..] {
            [own] if slot.items().count() == 1 && self.intent.stands_for(own, list.item(slot.index)) => false,
            // Text outside the tags starts with `?>`, which would be the body.
            [_] if list.len() == 1 && slot.items().count() == 1 => {
                matches!(slot.own[0].kind(), Some(Kind::FuncDecl | Kind::Class | Kind::Echo))
                    && !(slot.own[0].kind() == Some(Kind::Echo) && slot.own[0].source().is_empty())
            }
            _ => true,
        };
        slots.iter().any(needs_braces)
    }

    /// Whether an `else` after the list would go to an `if` within it.
    pub(super) fn ends_in_open_if(&self, mut list: Node<'a>) -> bool {
        loop {
            let Some(last) = list.children().next_back().and_then(Child::node) else { return false };
            let old = self.intent.origin(last).and_then(|old| Some((old, self.texts.of(old.into())?)));
            let holder = match last.kind() {
                Kind::If
                    if old.is_some_and(|(old, text)| {
                        old.children().take(1).any(|it| is_alternative(text, it))
                    }) =>
                {
                    return false;
                }
                Kind::If => last.children().next_back().unwrap_or_default(),
                Kind::While | Kind::For | Kind::Foreach | Kind::Declare => last.into(),
                _ => return false,
            };
            if last.kind() == Kind::If && !holder.child(Field::Cond).is_null() {
                return true;
            }
            let Some(body) = holder.child(Field::Stmts).node().filter(|body| body.children().len() == 1)
            else {
                return false;
            };
            let is_bare = self
                .intent
                .origin(body)
                .is_some_and(|old| body_form(old, Context::Block(Body::Statements)) == BodyForm::Bare);
            if !is_bare && last.kind() != Kind::If {
                return false;
            }
            if !is_bare && self.intent.origin(body).is_some() && old.is_some() {
                return false;
            }
            list = body;
        }
    }

    fn add_braces(&mut self, list: &List<'a>, slots: &[Slot<'a>]) {
        let (text, span) = (self.text(), list.old.span());
        let header_end = text.previous_end(span.start);
        self.pen.copy_to(header_end);
        let (margin, takes_lines) = (self.pen.margin(), text.breaks_before(text.lead_start(span.start)) > 0);
        self.pen.put(if text.space_end(header_end) == header_end { " { " } else { " {" });
        self.edit_units(list, slots);
        self.pen.copy_to(if takes_lines { text.trail_end(span.end) } else { span.end });
        if takes_lines {
            self.pen.new_line(&margin, 0)
        } else {
            self.pen.space()
        }
        self.pen.put("}");
    }

    /// Puts the first items into an empty body, behind its comments.
    fn fill_body(&mut self, list: &List<'a>, form: BodyForm) {
        let (text, span, is_file) = (self.text(), list.old.span(), list.context == Context::File);
        let opener_end = match form {
            _ if list.new.children().len() == 0 => return,
            _ if is_file => 0,
            BodyForm::AfterColon => text.previous_end(span.start),
            _ => span.start + 1,
        };
        self.pen.copy_to(opener_end);
        let (margin, depth) = (self.pen.margin(), usize::from(!is_file));
        let at = if form == BodyForm::AfterColon {
            text.trail_end(opener_end)
        } else {
            text.space_start(text.next_start(opener_end))
        };
        self.pen.copy_to(at);
        let mut previous = None;
        for new in list.new.children() {
            if previous.replace(new).is_some_and(|previous| stands_apart(previous.kind(), new.kind())) {
                self.pen.new_line(b"", 0);
            }
            self.pen.new_line(&margin, depth);
            self.fresh(list.hole(new, false, false));
        }
        if text.breaks_after(at) == 0 {
            self.pen.skip_to(text.space_end(at));
            self.pen.new_line(&margin, 0);
        }
    }

    fn edit_units(&mut self, list: &List<'a>, slots: &[Slot<'a>]) {
        let slots = with_ends(list, slots, [0, list.len() - 1]);
        let removed_at_end = slots
            .iter()
            .rev()
            .zip((0..list.len()).rev())
            .take_while(|(slot, index)| slot.index == *index && slot.is_empty())
            .count();
        let (mut rest, mut removal, mut removed_at_start) = (&slots[..], None, 0);
        while let Some(slot) = rest.first() {
            let (old, is_first) = (list.item(slot.index), slot.index == removed_at_start);
            if slot.items().count() == 1
                && slot.own.first().is_some_and(|&own| self.intent.stands_for(own, old))
                && !is_group_item(self.text(), old)
            {
                self.close_gap(removal.take());
                self.exchange_item(
                    list,
                    slot.index,
                    list.hole(slot.own[0], is_first, slot.index + removed_at_end + 1 >= list.len()),
                );
                rest = &rest[1..];
                continue;
            }
            let unit = self.unit_at(list, slot.index);
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|slot| slot.index <= unit.last));
            if own.len() == unit.last + 1 - unit.first && own.iter().all(Slot::is_empty) {
                removed_at_start += if is_first { own.len() } else { 0 };
                let span = Span::new(unit.lead, unit.trail);
                self.remove(&mut removal, Removal { span, is_first, is_last: unit.last + 1 == list.len() });
            } else {
                self.close_gap(removal.take());
                self.edit_unit(list, &unit, own, [is_first, unit.last + removed_at_end + 1 >= list.len()]);
            }
        }
        self.close_gap(removal);
    }

    fn edit_unit(
        &mut self,
        list: &List<'a>,
        unit: &Unit,
        slots: &[Slot<'a>],
        [is_first, is_last]: [bool; 2],
    ) {
        let (text, old) = (self.text(), list.item(unit.first));
        let before =
            slots.first().filter(|slot| slot.index == unit.first).map_or(&[][..], |slot| &slot.before);
        let after = slots.last().filter(|slot| slot.index == unit.last).map_or(&[][..], |slot| &slot.after);
        let is_clause = matches!(list.old.kind(), Kind::If | Kind::CatchList);
        let takes_lines = match list.hole(old, false, false).context {
            Context::Branch(branch) if branch.is_alternative => text.breaks_before(unit.lead) > 0,
            _ => {
                text.breaks_before(unit.lead) > 0
                    && !(is_clause && list.old.kind() == Kind::If && unit.first == 0)
            }
        };
        self.pen.copy_to(unit.lead);
        let (margin, mut previous) = (self.pen.margin(), None);
        let mut join = |writer: &mut Self, next: Child<'a>| match previous.replace(next) {
            None => {}
            Some(previous) if takes_lines => {
                writer.start_item_line(&margin, Some((list, unit.first)), [previous, next])
            }
            Some(_) => writer.pen.space(),
        };
        let is_emptied = unit.first == unit.last && slots[0].own.is_empty();
        for (position, &new) in before.iter().enumerate() {
            join(self, new);
            self.fresh(list.hole(
                new,
                is_first && position == 0,
                is_last && is_emptied && after.is_empty() && position + 1 == before.len(),
            ));
        }
        if is_emptied {
            self.pen.drop(Span::new(unit.lead, unit.trail));
        } else if unit.first < unit.last {
            join(self, old);
            self.edit_group(list, unit, slots);
        } else {
            let holes = Vec::from_iter(
                slots[0]
                    .own
                    .iter()
                    .map(|&own| list.hole(own, is_first && before.is_empty(), is_last && after.is_empty())),
            );
            join(self, holes[0].child);
            let loses_comments = self.takes_comments_along(old, &slots[0]);
            if loses_comments {
                self.pen.drop(Span::new(unit.lead, unit.span.start));
            }
            match holes[..] {
                [hole] if !loses_comments && !self.brings_comments(hole.child, old) => {
                    self.exchange_item(list, unit.first, hole)
                }
                _ => self.replace(unit.span, old, &holes),
            }
            if loses_comments {
                self.pen.drop(Span::new(unit.span.end, unit.trail));
            }
        }
        if !after.is_empty() && !is_emptied {
            // A statement that ends in `?>` has no `;` for another to follow.
            let is_open = old.kind().is_none_or(Kind::is_expression)
                || is_group_item(text, old)
                || span_of(old).end > unit.span.end;
            let tag = text
                .after(unit.span.end)
                .filter(|next| next.kind == T::T_CLOSE_TAG && is_open && !text.is_terminated(unit.span));
            let end = if takes_lines { unit.trail } else { unit.span.end };
            self.pen.copy_to(tag.map_or(end, |tag| tag.span.end));
        }
        for (position, &new) in after.iter().enumerate() {
            join(self, new);
            self.fresh(list.hole(
                new,
                is_first && is_emptied && before.is_empty() && position == 0,
                is_last && position + 1 == after.len(),
            ));
        }
    }

    /// Whether `new` is a statement from elsewhere, with its `;` and its comments.
    fn brings_comments(&self, new: Child<'a>, old: Child<'a>) -> bool {
        let origin = new.node().and_then(|new| self.intent.origin(new)).map_or(new, Child::from);
        let has_comments = self
            .texts
            .of(origin)
            .is_some_and(|text| !std::ptr::eq(text, self.text()) && !text.comments.is_empty());
        !origin.is(old) && (self.intent.travels(origin) || has_comments)
    }

    /// The operands of `echo 1, 2;` stay one statement, unless another comes between them.
    fn edit_group(&mut self, list: &List<'a>, unit: &Unit, slots: &[Slot<'a>]) {
        let inner = |slot: &Slot<'a>| Slot {
            before: if slot.index == unit.first { Vec::new() } else { slot.before.clone() },
            after: if slot.index == unit.last { Vec::new() } else { slot.after.clone() },
            ..slot.clone()
        };
        let slots = Vec::from_iter(slots.iter().map(inner));
        let stays = |slot: &Slot<'a>| {
            slot.items().all(|new| self.intent.stands_for(new, list.item(slot.index)))
                && slot.items().count() == slot.own.len().min(1)
        };
        let items = (unit.first..=unit.last).flat_map(|index| {
            match slots.binary_search_by_key(&index, |slot| slot.index) {
                Ok(at) => Vec::from_iter(slots[at].items()),
                Err(_) => vec![list.item(index)],
            }
        });
        let holes = Vec::from_iter(items.map(|child| Hole { child, context: Context::Statement }));
        if !holes.is_empty() && slots.iter().all(stays) {
            return self.edit_separated(&list.with_commas(), &slots, [unit.first, unit.last]);
        }
        let items = Vec::from_iter((unit.first..=unit.last).map(|index| list.item(index)));
        let group = list.old.stand_in(self.arena, Kind::StmtList, 0, 0, &items);
        self.replace(unit.span, group.into(), &holes);
    }

    /// Starts a line for the second of two items. There is an empty line between them if their kinds have one nearby.
    pub(super) fn start_item_line(
        &mut self,
        margin: &[u8],
        near: Option<(&List<'a>, usize)>,
        pair: [Child<'a>; 2],
    ) {
        const NEARBY: usize = 16;
        let (text, kinds) = (self.text(), pair.map(Child::kind));
        let is_declaration = |kind: &Option<Kind>| {
            kind.is_some_and(|it| {
                it.is_member() || matches!(it, Kind::FuncDecl | Kind::PropertyHook | Kind::SwitchCase)
            })
        };
        let example = near.filter(|_| kinds.iter().all(is_declaration)).and_then(|(list, index)| {
            let seconds = index.saturating_sub(NEARBY).max(1)..(index + NEARBY).min(list.len());
            let second = seconds
                .filter(|&it| [list.item(it - 1).kind(), list.item(it).kind()] == kinds)
                .min_by_key(|it| it.abs_diff(index))?;
            Some(text.breaks_after(text.trail_end(span_of(list.item(second - 1)).end)) > 1)
        });
        if example.unwrap_or_else(|| stands_apart(kinds[0], kinds[1])) {
            self.pen.new_line(b"", 0);
        }
        self.pen.new_line(margin, 0);
    }
}

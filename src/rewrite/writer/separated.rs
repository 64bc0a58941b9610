//! Edits lists that have a comma or the like between their items.

use super::Writer;
use super::doc_comments::start_with_doc_comment;
use super::lists::{List, Removal, bounds, count_removed_at_end, with_ends};
use crate::ast::{Child, Kind};
use crate::rewrite::intent::Slot;
use crate::rewrite::text::span_of;
use crate::source::Span;

/// Where an old item and what belongs to it stand.
struct Item {
    span: Span,
    separator: Option<Span>,
    /// With the comments above it, and those that end its line.
    lead: u32,
    trail: u32,
    has_own_line: bool,
}

impl<'a> Writer<'a, '_> {
    fn item_at(&self, list: &List<'a>, old: Child<'a>) -> Item {
        let text = self.text();
        let span = self.enclosure(list.hole(old, false, false), bounds(list), 0).span;
        let is_separator =
            |next: &Span| text.bytes(*next) == list.separator.trim_ascii() && list.old.span().contains(*next);
        let separator = text.after(span.end).map(|next| next.span).filter(is_separator);
        let (start, end) = (start_with_doc_comment(text, old).min(span.start), separator.unwrap_or(span).end);
        let (lead, trail) = (text.lead_start(start), text.trail_end(end));
        let has_own_line = text.breaks_before(lead) > 0 && text.breaks_after(trail) > 0;
        if has_own_line {
            Item { span, separator, lead, trail, has_own_line }
        } else {
            Item { span, separator, lead: start, trail: end, has_own_line }
        }
    }

    /// Edits the items `first..=last`.
    pub(super) fn edit_separated(
        &mut self,
        list: &List<'a>,
        slots: &[Slot<'a>],
        ends @ [first, last]: [usize; 2],
    ) {
        if list.len() == 0 {
            return self.fill_brackets(list);
        }
        let slots = with_ends(list, slots, ends);
        let removed_at_end = count_removed_at_end(&slots, last);
        let (mut removal, mut removed_at_start, mut has_last_separator) = (None, 0, None);
        for slot in slots.iter() {
            let (old, is_last) = (list.item(slot.index), slot.index + removed_at_end >= last);
            let is_in_place = slot.items().count() == 1 && !self.takes_comments_along(old, slot);
            if is_in_place && (!is_last || removed_at_end == 0) {
                self.close_gap(removal.take());
                self.exchange_item(list, slot.index, list.hole(slot.own[0], false, is_last));
                continue;
            }
            let item = self.item_at(list, old);
            if slot.is_empty() {
                // The comments of an item that is used in other code stay here.
                let keeps_comments = self.intent.is_reused(old) && !self.intent.travels(old);
                let is_first = slot.index == first + removed_at_start;
                removed_at_start += usize::from(is_first);
                let start = if keeps_comments {
                    start_with_doc_comment(self.text(), old).min(item.span.start)
                } else {
                    item.lead
                };
                let end = if keeps_comments { item.separator.unwrap_or(item.span).end } else { item.trail };
                let between = item
                    .separator
                    .filter(|it| !self.text().comments_in(Span::new(item.span.end, it.start)).is_empty());
                for span in between.map_or(vec![Span::new(start, end)], |it| {
                    vec![Span::new(start, item.span.end), Span::new(it.start, end)]
                }) {
                    self.remove(&mut removal, Removal { span, is_first, is_last: slot.index == last });
                }
                continue;
            }
            self.close_gap(removal.take());
            let has_last_separator = *has_last_separator
                .get_or_insert_with(|| self.item_at(list, list.item(last)).separator.is_some());
            self.edit_item(list, slot, &item, is_last, !is_last || has_last_separator);
        }
        self.close_gap(removal);
    }

    fn edit_item(
        &mut self,
        list: &List<'a>,
        slot: &Slot<'a>,
        item: &Item,
        is_last: bool,
        ends_in_separator: bool,
    ) {
        let (old, items) = (list.item(slot.index), Vec::from_iter(slot.items()));
        let own = slot.before.len().min(items.len() - 1);
        let loses_comments =
            self.takes_comments_along(old, slot) && (self.intent.travels(old) || !self.intent.is_reused(old));
        let symbol = list.separator.trim_ascii_end();
        self.pen.copy_to(item.lead);
        let margin = self.pen.margin();
        for (position, &new) in items.iter().enumerate() {
            let is_final = position + 1 == items.len();
            let (hole, has_separator) =
                (list.hole(new, false, is_last && is_final), !is_final || ends_in_separator);
            match position {
                0 => {}
                _ if item.has_own_line => self.pen.new_line(&margin, 0),
                _ => self.pen.put(&list.separator[symbol.len()..]),
            }
            let origin = new.node().and_then(|new| self.intent.origin(new)).map_or(new, Child::from);
            let home = (self.intent.travels(origin) && !origin.is(old)).then(|| self.item_at(list, origin));
            if position == own && !loses_comments {
                if let Some(home) = &home {
                    self.pen.copy_to(start_with_doc_comment(self.text(), old).min(item.span.start));
                    self.copy_lead(home, origin);
                }
                self.exchange_item(list, slot.index, hole);
                self.pen.copy_to(item.span.end);
            } else {
                if position == own {
                    self.pen.drop(Span::new(item.lead, item.span.end));
                }
                home.as_ref().inspect(|home| self.copy_lead(home, origin));
                self.fresh(hole);
            }
            match item.separator.filter(|_| position == own) {
                Some(separator) if has_separator => self.pen.copy_to(separator.end),
                Some(separator) => {
                    self.pen.cut(Span::new(self.text().space_start(separator.start), separator.end))
                }
                None => self.pen.put(if has_separator { symbol } else { b"" }),
            }
            if position == own {
                let trail = Span::new(item.separator.unwrap_or(item.span).end, item.trail);
                if loses_comments { self.pen.drop(trail) } else { self.pen.copy_to(trail.end) }
            }
            home.inspect(|home| {
                self.copy_from(self.text(), Span::new(home.separator.unwrap_or(home.span).end, home.trail))
            });
        }
    }

    fn copy_lead(&mut self, home: &Item, item: Child<'a>) {
        let end = start_with_doc_comment(self.text(), item).min(home.span.start);
        self.copy_from(self.text(), Span::new(home.lead, end));
    }

    /// Puts the first items between two brackets, behind any comments.
    fn fill_brackets(&mut self, list: &List<'a>) {
        let (text, count) = (self.text(), list.new.children().len());
        let closer = text.before(span_of(list.old.into()).end).map_or(0, |last| last.span.start);
        let (at, takes_lines) = (text.space_start(closer), text.breaks_before(closer) > 0);
        if count == 0 {
            return;
        }
        self.pen.copy_to(text.previous_end(closer));
        let (margin, has_comment) = (self.pen.margin(), at > text.previous_end(closer));
        self.pen.copy_to(at);
        for (index, new) in list.new.children().enumerate() {
            self.pen.put(if index > 0 { "," } else { "" });
            match takes_lines {
                true => self.pen.new_line(&margin, 1),
                false if index > 0 || has_comment || at < closer => self.pen.space(),
                false => {}
            }
            self.fresh(list.hole(new, false, index + 1 == count));
        }
        self.pen.put(if takes_lines && list.old.kind() == Kind::Array { "," } else { "" });
    }
}

//! What all lists share: the contexts of their items, their brackets, and closing the gap that an item leaves.

use std::borrow::Cow;

use super::Writer;
use super::extents::{BodyForm, body_form, is_alternative};
use super::own_tokens::Stretch;
use crate::ast::{Child, Kind, Node};
use crate::printer::{Branch, Context, Hole, Part, Sketch};
use crate::rewrite::intent::Slot;
use crate::rewrite::text::span_of;
use crate::source::Span;

/// A list whose items are being edited.
pub(super) struct List<'a> {
    pub old: Node<'a>,
    pub new: Node<'a>,
    pub context: Context,
    /// That of an item, and that of the last.
    item_contexts: [Context; 2],
    /// What the printer has between two items, with its spaces.
    pub separator: Vec<u8>,
}

impl<'a> List<'a> {
    pub fn item(&self, index: usize) -> Child<'a> {
        self.old.children().nth(index).unwrap_or_default()
    }

    pub fn len(&self) -> usize {
        self.old.children().len()
    }

    pub fn hole(&self, child: Child<'a>, is_first: bool, is_last: bool) -> Hole<'a> {
        let context = match self.item_contexts[usize::from(is_last)] {
            Context::Branch(branch) => Context::Branch(Branch { is_first, is_last, ..branch }),
            context => context,
        };
        Hole { child, context }
    }

    pub fn with_commas(&self) -> Self {
        Self { separator: b", ".to_vec(), ..*self }
    }

    pub fn old_hole(&self, index: usize) -> Hole<'a> {
        self.hole(self.item(index), index == 0, index + 1 == self.len())
    }
}

/// The slots of the items `first..=last`, with one for each item that comes to stand at an end.
pub(super) fn with_ends<'a, 's>(
    list: &List<'a>,
    slots: &'s [Slot<'a>],
    [first, last]: [usize; 2],
) -> Cow<'s, [Slot<'a>]> {
    let leading =
        slots.iter().zip(first..).take_while(|(slot, index)| slot.index == *index && slot.is_empty()).count();
    let trailing = count_removed_at_end(slots, last);
    let mut slots = Cow::Borrowed(slots);
    for index in [(leading > 0).then(|| first + leading), last.checked_sub(trailing).filter(|_| trailing > 0)]
        .into_iter()
        .flatten()
    {
        if let (true, Err(at)) =
            ((first..=last).contains(&index), slots.binary_search_by_key(&index, |slot| slot.index))
        {
            slots.to_mut().insert(at, Slot { index, own: vec![list.item(index)], ..Slot::default() });
        }
    }
    slots
}

/// Removed items that have only white space between them.
pub(super) struct Removal {
    pub span: Span,
    pub is_first: bool,
    pub is_last: bool,
}

fn hole_positions(sketch: &Sketch<'_>) -> Option<[usize; 2]> {
    let is_hole = |part: &Part<'_>| matches!(part, Part::Hole(_));
    Some([sketch.parts.iter().position(is_hole)?, sketch.parts.iter().rposition(is_hole)?])
}

impl<'a> Writer<'a, '_> {
    pub(super) fn can_merge_list(&self, old: Node<'a>, new: Node<'a>, context: Context) -> bool {
        let keeps_length =
            || self.intent.slots(new).iter().all(|slot| slot.own.len() == 1 && slot.items().count() == 1);
        let is_empty = old.children().len() == 0;
        match old.kind() {
            Kind::StmtList => !is_empty || body_form(old, context) != BodyForm::Bare,
            Kind::MatchArmList | Kind::CatchList => !is_empty,
            _ if old.span().is_empty() => false,
            // A gap, as in `[, $a]`, has no span, and the attributes of constants are their last item.
            Kind::Array if old.children().chain(new.children()).any(Child::is_null) => {
                keeps_length()
                    && old.children().zip(new.children()).all(|(old, new)| old.is_null() == new.is_null())
            }
            Kind::ConstDecl if old.nodes().chain(new.nodes()).any(|it| it.kind() == Kind::AttributeList) => {
                keeps_length()
                    && old
                        .children()
                        .next_back()
                        .zip(new.children().next_back())
                        .is_some_and(|(old, new)| old.is(new))
            }
            _ => true,
        }
    }

    /// The list with two items that stand for any.
    fn probe(&mut self, list: Node<'a>, model: Node<'a>, context: Context) -> Option<Sketch<'a>> {
        let item = Child::from(Node::built(self.arena, Kind::Missing, 0, 0, &[]));
        let probe = list.stand_in(self.arena, list.kind(), list.stored_flags(), 0, &[item, item]);
        self.sketcher.bare(Hole { child: probe.into(), context }, model).ok()
    }

    pub(super) fn merge_list(&mut self, old: Node<'a>, new: Node<'a>, context: Context) -> bool {
        let (text, kind) = (self.text(), old.kind());
        let mut list =
            List { old, new, context, item_contexts: [Context::Statement; 2], separator: Vec::new() };
        let mut brackets = [Vec::new(), Vec::new()];
        if kind == Kind::If {
            let branch = Branch {
                is_first: false,
                is_last: false,
                is_alternative: is_alternative(text, list.item(0)),
            };
            list.item_contexts = [Context::Branch(branch); 2];
        } else if context != Context::File {
            let Some(is) = self.probe(new, old, context) else { return false };
            let Some(positions @ [first, last]) = hole_positions(&is) else { return false };
            list.item_contexts =
                positions.map(|at| if let Part::Hole(hole) = is.parts[at] { hole.context } else { context });
            if let Part::Text(range) = &is.parts[last - 1] {
                list.separator = is.text[range.clone()].to_vec();
            } else if kind == Kind::MatchArmList {
                list.separator = b", ".to_vec();
            }
            if old.stored_flags() != new.stored_flags() {
                let Some(was) = self.probe(old, old, context) else { return false };
                let Some([old_first, old_last]) = hole_positions(&was) else { return false };
                let (span, closer) =
                    (old.span(), text.before(old.span().end).map_or(0, |last| last.span.start));
                let opener = Span::new(
                    span.start,
                    old.children().find_map(Child::span).map_or(closer, |first| first.start),
                );
                let stretches = [
                    Stretch {
                        old: (&was, 0..old_first),
                        new: (&is, 0..first),
                        span: opener,
                        neighbours: [false, true],
                    },
                    Stretch {
                        old: (&was, old_last + 1..was.parts.len()),
                        new: (&is, last + 1..is.parts.len()),
                        span: Span::new(closer, span.end),
                        neighbours: [true, false],
                    },
                ];
                let [Some(opening), Some(closing)] =
                    stretches.map(|stretch| self.splices(&stretch, old, new))
                else {
                    return false;
                };
                brackets = [opening, closing];
                self.sketcher.recycle(was);
            }
            self.sketcher.recycle(is);
        }
        self.merge_doc_comment(old, new);
        let [opening, closing] = brackets;
        opening.into_iter().for_each(|splice| self.splice(splice));
        let slots = self.intent.slots(new);
        match list.separator.trim_ascii().is_empty() {
            true => self.edit_lines(&list, slots),
            false => self.edit_separated(&list, slots, [0, list.len().saturating_sub(1)]),
        }
        closing.into_iter().for_each(|splice| self.splice(splice));
        true
    }

    /// Adds an item to the removal before it if they are neighbours, and else carries that one out.
    pub(super) fn remove(&mut self, pending: &mut Option<Removal>, next: Removal) {
        match pending {
            Some(last) if self.text().space_end(last.span.end) >= next.span.start => {
                (last.span.end, last.is_last) = (next.span.end, next.is_last)
            }
            _ => self.close_gap(pending.replace(next)),
        }
    }

    /// Of the white space before the items and after them, one stays.
    pub(super) fn close_gap(&mut self, removal: Option<Removal>) {
        let Some(Removal { span, is_first, is_last }) = removal else { return };
        let text = self.text();
        let (start, end) = (text.space_start(span.start), text.space_end(span.end));
        let (before, after) = (text.breaks_before(span.start), text.breaks_after(span.end));
        let is_first = is_first && text.comments_in(Span::new(text.previous_end(start), start)).is_empty();
        let is_last = is_last && text.comments_in(Span::new(end, end + 1)).is_empty();
        let is_emptied = matches!(
            text.bytes(Span::new(start.saturating_sub(1), end + 1)),
            [b'(', .., b')'] | [b'[', .., b']']
        ) && is_first
            && is_last;
        let keeps_after =
            is_last || (after > 0 && (after == before || (after > before && (!is_first || before == 0))));
        self.pen.drop(Span::new(
            if keeps_after { start } else { span.start },
            if keeps_after && !is_emptied { span.end } else { end },
        ));
    }

    /// Puts `new` in the place of the item at `index`.
    pub(super) fn exchange_item(&mut self, list: &List<'a>, index: usize, new: Hole<'a>) {
        self.exchange(list.old_hole(index), new, bounds(list), 0);
    }

    /// Whether the old item's comments leave with it, because it goes elsewhere or nowhere.
    pub(super) fn takes_comments_along(&self, old: Child<'a>, slot: &Slot<'a>) -> bool {
        slot.own.is_empty()
            || (self.intent.travels(old) && !slot.own.iter().any(|&own| self.intent.stands_for(own, old)))
    }
}

/// Where parentheses around an item may be.
pub(super) fn bounds(list: &List<'_>) -> Span {
    let span = span_of(list.old.into());
    if list.old.kind() == Kind::ArgList { Span::new(span.start + 1, span.end - 1) } else { span }
}

/// How many items in a row are removed, back from the one at `last`.
pub(super) fn count_removed_at_end(slots: &[Slot<'_>], last: usize) -> usize {
    let from_end = slots.iter().rev().zip((0..=last).rev());
    from_end.take_while(|(slot, index)| slot.index == *index && slot.is_empty()).count()
}

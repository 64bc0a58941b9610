//! Lines up the items of a changed copy of a list with those of the original.

use super::Slot;
use crate::ast::{Child, Node};

/// `claims` has, for each new item, the index of the old one that it is. The longest run of those that are still in
/// order stays in place. The items between them take the places of the other old ones, one by one.
pub(super) fn align<'a>(old: Node<'a>, items: &[Child<'a>], claims: &[Option<usize>]) -> Vec<Slot<'a>> {
    let count = old.children().len();
    let mut slots = Vec::from_iter((0..count.max(1)).map(|index| Slot { index, ..Slot::default() }));
    let (mut next_new, mut next_old) = (0, 0);
    for (new, old) in longest_increasing(claims).into_iter().chain([(items.len(), count)]) {
        let mut between = items[next_new..new].iter().copied();
        slots[next_old..old].iter_mut().zip(&mut between).for_each(|(slot, item)| slot.own.push(item));
        if old < count {
            slots[old].before.extend(between);
            slots[old].own.push(items[new]);
        } else {
            slots[count.saturating_sub(1)].after.extend(between);
        }
        (next_new, next_old) = (new + 1, old + 1);
    }
    let is_untouched = |slot: &Slot<'a>| {
        let old = old.children().nth(slot.index);
        slot.items().count() == usize::from(old.is_some())
            && old.is_none_or(|old| slot.own.first().is_some_and(|own| own.is(old)))
    };
    slots.retain(|slot| !is_untouched(slot));
    slots
}

/// The positions and values of a longest strictly increasing subsequence.
fn longest_increasing(values: &[Option<usize>]) -> Vec<(usize, usize)> {
    // `ends[n]` ends the best subsequence of `n + 1` values.
    let (mut ends, mut previous) = (Vec::<(usize, usize)>::new(), vec![None; values.len()]);
    for (position, value) in
        values.iter().enumerate().filter_map(|(position, value)| Some((position, (*value)?)))
    {
        let len = ends.partition_point(|&(_, end)| end < value);
        previous[position] = len.checked_sub(1).map(|before| ends[before]);
        match ends.get_mut(len) {
            Some(end) if end.1 == value => {}
            Some(end) => *end = (position, value),
            None => ends.push((position, value)),
        }
    }
    let mut found =
        Vec::from_iter(std::iter::successors(ends.last().copied(), |&(position, _)| previous[position]));
    found.reverse();
    found
}

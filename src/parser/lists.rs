//! Lists grow in one shared buffer, and move to the arena once their length is known.

use std::cell::Cell;

use super::Parser;
use super::stack_value::{NULL, StackValue, ordered};
use crate::ast::raw::Word;
use crate::ast::{ArraySyntax, Kind, StoredFlags};
use crate::source::Span;

/// The items of the open lists, the innermost list last.
///
/// Closing a list frees its part of the buffer and all above it, but erases nothing. So an action may close its
/// lists in any order, as long as it adds no item in between.
pub(super) struct OpenLists<'a> {
    items: Vec<Word<'a>>,
    used: Cell<usize>,
}

impl OpenLists<'_> {
    pub fn new() -> Self {
        Self { items: vec![Word::NULL; 128], used: Cell::new(0) }
    }
}

/// Where an open list's items are in the buffer. Its line is that of its value on the stack.
#[derive(Clone, Copy)]
struct ItemRange {
    first: usize,
    end: usize,
}

impl ItemRange {
    /// A list has fewer items than its source has bytes.
    const END_BITS: u32 = 31;

    #[inline(always)]
    fn of(list: StackValue<'_>) -> Self {
        debug_assert!(is_open_list(list));
        let bits = list.word.plain_bits();
        Self { first: (bits >> Self::END_BITS) as usize, end: bits as usize & ((1 << Self::END_BITS) - 1) }
    }

    #[inline(always)]
    fn as_value(self, list: StackValue<'_>) -> StackValue<'_> {
        StackValue { word: Word::plain((self.first as u64) << Self::END_BITS | self.end as u64), ..list }
    }
}

#[inline(always)]
pub(super) fn is_open_list(value: StackValue<'_>) -> bool {
    value.word.as_plain().is_some()
}

impl<'a> Parser<'a> {
    #[inline(always)]
    pub(super) fn empty_list(&self) -> StackValue<'a> {
        let used = self.lists.used.get();
        ItemRange { first: used, end: used }.as_value(StackValue { line: self.scanner.line, ..NULL })
    }

    #[inline(always)]
    pub(super) fn list(&mut self, item: StackValue<'a>) -> StackValue<'a> {
        let (line, first) = (self.line_of(&[item]), self.lists.used.get());
        self.put(first, item.word);
        ItemRange { first, end: first + 1 }.as_value(StackValue { line, ..NULL })
    }

    #[inline(always)]
    pub(super) fn pair(&mut self, first: StackValue<'a>, second: StackValue<'a>) -> StackValue<'a> {
        let list = self.list(first);
        self.add(list, second)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, list: StackValue<'a>, item: StackValue<'a>) -> StackValue<'a> {
        self.put(ItemRange::of(list).end, item.word);
        // The end is in the lowest bits.
        StackValue { word: list.word.next_plain(), ..list }
    }

    #[inline(always)]
    fn put(&mut self, index: usize, item: Word<'a>) {
        self.lists.used.set(index + 1);
        match self.lists.items.get_mut(index) {
            Some(free) => *free = item,
            None => self.append_at_end(item),
        }
    }

    #[cold]
    #[inline(never)]
    fn append_at_end(&mut self, item: Word<'a>) {
        let items = &mut self.lists.items;
        items.push(item);
        items.resize(items.len() + 1024, Word::NULL);
    }

    /// Leaves out an empty statement, and merges a nested list of statements.
    #[inline(always)]
    pub(super) fn add_statement(
        &mut self,
        list: StackValue<'a>,
        statement: StackValue<'a>,
    ) -> StackValue<'a> {
        if statement.word.is_null() {
            return list;
        }
        if !is_open_list(statement) {
            return self.add(list, statement);
        }
        // The inner list was opened right behind the outer one.
        let (outer, inner) = (ItemRange::of(list), ItemRange::of(statement));
        debug_assert_eq!(inner.first, outer.end);
        ItemRange { end: inner.end, ..outer }.as_value(list)
    }

    /// The gap that a trailing comma leaves in an array is no element.
    #[inline(always)]
    pub(super) fn without_trailing_gap(&self, list: StackValue<'a>) -> StackValue<'a> {
        let range = ItemRange::of(list);
        let has_gap = self.items(list).last().is_some_and(|last| last.is_null());
        ItemRange { end: range.end - usize::from(has_gap), ..range }.as_value(list)
    }

    #[inline(always)]
    pub(super) fn items(&self, list: StackValue<'a>) -> &[Word<'a>] {
        let ItemRange { first, end } = ItemRange::of(list);
        &self.lists.items[first..end]
    }

    /// The items, for the last time.
    #[inline(always)]
    pub(super) fn take_items(&self, list: StackValue<'a>) -> &[Word<'a>] {
        self.lists.used.set(self.lists.used.get().min(ItemRange::of(list).first));
        self.items(list)
    }

    #[inline(always)]
    pub(super) fn close_over(
        &self,
        kind: Kind,
        flags: impl StoredFlags,
        list: StackValue<'a>,
        span: Span,
    ) -> StackValue<'a> {
        self.make(kind, flags.stored(), list.line, span, self.take_items(list))
    }

    /// Closes a list that spans its own symbol.
    #[inline(always)]
    pub(super) fn close(&self, kind: Kind, list: StackValue<'a>) -> StackValue<'a> {
        self.close_over(kind, (), list, ordered(list.span))
    }

    /// Closes a list that spans the whole production.
    #[inline(always)]
    pub(super) fn enclose(&self, kind: Kind, list: StackValue<'a>) -> StackValue<'a> {
        self.close_over(kind, (), list, self.span)
    }

    /// Closes a list that spans its brackets.
    #[inline(always)]
    pub(super) fn between(
        &self,
        kind: Kind,
        opener: StackValue<'a>,
        list: StackValue<'a>,
        closer: StackValue<'a>,
    ) -> StackValue<'a> {
        self.close_over(kind, (), list, opener.span.to(closer.span))
    }

    #[inline(always)]
    pub(super) fn block(
        &self,
        opener: StackValue<'a>,
        list: StackValue<'a>,
        closer: StackValue<'a>,
    ) -> StackValue<'a> {
        self.between(Kind::StmtList, opener, list, closer)
    }

    #[inline(always)]
    pub(super) fn parameters(
        &self,
        opener: StackValue<'a>,
        list: StackValue<'a>,
        closer: StackValue<'a>,
    ) -> StackValue<'a> {
        self.between(Kind::ParamList, opener, list, closer)
    }

    #[inline(always)]
    pub(super) fn array(
        &self,
        syntax: ArraySyntax,
        opener: StackValue<'a>,
        list: StackValue<'a>,
        closer: StackValue<'a>,
    ) -> StackValue<'a> {
        self.close_over(Kind::Array, syntax, list, opener.span.to(closer.span))
    }
}

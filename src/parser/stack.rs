//! The LR stack.
//!
//! A reduction reads as many symbols as its production has. The automaton has pushed them, so no read
//! is checked, and the top is a pointer that stays in a register. Every step of a parse goes through here.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use super::Stop;
use super::op::Op;
use super::slot::{NULL, Slot};
use crate::ast::raw::Word;
use crate::source::{MAX_NESTING, Span};

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Entry<'a> {
    word: Word<'a>,
    span: Span,
    line: u32,
    state: Op,
}

const _: () = assert!(size_of::<Entry>() == 24);

pub(super) type Storage<'a> = Vec<MaybeUninit<Entry<'a>>>;

/// Points into its storage, so that the driver can keep it in registers.
///
/// Every entry from the first to `top` is initialised, and `top` is at most `last`.
pub(super) struct Stack<'s, 'a> {
    top: *mut Entry<'a>,
    last: *mut Entry<'a>,
    storage: &'s mut Storage<'a>,
}

impl<'s, 'a> Stack<'s, 'a> {
    /// A stack with one entry, for the start state.
    #[inline(always)]
    pub fn new(storage: &'s mut Storage<'a>) -> Self {
        *storage = vec![MaybeUninit::uninit(); 128];
        storage[0].write(Entry { word: NULL.word, span: NULL.span, line: 0, state: 0 });
        let range = storage.as_mut_ptr_range();
        Self { top: range.start.cast(), last: range.end.wrapping_sub(1).cast(), storage }
    }

    #[inline(always)]
    fn entry(&self, depth: usize) -> *mut Entry<'a> {
        let entry = self.top.wrapping_sub(depth);
        debug_assert!(entry.addr() >= self.storage.as_ptr().addr(), "a reduction reached under the stack");
        entry
    }

    /// The symbol that lies `depth` places under the top.
    #[inline(always)]
    pub fn under(&self, depth: usize) -> Slot<'a> {
        // SAFETY: callers reach only symbols that the automaton has pushed.
        let Entry { word, span, line, .. } = unsafe { self.entry(depth).read() };
        Slot { word, span, line }
    }

    #[inline(always)]
    pub fn top<const N: usize>(&self) -> [Slot<'a>; N] {
        let mut symbols = [NULL; N];
        for (index, symbol) in symbols.iter_mut().enumerate() {
            *symbol = self.under(N - 1 - index);
        }
        symbols
    }

    /// The span of an empty production: it starts with the next token, and ends with the last one.
    #[inline(always)]
    pub fn gap(&self, lookahead_start: Option<u32>) -> Span {
        let end = self.under(0).span.end;
        Span::new(lookahead_start.unwrap_or(end), end)
    }

    #[inline(always)]
    pub fn state(&self) -> Op {
        // SAFETY: the top is always initialised.
        unsafe { (*self.top).state }
    }

    #[inline(always)]
    pub fn set_state(&mut self, state: Op) {
        // SAFETY: as above.
        unsafe { (*self.top).state = state }
    }

    #[inline(always)]
    pub fn state_under_top(&self) -> Op {
        // SAFETY: this is asked when a symbol is on top, and the start state lies under all symbols.
        unsafe { (*self.entry(1)).state }
    }

    /// Replaces the top `N` symbols by one.
    #[inline(always)]
    pub fn replace<const N: usize>(&mut self, value: Slot<'a>, span: Span) -> Result<(), Stop> {
        if N == 0 {
            if self.top == self.last {
                (self.top, self.last) = grow(self.storage).ok_or(Stop::TooDeep)?;
            }
            self.top = self.top.wrapping_add(1);
        } else {
            self.top = self.entry(N - 1);
        }
        // SAFETY: the new top is at most `last`, and the automaton has pushed the `N` symbols.
        unsafe { self.top.write(Entry { word: value.word, span, line: value.line, state: 0 }) };
        Ok(())
    }
}

/// Makes room in full storage. Gives the new places of the top and of the last entry.
#[cold]
#[inline(never)]
fn grow<'a>(storage: &mut Storage<'a>) -> Option<(*mut Entry<'a>, *mut Entry<'a>)> {
    // Bison gives up when the stack is full, before it overflows.
    let (used, room) = (storage.len(), (storage.len() * 4).min(MAX_NESTING - 1));
    storage.resize(room, MaybeUninit::uninit());
    let first = storage.as_mut_ptr().cast::<Entry>();
    (room > used).then(|| (first.wrapping_add(used - 1), first.wrapping_add(room - 1)))
}

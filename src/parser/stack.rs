//! The LR stack.
//!
//! A reduction reads as many symbols as its production has. The automaton has pushed them, so no read
//! is checked, and the top is a pointer that stays in a register. Every step of a parse goes through here.
#![allow(unsafe_code)]

use super::op::Op;
use super::stack_value::{NULL, StackValue};
use crate::ast::raw::Word;
use crate::source::{MAX_NESTING, Span};

#[derive(Clone, Copy)]
#[repr(C)]
struct Entry<'a> {
    word: Word<'a>,
    span: Span,
    line: u32,
    state: Op,
    /// The entries under this one. Only a debug build keeps it, to assert the bounds.
    height: u16,
}

const BLANK: Entry<'static> = Entry { word: NULL.word, span: NULL.span, line: 0, state: 0, height: 0 };

const _: () = assert!(size_of::<Entry>() == 24);

/// The memory of the stack. The first entry stands for the start state.
pub(super) struct Stack<'a> {
    entries: Vec<Entry<'a>>,
    last: *mut Entry<'a>,
}

/// The top of a [`Stack`]. Only the newest one may be used.
#[derive(Clone, Copy)]
pub(super) struct Top<'a>(*mut Entry<'a>);

impl<'a> Stack<'a> {
    pub fn new() -> Self {
        Self { entries: vec![BLANK; 40], last: std::ptr::null_mut() }
    }

    /// Empties the stack.
    #[inline(always)]
    pub fn start(&mut self) -> Top<'a> {
        let range = self.entries.as_mut_ptr_range();
        self.last = range.end.wrapping_sub(1);
        Top(range.start)
    }

    /// Gives nothing if the stack is as deep as it may be.
    #[inline(always)]
    pub fn push(&mut self, top: Top<'a>, symbol: StackValue<'a>) -> Option<Top<'a>> {
        let top = if top.0 == self.last { self.grow()? } else { top };
        debug_assert!(usize::from(top.height()) + 1 < self.entries.len());
        // SAFETY: the top is not the last entry.
        Some(unsafe { top.replace::<0>(symbol) })
    }

    /// Makes room in a full stack, and gives the new place of its top.
    #[cold]
    #[inline(never)]
    fn grow(&mut self) -> Option<Top<'a>> {
        // Bison gives up when the stack is full, before it overflows.
        let (used, room) = (self.entries.len(), (self.entries.len() * 4).min(MAX_NESTING - 1));
        if room == used {
            return None;
        }
        self.entries.resize(room, BLANK);
        let first = self.entries.as_mut_ptr();
        self.last = first.wrapping_add(room - 1);
        Some(Top(first.wrapping_add(used - 1)))
    }
}

impl<'a> Top<'a> {
    /// The symbol on top, or the start state's null.
    #[inline(always)]
    pub fn symbol(self) -> StackValue<'a> {
        // SAFETY: the top is always initialised.
        unsafe { self.under(0) }
    }

    /// The symbol that lies `depth` places under the top.
    ///
    /// # Safety
    ///
    /// The stack must hold at least `depth` symbols.
    #[inline(always)]
    pub unsafe fn under(self, depth: usize) -> StackValue<'a> {
        debug_assert!(depth <= self.height().into());
        // SAFETY: the entry is in the stack, by the contract.
        let Entry { word, span, line, .. } = unsafe { self.0.sub(depth).read() };
        StackValue { word, span, line }
    }

    /// The top `N` symbols, in the order of the source.
    ///
    /// # Safety
    ///
    /// The stack must hold that many.
    #[inline(always)]
    pub unsafe fn symbols<const N: usize>(self) -> [StackValue<'a>; N] {
        let mut symbols = [NULL; N];
        for (index, symbol) in symbols.iter_mut().enumerate() {
            // SAFETY: the depth is under `N`.
            *symbol = unsafe { self.under(N - 1 - index) };
        }
        symbols
    }

    /// Replaces the top `N` symbols by `symbol`, which must span them. Its state is set when it is entered.
    ///
    /// # Safety
    ///
    /// The stack must hold `N` symbols, or if that is 0 have room for one more.
    #[inline(always)]
    pub unsafe fn replace<const N: usize>(self, StackValue { word, span, line }: StackValue<'a>) -> Self {
        debug_assert!(N <= self.height().into());
        // SAFETY: the entry is in the stack's memory, by the contract, and all of that is initialised.
        unsafe {
            let top = self.0.offset(1 - N as isize);
            if cfg!(debug_assertions) {
                (*top).height = self.height() + 1 - N as u16;
            }
            ((*top).word, (*top).line) = (word, line);
            match N {
                0 => (*top).span = span,
                1 => {}
                _ => (*top).span.end = span.end,
            }
            Self(top)
        }
    }

    pub fn set_word(self, word: Word<'a>) {
        // SAFETY: the top is always initialised.
        unsafe { (*self.0).word = word }
    }

    #[inline(always)]
    pub fn state(self) -> Op {
        // SAFETY: the top is always initialised.
        unsafe { (*self.0).state }
    }

    #[inline(always)]
    pub fn set_state(self, state: Op) {
        // SAFETY: as above.
        unsafe { (*self.0).state = state }
    }

    /// The state under the top.
    ///
    /// # Safety
    ///
    /// The stack must hold a symbol.
    #[inline(always)]
    pub unsafe fn state_before(self) -> Op {
        debug_assert!(self.height() > 0);
        // SAFETY: the start state lies under all symbols.
        unsafe { (*self.0.sub(1)).state }
    }

    fn height(self) -> u16 {
        // SAFETY: the top is always initialised.
        unsafe { (*self.0).height }
    }
}

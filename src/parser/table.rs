//! The generated LR tables.
#![allow(unsafe_code)]

use super::op::{MOST_EXPECTED, Op};
use crate::scanner::TokenKind;
use crate::source::Release;

#[repr(C, align(64))]
struct Aligned<T: ?Sized>(T);

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

/// One release's table: for each column, an op for each state.
#[derive(Clone, Copy)]
pub(super) struct Table(&'static [[u8; 2]]);

impl Table {
    pub fn of(release: Release) -> Self {
        Self(TABLES[release as usize].0.0.as_chunks().0)
    }

    /// The op that starts a parse.
    pub fn start(release: Release) -> Op {
        TABLES[release as usize].1
    }

    /// The op of a state in the column of a token or a nonterminal.
    #[inline(always)]
    pub fn get(self, column: usize, state: Op) -> Op {
        Op::from_le_bytes(self.0[column * COLUMN_HEIGHT + usize::from(state)])
    }

    /// For the parser's innermost loop.
    #[inline(always)]
    pub fn column(self, column: usize) -> Column {
        debug_assert!((column + 1) * COLUMN_HEIGHT <= self.0.len());
        Column(self.0.as_ptr().wrapping_add(column * COLUMN_HEIGHT))
    }

    /// The tokens that an error in `state` names.
    pub fn expected(self, state: Op) -> impl Iterator<Item = TokenKind> {
        let cells = (0..MOST_EXPECTED).map(move |place| self.get(FIRST_EXPECTED_COLUMN + place, state));
        cells.map_while(|cell| u8::try_from(cell).ok()).map(TokenKind)
    }
}

/// The ops for one token or nonterminal.
#[derive(Clone, Copy)]
pub(super) struct Column(*const [u8; 2]);

impl Column {
    /// # Safety
    ///
    /// The column must be that of a token that the scanner gave, or come from generated code or the table. `state` must
    /// come from the table.
    #[inline(always)]
    pub unsafe fn at(self, state: usize) -> usize {
        debug_assert!(state < COLUMN_HEIGHT);
        // SAFETY: the build gives every token and nonterminal a full column, and names no other column or state.
        Op::from_le_bytes(unsafe { *self.0.add(state) }).into()
    }
}

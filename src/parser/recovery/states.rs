//! The LR automaton without actions.

use crate::parser::op::{self, Op};
use crate::parser::reductions::SHAPES;
use crate::parser::table::Table;
use crate::scanner::TokenKind;
use crate::source::{MAX_NESTING, Release};

/// How far the source and the patches have been read. It lies between two tokens.
#[derive(Clone, Copy, Default)]
pub(super) struct ReadPoint {
    pub offset: u32,
    /// How many patches lie before it.
    pub patches: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub state: Op,
    /// Where its symbol ends.
    pub end: ReadPoint,
}

/// The number of symbols that a reduction takes, and the column of its nonterminal.
#[inline(always)]
pub(super) fn shape(reduction: Op) -> (usize, usize) {
    let (len, column) = SHAPES[usize::from(reduction - op::FIRST_PRODUCTION)];
    (len.into(), column.into())
}

pub(super) trait States {
    fn top(&self) -> Op;
    fn pop(&mut self, count: usize);
    fn push(&mut self, state: Op);
    /// Told just before a token goes on the stack.
    fn shift(&mut self) {}

    /// Gives [`op::SHIFT`] if the token was taken, else the op that ends the parse.
    #[inline(always)]
    fn feed(&mut self, table: Table, token: TokenKind) -> Op {
        let mut state = self.top();
        loop {
            let op = table.get(token.0.into(), state);
            let (len, column) = match op {
                op::SHIFT.. => {
                    self.shift();
                    self.enter(table, op & !op::SHIFT);
                    return op::SHIFT;
                }
                op::ERROR.. => return op,
                op::UNIT_REDUCTION.. => (1, usize::from(op - op::UNIT_REDUCTION)),
                _ => shape(op),
            };
            self.pop(len);
            state = self.enter(table, table.get(column, self.top()));
        }
    }

    /// Follows the op of a symbol that is not yet on the stack, up to a state that reads ahead. Gives that state.
    #[inline(always)]
    fn enter(&mut self, table: Table, mut op: Op) -> Op {
        while op >= op::FIRST_PRODUCTION {
            let column = if op >= op::EMPTY_REDUCTION {
                self.push(op - op::EMPTY_REDUCTION);
                shape(table.get(0, op - op::EMPTY_REDUCTION)).1
            } else {
                let (len, column) = shape(op);
                self.pop(len - 1);
                column
            };
            op = table.get(column, self.top());
        }
        self.push(op);
        op
    }
}

#[derive(Clone)]
pub(super) struct Stack {
    pub entries: Vec<Entry>,
    last_end: ReadPoint,
    /// The end of the token that is being fed.
    pub next_end: ReadPoint,
}

impl Stack {
    pub fn new(release: Release) -> Self {
        let mut stack = Self {
            entries: Vec::with_capacity(64),
            last_end: ReadPoint::default(),
            next_end: ReadPoint::default(),
        };
        stack.enter(Table::of(release), Table::start(release));
        stack
    }

    pub fn is_too_deep(&self) -> bool {
        self.entries.len() >= MAX_NESTING
    }
}

impl States for Stack {
    #[inline(always)]
    fn top(&self) -> Op {
        self.entries.last().map_or(0, |entry| entry.state)
    }

    #[inline(always)]
    fn pop(&mut self, count: usize) {
        self.entries.truncate(self.entries.len() - count);
    }

    #[inline(always)]
    fn push(&mut self, state: Op) {
        self.entries.push(Entry { state, end: self.last_end });
    }

    #[inline(always)]
    fn shift(&mut self) {
        self.last_end = self.next_end;
    }
}

/// Tries tokens on a stack without changing or copying it.
#[derive(Clone)]
pub(super) struct Probe<'s> {
    table: Table,
    borrowed: &'s [Entry],
    own: Vec<Op>,
}

impl<'s> Probe<'s> {
    pub fn new(table: Table, entries: &'s [Entry]) -> Self {
        Self { table, borrowed: entries, own: Vec::new() }
    }

    /// The probe after `tokens`, if the grammar allows them.
    pub fn after(&self, tokens: &[TokenKind]) -> Option<Self> {
        let mut next = self.clone();
        next.takes(tokens).then_some(next)
    }

    /// Becomes a copy of `other`, in the memory that it has.
    pub fn copy_of(&mut self, other: &Self) -> &mut Self {
        self.borrowed = other.borrowed;
        self.own.clone_from(&other.own);
        self
    }

    /// Feeds the tokens for as long as the grammar allows them, and says whether it allows all.
    pub fn takes<'t>(&mut self, tokens: impl IntoIterator<Item = &'t TokenKind>) -> bool {
        let mut outcomes = tokens.into_iter().map(|&token| self.feed(self.table, token));
        outcomes.find(|&outcome| outcome != op::SHIFT) != Some(op::ERROR)
    }

    pub fn allows(&self, tokens: &[TokenKind]) -> bool {
        self.after(tokens).is_some()
    }
}

impl States for Probe<'_> {
    #[inline(always)]
    fn top(&self) -> Op {
        self.own.last().or(self.borrowed.last().map(|entry| &entry.state)).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn pop(&mut self, count: usize) {
        let own = count.min(self.own.len());
        self.own.truncate(self.own.len() - own);
        self.borrowed = &self.borrowed[..self.borrowed.len() - (count - own)];
    }

    #[inline(always)]
    fn push(&mut self, state: Op) {
        self.own.push(state);
    }
}

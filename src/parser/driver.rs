//! The LR loop. It reads ahead exactly when Bison's would, since lines and doc comments depend on it.
#![allow(unsafe_code)]

use super::op::{self, Op};
use super::reductions::{Next, REDUCTIONS, reduce};
use super::stack::Top;
use super::stack_value::StackValue;
use super::table::Table;
use super::{Parser, messages};
use crate::ast::raw::Word;
use crate::scanner::{TokenKind, with_bit_instructions};
use crate::source::Span;

/// Gives tokens to [`Parser::run_on`] in the scanner's place, and is told what the parser does with them.
pub(super) trait TokenSource<'a> {
    /// Reads the next token.
    fn read(&mut self, parser: &mut Parser<'a>) -> TokenKind;
    /// The value of that token, which is now being shifted.
    fn shift(&mut self, parser: &mut Parser<'a>) -> StackValue<'a>;
    /// A production has been reduced to `value`. The result, if any, takes the place of its word.
    fn reduced(&mut self, parser: &mut Parser<'a>, reduction: Op, value: StackValue<'a>) -> Option<Word<'a>>;
}

impl<'a> Parser<'a> {
    /// Gives the value of the start rule, or leaves a failure in the scanner.
    pub(super) fn run(&mut self) -> Option<StackValue<'a>> {
        with_bit_instructions(
            #[inline(always)]
            || self.drive(),
        )
    }

    /// A slower loop, for recovery. Gives the value of the start rule, if the tokens parse.
    pub(super) fn run_on(&mut self, tokens: &mut impl TokenSource<'a>) -> Option<StackValue<'a>> {
        let (table, mut lookahead) = (self.table, None);
        let (mut top, mut op) = (self.stack.start(), Table::start(self.scanner.release));
        loop {
            op = match op {
                ..op::FIRST_PRODUCTION => {
                    top.set_state(op);
                    table.get(lookahead.get_or_insert_with(|| tokens.read(self)).0.into(), op)
                }
                reduction @ op::FIRST_PRODUCTION..op::UNIT_REDUCTION => {
                    // SAFETY: the table gave this op for the state on top.
                    let next = unsafe { REDUCTIONS[usize::from(op - op::FIRST_PRODUCTION)](self, top) };
                    (top, op) = (next.0, next.1 as Op);
                    if let Some(word) = tokens.reduced(self, reduction, top.symbol()) {
                        top.set_word(word);
                    }
                    op
                }
                op::UNIT_REDUCTION..op::EMPTY_REDUCTION => {
                    // SAFETY: a unit reduction has its symbol on the stack.
                    table.get((op - op::UNIT_REDUCTION).into(), unsafe { top.state_before() })
                }
                op::EMPTY_REDUCTION..op::ERROR => {
                    top.set_state(op - op::EMPTY_REDUCTION);
                    table.get(0, op - op::EMPTY_REDUCTION)
                }
                op::ACCEPT => return Some(top.symbol()),
                op::SHIFT.. => {
                    let token = tokens.shift(self);
                    (top, lookahead) = (self.stack.push(top, token)?, None);
                    op & !op::SHIFT
                }
                op::ERROR..op::SHIFT => return None,
            };
        }
    }

    #[inline(always)]
    fn drive(&mut self) -> Option<StackValue<'a>> {
        let mut cursor = 0;
        let (mut top, mut op) = (self.stack.start(), Table::start(self.scanner.release).into());
        loop {
            (top, op) = match self.reduce_to_state(top, op) {
                Ok(next) => next,
                Err((top, op)) => return self.stop(top, op as Op, TokenKind::END),
            };
            top.set_state(op as Op);
            let lookahead;
            (lookahead, cursor) = self.scanner.token_from(cursor);
            let column = self.table.column(lookahead.0.into());
            // SAFETY: the token is the scanner's, and the state is the table's.
            op = unsafe { column.at(top.state().into()) };
            while op < op::SHIFT.into() {
                if op & usize::from(op::UNIT_REDUCTION) != 0 {
                    let units = self.table.column(op - usize::from(op::UNIT_REDUCTION));
                    // SAFETY: the column is the table's, and a unit reduction has its symbol on the stack.
                    op = unsafe { units.at(top.state_before().into()) };
                }
                (top, op) = match self.reduce_to_state(top, op) {
                    Ok(next) => next,
                    Err((top, op)) => return self.stop(top, op as Op, lookahead),
                };
                top.set_state(op as Op);
                // SAFETY: as above.
                op = unsafe { column.at(op) };
            }
            let token = StackValue {
                word: self.scanner.value,
                span: Span::new(self.scanner.start as u32, cursor as u32),
                line: self.scanner.token_line,
            };
            let Some(pushed) = self.stack.push(top, token) else {
                return self.stop(top, op::TOO_DEEP, lookahead);
            };
            (top, op) = (pushed, op - usize::from(op::SHIFT));
        }
    }

    /// Follows `op` through all that needs no lookahead to a state, or else to the end of the parse.
    #[inline(always)]
    fn reduce_to_state(&mut self, mut top: Top<'a>, mut op: usize) -> Result<Next<'a>, Next<'a>> {
        while op >= op::FIRST_PRODUCTION.into() {
            // SAFETY: the table gave this op for the state on top.
            match unsafe { reduce(self, top, op - usize::from(op::FIRST_PRODUCTION)) } {
                Some(next) => (top, op) = next,
                None if op < op::ERROR.into() => {
                    let state = op as Op - op::EMPTY_REDUCTION;
                    top.set_state(state);
                    // SAFETY: the state is the table's, and every token gives its reduction.
                    op = unsafe { self.table.column(0).at(state.into()) };
                }
                None => return Err((top, op)),
            }
        }
        Ok((top, op))
    }

    #[cold]
    fn stop(&mut self, top: Top<'a>, op: Op, lookahead: TokenKind) -> Option<StackValue<'a>> {
        let scanner = &mut self.scanner;
        let message = match op {
            op::ACCEPT => return Some(top.symbol()),
            _ if scanner.failure.is_some() => return None,
            op::TOO_DEEP => messages::too_deep(),
            _ => messages::syntax_error(
                lookahead,
                scanner.text(),
                self.table.expected(top.state()),
                scanner.release,
            ),
        };
        scanner.report(message, scanner.span());
        None
    }
}

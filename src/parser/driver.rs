//! The LR loop. It reads ahead exactly when Bison's would, since lines and doc comments depend on it.

use super::op::{self, Op};
use super::reductions::{Next, REDUCTIONS};
use super::slot::Slot;
use super::stack::Top;
use super::table::Table;
use super::{Parser, messages};
use crate::scanner::{TokenKind, with_bit_instructions};
use crate::source::Span;

impl<'a> Parser<'a> {
    /// Gives the value of the start rule, or leaves a failure in the scanner.
    pub(super) fn run(&mut self) -> Option<Slot<'a>> {
        with_bit_instructions(
            #[inline(always)]
            || self.drive(),
        )
    }

    #[inline(always)]
    fn drive(&mut self) -> Option<Slot<'a>> {
        let (table, mut cursor) = (self.table, 0);
        let (mut top, mut op) = (self.stack.start(), Table::start(self.scanner.release));
        loop {
            (top, op) = self.reduce_to_state(top, op);
            if op >= op::ERROR {
                return self.stop(top, op, TokenKind::END);
            }
            let lookahead;
            (lookahead, cursor) = self.scanner.token_from(cursor);
            loop {
                top.set_state(op);
                op = table.at(lookahead.0.into(), op);
                if op & op::SHIFT != 0 {
                    break;
                }
                if (op::RENAME..op::EAGER).contains(&op) {
                    op = table.at((op - op::RENAME).into(), top.state_before());
                }
                (top, op) = self.reduce_to_state(top, op);
                if op >= op::ERROR {
                    return self.stop(top, op, lookahead);
                }
            }
            let token = Slot {
                word: self.scanner.value,
                span: Span::new(self.scanner.start as u32, cursor as u32),
                line: self.scanner.token_line,
            };
            let Some(pushed) = self.stack.push(top, token) else {
                return self.stop(top, op::TOO_DEEP, lookahead);
            };
            (top, op) = (pushed, op & !op::SHIFT);
        }
    }

    /// Follows `op` through all that needs no lookahead, to a state or to the end of the parse.
    #[inline(always)]
    fn reduce_to_state(&mut self, mut top: Top<'a>, mut op: Op) -> Next<'a> {
        while op >= op::FIRST_PRODUCTION {
            match REDUCTIONS.get(usize::from(op - op::FIRST_PRODUCTION)) {
                Some(reduction) => (top, op) = reduction(self, top),
                None if op < op::ERROR => {
                    top.set_state(op - op::EAGER);
                    op = self.table.at(0, op - op::EAGER);
                }
                None => break,
            }
        }
        (top, op)
    }

    #[cold]
    fn stop(&mut self, top: Top<'a>, op: Op, lookahead: TokenKind) -> Option<Slot<'a>> {
        let scanner = &mut self.scanner;
        let message = match op {
            op::ACCEPT => return Some(top.under(0)),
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

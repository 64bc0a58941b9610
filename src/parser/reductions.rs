//! The grammar's actions, each in a function that also does the rest of its reduction.
#![allow(unsafe_code)]

pub(super) use generated::{REDUCTIONS, SHAPES, reduce};

use super::op;
use super::stack::Top;
use super::stack_value::StackValue;
use super::{Parser, Thrown};
use crate::source::Span;

/// The new top of the stack, and the op that follows. In a full register, that needs no widening at each step.
pub(super) type Next<'a> = (Top<'a>, usize);

/// It may be called only when the parser's table gives its op for the state on top. The build has checked that
/// the stack then holds all the symbols that the action reads.
type Reduction = for<'a> unsafe fn(&mut Parser<'a>, Top<'a>) -> Next<'a>;

#[allow(warnings, clippy::all)]
mod generated {
    use super::super::modifiers::{Target, public_by_default};
    use super::super::stack_value::{NULL, flags};
    use super::*;
    use crate::ast::NameKind::*;
    use crate::ast::*;

    include!(concat!(env!("OUT_DIR"), "/reductions.rs"));
}

/// Lets an action use `?`.
#[inline(always)]
fn attempt<'a>(action: impl FnOnce() -> Result<StackValue<'a>, Thrown>) -> Result<StackValue<'a>, Thrown> {
    action()
}

impl<'a> Parser<'a> {
    /// The span of an empty production: it starts with the lookahead, if that is read, and ends with
    /// the last token.
    #[inline(always)]
    fn gap(&self, top: Top<'a>) -> Span {
        let end = top.symbol().span.end;
        Span::new(end.max(self.scanner.start as u32), end)
    }

    /// Puts an action's value in the place of its `N` symbols, and looks up where its nonterminal leads.
    ///
    /// # Safety
    ///
    /// The stack must hold `N` symbols, and `column` must be that of a nonterminal.
    #[inline(always)]
    unsafe fn finish<const N: usize>(
        &mut self,
        top: Top<'a>,
        value: Result<StackValue<'a>, Thrown>,
        span: Span,
        column: usize,
    ) -> Next<'a> {
        let Ok(value) = value else { return (top, op::THROWN.into()) };
        let symbol = StackValue { span, ..value };
        // SAFETY: by the contract. Afterwards the new symbol is on the stack, above a state from the table.
        unsafe {
            match if N == 0 { self.stack.push(top, symbol) } else { Some(top.replace::<N>(symbol)) } {
                Some(top) => (top, self.table.column(column).at(top.state_before().into())),
                None => (top, op::TOO_DEEP.into()),
            }
        }
    }
}

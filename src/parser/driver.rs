//! The LR loop. It reads ahead exactly when Bison's would, since lines and doc comments depend on it.

use super::op::{self, Op};
use super::slot::Slot;
use super::stack::{Stack, Storage};
use super::table::Table;
use super::{Parser, Stop, messages};
use crate::scanner::TokenKind;
use crate::source::{ErrorClass, MAX_NESTING};

const NO_LOOKAHEAD: TokenKind = TokenKind(u8::MAX - 1);

/// Gives the value of the start rule, or leaves a failure in the scanner.
pub(super) fn run<'a>(p: &mut Parser<'a>) -> Option<Slot<'a>> {
    let (table, start) = Table::of(p.scanner.release);
    let mut storage = Storage::new();
    let mut stack = Stack::new(&mut storage);
    let mut lookahead = NO_LOOKAHEAD;
    let Err(stop) = drive(p, &mut stack, table, start, &mut lookahead);
    let message = match stop {
        Stop::Accepted => return Some(stack.under(0)),
        _ if p.scanner.failure.is_some() => return None,
        Stop::TooDeep => {
            format!("memory exhausted: the nesting depth is over the limit of {MAX_NESTING}").into()
        }
        _ => messages::syntax_error(
            lookahead,
            p.scanner.text(),
            table.expected(stack.state()),
            p.scanner.release,
        ),
    };
    p.scanner.throw(ErrorClass::ParseError, message, p.scanner.span());
    None
}

#[inline(always)]
fn drive<'a>(
    p: &mut Parser<'a>,
    stack: &mut Stack<'_, 'a>,
    table: Table,
    mut op: Op,
    lookahead: &mut TokenKind,
) -> Result<std::convert::Infallible, Stop> {
    loop {
        while op >= op::REDUCE {
            let lookahead_start = (*lookahead != NO_LOOKAHEAD).then_some(p.scanner.start as u32);
            op = reductions::reduce(op, p, stack, table, lookahead_start)?;
        }
        if *lookahead == NO_LOOKAHEAD {
            *lookahead = p.scanner.next_token();
        }
        stack.set_state(op);
        op = table.at(lookahead.0.into(), op);
        if op & op::SHIFT != 0 {
            let token = Slot { word: p.scanner.value, span: p.scanner.span(), line: p.scanner.token_line };
            stack.replace::<0>(token, token.span)?;
            (op, *lookahead) = (op & !op::SHIFT, NO_LOOKAHEAD);
        } else if op >= op::RENAME {
            op = table.at((op - op::RENAME).into(), stack.state_under_top());
        }
    }
}

#[allow(warnings, clippy::all)]
mod reductions {
    use super::super::modifiers::{Target, public_by_default};
    use super::super::slot::{NULL, flags};
    use super::*;
    use crate::ast::NameKind::*;
    use crate::ast::*;

    /// Runs one reduction, and gives the op that follows from it.
    #[inline(always)]
    pub(super) fn reduce<'a>(
        op: Op,
        p: &mut Parser<'a>,
        stack: &mut Stack<'_, 'a>,
        table: Table,
        lookahead_start: Option<u32>,
    ) -> Result<Op, Stop> {
        Ok(include!(concat!(env!("OUT_DIR"), "/reductions.rs")))
    }
}

/// The ops in the range of reductions that are not productions.
#[inline(always)]
fn other_op(op: Op, stack: &mut Stack<'_, '_>, table: Table) -> Result<Op, Stop> {
    match op {
        op::EAGER.. => {
            stack.set_state(op - op::EAGER);
            Ok(table.at(0, op - op::EAGER))
        }
        op::ACCEPT => Err(Stop::Accepted),
        _ => Err(Stop::UnexpectedToken),
    }
}

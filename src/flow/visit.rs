//! A walk over functions, blocks and operations.

use std::ops::ControlFlow;

use super::{Block, Function, Operation, Script};
use crate::ast::Step;

/// Is called for the parts of a script. What was entered is also left, unless the walk is stopped.
/// [`Step::Skip`] goes past a function, a block, or the rest of an operation's block.
///
/// ```
/// use phast::Step;
/// use phast::flow::{Operation, Script, Visitor};
///
/// struct Calls(usize);
///
/// impl<'s> Visitor<'s> for Calls {
///     fn operation(&mut self, operation: Operation<'s>) -> Step {
///         self.0 += usize::from(operation.kind().is_call());
///         Step::Continue
///     }
/// }
///
/// let arena = phast::Arena::new();
/// let script = Script::new(&phast::parse(&arena, b"<?php f(fn () => g());", &Default::default())?)?;
/// let mut calls = Calls(0);
/// assert!(script.walk(&mut calls).is_continue());
/// assert_eq!(calls.0, 2);
/// # Ok::<(), phast::SyntaxError>(())
/// ```
#[expect(unused_variables, reason = "the names are for those who implement it")]
pub trait Visitor<'s> {
    /// Before the blocks of a function.
    fn enter_function(&mut self, function: Function<'s>) -> Step {
        Step::Continue
    }

    /// Before the phis and operations of a block.
    fn enter_block(&mut self, block: Block<'s>) -> Step {
        Step::Continue
    }

    /// For each phi and operation.
    fn operation(&mut self, operation: Operation<'s>) -> Step {
        Step::Continue
    }

    /// After the operations of a block.
    fn leave_block(&mut self, block: Block<'s>) {}

    /// After the blocks of a function.
    fn leave_function(&mut self, function: Function<'s>) {}
}

impl Script<'_> {
    /// Shows `visitor` every function in the order of the source, and its blocks in reverse postorder.
    pub fn walk<'s>(&'s self, visitor: &mut impl Visitor<'s>) -> ControlFlow<()> {
        self.functions().try_for_each(|function| {
            if goes_in(visitor.enter_function(function))? {
                function.reverse_postorder().into_iter().try_for_each(|block| walk_block(block, visitor))?;
            }
            visitor.leave_function(function);
            ControlFlow::Continue(())
        })
    }
}

fn walk_block<'s>(block: Block<'s>, visitor: &mut impl Visitor<'s>) -> ControlFlow<()> {
    let mut is_wanted = goes_in(visitor.enter_block(block))?;
    let mut operations = block.phis().chain(block.operations());
    while is_wanted && let Some(operation) = operations.next() {
        is_wanted = goes_in(visitor.operation(operation))?;
    }
    visitor.leave_block(block);
    ControlFlow::Continue(())
}

fn goes_in(step: Step) -> ControlFlow<(), bool> {
    if step == Step::Stop { ControlFlow::Break(()) } else { ControlFlow::Continue(step == Step::Continue) }
}

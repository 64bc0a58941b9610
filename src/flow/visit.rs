//! A walk over functions, blocks and operations.

use super::{Block, Function, Operation, Script};

/// What a [`Visitor`] wants next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Descent {
    /// Go on, into this function or block.
    Continue,
    /// Go on, past this function or block, or past the rest of this operation's block.
    Skip,
    /// End the walk.
    Stop,
}

/// Is called for the parts of a script. What was entered is also left, unless the walk is stopped.
///
/// ```
/// use phast::flow::{Descent, Operation, Script, Visitor};
///
/// struct Calls(usize);
///
/// impl<'s> Visitor<'s> for Calls {
///     fn operation(&mut self, operation: Operation<'s>) -> Descent {
///         self.0 += usize::from(operation.kind().is_call());
///         Descent::Continue
///     }
/// }
///
/// let arena = phast::Arena::new();
/// let script = Script::new(&phast::parse(&arena, b"<?php f(fn () => g());", &Default::default())?)?;
/// let mut calls = Calls(0);
/// script.walk(&mut calls);
/// assert_eq!(calls.0, 2);
/// # Ok::<(), phast::SyntaxError>(())
/// ```
#[expect(unused_variables, reason = "the names are for those who implement it")]
pub trait Visitor<'s> {
    /// Before the blocks of a function.
    fn enter_function(&mut self, function: Function<'s>) -> Descent {
        Descent::Continue
    }

    /// Before the phis and operations of a block.
    fn enter_block(&mut self, block: Block<'s>) -> Descent {
        Descent::Continue
    }

    /// For each phi and operation.
    fn operation(&mut self, operation: Operation<'s>) -> Descent {
        Descent::Continue
    }

    /// After the operations of a block.
    fn leave_block(&mut self, block: Block<'s>) {}

    /// After the blocks of a function.
    fn leave_function(&mut self, function: Function<'s>) {}
}

impl Script<'_> {
    /// Shows `visitor` every function in the order of the source, and its blocks in reverse postorder.
    pub fn walk<'s>(&'s self, visitor: &mut impl Visitor<'s>) {
        self.functions().try_for_each(|function| {
            if goes_in(visitor.enter_function(function))? {
                function.reverse_postorder().into_iter().try_for_each(|block| walk_block(block, visitor))?;
            }
            visitor.leave_function(function);
            Some(())
        });
    }
}

fn walk_block<'s>(block: Block<'s>, visitor: &mut impl Visitor<'s>) -> Option<()> {
    let mut is_wanted = goes_in(visitor.enter_block(block))?;
    let mut operations = block.phis().chain(block.operations());
    while is_wanted && let Some(operation) = operations.next() {
        is_wanted = goes_in(visitor.operation(operation))?;
    }
    visitor.leave_block(block);
    Some(())
}

/// `None` ends the walk.
fn goes_in(descent: Descent) -> Option<bool> {
    (descent != Descent::Stop).then_some(descent == Descent::Continue)
}

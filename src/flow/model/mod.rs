//! Handles that read a script. Each is cheap to copy, and two are equal if they are the very same thing.

/// Defines a handle to one row of a script.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident: $row:ty, in $rows:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'s> {
            script: &'s crate::flow::Script<'s>,
            id: u32,
        }

        impl<'s> $name<'s> {
            #[inline]
            pub(in crate::flow) fn new(script: &'s crate::flow::Script<'s>, id: u32) -> Self {
                Self { script, id }
            }

            #[inline]
            fn row(self) -> &'s $row {
                &self.script.$rows[self.id as usize]
            }
        }

        impl PartialEq for $name<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.id == other.id && std::ptr::eq(self.script, other.script)
            }
        }

        impl Eq for $name<'_> {}

        impl std::hash::Hash for $name<'_> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.id.hash(state);
            }
        }
    };
}

mod block;
mod function;
mod operation;
mod value;

pub use block::{Block, Edge};
pub use function::{Function, FunctionKind};
pub use operation::{Literal, Operand, Operation, Term};
pub use value::{Value, Variable};

#[inline]
fn present(id: u32) -> Option<u32> {
    (id != super::store::NONE).then_some(id)
}

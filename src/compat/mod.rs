//! php-ast's own view of things: its versions, its numbers, and the exact shape of its trees.

mod assembler;
mod foreign;
mod layout;
mod lowering;
mod metadata;
mod placeholders;
mod version;
mod view;

pub use assembler::Assembler;
pub use foreign::{Foreign, assemble};
pub use metadata::{Constant, Metadata, constants, metadata};
pub(crate) use placeholders::{is_first_class_callable, is_placeholder};
pub use version::{AstVersion, UnknownAstVersion};
pub use view::{Head, Key, Sink, View};

/// The release of php-ast whose trees phast gives.
pub const PHP_AST_VERSION: &str = "1.1.4";

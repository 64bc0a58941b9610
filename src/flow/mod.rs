//! Control-flow graphs in SSA form, for every function of a file.
//!
//! A [`Script`] has [`Function`]s, which have [`Block`]s of phis and [`Operation`]s. Each [`Operand`] of an
//! operation is a literal, an SSA [`Value`] or a bound [`Variable`].
//!
//! ```
//! use phast::flow::{OpKind, Role, Script};
//!
//! let arena = phast::Arena::new();
//! let source = b"<?php function f($a) { if ($a) { $a = 1; } echo $a; }";
//! let script = Script::new(&phast::parse(&arena, source, &Default::default())?)?;
//! let function = script.functions().find(|function| function.is_named("f")).unwrap();
//! let echo = function.operations().find(|operation| operation.kind() == OpKind::Echo).unwrap();
//! let value = echo.term(Role::Expr).and_then(|term| term.value()).unwrap();
//! assert_eq!(value.variable().unwrap().name(), b"a");
//! assert_eq!(value.definition().unwrap().kind(), OpKind::Phi);
//! # Ok::<(), phast::SyntaxError>(())
//! ```

// `lower` turns a function's tree into a `draft`, whose operands still name variables. `ssa` turns that
// into rows of the `store`, and `model` has the handles that read them.
mod analysis;
mod conditions;
mod constants;
mod coverage;
mod declarations;
mod draft;
mod find;
mod kind;
mod links;
mod lower;
mod model;
mod pages;
mod render;
mod signatures;
mod ssa;
mod store;
mod verify;
mod visit;

pub use analysis::{Dominators, Loop, Loops};
pub use conditions::{Condition, Conditions, Test};
pub use constants::{Constants, Environment};
pub use coverage::Coverage;
pub use declarations::{Callee, Declarations, Parameter};
pub use find::{Call, Declaration};
pub use kind::{Access, Marks, Mode, OpKind, Role};
pub use model::{Block, Edge, Function, FunctionKind, Literal, Operand, Operation, Term, Value, Variable};
pub use render::{DataSink, Extras, Format, describe, write, write_with};
pub use store::Script;
pub use verify::Violation;
pub use visit::Visitor;

pub use crate::source::MAX_DEPTH;

/// The most operands that the graphs of one file may have.
pub const MAX_OPERANDS: usize = 6_000_000;

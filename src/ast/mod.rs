//! The tree: php-ast's kinds, flags and children, in an arena.
//!
//! A [`Node`] has a [`Kind`], flags, a line, a span and children. A [`Child`] is a node, a scalar or
//! null. [`Node::syntax`] gives all of them at once, to `match` on, and the views in [`typed`] know their types.

mod arena;
mod build;
mod child_type;
mod flag_type;
mod flags;
mod kind;
mod lookup;
mod node;
mod numbers;
pub(crate) mod raw;
mod schema;
mod stack;
mod tree;
mod tree_error;
pub mod typed;
mod validate;
mod view_macros;
mod visit;
mod walk;

pub use arena::Arena;
pub use build::Builder;
pub use child_type::{Categories, ChildType};
pub use flag_type::FlagType;
pub(crate) use flag_type::StoredFlags;
pub use flags::*;
pub use node::{Child, Children, Node, Value};
pub use schema::{Field, Kind, Syntax};
pub(crate) use stack::with_stack;
pub(crate) use tree::NotedComment;
pub use tree::Tree;
pub use tree_error::TreeError;
pub use visit::{Step, Visitor};
pub use walk::Descendants;

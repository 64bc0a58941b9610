//! PHP's own parser in Rust. It gives exactly the tree of the [php-ast] extension, for any
//! [`Release`] of PHP, without PHP.
//!
//! ```
//! use phast::{Field, Syntax};
//!
//! let arena = phast::Arena::new();
//! let tree = phast::parse(&arena, b"<?php\nvar_dump($user);", &phast::Options::default())?;
//! for node in tree.root().descendants() {
//!     if let Syntax::Call { expr, .. } = node.syntax() {
//!         assert_eq!(expr.child(Field::Name).bytes(), Some(&b"var_dump"[..]));
//!         assert_eq!(node.line(), 2);
//!     }
//! }
//! # Ok::<(), phast::SyntaxError>(())
//! ```
//!
//! | In php-ast | Here |
//! |---|---|
//! | `parse_code`, `parse_file` | [`parse`], [`parse_file`] |
//! | `ast\Node` | [`Node`]; [`compat::View`] for the exact shape of one AST version |
//! | `get_kind_name`, `kind_uses_flags` | [`Kind::name`], [`Kind::uses_flags`] |
//! | `get_metadata`, the constants | [`compat::metadata`], [`compat::constants`] |
//! | `get_supported_versions` | [`AstVersion::ALL`] |
//! | `ast_dump` | [`Tree::dump`], [`dump::write`] |
//!
//! [php-ast]: https://github.com/nikic/php-ast
#![warn(missing_debug_implementations)]

// Each module imports only from those above it. docs/architecture.md has the map.
mod source;

pub mod ast;

mod scanner;

mod parser;

mod comments;
pub mod compat;
mod file;
mod places;
mod token_map;

mod document;
pub mod names;

mod built_ins;
pub mod constants;

mod check;
mod printer;
mod rewrite;

pub mod pattern;

pub mod dump;
pub mod flow;

pub use ast::typed;
pub use ast::{Arena, Builder, Child, Field, Kind, Node, Step, Syntax, Tree, TreeError, Value, Visitor};
pub use check::{Report, check, check_releases, check_syntax, check_tree};
pub use comments::{Comment, CommentKind, Placement};
pub use compat::AstVersion;
pub use document::Document;
pub use file::{FileError, parse_file, read_file};
pub use parser::{Edit, Recovered, RepairedError, parse, parse_tolerant};
pub use pattern::Pattern;
pub use places::{Place, Places};
pub use printer::{print_file, print_fragment};
pub use rewrite::{Change, Rewrite, TextEdit};
pub use scanner::{Token, TokenKind, Tokens, tokens};
pub use source::{Code, ErrorClass, Level, Related, Severity, SyntaxError, Warning, Wording};
pub use source::{ColumnUnit, Lines, OneLine, Position, Span};
pub use source::{
    MAX_CHECK_STEPS, MAX_DEPTH, MAX_ERRORS, MAX_MATCH_STEPS, MAX_NESTING, MAX_SOURCE_BYTES, Options, Release,
    UnknownRelease,
};
pub use token_map::TokenMap;

/// Runs the examples of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/check.md")]
#[doc = include_str!("../docs/flow.md")]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/names.md")]
#[doc = include_str!("../docs/patterns.md")]
#[doc = include_str!("../docs/rewriting.md")]
struct Manual;

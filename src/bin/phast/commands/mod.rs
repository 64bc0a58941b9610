//! One module for each command, with its arguments.

pub mod cfg;
pub mod check;
pub mod compare;
pub mod dump;
pub mod find;
pub mod help;
mod patterns;
pub mod print;
mod record;
pub mod rewrite;
pub mod tokens;

//! One module for each command, with its arguments.

pub mod cfg;
pub mod check;
pub mod compare;
pub mod dump;
pub mod help;
pub mod print;
mod record;
pub mod tokens;

//! One module for each command, with its arguments.

pub mod check;
pub mod compare;
pub mod dump;
pub mod help;
mod record;
pub mod tokens;

//! One module for each command, with its arguments.

pub mod check;
pub mod compare;
pub mod dump;
mod record;
pub mod tokens;

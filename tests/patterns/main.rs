//! Finding and rewriting by pattern.

mod command;
#[path = "../invariants/mod.rs"]
mod invariants;
mod matching;
mod replacing;
#[path = "../support/mod.rs"]
mod support;

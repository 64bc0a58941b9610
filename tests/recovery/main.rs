//! Broken code, and positions.

mod command_line;
mod corpus;
mod damage;
#[path = "../invariants/mod.rs"]
mod invariants;
mod limits;
mod positions;
mod repairs;
mod support;

use invariants::repairing;

//! Broken code, and positions.

mod command_line;
mod corpus;
mod limits;
mod positions;
mod repairs;
mod support;

//! Names and control flow.

mod names;

//! phast as a C library. include/phast.h is generated from this crate, and docs/c.md is its manual.

#[expect(unsafe_code, reason = "C is a foreign interface")]
mod exports;
mod items;
mod metadata;
mod numbering;
mod report;
mod result;
mod types;

pub use exports::*;
pub use report::{PhastFinding, PhastReport};
pub use result::PhastResult;
pub use types::*;

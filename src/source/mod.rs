//! Positions, releases and diagnostics. Knows nothing of tokens or nodes.

mod diagnostic;
mod feature;
mod float;
mod limits;
mod lines;
mod one_line;
mod options;
mod release;
mod span;

pub use diagnostic::{ErrorClass, Level, SyntaxError, Warning};
pub(crate) use feature::Feature;
pub(crate) use float::{Precision, format_float};
pub(crate) use limits::check_size;
pub use limits::{MAX_NESTING, MAX_SOURCE_BYTES};
pub use lines::{ColumnUnit, Lines, Position};
pub use one_line::OneLine;
pub use options::Options;
pub use release::{Release, UnknownRelease};
pub use span::Span;

//! Positions, releases and diagnostics. Knows nothing of tokens or nodes.

mod catalogue;
mod diagnostic;
mod feature;
mod float;
mod limits;
mod lines;
mod one_line;
mod options;
mod release;
mod severity;
mod span;
mod tracked;

pub use catalogue::{Code, Wording};
pub(crate) use catalogue::{Message, message};
pub(crate) use diagnostic::Diagnostic;
pub use diagnostic::{Related, SyntaxError, Warning};
pub(crate) use feature::Feature;
pub(crate) use float::{Precision, format_float};
pub(crate) use limits::check_size;
pub use limits::{MAX_CHECK_STEPS, MAX_DEPTH, MAX_ERRORS, MAX_MATCH_STEPS, MAX_NESTING, MAX_SOURCE_BYTES};
pub use lines::{ColumnUnit, Lines, Position};
pub use one_line::OneLine;
pub use options::Options;
pub use release::{Release, UnknownRelease};
pub use severity::{ErrorClass, Level, Severity};
pub use span::Span;
pub(crate) use tracked::Tracked;

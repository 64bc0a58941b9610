//! What a cell of the LR table holds. The build script loads this file too.
//!
//! A state that could only reduce has no row: the op that would enter it is the reduction itself.

/// Below `FIRST_PRODUCTION`, a state to enter and read ahead in. The constants start the other ranges.
pub type Op = u16;

/// Plus the number of a reduction.
pub const FIRST_PRODUCTION: Op = 0x400;
/// Plus a column: reduce by unit productions, such as `expr: variable`, which leave the value as it is.
pub const UNIT_REDUCTION: Op = 0x800;
/// Plus a state: enter it, and reduce its empty production without reading ahead.
pub const EMPTY_REDUCTION: Op = 0x1000;
/// The lookahead is not allowed here. This and the next three end the parse.
pub const ERROR: Op = 0x2000;
pub const ACCEPT: Op = ERROR + 1;
pub const TOO_DEEP: Op = ERROR + 2;
pub const THROWN: Op = ERROR + 3;
/// Or'ed to another op: push the lookahead first.
pub const SHIFT: Op = 0x8000;

/// Bison lists the expected tokens only if there are at most this many.
pub const MOST_EXPECTED: usize = 4;

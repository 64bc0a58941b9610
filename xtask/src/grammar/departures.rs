//! Every way in which we mean to depart from upstream's two files.
//!
//! Two are of notation, and are read as upstream's before anything is compared:
//!
//! - A mid-rule action is an empty rule named `mid_…`, since cfgrammar has no such actions. Bison makes
//!   the same rule itself.
//! - `%precedence` is read as `%nonassoc`, which cfgrammar has. In a grammar without conflicts the two
//!   give the same table.

/// The start of a difference as it is printed, and the reason.
const DEPARTURES: &[(&str, &str)] =
    &[("only upstream: token END ", "cfgrammar has a token of its own for the end of the file")];

pub fn reason_for(difference: &str) -> Option<&'static str> {
    DEPARTURES.iter().find(|(start, _)| difference.starts_with(start)).map(|(_, reason)| *reason)
}

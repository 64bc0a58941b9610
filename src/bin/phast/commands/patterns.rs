//! What `find` and `rewrite` have in common on the command line.

use std::ffi::{OsStr, OsString};
use std::io;

use phast::pattern::PatternError;
use phast::{Options, Pattern};

use crate::report;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits on a match")]
pub struct LimitArgs {
    /// Limit a capture: 'A is [not] literal', or constant, string, number, variable, a category or a kind;
    /// 'A matches REGEX'; 'A does not match REGEX'
    #[arg(long = "where", value_name = "CONDITION")]
    conditions: Vec<String>,

    /// Take only what lies within a match of this pattern
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    inside: Vec<OsString>,

    /// Leave out what lies within a match of this pattern
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    not_inside: Vec<OsString>,
}

pub fn refusal(what: &str, argument: &[u8], error: &PatternError) -> io::Error {
    report::in_argument(what, argument, &error.message, error.span)
}

impl LimitArgs {
    pub fn pattern(&self, code: &OsStr, options: &Options) -> io::Result<Pattern> {
        let parse = |what, code: &OsStr| {
            let code = code.as_encoded_bytes();
            Pattern::new(code, options).map_err(|error| refusal(what, code, &error))
        };
        let mut pattern = parse("the pattern", code)?;
        for condition in &self.conditions {
            pattern = pattern
                .limited(condition)
                .map_err(|error| refusal("--where", condition.as_bytes(), &error))?;
        }
        for outer in &self.inside {
            pattern = pattern.inside(parse("--inside", outer)?);
        }
        for outer in &self.not_inside {
            pattern = pattern.not_inside(parse("--not-inside", outer)?);
        }
        Ok(pattern)
    }
}

use std::fmt;

/// A tree that is malformed, or that PHP has no source for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeError {
    /// The keys that lead from the root to the bad node, each within `children`: `["0", "expr"]`.
    pub path: Vec<String>,
    /// What is wrong there.
    pub cause: String,
    /// If two edits of a [`Rewrite`](crate::Rewrite) cannot both hold: which calls made them, counted from 1.
    pub conflict: Option<[usize; 2]>,
}

impl TreeError {
    pub(crate) fn new(path: Vec<String>, cause: impl Into<String>) -> Self {
        Self { path, cause: cause.into(), conflict: None }
    }
}

impl fmt::Display for TreeError {
    /// Writes the path as jq does: `.children[0].children.expr`. The middle of a long one is left out.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN_AT_EACH_END: usize = 24;
        let hidden = SHOWN_AT_EACH_END..self.path.len().saturating_sub(SHOWN_AT_EACH_END);
        f.write_str(if self.path.is_empty() { "at the root" } else { "at " })?;
        for (depth, key) in self.path.iter().enumerate() {
            match key.parse::<usize>() {
                _ if hidden.contains(&depth) && depth > hidden.start => {}
                _ if hidden.contains(&depth) => write!(f, " ({} more) ", hidden.len())?,
                Ok(index) => write!(f, ".children[{index}]")?,
                Err(_) => write!(f, ".children.{}", key.escape_debug())?,
            }
        }
        write!(f, ": {}", self.cause)
    }
}

impl std::error::Error for TreeError {}

//! Finds and rewrites code by a pattern that is PHP itself.
//!
//! ```
//! let (arena, options) = (phast::Arena::new(), phast::Options::default());
//! let pattern = phast::Pattern::new("unserialize($DATA)", &options)?.limited("DATA is not literal")?;
//!
//! let tree = phast::parse(&arena, br"<?php \UnSerialize( $_GET['a'] ); unserialize('i:1;');", &options)?;
//! let found = pattern.find(&tree)?;
//! assert_eq!(found.len(), 1);
//! assert_eq!(found[0].get("DATA").unwrap().text(), b"$_GET['a']");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod captures;
mod conditions;
mod likeness;
mod matcher;
mod reading;
mod replacement;
mod words;

use std::fmt;

use conditions::Condition;
use reading::Reading;
pub use replacement::Replacement;

use crate::ast::{Child, Node, Tree};
use crate::source::{Options, Span};

/// An expression, statements or a member, with captures such as `$A` and `...$REST`. Any thread may use it.
#[derive(Debug)]
pub struct Pattern {
    /// `function f() {}` is both a statement and a member.
    readings: Vec<Reading>,
    conditions: Vec<Condition>,
    /// Each with whether a match must lie inside one of its matches, or outside all.
    surroundings: Vec<(Pattern, bool)>,
    options: Options,
}

/// Code that a [`Pattern`] stands for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Match<'a> {
    /// Its bytes.
    pub span: Span,
    /// The node or the literal, or each of several statements.
    pub nodes: Vec<Child<'a>>,
    /// In the order in which they were bound.
    pub captures: Vec<Capture<'a>>,
    /// Where each capture stands, also the second time.
    occurrences: Vec<Span>,
    parent: Node<'a>,
    index: usize,
    reading: usize,
}

/// What a capture stands for in one [`Match`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Capture<'a> {
    /// Without the `$`.
    pub name: String,
    /// One node or scalar, or any number for a capture such as `...$REST`.
    pub nodes: Vec<Child<'a>>,
    /// Whether it is of that form.
    pub is_list: bool,
}

impl<'a> Match<'a> {
    /// The node or scalar of the capture with this name, or the first of a list.
    pub fn get(&self, name: &str) -> Option<Child<'a>> {
        self.captures.iter().find(|capture| capture.name == name)?.nodes.first().copied()
    }
}

/// A pattern, a condition or a replacement that cannot be used, or a search that takes too many steps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PatternError {
    /// What is wrong.
    pub message: String,
    /// Where, in the text that was given.
    pub span: Span,
}

impl PatternError {
    fn new(message: impl Into<String>, span: Span) -> Self {
        Self { message: message.into(), span }
    }
}

impl fmt::Display for PatternError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for PatternError {}

impl Pattern {
    /// The code has no `<?php`. `options` are those of the files that will be searched.
    ///
    /// # Errors
    ///
    /// If the code is empty, or does not parse.
    pub fn new(code: impl AsRef<[u8]>, options: &Options) -> Result<Self, PatternError> {
        let readings = Reading::all(code.as_ref(), options)?;
        let pattern = Self { readings, conditions: Vec::new(), surroundings: Vec::new(), options: *options };
        let uses = Vec::from_iter(pattern.readings[0].captures());
        let is_mixed = |own: &&(captures::Hole<'_>, Span)| {
            uses.iter()
                .any(|(it, _)| it.name == own.0.name && !it.is_anonymous() && it.is_list != own.0.is_list)
        };
        if let Some((_, span)) = uses.iter().rfind(is_mixed) {
            return Err(PatternError::new("a capture cannot stand both for one node and for a list", *span));
        }
        Ok(pattern)
    }

    /// Limits a capture, as in `DATA is not literal`, `F is AST_CLOSURE` or `NAME matches ^get`.
    ///
    /// # Errors
    ///
    /// If the condition has another form, or the pattern has no such capture.
    pub fn limited(mut self, condition: &str) -> Result<Self, PatternError> {
        let condition = Condition::new(condition, |name| self.capture(name).is_some())?;
        self.conditions.push(condition);
        Ok(self)
    }

    /// Keeps only the matches within a match of `outer`.
    #[must_use]
    pub fn inside(mut self, outer: Pattern) -> Self {
        self.surroundings.push((outer, true));
        self
    }

    /// Keeps only the matches within no match of `outer`.
    #[must_use]
    pub fn not_inside(mut self, outer: Pattern) -> Self {
        self.surroundings.push((outer, false));
        self
    }

    fn capture(&self, name: &[u8]) -> Option<captures::Hole<'_>> {
        self.readings[0]
            .captures()
            .map(|(hole, _)| hole)
            .find(|hole| hole.name == name && !hole.is_anonymous())
    }

    /// False if the source lacks a word that every match has, so that it need not be parsed.
    pub fn may_match(&self, source: &[u8]) -> bool {
        self.readings.iter().any(|reading| reading.words.are_in(source))
            && self.surroundings.iter().all(|(outer, is_wanted)| !is_wanted || outer.may_match(source))
    }

    /// Every match, nested ones too, in the order of the source. Of two that start together the longer comes first.
    ///
    /// # Errors
    ///
    /// If the search takes more than [`MAX_MATCH_STEPS`](crate::MAX_MATCH_STEPS).
    pub fn find<'a>(&self, tree: &Tree<'a>) -> Result<Vec<Match<'a>>, PatternError> {
        let mut matches = Vec::new();
        for (index, reading) in self.readings.iter().enumerate() {
            matches.extend(matcher::search(tree, reading, index, &self.conditions)?);
        }
        for (outer, is_wanted) in &self.surroundings {
            if matches.is_empty() {
                break;
            }
            // Only the outermost count, so that one look tells.
            let mut spans = Vec::from_iter(outer.find(tree)?.iter().map(|it| it.span));
            spans.dedup_by(|later, earlier| earlier.contains(*later));
            let is_inside = |span: Span| {
                let before = &spans[..spans.partition_point(|outer| outer.start <= span.start)];
                before.last().is_some_and(|outer| outer.contains(span) && *outer != span)
            };
            matches.retain(|found| is_inside(found.span) == *is_wanted);
        }
        matches.sort_by_key(|found| (found.span.start, std::cmp::Reverse(found.span.end)));
        Ok(matches)
    }
}

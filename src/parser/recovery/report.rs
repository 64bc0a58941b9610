//! Turns the plan into the errors that users see.

use super::patches::{Change, EXPRESSION, Patch, Plan};
use crate::scanner::TokenKind;
use crate::source::{Diagnostic, MAX_ERRORS, Release, Span, SyntaxError};

/// An error, and what [`parse_tolerant`](crate::parse_tolerant) did to go on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RepairedError {
    /// The error, in PHP's words.
    pub error: SyntaxError,
    /// The repair in words, such as ``insert `;` ``. It may quote the source.
    pub repair: String,
    /// The repair as changes to the source, in order. There are none if the code could be read as it
    /// stands, as for `089` or `public public $a`, or if a later repair skipped the statement.
    pub edits: Vec<Edit>,
}

/// One change that a repair makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// A token is invented.
    Insert {
        /// The offset just behind the token before it.
        at: u32,
        /// Its text. An invented name, variable or expression has none.
        text: &'static str,
    },
    /// A token is left out.
    Delete(Span),
    /// Statements or members are left out. The tree has a [`Kind::Skipped`](crate::Kind::Skipped) for them.
    Skip(Span),
}

/// For a source that is refused before it is read.
impl From<SyntaxError> for RepairedError {
    fn from(error: SyntaxError) -> Self {
        Self { error, repair: SKIP_REST.into(), edits: Vec::new() }
    }
}

impl Edit {
    /// The bytes that it takes away. For an insertion there are none.
    pub fn span(self) -> Span {
        match self {
            Self::Insert { at, .. } => Span::new(at, at),
            Self::Delete(span) | Self::Skip(span) => span,
        }
    }
}

const READ_AS_IT_STANDS: &str = "read the code as it stands";
const SKIP_STATEMENT: &str = "skip the statement";
const SKIP_REST: &str = "skip the rest of the file";
/// How many edits, and how many bytes of a token, the words of a repair name.
const MOST_NAMED: usize = 24;

pub(super) fn whole_file_skipped(error: SyntaxError, span: Span) -> RepairedError {
    RepairedError { edits: vec![Edit::Skip(span)], ..error.into() }
}

pub(super) fn errors(
    first: SyntaxError,
    plan: Plan,
    tolerated: Vec<Diagnostic>,
    source: &[u8],
    release: Release,
) -> Vec<RepairedError> {
    let located = |found: Diagnostic| found.into_error(source);
    let unchanged = |error| RepairedError { error, repair: READ_AS_IT_STANDS.into(), edits: Vec::new() };
    let mut errors: Vec<RepairedError> = tolerated.into_iter().map(located).map(unchanged).collect();
    for (number, failure) in plan.errors.into_iter().enumerate() {
        let patches = plan.patches.iter().filter(|patch| patch.error == number);
        let edits = patches.clone().map(|patch| edit(patch, source, release)).collect();
        let repair = in_words(patches, source, release);
        errors.push(RepairedError { error: located(failure), repair, edits });
    }
    errors.sort_by_key(|found| found.error.span.start);
    // PHP's own wording may differ from ours, as when it names an unclosed bracket.
    let is_first = |found: &RepairedError| {
        (found.error.class, found.error.span.start) == (first.class, first.span.start)
    };
    // An action may have refused what it made of the code before the grammar found the same fault.
    let has_same_cause =
        |found: &RepairedError| found.edits.first().is_some_and(|edit| edit.span().start <= first.span.end);
    let first = match errors.iter().position(is_first).or_else(|| errors.iter().position(has_same_cause)) {
        Some(index) => RepairedError { error: first, ..errors.remove(index) },
        None => RepairedError { error: first, repair: SKIP_STATEMENT.into(), edits: Vec::new() },
    };
    errors.insert(0, first);
    errors.truncate(MAX_ERRORS);
    errors
}

fn edit(patch: &Patch, source: &[u8], release: Release) -> Edit {
    match patch.change {
        Change::Insert(token) => {
            Edit::Insert { at: patch.at, text: spelling(token, release).unwrap_or_default() }
        }
        Change::Delete(span) => Edit::Delete(span),
        Change::Skip(span, _) => Edit::Skip(span),
        Change::EndString(span) => Edit::Insert { at: span.end, text: quote_of(&source[span.range()]) },
    }
}

fn in_words<'p>(patches: impl Iterator<Item = &'p Patch>, source: &[u8], release: Release) -> String {
    let (mut steps, mut last_place) = (Vec::<String>::new(), None);
    for (index, patch) in patches.take(MOST_NAMED + 1).enumerate() {
        let (verb, object) = match patch.change {
            _ if index == MOST_NAMED => ("and", "more".into()),
            Change::Skip(span, _) if source[span.range().end..].trim_ascii_start().is_empty() => {
                return SKIP_REST.into();
            }
            Change::Skip(..) => return SKIP_STATEMENT.into(),
            Change::Insert(token) => ("insert", name_of(token, release)),
            Change::EndString(span) => ("insert", format!("`{}`", quote_of(&source[span.range()]))),
            Change::Delete(span) => {
                let text = &source[span.range()];
                let more = if text.len() > MOST_NAMED { "..." } else { "" };
                (
                    "delete",
                    format!("`{}{more}`", String::from_utf8_lossy(&text[..text.len().min(MOST_NAMED)])),
                )
            }
        };
        let Span { start, end } = match patch.change {
            Change::Delete(span) => Span::new(patch.at, span.end),
            _ => Span::new(patch.at, patch.at),
        };
        let is_adjacent = last_place.replace(end) == Some(start);
        match steps.last_mut().filter(|step| is_adjacent && step.starts_with(verb)) {
            // Tokens stand side by side, as in the source.
            Some(step) if step.ends_with('`') && object.starts_with('`') => *step += &format!(" {object}"),
            Some(step) => *step += &format!(" and {object}"),
            None => steps.push(format!("{verb} {object}")),
        }
    }
    if steps.is_empty() { SKIP_STATEMENT.into() } else { steps.join(", ") }
}

fn quote_of(string: &[u8]) -> &'static str {
    if matches!(string, [b'"', ..] | [b'b' | b'B', b'"', ..]) { "\"" } else { "'" }
}

/// The text of a token that has only one.
fn spelling(token: TokenKind, release: Release) -> Option<&'static str> {
    match token.alias(release) {
        Some(alias) => alias.strip_prefix('\'')?.strip_suffix('\''),
        None => Some(token.name()),
    }
}

fn name_of(token: TokenKind, release: Release) -> String {
    match (token, spelling(token, release)) {
        (_, Some(text)) => format!("`{text}`"),
        (EXPRESSION, _) => "an expression".into(),
        (TokenKind::T_STRING, _) => "a name".into(),
        _ => format!("a {}", token.alias(release).unwrap_or_default()),
    }
}

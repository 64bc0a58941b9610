//! Turns the plan into the errors that users see.

use super::edits::{self, Edit, quote_at_end, spelling};
use super::patches::{Change, EXPRESSION, Patch, Plan};
use super::replay::Built;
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
    /// stands, as for `089` or `public public $a`, or if no text says what the repair does.
    pub edits: Vec<Edit>,
}

/// For a source that is refused before it is read.
impl From<SyntaxError> for RepairedError {
    fn from(error: SyntaxError) -> Self {
        Self { error, repair: SKIP_REST.into(), edits: Vec::new() }
    }
}

const READ_AS_IT_STANDS: &str = "read the code as it stands";
const SKIP_STATEMENT: &str = "skip the statement";
const KEEP_FIRST_SIDE: &str = "this is a merge conflict: keep its first side";
const SKIP_REST: &str = "skip the rest of the file";
/// How many edits, and how many bytes of a token, the words of a repair name.
const MOST_NAMED: usize = 24;

pub(super) fn whole_file_skipped(error: SyntaxError, span: Span) -> RepairedError {
    RepairedError { edits: vec![Edit::Skip(span)], ..error.into() }
}

pub(super) fn errors(first: SyntaxError, plan: Plan, built: &Built<'_>) -> Vec<RepairedError> {
    let (source, options) = (built.tree.source(), built.tree.options());
    let located = |found: Diagnostic| found.into_error(source);
    let unchanged = |error| RepairedError { error, repair: READ_AS_IT_STANDS.into(), edits: Vec::new() };
    let mut errors = Vec::from_iter(built.tolerated.iter().cloned().map(located).map(unchanged));
    let mut edits = edits::of(&plan.patches, &built.in_html, source, options.release);
    if errors.is_empty() && !edits::hold(&edits, source, &options) {
        edits.clear();
    }
    for (number, failure) in plan.errors.into_iter().enumerate() {
        let patches = plan.patches.iter().filter(|patch| patch.error == number);
        // A later repair may have skipped the whole statement, and then stands for this error too.
        if patches.clone().next().is_some() {
            let edits = edits.iter().filter(|&&(error, _)| error == number).map(|&(_, edit)| edit).collect();
            errors.push(RepairedError {
                error: located(failure),
                repair: in_words(patches, source, options.release),
                edits,
            });
        }
    }
    errors.sort_by_key(|found| found.error.span.start);
    // PHP's own wording may differ from ours, as when it names an unclosed bracket.
    let is_first = |found: &RepairedError| {
        (found.error.class, found.error.span.start) == (first.class, first.span.start)
    };
    // An action may have refused what it made of the code before the grammar found the same fault.
    let has_same_cause = |found: &RepairedError| {
        found.repair != READ_AS_IT_STANDS
            && found.edits.first().is_none_or(|edit| edit.span().start <= first.span.end)
    };
    let first = match errors.iter().position(is_first).or_else(|| errors.iter().position(has_same_cause)) {
        Some(index) => RepairedError { error: first, ..errors.remove(index) },
        None => RepairedError { error: first, repair: SKIP_STATEMENT.into(), edits: Vec::new() },
    };
    errors.insert(0, first);
    errors.truncate(MAX_ERRORS);
    errors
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
            Change::Gap(span) if span.is_empty() => continue,
            Change::Gap(_) => return KEEP_FIRST_SIDE.into(),
            Change::Close(text) => ("insert", format!("`{text}`")),
            Change::Quote(span) => ("insert", format!("`{}`", quote_at_end(&source[span.range()]))),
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
        let is_replacing = |step: &&mut String| verb == "insert" && step.starts_with("delete");
        if let Some(step) = steps.last_mut().filter(|step| is_adjacent && is_replacing(step)) {
            *step = format!("{} with {object}", step.replacen("delete", "replace", 1));
            continue;
        }
        match steps.last_mut().filter(|step| is_adjacent && step.starts_with(verb)) {
            // Tokens stand side by side, as in the source.
            Some(step) if step.ends_with('`') && object.starts_with('`') => *step += &format!(" {object}"),
            Some(step) => *step += &format!(" and {object}"),
            None => steps.push(format!("{verb} {object}")),
        }
    }
    if steps.is_empty() { SKIP_STATEMENT.into() } else { steps.join(", ") }
}

fn name_of(token: TokenKind, release: Release) -> String {
    match (token, spelling(token, release)) {
        (_, Some(text)) => format!("`{text}`"),
        (EXPRESSION, _) => "an expression".into(),
        (TokenKind::T_STRING, _) => "a name".into(),
        _ => format!("a {}", token.alias(release).unwrap_or_default()),
    }
}

//! Repairs of one token shortly before the error, where CPCT+ does not look.

use super::context::ErrorContext;
use super::patches::{Candidate, Change, EXPRESSION, Token, inserting};
use super::states::Probe;
use crate::parser::table::Table;
use crate::scanner::TokenKind as T;
use crate::source::Release;

const TOKENS_BEHIND: usize = 40;
const MOST_CANDIDATES: usize = 24;
/// So many tokens from the error on must fit, before a candidate gets a trial.
const TOKENS_CHECKED: usize = 4;

/// One token for each role that the grammar has, the likeliest first. A name comes before the keywords, which the
/// grammar takes for names in some places.
#[rustfmt::skip]
const MISSING: [T; 37] = [
    T(b';'), T(b')'), T(b']'), T(b'}'), T(b','), T(b'('), T(b'['), T(b'{'), T::T_OBJECT_OPERATOR, T(b'='),
    T::T_DOUBLE_ARROW, T(b'.'), T(b':'), T(b'?'), T::T_PAAMAYIM_NEKUDOTAYIM, EXPRESSION, T::T_STRING, T::T_VARIABLE,
    T::T_FUNCTION, T::T_IF, T::T_AS, T::T_FOREACH, T::T_FOR, T::T_SWITCH, T::T_CASE, T::T_TRY, T::T_CATCH, T::T_CLASS,
    T::T_PUBLIC, T::T_CONST, T::T_USE, T::T_NEW, T::T_ARRAY, T::T_MATCH, T::T_FN, T::T_EXTENDS, T::T_INTERFACE,
];

/// The insertions, the deletions and the replacements, each from the error backwards.
pub(super) fn one_token(context: &ErrorContext, table: Table) -> [Vec<Candidate>; 3] {
    let near = context.behind.len().saturating_sub(TOKENS_BEHIND);
    let tokens = Vec::from_iter(context.behind[near..].iter().chain(&context.ahead[..TOKENS_CHECKED]));
    let kinds = Vec::from_iter(tokens.iter().map(|token| token.kind));
    let far = Vec::from_iter(context.behind[..near].iter().map(|token| token.kind));
    let first = Probe::new(table, &context.stack_behind).after(&far);
    let mut fed = kinds.iter();
    let probes = Vec::from_iter(std::iter::successors(first, |probe| probe.after(&[*fed.next()?])));
    let (mut with_kind, mut scratch) = (Probe::new(table, &[]), Probe::new(table, &[]));
    let mut found: [Vec<Candidate>; 3] = Default::default();
    for (index, (probe, token)) in
        probes.iter().zip(&tokens).enumerate().rev().filter(|(_, it)| it.1.is_real())
    {
        let is_removable = is_removable(token);
        if is_removable && scratch.copy_of(probe).takes(&kinds[index + 1..]) {
            found[1].push(vec![(token.after, Change::Delete(token.span))]);
        }
        for kind in MISSING {
            if !with_kind.copy_of(probe).takes(&[kind]) {
                continue;
            }
            let mut fits = |rest: &[T]| scratch.copy_of(&with_kind).takes(rest);
            // Back in a string, what follows is scanned in another way.
            if fits(&kinds[index..]) || fits(&[T::T_CURLY_OPEN]) {
                found[0].push(inserting(token.after, &[kind]));
            }
            if is_removable && fits(&kinds[index + 1..]) {
                found[2].push(replacing(token, kind));
            }
        }
    }
    found.iter_mut().for_each(|sort| sort.truncate(MOST_CANDIDATES));
    found
}

/// Puts a keyword in the place of a name that is nearly spelt like it.
pub(super) fn misspelt_keywords(context: &ErrorContext, source: &[u8], release: Release) -> Vec<Candidate> {
    let tokens = std::iter::once(&context.error).chain(context.behind.iter().rev().take(TOKENS_BEHIND));
    let tokens = tokens.take_while(|token| *token == &context.error || !b";{}".contains(&token.kind.0));
    let mut found = Vec::new();
    for token in tokens.filter(|token| token.kind == T::T_STRING && token.span.len() >= 3) {
        let Ok(word) = str::from_utf8(&source[token.span.range()]) else { continue };
        // One slip turns too many short names into keywords, unless it only swaps two letters.
        let is_near = |keyword: &str| {
            let is_long =
                word.len().max(keyword.len()) > 4 || keyword.chars().all(|letter| word.contains(letter));
            keyword.len().abs_diff(word.len()) <= 1 && is_long && strsim::osa_distance(word, keyword) == 1
        };
        let keywords = T::spellings(release).filter(|(_, keyword)| is_near(keyword));
        found.extend(keywords.map(|(keyword, _)| replacing(token, keyword)));
    }
    found
}

/// Leaves PHP before what looks like a tag of HTML.
pub(super) fn closing_tags(context: &ErrorContext, source: &[u8]) -> Vec<Candidate> {
    let near = context.behind.len().saturating_sub(TOKENS_BEHIND / 4);
    let is_tag = |token: &&Token| {
        matches!(source[token.span.range().start..], [b'<', b'a'..=b'z' | b'/' | b'!' | b'?', ..])
            && token.is_real()
    };
    let tags = context.behind[near..].iter().chain([&context.error]).filter(is_tag);
    tags.map(|token| inserting(token.after, &[T::T_CLOSE_TAG])).collect()
}

fn replacing(old: &Token, new: T) -> Candidate {
    vec![(old.after, Change::Delete(old.span)), (old.span.end, Change::Insert(new))]
}

/// Without any of these, the text around it would be scanned in another way.
fn is_removable(token: &Token) -> bool {
    !matches!(
        token.kind,
        T::END
            | T(b'"' | b'`')
            | T::T_START_HEREDOC
            | T::T_END_HEREDOC
            | T::T_ENCAPSED_AND_WHITESPACE
            | T::T_INLINE_HTML
            | T::T_CURLY_OPEN
    )
}

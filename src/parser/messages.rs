//! PHP's wording for a token that the grammar does not allow.

use crate::scanner::TokenKind;
use crate::source::{Feature, MAX_NESTING, Message, Release, message};

/// How much of a token's text a message quotes.
const EXCERPT: usize = 30;

#[cold]
pub(super) fn syntax_error(
    token: TokenKind,
    text: &[u8],
    expected: impl Iterator<Item = TokenKind>,
    release: Release,
) -> Message {
    let first_line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let is_plain = release.has(Feature::PlainErrorWording);
    let Excerpt { before, quoted, after } = match token {
        TokenKind::END => Excerpt::fixed("end of file"),
        _ if is_plain => plain_unexpected(token, first_line, release),
        _ => old_unexpected(token, first_line, release),
    };
    // PHP formats C strings: a NUL byte ends the excerpt, and the message then ends with the token.
    let printed = quoted.split(|&byte| byte == 0).next().unwrap_or_default();
    let mut description = [before.as_bytes(), printed, after.as_bytes()].concat();
    for (index, token) in expected.enumerate().filter(|_| printed.len() == quoted.len()) {
        let name = if is_plain { plain_expected(token, release) } else { old_name(token, release) };
        description.extend(if index == 0 { ", expecting " } else { " or " }.bytes().chain(name.bytes()));
    }
    message::unexpected_token(description)
}

pub(super) fn too_deep() -> Message {
    message::limit_nesting(MAX_NESTING)
}

struct Excerpt<'a> {
    before: String,
    quoted: &'a [u8],
    after: String,
}

impl Excerpt<'_> {
    fn fixed(text: impl Into<String>) -> Self {
        Self { before: text.into(), quoted: b"", after: String::new() }
    }
}

/// The alias, in single quotes if the token has only one spelling.
fn alias(token: TokenKind, release: Release) -> String {
    match token {
        TokenKind::END => "end of file".into(),
        // The scanner can give a character that this release's grammar never names.
        _ => token.alias(release).unwrap_or("invalid token").into(),
    }
}

fn plain_unexpected(token: TokenKind, text: &[u8], release: Release) -> Excerpt<'_> {
    let mut kind = plain_expected(token, release);
    match (token, text) {
        (TokenKind(b'"'), _) => return Excerpt::fixed("double-quote mark"),
        (TokenKind::T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG, _) => return Excerpt::fixed("token \"&\""),
        (TokenKind::T_BAD_CHARACTER, [byte]) => return Excerpt::fixed(format!("character 0x{byte:02X}")),
        (TokenKind::T_CONSTANT_ENCAPSED_STRING, [b'"', ..]) => kind.insert_str(0, "double-"),
        (TokenKind::T_CONSTANT_ENCAPSED_STRING, [b'\'', ..]) => kind.insert_str(0, "single-"),
        _ if kind.starts_with('"') => return Excerpt::fixed(format!("token {kind}")),
        _ => {}
    }
    let text = if let [b'"' | b'\'', rest @ ..] = text { rest } else { text };
    let text = if let [rest @ .., b'"' | b'\''] = text { rest } else { text };
    let (quoted, after) =
        if text.len() > EXCERPT + "...".len() { (&text[..EXCERPT], "...\"") } else { (text, "\"") };
    Excerpt { before: kind + " \"", quoted, after: after.into() }
}

fn plain_expected(token: TokenKind, release: Release) -> String {
    if token == TokenKind::T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG
        && release.has(Feature::ExpectedAmpersandIsNamed)
    {
        return "token \"&\"".into();
    }
    alias(token, release).replace('\'', "\"").replace(r"\\", r"\")
}

/// Before 8.0 an alias ended in the token's name: `identifier (T_STRING)`.
fn old_name(token: TokenKind, release: Release) -> String {
    match token.alias(release) {
        Some(alias) if alias != token.grammar_name() && token.character().is_none() => {
            format!("{} ({})", alias.trim_matches('\''), token.grammar_name())
        }
        _ => alias(token, release),
    }
}

fn old_unexpected(token: TokenKind, text: &[u8], release: Release) -> Excerpt<'_> {
    let name = old_name(token, release);
    let in_parentheses = name.find('(').zip(name.rfind(')')).map(|(first, last)| &name[first..=last]);
    let after = in_parentheses.map_or("'".into(), |name| format!("' {name}"));
    Excerpt { before: "'".into(), quoted: &text[..text.len().min(EXCERPT)], after }
}

//! Gives each token of any release one number.

use indexmap::IndexMap;

use super::automaton::Automaton;
use super::emit;

pub struct Tokens {
    /// By number. A token of one character has that character's code, so the scanner needs no look-up.
    names: Vec<String>,
    /// The releases that declare each name and alias.
    aliases: IndexMap<(String, String), u16>,
}

impl Tokens {
    pub fn number(automata: &[Automaton]) -> Self {
        let as_character =
            |code: u8| if code.is_ascii_punctuation() { char::from(code).into() } else { String::new() };
        let mut names: Vec<String> = (0..128).map(as_character).collect();
        names[0] = "END".into();
        let mut aliases = IndexMap::new();
        for grammar in automata.iter().rev().map(|automaton| &automaton.grammar) {
            for name in grammar
                .yacc
                .iter_tidxs()
                .map(|token| grammar.token_name(token))
                .filter(|name| name.len() == 1)
            {
                *aliases.entry((name.to_owned(), format!("'{name}'"))).or_default() |= grammar.release.bit();
            }
            for (name, alias) in &grammar.declared_tokens {
                if !names.contains(name) {
                    match names.iter_mut().find(|free| free.is_empty()) {
                        Some(free) => free.clone_from(name),
                        None => names.push(name.clone()),
                    }
                }
                let alias = alias.as_ref().unwrap_or(name);
                *aliases.entry((name.clone(), alias.clone())).or_default() |= grammar.release.bit();
            }
        }
        assert!(names.len() < 254, "a token's number must fit in a byte, beside two that the scanner keeps");
        Self { names, aliases }
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    /// A name that only lends its precedence has no number.
    pub fn number_of(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    /// The releases that declare a token.
    pub fn releases_of(&self, name: &str) -> u16 {
        self.aliases
            .iter()
            .filter(|((token, _), _)| token == name)
            .fold(0, |all, (_, releases)| all | releases)
    }

    pub fn code(&self) -> String {
        let named = || self.names.iter().enumerate().filter(|(_, name)| name.starts_with("T_"));
        let mut code = String::new();
        emit!(code, "impl TokenKind {{");
        for (number, name) in named() {
            emit!(code, "#[doc = \"PHP's `{name}`.\"] pub const {name}: Self = Self({number});");
        }
        emit!(code, "}}\n#[allow(dead_code)] pub(crate) mod named {{");
        for (_, name) in named() {
            emit!(code, "pub const {name}: super::TokenKind = super::TokenKind::{name};");
        }
        emit!(code, "}}\nstatic NAMES: [&str; {}] = {:?};", self.count(), self.names);
        emit!(code, "static ALIASES: &[(TokenKind, u16, &str)] = &[");
        for ((name, alias), releases) in &self.aliases {
            emit!(code, "(TokenKind({}), {releases}, {alias:?}),", self.number_of(name).unwrap_or_default());
        }
        code + "];\n"
    }
}

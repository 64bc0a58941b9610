//! A scanner and a grammar as a list of one-line facts, so that two can be compared.

use std::collections::BTreeMap;

use cfgrammar::yacc::AssocKind;
use cfgrammar::{PIdx, Symbol};
use regex_syntax::hir::HirKind;

use crate::codegen::grammar::Grammar;
use crate::codegen::lexicon::Lexicon;
use crate::codegen::release::Release;

/// How a mid-rule action is shown among the symbols.
pub const MID_RULE: &str = "{}";

pub fn differences(theirs: &[String], ours: &[String]) -> Vec<String> {
    let only = |side: &str, these: &[String], others: &[String]| -> Vec<String> {
        these
            .iter()
            .filter(|fact| !others.contains(fact))
            .map(|fact| format!("only {side}: {fact}"))
            .collect()
    };
    [only("upstream", theirs, ours), only("ours", ours, theirs)].concat()
}

/// Before 8.0 upstream's aliases end in the token's name and have no quotes. Ours get both when a message is made.
pub fn token(name: &str, alias: &str) -> String {
    format!("token {name} \"{}\"", alias.trim_end_matches(&format!(" ({name})")).trim_matches('\''))
}

pub fn keyword(text: &str, token: &str) -> String {
    format!("keyword \"{}\" is {token}", text.to_lowercase())
}

/// Each level, lowest first, is named with the one below it. So a new level shows as a local change.
pub fn precedence(mut levels: Vec<(&str, Vec<String>)>) -> Vec<String> {
    levels.iter_mut().for_each(|(_, tokens)| tokens.sort());
    let below = ["nothing"].into_iter().chain(levels.iter().map(|(_, tokens)| tokens[0].as_str()));
    let line = |((kind, tokens), below): (&(&str, Vec<String>), &str)| {
        format!("precedence {kind} {} above {below}", tokens.join(" "))
    };
    levels.iter().zip(below).map(line).collect()
}

pub fn production(rule: &str, symbols: &[String]) -> String {
    format!("production {rule}: {}", if symbols.is_empty() { "%empty".into() } else { symbols.join(" ") })
}

/// A symbol as Bison would write it.
pub fn symbol_name(grammar: &Grammar, symbol: Symbol<u16>) -> String {
    match symbol {
        Symbol::Rule(rule) if grammar.yacc.rule_name_str(rule).starts_with("mid_") => MID_RULE.into(),
        Symbol::Rule(rule) => grammar.yacc.rule_name_str(rule).into(),
        Symbol::Token(token) if grammar.token_name(token).len() == 1 => {
            format!("'{}'", grammar.token_name(token))
        }
        Symbol::Token(token) => grammar.token_name(token).into(),
    }
}

pub fn of_production(grammar: &Grammar, index: PIdx<u16>) -> String {
    let symbols: Vec<String> =
        grammar.yacc.prod(index).iter().map(|&symbol| symbol_name(grammar, symbol)).collect();
    production(&symbol_name(grammar, Symbol::Rule(grammar.yacc.prod_to_rule(index))), &symbols)
}

pub fn of_grammar(grammar: &Grammar) -> Vec<String> {
    let tokens =
        grammar.declared_tokens.iter().map(|(name, alias)| token(name, alias.as_deref().unwrap_or_default()));
    let mut levels: BTreeMap<u64, (&str, Vec<String>)> = BTreeMap::new();
    for index in grammar.yacc.iter_tidxs() {
        let Some(precedence) = grammar.yacc.token_precedence(index) else { continue };
        let kind = match precedence.kind {
            AssocKind::Left => "%left",
            AssocKind::Right => "%right",
            AssocKind::Nonassoc => "%nonassoc",
        };
        levels
            .entry(precedence.level)
            .or_insert((kind, Vec::new()))
            .1
            .push(symbol_name(grammar, Symbol::Token(index)));
    }
    let productions = grammar.productions().map(|index| of_production(grammar, index));
    let stated = productions.filter(|fact| *fact != production(MID_RULE, &[]));
    tokens.chain(precedence(levels.into_values().collect())).chain(stated).collect()
}

/// The rules for code that match one fixed text and give a named token.
pub fn of_scanner(lexicon: &Lexicon, release: Release) -> Vec<String> {
    let in_code = lexicon.start_states.iter().position(|state| state == "ST_IN_SCRIPTING");
    let rules = lexicon.rules.iter().filter(|rule| rule.releases & release.bit() != 0);
    let facts = rules.filter(|rule| rule.start_states.first().copied() == in_code).filter_map(|rule| {
        let is_one_text = rule.regex.matches("(?:").count() == 1;
        let HirKind::Literal(text) = regex_syntax::parse(&rule.regex).ok()?.into_kind() else { return None };
        is_one_text.then_some(keyword(str::from_utf8(&text.0).ok()?, first_token_name(&rule.action)?))
    });
    facts.collect()
}

pub fn first_token_name(code: &str) -> Option<&str> {
    code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').find(|word| word.starts_with("T_"))
}

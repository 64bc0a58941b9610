//! Walks Bison's automaton and ours side by side.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, bail, ensure};
use cfgrammar::Symbol;
use roxmltree::{Document, Node};

use super::facts::{self, MID_RULE};
use crate::codegen::automaton::{Automaton, Step};
use crate::codegen::grammar::Grammar;

/// What a state does on each symbol that it lists, and by default.
type Moves = BTreeMap<String, Move>;

const DEFAULT: &str = "$default";

#[derive(Debug, PartialEq)]
enum Move {
    Enter(usize),
    Reduce(String),
    Accept,
    Error,
}

/// Gives the number of states, or the first place where the two part.
pub fn compare(report: &str, automaton: &Automaton) -> Result<usize> {
    let theirs = bison_states(&Document::parse(report)?, &automaton.grammar)?;
    let mut partner_of = HashMap::from([(0, 0)]);
    let mut pending = vec![(0, 0, String::new())];
    while let Some((their_state, our_state, path)) = pending.pop() {
        let (their_moves, our_moves) = (&theirs[their_state], our_moves(automaton, our_state));
        for symbol in their_moves.keys().chain(our_moves.keys()) {
            match (their_moves.get(symbol), our_moves.get(symbol)) {
                (Some(&Move::Enter(their_next)), Some(&Move::Enter(our_next))) => match partner_of
                    .insert(their_next, our_next)
                {
                    None => pending.push((their_next, our_next, format!("{path} {symbol}"))),
                    Some(earlier) => ensure!(earlier == our_next, "we split the state after{path} {symbol}"),
                },
                (bison, ours) if bison != ours => {
                    bail!("after{path}, on {symbol}: Bison has {bison:?}, we have {ours:?}")
                }
                _ => {}
            }
        }
    }
    ensure!(
        partner_of.len() == automaton.states.len(),
        "Bison has {} states, we have {}",
        partner_of.len(),
        automaton.states.len()
    );
    Ok(partner_of.len())
}

fn our_moves(Automaton { grammar, states, .. }: &Automaton, state: usize) -> Moves {
    let as_move = |step| match step {
        Step::Shift(target) => Move::Enter(target),
        Step::Reduce(production) => Move::Reduce(facts::of_production(grammar, production)),
        Step::Accept => Move::Accept,
        Step::Error => Move::Error,
    };
    let state = &states[state];
    let steps = state
        .steps
        .iter()
        .map(|(&token, &step)| (facts::symbol_name(grammar, Symbol::Token(token)), as_move(step)));
    let gotos = state
        .gotos
        .iter()
        .map(|(&rule, &target)| (facts::symbol_name(grammar, Symbol::Rule(rule)), Move::Enter(target)));
    let default = (state.default != Step::Error).then(|| (DEFAULT.into(), as_move(state.default)));
    steps.chain(gotos).chain(default).collect()
}

fn bison_states(report: &Document<'_>, grammar: &Grammar) -> Result<Vec<Moves>> {
    // The report names a token by its alias.
    let name = |symbol: &str| match symbol.strip_prefix('"').and_then(|alias| alias.strip_suffix('"')) {
        Some(alias) => {
            let has_alias = |(name, ours): &(&String, &Option<String>)| {
                ours.as_ref().is_some_and(|ours| ours == alias || alias.ends_with(&format!("({name})")))
            };
            grammar.declared_tokens.iter().find(has_alias).map_or("END", |(name, _)| name).to_owned()
        }
        None if symbol.trim_start_matches('$').starts_with('@') => MID_RULE.into(),
        None => symbol.into(),
    };
    let names = |parent: Node, tag| {
        elements(parent, tag).map(|symbol| name(symbol.text().unwrap_or_default())).collect::<Vec<_>>()
    };
    let rules = elements(report.root(), "rule")
        .map(|rule| facts::production(&names(rule, "lhs").concat(), &names(rule, "symbol")));
    let rules: Vec<String> = rules.collect();

    let moves_of = |state: Node| -> Result<Moves> {
        let mut moves = Moves::new();
        for action in state.descendants().filter(|action| action.attribute("enabled") != Some("false")) {
            let number = |key| {
                action.attribute(key).and_then(|text| text.parse::<usize>().ok()).context("a strange report")
            };
            let symbol = name(action.attribute("symbol").unwrap_or_default());
            let next = match action.tag_name().name() {
                // Bison shifts the end of the file before it accepts.
                "transition" if symbol == "END" => Move::Accept,
                "transition" => Move::Enter(number("state")?),
                "reduction" if action.attribute("rule") != Some("accept") => {
                    Move::Reduce(rules[number("rule")?].clone())
                }
                "error" => Move::Error,
                _ => continue,
            };
            moves.insert(symbol, next);
        }
        Ok(moves)
    };
    elements(report.root(), "state").map(moves_of).collect()
}

fn elements<'a, 'x>(parent: Node<'a, 'x>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'x>> {
    parent.descendants().filter(move |node| node.has_tag_name(tag))
}

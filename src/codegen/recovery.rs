//! Packs what lrpar needs to repair an error, for `parser/recovery/search.rs` to unpack.

use cfgrammar::Symbol;
use cfgrammar::yacc::YaccGrammar;
use indexmap::IndexSet;

use super::automaton::{Automaton, Step};
use super::emit;
use super::tokens::Tokens;

/// Tokens, by cfgrammar's numbers.
type Sentence = Vec<u16>;

/// Takes each release's automaton with the states that have a row in its table.
pub fn files<'a>(
    releases: impl Iterator<Item = (&'a Automaton, &'a IndexSet<usize>)>,
    tokens: &Tokens,
) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    let mut code = String::from("static PACKED: &[&[u8]] = &[\n");
    for (automaton, rows) in releases {
        let name = format!("recovery-{}.bin", automaton.grammar.release);
        emit!(code, "include_bytes!(concat!(env!(\"OUT_DIR\"), \"/{name}\")),");
        files.push((name, packed(automaton, rows, tokens)));
    }
    files.push(("recovery.rs".into(), (code + "];\n").into()));
    files
}

fn packed(automaton: &Automaton, rows: &IndexSet<usize>, tokens: &Tokens) -> Vec<u8> {
    let grammar = &automaton.grammar;
    let number = |token| tokens.number_of(grammar.token_name(token)).map(|number| number as u8);
    let kinds: Vec<Option<u8>> = grammar.yacc.iter_tidxs().map(number).collect();
    let entering = entering_sentences(automaton);
    let by_row: Vec<Sentence> = rows.iter().map(|&state| entering[state].clone()).collect();
    let bytes = wincode::serialize(&(&grammar.yacc, &automaton.table, kinds, by_row));
    miniz_oxide::deflate::compress_to_vec(&bytes.expect("the tables can be serialised"), 6)
}

/// For each state, a shortest text of the symbol that leads to it.
fn entering_sentences(automaton: &Automaton) -> Vec<Sentence> {
    let shortest = shortest_sentences(&automaton.grammar.yacc);
    let mut entering = vec![Sentence::new(); automaton.states.len()];
    for state in &automaton.states {
        for (token, step) in &state.steps {
            if let Step::Shift(target) = *step {
                entering[target] = vec![token.0];
            }
        }
        for (&rule, &target) in &state.gotos {
            entering[target] = shortest[usize::from(rule)].clone().unwrap_or_default();
        }
    }
    entering
}

/// By nonterminal. Among equals an integer wins, since no token can join it to make something else.
fn shortest_sentences(yacc: &YaccGrammar<u16>) -> Vec<Option<Sentence>> {
    let integer = yacc.token_idx("T_LNUMBER").map(|token| token.0);
    let rank = |sentence: &Sentence| (sentence.len(), sentence.last().copied() != integer);
    let mut shortest: Vec<Option<Sentence>> = vec![None; yacc.rules_len().into()];
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for production in yacc.iter_pidxs() {
            let parts = yacc.prod(production).iter().map(|symbol| match *symbol {
                Symbol::Token(token) => Some(vec![token.0]),
                Symbol::Rule(rule) => shortest[usize::from(rule)].clone(),
            });
            let Some(sentence) = parts.collect::<Option<Vec<_>>>().map(|parts| parts.concat()) else {
                continue;
            };
            let known = &mut shortest[usize::from(yacc.prod_to_rule(production))];
            if known.as_ref().is_none_or(|known| rank(&sentence) < rank(known)) {
                (*known, has_changed) = (Some(sentence), true);
            }
        }
    }
    shortest
}

//! Hands the precedence lines of the `.y` to the printer.

use cfgrammar::yacc::AssocKind;

use super::automaton::Automaton;
use super::emit;
use super::tokens::Tokens;

/// For each release and token: its level, and the lowest levels that need no parentheses on its left
/// and on its right. Levels are even, which leaves room between them.
pub fn code(automata: &[Automaton], tokens: &Tokens) -> String {
    let mut code = String::new();
    emit!(code, "static PRECEDENCE: [[[u8; 3]; {}]; {}] = [", tokens.count(), automata.len());
    for grammar in automata.iter().map(|automaton| &automaton.grammar) {
        let mut rows = vec![[0; 3]; tokens.count()];
        for token in grammar.yacc.iter_tidxs() {
            let number = tokens.number_of(grammar.token_name(token));
            if let Some((number, precedence)) = number.zip(grammar.yacc.token_precedence(token)) {
                let level = 2 * (precedence.level + 1);
                let lowest = |side| level + u64::from(precedence.kind != side);
                rows[number] = [level, lowest(AssocKind::Left), lowest(AssocKind::Right)];
            }
        }
        emit!(code, "{rows:?},");
    }
    code + "];\n"
}

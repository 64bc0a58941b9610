//! The code that runs when a production is reduced. Releases share it.

use std::collections::HashSet;

use cfgrammar::PIdx;
use indexmap::IndexMap;

use super::automaton::Automaton;
use super::grammar::Grammar;
use super::tokens::Tokens;
use super::{GRAMMAR_FILE, Mistake, emit, op};

/// The rules and lengths that make up most reductions in real code. They are inlined in the parser's loop. An
/// entry that is out of date costs time, and nothing else.
const FREQUENT: &[(&str, usize)] = &[
    ("argument_list", 2),
    ("argument_list", 4),
    ("array_pair", 1),
    ("array_pair", 3),
    ("backup_doc_comment", 0),
    ("backup_fn_flags", 0),
    ("callable_variable", 1),
    ("constant", 1),
    ("function_call", 2),
    ("inner_statement_list", 0),
    ("inner_statement_list", 2),
    ("is_reference", 0),
    ("is_variadic", 0),
    ("name", 1),
    ("non_empty_argument_list", 1),
    ("non_empty_argument_list", 3),
    ("non_empty_array_pair_list", 3),
    ("possible_comma", 0),
    ("returns_ref", 0),
    ("statement", 2),
    ("variable", 3),
];

pub struct Reductions {
    /// With the line of the first production that needs each.
    arms: IndexMap<Arm, usize>,
    /// The column of each nonterminal of any release. They follow those of the tokens.
    columns: IndexMap<String, usize>,
}

/// Productions that agree in all this share their code.
#[derive(PartialEq, Eq, Hash)]
struct Arm {
    rule: String,
    length: usize,
    action: Option<String>,
}

impl Arm {
    fn new(grammar: &Grammar, production: PIdx<u16>) -> Self {
        let yacc = &grammar.yacc;
        let on_one_line = |action: &String| action.split_whitespace().collect::<Vec<_>>().join(" ");
        Self {
            rule: yacc.rule_name_str(yacc.prod_to_rule(production)).into(),
            length: yacc.prod(production).len(),
            action: yacc.action(production).as_ref().map(on_one_line),
        }
    }

    fn is_frequent(&self) -> bool {
        FREQUENT.contains(&(self.rule.as_str(), self.length))
    }

    /// The action as Rust: `$2` becomes a variable, and `$0` or `$-1` reaches below the production. The stack is
    /// sure to hold `height` symbols when it runs.
    fn expression(&self, height: usize) -> Result<String, String> {
        let Some(action) = &self.action else {
            return Ok(if self.length == 0 { "NULL" } else { "v1" }.into());
        };
        let mut pieces = action.split('$');
        let mut code = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let digits = piece.find(|c: char| !c.is_ascii_digit() && c != '-').unwrap_or(piece.len());
            let (number, rest) = piece.split_at(digits);
            code += &match number.parse::<isize>() {
                Ok(symbol @ 1..) if symbol.unsigned_abs() <= self.length => format!("v{symbol}{rest}"),
                Ok(symbol @ ..=0) if self.length + symbol.unsigned_abs() >= height => {
                    return Err(format!(
                        "`${number}` is out of reach: the stack may hold only {height} symbols"
                    ));
                }
                Ok(symbol @ ..=0) => format!("top.under({}){rest}", self.length + symbol.unsigned_abs()),
                _ => {
                    return Err(format!(
                        "`${number}` is not one of the production's {} symbols",
                        self.length
                    ));
                }
            };
        }
        Ok(code)
    }
}

impl Reductions {
    pub fn collect(automata: &[Automaton], tokens: &Tokens) -> Result<Self, Mistake> {
        let mut arms = IndexMap::new();
        for automaton @ Automaton { grammar, .. } in automata.iter().rev() {
            let heights = automaton.least_heights();
            for production in grammar.productions() {
                let arm = Arm::new(grammar, production);
                arm.expression(heights[usize::from(production)])
                    .map_err(|cause| grammar.mistake(production, &cause))?;
                if !grammar.is_unit(production) {
                    arms.entry(arm).or_insert_with(|| grammar.line_of(production));
                }
            }
        }
        // The loop then tells them from the others by one comparison.
        arms.sort_by_cached_key(|arm, _| !arm.is_frequent());
        assert!(
            arms.len() <= usize::from(op::UNIT_REDUCTION - op::FIRST_PRODUCTION),
            "too many productions for an op"
        );
        Ok(Self { arms, columns: shared_columns(automata, tokens.count()) })
    }

    pub fn op_of(&self, grammar: &Grammar, production: PIdx<u16>) -> u16 {
        let arm = self.arms.get_index_of(&Arm::new(grammar, production));
        op::FIRST_PRODUCTION + arm.expect("the tables never reduce a unit production") as u16
    }

    pub fn column_of(&self, rule: &str) -> Option<usize> {
        self.columns.get(rule).copied()
    }

    pub fn column_count(&self) -> usize {
        self.columns.values().max().map_or(0, |last| last + 1)
    }

    /// One function for each arm. Its action stands on one line with its origin, so that rustc's errors
    /// show where to look.
    pub fn code(&self) -> String {
        let mut code = String::new();
        for (index, (arm, line)) in self.arms.iter().enumerate() {
            let Arm { rule, length, .. } = arm;
            if arm.is_frequent() {
                emit!(code, "#[inline(always)]");
            }
            emit!(code, "unsafe fn {rule}_{index}<'a>(p: &mut Parser<'a>, top: Top<'a>) -> Next<'a> {{");
            if *length == 0 {
                emit!(code, "let span = p.gap(top);");
            } else {
                let values: Vec<String> = (1..=*length).map(|symbol| format!("v{symbol}")).collect();
                emit!(
                    code,
                    "let [{}] = top.symbols(); let span = v1.span.to(v{length}.span);",
                    values.join(", ")
                );
            }
            let expression = arm.expression(usize::MAX).unwrap_or_default();
            if arm.action.is_some() {
                emit!(code, "p.span = span;");
            }
            emit!(code, "let value = attempt(|| Ok({{");
            emit!(code, "{expression} // {GRAMMAR_FILE}:{line}\n}}));");
            emit!(
                code,
                "p.finish::<{length}>(top, value, span, {})\n}}",
                self.column_of(rule).unwrap_or_default()
            );
        }
        let names = self.arms.keys().enumerate().map(|(index, arm)| format!("{}_{index}", arm.rule));
        let names: Vec<String> = names.collect();
        emit!(code, "pub static REDUCTIONS: [Reduction; {}] = [{}];", names.len(), names.join(", "));
        emit!(code, "/// Runs the reduction of this number, if there is one.");
        emit!(
            code,
            "#[inline(always)] pub unsafe fn reduce<'a>(p: &mut Parser<'a>, top: Top<'a>, number: usize) -> Option<Next<'a>> {{"
        );
        emit!(code, "Some(match number {{");
        for (index, _) in self.arms.keys().enumerate().filter(|(_, arm)| arm.is_frequent()) {
            emit!(code, "{index} => {}(p, top),", names[index]);
        }
        emit!(code, "_ => REDUCTIONS.get(number)?(p, top),\n}}) }}");
        let shape = |arm: &Arm| (arm.length, self.column_of(&arm.rule).unwrap_or_default());
        let shapes: Vec<_> = self.arms.keys().map(shape).collect();
        emit!(code, "/// For each reduction, its number of symbols and the column of its nonterminal.");
        emit!(code, "pub static SHAPES: [(u16, u16); {}] = {shapes:?};", shapes.len());
        code
    }
}

/// Most nonterminals can follow only a few states. Those that never follow the same one share a column.
fn shared_columns(automata: &[Automaton], first_column: usize) -> IndexMap<String, usize> {
    let mut cells_of: IndexMap<&str, HashSet<(usize, usize)>> = IndexMap::new();
    for (release, Automaton { grammar, states, .. }) in automata.iter().enumerate() {
        for (index, state) in states.iter().enumerate() {
            for &rule in state.gotos.keys() {
                cells_of.entry(grammar.yacc.rule_name_str(rule)).or_default().insert((release, index));
            }
        }
    }
    let mut taken: Vec<HashSet<_>> = Vec::new();
    let with_column = cells_of.into_iter().map(|(rule, cells)| {
        let column = taken.iter().position(|others| others.is_disjoint(&cells)).unwrap_or(taken.len());
        taken.resize_with(taken.len().max(column + 1), HashSet::new);
        taken[column].extend(cells);
        (rule.to_owned(), first_column + column)
    });
    with_column.collect()
}

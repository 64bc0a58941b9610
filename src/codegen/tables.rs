//! Lays each release's automaton out as one dense table of ops (see `parser/op.rs`).
//!
//! A column holds one op for each state. First come the columns of the tokens, then those of the
//! nonterminals, then the tokens that an error expects, then those of unit reductions.

use std::collections::HashMap;

use cfgrammar::{RIdx, TIdx};
use indexmap::IndexSet;

use super::automaton::{Automaton, State, Step};
use super::reductions::Reductions;
use super::tokens::Tokens;
use super::{emit, op, recovery};

type Column = Vec<u16>;

pub fn files(automata: &[Automaton], tokens: &Tokens, reductions: &Reductions) -> Vec<(String, Vec<u8>)> {
    let layouts: Vec<Layout> =
        automata.iter().map(|automaton| Layout::new(automaton, tokens, reductions)).collect();
    let height = layouts.iter().map(|layout| layout.rows.len()).max().unwrap_or(0);
    assert!(height <= usize::from(op::FIRST_PRODUCTION), "too many states for an op");

    let mut files = recovery::files(layouts.iter().map(|layout| (layout.automaton, &layout.rows)), tokens);
    let mut code = String::new();
    emit!(code, "const COLUMN_HEIGHT: usize = {height};");
    emit!(code, "const FIRST_EXPECTED_COLUMN: usize = {};", reductions.column_count());
    emit!(code, "static TABLES: [(&Aligned<[u8]>, Op); {}] = [", layouts.len());
    for layout in layouts {
        let name = format!("table-{}.bin", layout.automaton.grammar.release);
        let start = layout.op_entering(0);
        emit!(code, "(&Aligned(*include_bytes!(concat!(env!(\"OUT_DIR\"), \"/{name}\"))), {start}),");
        let padded = layout.columns().into_iter().flat_map(|mut column| {
            column.resize(height, op::ERROR);
            column
        });
        files.push((name, padded.flat_map(u16::to_le_bytes).collect()));
    }
    files.push(("tables.rs".into(), (code + "];\n").into()));
    files
}

struct Layout<'a> {
    automaton: &'a Automaton,
    tokens: &'a Tokens,
    reductions: &'a Reductions,
    /// The states that can stay on the stack. Any other is reduced as soon as it is entered.
    rows: IndexSet<usize>,
    /// By production.
    reduce_ops: Vec<Option<u16>>,
}

impl<'a> Layout<'a> {
    fn new(automaton: &'a Automaton, tokens: &'a Tokens, reductions: &'a Reductions) -> Self {
        let grammar = &automaton.grammar;
        let stays =
            |state: &State| state.only_reduction().is_none_or(|only| grammar.yacc.prod(only).is_empty());
        let rows = (0..automaton.states.len()).filter(|&state| stays(&automaton.states[state])).collect();
        let op_of = |production| {
            let has_code = production != grammar.yacc.start_prod() && !grammar.is_unit(production);
            has_code.then(|| reductions.op_of(grammar, production))
        };
        Self {
            automaton,
            tokens,
            reductions,
            rows,
            reduce_ops: grammar.yacc.iter_pidxs().map(op_of).collect(),
        }
    }

    fn columns(&self) -> Vec<Column> {
        let grammar = &self.automaton.grammar;
        let mut columns = vec![vec![op::ERROR; self.rows.len()]; self.reductions.column_count()];
        let mut unit_columns =
            UnitColumns { first_column: columns.len() + op::MOST_EXPECTED, ..UnitColumns::default() };

        let foreign_token = self.token_column(None, &mut unit_columns);
        columns[..self.tokens.count()].fill(foreign_token);
        for token in grammar.yacc.iter_tidxs() {
            if let Some(number) = self.tokens.number_of(grammar.token_name(token)) {
                columns[number] = self.token_column(Some(token), &mut unit_columns);
            }
        }
        for rule in grammar.yacc.iter_rules() {
            if let Some(column) = self.reductions.column_of(grammar.yacc.rule_name_str(rule)) {
                let cells = columns[column].iter_mut().zip(self.goto_column(rule, None));
                cells.filter(|(_, op)| *op != op::ERROR).for_each(|(cell, op)| *cell = op);
            }
        }
        let expected: Vec<Vec<u16>> = self.states().map(|state| self.expected_tokens(state)).collect();
        for place in 0..op::MOST_EXPECTED {
            columns
                .push(expected.iter().map(|tokens| tokens.get(place).copied().unwrap_or(u16::MAX)).collect());
        }
        columns.extend(unit_columns.columns);
        assert!(
            columns.len() <= usize::from(op::EMPTY_REDUCTION - op::UNIT_REDUCTION),
            "too many columns for an op"
        );
        columns
    }

    fn states(&self) -> impl Iterator<Item = &'a State> {
        self.rows.iter().map(|&state| &self.automaton.states[state])
    }

    /// `None` stands for a token that this release does not have.
    fn token_column(&self, token: Option<TIdx<u16>>, unit_columns: &mut UnitColumns) -> Column {
        let yacc = &self.automaton.grammar.yacc;
        let mut unit_ops = HashMap::new();
        let op_in = |state: &State| match token.map_or(state.default, |token| state.step_on(token)) {
            Step::Shift(target) => op::SHIFT | self.op_after_units(state, target, None),
            Step::Reduce(production) => self.reduce_ops[usize::from(production)].unwrap_or_else(|| {
                let rule = yacc.prod_to_rule(production);
                *unit_ops.entry(rule).or_insert_with(|| unit_columns.op_for(self.goto_column(rule, token)))
            }),
            Step::Accept => op::ACCEPT,
            Step::Error => op::ERROR,
        };
        self.states().map(op_in).collect()
    }

    fn goto_column(&self, rule: RIdx<u16>, lookahead: Option<TIdx<u16>>) -> Column {
        let op_in = |state: &State| match state.gotos.get(&rule) {
            Some(&target) => self.op_after_units(state, target, lookahead),
            None => op::ERROR,
        };
        self.states().map(op_in).collect()
    }

    /// Goes from `from` to `target`, and on through every unit reduction that is already certain.
    fn op_after_units(&self, from: &State, mut target: usize, lookahead: Option<TIdx<u16>>) -> u16 {
        let grammar = &self.automaton.grammar;
        loop {
            let state = &self.automaton.states[target];
            let step =
                lookahead.map(|token| state.step_on(token)).or(state.only_reduction().map(Step::Reduce));
            match step {
                Some(Step::Reduce(production)) if grammar.is_unit(production) => {
                    target = from.gotos[&grammar.yacc.prod_to_rule(production)];
                }
                _ => return self.op_entering(target),
            }
        }
    }

    fn op_entering(&self, state: usize) -> u16 {
        match (self.rows.get_index_of(&state), self.automaton.states[state].only_reduction()) {
            (Some(row), None) => row as u16,
            (Some(row), Some(_)) => op::EMPTY_REDUCTION + row as u16,
            (None, only) => {
                only.and_then(|only| self.reduce_ops[usize::from(only)]).expect("a reduction with code")
            }
        }
    }

    /// Bison names the tokens that a state lists, but only if they are few.
    fn expected_tokens(&self, state: &State) -> Vec<u16> {
        let grammar = &self.automaton.grammar;
        let listed = state.steps.iter().filter(|(_, step)| **step != Step::Error);
        let mut expected: Vec<TIdx<u16>> = listed.map(|(&token, _)| token).collect();
        if expected.len() > op::MOST_EXPECTED {
            return Vec::new();
        }
        expected.sort_by_cached_key(|&token| grammar.bison_rank(token));
        let number = |token| self.tokens.number_of(grammar.token_name(token));
        expected.into_iter().filter_map(number).map(|number| number as u16).collect()
    }
}

/// Columns that do a whole chain of unit reductions in one look-up, for some lookahead.
#[derive(Default)]
struct UnitColumns {
    first_column: usize,
    columns: IndexSet<Column>,
}

impl UnitColumns {
    fn op_for(&mut self, column: Column) -> u16 {
        op::UNIT_REDUCTION + (self.first_column + self.columns.insert_full(column).0) as u16
    }
}

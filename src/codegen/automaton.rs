//! lrtable's LR automaton, with the default reductions that Bison would give it.
//!
//! They decide when the parser reads ahead and where it finds an error, so they show in line numbers,
//! doc comments and messages.

use cfgrammar::{PIdx, RIdx, Symbol, TIdx};
use indexmap::IndexMap;
use lrtable::{Action, Minimiser, StIdx, StateGraph, StateTable};

use super::grammar::Grammar;
use super::{GRAMMAR_FILE, Mistake};

pub struct Automaton {
    pub grammar: Grammar,
    /// The first is the start state.
    pub states: Vec<State>,
    pub table: StateTable<u16>,
}

pub struct State {
    /// The tokens that do not take the default.
    pub steps: IndexMap<TIdx<u16>, Step>,
    /// A reduction, or else an error.
    pub default: Step,
    pub gotos: IndexMap<RIdx<u16>, usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Shift(usize),
    Reduce(PIdx<u16>),
    Accept,
    Error,
}

impl Automaton {
    pub fn new(grammar: Grammar) -> Result<Self, Mistake> {
        let (graph, table) = lrtable::from_yacc(&grammar.yacc, Minimiser::Pager)
            .map_err(|error| grammar.mistake(error.pidx, &error.to_string()))?;
        check_conflicts(&grammar, &graph, &table)?;
        if usize::from(graph.start_state()) != 0 {
            return Err(Mistake::new(GRAMMAR_FILE, 1, "lrtable did not number the start state first"));
        }
        let states = graph.iter_stidxs().map(|state| State::new(&graph, &table, state)).collect();
        Ok(Self { grammar, states, table })
    }

    /// For each production, the fewest symbols that the stack can hold when it is reduced.
    pub fn least_heights(&self) -> Vec<usize> {
        let mut heights = vec![usize::MAX; self.grammar.yacc.prods_len().into()];
        // Breadth first, so a state is first reached by its shortest way.
        let (mut reached, mut next) = (IndexMap::from([(0, 0)]), 0);
        while let Some((&state, &height)) = reached.get_index(next) {
            let State { steps, default, gotos } = &self.states[state];
            let gotos = gotos.values().map(|&target| Step::Shift(target));
            for step in steps.values().chain([default]).copied().chain(gotos) {
                match step {
                    Step::Shift(target) => _ = reached.entry(target).or_insert(height + 1),
                    Step::Reduce(production) => {
                        let least = &mut heights[usize::from(production)];
                        *least = height.min(*least);
                    }
                    Step::Accept | Step::Error => {}
                }
            }
            next += 1;
        }
        heights
    }
}

impl State {
    fn new(graph: &StateGraph<u16>, table: &StateTable<u16>, state: StIdx<u16>) -> Self {
        let step_on = |token| match table.action(state, token) {
            Action::Shift(target) => Step::Shift(target.into()),
            Action::Reduce(production) => Step::Reduce(production),
            Action::Accept => Step::Accept,
            Action::Error => Step::Error,
        };
        let mut steps: IndexMap<_, _> =
            table.state_actions(state).map(|token| (token, step_on(token))).collect();

        let mut reductions: IndexMap<PIdx<u16>, usize> = IndexMap::new();
        for step in steps.values() {
            if let Step::Reduce(production) = *step {
                *reductions.entry(production).or_default() += 1;
            }
        }
        let most_frequent = reductions.into_iter().max_by_key(|&(production, count)| (count, !production.0));
        let default = most_frequent.map_or(Step::Error, |(production, _)| Step::Reduce(production));
        steps.retain(|_, step| *step != default);

        let gotos = graph.edges(state).iter().filter_map(|(symbol, &target)| match *symbol {
            Symbol::Rule(rule) => Some((rule, target.into())),
            Symbol::Token(_) => None,
        });
        let mut gotos: IndexMap<_, _> = gotos.collect();
        gotos.sort_by(|left, _, right, _| left.0.cmp(&right.0));
        Self { steps, default, gotos }
    }

    pub fn step_on(&self, token: TIdx<u16>) -> Step {
        self.steps.get(&token).copied().unwrap_or(self.default)
    }

    /// The production that this state reduces without reading ahead.
    pub fn only_reduction(&self) -> Option<PIdx<u16>> {
        match self.default {
            Step::Reduce(production) if self.steps.is_empty() => Some(production),
            _ => None,
        }
    }
}

fn check_conflicts(
    grammar: &Grammar,
    graph: &StateGraph<u16>,
    table: &StateTable<u16>,
) -> Result<(), Mistake> {
    let Some(conflicts) = table.conflicts() else { return Ok(()) };
    let shown = |production| grammar.yacc.pp_prod(production);
    if let Some(&(token, production, state)) = conflicts.sr_conflicts().next() {
        let token = grammar.token_name(token);
        let cause = format!(
            "shift/reduce conflict between `{token}` and `{}` after `{}`",
            shown(production),
            way_to(grammar, graph, state)
        );
        return Err(grammar.mistake(production, &cause));
    }
    let Some(&(_, first, second, state)) = conflicts.rr_conflicts().next() else { return Ok(()) };
    let (line, one, other) = (grammar.line_of(first), shown(first), shown(second));
    let way = way_to(grammar, graph, state);
    Err(grammar.mistake(
        second,
        &format!("reduce/reduce conflict between `{other}` and `{one}` on line {line} after `{way}`"),
    ))
}

/// The fewest symbols that lead to `goal`. The rule at fault is often far from the one that conflicts.
fn way_to(grammar: &Grammar, graph: &StateGraph<u16>, goal: StIdx<u16>) -> String {
    let mut ways = IndexMap::from([(graph.start_state(), Vec::new())]);
    let mut next = 0;
    while let Some((&state, way)) = ways.get_index(next) {
        let name = |symbol| match symbol {
            Symbol::Rule(rule) => grammar.yacc.rule_name_str(rule),
            Symbol::Token(token) => grammar.token_name(token),
        };
        let mut edges: Vec<_> =
            graph.edges(state).iter().map(|(&symbol, &target)| (name(symbol), target)).collect();
        edges.sort_by_key(|&(name, _)| name);
        let way = way.clone();
        for (name, target) in edges {
            ways.entry(target).or_insert_with(|| [&way[..], &[name]].concat());
        }
        next += 1;
    }
    ways[&goal].join(" ")
}

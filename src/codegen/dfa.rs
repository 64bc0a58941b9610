//! The smallest byte automaton for one start state, covering all releases.

use indexmap::{IndexMap, IndexSet};
use regex_automata::dfa::{Automaton as _, StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind};

use super::lexicon::Lexicon;
use super::{Mistake, SCANNER_FILE};

pub struct Dfa {
    pub states: Vec<DfaState>,
    pub start: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct DfaState {
    /// The rules that match here, each with the releases on which it wins.
    pub matches: Vec<(usize, u16)>,
    /// By byte.
    pub next: Vec<usize>,
}

/// The state from which nothing matches.
pub const DEAD: usize = 0;

impl Dfa {
    pub fn new(lexicon: &Lexicon, start_state: usize) -> Result<Self, Mistake> {
        let is_active = |&rule: &usize| lexicon.rules[rule].start_states.contains(&start_state);
        let rules: Vec<usize> = (0..lexicon.rules.len()).filter(is_active).collect();
        let syntax = syntax::Config::new().unicode(false).utf8(false).case_insensitive(true);
        let parse = |&rule: &usize| {
            let rule = &lexicon.rules[rule];
            syntax::parse_with(&rule.regex, &syntax)
                .map_err(|error| Mistake::new(SCANNER_FILE, rule.line, error))
        };
        let patterns: Vec<_> = rules.iter().map(parse).collect::<Result<_, _>>()?;
        let first_line = rules.first().map_or(1, |&rule| lexicon.rules[rule].line);
        let failed = |error: &dyn std::error::Error| Mistake::new(SCANNER_FILE, first_line, error);

        let config = thompson::Config::new().utf8(false).which_captures(thompson::WhichCaptures::None);
        let nfa = thompson::Compiler::new().configure(config).build_many_from_hir(&patterns);
        let config = dense::Config::new().match_kind(MatchKind::All).start_kind(StartKind::Anchored);
        let dense =
            dense::Builder::new().configure(config).build_from_nfa(&nfa.map_err(|error| failed(&error))?);
        let dense = dense.map_err(|error| failed(&error))?;
        let start = dense
            .start_state(&start::Config::new().anchored(Anchored::Yes))
            .map_err(|error| failed(&error))?;

        let mut states = vec![DfaState { matches: Vec::new(), next: vec![DEAD; 256] }];
        let mut seen = IndexSet::from([start]);
        while let Some(&state) = seen.get_index(states.len() - 1) {
            // regex-automata reports a match one step late.
            let ended = dense.next_eoi_state(state);
            let count = if dense.is_match_state(ended) { dense.match_len(ended) } else { 0 };
            let matched =
                (0..count).map(|index| rules[dense.match_pattern(ended, index).as_usize()]).collect();
            let next = (0..=255).map(|byte| 1 + seen.insert_full(dense.next_state(state, byte)).0).collect();
            states.push(DfaState { matches: winners(lexicon, matched), next });
        }
        Ok(Self { states, start: 1 }.minimised())
    }

    /// Moore's algorithm: splits groups of states until the states of a group cannot be told apart.
    fn minimised(self) -> Self {
        let mut group_of = vec![0; self.states.len()];
        let mut group_count = 1;
        loop {
            let mut groups = IndexSet::new();
            let in_groups = |state: &DfaState| DfaState {
                matches: state.matches.clone(),
                next: state.next.iter().map(|&next| group_of[next]).collect(),
            };
            group_of = self.states.iter().map(|state| groups.insert_full(in_groups(state)).0).collect();
            if groups.len() == std::mem::replace(&mut group_count, groups.len()) {
                return Self { states: groups.into_iter().collect(), start: group_of[self.start] };
            }
        }
    }

    pub fn next(&self, state: usize, byte: u8) -> usize {
        self.states[state].next[usize::from(byte)]
    }

    /// The live states that `state` leads to, each with its bytes.
    pub fn edges(&self, state: usize) -> IndexMap<usize, Vec<u8>> {
        let mut edges: IndexMap<usize, Vec<u8>> = IndexMap::new();
        for byte in (0..=255).filter(|&byte| self.next(state, byte) != DEAD) {
            edges.entry(self.next(state, byte)).or_default().push(byte);
        }
        edges
    }
}

/// On each release the earliest of the rules that it has wins. A line whose pattern differs between releases is
/// several rules with one action, and the first stands for all, so that the scanner need not tell them apart.
fn winners(lexicon: &Lexicon, mut matched: Vec<usize>) -> Vec<(usize, u16)> {
    matched.sort_unstable();
    let mut taken = 0;
    let mut winners: IndexMap<usize, u16> = IndexMap::new();
    for rule in matched.into_iter().map(|rule| &lexicon.rules[rule]) {
        let first_of_line = lexicon.rules.partition_point(|earlier| earlier.line < rule.line);
        *winners.entry(first_of_line).or_default() |= rule.releases & !taken;
        taken |= rule.releases;
    }
    winners.into_iter().filter(|&(_, releases)| releases != 0).collect()
}

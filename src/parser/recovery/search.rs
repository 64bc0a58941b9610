//! Asks lrpar's CPCT+ for the cheapest repairs at one error.
//!
//! lrpar gets a short text that rebuilds the LR stack, and a few tokens from the error on.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use cfgrammar::TIdx;
use cfgrammar::yacc::YaccGrammar;
use lrpar::{LexParseError, Lexeme as _, ParseRepair, RTParserBuilder};
use lrtable::StateTable;

use super::context::{ErrorContext, TOKENS_AHEAD};
use super::counted_search::{self, DELETION_COST, Input, Lexeme, Vocabulary};
use super::patches::{Candidate, Change, EXPRESSION, inserting};
use super::states::Probe;
use crate::parser::table::Table;
use crate::scanner::TokenKind;
use crate::source::Release;

include!(concat!(env!("OUT_DIR"), "/recovery.rs"));

/// Each step of the search hashes the whole stack.
const DEEPEST_STACK: usize = 200;
const MOST_REPAIRS: usize = 8;
const HIGHEST_INSERTION_COST: u8 = 5;
const MOST_STEPS: usize = 190;

// lrpar's queue grows by a node's cost with each node, and its length must fit in 16 bits. A search ends
// when it deletes the window's last token, which bounds the cost. Each step adds a node and perhaps a shift;
// after the end, each node still deletes the rest of the window at a cost of 1 a token.
const HIGHEST_COST: usize = (TOKENS_AHEAD - 1) * DELETION_COST as usize + HIGHEST_INSERTION_COST as usize;
const _: () = assert!(
    MOST_STEPS * (2 * (HIGHEST_COST + 1) + TOKENS_AHEAD * (HIGHEST_COST + TOKENS_AHEAD + 1)) < 1 << 16
);

const LRPAR_TIME_LIMIT: Duration = Duration::from_millis(500);

/// What may be inserted, and at what cost. Among repairs of equal cost, the earlier token wins.
const INSERTIONS: [(TokenKind, u8); 16] = [
    (TokenKind(b';'), 1),
    (TokenKind(b')'), 1),
    (TokenKind(b']'), 1),
    (TokenKind(b'}'), 1),
    (TokenKind(b','), 2),
    (EXPRESSION, 2),
    (TokenKind::T_STRING, 2),
    (TokenKind::T_VARIABLE, 3),
    (TokenKind(b':'), 3),
    (TokenKind(b'.'), 3),
    (TokenKind(b'='), 4),
    (TokenKind::T_DOUBLE_ARROW, 4),
    (TokenKind::T_AS, 4),
    (TokenKind::T_FUNCTION, 4),
    (TokenKind(b'('), HIGHEST_INSERTION_COST),
    (TokenKind(b'{'), HIGHEST_INSERTION_COST),
];

/// The steps that the searches in one file may still take.
pub(super) struct Budget(usize);

impl Budget {
    /// Even without a budget, a search gets enough to insert a closer.
    const STEPS: std::ops::RangeInclusive<usize> = 60..=MOST_STEPS;

    pub fn new(source_len: usize) -> Self {
        Self(4000 + source_len / 32)
    }
}

/// The repairs of least cost, the best first.
pub(super) fn repairs(context: &ErrorContext, release: Release, budget: &mut Budget) -> Vec<Candidate> {
    let closers = mending_closers(context, release);
    if !closers.is_empty() || context.stack.len() > DEEPEST_STACK {
        return closers;
    }
    let tables = Tables::of(release);
    let prefix = context.stack.iter().flat_map(|entry| &tables.sentences[usize::from(entry.state)]).copied();
    let window = context.ahead.iter().map(|token| tables.tokens[usize::from(token.kind.0)]);
    let input =
        Input(prefix.chain(window).enumerate().map(|(index, id)| Lexeme::new(id, index, 0)).collect());
    let steps = budget.0.clamp(*Budget::STEPS.start(), *Budget::STEPS.end());
    let (mut found, steps_taken) = loop {
        let start = Instant::now();
        let found = tables.search(&input, steps);
        // The steps take about a millisecond. If lrpar's clock ran out, this thread was held up.
        if !found.0.is_empty() || start.elapsed() < LRPAR_TIME_LIMIT {
            break found;
        }
    };
    budget.0 = budget.0.saturating_sub(steps_taken);

    // lrpar gives them in the order of a hash table.
    let rank = |repair: &ParseRepair<Lexeme, u16>| match *repair {
        ParseRepair::Insert(token) => INSERTIONS.iter().position(|&(kind, _)| kind == tables.kind(token)),
        ParseRepair::Shift(_) => Some(INSERTIONS.len()),
        ParseRepair::Delete(_) => Some(INSERTIONS.len() + 1),
    };
    found.sort_by_cached_key(|repairs| (repairs.len(), repairs.iter().map(rank).collect::<Vec<_>>()));
    found.iter().take(MOST_REPAIRS).map(|repairs| tables.candidate(repairs, context)).collect()
}

/// Where one closer is a repair by CPCT+'s own test, nothing costs less and the search could find no other.
fn mending_closers(context: &ErrorContext, release: Release) -> Vec<Candidate> {
    let probe = Probe::new(Table::of(release), &context.stack);
    let next = |index: usize| context.ahead[index].kind;
    let closers = INSERTIONS.into_iter().take_while(|&(_, cost)| cost == 1).map(|(closer, _)| closer);
    let mending = closers.filter(|&closer| probe.allows(&[closer, next(0), next(1), next(2)]));
    mending.map(|closer| inserting(context.error.after, &[closer])).collect()
}

struct Tables {
    grammar: YaccGrammar<u16>,
    states: StateTable<u16>,
    /// Our number for each of lrpar's tokens, and the reverse.
    kinds: Vec<Option<u8>>,
    tokens: [u16; 256],
    /// For each of our states, tokens that put it on the stack.
    sentences: Vec<Vec<u16>>,
    vocabulary: Vocabulary,
}

impl Tables {
    fn of(release: Release) -> &'static Self {
        static UNPACKED: [OnceLock<Box<Tables>>; Release::ALL.len()] = [const { OnceLock::new() }; _];
        UNPACKED[release as usize].get_or_init(|| Box::new(Self::unpack(PACKED[release as usize])))
    }

    fn unpack(packed: &[u8]) -> Self {
        let bytes = miniz_oxide::inflate::decompress_to_vec(packed).expect("the build packed the tables");
        let (grammar, states, kinds, sentences): (YaccGrammar<u16>, _, Vec<Option<u8>>, _) =
            wincode::deserialize(&bytes).expect("the build serialised the tables");
        let mut tokens = [grammar.token_idx("T_ERROR").expect("the grammar declares T_ERROR").0; 256];
        for (token, kind) in (0..).zip(&kinds).filter_map(|(token, kind)| Some((token, (*kind)?))) {
            tokens[usize::from(kind)] = token;
        }
        let mut insertion_costs = [0; 256];
        for (kind, cost) in INSERTIONS {
            insertion_costs[usize::from(tokens[usize::from(kind.0)])] = cost;
        }
        let vocabulary = Vocabulary { insertion_costs, barred: tokens[usize::from(TokenKind::T_ERROR.0)] };
        Self { grammar, states, kinds, tokens, sentences, vocabulary }
    }

    fn kind(&self, token: TIdx<u16>) -> TokenKind {
        self.kinds[usize::from(token)].map_or(TokenKind::T_ERROR, TokenKind)
    }

    /// The repairs, and the steps that they took.
    fn search(&'static self, input: &Input, steps: usize) -> (Vec<Vec<ParseRepair<Lexeme, u16>>>, usize) {
        let parser = RTParserBuilder::<u16, Input>::new(&self.grammar, &self.states);
        let (error, steps_taken) = counted_search::run(parser, input, &self.vocabulary, steps);
        match error {
            Some(LexParseError::ParseError(error))
                if error.lexeme().index == input.0.len() - TOKENS_AHEAD =>
            {
                (error.repairs().clone(), steps_taken)
            }
            _ => (Vec::new(), steps_taken),
        }
    }

    fn candidate(&self, repairs: &[ParseRepair<Lexeme, u16>], context: &ErrorContext) -> Candidate {
        let (mut ahead, mut at, mut changes) = (context.ahead.iter(), context.error.after, Vec::new());
        for repair in repairs {
            if let ParseRepair::Insert(token) = *repair {
                changes.push((at, Change::Insert(self.kind(token))));
            } else if let Some(token) = ahead.next() {
                changes.extend(
                    matches!(repair, ParseRepair::Delete(_)).then_some((at, Change::Delete(token.span))),
                );
                at = token.span.end;
            }
        }
        changes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn search(code: &str, steps: usize) -> (Vec<usize>, usize) {
        let tables = Tables::of(Release::Php85);
        let tokens = crate::scanner::tokens(code.as_bytes(), &Default::default()).unwrap().skip(1);
        let ids = tokens
            .filter(|token| !token.kind.is_trivia())
            .map(|token| tables.tokens[usize::from(token.kind.0)]);
        let (repairs, steps) =
            tables.search(&Input(ids.enumerate().map(|(at, id)| Lexeme::new(id, at, 0)).collect()), steps);
        (repairs.iter().map(Vec::len).collect(), steps)
    }

    /// If this fails after an update of lrpar, its calls come in another order than `counted_search` takes for granted.
    #[test]
    fn lrpar_calls_in_the_order_that_the_count_relies_on() {
        assert_eq!(search("<?php f($a $b); g();", MOST_STEPS), (vec![1], 46));
        let stopped = [search("<?php f($a $b); g();", 5), search("<?php f(? ? ? ? ? ? ?", MOST_STEPS)];
        assert_eq!(stopped, [(vec![], 5), (vec![], MOST_STEPS)]);
    }
}

//! Asks lrpar's CPCT+ for the cheapest repairs at one error.
//!
//! lrpar gets a short text that rebuilds the LR stack, and a few tokens from the error on. Its search ends
//! by the clock only, so our lexemes end it by count: when the steps are used up they all turn into a token
//! that no rule takes.

use std::cell::Cell;
use std::fmt;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use cfgrammar::TIdx;
use cfgrammar::yacc::YaccGrammar;
use lrpar::{LexParseError, Lexeme as _, ParseRepair, RTParserBuilder};
use lrtable::StateTable;

use super::candidates::{ErrorContext, TOKENS_AHEAD, inserting};
use super::patches::{Candidate, Change, EXPRESSION};
use super::states::Probe;
use crate::parser::table::Table;
use crate::scanner::TokenKind;
use crate::source::Release;

include!(concat!(env!("OUT_DIR"), "/recovery.rs"));

/// Each step of the search hashes the whole stack.
const DEEPEST_STACK: usize = 200;
const MOST_REPAIRS: usize = 8;
const DELETION_COST: u8 = 4;
const HIGHEST_INSERTION_COST: u8 = 5;
const MOST_STEPS: usize = 200;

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
    let mut found = loop {
        let start = Instant::now();
        let found = tables.search(&input, steps);
        // The steps take about a millisecond. If lrpar's clock ran out, this thread was held up.
        if !found.is_empty() || start.elapsed() < LRPAR_TIME_LIMIT {
            break found;
        }
    };
    budget.0 = budget.0.saturating_sub(SEARCH.with(|search| search.steps_taken.get()));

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
    /// By lrpar's token; 0 if it is never inserted.
    insertion_costs: [u8; 256],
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
        Self { grammar, states, kinds, tokens, sentences, insertion_costs }
    }

    fn kind(&self, token: TIdx<u16>) -> TokenKind {
        self.kinds[usize::from(token)].map_or(TokenKind::T_ERROR, TokenKind)
    }

    fn search(&'static self, input: &Input, steps: usize) -> Vec<Vec<ParseRepair<Lexeme, u16>>> {
        SEARCH.with(|search| search.begin(self, steps, input.0.len() - 1));
        let error_index = input.0.len() - TOKENS_AHEAD;
        let cost = |token: TIdx<u16>| SEARCH.with(|search| search.step(token));
        // Only the parse proper reduces, so a reduction after some steps shows that the search is over.
        let reduce = |_, _| SEARCH.with(|search| search.end_if_begun());
        let parser = RTParserBuilder::<u16, Input>::new(&self.grammar, &self.states).term_costs(&cost);
        match parser.parse_map(input, &|_| (), &reduce).1.first() {
            Some(LexParseError::ParseError(error))
                if error.lexeme().index == error_index && !SEARCH.with(Search::has_run_out) =>
            {
                error.repairs().clone()
            }
            _ => Vec::new(),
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

thread_local! {
    /// lrpar makes lexemes without any context, so they find their search here.
    static SEARCH: Search = const { Search::new() };
}

struct Search {
    tables: Cell<Option<&'static Tables>>,
    steps_taken: Cell<usize>,
    most_steps: Cell<usize>,
    last_index: Cell<usize>,
    is_over: Cell<bool>,
    /// What lrpar last looked at. It asks for a token's cost without saying what it does with the token.
    subject: Cell<Subject>,
}

#[derive(Clone, Copy)]
enum Subject {
    Nothing,
    Insertion,
    Input(usize),
}

impl Search {
    const fn new() -> Self {
        let (steps_taken, most_steps, is_over) = (Cell::new(0), Cell::new(0), Cell::new(false));
        Self {
            tables: Cell::new(None),
            steps_taken,
            most_steps,
            last_index: Cell::new(0),
            is_over,
            subject: Cell::new(Subject::Nothing),
        }
    }

    fn begin(&self, tables: &'static Tables, most_steps: usize, last_index: usize) {
        self.last_index.set(last_index);
        self.tables.set(Some(tables));
        self.steps_taken.set(0);
        self.is_over.set(false);
        self.most_steps.set(most_steps);
        self.subject.set(Subject::Nothing);
    }

    fn end_if_begun(&self) {
        if self.steps_taken.get() > 0 {
            self.is_over.set(true);
        }
    }

    fn has_run_out(&self) -> bool {
        self.steps_taken.get() >= self.most_steps.get()
    }

    fn insertion_cost(&self, token: u16) -> u8 {
        self.tables.get().map_or(0, |tables| tables.insertion_costs[usize::from(token)])
    }

    /// Counts an insertion or a deletion, and gives its cost.
    fn step(&self, token: TIdx<u16>) -> u8 {
        let cost = match self.subject.get() {
            Subject::Nothing => return 1,
            Subject::Insertion => self.insertion_cost(token.0).max(1),
            Subject::Input(_) if self.is_over.get() => return 1,
            Subject::Input(index) => {
                if index == self.last_index.get() {
                    self.most_steps.set(0);
                }
                DELETION_COST
            }
        };
        self.steps_taken.set(self.steps_taken.get() + 1);
        self.is_over.set(self.is_over.get() || self.has_run_out());
        cost
    }

    fn token_of(&self, lexeme: &Lexeme) -> u16 {
        self.subject.set(if lexeme.is_invented { Subject::Insertion } else { Subject::Input(lexeme.index) });
        let Some(tables) = self.tables.get() else { return lexeme.token };
        let is_barred = self.is_over.get() || (lexeme.is_invented && self.insertion_cost(lexeme.token) == 0);
        if is_barred { tables.tokens[usize::from(TokenKind::T_ERROR.0)] } else { lexeme.token }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Lexeme {
    token: u16,
    is_invented: bool,
    index: usize,
}

impl lrpar::Lexeme<u16> for Lexeme {
    fn new(token: u16, index: usize, _: usize) -> Self {
        Self { token, is_invented: false, index }
    }

    fn new_faulty(token: u16, index: usize, _: usize) -> Self {
        Self { token, is_invented: true, index }
    }

    #[inline]
    fn tok_id(&self) -> u16 {
        SEARCH.with(|search| search.token_of(self))
    }

    fn span(&self) -> cfgrammar::Span {
        cfgrammar::Span::new(self.index, self.index + 1)
    }

    fn faulty(&self) -> bool {
        self.is_invented
    }
}

impl fmt::Display for Lexeme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Lexeme {}

impl lrpar::LexError for Lexeme {
    fn span(&self) -> cfgrammar::Span {
        lrpar::Lexeme::span(self)
    }
}

#[derive(Clone, Debug)]
struct Input(Vec<Lexeme>);

impl lrpar::LexerTypes for Input {
    type LexemeT = Lexeme;
    type StorageT = u16;
    type LexErrorT = Lexeme;
}

impl lrpar::Lexer<Self> for Input {
    fn iter<'a>(&'a self) -> Box<dyn Iterator<Item = Result<Lexeme, Lexeme>> + 'a> {
        Box::new(self.0.iter().copied().map(Ok))
    }
}

/// lrpar wants text only to print errors, which we do ourselves.
impl lrpar::NonStreamingLexer<'static, Self> for Input {
    fn span_str(&self, _: cfgrammar::Span) -> &'static str {
        ""
    }

    fn span_lines_str(&self, _: cfgrammar::Span) -> &'static str {
        ""
    }

    fn line_col(&self, _: cfgrammar::Span) -> ((usize, usize), (usize, usize)) {
        ((1, 1), (1, 1))
    }
}

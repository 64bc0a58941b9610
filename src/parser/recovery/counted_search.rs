//! Ends lrpar's search after a number of steps, since lrpar itself ends it only by the clock.
//!
//! When the steps are used up, our lexemes all turn into a token that no rule takes. This relies on the order of lrpar's
//! calls: it reads a lexeme's token just before it asks what inserting or deleting that costs, and it runs no reduction
//! while it searches. A test in `search` pins both.

use std::cell::Cell;
use std::fmt;

use cfgrammar::TIdx;
use lrpar::{LexParseError, RTParserBuilder};

pub(super) const DELETION_COST: u8 = 4;

/// By lrpar's numbers for tokens.
pub(super) struct Vocabulary {
    /// 0 for a token that is never inserted.
    pub insertion_costs: [u8; 256],
    /// A token that no rule takes.
    pub barred: u16,
}

/// Gives the first error with its repairs, unless the steps ran out, and the steps that were taken.
pub(super) fn run(
    parser: RTParserBuilder<'static, u16, Input>,
    input: &Input,
    vocabulary: &'static Vocabulary,
    steps: usize,
) -> (Option<LexParseError<u16, Input>>, usize) {
    SEARCH.with(|search| search.begin(vocabulary, steps, input.0.len() - 1));
    let cost = &|token: TIdx<u16>| SEARCH.with(|search| search.step(token));
    // Only the parse proper reduces, so a reduction after some steps shows that the search is over.
    let reduce = |_, _| SEARCH.with(|search| search.end_if_begun());
    let error = parser.term_costs(cost).parse_map(input, &|_| (), &reduce).1.into_iter().next();
    SEARCH.with(|search| (error.filter(|_| !search.has_run_out()), search.steps_taken.get()))
}

thread_local! {
    /// lrpar makes lexemes without any context, so they find their search here.
    static SEARCH: Search = const { Search::new() };
}

struct Search {
    vocabulary: Cell<Option<&'static Vocabulary>>,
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
            vocabulary: Cell::new(None),
            steps_taken,
            most_steps,
            last_index: Cell::new(0),
            is_over,
            subject: Cell::new(Subject::Nothing),
        }
    }

    fn begin(&self, vocabulary: &'static Vocabulary, most_steps: usize, last_index: usize) {
        self.last_index.set(last_index);
        self.vocabulary.set(Some(vocabulary));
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
        self.vocabulary.get().map_or(0, |it| it.insertion_costs[usize::from(token)])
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
        let Some(vocabulary) = self.vocabulary.get() else { return lexeme.token };
        let is_barred = self.is_over.get() || (lexeme.is_invented && self.insertion_cost(lexeme.token) == 0);
        if is_barred { vocabulary.barred } else { lexeme.token }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Lexeme {
    token: u16,
    is_invented: bool,
    pub index: usize,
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
pub(super) struct Input(pub Vec<Lexeme>);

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

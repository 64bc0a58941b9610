//! Changes to the stream of tokens. The planner and the replay read the same stream.

use crate::ast::Arena;
use crate::scanner::{Scanner, TokenKind};
use crate::source::{Diagnostic, Span};

pub(super) const SEMICOLON: TokenKind = TokenKind(b';');
pub(super) const CLOSING_BRACE: TokenKind = TokenKind(b'}');
/// Stands for any expression.
pub(super) const EXPRESSION: TokenKind = TokenKind::T_LNUMBER;

/// What is skipped.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum StandIn {
    Statement,
    /// A statement that must be there, such as the one after `if (…)`.
    Body,
    Member,
}

impl StandIn {
    /// What the parser sees in its place.
    pub fn tokens(self) -> &'static [TokenKind] {
        match self {
            Self::Statement | Self::Body => &[EXPRESSION, SEMICOLON],
            Self::Member => &[TokenKind::T_USE, TokenKind::T_STRING, SEMICOLON],
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Patch {
    /// It applies once the scanner has come this far: the end of the token before it.
    pub at: u32,
    pub change: Change,
    /// The number of the error that it repairs.
    pub error: usize,
}

/// The patches with which a file parses, and the errors that they repair.
#[derive(Default)]
pub(super) struct Plan {
    pub patches: Vec<Patch>,
    pub errors: Vec<Diagnostic>,
}

/// A possible repair: changes in the order of the source, each with the end of the token before it.
pub(super) type Candidate = Vec<(u32, Change)>;

#[derive(Clone, Copy)]
pub(super) enum Change {
    Insert(TokenKind),
    Delete(Span),
    Skip(Span, StandIn),
    /// Whatever is open at the start of the span ends there, be it a string or a comment. The scanner goes on behind
    /// the span, which is empty but for the parts of a merge conflict.
    Gap(Span),
    /// The text that ends a plain string or a comment at a gap. The parser does not see it.
    Close(&'static str),
    /// Reads these bytes, which end with a quote, as a whole string. A gap follows them.
    Quote(Span),
}

pub(super) fn inserting(at: u32, tokens: &[TokenKind]) -> Candidate {
    tokens.iter().map(|&token| (at, Change::Insert(token))).collect()
}

pub(super) fn cutting(after: u32, end: u32) -> (u32, Change) {
    (after, Change::Gap(Span::new(end, end)))
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Source,
    /// From the source, but a patch has changed it or deleted the token before it.
    Changed,
    Inserted,
    /// The first token of a stand-in, which spans all that was skipped.
    Skipped,
    RestOfStandIn,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub origin: Origin,
    /// Where the token before it ends.
    pub after: u32,
    pub span: Span,
}

impl Token {
    pub fn is_real(&self) -> bool {
        matches!(self.origin, Origin::Source | Origin::Changed)
    }
}

/// How far a list of patches has been read.
#[derive(Default)]
pub(super) struct Reader<'a> {
    pub applied: usize,
    owed: &'static [TokenKind],
    /// Those that the scanner has yet to reach, the nearest last. Each has the source that goes on behind it.
    gaps: Vec<(Span, &'a [u8])>,
    /// For each patch that this reader has applied: whether the scanner was in HTML before it, and after it.
    pub in_html: Vec<[bool; 2]>,
}

type CodeScanner<'a> = Scanner<'a, &'a Arena>;

impl<'a> Reader<'a> {
    pub fn from_patch(applied: usize) -> Self {
        Self { applied, ..Self::default() }
    }

    pub fn awaits_gap(&self) -> bool {
        !self.gaps.is_empty()
    }

    #[inline(always)]
    pub fn next(&mut self, scanner: &mut CodeScanner<'a>, patches: &[Patch]) -> Token {
        if self.owed.is_empty() && self.gaps.is_empty() && self.due(scanner.cursor, patches).is_none() {
            scan(scanner, Origin::Source)
        } else {
            self.next_patched(scanner, patches)
        }
    }

    #[inline(always)]
    fn due(&self, cursor: usize, patches: &[Patch]) -> Option<Change> {
        patches.get(self.applied).filter(|patch| patch.at as usize <= cursor).map(|patch| patch.change)
    }

    #[cold]
    fn next_patched(&mut self, scanner: &mut CodeScanner<'a>, patches: &[Patch]) -> Token {
        if let Some(&kind) = self.owed.split_off_first() {
            return invent(scanner, kind, Origin::RestOfStandIn);
        }
        let mut origin = Origin::Source;
        loop {
            let token = match self.due(scanner.cursor, patches) {
                Some(change) => {
                    let was_in_html = scanner.is_in_html();
                    let token = self.apply(scanner, change);
                    self.applied += 1;
                    self.in_html.push([was_in_html, scanner.is_in_html()]);
                    origin = if let Change::Delete(_) = change { Origin::Changed } else { origin };
                    token
                }
                None => self.scan_to_gap(scanner, origin),
            };
            if let Some(token) = token {
                return token;
            }
        }
    }

    fn apply(&mut self, scanner: &mut CodeScanner<'a>, change: Change) -> Option<Token> {
        let after = scanner.cursor as u32;
        match change {
            Change::Insert(kind) => return Some(invent(scanner, kind, Origin::Inserted)),
            Change::Delete(span) => _ = self.drop_tokens(scanner, span),
            Change::Skip(span, stand_in) => {
                scanner.token_line = self.drop_tokens(scanner, span);
                (scanner.start, self.owed) = (span.range().start, &stand_in.tokens()[1..]);
                return Some(Token { kind: stand_in.tokens()[0], origin: Origin::Skipped, after, span });
            }
            Change::Quote(span) => {
                scanner.token_line = self.drop_tokens(scanner, span);
                return Some(Token {
                    kind: scanner.take_as_string(span),
                    origin: Origin::Changed,
                    after,
                    span,
                });
            }
            Change::Gap(span) => {
                let within = |offset: u32| offset.clamp(after, scanner.source.len() as u32);
                let span = Span::new(within(span.start), within(span.end));
                self.gaps.push((span, scanner.stop_at(span.range().start)));
            }
            Change::Close(_) => {}
        }
        None
    }

    /// Gives nothing as it passes a gap, since patches may be due there.
    fn scan_to_gap(&mut self, scanner: &mut CodeScanner<'a>, origin: Origin) -> Option<Token> {
        let token = scan(scanner, origin);
        // Behind `__halt_compiler();` the source ends before the gap.
        let Some(&(gap, source)) =
            self.gaps.last().filter(|(gap, _)| gap.range().start == scanner.source.len())
        else {
            return Some(token);
        };
        if token.kind == TokenKind::END {
            scanner.go_on_at(source, gap.range().end);
            self.gaps.pop();
            return None;
        }
        let kind = scanner.close_plain_string(token.kind);
        scanner.failure.take_if(|_| scanner.cursor == scanner.source.len());
        Some(Token {
            kind,
            origin: if kind == token.kind { origin } else { Origin::Changed },
            span: scanner.span(),
            ..token
        })
    }

    /// Gives the line of the first.
    fn drop_tokens(&mut self, scanner: &mut CodeScanner<'a>, span: Span) -> u32 {
        let mut line = None;
        while scanner.cursor < span.range().end {
            let token = self.scan_to_gap(scanner, Origin::Source);
            line.get_or_insert(scanner.token_line);
            scanner.failure = None;
            if token.is_some_and(|token| token.kind == TokenKind::END) {
                break;
            }
        }
        line.unwrap_or(scanner.line)
    }
}

#[inline(always)]
fn scan(scanner: &mut CodeScanner<'_>, origin: Origin) -> Token {
    let after = scanner.cursor as u32;
    Token { kind: scanner.tolerant_token(), origin, after, span: scanner.span() }
}

fn invent(scanner: &mut CodeScanner<'_>, kind: TokenKind, origin: Origin) -> Token {
    Token { kind: scanner.pretend(kind), origin, after: scanner.cursor as u32, span: scanner.span() }
}

//! Changes to the stream of tokens. The planner and the replay read the same stream.

use crate::ast::Arena;
use crate::scanner::{Scanner, TokenKind};
use crate::source::{Diagnostic, Span};

pub(super) const SEMICOLON: TokenKind = TokenKind(b';');
pub(super) const CLOSING_BRACE: TokenKind = TokenKind(b'}');
/// Stands for any expression.
pub(super) const EXPRESSION: TokenKind = TokenKind::T_LNUMBER;

/// The tokens that stand in for what is skipped.
pub(super) type StandIn = &'static [TokenKind];
pub(super) const STATEMENT: StandIn = &[EXPRESSION, SEMICOLON];
pub(super) const MEMBER: StandIn = &[TokenKind::T_USE, TokenKind::T_STRING, SEMICOLON];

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
    /// Reads these bytes, which start with a quote, as a whole string.
    EndString(Span),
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
pub(super) struct Reader {
    pub applied: usize,
    owed: StandIn,
}

impl Reader {
    pub fn from_patch(applied: usize) -> Self {
        Self { applied, owed: &[] }
    }

    #[inline(always)]
    pub fn next<'a>(&mut self, scanner: &mut Scanner<'a, &'a Arena>, patches: &[Patch]) -> Token {
        if self.owed.is_empty() && self.due(scanner.cursor, patches).is_none() {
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
    fn next_patched<'a>(&mut self, scanner: &mut Scanner<'a, &'a Arena>, patches: &[Patch]) -> Token {
        if let Some(&kind) = self.owed.split_off_first() {
            return invent(scanner, kind, Origin::RestOfStandIn);
        }
        while let Some(change) = self.due(scanner.cursor, patches) {
            self.applied += 1;
            match change {
                Change::Insert(kind) => return invent(scanner, kind, Origin::Inserted),
                Change::Delete(span) => drop_tokens(scanner, span),
                Change::Skip(span, stand_in) => {
                    let first = scan(scanner, Origin::Skipped);
                    let line = scanner.token_line;
                    drop_tokens(scanner, span);
                    (scanner.token_line, scanner.start, self.owed) =
                        (line, span.range().start, &stand_in[1..]);
                    return Token { kind: stand_in[0], span, ..first };
                }
                Change::EndString(span) => {
                    let first = scan(scanner, Origin::Changed);
                    return Token { kind: scanner.end_string_at(span.end), span, ..first };
                }
            }
        }
        scan(scanner, Origin::Changed)
    }
}

#[inline(always)]
fn scan<'a>(scanner: &mut Scanner<'a, &'a Arena>, origin: Origin) -> Token {
    let after = scanner.cursor as u32;
    Token { kind: scanner.tolerant_token(), origin, after, span: scanner.span() }
}

fn invent<'a>(scanner: &mut Scanner<'a, &'a Arena>, kind: TokenKind, origin: Origin) -> Token {
    scanner.pretend(kind);
    Token { kind, origin, after: scanner.cursor as u32, span: scanner.span() }
}

fn drop_tokens<'a>(scanner: &mut Scanner<'a, &'a Arena>, span: Span) {
    loop {
        scanner.failure = None;
        if scanner.cursor >= span.range().end || scanner.tolerant_token() == TokenKind::END {
            return;
        }
    }
}

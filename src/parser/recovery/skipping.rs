//! The last resort: leaves out a statement or member, or the rest of the file.

use super::candidates::{self, ErrorContext};
use super::indentation::of_first_on_line;
use super::patches::{CLOSING_BRACE, Change, EXPRESSION, MEMBER, Plan, SEMICOLON, STATEMENT, StandIn, Token};
use super::run::Run;
use super::states::{Entry, Probe, ReadPoint};
use super::trials::{Trial, Trials};
use crate::scanner::TokenKind;
use crate::source::Span;

/// How many ends are tried for a broken statement.
const MOST_ENDS: usize = 4;

/// A place in the stack where a statement or member can start.
struct Boundary<'e> {
    stack: &'e [Entry],
    point: ReadPoint,
    stand_in: StandIn,
}

impl<'s> Trials<'s> {
    pub(super) fn skip_statement(&mut self, context: &ErrorContext) -> Option<Box<Trial<'s>>> {
        let boundary =
            self.boundaries(&context.stack).next_back().filter(|_| context.error.kind != TokenKind::END)?;
        let (mut run, first) = self.run_past(boundary.point);
        let mut ends = Ends::new(first, context.error, self.source);
        let (mut token, mut nearest, mut tried) = (first, None, 0);
        while tried < MOST_ENDS && token.kind != TokenKind::END {
            let is_in_string = run.scanner.is_in_string();
            let next = run.read(&[]);
            if ends.lies_between(token, next) && (!is_in_string || next.kind == TokenKind::END) {
                let skip = Change::Skip(first.span.to(token.span), boundary.stand_in);
                let trial =
                    self.attempt_after(boundary.point.patches as usize, &[(boundary.point.offset, skip)], 0)?;
                if trial.progress >= 2 || ends.is_final {
                    nearest = Some(trial);
                    break;
                }
                nearest.get_or_insert(trial);
                tried += 1;
            }
            token = next;
        }
        self.charge(&run);
        nearest
    }

    /// Skips from the statement with `error` to the end of the file, and closes all that is open.
    pub(super) fn give_up(mut self, error: Token, is_too_deep: bool) -> Option<Plan> {
        let context = self.context_of(error);
        let innermost = self.boundaries(&context.stack).next_back().filter(|_| !is_too_deep);
        let outermost = self.boundaries(&context.stack).next();
        let (boundary, closers) = innermost.into_iter().chain(outermost).find_map(|boundary| {
            let closers = closers(Probe::new(self.table, boundary.stack).after(boundary.stand_in)?)?;
            Some((boundary, closers))
        })?;
        let (mut run, first) = self.run_past(boundary.point);
        let rest = std::iter::repeat_with(|| run.read(&[])).take_while(|token| token.kind != TokenKind::END);
        let span = Span::new(first.span.start, rest.last().unwrap_or(first).span.end);
        let mut changes = vec![(boundary.point.offset, Change::Skip(span, boundary.stand_in))];
        changes.extend(candidates::inserting(span.end, &closers));
        self.plan.patches = self.patches_with(boundary.point.patches as usize, &changes);
        Some(self.plan)
    }

    /// The outermost first.
    fn boundaries<'e>(&self, stack: &'e [Entry]) -> impl DoubleEndedIterator<Item = Boundary<'e>> + use<'e> {
        let table = self.table;
        (1..stack.len()).filter_map(move |top| {
            let (stack, point) = (&stack[..=top], stack[top].end);
            let probe = Probe::new(table, stack);
            // An expression alone would also fit behind `return` or `=`.
            let is_statement = probe.allows(&[TokenKind::T_ECHO, EXPRESSION]);
            let stand_in = if is_statement { STATEMENT } else { probe.allows(MEMBER).then_some(MEMBER)? };
            Some(Boundary { stack, point, stand_in })
        })
    }

    /// A run that has just read the first token behind `point`, without the patches that lie there.
    fn run_past(&self, point: ReadPoint) -> (Run<'s>, Token) {
        let (mut run, patches) = (self.run_from(point.offset), &self.plan.patches[..point.patches as usize]);
        loop {
            let token = run.read(patches);
            if token.kind == TokenKind::END || (token.is_real() && token.after >= point.offset) {
                return (run, token);
            }
            run.take(token);
        }
    }
}

/// Finds where a broken statement may end, by its braces and its indentation.
struct Ends<'s> {
    source: &'s [u8],
    error: Token,
    indentation: Option<u32>,
    open_braces: usize,
    /// The block around the statement ends here, so nothing further may be skipped.
    is_final: bool,
}

impl<'s> Ends<'s> {
    fn new(first: Token, error: Token, source: &'s [u8]) -> Self {
        Self { source, error, indentation: of_first_on_line(&first, source), open_braces: 0, is_final: false }
    }

    /// Must see every token of the statement as `last`.
    fn lies_between(&mut self, last: Token, next: Token) -> bool {
        match last.kind {
            TokenKind(b'{') | TokenKind::T_CURLY_OPEN | TokenKind::T_DOLLAR_OPEN_CURLY_BRACES => {
                self.open_braces += 1
            }
            CLOSING_BRACE => self.open_braces = self.open_braces.saturating_sub(1),
            _ => {}
        }
        let is_balanced = self.open_braces == 0;
        self.is_final = next.kind == TokenKind::END || (is_balanced && next.kind == CLOSING_BRACE);
        let is_own_brace = matches!(next.kind, TokenKind(b'{' | b'}'));
        let is_outdented = of_first_on_line(&next, self.source)
            .is_some_and(|next| next + u32::from(is_own_brace) <= self.indentation.unwrap_or(0));
        let is_ended = is_balanced && matches!(last.kind, SEMICOLON | CLOSING_BRACE);
        next.span.start >= self.error.span.start && (self.is_final || is_outdented || is_ended)
    }
}

/// Tokens that make the end of the file acceptable, with at most one name or expression.
pub(super) fn completion(probe: &Probe<'_>) -> Option<Vec<TokenKind>> {
    let fillers: [&[TokenKind]; 3] = [&[], &[EXPRESSION], &[TokenKind::T_STRING]];
    fillers.into_iter().find_map(|filler| Some([filler, &closers(probe.after(filler)?)?].concat()))
}

fn closers(mut probe: Probe<'_>) -> Option<Vec<TokenKind>> {
    const CLOSERS: [&[TokenKind]; 11] = [
        &[TokenKind(b')')],
        &[TokenKind(b']')],
        &[CLOSING_BRACE],
        &[TokenKind::T_END_HEREDOC],
        &[TokenKind::T_ENDIF, SEMICOLON],
        &[TokenKind::T_ENDWHILE, SEMICOLON],
        &[TokenKind::T_ENDFOR, SEMICOLON],
        &[TokenKind::T_ENDFOREACH, SEMICOLON],
        &[TokenKind::T_ENDSWITCH, SEMICOLON],
        &[TokenKind::T_ENDDECLARE, SEMICOLON],
        // Last, since a list of statements takes any number of these.
        &[SEMICOLON],
    ];
    let mut tokens = Vec::new();
    while !probe.allows(&[TokenKind::END]) {
        // Where a name is due, the grammar would take a keyword for it.
        let is_name_due = probe.allows(&[TokenKind::T_ENDIF]) && probe.allows(&[TokenKind::T_ENDFOR]);
        let mut allowed = CLOSERS.into_iter().filter(|closer| closer.len() == 1 || !is_name_due);
        let (closer, next) = allowed.find_map(|closer| Some((closer, probe.after(closer)?)))?;
        tokens.extend(closer);
        probe = next;
    }
    Some(tokens)
}

//! The last resort: leaves out a statement or member, or the rest of the file.

use super::completion::{completion, stand_in};
use super::context::ErrorContext;
use super::indentation::of_first_on_line;
use super::lines::{self, Line};
use super::patches::{CLOSING_BRACE, Change, Plan, SEMICOLON, StandIn, Token, cutting, inserting};
use super::run::Run;
use super::states::{Entry, Probe, ReadPoint};
use super::trials::{Goal, Trial, Trials};
use crate::scanner::TokenKind;
use crate::source::Span;

/// How many ends are tried for a broken statement.
const MOST_ENDS: usize = 4;
const LEAST_PROGRESS: usize = 3;

/// A place in the stack where a statement or member can start.
struct Boundary<'e> {
    stack: &'e [Entry],
    point: ReadPoint,
    stand_in: StandIn,
}

impl<'s> Trials<'s> {
    /// Leaves out the statement with the error. If no end of it convinces, leaves out the rest of its member.
    pub(super) fn skip(&mut self, context: &ErrorContext, goal: Goal) -> Option<Box<Trial<'s>>> {
        let boundary = self.boundaries(&context.stack).next_back()?;
        let (source, ReadPoint { offset: at, patches: kept }) = (self.source, boundary.point);
        let (first, by_tokens) = self.ends_by_tokens(&boundary, context.error);
        let skipping = |end: u32| (at, Change::Skip(Span::new(first.span.start, end), boundary.stand_in));

        let line = Line::around(source, first.span.start);
        let anchor = lines::anchor(source, line, &context.levels, source.len() as u32)?;
        let reached = if context.error.span.start < anchor.damage_end {
            Line::around(source, context.error.span.start)
        } else {
            line
        };
        let by_lines =
            [lines::statement_end(source, line, reached).min(anchor.damage_end), anchor.damage_end];

        let mut candidates = Vec::from_iter(
            by_tokens.into_iter().filter(|&end| end <= anchor.start).map(|end| vec![skipping(end)]),
        );
        let mut by_lines = Vec::from_iter(by_lines.into_iter().filter(|&end| end > first.span.start));
        by_lines.dedup();
        let finishing = |end| self.finishing(kept as usize, vec![cutting(at, end), skipping(end)], end);
        candidates.extend(by_lines.into_iter().filter_map(finishing));
        let mut nearest = None;
        for candidate in candidates {
            let trial = self.attempt_after(kept as usize, &candidate, Goal { offset: 0, ..goal })?;
            if trial.is_convincing || (trial.progress >= LEAST_PROGRESS && trial.has_left_statement) {
                return Some(trial);
            }
            nearest.get_or_insert(trial);
        }
        nearest
    }

    /// The first token of the statement, and the offsets at which it may end.
    fn ends_by_tokens(&mut self, boundary: &Boundary<'_>, error: Token) -> (Token, Vec<u32>) {
        let (mut run, first) = self.run_past(boundary.point);
        let (mut ends, mut token, mut found) = (Ends::new(first, error, self.source), first, Vec::new());
        while found.len() < MOST_ENDS && token.kind != TokenKind::END && !ends.is_final {
            let is_in_string = run.scanner.is_in_string();
            let next = run.read(&[]);
            found.extend((ends.lies_between(token, next) && !is_in_string).then_some(token.span.end));
            ends.is_final &= !is_in_string;
            token = next;
        }
        self.charge(&run);
        (first, found)
    }

    /// Skips from the statement with `error` to the end of the file, and closes all that is open.
    pub(super) fn give_up(mut self, context: &ErrorContext, is_too_deep: bool) -> Option<Plan> {
        let innermost = self.boundaries(&context.stack).next_back().filter(|_| !is_too_deep);
        let outermost = self.boundaries(&context.stack).next();
        let (boundary, closers) = innermost.into_iter().chain(outermost).find_map(|boundary| {
            let probe = Probe::new(self.table, boundary.stack).after(boundary.stand_in.tokens())?;
            let closers = completion(probe, TokenKind::END, Some(usize::MAX))?;
            Some((boundary, closers))
        })?;
        let (_, first) = self.run_past(boundary.point);
        let (at, end) =
            (boundary.point.offset, first.span.start.max(self.source.trim_ascii_end().len() as u32));
        let mut changes =
            vec![cutting(at, end), (at, Change::Skip(Span::new(first.span.start, end), boundary.stand_in))];
        changes.extend(inserting(end, &closers));
        self.plan.patches = self.patches_with(boundary.point.patches as usize, &changes);
        Some(self.plan)
    }

    /// The outermost first.
    fn boundaries<'e>(&self, stack: &'e [Entry]) -> impl DoubleEndedIterator<Item = Boundary<'e>> + use<'e> {
        let table = self.table;
        (1..stack.len()).filter_map(move |top| {
            let (stack, point) = (&stack[..=top], stack[top].end);
            Some(Boundary { stack, point, stand_in: stand_in(&Probe::new(table, stack))? })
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

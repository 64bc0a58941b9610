//! Chooses a repair for each error, by trying how far each candidate lets the parser go.

use super::candidates;
use super::patches::{Candidate, Change, Patch, Plan, Token};
use super::run::{Outcome, Run};
use super::states::{Probe, States};
use super::trials::{ENOUGH_PROGRESS, Trial, Trials};
use super::{search, skipping};
use crate::ast::Arena;
use crate::parser::messages;
use crate::scanner::TokenKind;
use crate::source::{Diagnostic, MAX_ERRORS, Options};

/// A repair after which fewer tokens parse is no repair. CPCT+ asks for the same.
const LEAST_PROGRESS: usize = 3;

/// Gives the plan, and what `build` makes of its patches. `build` fails if they leave an error.
pub(super) fn plan<T>(
    source: &[u8],
    options: &Options,
    build: impl Fn(&[Patch]) -> Option<T>,
) -> Option<(T, Plan)> {
    let finish = |plan: Plan| Some((build(&plan.patches)?, plan));
    let scratch = Arena::new();
    let (mut trials, mut budget) =
        (Trials::new(&scratch, source, options), search::Budget::new(source.len()));
    let (mut run, mut outcome) = (trials.run_from(0), None);
    loop {
        let outcome_now = outcome.unwrap_or_else(|| run.finish(&trials.plan.patches));
        trials.checkpoints.append(&mut run.checkpoints);
        let (token, message) = match outcome_now {
            Outcome::Accepted => return finish(trials.plan),
            Outcome::TooDeep(token) => (token, messages::too_deep()),
            Outcome::Refused(token) => {
                let expected = trials.table.expected(run.stack.top());
                (token, messages::syntax_error(token.kind, run.scanner.text(), expected, options.release))
            }
        };
        trials.plan.errors.push(Diagnostic::on_any_release(&message, run.scanner.line, token.span));
        let is_too_deep = matches!(outcome_now, Outcome::TooDeep(_));
        let may_go_on = !is_too_deep && trials.plan.errors.len() < MAX_ERRORS;
        let Some(trial) = may_go_on.then(|| trials.repair(token, &run, &mut budget)).flatten() else {
            return finish(trials.give_up(token, is_too_deep)?);
        };
        trials.checkpoints.truncate(trial.checkpoints_kept);
        (trials.plan.patches, run, outcome) = (trial.patches, trial.run, trial.outcome);
        // Most broken files have one error, so the rest is not read twice.
        if trials.plan.errors.len() == 1
            && outcome.is_none()
            && let Some(built) = build(&trials.plan.patches)
        {
            return Some((built, trials.plan));
        }
    }
}

impl<'s> Trials<'s> {
    fn repair(
        &mut self,
        error: Token,
        failed: &Run<'s>,
        budget: &mut search::Budget,
    ) -> Option<Box<Trial<'s>>> {
        let mut best = None;
        for (at, closer) in failed.indentation.suspects() {
            let Some(mut trial) = self.attempt(&[(at, Change::Insert(closer))], error.span.start) else {
                break;
            };
            // One of several blocks that are open at the end of the file.
            if error.kind == TokenKind::END && trial.outcome == Some(Outcome::Refused(error)) {
                trial.progress = LEAST_PROGRESS;
            }
            if keep_better(&mut best, trial) {
                return best;
            }
        }
        if best.is_some() && error.kind == TokenKind::END {
            return best;
        }
        let context = self.context_of(error);
        if let Some(trial) = self.first_convincing(candidates::unfinished_lines(&context, self.source)) {
            return Some(trial);
        }
        let probe = Probe::new(self.table, &context.stack);
        let block_end = candidates::block_end(&context, &probe).map(|end| (end, error.span.start));
        if let Some(trial) = self.first_convincing(block_end) {
            return Some(trial);
        }
        let mut repairs = search::repairs(&context, failed.scanner.release, budget);
        if error.kind == TokenKind::END {
            let closers = skipping::completion(&probe);
            repairs.extend(closers.map(|closers| candidates::inserting(error.after, &closers)));
        }
        // One token that is missing a little earlier explains the error better than several changes here.
        let (single, several): (Vec<_>, Vec<_>) = repairs.into_iter().partition(|repair| repair.len() == 1);
        if self.try_each(single, error, &mut best) {
            return best;
        }
        let earlier = candidates::earlier_tokens(&context).map(|candidate| (candidate, error.span.start));
        if let Some(trial) = self.first_convincing(earlier) {
            return Some(trial);
        }
        self.try_each(several, error, &mut best);
        best.or_else(|| self.attempt(&candidates::member_name(&context)?, error.span.start))
            .or_else(|| self.skip_statement(&context))
    }

    /// Says whether enough has parsed after one of them.
    fn try_each(&mut self, repairs: Vec<Candidate>, error: Token, best: &mut Option<Box<Trial<'s>>>) -> bool {
        let mut trials = repairs.iter().filter_map(|repair| self.attempt(repair, error.span.start));
        trials.any(|trial| keep_better(best, trial))
    }

    /// For guesses that lie before the error. They count only if all that follows parses.
    fn first_convincing(
        &mut self,
        guesses: impl IntoIterator<Item = (Candidate, u32)>,
    ) -> Option<Box<Trial<'s>>> {
        let last_patch = self.plan.patches.last().map_or(0, |last| last.at);
        let guesses = guesses.into_iter().filter(|(candidate, _)| candidate[0].0 >= last_patch);
        guesses
            .filter_map(|(candidate, from)| self.attempt(&candidate, from))
            .find(|trial| trial.progress == ENOUGH_PROGRESS)
    }
}

/// Says whether the search is over. The earlier of two equal trials wins.
fn keep_better<'s>(best: &mut Option<Box<Trial<'s>>>, trial: Box<Trial<'s>>) -> bool {
    let progress = trial.progress;
    if progress >= best.as_ref().map_or(LEAST_PROGRESS, |best| best.progress + 1) {
        *best = Some(trial);
    }
    progress == ENOUGH_PROGRESS
}

//! Chooses a repair for each error, by trying how far each candidate lets the parser go.

use super::candidates::{self, Scene};
use super::patches::{Change, Patch, Token};
use super::run::{Checkpoint, Outcome, Run};
use super::states::{Probe, States};
use super::{search, skipping};
use crate::ast::Arena;
use crate::parser::messages;
use crate::parser::table::Table;
use crate::scanner::TokenKind;
use crate::source::{Diagnostic, MAX_ERRORS, Options};

/// A repair after which this many tokens parse is taken at once.
const HORIZON: usize = 20;
/// A repair after which fewer tokens parse is no repair. CPCT+ asks for the same.
const LEAST_PROGRESS: usize = 3;

pub(super) struct Plan {
    pub patches: Vec<Patch>,
    pub errors: Vec<Diagnostic>,
}

/// Changes in the order of the source, each with the end of the token before it.
pub(super) type Candidate = Vec<(u32, Change)>;

/// Gives the plan, and what `build` makes of its patches. `build` fails if they leave an error.
pub(super) fn plan<T>(
    source: &[u8],
    options: &Options,
    build: impl Fn(&[Patch]) -> Option<T>,
) -> Option<(T, Plan)> {
    let finish = |plan: Plan| Some((build(&plan.patches)?, plan));
    let scratch = Arena::new();
    let mut planner = Planner {
        scratch: &scratch,
        source,
        options: *options,
        table: Table::of(options.release),
        plan: Plan { patches: Vec::new(), errors: Vec::new() },
        checkpoints: vec![Checkpoint::start(options)],
        work_left: 6 * source.len() + 500_000,
        search: search::Budget::new(source.len()),
    };
    let (mut run, mut outcome) = (planner.run_from(0), None);
    loop {
        let outcome_now = outcome.unwrap_or_else(|| run.finish(&planner.plan.patches));
        planner.checkpoints.append(&mut run.checkpoints);
        let (token, message) = match outcome_now {
            Outcome::Accepted => return finish(planner.plan),
            Outcome::TooDeep(token) => (token, messages::too_deep()),
            Outcome::Refused(token) => {
                let expected = planner.table.expected(run.stack.top());
                (token, messages::syntax_error(token.kind, run.scanner.text(), expected, options.release))
            }
        };
        planner.plan.errors.push(Diagnostic::on_any_release(&message, run.scanner.line, token.span));
        let is_too_deep = matches!(outcome_now, Outcome::TooDeep(_));
        let may_go_on = !is_too_deep && planner.plan.errors.len() < MAX_ERRORS;
        let Some(trial) = may_go_on.then(|| planner.repair(token, &run)).flatten() else {
            return finish(planner.give_up(token, is_too_deep)?);
        };
        planner.checkpoints.truncate(trial.checkpoints_kept);
        (planner.plan.patches, run, outcome) = (trial.patches, trial.run, trial.outcome);
        // Most broken files have one error, so the rest is not read twice.
        if planner.plan.errors.len() == 1
            && outcome.is_none()
            && let Some(built) = build(&planner.plan.patches)
        {
            return Some((built, planner.plan));
        }
    }
}

pub(super) struct Planner<'s> {
    scratch: &'s Arena,
    pub source: &'s [u8],
    options: Options,
    pub table: Table,
    pub plan: Plan,
    /// In the order of the source.
    checkpoints: Vec<Checkpoint>,
    /// Bounds all the reading again that trials do, so that the time is linear in the source.
    work_left: usize,
    search: search::Budget,
}

pub(super) struct Trial<'s> {
    patches: Vec<Patch>,
    checkpoints_kept: usize,
    run: Run<'s>,
    /// None if it was stopped at the horizon.
    outcome: Option<Outcome>,
    /// The tokens that parsed after both the error and the repair.
    pub progress: usize,
}

impl<'s> Planner<'s> {
    fn repair(&mut self, error: Token, failed: &Run<'s>) -> Option<Box<Trial<'s>>> {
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
        let scene = self.scene(error);
        if let Some(trial) = self.first_to_horizon(candidates::unfinished_lines(&scene, self.source)) {
            return Some(trial);
        }
        let probe = Probe::new(self.table, &scene.stack);
        let block_end = candidates::block_end(&scene, &probe).map(|end| (end, error.span.start));
        if let Some(trial) = self.first_to_horizon(block_end) {
            return Some(trial);
        }
        let mut repairs = search::repairs(&scene, self.options.release, &mut self.search);
        if error.kind == TokenKind::END {
            let closers = skipping::completion(&probe);
            repairs.extend(closers.map(|closers| candidates::inserting(error.after, &closers)));
        }
        // One token that is missing a little earlier explains the error better than several changes here.
        let (single, several): (Vec<_>, Vec<_>) = repairs.into_iter().partition(|repair| repair.len() == 1);
        if self.try_each(single, error, &mut best) {
            return best;
        }
        let earlier = candidates::earlier_tokens(&scene).map(|candidate| (candidate, error.span.start));
        if let Some(trial) = self.first_to_horizon(earlier) {
            return Some(trial);
        }
        self.try_each(several, error, &mut best);
        best.or_else(|| self.attempt(&candidates::member_name(&scene)?, error.span.start))
            .or_else(|| self.skip_statement(&scene))
    }

    /// Says whether one of them has reached the horizon.
    fn try_each(&mut self, repairs: Vec<Candidate>, error: Token, best: &mut Option<Box<Trial<'s>>>) -> bool {
        let mut trials = repairs.iter().filter_map(|repair| self.attempt(repair, error.span.start));
        trials.any(|trial| keep_better(best, trial))
    }

    /// For guesses that lie before the error. They count only if all that follows parses.
    fn first_to_horizon(
        &mut self,
        guesses: impl IntoIterator<Item = (Candidate, u32)>,
    ) -> Option<Box<Trial<'s>>> {
        let last_patch = self.plan.patches.last().map_or(0, |last| last.at);
        let guesses = guesses.into_iter().filter(|(candidate, _)| candidate[0].0 >= last_patch);
        guesses
            .filter_map(|(candidate, from)| self.attempt(&candidate, from))
            .find(|trial| trial.progress == HORIZON)
    }

    /// Tries `candidate` beside the patches so far. Gives nothing once the work allowed is used up.
    fn attempt(&mut self, candidate: &[(u32, Change)], counts_from: u32) -> Option<Box<Trial<'s>>> {
        self.attempt_after(self.plan.patches.len(), candidate, counts_from)
    }

    /// The same with only the first `kept` patches.
    pub fn attempt_after(
        &mut self,
        kept: usize,
        candidate: &[(u32, Change)],
        counts_from: u32,
    ) -> Option<Box<Trial<'s>>> {
        let first = candidate.first().filter(|_| self.work_left > 0)?.0;
        let patches = self.patches_with(kept, candidate);
        let (checkpoints_kept, mut run) = (self.checkpoints_up_to(first), self.run_from(first));
        let (mut progress, mut outcome) = (0, None);
        while outcome.is_none() && progress < HORIZON {
            let token = run.read(&patches);
            outcome = run.take(token);
            let is_past =
                token.is_real() && token.span.start >= counts_from && run.reader.applied == patches.len();
            // The text of a string always parses, so it proves nothing.
            progress += usize::from(is_past && outcome.is_none() && !run.scanner.is_in_string());
        }
        if outcome == Some(Outcome::Accepted) {
            progress = HORIZON;
        }
        self.charge(&run);
        Some(Box::new(Trial { patches, checkpoints_kept, run, outcome, progress }))
    }

    pub fn patches_with(&self, kept: usize, candidate: &[(u32, Change)]) -> Vec<Patch> {
        let error = self.plan.errors.len() - 1;
        let mut patches = self.plan.patches[..kept].to_vec();
        patches.extend(candidate.iter().map(|&(at, change)| Patch { at, change, error }));
        patches.sort_by_key(|patch| patch.at);
        patches
    }

    /// Reads up to the error again, since the failed run has reduced its stack on the wrong token.
    pub fn scene(&mut self, error: Token) -> Scene {
        let mut run = self.run_from(error.after.saturating_sub(candidates::BYTES_BEHIND));
        let (patches, mut behind) = (&self.plan.patches, Vec::with_capacity(2 * candidates::TOKENS_BEHIND));
        loop {
            let token = run.read(patches);
            if token == error || run.take(token).is_some() {
                break;
            }
            if behind.len() == behind.capacity() {
                behind.drain(..candidates::TOKENS_BEHIND);
            }
            behind.push(token);
        }
        let tokens = std::iter::once(error).chain(std::iter::repeat_with(|| run.read(patches)));
        let ahead = tokens.take(search::WINDOW).collect();
        self.charge(&run);
        Scene { error, stack: run.stack.entries, behind, ahead }
    }

    /// A run from the last checkpoint that is not after `offset`.
    pub fn run_from(&self, offset: u32) -> Run<'s> {
        Run::new(
            self.scratch,
            self.source,
            &self.options,
            &self.checkpoints[self.checkpoints_up_to(offset) - 1],
        )
    }

    fn checkpoints_up_to(&self, offset: u32) -> usize {
        self.checkpoints.partition_point(|checkpoint| checkpoint.place.offset <= offset)
    }

    pub fn charge(&mut self, run: &Run<'_>) {
        self.work_left = self.work_left.saturating_sub(run.work());
    }
}

/// Says whether the search is over. The earlier of two equal trials wins.
fn keep_better<'s>(best: &mut Option<Box<Trial<'s>>>, trial: Box<Trial<'s>>) -> bool {
    let progress = trial.progress;
    if progress >= best.as_ref().map_or(LEAST_PROGRESS, |best| best.progress + 1) {
        *best = Some(trial);
    }
    progress == HORIZON
}

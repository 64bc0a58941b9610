//! Tries a repair: reads on from a checkpoint with its patches, and counts the tokens that parse.

use super::candidates::{self, ErrorContext};
use super::patches::{Change, Patch, Plan, Token};
use super::run::{Checkpoint, Outcome, Run};
use crate::ast::Arena;
use crate::parser::table::Table;
use crate::source::Options;

/// A trial stops once this many tokens have parsed, and its repair is taken.
pub(super) const ENOUGH_PROGRESS: usize = 20;

/// The plan so far, and what it takes to try more patches beside it.
pub(super) struct Trials<'s> {
    scratch: &'s Arena,
    pub source: &'s [u8],
    options: Options,
    pub table: Table,
    pub plan: Plan,
    /// In the order of the source.
    pub checkpoints: Vec<Checkpoint>,
    /// Bounds how much all trials read together, so that the time is linear in the source.
    work_left: usize,
}

pub(super) struct Trial<'s> {
    pub patches: Vec<Patch>,
    pub checkpoints_kept: usize,
    pub run: Run<'s>,
    /// None if it was stopped because enough had parsed.
    pub outcome: Option<Outcome>,
    /// The tokens that parsed after both the error and the repair.
    pub progress: usize,
}

impl<'s> Trials<'s> {
    pub fn new(scratch: &'s Arena, source: &'s [u8], options: &Options) -> Self {
        Self {
            scratch,
            source,
            options: *options,
            table: Table::of(options.release),
            plan: Plan::default(),
            checkpoints: vec![Checkpoint::start(options)],
            work_left: 6 * source.len() + 500_000,
        }
    }

    /// Tries `candidate` beside the patches so far. Gives nothing once the work allowed is used up.
    pub fn attempt(&mut self, candidate: &[(u32, Change)], counts_from: u32) -> Option<Box<Trial<'s>>> {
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
        while outcome.is_none() && progress < ENOUGH_PROGRESS {
            let token = run.read(&patches);
            outcome = run.take(token);
            let is_past =
                token.is_real() && token.span.start >= counts_from && run.reader.applied == patches.len();
            // The text of a string always parses, so it proves nothing.
            progress += usize::from(is_past && outcome.is_none() && !run.scanner.is_in_string());
        }
        if outcome == Some(Outcome::Accepted) {
            progress = ENOUGH_PROGRESS;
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
    pub fn context_of(&mut self, error: Token) -> ErrorContext {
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
        let ahead = tokens.take(candidates::TOKENS_AHEAD).collect();
        self.charge(&run);
        ErrorContext { error, stack: run.stack.entries, behind, ahead }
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
        self.checkpoints.partition_point(|checkpoint| checkpoint.point.offset <= offset)
    }

    pub fn charge(&mut self, run: &Run<'_>) {
        self.work_left = self.work_left.saturating_sub(run.work());
    }
}

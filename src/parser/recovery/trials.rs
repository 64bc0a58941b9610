//! Tries a repair: reads on from a checkpoint with its patches, and counts the tokens that parse.

use super::indentation::Fit;
use super::patches::{Change, Patch, Plan};
use super::run::{Checkpoint, Outcome, Run};
use crate::ast::Arena;
use crate::parser::table::Table;
use crate::source::Options;

/// A trial convinces at the first sound line after this many tokens.
pub(super) const ENOUGH_PROGRESS: usize = 20;
/// Where the layout says nothing, it convinces after this many.
const MOST_PROGRESS: usize = 1000;

/// What a trial has to get past.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// Only the tokens from here on count.
    pub offset: u32,
    /// A line proves nothing within the brackets that the broken statement opens, so it must be no deeper than this.
    pub depth: usize,
}

/// The plan so far, and what it takes to try more patches beside it.
pub(super) struct Trials<'s> {
    scratch: &'s Arena,
    pub source: &'s [u8],
    pub options: Options,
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
    /// None if the run can go on.
    pub outcome: Option<Outcome>,
    /// The tokens that parsed after both the error and the repair.
    pub progress: usize,
    /// Whether another statement started among those.
    pub has_left_statement: bool,
    pub is_convincing: bool,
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
    pub fn attempt(&mut self, candidate: &[(u32, Change)], goal: Goal) -> Option<Box<Trial<'s>>> {
        self.attempt_after(self.plan.patches.len(), candidate, goal)
    }

    /// The same with only the first `kept` patches.
    pub fn attempt_after(
        &mut self,
        kept: usize,
        candidate: &[(u32, Change)],
        goal: Goal,
    ) -> Option<Box<Trial<'s>>> {
        let first = candidate.first().filter(|_| self.has_work_left())?.0;
        let patches = self.patches_with(kept, candidate);
        let (checkpoints_kept, mut run) = (self.checkpoints_up_to(first), self.run_from(first));
        let (mut progress, mut has_left_statement) = (0, false);
        let mut outermost = goal.depth;
        let mut outcome;
        let is_convincing = loop {
            let token = run.read(&patches);
            let depth = run.indentation.depth();
            outcome = run.take(token);
            if outcome.is_some() {
                break outcome == Some(Outcome::Accepted);
            }
            let is_patched = token.is_real() && run.reader.applied == patches.len();
            if is_patched && run.fit == Fit::Misplaced {
                break false;
            }
            // The text of a string always parses, so it proves nothing.
            if is_patched && token.span.start >= goal.offset && !run.scanner.is_in_string() {
                outermost = outermost.min(depth);
                let is_outside = depth == outermost;
                progress += 1;
                has_left_statement |= is_outside && run.fit != Fit::Nothing;
                if progress
                    >= if is_outside && run.fit == Fit::SoundLine { ENOUGH_PROGRESS } else { MOST_PROGRESS }
                {
                    break true;
                }
            }
        };
        self.charge(&run);
        Some(Box::new(Trial {
            patches,
            checkpoints_kept,
            run,
            outcome,
            progress,
            has_left_statement,
            is_convincing,
        }))
    }

    pub fn has_work_left(&self) -> bool {
        self.work_left > 0
    }

    pub fn patches_with(&self, kept: usize, candidate: &[(u32, Change)]) -> Vec<Patch> {
        let error = self.plan.errors.len() - 1;
        let mut patches = self.plan.patches[..kept].to_vec();
        patches.extend(candidate.iter().map(|&(at, change)| Patch { at, change, error }));
        patches.sort_by_key(|patch| patch.at);
        patches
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

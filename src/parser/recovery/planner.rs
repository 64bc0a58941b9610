//! Chooses a repair for each error, by trying how far each candidate lets the parser go.

use std::ops::ControlFlow::{self, Break, Continue};

use super::context::{ErrorContext, Quoted};
use super::patches::{CLOSING_BRACE, Candidate, Change, Patch, Plan, inserting};
use super::run::Outcome;
use super::states::States;
use super::trials::{ENOUGH_PROGRESS, Goal, Trial, Trials};
use super::{search, slips};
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
        let open_comment = run.scanner.failure.take().filter(|_| token.kind == TokenKind::END);
        let found = open_comment
            .unwrap_or_else(|| Diagnostic::on_any_release(&message, run.scanner.line, token.span));
        trials.plan.errors.push(found);
        let is_too_deep = matches!(outcome_now, Outcome::TooDeep(_));
        let may_go_on = !is_too_deep && trials.plan.errors.len() < MAX_ERRORS;
        let context = trials.context_of(token, run.indentation.sound_line);
        let Some(trial) = may_go_on.then(|| trials.repair(&context, &mut budget)).flatten() else {
            return finish(trials.give_up(&context, is_too_deep)?);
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

type Attempt<'s> = Box<Trial<'s>>;

/// The search for one error's repair. It breaks off with the first trial that convinces.
struct Choice<'t, 's> {
    trials: &'t mut Trials<'s>,
    context: &'t ErrorContext,
    goal: Goal,
    /// Of those that did not convince. The earlier of two equals wins.
    furthest: Option<Attempt<'s>>,
}

impl<'s> Trials<'s> {
    fn repair(&mut self, context: &ErrorContext, budget: &mut search::Budget) -> Option<Attempt<'s>> {
        let goal = Goal { offset: context.error.span.start, depth: context.indentation.block_depth() };
        if let Some(first_side) = self.merge_conflict(context) {
            return self.attempt(&first_side, goal);
        }
        let mut choice = Choice { trials: self, context, goal, furthest: None };
        if let Break(convincing) = choice.search(budget) {
            return Some(convincing);
        }
        // The next error may be one of its own, if the repair holds to the end of its statement or for long.
        let holds = |it: &mut Attempt<'s>| it.has_left_statement || it.progress >= ENOUGH_PROGRESS;
        let mut furthest = choice.furthest.filter(|trial| trial.progress >= LEAST_PROGRESS);
        furthest
            .take_if(holds)
            .or_else(|| self.member_name(context, goal))
            .or_else(|| self.skip(context, goal))
            .or(furthest)
    }

    /// An editor needs the name behind `$a->` in the tree, whatever is wrong with the rest of the statement.
    fn member_name(&mut self, context: &ErrorContext, goal: Goal) -> Option<Attempt<'s>> {
        use TokenKind as T;
        let arrows = [T::T_OBJECT_OPERATOR, T::T_NULLSAFE_OBJECT_OPERATOR, T::T_PAAMAYIM_NEKUDOTAYIM];
        let last = context.behind.last().filter(|last| arrows.contains(&last.kind))?;
        self.attempt(&inserting(last.span.end, &[T::T_STRING]), goal)
    }
}

impl<'s> Choice<'_, 's> {
    fn search(&mut self, budget: &mut search::Budget) -> ControlFlow<Attempt<'s>> {
        let (context, source, release) = (self.context, self.trials.source, self.trials.options.release);
        self.close_quotes(&context.quoted)?;
        // No repair within it would stop it from swallowing the rest.
        if context.quoted.iter().any(|&quoted| self.trials.is_endless_heredoc(quoted, &context.levels)) {
            return self.trials.skip(context, self.goal).map_or(Continue(()), Break);
        }
        self.follow_indentation()?;
        self.try_each(slips::misspelt_keywords(context, source, release))?;
        for end in self.trials.unfinished_lines(context) {
            self.finish_at(end)?;
        }
        self.try_each(self.trials.quote_starts(context))?;
        let without_last_token = self.trials.without_end_of_line(context);
        self.try_each(without_last_token)?;
        // One wrong token a little earlier explains the error better than several changes here.
        let repairs = search::repairs(context, release, budget);
        let (single, several): (Vec<_>, Vec<_>) = repairs.into_iter().partition(|repair| repair.len() == 1);
        self.try_each(single)?;
        self.try_each(slips::closing_tags(context, source))?;
        let [insertions, deletions, replacements] = slips::one_token(context, self.trials.table);
        self.try_each([insertions, deletions, several, replacements].into_iter().flatten())
    }

    fn close_quotes(&mut self, quoted: &[Quoted]) -> ControlFlow<Attempt<'s>> {
        /// Once a quote has lost its partner, all later ones are wrong too.
        const MOST_IN_DOUBT: usize = 3;
        let mut doubted = 0;
        for &quoted in quoted {
            let ends = self.trials.quote_ends(quoted, &self.context.levels);
            doubted += usize::from(!ends.is_empty());
            self.try_each(ends)?;
            if doubted == MOST_IN_DOUBT {
                break;
            }
        }
        Continue(())
    }

    fn follow_indentation(&mut self) -> ControlFlow<Attempt<'s>> {
        let indentation = &self.context.indentation;
        let doubts = indentation.doubts();
        self.try_each(indentation.brace_in_parentheses().map(|at| inserting(at, &[TokenKind(b')')])))?;
        for at in [doubts.inherited, doubts.outdent].into_iter().flatten() {
            self.close_quotes(Quoted::comment_after(self.trials.source, at).as_slice())?;
            self.finish_at(at)?;
        }
        let Some((closer, indentation)) = doubts.early_closer else { return Continue(()) };
        let starts = self.trials.block_starts(closer.span, indentation);
        self.try_each(starts.into_iter().chain([vec![(closer.after, Change::Delete(closer.span))]]))
    }

    fn finish_at(&mut self, end: u32) -> ControlFlow<Attempt<'s>> {
        let rest = self.trials.finishing(self.trials.plan.patches.len(), Vec::new(), end);
        self.try_each(rest)
    }

    fn try_each(&mut self, candidates: impl IntoIterator<Item = Candidate>) -> ControlFlow<Attempt<'s>> {
        let error = self.context.error;
        for candidate in candidates.into_iter().filter(|candidate| !candidate.is_empty()) {
            // What is open at the end of the file may be closed anywhere, and the rest need not be read to show it.
            let offset = if error.kind == TokenKind::END {
                candidate[candidate.len() - 1].0
            } else {
                self.goal.offset
            };
            let Some(trial) = self.trials.attempt(&candidate, Goal { offset, ..self.goal }) else { break };
            let is_stuck = matches!(trial.outcome, Some(Outcome::Refused(token)) if token.span == error.span);
            let closes_one_of_several = error.kind == TokenKind::END
                && (is_stuck || trial.outcome.is_none())
                && matches!(candidate[..], [(at, Change::Insert(CLOSING_BRACE))] if at < error.after);
            if trial.is_convincing || closes_one_of_several {
                return Break(trial);
            }
            if !is_stuck && self.furthest.as_ref().is_none_or(|furthest| trial.progress > furthest.progress) {
                self.furthest = Some(trial);
            }
        }
        Continue(())
    }
}

//! One run of the LR automaton over the patched source, from a checkpoint and without actions.

use super::indentation::{Fit, Indentation};
use super::patches::{Patch, Reader, Token};
use super::states::{Probe, ReadPoint, Stack, States};
use crate::ast::Arena;
use crate::parser::op;
use crate::parser::table::Table;
use crate::scanner::{Scanner, TokenKind};
use crate::source::Options;

/// All that a run needs to start between two tokens of code, or at the start of the file.
pub(super) struct Checkpoint {
    pub point: ReadPoint,
    line: u32,
    stack: Stack,
    indentation: Indentation,
}

impl Checkpoint {
    pub fn start(options: &Options) -> Self {
        let stack = Stack::new(options.release);
        Self { point: ReadPoint::default(), line: 1, stack, indentation: Indentation::default() }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Accepted,
    Refused(Token),
    TooDeep(Token),
}

pub(super) struct Run<'s> {
    pub scanner: Scanner<'s, &'s Arena>,
    pub reader: Reader<'s>,
    pub stack: Stack,
    pub indentation: Indentation,
    /// That of the last token.
    pub fit: Fit,
    /// Those that this run has passed.
    pub checkpoints: Vec<Checkpoint>,
    table: Table,
    start: usize,
    tokens: usize,
    next_checkpoint: usize,
    /// The number of the token that ends `__halt_compiler();`.
    halt: Option<usize>,
}

impl<'s> Run<'s> {
    pub fn new(scratch: &'s Arena, source: &'s [u8], options: &Options, from: &Checkpoint) -> Self {
        let mut scanner = Scanner::new(source, options, scratch);
        scanner.is_tolerant = true;
        scanner.leave_heredocs_indented();
        if from.point.offset > 0 {
            scanner.resume(from.point.offset, from.line);
        }
        let mut run = Self {
            scanner,
            reader: Reader::from_patch(from.point.patches as usize),
            stack: from.stack.clone(),
            indentation: from.indentation.clone(),
            fit: Fit::Nothing,
            checkpoints: Vec::new(),
            table: Table::of(options.release),
            start: from.point.offset as usize,
            tokens: 0,
            next_checkpoint: 0,
            halt: None,
        };
        run.stack.entries.reserve(32);
        run.schedule_checkpoint();
        run
    }

    /// The next token, which the parser has not yet seen.
    #[inline(always)]
    pub fn read(&mut self, patches: &[Patch]) -> Token {
        self.tokens += 1;
        // The replay reports the errors that the scanner tolerates.
        self.scanner.failure = None;
        self.reader.next(&mut self.scanner, patches)
    }

    /// Gives an outcome if the run ends with this token.
    #[inline(never)]
    pub fn take(&mut self, token: Token) -> Option<Outcome> {
        self.take_inlined(token)
    }

    #[inline(always)]
    fn take_inlined(&mut self, token: Token) -> Option<Outcome> {
        // To the grammar, a comment that runs to the end of the file is no error.
        if token.kind == TokenKind::END && self.scanner.failure.is_some() {
            return Some(Outcome::Refused(token));
        }
        self.fit = self.indentation.observe(&token, self.scanner.source);
        self.stack.next_end = ReadPoint { offset: token.span.end, patches: self.reader.applied as u32 };
        match self.stack.feed(self.table, token.kind) {
            op::SHIFT if self.stack.is_too_deep() => return Some(Outcome::TooDeep(token)),
            op::SHIFT => {}
            op::ACCEPT => return Some(Outcome::Accepted),
            _ => return Some(Outcome::Refused(token)),
        }
        if token.kind == TokenKind::T_HALT_COMPILER || self.halt.is_some() {
            self.follow_halt();
        } else if self.tokens >= self.next_checkpoint && token.is_real() && self.scanner.is_at_code() {
            self.leave_checkpoint();
        }
        None
    }

    pub fn finish(&mut self, patches: &[Patch]) -> Outcome {
        loop {
            let token = self.read(patches);
            if let Some(outcome) = self.take_inlined(token) {
                return outcome;
            }
        }
    }

    /// A measure of the time that the run has taken, in tokens.
    pub fn work(&self) -> usize {
        let bytes = self.scanner.cursor - self.start;
        self.tokens + self.stack.entries.len() / 8 + bytes / 8
    }

    #[cold]
    fn follow_halt(&mut self) {
        if *self.halt.get_or_insert(self.tokens + "();".len()) != self.tokens {
            return;
        }
        let is_outermost = Probe::new(self.table, &self.stack.entries).allows(&[TokenKind::T_CONST]);
        if is_outermost { self.scanner.halt() } else { self.halt = None }
    }

    #[cold]
    fn leave_checkpoint(&mut self) {
        self.schedule_checkpoint();
        if self.scanner.is_in_plain_code() && !self.reader.awaits_gap() {
            let (stack, indentation) = (self.stack.clone(), self.indentation.clone());
            self.checkpoints.push(Checkpoint {
                point: stack.next_end,
                line: self.scanner.line,
                stack,
                indentation,
            });
        }
    }

    /// They lie further apart in deep code and in long files, which bounds their memory.
    fn schedule_checkpoint(&mut self) {
        self.next_checkpoint = self.tokens + 32 + 4 * self.stack.entries.len() + self.scanner.cursor / 1024;
    }
}

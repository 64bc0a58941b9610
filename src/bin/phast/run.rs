//! Runs a command's work on every input, on all cores.

use std::io;
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use indicatif::ProgressBar;
use phast::{Arena, FileError, SyntaxError};

use crate::args::InputArgs;
use crate::inputs::{Input, Inputs};
use crate::ordered::{ClosedPipe, Ordered, Output};
use crate::progress;

/// One input, read.
pub struct Job<'a> {
    pub name: &'a [u8],
    /// Unless it is standard input, or code from the command line.
    pub path: Option<&'a Path>,
    /// Its place among the inputs.
    pub position: usize,
    /// An error if the source is too long to read.
    pub source: Result<&'a [u8], SyntaxError>,
    pub arena: &'a Arena,
    pub is_one_of_many: bool,
}

impl<'a> Job<'a> {
    pub fn parse(&self, options: &phast::Options) -> Result<phast::Tree<'a>, SyntaxError> {
        phast::parse(self.arena, self.source.clone()?, options)
    }

    pub fn text(&self) -> &'a [u8] {
        self.source.as_ref().map_or(&[], |source| source)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Passed,
    Failed,
    Skipped,
    Unreadable,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    pub unreadable: usize,
}

impl Tally {
    pub fn exit_code(self) -> ExitCode {
        ExitCode::from(if self.unreadable > 0 { 2 } else { u8::from(self.failed > 0) })
    }

    fn plus(self, other: Self) -> Self {
        Self {
            passed: self.passed + other.passed,
            failed: self.failed + other.failed,
            skipped: self.skipped + other.skipped,
            unreadable: self.unreadable + other.unreadable,
        }
    }
}

/// Each thread gets its own work from `make_work`. An error from the work ends the whole run, and so does
/// a reader who has left.
pub fn on_all_inputs<Work>(args: &InputArgs, make_work: impl Fn() -> Work + Sync) -> io::Result<Tally>
where
    Work: FnMut(&Job<'_>, &mut Output<'_>) -> io::Result<Verdict>,
{
    on_these_inputs(&Inputs::new(args)?, make_work)
}

/// The same for a command that goes through its inputs twice.
pub fn on_these_inputs<Work>(inputs: &Inputs<'_>, make_work: impl Fn() -> Work + Sync) -> io::Result<Tally>
where
    Work: FnMut(&Job<'_>, &mut Output<'_>) -> io::Result<Verdict>,
{
    run(inputs, ClosedPipe::Stop, make_work)
}

/// The same for a command whose result is its exit status. It goes on without a reader.
pub fn judge_all_inputs<Work>(args: &InputArgs, make_work: impl Fn() -> Work + Sync) -> io::Result<Tally>
where
    Work: FnMut(&Job<'_>, &mut Output<'_>) -> io::Result<Verdict>,
{
    run(&Inputs::new(args)?, ClosedPipe::GoOn, make_work)
}

fn run<Work>(
    inputs: &Inputs<'_>,
    closed_pipe: ClosedPipe,
    make_work: impl Fn() -> Work + Sync,
) -> io::Result<Tally>
where
    Work: FnMut(&Job<'_>, &mut Output<'_>) -> io::Result<Verdict>,
{
    let is_one_of_many = inputs.may_be_many();
    let cores = || inputs.args.jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
    let threads = if is_one_of_many { cores() } else { 1 };
    let bar = ProgressBar::hidden();
    let ordered = Ordered::new(bar.clone(), closed_pipe);
    // The tally cannot tell: a reader may leave before the first file is counted.
    let has_input = AtomicBool::new(false);
    let note = |input: &Input| _ = has_input.fetch_or(!input.is_loop(), Ordering::Relaxed);
    let queue = Mutex::new(inputs.iter().inspect(note).enumerate());

    let worker = || {
        let mut worker = Worker {
            work: make_work(),
            is_one_of_many,
            arena: Arena::new(),
            source: Vec::new(),
            tally: Tally::default(),
        };
        let mut output = ordered.output();
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        while let Some((position, input)) = next() {
            output.begin(position);
            if let Err(error) =
                worker.take(inputs, (position, input), &mut output).and_then(|()| output.end())
            {
                ordered.abort(error);
                break;
            }
            bar.inc(1);
        }
        worker.tally
    };
    let tally = thread::scope(|scope| {
        let (_running, running) = mpsc::channel();
        if is_one_of_many && progress::is_wanted() {
            let bar = &bar;
            scope.spawn(move || progress::show_if_long(bar, inputs, &running));
        }
        // If the system refuses a thread, the others do its share.
        let others: Vec<_> =
            (1..threads).map_while(|_| thread::Builder::new().spawn_scoped(scope, worker).ok()).collect();
        let own = worker();
        others.into_iter().map(|other| other.join().expect("a worker panicked")).fold(own, Tally::plus)
    });
    bar.finish_and_clear();
    ordered.finish()?;
    if !has_input.load(Ordering::Relaxed) {
        inputs.refuse_emptiness()?;
    }
    Ok(tally)
}

struct Worker<Work> {
    work: Work,
    is_one_of_many: bool,
    arena: Arena,
    source: Vec<u8>,
    tally: Tally,
}

impl<Work: FnMut(&Job<'_>, &mut Output<'_>) -> io::Result<Verdict>> Worker<Work> {
    fn take(
        &mut self,
        inputs: &Inputs<'_>,
        (position, mut input): (usize, Input),
        output: &mut Output<'_>,
    ) -> io::Result<()> {
        let (is_loop, is_file) = (input.is_loop(), input.is_file());
        let read = inputs.read(&mut input, &mut self.source);
        let path = is_file.then_some(&*input.name);
        let name = input.name.as_os_str().as_encoded_bytes();
        let source = match read {
            Ok(()) if is_loop => {
                output.complain(name, "skipped: a loop of symbolic links");
                return Ok(());
            }
            Ok(()) => Ok(&self.source[..]),
            Err(FileError::Syntax(error)) => Err(error),
            Err(FileError::Read(error)) => {
                output.complain(name, error);
                self.tally.unreadable += 1;
                return Ok(());
            }
        };
        self.arena.reset();
        match (self.work)(
            &Job { name, path, position, source, arena: &self.arena, is_one_of_many: self.is_one_of_many },
            output,
        )? {
            Verdict::Passed => self.tally.passed += 1,
            Verdict::Failed => self.tally.failed += 1,
            Verdict::Skipped => self.tally.skipped += 1,
            Verdict::Unreadable => self.tally.unreadable += 1,
        }
        Ok(())
    }
}

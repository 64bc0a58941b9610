//! Lets threads write at once while the output keeps the order of the inputs, in bounded memory.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use indicatif::ProgressBar;
use phast::OneLine;

/// An input that has written this much waits for its turn, and then streams.
const MOST_BYTES_OF_ONE: usize = 4 << 20;
const MOST_BYTES_WAITING: usize = 8 << 20;
const MOST_INPUTS_WAITING: usize = 512;

/// What to do when nobody reads standard output any more. It is never an error.
#[derive(Clone, Copy, PartialEq)]
pub enum ClosedPipe {
    Stop,
    GoOn,
}

pub struct Ordered {
    queue: Mutex<Queue>,
    turn_changed: Condvar,
}

struct Queue {
    /// The input whose output comes next.
    turn: usize,
    waiting: BTreeMap<usize, Text>,
    waiting_bytes: usize,
    sleepers: usize,
    stdout: BufWriter<Stdout>,
    is_terminal: bool,
    closed_pipe: ClosedPipe,
    progress: ProgressBar,
    /// Once writing has failed, everyone stops.
    failure: Option<io::Error>,
}

#[derive(Default)]
struct Text {
    out: Vec<u8>,
    messages: String,
}

/// Where the work on one input writes. `write` goes to standard output.
pub struct Output<'o> {
    ordered: &'o Ordered,
    position: usize,
    text: Text,
}

impl Ordered {
    pub fn new(progress: ProgressBar, closed_pipe: ClosedPipe) -> Self {
        let queue = Queue {
            turn: 0,
            waiting: BTreeMap::new(),
            waiting_bytes: 0,
            sleepers: 0,
            is_terminal: io::stdout().is_terminal(),
            stdout: BufWriter::with_capacity(64 << 10, io::stdout()),
            closed_pipe,
            progress,
            failure: None,
        };
        Self { queue: Mutex::new(queue), turn_changed: Condvar::new() }
    }

    pub fn output(&self) -> Output<'_> {
        Output { ordered: self, position: 0, text: Text::default() }
    }

    /// Stops the run for a reason other than writing.
    pub fn abort(&self, error: io::Error) {
        self.lock_when(|_| true).failure.get_or_insert(error);
        self.turn_changed.notify_all();
    }

    pub fn finish(self) -> io::Result<()> {
        let mut queue = self.queue.into_inner().unwrap_or_else(PoisonError::into_inner);
        let failure = queue.failure.or(queue.stdout.flush().map_err(unwritable).err());
        failure.filter(|error| error.kind() != ErrorKind::BrokenPipe).map_or(Ok(()), Err)
    }

    fn lock_when(&self, is_ready: impl Fn(&Queue) -> bool) -> MutexGuard<'_, Queue> {
        let mut queue = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        while queue.failure.is_none() && !is_ready(&queue) {
            queue.sleepers += 1;
            queue = self.turn_changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
            queue.sleepers -= 1;
        }
        queue
    }
}

impl Queue {
    fn print(&mut self, text: &mut Text) -> io::Result<()> {
        if self.failure.is_none() {
            let is_seen = !text.messages.is_empty() || (self.is_terminal && !text.out.is_empty());
            let printed = if is_seen {
                self.progress.clone().suspend(|| self.show(text))
            } else {
                self.stdout.write_all(&text.out)
            };
            let counts = |error: &io::Error| {
                error.kind() != ErrorKind::BrokenPipe || self.closed_pipe == ClosedPipe::Stop
            };
            self.failure = printed.err().filter(counts).map(unwritable);
        }
        text.out.clear();
        text.messages.clear();
        self.failure.as_ref().map_or(Ok(()), |failure| Err(failure.kind().into()))
    }

    fn show(&mut self, text: &Text) -> io::Result<()> {
        self.stdout.write_all(&text.out)?;
        self.stdout.flush()?;
        // With nowhere to report a failure of standard error, the work goes on.
        _ = anstream::stderr().write_all(text.messages.as_bytes());
        Ok(())
    }
}

fn unwritable(error: io::Error) -> io::Error {
    if error.kind() == ErrorKind::BrokenPipe {
        error
    } else {
        io::Error::other(format!("cannot write the output: {error}"))
    }
}

impl Output<'_> {
    /// Starts on the input at `position` in the order.
    pub fn begin(&mut self, position: usize) {
        self.position = position;
    }

    /// Adds to standard error. `text` must already be harmless to a terminal.
    pub fn message(&mut self, text: &str) {
        self.text.messages += text;
    }

    /// A line on standard error about the input `name`.
    pub fn complain(&mut self, name: &[u8], cause: impl ToString) {
        self.message(&format!("phast: {}: {}\n", OneLine(name), OneLine(cause.to_string().as_bytes())));
    }

    /// Hands over all that the input has written.
    pub fn end(&mut self) -> io::Result<()> {
        let has_room = |queue: &Queue| {
            queue.waiting_bytes < MOST_BYTES_WAITING && queue.waiting.len() < MOST_INPUTS_WAITING
        };
        let mut queue = self.ordered.lock_when(|queue| queue.turn == self.position || has_room(queue));
        if queue.turn != self.position && queue.failure.is_none() {
            queue.waiting_bytes += self.text.out.len();
            queue.waiting.insert(self.position, std::mem::take(&mut self.text));
            return Ok(());
        }
        let mut result = queue.print(&mut self.text);
        queue.turn += 1;
        while let Some(mut text) = {
            let turn = queue.turn;
            queue.waiting.remove(&turn)
        } {
            queue.waiting_bytes -= text.out.len();
            result = queue.print(&mut text);
            queue.turn += 1;
        }
        if queue.sleepers > 0 {
            self.ordered.turn_changed.notify_all();
        }
        result
    }
}

/// The turn of a thread that has panicked would never end, and the others would wait for it.
impl Drop for Output<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.ordered.abort(io::Error::other("internal error"));
        }
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.text.out.extend_from_slice(bytes);
        if self.text.out.len() > MOST_BYTES_OF_ONE {
            self.ordered.lock_when(|queue| queue.turn == self.position).print(&mut self.text)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

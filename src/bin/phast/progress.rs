//! The progress bar of a long run.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::inputs::Inputs;

/// A run that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_millis(400);

pub fn is_wanted() -> bool {
    io::stderr().is_terminal()
}

/// Shows `bar` once the run has proved long. The run is over when `running` hangs up.
///
/// The inputs are counted in a walk of their own, so that no list of them is ever kept.
pub fn show_if_long(bar: &ProgressBar, inputs: &Inputs<'_>, running: &Receiver<()>) {
    if running.recv_timeout(PATIENCE) != Err(RecvTimeoutError::Timeout) {
        return;
    }
    let total = inputs.iter().take_while(|_| running.try_recv() == Err(TryRecvError::Empty)).count();
    if let Ok(style) = ProgressStyle::with_template("{wide_bar} {pos}/{len} files, {eta} left") {
        bar.set_style(style);
    }
    bar.set_length(total as u64);
    bar.set_draw_target(ProgressDrawTarget::stderr());
}

//! Keeps users' text from being taken for commands by a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;

use phast::OneLine;

pub static STDOUT_IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());

/// Passes data on as it is to a file or a pipe, and with escapes to a terminal.
pub struct Guarded<W> {
    out: W,
    is_json: bool,
}

impl<W> Guarded<W> {
    pub fn text(out: W) -> Self {
        Self { out, is_json: false }
    }

    pub fn json(out: W) -> Self {
        Self { out, is_json: true }
    }
}

impl<W: Write> Write for Guarded<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !*STDOUT_IS_TERMINAL {
            return self.out.write(bytes);
        }
        for piece in bytes.split_inclusive(|byte| b"\n\t".contains(byte)) {
            let (text, layout) =
                piece.split_at(piece.len() - usize::from(matches!(piece, [.., b'\n' | b'\t'])));
            if self.is_json {
                write!(self.out, "{:#}", OneLine(text))
            } else {
                write!(self.out, "{}", OneLine(text))
            }?;
            self.out.write_all(layout)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

//! Keeps users' text from being taken for commands by a terminal.

use std::fmt::{self, Write as _};
use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;

/// Shows bytes on one line, with escapes for control characters and for what is not UTF-8.
pub struct Harmless<'a>(pub &'a [u8]);

impl fmt::Display for Harmless<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for chunk in self.0.utf8_chunks() {
            for character in chunk.valid().chars() {
                match character {
                    '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                        write!(f, "{}", character.escape_unicode())?
                    }
                    _ if character.is_control() => write!(f, "{}", character.escape_default())?,
                    _ => f.write_char(character)?,
                }
            }
            write!(f, "{}", chunk.invalid().escape_ascii())?;
        }
        Ok(())
    }
}

pub static STDOUT_IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());

/// Passes data on as it is to a file or a pipe, and made harmless to a terminal.
pub struct Guarded<W>(pub W);

impl<W: Write> Write for Guarded<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !*STDOUT_IS_TERMINAL {
            return self.0.write(bytes);
        }
        for piece in bytes.split_inclusive(|byte| b"\n\t".contains(byte)) {
            let (text, layout) =
                piece.split_at(piece.len() - usize::from(matches!(piece, [.., b'\n' | b'\t'])));
            write!(self.0, "{}", Harmless(text))?;
            self.0.write_all(layout)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

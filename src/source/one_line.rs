use std::fmt::{self, Write};

/// Shows source, a message or a file's name on one line, so that no terminal takes it for a command.
///
/// Control characters, changes of direction and bytes that are not UTF-8 become escapes. With `{:#}`, the
/// escapes of characters are JSON's.
///
/// ```
/// assert_eq!(phast::OneLine(b"a\n\x1b[0m\xff").to_string(), r"a\n\x1b[0m\xff");
/// assert_eq!(format!("{:#}", phast::OneLine("\u{202e}".as_bytes())), r"\u202e");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct OneLine<'a>(pub &'a [u8]);

impl fmt::Display for OneLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.utf8_chunks().try_for_each(|chunk| {
            chunk.valid().chars().try_for_each(|character| match u8::try_from(character) {
                _ if is_plain(character) => f.write_char(character),
                _ if f.alternate() => write!(f, "\\u{:04x}", u32::from(character)),
                Ok(byte @ ..0x80) => write!(f, "{}", byte.escape_ascii()),
                _ => write!(f, "{}", character.escape_unicode()),
            })?;
            write!(f, "{}", chunk.invalid().escape_ascii())
        })
    }
}

/// The last two are not allowed in XML, which Graphviz writes.
fn is_plain(character: char) -> bool {
    !character.is_control()
        && !matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

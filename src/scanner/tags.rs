//! Opening and closing tags, and the text outside them.

use super::bytes::byte;
use super::search::Stop;
use super::{Mode, Scanner, State, TokenKind};
use crate::source::Feature;

impl<'a, M: Mode<'a>> Scanner<'a, M> {
    /// A line that runs to the end of the file has matched the NUL byte behind it too.
    pub(super) fn shebang(&mut self) -> TokenKind {
        self.cursor = self.cursor.min(self.source.len());
        self.line += 1;
        self.trivia(TokenKind::T_INLINE_HTML)
    }

    pub(super) fn echo_tag(&mut self) -> TokenKind {
        if M::PARSING { TokenKind::T_ECHO } else { TokenKind::T_OPEN_TAG_WITH_ECHO }
    }

    pub(super) fn open_tag(&mut self) -> TokenKind {
        self.state = State::ST_IN_SCRIPTING;
        self.line += u32::from(matches!(self.text().last(), Some(b'\n' | b'\r')));
        self.trivia(TokenKind::T_OPEN_TAG)
    }

    /// `<?php` with no white space behind it is a whole tag only at the end of the file.
    pub(super) fn bare_open_tag(&mut self) -> TokenKind {
        if self.cursor == self.source.len() {
            return self.open_tag();
        }
        self.keep("<?".len());
        self.short_open_tag()
    }

    pub(super) fn short_open_tag(&mut self) -> TokenKind {
        if self.short_tags { self.open_tag() } else { self.inline_html() }
    }

    /// The parser takes it for a semicolon.
    pub(super) fn close_tag(&mut self) -> TokenKind {
        self.owes_line = self.text().last() != Some(&b'>');
        if M::PARSING { TokenKind(b';') } else { TokenKind::T_CLOSE_TAG }
    }

    pub(super) fn inline_html(&mut self) -> TokenKind {
        if self.has_read_end() {
            return self.end_of_file();
        }
        self.find_code();
        self.word(TokenKind::T_INLINE_HTML, 0)
    }

    /// Moves the cursor to the next opening tag.
    #[inline(always)]
    fn find_code(&mut self) {
        let mut from = self.start;
        loop {
            let (tag, lines) = Stop::OpenTag.find_far(self.source, from);
            self.line += lines;
            if tag == self.source.len() || (tag >= self.cursor && self.opens_code(tag)) {
                self.cursor = tag;
                return;
            }
            from = tag + "<?".len();
        }
    }

    fn opens_code(&self, start: usize) -> bool {
        let is_long_tag = || {
            let ends_well = match self.source.get(start + "<?php".len()) {
                Some(next) => b" \t\n\r".contains(next),
                None => self.release.has(Feature::OpenTagAtEnd),
            };
            ends_well
                && self.source[start..]
                    .get(.."<?php".len())
                    .is_some_and(|tag| tag.eq_ignore_ascii_case(b"<?php"))
        };
        self.short_tags || byte(self.source, start + 2) == b'=' || is_long_tag()
    }
}

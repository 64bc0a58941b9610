//! What the lines of a file say by themselves. They are read as text, since the scanner may be lost in an open string.

use super::indentation::widened;
use crate::source::Span;

/// No line is followed further than this.
const LONGEST_LINE: usize = 4096;

/// A line without the blanks at its ends.
#[derive(Clone, Copy)]
pub(super) struct Line<'s> {
    pub start: u32,
    pub indentation: u32,
    pub text: &'s [u8],
}

impl<'s> Line<'s> {
    /// The one that holds `offset`, as far as it is near.
    pub fn around(source: &'s [u8], offset: u32) -> Self {
        let from = (offset as usize).saturating_sub(LONGEST_LINE);
        let start =
            memchr::memrchr2(b'\n', b'\r', &source[from..offset as usize]).map_or(from, |at| from + at + 1);
        Self::starting(&source[..source.len().min(offset as usize + LONGEST_LINE)], start).0
    }

    /// With the offset of its line break.
    fn starting(source: &'s [u8], start: usize) -> (Self, usize) {
        let end = memchr::memchr2(b'\n', b'\r', &source[start..]).map_or(source.len(), |at| start + at);
        let text = source[start..end].trim_ascii_start();
        let indentation = source[start..end - text.len()].iter().copied().fold(0, widened);
        (Self { start: (end - text.len()) as u32, indentation, text: text.trim_ascii_end() }, end)
    }

    pub fn end(self) -> u32 {
        self.start + self.text.len() as u32
    }

    /// Those after it that are not blank.
    pub fn following(self, source: &'s [u8]) -> impl Iterator<Item = Self> {
        let mut at = Self::starting(source, self.end() as usize).1;
        let lines = std::iter::from_fn(move || {
            let (line, end) = (at < source.len()).then(|| Self::starting(source, at + 1))?;
            at = end;
            Some(line)
        });
        lines.filter(|line| !line.text.is_empty())
    }

    /// Whether it starts a method, a property, a function or a class.
    pub fn declares(self) -> bool {
        const WORDS: &str =
            "public protected private static final abstract readonly function class interface trait enum";
        let word = self.text.split(u8::is_ascii_whitespace).next().unwrap_or_default();
        let is_static_variable = self.text.starts_with(b"static $");
        word.len() < self.text.len()
            && !is_static_variable
            && WORDS.split(' ').any(|it| word.eq_ignore_ascii_case(it.as_bytes()))
    }
}

/// Where the parse is sound again, whatever is open above.
pub(super) struct Anchor {
    /// The start of a declaration at the indentation of its siblings, or the end of the source.
    pub start: u32,
    /// The end of the last line before it that is neither its comment, nor its attribute, nor the `}` of a block
    /// around the damage.
    pub damage_end: u32,
}

/// The first anchor after `damaged` that starts before `limit`. `levels` are the indentations of the open blocks.
pub(super) fn anchor(source: &[u8], damaged: Line<'_>, levels: &[u32], limit: u32) -> Option<Anchor> {
    let (mut damage_end, mut is_in_comment) = (damaged.end(), false);
    for line in damaged.following(source) {
        let is_level = line.indentation <= damaged.indentation && levels.contains(&line.indentation);
        match line.text {
            _ if line.start >= limit => return None,
            _ if is_level && line.declares() => return Some(Anchor { start: line.start, damage_end }),
            [b'/', b'*', ..] => is_in_comment = true,
            [b'*', ..] if is_in_comment => {}
            [b'#', ..] | [b'/', b'/', ..] => {}
            [b'}', ..] if line.indentation < damaged.indentation => {}
            _ => (damage_end, is_in_comment) = (line.end(), false),
        }
    }
    (limit as usize >= source.len()).then_some(Anchor { start: limit, damage_end })
}

/// The end of a statement that starts on `first` and has come as far as `reached`, by its indentation alone.
pub(super) fn statement_end(source: &[u8], first: Line<'_>, reached: Line<'_>) -> u32 {
    let goes_on =
        |line: &Line<'_>| line.indentation + u32::from(b"{}])".contains(&line.text[0])) > first.indentation;
    reached.following(source).take_while(goes_on).last().unwrap_or(reached).end()
}

/// If `line` opens a merge conflict: its marker, and all from the end of its first side to its last marker.
pub(super) fn merge_conflict(source: &[u8], line: Line<'_>) -> Option<[Span; 2]> {
    let is_marker = |line: &Line<'_>, byte: u8| {
        line.indentation == 0
            && line.text.starts_with(&[byte; 7])
            && line.text.get(7).is_none_or(|&next| next == b' ')
    };
    let mut rest = is_marker(&line, b'<').then(|| line.following(source))?;
    let middle = rest.find(|line| is_marker(line, b'=') || is_marker(line, b'|'))?;
    let last = rest.find(|line| is_marker(line, b'>'))?;
    Some([Span::new(line.start, line.end()), Span::new(middle.start, last.end())])
}

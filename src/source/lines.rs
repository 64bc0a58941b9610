//! Offsets to lines and columns, and back.

/// What a column counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ColumnUnit {
    /// Bytes.
    #[default]
    Bytes,
    /// Unicode code points. A byte that is not part of valid UTF-8 counts as one.
    Characters,
    /// UTF-16 code units, as in the Language Server Protocol. Otherwise as for characters.
    Utf16,
}

impl ColumnUnit {
    /// The unit that is called `bytes`, `characters` or `utf-16`.
    pub fn from_name(name: impl AsRef<[u8]>) -> Option<Self> {
        match name.as_ref() {
            b"bytes" => Some(Self::Bytes),
            b"characters" => Some(Self::Characters),
            b"utf-16" => Some(Self::Utf16),
            _ => None,
        }
    }
}

/// A line and a column, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line. As in PHP, each of `\n`, `\r\n` and `\r` ends one.
    pub line: u32,
    /// The column, in the [`ColumnUnit`] of the [`Lines`].
    pub column: u32,
}

/// The lines of a source. Making it reads the source once; a look-up is then quick on a line of any length.
///
/// ```
/// use phast::{ColumnUnit, Lines, Position};
///
/// let source = "<?php\n'😀' . $a;".as_bytes();
/// let position = |unit| Lines::new(source, unit).position(15);
/// assert_eq!(position(ColumnUnit::Bytes), Position { line: 2, column: 10 });
/// assert_eq!(position(ColumnUnit::Characters), Position { line: 2, column: 7 });
/// assert_eq!(position(ColumnUnit::Utf16), Position { line: 2, column: 8 });
/// assert_eq!(Lines::new(source, ColumnUnit::Utf16).offset(Position { line: 2, column: 8 }), Some(15));
/// ```
#[derive(Clone, Debug)]
pub struct Lines<'a> {
    source: &'a [u8],
    unit: ColumnUnit,
    starts: Vec<u32>,
    /// The units before each block. Empty if every byte is one unit.
    units_before_block: Vec<u32>,
}

const BLOCK: usize = 32;

impl<'a> Lines<'a> {
    /// Reads `source`, up to [`MAX_SOURCE_BYTES`](crate::MAX_SOURCE_BYTES).
    pub fn new(source: &'a [u8], unit: ColumnUnit) -> Self {
        let source = &source[..source.len().min(super::MAX_SOURCE_BYTES as usize)];
        let ends_line = |&at: &usize| source[at] == b'\n' || source.get(at + 1) != Some(&b'\n');
        let ends = memchr::memchr2_iter(b'\n', b'\r', source).filter(ends_line);
        let starts = std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect();
        let mut lines = Self { source, unit, starts, units_before_block: Vec::new() };
        if unit != ColumnUnit::Bytes && !source.is_ascii() {
            let mut total = 0;
            for start in (0..=source.len()).step_by(BLOCK) {
                lines.units_before_block.push(total);
                total += lines.units_in(start, source.len().min(start + BLOCK));
            }
        }
        lines
    }

    /// Where the byte at `offset` stands. An offset past the source is taken for its end.
    pub fn position(&self, offset: u32) -> Position {
        let offset = offset.min(self.source.len() as u32);
        let line = self.starts.partition_point(|&start| start <= offset);
        let column = self.units_before(offset) - self.units_before(self.starts[line - 1]) + 1;
        Position { line: line as u32, column }
    }

    /// The offset of a position, if the source has that line. A column past the end of its line is taken
    /// for the end, and one inside a character for the start of the next.
    pub fn offset(&self, position: Position) -> Option<u32> {
        let line = (position.line as usize).checked_sub(1)?;
        let mut low = *self.starts.get(line)?;
        let next = self.starts.get(line + 1).map_or(self.source.len(), |&next| next as usize);
        let line_break =
            self.source[low as usize..next].iter().rev().take_while(|byte| b"\r\n".contains(byte));
        let mut high = (next - line_break.count()) as u32;
        let wanted = self.units_before(low).saturating_add(position.column.saturating_sub(1));
        while low < high {
            let middle = low.midpoint(high);
            if self.units_before(middle) < wanted { low = middle + 1 } else { high = middle }
        }
        (low..).find(|&at| {
            at as usize >= next || self.unit == ColumnUnit::Bytes || self.units_of(at as usize) > 0
        })
    }

    fn units_before(&self, offset: u32) -> u32 {
        let (offset_in_source, block) = (offset as usize, offset as usize / BLOCK);
        let before_block = self.units_before_block.get(block);
        before_block.map_or(offset, |before| before + self.units_in(block * BLOCK, offset_in_source))
    }

    fn units_in(&self, start: usize, end: usize) -> u32 {
        if self.source[start..end].is_ascii() {
            return (end - start) as u32;
        }
        (start..end).map(|at| self.units_of(at)).sum()
    }

    /// A character's first byte has all its units.
    fn units_of(&self, at: usize) -> u32 {
        let is_continuation = |at: usize| self.source[at] & 0xc0 == 0x80;
        let Some(first) = (at.saturating_sub(3)..=at).rfind(|&first| !is_continuation(first)) else {
            return 1;
        };
        let len = self.source[first].leading_ones() as usize;
        let is_valid = self.source.get(first..first + len).is_some_and(|bytes| str::from_utf8(bytes).is_ok());
        match at - first {
            0 if is_valid && len == 4 && self.unit == ColumnUnit::Utf16 => 2,
            inside @ 1.. if is_valid && inside < len => 0,
            _ => 1,
        }
    }
}

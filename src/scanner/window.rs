//! Bitmaps of the bytes around the cursor.
//!
//! The scanner spends its time waiting: each token's end decides where the next is read. With the
//! bytes classified in bulk beforehand, the end of a word or of white space is one shift away.

use wide::u8x16;

use super::bytes::{BLOCK, block, equal, line_ends};
use super::generated::{blank_bytes, word_bytes};

/// How far the cursor may move before the window follows.
const REACH: usize = 1024;
/// A look-up gives at least this many bits.
pub(super) const SIGHT: usize = 56;
/// Beyond the reach there is room for white space and then a word.
const BYTES: usize = REACH + 128;

type Bitmap = [[u8; 2]; BYTES / BLOCK + 8];

#[derive(Clone)]
pub(super) struct Window {
    start: usize,
    words: Bitmap,
    blanks: Bitmap,
    line_ends: Bitmap,
    string_stops: Bitmap,
}

impl Window {
    pub fn new() -> Self {
        let empty = [[0; 2]; _];
        Self { start: usize::MAX / 2, words: empty, blanks: empty, line_ends: empty, string_stops: empty }
    }

    /// Makes look-ups valid from `at` up to twice the sight.
    #[inline(always)]
    pub fn follow(&mut self, source: &[u8], at: usize) {
        if at.wrapping_sub(self.start) >= REACH {
            self.move_to(source, at);
        }
    }

    #[cold]
    #[inline(never)]
    fn move_to(&mut self, source: &[u8], start: usize) {
        self.start = start;
        let rest = source.get(start..).unwrap_or_default();
        let (whole, _) = rest[..rest.len().saturating_sub(1).min(BYTES)].as_chunks::<BLOCK>();
        let (nexts, _) = rest.get(1..).unwrap_or_default().as_chunks::<BLOCK>();
        for (index, (&here, &next)) in whole.iter().zip(nexts).enumerate() {
            self.classify(index, u8x16::from_array(here), u8x16::from_array(next));
        }
        // No run goes on past the end of the source, so two more blocks are enough.
        for index in (whole.len()..BYTES / BLOCK).take(2) {
            self.classify(index, block(rest, index * BLOCK), block(rest, index * BLOCK + 1));
        }
    }

    #[inline(always)]
    fn classify(&mut self, index: usize, here: u8x16, next: u8x16) {
        let bits = |set: u32| (set as u16).to_le_bytes();
        self.words[index] = bits(word_bytes(here).to_bitmask());
        self.blanks[index] = bits(blank_bytes(here).to_bitmask());
        self.line_ends[index] = bits(line_ends(here, next));
        let below_space = here.min(u8x16::splat(b'\r')).simd_eq(here);
        self.string_stops[index] = bits((equal(here, b'\'') | equal(here, b'\\') | below_space).to_bitmask());
    }

    #[inline(always)]
    fn bits(&self, bitmap: &Bitmap, at: usize) -> u64 {
        let offset = at - self.start;
        let bytes = bitmap.as_flattened()[offset / 8..].first_chunk().copied().unwrap_or_default();
        u64::from_le_bytes(bytes) >> (offset % 8)
    }

    /// How many bytes of a word follow from `at`. The count is exact if it is under the sight.
    #[inline(always)]
    pub fn word_len(&self, at: usize) -> usize {
        self.bits(&self.words, at).trailing_ones() as usize
    }

    /// The same for white space.
    #[inline(always)]
    pub fn blank_len(&self, at: usize) -> usize {
        self.bits(&self.blanks, at).trailing_ones() as usize
    }

    /// The same for bytes that need no care in single quotes.
    #[inline(always)]
    pub fn plain_len(&self, at: usize) -> usize {
        self.bits(&self.string_stops, at).trailing_zeros() as usize
    }

    /// The line breaks among `len` bytes from `at`, which must be within sight.
    #[inline(always)]
    pub fn line_breaks(&self, at: usize, len: usize) -> u32 {
        let ends = self.bits(&self.line_ends, at) & ((1 << len) - 1);
        u8::try_from(ends).map_or_else(|_| many_bits(ends), |few| super::bytes::count_bits(few.into()))
    }
}

#[cold]
fn many_bits(bits: u64) -> u32 {
    bits.count_ones()
}

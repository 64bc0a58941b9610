//! Bitmaps of the bytes around the cursor. All the scanner's SIMD is here.
//!
//! A scanner spends its time waiting: each token's end decides where the next is read. With the bytes
//! classified in bulk beforehand, the end of a word, a string or white space is one shift away.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

use super::generated::{blank_bytes, word_bytes};

const BLOCK: usize = 64;
const BYTES: usize = 2048;
/// A look-up gives at least this many bits.
pub(super) const EXACT_BITS: usize = 56;
/// How far the cursor may move in the window before that moves. The rest is room for white space and then a word.
const MAX_OFFSET: usize = BYTES - 2 * BLOCK;

/// The bytes whose bits a bitmap sets.
#[derive(Clone, Copy)]
pub(super) enum Stop {
    /// All but the bytes of a word.
    WordEnd,
    /// All but white space.
    BlanksEnd,
    /// The last byte of a line break.
    LineEnd,
    /// The start of `*/`.
    CommentEnd,
    /// The start of `<?`.
    OpenTag,
    /// `'`, `\` and line breaks.
    InSingleQuotes,
    /// `"`, a backtick, `$`, `{`, `\` and line breaks.
    InDoubleQuotes,
}

#[derive(Clone)]
pub(super) struct Window {
    start: usize,
    bitmaps: [[[u8; BLOCK / 8]; BYTES / BLOCK + 1]; 7],
}

impl Window {
    pub fn new() -> Self {
        Self { start: usize::MAX / 2, bitmaps: [[[0; _]; _]; _] }
    }

    /// Moves the window to `at` if it must, so that white space and then a word can be looked up from there.
    /// Gives the offset of `at` in the window.
    #[inline(always)]
    fn cover(&mut self, source: &[u8], at: usize) -> usize {
        let offset = at.wrapping_sub(self.start);
        if offset < MAX_OFFSET {
            return offset;
        }
        self.move_to(source, at);
        0
    }

    #[cold]
    #[inline(never)]
    fn move_to(&mut self, source: &[u8], start: usize) {
        self.start = start;
        dispatch!(Level::new(), simd => self.classify(simd, source.get(start..).unwrap_or_default()));
    }

    /// Past the source there are NUL bytes, as far as a look-up from its end can see.
    #[inline(always)]
    fn classify<S: Simd>(&mut self, simd: S, rest: &[u8]) {
        let whole = (rest.len().saturating_sub(1) / BLOCK).min(BYTES / BLOCK);
        for index in 0..whole {
            self.classify_block(simd, index, &rest[index * BLOCK..][..=BLOCK]);
        }
        if whole < BYTES / BLOCK {
            let (tail, mut padded) = (&rest[whole * BLOCK..], [0; 3 * BLOCK + 1]);
            padded[..tail.len()].copy_from_slice(tail);
            for (index, at) in (whole..BYTES / BLOCK).zip([0, BLOCK, 2 * BLOCK]) {
                self.classify_block(simd, index, &padded[at..][..=BLOCK]);
            }
        }
    }

    /// `bytes` is a block and the byte after it.
    #[inline(always)]
    fn classify_block<S: Simd>(&mut self, simd: S, index: usize, bytes: &[u8]) {
        let (here, next) = (u8x64::from_slice(simd, &bytes[..BLOCK]), u8x64::from_slice(simd, &bytes[1..]));
        let (line_feeds, returns) = (here.simd_eq(b'\n'), here.simd_eq(b'\r'));
        let in_any_quotes = line_feeds | returns | here.simd_eq(b'\\');
        let quotes = here.simd_eq(b'"') | here.simd_eq(b'`');
        let bitmaps = [
            !word_bytes(here).to_bitmask(),
            !blank_bytes(here).to_bitmask(),
            (line_feeds | (returns & !next.simd_eq(b'\n'))).to_bitmask(),
            (here.simd_eq(b'*') & next.simd_eq(b'/')).to_bitmask(),
            (here.simd_eq(b'<') & next.simd_eq(b'?')).to_bitmask(),
            (in_any_quotes | here.simd_eq(b'\'')).to_bitmask(),
            (in_any_quotes | quotes | here.simd_eq(b'$') | here.simd_eq(b'{')).to_bitmask(),
        ];
        for (bitmap, bits) in self.bitmaps.iter_mut().zip(bitmaps) {
            bitmap[index] = bits.to_le_bytes();
        }
    }

    /// One bit for each byte from `offset` in the window. Only the first [`EXACT_BITS`] are sure to be there.
    #[inline(always)]
    fn bits(&self, stop: Stop, offset: usize) -> u64 {
        debug_assert!(offset <= BYTES - BLOCK);
        let bytes = self.bitmaps[stop as usize].as_flattened()[offset % BYTES / 8..].first_chunk();
        u64::from_le_bytes(bytes.copied().unwrap_or_default()) >> (offset % 8)
    }

    /// How far it is to the next stop from `at`, which must be in the window. It is exact under [`EXACT_BITS`].
    #[inline(always)]
    pub fn distance(&self, stop: Stop, at: usize) -> usize {
        self.bits(stop, at.wrapping_sub(self.start)).trailing_zeros() as usize
    }

    /// The distance from any `at` to the next stop, and the line breaks on the way, if one look-up reaches it.
    #[inline(always)]
    pub fn find_nearby(&mut self, stop: Stop, source: &[u8], at: usize) -> Option<(usize, u32)> {
        let offset = self.cover(source, at);
        let (distance, line_ends) =
            (self.bits(stop, offset).trailing_zeros(), self.bits(Stop::LineEnd, offset));
        (distance < EXACT_BITS as u32).then(|| (distance as usize, count_first(line_ends, distance as usize)))
    }

    /// As [`find`](Self::find), and also gives the number of line breaks on the way.
    #[inline(always)]
    pub fn find_counting_lines(&mut self, stop: Stop, source: &[u8], mut at: usize) -> (usize, u32) {
        let mut lines = 0;
        while at < source.len() {
            if let Some((distance, last_lines)) = self.find_nearby(stop, source, at) {
                return (at + distance, lines + last_lines);
            }
            lines += count_first(self.bits(Stop::LineEnd, at - self.start), EXACT_BITS);
            at += EXACT_BITS;
        }
        (source.len(), lines)
    }

    /// The next stop from `at` however far it is, or else the end of the source.
    #[inline(always)]
    pub fn find(&mut self, stop: Stop, source: &[u8], at: usize) -> usize {
        self.find_counting_lines(stop, source, at).0
    }
}

/// How many of the lowest `len` bits are set.
#[inline(always)]
fn count_first(bits: u64, len: usize) -> u32 {
    (bits & ((1 << len) - 1)).count_ones()
}

/// Runs `scan` with x86's newer instructions for counting bits, if the processor has them. It must be inlined.
#[inline(always)]
pub fn with_bit_instructions<T>(scan: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Level::new().as_avx2() {
        return avx2.vectorize(scan);
    }
    scan()
}

/// For the generated classes of bytes.
#[inline(always)]
pub(super) fn between<S: Simd>(block: u8x64<S>, first: u8, last: u8) -> mask8x64<S> {
    if first == last { block.simd_eq(first) } else { (block - first).simd_le(last - first) }
}

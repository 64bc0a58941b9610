//! Reads the source sixteen bytes at a time. Past its end there are NUL bytes.

use wide::u8x16;

pub(super) const BLOCK: usize = 16;

#[inline(always)]
pub(super) fn byte(source: &[u8], at: usize) -> u8 {
    source.get(at).copied().unwrap_or(0)
}

#[inline(always)]
pub(super) fn block(source: &[u8], at: usize) -> u8x16 {
    // An offset fits in 32 bits. Saying so spares a check for overflow.
    let at = at as u32 as usize;
    match source.get(at..at + BLOCK).and_then(<[u8]>::as_array) {
        Some(array) => u8x16::from_array(*array),
        None => u8x16::from_array(last_block(source, at).to_le_bytes()),
    }
}

/// Gives a number, since an array would come back through memory and slow the common path too.
#[cold]
#[inline(never)]
fn last_block(source: &[u8], at: usize) -> u128 {
    let (rest, mut array) = (source.get(at..).unwrap_or_default(), [0; BLOCK]);
    array[..rest.len()].copy_from_slice(rest);
    u128::from_le_bytes(array)
}

#[inline(always)]
pub(super) fn equal(block: u8x16, byte: u8) -> u8x16 {
    block.simd_eq(u8x16::splat(byte))
}

#[inline(always)]
pub(super) fn between(block: u8x16, first: u8, last: u8) -> u8x16 {
    let from_first = block - u8x16::splat(first);
    from_first.min(u8x16::splat(last - first)).simd_eq(from_first)
}

/// Right for letters only.
#[inline(always)]
pub(super) fn lower_case(block: u8x16) -> u8x16 {
    block | u8x16::splat(0x20)
}

/// The first offset from `at` whose byte `is_skipped` leaves without its top bit. It must do so for NUL.
#[inline(always)]
pub(super) fn skip(source: &[u8], mut at: usize, is_skipped: impl Fn(u8x16) -> u8x16) -> usize {
    loop {
        let skipped = is_skipped(block(source, at)).to_bitmask();
        if skipped != 0xffff {
            return at + skipped.trailing_ones() as usize;
        }
        at += BLOCK;
    }
}

#[cold]
#[inline(never)]
pub(super) fn skip_far(source: &[u8], at: usize, is_skipped: impl Fn(u8x16) -> u8x16) -> usize {
    skip(source, at, is_skipped)
}

pub(super) fn skip_slowly(source: &[u8], at: usize, is_skipped: impl Fn(u8) -> bool) -> usize {
    at + source.iter().skip(at).take_while(|&&byte| is_skipped(byte)).count()
}

/// The first offset from `at` that holds one of `wanted`, or else the end of the source.
#[inline(always)]
pub(super) fn find<const N: usize>(source: &[u8], mut at: usize, wanted: [u8; N]) -> usize {
    while at < source.len() {
        let block = block(source, at);
        let found = wanted.iter().fold(u8x16::ZERO, |found, &byte| found | equal(block, byte)).to_bitmask();
        if found != 0 {
            return at + found.trailing_zeros() as usize;
        }
        at += BLOCK;
    }
    source.len()
}

/// The first sixteen bytes of a word, without letter case.
#[inline(always)]
pub(super) fn folded_word(source: &[u8], start: usize, end: usize) -> u128 {
    static PREFIXES: [u128; BLOCK + 1] = {
        let (mut prefixes, mut len) = ([0; BLOCK + 1], 1);
        while len <= BLOCK {
            prefixes[len] = prefixes[len - 1] << 8 | 0xff;
            len += 1;
        }
        prefixes
    };
    let start = start as u32 as usize;
    let bytes = source.get(start..start + BLOCK).and_then(<[u8]>::as_array);
    let bytes = bytes.map_or_else(|| last_block(source, start), |bytes| u128::from_le_bytes(*bytes));
    (bytes | u128::from_le_bytes([0x20; BLOCK])) & PREFIXES[BLOCK.min(end - start)]
}

/// The line breaks in `text`. Each of `\n`, `\r\n` and `\r` is one.
pub(super) fn line_breaks(text: &[u8]) -> u32 {
    let is_lone = |at: &usize| text.get(at + 1) != Some(&b'\n');
    (memchr::memchr_iter(b'\n', text).count() + memchr::memchr_iter(b'\r', text).filter(is_lone).count())
        as u32
}

/// One bit for each byte of the block at `at` that ends a line.
#[inline(always)]
pub(super) fn line_ends(here: u8x16, next: u8x16) -> u32 {
    (equal(here, b'\n') | (equal(here, b'\r') & !equal(next, b'\n'))).to_bitmask()
}

/// The set bits among the lowest sixteen. Plain x86-64 has no instruction for it.
#[inline(always)]
pub(super) fn count_bits(bits: u32) -> u32 {
    static COUNTS: [u8; 256] = {
        let (mut counts, mut byte) = ([0; 256], 0);
        while byte < 256 {
            counts[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        counts
    };
    u32::from(COUNTS[bits as usize & 0xff]) + u32::from(COUNTS[(bits >> 8) as usize & 0xff])
}

#[inline(always)]
pub(super) fn starts_label(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_' || byte >= 0x80
}

#[inline(always)]
pub(super) fn continues_label(byte: u8) -> bool {
    starts_label(byte) || byte.is_ascii_digit()
}

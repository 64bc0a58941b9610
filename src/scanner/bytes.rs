//! Reads single bytes and words. Past the end of the source there are NUL bytes.

use super::generated::{LABEL_PART, LABEL_START};
use crate::source::Release;

#[inline(always)]
pub(super) fn byte(source: &[u8], at: usize) -> u8 {
    let Some(&byte) = source.get(at) else {
        std::hint::cold_path();
        return 0;
    };
    byte
}

/// So many bytes from `at`, if the source has them.
#[inline(always)]
pub(super) fn bytes_at(source: &[u8], at: usize, len: usize) -> Option<&[u8]> {
    // An offset has 32 bits. Saying so spares a check for overflow.
    let at = at as u32 as usize;
    source.get(at..at + len)
}

/// The first offset from `at` whose byte is not skipped, or else the end of the source.
#[inline(always)]
pub(super) fn skip(source: &[u8], mut at: usize, is_skipped: impl Fn(u8) -> bool) -> usize {
    while source.get(at).is_some_and(|&byte| is_skipped(byte)) {
        at += 1;
    }
    at
}

/// The first sixteen bytes of a word, without letter case.
#[inline(always)]
pub(super) fn folded_word(source: &[u8], start: usize, end: usize) -> u128 {
    static PREFIXES: [u128; 17] = {
        let (mut prefixes, mut len) = ([0; 17], 1);
        while len <= 16 {
            prefixes[len] = prefixes[len - 1] << 8 | 0xff;
            len += 1;
        }
        prefixes
    };
    let bytes = bytes_at(source, start, 16).and_then(<[u8]>::first_chunk);
    let bytes = if let Some(bytes) = bytes { u128::from_le_bytes(*bytes) } else { last_bytes(source, start) };
    (bytes | u128::from_le_bytes([0x20; 16])) & PREFIXES[(end - start).min(16)]
}

#[cold]
#[inline(never)]
fn last_bytes(source: &[u8], start: usize) -> u128 {
    source[start..].iter().rev().fold(0, |bytes, &byte| bytes << 8 | u128::from(byte))
}

/// The line breaks in `text`. Each of `\n`, `\r\n` and `\r` is one.
pub(crate) fn line_breaks(text: &[u8]) -> u32 {
    let is_lone = |at: &usize| text.get(at + 1) != Some(&b'\n');
    (memchr::memchr_iter(b'\n', text).count() + memchr::memchr_iter(b'\r', text).filter(is_lone).count())
        as u32
}

/// Whether a name may start with `byte`: `LABEL_START` in the `.l`.
#[inline(always)]
pub fn starts_label(byte: u8, release: Release) -> bool {
    LABEL_START[usize::from(byte)] & release.bit() != 0
}

/// Whether a name may go on with `byte`: `LABEL_PART` in the `.l`.
#[inline(always)]
pub fn continues_label(byte: u8, release: Release) -> bool {
    LABEL_PART[usize::from(byte)] & release.bit() != 0
}

/// How the file ends its first line. A lone `\r` counts only if there is no `\n` at all.
pub(crate) fn line_break_of(source: &[u8]) -> &'static str {
    match memchr::memchr(b'\n', source).map(|at| &source[..at]) {
        Some([.., b'\r']) => "\r\n",
        None if source.contains(&b'\r') => "\r",
        _ => "\n",
    }
}

//! Finds the end of a word, a string, a comment, HTML or white space, a vector of bytes at a time. All the scanner's SIMD
//! is here.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use super::bytes::bytes_at;
use super::generated::{blank_bytes, word_bytes};

/// The bytes in the shortest vector and in the widest.
const SHORTEST: usize = 16;
const WIDEST: usize = 64;

/// Where a search ends.
#[derive(Clone, Copy)]
pub(super) enum Stop {
    /// All but the bytes of a word.
    WordEnd,
    /// All but white space.
    BlanksEnd,
    /// The start of `*/`.
    CommentEnd,
    /// The start of `<?`.
    OpenTag,
    /// `'`, `\` and line breaks.
    InSingleQuotes,
    /// `"`, a backtick, `$`, `{`, `\` and line breaks.
    InDoubleQuotes,
}

/// A short vector of each byte.
///
/// Given constants, LLVM keeps a dozen of them in registers, and loads them all again after each call that the parser
/// makes. Behind a reference that it cannot see through, each stays an operand of its comparison.
#[repr(align(16))]
pub(super) struct Splats([[u8; SHORTEST]; 256]);

impl Splats {
    pub fn get() -> &'static Self {
        static SPLATS: Splats = {
            let (mut splats, mut byte) = ([[0; _]; _], 0);
            while byte < splats.len() {
                splats[byte] = [byte as u8; _];
                byte += 1;
            }
            Splats(splats)
        };
        std::hint::black_box(&SPLATS)
    }

    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, byte: u8) -> u8x16<S> {
        u8x16::from_slice(simd, &self.0[usize::from(byte)])
    }
}

/// The short vectors that every processor has. They need no check, and so can be inlined anywhere.
#[inline(always)]
fn baseline() -> impl Simd {
    cfg_select! {
        target_arch = "x86_64" => Level::baseline().as_sse2().expect("every x86-64 has SSE2"),
        target_arch = "aarch64" => Level::baseline().as_neon().expect("every AArch64 has Neon"),
        _ => fearless_simd::Fallback::new(),
    }
}

impl Stop {
    /// The next stop from `at`, or else the end of the source, and the line breaks on the way.
    #[inline(always)]
    pub fn find(self, source: &[u8], at: usize, splats: &Splats) -> (usize, u32) {
        self.find_by(
            baseline(),
            source,
            at,
            #[inline(always)]
            |byte| splats.of(baseline(), byte),
        )
    }

    /// The same with the processor's widest vectors, for a stop that is often far away.
    #[inline(always)]
    pub fn find_far(self, source: &[u8], at: usize) -> (usize, u32) {
        #[inline(always)]
        fn by_widest<S: Simd>(simd: S, stop: Stop, source: &[u8], at: usize) -> (usize, u32) {
            stop.find_by(
                simd,
                source,
                at,
                #[inline(always)]
                |byte| S::u8s::splat(simd, byte),
            )
        }
        #[inline(never)]
        fn dispatched<const IS_TAG: bool>(source: &[u8], at: usize) -> (usize, u32) {
            dispatch!(Level::new(), simd => by_widest(simd, if IS_TAG { Stop::OpenTag } else { Stop::CommentEnd }, source, at))
        }
        match self {
            Self::OpenTag => dispatched::<true>(source, at),
            Self::CommentEnd => dispatched::<false>(source, at),
            _ => self.find(source, at, Splats::get()),
        }
    }

    #[inline(always)]
    fn find_by<S: Simd, V: Bytes<S>>(
        self,
        simd: S,
        source: &[u8],
        mut at: usize,
        splat: impl Fn(u8) -> V + Copy,
    ) -> (usize, u32) {
        let mut lines = 0;
        loop {
            // The first has one bit for each stop, and the second one for the last byte of each line break.
            let (stops, line_ends) = match bytes_at(source, at, V::LEN + 1) {
                Some(bytes) => self.classify(simd, bytes, splat),
                None => {
                    let (stops, line_ends) = self.classify(simd, &padded_end(source, at), splat);
                    at = at.min(source.len());
                    (stops | 1_u64.unbounded_shl((source.len() - at) as u32), line_ends)
                }
            };
            if stops != 0 {
                return (
                    at + stops.trailing_zeros() as usize,
                    lines + (line_ends & (stops - 1) & !stops).count_ones(),
                );
            }
            (at, lines) = (at + V::LEN, lines + line_ends.count_ones());
        }
    }

    /// `bytes` is a vector and the byte after it.
    #[inline(always)]
    fn classify<S: Simd, V: Bytes<S>>(
        self,
        simd: S,
        bytes: &[u8],
        splat: impl Fn(u8) -> V + Copy,
    ) -> (u64, u64) {
        let (here, next) = (V::from_slice(simd, &bytes[..V::LEN]), V::from_slice(simd, &bytes[1..=V::LEN]));
        let (is, is_before) = (
            #[inline(always)]
            |byte| here.simd_eq(splat(byte)),
            #[inline(always)]
            |byte| next.simd_eq(splat(byte)),
        );
        let in_any_quotes = is(b'\n') | is(b'\r') | is(b'\\');
        let stops = match self {
            Self::WordEnd => !word_bytes(here, splat),
            Self::BlanksEnd => !blank_bytes(here, splat),
            Self::CommentEnd => is(b'*') & is_before(b'/'),
            Self::OpenTag => is(b'<') & is_before(b'?'),
            Self::InSingleQuotes => in_any_quotes | is(b'\''),
            Self::InDoubleQuotes => in_any_quotes | is(b'"') | is(b'`') | is(b'$') | is(b'{'),
        };
        (stops.to_bitmask(), (is(b'\n') | (is(b'\r') & !is_before(b'\n'))).to_bitmask())
    }
}

/// A vector of bytes, of any width.
pub(super) trait Bytes<S: Simd>: SimdInt<S, Element = u8> {}

impl<S: Simd, V: SimdInt<S, Element = u8>> Bytes<S> for V {}

/// What is left of the source from `at`, which is at most one vector, and then NUL bytes.
#[cold]
#[inline(never)]
fn padded_end(source: &[u8], at: usize) -> [u8; WIDEST + 1] {
    let (rest, mut padded) = (source.get(at..).unwrap_or_default(), [0; _]);
    padded[..rest.len()].copy_from_slice(rest);
    padded
}

/// Runs `scan` with x86's newer instructions, if the processor has them. It must be inlined.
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
pub(super) fn between<S: Simd, V: Bytes<S>>(
    block: V,
    first: u8,
    last: u8,
    splat: impl Fn(u8) -> V,
) -> V::Mask {
    match (first, last) {
        _ if first == last => block.simd_eq(splat(first)),
        (0x80, 0xff) => block.simd_ge(0x80),
        _ => (block - splat(first)).simd_le(splat(last - first)),
    }
}

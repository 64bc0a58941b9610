//! What the fuzz targets share.

#[allow(missing_docs)]
#[path = "../tests/invariants/mod.rs"]
pub mod invariants;

use phast::{Options, Release};

/// Checks all but the last byte of `input`, which picks the options. A line feed gives the default ones.
pub fn with_options(input: &[u8], check: fn(&[u8], &Options)) {
    let Some((last, source)) = input.split_last() else { return };
    let choice = usize::from(last ^ b'\n');
    let release = Release::ALL[(Release::default() as usize + choice) % Release::ALL.len()];
    check(source, &Options::default().release(release).short_tags(choice < 128));
}

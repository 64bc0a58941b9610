//! Random edits to a file, with and without comments between its tokens.
#![no_main]

use phast_fuzz::{invariants, with_options};

libfuzzer_sys::fuzz_target!(|input: &[u8]| with_options(input, invariants::edit));

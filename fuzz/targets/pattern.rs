//! A pattern, code to search and a replacement, with NULs between them.
#![no_main]

use phast_fuzz::{invariants, with_options};

libfuzzer_sys::fuzz_target!(|input: &[u8]| with_options(input, invariants::pattern));

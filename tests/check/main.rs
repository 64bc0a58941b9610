//! The check, in the library and as a command. No test here needs PHP.

mod cases;
mod command;
mod library;
mod releases;
mod scale;
#[path = "../invariants/sharing.rs"]
mod sharing;
#[path = "../support/mod.rs"]
mod support;

use phast::{Arena, Options, Release, Report};

fn check(code: &str, release: Release) -> Report {
    phast::check(&Arena::new(), code.as_bytes(), "a.php", &Options::default().release(release))
}

//! Comments, walking, building, printing and rewriting.

mod building;
mod combined_edits;
mod edits_as_code;
#[path = "../invariants/mod.rs"]
mod invariants;
mod json;
mod minimal_edits;
mod printing;
mod respacing;
mod rewriting;
mod sizes;
mod tools;
mod walking;

use phast::{Arena, Options, Release, Tree};

fn parse<'a>(arena: &'a Arena, source: &'a str, release: Release) -> Tree<'a> {
    phast::parse(arena, source.as_bytes(), &Options::default().release(release)).expect(source)
}

fn text(bytes: impl Into<Vec<u8>>) -> String {
    String::from_utf8(bytes.into()).unwrap()
}

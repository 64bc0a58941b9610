//! Times phast beside its peers, and prints the tables of docs/performance.md.

mod bindings;
mod corpus;
mod flow;
mod names;
mod parsing;
mod php;
mod printing;
mod race;
mod recovery;
mod table;

use anyhow::Result;
use corpus::Corpus;

type Section = fn(&[Corpus]) -> Result<()>;

const SECTIONS: &[(&str, Section)] = &[
    ("parse", parsing::parse),
    ("walk", parsing::walk),
    ("memory", parsing::memory),
    ("releases", parsing::releases),
    ("tokens", parsing::tokens),
    ("recovery", recovery::recovery),
    ("bindings", bindings::bindings),
    ("printing", printing::print),
    ("names", names::resolve),
    ("flow", flow::graphs),
];

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let corpora = corpus::load_all()?;
    for (name, section) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|word| name.contains(word)) {
            section(&corpora)?;
        }
    }
    Ok(())
}

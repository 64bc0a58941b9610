//! Times phast beside its peers, and prints the tables of docs/performance.md.

mod bindings;
mod commands;
mod corpus;
#[path = "../../tests/recovery/damage.rs"]
mod damage;
mod flow;
mod inputs;
mod instructions;
mod names;
mod parsing;
mod printing;
mod python;
mod race;
mod recovery;
#[path = "../../tests/invariants/repairing.rs"]
mod repairing;
mod rewriting;
mod scripts;
mod table;
mod targets;

use anyhow::Result;
use corpus::Corpus;
use inputs::{Choice, Inputs};

type Section = fn(&[Corpus]) -> Result<()>;

const SECTIONS: &[(&str, Choice, Section)] = &[
    ("parse", Choice::All, parsing::parse),
    ("instructions", Choice::Untuned, instructions::per_token),
    ("walk", Choice::All, parsing::walk),
    ("memory", Choice::Code, parsing::memory),
    ("releases", Choice::Sizes, parsing::releases),
    ("tokens", Choice::Sizes, parsing::tokens),
    ("listing", Choice::Processes, commands::listing),
    ("check", Choice::Checked, commands::check),
    ("dump", Choice::Processes, commands::dump),
    ("bindings", Choice::Loaded, bindings::bindings),
    ("python", Choice::Code, python::python),
    ("recovery", Choice::Untuned, recovery::recovery),
    ("keystrokes", Choice::Untuned, recovery::keystrokes),
    ("printing", Choice::Project, printing::print),
    ("edits", Choice::Code, rewriting::edits),
    ("patterns", Choice::Searched, rewriting::patterns),
    ("names", Choice::Project, names::resolve),
    ("flow", Choice::Code, flow::graphs),
    ("tenfold", Choice::Tenfold, commands::tenfold),
];

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, rounds] = &wanted[..]
        && flag == instructions::FLAG
    {
        return instructions::parse_rounds(rounds.parse()?);
    }
    let inputs = Inputs::load(parsing::all_accept)?;
    for (name, choice, section) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|word| name.contains(word)) {
            section(&inputs.choose(*choice))?;
        }
    }
    targets::print_summary();
    Ok(())
}

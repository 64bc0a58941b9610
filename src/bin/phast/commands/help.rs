//! Shell completions and the man page, both made from the argument parser.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::run::Tally;

pub fn completions(mut command: Command, shell: Shell) -> io::Result<Tally> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "phast", &mut script);
    io::stdout().write_all(&script).map(|()| Tally::default())
}

/// One page, with a section for each command.
pub fn man(command: Command) -> io::Result<Tally> {
    let (mut command, mut page) = (command.disable_help_subcommand(true), Vec::new());
    command.build();
    let man = Man::new(command.clone());
    for render in
        [Man::render_title, Man::render_name_section, Man::render_synopsis_section, Man::render_extra_section]
    {
        render(&man, &mut page)?;
    }
    for subcommand in command.get_subcommands() {
        let (man, mut section) = (Man::new(subcommand.clone()), Vec::new());
        for render in
            [Man::render_synopsis_section, Man::render_description_section, Man::render_options_section]
        {
            render(&man, &mut section)?;
        }
        writeln!(page, ".SH \"PHAST {}\"", subcommand.get_name().to_uppercase())?;
        page.extend(String::from_utf8_lossy(&section).replace("\n.SH ", "\n.SS ").bytes());
    }
    io::stdout().write_all(&page).map(|()| Tally::default())
}

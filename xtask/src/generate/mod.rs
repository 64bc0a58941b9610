//! Random programs, derived from the grammar itself.

mod derivation;
mod spelling;
mod templates;

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use derivation::Deriver;
use fastrand::Rng;

use crate::codegen::GRAMMAR_FILE;
use crate::codegen::grammar::Grammar;
use crate::codegen::release::Release;

/// Write random programs that are derived from the grammar
#[derive(clap::Args)]
pub struct Args {
    /// The release whose grammar to use
    #[arg(long, value_name = "X.Y", default_value_t)]
    php: Release,
    /// The same seed gives the same programs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many programs to write
    #[arg(long, default_value_t = 3000)]
    count: usize,
    /// Write only programs that parse. Otherwise one in three is broken by one token
    #[arg(long)]
    valid: bool,
    /// Write programs that parse, for the compiler's checks: they repeat names, and extend classes
    #[arg(long, conflicts_with = "valid")]
    for_check: bool,
    /// Where to write 0.php, 1.php and so on
    folder: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let options = phast::Options::default().release(args.php.to_string().parse()?);
    fs::create_dir_all(&args.folder)?;
    if args.for_check { from_templates(args, &options) } else { from_grammar(args, &options) }
}

fn from_templates(args: &Args, options: &phast::Options) -> Result<()> {
    let (templates, mut rng) = (templates::Templates::read()?, Rng::with_seed(args.seed));
    let mut written = 0;
    while written < args.count {
        let source = templates.program(&mut rng)?;
        if phast::parse(&phast::Arena::new(), &source, options).is_ok() {
            fs::write(args.folder.join(format!("{written}.php")), source)?;
            written += 1;
        }
    }
    println!("Wrote {written} programs.");
    Ok(())
}

fn from_grammar(args: &Args, options: &phast::Options) -> Result<()> {
    let grammar = Grammar::derive(&crate::read_definition(GRAMMAR_FILE)?, args.php)?;
    let (deriver, mut rng) = (Deriver::new(&grammar), Rng::with_seed(args.seed));
    let productions: Vec<_> = grammar.productions().collect();

    let (mut reached, mut written) = (HashSet::new(), 0);
    for &target in productions.iter().cycle() {
        if written == args.count {
            break;
        }
        let mut sentence = deriver.sentence_through(target, &mut rng);
        reached.extend(sentence.productions);
        if !args.valid && written % 3 == 2 {
            spelling::break_one(&mut sentence.tokens, &grammar, &mut rng);
        }
        let source = spelling::spell(&sentence.tokens, &grammar, &mut rng);
        if !args.valid || phast::parse(&phast::Arena::new(), &source, options).is_ok() {
            fs::write(args.folder.join(format!("{written}.php")), source)?;
            written += 1;
        }
    }
    println!("Wrote {written} programs, which use {} of {} productions.", reached.len(), productions.len());
    ensure!(
        reached.len() == productions.len() || written < productions.len(),
        "a production was not reached"
    );
    Ok(())
}

//! Turns the `.l`, the `.y` and the catalogue of diagnostics into Rust and tables. It runs at build time only, and
//! is no part of the library.

pub mod automaton;
pub mod catalogue;
pub mod dfa;
pub mod grammar;
mod keywords;
pub mod lexicon;
mod marks;
#[allow(dead_code, reason = "the driver uses the rest")]
#[path = "../parser/op.rs"]
mod op;
mod precedence;
mod recovery;
mod reductions;
#[path = "../source/release.rs"]
pub mod release;
mod scanner_code;
mod tables;
mod tokens;

use std::{fmt, thread};

use automaton::Automaton;
use grammar::Grammar;
use lexicon::Lexicon;
use reductions::Reductions;
use release::Release;
use tokens::Tokens;

pub const SCANNER_FILE: &str = "zend_language_scanner.l";
pub const GRAMMAR_FILE: &str = "zend_language_parser.y";

/// The files that the library includes, by name.
pub fn generate(scanner_text: &str, grammar_text: &str) -> Result<Vec<(String, Vec<u8>)>, Mistake> {
    let lexicon = Lexicon::read(scanner_text)?;
    let build = |release| Automaton::new(Grammar::derive(grammar_text, release)?);
    let automata: Vec<Automaton> = thread::scope(|scope| {
        let threads: Vec<_> =
            Release::ALL.iter().map(|&release| scope.spawn(move || build(release))).collect();
        threads.into_iter().map(|thread| thread.join().expect("lrtable panicked")).collect::<Result<_, _>>()
    })?;

    let tokens = Tokens::number(&automata);
    lexicon.check_tokens(&tokens)?;
    let reductions = Reductions::collect(&automata, &tokens)?;
    let mut files = tables::files(&automata, &tokens, &reductions);
    files.push(("tokens.rs".into(), tokens.code().into()));
    files.push(("precedence.rs".into(), precedence::code(&automata, &tokens).into()));
    files.push(("reductions.rs".into(), reductions.code().into()));
    files.push(("scanner.rs".into(), scanner_code::code(&lexicon)?.into()));
    Ok(files)
}

/// A fault in one of the files that the build reads.
#[derive(Debug)]
pub struct Mistake {
    file: String,
    line: usize,
    cause: String,
}

impl Mistake {
    fn new(file: &str, line: usize, cause: impl fmt::Display) -> Self {
        Self { file: file.into(), line, cause: cause.to_string() }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.cause)
    }
}

impl std::error::Error for Mistake {}

/// The line, from 1, of a byte of `text`.
fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Appends a formatted line to generated code.
macro_rules! emit {
    ($code:expr, $($format:tt)*) => {{
        let line = format!($($format)*);
        $code.push_str(&line);
        $code.push('\n');
    }};
}
use emit;

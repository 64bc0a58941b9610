//! Compiles the scanner, the grammar and the catalogue of diagnostics into Rust and tables. The work is in `src/codegen`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

#[path = "src/codegen/mod.rs"]
mod codegen;

const CATALOGUE: &str = "src/source/catalogue";

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            for line in error.to_string().lines() {
                println!("cargo::error={line}");
            }
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let read = |name: &str| {
        println!("cargo::rerun-if-changed={name}");
        fs::read_to_string(name).map_err(|error| format!("{name}: {error}"))
    };
    let (scanner, grammar) = (read(codegen::SCANNER_FILE)?, read(codegen::GRAMMAR_FILE)?);
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?);
    for (name, content) in codegen::generate(&scanner, &grammar)? {
        fs::write(folder.join(name), content)?;
    }
    println!("cargo::rerun-if-changed={CATALOGUE}");
    let mut catalogue = Vec::new();
    for entry in fs::read_dir(CATALOGUE)? {
        let path = entry?.path().display().to_string();
        if path.ends_with(".txt") {
            catalogue.push((path.clone(), read(&path)?));
        }
    }
    catalogue.sort();
    Ok(fs::write(folder.join("catalogue.rs"), codegen::catalogue::code(&catalogue)?)?)
}

//! The tests that need PHP, the corpus or the shared cases.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use phast::flow::{Marks, Script};

use crate::{generator, interpreter, programs};

fn php_outputs(programs: &[String]) -> Vec<String> {
    let mut php = Command::new("php");
    php.args([
        "-n",
        "-derror_reporting=E_ERROR|E_COMPILE_ERROR",
        "-dmemory_limit=-1",
        "-dzend.exception_ignore_args=1",
    ]);
    let php = php.arg("tests/flow/run_programs.php").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut php = php.expect("this test needs php");
    php.stdin.take().unwrap().write_all(&serde_json::to_vec(programs).unwrap()).unwrap();
    let lines = String::from_utf8(php.wait_with_output().unwrap().stdout).unwrap();
    let outputs: Vec<String> = lines.lines().map(|line| serde_json::from_str(line).expect(line)).collect();
    assert_eq!(outputs.len(), programs.len(), "PHP stopped after {:?}", outputs.last());
    outputs
}

#[test]
#[ignore = "needs PHP"]
fn generated_programs_print_what_php_prints() {
    let programs: Vec<_> = (0..10_000).map(generator::program).collect();
    let outputs = php_outputs(&programs);
    let distinct = std::collections::HashSet::<_>::from_iter(&outputs).len();
    println!("{} programs give {distinct} different outputs", programs.len());
    assert!(distinct > programs.len() / 2, "the programs end too early to show much");
    let mut wrong: Vec<_> = (programs.iter().zip(outputs))
        .map(|(program, expected)| (program, interpreter::run(program), expected))
        .filter(|(_, printed, expected)| printed != expected)
        .collect();
    wrong.sort_by_key(|(program, ..)| program.len());
    if let Some((program, printed, expected)) = wrong.first() {
        panic!("{} differ. The shortest:\n{program}\nhere: {printed}\nPHP:  {expected}", wrong.len());
    }
}

#[test]
#[ignore = "needs PHP"]
fn the_recorded_outputs_are_those_of_php() {
    for (code, recorded) in programs::PROGRAMS {
        assert_eq!(php_outputs(&[format!("<?php {code}")]), [*recorded], "{code}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_cases_print_what_php_prints() {
    let path = env::var("FLOW_CASES").unwrap_or("../shared/flow-cases.jsonl".into());
    let cases = fs::read_to_string(path).unwrap();
    for line in cases.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        assert_eq!(interpreter::run(case["code"].as_str().unwrap()), case["prints"], "{}", case["name"]);
    }
    assert!(cases.lines().count() >= 43);
}

#[test]
#[ignore = "needs PHP and `cargo xtask corpus`"]
fn every_file_that_php_compiles_has_sound_graphs() {
    let mut pending = vec![Path::new(&env::var("FLOW_CORPUS").unwrap_or("target/corpus".into())).to_owned()];
    let (mut files, mut functions, mut refused) = (0, 0, 0);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let (arena, source) = (phast::Arena::new(), fs::read(&path).unwrap());
        let Ok(tree) = phast::parse(&arena, &source, &Default::default()) else { continue };
        let Ok(script) = Script::new(&tree) else {
            let lint =
                Command::new("php").args(["-n", "-l"]).arg(&path).output().expect("this test needs php");
            assert!(!lint.status.success(), "{path:?} is refused");
            refused += 1;
            continue;
        };
        for function in script.functions() {
            function.verify().unwrap_or_else(|violation| panic!("{path:?}: {violation}"));
            assert!(
                function.variables().all(|variable| !variable.marks().contains(Marks::TOO_COSTLY)),
                "{path:?}"
            );
        }
        (files, functions) = (files + 1, functions + script.functions().len());
    }
    println!("{functions} functions in {files} files pass; PHP too refuses the other {refused} files");
    assert!(files > 0);
}

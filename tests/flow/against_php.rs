//! The tests that need PHP, the corpus or the shared cases.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use phast::flow::{Environment, Function, Marks, OpKind, Script};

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
    let mut confirmed = [0; 2];
    let mut printed_by = |program: &str| {
        crate::with_script(program, |script| {
            let arena = phast::Arena::new();
            let observed = interpreter::observe(script, &arena);
            confirmed = [0, 1].map(|sort| confirmed[sort] + observed.confirmed[sort]);
            observed.output
        })
    };
    let mut wrong: Vec<_> = (programs.iter().zip(outputs))
        .map(|(program, expected)| (program, printed_by(program), expected))
        .filter(|(_, printed, expected)| printed != expected)
        .collect();
    println!("{} conditions and {} constants were confirmed", confirmed[0], confirmed[1]);
    assert!(confirmed.iter().all(|&count| count > 100_000));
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

#[test]
#[ignore = "needs `cargo xtask corpus`"]
fn wordpress_keeps_its_variables_and_resolves_its_includes() {
    let root = "/srv/wordpress";
    let environment = [
        ("ABSPATH", format!("{root}/")),
        ("WPINC", "wp-includes".into()),
        ("WP_CONTENT_DIR", format!("{root}/wp-content")),
        ("WP_PLUGIN_DIR", format!("{root}/wp-content/plugins")),
        ("WP_LANG_DIR", format!("{root}/wp-content/languages")),
    ];
    let environment =
        environment.into_iter().fold(Environment::default(), |all, (name, value)| all.constant(name, value));
    let (mut variables, mut includes) = (Vec::new(), Vec::new());
    let files = walkdir::WalkDir::new("target/corpus/wordpress").into_iter().map(Result::unwrap);
    for file in files.filter(|entry| entry.file_type().is_file()) {
        let (arena, environment) = (phast::Arena::new(), environment.clone().file(file.path()));
        let script =
            Script::new(&phast::parse_file(&arena, file.path(), &Default::default()).unwrap()).unwrap();
        let own = script.main().variables().filter(|it| !it.marks().intersects(Marks::REQUEST | Marks::THIS));
        variables.extend(own.filter(|it| it.name() != b"GLOBALS").map(|variable| !variable.is_bound()));
        for function in script.functions() {
            let constants = function.constants(&arena, &environment);
            let plain = function
                .operations()
                .filter(|it| matches!(it.kind(), OpKind::Include(_)) && !it.node().text().contains(&b'$'));
            includes.extend(plain.map(|include| constants.target_of(include).is_some()));
        }
    }
    let [variables, includes] = [variables, includes]
        .map(|all| (100.0 * all.iter().filter(|&&it| it).count() as f64 / all.len() as f64, all.len()));
    println!(
        "Percent and count: {variables:.1?} top-level variables have versions, {includes:.1?} includes resolve"
    );
    assert!(variables.0 >= 85.0 && includes.0 >= 90.0);
}

/// The interpreter knows which blocks ran. PHPUnit and pcov make the report.
#[test]
#[ignore = "needs phpunit, and pcov at PHAST_PCOV"]
fn coverage_never_calls_a_block_run_that_was_not() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("src")).unwrap();
    // They have a line for each statement, many on a line, or many lines for one.
    let programs = (1000..1600).map(|seed| {
        let (arena, program) = (phast::Arena::new(), generator::program(seed));
        let printed = phast::parse(&arena, program.as_bytes(), &Default::default()).unwrap().print().unwrap();
        let printed = String::from_utf8(printed).unwrap();
        let broken = [" && ", " || ", " ?? ", " ? ", " : ", " = "]
            .iter()
            .fold(printed.clone(), |text, at| text.replace(at, &format!("\n{at}")));
        let program = [printed, program, broken][seed as usize % 3].clone();
        fs::write(folder.path().join(format!("src/{seed}.php")), &program).unwrap();
        program
    });
    let (programs, report, sources) =
        (Vec::from_iter(programs), folder.path().join("clover.xml"), folder.path().join("src"));
    let mut phpunit = Command::new("php");
    phpunit
        .arg(format!("-dextension={}", env::var("PHAST_PCOV").unwrap()))
        .arg("-dpcov.directory=/")
        .arg("/usr/bin/phpunit");
    phpunit
        .args(["--do-not-cache-result", "--coverage-clover"])
        .arg(&report)
        .arg("--coverage-filter")
        .arg(&sources);
    let output = phpunit.arg("tests/flow/ProgramsTest.php").env("PROGRAMS", &sources).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));

    let mut cfg = Command::new(env!("CARGO_BIN_EXE_phast"));
    let lines =
        cfg.args(["cfg", "--format=json", "--coverage"]).arg(&report).arg(&sources).output().unwrap().stdout;
    let mut counts = std::collections::BTreeMap::<_, usize>::new();
    for (program, line) in programs.iter().zip(String::from_utf8(lines).unwrap().lines()) {
        let line: serde_json::Value = serde_json::from_str(line).unwrap();
        crate::with_script(program, |script| {
            let arena = phast::Arena::new();
            let entered = interpreter::observe(script, &arena).entered;
            for block in script.functions().flat_map(Function::blocks) {
                let covered =
                    line["functions"][block.function().index()]["blocks"][block.index()]["covered"].as_bool();
                *counts.entry((covered, entered.contains(&block))).or_default() += 1;
            }
        });
    }
    println!("Blocks by their mark and by whether they ran: {counts:?}");
    assert!(!counts.contains_key(&(Some(true), false)) && counts[&(Some(true), true)] > 1000);
}

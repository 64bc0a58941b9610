//! `phast check` as a gate.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{folder_with, phast, run};

type Outcome = (i32, String, String);

fn check(folder: impl AsRef<std::path::Path>, args: &[&str]) -> Outcome {
    run(phast(["check"]).args(args).current_dir(folder))
}

fn piped(folder: &tempfile::TempDir, args: &[&str], input: &[u8]) -> Outcome {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(input).unwrap();
    run(phast(args).current_dir(folder).stdin(Stdio::from(file.reopen().unwrap())))
}

fn files(folder: &tempfile::TempDir, args: &[&str]) -> Vec<String> {
    let (_, out, _) = check(folder, &[&["--format", "json"], args].concat());
    out.lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["file"].as_str().unwrap().into())
        .collect()
}

#[test]
fn nothing_to_check_is_an_error_with_its_cause() {
    let folder =
        folder_with(&[("a/notes.txt", ""), ("b/a.php", ""), (".git/HEAD", ""), (".gitignore", "*.php")]);
    for command in ["check", "dump", "tokens", "print", "cfg"] {
        let (status, out, err) = run(phast([command, "a"]).current_dir(&folder));
        assert!(
            status == 2 && out.is_empty() && err.contains("none has one of the extensions"),
            "{command}: {err}"
        );
    }
    assert!(check(&folder, &["b"]).2.contains("git ignores them all"));
    assert!(
        check(&folder, &["b", "--no-ignore", "--exclude", "a.php"])
            .2
            .contains("--exclude leaves them all out")
    );
}

#[test]
fn a_list_of_paths_goes_through_files_from() {
    let folder = folder_with(&[("a b.php", "<?php break;"), ("vendor/c.php", "<?php }")]);
    let (status, _, err) = piped(&folder, &["check", "-"], b"a b.php\n");
    assert!(status == 2 && err.contains("--files-from -"), "{err}");
    for list in [&b"a b.php\r\nvendor/c.php\r\n"[..], b"a b.php\0vendor/c.php\0"] {
        let (status, out, _) = piped(&folder, &["check", "--files-from", "-", "--exclude", "vendor"], list);
        assert!(status == 1 && out.ends_with("Checked 1 file for PHP 8.5: 1 with errors.\n"), "{out}");
    }
    assert_eq!(piped(&folder, &["check", "--files-from", "-"], b"").0, 0);
    assert_eq!(check(&folder, &["--files-from", "missing.txt"]).0, 2);
}

#[test]
fn the_nearest_composer_json_gives_the_releases() {
    let folder = folder_with(&[
        ("composer.json", "\u{feff}{\"require\": {\"php\": \"^7.4 || ~8.1.0\"}}"),
        ("a.php", "<?php $a?->b;"),
        ("new/composer.json", r#"{"require": {"php": ">=8.3"}}"#),
        ("new/src/b.php", "<?php $a?->b;"),
        ("plain/composer.json", "{}"),
        ("plain/c.php", ""),
    ]);
    let (status, out, _) = check(&folder, &["."]);
    let summary = "2 files for PHP 7.4 and 8.1, as composer.json allows.\n\
                   1 file for PHP 8.3 to 8.5, as new/composer.json allows.\nChecked 3 files: 1 with errors.\n";
    assert!(status == 1 && out.ends_with(summary), "{out}");
    assert_eq!(check(&folder, &[".", "--php", "8.0"]).0, 0);
    for broken in ["{", r#"{"require": {"php": "^5.6"}}"#, r#"{"require": {"php": "new"}}"#] {
        let folder = folder_with(&[("composer.json", broken), ("a.php", "")]);
        let (status, _, err) = check(&folder, &["."]);
        assert!(status == 2 && err.contains("composer.json"), "{err}");
    }
}

#[test]
fn releases_are_lists_ranges_or_constraints() {
    for (given, meant) in [
        ("7.4-8.1,8.5", "7.4 to 8.1 and 8.5"),
        ("8.2.7", "8.2"),
        ("^8.3", "8.3 to 8.5"),
        (">=7.3,<8.0", "7.3 and 7.4"),
        (">= 8.1.5 <8.3.1", "8.1 to 8.3"),
        ("~7.2.5|8.0.*", "7.2 and 8.0"),
        (">8.3 <=8.4", "8.3 and 8.4"),
        ("7.1 - 7.2 || 8.x", "7.1, 7.2 and 8.0 to 8.5"),
    ] {
        assert_eq!(
            check(".", &["-r", "", "--php", given]).1,
            format!("Checked 1 file for PHP {meant}: no errors.\n")
        );
    }
    assert!(["8.5-7.4", "^9", "8", ">="].iter().all(|wrong| check(".", &["-r", "", "--php", wrong]).0 == 2));
}

#[test]
fn a_first_line_limits_the_releases() {
    let folder = folder_with(&[
        ("a.php", "<?php // lint >= 8.1\nenum A {}"),
        ("b.php", "#!/bin/php\n<?php //lint < 8.0\n(unset) 1;"),
    ]);
    assert_eq!(check(&folder, &[".", "--php", "7.0-8.5"]).0, 0);
    assert!(check(&folder, &[".", "--php", "7.0"]).1.ends_with("no errors, 1 skipped for `// lint`.\n"));
}

#[test]
fn one_fault_is_one_report() {
    for code in ["function strlen() {}", "f(1 2);", "(unset) 1;", "function f($a = 1, $b) {}"] {
        let (_, out, _) = check(".", &["--php", "7.0-8.5", "-r", code]);
        assert_eq!(out.matches("Command line code:").count(), 1, "{out}");
    }
}

#[test]
fn options_move_the_line_between_passing_and_failing() {
    let status = |options: &[&str], code| check(".", &[options, &["-r", code]].concat()).0;
    assert_eq!([status(&[], "`ls`;"), status(&["--deny-warnings"], "`ls`;")], [0, 1]);
    assert_eq!([status(&[], "break;"), status(&["--syntax-only"], "break;")], [1, 0]);
    assert!(check(".", &["-r", "?><?xml version='1.0'?>"]).1.contains("this passes with --no-short-tags"));
    assert!(
        check(".", &["--php", "8.0", "-r", "function f($a = new A) {}"])
            .1
            .contains("this parses on PHP 8.1 to 8.6")
    );
    let (status, out, _) = piped(&folder_with(&[]), &["check", "--deny-warnings", "-"], b"\xff\xfe<\0?\0p\0");
    assert!(status == 1 && out.contains("UTF-16"), "{out}");
}

#[test]
fn a_walk_follows_git_and_takes_scripts() {
    let folder = folder_with(&[
        (".git/a.php", ""),
        (".gitignore", "/vendor/"),
        (".hidden.php", ""),
        ("bin/console", "#!/usr/bin/env -S php8.2 -q\n"),
        ("bin/run", "#!/bin/sh php\n"),
        ("vendor/b.php", ""),
    ]);
    assert_eq!(files(&folder, &["."]), ["./.hidden.php", "./bin/console"]);
    assert_eq!(files(&folder, &["vendor"]), ["vendor/b.php"]);
    assert_eq!(files(&folder, &[".", "--no-ignore"]).len(), 4);
}

#[test]
fn an_exclusion_may_be_spelled_in_any_way() {
    let folder = folder_with(&[("src/a.php", ""), ("src/x/b.php", ""), ("src/y/c.php", "")]);
    let absolute = format!("{}/src/{{x,y}}/", folder.path().canonicalize().unwrap().display());
    for excluded in ["x,y", "{x,y}", "./src/x/,src/x/../y", "src/{x,y}/*.php", &absolute] {
        for root in [".", "src", "./src/", folder.path().to_str().unwrap()] {
            assert_eq!(files(&folder, &[root, "--exclude", excluded]).len(), 1, "{excluded} in {root}");
        }
    }
}

#[cfg(unix)]
#[test]
fn packages_that_link_to_each_other_are_walked_once() {
    let names = Vec::from_iter((0..20).map(|n| format!("{n}/a.php")));
    let folder = folder_with(&Vec::from_iter(names.iter().map(|name| (&name[..], ""))));
    for (from, to) in (0..20).flat_map(|from| (from + 1..20).map(move |to| (from, to))) {
        std::os::unix::fs::symlink(format!("../{to}"), folder.path().join(format!("{from}/to-{to}")))
            .unwrap();
    }
    assert_eq!(files(&folder, &["."]).len(), 20);
}

#[test]
fn other_tools_read_the_formats() {
    let folder = folder_with(&[
        (".git/HEAD", ""),
        ("src/a <&>.php", "<?php `ls`;\n'é'; break; break;"),
        ("src/b.php", ""),
    ]);
    let report = |format| check(folder.path().join("src"), &["--format", format, "."]).1;
    let message = "'break' not in the 'loop' or 'switch' context";
    assert!(
        report("github")
            .contains(&format!("::error file=src/a <&>.php,line=2,col=6,title=CompileError::{message}\n"))
    );

    let xml = report("checkstyle");
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let attributes = |name| Vec::from_iter(xml.descendants().filter_map(|node| node.attribute(name)));
    assert_eq!(
        (attributes("name"), attributes("severity")),
        (vec!["./a <&>.php"], vec!["warning", "error", "error"])
    );
    assert_eq!((attributes("message")[1], attributes("source")[1]), (message, "phast.jump-outside-loop"));

    let gitlab: Value = serde_json::from_str(&report("gitlab")).unwrap();
    assert_eq!(gitlab[1]["location"], json!({"path": "src/a <&>.php", "lines": {"begin": 2}}));
    assert!(gitlab[1]["description"] == message && gitlab[1]["fingerprint"] != gitlab[2]["fingerprint"]);

    let sarif: Value = serde_json::from_str(&report("sarif")).unwrap();
    let place = json!({"artifactLocation": {"uri": "src/a%20%3C%26%3E.php"}, "region": {"startLine": 2, "startColumn": 6}});
    assert_eq!(sarif["runs"][0]["results"][1]["locations"][0]["physicalLocation"], place);
    assert_eq!(check(&folder, &["--format", "gitlab", "src/b.php"]).1, "[]\n");
}

//! What the commands print, and how they exit.

use std::io::{Read, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{folder_with, phast, run};

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn dump_prints_the_tree_of_code() {
    let expected = "AST_STMT_LIST @ 1\n    0: AST_ECHO @ 1\n        expr: 1\n";
    assert_eq!(run(&mut phast(["dump", "--lines", "-r", "echo 1;"])), (0, expected.into(), String::new()));
}

#[test]
fn json_loses_nothing() {
    let (_, out, _) =
        run(&mut phast(["dump", "--format", "json", "-r", r#"1.0; 1e999; "\xff"; "\"\n\0"; (double) 1;"#]));
    let start = r#"{"file":"Command line code","php":"8.5","astVersion":120,"ast":{"kind":"AST_STMT_LIST","flags":0,"lineno":1,"children":"#;
    assert!(
        out.starts_with(&format!(r#"{start}[1.0,{{"float":"INF"}},{{"base64":"/w=="}},"\"\n\u0000","#)),
        "{out}"
    );
    assert_eq!(json_lines(&out)[0]["warnings"][0]["level"], "Deprecated");
}

#[test]
fn a_bad_file_stops_no_other_and_the_order_holds() {
    let folder = folder_with(&[("z.php", "<?php 1;"), ("bad.php", "<?php\n\n}"), ("a.php", "")]);
    let dump = |paths: &[&str]| run(phast(["dump", "--format", "json"]).args(paths).current_dir(&folder));
    let (status, out, _) = dump(&["z.php", "bad.php", "a.php"]);
    let lines = json_lines(&out);
    assert_eq!(
        (status, lines.iter().map(|line| &line["file"]).collect::<Vec<_>>()),
        (1, vec![&json!("z.php"), &json!("bad.php"), &json!("a.php")])
    );
    let error = &lines[1]["error"];
    assert_eq!(
        (&error["class"], &error["message"], &error["line"]),
        (&json!("ParseError"), &json!("Unmatched '}'"), &json!(3))
    );

    let (status, out, err) = dump(&["gone.php", "bad.php", "a.php"]);
    assert_eq!((status, out.lines().count()), (2, 2));
    assert!(err.starts_with("phast: gone.php: "), "{err}");
}

#[test]
fn many_threads_give_the_output_of_one() {
    let files: Vec<(String, String)> = (0..700)
        .map(|n| {
            (
                format!("{}/{n}.php", n % 7),
                format!("<?php {}", "f(1);".repeat(if n % 300 == 5 { 30_000 } else { n % 9 })),
            )
        })
        .collect();
    let folder =
        folder_with(&files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect::<Vec<_>>());
    let dump = |jobs| run(phast(["dump", "--format", "json", "--jobs", jobs, "."]).current_dir(&folder));
    let alone = dump("1");
    assert_eq!(alone.1.lines().count(), 700);
    assert!(alone == dump("8"));
}

#[test]
fn a_wrong_call_names_what_is_known() {
    for (option, value, known) in
        [("--ast-version", "65", "50 (deprecated), 60 (deprecated), 70"), ("--php", "9.0", "7.3, 7.4")]
    {
        let (status, _, err) = run(&mut phast(["dump", option, value, "-r", ""]));
        assert!(status == 2 && err.contains(known), "{err}");
    }
    assert_eq!(
        run(&mut phast(["dump", "--ast-version", "60", "-r", ""])).2,
        "phast: AST version 60 is deprecated\n"
    );
}

#[test]
fn check_shows_the_line_with_a_caret() {
    let folder = folder_with(&[("a.php", "<?php\n\t$é = 1 two;\n"), ("b.php", "")]);
    let (status, out, _) = run(phast(["check", "."]).current_dir(&folder));
    let shown = "./a.php:2:10: ParseError: syntax error, unexpected identifier \"two\"\n    2 |     $é = 1 two;\n      |            ^^^\n";
    assert!(status == 1 && out.starts_with(shown), "{out}");
    assert!(out.ends_with("Checked 2 files for PHP 8.5: 1 with errors.\n"), "{out}");
}

#[test]
fn check_says_where_a_file_would_parse() {
    let (status, out, _) = run(&mut phast(["check", "--php", "7.4,8.5", "-r", "enum A {}"]));
    assert!(
        status == 1 && out.contains("= on PHP 7.4\n") && out.contains("= this parses on PHP 8.1 to 8.6\n"),
        "{out}"
    );
    let (_, out, _) = run(&mut phast(["check", "--format", "json", "-r", "(real) 1;"]));
    assert_eq!(json_lines(&out)[0]["parsesOn"], json!(["7.0", "7.1", "7.2", "7.3", "7.4"]));
}

#[test]
fn source_cannot_command_a_terminal_or_github() {
    let folder = folder_with(&[("a,b.php", "<?php 1 '\x1b[2J\r::stop %0A ##[a]';")]);
    for format in ["text", "github"] {
        let (_, out, _) = run(phast(["check", "--format", format, "a,b.php"]).current_dir(&folder));
        assert!(!out.contains(['\x1b', '\r']) && out.contains(r"\x1b[2J"), "{out}");
        if format == "github" {
            assert!(out.starts_with("::error file=a%2Cb.php,line=2,title=ParseError::syntax error"), "{out}");
            assert!(out.lines().count() == 1 && out.contains("%250A") && !out.contains("##["), "{out}");
        }
    }
}

#[test]
fn colours_can_be_forced_and_forbidden() {
    let has_colour = |variable| {
        run(phast(["check", "-r", "}"]).env("CLICOLOR_FORCE", "1").env(variable, "1")).1.contains('\x1b')
    };
    assert!(has_colour("UNRELATED") && !has_colour("NO_COLOR"));
}

#[test]
fn tokens_come_from_standard_input() {
    let mut child = phast(["tokens", "--format", "json", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(b"<?php \"").unwrap();
    let tokens =
        r#"[{"name":"T_OPEN_TAG","line":1,"start":0,"end":6},{"name":"\"","line":1,"start":6,"end":7}]"#;
    assert_eq!(
        child.wait_with_output().unwrap().stdout,
        format!("{{\"file\":\"-\",\"tokens\":{tokens}}}\n").as_bytes()
    );
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = folder_with(&[("a.php", &format!("<?php {}", "f(1);".repeat(100_000)))]);
    let mut command = phast(["dump", "a.php", "a.php", "a.php"]);
    let mut child =
        command.current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn check_keeps_its_verdict_when_the_pipe_closes() {
    let warnings = format!("<?php {}", "(double) 1;".repeat(10_000));
    let folder = folder_with(&[("a.php", &warnings), ("b.php", &warnings), ("c.php", "<?php }")]);
    let mut command = phast(["check", "--jobs", "1", "."]);
    let mut child =
        command.current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}

#[test]
fn a_column_is_given_only_on_its_own_line() {
    let report = |format| run(&mut phast(["check", "--format", format, "-r", "1 'a\nb';"])).1;
    assert!(report("text").starts_with("Command line code:2: ParseError"));
    assert!(report("github").starts_with("::error file=Command line code,line=2,title="));
}

#[test]
fn warnings_before_an_error_are_kept() {
    let dump = |format| run(&mut phast(["dump", "--format", format, "-r", "(double) 1; }"]));
    assert_eq!(json_lines(&dump("json").1)[0]["warnings"][0]["level"], "Deprecated");
    assert!(dump("text").2.starts_with("Command line code:1: Deprecated"));
}

#[test]
fn compare_says_what_to_install() {
    let (status, _, err) = run(&mut phast(["compare", "--php-binary", "/no/such/php", "-r", "1;"]));
    assert!(status == 2 && err.contains("apt install php-cli php-ast"), "{err}");
}

#[test]
fn completions_and_the_man_page_know_the_options() {
    assert!(run(&mut phast(["completions", "bash"])).1.contains("--ast-version"));
    let (_, page, _) = run(&mut phast(["man"]));
    assert!(page.contains(".SH \"PHAST CHECK\"") && page.contains(r"\-\-ast\-version"), "{page}");
}

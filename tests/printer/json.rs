use std::io::Write;
use std::process::{Command, Stdio};

use crate::text;

/// The exit status, the output and the messages of `phast print`.
fn print(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_phast"));
    command
        .arg("print")
        .args(arguments)
        .arg("-")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn source_is_printed_and_a_syntax_error_is_reported() {
    assert_eq!(print(&[], "<?php echo(1);"), (0, "<?php\n\necho 1;\n".into(), String::new()));
    let (status, output, messages) = print(&[], "<?php echo");
    assert!(status == 1 && output.is_empty() && messages.contains("ParseError"), "{messages}");
}

#[test]
fn members_may_come_in_any_order_or_be_left_out() {
    let json = r#"{ "children": {"expr": {"children": [{"base64": "/w=="}, {"float": "INF"}, 1.0], "kind": "AST_ARG_LIST"}},
        "note": [{"a": [true]}], "kind": "AST_RETURN" }"#;
    let call = json.replace(r#""expr""#, r#""expr": "f", "args""#).replace("AST_RETURN", "AST_CALL");
    assert_eq!(print(&["--from-json"], &call).1, "<?php\n\n'f'(\"\\xff\", 1e999, 1.0);\n");
}

#[test]
fn the_release_and_the_version_say_what_numbers_and_kinds_mean() {
    let json = r#"{"kind":"AST_CLASS","children":{"name":"A","stmts":{"kind":"AST_STMT_LIST","children":[
        {"kind":"AST_PROP_DECL","flags":1025,"children":[{"kind":"AST_PROP_ELEM","children":{"name":"b"}}]}]}}}"#;
    let (_, output, _) = print(&["--from-json", "--php", "7.3", "--ast-version", "50"], json);
    assert_eq!(output, "<?php\n\nclass A\n{\n    private static $b;\n}\n");
}

#[test]
fn a_malformed_tree_is_named_by_its_path_and_stops_no_other() {
    for (child, message) in [
        (r#"{"kind":"AST_NOPE"}"#, r#".children.expr: unknown kind "AST_NOPE""#),
        (r#"{"flags":0}"#, r#".children.expr: the node has no "kind""#),
        (
            r#"{"kind":"AST_BINARY_OP","flags":999}"#,
            ".children.expr: AST_BINARY_OP has no flags 999 on PHP 8.5",
        ),
        (
            r#"{"kind":"AST_VAR","children":{"expr":1}}"#,
            ".children.expr: AST_VAR has no child expr in AST version 120; its children are [name]",
        ),
        (
            r#"{"kind":"AST_VAR"}"#,
            ".children.expr.children.name: expected a name or an expression in AST_VAR, found null",
        ),
        (r#"{"kind":"AST_RETURN"}"#, ".children.expr: expected an expression in AST_ECHO, found AST_RETURN"),
        (
            r#"{"kind":"AST_ASSIGN","children":{"var":1,"expr":2}}"#,
            ".children.expr.children.var: expected a variable or an array in AST_ASSIGN, found a number",
        ),
        ("[]", ".children.expr: expected a node, a string, a number or null"),
        ("9223372036854775808", ".children.expr: invalid JSON: expected an integer of 64 bits at byte 92"),
    ] {
        let line = |child| {
            format!(
                r#"{{"file":"a","ast":{{"kind":"AST_STMT_LIST","children":[{{"kind":"AST_ECHO","children":{{"expr":{child}}}}}]}}}}"#
            )
        };
        let (status, output, messages) =
            print(&["--from-json"], &format!("{}\n{}\n", line(child), line("1")));
        assert_eq!((status, &*output), (1, "<?php\n\necho 1;\n"), "{child}");
        assert!(messages.contains(&format!("tree 1, at .children[0]{message}")), "{messages}");
    }
    for input in ["", "1", "{", "{\"file\":\"a\",\"error\":{}}", "\"\\"] {
        assert_eq!(print(&["--from-json"], input).0, 1, "{input}");
    }
}

#[test]
fn a_line_that_was_dumped_for_another_release_or_version_is_refused() {
    let options = ["--php", "7.4", "--ast-version", "70"];
    let mut dump = Command::new(env!("CARGO_BIN_EXE_phast"));
    let line = text(
        dump.args(["dump", "--format", "json", "-r", "function f(&$a) {}"])
            .args(options)
            .output()
            .unwrap()
            .stdout,
    );
    let read = |options: &[&str]| print(&[&["--from-json"], options].concat(), &line);
    assert!(read(&[]).2.contains(r#"it was dumped for PHP "7.4", but is read as "8.5""#));
    assert!(read(&options[..2]).2.contains(r#"it was dumped for AST version "70", but is read as "120""#));
    assert_eq!(read(&options).1, "<?php\n\nfunction f(&$a) {}\n");
}

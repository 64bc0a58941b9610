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
    assert_eq!(print(&[], "<?php echo(1);"), (0, "<?php\n\necho (1);\n".into(), String::new()));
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
            ".children.expr.children.name: expected an expression in AST_VAR, found null",
        ),
        (r#"{"kind":"AST_RETURN"}"#, ".children.expr: expected an expression in AST_ECHO, found AST_RETURN"),
        (
            r#"{"kind":"AST_ASSIGN","children":{"var":1,"expr":2}}"#,
            ".children.expr.children.var: expected a variable in AST_ASSIGN, found a number",
        ),
        ("[]", ".children.expr: expected a node, a string, a number or null"),
        ("9223372036854775808", ".children.expr: the integer does not fit in 64 bits"),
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

fn dump(arguments: &[&str], code: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_phast"));
    text(command.args(["dump", "--format", "json", "-r", code]).args(arguments).output().unwrap().stdout)
}

#[test]
fn a_line_says_its_release_and_version_in_any_order_of_keys() {
    for release in phast::Release::ALL {
        let line =
            dump(&["--php", &release.to_string(), "--ast-version", "70"], "function f(&$a) { __DIR__; }");
        let mut sorted: serde_json::Value = serde_json::from_str(&line).unwrap();
        sorted.sort_all_objects();
        for json in [line, format!("{sorted:#}")] {
            assert_eq!(print(&["--from-json"], &json).1, "<?php\n\nfunction f(&$a)\n{\n    __DIR__;\n}\n");
        }
    }
    assert!(dump(&[], "}").contains(r#""php":"8.5","astVersion":120,"error""#));
}

#[test]
fn a_line_that_contradicts_the_options_is_refused() {
    let line = dump(&[], "__DIR__;");
    for line in [line.replace(r#""php":"8.5","astVersion":120,"#, ""), line] {
        let read = |options: &[&str]| print(&[&["--from-json"], options].concat(), &line);
        let (status, output, messages) = read(&["--php", "8.2"]);
        assert!(
            status == 1 && output.is_empty() && messages.contains("dumped for PHP 8.5, but 8.2"),
            "{messages}"
        );
        assert!(read(&["--ast-version", "70"]).2.contains("dumped for AST version 120, but 70"));
        assert_eq!(read(&["--php", "8.5", "--ast-version", "120"]).1, "<?php\n\n__DIR__;\n");
    }
}

#[test]
fn a_dump_keeps_the_arguments_of_a_partial_application_or_is_refused() {
    let read = |arguments: &[&str], code| print(&["--from-json"], &dump(arguments, code));
    assert_eq!(read(&["--php", "8.6"], "f(?, 1);").1, "<?php\n\nf(?, 1);\n");
    let older = ["--php", "8.6", "--ast-version", "120"];
    assert_eq!(read(&older, "f(...);").1, "<?php\n\nf(...);\n");
    assert!(dump(&older, "f(?, 1);").contains(r#""lostArguments":true"#));
    let (status, output, messages) = read(&older, "f(?, 1);");
    assert!(status == 1 && output.is_empty() && messages.contains("lost the arguments"), "{messages}");
}

#[test]
fn data_after_halt_compiler_goes_through_json_or_is_missed_aloud() {
    let line = dump(&[], "f(); __halt_compiler(); data\n");
    let printed = "<?php\n\nf();\n__halt_compiler();";
    assert_eq!(print(&["--from-json"], &line), (0, format!("{printed} data\n"), String::new()));

    let mut line: serde_json::Value = serde_json::from_str(&line).unwrap();
    line["data"] = serde_json::json!({"base64": "QQ=="});
    assert_eq!(print(&["--from-json"], &line.to_string()).1, format!("{printed}A"));

    let (status, output, messages) = print(&["--from-json"], &line["ast"].to_string());
    assert!(
        status == 1 && output.is_empty() && messages.contains("what follows __halt_compiler"),
        "{messages}"
    );
}

/// `stored/0.1.0.jsonl` is what commit e95f658 dumped for the files beside it.
#[test]
fn what_the_first_release_stored_still_opens() {
    let lines = std::fs::read_to_string("tests/printer/stored/0.1.0.jsonl").unwrap();
    for line in lines.lines() {
        let record: serde_json::Value = serde_json::from_str(line).unwrap();
        let source = std::fs::read_to_string(record["file"].as_str().unwrap()).unwrap();
        let (status, output, messages) = print(&["--from-json"], line);
        assert_eq!((status, output), (0, source.clone()), "{line}");
        assert_eq!(messages.contains("what follows __halt_compiler"), source.contains("__halt_compiler"));
    }
    assert_eq!(lines.lines().count(), 6);
}

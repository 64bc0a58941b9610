#![cfg(feature = "cli")]

use std::process::Command;

use serde_json::{Value, json};

const BROKEN: &str = "a()\nb(1;\necho $c->;";

/// Standard output, standard error and the exit status.
fn phast(arguments: &str, code: &str) -> (String, String, i32) {
    let output = Command::new(env!("CARGO_BIN_EXE_phast"))
        .args(arguments.split(' '))
        .args(["-r", code])
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (text(output.stdout), text(output.stderr), output.status.code().unwrap())
}

fn as_json(arguments: &str, code: &str) -> Value {
    serde_json::from_str(&phast(&format!("{arguments} --format json"), code).0).unwrap()
}

fn repairs(line: &Value) -> Vec<&str> {
    line["errors"].as_array().unwrap().iter().map(|error| error["repair"].as_str().unwrap()).collect()
}

#[test]
fn check_reports_every_error_with_its_repair() {
    let (text, _, status) = phast("check", BROKEN);
    let notes: Vec<&str> = text.lines().filter_map(|line| line.split("= repair: ").nth(1)).collect();
    assert_eq!((notes, status), (vec!["insert `;` on line 1", "insert `)`", "insert a name"], 1));
    assert_eq!(repairs(&as_json("check", BROKEN)), ["insert `;`", "insert `)`", "insert a name"]);
    let annotations = phast("check --format github", BROKEN).0;
    assert_eq!(
        annotations
            .lines()
            .filter(|line| line.starts_with("::error") && line.contains("(repair: insert"))
            .count(),
        3
    );
}

#[test]
fn a_tolerant_dump_has_the_tree_and_the_errors() {
    let line = as_json("dump --tolerant", BROKEN);
    assert_eq!(line["errors"][0]["message"], as_json("dump", BROKEN)["error"]["message"]);
    assert_eq!(
        line["errors"][1]["edits"],
        json!([{"action": "insert", "start": 13, "end": 13, "text": ")"}])
    );
    let statements = &line["ast"]["children"];
    assert_eq!(statements[1]["children"]["args"]["repaired"], true);
    assert_eq!(statements[2]["children"]["expr"]["children"]["prop"]["kind"], "AST_MISSING");

    let (tree, errors, status) = phast("dump --tolerant", BROKEN);
    assert!(tree.contains("prop: AST_MISSING") && errors.contains("repair: insert a name"));
    assert_eq!(status, 1);
    assert_eq!(phast("dump --tolerant --format json", "a();"), phast("dump --format json", "a();"));
}

#[test]
fn spans_are_shown_for_nodes_and_scalars() {
    let code = "\n'😀' . $a;";
    assert!(phast("dump --spans", code).0.contains("left: \"😀\" [7..13 2:1-2:7]"));
    for (unit, column) in [("bytes", 10), ("characters", 7), ("utf16", 8)] {
        let variable = &as_json(&format!("dump --spans --columns {unit}"), code)["ast"]["children"][0]["children"]
            ["right"];
        let span = json!({"start": 16, "end": 18, "line": 2, "column": column, "endLine": 2, "endColumn": column + 2});
        assert_eq!((&variable["span"], &variable["scalarSpans"]["name"]), (&span, &span));
    }
    assert_eq!(phast("dump --spans --format serialize", code).2, 2);
}

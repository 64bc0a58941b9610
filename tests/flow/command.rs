//! `phast cfg`.

use std::process::Command;

use serde_json::{Value, json};

/// The exit status, then standard output and standard error.
fn cfg(arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_phast")).arg("cfg").args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn one_function_can_be_picked() {
    let code = "namespace N; class A { function save() {} function unsave() {} }";
    for name in ["save", "a::SAVE", r"\N\A::save"] {
        let expected = "Function 'N\\A::save': mixed\nBlock#1\n    Terminal_Return\n";
        assert_eq!(cfg(&["--function", name, "-r", code]), (0, expected.into(), String::new()));
    }
    assert_eq!(
        cfg(&["--function", "ave", "-r", code]),
        (2, String::new(), "phast: no function is named ave\n".into())
    );
}

#[test]
fn json_links_values_and_operations() {
    let (_, line, _) = cfg(&["--format", "json", "-r", r#"if ($a) $a = "\xff"; echo $a, $_GET, 1e999;"#]);
    let main = &serde_json::from_str::<Value>(&line).unwrap()["functions"][0];
    assert_eq!(main["blocks"][0]["edges"], json!([{"to": 2, "when": "true"}, {"to": 3, "when": "false"}]));
    assert_eq!(main["blocks"][1]["operations"][0]["operands"][1]["literal"], json!({"base64": "/w=="}));
    assert_eq!(main["blocks"][2]["phis"][0]["id"], 4);
    assert_eq!(main["values"][3], json!({"id": 4, "definition": 4, "variable": "a", "uses": [5]}));
    assert_eq!(
        main["variables"][1],
        json!({"name": "_GET", "bound": true, "marks": ["global", "request", "top_level"]})
    );
}

#[test]
fn source_strings_stay_text() {
    let code = r#"try { echo "\"];\\l &lt;\n\e\xff"; } finally {}"#;
    let (_, dot, _) = cfg(&["--format", "dot", "-r", code]);
    assert!(dot.contains(r#"Echo '\"];\\\\l &amp;lt;\\n\\x1b\\xff'\l""#), "{dot}");
    assert!(dot.contains("label=\"throws\", style=dashed"));
    assert!(cfg(&["-r", code]).1.contains(r#"LITERAL('"];\\l &lt;\n\x1b\xff')"#));
}

#[test]
fn a_bad_jump_fails_with_its_line() {
    let (status, _, message) = cfg(&["-r", "\ngoto a;"]);
    assert!(
        status == 1 && message.contains(":2:1: CompileError: 'goto' to undefined label 'a'"),
        "{message}"
    );
    assert!(
        cfg(&["--format", "json", "-r", "break;"])
            .1
            .contains(r#""error":{"code":"jump-outside-loop","class":"CompileError""#)
    );
}

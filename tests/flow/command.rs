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
    let edge = |to, when: bool| {
        let conditions = json!([{"value": 1, "test": "truth", "holds": when}]);
        json!({"to": to, "when": when.to_string(), "conditions": conditions})
    };
    assert_eq!(main["blocks"][0]["edges"], json!([edge(2, true), edge(3, false)]));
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

#[test]
fn json_has_conditions_constants_and_links() {
    let code = "function f($p) {} if (is_int($a)) f($a); include A . 'b';";
    let (_, line, _) = cfg(&["--format", "json", "--link", "--define", "A=a/", "-r", code]);
    let blocks = &serde_json::from_str::<Value>(&line).unwrap()["functions"][0]["blocks"];
    assert_eq!(blocks[1]["conditions"][1], json!({"value": 1, "test": "type", "type": "int", "holds": true}));
    assert_eq!(blocks[1]["dominator"], 1);
    let call = &blocks[1]["operations"][0];
    assert_eq!((&call["callee"]["name"], &call["operands"][1]["parameters"]), (&json!("f"), &json!(["p"])));
    assert_eq!(blocks[2]["operations"][2]["target"], "a/b");
}

#[test]
fn coverage_comes_from_a_report_of_another_machine() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    std::fs::create_dir(path("src")).unwrap();
    std::fs::write(path("src/a.php"), "<?php\nif (f()) {\n    g();\n} else {\n    $a ? h() : i();\n}\n")
        .unwrap();
    let lines = [(2, 1), (3, 0), (5, 1)]
        .map(|(line, count)| format!(r#"<line num="{line}" type="stmt" count="{count}"/>"#));
    let marks = |name: &str, loc: u32| {
        let files = format!(
            r#"<file name="C:\ci\{name}">{}<metrics loc="{loc}"/></file><file name="C:\ci\b.php"/>"#,
            lines.concat()
        );
        std::fs::write(path("clover.xml"), format!("<coverage><project>{files}</project></coverage>"))
            .unwrap();
        cfg(&["--format", "json", "--coverage", &path("clover.xml"), &path("src/a.php")])
    };
    let main = &serde_json::from_str::<Value>(&marks(r"src\a.php", 7).1).unwrap()["functions"][0];
    let covered =
        Value::from_iter(main["blocks"].as_array().unwrap().iter().map(|block| block["covered"].clone()));
    assert_eq!(covered, json!([true, false, true, null, null, null]));
    for (status, _, message) in [marks(r"tests\a.php", 7), marks(r"src\a.php", 70)] {
        assert!(status == 2 && message.contains("the report matches none of the inputs"), "{message}");
    }
}

//! The formats of other tools.

use std::collections::{BTreeSet, HashMap};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use phast::OneLine;
use quick_xml::escape::escape;
use serde_json::{Value, json};

use super::annotations::Annotation;

pub fn github(annotation: &Annotation) -> String {
    // No line break is left after `OneLine`. `#` is escaped since the runner also obeys `##[`.
    let data = |text: &str| text.replace('%', "%25").replace("##[", "#\\#[");
    let Annotation { path_in_repository, severity, text, line, column, .. } = annotation;
    let file = data(&OneLine(path_in_repository).to_string()).replace(':', "%3A").replace(',', "%2C");
    let column =
        column.filter(|_| annotation.is_error()).map(|column| format!(",col={column}")).unwrap_or_default();
    format!(
        "::{} file={file},line={line}{column},title={}::{}",
        level(annotation),
        severity.name(),
        data(text)
    )
}

fn level(annotation: &Annotation) -> &'static str {
    if annotation.is_error() { "error" } else { "warning" }
}

pub fn checkstyle(annotations: &[Annotation]) -> String {
    // XML has no way to write these two, and `OneLine` has escaped the control characters.
    let attribute = |text: &str| escape(text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")).into_owned();
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<checkstyle version=\"8.0\">\n");
    for of_file in annotations.chunk_by(|one, next| one.path == next.path) {
        xml += &format!("  <file name=\"{}\">\n", attribute(&OneLine(&of_file[0].path).to_string()));
        for annotation @ Annotation { code, text, line, column, .. } in of_file {
            let column = column.map(|column| format!(" column=\"{column}\"")).unwrap_or_default();
            let (level, text) = (level(annotation), attribute(text));
            xml += &format!(
                "    <error line=\"{line}\"{column} severity=\"{level}\" message=\"{text}\" source=\"phast.{code}\"/>\n"
            );
        }
        xml += "  </file>\n";
    }
    xml + "</checkstyle>"
}

pub fn gitlab(annotations: &[Annotation]) -> String {
    let mut counts: HashMap<String, usize> = HashMap::new();
    let issue = |annotation: &Annotation| {
        let path = String::from_utf8_lossy(&annotation.path_in_repository);
        // Without the line, so that a fault is still the same one after code above it has changed.
        let identity = format!("{path}:{}", annotation.code);
        let count = counts.entry(identity.clone()).and_modify(|count| *count += 1).or_insert(1);
        json!({
            "description": annotation.text,
            "check_name": annotation.code.name(),
            "fingerprint": format!("{identity}:{count}"),
            "severity": if annotation.is_error() { "blocker" } else { "minor" },
            "location": { "path": path, "lines": { "begin": annotation.line } },
        })
    };
    Value::from_iter(annotations.iter().map(issue)).to_string()
}

pub fn sarif(annotations: &[Annotation], is_complete: bool) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
    let result = |annotation: &Annotation| {
        let mut region = json!({ "startLine": annotation.line });
        if let Some(column) = annotation.column {
            region["startColumn"] = column.into();
        }
        let uri = percent_encode(&annotation.path_in_repository, ESCAPED).to_string();
        json!({
            "ruleId": annotation.code.name(),
            "level": level(annotation),
            "message": { "text": annotation.text },
            "locations": [{ "physicalLocation": { "artifactLocation": { "uri": uri }, "region": region } }],
        })
    };
    let codes = BTreeSet::from_iter(annotations.iter().map(|annotation| annotation.code.name()));
    let rules = Value::from_iter(codes.into_iter().map(|code| json!({ "id": code })));
    let run = json!({
        "tool": { "driver": { "name": "phast", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
        "invocations": [{ "executionSuccessful": is_complete }],
        "columnKind": "utf16CodeUnits",
        "results": Value::from_iter(annotations.iter().map(result)),
    });
    json!({ "$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run] })
        .to_string()
}

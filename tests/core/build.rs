//! A mistake in the `.l`, the `.y` or the catalogue fails the build with the file, the line and the cause.

use crate::codegen;

const SCANNER: &str = include_str!("../../zend_language_scanner.l");
const GRAMMAR: &str = include_str!("../../zend_language_parser.y");

/// Replaces the first `old` in one of the files, and expects a mistake on that line.
fn assert_refused(file: &str, old: &str, new: &str, cause: &str) {
    let is_scanner = file == codegen::SCANNER_FILE;
    let text = if is_scanner { SCANNER } else { GRAMMAR };
    let line = 1 + text[..text.find(old).unwrap()].matches('\n').count();
    let changed = text.replacen(old, new, 1);
    let result =
        if is_scanner { codegen::generate(&changed, GRAMMAR) } else { codegen::generate(SCANNER, &changed) };
    let message = result.err().unwrap().to_string();
    assert!(message.starts_with(&format!("{file}:{line}: ")) && message.contains(cause), "{message}");
}

#[test]
#[ignore = "slow"]
fn mistakes_in_the_scanner_are_located() {
    let refused = |old, new, cause| assert_refused(codegen::SCANNER_FILE, old, new, cause);
    refused("<ST_IN_SCRIPTING>\"goto\"", "<ST_NOWHERE>\"goto\"", "tart state");
    refused("\"goto\"", "{MISSING}", "`{MISSING}` is not defined");
    refused("\"goto\"", "\"goto\"(", "egular expression");
    refused("T_GOTO", "T_JUMP", "declares no token T_JUMP");
}

#[test]
#[ignore = "slow"]
fn mistakes_in_the_grammar_are_located() {
    let refused = |old, new, cause| assert_refused(codegen::GRAMMAR_FILE, old, new, cause);
    refused("| T_GOTO T_STRING ';'", "| T_GOTO label ';'", "'label'");
    refused("| T_GOTO T_STRING ';'", "| T_GOTO /* since 9.9 */ \n", "unknown PHP release");
    refused("| T_PRINT expr ", "| T_GLOBAL T_GLOBAL expr ", "shift/reduce conflict");
    refused(
        "| T_PRINT expr ",
        "| T_GLOBAL T_GLOBAL expr ",
        "after `top_statement_list T_GLOBAL T_GLOBAL expr`",
    );
    refused("{ p.node(Kind::Goto, [$2]) }", "{ p.node(Kind::Goto, [$4]) }", "`$4` is not one of");
    refused("{ p.check_encoding($-1)? }", "{ p.check_encoding($-9)? }", "`$-9` is out of reach");
}

#[test]
fn mistakes_in_the_catalogue_are_located() {
    let mistake =
        |text: &str| codegen::catalogue::code(&[("a.txt".into(), text.into())]).unwrap_err().to_string();
    assert_eq!(mistake("a\n  Warning A\na\n  Warning B"), "a.txt:3: `a` is declared twice");
    assert_eq!(mistake("a(name)\n  Warning A"), "a.txt:1: no wording has `{name}`");
    assert!(mistake("a\n  Warning A\n  Notice B /* since 8.0 */").starts_with("a.txt:3: an earlier wording"));
    assert!(mistake("a\n  Fatal A").starts_with("a.txt:2: `Fatal` is no class"));
}

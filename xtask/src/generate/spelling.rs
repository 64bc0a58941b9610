//! Turns a row of tokens into source, with random literals, line breaks and comments.

use fastrand::Rng;

use crate::codegen::grammar::Grammar;
use crate::codegen::release::Release;

#[rustfmt::skip]
const GAPS: &[&str] = &[
    " ",
    " ",
    " ",
    " ",
    " ",
    " ",
    "\n",
    "\n",
    "\n",
    "\n\n\t",
    "\r\n",
    "\r",
    " /** a */ ",
    "\n/** b\n */\n",
    " /* c\r\n*/ ",
    " // d\n",
    " # e\r\n",
    " /**/ ",
];

/// Stands for a scrap of text that is no token, or a faulty one.
const RUBBISH: &str = "rubbish";
/// Stands for the end of a file that was cut short.
const CUT: &str = "cut";

/// The spellings of the tokens that have more than their alias.
#[rustfmt::skip]
fn samples(token: &str) -> &'static [&'static str] {
    match token {
        "T_STRING" => {
            &["a", "Foo", "b", "int", "MIXED", "null", "self", "encoding", "é_1", "iterable", "from", "set"]
        }
        "T_VARIABLE" => &["$a", "$this", "$é1", "$class"],
        "T_STRING_VARNAME" => &["a", "class"],
        "T_NAME_QUALIFIED" => &["A\\B", "list\\fn\\c"],
        "T_NAME_FULLY_QUALIFIED" => &["\\A", "\\A\\B", "\\exit", "\\CLONE", "\\int"],
        "T_NAME_RELATIVE" => &["namespace\\A", "NameSpace\\A\\B"],
        "T_LNUMBER" => &["0", "1", "42", "017", "0x1F", "0b11", "9223372036854775807"],
        "T_DNUMBER" => &[
            "1.5", ".5", "1.", "1e3", "1E-7", "1e999", "0.1e15", "9223372036854775808",
            "0xFFFFFFFFFFFFFFFFF",
        ],
        "T_NUM_STRING" => &["0", "7", "01", "0x1", "0b1", "9223372036854775808"],
        "T_CONSTANT_ENCAPSED_STRING" => &[
            "'a'", "''", "b'x\\'\\\\\\n'", "'l\n2'", "'\\A'", "'exit'", "\"b\"",
            "\"\\x41\\101\\u{e9}\\e\\q\"", "B\"\n\\400$ {\"", "'a string of more than thirty-three bytes'",
        ],
        "T_ENCAPSED_AND_WHITESPACE" => {
            &[" t", " \\n\\\"\\`\\$ ", " x\n  y ", "\n\n  z{ $ ", " \\777\r\n  \\u{1F600}"]
        }
        "T_INT_CAST" => &["(int)", "( integer\t)"],
        "T_DOUBLE_CAST" => &["(float)", "(double)", "(FLOAT)"],
        "T_STRING_CAST" => &["(string)", "(binary)"],
        "T_BOOL_CAST" => &["(bool)", "(Boolean)"],
        "T_EXIT" => &["exit", "die"],
        "T_IS_NOT_EQUAL" => &["!=", "<>"],
        "T_YIELD_FROM" => &["yield from", "yield\nfrom"],
        "T_NS_SEPARATOR" => &["\\"],
        "T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG" => &["&"],
        RUBBISH => &[
            "'", "\"", "/*", "/** ", "#[", "#", "?>", "?>\n<?=", "<?php", "\0", "\x01", "\x7f", "09", "1_0",
            "1__0", "0o17", "(real)", "0x", "\"\\u{\"", "\"\n\\u{110000}\"", "<<<A\n", "<<<'A'\n  x\n y",
            "<<<A\n $a\n  A;", "<<<A\n \tx\n \tA;", "<<<A\n{$a}\n A;", "\nA", "$", "${", "{$", "[", "enum ",
            "enum/**/a", "readonly (", "yield/**/from ", "&/**/$a", "'\0b'", "->#[a]\nb", "\\",
            "a\x7f", "$\x7f", "if\x7f", "09223372036854775808", "<<<A\x7f\nA\x7f;\n", "\nA;", "\nA;\n", "\\u{",
        ],
        _ => &[],
    }
}

/// Drops, doubles or replaces one token, or ends the program at it.
pub fn break_one<'g>(tokens: &mut Vec<&'g str>, grammar: &'g Grammar, rng: &mut Rng) {
    let Some(at) = rng.choice(0..tokens.len()) else { return };
    let all: Vec<&str> = grammar.yacc.iter_tidxs().map(|token| grammar.token_name(token)).collect();
    match rng.u8(..6) {
        0 => _ = tokens.remove(at),
        1 => tokens.insert(at, tokens[at]),
        2 => tokens[at] = CUT,
        3 => tokens[at] = all[rng.usize(..all.len())],
        _ => tokens.insert(at, RUBBISH),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Context {
    Code,
    Quoted,
    /// With the indentation of its closing label.
    Heredoc(&'static str),
}

pub fn spell(tokens: &[&str], grammar: &Grammar, rng: &mut Rng) -> Vec<u8> {
    let mut pick = |choices: &[&'static str]| choices[rng.usize(..choices.len())];
    let mut source = String::from(pick(&["<?php ", "<?php\n", "<?php\r\n", "<?PHP\t", "<? ", "#!x\n<?php "]));
    let mut contexts = vec![Context::Code];
    let (mut is_glued, has_flexible_heredoc) = (true, grammar.release >= Release::Php73);
    for (index, &token) in tokens.iter().enumerate().take_while(|&(_, &token)| token != CUT) {
        let (context, next) = (contexts[contexts.len() - 1], tokens.get(index + 1).copied());
        if context == Context::Code && !is_glued {
            source += pick(GAPS);
        }
        is_glued = matches!(token, "T_CURLY_OPEN" | "T_DOLLAR_OPEN_CURLY_BRACES" | "T_STRING_VARNAME");
        let mut leave = || _ = (contexts.len() > 1).then(|| contexts.pop());
        let text = match (token, context) {
            ("\"" | "`", Context::Quoted) | ("}", Context::Code) => {
                leave();
                token.into()
            }
            ("T_END_HEREDOC", Context::Heredoc(indentation)) => {
                leave();
                let line_break =
                    if tokens[index - 1] == "T_START_HEREDOC" { "" } else { pick(&["\n", "\r\n"]) };
                // Before 7.3 the label ends its line, with or without a semicolon.
                is_glued = !has_flexible_heredoc && next == Some(";") && pick(&["glued", ""]) == "glued";
                let after = if is_glued {
                    ""
                } else if has_flexible_heredoc {
                    " "
                } else {
                    pick(&["\n", "\r\n"])
                };
                format!("{line_break}{indentation}A{after}")
            }
            ("\"" | "`", _) => {
                contexts.push(Context::Quoted);
                token.into()
            }
            ("{" | "T_CURLY_OPEN" | "T_DOLLAR_OPEN_CURLY_BRACES", _) => {
                contexts.push(Context::Code);
                if token == "T_DOLLAR_OPEN_CURLY_BRACES" { "${" } else { "{" }.into()
            }
            ("T_START_HEREDOC", _) => {
                let is_text = next == Some("T_ENCAPSED_AND_WHITESPACE");
                contexts.push(Context::Heredoc(if is_text && has_flexible_heredoc {
                    pick(&["", " "])
                } else {
                    ""
                }));
                let may_be_nowdoc = is_text && tokens.get(index + 2) == Some(&"T_END_HEREDOC");
                pick(&["<<<A\n", "b<<< \"A\"\r\n", "<<<'A'\n"][..2 + usize::from(may_be_nowdoc)]).into()
            }
            // A closing tag is a semicolon, so it can stand for the one before.
            (";", _) if next == Some("T_INLINE_HTML") => String::new(),
            (";", _) if index > 0 && tokens[index - 1] == "T_END_HEREDOC" => ";\n".into(),
            ("T_INLINE_HTML", _) => pick(&["?>x<?php ", "?>\n<b>\n<? ", "?>\r\n< ?<?php\n"]).into(),
            _ if !samples(token).is_empty() => pick(samples(token)).into(),
            _ => {
                let alias = grammar.declared_tokens.get(token).and_then(Option::as_deref).unwrap_or(token);
                let text = alias.trim_matches('\'');
                if pick(&["upper", "", "", "", "", ""]).is_empty() {
                    text.into()
                } else {
                    text.to_uppercase()
                }
            }
        };
        source += &text;
    }
    (source + pick(&["", "", "\n", " ?>\n"])).into()
}

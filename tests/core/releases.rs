//! Both sides of each release's new and dropped syntax.

use phast::compat::View;
use phast::dump::{self, Format};
use phast::{Arena, AstVersion, Field, Kind, Options, Release};

use crate::on;

#[test]
fn syntax_parses_on_exactly_its_releases() {
    let cases = [
        ("$a\x7fb;", "7.0", "7.0"),
        ("[$a] = $b; function f(?A $a) {} class B { private const C = 1; }", "7.1", "8.6"),
        ("use A\\{B,};", "7.2", "8.6"),
        ("f(1,); unset($a,); isset($a,);", "7.3", "8.6"),
        ("<<<A\n a\n A;", "7.3", "8.6"),
        ("<<<A\nA b\nA;\n", "7.0", "7.2"),
        ("fn () => 1;", "7.4", "8.6"),
        ("function fn() {}", "7.0", "7.3"),
        ("(real) 1;", "7.0", "7.4"),
        ("A \\ B;", "7.0", "7.4"),
        ("$a?->b;", "8.0", "8.6"),
        ("enum A {}", "8.1", "8.6"),
        ("function f((A&B)|null $c) {}", "8.2", "8.6"),
        ("class A { const int B = 1; }", "8.3", "8.6"),
        ("$a{0};", "7.0", "8.3"),
        ("new A()->b;", "8.4", "8.6"),
        ("$a |> $b;", "8.5", "8.6"),
        ("f(?, 1); f(1, ...); f(name: ?); f(...,);", "8.6", "8.6"),
    ];
    for (code, first, last) in cases {
        let source = format!("<?php {code}");
        for &release in Release::ALL {
            let parses =
                phast::parse(&Arena::new(), source.as_bytes(), &Options::default().release(release)).is_ok();
            assert_eq!(
                parses,
                (on(first).release..=on(last).release).contains(&release),
                "{code} on {release}"
            );
        }
    }
}

/// The text of the call's arguments, with lines, on one line.
fn arguments(code: &str, release: &str, version: i64) -> String {
    let (arena, source, mut text) = (Arena::new(), format!("<?php {code};"), Vec::new());
    let tree = phast::parse(&arena, source.as_bytes(), &on(release)).unwrap();
    let arguments = tree.root().nodes().next().unwrap().child(Field::Args).node().unwrap();
    let view = View::new(tree.release(), AstVersion::new(version).unwrap());
    dump::write(arguments, &view, Format::TextWithLines, &mut text).unwrap();
    String::from_utf8(text).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// No PHP 8.6 has recorded these. The shapes are those of php-ast's tests, and the lines follow from Zend's source.
#[test]
fn version_130_shows_the_placeholders_of_a_callable() {
    let ellipsis = "AST_PLACEHOLDER_ARG @ 1 flags: PLACEHOLDER_VARIADIC (1)";
    for release in ["8.1", "8.5", "8.6"] {
        assert_eq!(arguments("f(...)", release, 120), "AST_CALLABLE_CONVERT @ 1");
        let expected = format!("AST_CALLABLE_CONVERT @ 1 args: AST_ARG_LIST @ 1 0: {ellipsis}");
        assert_eq!(arguments("f(...)", release, 130), expected);
    }
    assert_eq!(arguments("f(?, 1)", "8.6", 120), "AST_CALLABLE_CONVERT @ 1");
    assert_eq!(
        arguments("f(\n1,\na:\n?\n, ...\n)", "8.6", 130),
        "AST_CALLABLE_CONVERT @ 4 args: AST_ARG_LIST @ 2 0: 1 \
         1: AST_NAMED_ARG @ 3 name: \"a\" expr: AST_PLACEHOLDER_ARG @ 4 \
         2: AST_PLACEHOLDER_ARG @ 6 flags: PLACEHOLDER_VARIADIC (1)"
    );
    assert!(arguments("f(g(?))", "8.6", 130).starts_with("AST_ARG_LIST"));
    assert!(arguments("clone(1, ?)", "8.6", 130).starts_with("AST_CALLABLE_CONVERT"));
}

#[test]
fn from_8_6_a_parameter_takes_its_doc_comment_after_the_default() {
    for (release, expected) in
        [("8.5", [None, Some(&b"/** a */"[..])]), ("8.6", [Some(&b"/** a */"[..]), None])]
    {
        let arena = Arena::new();
        let tree = phast::parse(&arena, b"<?php function f($a = 1 /** a */, $b) {}", &on(release)).unwrap();
        let parameters = tree.root().descendants().filter(|node| node.kind() == Kind::Param);
        assert!(
            parameters.map(|parameter| parameter.child(Field::DocComment).bytes()).eq(expected),
            "{release}"
        );
    }
}

#[test]
fn a_release_is_read_from_a_full_version() {
    assert_eq!("8.5.0RC1".parse(), Ok(Release::Php85));
    for unknown in ["8", "5.6", "8.20", "8.2.", "8.2.x", ""] {
        assert!(unknown.parse::<Release>().unwrap_err().to_string().contains("7.3, 7.4, 8.0"), "{unknown}");
    }
}

#[test]
fn tokens_follow_the_release() {
    let names = |source: &str, release| {
        let tokens = phast::tokens(source.as_bytes(), &on(release)).unwrap();
        tokens
            .skip(1)
            .map(|token| format!("{}:{}", token.kind.name(), token.line))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        names("<?php A\\B#c\n&$d", "7.4"),
        "T_STRING:1 T_NS_SEPARATOR:1 T_STRING:1 T_COMMENT:1 &:2 T_VARIABLE:2"
    );
    assert_eq!(
        names("<?php A\\B#c\n&$d", "8.1"),
        "T_NAME_QUALIFIED:1 T_COMMENT:1 T_WHITESPACE:1 T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG:2 T_VARIABLE:2"
    );
    assert_eq!(names("<?php \x01::", "7.3"), "T_DOUBLE_COLON:1");
    assert_eq!(names("<?php \x01::", "7.4"), "T_BAD_CHARACTER:1 T_DOUBLE_COLON:1");
    assert_eq!(names("<?php 09223372036854775808", "7.3"), "T_DNUMBER:1");
    assert_eq!(names("<?php 0922337203685477580", "7.3"), "T_LNUMBER:1");
    assert_eq!(names("<?php 09223372036854775808", "7.4"), "T_LNUMBER:1");
    assert_eq!(
        names("<?php __halt_compiler()<<<A\nA;\n", "7.2"),
        "T_HALT_COMPILER:1 (:1 ):1 T_START_HEREDOC:1 T_INLINE_HTML:1"
    );
    assert_eq!(
        names("<?php __halt_compiler() ;$a", "8.5"),
        "T_HALT_COMPILER:1 (:1 ):1 T_WHITESPACE:1 ;:1 T_INLINE_HTML:1"
    );
}

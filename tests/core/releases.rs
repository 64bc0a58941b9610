//! Both sides of each release's new and dropped syntax.

use phast::ast::Placeholder;
use phast::{Arena, Field, Kind, Options, Release};

use crate::on;

#[test]
fn syntax_parses_on_exactly_its_releases() {
    let cases = [
        ("fn () => 1;", "7.4", "8.6"),
        ("function fn() {}", "7.3", "7.3"),
        ("(real) 1;", "7.3", "7.4"),
        ("A \\ B;", "7.3", "7.4"),
        ("$a?->b;", "8.0", "8.6"),
        ("enum A {}", "8.1", "8.6"),
        ("function f((A&B)|null $c) {}", "8.2", "8.6"),
        ("class A { const int B = 1; }", "8.3", "8.6"),
        ("$a{0};", "7.3", "8.3"),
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

#[test]
fn placeholders_leave_the_callable_form_as_it_was() {
    let arena = Arena::new();
    let tree = phast::parse(&arena, b"<?php f(...); f(...,); f(?);", &on("8.6")).unwrap();
    let arguments: Vec<_> = tree.root().nodes().map(|call| call.child(Field::Args).node().unwrap()).collect();
    assert_eq!(arguments[0].kind(), Kind::CallableConvert);
    let placeholders = arguments[1..].iter().map(|list| list.nodes().next().unwrap().flags());
    assert_eq!(placeholders.collect::<Vec<_>>(), [Some(Placeholder::Variadic), Some(Placeholder::Single)]);
}

#[test]
fn a_release_is_read_from_a_full_version() {
    assert_eq!("8.5.0RC1".parse(), Ok(Release::Php85));
    for unknown in ["8", "7.2", "8.20", "8.2.", "8.2.x", ""] {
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
    assert_eq!(
        names("<?php __halt_compiler() ;$a", "8.5"),
        "T_HALT_COMPILER:1 (:1 ):1 T_WHITESPACE:1 ;:1 T_INLINE_HTML:1"
    );
}

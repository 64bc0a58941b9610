use phast::constants::{Constant, Key, value_of};
use phast::names::Names;
use phast::{Arena, Options, Release};

use crate::check;

fn errors(code: &str, release: Release) -> Vec<&'static str> {
    check(code, release).errors.iter().map(|found| found.error.code.name()).collect()
}

#[test]
fn the_check_goes_on_after_an_error() {
    let code = "<?php break; function f($a, $a) { goto b; } class A { const X = 1, X = 2; }";
    assert_eq!(
        errors(code, Release::Php85),
        ["jump-outside-loop", "duplicate-parameter", "undefined-label", "duplicate-class-constant"]
    );
    assert_eq!(errors(&format!("<?php {}", "break;".repeat(200)), Release::Php85).len(), phast::MAX_ERRORS);
}

#[test]
fn what_only_follows_from_an_error_is_left_out() {
    for code in [
        "function f(?mixed $a = 1, int $b = 2): int|int { return; }",
        "namespace N {} echo 1; echo 2;",
        "f(...$a, 1, 2, 3);",
        "f()[] = 1; g() = 2;",
        "class A { abstract function f() {} }",
        "class A { function f(): int {} } class B extends A { function f(): int|int {} }",
        "class A { function f(): int|int {} } class B extends A { function f(): int {} }",
        "class A { function f(int|int $a) {} } class B extends A { function f(int $a) {} }",
        "final class A { function f() {} } class B extends A { #[Override] function f($a) {} }",
        "const X = [f(), g(), h()];",
        "enum A: float { case X = 1.5; }",
    ] {
        let found = errors(&format!("<?php {code}"), Release::Php85);
        assert_eq!(found.len(), 1 + usize::from(code.starts_with("function f(?")), "{code}: {found:?}");
    }
}

#[test]
fn an_error_points_at_the_first_declaration() {
    let error =
        check("<?php class A {\nfunction f() {}\nfunction f() {} }", Release::Php85).errors.remove(0).error;
    let related = error.related.unwrap();
    assert_eq!((error.line, error.column, related.line, related.note), (3, 10, 2, "first declared here"));
}

/// As `php -l` does on each release.
#[test]
fn a_shebang_may_come_before_a_namespace_and_a_byte_order_mark_may_not() {
    for &release in Release::ALL {
        let prologue = "<?php declare(strict_types=1); namespace N;";
        assert_eq!(errors(&format!("#!/usr/bin/env php\r\n{prologue}"), release), [""; 0]);
        assert_eq!(errors("\u{feff}<?php namespace N;", release), ["namespace-not-first"]);
    }
}

#[test]
fn php_8_6_accepts_what_its_sources_allow() {
    for code in [
        "class A { public readonly int $p = 1; }",
        "X->p = 1; A::X[0]->p[] = 1;",
        "class A { const X = 1; } class B extends A { #[Override] const X = 2; }",
        "const X = f(?, 1, name: ?, ...);",
        "($a |> f(...))[0] = 1;",
    ] {
        let code = format!("<?php {code}");
        assert!(
            errors(&code, Release::Php86).is_empty() && !errors(&code, Release::Php85).is_empty(),
            "{code}"
        );
    }
}

/// The expected values are those that `var_dump` prints.
#[test]
fn a_constant_has_the_value_of_its_release() {
    let value = |code: &str, release| {
        let (arena, source) = (Arena::new(), format!("<?php namespace N; {code};"));
        let tree = phast::parse(&arena, source.as_bytes(), &Options::default().release(release)).unwrap();
        let value = value_of(&arena, &tree, &Names::new(&tree), tree.root().children().nth(1).unwrap());
        if let Some(Constant::Array(array)) = value {
            assert!(matches!(array.get(Key::Int(1)), Some(Constant::Int(4))));
        }
        value.map_or("none".into(), |value| format!("{value:?}"))
    };
    for (code, on_php_7, on_php_8) in [
        ("0 == 'a'", "Bool(true)", "Bool(false)"),
        ("\\PHP_INT_MAX + 1", "Float(9.223372036854776e18)", "Float(9.223372036854776e18)"),
        ("A::class . 1.0 . -7 % 2", r#"String("N\\A1-1")"#, r#"String("N\\A1-1")"#),
        ("'1 ' + 2 ** -1", "none", "Float(1.5)"),
        (
            "[1 => 2, 3, '1' => 4]",
            "Array({Int(1): Int(4), Int(2): Int(3)})",
            "Array({Int(1): Int(4), Int(2): Int(3)})",
        ),
        ("\\PHP_OS", "none", "none"),
        ("PHP_EOL", "none", "none"),
    ] {
        assert_eq!(
            [value(code, Release::Php74), value(code, Release::Php85)],
            [on_php_7, on_php_8],
            "{code}"
        );
    }
}

/// What `php -l` of the release says, as "line: start of the message".
#[test]
fn rare_orders_and_lines_are_phps() {
    use phast::Release::{Php74, Php82, Php85};
    for (release, code, expected) in [
        (Php82, "$a[] = &strlen('a');", &[][..]),
        (Php82, "f(...)->p ??= 2;", &["1: Cannot use result of built-in function"]),
        (Php82, "$a->{[]} ??= 2;", &["1: Array to string conversion", "1: Array to string conversion"]),
        (Php82, "[1 ?\n1 :\n[], &$a?->p];", &["2: Can't use nullsafe operator"]),
        (Php85, "[&$a] = $b |> $f;", &["1: Cannot use temporary expression"]),
        (Php85, "[$a |> $f] = $b;", &["1: Can't use function return value"]),
        (Php85, "($a |>\nfunction () {})[];", &["1: Cannot use [] for reading"]),
        (Php85, "namespace N; trim(`ls`);", &["1: The backtick", "1: The backtick"]),
        (
            Php85,
            "class A { final const X = 1; } class B extends A { protected const X = 1; }",
            &["1: B::X cannot override"],
        ),
        (Php85, "class A { public int $p {\nset { yield; } } }", &["1: Generator return type"]),
        (Php74, "[$a{0}];", &["1: Array and string offset access"]),
        (
            Php74,
            "function f() { $a\n->p\n= $a; } function f() {}",
            &["3: Cannot redeclare f() (previously declared in a.php:2)"],
        ),
        (
            Php74,
            "class B extends ErrorException { protected int $line; }",
            &["1: Type of B::$line must not be defined (as in class ErrorException)"],
        ),
    ] {
        let report = check(&format!("<?php {code}"), release);
        let errors = report.errors.iter().take(1).map(|it| (it.error.line, &it.error.message));
        let found = errors.chain(report.warnings.iter().map(|it| (it.line, &it.message)));
        let found = Vec::from_iter(
            found.map(|(line, message)| format!("{line}: {}", String::from_utf8_lossy(message))),
        );
        let agree = found.len() == expected.len()
            && found.iter().zip(expected).all(|(found, expected)| found.starts_with(expected));
        assert!(agree, "{code}: {found:?}");
    }
}

//! Large inputs, on a 1 MB stack. Work that grew with the square of their size would not end.

use phast::{Code, Release};

use crate::check;

const MANY: usize = 100_000;

fn repeated(part: impl Fn(usize) -> String) -> String {
    (1..=MANY).map(part).collect()
}

fn first_error(code: String, release: Release) -> Option<Code> {
    let work = move || check(&format!("<?php {code}"), release).errors.first().map(|found| found.error.code);
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap()
}

#[test]
#[ignore = "slow"]
fn many_declarations_pass() {
    let programs = [
        format!(
            "class A {{ {} }}",
            repeated(|n| format!("function f{n}() {{}} const X{n} = 1; public $p{n};"))
        ),
        repeated(|n| format!("use M\\A{n}; class B{n} {{}} function f{n}() {{}} const X{n} = 1;")),
        repeated(|n| format!("goto a{n}; try {{}} finally {{}} a{n}: static $a{n};")),
        repeated(|_| "declare(ticks=1);".into()) + "declare(strict_types=1); namespace N;",
        "class A0 { function f(): A0 {} }".to_owned()
            + &repeated(|n| {
                format!("class A{n} extends A{} {{ function f(): A0 {{}} function g{n}() {{}} }}", n - 1)
            }),
        format!("class A {{ {} }}", repeated(|n| format!("function f{n}() {{}}")))
            + &repeated(|n| format!("class B{n} extends A {{ function f{n}() {{}} }}")),
        format!(
            "function f({}$a) {{}} f({}a: $a);",
            repeated(|n| format!("$a{n},")),
            repeated(|n| format!("a{n}: $a[0],"))
        ),
        format!("function () use ({}$a) {{}};", repeated(|n| format!("$a{n},"))),
        format!("const X = PHP_EOL{};", repeated(|_| " . PHP_EOL . 'some text'".into())),
        format!(
            "$a{} = 1; f($a{}); $a{};",
            repeated(|_| "->b[0]".into()),
            repeated(|_| "->b".into()),
            repeated(|_| "->b(...)".into())
        ),
        format!("{}$a{};", "[1, ".repeat(3000), "]".repeat(3000)),
    ];
    for (index, code) in programs.into_iter().enumerate() {
        assert_eq!(first_error(code, Release::Php85), None, "program {index}");
    }
}

#[test]
#[ignore = "slow"]
fn what_would_take_too_long_is_refused_by_name() {
    assert_eq!(
        first_error(format!("$a{};", " . $a".repeat(3 * MANY)), Release::Php85),
        Some(Code::LimitCheckDepth)
    );
    assert_eq!(
        first_error(format!("function f(): {}A {{}}", repeated(|n| format!("A{n}|"))), Release::Php85),
        Some(Code::LimitCheckSteps)
    );
    let doubled = |first: &str, twice: &str| {
        let constants =
            (1..200).map(|n| format!("const X{n} = {};", twice.replace('X', &format!("self::X{}", n - 1))));
        format!("class A {{ const X0 = {first}; {} }}", constants.collect::<String>())
    };
    assert_eq!(first_error(doubled("'a'", "X . X"), Release::Php85), None);
    assert_eq!(
        first_error(doubled("[1]", "[X, X]") + "A::X199 == A::X199;", Release::Php81),
        Some(Code::LimitCheckSteps)
    );
}

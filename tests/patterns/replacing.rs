use phast::pattern::{Pattern, Replacement};
use phast::{Arena, Options, Rewrite};

fn rewritten(pattern: &str, replacement: &str, code: &str) -> String {
    let (arena, options, source) = (Arena::new(), Options::default(), format!("<?php {code}"));
    let rule =
        Replacement::new(Pattern::new(pattern, &options).expect(pattern), replacement).expect(replacement);
    let tree = phast::parse(&arena, source.as_bytes(), &options).expect(code);
    let mut rewrite = Rewrite::new(&arena, &tree);
    rule.apply(&mut rewrite).unwrap();
    rewrite.print().map_or_else(
        |error| error.cause,
        |result| String::from_utf8(result).unwrap().split_off("<?php ".len()),
    )
}

fn assert_rewrites(cases: &[[&str; 4]]) {
    let actual = cases.iter().map(|&[pattern, replacement, code, _]| rewritten(pattern, replacement, code));
    let wrong = Vec::from_iter(actual.zip(cases).filter(|(actual, case)| actual != case[3]));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_recipes_of_the_manual_work() {
    let manual = include_str!("../../docs/patterns.md");
    let rows = manual.split("## ").nth(1).unwrap().lines().filter(|line| line.contains('`'));
    let cells = |row: &'static str| {
        Vec::from_iter(row.split('|').skip(2).take(4).map(|cell| cell.trim().trim_matches('`')))
            .try_into()
            .unwrap()
    };
    let recipes = Vec::from_iter(rows.map(cells));
    assert!(recipes.len() >= 12);
    assert_rewrites(&recipes);
}

#[test]
fn matches_within_matches_are_done() {
    assert_rewrites(&[
        ["f($A, $B)", "f($B, $A)", "f(f(1, 2), f(3, 4));", "f(f(4, 3), f(2, 1));"],
        ["intval($A)", "$A", "intval(intval(intval(intval(1 + 2)))) * 3;", "(1 + 2) * 3;"],
        ["f($A)", "g($A, $A)", "f(f(1));", "g(g(1, 1), g(1, 1));"],
        ["f($A, $_)", "g($A)", "f(f(1, 2), f(3, 4));", "g(g(1));"],
        ["f(f($A))", "g($A)", "f(f(f(f(f(1)))));", "g(g(f(1)));"],
        ["$A . $B", "cat($A, $B)", "$a . $b . $c;", "cat(cat($a, $b), $c);"],
        ["max($A, $A)", "max($A)", "max(max(1, 1), max(1, 1));", "max(max(1));"],
        [
            "if ($A) { if ($B) { ...$S } }",
            "if ($A && $B) { ...$S }",
            "if ($a) { if ($b or $c) { f(); } }",
            "if ($a && ($b or $c)) { f(); }",
        ],
    ]);
}

#[test]
fn captures_keep_their_text_and_comments() {
    assert_rewrites(&[
        [
            "f($A, $B) > 0",
            "g($A, $B)",
            "f(\n  0x1, // one\n  \"\\x41\" /* two */\n) > 0;",
            "g(\n  0x1, // one\n  \"\\x41\" /* two */\n);",
        ],
        ["f($A, $B)", "$A + $B", "f(/* a */ 1, /* b */ 2);", "/* a */ 1 + /* b */ 2;"],
        [
            "f($A, $B)",
            "f($B, $A)",
            "f(\r\n\t1, // one\r\n\t2 // two\r\n);",
            "f(\r\n\t2, // two\r\n\t1 // one\r\n);",
        ],
        ["$O->a($X)", "$O->b($X)", "$o\n  // why\n  ->a( 1 );", "$o\n  // why\n  ->b( 1 );"],
        [
            "f($A);",
            "if (on()) {\n    f($A);\n}",
            "{\n\t// why\n\tf([\n\t\t1,\n\t]);\n}",
            "{\n\t// why\n\tif (on()) {\n\t\tf([\n\t\t\t1,\n\t\t]);\n\t}\n}",
        ],
    ]);
}

#[test]
fn the_replacement_is_written_as_it_is_spelt() {
    assert_rewrites(&[
        ["$A and $B", "$A && $B", "$a = 1 and $b;", "($a = 1) && $b;"],
        ["die($A)", "exit($A)", "die('a');", "exit('a');"],
        ["f($A)", "new B(\"x\" /* c */, $A) or die", "f(1);", "new B(\"x\" /* c */, 1) or die;"],
        ["f($A)", "\"<$A>\"", "f($a->b); f($c);", "\"<{$a->b}>\"; \"<$c>\";"],
        ["f(...$A)", "[...$A]", "f(1, ...$b);", "[1, ...$b];"],
        ["f($A)", "g(...$A)", "f($a);", "g(...$a);"],
        ["$O->$M()", "call($O, $M)", "$a->b();", "call($a, 'b');"],
        ["echo $A;", "echo e($A);", "?><b><?= $a ?></b>", "?><b><?= e($a) ?></b>"],
    ]);
}

#[test]
fn a_name_means_the_same_wherever_it_lands() {
    assert_rewrites(&[
        ["f()", r"g(new Lib\A, B, null)", "f();", r"g(new Lib\A, B, null);"],
        ["f()", r"g(new Lib\A, B, null)", "namespace N; f();", r"namespace N; \g(new \Lib\A, \B, null);"],
        [
            "f()",
            r"g(new Lib\A)",
            r"use function X\g; use Lib\A as C; f();",
            r"use function X\g; use Lib\A as C; \g(new Lib\A);",
        ],
        ["f()", r"new Lib\A", r"namespace N; use Lib\A; f();", r"namespace N; use Lib\A; new A;"],
        ["f($A)", "f($A, 1)", "namespace N; f(0);", "namespace N; f(0, 1);"],
    ]);
}

#[test]
fn a_replacement_needs_the_patterns_captures() {
    for (replacement, message) in [
        ("g($B)", "the pattern has no capture $B"),
        ("g($_)", "the pattern has no capture $_"),
        ("g($A)", "$A is a list: write ...$A"),
    ] {
        let error = Replacement::new(Pattern::new("f($_, ...$A)", &Options::default()).unwrap(), replacement)
            .unwrap_err();
        assert_eq!((&*error.message, error.span.range()), (message, 2..4));
    }
}

//! Printing a tree without its source.

use phast::{Arena, Builder, Options, Release, Syntax};

use crate::{invariants, parse, text};

/// The statements as printed from their tree alone. The result must have the same tree.
fn printed(code: &str, release: Release) -> String {
    let (arena, source) = (Arena::new(), format!("<?php {code}"));
    let tree = parse(&arena, &source, release);
    invariants::printing::check_all(&arena, &tree).unwrap_or_else(|fault| panic!("{code}: {fault}"));
    text(phast::print_file(tree.root(), &tree.options()).unwrap())
        .strip_prefix("<?php")
        .unwrap()
        .trim()
        .to_owned()
}

fn assert_prints(release: Release, cases: &[(&str, &str)]) {
    for (code, expected) in cases {
        assert_eq!(printed(code, release), *expected, "{code} on {release}");
    }
}

#[test]
fn only_needed_parentheses_stay() {
    assert_prints(
        Release::Php85,
        &[
            ("($a + $b) * ($c * $d);", "($a + $b) * ($c * $d);"),
            ("($a * $b) + ($c * $d);", "$a * $b + $c * $d;"),
            ("($a ** $b) ** ($c ** $d);", "($a ** $b) ** $c ** $d;"),
            ("(-$a) ** (-$b);", "(-$a) ** -$b;"),
            ("($a == $b) == $c;", "($a == $b) == $c;"),
            ("!($a instanceof B);", "!$a instanceof B;"),
            ("$a && ($b = $c);", "$a && $b = $c;"),
            ("($a && ($b = $c)) || $d;", "$a && ($b = $c) || $d;"),
            ("($a = f()) or die();", "$a = f() or exit();"),
            ("-(-$a); -(--$a); +(+$a);", "- -$a;\n- --$a;\n+ +$a;"),
            ("[(yield $a) => $b];", "[(yield $a) => $b];"),
            ("yield (from);", "yield(from);"),
            ("clone($a ?: $b,);", "clone($a ?: $b,);"),
            ("try {} catch (\nint) {}", "try {\n} catch (\nint) {\n}"),
            ("(fn() => 1) + (fn() => 2);", "(fn() => 1) + fn() => 2;"),
            ("$a |> (fn($b) => 1);", "$a |> (fn($b) => 1);"),
            ("($a->b)(); ($a[0])(); (A::$b)(); (A)::b();", "($a->b)();\n$a[0]();\n(A::$b)();\n(A)::b();"),
            ("new (f()); new ($a->b[0]);", "new (f())();\nnew $a->b[0]();"),
            ("(clone $a)->b; clone($a, [1]);", "(clone $a)->b;\nclone($a, [1]);"),
            ("$a = ($b ? 1 : 2);", "$a = ($b ? 1 : 2);"),
        ],
    );
}

#[test]
fn the_result_means_the_same_on_every_release() {
    let code = "$a . ($b + $c);\n($a . $b) - $c;\n$a . ($b << 1);\n(new A())->b;\n(A::B)::c;";
    for release in [Release::Php74, Release::Php80, Release::Php85] {
        assert_prints(release, &[(code, code)]);
    }
    assert_prints(Release::Php73, &[("$a ? 1 : $b ? 2 : 3;", "($a ? 1 : $b) ? 2 : 3;")]);
}

#[test]
fn invisible_characters_are_escaped() {
    assert_prints(
        Release::Php85,
        &[
            (r#""é😀\u{202e}\xC2\xA0\u{200B}\x7f\xff";"#, r#""é😀\u{202E}\u{A0}\u{200B}\x7f\xff";"#),
            ("'é';", "'é';"),
        ],
    );
}

#[test]
fn output_that_starts_like_a_shebang_is_none() {
    let arena = Arena::new();
    let build = Builder::new(&arena);
    let echo = build.node(Syntax::Echo { expr: build.string("#!/bin/sh\n") });
    assert_eq!(
        text(phast::print_file(echo, &Options::default()).unwrap()),
        "<?php\n\necho \"#!/bin/sh\\n\";\n"
    );
}

#[test]
fn spellings_that_the_tree_records_survive() {
    assert_prints(
        Release::Php82,
        &[
            (
                r#""${a} ${b[1]} ${$c} $d[-1] $e[f] \x7b${g}";"#,
                r#""${a} ${b[1]} ${$c} $d[-1] {$e['f']} \x7b${g}";"#,
            ),
            ("$a{1};", "$a{1};"),
            (r"'a b'(); 'f'(); '\f'(); new ('a b');", "'a b'();\n\\f();\n'\\f'();\nnew ('a b')();"),
            ("'a' . 'b' . 1;", "'ab1';"),
            ("${'a b'}->{'c d'};", "${'a b'}->{'c d'};"),
            ("0755 + 0xFF + 1_000.50;", "493 + 255 + 1000.5;"),
            ("<<<A\n  x $a\n  A;", "<<<TEXT\nx {$a}\nTEXT;"),
        ],
    );
    assert_prints(Release::Php85, &[("switch ($a) { case 1; }", "switch ($a) {\n    case 1;\n}")]);
}

#[test]
fn declarations_are_laid_out() {
    let code = "namespace A;use B,C;#[D]final class E extends F implements G,H{use T;const I=1;static private ?int $j;
        abstract function k();function l(int $m=1,&...$n):static{if($m)return;elseif($n){}else try{o();}catch(P|Q){r();}}}";
    let expected = "namespace A;

use B, C;

#[D]
final class E extends F implements G, H
{
    use T;

    public const I = 1;
    private static ?int $j;

    abstract public function k();

    public function l(int $m = 1, &...$n): static
    {
        if ($m) {
            return;
        } elseif ($n) {
        } else {
            try {
                o();
            } catch (P | Q) {
                r();
            }
        }
    }
}";
    assert_eq!(printed(code, Release::Php85), expected);
}

#[test]
fn doc_comments_stay_with_the_declarations_that_php_gives_them_to() {
    assert_prints(
        Release::Php85,
        &[
            ("#[A] /** a */ function f() {}", "/** a */\n#[A]\nfunction f() {}"),
            ("const A = 1, /** b */ B = 2;", "const A = 1, B = 2 /** b */;"),
        ],
    );
}

#[test]
fn older_releases_get_only_the_syntax_that_they_have() {
    assert_prints(
        Release::Php70,
        &[
            ("list($a,) = array([1]);", "list($a, ) = array([1]);"),
            ("list(\n$a,\n$b) = f(\n1);", "list(\n    $a,\n    $b\n) = f(1);"),
            ("class A { /** b */ const B = 1; }", "class A\n{\n    const B = 1;\n}"),
            ("f(<<<A\n$a\nA\n);", "f(<<<TEXT\n{$a}\nTEXT\n);"),
        ],
    );
    assert_prints(Release::Php71, &[("use A\\{B,\nC};", "use A\\{\n    B,\n    C\n};")]);
}

#[test]
fn a_doc_comment_stays_with_its_parameter_on_8_6() {
    let expected = "function f(\n    /** a */ $a = 1,\n    $b\n) {}";
    assert_prints(Release::Php86, &[("function f($a = 1 /** a */, $b) {}", expected)]);
}

use phast::{Arena, Options, Release};

use crate::{invariants, parse, text};

/// The statements as printed. The result must have the same tree, and must print as itself.
fn printed(code: &str, release: Release) -> String {
    let (arena, source) = (Arena::new(), format!("<?php {code}"));
    let tree = parse(&arena, &source, release);
    invariants::printing::check_all(&arena, &tree).unwrap_or_else(|fault| panic!("{code}: {fault}"));
    let once = text(tree.print().unwrap());
    assert_eq!(text(parse(&arena, &once, release).print().unwrap()), once);
    once.strip_prefix("<?php").unwrap().trim().to_owned()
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
            ("($a = f()) or die();", "$a = f() or exit;"),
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
fn parentheses_follow_the_release() {
    let code = "$a . ($b + $c); (new A)->b; (A::B)::c;";
    assert_prints(Release::Php74, &[(code, "$a . ($b + $c);\n(new A())->b;\n(A::B)::c;")]);
    assert_prints(Release::Php80, &[(code, "$a . $b + $c;\n(new A())->b;\nA::B::c;")]);
    assert_prints(Release::Php84, &[(code, "$a . $b + $c;\nnew A()->b;\nA::B::c;")]);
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
            ("0755 + 0xFF + 1_000.50;", "0755 + 0xFF + 1_000.50;"),
            ("<<<A\n  x $a\n  A;", "<<<TEXT\nx {$a}\nTEXT;"),
        ],
    );
    assert_prints(Release::Php85, &[("switch ($a) { case 1; }", "switch ($a) {\n    case 1;\n}")]);
}

#[test]
fn declarations_are_in_per_style() {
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
fn comments_and_line_breaks_are_kept() {
    let code = "// one\nf(/* two */ 1 /* three */); // four\n\n$a = [\n1, # five\n2];\n$b\n->c()\n// six\n->d();\nfunction g() {\n// seven\n}";
    let expected = "// one\nf(/* two */ 1 /* three */); // four\n\n$a = [\n    1, # five\n    2,\n];\n$b\n    ->c()\n    // six\n    ->d();\n\nfunction g()\n{\n    // seven\n}";
    assert_eq!(printed(code, Release::Php85), expected);
}

#[test]
fn doc_comments_stay_with_the_declarations_that_php_gives_them_to() {
    assert_prints(
        Release::Php85,
        &[
            ("#[A] /** a */ function f() {}", "/** a */\n#[A]\nfunction f() {}"),
            ("/** a */ { } function f() {}", "/*  a */\nfunction f() {}"),
            ("const A = 1, /** b */ B = 2;", "const A = 1, B = /** b */ 2;"),
        ],
    );
}

#[test]
fn text_outside_the_tags_survives() {
    let arena = Arena::new();
    for (source, expected) in [
        (
            &b"\xef\xbb\xbf<b>\r\n<?= $a ?>\n\n\xff</b>"[..],
            &b"\xef\xbb\xbf<b>\r\n<?php\necho $a;\n?>\n\n\xff</b>"[..],
        ),
        (b"<?php __halt_compiler() ?>\n\0data", b"<?php\n\n__halt_compiler();\0data"),
        (b"", b"<?php\n"),
    ] {
        let tree = phast::parse(&arena, source, &Options::default()).unwrap();
        assert_eq!(tree.print().unwrap().escape_ascii().to_string(), expected.escape_ascii().to_string());
    }
}

#[test]
fn older_releases_get_only_the_syntax_that_they_have() {
    assert_prints(
        Release::Php70,
        &[
            ("list($a,) = array([1]);", "list($a, ) = array([1]);"),
            ("list(\n$a,\n$b) = f(\n1);", "list(\n    $a,\n    $b\n) = f(\n    1\n);"),
            ("class A { /** b */ const B = 1; }", "class A\n{\n    /** b */\n    const B = 1;\n}"),
            ("f(<<<A\n$a\nA\n);", "f(<<<TEXT\n{$a}\nTEXT\n);"),
        ],
    );
    assert_prints(Release::Php71, &[("use A\\{\nB};", "use A\\{\n    B\n};")]);
    assert_prints(Release::Php85, &[("f(\n...);", "f(\n    ...\n);")]);
}

#[test]
fn a_doc_comment_stays_with_its_parameter_on_8_6() {
    assert_prints(
        Release::Php86,
        &[
            ("function f($a = 1 /** a */, $b) {}", "function f($a = 1 /** a */, $b) {}"),
            ("function f($a, /** b */) {}", "function f($a, /** b */) {}"),
        ],
    );
}

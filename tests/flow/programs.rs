//! Programs with what PHP prints for them. `against_php` checks the records themselves.

use crate::{generator, interpreter};

pub const PROGRAMS: &[(&str, &str)] = &[
    // Every way out of a `finally`.
    ("function f() { $x = 1; try { return $x; } finally { $x = 2; echo $x; } } echo f();", "21"),
    ("function f() { try { throw new Exception; } finally { return 3; } } echo f();", "3"),
    (
        "function f() { try { try { return 1; } finally { echo 'a'; } } finally { echo 'b'; } } echo f();",
        "ab1",
    ),
    (
        "function f() { try { return 1; } finally { try { try { return 2; } finally { throw new Error; } } catch (Error) {} } } echo f();",
        "1",
    ),
    (
        "foreach ([1, 2] as $i) { try { try { continue; } finally { echo $i; } } finally { echo '.'; } }",
        "1.2.",
    ),
    ("try { goto out; } finally { echo 'f'; } echo 'dead'; out: echo 'o';", "fo"),
    ("try { goto in; echo 'dead'; in: echo 'i'; } finally { echo 'f'; }", "if"),
    (
        "try { try { throw new Error; } catch (Exception) { echo 'no'; } finally { echo 'f'; } } catch (Error) { echo 'c'; }",
        "fc",
    ),
    ("try { exit('x'); } finally { echo 'never'; }", "x"),
    (
        "function &f(&$x) { try { return $x; } finally { echo 'f'; } } $a = 1; $b = &f($a); $b++; echo $a;",
        "f2",
    ),
    // What a handler sees.
    (
        "$f = function (&$x) { $x = 2; throw new Error; }; $a = 1; try { $f($a); } catch (Error) { echo $a; }",
        "2",
    ),
    ("$a = 1; try { echo match ($a++) { 5 => 0 }; } catch (UnhandledMatchError) { echo $a; }", "2"),
    ("throw new Exception;", "!"),
    // The order of evaluation.
    ("$a = 1; echo $a - ($a = 4), $a . $a++;", "054"),
    ("function f($x, $y) { echo $x, $y; } $a = 1; f($a, $a = 2); $r = &$a; f($a, ++$a);", "1223"),
    ("$f = function (&$x, $y) { $x += $y; }; $a = 1; $f($a, $a = 5); echo $a;", "10"),
    ("$f = function ($x, $y) { echo $x; }; $a = 1; $f($a, $a = 5); echo $a;", "15"),
    ("$a = 1; $b = [$a, $a++, $a]; echo $b[0], $b[1], $b[2];", "112"),
    ("$i = 0; $a = [[1, 2], [3, 4]]; echo $a[$i][$i++]; $a[$i] = $i = 0; echo $a[0];", "30"),
    ("$a = [1, 2]; [$a, $b] = $a; echo $a, $b;", "12"),
    ("$a = [5]; $a[print 'k'] ??= 7; $a[0] ??= print 'no'; echo $a[0], $a[1];", "k57"),
    ("$o = null; echo $o?->a(print 1)->b[print 2] ?? 'none';", "none"),
    ("switch (2) { case print 'a': echo 1; default: echo 'd'; case 3: echo 3; }", "ad3"),
    // What SSA cannot follow.
    ("function f() { global $x; $x = 2; } $x = 1; f(); echo $x;", "2"),
    ("function f($n) { $GLOBALS[$n] = 2; } $x = 1; f('x'); echo $x;", "2"),
    ("function f() { $a = 1; extract(['a' => 2]); echo $a; } f();", "2"),
    ("$a = [1, 2]; foreach ($a as &$v) $v *= 2; echo $a[0], $a[1];", "24"),
    ("$x = 1; $a = [&$x]; $a[0] = 2; echo $x;", "2"),
    ("$a = [[1, 2]]; array_pop($a[0]); echo count($a[0]); unset($a[0]); echo count($a);", "10"),
    (
        "class K { public $r; function keep(&$x) { $this->r = &$x; } } $k = new K; $a = 1; $k->keep($a); $k->r = 2; echo $a;",
        "2",
    ),
    ("function f($a, &$b) { $b = $a; } $x = 1; f(b: $x, a: 2); echo $x;", "2"),
    ("$x = 1; $f = fn () => fn () => $x++; $x = 5; echo $f()(), $x;", "15"),
    // Declarations.
    (
        "class A { function __construct(public $p = 4) { echo 'c'; } } function f($a = new A) { echo $a->p; } f(); f(new A(5));",
        "c4c5",
    ),
    ("echo f(); return; function f() { return 1; }", "1"),
    ("try { g(); } catch (Error) { echo 'e'; } if ($argc) { function g() { echo 'g'; } } g();", "eg"),
    ("function g() { try { $x = yield 1; echo $x; } finally { echo 'f'; } } g()->send(2);", "2f"),
    ("$i = 0; if ($argc) goto b; a: echo 'a'; b: echo $i; if (++$i < 2) goto a;", "0a1"),
];

#[test]
fn graphs_print_what_php_prints() {
    for (code, expected) in PROGRAMS {
        assert_eq!(interpreter::run(&format!("<?php {code}")), *expected, "{code}");
    }
}

#[test]
fn generated_programs_have_sound_graphs_that_run() {
    for seed in 0..200 {
        assert!(interpreter::run(&generator::program(seed)).starts_with('='));
    }
}

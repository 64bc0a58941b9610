//! Conditions, constants and links.

use phast::flow::{Declarations, Environment, Function, OpKind, Role, Script, Test};

use crate::with_script;

/// What holds for the operand of the last `echo`.
fn conditions(code: &str) -> Vec<String> {
    with_script(&format!("<?php {code}"), |script| {
        let echo = script
            .main()
            .operations()
            .filter(|it| it.kind() == OpKind::Echo)
            .max_by_key(|it| it.span().start)
            .unwrap();
        let all = script.main().conditions();
        let found = all.on(echo.term(Role::Expr).unwrap().value().unwrap(), echo);
        let words = found
            .into_iter()
            .filter(|it| it.call.is_none_or(|call| !call.node().text().starts_with(b"is_")))
            .map(|it| {
                let call =
                    it.call.map_or(String::new(), |call| format!("{} ", call.node().text().escape_ascii()));
                let test = if let Test::InstanceOf(_) = it.test {
                    "InstanceOf".into()
                } else {
                    format!("{:?}", it.test)
                };
                format!("{}{call}{test}", if it.holds { "" } else { "not " })
            });
        Vec::from_iter(std::collections::BTreeSet::from_iter(words))
    })
}

#[test]
fn conditions_hold_where_the_branches_say() {
    for (code, expected) in [
        ("if (is_numeric($a)) echo $a;", &[r#"Type("numeric")"#][..]),
        (
            "if (!is_integer($a) || $a < 1) exit; echo $a;",
            &[r#"Type("int")"#, "not Comparison(IsSmaller, [Int(1)])"],
        ),
        ("if (!($a instanceof A && $b)) return; echo $a;", &["InstanceOf"]),
        ("$ok = isset($a['k']) && $b; if ($ok) while ($c) echo $a;", &["Isset"]),
        ("if (null !== $a) { $b = $a; echo $b; }", &["not Comparison(IsIdentical, [Null])"]),
        ("if ($a = f()) echo $a;", &["Truth"]),
        ("if (empty($a)) echo $a;", &["not Truth"]),
        ("switch ($a) { case 1: case 2: echo $a; }", &["Comparison(IsEqual, [Int(1), Int(2)])"]),
        ("switch ($a) { case 1: return; } echo $a;", &["not Comparison(IsEqual, [Int(1)])"]),
        ("match (true) { is_string($a) => exit, default => 0 }; echo $a;", &[r#"not Type("string")"#]),
        ("namespace N; if (valid($a) === 1) echo $a;", &["valid($a) Comparison(IsIdentical, [Int(1)])"]),
        ("if (is_int($a) || $b) echo $a;", &[]),
        ("if (is_int($a)) { $a = f(); echo $a; }", &[]),
        ("if (is_int($a)) { include 'b.php'; echo $a; }", &[]),
        ("if (is_int($a)) f(); echo $a;", &[]),
    ] {
        assert_eq!(conditions(code), expected, "{code}");
    }
}

#[test]
fn constants_give_the_targets_of_includes() {
    let environment =
        Environment::default().file("/app/www/a.php").constant("ROOT", "/app/").constant(r"N\ROOT", "/n/");
    for (code, expected) in [
        ("require __DIR__ . '/b.php';", Some("/app/www/b.php")),
        ("require dirname(__FILE__, 2) . DIRECTORY_SEPARATOR . 1;", Some("/app/1")),
        ("require PHP_OS . 1;", None),
        ("$a = ROOT; while (f()) if (g()) $a = '/app/'; include \"{$a}b\";", Some("/app/b")),
        ("namespace N; include ROOT;", Some("/n/")),
        ("namespace M; include ROOT;", Some("/app/")),
        ("$a = 'a'; while (f()) $a .= 'b'; include $a;", None),
        ("$a = 'a'; extract($b); include $a;", None),
        ("include UNKNOWN . 'a';", None),
    ] {
        with_script(&format!("<?php {code}"), |script| {
            let arena = phast::Arena::new();
            let constants = script.main().constants(&arena, &environment);
            let target = script.main().operations().find_map(|it| constants.target_of(it));
            assert_eq!(target.as_deref(), expected.map(str::as_bytes), "{code}");
        });
    }
}

const LIBRARY: &str = r"<?php
function f($a, &$b, ...$rest) {}
function twice() {} if ($a) { function TWICE() {} }
if (!function_exists('str_contains')) { function str_contains() {} }
trait T { function fromTrait() {} }
class A { use T; function __construct() {} function open() {} final function shut() {} private function own() {} static function make() {} }
final class B extends A { function open() {} }
class C extends Unknown {}";

fn with_linked<T>(code: &str, then: impl FnOnce(&Script<'_>) -> T) -> T {
    let (arena, source, mut declarations) =
        (phast::Arena::new(), format!("<?php {code}"), Declarations::default());
    let tree = phast::parse(&arena, source.as_bytes(), &Default::default()).unwrap();
    declarations.add("lib.php", &phast::parse(&arena, LIBRARY.as_bytes(), &Default::default()).unwrap());
    declarations.add("a.php", &tree);
    then(&Script::linked(&tree, &declarations).unwrap())
}

#[test]
fn a_call_links_only_where_one_candidate_is_left() {
    for (code, expected) in [
        ("namespace N; F();", Some("f")),
        ("namespace N; function f() {} f();", Some(r"N\f")),
        ("namespace N; if ($a) { function f() {} } f();", None),
        ("twice();", None),
        ("str_contains();", None),
        ("new B;", Some("A::__construct")),
        ("B::make();", Some("A::make")),
        ("C::make();", None),
        ("$b = new B; $c = $b; $c->open();", Some("B::open")),
        ("(new B)->fromTrait();", Some("T::fromTrait")),
        ("(new A)->own();", None),
        ("$a->open();", None),
        ("class D extends A { function g() { $this->open(); } }", None),
        ("class D extends A { function g() { $this->shut(); } }", Some("A::shut")),
        ("class D extends A { function g() { parent::open(); } }", Some("A::open")),
        ("class D extends A { function g() { static::make(); } }", None),
        ("final class D extends A { function g() { static::make(); } }", Some("A::make")),
        ("class D { private function g() { $this->g(); } }", Some("D::g")),
        ("class D { private function g() { fn () => self::g(); } }", None),
    ] {
        let name =
            with_linked(code, |script| script.calls().last().unwrap().callee.map(|it| it.name.clone()));
        assert_eq!(name.as_deref(), expected.map(str::as_bytes), "{code}");
    }
}

#[test]
fn arguments_map_to_parameters() {
    for (code, expected) in [
        ("f(1, $b, 3, 4);", &[0..1, 1..2, 2..3, 2..3][..]),
        ("f(1, ...$c, b: $b, z: 0);", &[0..1, 1..3, 1..2, 2..3]),
    ] {
        let found = with_linked(code, |script| {
            Vec::from_iter(script.calls().next().unwrap().arguments().map(|it| it.1))
        });
        assert_eq!(found, expected, "{code}");
    }
}

#[test]
fn a_known_callee_leaves_its_arguments_alone() {
    let updates = |script: &Script<'_>| {
        script.functions().flat_map(Function::operations).flat_map(|it| it.terms(Role::Updated)).count()
    };
    let code = "namespace N; strlen($a); f($a);";
    assert_eq!(
        (with_script(&format!("<?php {code}"), |script| updates(script)), with_linked(code, updates)),
        (2, 0)
    );
}

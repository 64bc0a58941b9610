use std::process::Command;

use phast::names::Names;
use phast::{Arena, Options, Release};

fn resolved_on(release: Release, code: &str) -> Vec<String> {
    let (arena, source) = (Arena::new(), format!("<?php {code}"));
    let tree = phast::parse(&arena, source.as_bytes(), &Options::default().release(release)).unwrap();
    let names = Names::new(&tree);
    let shown = names.iter().map(|(_, name)| match name.fallback {
        Some(global) => format!("{}|{}", name.full, global.escape_ascii()),
        None => name.full.to_string(),
    });
    shown.collect()
}

#[track_caller]
fn check(code: &str, expected: &str) {
    for release in [Release::Php74, Release::default()] {
        assert_eq!(resolved_on(release, code).join(" "), expected, "{code}");
    }
}

#[test]
fn each_qualification_has_its_rule() {
    check(r"namespace N; new A; new A\B; new \A; new namespace\A;", r"N\A N\A\B A N\A");
    check(r"f(); C; new A; namespace\f();", "f C A f");
    check(r"namespace N; 'A'::f(); '\f'();", "A f");
}

#[test]
fn bare_functions_and_constants_fall_back() {
    check(r"namespace N; f(); C; A\f(); A\C;", r"N\f|f N\C|C N\A\f N\A\C");
    check(r"namespace N; TRUE; false; null;", "TRUE false null");
}

#[test]
fn imports_are_kept_apart_by_symbol() {
    let imports = r"namespace N; use A\x; use function B\x; use const C\x;";
    check(&format!(r"{imports} new x; x(); x; x\y(); x\y;"), r"A\x B\x C\x A\x\y A\x\y");
    check(r"use A\{B, C\D as E, function f, const G}; new B; new E\F; f(); G;", r"A\B A\C\D\F A\f A\G");
    check(r"use function A\{f, g as h}; use \B; f(); h(); new B;", r"A\f A\g B");
}

#[test]
fn only_constants_mind_letter_case() {
    let imports = r"namespace N; use A\Klass; use function A\func; use const A\Konst;";
    check(
        &format!(r"{imports} new KLASS; FUNC(); KONST; kLASS\C;"),
        r"A\Klass A\func N\KONST|KONST A\Klass\C",
    );
}

#[test]
fn an_import_holds_from_its_place_to_the_end_of_its_namespace() {
    check(r"namespace N; new A; use B\A; new A; namespace N; new A;", r"N\A B\A N\A");
    check(r"namespace N { use B\A; new A; } namespace { new A; }", r"B\A A");
}

#[test]
fn relative_classes_stay() {
    check(r"namespace N; new self; PARENT::f(); static::$a;", "self PARENT static");
}

#[test]
fn declarations_have_full_names() {
    let code = r"declare(ticks=1); namespace N; use X\f; const C = 1;
        function f() { class A { const B = 1; function m() {} } } new class {};";
    check(code, r"N\C N\f N\A");
}

#[test]
fn names_are_found_wherever_they_stand() {
    let code = r"namespace N; #[At] enum E: int implements I { use T { T::a insteadof U; } const K X = Y;
        function f((A&B)|null $a): ?R { try {} catch (P|Q) {} $a instanceof O; } }";
    let expected = r"N\E N\I N\T N\T N\U N\Y|Y N\K N\A N\B N\P N\Q N\O N\R N\At";
    assert_eq!(resolved_on(Release::default(), code).join(" "), expected);
}

#[test]
fn candidates_compare_as_in_php() {
    let arena = Arena::new();
    let tree = phast::parse(&arena, br"<?php namespace N; f(); C; self::f();", &Options::default()).unwrap();
    let names: Vec<_> = Names::new(&tree).iter().map(|(_, name)| name).collect();
    assert!(names[0].may_be(r"n\F") && names[0].may_be("F") && !names[0].may_be("g"));
    assert!(names[1].may_be(r"n\C") && names[1].may_be("C") && !names[1].may_be(r"N\c"));
    assert!(names[2].is_relative_class() && !names[0].is_relative_class());
}

#[test]
fn a_long_chain_needs_no_stack() {
    let code = format!("namespace N; A{};", " . A".repeat(100_000));
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    let names = thread.spawn(move || resolved_on(Release::default(), &code)).unwrap().join().unwrap();
    assert_eq!(names.len(), 100_001);
}

#[test]
fn dump_shows_names_on_request() {
    let dump = |options: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_phast"));
        command.args(["dump", "-r", "namespace N; f();"]).args(options).output().unwrap()
    };
    let text = |options: &[&str]| String::from_utf8(dump(options).stdout).unwrap();
    assert!(text(&["--resolve-names"]).contains("fullName: \"N\\f\"\n            fallback: \"f\"\n"));
    assert!(text(&["--resolve-names", "--format", "json"]).contains(r#""fullName":"N\\f","fallback":"f""#));
    assert!(!text(&[]).contains("fullName"));
    assert_eq!(dump(&["--resolve-names", "--format", "serialize"]).status.code(), Some(2));
}

#[test]
fn only_the_literal_constants_match_in_any_case() {
    let arena = Arena::new();
    let tree = phast::parse(&arena, b"<?php TRUE; PHP_EOL;", &Options::default()).unwrap();
    let matches = |name| Names::new(&tree).iter().any(|(_, resolved)| resolved.may_be(name));
    assert!(matches("true") && matches("PHP_EOL") && !matches("php_eol"));
}

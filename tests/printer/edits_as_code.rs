//! New code is read as what its place calls for.

use phast::{Arena, Change, Field, Kind, Rewrite};

/// Edits the last node of `kind`.
fn edited(code: &str, kind: Kind, change: Change, new: &str) -> Result<String, String> {
    let (arena, source) = (Arena::new(), format!("<?php {code}"));
    let tree = phast::parse(&arena, source.as_bytes(), &Default::default()).unwrap();
    let target = tree.root().descendants().filter(|node| node.kind() == kind).last().unwrap();
    let result = Rewrite::new(&arena, &tree).edit(target, change, new).and_then(|rewrite| rewrite.print());
    result.map(|text| String::from_utf8(text).unwrap()[6..].into()).map_err(|error| error.cause)
}

#[test]
fn each_place_reads_its_own_sort_of_code() {
    use Change::*;
    for (code, kind, change, new, expected) in [
        ("new A;", Kind::Name, Replace, r"\B\C", r"new \B\C;"),
        ("new A;", Kind::Name, Replace, "$b", "new $b;"),
        ("f($a);", Kind::Var, Replace, "B", "f(B);"),
        ("f($a);", Kind::Var, Replace, "", "f();"),
        ("f($a);", Kind::Var, Set(Field::Name), "b", "f($b);"),
        ("f($a);", Kind::ArgList, Append, "...$b", "f($a, ...$b);"),
        ("$a->b();", Kind::MethodCall, Set(Field::Method), "c", "$a->c();"),
        ("A::B;", Kind::ClassConst, Set(Field::Const), "C", "A::C;"),
        ("[1];", Kind::Array, Append, "'k' => 0x2", "[1, 'k' => 0x2];"),
        ("[1];", Kind::Array, Append, "B", "[1, B];"),
        ("function f($a) {}", Kind::Param, Set(Field::Type), "?int", "function f(?int $a) {}"),
        ("function f($a) {}", Kind::Param, Set(Field::Name), "$b", "function f($b) {}"),
        ("function f(A $a) {}", Kind::Name, Replace, "int", "function f(int $a) {}"),
        ("function f($a) {}", Kind::Param, Set(Field::Attributes), "#[A]", "function f(#[A] $a) {}"),
        ("function () {};", Kind::Closure, Set(Field::Uses), "&$a", "function () use (&$a) {};"),
        ("class A {}", Kind::Class, Set(Field::Implements), "B, C", "class A implements B, C {}"),
        ("class A {}", Kind::Class, Set(Field::Extends), "B", "class A extends B {}"),
        (
            "class A { const B = 1; }",
            Kind::ClassConstGroup,
            InsertAfter,
            "const C = 2;",
            "class A { const B = 1; const C = 2; }",
        ),
        (
            "match (1) { 1 => 2 };",
            Kind::MatchArm,
            InsertAfter,
            "default => 3",
            "match (1) { 1 => 2, default => 3 };",
        ),
        ("f(); g();", Kind::Call, InsertBefore, "a(); b();", "f(); a(); b(); g();"),
    ] {
        assert_eq!(edited(code, kind, change, new).as_deref(), Ok(expected), "{new}");
    }
}

#[test]
fn code_that_does_not_fit_is_refused() {
    use Change::*;
    for (kind, change, new, cause) in [
        (Kind::ArgList, Append, "1, 2", "one item at a time"),
        (Kind::ArgList, Append, "1); g(2", "more follows it"),
        (Kind::ArgList, Append, "1) + (2", "more follows it"),
        (Kind::Var, Replace, "echo 1;", "syntax error"),
        (Kind::Name, Replace, "echo 1;", "it is AST_ECHO"),
        (Kind::Name, InsertBefore, "g", "is no item of a list"),
        (Kind::Call, Set(Field::Cond), "1", "has no child"),
        (Kind::StmtList, Replace, "1;", "is the whole file"),
    ] {
        let error = edited("f($a);", kind, change, new).unwrap_err();
        assert!(error.contains(cause), "{new}: {error}");
    }
}

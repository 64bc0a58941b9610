//! Only the tokens that differ change, and new code follows its neighbours.

use phast::ast::{ArraySyntax, BinaryOp, ClassFlags, Modifiers, ParamFlags, Syntax, TypeKind};
use phast::names::Symbol;
use phast::{Child, Field, Kind};

use crate::tools::assert_all;

#[test]
fn a_flag_changes_its_modifier_operator_or_bracket() {
    let arrays = [
        ("array(\n  // None yet.\n);", "[\n  // None yet.\n];"),
        ("ARRAY (\n  1, 2,\n  3 // three\n);", "[\n  1, 2,\n  3 // three\n];"),
        ("list( , $a ) = f();", "[ , $a ] = f();"),
    ];
    assert_all(&arrays, |it, rewrite| _ = rewrite.set_flags(it.first(Kind::Array), ArraySyntax::Short));
    let operators = [
        ("( $a == \"\\x41\" );", "( $a * \"\\x41\" );"),
        ("1+2 - 3;", "(1+2) * 3;"),
        ("$a/* c */and$b;", "$a/* c */ *$b;"),
    ];
    assert_all(&operators, |it, rewrite| _ = rewrite.set_flags(it.first(Kind::BinaryOp), BinaryOp::Mul));
    let members = [
        ("class A { static protected function f() {} }", "class A { static private function f() {} }"),
        ("class A { function f() {} }", "class A { private static function f() {} }"),
        ("class A { final public function &f() {} }", "class A { private static function f() {} }"),
        ("class A { #[B]\n var $a; }", "class A { #[B]\n private static $a; }"),
    ];
    assert_all(&members, |it, rewrite| {
        let member = it.first(Kind::StmtList).nodes().next().unwrap();
        rewrite.set_flags(member, Modifiers::PRIVATE | Modifiers::STATIC);
    });
    assert_all(&[("#[B]\nclass A {}", "#[B]\nfinal class A {}")], |it, rewrite| {
        _ = rewrite.set_flags(it.first(Kind::Class), ClassFlags::FINAL)
    });
    let parameters = [
        ("function f(int $a) {}", "function f(private int &$a) {}"),
        ("function f( $a ) {}", "function f( private &$a ) {}"),
    ];
    assert_all(&parameters, |it, rewrite| {
        _ = rewrite.set_flags(it.first(Kind::Param), ParamFlags::PRIVATE | ParamFlags::REF)
    });
}

#[test]
fn a_child_comes_and_goes_with_its_own_tokens() {
    let cases = [
        (Kind::FuncDecl, Field::ReturnType, "function f( ) /* c */\n{}", "function f( ): int /* c */\n{}"),
        (Kind::PropGroup, Field::Type, "class A { static public $a; }", "class A { static public int $a; }"),
        (Kind::Param, Field::Type, "function f(&$a) {}", "function f(int &$a) {}"),
        (Kind::Param, Field::Default, "function f($a, $b) {}", "function f($a = $x, $b) {}"),
        (
            Kind::Foreach,
            Field::Key,
            "foreach ($a as $b): endforeach;",
            "foreach ($a as $x => $b): endforeach;",
        ),
        (Kind::Conditional, Field::True, "$a ?: $b;", "$a ? $x : $b;"),
        (Kind::Return, Field::Expr, "return;", "return $x;"),
    ];
    for (kind, field, without, with) in cases {
        assert_all(&[(without, with)], |it, rewrite| {
            let is_type = matches!(field, Field::Type | Field::ReturnType);
            let new = if is_type {
                it.build.node(Syntax::Type { flags: TypeKind::Long })
            } else {
                it.build.variable("x")
            };
            rewrite.set(it.first(kind), field, new);
        });
        assert_all(&[(with, without)], |it, rewrite| _ = rewrite.set(it.first(kind), field, Child::NULL));
    }
}

#[test]
fn what_is_left_of_a_list_is_still_php() {
    let cases = [
        ("class A implements X {}", "class A {}"),
        ("function f(X|int $a) {}", "function f(int $a) {}"),
        ("\n#[X]\nfunction f() {}", "\nfunction f() {}"),
        ("\nuse A;\nuse X;\n\nf();", "\nuse A;\n\nf();"),
        ("if (X) { a(); } elseif ($b) { b(); } else { c(); }", "if ($b) { b(); } else { c(); }"),
        ("echo 1, X, 2;", "echo 1, 2;"),
    ];
    assert_all(&cases, |it, rewrite| {
        let is_marked = |node: &phast::Node| {
            node.text() == b"X" || (node.kind() == Kind::IfElem && node.child(Field::Cond).text() == b"X")
        };
        let mut items =
            it.tree.root().descendants().filter(|list| list.kind().is_list()).flat_map(|list| list.nodes());
        let item = items.find(|item| is_marked(item) && !item.kind().is_list()).unwrap();
        rewrite.remove(item);
    });
}

#[test]
fn removing_leaves_no_empty_lines() {
    let cases = [
        ("{\n  a();\n\n  $x;\n\n  b();\n}", "{\n  a();\n\n  b();\n}"),
        ("function f() {\n  $x;\n\n  a();\n}", "function f() {\n  a();\n}"),
        ("function f() {\n  a();\n\n  // why\n  $x; // how\n}", "function f() {\n  a();\n}"),
        ("\n// Section\n\n$x;\na();", "\n// Section\n\na();"),
        ("\n/*\n * Licence\n */\n$x;\na();", "\n/*\n * Licence\n */\na();"),
        ("a(); $x; b();", "a(); b();"),
        ("\n$x; /** F. */\nfunction f() {}", "\n/** F. */\nfunction f() {}"),
    ];
    assert_all(&cases, |it, rewrite| _ = rewrite.remove(it.find("$x")));
}

#[test]
fn new_members_follow_their_neighbours() {
    let cases = [
        (
            "class A\r\n{\r\n\tfunction f() {}\r\n}",
            "class A\r\n{\r\n\tfunction f() {}\r\n\r\n\t/**\r\n\t * G.\r\n\t */\r\n\tfunction g()\r\n\t{\r\n\t\treturn 0x1; // one\r\n\t}\r\n}",
        ),
        (
            "class A {\n  function e() {}\n  function f() {}\n}",
            "class A {\n  function e() {}\n  function f() {}\n  /**\n   * G.\n   */\n  function g()\n  {\n    return 0x1; // one\n  }\n}",
        ),
        (
            "class A {}",
            "class A {\n    /**\n     * G.\n     */\n    function g()\n    {\n        return 0x1; // one\n    }\n}",
        ),
    ];
    assert_all(&cases, |it, rewrite| {
        let method = it.build.member_snippet(
            "/**\n * G.\n */\nfunction g()\n{\n    return 0x1; // one\n}",
            &it.tree.options(),
        );
        rewrite.append(it.first(Kind::StmtList), method.unwrap());
    });
}

#[test]
fn a_comment_above_a_statement_stays_with_it() {
    let source = "\n// about a\na();\n// about b\nb(); // after b\n";
    assert_all(&[(source, "\n// about a\na();\nc();\n// about b\nb(); // after b\n")], |it, rewrite| {
        _ = rewrite.insert_before(it.find("b()"), it.snippet("c()"))
    });
    let swapped = "\n// about b\nb(); // after b\n// about a\na();\n";
    assert_all(&[(source, swapped)], |it, rewrite| {
        _ = rewrite.remove(it.find("b()")).insert_before(it.find("a()"), it.find("b()"))
    });
    assert_all(&[(source, swapped)], |it, rewrite| {
        _ = rewrite.replace(it.find("a()"), it.find("b()")).replace(it.find("b()"), it.find("a()"))
    });
}

#[test]
fn a_doc_comment_is_indented_and_stands_once() {
    let new = "class A {\n\t/**\n\t * New.\n\t */\n\tpublic $a;\n}";
    let cases = [("class A {\n\t/** Old. */\n\tpublic $a;\n}", new), ("class A {\n\tpublic $a;\n}", new)];
    assert_all(&cases, |it, rewrite| {
        _ = rewrite.set(it.first(Kind::PropElem), Field::DocComment, it.build.string("/**\n * New.\n */"))
    });
    assert_all(&[(new, cases[1].0)], |it, rewrite| {
        _ = rewrite.remove(it.first(Kind::PropElem).child(Field::DocComment))
    });
}

#[test]
fn an_else_keeps_its_if() {
    let cases = [
        ("if ($a) $x; else b();", "if ($a) { if ($c) d(); } else b();"),
        ("if ($a): $x; else: endif;", "if ($a): if ($c) d();; else: endif;"),
    ];
    assert_all(&cases, |it, rewrite| _ = rewrite.replace(it.find("$x"), it.snippet("if ($c) d();")));
}

#[test]
fn an_import_goes_among_the_others() {
    let cases = [
        (
            "\nnamespace N;\n\nuse A;\nuse Z;\n\nnew X;",
            "\nnamespace N;\n\nuse A;\nuse Lib\\Db;\nuse Z;\n\nnew Db;",
        ),
        ("\ndeclare(strict_types=1);\n\nnew X;", "\ndeclare(strict_types=1);\n\nuse Lib\\Db;\n\nnew Db;"),
        ("use Lib\\{Db as D}; new X;", "use Lib\\{Db as D}; new D;"),
        ("namespace Lib; new X;", "namespace Lib; new Db;"),
        ("use Other\\Db; new X;", "use Other\\Db; new \\Lib\\Db;"),
        ("namespace N; Db::f(); new X;", "namespace N; Db::f(); new \\Lib\\Db;"),
        (
            "namespace M { use Lib\\Db; } namespace N { new X; }",
            "namespace M { use Lib\\Db; } namespace N { use Lib\\Db; new Db; }",
        ),
    ];
    assert_all(&cases, |it, rewrite| {
        let old = it.find("X");
        rewrite.add_import(old, Symbol::Class, "Lib\\Db");
        let name = rewrite.add_import(old, Symbol::Class, "\\Lib\\Db");
        rewrite.replace(old, name);
    });
}

#[test]
fn a_class_reference_gets_parentheses_when_its_chain_starts_with_no_variable() {
    let cases = [
        ("new static::$a[0];", "new (f()[0]);"),
        ("$b instanceof static::$a->c;", "$b instanceof (f()->c);"),
    ];
    assert_all(&cases, |it, rewrite| _ = rewrite.replace(it.first(Kind::StaticProp), it.build.call("f", [])));
}

#[test]
fn a_stray_doc_comment_stays_when_its_anonymous_class_is_replaced() {
    let cases = [("/** A. */ f(); new class {};", "/** A. */ f(); new $x();")];
    assert_all(&cases, |it, rewrite| _ = rewrite.replace(it.first(Kind::Class), it.build.variable("x")));
}

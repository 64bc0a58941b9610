//! The shape of graphs, where running them would not show it.

use phast::flow::{Edge, Format, Marks, OpKind, Role, Script, Term};
use phast::{Arena, Options, Release};

use crate::with_script;

fn text(code: &str) -> String {
    with_script(&format!("<?php {code}"), |script| {
        let mut out = Vec::new();
        phast::flow::write(script.functions(), Format::Text, &mut out).unwrap();
        String::from_utf8(out).unwrap()
    })
}

/// On one line, to search in.
fn flat(code: &str) -> String {
    Vec::from_iter(text(code).split_whitespace()).join(" ")
}

#[track_caller]
fn assert_has(code: &str, expected: &str) {
    assert!(flat(code).contains(expected), "{}", text(code));
}

/// The marks of `$x` in the last function.
fn marks(code: &str) -> Marks {
    with_script(&format!("<?php {code}"), |script| {
        script.functions().last().unwrap().variable("x").unwrap().marks()
    })
}

#[test]
fn a_branch_has_the_layout_of_php_cfg() {
    let expected = "\
Block#1
    Terminal_Echo
        expr: LITERAL('Status: ')
    Stmt_JumpIf
        cond: Var#1<$isOpen>
        if: Block#2
        else: Block#3

Block#2
    Parent: Block#1
    Terminal_Echo
        expr: LITERAL('open')
    Stmt_Jump
        target: Block#4

Block#3
    Parent: Block#1
    Terminal_Echo
        expr: LITERAL(404)
    Stmt_Jump
        target: Block#4

Block#4
    Parent: Block#2
    Parent: Block#3
    Terminal_Return
";
    assert_eq!(text("echo 'Status: '; if ($isOpen) echo 'open'; else echo 404;"), expected);
}

#[test]
fn a_phi_follows_its_predecessors() {
    assert_has(
        "return cached() || load();",
        "Parent: Block#1 Parent: Block#3 Var#2 = Phi(LITERAL(true), Var#3)",
    );
    assert!(!text("$x = 1; while ($a) { if ($b) f(); } echo $x;").contains("Phi"));
}

#[test]
fn empty_loops_and_branches_leave_few_blocks() {
    let blocks = |code: &str| with_script(&format!("<?php {code}"), |script| script.main().blocks().len());
    assert_eq!(blocks("for (;;);"), 2);
    assert_eq!(blocks("a: goto b; b: goto a;"), 2);
    assert_eq!(blocks("goto a; f(); a: g();"), 1);
    assert_eq!(blocks("if ($a) {} else {}"), 2);
}

#[test]
fn what_ssa_cannot_follow_is_marked() {
    for (body, expected) in [
        ("$y = &$x['a'];", Marks::REFERENCED),
        ("foreach ($x as [&$y]);", Marks::REFERENCED),
        ("$s->bind_result($x);", Marks::REFERENCED),
        ("global $x;", Marks::GLOBAL),
        ("static $x;", Marks::STATIC),
        ("echo $x; include 'a';", Marks::EXPOSED),
        ("echo $x; eval('');", Marks::EXPOSED),
        ("echo $x, $$y; $$y = 1; EXTRACT($y);", Marks::empty()),
        ("echo $x; $y = &$$z;", Marks::BY_NAME),
        ("echo $x; global $$z;", Marks::BY_NAME),
        ("echo $x; extract($y, EXTR_REFS);", Marks::BY_NAME),
        ("compact('x');", Marks::BY_NAME),
        ("$y->m($x);", Marks::PASSED),
        ("sort($x); strlen($x); $y = $x; $x->p = 1;", Marks::empty()),
    ] {
        assert_eq!(marks(&format!("function f() {{ {body} }}")), expected, "{body}");
    }
    assert_eq!(marks("function (&$x) {};"), Marks::REFERENCED);
    assert_eq!(marks("function () use (&$x) {};"), Marks::CAPTURED);
    assert_eq!(marks("function &f() { yield $x; }"), Marks::REFERENCED);
    assert_eq!(marks("function f($x) { func_get_args(); }"), Marks::BY_NAME);
    assert_eq!(marks("namespace N; function f() { extract($x); }"), Marks::PASSED);
    assert_eq!(marks("$x = 1;"), Marks::TOP_LEVEL);
    assert_has("function f() { echo $_GET['a']; }", "var: request<$_GET>");
}

#[test]
fn only_a_call_that_may_take_a_reference_redefines() {
    assert_has(
        "f($a); echo $a;",
        "args[0]: Var#1<$a> updated[0]: Var#2<$a> result: Var#3 Terminal_Echo expr: Var#2<$a>",
    );
    assert_has("f(...$a);", "args[0]: ...Var#1<$a> updated[0]: Var#2<$a>");
    assert_has("namespace N; strlen($a);", "updated[0]");
    assert!(!text("strlen($a); f($a); function f($b) {}").contains("updated"));
}

#[test]
fn a_property_of_null_makes_an_object_only_before_php_8() {
    let updates = |release| {
        let arena = Arena::new();
        let tree = phast::parse(&arena, b"<?php $o->p = 1;", &Options::default().release(release)).unwrap();
        let script = Script::new(&tree).unwrap();
        script.main().operations().filter_map(|operation| operation.term(Role::Updated)).count()
    };
    assert_eq!((updates(Release::Php74), updates(Release::Php80)), (1, 0));
}

#[test]
fn a_handler_is_reached_from_each_operation_that_can_throw() {
    with_script("<?php a(); try { b(); !$x; yield; } catch (E) {} c();", |script| {
        let guarded =
            script.main().blocks().filter(|block| block.edges().any(|(edge, _)| edge == Edge::Exception));
        let throwing = guarded.flat_map(|block| block.operations()).filter(|operation| operation.can_throw());
        assert_eq!(
            Vec::from_iter(throwing.map(|operation| operation.node().text())),
            [&b"b()"[..], b"yield"]
        );
    });
}

#[test]
fn a_missing_method_throws_before_its_arguments() {
    with_script("<?php $x = 1; try { $o->m($x = 2); } catch (E) { echo $x; }", |script| {
        let phi = script.main().operations().find(|operation| operation.kind() == OpKind::Phi).unwrap();
        let first = phi.term(Role::Vars).and_then(Term::value).unwrap();
        assert_eq!(first.definition().unwrap().node().text(), b"$x = 1");
    });
}

#[test]
fn every_sort_of_function_is_found_and_named() {
    let code =
        "<?php namespace N; function f() { return [fn () => function () {}, new class { function m() {} }]; }
        abstract class A { const C = static function () {}; public $p { get => 1; set => $value; }
        function __construct(public $q { set {} }) {} abstract function g(); } exit; fn () => 1;";
    let names = with_script(code, |script| format!("{script:?}"));
    let expected = r"[{main}, N\f, {anonymous}#1, {anonymous}#2, class@anonymous::m, {anonymous}#3, N\A::$p::get, N\A::$p::set, N\A::__construct, N\A::$q::set, N\A::g, {anonymous}#4]";
    assert_eq!(names, expected);
}

#[test]
fn rarer_expressions_have_their_operations() {
    assert_has("`ls $a`;", "name: LITERAL('shell_exec') args[0]: Var#2");
    assert_has("clone $a;", "Expr_Clone expr: Var#1<$a>");
    assert_has("$a->b(...);", "Expr_Callable var: Var#1<$a> name: LITERAL('b')");
    assert_has("$a |> f(...);", "Expr_BinaryOp_Pipe left: Var#2<$a> right: Var#1");
    assert_has("namespace N; const A = B;", r"nsName: LITERAL('N\\B') name: LITERAL('B')");
    assert_has("require_once 1.0;", "Expr_Include type: require_once expr: LITERAL(1.0)");
    assert_has(
        "[1, 'k' => &$a];",
        "keys[0]: NULL keys[1]: LITERAL('k') values[0]: LITERAL(1) values[1]: &local<&$a>",
    );
    assert_has(
        "use A\\B; function f(?B $b = null): int|B {}",
        r"Function 'f': int|A\B Block#1 Expr_Param declaredType: ?A\B",
    );
}

#[test]
fn a_jump_without_a_target_is_phps_error() {
    for (code, message) in [
        ("\nbreak;", "'break' not in the 'loop' or 'switch' context"),
        ("while (1) { function () {\ncontinue; }; }", "'continue' not in the 'loop' or 'switch' context"),
        ("while (1)\nbreak 2;", "Cannot 'break' 2 levels"),
        ("while (1)\nbreak 0;", "'break' operator accepts only positive integers"),
        ("while (1)\nbreak $a;", "'break' operator with non-integer operand is no longer supported"),
        ("a: function f() {\ngoto a; }", "'goto' to undefined label 'a'"),
        ("a: ;\na: ;", "Label 'a' already defined"),
        ("\ngoto a; foreach ($b as $c) { a: }", "'goto' into loop or switch statement is disallowed"),
        ("\ngoto a; try {} finally { a: }", "jump into a finally block is disallowed"),
        ("while (1) try {} finally {\nbreak; }", "jump out of a finally block is disallowed"),
        ("\n$a?->b = 1;", "Can't use nullsafe operator in write context"),
    ] {
        let (arena, source) = (Arena::new(), format!("<?php {code}"));
        let error =
            Script::new(&phast::parse(&arena, source.as_bytes(), &Options::default()).unwrap()).unwrap_err();
        assert_eq!((&error.message[..], error.line), (message.as_bytes(), 2), "{code}");
    }
}

#[test]
fn a_finally_has_only_the_exits_that_are_selected() {
    let throws = |body: &str| {
        with_script(&format!("<?php function f() {{ {body} }}"), |script| {
            script
                .functions()
                .flat_map(|it| it.operations())
                .filter(|it| it.kind().name() == "Terminal_Throw")
                .count()
        })
    };
    assert_eq!(throws("try { return 1; } finally { echo 'f'; }"), 0);
    assert_eq!(throws("try { try { return 1; g(); } finally {} } finally {}"), 0);
    assert_eq!(throws("try { return g(); } finally { echo 'f'; }"), 1);
}

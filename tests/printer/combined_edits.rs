//! Edits hold together, or are an error that names two of them.

use phast::ast::{Modifiers, Syntax, TypeKind};
use phast::{Arena, Builder, Field, Kind, Release, Rewrite, Span};

use crate::invariants::editing::{Outcome, check_edits, with_comments};
use crate::parse;
use crate::tools::{Tools, assert_all, rewritten};

const METHOD: &str = "class A {\n  /** Old. */\n  static protected function f( $a ) {\n  }\n}\nclass B {\n}";

fn set_return_type<'a>(it: &Tools<'a, '_>, rewrite: &mut Rewrite<'a, '_>) {
    rewrite.set(
        it.first(Kind::Method),
        Field::ReturnType,
        it.build.node(Syntax::Type { flags: TypeKind::Bool }),
    );
}

#[test]
fn an_edit_on_a_node_holds_for_its_changed_copy() {
    let expected = METHOD.replace("protected function f( $a )", "public function f( $a ): bool");
    assert_all(&[(METHOD, &expected)], |it, rewrite| {
        set_return_type(it, rewrite);
        let method = it.first(Kind::Method);
        rewrite.replace(
            method,
            it.build.node(method.with_flags(Modifiers::PUBLIC | Modifiers::STATIC).unwrap()),
        );
    });
    assert_all(&[(METHOD, &METHOD.replace("Old", "New").replace("$a )", "$a ): bool"))], |it, rewrite| {
        set_return_type(it, rewrite);
        rewrite.replace(it.first(Kind::Method).child(Field::DocComment), it.build.string("/** New. */"));
    });
}

#[test]
fn edits_hold_when_a_node_is_moved_or_copied() {
    let moved = "class A {\n}\nclass B {\n  /** Old. */\n  static protected function g( $a ): bool {\n  }\n}";
    assert_all(&[(METHOD, moved)], |it, rewrite| {
        set_return_type(it, rewrite);
        let (method, other) = (it.first(Kind::Method), it.tree.root().nodes().next_back().unwrap());
        let copy = it.build.node(method.with(Field::Name, it.build.string("g")).unwrap());
        rewrite.remove(method).append(other.child(Field::Stmts), copy);
    });
    assert_all(&[("f( $x );", "f( $y ); f( $y );")], |it, rewrite| {
        rewrite
            .insert_after(it.find("f( $x )"), it.find("f( $x )"))
            .replace(it.find("$x"), it.build.variable("y"));
    });
    assert_all(&[("f($x) + 1;", "g($y) + 1;")], |it, rewrite| {
        rewrite
            .replace(it.find("$x"), it.build.variable("y"))
            .replace(it.find("f($x)"), it.build.call("g", [it.find("$x").into()]));
    });
}

#[test]
fn a_replacement_holds_at_its_place() {
    assert_all(&[("return f( 1 ) + 2;", "$t = f( 1 ); return $t + 2;")], |it, rewrite| {
        let (call, variable) = (it.find("f( 1 )"), it.build.variable("t"));
        rewrite
            .insert_before(
                it.first(Kind::Return),
                it.build.node(Syntax::Assign { var: variable, expr: call.into() }),
            )
            .replace(call, variable);
    });
    assert_all(&[("$x;", "b(a($y));")], |it, rewrite| {
        let (old, build) = (it.find("$x"), it.build);
        rewrite
            .replace(old, build.call("a", [old.into()]))
            .replace(old, build.variable("y"))
            .replace(old, build.call("b", [old.into()]));
    });
}

#[test]
fn an_edit_to_removed_code_goes_with_it() {
    assert_all(&[("f($x); g();", "g();")], |it, rewrite| {
        _ = rewrite.replace(it.find("$x"), it.build.int(1)).remove(it.find("f($x)"))
    });
    assert_all(&[("f($x) ? $a : 1;", "$a;")], |it, rewrite| {
        _ = rewrite
            .replace(it.find("$x"), it.build.int(1))
            .replace(it.first(Kind::Conditional), it.find("$a"))
    });
}

#[test]
fn edits_that_cannot_both_hold_are_named() {
    let conflict = |edit: for<'a, 't> fn(&Tools<'a, 't>, &mut Rewrite<'a, 't>)| {
        rewritten("<?php\nf($x);", edit).replace("at the root: ", "").replace(" on line 2", "")
    };
    let both = |first, second| format!("edit 1 ({first}) and edit 2 ({second}) cannot both hold");
    let twice = conflict(|it, rewrite| {
        _ = rewrite.replace(it.find("$x"), it.build.int(1)).replace(it.find("$x"), it.build.int(2))
    });
    assert_eq!(twice, both("replace AST_VAR", "replace AST_VAR"));
    let removed =
        conflict(|it, rewrite| _ = rewrite.remove(it.find("$x")).replace(it.find("$x"), it.build.int(2)));
    assert_eq!(removed, both("remove AST_VAR", "replace AST_VAR"));
    let inside = conflict(|it, rewrite| {
        _ = rewrite.replace(it.find("$x"), it.build.int(1)).replace(it.find("f($x)"), it.build.int(2))
    });
    assert_eq!(inside, both("replace AST_VAR", "replace AST_CALL"));
    let text = conflict(|it, rewrite| {
        _ = rewrite.replace_text(it.find("$x").span(), "1").replace(it.find("$x"), it.build.int(2))
    });
    assert_eq!(text, both("replace text", "replace AST_VAR"));
    assert_all(&[("$x;", "1;")], |it, rewrite| {
        _ = rewrite.replace(it.find("$x"), it.build.int(1)).replace(it.find("$x"), it.build.int(1))
    });
}

#[test]
fn the_changes_are_given_as_spans() {
    let arena = Arena::new();
    let tree = parse(&arena, "<?php f($a); // old", Release::Php85);
    let (argument, mut rewrite) = (tree.root().descendants().last().unwrap(), Rewrite::new(&arena, &tree));
    rewrite
        .replace(argument, Builder::new(&arena).call("g", [argument.into()]))
        .replace_text(tree.comments()[0].span, "# new");
    let edits = Vec::from_iter(
        rewrite.edits().unwrap().into_iter().map(|edit| (edit.span.range(), crate::text(edit.text))),
    );
    assert_eq!(edits, [(8..8, "g(".into()), (10..10, ")".into()), (13..19, "# new".to_owned())]);
    assert!(
        rewrite.replace_text(Span::new(6, 6), "(").print().unwrap_err().cause.contains("would not accept")
    );
}

#[test]
fn random_edits_give_the_intended_tree_or_a_conflict() {
    let mut intended = 0;
    for (seed, name) in (0..).zip([
        "classes",
        "functions",
        "literals",
        "operators",
        "statements",
        "variables",
        "since-8.0",
        "since-8.4",
    ]) {
        let (source, options) =
            (std::fs::read(format!("tests/cases/{name}.php")).unwrap(), phast::Options::default());
        let mut rng = fastrand::Rng::with_seed(seed);
        for round in 0..60 {
            let (arena, commented) = (Arena::new(), with_comments(&source, &options, &mut rng));
            let tree =
                phast::parse(&arena, if round % 2 == 0 { &source } else { &commented }, &options).unwrap();
            let outcome = check_edits(&arena, &tree, &mut rng, 1 + round % 6)
                .unwrap_or_else(|fault| panic!("{name}, round {round}: {fault}"));
            intended += usize::from(outcome == Outcome::Intended);
        }
    }
    assert!(intended > 250, "{intended}");
}

#[test]
fn moved_text_that_becomes_code_is_written_once() {
    assert_all(&[("f(); ?>a<?php g();", "f(); ?><?php g(); echo 1;")], |it, rewrite| {
        let html = it.first(Kind::Echo);
        rewrite.remove(html).insert_after(it.find("g()"), html).set(html, Field::Expr, it.build.int(1));
    });
}

#[test]
fn a_wrapper_is_not_taken_for_the_parent_that_is_gone() {
    assert_all(&[("f($x);", "g($x);")], |it, rewrite| {
        let old = it.find("$x");
        rewrite.replace(it.find("f($x)"), old).replace(old, it.build.call("g", [old.into()]));
    });
}

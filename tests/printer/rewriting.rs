use phast::ast::{BinaryOp, Syntax, TypeKind};
use phast::{Arena, Builder, Child, Field, Kind, Node, Release, Rewrite};

use crate::tools::{assert_all, rewritten};
use crate::{parse, text};

#[test]
fn a_replacement_gets_the_parentheses_of_its_place() {
    let cases = [
        ("$x  * 2; # c", "($x + 1)  * 2; # c"),
        ("( $x ) * 2;", "( $x + 1 ) * 2;"),
        ("2 - $x; ", "2 - ($x + 1); "),
        ("f( $x /* c */);", "f( $x + 1 /* c */);"),
        ("$x -> a;", "($x + 1) -> a;"),
        ("new $x;", "new ($x + 1);"),
        ("$x.'a';", "($x + 1).'a';"),
        ("\"a {$b->c( $x )}\";", "\"a {$b->c( $x + 1 )}\";"),
    ];
    assert_all(&cases, |it, rewrite| {
        let old = it.find("$x");
        rewrite.replace(
            old,
            it.build.node(Syntax::BinaryOp {
                flags: BinaryOp::Add,
                left: old.into(),
                right: it.build.int(1),
            }),
        );
    });
    assert_all(&[("return$x;", "return f();"), ("$x();", "f()();")], |it, rewrite| {
        _ = rewrite.replace(it.find("$x"), it.build.call("f", []))
    });
    assert_all(
        &[("\"a $x b\";", "\"a $y b\";"), ("\"$a[$x]\";", "\"$a[$y]\";"), ("-$x;", "-$y;")],
        |it, rewrite| {
            rewrite.replace(it.find("$x"), it.build.variable("y"));
        },
    );
}

#[test]
fn moved_code_keeps_its_text_and_its_edits() {
    assert_all(&[("f(! $a  =  1, $x && 2);", "f($x, ! ($b  =  1) && 2);")], |it, rewrite| {
        let (first, second) = (it.find("! $a  =  1"), it.find("$x"));
        rewrite.replace(first, second).replace(second, first);
        rewrite.replace(it.find("$a"), it.build.variable("b"));
    });
}

#[test]
fn statements_are_inserted_with_their_lines_braces_and_tags() {
    let cases = [
        ("\r\n\t/** d */\r\n\t(f()) ; // c\r\n", "\r\n\ta();\r\n\t/** d */\r\n\t(f()) ; // c\r\n\tb();\r\n"),
        ("if ($c) f(); else g();", "if ($c) { a(); f(); b(); } else g();"),
        ("if ($c): f(); endif;", "if ($c): a(); f(); b(); endif;"),
        ("echo 1, f(), 2;", "echo 1; a(); echo f(); b(); echo 2;"),
        ("?><p><?= f() ?></p>", "?><p><?php a(); ?><?= f() ?><?php b(); ?></p>"),
    ];
    assert_all(&cases, |it, rewrite| {
        let is_statement = |node: &Node| node.kind() == Kind::Echo && node.nodes().next().is_some();
        let statement = it.tree.root().descendants().find(is_statement).unwrap_or(it.find("f()"));
        rewrite
            .insert_before(statement, it.build.call("a", []))
            .insert_after(statement, it.build.call("b", []));
    });
}

#[test]
fn items_are_removed_with_their_separators() {
    let cases = [
        ("f($x, 1);", "f(1);"),
        ("f(1, ($x));", "f(1);"),
        ("f($x,);", "f();"),
        ("f(\n  1,\n  $x,\n  2\n);", "f(\n  1,\n  2\n);"),
        ("f(1, // c\n$x);", "f(1 // c\n);"),
        ("a();\n  /** d */\n  $x; // c\nb();", "a();\nb();"),
        ("while (1) $x;", "while (1) { }"),
    ];
    assert_all(&cases, |it, rewrite| _ = rewrite.remove(it.find("$x")));
    assert_all(&[("return  $x;", "return;")], |it, rewrite| _ = rewrite.remove(it.find("$x")));
}

#[test]
fn names_are_replaced_and_missing_children_are_set() {
    assert_all(&[("$a -> b ( 1 );", "$a -> c ( 1, 2 );")], |it, rewrite| {
        let call = it.first(Kind::MethodCall);
        rewrite
            .replace(call.child(Field::Method), it.build.string("c"))
            .append(call.child(Field::Args), it.build.int(2));
    });
    assert_all(
        &[("/** d */ function f( $a ) { g( ); }", "/** d */ function f( $a ): void { g( 1 ); }")],
        |it, rewrite| {
            rewrite.set(
                it.first(Kind::FuncDecl),
                Field::ReturnType,
                it.build.node(Syntax::Type { flags: TypeKind::Void }),
            );
            rewrite.append(it.first(Kind::ArgList), it.build.int(1));
        },
    );
}

#[test]
fn comments_in_a_string_stay_comments() {
    let cases = [
        ("\"a {$b[/* c */ $x]}\";", "\"a {$b[/* c */ $y]}\";"),
        ("\"a ${b[/* c */ $x]}\";", "\"a ${b[$y]}\" /* c */;"),
    ];
    assert_all(&cases, |it, rewrite| _ = rewrite.replace(it.find("$x"), it.build.variable("y")));
}

#[test]
fn impossible_edits_are_errors() {
    let source = "<?php $x = f($y);";
    let error = rewritten(source, |it, rewrite| _ = rewrite.replace(it.find("$x"), it.build.int(1)));
    assert_eq!(
        error,
        "at .children[0].children.var: expected a variable or an array in AST_ASSIGN, found a number"
    );
    let error = rewritten(source, |it, rewrite| _ = rewrite.replace(it.find("$y"), it.find("f($y)")));
    assert_eq!(error, "at the root: an edit puts a node inside itself");
    let error = rewritten(source, |it, rewrite| _ = rewrite.insert_before(it.find("$x"), it.build.int(1)));
    assert_eq!(error, "at .children[0]: only a list can be inserted into");
    assert!(
        rewritten(source, |it, rewrite| _ = rewrite.remove(it.build.variable("x")))
            .contains("not in this tree")
    );
    assert!(rewritten(source, |_, rewrite| _ = rewrite.remove(Child::NULL)).contains("is to null"));
}

#[test]
fn a_node_made_from_old_parts_keeps_their_spelling_and_comments() {
    let cases = [
        ("$m == 0755;", "$m === 0755;"),
        ("$m == \"a\\x41\";", "$m === \"a\\x41\";"),
        ("f(/* a */) == /* b */ 0x0;", "f(/* a */) === /* b */ 0x0;"),
        ("$a == // why\n$b;", "$a === // why\n$b;"),
    ];
    assert_all(&cases, |it, rewrite| {
        let old = it.first(Kind::BinaryOp);
        let (left, right) = (old.child(Field::Left), old.child(Field::Right));
        rewrite.replace(old, it.build.node(Syntax::BinaryOp { flags: BinaryOp::IsIdentical, left, right }));
    });
}

#[test]
fn a_comment_that_ends_a_line_stays_with_its_item() {
    let cases = [
        ("f(\n  $a, // a\n);", "f(\n  $a, // a\n  3,\n);"),
        ("f(\n  $a // a\n);", "f(\n  $a, // a\n  3\n);"),
    ];
    assert_all(&cases, |it, rewrite| _ = rewrite.append(it.first(Kind::ArgList), it.build.int(3)));
}

#[test]
fn no_space_is_added_to_html_or_to_the_text_of_a_string() {
    assert_all(&[("?><<?=$a;", "?><<?php f();")], |it, rewrite| {
        let last = it.tree.root().children().next_back().unwrap();
        rewrite.replace(last, it.build.call("f", []));
    });
    assert_all(&[("\"<?php$a.5\";", "\"<?php$b1.5\";")], |it, rewrite| {
        _ = rewrite.replace(it.find("$a"), it.build.variable("b1"))
    });
}

#[test]
fn the_bad_characters_that_php_7_skips_are_no_tokens() {
    for (source, expected) in [("<?php \"{$a\0}\";", "<?php \"{$b\0}\";"), ("<?=\x01$a,1;", "<?=\x01$b,1;")] {
        let arena = Arena::new();
        let tree = parse(&arena, source, Release::Php74);
        let mut rewrite = Rewrite::new(&arena, &tree);
        let old = tree.root().descendants().find(|node| node.kind() == Kind::Var).unwrap();
        rewrite.replace(old, Builder::new(&arena).variable("b"));
        assert_eq!(text(rewrite.print().unwrap()), expected);
    }
}

#[test]
fn before_7_3_a_heredocs_label_still_ends_its_line() {
    let arena = Arena::new();
    let tree = parse(&arena, "<?php f(); <<<A\n$a\nA;\n", Release::Php72);
    let (build, heredoc) = (Builder::new(&arena), tree.root().nodes().next_back().unwrap());
    let mut rewrite = Rewrite::new(&arena, &tree);
    rewrite.replace(heredoc, build.call("g", [heredoc.into()]));
    assert_eq!(text(rewrite.print().unwrap()), "<?php f(); g(<<<A\n$a\nA\n);\n");
}

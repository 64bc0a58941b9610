import gc
import math
import pickle
import sys
import threading

import pytest

import phast
from phast import Flag, Kind, nodes


def first(code, **options):
    return phast.parse(f"<?php {code}", **options).root.children[0]


def test_children_are_attributes():
    method = first("class A { static function f(int $a = 1) {} }").stmts.children[0]
    assert (method.kind, method.name, method.line, method.end_line) == (Kind.METHOD, "f", 1, 1)
    assert method.flags == {Flag.MODIFIER_PUBLIC, Flag.MODIFIER_STATIC}
    assert method.return_type is None
    assert method.params.children[0].default == 1
    assert method.parent.parent.name == "A"
    assert first("new A;").class_.name == "A"
    with pytest.raises(AttributeError, match='AST_METHOD has no child "expr"'):
        _ = method.expr


def test_match_statements():
    match first("f($a, 'b');"):
        case nodes.Echo():
            found = None
        case nodes.Call(nodes.Name(name="f"), args=nodes.ArgList([nodes.Var(name), text])):
            found = (name, text)
    assert found == ("a", "b")


def test_descendants_filter_by_kind():
    root = phast.parse("<?php f(g($a));").root
    assert [node.text for node in root.descendants(Kind.CALL)] == ["f(g($a))", "g($a)"]
    assert list(root.descendants(nodes.Var, nodes.Name)) == [
        node for node in root.descendants() if isinstance(node, nodes.Var | nodes.Name)
    ]
    assert len({*root.descendants(), *root.descendants()}) == 8
    kept = [node for index, node in enumerate(root.descendants()) if index % 3 == 0]
    assert [(node.kind, node.text) for node in kept[1:]] == [(Kind.ARG_LIST, "(g($a))"), (Kind.ARG_LIST, "($a)")]
    with pytest.raises(ValueError, match="no kind"):
        root.descendants("call")


def test_strings_lose_nothing():
    source = b"\xef\xbb\xbf<?php\r\n'caf\xe9';\r\n"
    tree = phast.parse(source)
    scalar = tree.root.child(-1)
    assert scalar.value.encode("utf-8", "surrogateescape") == b"caf\xe9"
    assert source[slice(*scalar.span)] == b"'caf\xe9'"
    assert tree.source == source
    as_text = source.decode("utf-8", "surrogateescape")
    assert phast.parse(as_text).source == as_text
    assert phast.parse(bytearray(source)).root.to_dict() == tree.root.to_dict()


def test_positions():
    tree = phast.parse("<?php\n'😀' . $a;")
    start = tree.root.children[0].right.span.start
    assert [tree.position(start, unit) for unit in ("bytes", "characters", "utf-16")] == [(2, 10), (2, 7), (2, 8)]
    with pytest.raises(ValueError, match="beyond"):
        tree.position(99)


def test_errors_are_exceptions():
    with pytest.raises(phast.ParseError) as caught:
        phast.parse("<?php\n}")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (str(error), error.code, error.line, error.span) == (
        "Unmatched '}' on line 2",
        "unmatched-bracket",
        2,
        (6, 7),
    )
    with pytest.raises(phast.CompileError, match="Multiple access type"):
        first("class A { public public $a; }")
    with pytest.raises(phast.ParseError):
        first("match (1) { 1 => 2 };", php="7.4")
    with pytest.raises(ValueError, match=r"5\.6"):
        phast.parse("", php="5.6")
    with pytest.raises(TypeError, match="bytes or str"):
        phast.parse(1)


def test_tolerant_parsing_and_checks():
    tree = phast.parse("<?php echo 1 echo 2;", tolerant=True)
    assert [(error.repair, error.edits) for error in tree.errors] == [("insert `;`", [((12, 12), ";")])]
    assert [node.is_repaired for node in tree.root.children] == [True, False]
    report = phast.check("<?php function f($a = 1, $b) {} function F() {}", path="a.php", php="8.2")
    assert report.errors[0].message == "Cannot redeclare F() (previously declared in a.php:1)"
    assert [warning.severity for warning in report.warnings] == ["Deprecated"]


def test_names_comments_and_tokens():
    source = "<?php namespace App; use Lib\\Db;\n// Opens it.\nnew Db(strlen('a'));"
    tree = phast.parse(source)
    names = [node.resolved for node in tree.root.descendants(nodes.Name)]
    assert names == [("class", "Lib\\Db", None), ("function", "App\\strlen", "strlen")]
    [comment] = tree.comments()
    assert (comment.text, comment.line, comment.placement, comment.node.kind) == ("// Opens it.", 2, "before", Kind.NEW)
    assert "".join(token.text for token in phast.tokens(source)) == source
    assert phast.tokens(source)[1] == ("T_NAMESPACE", "namespace", 1, (6, 15))


def test_dicts_and_printing():
    product = first("$a*1e999;").to_dict()
    assert product["children"]["right"] == math.inf
    product["children"]["right"] = {"kind": "AST_BINARY_OP", "flags": 1, "children": {"left": 1, "right": 2}}
    assert phast.print_fragment(product) == "$a * (1 + 2)"
    assert phast.print_file({"kind": "AST_STMT_LIST", "children": [product]}) == "<?php\n\n$a * (1 + 2);\n"
    assert first("exit(1);").to_dict(version=90)["kind"] == "AST_EXIT"
    assert first("f( 0x10 );").print() == "f(16)"
    assert phast.parse(b"<?php if($a){f();}").format() == b"<?php\n\nif ($a) {\n    f();\n}\n"
    product["children"]["left"] = product
    with pytest.raises(phast.TreeError, match="contains itself"):
        phast.print_fragment(product)
    with pytest.raises(phast.TreeError, match="a child must be"):
        phast.print_fragment(True)


def test_what_outlives_its_tree_is_safe():
    def parts():
        tree = phast.parse("<?php function kept($a) { return g('text', $a); }")
        edit = tree.edit()
        edit.replace(tree.find("'text'")[0].node, "1")
        return (
            tree.root.children[0],
            tree.root.descendants(),
            tree.find("g($A, $B)")[0]["A"],
            edit,
            tree.flow().functions[1],
        )

    node, walk, scalar, edit, function = parts()
    gc.collect()
    others = [phast.parse("<?php function lost($b) { return h('junk', $b); }") for _ in range(1000)]
    assert (node.name, len(list(walk)), scalar.value, function.node, len(others)) == ("kept", 10, "text", node, 1000)
    assert edit.print() == "<?php function kept($a) { return g(1, $a); }"


def test_a_deep_tree_on_a_small_stack():
    results = []

    def work():
        tree = phast.parse("<?php $a" + " . f()" * 50_000 + ";")
        tree.root.to_dict()
        results.extend([len(tree.find("f()")), tree.rewrite("f()", "g()").count("g()"), len(tree.flow().functions)])

    threading.stack_size(512 << 10)
    thread = threading.Thread(target=work)
    thread.start()
    thread.join()
    assert results == [50_000, 50_000, 1]


def test_other_threads_run_during_a_parse():
    # With so long an interval, only a release of the GIL lets the main thread go on.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    source, done = b"<?php " + b"f($a);" * 2_000_000, []
    thread = threading.Thread(target=lambda: done.append(phast.parse(source)))
    try:
        thread.start()
        ran_meanwhile = not done
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert ran_meanwhile


def test_memory_stays_flat():
    def resident_after(parses):
        for count in range(parses):
            try:
                tree = phast.parse("<?php /** A */ function f($a) { return g($a, 'b'); }" + "}" * (count % 3 == 0))
            except phast.ParseError:
                continue
            assert [node.parent.line for node in tree.root.descendants(Kind.CALL)] == [1]
            assert tree.root.to_dict()["lineno"] == 1
        with open("/proc/self/statm") as pages:
            return int(pages.read().split()[1]) * 4096

    before = resident_after(10_000)
    # A leak of the smallest block in each parse would be over 1 MB.
    assert resident_after(100_000) - before < 500_000

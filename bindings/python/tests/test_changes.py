import re
from pathlib import Path

import pytest

import phast
from phast import nodes


def test_find():
    tree = phast.parse("<?php\nunserialize('a');\nif ($a) { \\UNSERIALIZE($_GET[0], [], 1); }")
    literal, request = tree.find("unserialize($DATA, ...$REST)")
    assert (literal["DATA"].value, literal["REST"], literal.line) == ("a", (), 2)
    assert [request.captures["DATA"].text, *(part.text for part in request["REST"])] == ["$_GET[0]", "[]", "1"]
    assert isinstance(request.node, nodes.Call)
    for limits in ({"where": "A is not literal"}, {"inside": ["if ($_) { ...$_ }"]}):
        assert [match.span for match in tree.find(phast.Pattern("$F($A, ...$_)", **limits))] == [request.span]
    with pytest.raises(phast.PatternError):
        tree.find("f(")


def test_rewrite_keeps_the_bytes():
    tree = phast.parse(b"<?php\r\npow( $a + 1, 2 ); // caf\xe9\r\n")
    assert tree.rewrite("pow($A, $B)", "$A ** $B") == b"<?php\r\n($a + 1) ** 2; // caf\xe9\r\n"
    with pytest.raises(phast.PatternError, match="not in UTF-8"):
        tree.rewrite(phast.Pattern("pow($A, $B)"), "'é'")


def test_edits():
    tree = phast.parse(
        "<?php\nnamespace App;\n\nclass A\n{\n    function f($a) {\n        g(1, $a); // Old.\n    }\n}\n"
    )
    [method], [call] = tree.root.descendants(nodes.Method), tree.root.descendants(nodes.Call)
    edit = tree.edit()
    edit.append(method.params, edit.add_import(method, "Lib\\Db") + " $db")
    edit.set(method, "returnType", "void")
    edit.insert_before(method, "const B = 1;")
    edit.replace(call.args.child(0), call.args.child(1))
    edit.replace(call.args.child(1), call.args.child(0))
    edit.replace_text(tree.comments()[0].span, "// New.")
    expected = "<?php\nnamespace App;\n\nuse Lib\\Db;\n\nclass A\n{\n    const B = 1;\n\n"
    expected += "    function f($a, Db $db): void {\n        g($a, 1); // New.\n    }\n}\n"
    assert edit.print() == expected
    source = tree.source
    for span, text in reversed(edit.edits()):
        source = source[: span.start] + text + source[span.end :]
    assert source == expected


def test_edits_that_cannot_be_made():
    tree = phast.parse("<?php f();")
    call, edit = tree.root.children[0], tree.edit()
    with pytest.raises(phast.TreeError, match="not a statement"):
        edit.replace(call, "g(")
    with pytest.raises(ValueError, match="another tree"):
        edit.replace(call, phast.parse("<?php g();").root.children[0])
    edit.replace(call, "1")
    edit.replace(call, "2")
    with pytest.raises(phast.TreeError, match="cannot both hold"):
        edit.print()


def test_flow():
    flow = phast.parse("<?php function f($a) { if ($a) { $a = g(); } echo $a; }").flow()
    main, function = flow.functions
    assert (main.name, function.name, function.parent) == ("{main}", "f", main)
    [echo] = [operation for operation in function.operations if operation.kind == "Terminal_Echo"]
    value = echo.operands[0].term
    assert (value.variable, value.definition.kind, value.uses) == (function.variable("a"), "Phi", [echo])
    assert [when for when, _ in function.entry.edges] == ["true", "false"]
    assert [operation.callee.full for operation in function.operations if operation.callee] == ["g"]
    assert flow.dump("dot").startswith("digraph")
    with pytest.raises(phast.CompileError, match="'break' not in"):
        phast.parse("<?php break;").flow()


def test_the_examples_of_the_manual_run(capsys):
    root = Path(__file__).parents[3]
    for page in ("README.md", "docs/python.md", "bindings/python/README.md"):
        exec("".join(re.findall(r"```python\n(.*?)```", (root / page).read_text(), re.DOTALL)), {})  # noqa: S102
    printed = ["1 $_GET['a']", "line 1 dumps $user", "line 1 trusts $_COOKIE['u']", "1 $_GET['a']"]
    assert capsys.readouterr().out.splitlines() == printed

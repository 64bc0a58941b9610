"""Needs `cargo xtask corpus`, and the wheel's `phast` program on the PATH."""

import base64
import json
import subprocess
import sys
from pathlib import Path

import phast

CORPUS = Path(__file__).parents[3] / "target/corpus"


def scalar_or_members(members):
    if "base64" in members:
        return base64.b64decode(members["base64"]).decode("utf-8", "surrogateescape")
    return float(members["float"]) if "float" in members else members


def assert_handles_agree(node, expected):
    assert (node.kind, node.line, node.end_line) == (expected["kind"], expected["lineno"], expected.get("endLineno"))
    children = expected["children"]
    if isinstance(children, dict):
        children = [child for name, child in children.items() if name != "__declId"]
    for own, other in zip(node.children, children, strict=True):
        if isinstance(other, dict):
            assert_handles_agree(own, other)
        else:
            assert (type(own), own) == (type(other), other)


def test_trees_equal_the_json_dump():
    sys.setrecursionlimit(10_000)
    command = ["phast", "dump", "--format", "json", "--ast-version", "130", "--no-ignore", CORPUS]
    compared = 0
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as dump:
        for line in dump.stdout:
            record = json.loads(line, object_hook=scalar_or_members)
            tree = phast.parse(Path(record["file"]).read_bytes(), tolerant="error" in record)
            if "error" in record:
                assert tree.errors[0].message == record["error"]["message"]
            else:
                assert tree.root.to_dict(130) == record["ast"], record["file"]
                assert_handles_agree(tree.root, record["ast"])
            compared += 1
    assert compared > 10_000

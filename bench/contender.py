"""Reads paths up to an empty line. Then, for each further line, does a task on every file and prints nanoseconds."""

import gc
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tree_sitter
import tree_sitter_php

import phast

LANGUAGE = tree_sitter.Language(tree_sitter_php.language_php())
FUNCTION = "is_array"
PATTERN = phast.Pattern(f"{FUNCTION}(...$_)")
QUERY = tree_sitter.Query(LANGUAGE, f'(function_call_expression function: (name) @f (#eq? @f "{FUNCTION}")) @call')


def walk_phast(tree: phast.Tree[bytes]) -> None:
    for node in tree.root.descendants():
        _ = node.kind


def walk_tree_sitter(tree: Any) -> None:
    """With a cursor, which is its fastest way."""
    cursor = tree.walk()
    while True:
        _ = cursor.node.kind_id
        if not cursor.goto_first_child():
            while not cursor.goto_next_sibling():
                if not cursor.goto_parent():
                    return


TASKS: dict[str, dict[str, Callable[[Any], object]]] = {
    "phast": {"parse": phast.parse, "walk": walk_phast, "find": lambda tree: tree.find(PATTERN)},
    "tree-sitter": {
        "parse": tree_sitter.Parser(LANGUAGE).parse,
        "walk": walk_tree_sitter,
        "find": lambda tree: tree_sitter.QueryCursor(QUERY).matches(tree.root_node),
    },
}

parser, task = sys.argv[1:]
inputs: list[object] = [Path(path.rstrip("\n")).read_bytes() for path in iter(sys.stdin.readline, "\n")]
if task != "parse":
    inputs = [TASKS[parser]["parse"](source) for source in inputs]
gc.freeze()
work = TASKS[parser][task]
for _ in sys.stdin:
    start = time.perf_counter_ns()
    for item in inputs:
        work(item)
    print(time.perf_counter_ns() - start, flush=True)

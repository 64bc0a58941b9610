"""Replaces `strpos() !== false`, and reports where request data reaches a shell: modernise.py FILE..."""

import sys
from collections.abc import Iterator
from pathlib import Path

import phast
from phast.flow import Function, Operation, Value

SHELLS = {"exec", "passthru", "shell_exec", "system"}
ESCAPERS = {"escapeshellarg", "intval"}


def calls(operation: Operation, names: set[str]) -> bool:
    callee = operation.callee
    return callee is not None and (callee.fallback or callee.full).lower() in names


def injections(function: Function) -> Iterator[Operation]:
    """Follows each value that comes from `$_GET` or `$_POST` to its uses."""
    pending = [use for it in function.variables if it.name in ("_GET", "_POST") for use in it.occurrences]
    seen = set()
    while pending:
        operation = pending.pop()
        if operation in seen:
            continue
        seen.add(operation)
        if calls(operation, SHELLS):
            yield operation
        for operand in operation.operands:
            is_escaped = operand.role == "result" and calls(operation, ESCAPERS)
            if operand.access == "define" and isinstance(operand.term, Value) and not is_escaped:
                pending += operand.term.uses


for path in map(Path, sys.argv[1:]):
    tree = phast.parse(path.read_bytes())
    for function in tree.flow().functions:
        for call in injections(function):
            print(f"{path}:{call.line}: request data reaches {call.node.text}")
    modern = tree.rewrite("strpos($A, $B) !== false", "str_contains($A, $B)")
    if modern != tree.source:
        path.write_bytes(modern)

"""The plain records and the exceptions. The module in Rust makes them by position."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from ._native import Node, Value, Variable


class Span(NamedTuple):
    """The bytes from `start` up to `end`. They are bytes even where a `str` was parsed."""

    start: int
    end: int


class Position(NamedTuple):
    """Both count from 1."""

    line: int
    column: int


class Token(NamedTuple):
    """As from `token_get_all()`. The name is such as `T_ECHO` or `;`."""

    name: str
    text: str
    line: int
    span: Span


class Comment(NamedTuple):
    """A comment, with the node that it belongs to and where it stands as seen from that."""

    kind: Literal["line", "block", "doc"]
    text: str
    line: int
    span: Span
    placement: Literal["before", "after", "inside"]
    node: Node


class ResolvedName(NamedTuple):
    """What a name stands for. PHP tries the global `fallback` if nothing is called `full`."""

    symbol: Literal["class", "function", "constant"]
    full: str
    fallback: str | None


class TextEdit(NamedTuple):
    """The bytes in `span` give way to `text`."""

    span: Span
    text: str


class Diagnostic(NamedTuple):
    """An error or a warning in PHP's words. A syntax error has a repair, in words and as edits."""

    code: str
    severity: Literal["ParseError", "CompileError", "Warning", "Deprecated", "Notice"]
    message: str
    line: int
    span: Span
    repair: str | None
    edits: list[TextEdit]


class Report(NamedTuple):
    """The first error is the one that `php -l` gives."""

    errors: list[Diagnostic]
    warnings: list[Diagnostic]


class Operand(NamedTuple):
    """An input or an output of an operation: an SSA value, a bound variable or a literal."""

    role: str
    access: Literal["read", "define", "modify", "reference", "spread"]
    term: Value | Variable | str | int | float | bool | None


class Error(Exception):
    """The base of phast's exceptions."""


class CompileError(Error):
    """Source that PHP refuses, with PHP's message and line."""

    def __init__(self, message: str, code: str, line: int, span: Span) -> None:
        super().__init__(message, code, line, span)
        self.message = message
        self.code = code
        self.line = line
        self.span = span

    def __str__(self) -> str:
        return f"{self.message} on line {self.line}"


class ParseError(CompileError):
    """A syntax error. As in PHP, it is a kind of `CompileError`."""


class PatternError(Error, ValueError):
    """A pattern or a replacement that cannot be used. The span is in its text."""

    def __init__(self, message: str, span: Span) -> None:
        super().__init__(message, span)
        self.message = message
        self.span = span

    def __str__(self) -> str:
        return self.message


class TreeError(Error, ValueError):
    """Edits that cannot be made, or a tree that PHP has no source for."""

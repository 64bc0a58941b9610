"""PHP's own parser: the exact tree of php-ast for any PHP release, without PHP."""

from . import flow, nodes
from ._native import (
    VERSION,
    Editor,
    Match,
    Node,
    Pattern,
    Scalar,
    Tree,
    check,
    parse,
    print_file,
    print_fragment,
    tokens,
)
from ._records import (
    Comment,
    CompileError,
    Diagnostic,
    Error,
    ParseError,
    PatternError,
    Position,
    Report,
    ResolvedName,
    Span,
    TextEdit,
    Token,
    TreeError,
)
from .nodes import Flag, Kind

__version__: str = VERSION

__all__ = [
    "Comment",
    "CompileError",
    "Diagnostic",
    "Editor",
    "Error",
    "Flag",
    "Kind",
    "Match",
    "Node",
    "ParseError",
    "Pattern",
    "PatternError",
    "Position",
    "Report",
    "ResolvedName",
    "Scalar",
    "Span",
    "TextEdit",
    "Token",
    "Tree",
    "TreeError",
    "check",
    "flow",
    "nodes",
    "parse",
    "print_file",
    "print_fragment",
    "tokens",
]

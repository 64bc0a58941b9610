from collections.abc import Iterator, Sequence
from os import PathLike
from typing import Any, AnyStr, Generic, Literal, TypeAlias, TypeVar, final, overload

from typing_extensions import disjoint_base

from ._records import Comment, Diagnostic, Operand, Position, Report, ResolvedName, Span, TextEdit, Token
from .nodes import Flag, Kind

_Text: TypeAlias = str | bytes
_Texts: TypeAlias = _Text | Sequence[_Text] | None
_Part: TypeAlias = Node | Scalar
_N = TypeVar("_N", bound=Node)

VERSION: str

def parse(source: AnyStr, *, php: str | None = None, short_tags: bool = True, tolerant: bool = False) -> Tree[AnyStr]:
    """Parses a file's source as the release `php`, by default 8.5. Unless `tolerant`, raises `CompileError`."""

def check(
    source: _Text, *, path: str | PathLike[str] | None = None, php: str | None = None, short_tags: bool = True
) -> Report:
    """What `php -l` reports. Some messages quote `path`, which is not read."""

def tokens(source: _Text, *, php: str | None = None, short_tags: bool = True) -> list[Token]:
    """What `token_get_all()` gives. Broken source has tokens too."""

def print_file(ast: object, *, php: str | None = None, version: int | None = None) -> str:
    """A file of PHP from the form that `Node.to_dict` gives."""

def print_fragment(ast: object, *, php: str | None = None, version: int | None = None) -> str:
    """The same for any one node or scalar, without `<?php`."""

@final
class Tree(Generic[AnyStr]):
    """A parsed file. New source comes as `bytes` or as `str`, whichever was parsed."""

    @property
    def root(self) -> Node: ...
    @property
    def source(self) -> AnyStr: ...
    @property
    def php(self) -> str: ...
    @property
    def errors(self) -> list[Diagnostic]:
        """What a tolerant parse repaired."""
    @property
    def warnings(self) -> list[Diagnostic]: ...
    def position(self, offset: int, unit: Literal["bytes", "characters", "utf-16"] = "bytes") -> Position: ...
    def comments(self) -> list[Comment]: ...
    def find(self, pattern: Pattern | _Text) -> list[Match]:
        """Every match, nested ones too, in the order of the source."""
    def rewrite(self, pattern: Pattern | _Text, replacement: _Text) -> AnyStr:
        """The source with each match replaced. Raises `PatternError` if that would not compile."""
    def edit(self) -> Editor[AnyStr]: ...
    def format(self) -> AnyStr:
        """The source with regular spacing. Only white space changes."""
    def flow(self) -> Flow: ...

@disjoint_base
class Node:
    """A handle that keeps its tree alive. The classes in `phast.nodes` have the children by name."""

    @property
    def kind(self) -> Kind: ...
    @property
    def flags(self) -> frozenset[Flag]: ...
    @property
    def line(self) -> int:
        """php-ast's `lineno`, which is not always where the span starts."""
    @property
    def end_line(self) -> int | None:
        """Only a declaration has one."""
    @property
    def span(self) -> Span: ...
    @property
    def text(self) -> str: ...
    @property
    def is_repaired(self) -> bool: ...
    @property
    def tree(self) -> Tree[Any]: ...
    @property
    def parent(self) -> Node | None: ...
    @property
    def resolved(self) -> ResolvedName | None:
        """What a name, or a declared class, function or constant, stands for."""
    @property
    def children(self) -> tuple[Node | str | int | float | None, ...]: ...
    def child(self, key: int | str) -> Node | Scalar | None:
        """By position or by php-ast's name. A literal comes as a `Scalar`, which has a span and can be edited."""
    @overload
    def descendants(self, kind: type[_N], /, *kinds: type[_N]) -> Iterator[_N]:
        """This node and all below it, parents first. With kinds, only the nodes of those."""
    @overload
    def descendants(self, *kinds: Kind) -> Iterator[Node]: ...
    def to_dict(self, version: int | None = None) -> dict[str, Any]:
        """php-ast's form in an AST version, as JSON has it."""
    def print(self) -> str:
        """The node as PHP in a plain spelling. `text` is what the source has."""

@final
class Scalar:
    """A literal or a bare name, with its place in the source."""

    @property
    def value(self) -> str | int | float: ...
    @property
    def span(self) -> Span: ...
    @property
    def text(self) -> str: ...
    @property
    def parent(self) -> Node: ...

@final
class ChildAttribute:
    def __new__(cls, name: str) -> ChildAttribute: ...

@final
class Pattern:
    """PHP with captures such as `$A` and `...$REST`. The limits are the options of `phast find`."""

    def __new__(
        cls,
        code: _Text,
        *,
        where: _Texts = None,
        inside: _Texts = None,
        not_inside: _Texts = None,
        php: str | None = None,
    ) -> Pattern: ...
    def may_match(self, source: _Text) -> bool:
        """False if the source lacks a word that every match has, so that it need not be parsed."""

@final
class Match:
    @property
    def node(self) -> _Part:
        """The first of `nodes`."""
    @property
    def nodes(self) -> tuple[_Part, ...]:
        """There are several for a pattern of several statements."""
    @property
    def captures(self) -> dict[str, _Part | tuple[_Part | None, ...] | None]: ...
    @property
    def line(self) -> int: ...
    @property
    def span(self) -> Span: ...
    @property
    def text(self) -> str: ...
    def __getitem__(self, name: str, /) -> Any:
        """A capture: a `Node` or a `Scalar`, or for `...$REST` a tuple of them."""

@final
class Editor(Generic[AnyStr]):
    """Collects edits. What is new is PHP code, which is read as its place calls for, or a part of the same tree."""

    def replace(self, old: _Part, new: _Text | _Part) -> None: ...
    def remove(self, old: _Part) -> None: ...
    def insert_before(self, item: _Part, new: _Text | _Part) -> None: ...
    def insert_after(self, item: _Part, new: _Text | _Part) -> None: ...
    def append(self, list: Node, new: _Text | _Part) -> None: ...
    def set(self, parent: Node, name: str, new: _Text | _Part) -> None:
        """Sets a child by php-ast's name, even one that is `None`."""
    def replace_text(self, span: tuple[int, int], text: _Text) -> None:
        """Replaces any bytes, such as a comment. The result need only parse."""
    def add_import(self, at: _Part, name: _Text, symbol: Literal["class", "function", "constant"] = "class") -> str:
        """Adds a `use` to the namespace of `at`, and gives the name to write there."""
    def print(self) -> AnyStr:
        """The source with the edits made. Raises `TreeError` if they cannot all hold."""
    def edits(self) -> list[TextEdit]: ...

@final
class Flow:
    @property
    def functions(self) -> list[Function]:
        """`{main}` comes first."""
    def dump(self, format: Literal["text", "json", "dot"] = "text", *, file: str = "") -> str: ...

@final
class Function:
    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def node(self) -> Node: ...
    @property
    def parent(self) -> Function | None: ...
    @property
    def entry(self) -> Block: ...
    @property
    def blocks(self) -> list[Block]: ...
    @property
    def operations(self) -> list[Operation]: ...
    @property
    def values(self) -> list[Value]: ...
    @property
    def variables(self) -> list[Variable]: ...
    def variable(self, name: _Text) -> Variable | None: ...

@final
class Block:
    @property
    def function(self) -> Function: ...
    @property
    def handler(self) -> Block | None:
        """Where an exception goes."""
    @property
    def phis(self) -> list[Operation]: ...
    @property
    def operations(self) -> list[Operation]: ...
    @property
    def predecessors(self) -> list[Block]: ...
    @property
    def successors(self) -> list[Block]: ...
    @property
    def edges(self) -> list[tuple[str, Block]]:
        """Each with when it is taken, such as `true`."""

@final
class Operation:
    @property
    def kind(self) -> str:
        """Such as `Expr_FuncCall`."""
    @property
    def mode(self) -> Literal["read", "quiet", "write", "argument"]: ...
    @property
    def line(self) -> int: ...
    @property
    def span(self) -> Span: ...
    @property
    def can_throw(self) -> bool: ...
    @property
    def node(self) -> Node: ...
    @property
    def block(self) -> Block: ...
    @property
    def operands(self) -> list[Operand]: ...
    @property
    def result(self) -> Value | None: ...
    @property
    def declared_function(self) -> Function | None: ...
    @property
    def callee(self) -> ResolvedName | None:
        """The function that it calls by name."""

@final
class Value:
    @property
    def variable(self) -> Variable | None:
        """The variable that it is a version of."""
    @property
    def definition(self) -> Operation | None: ...
    @property
    def uses(self) -> list[Operation]: ...

@final
class Variable:
    @property
    def name(self) -> str: ...
    @property
    def is_bound(self) -> bool:
        """Whether SSA cannot follow it."""
    @property
    def marks(self) -> list[str]: ...
    @property
    def versions(self) -> list[Value]: ...
    @property
    def occurrences(self) -> list[Operation]: ...

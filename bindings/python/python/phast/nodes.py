"""The kinds of node and their flags, and a class for each kind, for `isinstance`, `match` and type checkers."""

from __future__ import annotations

import enum
from typing import ClassVar, TypeAlias

from ._native import ChildAttribute, Node

# A literal is no node.
Expr: TypeAlias = Node | str | int | float

# The rest is generated from the schema.


class Kind(str, enum.Enum):
    """Each equals php-ast's name for it."""

    ARG_LIST = "AST_ARG_LIST"
    LIST = "AST_LIST"
    ARRAY = "AST_ARRAY"
    ENCAPS_LIST = "AST_ENCAPS_LIST"
    EXPR_LIST = "AST_EXPR_LIST"
    STMT_LIST = "AST_STMT_LIST"
    IF = "AST_IF"
    SWITCH_LIST = "AST_SWITCH_LIST"
    CATCH_LIST = "AST_CATCH_LIST"
    PARAM_LIST = "AST_PARAM_LIST"
    CLOSURE_USES = "AST_CLOSURE_USES"
    PROP_DECL = "AST_PROP_DECL"
    CONST_DECL = "AST_CONST_DECL"
    CLASS_CONST_DECL = "AST_CLASS_CONST_DECL"
    NAME_LIST = "AST_NAME_LIST"
    TRAIT_ADAPTATIONS = "AST_TRAIT_ADAPTATIONS"
    USE = "AST_USE"
    TYPE_UNION = "AST_TYPE_UNION"
    TYPE_INTERSECTION = "AST_TYPE_INTERSECTION"
    ATTRIBUTE_LIST = "AST_ATTRIBUTE_LIST"
    ATTRIBUTE_GROUP = "AST_ATTRIBUTE_GROUP"
    MATCH_ARM_LIST = "AST_MATCH_ARM_LIST"
    NAME = "AST_NAME"
    CLOSURE_VAR = "AST_CLOSURE_VAR"
    NULLABLE_TYPE = "AST_NULLABLE_TYPE"
    FUNC_DECL = "AST_FUNC_DECL"
    CLOSURE = "AST_CLOSURE"
    METHOD = "AST_METHOD"
    ARROW_FUNC = "AST_ARROW_FUNC"
    CLASS = "AST_CLASS"
    PROPERTY_HOOK = "AST_PROPERTY_HOOK"
    MAGIC_CONST = "AST_MAGIC_CONST"
    TYPE = "AST_TYPE"
    CALLABLE_CONVERT = "AST_CALLABLE_CONVERT"
    PLACEHOLDER_ARG = "AST_PLACEHOLDER_ARG"
    VAR = "AST_VAR"
    CONST = "AST_CONST"
    UNPACK = "AST_UNPACK"
    CAST = "AST_CAST"
    EMPTY = "AST_EMPTY"
    ISSET = "AST_ISSET"
    SHELL_EXEC = "AST_SHELL_EXEC"
    CLONE = "AST_CLONE"
    EXIT = "AST_EXIT"
    PRINT = "AST_PRINT"
    INCLUDE_OR_EVAL = "AST_INCLUDE_OR_EVAL"
    UNARY_OP = "AST_UNARY_OP"
    PRE_INC = "AST_PRE_INC"
    PRE_DEC = "AST_PRE_DEC"
    POST_INC = "AST_POST_INC"
    POST_DEC = "AST_POST_DEC"
    YIELD_FROM = "AST_YIELD_FROM"
    GLOBAL = "AST_GLOBAL"
    UNSET = "AST_UNSET"
    RETURN = "AST_RETURN"
    LABEL = "AST_LABEL"
    REF = "AST_REF"
    HALT_COMPILER = "AST_HALT_COMPILER"
    ECHO = "AST_ECHO"
    THROW = "AST_THROW"
    GOTO = "AST_GOTO"
    BREAK = "AST_BREAK"
    CONTINUE = "AST_CONTINUE"
    CLASS_NAME = "AST_CLASS_NAME"
    PROPERTY_HOOK_SHORT_BODY = "AST_PROPERTY_HOOK_SHORT_BODY"
    CLASS_CONST_GROUP = "AST_CLASS_CONST_GROUP"
    DIM = "AST_DIM"
    PROP = "AST_PROP"
    NULLSAFE_PROP = "AST_NULLSAFE_PROP"
    STATIC_PROP = "AST_STATIC_PROP"
    CALL = "AST_CALL"
    CLASS_CONST = "AST_CLASS_CONST"
    ASSIGN = "AST_ASSIGN"
    ASSIGN_REF = "AST_ASSIGN_REF"
    ASSIGN_OP = "AST_ASSIGN_OP"
    BINARY_OP = "AST_BINARY_OP"
    ARRAY_ELEM = "AST_ARRAY_ELEM"
    NEW = "AST_NEW"
    INSTANCEOF = "AST_INSTANCEOF"
    YIELD = "AST_YIELD"
    STATIC = "AST_STATIC"
    WHILE = "AST_WHILE"
    DO_WHILE = "AST_DO_WHILE"
    IF_ELEM = "AST_IF_ELEM"
    SWITCH = "AST_SWITCH"
    SWITCH_CASE = "AST_SWITCH_CASE"
    DECLARE = "AST_DECLARE"
    PROP_ELEM = "AST_PROP_ELEM"
    PROP_GROUP = "AST_PROP_GROUP"
    CONST_ELEM = "AST_CONST_ELEM"
    USE_TRAIT = "AST_USE_TRAIT"
    TRAIT_PRECEDENCE = "AST_TRAIT_PRECEDENCE"
    METHOD_REFERENCE = "AST_METHOD_REFERENCE"
    NAMESPACE = "AST_NAMESPACE"
    USE_ELEM = "AST_USE_ELEM"
    TRAIT_ALIAS = "AST_TRAIT_ALIAS"
    GROUP_USE = "AST_GROUP_USE"
    ATTRIBUTE = "AST_ATTRIBUTE"
    MATCH = "AST_MATCH"
    MATCH_ARM = "AST_MATCH_ARM"
    NAMED_ARG = "AST_NAMED_ARG"
    METHOD_CALL = "AST_METHOD_CALL"
    NULLSAFE_METHOD_CALL = "AST_NULLSAFE_METHOD_CALL"
    STATIC_CALL = "AST_STATIC_CALL"
    CONDITIONAL = "AST_CONDITIONAL"
    TRY = "AST_TRY"
    CATCH = "AST_CATCH"
    FOR = "AST_FOR"
    FOREACH = "AST_FOREACH"
    ENUM_CASE = "AST_ENUM_CASE"
    PARAM = "AST_PARAM"
    MISSING = "AST_MISSING"
    SKIPPED = "AST_SKIPPED"


class Flag(str, enum.Enum):
    """The constants of php-ast's `flags`, by name."""

    ARRAY_ELEM_REF = "ARRAY_ELEM_REF"
    ARRAY_SYNTAX_LIST = "ARRAY_SYNTAX_LIST"
    ARRAY_SYNTAX_LONG = "ARRAY_SYNTAX_LONG"
    ARRAY_SYNTAX_SHORT = "ARRAY_SYNTAX_SHORT"
    BINARY_ADD = "BINARY_ADD"
    BINARY_BITWISE_AND = "BINARY_BITWISE_AND"
    BINARY_BITWISE_OR = "BINARY_BITWISE_OR"
    BINARY_BITWISE_XOR = "BINARY_BITWISE_XOR"
    BINARY_BOOL_AND = "BINARY_BOOL_AND"
    BINARY_BOOL_OR = "BINARY_BOOL_OR"
    BINARY_BOOL_XOR = "BINARY_BOOL_XOR"
    BINARY_COALESCE = "BINARY_COALESCE"
    BINARY_CONCAT = "BINARY_CONCAT"
    BINARY_DIV = "BINARY_DIV"
    BINARY_IS_EQUAL = "BINARY_IS_EQUAL"
    BINARY_IS_GREATER = "BINARY_IS_GREATER"
    BINARY_IS_GREATER_OR_EQUAL = "BINARY_IS_GREATER_OR_EQUAL"
    BINARY_IS_IDENTICAL = "BINARY_IS_IDENTICAL"
    BINARY_IS_NOT_EQUAL = "BINARY_IS_NOT_EQUAL"
    BINARY_IS_NOT_IDENTICAL = "BINARY_IS_NOT_IDENTICAL"
    BINARY_IS_SMALLER = "BINARY_IS_SMALLER"
    BINARY_IS_SMALLER_OR_EQUAL = "BINARY_IS_SMALLER_OR_EQUAL"
    BINARY_MOD = "BINARY_MOD"
    BINARY_MUL = "BINARY_MUL"
    BINARY_PIPE = "BINARY_PIPE"
    BINARY_POW = "BINARY_POW"
    BINARY_SHIFT_LEFT = "BINARY_SHIFT_LEFT"
    BINARY_SHIFT_RIGHT = "BINARY_SHIFT_RIGHT"
    BINARY_SPACESHIP = "BINARY_SPACESHIP"
    BINARY_SUB = "BINARY_SUB"
    CLASS_ABSTRACT = "CLASS_ABSTRACT"
    CLASS_ANONYMOUS = "CLASS_ANONYMOUS"
    CLASS_ENUM = "CLASS_ENUM"
    CLASS_FINAL = "CLASS_FINAL"
    CLASS_INTERFACE = "CLASS_INTERFACE"
    CLASS_READONLY = "CLASS_READONLY"
    CLASS_TRAIT = "CLASS_TRAIT"
    CLOSURE_USE_REF = "CLOSURE_USE_REF"
    DIM_ALTERNATIVE_SYNTAX = "DIM_ALTERNATIVE_SYNTAX"
    ENCAPS_VAR_DOLLAR_CURLY = "ENCAPS_VAR_DOLLAR_CURLY"
    ENCAPS_VAR_DOLLAR_CURLY_VAR_VAR = "ENCAPS_VAR_DOLLAR_CURLY_VAR_VAR"
    EXEC_EVAL = "EXEC_EVAL"
    EXEC_INCLUDE = "EXEC_INCLUDE"
    EXEC_INCLUDE_ONCE = "EXEC_INCLUDE_ONCE"
    EXEC_REQUIRE = "EXEC_REQUIRE"
    EXEC_REQUIRE_ONCE = "EXEC_REQUIRE_ONCE"
    FUNC_GENERATOR = "FUNC_GENERATOR"
    FUNC_RETURNS_REF = "FUNC_RETURNS_REF"
    MAGIC_CLASS = "MAGIC_CLASS"
    MAGIC_DIR = "MAGIC_DIR"
    MAGIC_FILE = "MAGIC_FILE"
    MAGIC_FUNCTION = "MAGIC_FUNCTION"
    MAGIC_LINE = "MAGIC_LINE"
    MAGIC_METHOD = "MAGIC_METHOD"
    MAGIC_NAMESPACE = "MAGIC_NAMESPACE"
    MAGIC_TRAIT = "MAGIC_TRAIT"
    MODIFIER_ABSTRACT = "MODIFIER_ABSTRACT"
    MODIFIER_FINAL = "MODIFIER_FINAL"
    MODIFIER_PRIVATE = "MODIFIER_PRIVATE"
    MODIFIER_PRIVATE_SET = "MODIFIER_PRIVATE_SET"
    MODIFIER_PROTECTED = "MODIFIER_PROTECTED"
    MODIFIER_PROTECTED_SET = "MODIFIER_PROTECTED_SET"
    MODIFIER_PUBLIC = "MODIFIER_PUBLIC"
    MODIFIER_PUBLIC_SET = "MODIFIER_PUBLIC_SET"
    MODIFIER_READONLY = "MODIFIER_READONLY"
    MODIFIER_STATIC = "MODIFIER_STATIC"
    NAME_FQ = "NAME_FQ"
    NAME_NOT_FQ = "NAME_NOT_FQ"
    NAME_RELATIVE = "NAME_RELATIVE"
    PARAM_MODIFIER_PRIVATE = "PARAM_MODIFIER_PRIVATE"
    PARAM_MODIFIER_PROTECTED = "PARAM_MODIFIER_PROTECTED"
    PARAM_MODIFIER_PUBLIC = "PARAM_MODIFIER_PUBLIC"
    PARAM_REF = "PARAM_REF"
    PARAM_VARIADIC = "PARAM_VARIADIC"
    PARENTHESIZED_CONDITIONAL = "PARENTHESIZED_CONDITIONAL"
    PLACEHOLDER_VARIADIC = "PLACEHOLDER_VARIADIC"
    TYPE_ARRAY = "TYPE_ARRAY"
    TYPE_BOOL = "TYPE_BOOL"
    TYPE_CALLABLE = "TYPE_CALLABLE"
    TYPE_DOUBLE = "TYPE_DOUBLE"
    TYPE_FALSE = "TYPE_FALSE"
    TYPE_ITERABLE = "TYPE_ITERABLE"
    TYPE_LONG = "TYPE_LONG"
    TYPE_MIXED = "TYPE_MIXED"
    TYPE_NEVER = "TYPE_NEVER"
    TYPE_NULL = "TYPE_NULL"
    TYPE_OBJECT = "TYPE_OBJECT"
    TYPE_STATIC = "TYPE_STATIC"
    TYPE_STRING = "TYPE_STRING"
    TYPE_TRUE = "TYPE_TRUE"
    TYPE_VOID = "TYPE_VOID"
    UNARY_BITWISE_NOT = "UNARY_BITWISE_NOT"
    UNARY_BOOL_NOT = "UNARY_BOOL_NOT"
    UNARY_MINUS = "UNARY_MINUS"
    UNARY_PLUS = "UNARY_PLUS"
    UNARY_SILENCE = "UNARY_SILENCE"
    USE_CONST = "USE_CONST"
    USE_FUNCTION = "USE_FUNCTION"
    USE_NORMAL = "USE_NORMAL"


class ArgList(Node):
    r"""`f($a, $b)`"""

    KIND: ClassVar = Kind.ARG_LIST
    __match_args__ = ("children",)
    children: tuple[Expr, ...]


class List(Node):
    r"""`(unused: `list()` is an AST_ARRAY)`"""

    KIND: ClassVar = Kind.LIST
    __match_args__ = ("children",)
    children: tuple[Unpack | ArrayElem | None, ...]


class Array(Node):
    r"""`[1, 2]`"""

    KIND: ClassVar = Kind.ARRAY
    __match_args__ = ("children",)
    children: tuple[Unpack | ArrayElem | None, ...]


class EncapsList(Node):
    r"""`"a $b"`"""

    KIND: ClassVar = Kind.ENCAPS_LIST
    __match_args__ = ("children",)
    children: tuple[Expr, ...]


class ExprList(Node):
    r"""`for ($a, $b;;);`"""

    KIND: ClassVar = Kind.EXPR_LIST
    __match_args__ = ("children",)
    children: tuple[Expr, ...]


class StmtList(Node):
    r"""`{ a(); b(); }`"""

    KIND: ClassVar = Kind.STMT_LIST
    __match_args__ = ("children",)
    children: tuple[Expr, ...]


class If(Node):
    r"""`if ($a) {} else {}`"""

    KIND: ClassVar = Kind.IF
    __match_args__ = ("children",)
    children: tuple[IfElem, ...]


class SwitchList(Node):
    r"""`switch ($a) { case 1: }`"""

    KIND: ClassVar = Kind.SWITCH_LIST
    __match_args__ = ("children",)
    children: tuple[SwitchCase, ...]


class CatchList(Node):
    r"""`try {} catch (A $e) {}`"""

    KIND: ClassVar = Kind.CATCH_LIST
    __match_args__ = ("children",)
    children: tuple[Catch, ...]


class ParamList(Node):
    r"""`function f($a, $b) {}`"""

    KIND: ClassVar = Kind.PARAM_LIST
    __match_args__ = ("children",)
    children: tuple[Param, ...]


class ClosureUses(Node):
    r"""`function () use ($a) {}`"""

    KIND: ClassVar = Kind.CLOSURE_USES
    __match_args__ = ("children",)
    children: tuple[ClosureVar, ...]


class PropDecl(Node):
    r"""`public $a, $b;`"""

    KIND: ClassVar = Kind.PROP_DECL
    __match_args__ = ("children",)
    children: tuple[PropElem, ...]


class ConstDecl(Node):
    r"""`const A = 1, B = 2;`"""

    KIND: ClassVar = Kind.CONST_DECL
    __match_args__ = ("children",)
    children: tuple[AttributeList | ConstElem, ...]


class ClassConstDecl(Node):
    r"""`public const A = 1, B = 2;`"""

    KIND: ClassVar = Kind.CLASS_CONST_DECL
    __match_args__ = ("children",)
    children: tuple[ConstElem, ...]


class NameList(Node):
    r"""`class A implements B, C {}`"""

    KIND: ClassVar = Kind.NAME_LIST
    __match_args__ = ("children",)
    children: tuple[Name, ...]


class TraitAdaptations(Node):
    r"""`use T { a as b; }`"""

    KIND: ClassVar = Kind.TRAIT_ADAPTATIONS
    __match_args__ = ("children",)
    children: tuple[TraitPrecedence | TraitAlias, ...]


class Use(Node):
    r"""`use A, B;`"""

    KIND: ClassVar = Kind.USE
    __match_args__ = ("children",)
    children: tuple[UseElem, ...]


class TypeUnion(Node):
    r"""`A|B`"""

    KIND: ClassVar = Kind.TYPE_UNION
    __match_args__ = ("children",)
    children: tuple[Node, ...]


class TypeIntersection(Node):
    r"""`A&B`"""

    KIND: ClassVar = Kind.TYPE_INTERSECTION
    __match_args__ = ("children",)
    children: tuple[Node, ...]


class AttributeList(Node):
    r"""`#[A] #[B]`"""

    KIND: ClassVar = Kind.ATTRIBUTE_LIST
    __match_args__ = ("children",)
    children: tuple[AttributeGroup, ...]


class AttributeGroup(Node):
    r"""`#[A, B]`"""

    KIND: ClassVar = Kind.ATTRIBUTE_GROUP
    __match_args__ = ("children",)
    children: tuple[Attribute, ...]


class MatchArmList(Node):
    r"""`match ($a) { 1 => 2 }`"""

    KIND: ClassVar = Kind.MATCH_ARM_LIST
    __match_args__ = ("children",)
    children: tuple[MatchArm, ...]


class Name(Node):
    r"""`A\B`"""

    KIND: ClassVar = Kind.NAME
    __match_args__ = ("name",)
    name: str


class ClosureVar(Node):
    r"""`function () use (&$a) {}`"""

    KIND: ClassVar = Kind.CLOSURE_VAR
    __match_args__ = ("name",)
    name: str


class NullableType(Node):
    r"""`?int`"""

    KIND: ClassVar = Kind.NULLABLE_TYPE
    __match_args__ = ("type",)
    type: Node


class FuncDecl(Node):
    r"""`function f() {}`"""

    KIND: ClassVar = Kind.FUNC_DECL
    __match_args__ = ("name", "doc_comment", "params", "stmts", "return_type", "attributes")
    name: str
    doc_comment: str | None
    params: ParamList
    stmts: StmtList
    return_type: Node | None
    attributes: AttributeList | None


class Closure(Node):
    r"""`function () {}`"""

    KIND: ClassVar = Kind.CLOSURE
    __match_args__ = ("doc_comment", "params", "uses", "stmts", "return_type", "attributes")
    doc_comment: str | None
    params: ParamList
    uses: ClosureUses | None
    stmts: StmtList
    return_type: Node | None
    attributes: AttributeList | None


class Method(Node):
    r"""`public function f() {}`"""

    KIND: ClassVar = Kind.METHOD
    __match_args__ = ("name", "doc_comment", "params", "stmts", "return_type", "attributes")
    name: str
    doc_comment: str | None
    params: ParamList
    stmts: StmtList | None
    return_type: Node | None
    attributes: AttributeList | None


class ArrowFunc(Node):
    r"""`fn () => 1`"""

    KIND: ClassVar = Kind.ARROW_FUNC
    __match_args__ = ("doc_comment", "params", "stmts", "return_type", "attributes")
    doc_comment: str | None
    params: ParamList
    stmts: Return
    return_type: Node | None
    attributes: AttributeList | None


class Class(Node):
    r"""`class A {}`"""

    KIND: ClassVar = Kind.CLASS
    __match_args__ = ("name", "doc_comment", "extends", "implements", "stmts", "attributes", "type")
    name: str | None
    doc_comment: str | None
    extends: Name | None
    implements: NameList | None
    stmts: StmtList
    attributes: AttributeList | None
    type: Node | None


class PropertyHook(Node):
    r"""`public $a { get => 1; }`"""

    KIND: ClassVar = Kind.PROPERTY_HOOK
    __match_args__ = ("name", "doc_comment", "params", "stmts", "attributes")
    name: str
    doc_comment: str | None
    params: ParamList | None
    stmts: PropertyHookShortBody | StmtList | None
    attributes: AttributeList | None


class MagicConst(Node):
    r"""`__LINE__`"""

    KIND: ClassVar = Kind.MAGIC_CONST
    __match_args__ = ()


class Type(Node):
    r"""`int`"""

    KIND: ClassVar = Kind.TYPE
    __match_args__ = ()


class CallableConvert(Node):
    r"""`f(...)`"""

    KIND: ClassVar = Kind.CALLABLE_CONVERT
    __match_args__ = ("args",)
    args: ArgList


class PlaceholderArg(Node):
    r"""`f(?, 1)`"""

    KIND: ClassVar = Kind.PLACEHOLDER_ARG
    __match_args__ = ()


class Var(Node):
    r"""`$a`"""

    KIND: ClassVar = Kind.VAR
    __match_args__ = ("name",)
    name: Expr


class Const(Node):
    r"""`PHP_EOL`"""

    KIND: ClassVar = Kind.CONST
    __match_args__ = ("name",)
    name: Name


class Unpack(Node):
    r"""`...$a`"""

    KIND: ClassVar = Kind.UNPACK
    __match_args__ = ("expr",)
    expr: Expr


class Cast(Node):
    r"""`(int) $a`"""

    KIND: ClassVar = Kind.CAST
    __match_args__ = ("expr",)
    expr: Expr


class Empty(Node):
    r"""`empty($a)`"""

    KIND: ClassVar = Kind.EMPTY
    __match_args__ = ("expr",)
    expr: Expr


class Isset(Node):
    r"""`isset($a)`"""

    KIND: ClassVar = Kind.ISSET
    __match_args__ = ("var",)
    var: Expr


class ShellExec(Node):
    r"""``ls``"""

    KIND: ClassVar = Kind.SHELL_EXEC
    __match_args__ = ("expr",)
    expr: Expr


class Clone(Node):
    r"""`clone $a (before AST version 120)`"""

    KIND: ClassVar = Kind.CLONE
    __match_args__ = ("expr",)
    expr: Expr


class Exit(Node):
    r"""`exit(1) (before AST version 120)`"""

    KIND: ClassVar = Kind.EXIT
    __match_args__ = ("expr",)
    expr: Expr | None


class Print(Node):
    r"""`print $a`"""

    KIND: ClassVar = Kind.PRINT
    __match_args__ = ("expr",)
    expr: Expr


class IncludeOrEval(Node):
    r"""`require 'a.php'`"""

    KIND: ClassVar = Kind.INCLUDE_OR_EVAL
    __match_args__ = ("expr",)
    expr: Expr


class UnaryOp(Node):
    r"""`!$a`"""

    KIND: ClassVar = Kind.UNARY_OP
    __match_args__ = ("expr",)
    expr: Expr


class PreInc(Node):
    r"""`++$a`"""

    KIND: ClassVar = Kind.PRE_INC
    __match_args__ = ("var",)
    var: Node


class PreDec(Node):
    r"""`--$a`"""

    KIND: ClassVar = Kind.PRE_DEC
    __match_args__ = ("var",)
    var: Node


class PostInc(Node):
    r"""`$a++`"""

    KIND: ClassVar = Kind.POST_INC
    __match_args__ = ("var",)
    var: Node


class PostDec(Node):
    r"""`$a--`"""

    KIND: ClassVar = Kind.POST_DEC
    __match_args__ = ("var",)
    var: Node


class YieldFrom(Node):
    r"""`yield from $a`"""

    KIND: ClassVar = Kind.YIELD_FROM
    __match_args__ = ("expr",)
    expr: Expr


class Global(Node):
    r"""`global $a;`"""

    KIND: ClassVar = Kind.GLOBAL
    __match_args__ = ("var",)
    var: Var


class Unset(Node):
    r"""`unset($a);`"""

    KIND: ClassVar = Kind.UNSET
    __match_args__ = ("var",)
    var: Node


class Return(Node):
    r"""`return $a;`"""

    KIND: ClassVar = Kind.RETURN
    __match_args__ = ("expr",)
    expr: Expr | None


class Label(Node):
    r"""`a:`"""

    KIND: ClassVar = Kind.LABEL
    __match_args__ = ("name",)
    name: str


class Ref(Node):
    r"""`foreach ($a as &$b);`"""

    KIND: ClassVar = Kind.REF
    __match_args__ = ("var",)
    var: Node


class HaltCompiler(Node):
    r"""`__halt_compiler();`"""

    KIND: ClassVar = Kind.HALT_COMPILER
    __match_args__ = ("offset",)
    offset: int


class Echo(Node):
    r"""`echo $a;`"""

    KIND: ClassVar = Kind.ECHO
    __match_args__ = ("expr",)
    expr: Expr


class Throw(Node):
    r"""`throw $e`"""

    KIND: ClassVar = Kind.THROW
    __match_args__ = ("expr",)
    expr: Expr


class Goto(Node):
    r"""`goto a;`"""

    KIND: ClassVar = Kind.GOTO
    __match_args__ = ("label",)
    label: str


class Break(Node):
    r"""`break 2;`"""

    KIND: ClassVar = Kind.BREAK
    __match_args__ = ("depth",)
    depth: Expr | None


class Continue(Node):
    r"""`continue 2;`"""

    KIND: ClassVar = Kind.CONTINUE
    __match_args__ = ("depth",)
    depth: Expr | None


class ClassName(Node):
    r"""`A::class`"""

    KIND: ClassVar = Kind.CLASS_NAME
    __match_args__ = ("class_",)
    class_: Expr


class PropertyHookShortBody(Node):
    r"""`get => 1;`"""

    KIND: ClassVar = Kind.PROPERTY_HOOK_SHORT_BODY
    __match_args__ = ("expr",)
    expr: Expr


class ClassConstGroup(Node):
    r"""`public const int A = 1;`"""

    KIND: ClassVar = Kind.CLASS_CONST_GROUP
    __match_args__ = ("const", "attributes", "type")
    const: ClassConstDecl
    attributes: AttributeList | None
    type: Node | None


class Dim(Node):
    r"""`$a[1]`"""

    KIND: ClassVar = Kind.DIM
    __match_args__ = ("expr", "dim")
    expr: Expr
    dim: Expr | None


class Prop(Node):
    r"""`$a->b`"""

    KIND: ClassVar = Kind.PROP
    __match_args__ = ("expr", "prop")
    expr: Expr
    prop: Expr


class NullsafeProp(Node):
    r"""`$a?->b`"""

    KIND: ClassVar = Kind.NULLSAFE_PROP
    __match_args__ = ("expr", "prop")
    expr: Expr
    prop: Expr


class StaticProp(Node):
    r"""`A::$b`"""

    KIND: ClassVar = Kind.STATIC_PROP
    __match_args__ = ("class_", "prop")
    class_: Expr
    prop: Expr


class Call(Node):
    r"""`f($a)`"""

    KIND: ClassVar = Kind.CALL
    __match_args__ = ("expr", "args")
    expr: Expr
    args: CallableConvert | ArgList


class ClassConst(Node):
    r"""`A::B`"""

    KIND: ClassVar = Kind.CLASS_CONST
    __match_args__ = ("class_", "const")
    class_: Expr
    const: Expr


class Assign(Node):
    r"""`$a = 1`"""

    KIND: ClassVar = Kind.ASSIGN
    __match_args__ = ("var", "expr")
    var: Node
    expr: Expr


class AssignRef(Node):
    r"""`$a = &$b`"""

    KIND: ClassVar = Kind.ASSIGN_REF
    __match_args__ = ("var", "expr")
    var: Node
    expr: Node


class AssignOp(Node):
    r"""`$a += 1`"""

    KIND: ClassVar = Kind.ASSIGN_OP
    __match_args__ = ("var", "expr")
    var: Node
    expr: Expr


class BinaryOp(Node):
    r"""`$a + 1`"""

    KIND: ClassVar = Kind.BINARY_OP
    __match_args__ = ("left", "right")
    left: Expr
    right: Expr


class ArrayElem(Node):
    r"""`['a' => 1]`"""

    KIND: ClassVar = Kind.ARRAY_ELEM
    __match_args__ = ("value", "key")
    value: Expr
    key: Expr | None


class New(Node):
    r"""`new A(1)`"""

    KIND: ClassVar = Kind.NEW
    __match_args__ = ("class_", "args")
    class_: Expr
    args: CallableConvert | ArgList


class Instanceof(Node):
    r"""`$a instanceof B`"""

    KIND: ClassVar = Kind.INSTANCEOF
    __match_args__ = ("expr", "class_")
    expr: Expr
    class_: Expr


class Yield(Node):
    r"""`yield $a => $b`"""

    KIND: ClassVar = Kind.YIELD
    __match_args__ = ("value", "key")
    value: Expr | None
    key: Expr | None


class Static(Node):
    r"""`static $a = 1;`"""

    KIND: ClassVar = Kind.STATIC
    __match_args__ = ("var", "default")
    var: Var
    default: Expr | None


class While(Node):
    r"""`while ($a) {}`"""

    KIND: ClassVar = Kind.WHILE
    __match_args__ = ("cond", "stmts")
    cond: Expr
    stmts: StmtList


class DoWhile(Node):
    r"""`do {} while ($a);`"""

    KIND: ClassVar = Kind.DO_WHILE
    __match_args__ = ("stmts", "cond")
    stmts: StmtList
    cond: Expr


class IfElem(Node):
    r"""`elseif ($a) {}`"""

    KIND: ClassVar = Kind.IF_ELEM
    __match_args__ = ("cond", "stmts")
    cond: Expr | None
    stmts: StmtList


class Switch(Node):
    r"""`switch ($a) {}`"""

    KIND: ClassVar = Kind.SWITCH
    __match_args__ = ("cond", "stmts")
    cond: Expr
    stmts: SwitchList


class SwitchCase(Node):
    r"""`case 1: break;`"""

    KIND: ClassVar = Kind.SWITCH_CASE
    __match_args__ = ("cond", "stmts")
    cond: Expr | None
    stmts: StmtList


class Declare(Node):
    r"""`declare(strict_types=1);`"""

    KIND: ClassVar = Kind.DECLARE
    __match_args__ = ("declares", "stmts")
    declares: ConstDecl
    stmts: StmtList | None


class PropElem(Node):
    r"""`public $a = 1;`"""

    KIND: ClassVar = Kind.PROP_ELEM
    __match_args__ = ("name", "default", "doc_comment", "hooks")
    name: str
    default: Expr | None
    doc_comment: str | None
    hooks: StmtList | None


class PropGroup(Node):
    r"""`public int $a, $b;`"""

    KIND: ClassVar = Kind.PROP_GROUP
    __match_args__ = ("type", "props", "attributes")
    type: Node | None
    props: PropDecl
    attributes: AttributeList | None


class ConstElem(Node):
    r"""`const A = 1;`"""

    KIND: ClassVar = Kind.CONST_ELEM
    __match_args__ = ("name", "value", "doc_comment")
    name: str
    value: Expr
    doc_comment: str | None


class UseTrait(Node):
    r"""`use T;`"""

    KIND: ClassVar = Kind.USE_TRAIT
    __match_args__ = ("traits", "adaptations")
    traits: NameList
    adaptations: TraitAdaptations | None


class TraitPrecedence(Node):
    r"""`A::f insteadof B;`"""

    KIND: ClassVar = Kind.TRAIT_PRECEDENCE
    __match_args__ = ("method", "insteadof")
    method: MethodReference
    insteadof: NameList


class MethodReference(Node):
    r"""`A::f as g;`"""

    KIND: ClassVar = Kind.METHOD_REFERENCE
    __match_args__ = ("class_", "method")
    class_: Name | None
    method: str


class Namespace(Node):
    r"""`namespace A;`"""

    KIND: ClassVar = Kind.NAMESPACE
    __match_args__ = ("name", "stmts")
    name: str | None
    stmts: StmtList | None


class UseElem(Node):
    r"""`use A as B;`"""

    KIND: ClassVar = Kind.USE_ELEM
    __match_args__ = ("name", "alias")
    name: str
    alias: str | None


class TraitAlias(Node):
    r"""`f as protected g;`"""

    KIND: ClassVar = Kind.TRAIT_ALIAS
    __match_args__ = ("method", "alias")
    method: MethodReference
    alias: str | None


class GroupUse(Node):
    r"""`use A\{B, C};`"""

    KIND: ClassVar = Kind.GROUP_USE
    __match_args__ = ("prefix", "uses")
    prefix: str
    uses: Use


class Attribute(Node):
    r"""`#[A(1)]`"""

    KIND: ClassVar = Kind.ATTRIBUTE
    __match_args__ = ("class_", "args")
    class_: Name
    args: CallableConvert | ArgList | None


class Match(Node):
    r"""`match ($a) {}`"""

    KIND: ClassVar = Kind.MATCH
    __match_args__ = ("cond", "stmts")
    cond: Expr
    stmts: MatchArmList


class MatchArm(Node):
    r"""`1, 2 => 3`"""

    KIND: ClassVar = Kind.MATCH_ARM
    __match_args__ = ("cond", "expr")
    cond: ExprList | None
    expr: Expr


class NamedArg(Node):
    r"""`f(a: 1)`"""

    KIND: ClassVar = Kind.NAMED_ARG
    __match_args__ = ("name", "expr")
    name: str
    expr: Expr


class MethodCall(Node):
    r"""`$a->f()`"""

    KIND: ClassVar = Kind.METHOD_CALL
    __match_args__ = ("expr", "method", "args")
    expr: Expr
    method: Expr
    args: CallableConvert | ArgList


class NullsafeMethodCall(Node):
    r"""`$a?->f()`"""

    KIND: ClassVar = Kind.NULLSAFE_METHOD_CALL
    __match_args__ = ("expr", "method", "args")
    expr: Expr
    method: Expr
    args: CallableConvert | ArgList


class StaticCall(Node):
    r"""`A::f()`"""

    KIND: ClassVar = Kind.STATIC_CALL
    __match_args__ = ("class_", "method", "args")
    class_: Expr
    method: Expr
    args: CallableConvert | ArgList


class Conditional(Node):
    r"""`$a ? 1 : 2`"""

    KIND: ClassVar = Kind.CONDITIONAL
    __match_args__ = ("cond", "true", "false")
    cond: Expr
    true: Expr | None
    false: Expr


class Try(Node):
    r"""`try {} finally {}`"""

    KIND: ClassVar = Kind.TRY
    __match_args__ = ("try_", "catches", "finally_")
    try_: StmtList
    catches: CatchList
    finally_: StmtList | None


class Catch(Node):
    r"""`catch (A $e) {}`"""

    KIND: ClassVar = Kind.CATCH
    __match_args__ = ("class_", "var", "stmts")
    class_: NameList
    var: Var | None
    stmts: StmtList


class For(Node):
    r"""`for (;;) {}`"""

    KIND: ClassVar = Kind.FOR
    __match_args__ = ("init", "cond", "loop", "stmts")
    init: ExprList | None
    cond: ExprList | None
    loop: ExprList | None
    stmts: StmtList


class Foreach(Node):
    r"""`foreach ($a as $k => $v) {}`"""

    KIND: ClassVar = Kind.FOREACH
    __match_args__ = ("expr", "value", "key", "stmts")
    expr: Expr
    value: Node
    key: Node | None
    stmts: StmtList


class EnumCase(Node):
    r"""`case A = 1;`"""

    KIND: ClassVar = Kind.ENUM_CASE
    __match_args__ = ("name", "expr", "doc_comment", "attributes")
    name: str
    expr: Expr | None
    doc_comment: str | None
    attributes: AttributeList | None


class Param(Node):
    r"""`function f(int $a = 1) {}`"""

    KIND: ClassVar = Kind.PARAM
    __match_args__ = ("type", "name", "default", "attributes", "doc_comment", "hooks")
    type: Node | None
    name: str
    default: Expr | None
    attributes: AttributeList | None
    doc_comment: str | None
    hooks: StmtList | None


class Missing(Node):
    r"""`$a->; (in a tolerant parse)`"""

    KIND: ClassVar = Kind.MISSING
    __match_args__ = ()


class Skipped(Node):
    r"""`a(); ? ? ?; b(); (in a tolerant parse)`"""

    KIND: ClassVar = Kind.SKIPPED
    __match_args__ = ()


Node.adaptations = ChildAttribute("adaptations")  # type: ignore[attr-defined]
Node.alias = ChildAttribute("alias")  # type: ignore[attr-defined]
Node.args = ChildAttribute("args")  # type: ignore[attr-defined]
Node.attributes = ChildAttribute("attributes")  # type: ignore[attr-defined]
Node.catches = ChildAttribute("catches")  # type: ignore[attr-defined]
Node.class_ = ChildAttribute("class")  # type: ignore[attr-defined]
Node.cond = ChildAttribute("cond")  # type: ignore[attr-defined]
Node.const = ChildAttribute("const")  # type: ignore[attr-defined]
Node.declares = ChildAttribute("declares")  # type: ignore[attr-defined]
Node.default = ChildAttribute("default")  # type: ignore[attr-defined]
Node.depth = ChildAttribute("depth")  # type: ignore[attr-defined]
Node.dim = ChildAttribute("dim")  # type: ignore[attr-defined]
Node.doc_comment = ChildAttribute("docComment")  # type: ignore[attr-defined]
Node.expr = ChildAttribute("expr")  # type: ignore[attr-defined]
Node.extends = ChildAttribute("extends")  # type: ignore[attr-defined]
Node.false = ChildAttribute("false")  # type: ignore[attr-defined]
Node.finally_ = ChildAttribute("finally")  # type: ignore[attr-defined]
Node.hooks = ChildAttribute("hooks")  # type: ignore[attr-defined]
Node.implements = ChildAttribute("implements")  # type: ignore[attr-defined]
Node.init = ChildAttribute("init")  # type: ignore[attr-defined]
Node.insteadof = ChildAttribute("insteadof")  # type: ignore[attr-defined]
Node.key = ChildAttribute("key")  # type: ignore[attr-defined]
Node.label = ChildAttribute("label")  # type: ignore[attr-defined]
Node.left = ChildAttribute("left")  # type: ignore[attr-defined]
Node.loop = ChildAttribute("loop")  # type: ignore[attr-defined]
Node.method = ChildAttribute("method")  # type: ignore[attr-defined]
Node.name = ChildAttribute("name")  # type: ignore[attr-defined]
Node.offset = ChildAttribute("offset")  # type: ignore[attr-defined]
Node.params = ChildAttribute("params")  # type: ignore[attr-defined]
Node.prefix = ChildAttribute("prefix")  # type: ignore[attr-defined]
Node.prop = ChildAttribute("prop")  # type: ignore[attr-defined]
Node.props = ChildAttribute("props")  # type: ignore[attr-defined]
Node.return_type = ChildAttribute("returnType")  # type: ignore[attr-defined]
Node.right = ChildAttribute("right")  # type: ignore[attr-defined]
Node.stmts = ChildAttribute("stmts")  # type: ignore[attr-defined]
Node.traits = ChildAttribute("traits")  # type: ignore[attr-defined]
Node.true = ChildAttribute("true")  # type: ignore[attr-defined]
Node.try_ = ChildAttribute("try")  # type: ignore[attr-defined]
Node.type = ChildAttribute("type")  # type: ignore[attr-defined]
Node.uses = ChildAttribute("uses")  # type: ignore[attr-defined]
Node.value = ChildAttribute("value")  # type: ignore[attr-defined]
Node.var = ChildAttribute("var")  # type: ignore[attr-defined]

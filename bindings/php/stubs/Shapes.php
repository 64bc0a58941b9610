<?php

namespace phast;

use ast\Node;

/**
 * The type of `Node::$children` for each kind, in the newest AST version. It exists only for analysers, which take
 * a type from it with `@phpstan-import-type CallChildren from \phast\Shapes`.
 *
 * The rest is generated from the schema.
 *
 * @phpstan-type ArgListChildren list<Node|string|int|float>
 * @phpstan-type ListChildren list<Node|null>
 * @phpstan-type ArrayChildren list<Node|null>
 * @phpstan-type EncapsListChildren list<Node|string|int|float>
 * @phpstan-type ExprListChildren list<Node|string|int|float>
 * @phpstan-type StmtListChildren list<Node|string|int|float>
 * @phpstan-type IfChildren list<Node>
 * @phpstan-type SwitchListChildren list<Node>
 * @phpstan-type CatchListChildren list<Node>
 * @phpstan-type ParamListChildren list<Node>
 * @phpstan-type ClosureUsesChildren list<Node>
 * @phpstan-type PropDeclChildren list<Node>
 * @phpstan-type ConstDeclChildren list<Node>
 * @phpstan-type ClassConstDeclChildren list<Node>
 * @phpstan-type NameListChildren list<Node>
 * @phpstan-type TraitAdaptationsChildren list<Node>
 * @phpstan-type UseChildren list<Node>
 * @phpstan-type TypeUnionChildren list<Node>
 * @phpstan-type TypeIntersectionChildren list<Node>
 * @phpstan-type AttributeListChildren list<Node>
 * @phpstan-type AttributeGroupChildren list<Node>
 * @phpstan-type MatchArmListChildren list<Node>
 * @phpstan-type NameChildren array{
 *     name: string,
 * }
 * @phpstan-type ClosureVarChildren array{
 *     name: string,
 * }
 * @phpstan-type NullableTypeChildren array{
 *     type: Node,
 * }
 * @phpstan-type FuncDeclChildren array{
 *     name: string,
 *     docComment: string|null,
 *     params: Node,
 *     stmts: Node,
 *     returnType: Node|null,
 *     attributes: Node|null,
 *     __declId: int,
 * }
 * @phpstan-type ClosureChildren array{
 *     docComment: string|null,
 *     params: Node,
 *     uses: Node|null,
 *     stmts: Node,
 *     returnType: Node|null,
 *     attributes: Node|null,
 *     __declId: int,
 * }
 * @phpstan-type MethodChildren array{
 *     name: string,
 *     docComment: string|null,
 *     params: Node,
 *     stmts: Node|null,
 *     returnType: Node|null,
 *     attributes: Node|null,
 *     __declId: int,
 * }
 * @phpstan-type ArrowFuncChildren array{
 *     docComment: string|null,
 *     params: Node,
 *     stmts: Node,
 *     returnType: Node|null,
 *     attributes: Node|null,
 *     __declId: int,
 * }
 * @phpstan-type ClassChildren array{
 *     name: string|null,
 *     docComment: string|null,
 *     extends: Node|null,
 *     implements: Node|null,
 *     stmts: Node,
 *     attributes: Node|null,
 *     type: Node|null,
 *     __declId: int,
 * }
 * @phpstan-type PropertyHookChildren array{
 *     name: string,
 *     docComment: string|null,
 *     params: Node|null,
 *     stmts: Node|null,
 *     attributes: Node|null,
 *     __declId: int,
 * }
 * @phpstan-type CallableConvertChildren array{
 *     args: Node,
 * }
 * @phpstan-type VarChildren array{
 *     name: Node|string|int|float,
 * }
 * @phpstan-type ConstChildren array{
 *     name: Node,
 * }
 * @phpstan-type UnpackChildren array{
 *     expr: Node|string|int|float,
 * }
 * @phpstan-type CastChildren array{
 *     expr: Node|string|int|float,
 * }
 * @phpstan-type EmptyChildren array{
 *     expr: Node|string|int|float,
 * }
 * @phpstan-type IssetChildren array{
 *     var: Node|string|int|float,
 * }
 * @phpstan-type ShellExecChildren array{
 *     expr: Node|string|int|float,
 * }
 * @phpstan-type CloneChildren array{
 *     expr: Node|string|int|float,
 * }
 * @phpstan-type ExitChildren array{
 *     expr: Node|string|int|float|null,
 * }
 * @phpstan-type PrintChildren array{
 *     expr: Node|string|int|float,
 * }
 * @phpstan-type IncludeOrEvalChildren array{
 *     expr: Node|string|int|float,
 * }
 * @phpstan-type UnaryOpChildren array{
 *     expr: Node|string|int|float,
 * }
 * @phpstan-type PreIncChildren array{
 *     var: Node,
 * }
 * @phpstan-type PreDecChildren array{
 *     var: Node,
 * }
 * @phpstan-type PostIncChildren array{
 *     var: Node,
 * }
 * @phpstan-type PostDecChildren array{
 *     var: Node,
 * }
 * @phpstan-type YieldFromChildren array{
 *     expr: Node|string|int|float,
 * }
 * @phpstan-type GlobalChildren array{
 *     var: Node,
 * }
 * @phpstan-type UnsetChildren array{
 *     var: Node,
 * }
 * @phpstan-type ReturnChildren array{
 *     expr: Node|string|int|float|null,
 * }
 * @phpstan-type LabelChildren array{
 *     name: string,
 * }
 * @phpstan-type RefChildren array{
 *     var: Node,
 * }
 * @phpstan-type HaltCompilerChildren array{
 *     offset: int,
 * }
 * @phpstan-type EchoChildren array{
 *     expr: Node|string|int|float,
 * }
 * @phpstan-type ThrowChildren array{
 *     expr: Node|string|int|float,
 * }
 * @phpstan-type GotoChildren array{
 *     label: string,
 * }
 * @phpstan-type BreakChildren array{
 *     depth: Node|string|int|float|null,
 * }
 * @phpstan-type ContinueChildren array{
 *     depth: Node|string|int|float|null,
 * }
 * @phpstan-type ClassNameChildren array{
 *     class: Node|string|int|float,
 * }
 * @phpstan-type PropertyHookShortBodyChildren array{
 *     expr: Node|string|int|float,
 * }
 * @phpstan-type ClassConstGroupChildren array{
 *     const: Node,
 *     attributes: Node|null,
 *     type: Node|null,
 * }
 * @phpstan-type DimChildren array{
 *     expr: Node|string|int|float,
 *     dim: Node|string|int|float|null,
 * }
 * @phpstan-type PropChildren array{
 *     expr: Node|string|int|float,
 *     prop: Node|string|int|float,
 * }
 * @phpstan-type NullsafePropChildren array{
 *     expr: Node|string|int|float,
 *     prop: Node|string|int|float,
 * }
 * @phpstan-type StaticPropChildren array{
 *     class: Node|string|int|float,
 *     prop: Node|string|int|float,
 * }
 * @phpstan-type CallChildren array{
 *     expr: Node|string|int|float,
 *     args: Node,
 * }
 * @phpstan-type ClassConstChildren array{
 *     class: Node|string|int|float,
 *     const: Node|string|int|float,
 * }
 * @phpstan-type AssignChildren array{
 *     var: Node,
 *     expr: Node|string|int|float,
 * }
 * @phpstan-type AssignRefChildren array{
 *     var: Node,
 *     expr: Node,
 * }
 * @phpstan-type AssignOpChildren array{
 *     var: Node,
 *     expr: Node|string|int|float,
 * }
 * @phpstan-type BinaryOpChildren array{
 *     left: Node|string|int|float,
 *     right: Node|string|int|float,
 * }
 * @phpstan-type ArrayElemChildren array{
 *     value: Node|string|int|float,
 *     key: Node|string|int|float|null,
 * }
 * @phpstan-type NewChildren array{
 *     class: Node|string|int|float,
 *     args: Node,
 * }
 * @phpstan-type InstanceofChildren array{
 *     expr: Node|string|int|float,
 *     class: Node|string|int|float,
 * }
 * @phpstan-type YieldChildren array{
 *     value: Node|string|int|float|null,
 *     key: Node|string|int|float|null,
 * }
 * @phpstan-type StaticChildren array{
 *     var: Node,
 *     default: Node|string|int|float|null,
 * }
 * @phpstan-type WhileChildren array{
 *     cond: Node|string|int|float,
 *     stmts: Node,
 * }
 * @phpstan-type DoWhileChildren array{
 *     stmts: Node,
 *     cond: Node|string|int|float,
 * }
 * @phpstan-type IfElemChildren array{
 *     cond: Node|string|int|float|null,
 *     stmts: Node,
 * }
 * @phpstan-type SwitchChildren array{
 *     cond: Node|string|int|float,
 *     stmts: Node,
 * }
 * @phpstan-type SwitchCaseChildren array{
 *     cond: Node|string|int|float|null,
 *     stmts: Node,
 * }
 * @phpstan-type DeclareChildren array{
 *     declares: Node,
 *     stmts: Node|null,
 * }
 * @phpstan-type PropElemChildren array{
 *     name: string,
 *     default: Node|string|int|float|null,
 *     docComment: string|null,
 *     hooks: Node|null,
 * }
 * @phpstan-type PropGroupChildren array{
 *     type: Node|null,
 *     props: Node,
 *     attributes: Node|null,
 * }
 * @phpstan-type ConstElemChildren array{
 *     name: string,
 *     value: Node|string|int|float,
 *     docComment: string|null,
 * }
 * @phpstan-type UseTraitChildren array{
 *     traits: Node,
 *     adaptations: Node|null,
 * }
 * @phpstan-type TraitPrecedenceChildren array{
 *     method: Node,
 *     insteadof: Node,
 * }
 * @phpstan-type MethodReferenceChildren array{
 *     class: Node|null,
 *     method: string,
 * }
 * @phpstan-type NamespaceChildren array{
 *     name: string|null,
 *     stmts: Node|null,
 * }
 * @phpstan-type UseElemChildren array{
 *     name: string,
 *     alias: string|null,
 * }
 * @phpstan-type TraitAliasChildren array{
 *     method: Node,
 *     alias: string|null,
 * }
 * @phpstan-type GroupUseChildren array{
 *     prefix: string,
 *     uses: Node,
 * }
 * @phpstan-type AttributeChildren array{
 *     class: Node,
 *     args: Node|null,
 * }
 * @phpstan-type MatchChildren array{
 *     cond: Node|string|int|float,
 *     stmts: Node,
 * }
 * @phpstan-type MatchArmChildren array{
 *     cond: Node|null,
 *     expr: Node|string|int|float,
 * }
 * @phpstan-type NamedArgChildren array{
 *     name: string,
 *     expr: Node|string|int|float,
 * }
 * @phpstan-type MethodCallChildren array{
 *     expr: Node|string|int|float,
 *     method: Node|string|int|float,
 *     args: Node,
 * }
 * @phpstan-type NullsafeMethodCallChildren array{
 *     expr: Node|string|int|float,
 *     method: Node|string|int|float,
 *     args: Node,
 * }
 * @phpstan-type StaticCallChildren array{
 *     class: Node|string|int|float,
 *     method: Node|string|int|float,
 *     args: Node,
 * }
 * @phpstan-type ConditionalChildren array{
 *     cond: Node|string|int|float,
 *     true: Node|string|int|float|null,
 *     false: Node|string|int|float,
 * }
 * @phpstan-type TryChildren array{
 *     try: Node,
 *     catches: Node,
 *     finally: Node|null,
 * }
 * @phpstan-type CatchChildren array{
 *     class: Node,
 *     var: Node|null,
 *     stmts: Node,
 * }
 * @phpstan-type ForChildren array{
 *     init: Node|null,
 *     cond: Node|null,
 *     loop: Node|null,
 *     stmts: Node,
 * }
 * @phpstan-type ForeachChildren array{
 *     expr: Node|string|int|float,
 *     value: Node,
 *     key: Node|null,
 *     stmts: Node,
 * }
 * @phpstan-type EnumCaseChildren array{
 *     name: string,
 *     expr: Node|string|int|float|null,
 *     docComment: string|null,
 *     attributes: Node|null,
 * }
 * @phpstan-type ParamChildren array{
 *     type: Node|null,
 *     name: string,
 *     default: Node|string|int|float|null,
 *     attributes: Node|null,
 *     docComment: string|null,
 *     hooks: Node|null,
 * }
 */
interface Shapes
{
}

//! The one statement of php-ast's kinds, their children and the types of those.
//!
//! A kind has its Rust name, the type of its flags, its categories, its children or the type of its items,
//! php-ast's name, its numbers (the oldest release's, then each change) and an example, in which ‹ › picks out
//! the node.
//!
//! A child that may be null is an `Option`. It is `OrEmpty` if it is a list for which null just means "none".

use super::flags::*;
use super::kind::{KindInfo, fields, kinds};
use super::numbers::numbers;
use super::view_macros::{child_types, view_type, views};
use super::{Categories, Child, Children, Node};

kinds! {
    lists {
        ArgList [Argument]
            "AST_ARG_LIST" [128] "f(‹$a, $b›)";
        List [Option<Element>]
            "AST_LIST" [129, Php71: 255] "(unused: `list()` is an AST_ARRAY)";
        Array(ArraySyntax) is EXPRESSION WRITABLE [Option<Element>]
            "AST_ARRAY" [130, Php71: 129] "[1, 2]";
        EncapsList is EXPRESSION [Expr]
            "AST_ENCAPS_LIST" [131, Php71: 130] r#""a $b""#;
        ExprList [Expr]
            "AST_EXPR_LIST" [132, Php71: 131] "for (‹$a, $b›;;);";
        StmtList is STATEMENT [Statement]
            "AST_STMT_LIST" [133, Php71: 132] "{ a(); b(); }";
        If is STATEMENT [IfElem]
            "AST_IF" [134, Php71: 133] "if ($a) {} else {}";
        SwitchList [SwitchCase]
            "AST_SWITCH_LIST" [135, Php71: 134] "switch ($a) ‹{ case 1: }›";
        CatchList [Catch]
            "AST_CATCH_LIST" [136, Php71: 135] "try {} ‹catch (A $e) {}›";
        ParamList [Param]
            "AST_PARAM_LIST" [137, Php71: 136] "function f‹($a, $b)› {}";
        ClosureUses [ClosureVar]
            "AST_CLOSURE_USES" [138, Php71: 137] "function () ‹use ($a)› {}";
        PropDecl(Modifiers: PROPERTY) [PropElem]
            "AST_PROP_DECL" [139, Php71: 138] "public ‹$a, $b›;";
        ConstDecl is STATEMENT [ConstDeclItem]
            "AST_CONST_DECL" [140, Php71: 139] "const A = 1, B = 2;";
        ClassConstDecl(Modifiers: MEMBER) [ConstElem]
            "AST_CLASS_CONST_DECL" [141, Php71: 140] "public const ‹A = 1, B = 2›;";
        NameList [Name]
            "AST_NAME_LIST" [142, Php71: 141] "class A implements ‹B, C› {}";
        TraitAdaptations [Adaptation]
            "AST_TRAIT_ADAPTATIONS" [143, Php71: 142] "use T ‹{ a as b; }›";
        Use(UseKind) is STATEMENT [UseElem]
            "AST_USE" [144, Php71: 143] "use A, B;";
        TypeUnion is TYPE [TypeHint]
            "AST_TYPE_UNION" [254, Php80: 144] "A|B";
        TypeIntersection is TYPE [TypeHint]
            "AST_TYPE_INTERSECTION" [250, Php81: 145] "A&B";
        AttributeList [AttributeGroup]
            "AST_ATTRIBUTE_LIST" [253, Php80: 145, Php81: 146] "#[A] #[B]";
        AttributeGroup [Attribute]
            "AST_ATTRIBUTE_GROUP" [251, Php80: 146, Php81: 147] "#[A, B]";
        MatchArmList [MatchArm]
            "AST_MATCH_ARM_LIST" [252, Php80: 147, Php81: 148] "match ($a) ‹{ 1 => 2 }›";
    }
    nodes {
        Name(NameKind) is TYPE { name: Bytes }
            "AST_NAME" [2048] r"A\B";
        ClosureVar(ClosureUse) { name: Bytes }
            "AST_CLOSURE_VAR" [2049] "function () use (‹&$a›) {}";
        NullableType is TYPE { type_: TypeHint }
            "AST_NULLABLE_TYPE" [2050] "?int";
        FuncDecl(Modifiers: FUNCTION) is STATEMENT {
            name: Bytes, doc_comment: Option<Bytes>, params: Params, stmts: Statements,
            return_type: Option<TypeHint>, attributes: OrEmpty<Attributes>,
        }
            "AST_FUNC_DECL" [66, Php73: 67, Php85: 68] "function f() {}";
        Closure(Modifiers: FUNCTION) is EXPRESSION {
            doc_comment: Option<Bytes>, params: Params, uses: OrEmpty<ClosureVars>, stmts: Statements,
            return_type: Option<TypeHint>, attributes: OrEmpty<Attributes>,
        }
            "AST_CLOSURE" [67, Php73: 68, Php85: 69] "function () {}";
        Method(Modifiers: FUNCTION) is MEMBER {
            name: Bytes, doc_comment: Option<Bytes>, params: Params, stmts: Option<Statements>,
            return_type: Option<TypeHint>, attributes: OrEmpty<Attributes>,
        }
            "AST_METHOD" [68, Php73: 69, Php85: 70] "public function f() {}";
        ArrowFunc(Modifiers: FUNCTION) is EXPRESSION {
            doc_comment: Option<Bytes>, params: Params, stmts: Return, return_type: Option<TypeHint>,
            attributes: OrEmpty<Attributes>,
        }
            "AST_ARROW_FUNC" [1535, Php74: 71, Php85: 72] "fn () => 1";
        Class(ClassFlags) is STATEMENT {
            name: Option<Bytes>, doc_comment: Option<Bytes>, extends: Option<Name>,
            implements: OrEmpty<Names>, stmts: Members, attributes: OrEmpty<Attributes>,
            type_: Option<TypeHint>,
        }
            "AST_CLASS" [69, Php73: 70, Php85: 71] "class A {}";
        PropertyHook(Modifiers: FUNCTION) {
            name: Bytes, doc_comment: Option<Bytes>, params: Option<Params>, stmts: Option<HookBody>,
            attributes: OrEmpty<Attributes>,
        }
            "AST_PROPERTY_HOOK" [127, Php84: 72, Php85: 73] "public $a { ‹get => 1;› }";
        MagicConst(MagicConst) is EXPRESSION {}
            "AST_MAGIC_CONST" [0] "__LINE__";
        Type(TypeKind) is TYPE {}
            "AST_TYPE" [1] "int";
        CallableConvert { args: ArgList }
            "AST_CALLABLE_CONVERT" [3] "f‹(...)›";
        PlaceholderArg(Placeholder) {}
            "AST_PLACEHOLDER_ARG" [4] "f(‹?›, 1)";
        Var(VarFlags) is EXPRESSION WRITABLE { name: Expr }
            "AST_VAR" [256] "$a";
        Const is EXPRESSION { name: Name }
            "AST_CONST" [257] "PHP_EOL";
        Unpack { expr: Expr }
            "AST_UNPACK" [258] "...$a";
        Cast(TypeKind) is EXPRESSION { expr: Expr }
            "AST_CAST" [261] "(int) $a";
        Empty is EXPRESSION { expr: Expr }
            "AST_EMPTY" [262, Php85: 263] "empty($a)";
        Isset is EXPRESSION { var: Expr }
            "AST_ISSET" [263, Php85: 264] "isset($a)";
        ShellExec is EXPRESSION { expr: Expr }
            "AST_SHELL_EXEC" [265, Php85: 266] "`ls`";
        Clone { expr: Expr }
            "AST_CLONE" [266, Php85: 508] "clone $a (before AST version 120)";
        Exit { expr: Option<Expr> }
            "AST_EXIT" [267, Php85: 509] "exit(1) (before AST version 120)";
        Print is EXPRESSION { expr: Expr }
            "AST_PRINT" [268, Php85: 267] "print $a";
        IncludeOrEval(IncludeKind) is EXPRESSION { expr: Expr }
            "AST_INCLUDE_OR_EVAL" [269, Php85: 268] "require 'a.php'";
        UnaryOp(UnaryOp) is EXPRESSION { expr: Expr }
            "AST_UNARY_OP" [270, Php85: 269] "!$a";
        PreInc is EXPRESSION { var: Writable }
            "AST_PRE_INC" [271, Php85: 270] "++$a";
        PreDec is EXPRESSION { var: Writable }
            "AST_PRE_DEC" [272, Php85: 271] "--$a";
        PostInc is EXPRESSION { var: Writable }
            "AST_POST_INC" [273, Php85: 272] "$a++";
        PostDec is EXPRESSION { var: Writable }
            "AST_POST_DEC" [274, Php85: 273] "$a--";
        YieldFrom is EXPRESSION { expr: Expr }
            "AST_YIELD_FROM" [275, Php85: 274] "yield from $a";
        Global is STATEMENT { var: Var }
            "AST_GLOBAL" [276, Php74: 277, Php85: 276] "global $a;";
        Unset is STATEMENT { var: Writable }
            "AST_UNSET" [277, Php74: 278, Php85: 277] "unset($a);";
        Return is STATEMENT { expr: Option<Expr> }
            "AST_RETURN" [278, Php74: 279, Php85: 278] "return $a;";
        Label is STATEMENT { name: Bytes }
            "AST_LABEL" [279, Php74: 280, Php85: 279] "a:";
        Ref { var: Writable }
            "AST_REF" [280, Php74: 281, Php85: 280] "foreach ($a as ‹&$b›);";
        HaltCompiler is STATEMENT { offset: Int }
            "AST_HALT_COMPILER" [281, Php74: 282, Php85: 281] "__halt_compiler();";
        Echo is STATEMENT { expr: Expr }
            "AST_ECHO" [282, Php74: 283, Php85: 282] "echo $a;";
        Throw is EXPRESSION { expr: Expr }
            "AST_THROW" [283, Php74: 284, Php85: 283] "throw $e";
        Goto is STATEMENT { label: Bytes }
            "AST_GOTO" [284, Php74: 285, Php85: 284] "goto a;";
        Break is STATEMENT { depth: Option<Expr> }
            "AST_BREAK" [285, Php74: 286, Php85: 285] "break 2;";
        Continue is STATEMENT { depth: Option<Expr> }
            "AST_CONTINUE" [286, Php74: 287, Php85: 286] "continue 2;";
        ClassName is EXPRESSION { class: NameOrExpr }
            "AST_CLASS_NAME" [511, Php74: 276, Php85: 275] "A::class";
        PropertyHookShortBody { expr: Expr }
            "AST_PROPERTY_HOOK_SHORT_BODY" [510, Php84: 288, Php85: 287] "get ‹=> 1;›";
        ClassConstGroup(Modifiers: MEMBER) is MEMBER {
            const_: ClassConsts, attributes: OrEmpty<Attributes>, type_: Option<TypeHint>,
        }
            "AST_CLASS_CONST_GROUP" [766, Php80: 546, Php83: 777, Php84: 776] "public const int A = 1;";
        Dim(DimFlags) is EXPRESSION WRITABLE { expr: Expr, dim: Option<Expr> }
            "AST_DIM" [512] "$a[1]";
        Prop is EXPRESSION WRITABLE { expr: Expr, prop: Expr }
            "AST_PROP" [513] "$a->b";
        NullsafeProp is EXPRESSION WRITABLE { expr: Expr, prop: Expr }
            "AST_NULLSAFE_PROP" [761, Php80: 514] "$a?->b";
        StaticProp(Grouping: UNLISTED) is EXPRESSION WRITABLE { class: NameOrExpr, prop: Expr }
            "AST_STATIC_PROP" [514, Php80: 515] "A::$b";
        Call is EXPRESSION WRITABLE { expr: NameOrExpr, args: Arguments }
            "AST_CALL" [515, Php80: 516] "f($a)";
        ClassConst is EXPRESSION { class: NameOrExpr, const_: Expr }
            "AST_CLASS_CONST" [516, Php80: 517] "A::B";
        Assign is EXPRESSION { var: Writable, expr: Expr }
            "AST_ASSIGN" [517, Php80: 518] "$a = 1";
        AssignRef is EXPRESSION { var: Writable, expr: Writable }
            "AST_ASSIGN_REF" [518, Php80: 519] "$a = &$b";
        AssignOp(BinaryOp: ASSIGNING) is EXPRESSION { var: Writable, expr: Expr }
            "AST_ASSIGN_OP" [519, Php80: 520] "$a += 1";
        BinaryOp(BinaryOp) is EXPRESSION { left: Expr, right: Expr }
            "AST_BINARY_OP" [520, Php80: 521] "$a + 1";
        ArrayElem(ElementBinding) { value: Expr, key: Option<Expr> }
            "AST_ARRAY_ELEM" [525, Php80: 526] "[‹'a' => 1›]";
        New is EXPRESSION { class: Instantiated, args: Arguments }
            "AST_NEW" [526, Php80: 527] "new A(1)";
        Instanceof is EXPRESSION { expr: Expr, class: NameOrExpr }
            "AST_INSTANCEOF" [527, Php80: 528] "$a instanceof B";
        Yield is EXPRESSION { value: Option<Expr>, key: Option<Expr> }
            "AST_YIELD" [528, Php80: 529] "yield $a => $b";
        Static is STATEMENT { var: Var, default: Option<Expr> }
            "AST_STATIC" [530, Php74: 531, Php80: 532] "static $a = 1;";
        While is STATEMENT { cond: Expr, stmts: Statements }
            "AST_WHILE" [531, Php74: 532, Php80: 533] "while ($a) {}";
        DoWhile is STATEMENT { stmts: Statements, cond: Expr }
            "AST_DO_WHILE" [532, Php74: 533, Php80: 534] "do {} while ($a);";
        IfElem { cond: Option<Expr>, stmts: Statements }
            "AST_IF_ELEM" [533, Php74: 534, Php80: 535] "elseif ($a) {}";
        Switch is STATEMENT { cond: Expr, stmts: Cases }
            "AST_SWITCH" [534, Php74: 535, Php80: 536] "switch ($a) {}";
        SwitchCase(CaseSyntax: UNLISTED) { cond: Option<Expr>, stmts: Statements }
            "AST_SWITCH_CASE" [535, Php74: 536, Php80: 537] "case 1: break;";
        Declare is STATEMENT { declares: Directives, stmts: Option<Statements> }
            "AST_DECLARE" [536, Php74: 537, Php80: 538] "declare(strict_types=1);";
        PropElem { name: Bytes, default: Option<Expr>, doc_comment: Option<Bytes>, hooks: Option<Hooks> }
            "AST_PROP_ELEM" [774, Php80: 775, Php84: 1027] "public ‹$a = 1›;";
        PropGroup(Modifiers: PROPERTY) is MEMBER {
            type_: Option<TypeHint>, props: Props, attributes: OrEmpty<Attributes>,
        }
            "AST_PROP_GROUP" [767, Php74: 545, Php80: 774] "public int $a, $b;";
        ConstElem { name: Bytes, value: Expr, doc_comment: Option<Bytes> }
            "AST_CONST_ELEM" [537, Php71: 775, Php80: 776, Php84: 775] "const ‹A = 1›;";
        UseTrait is MEMBER { traits: Names, adaptations: OrEmpty<Adaptations> }
            "AST_USE_TRAIT" [538, Php71: 537, Php74: 538, Php80: 539] "use T;";
        TraitPrecedence { method: MethodReference, insteadof: Names }
            "AST_TRAIT_PRECEDENCE" [539, Php71: 538, Php74: 539, Php80: 540] "A::f insteadof B;";
        MethodReference { class: Option<Name>, method: Bytes }
            "AST_METHOD_REFERENCE" [540, Php71: 539, Php74: 540, Php80: 541] "‹A::f› as g;";
        Namespace is STATEMENT { name: Option<Bytes>, stmts: Option<Statements> }
            "AST_NAMESPACE" [541, Php71: 540, Php74: 541, Php80: 542] "namespace A;";
        UseElem(UseKind) { name: Bytes, alias: Option<Bytes> }
            "AST_USE_ELEM" [542, Php71: 541, Php74: 542, Php80: 543] "use ‹A as B›;";
        TraitAlias(Modifiers: MEMBER) { method: MethodReference, alias: Option<Bytes> }
            "AST_TRAIT_ALIAS" [543, Php71: 542, Php74: 543, Php80: 544] "f as protected g;";
        GroupUse(UseKind) is STATEMENT { prefix: Bytes, uses: Imports }
            "AST_GROUP_USE" [544, Php71: 543, Php74: 544, Php80: 545] r"use A\{B, C};";
        Attribute { class: Name, args: OrEmpty<Arguments> }
            "AST_ATTRIBUTE" [765, Php80: 547, Php83: 546] "#[‹A(1)›]";
        Match is EXPRESSION { cond: Expr, stmts: Arms }
            "AST_MATCH" [764, Php80: 548, Php83: 547] "match ($a) {}";
        MatchArm { cond: Option<Exprs>, expr: Expr }
            "AST_MATCH_ARM" [763, Php80: 549, Php83: 548] "1, 2 => 3";
        NamedArg { name: Bytes, expr: NamedValue }
            "AST_NAMED_ARG" [762, Php80: 550, Php83: 549] "f(‹a: 1›)";
        MethodCall is EXPRESSION WRITABLE { expr: Expr, method: Expr, args: Arguments }
            "AST_METHOD_CALL" [768] "$a->f()";
        NullsafeMethodCall is EXPRESSION WRITABLE { expr: Expr, method: Expr, args: Arguments }
            "AST_NULLSAFE_METHOD_CALL" [1023, Php80: 769] "$a?->f()";
        StaticCall is EXPRESSION WRITABLE { class: NameOrExpr, method: Expr, args: Arguments }
            "AST_STATIC_CALL" [769, Php80: 770] "A::f()";
        Conditional(ConditionalFlags) is EXPRESSION { cond: Expr, true_: Option<Expr>, false_: Expr }
            "AST_CONDITIONAL" [770, Php80: 771] "$a ? 1 : 2";
        Try is STATEMENT { try_: Statements, catches: Catches, finally: Option<Statements> }
            "AST_TRY" [771, Php80: 772] "try {} finally {}";
        Catch { class: Names, var: Option<Var>, stmts: Statements }
            "AST_CATCH" [772, Php80: 773] "catch (A $e) {}";
        For is STATEMENT {
            init: OrEmpty<Exprs>, cond: OrEmpty<Exprs>, loop_: OrEmpty<Exprs>, stmts: Statements,
        }
            "AST_FOR" [1024] "for (;;) {}";
        Foreach is STATEMENT { expr: Expr, value: LoopTarget, key: Option<LoopTarget>, stmts: Statements }
            "AST_FOREACH" [1025] "foreach ($a as $k => $v) {}";
        EnumCase is MEMBER {
            name: Bytes, expr: Option<Expr>, doc_comment: Option<Bytes>, attributes: OrEmpty<Attributes>,
        }
            "AST_ENUM_CASE" [1022, Php81: 1026] "case A = 1;";
        Param(ParamFlags) {
            type_: Option<TypeHint>, name: Bytes, default: Option<Expr>, attributes: OrEmpty<Attributes>,
            doc_comment: Option<Bytes>, hooks: Option<Hooks>,
        }
            "AST_PARAM" [773, Php80: 1280, Php84: 1536] "function f(‹int $a = 1›) {}";

        // The kinds from here on are not in php-ast.
        Missing {}
            "AST_MISSING" [4096] "$a->‹›; (in a tolerant parse)";
        Skipped {}
            "AST_SKIPPED" [4097] "a(); ‹? ? ?;› b(); (in a tolerant parse)";
    }
}

child_types! {
    categories {
        /// An expression: a node, or a literal, which is a bare scalar. The name of a variable or a member is one too.
        Expr = EXPRESSION;
        /// A statement. An expression stands in a list of statements without a node around it.
        Statement = STATEMENT | EXPRESSION;
        /// A member of a class.
        Member = MEMBER;
        /// A declared type.
        TypeHint = TYPE;
        /// What the grammar takes on the left of `=`. PHP's compiler refuses some of these, such as calls.
        Writable = WRITABLE;
    }
    choices {
        /// A function or a class: by its name, or worked out at run time.
        NameOrExpr = Name | Expr;
        /// What follows `new`.
        Instantiated = Name | Class | Expr;
        /// The parentheses of a call. With a placeholder in them, the call makes a closure.
        ArgumentList = CallableConvert | ArgList;
        /// One argument.
        Argument = NamedArg | Unpack | PlaceholderArg | Expr;
        /// What follows the name of an argument.
        NamedValue = PlaceholderArg | Expr;
        /// One element of an array.
        Element = Unpack | ArrayElem;
        /// What `foreach` assigns to.
        LoopTarget = Ref | Writable;
        /// What stands in the braces of `use T {}`.
        Adaptation = TraitPrecedence | TraitAlias;
        /// A constant, or the attributes of all the constants before it.
        ConstDeclItem = AttributeList | ConstElem;
        /// The body of a property's hook.
        HookBody = PropertyHookShortBody | StmtList;
    }
    lists {
        Adaptations = TraitAdaptations of Adaptation;
        Arguments = ArgumentList of Argument;
        Arms = MatchArmList of MatchArm;
        Attributes = AttributeList of AttributeGroup;
        Cases = SwitchList of SwitchCase;
        Catches = CatchList of Catch;
        ClassConsts = ClassConstDecl of ConstElem;
        ClosureVars = ClosureUses of ClosureVar;
        Directives = ConstDecl of ConstElem;
        Exprs = ExprList of Expr;
        Hooks = StmtList of PropertyHook;
        Imports = Use of UseElem;
        Members = StmtList of Member;
        Names = NameList of Name;
        Params = ParamList of Param;
        Props = PropDecl of PropElem;
        Statements = StmtList of Statement;
    }
}

fields! {
    Adaptations adaptations "adaptations";
    Alias alias "alias";
    Args args "args";
    Attributes attributes "attributes";
    Catches catches "catches";
    Class class "class";
    Cond cond "cond";
    Const const_ "const";
    DeclId decl_id "__declId";
    Declares declares "declares";
    Default default "default";
    Depth depth "depth";
    Dim dim "dim";
    DocComment doc_comment "docComment";
    Expr expr "expr";
    Extends extends "extends";
    False false_ "false";
    Finally finally "finally";
    Hooks hooks "hooks";
    Implements implements "implements";
    Init init "init";
    Insteadof insteadof "insteadof";
    Key key "key";
    Label label "label";
    Left left "left";
    Loop loop_ "loop";
    Method method "method";
    Name name "name";
    Offset offset "offset";
    Params params "params";
    Prefix prefix "prefix";
    Prop prop "prop";
    Props props "props";
    ReturnType return_type "returnType";
    Right right "right";
    Stmts stmts "stmts";
    Traits traits "traits";
    True true_ "true";
    Try try_ "try";
    Type type_ "type";
    Uses uses "uses";
    Value value "value";
    Var var "var";
}

//! The one statement of php-ast's kinds and child names.
//!
//! A kind has its Rust name, the type of its flags, its children, php-ast's name, its numbers (the
//! oldest release's, then each change) and an example, in which ‹ › picks out the node.

use super::flags::*;
use super::kind::{KindInfo, fields, kinds};
use super::numbers::numbers;
use super::{Child, Children, Node};

kinds! {
    lists {
        ArgList "AST_ARG_LIST" [128] "f(‹$a, $b›)";
        List "AST_LIST" [129, Php71: 255] "(unused: `list()` is an AST_ARRAY)";
        Array(ArraySyntax) "AST_ARRAY" [130, Php71: 129] "[1, 2]";
        EncapsList "AST_ENCAPS_LIST" [131, Php71: 130] r#""a $b""#;
        ExprList "AST_EXPR_LIST" [132, Php71: 131] "for (‹$a, $b›;;);";
        StmtList "AST_STMT_LIST" [133, Php71: 132] "{ a(); b(); }";
        If "AST_IF" [134, Php71: 133] "if ($a) {} else {}";
        SwitchList "AST_SWITCH_LIST" [135, Php71: 134] "switch ($a) ‹{ case 1: }›";
        CatchList "AST_CATCH_LIST" [136, Php71: 135] "try {} ‹catch (A $e) {}›";
        ParamList "AST_PARAM_LIST" [137, Php71: 136] "function f‹($a, $b)› {}";
        ClosureUses "AST_CLOSURE_USES" [138, Php71: 137] "function () ‹use ($a)› {}";
        PropDecl(Modifiers: PROPERTY) "AST_PROP_DECL" [139, Php71: 138] "public ‹$a, $b›;";
        ConstDecl "AST_CONST_DECL" [140, Php71: 139] "const A = 1, B = 2;";
        ClassConstDecl(Modifiers: MEMBER) "AST_CLASS_CONST_DECL" [141, Php71: 140] "public const ‹A = 1, B = 2›;";
        NameList "AST_NAME_LIST" [142, Php71: 141] "class A implements ‹B, C› {}";
        TraitAdaptations "AST_TRAIT_ADAPTATIONS" [143, Php71: 142] "use T ‹{ a as b; }›";
        Use(UseKind) "AST_USE" [144, Php71: 143] "use A, B;";
        TypeUnion "AST_TYPE_UNION" [254, Php80: 144] "A|B";
        TypeIntersection "AST_TYPE_INTERSECTION" [250, Php81: 145] "A&B";
        AttributeList "AST_ATTRIBUTE_LIST" [253, Php80: 145, Php81: 146] "#[A] #[B]";
        AttributeGroup "AST_ATTRIBUTE_GROUP" [251, Php80: 146, Php81: 147] "#[A, B]";
        MatchArmList "AST_MATCH_ARM_LIST" [252, Php80: 147, Php81: 148] "match ($a) ‹{ 1 => 2 }›";
    }
    nodes {
        Name(NameKind) { name }
            "AST_NAME" [2048] r"A\B";
        ClosureVar(ClosureUse) { name }
            "AST_CLOSURE_VAR" [2049] "function () use (‹&$a›) {}";
        NullableType { type_ }
            "AST_NULLABLE_TYPE" [2050] "?int";
        FuncDecl(Modifiers: FUNCTION) { name, doc_comment, params, stmts, return_type, attributes }
            "AST_FUNC_DECL" [66, Php73: 67, Php85: 68] "function f() {}";
        Closure(Modifiers: FUNCTION) { doc_comment, params, uses, stmts, return_type, attributes }
            "AST_CLOSURE" [67, Php73: 68, Php85: 69] "function () {}";
        Method(Modifiers: FUNCTION) { name, doc_comment, params, stmts, return_type, attributes }
            "AST_METHOD" [68, Php73: 69, Php85: 70] "public function f() {}";
        ArrowFunc(Modifiers: FUNCTION) { doc_comment, params, stmts, return_type, attributes }
            "AST_ARROW_FUNC" [1535, Php74: 71, Php85: 72] "fn () => 1";
        Class(ClassFlags) { name, doc_comment, extends, implements, stmts, attributes, type_ }
            "AST_CLASS" [69, Php73: 70, Php85: 71] "class A {}";
        PropertyHook(Modifiers: FUNCTION) { name, doc_comment, params, stmts, attributes }
            "AST_PROPERTY_HOOK" [127, Php84: 72, Php85: 73] "public $a { ‹get => 1;› }";
        MagicConst(MagicConst) {}
            "AST_MAGIC_CONST" [0] "__LINE__";
        Type(TypeKind) {}
            "AST_TYPE" [1] "int";
        CallableConvert { args }
            "AST_CALLABLE_CONVERT" [3] "f‹(...)›";
        PlaceholderArg(Placeholder) {}
            "AST_PLACEHOLDER_ARG" [4] "f(‹?›, 1)";
        Var(VarFlags) { name }
            "AST_VAR" [256] "$a";
        Const { name }
            "AST_CONST" [257] "PHP_EOL";
        Unpack { expr }
            "AST_UNPACK" [258] "...$a";
        Cast(TypeKind) { expr }
            "AST_CAST" [261] "(int) $a";
        Empty { expr }
            "AST_EMPTY" [262, Php85: 263] "empty($a)";
        Isset { var }
            "AST_ISSET" [263, Php85: 264] "isset($a)";
        ShellExec { expr }
            "AST_SHELL_EXEC" [265, Php85: 266] "`ls`";
        Clone { expr }
            "AST_CLONE" [266, Php85: 508] "clone $a (before AST version 120)";
        Exit { expr }
            "AST_EXIT" [267, Php85: 509] "exit(1) (before AST version 120)";
        Print { expr }
            "AST_PRINT" [268, Php85: 267] "print $a";
        IncludeOrEval(IncludeKind) { expr }
            "AST_INCLUDE_OR_EVAL" [269, Php85: 268] "require 'a.php'";
        UnaryOp(UnaryOp) { expr }
            "AST_UNARY_OP" [270, Php85: 269] "!$a";
        PreInc { var }
            "AST_PRE_INC" [271, Php85: 270] "++$a";
        PreDec { var }
            "AST_PRE_DEC" [272, Php85: 271] "--$a";
        PostInc { var }
            "AST_POST_INC" [273, Php85: 272] "$a++";
        PostDec { var }
            "AST_POST_DEC" [274, Php85: 273] "$a--";
        YieldFrom { expr }
            "AST_YIELD_FROM" [275, Php85: 274] "yield from $a";
        Global { var }
            "AST_GLOBAL" [276, Php74: 277, Php85: 276] "global $a;";
        Unset { var }
            "AST_UNSET" [277, Php74: 278, Php85: 277] "unset($a);";
        Return { expr }
            "AST_RETURN" [278, Php74: 279, Php85: 278] "return $a;";
        Label { name }
            "AST_LABEL" [279, Php74: 280, Php85: 279] "a:";
        Ref { var }
            "AST_REF" [280, Php74: 281, Php85: 280] "foreach ($a as ‹&$b›);";
        HaltCompiler { offset }
            "AST_HALT_COMPILER" [281, Php74: 282, Php85: 281] "__halt_compiler();";
        Echo { expr }
            "AST_ECHO" [282, Php74: 283, Php85: 282] "echo $a;";
        Throw { expr }
            "AST_THROW" [283, Php74: 284, Php85: 283] "throw $e";
        Goto { label }
            "AST_GOTO" [284, Php74: 285, Php85: 284] "goto a;";
        Break { depth }
            "AST_BREAK" [285, Php74: 286, Php85: 285] "break 2;";
        Continue { depth }
            "AST_CONTINUE" [286, Php74: 287, Php85: 286] "continue 2;";
        ClassName { class }
            "AST_CLASS_NAME" [511, Php74: 276, Php85: 275] "A::class";
        PropertyHookShortBody { expr }
            "AST_PROPERTY_HOOK_SHORT_BODY" [510, Php84: 288, Php85: 287] "get ‹=> 1;›";
        ClassConstGroup(Modifiers: MEMBER) { const_, attributes, type_ }
            "AST_CLASS_CONST_GROUP" [766, Php80: 546, Php83: 777, Php84: 776] "public const int A = 1;";
        Dim(DimFlags) { expr, dim }
            "AST_DIM" [512] "$a[1]";
        Prop { expr, prop }
            "AST_PROP" [513] "$a->b";
        NullsafeProp { expr, prop }
            "AST_NULLSAFE_PROP" [761, Php80: 514] "$a?->b";
        StaticProp(Grouping: UNLISTED) { class, prop }
            "AST_STATIC_PROP" [514, Php80: 515] "A::$b";
        Call { expr, args }
            "AST_CALL" [515, Php80: 516] "f($a)";
        ClassConst { class, const_ }
            "AST_CLASS_CONST" [516, Php80: 517] "A::B";
        Assign { var, expr }
            "AST_ASSIGN" [517, Php80: 518] "$a = 1";
        AssignRef { var, expr }
            "AST_ASSIGN_REF" [518, Php80: 519] "$a = &$b";
        AssignOp(BinaryOp: ASSIGNING) { var, expr }
            "AST_ASSIGN_OP" [519, Php80: 520] "$a += 1";
        BinaryOp(BinaryOp) { left, right }
            "AST_BINARY_OP" [520, Php80: 521] "$a + 1";
        ArrayElem(ElementBinding) { value, key }
            "AST_ARRAY_ELEM" [525, Php80: 526] "[‹'a' => 1›]";
        New { class, args }
            "AST_NEW" [526, Php80: 527] "new A(1)";
        Instanceof { expr, class }
            "AST_INSTANCEOF" [527, Php80: 528] "$a instanceof B";
        Yield { value, key }
            "AST_YIELD" [528, Php80: 529] "yield $a => $b";
        Static { var, default }
            "AST_STATIC" [530, Php74: 531, Php80: 532] "static $a = 1;";
        While { cond, stmts }
            "AST_WHILE" [531, Php74: 532, Php80: 533] "while ($a) {}";
        DoWhile { stmts, cond }
            "AST_DO_WHILE" [532, Php74: 533, Php80: 534] "do {} while ($a);";
        IfElem { cond, stmts }
            "AST_IF_ELEM" [533, Php74: 534, Php80: 535] "elseif ($a) {}";
        Switch { cond, stmts }
            "AST_SWITCH" [534, Php74: 535, Php80: 536] "switch ($a) {}";
        SwitchCase(CaseSyntax: UNLISTED) { cond, stmts }
            "AST_SWITCH_CASE" [535, Php74: 536, Php80: 537] "case 1: break;";
        Declare { declares, stmts }
            "AST_DECLARE" [536, Php74: 537, Php80: 538] "declare(strict_types=1);";
        PropElem { name, default, doc_comment, hooks }
            "AST_PROP_ELEM" [774, Php80: 775, Php84: 1027] "public ‹$a = 1›;";
        PropGroup(Modifiers: PROPERTY) { type_, props, attributes }
            "AST_PROP_GROUP" [767, Php74: 545, Php80: 774] "public int $a, $b;";
        ConstElem { name, value, doc_comment }
            "AST_CONST_ELEM" [537, Php71: 775, Php80: 776, Php84: 775] "const ‹A = 1›;";
        UseTrait { traits, adaptations }
            "AST_USE_TRAIT" [538, Php71: 537, Php74: 538, Php80: 539] "use T;";
        TraitPrecedence { method, insteadof }
            "AST_TRAIT_PRECEDENCE" [539, Php71: 538, Php74: 539, Php80: 540] "A::f insteadof B;";
        MethodReference { class, method }
            "AST_METHOD_REFERENCE" [540, Php71: 539, Php74: 540, Php80: 541] "‹A::f› as g;";
        Namespace { name, stmts }
            "AST_NAMESPACE" [541, Php71: 540, Php74: 541, Php80: 542] "namespace A;";
        UseElem(UseKind) { name, alias }
            "AST_USE_ELEM" [542, Php71: 541, Php74: 542, Php80: 543] "use ‹A as B›;";
        TraitAlias(Modifiers: MEMBER) { method, alias }
            "AST_TRAIT_ALIAS" [543, Php71: 542, Php74: 543, Php80: 544] "f as protected g;";
        GroupUse(UseKind) { prefix, uses }
            "AST_GROUP_USE" [544, Php71: 543, Php74: 544, Php80: 545] r"use A\{B, C};";
        Attribute { class, args }
            "AST_ATTRIBUTE" [765, Php80: 547, Php83: 546] "#[‹A(1)›]";
        Match { cond, stmts }
            "AST_MATCH" [764, Php80: 548, Php83: 547] "match ($a) {}";
        MatchArm { cond, expr }
            "AST_MATCH_ARM" [763, Php80: 549, Php83: 548] "1, 2 => 3";
        NamedArg { name, expr }
            "AST_NAMED_ARG" [762, Php80: 550, Php83: 549] "f(‹a: 1›)";
        MethodCall { expr, method, args }
            "AST_METHOD_CALL" [768] "$a->f()";
        NullsafeMethodCall { expr, method, args }
            "AST_NULLSAFE_METHOD_CALL" [1023, Php80: 769] "$a?->f()";
        StaticCall { class, method, args }
            "AST_STATIC_CALL" [769, Php80: 770] "A::f()";
        Conditional(ConditionalFlags) { cond, true_, false_ }
            "AST_CONDITIONAL" [770, Php80: 771] "$a ? 1 : 2";
        Try { try_, catches, finally }
            "AST_TRY" [771, Php80: 772] "try {} finally {}";
        Catch { class, var, stmts }
            "AST_CATCH" [772, Php80: 773] "catch (A $e) {}";
        For { init, cond, loop_, stmts }
            "AST_FOR" [1024] "for (;;) {}";
        Foreach { expr, value, key, stmts }
            "AST_FOREACH" [1025] "foreach ($a as $k => $v) {}";
        EnumCase { name, expr, doc_comment, attributes }
            "AST_ENUM_CASE" [1022, Php81: 1026] "case A = 1;";
        Param(ParamFlags) { type_, name, default, attributes, doc_comment, hooks }
            "AST_PARAM" [773, Php80: 1280, Php84: 1536] "function f(‹int $a = 1›) {}";

        // The kinds from here on are not in php-ast.
        Missing {}
            "AST_MISSING" [4096] "$a->‹›; (in a tolerant parse)";
        Skipped {}
            "AST_SKIPPED" [4097] "a(); ‹? ? ?;› b(); (in a tolerant parse)";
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

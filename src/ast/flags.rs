//! The one statement of php-ast's flags.
//!
//! A flag has its Rust name, php-ast's constant (empty if it has none), its numbers (the oldest
//! release's, then each change) and its meaning.

use super::flag_type::{FlagMember, FlagTable, FlagType, combinable_flags, exclusive_flags};
use super::numbers::numbers;

exclusive_flags! {
    /// How a name is qualified.
    NameKind {
        FullyQualified "NAME_FQ" [0] "`\\A`, and a string that stands for a name";
        NotFullyQualified "NAME_NOT_FQ" [1] "`A` or `A\\B`";
        Relative "NAME_RELATIVE" [2] "`namespace\\A`";
    }
    /// A built-in type, in a declaration or a cast.
    TypeKind {
        Null "TYPE_NULL" [1] "`null`";
        False "TYPE_FALSE" [2] "`false`";
        True "TYPE_TRUE" [3] "`true`";
        Bool "TYPE_BOOL" [13, Php73: 16, Php80: 17, Php81: 18] "`bool`";
        Long "TYPE_LONG" [4] "`int`";
        Double "TYPE_DOUBLE" [5] "`float`";
        String "TYPE_STRING" [6] "`string`";
        Array "TYPE_ARRAY" [7] "`array`";
        Object "TYPE_OBJECT" [8] "`object`";
        Callable "TYPE_CALLABLE" [14, Php73: 17, Php80: 12] "`callable`";
        Void "TYPE_VOID" [18, Php73: 19, Php80: 14] "`void`";
        Iterable "TYPE_ITERABLE" [19, Php73: 18, Php80: 13] "`iterable`";
        Static "TYPE_STATIC" [20, Php80: 15] "`static`";
        Mixed "TYPE_MIXED" [21, Php80: 16] "`mixed`";
        Never "TYPE_NEVER" [22, Php81: 17] "`never`";
    }
    /// An operator with one operand.
    UnaryOp {
        BoolNot "UNARY_BOOL_NOT" [13, Php74: 14] "`!`";
        BitwiseNot "UNARY_BITWISE_NOT" [12, Php74: 13] "`~`";
        Minus "UNARY_MINUS" [262] "`-`";
        Plus "UNARY_PLUS" [261] "`+`";
        Silence "UNARY_SILENCE" [260] "`@`";
    }
    /// An operator with two operands. Those up to `Coalesce` can also assign.
    BinaryOp {
        BitwiseOr "BINARY_BITWISE_OR" [9] "`|`";
        BitwiseAnd "BINARY_BITWISE_AND" [10] "`&`";
        BitwiseXor "BINARY_BITWISE_XOR" [11] "`^`";
        Concat "BINARY_CONCAT" [8] "`.`";
        Add "BINARY_ADD" [1] "`+`";
        Sub "BINARY_SUB" [2] "`-`";
        Mul "BINARY_MUL" [3] "`*`";
        Div "BINARY_DIV" [4] "`/`";
        Mod "BINARY_MOD" [5] "`%`";
        Pow "BINARY_POW" [166, Php74: 12] "`**`";
        ShiftLeft "BINARY_SHIFT_LEFT" [6] "`<<`";
        ShiftRight "BINARY_SHIFT_RIGHT" [7] "`>>`";
        Coalesce "BINARY_COALESCE" [260] "`??`";
        BoolAnd "BINARY_BOOL_AND" [259] "`&&` or `and`";
        BoolOr "BINARY_BOOL_OR" [258] "`||` or `or`";
        BoolXor "BINARY_BOOL_XOR" [14, Php74: 15] "`xor`";
        IsIdentical "BINARY_IS_IDENTICAL" [15, Php74: 16] "`===`";
        IsNotIdentical "BINARY_IS_NOT_IDENTICAL" [16, Php74: 17] "`!==`";
        IsEqual "BINARY_IS_EQUAL" [17, Php74: 18] "`==`";
        IsNotEqual "BINARY_IS_NOT_EQUAL" [18, Php74: 19] "`!=` or `<>`";
        IsSmaller "BINARY_IS_SMALLER" [19, Php74: 20] "`<`";
        IsSmallerOrEqual "BINARY_IS_SMALLER_OR_EQUAL" [20, Php74: 21] "`<=`";
        IsGreater "BINARY_IS_GREATER" [256] "`>`";
        IsGreaterOrEqual "BINARY_IS_GREATER_OR_EQUAL" [257] "`>=`";
        Spaceship "BINARY_SPACESHIP" [170] "`<=>`";
        Pipe "BINARY_PIPE" [261] "`|>`";
    }
    /// A constant that the compiler fills in.
    MagicConst {
        Line "MAGIC_LINE" [370, Php74: 373, Php80: 375, Php81: 343, Php84: 346] "`__LINE__`";
        File "MAGIC_FILE" [371, Php74: 374, Php80: 376, Php81: 344, Php84: 347] "`__FILE__`";
        Dir "MAGIC_DIR" [372, Php74: 375, Php80: 377, Php81: 345, Php84: 348] "`__DIR__`";
        Namespace "MAGIC_NAMESPACE" [389, Php74: 392, Php80: 382, Php81: 350, Php84: 354] "`__NAMESPACE__`";
        Function "MAGIC_FUNCTION" [376, Php74: 379, Php80: 381, Php81: 349, Php84: 352] "`__FUNCTION__`";
        Method "MAGIC_METHOD" [375, Php74: 378, Php80: 380, Php81: 348, Php84: 351] "`__METHOD__`";
        Class "MAGIC_CLASS" [373, Php74: 376, Php80: 378, Php81: 346, Php84: 349] "`__CLASS__`";
        Trait "MAGIC_TRAIT" [374, Php74: 377, Php80: 379, Php81: 347, Php84: 350] "`__TRAIT__`";
        Property "" [353] "`__PROPERTY__`";
    }
    /// What a `use` imports.
    UseKind {
        Unstated "" [0] "Stated on the enclosing or the enclosed node instead";
        Normal "USE_NORMAL" [361, Php72: 1] "A class or a namespace";
        Function "USE_FUNCTION" [346, Php72: 2] "`use function`";
        Const "USE_CONST" [347, Php72: 4] "`use const`";
    }
    /// The ways to run other code.
    IncludeKind {
        Eval "EXEC_EVAL" [1] "`eval`";
        Include "EXEC_INCLUDE" [2] "`include`";
        IncludeOnce "EXEC_INCLUDE_ONCE" [4] "`include_once`";
        Require "EXEC_REQUIRE" [8] "`require`";
        RequireOnce "EXEC_REQUIRE_ONCE" [16] "`require_once`";
    }
    /// How an array is written.
    ArraySyntax {
        List "ARRAY_SYNTAX_LIST" [1] "`list()`";
        Long "ARRAY_SYNTAX_LONG" [2] "`array()`";
        Short "ARRAY_SYNTAX_SHORT" [3] "`[]`";
        Unstated "" [0] "`array()` or `[]` on PHP 7.0, which does not tell them apart";
    }
    /// How an element of an array takes its value.
    ElementBinding {
        Value "" [0] "`[$a]`";
        Reference "ARRAY_ELEM_REF" [1] "`[&$a]`";
    }
    /// How a closure captures a variable.
    ClosureUse {
        Value "" [0] "`use ($a)`";
        Reference "CLOSURE_USE_REF" [1] "`use (&$a)`";
    }
    /// How a `case` ends.
    CaseSyntax {
        Colon "" [0] "`case 1:`, and either form before PHP 8.5";
        Semicolon "" [2] "`case 1;`";
    }
    /// Whether a static property stands in parentheses before `::`, `->` or `[`.
    Grouping {
        Bare "" [0] "`A::$b`, and either form before PHP 8.4";
        Parenthesized "" [1] "`(A::$b)::c()`";
    }
    /// What a placeholder in a partial application stands for.
    Placeholder {
        Single "" [0] "`?`: one argument";
        Variadic "PLACEHOLDER_VARIADIC" [1] "`...`: all the other arguments";
    }
}

combinable_flags! {
    /// The modifiers of a function or of a member of a class.
    Modifiers {
        PUBLIC = 0 "MODIFIER_PUBLIC" [256, Php74: 1] "`public`";
        PROTECTED = 1 "MODIFIER_PROTECTED" [512, Php74: 2] "`protected`";
        PRIVATE = 2 "MODIFIER_PRIVATE" [1024, Php74: 4] "`private`";
        STATIC = 3 "MODIFIER_STATIC" [1, Php74: 16] "`static`";
        ABSTRACT = 4 "MODIFIER_ABSTRACT" [2, Php74: 64] "`abstract`";
        FINAL = 5 "MODIFIER_FINAL" [4, Php74: 32] "`final`";
        READONLY = 6 "MODIFIER_READONLY" [128] "`readonly`";
        PUBLIC_SET = 7 "MODIFIER_PUBLIC_SET" [2048, Php84: 1024] "`public(set)`";
        PROTECTED_SET = 8 "MODIFIER_PROTECTED_SET" [4096, Php84: 2048] "`protected(set)`";
        PRIVATE_SET = 9 "MODIFIER_PRIVATE_SET" [8192, Php84: 4096] "`private(set)`";
        RETURNS_REF = 10 "FUNC_RETURNS_REF" [67108864, Php74: 4096] "`function &f()`";
        GENERATOR = 11 "FUNC_GENERATOR" [8388608, Php74: 16777216] "The body has a `yield`, from PHP 7.1";
    }
    /// The flags of a parameter. The modifiers have the same bits as in [`Modifiers`].
    ParamFlags {
        REF = 10 "PARAM_REF" [1, Php80: 8] "`&$a`";
        VARIADIC = 11 "PARAM_VARIADIC" [2, Php80: 16] "`...$a`";
        PUBLIC = 0 "PARAM_MODIFIER_PUBLIC" [4, Php80: 1] "`public`";
        PROTECTED = 1 "PARAM_MODIFIER_PROTECTED" [8, Php80: 2] "`protected`";
        PRIVATE = 2 "PARAM_MODIFIER_PRIVATE" [16, Php80: 4] "`private`";
        FINAL = 5 "" [4, Php74: 32] "`final`";
        READONLY = 6 "" [128] "`readonly`";
        PUBLIC_SET = 7 "" [2048, Php84: 1024] "`public(set)`";
        PROTECTED_SET = 8 "" [4096, Php84: 2048] "`protected(set)`";
        PRIVATE_SET = 9 "" [8192, Php84: 4096] "`private(set)`";
    }
    /// What sort of class is declared. An enum is also `FINAL`.
    ClassFlags {
        ABSTRACT = 0 "CLASS_ABSTRACT" [32, Php74: 64] "`abstract class`";
        FINAL = 1 "CLASS_FINAL" [4, Php74: 32] "`final class`";
        TRAIT = 2 "CLASS_TRAIT" [128, Php74: 2] "`trait`";
        INTERFACE = 3 "CLASS_INTERFACE" [64, Php74: 1] "`interface`";
        ANONYMOUS = 4 "CLASS_ANONYMOUS" [256, Php74: 4] "`new class`";
        ENUM = 5 "CLASS_ENUM" [4194304, Php81: 268435456] "`enum`";
        READONLY = 6 "CLASS_READONLY" [8388608, Php82: 65536] "`readonly class`";
    }
    /// How an offset is written.
    DimFlags {
        ALTERNATIVE_SYNTAX = 0 "DIM_ALTERNATIVE_SYNTAX" [2] "`$a{1}`, from PHP 7.4";
        DOLLAR_CURLY = 1 "ENCAPS_VAR_DOLLAR_CURLY" [1] "`${a[1]}` in a string, from PHP 8.2";
    }
    /// How a variable is written in a string, from PHP 8.2.
    VarFlags {
        DOLLAR_CURLY_VAR_VAR = 0 "ENCAPS_VAR_DOLLAR_CURLY_VAR_VAR" [2] "`${$a}`";
        DOLLAR_CURLY = 1 "ENCAPS_VAR_DOLLAR_CURLY" [1] "`${a}`";
    }
    /// How a conditional expression is written.
    ConditionalFlags {
        PARENTHESIZED = 0 "PARENTHESIZED_CONDITIONAL" [1] "`($a ? 1 : 2)`, from PHP 7.4";
    }
}

// php-ast's metadata lists only some members of a type for these kinds: one bit a member, in order.
pub(super) const UNLISTED: u32 = 0;
pub(super) const MEMBER: u32 = (1 << 7) - 1;
pub(super) const PROPERTY: u32 = (1 << 10) - 1;
pub(super) const FUNCTION: u32 = MEMBER | Modifiers::RETURNS_REF.union(Modifiers::GENERATOR).bits() as u32;
pub(super) const ASSIGNING: u32 = (2 << BinaryOp::Coalesce as u32) - 1;

impl TypeKind {
    /// How the type is written in PHP.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::False => "false",
            Self::True => "true",
            Self::Bool => "bool",
            Self::Long => "int",
            Self::Double => "float",
            Self::String => "string",
            Self::Array => "array",
            Self::Object => "object",
            Self::Callable => "callable",
            Self::Void => "void",
            Self::Iterable => "iterable",
            Self::Static => "static",
            Self::Mixed => "mixed",
            Self::Never => "never",
        }
    }
}

//! The vocabulary of a graph: what operations do, and what their operands are for.

use crate::ast::{BinaryOp, IncludeKind, TypeKind};

macro_rules! op_kinds {
    ($($kind:ident $name:literal $doc:literal;)*) => {
        /// What an operation does. Each variant gives its name in the text format, and its operands.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum OpKind {
            /// `Expr_BinaryOp_*`: `left`, `right`. Never `&&`, `||` or `??`, which are branches.
            Binary(BinaryOp),
            /// `Expr_Cast_*`: `expr`.
            Cast(TypeKind),
            /// `Expr_Include` or `Expr_Eval`: `expr`.
            Include(IncludeKind),
            $(#[doc = concat!("`", $name, "`: ", $doc, ".")] $kind,)*
        }

        impl OpKind {
            /// The name in the text format. It is php-cfg's, where php-cfg has the operation.
            pub fn name(self) -> &'static str {
                match self {
                    Self::Binary(operator) => binary_name(operator),
                    Self::Cast(target) => cast_name(target),
                    Self::Include(IncludeKind::Eval) => "Expr_Eval",
                    Self::Include(_) => "Expr_Include",
                    $(Self::$kind => $name,)*
                }
            }
        }
    };
}

op_kinds! {
    Phi "Phi" "one of `vars` for each predecessor of the block, in order";
    Param "Expr_Param" "`name`, `defaultVar`";
    Capture "Expr_Capture" "takes the variable `name` from the closure's `useVars`";
    NeedsDefault "Expr_NeedsDefault" "whether the parameter or static variable `name` still has no value";
    Fetch "Expr_Fetch" "takes the bound variable `var` now, for an operation that comes later";
    Assign "Expr_Assign" "`var`, `expr`";
    AssignRef "Expr_AssignRef" "`var`, `expr`";
    PreInc "Expr_PreInc" "`var`";
    PreDec "Expr_PreDec" "`var`";
    PostInc "Expr_PostInc" "`var`";
    PostDec "Expr_PostDec" "`var`";
    BooleanNot "Expr_BooleanNot" "`expr`";
    BitwiseNot "Expr_BitwiseNot" "`expr`";
    UnaryMinus "Expr_UnaryMinus" "`expr`";
    UnaryPlus "Expr_UnaryPlus" "`expr`";
    Array "Expr_Array" "`values`, each after its one of `keys` if it has a key";
    ConcatList "Expr_ConcatList" "`list`, the parts of a string with variables in it";
    ArrayDimFetch "Expr_ArrayDimFetch" "`var`, and `dim` unless it appends";
    PropertyFetch "Expr_PropertyFetch" "`var`, `name`";
    StaticPropertyFetch "Expr_StaticPropertyFetch" "`class`, `name`";
    VarVar "Expr_VarVar" "the variable whose name is `var`";
    ConstFetch "Expr_ConstFetch" "`name`, after any `nsName` that PHP tries first";
    ClassConstFetch "Expr_ClassConstFetch" "`class`, `name`";
    Isset "Expr_Isset" "one of `vars`";
    Empty "Expr_Empty" "`expr`";
    InstanceOf "Expr_InstanceOf" "`expr`, `class`";
    Clone "Expr_Clone" "`expr`";
    Print "Expr_Print" "`expr`";
    FuncCall "Expr_FuncCall" "`name`, `args`";
    NsFuncCall "Expr_NsFuncCall" "`nsName`, `name`, `args`";
    MethodCall "Expr_MethodCall" "`var`, `name`, `args`";
    StaticCall "Expr_StaticCall" "`class`, `name`, `args`";
    New "Expr_New" "`class`, `args`";
    Callable "Expr_Callable" "`f(...)` or `f(?, 1)`: makes a closure from the operands of a call";
    FindCallee "Stmt_FindCallee" "in a `try`, the point before the arguments where a missing callee throws";
    Closure "Expr_Closure" "`useVars`";
    ArrowFunction "Expr_ArrowFunction" "`useVars`";
    Yield "Expr_Yield" "`value`, `key`";
    YieldFrom "Expr_YieldFrom" "`expr`";
    Catch "Expr_Catch" "starts a handler; its result is the exception";
    IteratorReset "Iterator_Reset" "`var`; its result is the `var` of the other four";
    IteratorValid "Iterator_Valid" "`var`";
    IteratorValue "Iterator_Value" "`var`";
    IteratorKey "Iterator_Key" "`var`";
    IteratorNext "Iterator_Next" "`var`";
    Echo "Terminal_Echo" "`expr`";
    Unset "Terminal_Unset" "one of `exprs`";
    GlobalVar "Terminal_GlobalVar" "`var`";
    StaticVar "Terminal_StaticVar" "`var`, `defaultVar`";
    Const "Terminal_Const" "`name`, `value`";
    Function "Stmt_Function" "declares a function";
    Class "Stmt_Class" "declares the class or enum `name`; an anonymous one has a result instead";
    Interface "Stmt_Interface" "declares the interface `name`";
    Trait "Stmt_Trait" "declares the trait `name`";
    Jump "Stmt_Jump" "goes to its one target";
    JumpIf "Stmt_JumpIf" "goes to its first target if `cond` holds, else to its second";
    Switch "Stmt_Switch" "goes to the target of the first of `cases` that is `== cond`, else to the last";
    MatchTable "Stmt_MatchTable" "as `Switch`, with `armConditions` and `===`";
    EndFinally "Stmt_EndFinally" "goes to the target whose index is `cond`: the way out that was under way";
    Return "Terminal_Return" "`expr`";
    Throw "Terminal_Throw" "`expr`";
    MatchError "Terminal_MatchError" "throws, since no arm has `cond`";
    Exit "Terminal_Exit" "`expr`";
}

impl OpKind {
    /// Whether this ends a block. Every block ends with one such operation.
    #[inline]
    pub fn is_terminator(self) -> bool {
        use OpKind::*;
        matches!(self, Jump | JumpIf | Switch | MatchTable | EndFinally | Return | Throw | MatchError | Exit)
    }

    /// Whether this calls a function, a method or a constructor.
    pub fn is_call(self) -> bool {
        matches!(self, Self::FuncCall | Self::NsFuncCall | Self::MethodCall | Self::StaticCall | Self::New)
    }

    /// An assignment counts, since it can run a destructor or break the type of a reference.
    #[inline]
    pub(super) fn can_throw(self) -> bool {
        use OpKind::*;
        !matches!(
            self,
            Jump | JumpIf
                | MatchTable
                | EndFinally
                | Fetch
                | Catch
                | NeedsDefault
                | Capture
                | Closure
                | ArrowFunction
                | BooleanNot
                | Isset
                | Empty
                | Cast(TypeKind::Bool)
                | Binary(BinaryOp::IsIdentical | BinaryOp::IsNotIdentical)
        )
    }
}

fn binary_name(operator: BinaryOp) -> &'static str {
    macro_rules! named {
        ($($operator:ident $name:literal)*) => {
            match operator { $(BinaryOp::$operator => concat!("Expr_BinaryOp_", $name),)* }
        };
    }
    named! {
        BitwiseOr "BitwiseOr" BitwiseAnd "BitwiseAnd" BitwiseXor "BitwiseXor" Concat "Concat" Add "Plus"
        Sub "Minus" Mul "Mul" Div "Div" Mod "Mod" Pow "Pow" ShiftLeft "ShiftLeft" ShiftRight "ShiftRight"
        Coalesce "Coalesce" BoolAnd "LogicalAnd" BoolOr "LogicalOr" BoolXor "LogicalXor"
        IsIdentical "Identical" IsNotIdentical "NotIdentical" IsEqual "Equal" IsNotEqual "NotEqual"
        IsSmaller "Smaller" IsSmallerOrEqual "SmallerOrEqual" IsGreater "Greater"
        IsGreaterOrEqual "GreaterOrEqual" Spaceship "Spaceship" Pipe "Pipe"
    }
}

fn cast_name(target: TypeKind) -> &'static str {
    match target {
        TypeKind::Bool => "Expr_Cast_Bool",
        TypeKind::Long => "Expr_Cast_Int",
        TypeKind::Double => "Expr_Cast_Double",
        TypeKind::String => "Expr_Cast_String",
        TypeKind::Array => "Expr_Cast_Array",
        TypeKind::Object => "Expr_Cast_Object",
        TypeKind::Null => "Expr_Cast_Unset",
        _ => "Expr_Cast_Void",
    }
}

macro_rules! roles {
    ($($role:ident $name:literal $doc:literal;)*) => {
        /// What an operand is for. An operation can have many of those with a plural name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Role {
            $(#[doc = concat!("`", $name, "`: ", $doc, ".")] $role,)*
        }

        impl Role {
            /// The name in the text format.
            pub fn name(self) -> &'static str {
                match self { $(Self::$role => $name,)* }
            }
        }
    };
}

roles! {
    Result "result" "what the operation gives, unless it throws";
    Var "var" "the variable, container or object";
    Expr "expr" "the one input";
    Left "left" "the first of two inputs";
    Right "right" "the second of two inputs";
    Cond "cond" "what a branch depends on";
    Dim "dim" "an offset";
    Class "class" "a class, by name or by an object";
    Name "name" "a name, or a callable";
    NsName "nsName" "the name in the namespace, which PHP tries before `name`";
    DefaultVar "defaultVar" "the default value";
    Value "value" "what is yielded or declared";
    Key "key" "the key that is yielded";
    Args "args" "an argument";
    ArgNames "argNames" "the name of the next argument";
    Placeholders "placeholders" "`?` or `...` in the place of an argument";
    Values "values" "an element of an array";
    Keys "keys" "the key of the next element";
    List "list" "a part of a string";
    Vars "vars" "an input of a phi, or what `isset` tests";
    Exprs "exprs" "what `unset` removes";
    UseVars "useVars" "a captured variable";
    Cases "cases" "the literal of a `case`";
    ArmConditions "armConditions" "a literal of a `match`";
    Scope "scope" "a variable that the operation may read by name, as `include`, `extract` and `$$x` do";
    Previous "previous" "the version that the next of `updated` replaces, if a later argument may have set it";
    Updated "updated" "the new version of a variable that the operation may change, even if it throws";
}

/// How an operation treats an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Access {
    /// It takes the value.
    Read,
    /// It gives a value its one definition, or overwrites a bound variable.
    Define,
    /// It may change the variable, element or property that the operand stands for.
    Modify,
    /// It takes or makes a reference.
    Reference,
    /// It unpacks the operand, as `...` does.
    Spread,
}

/// What an element, a property or a variable is fetched for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// The result is its value.
    #[default]
    Read,
    /// The same, and it may be missing, as for `isset` and `??`.
    Quiet,
    /// The result stands for the place itself, which a later operation changes.
    Write,
    /// `Write` if the callee takes this argument by reference, else `Read`.
    Argument,
}

bitflags::bitflags! {
    /// The ways in which a variable can be reached, other than by its name in this function.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Marks: u16 {
        /// A reference to it or to a part of it is taken, or it is one.
        const REFERENCED = 1;
        /// It is declared `global`, is a superglobal, or is in `{main}` and this file names it as a global.
        const GLOBAL = 1 << 1;
        /// It is declared `static`.
        const STATIC = 1 << 2;
        /// A closure captures it by reference.
        const CAPTURED = 1 << 3;
        /// `compact` or `func_get_args` reads it, a built-in sets it, or a reference to `$$x` can be one to it.
        const BY_NAME = 1 << 4;
        /// It is `$this`.
        const THIS = 1 << 5;
        /// It is request input, unknown until run time: `$_GET` or its kin.
        const REQUEST = 1 << 6;
        /// Its versions would take more than linear time or room, so it has none.
        const TOO_COSTLY = 1 << 7;
        /// It goes to a callee whose parameters are not known, and that could keep a reference to it.
        /// This alone does not bind it: each such call gives it a new version.
        const PASSED = 1 << 8;
        /// It is in `{main}`, where other files can reach it as a global. This alone does not bind it.
        const TOP_LEVEL = 1 << 9;
        /// `include` or `eval` runs code that could keep a reference to it. This alone does not bind it: each gives it
        /// a new version.
        const EXPOSED = 1 << 10;
    }
}

impl Marks {
    /// As in JSON, such as `by_name`.
    pub fn names(self) -> impl Iterator<Item = String> {
        self.iter_names().map(|(name, _)| name.to_ascii_lowercase())
    }

    #[inline]
    pub(super) fn binds(self) -> bool {
        !self.difference(Self::PASSED | Self::TOP_LEVEL | Self::EXPOSED).is_empty()
    }
}

impl Access {
    /// As in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Define => "define",
            Self::Modify => "modify",
            Self::Reference => "reference",
            Self::Spread => "spread",
        }
    }
}

impl Mode {
    /// As in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Quiet => "quiet",
            Self::Write => "write",
            Self::Argument => "argument",
        }
    }
}

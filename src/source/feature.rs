//! Every difference between releases that no mark in the `.l`, the `.y` or the catalogue can state.

use super::Release;

/// The releases that a row names, in the notation of the marks.
macro_rules! releases {
    (since $first:ident) => {
        Release::$first as u8..=u8::MAX
    };
    (until $last:ident) => {
        0..=Release::$last as u8
    };
    (since $first:ident until $last:ident) => {
        Release::$first as u8..=Release::$last as u8
    };
}

macro_rules! features {
    ($($(#[$doc:meta])* $feature:ident $($word:ident $release:ident)+;)*) => {
        /// A behaviour that PHP has on some releases.
        #[derive(Clone, Copy)]
        pub(crate) enum Feature {
            $($(#[$doc])* $feature,)*
        }

        impl Feature {
            /// Those that have it, by their bits.
            #[inline(always)]
            pub(crate) const fn releases(self) -> u16 {
                let releases = match self { $(Self::$feature => releases!($($word $release)+),)* };
                u16::MAX << *releases.start() & !(u16::MAX << 1).unbounded_shl(*releases.end() as u32)
            }
        }

        impl Release {
            #[inline]
            pub(crate) const fn has(self, feature: Feature) -> bool {
                feature.releases() & self.bit() != 0
            }
        }
    };
}

features! {
    /// `catch` has a list of classes. Before, php-ast added the list.
    CatchListsClasses since Php71;
    /// A constant takes a doc comment.
    ConstDocComment since Php71;
    /// A class constant may have a visibility.
    ConstVisibility since Php71;
    /// `list()` is read as an array, so a comma at its end adds no gap.
    ListIsArray since Php71;
    /// `serialize` writes a float with the digits that it needs, not with seventeen.
    ShortSerializedFloat since Php71;
    /// A heredoc's closing label may be indented, and code may follow it on its line.
    FlexibleHeredoc since Php73;
    /// In a list of tokens, a bad octal is a float only if its good digits overflow. Before, its length decided.
    BadOctalByValue since Php74;
    /// `A::class` is a node of Zend's own. Before, php-ast made it from a class constant.
    ClassNameNode since Php74;
    /// A group of properties is a node of Zend's own. Before, php-ast added it.
    PropGroupNode since Php74;
    /// `<?php` at the very end of a file is a tag.
    OpenTagAtEnd since Php74;
    /// A group of class constants is a node of Zend's own. Before, php-ast added it.
    ClassConstGroupNode since Php80;
    /// Setting a property of null makes an object in the variable. Later it is an error.
    DefaultObject until Php74;
    /// A name is one token, so a part of it may be a keyword.
    NameTokens since Php80;
    /// `->` and `::` may follow constants and strings with variables, and `new` may take `(expr)`.
    UniformDereferencing since Php80;
    /// An arrow function takes the doc comment before its parameters, not the one before its arrow.
    EarlyArrowDocComment since Php80;
    /// A parameter takes a doc comment.
    ParamDocComment since Php80;
    /// Errors say `unexpected identifier "a"`, not `unexpected 'a' (T_STRING)`.
    PlainErrorWording since Php80;
    /// A heredoc that starts with an under-indented variable is refused on that line, not at its end.
    /// PHP itself gives a line of the calling script here.
    HeredocErrorAtVariable since Php80;
    /// A keyword that serves as a name has its own text. Before, it had the last scanned token's, even
    /// if that was the lookahead or `<?=`.
    KeywordsKeepTheirText since Php80;
    /// `var_dump` writes a float with all its digits, not with fourteen.
    ExactVarDump since Php80;
    /// php-ast gives a parameter the child `hooks`, from AST version 110.
    ParamHooksChild since Php80;
    /// Zend has no `return` around the body of an arrow function, so php-ast adds it.
    BareArrowBody since Php82;
    /// php-ast gives a group of class constants the child `type`, from AST version 100.
    ClassConstTypeChild since Php83;
    /// That a constant is final is noticed before its visibility.
    FinalConstantsComeFirst since Php83;
    /// A property may be `abstract`.
    AbstractProperty since Php84;
    /// A property may be `final`.
    FinalProperty since Php84;
    /// `exit` takes a list of arguments.
    ExitIsCall since Php84;
    /// `clone` takes a list of arguments.
    CloneIsCall since Php85;
    /// A closure in an attribute leaves the doc comment before the attribute alone.
    AttributeKeepsDocComment since Php85;
    /// An error expects `token "&"`, where it used to show the grammar's stand-in, `amp`.
    ExpectedAmpersandIsNamed since Php85;
    /// A promoted parameter may be `final`.
    FinalParameter since Php85;
    /// A call may have placeholders beside other arguments.
    PartialApplication since Php86;
    /// A parameter with a default takes its doc comment after the default.
    DocCommentAfterDefault since Php86;

    // --- The compiler, as `check` follows it ---

    /// `$this` is no ordinary variable.
    ThisIsSpecial since Php71;
    /// Before `= &` writes to anything but a plain variable, it makes a reference of its right side.
    ReferencesAreMadeFirst since Php71;
    /// `self`, `parent` and `static` are compiled as expressions are.
    RelativeClassIsFetched until Php70;
    /// The parser marks a generator, whose `return` then takes no reference.
    GeneratorsAreFlagged since Php71;
    /// `void` and `iterable` are types, and a type can be nullable.
    VoidAndIterable since Php71;
    /// Arithmetic on a string that is no number warns, and so is not folded.
    NonNumericStringsWarn since Php71;
    /// `intval` and its kin, `chr`, `ord` and `defined` are inlined or folded.
    InlinedConversions since Php71;
    /// The compiler looks up the method of a call, where it can be sure of it.
    MethodsAreLookedUp since Php71;
    /// The level of a `break` is cut to 32 bits.
    JumpLevelsAreShort until Php71;
    /// `object` is a type.
    ObjectType since Php72;
    /// The labels of a `switch` are folded first.
    JumpTables since Php72;
    /// `count`, `in_array`, `get_class` and their kin are inlined.
    InlinedQueries since Php72;
    /// The compiler does not look up a static method that the caller cannot see.
    LookUpRespectsVisibility since Php72;
    /// An import clashes with any earlier declaration, and not only with a bound one.
    ImportsSeeAllDeclarations since Php72;
    /// After a `foreach` the compiler is back on its first line.
    ForeachEndsOnItsLine since Php72;
    /// A gap in an array is reported on the line of the element before it.
    GapTakesLineOfElement since Php72;
    /// An abstract method may override an abstract one.
    AbstractMethodsMayRepeat since Php72;
    /// A method may leave out the type of a parameter that it overrides.
    TypesMayBeLeftOut since Php72;
    /// A constructor may be less visible than its parent's.
    ConstructorsMayNarrow since Php72;
    /// A method is held against its parent's, and not against the abstract one behind that.
    ParentIsTheModel since Php72;
    /// Folding `&&` and `||` stops at either side that decides the result.
    EitherSideDecides until Php72;
    /// Messages say `integer` and `boolean`.
    LongTypeNames until Php72;
    /// A signature shows `__CLASS__` by its name.
    ClassConstantIsNamed until Php72;
    /// The parent of a class is compiled as any class in an expression, so `\self` is `self`.
    ParentIsFetched until Php72;
    /// `list()` may take references.
    ListsTakeReferences since Php73;
    /// Reading an element or a property gives a temporary. A plain variable as an argument has the line of its list.
    ReadsGiveTemporaries since Php73;
    /// A variable that `use` repeats is found before the parameters.
    CapturesAreCheckedFirst since Php73;
    /// A constant array beside `.` becomes a string while compiling.
    ConcatOfArrayFolds until Php73;
    /// The name of a static variable is compiled, after its value.
    StaticNameIsCompiled until Php73;
    /// A function or a class at the top level is declared while it is compiled, and takes no operation.
    DeclarationsBindAtOnce since Php74;
    /// Types may vary in a subclass, and an error there has the line of the method.
    Variance since Php74;
    /// `parent::class` may stand in a constant expression.
    ParentClassNameFolds since Php74;
    /// `array_key_exists` and `sizeof` are inlined.
    InlinedKeyTest since Php74;
    /// Each variable of a `use` moves the line, before the parameters.
    CapturesMoveLine since Php74;
    /// The text at the start of an interpolated string takes an operation at once.
    InterpolationReservesOperation since Php74;
    /// `.` beside `+` or `<<` without parentheses is deprecated.
    ConcatPrecedenceWarns since Php74 until Php74;
    /// A function is declared before its body is compiled.
    FunctionsBindBeforeBody since Php74 until Php81;
    /// Arithmetic on constant arrays is tried while compiling, and may fail there.
    ArithmeticOnArraysFolds until Php74;
    /// A value for a known parameter that takes a reference is a compile error.
    ValuesByReferenceAreRefused until Php74;
    /// `list() = $a` always copies `$a`, and not only if the list assigns to it.
    ListsCopyVariables since Php74;
    /// `null`, `false` and `mixed` are types, and messages write a type in full.
    UnionTypes since Php80;
    /// A numeric string may end in white space, and a number is compared with other strings as text.
    SanerNumericStrings since Php80;
    /// Only `declare` may come before the first namespace.
    NamespaceMustBeFirst since Php80;
    /// A class's interfaces are compiled before its members, and an anonymous class is named after them.
    InterfacesComeFirst since Php80;
    /// A magic method is checked as a whole, with its types, on its first line.
    MagicMethodsHaveTypes since Php80;
    /// `__toString` adds an interface and a return type.
    ToStringIsStringable since Php80;
    /// A trait may have an abstract private method.
    AbstractPrivateTraitMethods since Php80;
    /// A subclass is not held to the modifiers of a private method.
    PrivateMethodsAreNotInherited since Php80;
    /// A variadic parameter may stand for several of the parent's.
    VariadicsReplaceParameters since Php80;
    /// A signature shows an array as `[]`, and not as `Array`.
    SignaturesShowBrackets since Php80;
    /// The result of an assignment is a temporary.
    AssignmentsGiveTemporaries since Php80;
    /// After an assignment to a variable, the compiler is on that variable's line.
    AssignmentEndsOnItsLine since Php80;
    /// A method call on `$this` tests for it, unless it is sure to exist.
    ThisMayBeMissing since Php80;
    /// `is_scalar` is inlined.
    InlinedScalarTest since Php80;
    /// An offset in braces goes unnoticed inside `isset` or a longer chain.
    InnerBracesPass since Php80 until Php83;
    /// An error about a property or a constant names the class that declares it, and not the parent.
    InheritanceNamesDeclaringClass since Php80;
    /// A class is bound, and refused, if a mismatch comes before any comparison with an unknown class.
    BindingStopsAtFirstMismatch since Php80;
    /// `never` is a type.
    NeverType since Php81;
    /// `$GLOBALS` is no ordinary array.
    GlobalsIsSpecial since Php81;
    /// `new` may stand in some constant expressions.
    NewInConstants since Php81;
    /// A float that loses its fraction as an integer warns, and so is not folded.
    LostFractionsWarn since Php81;
    /// `...` in an array takes string keys.
    UnpacksStringKeys since Php81;
    /// The first element of a `list()` that is no gap tells whether it has keys.
    GapsDoNotDecideKeys since Php81;
    /// `self` and its kin never get the namespace before them.
    RelativeNamesSkipNamespace since Php81;
    /// A class constant may be `final`.
    FinalConstants since Php81;
    /// `?A $a = null` before a required parameter counts as a default in vain.
    EarlyDefaultsAreDropped since Php81;
    /// An error of inheritance has the class's first line, and not its last.
    InheritanceErrorsAtStart since Php81;
    /// The value of an enum's case must be known while compiling.
    CaseValuesAreKnown since Php81 until Php81;
    /// An element of `null` or `false` is folded to `null`.
    ElementOfNullFolds until Php81;
    /// An argument of an unknown callee may not be an element of an inlined call's result.
    ArgumentsMayWrite until Php81;
    /// "Previously declared" has the line of the function's first operation.
    RedeclarationShowsFirstOperation until Php81;
    /// `$a[1] += $a` copies `$a` first, as `=` does.
    CompoundAssignmentsCopy since Php81;
    /// `true` is a type, and `null` and `false` may stand alone.
    StandaloneLiteralTypes since Php82;
    /// `iterable` is `Traversable|array`, and an intersection may be part of a union.
    IterableIsAlias since Php82;
    /// `->` may stand in a constant expression.
    PropertiesInConstants since Php82;
    /// A class constant is not folded if it is a long or a nested array.
    OnlySmallArraysAreSubstituted since Php82;
    /// A built-in attribute on a promoted parameter need fit only one of its two targets.
    PromotedAttributesPickTarget since Php82;
    /// Neither `yield` nor `list()` may take a reference to a chain with `?->`.
    NullsafeReferencesAreRefused since Php82;
    /// After a branch of an `if` that has more, the compiler is back on the branch's line.
    BranchEndsOnItsLine since Php82;
    /// An enum with abstract methods is not told to be abstract.
    EnumsCannotBeAbstract since Php82;
    /// A static variable may start with any expression.
    StaticsTakeExpressions since Php83;
    /// A default before a required parameter is reported after its type, unless it makes that nullable.
    EarlyDefaultsWarnAfterType since Php83;
    /// A constant in a constant expression moves the line.
    ConstantsMoveLine since Php83;
    /// The key after a negative one is the next integer, and not 0.
    NegativeNextIndex since Php83;
    /// The alias of a trait's method may be `final`.
    AliasesMayBeFinal since Php83;
    /// `sprintf` may be inlined, and some functions are called without a frame.
    FramelessCalls since Php84;
    /// Zero to a negative power warns, and so is not folded.
    NegativePowerOfZeroWarns since Php84;
    /// The name of a closure tells where it is.
    ClosuresAreNamedByPlace since Php84;
    /// An import clashes only with what its own `namespace` statement has declared.
    NamespacesForgetDeclarations since Php84;
    /// Casts are folded, and may stand in a constant expression.
    CastsInConstants since Php85;
    /// Static closures and `f(...)` may stand in a constant expression.
    ClosuresInConstants since Php85;
    /// `null` as a key warns, and so is not folded.
    NullKeysWarn since Php85;
    /// An error in a parameter has that parameter's line.
    ParametersHaveLines since Php85;
    /// `self` and `parent` in a type are replaced while compiling.
    RelativeTypesResolve since Php85;
    /// `array` and `callable` are reserved names of classes.
    ArrayAndCallableAreReserved since Php85;
    /// An abstract method in a class that is not abstract is refused where it stands.
    AbstractMethodsAreCheckedAtOnce since Php85;
    /// A static property may have a visibility for setting.
    AsymmetricStatics since Php85;
    /// `#[Attribute]` needs a class that can be instantiated.
    AttributeClassesAreChecked since Php85;
    /// A final class may return itself where its parent returns `static`.
    FinalClassesReplaceStatic since Php85;
    /// Extending an enum has a message of its own.
    EnumsAreNamedAsParents since Php85;
    /// `;` may come before `declare(strict_types=1)`.
    StrictTypesSkipsEmptyStatements since Php85;
    /// Converting `NAN` warns, so `!` folds no float.
    NanWarns since Php85;
    /// A readonly property may have a default.
    ReadonlyDefaults since Php86;
    /// A property of an object in a constant may be written.
    ConstantObjectsAreWritable since Php86;
    /// A class constant may have `#[\Override]`.
    ConstantsMayOverride since Php86;
    /// A signature has no space after the `&` of a returned reference.
    TightReferenceSign since Php86;
    /// The result of `|>` may be written to, as that of a call may.
    PipesAreCalls since Php86;
    /// `is_long` and the other aliases are not inlined.
    TypeAliasesAreCalled since Php86;
}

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

        impl Release {
            #[inline]
            pub(crate) const fn has(self, feature: Feature) -> bool {
                let releases = match feature { $(Feature::$feature => releases!($($word $release)+),)* };
                *releases.start() <= self as u8 && self as u8 <= *releases.end()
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
    /// A comma may follow the last name in `use A\{B, C}`.
    CommaAfterImports since Php72;
    /// A comma may follow the last argument.
    CommaAfterArguments since Php73;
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
    /// A comma may follow the last parameter.
    CommaAfterParameters since Php80;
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
    /// A property may be `abstract`.
    AbstractProperty since Php84;
    /// A property may be `final`.
    FinalProperty since Php84;
    /// `new A()` needs no parentheses before `->`, `::`, `[` or `(`.
    DereferenceableNew since Php84;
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
}

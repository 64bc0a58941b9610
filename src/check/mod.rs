//! What `php -l` reports: the errors, warnings and deprecations of PHP's compiler.
//!
//! One walk follows the compiler's order, since that decides which error is the first and what line it has.

mod assignments;
mod attributes;
mod built_in_classes;
mod calls;
mod checker;
mod class_names;
mod classes;
mod constant_expressions;
mod expressions;
mod functions;
mod inheritance;
mod inlined_calls;
mod jumps;
mod magic_methods;
mod members;
mod model;
mod namespaces;
mod overriding;
mod parameters;
mod properties;
mod releases;
mod signature;
mod statements;
mod table;
mod type_declarations;
mod types;
mod variables;
mod variance;

pub use releases::check_releases;
pub(crate) use variables::is_superglobal;

use std::cell::Cell;

use checker::Checker;

use crate::ast::{Arena, Tree};
use crate::parser::{Recovered, RepairedError, parse_tolerant};
use crate::source::{Code, Diagnostic, Options, Span, SyntaxError, Warning, message};

/// What [`check`] finds in a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The error that `php -l` gives, and then the others. Only a syntax error has a repair.
    pub errors: Vec<RepairedError>,
    /// The warnings, deprecations and notices.
    pub warnings: Vec<Warning>,
}

impl Report {
    fn of_parse(tree: &Tree<'_>) -> Self {
        let mut warnings = tree.warnings().to_vec();
        // PHP finds no opening tag in such a file, and prints all its code.
        if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'<', 0, b'?', 0, ..] | [0, b'<', 0, b'?', ..] =
            tree.source()
        {
            warnings.extend(
                Diagnostic::on_any_release(&message::wide_encoding(), 1, Span::new(0, 2)).into_warning().ok(),
            );
        }
        Self { errors: Vec::new(), warnings }
    }
}

/// Checks a file as `php -l` does. Some messages quote `path`, which is not read.
///
/// A file with syntax errors gets those, as from [`parse_tolerant`], and is not compiled.
///
/// ```
/// use phast::Code;
///
/// let source = b"<?php class A { function f() {} function F() {} }";
/// let report = phast::check(&phast::Arena::new(), source, "a.php", &Default::default());
/// let error = &report.errors[0].error;
/// assert_eq!(error.code, Code::DuplicateMethod);
/// assert_eq!(error.to_string(), "Cannot redeclare A::F() on line 1");
/// ```
pub fn check(arena: &Arena, source: &[u8], path: impl AsRef<[u8]>, options: &Options) -> Report {
    let Recovered { tree, errors } = parse_tolerant(arena, source, &options.skips_shebang(true));
    if errors.is_empty() {
        check_tree(arena, &tree, path)
    } else {
        Report { errors, ..Report::of_parse(&tree) }
    }
}

/// Only what PHP's parser finds, as for `ast\parse_code()`.
pub fn check_syntax(arena: &Arena, source: &[u8], options: &Options) -> Report {
    let Recovered { tree, errors } = parse_tolerant(arena, source, options);
    Report { errors, ..Report::of_parse(&tree) }
}

/// The same for a file that is parsed already. To PHP's compiler a first line with `#!` is no output, so parse with
/// [`Options::skips_shebang`].
pub fn check_tree(arena: &Arena, tree: &Tree<'_>, path: impl AsRef<[u8]>) -> Report {
    Checker::new(arena, tree, path.as_ref(), &Cell::new(0)).run()
}

/// The first error that leaves a file's flow without meaning, also in code that PHP does not compile.
pub(crate) fn flow_error(tree: &Tree<'_>) -> Option<SyntaxError> {
    use Code::*;
    let (arena, alike) = (Arena::new(), Cell::new(0));
    let mut checker = Checker::new(&arena, tree, b"", &alike);
    checker.only = Some(&[
        JumpLevelNotLiteral,
        JumpLevelNotPositive,
        JumpOutsideLoop,
        JumpTooManyLevels,
        UndefinedLabel,
        DuplicateLabel,
        GotoIntoLoop,
        JumpIntoFinally,
        JumpOutOfFinally,
        WriteToNullsafe,
        LimitCheckDepth,
        LimitCheckSteps,
    ]);
    checker.run().errors.into_iter().next().map(|found| found.error)
}

//! Writes graphs as text, for Graphviz, and as JSON.

mod data;
mod dot;
mod json;
mod text;
mod words;

use std::io::{self, BufWriter, Write};

pub use data::{DataSink, describe};

use super::{Coverage, Environment, Function};

/// A way to write graphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format<'a> {
    /// The layout of php-cfg's text printer.
    Text,
    /// One `digraph` for Graphviz, with a cluster for each function.
    Dot {
        /// The name of the file, to show as its title.
        file: &'a [u8],
    },
    /// An array of functions, on one line.
    Json,
}

/// What is known from outside the file, to show with its graphs.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Extras<'e, 's> {
    /// For the constants in JSON.
    pub environment: Option<&'e Environment>,
    /// Marks each block.
    pub coverage: Option<&'e Coverage<'s>>,
}

impl<'e, 's> Extras<'e, 's> {
    /// Sets [`environment`](#structfield.environment).
    #[must_use]
    pub fn environment(self, environment: &'e Environment) -> Self {
        Self { environment: Some(environment), ..self }
    }

    /// Sets [`coverage`](#structfield.coverage).
    #[must_use]
    pub fn coverage(self, coverage: impl Into<Option<&'e Coverage<'s>>>) -> Self {
        Self { coverage: coverage.into(), ..self }
    }
}

/// Writes the graphs of `functions`. It buffers, so `out` need not.
///
/// ```
/// use phast::flow::{Format, Script, write};
///
/// let arena = phast::Arena::new();
/// let script = Script::new(&phast::parse(&arena, b"<?php return 1;", &Default::default())?)?;
/// let mut out = Vec::new();
/// write(script.functions(), Format::Text, &mut out)?;
/// assert_eq!(out, b"Block#1\n    Terminal_Return\n        expr: LITERAL(1)\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Those of `out`.
pub fn write<'s>(
    functions: impl IntoIterator<Item = Function<'s>>,
    format: Format<'_>,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_with(functions, format, Extras::default(), out)
}

/// As [`write()`]. It also shows `extras`.
///
/// # Errors
///
/// Those of `out`.
pub fn write_with<'s>(
    functions: impl IntoIterator<Item = Function<'s>>,
    format: Format<'_>,
    extras: Extras<'_, 's>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (mut out, functions) = (BufWriter::with_capacity(32 << 10, out), Vec::from_iter(functions));
    match format {
        Format::Text => text::write(&functions, extras.coverage, &mut out),
        Format::Dot { file } => dot::write(&functions, file, extras.coverage, &mut out),
        Format::Json => json::write(&functions, extras, &mut out),
    }?;
    out.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
}

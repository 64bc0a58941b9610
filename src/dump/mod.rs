//! Writes a tree in php-ast's shape as text.

pub mod json;
mod json_diagnostics;
mod json_events;
mod json_lines;
mod json_reader;
mod json_values;
mod names;
mod object_ids;
mod output;
mod serialize;
mod spans;
mod text;
mod var_dump;

use std::io::{self, Write};

use crate::ast::{Node, Tree};
use crate::compat::{AstVersion, View};
use crate::names::Names;
use crate::source::{Diagnostic, Lines, message};
use names::NameNotes;
use output::Output;

/// The deepest tree that the indented formats write. Their size grows with the square of the depth.
pub const MAX_INDENTED_DEPTH: usize = 25_000;

/// A way to write a tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// What `ast_dump()` in php-ast's util.php gives.
    #[default]
    Text,
    /// The same with `AST_DUMP_LINENOS`.
    TextWithLines,
    /// One line of JSON that loses nothing.
    Json,
    /// What `var_dump()` prints, with the object numbers of a fresh PHP.
    VarDump,
    /// What `serialize()` gives.
    Serialize,
}

/// Writes `root` and all below it as `view` shows it. It buffers, so `out` need not.
///
/// ```
/// use phast::dump::{Format, write};
/// use phast::{AstVersion, compat::View};
///
/// let arena = phast::Arena::new();
/// let tree = phast::parse(&arena, b"<?php 1.0;", &Default::default())?;
/// let mut out = Vec::new();
/// write(tree.root(), &View::new(tree.release(), AstVersion::new(90)?), Format::Json, &mut out)?;
/// assert_eq!(out, br#"{"kind":"AST_STMT_LIST","flags":0,"lineno":1,"children":[1.0]}"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Those of `out`. For an indented format and a tree deeper than [`MAX_INDENTED_DEPTH`], an error of
/// the kind [`InvalidInput`](io::ErrorKind::InvalidInput), before anything is written.
pub fn write(root: Node<'_>, view: &View, format: Format, out: &mut dyn Write) -> io::Result<()> {
    write_with(root, view, format, Extras::default(), out)
}

/// What text and JSON can show beside php-ast's tree. The other formats have no place for it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Extras<'e, 'a> {
    /// Shows `fullName`, and any `fallback`, on all that these resolve.
    pub names: Option<&'e Names<'a>>,
    /// Shows the span of each node and scalar, with its place in these lines.
    pub spans: Option<&'e Lines<'a>>,
}

impl<'e, 'a> Extras<'e, 'a> {
    /// Sets [`names`](#structfield.names).
    #[must_use]
    pub fn names(self, names: impl Into<Option<&'e Names<'a>>>) -> Self {
        Self { names: names.into(), ..self }
    }

    /// Sets [`spans`](#structfield.spans).
    #[must_use]
    pub fn spans(self, lines: impl Into<Option<&'e Lines<'a>>>) -> Self {
        Self { spans: lines.into(), ..self }
    }
}

/// As [`write()`]. It also shows `extras`.
///
/// # Errors
///
/// As for [`write()`].
pub fn write_with<'a>(
    root: Node<'a>,
    view: &View,
    format: Format,
    Extras { names, spans }: Extras<'_, 'a>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let names = names.map(NameNotes::new);
    let names = names.as_ref();
    if matches!(format, Format::Text | Format::TextWithLines | Format::VarDump) {
        check_depth(root)?;
    }
    let mut out = Output::new(out);
    match format {
        Format::Text => text::write(root, view, false, names, spans, &mut out),
        Format::TextWithLines => text::write(root, view, true, names, spans, &mut out),
        Format::Json => json::write_tree(root, view, names, spans, &mut out),
        Format::VarDump => var_dump::write(root, view, &mut out),
        Format::Serialize => serialize::write(root, view, &mut out),
    }?;
    out.finish()
}

impl Tree<'_> {
    /// The tree in its release's [default AST version](AstVersion::default_for). [`dump::write`](write()) takes any version, and any node.
    ///
    /// ```
    /// let arena = phast::Arena::new();
    /// let tree = phast::parse(&arena, b"<?php echo 1;", &Default::default())?;
    /// assert_eq!(tree.dump(phast::dump::Format::Text)?, b"AST_STMT_LIST\n    0: AST_ECHO\n        expr: 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// For an indented format, if the tree is deeper than [`MAX_INDENTED_DEPTH`].
    pub fn dump(&self, format: Format) -> io::Result<Vec<u8>> {
        let mut out = Vec::new();
        write(
            self.root(),
            &View::new(self.release(), AstVersion::default_for(self.release())),
            format,
            &mut out,
        )?;
        Ok(out)
    }
}

fn check_depth(root: Node<'_>) -> io::Result<()> {
    // Nearly every level takes a byte of source, so a short node needs no walk.
    let can_be_too_deep =
        |node: &Node| node.span().is_empty() || node.span().len() as usize > MAX_INDENTED_DEPTH / 64;
    let mut pending = vec![(root, 1)];
    while let Some((node, depth)) = pending.pop() {
        if depth > MAX_INDENTED_DEPTH {
            let found =
                Diagnostic::on_any_release(&message::limit_dump_depth(MAX_INDENTED_DEPTH), 1, root.span());
            return Err(io::Error::new(io::ErrorKind::InvalidInput, String::from_utf8_lossy(&found.text)));
        }
        let is_near_limit = depth > MAX_INDENTED_DEPTH / 2;
        pending.extend(
            node.nodes()
                .filter(|child| is_near_limit || can_be_too_deep(child))
                .map(|child| (child, depth + 1)),
        );
    }
    Ok(())
}

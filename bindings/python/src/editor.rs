//! Edits that keep the layout.

use std::sync::{Mutex, PoisonError};

use phast::names::Symbol;
use phast::{Change, Child, Rewrite, Span, TreeError};
use pyo3::prelude::*;

use crate::anchor::{Anchored, OwnedRewrite, contents};
use crate::node::{Node, Scalar, field_named};
use crate::records::{self, Object, Raise, record, value_error};
use crate::text::{Text, string};
use crate::tree::Tree;

#[derive(FromPyObject)]
enum Part<'py> {
    Node(Bound<'py, Node>),
    Scalar(Bound<'py, Scalar>),
}

#[derive(FromPyObject)]
enum New<'py> {
    Code(Text),
    Part(Part<'py>),
}

#[pyclass(frozen, generic, module = "phast")]
pub struct Editor(Anchored<Mutex<OwnedRewrite>, Tree>);

impl Editor {
    pub fn new(tree: &Bound<'_, Tree>) -> Self {
        Self(Anchored::new(tree, Mutex::new(OwnedRewrite::new(contents(tree).inner()))))
    }

    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Rewrite<'static, 'static>) -> Result<T, TreeError> + Send,
    ) -> PyResult<T> {
        let outcome = py.detach(|| work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner).rewrite));
        outcome.map_err(|error| error.raise(py))
    }

    /// The editor keeps only its own tree alive, so it takes no part of another.
    fn child(&self, py: Python<'_>, part: &Part<'_>) -> PyResult<Child<'static>> {
        let (tree, child) = match part {
            Part::Node(node) => (node.get().node.owner(py), (*node.get().node).into()),
            Part::Scalar(scalar) => (scalar.get().0.owner(py), *scalar.get().0),
        };
        tree.is(self.0.owner(py))
            .then_some(child)
            .ok_or_else(|| value_error("it is of another tree: give its text"))
    }

    fn change(&self, py: Python<'_>, target: &Part<'_>, change: Change, new: New<'_>) -> PyResult<()> {
        let target = self.child(py, target)?;
        match new {
            New::Code(code) => self.with(py, |rewrite| rewrite.edit(target, change, code).map(drop)),
            New::Part(part) => {
                let new = self.child(py, &part)?;
                self.with(py, |rewrite| rewrite.edit_with(target, change, new).map(drop))
            }
        }
    }
}

#[pymethods]
impl Editor {
    fn replace(&self, py: Python<'_>, old: Part<'_>, new: New<'_>) -> PyResult<()> {
        self.change(py, &old, Change::Replace, new)
    }

    fn remove(&self, py: Python<'_>, old: Part<'_>) -> PyResult<()> {
        let old = self.child(py, &old)?;
        self.with(py, |rewrite| rewrite.edit_with(old, Change::Replace, Child::NULL).map(drop))
    }

    fn insert_before(&self, py: Python<'_>, item: Part<'_>, new: New<'_>) -> PyResult<()> {
        self.change(py, &item, Change::InsertBefore, new)
    }

    fn insert_after(&self, py: Python<'_>, item: Part<'_>, new: New<'_>) -> PyResult<()> {
        self.change(py, &item, Change::InsertAfter, new)
    }

    fn append(&self, py: Python<'_>, list: Part<'_>, new: New<'_>) -> PyResult<()> {
        self.change(py, &list, Change::Append, new)
    }

    fn set(&self, py: Python<'_>, parent: Part<'_>, name: &str, new: New<'_>) -> PyResult<()> {
        self.change(py, &parent, Change::Set(field_named(name)?), new)
    }

    fn replace_text(&self, py: Python<'_>, span: (u32, u32), text: Text) -> PyResult<()> {
        let span = (span.0 <= span.1).then(|| Span::new(span.0, span.1));
        let span = span.ok_or_else(|| value_error("the span ends before it starts"))?;
        self.with(py, |rewrite| Ok(_ = rewrite.replace_text(span, text)))
    }

    #[pyo3(signature = (at, name, symbol = "class"))]
    fn add_import<'py>(
        &self,
        py: Python<'py>,
        at: Part<'_>,
        name: Text,
        symbol: &str,
    ) -> PyResult<Object<'py>> {
        let symbol = Symbol::ALL.into_iter().find(|it| it.name() == symbol);
        let symbol =
            symbol.ok_or_else(|| value_error("the symbol must be 'class', 'function' or 'constant'"))?;
        let (at, options) = (self.child(py, &at)?, self.0.owner(py).get().inner().options());
        let written =
            self.with(py, |rewrite| phast::print_fragment(rewrite.add_import(at, symbol, name), &options))?;
        string(py, written).map(Bound::into_any)
    }

    fn print<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.owner(py).get().like_source(py, &self.with(py, |rewrite| rewrite.print())?)
    }

    fn edits<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let edit =
            |it: phast::TextEdit| record!(py, TextEdit, records::span(py, it.span)?, string(py, it.text)?);
        self.with(py, |rewrite| rewrite.edits())?.into_iter().map(edit).collect()
    }
}

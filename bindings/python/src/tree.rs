use std::collections::HashMap;
use std::sync::OnceLock;

use phast::names::{Names, Resolved};
use phast::pattern::Replacement;
use phast::{Arena, ColumnUnit, Document, Lines, Places, Position};
use pyo3::prelude::*;
use pyo3::sync::OnceLockExt;
use pyo3::types::PyBytes;

use crate::anchor::contents;
use crate::editor::Editor;
use crate::flow::Flow;
use crate::node::Node;
use crate::pattern::{Match, PatternArgument};
use crate::records::{self, Object, Raise, record, value_error};
use crate::text::{Text, string};

#[pyclass(frozen, generic, module = "phast")]
pub struct Tree {
    // These borrow from the document, and so come before it.
    places: OnceLock<Places<'static>>,
    names: OnceLock<HashMap<phast::Node<'static>, Resolved<'static>>>,
    /// By `ColumnUnit`.
    lines: [OnceLock<Lines<'static>>; 3],
    document: Document,
    is_str: bool,
}

impl Tree {
    pub fn new(document: Document, is_str: bool) -> Self {
        Self { places: OnceLock::new(), names: OnceLock::new(), lines: Default::default(), document, is_str }
    }

    pub fn inner(&self) -> &phast::Tree<'_> {
        self.document.tree()
    }

    pub fn places(&'static self, py: Python<'_>) -> &'static Places<'static> {
        self.places.get_or_init_py_attached(py, || py.detach(|| self.inner().places()))
    }

    pub fn resolved(&'static self, py: Python<'_>, node: phast::Node<'static>) -> Option<Resolved<'static>> {
        let names = self
            .names
            .get_or_init_py_attached(py, || py.detach(|| Names::new(self.inner()).iter().collect()));
        names.get(&node).copied()
    }

    pub fn position_in(&'static self, unit: ColumnUnit, offset: u32) -> Position {
        self.lines[unit as usize].get_or_init(|| Lines::new(self.inner().source(), unit)).position(offset)
    }

    /// As `bytes` or as `str`, whichever was parsed.
    pub fn like_source<'py>(&self, py: Python<'py>, source: &[u8]) -> PyResult<Object<'py>> {
        if self.is_str {
            string(py, source).map(Bound::into_any)
        } else {
            Ok(PyBytes::new(py, source).into_any())
        }
    }
}

#[pymethods]
impl Tree {
    #[getter]
    fn root(this: &Bound<'_, Self>) -> PyResult<Node> {
        Node::new(this, contents(this).inner().root())
    }

    #[getter]
    fn source<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.like_source(py, self.inner().source())
    }

    #[getter]
    fn php(&self) -> String {
        self.inner().release().to_string()
    }

    #[getter]
    fn errors<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        records::errors(py, self.document.errors())
    }

    #[getter]
    fn warnings<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        records::warnings(py, self.inner().warnings())
    }

    #[pyo3(signature = (offset, unit = "bytes"))]
    fn position<'py>(this: &Bound<'py, Self>, offset: u32, unit: &str) -> PyResult<Object<'py>> {
        let unit = ColumnUnit::from_name(unit).ok_or("the unit must be 'bytes', 'characters' or 'utf-16'");
        if offset as usize > this.get().inner().source().len() {
            return Err(value_error("the offset lies beyond the source"));
        }
        let Position { line, column } = contents(this).position_in(unit.map_err(value_error)?, offset);
        record!(this.py(), Position, line, column)
    }

    fn comments<'py>(this: &Bound<'py, Self>) -> PyResult<Vec<Object<'py>>> {
        let (py, tree) = (this.py(), contents(this));
        let comment = |it: phast::Comment<'static>| {
            let (line, span) =
                (tree.position_in(ColumnUnit::Bytes, it.span.start).line, records::span(py, it.span)?);
            let (text, node) = (string(py, it.text)?, Node::new(this, it.node)?);
            record!(py, Comment, it.kind.name(), text, line, span, it.placement.name(), node)
        };
        py.detach(|| tree.inner().comments()).into_iter().map(comment).collect()
    }

    fn find(this: &Bound<'_, Self>, pattern: PatternArgument<'_>) -> PyResult<Vec<Match>> {
        let (py, tree) = (this.py(), contents(this).inner());
        let pattern = pattern.compiled(py, &tree.options())?;
        let found =
            py.detach(|| if pattern.may_match(tree.source()) { pattern.find(tree) } else { Ok(Vec::new()) });
        Ok(found.map_err(|error| error.raise(py))?.into_iter().map(|it| Match::new(this, it)).collect())
    }

    fn rewrite<'py>(
        &self,
        py: Python<'py>,
        pattern: PatternArgument<'_>,
        replacement: Text,
    ) -> PyResult<Object<'py>> {
        let pattern = pattern.owned(py, &self.inner().options())?;
        let result =
            py.detach(|| Replacement::new(pattern, replacement)?.rewrite(&Arena::new(), self.inner()));
        self.like_source(py, &result.map_err(|error| error.raise(py))?.0)
    }

    fn edit(this: &Bound<'_, Self>) -> Editor {
        Editor::new(this)
    }

    fn format<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.like_source(py, &py.detach(|| self.inner().print()).map_err(|error| error.raise(py))?)
    }

    fn flow(this: &Bound<'_, Self>) -> PyResult<Flow> {
        Flow::new(this)
    }

    fn __repr__(&self) -> String {
        format!("<Tree of {} bytes of PHP {}>", self.inner().source().len(), self.php())
    }
}

use std::ops::Deref;

use phast::pattern::PatternError;
use phast::{ColumnUnit, Options};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::anchor::{Anchored, contents};
use crate::node::handle;
use crate::records::{self, Object, Raise, options};
use crate::text::{Text, string};
use crate::tree::Tree;

#[derive(FromPyObject)]
pub enum Texts {
    One(Text),
    Many(Vec<Text>),
}

impl Texts {
    fn of(given: &Option<Self>) -> &[Text] {
        match given {
            None => &[],
            Some(Self::One(text)) => std::slice::from_ref(text),
            Some(Self::Many(texts)) => texts,
        }
    }
}

/// What a pattern is compiled from. A replacement takes a compiled one for itself.
struct Recipe {
    code: Text,
    conditions: Option<Texts>,
    inside: Option<Texts>,
    not_inside: Option<Texts>,
    options: Options,
}

impl Recipe {
    fn compile(&self) -> Result<phast::Pattern, PatternError> {
        let read = |code: &Text| phast::Pattern::new(code, &self.options);
        let mut pattern = read(&self.code)?;
        for condition in Texts::of(&self.conditions) {
            pattern = pattern.limited(&String::from_utf8_lossy(&condition.bytes))?;
        }
        for outer in Texts::of(&self.inside) {
            pattern = pattern.inside(read(outer)?);
        }
        Texts::of(&self.not_inside)
            .iter()
            .try_fold(pattern, |pattern, outer| Ok(pattern.not_inside(read(outer)?)))
    }
}

#[pyclass(frozen, module = "phast")]
pub struct Pattern {
    compiled: phast::Pattern,
    recipe: Recipe,
}

#[pymethods]
impl Pattern {
    #[new]
    #[pyo3(signature = (code, *, r#where = None, inside = None, not_inside = None, php = None))]
    fn new(
        py: Python<'_>,
        code: Text,
        r#where: Option<Texts>,
        inside: Option<Texts>,
        not_inside: Option<Texts>,
        php: Option<&str>,
    ) -> PyResult<Self> {
        let recipe = Recipe { code, conditions: r#where, inside, not_inside, options: options(php)? };
        Ok(Self { compiled: recipe.compile().map_err(|error| error.raise(py))?, recipe })
    }

    fn may_match(&self, source: Text) -> bool {
        self.compiled.may_match(&source.bytes)
    }
}

#[derive(FromPyObject)]
pub enum PatternArgument<'py> {
    Compiled(Bound<'py, Pattern>),
    Code(Text),
}

impl PatternArgument<'_> {
    pub fn owned(&self, py: Python<'_>, options: &Options) -> PyResult<phast::Pattern> {
        let pattern = match self {
            Self::Compiled(pattern) => pattern.get().recipe.compile(),
            Self::Code(code) => phast::Pattern::new(code, options),
        };
        pattern.map_err(|error| error.raise(py))
    }

    pub fn compiled(
        &self,
        py: Python<'_>,
        options: &Options,
    ) -> PyResult<Box<dyn Deref<Target = phast::Pattern> + Sync + '_>> {
        Ok(match self {
            Self::Compiled(pattern) => Box::new(&pattern.get().compiled),
            Self::Code(_) => Box::new(Box::new(self.owned(py, options)?)),
        })
    }
}

#[pyclass(frozen, mapping, module = "phast")]
pub struct Match(Anchored<phast::pattern::Match<'static>, Tree>);

impl Match {
    pub fn new(tree: &Bound<'_, Tree>, found: phast::pattern::Match<'static>) -> Self {
        Self(Anchored::new(tree, found))
    }

    fn handles<'py>(
        &self,
        py: Python<'py>,
        children: &[phast::Child<'static>],
    ) -> PyResult<Bound<'py, PyTuple>> {
        let handles = children.iter().map(|&child| handle(self.0.owner(py), child));
        PyTuple::new(py, handles.collect::<PyResult<Vec<_>>>()?)
    }

    fn captured<'py>(
        &self,
        py: Python<'py>,
        capture: &phast::pattern::Capture<'static>,
    ) -> PyResult<Object<'py>> {
        if capture.is_list {
            return self.handles(py, &capture.nodes).map(Bound::into_any);
        }
        handle(self.0.owner(py), capture.nodes.first().copied().unwrap_or_default())
    }
}

#[pymethods]
impl Match {
    #[getter]
    fn node<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        handle(self.0.owner(py), self.0.nodes.first().copied().unwrap_or_default())
    }

    #[getter]
    fn nodes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.handles(py, &self.0.nodes)
    }

    #[getter]
    fn captures<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let captures = PyDict::new(py);
        self.0.captures.iter().try_for_each(|it| captures.set_item(&it.name, self.captured(py, it)?))?;
        Ok(captures)
    }

    #[getter]
    fn line(&self, py: Python<'_>) -> u32 {
        contents(self.0.owner(py)).position_in(ColumnUnit::Bytes, self.0.span.start).line
    }

    #[getter]
    fn span<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        records::span(py, self.0.span)
    }

    #[getter]
    fn text<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        string(py, &self.0.owner(py).get().inner().source()[self.0.span.range()])
    }

    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
        let capture = self.0.captures.iter().find(|capture| capture.name == name);
        self.captured(py, capture.ok_or_else(|| PyKeyError::new_err(name.to_owned()))?)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<Match on line {}>", self.line(py))
    }
}

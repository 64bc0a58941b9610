//! Handles on nodes and scalars.
//!
//! Every node is of the one type `Node`, which is what makes a walk fast. Its `__class__` is that of its kind, and
//! `isinstance` and `match` go by that.

use std::hash::{DefaultHasher, Hash, Hasher};

use phast::ast::Descendants;
use phast::{Child, Field, Kind, Value};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyAttributeError, PyIndexError, PyKeyError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyFrozenSet, PyString, PyTuple, PyType};

use crate::anchor::{Anchored, contents, unshared};
use crate::dicts;
use crate::records::{self, Object, Raise, record, value_error};
use crate::text::string;
use crate::tree::Tree;

/// For each `Kind`, its member of the enum and its class in `phast.nodes`.
fn python_kind(py: Python<'_>, kind: Kind) -> PyResult<&'static (Py<PyAny>, Py<PyAny>)> {
    static KINDS: PyOnceLock<Vec<(Py<PyAny>, Py<PyAny>)>> = PyOnceLock::new();
    let kinds = KINDS.get_or_try_init(py, || {
        let nodes = py.import("phast.nodes")?;
        let both = |kind: &Kind| -> PyResult<_> {
            Ok((
                nodes.call_method1("Kind", (kind.name(),))?.unbind(),
                nodes.getattr(format!("{kind:?}"))?.unbind(),
            ))
        };
        Kind::ALL.iter().map(both).collect()
    })?;
    Ok(&kinds[kind as usize])
}

/// A child as Python reads it: a node, a `str`, a number or `None`.
pub fn value<'py>(tree: &Bound<'py, Tree>, child: Child<'static>) -> PyResult<Object<'py>> {
    match child.node() {
        Some(node) => Node::new(tree, node)?.into_bound_py_any(tree.py()),
        None => scalar(tree.py(), child.value()),
    }
}

pub fn scalar<'py>(py: Python<'py>, value: Value<'_>) -> PyResult<Object<'py>> {
    match value {
        Value::Null | Value::Node(_) => Ok(py.None().into_bound(py)),
        Value::Int(value) => value.into_bound_py_any(py),
        Value::Float(value) => value.into_bound_py_any(py),
        Value::Bytes(bytes) => string(py, bytes).map(Bound::into_any),
    }
}

/// The same with a `Scalar` in place of a plain value, so that it has a span and can be edited.
pub fn handle<'py>(tree: &Bound<'py, Tree>, child: Child<'static>) -> PyResult<Object<'py>> {
    if child.node().is_some() || child.is_null() {
        return value(tree, child);
    }
    Scalar(Anchored::new(tree, child)).into_bound_py_any(tree.py())
}

pub fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn parent_of(tree: &Bound<'_, Tree>, child: Child<'static>) -> PyResult<Option<Node>> {
    contents(tree).places(tree.py()).of(child).map(|place| Node::new(tree, place.parent)).transpose()
}

#[pyclass(frozen, subclass, module = "phast")]
pub struct Node {
    pub node: Anchored<phast::Node<'static>, Tree>,
    /// Python reads a field without a call.
    #[pyo3(get)]
    kind: Py<PyAny>,
}

impl Node {
    #[inline]
    pub fn new(tree: &Bound<'_, Tree>, node: phast::Node<'static>) -> PyResult<Self> {
        let kind = python_kind(tree.py(), node.kind())?.0.clone_ref(tree.py());
        Ok(Self { node: Anchored::new(tree, node), kind })
    }
}

#[derive(FromPyObject)]
enum Key {
    Index(isize),
    Name(String),
}

pub fn field_named(name: &str) -> PyResult<Field> {
    Field::from_name(name).ok_or_else(|| PyKeyError::new_err(format!("no node has a child {name:?}")))
}

#[pymethods]
impl Node {
    #[getter(__class__)]
    fn class(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        Ok(python_kind(py, self.node.kind())?.1.clone_ref(py))
    }

    #[getter]
    fn flags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyFrozenSet>> {
        static FLAG: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let (flag, release) = (FLAG.import(py, "phast.nodes", "Flag")?, phast::Release::default());
        let names = self.node.kind().flag_names(self.node.flags_number(release), release);
        PyFrozenSet::new(py, names.map(|name| flag.getattr(name)).collect::<PyResult<Vec<_>>>()?)
    }

    #[getter]
    fn line(&self) -> u32 {
        self.node.line()
    }

    #[getter]
    fn end_line(&self) -> Option<u32> {
        self.node.end_line()
    }

    #[getter]
    fn span<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        records::span(py, self.node.span())
    }

    #[getter]
    fn text<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        string(py, self.node.text())
    }

    #[getter]
    fn is_repaired(&self) -> bool {
        self.node.is_repaired()
    }

    #[getter]
    fn tree<'py>(&self, py: Python<'py>) -> Bound<'py, Tree> {
        self.node.owner(py).clone()
    }

    #[getter]
    fn parent(&self, py: Python<'_>) -> PyResult<Option<Node>> {
        parent_of(self.node.owner(py), (*self.node).into())
    }

    #[getter]
    fn resolved<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        contents(self.node.owner(py)).resolved(py, *self.node).map(|name| resolved_name(py, name)).transpose()
    }

    #[getter]
    fn children<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let children = self.node.children().map(|child| value(self.node.owner(py), child));
        PyTuple::new(py, children.collect::<PyResult<Vec<_>>>()?)
    }

    fn child<'py>(&self, py: Python<'py>, key: Key) -> PyResult<Object<'py>> {
        let (kind, mut children) = (self.node.kind(), self.node.children());
        let child = match key {
            Key::Index(index @ ..0) => children.nth_back(index.unsigned_abs() - 1),
            Key::Index(index) => children.nth(index.unsigned_abs()),
            Key::Name(name) => {
                let lacking = || PyKeyError::new_err(format!("{kind} has no child {name:?}"));
                children.nth(kind.index_of(field_named(&name)?).ok_or_else(lacking)?)
            }
        };
        handle(
            self.node.owner(py),
            child.ok_or_else(|| PyIndexError::new_err(format!("{kind} has fewer children")))?,
        )
    }

    #[pyo3(signature = (*kinds))]
    fn descendants(&self, py: Python<'_>, kinds: Vec<Object<'_>>) -> PyResult<Walk> {
        let mut is_wanted = [kinds.is_empty(); Kind::ALL.len()];
        for given in kinds {
            let name = given.getattr("KIND").unwrap_or(given);
            let kind = name.extract().ok().and_then(Kind::from_name);
            is_wanted[kind.ok_or_else(|| value_error(format!("{name} is no kind of node")))? as usize] = true;
        }
        Ok(Walk {
            nodes: Anchored::new(self.node.owner(py), self.node.descendants()),
            is_wanted,
            given: [None, None],
        })
    }

    #[pyo3(signature = (version = None))]
    fn to_dict<'py>(&self, py: Python<'py>, version: Option<i64>) -> PyResult<Object<'py>> {
        dicts::of(py, *self.node, &dicts::view(self.node.owner(py).get().inner().release(), version)?)
    }

    fn print<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        let (node, options) = (*self.node, self.node.owner(py).get().inner().options());
        string(py, py.detach(|| phast::print_fragment(node, &options)).map_err(|error| error.raise(py))?)
    }

    fn __eq__(&self, other: &Self) -> bool {
        *self.node == *other.node
    }

    fn __hash__(&self) -> u64 {
        hash_of(*self.node)
    }

    fn __repr__(&self) -> String {
        format!("<{:?} on line {}>", self.node.kind(), self.node.line())
    }
}

pub fn resolved_name<'py>(py: Python<'py>, name: phast::names::Resolved<'_>) -> PyResult<Object<'py>> {
    let fallback = name.fallback.map(|it| string(py, it)).transpose()?;
    record!(py, ResolvedName, name.symbol.name(), string(py, name.full.to_vec())?, fallback)
}

/// Reads the child of one name, on whichever kind of node has it.
#[pyclass(frozen, module = "phast._native")]
pub struct ChildAttribute(Field);

#[pymethods]
impl ChildAttribute {
    #[new]
    fn new(name: &str) -> PyResult<Self> {
        field_named(name).map(Self)
    }

    fn __get__<'py>(
        this: Bound<'py, Self>,
        object: Object<'py>,
        _class: Object<'py>,
    ) -> PyResult<Object<'py>> {
        let Ok(node) = object.cast::<Node>() else { return Ok(this.into_any()) };
        let (node, field) = (&node.get().node, this.get().0);
        let lacking =
            || PyAttributeError::new_err(format!("{} has no child {:?}", node.kind(), field.name()));
        node.kind().index_of(field).ok_or_else(lacking)?;
        value(node.owner(this.py()), node.child(field))
    }
}

#[pyclass(module = "phast._native")]
struct Walk {
    nodes: Anchored<Descendants<'static>, Tree>,
    /// By `Kind`.
    is_wanted: [bool; Kind::ALL.len()],
    /// The last two objects. A `for` loop has let go of the older one, and making an object is most of a step.
    given: [Option<Py<Node>>; 2],
}

#[pymethods]
impl Walk {
    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Py<Node>>> {
        let (nodes, tree) = self.nodes.parts(py);
        let Some(node) = nodes.find(|node| self.is_wanted[node.kind() as usize]) else { return Ok(None) };
        self.given.swap(0, 1);
        match self.given[0].as_mut().and_then(|object| unshared(py, object)) {
            Some(spare) => {
                spare.node.set(node);
                std::mem::replace(&mut spare.kind, python_kind(py, node.kind())?.0.clone_ref(py))
                    .drop_ref(py);
            }
            None => self.given[0] = Some(Py::new(py, Node::new(tree, node)?)?),
        }
        Ok(self.given[0].as_ref().map(|object| object.clone_ref(py)))
    }
}

#[pyclass(frozen, module = "phast")]
pub struct Scalar(pub Anchored<Child<'static>, Tree>);

#[pymethods]
impl Scalar {
    #[getter]
    fn value<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        scalar(py, self.0.value())
    }

    #[getter]
    fn span<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        records::span(py, self.0.span().unwrap_or_default())
    }

    #[getter]
    fn text<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        string(py, self.0.text())
    }

    #[getter]
    fn parent(&self, py: Python<'_>) -> PyResult<Option<Node>> {
        parent_of(self.0.owner(py), *self.0)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<Scalar {}>", self.value(py)?.repr()?))
    }
}

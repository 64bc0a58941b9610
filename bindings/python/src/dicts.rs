//! php-ast's form as plain dicts and lists, as JSON has it, and the way back.

use std::borrow::Cow;

use phast::compat::{Foreign, Head, Key, Sink, View, assemble};
use phast::{Arena, AstVersion, Child, Field, Kind, Options, Release, Span, TreeError, Value};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyList, PyString};

use crate::node::scalar;
use crate::records::{Object, Raise, options, value_error};
use crate::text::{Text, string};

pub fn view(release: Release, version: Option<i64>) -> PyResult<View> {
    let version = version.map(AstVersion::new).transpose().map_err(value_error)?;
    Ok(View::new(release, version.unwrap_or(AstVersion::default_for(release))))
}

pub fn of<'py>(py: Python<'py>, root: phast::Node<'_>, view: &View) -> PyResult<Object<'py>> {
    let holder = PyList::empty(py);
    let (kinds, fields) = (vec![None; Kind::ALL.len()], vec![None; Field::ALL.len()]);
    view.show(root, &mut Dicts { py, open: vec![holder.clone().into_any()], kinds, fields })?;
    holder.get_item(0)
}

struct Dicts<'py> {
    py: Python<'py>,
    /// The `children` of each open node.
    open: Vec<Object<'py>>,
    /// The names that have been needed so far.
    kinds: Vec<Option<Bound<'py, PyString>>>,
    fields: Vec<Option<Bound<'py, PyString>>>,
}

impl<'py> Dicts<'py> {
    fn add(&mut self, key: Key, value: Object<'py>) -> PyResult<()> {
        let children = self.open.last().expect("the holder stays open");
        let Key::Field(field) = key else { return children.cast::<PyList>()?.append(value) };
        let name = self.fields[field as usize].get_or_insert_with(|| PyString::intern(self.py, field.name()));
        children.cast::<PyDict>()?.set_item(&*name, value)
    }
}

impl Sink for Dicts<'_> {
    type Error = PyErr;

    fn open(&mut self, key: Key, head: &Head<'_>) -> PyResult<()> {
        let (py, kind, node) = (self.py, head.node.kind(), PyDict::new(self.py));
        let name = self.kinds[kind as usize].get_or_insert_with(|| PyString::intern(py, kind.name()));
        node.set_item(intern!(py, "kind"), &*name)?;
        node.set_item(intern!(py, "flags"), head.flags)?;
        node.set_item(intern!(py, "lineno"), head.node.line())?;
        if let Some(line) = head.node.end_line() {
            node.set_item(intern!(py, "endLineno"), line)?;
        }
        let children = if kind.is_list() { PyList::empty(py).into_any() } else { PyDict::new(py).into_any() };
        node.set_item(intern!(py, "children"), &children)?;
        self.add(key, node.into_any())?;
        self.open.push(children);
        Ok(())
    }

    fn scalar(&mut self, key: Key, value: Value<'_>, _: Option<Span>) -> PyResult<()> {
        self.add(key, scalar(self.py, value)?)
    }

    fn close(&mut self, _: &Head<'_>) -> PyResult<()> {
        self.open.pop();
        Ok(())
    }
}

#[pyfunction]
#[pyo3(signature = (ast, *, php = None, version = None))]
pub fn print_file<'py>(ast: Object<'py>, php: Option<&str>, version: Option<i64>) -> PyResult<Object<'py>> {
    print(ast, php, version, |root, options| phast::print_file(root, options))
}

#[pyfunction]
#[pyo3(signature = (ast, *, php = None, version = None))]
pub fn print_fragment<'py>(
    ast: Object<'py>,
    php: Option<&str>,
    version: Option<i64>,
) -> PyResult<Object<'py>> {
    print(ast, php, version, |root, options| phast::print_fragment(root, options))
}

fn print<'py>(
    ast: Object<'py>,
    php: Option<&str>,
    version: Option<i64>,
    printer: fn(Child<'_>, &Options) -> Result<Vec<u8>, TreeError>,
) -> PyResult<Object<'py>> {
    let (py, options, arena) = (ast.py(), options(php)?, Arena::new());
    let root = assemble(&arena, &view(options.release, version)?, ast, |value| inspect(&value));
    let source = root.and_then(|root| py.detach(|| printer(root, &options)));
    string(py, source.map_err(|error| error.raise(py))?).map(Bound::into_any)
}

type Children<'py> = std::vec::IntoIter<(Option<Cow<'static, str>>, Object<'py>)>;

/// A node may lack all but its kind.
fn inspect<'py>(value: &Object<'py>) -> Result<Foreign<'static, Children<'py>>, String> {
    let Ok(node) = value.cast::<PyDict>() else {
        return match value.extract() {
            _ if value.is_none() => Ok(Foreign::Scalar(Value::Null)),
            _ if let Ok(float) = value.cast::<PyFloat>() => Ok(Foreign::Scalar(Value::Float(float.value()))),
            Ok(int) if !value.is_instance_of::<PyBool>() => Ok(Foreign::Scalar(Value::Int(int))),
            _ => value
                .extract::<Text>()
                .map(|text| Foreign::Bytes(text.bytes.into()))
                .map_err(|_| "a child must be a dict, a string, an int of 64 bits, a float or None".into()),
        };
    };
    let member = |name| node.get_item(name).ok().flatten();
    let kind = member("kind").and_then(|name| Kind::from_name(name.extract().ok()?));
    let children = match member("children") {
        None => Vec::new(),
        Some(ref items) if let Ok(items) = items.cast::<PyList>() => {
            items.iter().map(|item| (None, item)).collect()
        }
        Some(named) => {
            let named = named.cast::<PyDict>().map_err(|_| "the children must be a list or a dict")?;
            named.iter().map(|(name, child)| (Some(name.to_string().into()), child)).collect()
        }
    };
    Ok(Foreign::Node {
        identity: node.as_ptr().addr(),
        kind: kind.ok_or("the kind must be a name such as 'AST_CALL'")?,
        flags: member("flags").map_or(Ok(0), |it| it.extract()).map_err(|_| "the flags must be an int")?,
        line: member("lineno").and_then(|it| it.extract().ok()).unwrap_or(0),
        children: children.into_iter(),
    })
}

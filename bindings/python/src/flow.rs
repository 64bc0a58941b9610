//! Handles on control-flow graphs.

use phast::flow::{self, Format, Literal, Script, Term};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::anchor::{Anchored, contents};
use crate::node::{Node, hash_of, resolved_name};
use crate::records::{self, Object, Raise, record, value_error};
use crate::text::{Text, string};
use crate::tree::Tree;

#[pyclass(frozen, module = "phast.flow")]
pub struct Flow(Anchored<Script<'static>, Tree>);

impl Flow {
    pub fn new(tree: &Bound<'_, Tree>) -> PyResult<Self> {
        let (py, inner) = (tree.py(), contents(tree).inner());
        let script = py.detach(|| Script::new(inner)).map_err(|error| error.raise(py))?;
        Ok(Self(Anchored::new(tree, script)))
    }
}

#[pymethods]
impl Flow {
    #[getter]
    fn functions(this: &Bound<'_, Self>) -> Vec<Function> {
        contents(this).0.functions().map(|function| function.wrap(this)).collect()
    }

    #[pyo3(signature = (format = "text", *, file = ""))]
    fn dump<'py>(&self, py: Python<'py>, format: &str, file: &str) -> PyResult<Bound<'py, PyString>> {
        let format = match format {
            "text" => Format::Text,
            "json" => Format::Json,
            "dot" => Format::Dot { file: file.as_bytes() },
            _ => return Err(value_error("the format must be 'text', 'json' or 'dot'")),
        };
        let mut text = Vec::new();
        py.detach(|| flow::write(self.0.functions(), format, &mut text))?;
        string(py, text)
    }
}

/// A handle of the library that has a Python class.
trait Wrap {
    type Class;
    fn wrap(self, flow: &Bound<'_, Flow>) -> Self::Class;
}

/// Declares the class for a handle. `one` and `many` are getters that give other handles.
macro_rules! handle {
    ($class:ident one { $($one:ident: $one_type:ident),* } many { $($many:ident: $many_type:ident),* } $($rest:tt)*) => {
        #[pyclass(frozen, module = "phast.flow")]
        pub struct $class(Anchored<flow::$class<'static>, Flow>);

        impl Wrap for flow::$class<'static> {
            type Class = $class;

            fn wrap(self, flow: &Bound<'_, Flow>) -> $class {
                $class(Anchored::new(flow, self))
            }
        }

        #[pymethods]
        impl $class {
            $(#[getter]
            fn $one(&self, py: Python<'_>) -> Option<$one_type> {
                Option::<flow::$one_type<'_>>::from(self.0.$one()).map(|it| it.wrap(self.0.owner(py)))
            })*

            $(#[getter]
            fn $many(&self, py: Python<'_>) -> Vec<$many_type> {
                self.0.$many().map(|it| it.wrap(self.0.owner(py))).collect()
            })*

            fn __eq__(&self, other: &Self) -> bool {
                *self.0 == *other.0
            }

            fn __hash__(&self) -> u64 {
                hash_of(*self.0)
            }

            fn __repr__(&self) -> String {
                format!("<{} {:?}>", stringify!($class), *self.0)
            }

            $($rest)*
        }
    };
}

fn node(flow: &Bound<'_, Flow>, node: phast::Node<'static>) -> PyResult<Node> {
    Node::new(flow.get().0.owner(flow.py()), node)
}

fn term<'py>(flow: &Bound<'py, Flow>, term: Term<'static>) -> PyResult<Object<'py>> {
    let py = flow.py();
    match term {
        Term::Value(value) => value.wrap(flow).into_bound_py_any(py),
        Term::Bound(variable) => variable.wrap(flow).into_bound_py_any(py),
        Term::Literal(Literal::Null) => Ok(py.None().into_bound(py)),
        Term::Literal(Literal::Bool(value)) => value.into_bound_py_any(py),
        Term::Literal(Literal::Int(value)) => value.into_bound_py_any(py),
        Term::Literal(Literal::Float(value)) => value.into_bound_py_any(py),
        Term::Literal(Literal::Bytes(bytes)) => string(py, bytes).map(Bound::into_any),
        Term::Literal(Literal::Name(name)) => string(py, name.to_vec()).map(Bound::into_any),
    }
}

handle! {
    Function
    one { parent: Function, entry: Block }
    many { blocks: Block, operations: Operation, values: Value, variables: Variable }

    #[getter]
    fn name<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        string(py, self.0.name())
    }

    #[getter]
    fn kind(&self) -> &'static str {
        self.0.kind().name()
    }

    #[getter]
    fn node(&self, py: Python<'_>) -> PyResult<Node> {
        node(self.0.owner(py), self.0.node())
    }

    fn variable(&self, py: Python<'_>, name: Text) -> Option<Variable> {
        self.0.variable(name).map(|it| it.wrap(self.0.owner(py)))
    }
}

handle! {
    Block
    one { function: Function, handler: Block }
    many { phis: Operation, operations: Operation, predecessors: Block, successors: Block }

    #[getter]
    fn edges(&self, py: Python<'_>) -> Vec<(&'static str, Block)> {
        self.0.edges().map(|(edge, to)| (edge.name(), to.wrap(self.0.owner(py)))).collect()
    }
}

handle! {
    Operation
    one { block: Block, result: Value, declared_function: Function }
    many {}

    #[getter]
    fn kind(&self) -> &'static str {
        self.0.kind().name()
    }

    #[getter]
    fn mode(&self) -> &'static str {
        self.0.mode().name()
    }

    #[getter]
    fn line(&self) -> u32 {
        self.0.line()
    }

    #[getter]
    fn span<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        records::span(py, self.0.span())
    }

    #[getter]
    fn can_throw(&self) -> bool {
        self.0.can_throw()
    }

    #[getter]
    fn node(&self, py: Python<'_>) -> PyResult<Node> {
        node(self.0.owner(py), self.0.node())
    }

    #[getter]
    fn operands<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let operand = |it: flow::Operand<'static>| {
            record!(py, Operand, it.role.name(), it.access.name(), term(self.0.owner(py), it.term)?)
        };
        self.0.operands().map(operand).collect()
    }

    #[getter]
    fn callee<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        self.0.as_call().and_then(|call| call.function).map(|name| resolved_name(py, name)).transpose()
    }
}

handle! {
    Value
    one { variable: Variable, definition: Operation }
    many { uses: Operation }
}

handle! {
    Variable
    one {}
    many { versions: Value, occurrences: Operation }

    #[getter]
    fn name<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        string(py, self.0.name())
    }

    #[getter]
    fn is_bound(&self) -> bool {
        self.0.is_bound()
    }

    #[getter]
    fn marks(&self) -> Vec<String> {
        self.0.marks().names().collect()
    }
}

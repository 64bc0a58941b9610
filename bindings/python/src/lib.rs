//! phast as a Python module. `python/phast` has its types and its pure Python parts. See docs/python.md.

#[expect(unsafe_code, reason = "Python's objects cannot have lifetimes")]
mod anchor;
mod dicts;
mod editor;
mod flow;
mod functions;
mod node;
mod pattern;
mod records;
mod text;
mod tree;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::dicts::{print_file, print_fragment};
    #[pymodule_export]
    use crate::editor::Editor;
    #[pymodule_export]
    use crate::flow::{Block, Flow, Function, Operation, Value, Variable};
    #[pymodule_export]
    use crate::functions::{check, parse, tokens};
    #[pymodule_export]
    use crate::node::{ChildAttribute, Node, Scalar};
    #[pymodule_export]
    use crate::pattern::{Match, Pattern};
    #[pymodule_export]
    use crate::tree::Tree;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

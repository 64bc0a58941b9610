//! The numbers that PHP gives to php-ast's objects.
//!
//! php-ast makes a node of Zend's before its children, and a node that it adds itself after them.

use std::convert::Infallible;

use crate::ast::{ArraySyntax, Kind, Node, Value};
use crate::compat::{Head, Key, Sink, View};
use crate::source::{Feature, Release, Span};

/// The number of each node, in the order in which `view` opens them.
pub(super) fn object_ids(root: Node<'_>, view: &View) -> Vec<u32> {
    let mut numbering = Numbering { release: view.release(), ids: Vec::new(), open: Vec::new(), last_id: 0 };
    let Ok(()) = view.show(root, &mut numbering);
    numbering.ids
}

struct Numbering {
    release: Release,
    /// Zero until the node is made.
    ids: Vec<u32>,
    open: Vec<OpenNode>,
    last_id: u32,
}

struct OpenNode {
    index: usize,
    kind: Kind,
    is_added: bool,
    /// Whether it is a `list()` whose elements php-ast makes.
    is_old_list: bool,
}

impl Numbering {
    fn make(&mut self, index: usize) {
        self.last_id += 1;
        self.ids[index] = self.last_id;
    }

    fn is_added(&self, node: Node<'_>) -> bool {
        let parent = self.open.last();
        match node.kind() {
            Kind::NullableType => true,
            Kind::NameList if parent.is_some_and(|parent| parent.kind == Kind::Catch) => {
                !self.release.has(Feature::CatchListsClasses)
            }
            Kind::ArrayElem => parent.is_some_and(|parent| parent.is_old_list),
            Kind::ClassName => !self.release.has(Feature::ClassNameNode),
            Kind::PropGroup => !self.release.has(Feature::PropGroupNode),
            Kind::ClassConstGroup => !self.release.has(Feature::ClassConstGroupNode),
            Kind::Return => {
                self.release.has(Feature::BareArrowBody)
                    && parent.is_some_and(|parent| parent.kind == Kind::ArrowFunc)
            }
            Kind::Name if self.is_in_added_call() => true,
            _ => node.has_internal_flag(Node::ADDED_BY_PHP_AST),
        }
    }

    /// For `exit` and `clone` php-ast makes the operand, then the name, the arguments and the call.
    fn is_in_added_call(&self) -> bool {
        self.open.last().is_some_and(|parent| parent.kind == Kind::Call && parent.is_added)
    }
}

impl Sink for Numbering {
    type Error = Infallible;

    fn open(&mut self, _: Key, head: &Head<'_>) -> Result<(), Infallible> {
        let is_old_list =
            head.node.flags() == Some(ArraySyntax::List) && !self.release.has(Feature::ListIsArray);
        let (index, kind) = (self.ids.len(), head.node.kind());
        let node = OpenNode { index, kind, is_added: self.is_added(head.node), is_old_list };
        self.ids.push(0);
        if !node.is_added {
            self.make(node.index);
        }
        self.open.push(node);
        Ok(())
    }

    fn scalar(&mut self, _: Key, _: Value<'_>, _: Option<Span>) -> Result<(), Infallible> {
        Ok(())
    }

    fn close(&mut self, _: &Head<'_>) -> Result<(), Infallible> {
        let Some(OpenNode { index, kind, is_added: true, .. }) = self.open.pop() else { return Ok(()) };
        match kind {
            Kind::Name if self.is_in_added_call() => {}
            Kind::ArgList => [index - 1, index].into_iter().for_each(|index| self.make(index)),
            _ => self.make(index),
        }
        Ok(())
    }
}

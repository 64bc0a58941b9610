//! Builds `ast\Node` objects from the top down. The tree is a valid one after every step, so PHP can free
//! it if `memory_limit` stops the work.
//!
//! Children are made last to first, which is the reverse of the order that PHP frees them in. Freeing a tree
//! then leaves PHP's free lists as they were, and the next tree lies in order in memory instead of scattered.

use std::ptr::null_mut;

use ext_php_rs::types::{ZendObject, Zval};
use phast::compat::{Head, Key, Sink, View};
use phast::{AstVersion, Kind, Node, Span, Tree, Value};

use super::classes::NODE;
use super::errors::{Exception, Outcome, throw};
use super::memory::MemoryWatch;
use super::registry::{Registry, Shapes};
use super::slot::Slot;
use super::strings::Strings;
use super::tables::{self, Cursor, Template};
use super::{ffi, stack};
use crate::values;

/// The stride of a cursor that is on the `children` of a variable or a name, whose array may be a shared one.
const NAME_FOLLOWS: usize = 0;

/// An object, and an array of the smallest size.
const BYTES_A_NODE: usize = 500;

/// The tree as objects. It fails for one that is too deep for PHP to free.
///
/// `annotate` may add properties to each node, once its children are made.
pub fn build(
    tree: &Tree<'_>,
    version: AstVersion,
    annotate: impl Fn(&mut ZendObject, Node<'_>, &View),
) -> Outcome<Zval> {
    let registry = Registry::get();
    let shapes = registry.shapes(tree.release(), version);
    let mut root = Zval::null();
    let mut writer = ObjectWriter {
        registry,
        shapes,
        strings: Strings::new(),
        memory: MemoryWatch::default(),
        cursor: Cursor { next: Slot(&raw mut root), stride: size_of::<Zval>() },
        ancestors: Vec::with_capacity(64),
        annotate,
        declaration_ids: Vec::new(),
        deepest: stack::deepest_tree(),
    };
    match shapes.view.show_backwards(tree.root(), &mut writer) {
        Ok(()) => {
            writer.number_declarations();
            Ok(root)
        }
        Err(TooDeep) => {
            let limit = writer.deepest;
            let message =
                format!("The tree is over the depth limit of {limit}: PHP could not free it on this stack");
            Err(throw(Exception::Runtime, &message))
        }
    }
}

/// A view reports as many children as it has announced, so the cursor is always on a free slot.
struct ObjectWriter<'r, A> {
    registry: &'r Registry,
    shapes: &'r Shapes,
    strings: Strings,
    memory: MemoryWatch,
    cursor: Cursor,
    /// Each open node, and where its next sibling goes.
    ancestors: Vec<(*mut ZendObject, Cursor)>,
    annotate: A,
    /// Each `__declId` so far, the highest first.
    declaration_ids: Vec<Slot>,
    deepest: usize,
}

struct TooDeep;

impl<'r, A> ObjectWriter<'r, A> {
    /// Only at the end is it known how many there are.
    fn number_declarations(&self) {
        for (number, id) in (0..).zip(self.declaration_ids.iter().rev()) {
            // SAFETY: the tree is alive, and the slot holds an integer.
            unsafe { id.set_int(number) };
        }
    }

    #[inline(always)]
    fn name_template(&self) -> &'r Template {
        &self.shapes.templates[Kind::Name as usize]
    }

    /// Where the next child goes, if it is not shared with its array.
    #[inline(always)]
    fn next_slot(&mut self) -> Slot {
        if self.cursor.stride == NAME_FOLLOWS {
            let (table, cursor) = self.name_template().copy();
            // SAFETY: the slot holds the immutable empty array.
            unsafe { self.cursor.next.set_array(table) };
            self.cursor = cursor;
        }
        self.cursor.advance()
    }
}

impl<A: Fn(&mut ZendObject, Node<'_>, &View)> Sink for ObjectWriter<'_, A> {
    type Error = TooDeep;

    #[inline(always)]
    fn open(&mut self, _: Key, head: &Head<'_>) -> Result<(), TooDeep> {
        if self.ancestors.len() >= self.deepest {
            return Err(TooDeep);
        }
        self.memory.spend(BYTES_A_NODE + head.len as usize * tables::LIST_STRIDE);
        let (place, kind) = (self.next_slot(), head.node.kind());
        // SAFETY: a node has four properties, and all are written before anything else is allocated.
        unsafe {
            let node = ffi::zend_objects_new(NODE.entry());
            for (index, number) in [head.kind_number, head.flags, head.node.line()].into_iter().enumerate() {
                Slot::new_property(node, index).set_int(number.into());
            }
            let children = Slot::new_property(node, 3);
            children.set_immutable_array(self.registry.no_children.shared());
            place.set_object(node);
            self.ancestors.push((node, self.cursor));

            self.cursor = Cursor { next: children, stride: NAME_FOLLOWS };
            if head.len > 0 && !matches!(kind, Kind::Var | Kind::Name) {
                let template = &self.shapes.templates[kind as usize];
                let (table, cursor) = if kind.is_list() { tables::list(head.len) } else { template.copy() };
                children.set_array(table);
                self.cursor = cursor;
            }
            if kind.is_declaration() {
                self.declaration_ids.push(self.cursor.next);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn scalar(&mut self, _: Key, value: Value<'_>, _: Option<Span>) -> Result<(), TooDeep> {
        // SAFETY: the slot owns nothing yet, and all that `strings` gives goes into the tree.
        unsafe {
            match value {
                Value::Bytes(name) if self.cursor.stride == NAME_FOLLOWS => {
                    self.cursor.next.set_array(self.strings.name_table(name, self.name_template()));
                }
                Value::Bytes(bytes) => {
                    self.memory.spend(size_of::<ffi::zend_string>() + bytes.len());
                    self.next_slot().set_string(self.strings.string(bytes));
                }
                Value::Int(value) => self.next_slot().set_int(value),
                Value::Float(value) => self.next_slot().set_float(value),
                Value::Null | Value::Node(_) => _ = self.next_slot(),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn close(&mut self, head: &Head<'_>) -> Result<(), TooDeep> {
        let (node, cursor) = self.ancestors.pop().expect("a view closes only what it has opened");
        self.cursor = cursor;
        // SAFETY: the tree is alive, and PHP copies the line.
        unsafe {
            if let Some(end_line) = head.node.end_line() {
                ffi::zend_std_write_property(
                    node,
                    self.registry.end_line_key,
                    &mut values::int(end_line),
                    null_mut(),
                );
            }
            (self.annotate)(&mut *node, head.node, &self.shapes.view);
        }
        Ok(())
    }
}

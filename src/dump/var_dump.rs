//! The format of `var_dump()`.

use std::io;

use super::object_ids::object_ids;
use super::output::Output;
use crate::ast::{Node, Value};
use crate::compat::{Head, Key, Sink, View};
use crate::source::{Feature, Precision, Span, format_float};

const INDENT: usize = 2;

pub(super) fn write(root: Node<'_>, view: &View, out: &mut Output<'_>) -> io::Result<()> {
    let precision =
        if view.release().has(Feature::ExactVarDump) { Precision::EXACT } else { Precision::CAST };
    view.show(root, &mut VarDump { out, indent: 0, ids: object_ids(root, view).into_iter(), precision })
}

struct VarDump<'o, 'w> {
    out: &'o mut Output<'w>,
    indent: usize,
    ids: std::vec::IntoIter<u32>,
    precision: Precision,
}

impl<'w> VarDump<'_, 'w> {
    /// Writes the key's line, and indents the value's.
    fn key(&mut self, key: Key) -> &mut Output<'w> {
        match key {
            Key::Root => self.out,
            Key::Index(index) => {
                self.out.spaces(self.indent).put("[").number(index).put("]=>\n").spaces(self.indent)
            }
            Key::Field(field) => self.name(field.name()),
        }
    }

    fn name(&mut self, name: &str) -> &mut Output<'w> {
        self.out.spaces(self.indent).put("[\"").put(name).put("\"]=>\n").spaces(self.indent)
    }

    fn property(&mut self, name: &str, value: u32) {
        self.name(name).put("int(").number(value).put(")\n");
    }

    fn close_brace(&mut self) {
        self.indent -= INDENT;
        self.out.spaces(self.indent).put("}\n");
    }
}

impl Sink for VarDump<'_, '_> {
    type Error = io::Error;

    fn open(&mut self, key: Key, head: &Head<'_>) -> io::Result<()> {
        let id = self.ids.next().unwrap_or_default();
        let properties = if head.node.kind().is_declaration() { " (5) {\n" } else { " (4) {\n" };
        self.key(key).put(r"object(ast\Node)#").number(id).put(properties);
        self.indent += INDENT;
        self.property("kind", head.kind_number);
        self.property("flags", head.flags);
        self.property("lineno", head.node.line());
        self.name("children").put("array(").number(head.len).put(") {\n");
        self.indent += INDENT;
        self.out.drain()
    }

    fn scalar(&mut self, key: Key, value: Value<'_>, _: Option<Span>) -> io::Result<()> {
        let precision = self.precision;
        let out = self.key(key);
        match value {
            Value::Bytes(bytes) => out.put("string(").number(bytes.len()).put(") \"").put(bytes).put("\"\n"),
            Value::Int(value) => out.put("int(").number(value).put(")\n"),
            Value::Float(value) => out.put("float(").put(format_float(value, precision)).put(")\n"),
            Value::Null | Value::Node(_) => out.put("NULL\n"),
        }
        .drain()
    }

    fn close(&mut self, head: &Head<'_>) -> io::Result<()> {
        self.close_brace();
        if let Some(end_line) = head.node.end_line() {
            self.property("endLineno", end_line);
        }
        self.close_brace();
        self.out.drain()
    }
}

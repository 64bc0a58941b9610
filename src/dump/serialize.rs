//! The format of `serialize()`.

use std::io;
use std::sync::LazyLock;

use super::output::{Output, Phrase};
use crate::ast::{Field, Node, Value};
use crate::compat::{Head, Key, Sink, View};
use crate::source::{Precision, Span, format_float};

static KEYS: LazyLock<[Phrase<32>; Field::ALL.len()]> = LazyLock::new(|| {
    Phrase::for_each(Field::ALL, |field| format!(r#"s:{}:"{}";"#, field.name().len(), field.name()))
});

pub(super) fn write(root: Node<'_>, view: &View, out: &mut Output<'_>) -> io::Result<()> {
    view.show(root, &mut Serialize(out))
}

struct Serialize<'o, 'w>(&'o mut Output<'w>);

impl Serialize<'_, '_> {
    #[inline(always)]
    fn key(&mut self, key: Key) {
        match key {
            Key::Root => {}
            Key::Index(index) => _ = self.0.put("i:").number(index).put(";"),
            Key::Field(field) => _ = self.0.phrase(&KEYS[field as usize]),
        }
    }
}

impl Sink for Serialize<'_, '_> {
    type Error = io::Error;

    #[inline(always)]
    fn open(&mut self, key: Key, head: &Head<'_>) -> io::Result<()> {
        self.key(key);
        let properties = if head.node.kind().is_declaration() { b"5" } else { b"4" };
        self.0.put(r#"O:8:"ast\Node":"#).put(properties).put(r#":{s:4:"kind";i:"#).number(head.kind_number);
        self.0
            .put(r#";s:5:"flags";i:"#)
            .number(head.flags)
            .put(r#";s:6:"lineno";i:"#)
            .number(head.node.line());
        self.0.put(r#";s:8:"children";a:"#).number(head.len).put(":{").drain()
    }

    #[inline(always)]
    fn scalar(&mut self, key: Key, value: Value<'_>, _: Option<Span>) -> io::Result<()> {
        self.key(key);
        match value {
            Value::Bytes(bytes) => self.0.put("s:").number(bytes.len()).put(":\"").put(bytes).put("\";"),
            Value::Int(value) => self.0.put("i:").number(value).put(";"),
            Value::Float(value) => self.0.put("d:").put(format_float(value, Precision::Exact)).put(";"),
            Value::Null | Value::Node(_) => self.0.put("N;"),
        }
        .drain()
    }

    #[inline(always)]
    fn close(&mut self, head: &Head<'_>) -> io::Result<()> {
        match head.node.end_line() {
            Some(end_line) => self.0.put(r#"}s:9:"endLineno";i:"#).number(end_line).put(";}"),
            None => self.0.put("}}"),
        };
        Ok(())
    }
}

//! The format of `serialize()`.

use std::io;
use std::sync::LazyLock;

use super::output::{Output, Phrase};
use crate::ast::{Field, Node, Value};
use crate::compat::{Head, Key, Sink, View};
use crate::source::{Feature, Precision, Span, format_float};

static KEYS: LazyLock<[Phrase<32>; Field::ALL.len()]> = LazyLock::new(|| {
    Phrase::for_each(Field::ALL, |field| format!(r#"s:{}:"{}";"#, field.name().len(), field.name()))
});

pub(super) fn write(root: Node<'_>, view: &View, out: &mut Output<'_>) -> io::Result<()> {
    let is_short = view.release().has(Feature::ShortSerializedFloat);
    view.show(
        root,
        &mut Serialize { out, precision: if is_short { Precision::EXACT } else { Precision::FULL } },
    )
}

struct Serialize<'o, 'w> {
    out: &'o mut Output<'w>,
    precision: Precision,
}

impl Serialize<'_, '_> {
    #[inline(always)]
    fn key(&mut self, key: Key) {
        match key {
            Key::Root => {}
            Key::Index(index) => _ = self.out.put("i:").number(index).put(";"),
            Key::Field(field) => _ = self.out.phrase(&KEYS[field as usize]),
        }
    }
}

impl Sink for Serialize<'_, '_> {
    type Error = io::Error;

    #[inline(always)]
    fn open(&mut self, key: Key, head: &Head<'_>) -> io::Result<()> {
        self.key(key);
        let properties = if head.node.kind().is_declaration() { b"5" } else { b"4" };
        self.out.put(r#"O:8:"ast\Node":"#).put(properties).put(r#":{s:4:"kind";i:"#).number(head.kind_number);
        self.out
            .put(r#";s:5:"flags";i:"#)
            .number(head.flags)
            .put(r#";s:6:"lineno";i:"#)
            .number(head.node.line());
        self.out.put(r#";s:8:"children";a:"#).number(head.len).put(":{").drain()
    }

    #[inline(always)]
    fn scalar(&mut self, key: Key, value: Value<'_>, _: Option<Span>) -> io::Result<()> {
        self.key(key);
        match value {
            Value::Bytes(bytes) => self.out.put("s:").number(bytes.len()).put(":\"").put(bytes).put("\";"),
            Value::Int(value) => self.out.put("i:").number(value).put(";"),
            Value::Float(value) => self.out.put("d:").put(format_float(value, self.precision)).put(";"),
            Value::Null | Value::Node(_) => self.out.put("N;"),
        }
        .drain()
    }

    #[inline(always)]
    fn close(&mut self, head: &Head<'_>) -> io::Result<()> {
        match head.node.end_line() {
            Some(end_line) => self.out.put(r#"}s:9:"endLineno";i:"#).number(end_line).put(";}"),
            None => self.out.put("}}"),
        };
        Ok(())
    }
}

//! The JSON form of a tree.

use std::io;
use std::sync::LazyLock;

pub use super::json_diagnostics::{Object, push_array};
pub use super::json_lines::{Expected, Origin, Reader, Record, Records, read, read_records};
pub(crate) use super::json_values::float;
pub use super::json_values::push_bytes;
use super::names::NameNotes;
use super::output::{Output, Phrase};
use super::spans::JsonSpans;
use crate::ast::{Field, Kind, Node, Value};
use crate::compat::{Head, Key, Sink, View};
use crate::source::{Lines, Span};

static KINDS: LazyLock<[Phrase<48>; Kind::ALL.len()]> =
    LazyLock::new(|| Phrase::for_each(Kind::ALL, |kind| format!(r#"{{"kind":"{kind}","flags":"#)));
static KEYS: LazyLock<[Phrase<16>; Field::ALL.len()]> =
    LazyLock::new(|| Phrase::for_each(Field::ALL, |field| format!(r#""{}":"#, field.name())));

pub(super) fn write_tree(
    root: Node<'_>,
    view: &View,
    names: Option<&NameNotes<'_>>,
    lines: Option<&Lines<'_>>,
    out: &mut Output<'_>,
) -> io::Result<()> {
    view.show(root, &mut Json { out, names, spans: lines.map(JsonSpans::new), is_first: true })
}

struct Json<'o, 'w> {
    out: &'o mut Output<'w>,
    names: Option<&'o NameNotes<'o>>,
    spans: Option<JsonSpans<'o>>,
    is_first: bool,
}

impl Json<'_, '_> {
    #[inline(always)]
    fn key(&mut self, key: Key) {
        self.out.first_of(b",", usize::from(!std::mem::take(&mut self.is_first)));
        if let Key::Field(field) = key {
            self.out.phrase(&KEYS[field as usize]);
        }
    }
}

impl Sink for Json<'_, '_> {
    type Error = io::Error;

    #[inline(always)]
    fn open(&mut self, key: Key, head: &Head<'_>) -> io::Result<()> {
        self.key(key);
        let (out, node) = (&mut *self.out, head.node);
        out.phrase(&KINDS[node.kind() as usize]).number(head.flags);
        out.put(r#","lineno":"#).number(node.line());
        if let Some(end_line) = node.end_line() {
            out.put(r#","endLineno":"#).number(end_line);
        }
        if node.is_repaired() {
            out.put(r#","repaired":true"#);
        }
        if let Some(spans) = &mut self.spans {
            spans.open(node.span(), out);
        }
        if let Some(names) = self.names {
            names.write_json(node, out);
        }
        self.is_first = true;
        out.put(r#","children":"#).put(if node.kind().is_list() { b"[" } else { b"{" }).drain()
    }

    #[inline(always)]
    fn scalar(&mut self, key: Key, value: Value<'_>, span: Option<Span>) -> io::Result<()> {
        if let Some(spans) = &mut self.spans {
            spans.scalar(key, span);
        }
        self.key(key);
        match value {
            Value::Bytes(bytes) => push_bytes(&mut self.out.buffer, bytes),
            Value::Int(value) => _ = self.out.number(value),
            Value::Float(value) => _ = self.out.put(float(value)),
            Value::Null | Value::Node(_) => _ = self.out.put("null"),
        }
        self.out.drain()
    }

    #[inline(always)]
    fn close(&mut self, head: &Head<'_>) -> io::Result<()> {
        self.is_first = false;
        self.out.put(if head.node.kind().is_list() { b"]" } else { b"}" });
        if let Some(spans) = &mut self.spans {
            spans.close(self.out)?;
        }
        self.out.put("}");
        Ok(())
    }
}

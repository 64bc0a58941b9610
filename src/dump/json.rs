//! The JSON form of a tree, and the pieces that go beside it.

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};

pub use super::json_reader::{Reader, read};
use super::names::NameNotes;
use super::output::Output;
use super::spans::JsonSpans;
use crate::ast::{Node, Value};
use crate::compat::{Head, Key, Sink, View};
use crate::parser::{Edit, RepairedError};
use crate::source::{Lines, Precision, Span, SyntaxError, Warning, format_float};

/// Appends `bytes` as a JSON string, or as `{"base64":"…"}` if they are not UTF-8.
#[inline]
pub fn push_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    let Ok(text) = str::from_utf8(bytes) else {
        out.extend_from_slice(format!(r#"{{"base64":"{}"}}"#, BASE64_STANDARD.encode(bytes)).as_bytes());
        return;
    };
    out.push(b'"');
    for piece in json_escape::escape_str(text) {
        out.extend_from_slice(piece.as_bytes());
    }
    out.push(b'"');
}

/// Appends the members of an error's object, without the braces, so that more can follow.
pub fn push_error_members(out: &mut Vec<u8>, error: &SyntaxError) {
    let SyntaxError { class, message, line, column, span: Span { start, end }, .. } = error;
    out.extend_from_slice(format!(r#""class":"{}","message":"#, class.name()).as_bytes());
    push_bytes(out, message);
    out.extend_from_slice(
        format!(r#","line":{line},"column":{column},"start":{start},"end":{end}"#).as_bytes(),
    );
}

/// As [`push_error_members`], and then `repair` and `edits`.
pub fn push_repaired_error_members(out: &mut Vec<u8>, repaired: &RepairedError) {
    push_error_members(out, &repaired.error);
    out.extend_from_slice(br#","repair":"#);
    push_bytes(out, repaired.repair.as_bytes());
    out.extend_from_slice(br#","edits":["#);
    for (index, edit) in repaired.edits.iter().enumerate() {
        let (action, text) = match *edit {
            Edit::Insert { text, .. } => ("insert", text),
            Edit::Delete(_) => ("delete", ""),
            Edit::Skip(_) => ("skip", ""),
        };
        let (comma, Span { start, end }) = (if index == 0 { "" } else { "," }, edit.span());
        out.extend(format!(r#"{comma}{{"action":"{action}","start":{start},"end":{end},"text":"#).bytes());
        push_bytes(out, text.as_bytes());
        out.push(b'}');
    }
    out.push(b']');
}

/// Appends the members of a warning's object, without the braces.
pub fn push_warning_members(out: &mut Vec<u8>, warning: &Warning) {
    let Warning { level, message, line, span: Span { start, end } } = warning;
    out.extend_from_slice(format!(r#""level":"{}","message":"#, level.name()).as_bytes());
    push_bytes(out, message.as_bytes());
    out.extend_from_slice(format!(r#","line":{line},"start":{start},"end":{end}"#).as_bytes());
}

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
        if !std::mem::take(&mut self.is_first) {
            self.out.put(",");
        }
        if let Key::Field(field) = key {
            self.out.put("\"").put(field.name()).put("\":");
        }
    }
}

impl Sink for Json<'_, '_> {
    type Error = io::Error;

    #[inline(always)]
    fn open(&mut self, key: Key, head: &Head<'_>) -> io::Result<()> {
        self.key(key);
        let (out, node) = (&mut *self.out, head.node);
        out.put(r#"{"kind":""#).put(node.kind().name()).put(r#"","flags":"#).number(head.flags);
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
            Value::Float(value) if value.is_finite() => _ = self.out.put(format!("{value:?}")),
            Value::Float(value) => {
                _ = self.out.put(r#"{"float":""#).put(format_float(value, Precision::Exact)).put("\"}")
            }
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

//! The spans that a dump can show beside nodes and scalars.

use super::output::Output;
use crate::compat::Key;
use crate::source::{Lines, Span};

pub(super) fn write_text(span: Span, lines: &Lines<'_>, out: &mut Output<'_>) {
    let (start, end) = (lines.position(span.start), lines.position(span.end));
    out.put(" [").number(span.start).put("..").number(span.end);
    out.put(" ").number(start.line).put(":").number(start.column);
    out.put("-").number(end.line).put(":").number(end.column).put("]");
}

/// A scalar has no object to hold its span, so its parent lists it behind `children`.
pub(super) struct JsonSpans<'a> {
    lines: &'a Lines<'a>,
    scalars: Vec<(Key, Span)>,
    /// For each open node, where its part of `scalars` starts.
    open: Vec<usize>,
}

impl<'a> JsonSpans<'a> {
    pub fn new(lines: &'a Lines<'a>) -> Self {
        Self { lines, scalars: Vec::new(), open: Vec::new() }
    }

    pub fn open(&mut self, span: Span, out: &mut Output<'_>) {
        self.open.push(self.scalars.len());
        write_json(span, self.lines, out.put(r#","span":"#));
    }

    pub fn scalar(&mut self, key: Key, span: Option<Span>) {
        self.scalars.extend(span.map(|span| (key, span)));
    }

    pub fn close(&mut self, out: &mut Output<'_>) -> std::io::Result<()> {
        let first = self.open.pop().unwrap_or_default();
        if first == self.scalars.len() {
            return Ok(());
        }
        for (index, (key, span)) in self.scalars.drain(first..).enumerate() {
            out.put(if index == 0 { r#","scalarSpans":{""# } else { ",\"" });
            match key {
                Key::Field(field) => out.put(field.name()),
                Key::Index(index) => out.number(index),
                Key::Root => out,
            };
            write_json(span, self.lines, out.put("\":"));
            out.drain()?;
        }
        out.put("}").drain()
    }
}

fn write_json(span: Span, lines: &Lines<'_>, out: &mut Output<'_>) {
    let (start, end) = (lines.position(span.start), lines.position(span.end));
    out.put(r#"{"start":"#).number(span.start).put(r#","end":"#).number(span.end);
    out.put(r#","line":"#).number(start.line).put(r#","column":"#).number(start.column);
    out.put(r#","endLine":"#).number(end.line).put(r#","endColumn":"#).number(end.column).put("}");
}

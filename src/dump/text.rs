//! The format of `ast_dump()`.

use std::io;

use super::names::NameNotes;
use super::output::Output;
use crate::ast::{Node, Value};
use crate::compat::{Head, Key, Sink, View};
use crate::source::{Lines, Precision, Release, Span, format_float};

const INDENT: usize = 4;

pub(super) fn write(
    root: Node<'_>,
    view: &View,
    shows_lines: bool,
    names: Option<&NameNotes<'_>>,
    spans: Option<&Lines<'_>>,
    out: &mut Output<'_>,
) -> io::Result<()> {
    view.show(root, &mut Text { out, indent: 0, shows_lines, names, spans, numbering: view.numbering() })
}

struct Text<'o, 'w> {
    out: &'o mut Output<'w>,
    indent: usize,
    shows_lines: bool,
    names: Option<&'o NameNotes<'o>>,
    spans: Option<&'o Lines<'o>>,
    numbering: Release,
}

impl Text<'_, '_> {
    #[inline(always)]
    fn key(&mut self, key: Key) {
        match key {
            Key::Root => return,
            Key::Index(index) => self.out.put("\n").spaces(self.indent).number(index),
            Key::Field(field) => self.out.put("\n").spaces(self.indent).put(field.name()),
        }
        .put(": ");
    }

    #[inline(always)]
    fn span(&mut self, span: Option<Span>) {
        if let Some((lines, span)) = self.spans.zip(span) {
            super::spans::write_text(span, lines, self.out);
        }
    }

    fn flags(&mut self, head: &Head<'_>) {
        let (kind, flags) = (head.node.kind(), head.flags);
        let is_combinable = kind.has_combinable_flags();
        if flags == 0 && (is_combinable || !kind.uses_flags()) {
            return;
        }
        self.out.put("\n").spaces(self.indent).put("flags: ");
        let mut names = kind.flag_names(flags, self.numbering);
        let Some(first) = names.next() else {
            self.out.number(flags);
            return;
        };
        self.out.put(first);
        for name in names {
            self.out.put(" | ").put(name);
        }
        self.out.put(" (").number(flags).put(")");
    }
}

impl Sink for Text<'_, '_> {
    type Error = io::Error;

    #[inline(always)]
    fn open(&mut self, key: Key, head: &Head<'_>) -> io::Result<()> {
        self.key(key);
        self.indent += INDENT;
        self.out.put(head.node.kind().name());
        if self.shows_lines {
            self.out.put(" @ ").number(head.node.line());
            if let Some(end_line) = head.node.end_line() {
                self.out.put("-").number(end_line);
            }
        }
        self.span(Some(head.node.span()));
        self.flags(head);
        if head.node.is_repaired() {
            self.out.put("\n").spaces(self.indent).put("repaired: true");
        }
        if let Some(names) = self.names {
            names.write_text(head.node, self.indent, self.out);
        }
        self.out.drain()
    }

    #[inline(always)]
    fn scalar(&mut self, key: Key, value: Value<'_>, span: Option<Span>) -> io::Result<()> {
        self.key(key);
        match value {
            Value::Int(value) => self.out.number(value),
            Value::Float(value) => self.out.put(format_float(value, Precision::CAST)),
            Value::Bytes(mut rest) => {
                self.out.put("\"");
                // `ast_dump()` indents the lines of a string along with everything else.
                while let Some(line_break) = memchr::memchr(b'\n', rest) {
                    self.out.put(&rest[..=line_break]).spaces(self.indent).drain()?;
                    rest = &rest[line_break + 1..];
                }
                self.out.put(rest).put("\"")
            }
            Value::Null | Value::Node(_) => self.out.put("null"),
        };
        self.span(span);
        self.out.drain()
    }

    #[inline(always)]
    fn close(&mut self, _: &Head<'_>) -> io::Result<()> {
        self.indent -= INDENT;
        Ok(())
    }
}

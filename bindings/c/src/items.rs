//! A tree in php-ast's shape as one table, so that any id from C can be checked.

use std::convert::Infallible;
use std::ops::Range;

use phast::compat::{Head, Key, Sink, View};
use phast::{Field, Kind, Node, Span, Value};

use crate::{PhastItem, PhastType};

/// The children of a node have consecutive ids.
pub struct Items {
    entries: Vec<Entry>,
    /// A view lends strings only for a moment, so they are copied here.
    strings: Vec<u8>,
}

#[derive(Clone, Default)]
struct Entry {
    key: Option<Field>,
    span: Span,
    content: Content,
}

#[derive(Clone, Default)]
enum Content {
    #[default]
    Null,
    Node {
        kind: Kind,
        number: u32,
        flags: u32,
        line: u32,
        end_line: u32,
        children: Range<u32>,
    },
    Int(i64),
    Float(f64),
    String(Range<usize>),
}

impl Items {
    pub fn new(root: Node<'_>, view: &View) -> Self {
        let items = Self { entries: vec![Entry::default()], strings: Vec::new() };
        let mut collector = Collector { items, next: 0, ancestors: Vec::new() };
        let Ok(()) = view.show(root, &mut collector);
        collector.items
    }

    pub fn get(&self, id: u32) -> Option<PhastItem> {
        let entry = self.entries.get(id as usize)?;
        let null = PhastItem {
            r#type: PhastType::Null,
            kind: 0,
            flags: 0,
            line: 0,
            end_line: 0,
            child_count: 0,
            span: entry.span.into(),
            key: entry.key.map_or("", Field::name).into(),
            kind_name: "".into(),
            string_value: "".into(),
            int_value: 0,
            float_value: 0.0,
        };
        Some(match entry.content.clone() {
            Content::Null => null,
            Content::Node { kind, number, flags, line, end_line, children } => PhastItem {
                r#type: if kind.is_list() { PhastType::List } else { PhastType::Node },
                kind: number,
                flags,
                line,
                end_line,
                child_count: children.end - children.start,
                kind_name: kind.name().into(),
                ..null
            },
            Content::Int(int_value) => PhastItem { r#type: PhastType::Int, int_value, ..null },
            Content::Float(float_value) => PhastItem { r#type: PhastType::Float, float_value, ..null },
            Content::String(range) => {
                PhastItem { r#type: PhastType::String, string_value: self.strings[range].into(), ..null }
            }
        })
    }

    pub fn child(&self, id: u32, index: u32) -> Option<u32> {
        self.children(id)?.nth(index as usize)
    }

    pub fn child_named(&self, id: u32, name: &[u8]) -> Option<u32> {
        let mut named =
            self.children(id)?.map_while(|child| Some((child, self.entries[child as usize].key?)));
        named.find(|(_, key)| key.name().as_bytes() == name).map(|(child, _)| child)
    }

    fn children(&self, id: u32) -> Option<Range<u32>> {
        match &self.entries.get(id as usize)?.content {
            Content::Node { children, .. } => Some(children.clone()),
            _ => None,
        }
    }
}

struct Collector {
    items: Items,
    next: u32,
    ancestors: Vec<u32>,
}

impl Collector {
    fn put(&mut self, key: Key, span: Span, content: Content) {
        let key = if let Key::Field(field) = key { Some(field) } else { None };
        self.items.entries[self.next as usize] = Entry { key, span, content };
        self.next += 1;
    }
}

impl Sink for Collector {
    type Error = Infallible;

    fn open(&mut self, key: Key, head: &Head<'_>) -> Result<(), Infallible> {
        let Head { node, kind_number: number, flags, len, .. } = *head;
        let first = self.items.entries.len() as u32;
        self.items.entries.resize(self.items.entries.len() + len as usize, Entry::default());
        let (kind, line, end_line) = (node.kind(), node.line(), node.end_line().unwrap_or(0));
        self.put(
            key,
            node.span(),
            Content::Node { kind, number, flags, line, end_line, children: first..first + len },
        );
        self.ancestors.push(std::mem::replace(&mut self.next, first));
        Ok(())
    }

    fn scalar(&mut self, key: Key, value: Value<'_>, span: Option<Span>) -> Result<(), Infallible> {
        let content = match value {
            Value::Int(value) => Content::Int(value),
            Value::Float(value) => Content::Float(value),
            Value::Bytes(bytes) => {
                let start = self.items.strings.len();
                self.items.strings.extend_from_slice(bytes);
                Content::String(start..start + bytes.len())
            }
            Value::Null | Value::Node(_) => Content::Null,
        };
        self.put(key, span.unwrap_or_default(), content);
        Ok(())
    }

    fn close(&mut self, _: &Head<'_>) -> Result<(), Infallible> {
        self.next = self.ancestors.pop().expect("a view closes only what it has opened");
        Ok(())
    }
}

//! The full names that a dump can show beside the nodes.

use foldhash::HashMap;

use super::json_values::push_bytes;
use super::output::Output;
use crate::ast::{Kind, Node};
use crate::names::{Names, Resolved};
use crate::source::Span;

/// Found by kind and span, since an older AST version may show a stand-in for the node.
pub(super) struct NameNotes<'a>(HashMap<(Kind, Span), Resolved<'a>>);

impl<'a> NameNotes<'a> {
    pub fn new(names: &Names<'a>) -> Self {
        Self(names.iter().map(|(node, resolved)| ((node.kind(), node.span()), resolved)).collect())
    }

    pub fn write_json(&self, node: Node<'_>, out: &mut Output<'_>) {
        for (key, name) in self.on(node) {
            push_bytes(&mut out.put(",\"").put(key).put("\":").buffer, &name);
        }
    }

    pub fn write_text(&self, node: Node<'_>, indent: usize, out: &mut Output<'_>) {
        for (key, name) in self.on(node) {
            out.put("\n").spaces(indent).put(key).put(": \"").put(name).put("\"");
        }
    }

    fn on(&self, node: Node<'_>) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
        self.0.get(&(node.kind(), node.span())).into_iter().flat_map(|resolved| {
            let fallback = resolved.fallback.map(|global| ("fallback", global.to_vec()));
            [("fullName", resolved.full.to_vec())].into_iter().chain(fallback)
        })
    }
}

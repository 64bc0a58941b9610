//! The dynamic properties that the functions in `phast\` give to nodes.

use ext_php_rs::types::{ZendHashTable, ZendObject, Zval};
use phast::compat::View;
use phast::{Child, Node, Span};

use crate::values;

const CANNOT_FAIL: &str = "a zval needs no conversion, and a node takes any property";

pub fn add(object: &mut ZendObject, node: Node<'_>, view: &View) {
    let Span { start, end } = node.span();
    object.set_property("start", values::int(start)).expect(CANNOT_FAIL);
    object.set_property("end", values::int(end)).expect(CANNOT_FAIL);
    if let Some(spans) = scalar_spans(node, view) {
        object.set_property("scalarSpans", spans).expect(CANNOT_FAIL);
    }
    if node.is_repaired() {
        object.set_property("repaired", true).expect(CANNOT_FAIL);
    }
}

/// A scalar cannot hold its own span, so its parent does, under the same key.
fn scalar_spans(node: Node<'_>, view: &View) -> Option<Zval> {
    let scalar_span = |child: Child<'_>| child.span().filter(|_| child.node().is_none());
    let pair = |span: Span| values::list([span.start, span.end].map(values::int));
    node.children().find_map(scalar_span)?;
    if node.kind().is_list() {
        let spans =
            (0..).zip(node.children()).filter_map(|(index, child)| Some((index, pair(scalar_span(child)?))));
        return Some(values::map(spans));
    }
    let mut spans = ZendHashTable::new();
    for &field in view.fields(node.kind()) {
        if let Some(span) = scalar_span(node.child(field)) {
            spans.insert(field.name(), pair(span)).expect(CANNOT_FAIL);
        }
    }
    Some(values::array(spans))
}

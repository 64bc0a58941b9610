//! The dynamic properties that the functions in `phast\` give to nodes.

use ext_php_rs::types::{ZendObject, Zval};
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
    node.children().find_map(scalar_span)?;
    let pair = |child| scalar_span(child).map(values::pair);
    Some(if node.kind().is_list() {
        values::map((0..).zip(node.children()).filter_map(|(index, child)| Some((index, pair(child)?))))
    } else {
        values::record(
            view.fields(node.kind()).iter().filter_map(|&it| Some((it.name(), pair(node.child(it))?))),
        )
    })
}

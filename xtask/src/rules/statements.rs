//! Rules for statements.

use phast::{Child, Field, Kind, Node, Span};

use super::expressions::arguments_of;
use super::{Editor, span_of};

type Found = Option<Vec<Span>>;

/// The statements of an `else` move behind an `if` that returns.
pub fn early_return<'a>(editor: &mut Editor<'a, '_>, node: Node<'a>, ancestors: &[Node<'a>]) -> Found {
    // Within a branch, the result could make that one return.
    ancestors.iter().all(|it| it.kind() != Kind::IfElem).then_some(())?;
    let [first, second] = Vec::from_iter(node.children().filter(|_| node.kind() == Kind::If))[..] else {
        return None;
    };
    let returns = first.child(Field::Stmts).children().next_back()?.kind() == Some(Kind::Return);
    let moved = second.child(Field::Stmts).children();
    // A declaration would no longer be conditional, and an `if` no longer within a branch.
    let must_stay = |it: Node<'_>| it.kind().is_declaration() || it.kind() == Kind::If;
    (returns && !second.node()?.descendants().any(must_stay) && second.child(Field::Cond).is_null())
        .then_some(())?;
    editor.rewrite.remove(second);
    moved.for_each(|statement| _ = editor.rewrite.insert_after(node, statement));
    Some(vec![Span::new(span_of(second).start, node.span().end)])
}

pub fn log_queries<'a>(editor: &mut Editor<'a, '_>, node: Node<'a>, ancestors: &[Node<'a>]) -> Found {
    let is_query = |call: Child<'_>| {
        call.kind() == Some(Kind::MethodCall) && call.child(Field::Method).bytes() == Some(b"query")
    };
    let list = ancestors.last().filter(|it| {
        it.kind() == Kind::StmtList && [node.into(), node.child(Field::Expr)].into_iter().any(is_query)
    })?;
    let previous = list.children().take_while(|it| it.node() != Some(node)).last();
    previous.is_none_or(|it| !it.text().starts_with(b"log_query")).then_some(())?;
    let call = editor
        .build
        .snippet("// For the slow query log.\nlog_query(__FILE__, __LINE__);", &editor.tree.options())
        .ok()?;
    editor.rewrite.insert_before(node, call);
    Some(Vec::new())
}

pub fn remove_debugging<'a>(editor: &mut Editor<'a, '_>, node: Node<'a>, ancestors: &[Node<'a>]) -> Found {
    ancestors.last().filter(|it| it.kind() == Kind::StmtList)?;
    ["trigger_error", "error_log", "_deprecated_function"]
        .into_iter()
        .find_map(|name| arguments_of(editor, node.into(), name))?;
    editor.rewrite.remove(node);
    Some(vec![node.span()])
}

/// Those of functions. Other rules add the imports of classes, where they fit in.
pub fn sort_imports<'a>(editor: &mut Editor<'a, '_>, node: Node<'a>, _: &[Node<'a>]) -> Found {
    let imports = Vec::from_iter(
        node.children().filter(|it| node.kind() == Kind::StmtList && it.text().starts_with(b"use function ")),
    );
    let mut sorted = imports.clone();
    sorted.sort_by_key(|it| (it.text().len(), it.text()));
    let moves = Vec::from_iter(imports.into_iter().zip(sorted).filter(|(old, new)| old.node() != new.node()));
    moves.first()?;
    Some(moves.into_iter().map(|(old, new)| (editor.rewrite.replace(old, new), span_of(old)).1).collect())
}

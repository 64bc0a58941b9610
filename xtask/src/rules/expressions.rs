//! Rules for expressions.

use phast::ast::{ArraySyntax, BinaryOp};
use phast::names::Symbol;
use phast::{Child, Field, Kind, Node, Span, Syntax, typed};

use super::{Editor, span_of};

type Found = Option<Vec<Span>>;

/// The arguments of a call of this function, if none is named or unpacked.
pub fn arguments_of<'a>(editor: &Editor<'a, '_>, call: Child<'a>, function: &str) -> Option<Vec<Child<'a>>> {
    let name = editor.names.resolve(typed::Call::cast(call)?.child(Field::Expr).node()?, Symbol::Function)?;
    let list = Some(call.child(Field::Args))
        .filter(|list| list.kind() == Some(Kind::ArgList) && name.may_be(function))?;
    list.children().map(|it| Some(it).filter(|it| it.kind().is_none_or(Kind::is_expression))).collect()
}

fn brackets(array: Node<'_>) -> Found {
    let (span, first) = (array.span(), array.children().find_map(Child::span));
    Some(vec![
        Span::new(span.start, first.map_or(span.end, |it| it.start)),
        Span::new(span.end - 1, span.end),
    ])
}

pub fn short_arrays<'a>(editor: &mut Editor<'a, '_>, node: Node<'a>, _: &[Node<'a>]) -> Found {
    let Syntax::Array { flags: ArraySyntax::Long, items } = node.syntax() else { return None };
    editor.rewrite.replace(node, editor.build.node(Syntax::Array { flags: ArraySyntax::Short, items }));
    brackets(node)
}

pub fn short_lists<'a>(editor: &mut Editor<'a, '_>, node: Node<'a>, _: &[Node<'a>]) -> Found {
    node.flags().filter(|&it: &ArraySyntax| it == ArraySyntax::List)?;
    editor.rewrite.set_flags(node, ArraySyntax::Short);
    brackets(node)
}

pub fn strict_comparison<'a>(editor: &mut Editor<'a, '_>, node: Node<'a>, _: &[Node<'a>]) -> Found {
    let Syntax::BinaryOp { flags: BinaryOp::IsEqual, left, right } = node.syntax() else { return None };
    right.bytes()?;
    editor
        .rewrite
        .replace(node, editor.build.node(Syntax::BinaryOp { flags: BinaryOp::IsIdentical, left, right }));
    Some(vec![Span::new(span_of(left).end, span_of(right).start)])
}

pub fn str_contains<'a>(editor: &mut Editor<'a, '_>, node: Node<'a>, _: &[Node<'a>]) -> Found {
    let Syntax::BinaryOp { flags: BinaryOp::IsNotIdentical, left, right } = node.syntax() else {
        return None;
    };
    let arguments =
        arguments_of(editor, left, "strpos").filter(|it| it.len() == 2 && right.text() == b"false")?;
    editor.rewrite.replace(node, editor.build.call("str_contains", arguments));
    Some(vec![node.span()])
}

/// `isset($a) ? $a : $b` becomes `$a ?? $b`.
pub fn null_coalescing<'a>(editor: &mut Editor<'a, '_>, node: Node<'a>, _: &[Node<'a>]) -> Found {
    let Syntax::Conditional { cond, true_, false_, .. } = node.syntax() else { return None };
    let tested = typed::Isset::cast(cond)?.child(Field::Var);
    (tested.text() == true_.text()).then_some(())?;
    editor.rewrite.replace(
        node,
        editor.build.node(Syntax::BinaryOp { flags: BinaryOp::Coalesce, left: true_, right: false_ }),
    );
    Some(vec![node.span()])
}

/// `$a = $a . $b` becomes `$a .= $b`.
pub fn compound_assignment<'a>(editor: &mut Editor<'a, '_>, node: Node<'a>, _: &[Node<'a>]) -> Found {
    let Syntax::Assign { var, expr } = node.syntax() else { return None };
    let Syntax::BinaryOp { flags: flags @ (BinaryOp::Concat | BinaryOp::Add), left, right } =
        expr.node()?.syntax()
    else {
        return None;
    };
    (var.kind() == Some(Kind::Var) && var.text() == left.text()).then_some(())?;
    editor.rewrite.replace(node, editor.build.node(Syntax::AssignOp { flags, var, expr: right }));
    Some(vec![node.span()])
}

pub fn rename_variable<'a>(editor: &mut Editor<'a, '_>, node: Node<'a>, _: &[Node<'a>]) -> Found {
    let name = Some(node.child(Field::Name)).filter(|name| name.bytes() == Some(b"key"))?;
    matches!(node.kind(), Kind::Var | Kind::Param | Kind::ClosureVar).then_some(())?;
    editor.rewrite.replace(name, editor.build.string("renamedKey"));
    Some(vec![if node.text().starts_with(b"${") { node.span() } else { span_of(name) }])
}

pub fn wrap_output<'a>(editor: &mut Editor<'a, '_>, node: Node<'a>, _: &[Node<'a>]) -> Found {
    let value = typed::Echo::cast(node)?
        .child(Field::Expr)
        .node()
        .filter(|it| matches!(it.kind(), Kind::Var | Kind::Dim | Kind::Prop))?;
    editor.rewrite.replace(value, editor.build.call("escape", [value.into()]));
    Some(Vec::new())
}

pub fn add_argument<'a>(editor: &mut Editor<'a, '_>, node: Node<'a>, _: &[Node<'a>]) -> Found {
    arguments_of(editor, node.into(), "in_array").filter(|it| it.len() == 2)?;
    editor.rewrite.append(node.child(Field::Args), editor.build.constant("true"));
    Some(Vec::new())
}

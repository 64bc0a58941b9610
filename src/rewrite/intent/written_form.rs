//! Gives edited nodes a shape that PHP can write.

use crate::ast::{BinaryOp, Builder, Child, Field, Kind, Node, Syntax, UnaryOp, Value};

/// What is left of a node whose last item, or whose only list, was removed. `use A;` without `A` is nothing.
pub(super) fn remainder(node: Node<'_>) -> Child<'_> {
    use Kind::*;
    let lacks = |field| node.child(field).is_null();
    let is_nothing = match node.kind() {
        TypeUnion | TypeIntersection if node.children().len() <= 1 => {
            return node.children().next().unwrap_or_default();
        }
        NameList | AttributeList | AttributeGroup | ClosureUses | ExprList | TraitAdaptations | Use
        | PropDecl | ClassConstDecl | If => node.children().len() == 0,
        ConstDecl => node.nodes().all(|item| item.kind() == AttributeList),
        PropGroup => lacks(Field::Props),
        ClassConstGroup => lacks(Field::Const),
        GroupUse => lacks(Field::Uses),
        UseTrait => lacks(Field::Traits),
        _ => false,
    };
    if is_nothing { Child::NULL } else { node.into() }
}

/// No literal is negative, or not a number.
pub(super) fn as_expression<'a>(build: Builder<'a>, scalar: Child<'a>) -> Child<'a> {
    let negated = |expr| build.node(Syntax::UnaryOp { flags: UnaryOp::Minus, expr });
    match scalar.value() {
        Value::Int(i64::MIN) => build.node(Syntax::BinaryOp {
            flags: BinaryOp::Sub,
            left: negated(build.int(i64::MAX)),
            right: build.int(1),
        }),
        Value::Int(value @ ..0) => negated(build.int(-value)),
        Value::Float(value) if value.is_nan() => build.constant("\\NAN"),
        Value::Float(value) if value.is_sign_negative() => negated(build.float(-value)),
        _ => scalar,
    }
}

//! The placeholders of `f(...)` and `f(?, 1)`, which AST versions before 130 do not show.

use crate::ast::{Child, Field, Kind, Node, Placeholder};

/// Whether an argument is `?`, `...` or `name: ?`.
pub(crate) fn is_placeholder(argument: Child<'_>) -> bool {
    let is_named = argument.kind() == Some(Kind::NamedArg);
    let value = if is_named { argument.child(Field::Expr) } else { argument };
    value.kind() == Some(Kind::PlaceholderArg)
}

/// Whether a list of arguments is `(...)` and no more.
pub(crate) fn is_first_class_callable(arguments: Child<'_>) -> bool {
    let only = arguments.children().next().filter(|_| arguments.children().len() == 1);
    only.and_then(Child::node).and_then(Node::flags) == Some(Placeholder::Variadic)
}

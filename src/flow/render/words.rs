//! The words that the formats share.

use std::fmt::{self, Display, Write};

use crate::ast::{Child, IncludeKind, Syntax};
use crate::flow::{Access, Literal, Marks, Mode, OpKind, Operand, Operation, Role, Term};
use crate::names::{Names, Symbol};
use crate::source::{OneLine, Precision, format_float};

/// A literal as `var_export` writes it, but on one line.
pub(super) fn literal(literal: Literal<'_>) -> impl Display {
    let string = |f: &mut fmt::Formatter<'_>, bytes: &[u8]| {
        f.write_char('\'')?;
        for piece in bytes.split_inclusive(|byte| b"'\\".contains(byte)) {
            match piece {
                [text @ .., last @ (b'\'' | b'\\')] => write!(f, "{}\\{}", OneLine(text), char::from(*last)),
                _ => OneLine(piece).fmt(f),
            }?;
        }
        f.write_char('\'')
    };
    fmt::from_fn(move |f| match literal {
        Literal::Null => f.write_str("NULL"),
        Literal::Bool(value) => value.fmt(f),
        Literal::Int(value) => value.fmt(f),
        Literal::Float(value) => {
            let text = format_float(value, Precision::EXACT);
            write!(f, "{text}{}", if text.bytes().all(|byte| byte.is_ascii_digit()) { ".0" } else { "" })
        }
        Literal::Bytes(bytes) => string(f, bytes),
        Literal::Name(name) => string(f, &name.to_vec()),
    })
}

pub(super) fn term(term: Term<'_>) -> impl Display {
    fmt::from_fn(move |f| match term {
        Term::Literal(value) => write!(f, "LITERAL({})", literal(value)),
        Term::Value(value) => {
            write!(f, "Var#{}", value.index() + 1)?;
            value.variable().map_or(Ok(()), |variable| write!(f, "<${}>", OneLine(variable.name())))
        }
        Term::Bound(variable) => {
            let scopes = [
                (Marks::THIS, "this<"),
                (Marks::REQUEST, "request<"),
                (Marks::GLOBAL, "global<&"),
                (Marks::STATIC, "static<&"),
                (Marks::REFERENCED | Marks::CAPTURED, "local<&"),
            ];
            let scope = scopes.iter().find(|(marks, _)| variable.marks().intersects(*marks));
            write!(f, "{}${}>", scope.map_or("local<", |(_, scope)| scope), OneLine(variable.name()))
        }
    })
}

/// What stands before an operand, as it does in PHP.
pub(super) fn prefix(operand: &Operand<'_>) -> &'static str {
    match (operand.access, operand.role, operand.term) {
        (Access::Spread, ..) => "...",
        (Access::Reference, Role::Values, _) | (Access::Reference, _, Term::Value(_)) => "&",
        _ => "",
    }
}

/// The operands, each with its index if its role is a list. A key or a name has that of its item.
pub(super) fn indexed(operation: Operation<'_>) -> impl Iterator<Item = (Operand<'_>, Option<usize>)> {
    let (mut items, mut updates, mut scope) = (0.., 0.., 0..);
    operation.operands().map(move |operand| {
        use Role::*;
        let index = match operand.role {
            Args | Placeholders | Values | List | Vars | Exprs | UseVars | Cases | ArmConditions => {
                items.next()
            }
            Keys | ArgNames => Some(items.start),
            Updated => updates.next(),
            Scope => scope.next(),
            Previous => Some(updates.start),
            _ => None,
        };
        (operand, index)
    })
}

/// What an operation says besides its kind and its operands.
pub(super) fn detail(operation: Operation<'_>) -> Option<(&'static str, &'static str)> {
    Some(match (operation.kind(), operation.mode()) {
        (OpKind::Include(IncludeKind::Include), _) => ("type", "include"),
        (OpKind::Include(IncludeKind::IncludeOnce), _) => ("type", "include_once"),
        (OpKind::Include(IncludeKind::Require), _) => ("type", "require"),
        (OpKind::Include(IncludeKind::RequireOnce), _) => ("type", "require_once"),
        (_, Mode::Read) => return None,
        (_, mode) => ("mode", mode.name()),
    })
}

/// A type or a class, with its names resolved. No type is `mixed`.
pub(super) fn declared_type<'a>(declared: Child<'a>, names: &Names<'a>) -> String {
    let Some(node) = declared.node() else { return "mixed".into() };
    let joined =
        |separator| Vec::from_iter(node.children().map(|part| declared_type(part, names))).join(separator);
    match node.syntax() {
        Syntax::NullableType { type_ } => format!("?{}", declared_type(type_, names)),
        Syntax::TypeUnion { .. } => joined("|"),
        Syntax::TypeIntersection { .. } => joined("&"),
        Syntax::Type { flags } => flags.keyword().into(),
        _ => {
            let name = names.resolve(node, Symbol::Class).map(|name| name.full.to_vec());
            OneLine(&name.unwrap_or_default()).to_string()
        }
    }
}

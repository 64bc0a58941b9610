//! Graphs as JSON, for other tools. Blocks and values are numbered as in the text format.

use std::fmt::Display;
use std::io::{self, Write};

use super::words;
use crate::dump::json::push_bytes;
use crate::flow::{
    Access, Block, Edge, Function, FunctionKind, Literal, Operand, Operation, Term, Value, Variable,
};
use crate::source::Span;

pub(super) fn write(functions: &[Function<'_>], out: &mut impl Write) -> io::Result<()> {
    array(functions.iter().copied(), out, function)
}

fn function(function: Function<'_>, out: &mut impl Write) -> io::Result<()> {
    let (index, kind, node) = (function.index(), kind_name(function.kind()), function.node());
    write!(
        out,
        r#"{{"id":{index},"kind":"{kind}","parent":{},"name":"#,
        or_null(function.parent().map(Function::index))
    )?;
    string(&function.name(), out)?;
    write!(out, r#",{},"variables":"#, place(node.line(), node.span()))?;
    array(function.variables(), out, variable)?;
    write!(out, r#","blocks":"#)?;
    array(function.blocks(), out, block)?;
    write!(out, r#","values":"#)?;
    array(function.values(), out, value)?;
    write!(out, "}}")
}

fn variable(variable: Variable<'_>, out: &mut impl Write) -> io::Result<()> {
    write!(out, r#"{{"name":"#)?;
    string(variable.name(), out)?;
    write!(out, r#","bound":{},"marks":"#, variable.is_bound())?;
    array(variable.marks().iter_names(), out, |(name, _), out| {
        write!(out, "\"{}\"", name.to_ascii_lowercase())
    })?;
    write!(out, "}}")
}

fn block(block: Block<'_>, out: &mut impl Write) -> io::Result<()> {
    write!(out, r#"{{"id":{},"predecessors":"#, block.index() + 1)?;
    array(block.predecessors(), out, |from, out| write!(out, "{}", from.index() + 1))?;
    write!(out, r#","edges":"#)?;
    array(block.edges(), out, |(edge, to), out| match edge {
        Edge::Case(index) => write!(out, r#"{{"to":{},"when":"case","case":{index}}}"#, to.index() + 1),
        _ => write!(out, r#"{{"to":{},"when":"{}"}}"#, to.index() + 1, edge_name(edge)),
    })?;
    write!(out, r#","phis":"#)?;
    array(block.phis(), out, operation)?;
    write!(out, r#","operations":"#)?;
    array(block.operations(), out, operation)?;
    write!(out, "}}")
}

fn operation(operation: Operation<'_>, out: &mut impl Write) -> io::Result<()> {
    let (name, place) = (operation.kind().name(), place(operation.line(), operation.span()));
    write!(out, r#"{{"id":{},"op":"{name}",{place},"canThrow":{}"#, id_of(operation), operation.can_throw())?;
    if let Some((key, word)) = words::detail(operation) {
        write!(out, r#","{key}":"{word}""#)?;
    }
    if let Some(function) = operation.declared_function() {
        write!(out, r#","function":{}"#, function.index())?;
    }
    write!(out, r#","operands":"#)?;
    array(operation.operands(), out, operand)?;
    write!(out, "}}")
}

fn operand(operand: Operand<'_>, out: &mut impl Write) -> io::Result<()> {
    write!(out, r#"{{"role":"{}","access":"{}","#, operand.role.name(), access_name(operand.access))?;
    match operand.term {
        Term::Value(value) => write!(out, r#""value":{}"#, value.index() + 1),
        Term::Bound(variable) => write!(out, r#""bound":"#).and_then(|()| string(variable.name(), out)),
        Term::Literal(value) => write!(out, r#""literal":"#).and_then(|()| literal(value, out)),
    }?;
    write!(out, "}}")
}

fn literal(literal: Literal<'_>, out: &mut impl Write) -> io::Result<()> {
    match literal {
        Literal::Null => write!(out, "null"),
        Literal::Bool(_) | Literal::Int(_) => write!(out, "{}", words::literal(literal)),
        Literal::Float(value) => out.write_all(crate::dump::json::float(value).as_bytes()),
        Literal::Bytes(bytes) => string(bytes, out),
        Literal::Name(name) => string(&name.to_vec(), out),
    }
}

fn value(value: Value<'_>, out: &mut impl Write) -> io::Result<()> {
    write!(out, r#"{{"id":{},"definition":{}"#, value.index() + 1, or_null(value.definition().map(id_of)))?;
    if let Some(variable) = value.variable() {
        write!(out, r#","variable":"#)?;
        string(variable.name(), out)?;
    }
    write!(out, r#","uses":"#)?;
    array(value.uses(), out, |user, out| write!(out, "{}", id_of(user)))?;
    write!(out, "}}")
}

/// From 1 in each function. The entry has no phis.
fn id_of(operation: Operation<'_>) -> usize {
    let first = operation.block().function().entry().operations().next().map_or(0, Operation::sequence);
    (operation.sequence() - first) as usize + 1
}

fn array<T, W: Write>(
    items: impl Iterator<Item = T>,
    out: &mut W,
    item: impl Fn(T, &mut W) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, next) in items.enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        item(next, out)?;
    }
    out.write_all(b"]")
}

fn string(bytes: &[u8], out: &mut impl Write) -> io::Result<()> {
    let mut text = Vec::with_capacity(bytes.len() + 2);
    push_bytes(&mut text, bytes);
    out.write_all(&text)
}

fn place(line: u32, Span { start, end }: Span) -> impl Display {
    std::fmt::from_fn(move |f| write!(f, r#""line":{line},"start":{start},"end":{end}"#))
}

fn or_null(number: Option<usize>) -> String {
    number.map_or("null".into(), |number| number.to_string())
}

fn kind_name(kind: FunctionKind) -> &'static str {
    match kind {
        FunctionKind::Main => "main",
        FunctionKind::Function => "function",
        FunctionKind::Method => "method",
        FunctionKind::Closure => "closure",
        FunctionKind::ArrowFunction => "arrowFunction",
        FunctionKind::Hook => "hook",
    }
}

fn edge_name(edge: Edge) -> &'static str {
    match edge {
        Edge::Jump => "jump",
        Edge::True => "true",
        Edge::False => "false",
        Edge::Case(_) => "case",
        Edge::Default => "default",
        Edge::Exception => "exception",
    }
}

fn access_name(access: Access) -> &'static str {
    match access {
        Access::Read => "read",
        Access::Define => "define",
        Access::Modify => "modify",
        Access::Reference => "reference",
        Access::Spread => "spread",
    }
}

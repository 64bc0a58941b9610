//! The layout of php-cfg's text printer.

use std::io::{self, Write};

use super::words;
use crate::ast::Field;
use crate::flow::{Block, Coverage, Edge, Function, FunctionKind, OpKind, Operand, Operation, Role};
use crate::source::OneLine;

pub(super) fn write<'s>(
    functions: &[Function<'s>],
    coverage: Option<&Coverage<'s>>,
    out: &mut impl Write,
) -> io::Result<()> {
    for (index, &function) in functions.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        if function.kind() != FunctionKind::Main {
            let returned = words::declared_type(function.node().child(Field::ReturnType), function.names());
            writeln!(out, "Function '{}': {returned}", OneLine(&function.name()))?;
        }
        function
            .blocks()
            .try_for_each(|block| write_block(block, coverage.and_then(|it| it.of(block)), out))?;
    }
    Ok(())
}

fn write_block(block: Block<'_>, covered: Option<bool>, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}{block:?}", if block.index() == 0 { "" } else { "\n" })?;
    covered.into_iter().try_for_each(|covered| writeln!(out, "    covered: {covered}"))?;
    block.predecessors().try_for_each(|parent| writeln!(out, "    Parent: {parent:?}"))?;
    if let Some(handler) = block.handler() {
        writeln!(out, "    catchTarget: {handler:?}")?;
    }
    for phi in block.phis() {
        for (position, operand) in phi.operands().enumerate() {
            let before = ["    ", " = Phi(", ", "][position.min(2)];
            write!(out, "{before}{}", words::term(operand.term))?;
        }
        writeln!(out, ")")?;
    }
    block.operations().try_for_each(|operation| write_operation(operation, out))?;
    let cases = if block.terminator().kind() == OpKind::MatchTable { "armBlocks" } else { "targets" };
    block.edges().try_for_each(|(edge, target)| match edge {
        Edge::Jump => writeln!(out, "        target: {target:?}"),
        Edge::True => writeln!(out, "        if: {target:?}"),
        Edge::False => writeln!(out, "        else: {target:?}"),
        Edge::Case(index) => writeln!(out, "        {cases}[{index}]: {target:?}"),
        Edge::Default => writeln!(out, "        default: {target:?}"),
        Edge::Exception => Ok(()),
    })
}

fn write_operation(operation: Operation<'_>, out: &mut impl Write) -> io::Result<()> {
    write!(out, "    {}", operation.kind().name())?;
    match operation.declared_function() {
        Some(function) => writeln!(out, "<'{}'>", OneLine(&function.name())),
        None => writeln!(out),
    }?;
    if let Some((key, word)) = words::detail(operation) {
        writeln!(out, "        {key}: {word}")?;
    }
    let (node, names) = (operation.node(), operation.block().function().names());
    match operation.kind() {
        OpKind::Param => {
            writeln!(out, "        declaredType: {}", words::declared_type(node.child(Field::Type), names))?
        }
        OpKind::Array => write_keys(operation, out)?,
        _ => {}
    }
    let mut others = words::indexed(operation).filter(|(operand, _)| operand.role != Role::Keys);
    others.try_for_each(|(operand, index)| write_operand(&operand, index, out))?;
    if matches!(operation.kind(), OpKind::Class | OpKind::Interface) {
        if !node.child(Field::Extends).is_null() {
            writeln!(out, "        extends: {}", words::declared_type(node.child(Field::Extends), names))?;
        }
        let key = if operation.kind() == OpKind::Class { "implements" } else { "extends" };
        for (index, interface) in node.child(Field::Implements).children().enumerate() {
            writeln!(out, "        {key}[{index}]: {}", words::declared_type(interface, names))?;
        }
    }
    Ok(())
}

/// All keys come first, with `NULL` for an element that has none.
fn write_keys(array: Operation<'_>, out: &mut impl Write) -> io::Result<()> {
    let mut keyed = None;
    words::indexed(array).try_for_each(|(operand, index)| match (operand.role, index) {
        (Role::Keys, _) => {
            keyed = index;
            write_operand(&operand, index, out)
        }
        (Role::Values, Some(position)) if keyed != index => writeln!(out, "        keys[{position}]: NULL"),
        _ => Ok(()),
    })
}

fn write_operand(operand: &Operand<'_>, index: Option<usize>, out: &mut impl Write) -> io::Result<()> {
    write!(out, "        {}", operand.role.name())?;
    if let Some(index) = index {
        write!(out, "[{index}]")?;
    }
    writeln!(out, ": {}{}", words::prefix(operand), words::term(operand.term))
}

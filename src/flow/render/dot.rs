//! A drawing for people, in Graphviz's language: one short line for each operation.

use std::fmt::Write as _;
use std::io::{self, Write};

use super::words;
use crate::flow::{Access, Block, Coverage, Edge, Function, OpKind, Operation, Role, Term};
use crate::source::OneLine;

/// In characters. A longer line is cut, since Graphviz would make the block as wide.
const WIDEST: usize = 72;

pub(super) fn write<'s>(
    functions: &[Function<'s>],
    file: &[u8],
    coverage: Option<&Coverage<'s>>,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "digraph cfg {{")?;
    writeln!(out, "  graph [fontname=Helvetica, labeljust=l, style=rounded, color=gray60];")?;
    writeln!(out, "  node [shape=box, fontname=Courier, fontsize=10, style=filled, fillcolor=gray97];")?;
    writeln!(out, "  edge [fontname=Helvetica, fontsize=10];")?;
    writeln!(out, "  label=\"{}\"; labelloc=t;", escaped(&OneLine(file).to_string()))?;
    for &function in functions {
        writeln!(out, "  subgraph cluster_{} {{", function.index())?;
        writeln!(out, "    label=\"{}\";", escaped(&cut(OneLine(&function.name()).to_string())))?;
        function
            .blocks()
            .try_for_each(|block| write_block(block, coverage.and_then(|it| it.of(block)), out))?;
        writeln!(out, "  }}")?;
    }
    writeln!(out, "}}")
}

fn write_block(block: Block<'_>, covered: Option<bool>, out: &mut impl Write) -> io::Result<()> {
    let id = |block: Block<'_>| format!("f{}_{}", block.function().index(), block.index() + 1);
    let (word, style) = match covered {
        Some(true) => (": run", ", fillcolor=palegreen"),
        Some(false) => (": NOT RUN", ", fillcolor=lightpink, style=\"filled,dashed\""),
        None => ("", ""),
    };
    write!(out, "    {} [label=\"{block:?}  line {}{word}\\l\"", id(block), block.line())?;
    let operations = block.operations().filter(|operation| operation.kind() != OpKind::Jump);
    // A string for each line, since Graphviz limits the length of one.
    for text in block.phis().flat_map(wrapped).chain(operations.map(line)) {
        write!(out, "\n      + \"  {}\\l\"", escaped(&cut(text)))?;
    }
    writeln!(out, "{style}];")?;
    let mut cases = block.terminator().operands().skip(1);
    for (edge, target) in block.edges() {
        let (label, style) = match edge {
            Edge::Jump => (String::new(), ""),
            Edge::True => ("true".into(), ", color=darkgreen, fontcolor=darkgreen"),
            Edge::False => ("false".into(), ", color=firebrick, fontcolor=firebrick"),
            Edge::Case(index) => {
                (cases.next().map_or(format!("exit {index}"), |case| cut(short(case.term))), "")
            }
            Edge::Default => ("default".into(), ""),
            Edge::Exception => ("throws".into(), ", style=dashed, color=gray40, fontcolor=gray40"),
        };
        writeln!(out, "    {} -> {} [label=\"{}\"{style}];", id(block), id(target), escaped(&label))?;
    }
    Ok(())
}

/// A phi shows all its inputs, since their places say which block each comes from.
fn wrapped(phi: Operation<'_>) -> Vec<String> {
    let (mut lines, mut line) =
        (Vec::new(), phi.term(Role::Result).map(short).unwrap_or_default() + " = Phi");
    for (index, input) in phi.terms(Role::Vars).map(short).enumerate() {
        line += if index > 0 { "," } else { "" };
        if line.chars().count() + input.chars().count() + 2 > WIDEST {
            lines.push(std::mem::replace(&mut line, "   ".into()));
        }
        _ = write!(line, " {input}");
    }
    lines.push(line);
    lines
}

/// `$a#2 = Plus $a#1, 1`. A result that nothing uses is left out.
fn line(operation: Operation<'_>) -> String {
    let is_unused = |term: Term<'_>| {
        term.value().is_some_and(|value| value.variable().is_none() && value.uses().next().is_none())
    };
    // An include defines every variable, and all those would push it off the line.
    let is_by_name = operation.term(Role::Scope).is_some();
    let outputs =
        operation.operands().filter(|operand| operand.access == Access::Define && !is_unused(operand.term));
    let (later, outputs): (Vec<_>, Vec<_>) =
        outputs.partition(|operand| is_by_name && operand.role == Role::Updated);
    let mut line = Vec::from_iter(outputs.iter().take(WIDEST).map(|operand| short(operand.term))).join(", ");
    let name = operation.kind().name();
    line += if line.is_empty() { "" } else { " = " };
    line += name
        .split_once('_')
        .filter(|(group, _)| *group != "Iterator")
        .map_or(name, |(_, rest)| rest.trim_start_matches("BinaryOp_"));
    if let Some(function) = operation.declared_function() {
        _ = write!(line, " {}", OneLine(&function.name()));
    }
    if let Some((_, word)) = words::detail(operation) {
        _ = write!(line, " ({word})");
    }
    let mut separator = " ";
    let inputs = operation
        .operands()
        .filter(|operand| operand.access != Access::Define && operand.role != Role::Scope);
    for operand in inputs.take(WIDEST) {
        _ = write!(line, "{separator}{}{}", words::prefix(&operand), short(operand.term));
        separator = match operand.role {
            Role::Keys => " => ",
            Role::ArgNames => ": ",
            _ => ", ",
        };
    }
    for (index, operand) in later.iter().take(WIDEST).enumerate() {
        _ = write!(line, "{}{}", if index == 0 { "; sets " } else { ", " }, short(operand.term));
    }
    line
}

fn short(term: Term<'_>) -> String {
    match (term, term.variable()) {
        (Term::Literal(literal), _) => words::literal(literal).to_string(),
        (Term::Value(value), Some(variable)) => {
            format!("${}#{}", OneLine(variable.name()), value.index() + 1)
        }
        (Term::Value(value), None) => format!("#{}", value.index() + 1),
        (Term::Bound(_), _) => words::term(term).to_string(),
    }
}

fn cut(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(WIDEST) {
        text.replace_range(end.., "…");
    }
    text
}

/// Graphviz reads entities such as `&lt;` even in a quoted string.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

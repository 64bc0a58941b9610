//! What a line of a report stands for.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use foldhash::HashSet;

use crate::ast::{Child, Field, Kind, Node};
use crate::flow::{OpKind, Operation};
use crate::source::{ColumnUnit, Lines, Span};

/// A report, by groups of lines: it has one answer for all the lines of a statement.
pub(super) struct Groups<'s> {
    positions: Lines<'s>,
    /// For each line, the first of its group.
    firsts: Vec<u32>,
    pub reported: HashSet<u32>,
    /// Those that PHP also counts for something that is no operation.
    pub stray: HashSet<u32>,
    /// The lines of `case` and `finally`, whose instructions PHP may count elsewhere.
    heads: HashSet<u32>,
}

impl<'s> Groups<'s> {
    pub fn new(root: Node<'_>, source: &'s [u8], lines: &BTreeMap<u32, bool>) -> Self {
        let positions = Lines::new(source, ColumnUnit::Bytes);
        let mut firsts = Vec::from_iter(0..=positions.position(source.len() as u32).line);
        let ends = |span| RangeInclusive::into_inner(lines_of(span, &positions));
        for node in root.descendants() {
            let (first, last) = ends(node.span());
            if !holds_statements(node.kind()) && firsts[last as usize] != firsts[first as usize] {
                let group = firsts[first as usize];
                firsts[first as usize..=last as usize].fill(group);
            }
            // The inside of a closure is counted for itself.
            let body = node
                .child(Field::Stmts)
                .span()
                .filter(|_| matches!(node.kind(), Kind::Closure | Kind::Method));
            body.map(ends)
                .into_iter()
                .flat_map(|(first, last)| first + 1..last)
                .for_each(|line| firsts[line as usize] = line);
        }
        let group = |line: u32| firsts.get(line as usize).copied();
        let reported =
            lines.iter().filter(|(_, has_run)| **has_run).filter_map(|(line, _)| group(*line)).collect();
        let heads = root.descendants().filter_map(|node| match node.kind() {
            Kind::SwitchCase => Some(node.span()),
            Kind::Try => node.child(Field::Finally).span(),
            _ => None,
        });
        let heads = HashSet::from_iter(heads.map(|span| positions.position(span.start).line));
        let stray = stray_lines(root, &positions)
            .into_iter()
            .flatten()
            .chain(heads.iter().copied())
            .filter_map(group)
            .collect();
        Self { positions, firsts, reported, stray, heads }
    }

    /// Whether PHP is sure to count the line of an operation when it runs.
    pub fn has_instruction(&self, operation: Operation<'_>) -> bool {
        !operation.declares()
            && !matches!(
                operation.node().kind(),
                Kind::Try | Kind::StmtList | Kind::Switch | Kind::SwitchCase
            )
            && !self.heads.contains(&operation.line())
    }

    /// Those that a report may count an operation in.
    pub fn of(&self, operation: Operation<'_>) -> impl Iterator<Item = u32> {
        let node = operation.node();
        let own = match node.kind() {
            // A statement with a body is counted on the lines of its head.
            Kind::Foreach => node.child(Field::Expr).span(),
            Kind::Catch => node.child(Field::Class).span(),
            kind if holds_statements(kind) => node.child(Field::Cond).span(),
            _ => Some(node.span()),
        };
        let lines =
            own.map(|span| self.positions.position(span.start).line).into_iter().chain([operation.line()]);
        let is_counted = !operation.declares() && operation.kind() != OpKind::Jump;
        lines.filter(move |_| is_counted).filter_map(|line| self.firsts.get(line as usize).copied())
    }
}

fn holds_statements(kind: Kind) -> bool {
    use Kind::*;
    is_branching(kind)
        || matches!(kind, StmtList | While | Foreach | Namespace | Declare | FuncDecl | Class | Method)
}

/// The constructs that end with the code of their last part. The other loops end on the line of their head.
fn is_branching(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, If | IfElem | Try | CatchList | Catch | For | DoWhile | Switch | SwitchList | SwitchCase)
}

fn lines_of(span: Span, positions: &Lines<'_>) -> RangeInclusive<u32> {
    positions.position(span.start).line..=positions.position(span.end.saturating_sub(1).max(span.start)).line
}

/// An instruction that ends a construct gets the last line that was compiled, which may lie in a branch that was not taken.
fn stray_lines(root: Node<'_>, positions: &Lines<'_>) -> Vec<RangeInclusive<u32>> {
    let line = |offset| positions.position(offset).line;
    let all = |span| lines_of(span, positions);
    let head = |node: Node<'_>, last: Field| {
        line(node.span().start)..=line(node.child(last).span().map_or(node.span().start, |span| span.end))
    };
    let labels = root.descendants().filter(|node| node.kind() == Kind::Label).map(|label| label.span().start);
    let mut labels = Vec::from_iter(labels);
    labels.sort_unstable();
    let has_label = |Span { start, end }| {
        labels.get(labels.partition_point(|&at| at < start)).is_some_and(|&at| at < end)
    };

    let mut stray = Vec::new();
    for node in root.descendants() {
        match node.kind() {
            Kind::Break | Kind::Continue | Kind::Goto => stray.push(all(node.span())),
            // Each is tested on its own line, where the graph may have one table.
            Kind::SwitchCase => stray.push(head(node, Field::Cond)),
            // The jump at the end of a body has the line of the head, which a `goto` passes by.
            Kind::IfElem | Kind::While if has_label(node.span()) => stray.push(head(node, Field::Cond)),
            Kind::Foreach if has_label(node.span()) => stray.push(head(node, Field::Value)),
            Kind::For if has_label(node.span()) => stray.push(
                line(node.span().start)..=node.child(Field::Stmts).span().map_or(0, |it| line(it.start)),
            ),
            _ => {}
        }
        let is_left_by_jump = |body: &Child<'_>| match node.kind() {
            Kind::Try | Kind::Catch => body.kind() == Some(Kind::StmtList),
            Kind::If => body.span().map(|span| span.end) != Some(node.span().end),
            Kind::For => node.child(Field::Cond).is_null(),
            _ => false,
        };
        let ends = node.children().filter(is_left_by_jump).filter_map(Child::node).map(last_statement);
        let ends = ends.chain((node.kind() == Kind::Switch).then(|| last_statement(node)));
        stray.extend(ends.filter(|&(_, is_nested)| is_nested).map(|(last, _)| all(last.span())));
    }
    stray
}

/// With whether it lies in a further construct.
fn last_statement(body: Node<'_>) -> (Node<'_>, bool) {
    let (mut pending, mut last) = (vec![(body, false)], (body, false));
    while let Some((node, is_nested)) = pending.pop() {
        let is_nested = match node.kind() {
            Kind::StmtList => is_nested,
            Kind::IfElem if node == body => false,
            kind if is_branching(kind) => true,
            Kind::Foreach | Kind::While => break,
            _ => {
                last = (node, is_nested);
                break;
            }
        };
        pending.extend(node.nodes().map(|inner| (inner, is_nested)));
    }
    last
}

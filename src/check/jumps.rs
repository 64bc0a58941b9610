//! `break`, `continue` and `goto`.

use foldhash::HashMap;

use super::checker::{Checker, Site};
use crate::ast::typed::{Expr, Label};
use crate::ast::{Child, Field, Kind, Node, Value};
use crate::source::{Feature, Span, message};

/// The jumps of one function.
#[derive(Default)]
pub(super) struct Jumps<'a> {
    /// The loops and switches around the present statement, the innermost last.
    loops: Vec<Node<'a>>,
    /// The innermost `try` whose `finally` block has the present statement.
    pub finally: Option<Node<'a>>,
    labels: HashMap<&'a [u8], Destination<'a>>,
    /// Checked at the end of the function: each `goto`, and each `break` or `continue` that leaves a `finally` block.
    pending: Vec<(Node<'a>, Option<Node<'a>>)>,
}

#[derive(Clone, Copy)]
struct Destination<'a> {
    site: Site,
    innermost_loop: Option<Span>,
    finally: Option<Node<'a>>,
}

fn is_in_finally(span: Span, statement: Node<'_>) -> bool {
    statement.child(Field::Finally).span().is_some_and(|block| block.contains(span))
}

impl<'a> Checker<'a> {
    pub(super) fn inside_loop(&mut self, statement: Node<'a>, body: impl FnOnce(&mut Self)) {
        self.function.jumps.loops.push(statement);
        body(self);
        self.function.jumps.loops.pop();
    }

    pub(super) fn break_or_continue(&mut self, node: Node<'a>, depth: Option<Expr<'a>>) {
        let (word, span) = (if node.kind() == Kind::Break { "break" } else { "continue" }, node.span());
        let levels = match Child::from(depth).value() {
            Value::Null => 1,
            Value::Int(levels @ 1..) if self.has(Feature::JumpLevelsAreShort) => {
                (levels as i32).max(1) as usize
            }
            Value::Int(levels @ 1..) => levels as usize,
            Value::Node(_) => return self.fault(message::jump_level_not_literal(word), span),
            _ => return self.fault(message::jump_level_not_positive(word), span),
        };
        let jumps = &mut self.function.jumps;
        let Some(outer_loops) = jumps.loops.len().checked_sub(levels) else {
            let fault = if jumps.loops.is_empty() {
                message::jump_outside_loop(word)
            } else {
                message::jump_too_many_levels(word, levels)
            };
            return self.fault(fault, span);
        };
        let target = jumps.loops[outer_loops];
        if jumps.finally.is_some_and(|statement| !is_in_finally(target.span(), statement)) {
            jumps.pending.push((node, jumps.finally));
        }
        if node.kind() == Kind::Continue && target.kind() == Kind::Switch {
            let written = if levels == 1 { String::new() } else { format!(" {levels}") };
            let warning = match outer_loops {
                0 => message::continue_in_switch_outermost(written, levels + 1),
                _ => message::continue_in_switch(written, levels + 1),
            };
            self.fault(warning, span);
        }
    }

    pub(super) fn goto(&mut self, node: Node<'a>) {
        let jumps = &mut self.function.jumps;
        jumps.pending.push((node, jumps.finally));
    }

    pub(super) fn label(&mut self, label: Label<'a>) {
        let site = self.site_of(*label);
        let jumps = &mut self.function.jumps;
        let here = Destination {
            site,
            innermost_loop: jumps.loops.last().map(|it| it.span()),
            finally: jumps.finally,
        };
        let first = jumps.labels.entry(label.name()).or_insert(here).site;
        if first.span != site.span {
            self.conflict(message::duplicate_label(label.name()), site.span, first);
        }
    }

    pub(super) fn resolve_jumps(&mut self) {
        for (jump, finally) in std::mem::take(&mut self.function.jumps.pending) {
            let (name, span) = (jump.child(Field::Label).bytes(), jump.span());
            let fault = match name.map(|name| (name, self.function.jumps.labels.get(name))) {
                None => message::jump_out_of_finally(),
                Some((name, None)) => message::undefined_label(name),
                Some((_, Some(label)))
                    if label.innermost_loop.is_some_and(|around| !around.contains(span)) =>
                {
                    message::goto_into_loop()
                }
                Some((_, Some(label))) => {
                    let entered = label.finally.filter(|&statement| !is_in_finally(span, statement));
                    let left = finally.filter(|&statement| !is_in_finally(label.site.span, statement));
                    match [entered, left].into_iter().flatten().min_by_key(|statement| statement.span().start)
                    {
                        None => continue,
                        first if first == entered => message::jump_into_finally(),
                        _ => message::jump_out_of_finally(),
                    }
                }
            };
            self.fault_on(jump.line(), fault, span);
        }
    }
}

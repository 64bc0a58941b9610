//! Graphs as nested lists and records: the one statement of what JSON and the bindings show.

use super::words;
use crate::flow::{Block, Edge, Function, Literal, Operand, Operation, Term, Value, Variable};
use crate::source::Span;

/// Takes in the data that [`describe`] gives. A member of a record has a key, and an item of a list has none.
pub trait DataSink {
    /// A list or a record begins. Its contents follow, then [`close`](Self::close).
    fn open(&mut self, key: Option<&'static str>, is_list: bool);

    /// A value that is neither.
    fn scalar(&mut self, key: Option<&'static str>, value: Literal<'_>);

    /// The last list or record that was opened ends.
    fn close(&mut self, is_list: bool);
}

/// Reports a graph as the record that JSON has for it. Blocks and values are numbered as in the text format.
pub fn describe(function: Function<'_>, sink: &mut impl DataSink) {
    Describer(sink).record(function, Describer::function);
}

struct Describer<'k, S>(&'k mut S);

impl<S: DataSink> Describer<'_, S> {
    fn function(&mut self, function: Function<'_>) {
        self.number("id", function.index());
        self.text("kind", function.kind().name());
        self.number("parent", function.parent().map(Function::index));
        self.text("name", function.name());
        self.place(function.node().line(), function.node().span());
        self.records("variables", function.variables(), Self::variable);
        self.records("blocks", function.blocks(), Self::block);
        self.records("values", function.values(), Self::value);
    }

    fn variable(&mut self, variable: Variable<'_>) {
        self.text("name", variable.name());
        self.0.scalar(Some("bound"), Literal::Bool(variable.is_bound()));
        self.list("marks", variable.marks().names(), |this, name| {
            this.0.scalar(None, Literal::Bytes(name.as_bytes()))
        });
    }

    fn block(&mut self, block: Block<'_>) {
        self.number("id", block.index() + 1);
        self.numbers("predecessors", block.predecessors().map(|from| from.index() + 1));
        self.records("edges", block.edges(), |this, (edge, to)| {
            this.number("to", to.index() + 1);
            this.text("when", edge.name());
            if let Edge::Case(index) = edge {
                this.number("case", index);
            }
        });
        self.records("phis", block.phis(), Self::operation);
        self.records("operations", block.operations(), Self::operation);
    }

    fn operation(&mut self, operation: Operation<'_>) {
        self.number("id", id_of(operation));
        self.text("op", operation.kind().name());
        self.place(operation.line(), operation.span());
        self.0.scalar(Some("canThrow"), Literal::Bool(operation.can_throw()));
        if let Some((key, word)) = words::detail(operation) {
            self.text(key, word);
        }
        if let Some(function) = operation.declared_function() {
            self.number("function", function.index());
        }
        self.records("operands", operation.operands(), Self::operand);
    }

    fn operand(&mut self, operand: Operand<'_>) {
        self.text("role", operand.role.name());
        self.text("access", operand.access.name());
        match operand.term {
            Term::Value(value) => self.number("value", value.index() + 1),
            Term::Bound(variable) => self.text("bound", variable.name()),
            Term::Literal(literal) => self.0.scalar(Some("literal"), literal),
        }
    }

    fn value(&mut self, value: Value<'_>) {
        self.number("id", value.index() + 1);
        self.number("definition", value.definition().map(id_of));
        if let Some(variable) = value.variable() {
            self.text("variable", variable.name());
        }
        self.numbers("uses", value.uses().map(id_of));
    }

    fn place(&mut self, line: u32, Span { start, end }: Span) {
        for (key, number) in [("line", line), ("start", start), ("end", end)] {
            self.number(key, number as usize);
        }
    }

    fn number(&mut self, key: &'static str, number: impl Into<Option<usize>>) {
        self.0.scalar(Some(key), number.into().map_or(Literal::Null, |number| Literal::Int(number as i64)));
    }

    fn text(&mut self, key: &'static str, text: impl AsRef<[u8]>) {
        self.0.scalar(Some(key), Literal::Bytes(text.as_ref()));
    }

    fn numbers(&mut self, key: &'static str, numbers: impl Iterator<Item = usize>) {
        self.list(key, numbers, |this, number| this.0.scalar(None, Literal::Int(number as i64)));
    }

    fn records<T>(
        &mut self,
        key: &'static str,
        items: impl Iterator<Item = T>,
        members: impl Fn(&mut Self, T),
    ) {
        self.list(key, items, |this, item| this.record(item, &members));
    }

    fn record<T>(&mut self, item: T, members: impl Fn(&mut Self, T)) {
        self.0.open(None, false);
        members(self, item);
        self.0.close(false);
    }

    fn list<T>(&mut self, key: &'static str, items: impl Iterator<Item = T>, item: impl Fn(&mut Self, T)) {
        self.0.open(Some(key), true);
        items.for_each(|next| item(self, next));
        self.0.close(true);
    }
}

/// From 1 in each function. The entry has no phis.
fn id_of(operation: Operation<'_>) -> usize {
    let first = operation.block().function().entry().operations().next().map_or(0, Operation::sequence);
    (operation.sequence() - first) as usize + 1
}

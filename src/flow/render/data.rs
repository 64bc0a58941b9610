//! Graphs as nested lists and records: the one statement of what JSON and the bindings show.

use super::{Extras, words};
use crate::ast::Arena;
use crate::constants::Constant;
use crate::flow::{Block, Condition, Conditions, Constants, Coverage, Edge, Environment, Function};
use crate::flow::{Literal, OpKind, Operand, Operation, Role, Term, Test, Value, Variable};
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
pub fn describe<'s>(function: Function<'s>, extras: Extras<'_, 's>, sink: &mut impl DataSink) {
    let arena = Arena::new();
    let constants = function.constants(&arena, extras.environment.unwrap_or(&Environment::default()));
    let mut describer = Describer {
        sink,
        conditions: &function.conditions(),
        constants: &constants,
        coverage: extras.coverage,
    };
    describer.record(None, function, Describer::function);
}

struct Describer<'k, 's, S> {
    sink: &'k mut S,
    conditions: &'k Conditions<'s>,
    constants: &'k Constants<'s>,
    coverage: Option<&'k Coverage<'s>>,
}

impl<'s, S: DataSink> Describer<'_, 's, S> {
    fn function(&mut self, function: Function<'s>) {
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
        self.sink.scalar(Some("bound"), Literal::Bool(variable.is_bound()));
        self.list("marks", variable.marks().names(), |this, name| {
            this.sink.scalar(None, Literal::Bytes(name.as_bytes()))
        });
    }

    fn block(&mut self, block: Block<'s>) {
        self.number("id", block.index() + 1);
        self.numbers("predecessors", block.predecessors().map(|from| from.index() + 1));
        self.records("edges", block.edges(), |this, (edge, to)| {
            this.number("to", to.index() + 1);
            this.text("when", edge.name());
            if let Edge::Case(index) = edge {
                this.number("case", index);
            }
            this.conditions(this.conditions.of_edge(block, to));
        });
        self.number("dominator", self.conditions.dominators().immediate(block).map(|it| it.index() + 1));
        self.conditions(self.conditions.of_block(block));
        if let Some(coverage) = self.coverage {
            self.sink.scalar(Some("covered"), coverage.of(block).map_or(Literal::Null, Literal::Bool));
        }
        self.records("phis", block.phis(), Self::operation);
        self.records("operations", block.operations(), Self::operation);
    }

    fn conditions(&mut self, conditions: &[Condition<'s>]) {
        if !conditions.is_empty() {
            self.records("conditions", conditions.iter(), Self::condition);
        }
    }

    fn condition(&mut self, condition: &Condition<'s>) {
        self.number("value", condition.subject.index() + 1);
        condition.call.inspect(|&call| self.number("call", id_of(call)));
        self.text("test", condition.test.name());
        match &condition.test {
            Test::Truth | Test::Isset => {}
            Test::Type(name) => self.text("type", name),
            Test::InstanceOf(class) => self.record("class", *class, Self::term),
            Test::Comparison(operator, literals) => {
                self.text("op", OpKind::Binary(*operator).name());
                self.list("literals", literals.iter(), |this, &literal| this.sink.scalar(None, literal));
            }
        }
        self.sink.scalar(Some("holds"), Literal::Bool(condition.holds));
    }

    fn operation(&mut self, operation: Operation<'s>) {
        self.number("id", id_of(operation));
        self.text("op", operation.kind().name());
        self.place(operation.line(), operation.span());
        self.sink.scalar(Some("canThrow"), Literal::Bool(operation.can_throw()));
        if let Some((key, word)) = words::detail(operation) {
            self.text(key, word);
        }
        if let Some(function) = operation.declared_function() {
            self.number("function", function.index());
        }
        self.constants.target_of(operation).inspect(|path| self.text("target", path));
        let call = operation.as_call().and_then(|call| Some((call.callee?, call.arguments())));
        let (callee, mut arguments) = call.unzip();
        if let Some(callee) = callee {
            self.record("callee", callee, |this, callee| {
                this.text("name", &callee.name);
                this.text("file", callee.file.as_os_str().as_encoded_bytes());
                this.place(callee.line, callee.span);
            });
        }
        self.records("operands", operation.operands(), |this, operand| {
            this.operand(operand);
            let argument = arguments.as_mut().filter(|_| operand.role == Role::Args).and_then(Iterator::next);
            if let Some((callee, (_, indexes))) = callee.zip(argument) {
                let names =
                    callee.parameters[indexes].iter().map(|parameter| Literal::Bytes(&parameter.name));
                this.list("parameters", names, |this, name| this.sink.scalar(None, name));
            }
        });
    }

    fn operand(&mut self, operand: Operand<'s>) {
        self.text("role", operand.role.name());
        self.text("access", operand.access.name());
        self.term(operand.term);
    }

    fn term(&mut self, term: Term<'s>) {
        match term {
            Term::Value(value) => self.number("value", value.index() + 1),
            Term::Bound(variable) => self.text("bound", variable.name()),
            Term::Literal(literal) => self.sink.scalar(Some("literal"), literal),
        }
    }

    fn value(&mut self, value: Value<'s>) {
        self.number("id", value.index() + 1);
        self.number("definition", value.definition().map(id_of));
        if let Some(variable) = value.variable() {
            self.text("variable", variable.name());
        }
        match self.constants.value_of(Term::Value(value)) {
            Some(Constant::Null) => self.sink.scalar(Some("constant"), Literal::Null),
            Some(Constant::Bool(value)) => self.sink.scalar(Some("constant"), Literal::Bool(value)),
            Some(Constant::Int(value)) => self.sink.scalar(Some("constant"), Literal::Int(value)),
            Some(Constant::Float(value)) => self.sink.scalar(Some("constant"), Literal::Float(value)),
            Some(Constant::String(text)) => self.text("constant", text.bytes()),
            _ => {}
        }
        self.numbers("uses", value.uses().map(id_of));
    }

    fn place(&mut self, line: u32, Span { start, end }: Span) {
        for (key, number) in [("line", line), ("start", start), ("end", end)] {
            self.number(key, number as usize);
        }
    }

    fn number(&mut self, key: &'static str, number: impl Into<Option<usize>>) {
        self.sink
            .scalar(Some(key), number.into().map_or(Literal::Null, |number| Literal::Int(number as i64)));
    }

    fn text(&mut self, key: &'static str, text: impl AsRef<[u8]>) {
        self.sink.scalar(Some(key), Literal::Bytes(text.as_ref()));
    }

    fn numbers(&mut self, key: &'static str, numbers: impl Iterator<Item = usize>) {
        self.list(key, numbers, |this, number| this.sink.scalar(None, Literal::Int(number as i64)));
    }

    fn records<T>(
        &mut self,
        key: &'static str,
        items: impl Iterator<Item = T>,
        mut members: impl FnMut(&mut Self, T),
    ) {
        self.list(key, items, |this, item| this.record(None, item, &mut members));
    }

    fn record<T>(
        &mut self,
        key: impl Into<Option<&'static str>>,
        item: T,
        members: impl FnOnce(&mut Self, T),
    ) {
        self.sink.open(key.into(), false);
        members(self, item);
        self.sink.close(false);
    }

    fn list<T>(
        &mut self,
        key: &'static str,
        items: impl Iterator<Item = T>,
        mut item: impl FnMut(&mut Self, T),
    ) {
        self.sink.open(Some(key), true);
        items.for_each(|next| item(self, next));
        self.sink.close(true);
    }
}

/// From 1 in each function. The entry has no phis.
fn id_of(operation: Operation<'_>) -> usize {
    let first = operation.block().function().entry().operations().next().map_or(0, Operation::sequence);
    (operation.sequence() - first) as usize + 1
}

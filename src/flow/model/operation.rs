use std::fmt;

use super::{Block, Function, Value, Variable, present};
use crate::ast::{self, Node};
use crate::flow::store::{Constant, Id, OperationRow, Script};
use crate::flow::{Access, Mode, OpKind, Role};
use crate::names::FullName;
use crate::source::Span;

handle! {
    /// One step of a block, or a phi.
    Operation: OperationRow<'s>, in operations
}

/// An input or an output of an operation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Operand<'s> {
    /// What it is for.
    pub role: Role,
    /// How the operation treats it.
    pub access: Access,
    /// What it is.
    pub term: Term<'s>,
}

/// What an operand is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term<'s> {
    /// It is known now.
    Literal(Literal<'s>),
    /// An SSA temporary: the result of an operation, or one version of a variable.
    Value(Value<'s>),
    /// A variable that SSA cannot follow. Any call, or a write to another bound variable, may change it.
    Bound(Variable<'s>),
}

/// A value that is written in the source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal<'s> {
    /// `null`
    Null,
    /// `true` or `false`
    Bool(bool),
    /// An integer.
    Int(i64),
    /// A float.
    Float(f64),
    /// A string, or the name of a member, a variable or an argument.
    Bytes(&'s [u8]),
    /// The resolved name of a class, a function or a constant.
    Name(FullName<'s>),
}

impl<'s> Operation<'s> {
    /// What it does.
    #[inline]
    pub fn kind(self) -> OpKind {
        self.row().kind
    }

    /// What a fetch is for. Other operations give [`Mode::Read`].
    pub fn mode(self) -> Mode {
        self.row().mode
    }

    /// Whether it can throw. An exception goes to the [`handler`](Block::handler), or leaves the function.
    pub fn can_throw(self) -> bool {
        self.row().can_throw
    }

    /// The node of the tree that it comes from.
    pub fn node(self) -> Node<'s> {
        self.row().node
    }

    /// Its line in the source.
    pub fn line(self) -> u32 {
        self.row().line
    }

    /// The span of its node.
    pub fn span(self) -> Span {
        self.node().span()
    }

    /// The block that holds it.
    pub fn block(self) -> Block<'s> {
        Block::new(self.script, self.row().block)
    }

    /// Its inputs and outputs.
    pub fn operands(self) -> impl ExactSizeIterator<Item = Operand<'s>> + Clone {
        let rows = self.script.operands[self.row().operands()].iter();
        rows.map(move |row| Operand { role: row.role, access: row.access, term: term(self.script, row.id) })
    }

    /// What it has in this role.
    pub fn terms(self, role: Role) -> impl Iterator<Item = Term<'s>> + Clone {
        let rows = self.script.operands[self.row().operands()].iter();
        rows.filter(move |row| row.role == role).map(move |row| term(self.script, row.id))
    }

    /// The first thing that it has in this role.
    pub fn term(self, role: Role) -> Option<Term<'s>> {
        self.terms(role).next()
    }

    /// The value that it gives.
    pub fn result(self) -> Option<Value<'s>> {
        self.term(Role::Result)?.value()
    }

    /// The function or closure that it declares.
    pub fn declared_function(self) -> Option<Function<'s>> {
        present(self.row().function).map(|id| Function::new(self.script, id))
    }

    /// Within a block, operations run in this order.
    pub(in crate::flow) fn sequence(self) -> u32 {
        self.id
    }
}

impl<'s> Term<'s> {
    /// The term, if it is an SSA value.
    pub fn value(self) -> Option<Value<'s>> {
        if let Term::Value(value) = self { Some(value) } else { None }
    }

    /// The variable that it is, or is a version of.
    pub fn variable(self) -> Option<Variable<'s>> {
        match self {
            Term::Literal(_) => None,
            Term::Value(value) => value.variable(),
            Term::Bound(variable) => Some(variable),
        }
    }
}

fn term<'s>(script: &'s Script<'s>, id: Id) -> Term<'s> {
    match id {
        Id::Value(id) => Term::Value(Value::new(script, id)),
        Id::Variable(id) => Term::Bound(Variable::new(script, id)),
        Id::Constant(id) => Term::Literal(literal(script, script.constants[id as usize])),
    }
}

fn literal<'s>(script: &'s Script<'s>, constant: Constant<'s>) -> Literal<'s> {
    let name = match constant {
        Constant::Bool(value) => return Literal::Bool(value),
        Constant::Int(value) => return Literal::Int(value),
        Constant::Bytes(bytes) => return Literal::Bytes(bytes),
        Constant::Scalar(scalar) => match scalar.value() {
            ast::Value::Int(value) => return Literal::Int(value),
            ast::Value::Float(value) => return Literal::Float(value),
            ast::Value::Bytes(bytes) => return Literal::Bytes(bytes),
            ast::Value::Null | ast::Value::Node(_) => None,
        },
        Constant::Name(node, symbol) => script.names.resolve(node, symbol),
        Constant::Declared(node) => script.names.declared(node),
    };
    name.map_or(Literal::Null, |name| Literal::Name(name.full))
}

impl fmt::Debug for Operation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on line {}", self.kind().name(), self.line())
    }
}

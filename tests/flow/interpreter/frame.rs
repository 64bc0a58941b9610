//! One running function. Only bound variables can be found by name: all others live in SSA values, and are lent to
//! an operation that has them as its `scope`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use phast::flow::{Access, Block, Function, Literal, Operation, Role, Term, Variable};

use super::data::{Array, Cell, Data, cell, load};

pub type Scope<'s> = Rc<RefCell<HashMap<String, Cell<'s>>>>;

pub struct Frame<'s> {
    pub block: Block<'s>,
    /// The index of the next operation.
    pub position: usize,
    pub values: Vec<Option<Held<'s>>>,
    pub scope: Scope<'s>,
    /// The parameters and captured variables, by name.
    pub received: Array<'s>,
    /// The variables that the present operation may give a new version.
    pub changing: Vec<(Variable<'s>, Cell<'s>)>,
    pub exception: Data<'s>,
    /// The keys that a generator has made up, and how far a `yield from` has come.
    pub yielded: (i64, usize),
    /// It is an included file, whose variables its includer reads afterwards.
    pub is_included: bool,
}

/// What an SSA value holds: data, and the place that it came from if it was fetched to write.
#[derive(Clone, Default)]
pub struct Held<'s> {
    pub data: Data<'s>,
    pub place: Option<Place<'s>>,
}

#[derive(Clone)]
pub struct Place<'s> {
    pub root: Root<'s>,
    /// No key appends.
    pub path: Vec<Option<String>>,
}

#[derive(Clone)]
pub enum Root<'s> {
    Version(Variable<'s>, Data<'s>),
    Named(Scope<'s>, String),
    Cell(Cell<'s>),
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8(bytes.to_vec()).unwrap()
}

impl<'s> Frame<'s> {
    pub fn new(function: Function<'s>, scope: Scope<'s>, received: Array<'s>) -> Self {
        let mut values = vec![None; function.values().len()];
        for value in function.values().filter(|value| value.definition().is_none()) {
            let data =
                scope.borrow().get(&text(value.variable().unwrap().name())).map(load).unwrap_or_default();
            values[value.index()] = Some(Held { data, place: None });
        }
        let (changing, exception) = Default::default();
        Self {
            block: function.entry(),
            position: 0,
            values,
            scope,
            received,
            changing,
            exception,
            yielded: (0, 0),
            is_included: false,
        }
    }

    pub fn go_to(&mut self, target: Block<'s>) {
        let edge = target.predecessors().position(|from| from == self.block).unwrap();
        let inputs: Vec<_> =
            target.phis().map(|phi| self.held(phi.terms(Role::Vars).nth(edge).unwrap())).collect();
        for (phi, input) in target.phis().zip(inputs) {
            self.values[phi.result().unwrap().index()] = Some(input);
        }
        (self.block, self.position) = (target, 0);
    }

    pub fn held(&self, term: Term<'s>) -> Held<'s> {
        let data = match term {
            Term::Value(value) => {
                return self.values[value.index()].clone().expect("a value is used undefined");
            }
            Term::Bound(variable) => {
                self.scope.borrow().get(&text(variable.name())).map(load).unwrap_or_default()
            }
            Term::Literal(Literal::Null) => Data::Null,
            Term::Literal(Literal::Bool(value)) => Data::Bool(value),
            Term::Literal(Literal::Int(value)) => Data::Int(value),
            Term::Literal(Literal::Bytes(bytes)) => Data::Text(text(bytes)),
            Term::Literal(Literal::Name(name)) => Data::Text(name.to_string()),
            Term::Literal(Literal::Float(_)) => panic!("no floats here"),
        };
        Held { data, place: None }
    }

    pub fn data(&self, term: Term<'s>) -> Data<'s> {
        self.held(term).data
    }

    pub fn get(&self, operation: Operation<'s>, role: Role) -> Data<'s> {
        operation.term(role).map(|term| self.data(term)).unwrap_or_default()
    }

    pub fn define(&mut self, term: Term<'s>, held: Held<'s>) {
        match term {
            Term::Value(value) if let Some(variable) = value.variable() => {
                if self.is_included {
                    *self.named(variable).borrow_mut() = held.data.clone();
                }
                self.values[value.index()] = Some(Held { place: None, ..held })
            }
            Term::Value(value) => self.values[value.index()] = Some(held),
            _ => *self.cell(term).borrow_mut() = held.data,
        }
    }

    pub fn place(&self, term: Term<'s>) -> Place<'s> {
        let Held { data, place } = self.held(term);
        let root = match (term, term.variable()) {
            (Term::Bound(variable), _) => Root::Named(self.scope.clone(), text(variable.name())),
            (_, Some(variable)) => Root::Version(variable, data),
            _ => Root::Cell(cell(data)),
        };
        place.unwrap_or(Place { root, path: Vec::new() })
    }

    pub fn cell(&mut self, term: Term<'s>) -> Cell<'s> {
        self.reach(self.place(term), None)
    }

    /// Makes what is missing on the way. With `replacement`, the place becomes a reference to that.
    pub fn reach(&mut self, Place { root, path }: Place<'s>, replacement: Option<Cell<'s>>) -> Cell<'s> {
        let visit = |slot: &mut Cell<'s>, depth: usize| {
            if let Some(new) = replacement.clone().filter(|_| depth == path.len()) {
                *slot = new;
            }
            slot.clone()
        };
        let mut current = match root {
            Root::Version(variable, data) => self.changing_cell(variable, data),
            Root::Named(scope, name) => visit(scope.borrow_mut().entry(name).or_default(), 0),
            Root::Cell(cell) => cell,
        };
        for (depth, key) in (1..).zip(path.clone()) {
            if matches!(*current.borrow(), Data::Null) {
                *current.borrow_mut() = Data::Array(Array::default());
            }
            let next = match &mut *current.borrow_mut() {
                Data::Array(array) => visit(array.entry(key), depth),
                Data::Object(object) => {
                    visit(object.properties.borrow_mut().entry(key.unwrap()).or_default(), depth)
                }
                _ => panic!("not a container"),
            };
            current = next;
        }
        current
    }

    fn changing_cell(&mut self, variable: Variable<'s>, data: Data<'s>) -> Cell<'s> {
        if self.changing.iter().all(|(known, _)| *known != variable) {
            self.changing.push((variable, cell(data)));
        }
        self.changing.iter().find(|(known, _)| *known == variable).unwrap().1.clone()
    }

    pub fn begin_changes(&mut self, operation: Operation<'s>) {
        let previous = operation.operands().filter(|operand| operand.role == Role::Previous);
        let changed =
            operation.operands().filter(|operand| matches!(operand.access, Access::Modify | Access::Spread));
        for operand in previous.chain(changed) {
            if let Root::Version(variable, data) = self.place(operand.term).root {
                self.changing_cell(variable, data);
            }
        }
    }

    /// A change that the graph does not list as `updated` is lost here, and shows as wrong output.
    pub fn end_changes(&mut self, operation: Operation<'s>) {
        let changed = std::mem::take(&mut self.changing);
        for term in operation.terms(Role::Updated) {
            let variable = term.variable().unwrap();
            let direct = changed.iter().find(|(known, _)| *known == variable).map(|(_, cell)| cell.clone());
            let cell = direct.or_else(|| operation.term(Role::Scope).map(|_| self.named(variable))).unwrap();
            self.define(term, Held { data: load(&cell), place: None });
        }
    }
}

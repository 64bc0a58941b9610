//! Runs a script's graphs, so that what they print can be held against real PHP.

mod calls;
mod claims;
mod data;
mod frame;
mod operations;
mod scope;

use std::collections::{HashMap, HashSet};

use claims::Claims;
use data::{Array, Cell, Data, Outcome, cell, object};
use frame::{Frame, Held, Scope};
use phast::ast::BinaryOp;
use phast::flow::{Block, Function, OpKind, Operation, Role, Script, Variable};

/// What the program prints with an `$argc` of 1. An uncaught exception prints `!`.
pub fn run(source: &str) -> String {
    crate::with_script(source, |script| observe(script, &phast::Arena::new()).output)
}

#[derive(Default)]
pub struct Observed<'s> {
    pub output: String,
    pub entered: HashSet<Block<'s>>,
    /// How often a condition and a constant were found to be true.
    pub confirmed: [usize; 2],
}

/// It panics at a condition or a constant that is not true.
pub fn observe<'s>(script: &'s Script<'s>, arena: &'s phast::Arena) -> Observed<'s> {
    let (observed, globals, statics, functions) = Default::default();
    let mut machine =
        Machine { script, observed, claims: Claims::new(arena), globals, statics, functions, steps: 0 };
    machine.globals.borrow_mut().insert("argc".into(), cell(Data::Int(1)));
    let mut main = Frame::new(script.main(), machine.globals.clone(), Array::default());
    if matches!(machine.resume(&mut main), Err(Data::Object(_))) {
        machine.observed.output.push('!');
    }
    machine.observed
}

struct Machine<'s> {
    script: &'s Script<'s>,
    observed: Observed<'s>,
    claims: Claims<'s>,
    globals: Scope<'s>,
    statics: HashMap<Variable<'s>, Cell<'s>>,
    /// Those whose `Stmt_Function` has run.
    functions: HashMap<String, Function<'s>>,
    steps: usize,
}

enum Pause<'s> {
    Returned(Held<'s>),
    Yielded(Data<'s>, Data<'s>),
}

impl<'s> Machine<'s> {
    fn resume(&mut self, frame: &mut Frame<'s>) -> Outcome<'s, Pause<'s>> {
        loop {
            self.steps += 1;
            assert!(self.steps < 5_000_000, "the program does not end");
            let operation = frame.block.operations().nth(frame.position).unwrap();
            frame.position += 1;
            self.observed.entered.insert(frame.block);
            self.confirm_inputs(frame, operation);
            frame.share_variables(operation);
            frame.begin_changes(operation);
            let outcome = self.step(frame, operation);
            frame.end_changes(operation);
            match (outcome, operation.block().handler()) {
                (Ok(None), _) => {}
                (Ok(Some(pause)), _) => return Ok(pause),
                (Err(Data::Exit), _) => return Err(Data::Exit),
                (Err(_), _) if !operation.can_throw() => panic!("{operation:?} threw"),
                (Err(exception), None) => return Err(exception),
                (Err(exception), Some(handler)) => {
                    frame.exception = exception;
                    frame.go_to(handler);
                }
            }
        }
    }

    fn step(&mut self, frame: &mut Frame<'s>, operation: Operation<'s>) -> Outcome<'s, Option<Pause<'s>>> {
        let get = |role| frame.get(operation, role);
        let table = |role, comparison| {
            let fits =
                |case| get(Role::Cond).binary(comparison, &frame.data(case)).is_ok_and(|fits| fits.is_true());
            operation.terms(role).take_while(|&case| !fits(case)).count()
        };
        let target = match operation.kind() {
            OpKind::Jump => 0,
            OpKind::JumpIf => usize::from(!get(Role::Cond).is_true()),
            OpKind::Switch => table(Role::Cases, BinaryOp::IsEqual),
            OpKind::MatchTable => table(Role::ArmConditions, BinaryOp::IsIdentical),
            OpKind::EndFinally => get(Role::Cond).int() as usize,
            OpKind::Throw => return Err(get(Role::Expr)),
            OpKind::MatchError => return Err(object("UnhandledMatchError")),
            OpKind::Exit => {
                if let Data::Text(message) = get(Role::Expr) {
                    self.observed.output += &message;
                }
                return Err(Data::Exit);
            }
            OpKind::Return => {
                let held = |term| Held { data: frame.data(term), place: Some(frame.place(term)) };
                return Ok(Some(Pause::Returned(operation.term(Role::Expr).map(held).unwrap_or_default())));
            }
            OpKind::Yield | OpKind::YieldFrom => return Ok(Self::yield_next(frame, operation)),
            _ => {
                let result = self.compute(frame, operation)?;
                if let Some(term) = operation.term(Role::Result) {
                    frame.define(term, result);
                }
                return Ok(None);
            }
        };
        let target = frame.block.targets().nth(target).unwrap();
        self.confirm_edge(frame, target);
        frame.go_to(target);
        Ok(None)
    }

    fn yield_next(frame: &mut Frame<'s>, operation: Operation<'s>) -> Option<Pause<'s>> {
        let pause = if let Data::Array(array) = frame.get(operation, Role::Expr) {
            let next = array.0.get(frame.yielded.1);
            frame.yielded.1 = next.map_or(0, |_| frame.yielded.1 + 1);
            frame.position -= usize::from(next.is_some());
            next.map(|(key, value)| Pause::Yielded(Data::Text(key.clone()), data::load(value)))
        } else {
            let key = operation.term(Role::Key).map_or(Data::Int(frame.yielded.0), |key| frame.data(key));
            frame.yielded.0 = key.int() + 1;
            Some(Pause::Yielded(key, frame.get(operation, Role::Value)))
        };
        frame.define(operation.term(Role::Result).unwrap(), Held::default());
        pause
    }
}

//! Holds each condition and each constant that the library reports against the values of a run.

use std::collections::HashMap;
use std::rc::Rc;

use phast::Arena;
use phast::ast::BinaryOp;
use phast::constants::Constant;
use phast::flow::{Access, Block, Condition, Conditions, Constants, Function, Operation, Role, Term, Test};

use super::Machine;
use super::data::Data;
use super::frame::{Frame, text};

pub struct Claims<'s> {
    arena: &'s Arena,
    by_function: HashMap<Function<'s>, Rc<(Conditions<'s>, Constants<'s>)>>,
}

impl<'s> Claims<'s> {
    pub fn new(arena: &'s Arena) -> Self {
        Self { arena, by_function: HashMap::new() }
    }

    fn of(&mut self, function: Function<'s>) -> Rc<(Conditions<'s>, Constants<'s>)> {
        let find = || Rc::new((function.conditions(), function.constants(self.arena, &Default::default())));
        self.by_function.entry(function).or_insert_with(find).clone()
    }
}

impl<'s> Machine<'s> {
    pub fn confirm_inputs(&mut self, frame: &Frame<'s>, operation: Operation<'s>) {
        let (conditions, constants) = &*self.claims.of(frame.block.function());
        let inputs = operation.operands().filter(|operand| operand.access != Access::Define);
        for value in inputs.filter_map(|operand| operand.term.value()) {
            conditions.on(value, operation).into_iter().for_each(|condition| self.confirm(frame, condition));
            let Some(constant) = constants.value_of(Term::Value(value)) else { continue };
            let expected = match constant {
                Constant::Null => Data::Null,
                Constant::Bool(value) => Data::Bool(value),
                Constant::Int(value) => Data::Int(value),
                Constant::String(string) => Data::Text(text(&string.bytes())),
                other => panic!("no {other:?} here"),
            };
            assert!(
                compares(&frame.data(Term::Value(value)), BinaryOp::IsIdentical, &expected),
                "{value:?} in {operation:?}"
            );
            self.observed.confirmed[1] += 1;
        }
    }

    pub fn confirm_edge(&mut self, frame: &Frame<'s>, to: Block<'s>) {
        let (conditions, _) = &*self.claims.of(to.function());
        conditions.of_edge(frame.block, to).iter().for_each(|condition| self.confirm(frame, condition));
        let edge = to.predecessors().position(|from| from == frame.block).unwrap();
        for phi in to.phis() {
            let input = phi.terms(Role::Vars).nth(edge).unwrap().value();
            input
                .into_iter()
                .flat_map(|input| conditions.on(input, phi))
                .for_each(|it| self.confirm(frame, it));
        }
    }

    fn confirm(&mut self, frame: &Frame<'s>, condition: &Condition<'s>) {
        let tested =
            frame.data(Term::Value(condition.call.map_or(condition.subject, |call| call.result().unwrap())));
        let holds = match &condition.test {
            Test::Truth => tested.is_true(),
            Test::Isset => !matches!(tested, Data::Null),
            Test::Type("null") => matches!(tested, Data::Null),
            Test::Type("int") => matches!(tested, Data::Int(_)),
            Test::InstanceOf(class) => self.is_instance(&tested, &frame.data(*class).text()),
            Test::Comparison(operator, literals) => literals
                .iter()
                .any(|&literal| compares(&tested, *operator, &frame.data(Term::Literal(literal)))),
            other => panic!("no {other:?} here"),
        };
        assert_eq!(holds, condition.holds, "{condition:?} in {:?}", frame.block);
        self.observed.confirmed[0] += 1;
    }
}

fn compares<'s>(left: &Data<'s>, operator: BinaryOp, right: &Data<'s>) -> bool {
    left.binary(operator, right).is_ok_and(|outcome| outcome.is_true())
}

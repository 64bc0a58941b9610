//! Calls, classes, generators and a few built-in functions.

use std::cell::RefCell;
use std::rc::Rc;

use phast::ast::{BinaryOp, Field, Modifiers, ParamFlags};
use phast::flow::{Access, Function, OpKind, Operation, Role};

use super::data::{Array, Cell, Data, Generator, Outcome, cell, load, object};
use super::frame::{Frame, Held, Scope, text};
use super::{Machine, Pause};

impl<'s> Machine<'s> {
    pub fn call_operation(
        &mut self,
        frame: &mut Frame<'s>,
        operation: Operation<'s>,
    ) -> Outcome<'s, Held<'s>> {
        let (name, mut this) = (frame.get(operation, Role::Name), frame.get(operation, Role::Var));
        let mut received = Array::default();
        let function = match (operation.kind(), &name) {
            (OpKind::New, _) => {
                this = object(&frame.get(operation, Role::Class).text());
                self.member(&this, "__construct")
            }
            (OpKind::MethodCall, _) => self.member(&this, &name.text()),
            (_, Data::Closure(function, captured)) => {
                received = Array::clone(captured);
                Some(*function)
            }
            _ => {
                let candidates = [frame.get(operation, Role::NsName).text(), name.text()];
                candidates.iter().find_map(|candidate| self.functions.get(candidate).copied())
            }
        };
        let mut result = match function {
            Some(function) => {
                Self::pass(frame, operation, function, &mut received);
                self.invoke(function, this.clone(), received)?
            }
            None if operation.kind() == OpKind::New => Held::default(),
            None => Held { data: self.built_in(frame, operation, &name.text(), &this)?, place: None },
        };
        if operation.kind() == OpKind::New {
            result.data = this;
        }
        Ok(result)
    }

    fn pass(
        frame: &mut Frame<'s>,
        operation: Operation<'s>,
        function: Function<'s>,
        received: &mut Array<'s>,
    ) {
        let params = function.node().child(Field::Params).children();
        let params: Vec<(String, ParamFlags)> = params
            .map(|param| {
                (text(param.child(Field::Name).bytes().unwrap()), param.node().unwrap().flags().unwrap())
            })
            .collect();
        let (mut rest, mut name, mut position) = (Array::default(), None, 0);
        for operand in
            operation.operands().filter(|operand| matches!(operand.role, Role::Args | Role::ArgNames))
        {
            let values = match (operand.role, operand.access, frame.data(operand.term)) {
                (Role::ArgNames, _, data) => {
                    name = Some(data.text());
                    continue;
                }
                (_, Access::Spread, Data::Array(items)) => {
                    items.0.iter().map(|(_, item)| load(item)).collect()
                }
                (.., data) => vec![data],
            };
            for value in values {
                let by_name = |name: &String| params.iter().find(|(known, _)| known == name);
                let param = name.as_ref().map_or(params.get(position), by_name);
                match param.filter(|(_, flags)| !flags.contains(ParamFlags::VARIADIC)) {
                    Some((param, flags)) => {
                        let is_reference = flags.contains(ParamFlags::REF);
                        *received.entry(Some(param.clone())) =
                            if is_reference { frame.cell(operand.term) } else { cell(value) };
                    }
                    None => *rest.entry(name.clone()) = cell(value),
                }
                (name, position) = (None, position + 1);
            }
        }
        if let Some((param, _)) = params.last().filter(|(_, flags)| flags.contains(ParamFlags::VARIADIC)) {
            *received.entry(Some(param.clone())) = cell(Data::Array(rest));
        }
    }

    pub fn invoke(
        &mut self,
        function: Function<'s>,
        this: Data<'s>,
        received: Array<'s>,
    ) -> Outcome<'s, Held<'s>> {
        let (scope, modifiers) = (Scope::default(), function.node().flags::<Modifiers>().unwrap());
        scope.borrow_mut().insert("this".into(), cell(this));
        let mut frame = Frame::new(function, scope, received);
        if modifiers.contains(Modifiers::GENERATOR) {
            let generator = Generator { frame, is_started: false, current: None };
            return Ok(Held { data: Data::Generator(Rc::new(RefCell::new(generator))), place: None });
        }
        let Pause::Returned(Held { data, place }) = self.resume(&mut frame)? else {
            panic!("not a generator")
        };
        Ok(Held { data, place: place.filter(|_| modifiers.contains(Modifiers::RETURNS_REF)) })
    }

    /// Runs a generator to its first `yield`, and with `sent` on to the next.
    pub fn advance(&mut self, generator: &RefCell<Generator<'s>>, sent: Option<Data<'s>>) -> Outcome<'s, ()> {
        let generator = &mut *generator.borrow_mut();
        let mut resume = |generator: &mut Generator<'s>| {
            generator.current = None;
            if let Pause::Yielded(key, value) = self.resume(&mut generator.frame)? {
                generator.current = Some((key, value));
            }
            Ok(())
        };
        if !std::mem::replace(&mut generator.is_started, true) {
            resume(generator)?;
        }
        let Some(data) = sent.filter(|_| generator.current.is_some()) else { return Ok(()) };
        let frame = &mut generator.frame;
        let paused = frame
            .block
            .operations()
            .take(frame.position)
            .next_back()
            .filter(|last| last.kind() == OpKind::Yield);
        if let Some(result) = paused.and_then(|last| last.term(Role::Result)) {
            frame.define(result, Held { data, place: None });
        }
        resume(generator)
    }

    pub fn member(&self, object: &Data<'s>, name: &str) -> Option<Function<'s>> {
        let Data::Object(object) = object else { return None };
        self.script.functions().find(|function| function.is_named(format!("{}::{name}", object.class)))
    }

    pub fn is_instance(&self, object: &Data<'s>, class: &str) -> bool {
        let Data::Object(object) = object else { return false };
        let parent = if object.class.ends_with("Error") { "Error" } else { "Exception" };
        [object.class.as_str(), parent, "Throwable"].contains(&class)
    }

    fn built_in(
        &mut self,
        frame: &mut Frame<'s>,
        operation: Operation<'s>,
        name: &str,
        this: &Data<'s>,
    ) -> Outcome<'s> {
        let terms: Vec<_> = operation.terms(Role::Args).collect();
        let args: Vec<_> = terms.iter().map(|&term| frame.data(term)).collect();
        Ok(match (name, &args[..], this) {
            ("intdiv", [left, right], _) => left.binary(BinaryOp::Div, right)?,
            ("is_int", [value], _) => Data::Bool(matches!(value, Data::Int(_))),
            ("is_null", [value], _) => Data::Bool(matches!(value, Data::Null)),
            ("strlen", [string], _) => Data::Int(string.text().len() as i64),
            ("count", [Data::Array(array)], _) => Data::Int(array.0.len() as i64),
            ("array_pop", _, _) => match &mut *frame.cell(terms[0]).borrow_mut() {
                Data::Array(array) => array.0.pop().map(|(_, last)| load(&last)).unwrap_or_default(),
                _ => Data::Null,
            },
            // The pattern is taken as plain text.
            ("preg_match", [pattern, subject, _], _) => {
                let wanted = pattern.text().trim_matches('/').to_owned();
                let found = subject.text().contains(&wanted).then(|| ("0".into(), cell(Data::Text(wanted))));
                let count = Data::Int(found.is_some().into());
                *frame.cell(terms[2]).borrow_mut() = Data::Array(Array(found.into_iter().collect()));
                count
            }
            ("extract", [Data::Array(array)], _) => {
                for (name, value) in &array.0 {
                    let variable: Cell = frame.scope.borrow_mut().entry(name.clone()).or_default().clone();
                    *variable.borrow_mut() = load(value);
                }
                Data::Null
            }
            ("send", [sent], Data::Generator(generator)) => {
                self.advance(generator, Some(sent.clone()))?;
                generator.borrow().current.clone().map(|(_, value)| value).unwrap_or_default()
            }
            _ => return Err(object("Error")),
        })
    }
}

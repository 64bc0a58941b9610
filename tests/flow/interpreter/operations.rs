//! The operations that stay in their block.

use std::rc::Rc;

use phast::ast::{Field, ParamFlags, TypeKind};
use phast::flow::{Access, Mode, OpKind, Operation, Role, Term};

use super::Machine;
use super::data::{Array, Cell, Data, Outcome, cell, load};
use super::frame::{Frame, Held, Place, Root, text};

impl<'s> Machine<'s> {
    pub fn compute(&mut self, frame: &mut Frame<'s>, operation: Operation<'s>) -> Outcome<'s, Held<'s>> {
        let get = |role| frame.get(operation, role);
        let data = match operation.kind() {
            OpKind::Binary(operator) => get(Role::Left).binary(operator, &get(Role::Right))?,
            OpKind::Cast(TypeKind::Bool) => Data::Bool(get(Role::Expr).is_true()),
            OpKind::BooleanNot | OpKind::Empty => Data::Bool(!get(Role::Expr).is_true()),
            OpKind::UnaryMinus => Data::Int(-get(Role::Expr).int()),
            OpKind::Isset => Data::Bool(!matches!(get(Role::Vars), Data::Null)),
            OpKind::ConcatList => {
                Data::Text(operation.terms(Role::List).map(|part| frame.data(part).text()).collect())
            }
            OpKind::InstanceOf => Data::Bool(self.is_instance(&get(Role::Expr), &get(Role::Class).text())),
            OpKind::Catch => std::mem::take(&mut frame.exception),
            OpKind::Echo | OpKind::Print => {
                self.observed.output += &get(Role::Expr).text();
                Data::Int(1)
            }
            OpKind::Array => Data::Array(Self::array(frame, operation)),
            OpKind::Closure | OpKind::ArrowFunction => Self::closure(frame, operation),
            OpKind::Callable => get(Role::Name),
            OpKind::Function => {
                let function = operation.declared_function().unwrap();
                self.functions.insert(text(&function.name()), function);
                Data::Null
            }
            OpKind::Class | OpKind::FindCallee => Data::Null,
            OpKind::Include(kind) => self.include(frame, kind, &get(Role::Expr).text())?,
            OpKind::Fetch | OpKind::ArrayDimFetch | OpKind::PropertyFetch | OpKind::VarVar => {
                return self.fetch(frame, operation);
            }
            kind if kind.is_call() => return self.call_operation(frame, operation),
            kind if kind.name().starts_with("Iterator") => return self.iterate(frame, operation),
            _ => return Ok(self.write(frame, operation)),
        };
        Ok(Held { data, place: None })
    }

    fn write(&mut self, frame: &mut Frame<'s>, operation: Operation<'s>) -> Held<'s> {
        let first = operation.operands().next().unwrap();
        let (target, mut data) = (first.term, Data::Null);
        match operation.kind() {
            OpKind::Assign => {
                let source = frame.held(operation.term(Role::Expr).unwrap());
                data = source.data.clone();
                match first.access {
                    Access::Define => frame.define(target, source),
                    _ => *frame.cell(target).borrow_mut() = source.data,
                }
            }
            OpKind::AssignRef => {
                let source = frame.cell(operation.term(Role::Expr).unwrap());
                data = load(&frame.reach(frame.place(target), Some(source)));
            }
            kind @ (OpKind::PreInc | OpKind::PreDec | OpKind::PostInc | OpKind::PostDec) => {
                let (cell, is_up) = (frame.cell(target), matches!(kind, OpKind::PreInc | OpKind::PostInc));
                let old = cell.replace_with(|old| match old {
                    Data::Int(value) => Data::Int(*value + if is_up { 1 } else { -1 }),
                    Data::Null if is_up => Data::Int(1),
                    _ => old.clone(),
                });
                data = if matches!(kind, OpKind::PreInc | OpKind::PreDec) { load(&cell) } else { old };
            }
            OpKind::Unset => {
                let mut place = frame.place(target);
                match (place.path.pop().flatten(), target) {
                    (Some(key), _) => {
                        if let Data::Array(array) = &mut *frame.reach(place, None).borrow_mut() {
                            array.0.retain(|(known, _)| *known != key);
                        }
                    }
                    (None, _) if matches!(place.root, Root::Named(..)) => {
                        _ = frame.reach(place, Some(Cell::default()))
                    }
                    (None, _) => _ = frame.cell(target).take(),
                }
            }
            OpKind::GlobalVar => {
                let name = text(target.variable().unwrap().name());
                let global = self.globals.borrow_mut().entry(name).or_default().clone();
                frame.reach(frame.place(target), Some(global));
            }
            OpKind::StaticVar => {
                let initial = cell(frame.get(operation, Role::DefaultVar));
                let kept = self.statics.entry(target.variable().unwrap()).or_insert(initial);
                frame.reach(frame.place(target), Some(kept.clone()));
            }
            OpKind::NeedsDefault => {
                let name = frame.data(target).text();
                let is_kept =
                    frame.block.function().variable(&name).is_some_and(|own| self.statics.contains_key(&own));
                data = Data::Bool(frame.received.get(&name).is_none() && !is_kept);
            }
            OpKind::Param | OpKind::Capture => {
                let given = frame.received.get(&frame.data(target).text()).cloned();
                let given = given.unwrap_or_else(|| cell(frame.get(operation, Role::DefaultVar)));
                data = load(&given);
                if let Some(bound @ Term::Bound(_)) = operation.term(Role::Result) {
                    frame.reach(frame.place(bound), Some(given));
                } else {
                    assert!(
                        operation
                            .node()
                            .flags()
                            .is_none_or(|flags: ParamFlags| !flags.contains(ParamFlags::REF))
                    );
                }
            }
            _ => panic!("no {operation:?} here"),
        }
        Held { data, place: None }
    }

    fn fetch(&mut self, frame: &mut Frame<'s>, operation: Operation<'s>) -> Outcome<'s, Held<'s>> {
        let base = operation.term(Role::Var).unwrap();
        let key = operation.term(Role::Dim).or(operation.term(Role::Name)).map(|key| frame.data(key).text());
        let (mut data, mut place) = (frame.data(base), frame.place(base));
        let named = match operation.kind() {
            OpKind::VarVar => Some((frame.scope.clone(), data.text())),
            _ => key
                .clone()
                .filter(|_| {
                    operation.node().child(Field::Expr).child(Field::Name).bytes() == Some(b"GLOBALS")
                })
                .map(|name| (self.globals.clone(), name)),
        };
        if let Some((scope, name)) = named {
            data = scope.borrow().get(&name).map(load).unwrap_or_default();
            place = Place { root: Root::Named(scope, name), path: Vec::new() };
        } else if operation.kind() != OpKind::Fetch {
            let name = key.clone().unwrap_or_default();
            data = match self.member(&data, &format!("${name}::get")) {
                Some(hook) => self.invoke(hook, data, Array::default())?.data,
                None => data.element(&name),
            };
            place.path.push(key);
        }
        Ok(Held { data, place: matches!(operation.mode(), Mode::Write | Mode::Argument).then_some(place) })
    }

    fn array(frame: &mut Frame<'s>, operation: Operation<'s>) -> Array<'s> {
        let (mut array, mut key) = (Array::default(), None);
        for operand in operation.operands().filter(|operand| operand.role != Role::Result) {
            match (operand.role, operand.access, frame.data(operand.term)) {
                (Role::Keys, _, data) => key = Some(data.text()),
                (_, Access::Reference, _) => *array.entry(key.take()) = frame.cell(operand.term),
                (_, Access::Spread, Data::Array(items)) => {
                    items.0.into_iter().for_each(|(_, item)| *array.entry(None) = item)
                }
                (.., data) => *array.entry(key.take()) = cell(data),
            }
        }
        array
    }

    fn closure(frame: &mut Frame<'s>, operation: Operation<'s>) -> Data<'s> {
        let function = operation.declared_function().unwrap();
        let captures = function.operations().filter(|inner| inner.kind() == OpKind::Capture);
        let mut captured = Array::default();
        for (capture, operand) in captures.zip(operation.operands()) {
            *captured.entry(Some(frame.get(capture, Role::Name).text())) = match operand.access {
                Access::Reference => frame.cell(operand.term),
                _ => cell(frame.data(operand.term)),
            };
        }
        Data::Closure(function, Rc::new(captured))
    }

    fn iterate(&mut self, frame: &mut Frame<'s>, operation: Operation<'s>) -> Outcome<'s, Held<'s>> {
        let (subject, kind) = (operation.operands().next().unwrap(), operation.kind());
        let plain = |data| Ok(Held { data, place: None });
        if kind == OpKind::IteratorReset {
            let is_live = subject.access == Access::Reference;
            let items = if is_live { frame.cell(subject.term) } else { cell(frame.data(subject.term)) };
            return plain(Data::Iterator(items, Rc::default()));
        }
        let Data::Iterator(items, position) = frame.data(subject.term) else { panic!("not an iterator") };
        *position.borrow_mut() += usize::from(kind == OpKind::IteratorNext);
        let current = match &*items.borrow() {
            Data::Array(array) => array.0.get(*position.borrow()).map(|(key, item)| {
                (key.parse().map_or_else(|_| Data::Text(key.clone()), Data::Int), item.clone())
            }),
            Data::Generator(generator) => {
                self.advance(generator, (kind == OpKind::IteratorNext).then_some(Data::Null))?;
                generator.borrow().current.clone().map(|(key, item)| (key, cell(item)))
            }
            _ => None,
        };
        match (kind, current) {
            (OpKind::IteratorKey, Some((key, _))) => plain(key),
            (OpKind::IteratorValue, Some((_, item))) => {
                let place = Place { root: Root::Cell(item.clone()), path: Vec::new() };
                Ok(Held { data: load(&item), place: (operation.mode() == Mode::Write).then_some(place) })
            }
            (_, current) => plain(Data::Bool(current.is_some())),
        }
    }
}

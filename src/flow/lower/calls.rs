//! Calls, and what they can do to their arguments and to the caller's variables.

use super::Lowerer;
use super::expressions::may_have_effects;
use super::places::is_place;
use crate::ast::typed::{Argument, FromChild, NamedValue};
use crate::ast::{Child, Field, Kind, Node, Syntax, typed};
use crate::compat::is_first_class_callable;
use crate::flow::draft::DraftOperand;
use crate::flow::signatures::{Candidate, Passing, Signature, Special};
use crate::flow::store::{Constant, Id};
use crate::flow::{Access, Marks, Mode, OpKind, Role};
use crate::names::{Resolved, Symbol};

impl<'a> Lowerer<'a> {
    #[inline(never)]
    pub(super) fn function_call(&mut self, call: typed::Call<'a>) -> Id {
        let (node, floor) = (*call, self.waiting.len());
        let (callee, args): (Child, Child) = (call.expr().into(), call.args().into());
        let name = callee.node().filter(|name| name.kind() == Kind::Name);
        let Some((name, resolved)) =
            name.and_then(|name| Some((name, self.script.names.resolve(name, Symbol::Function)?)))
        else {
            let callee = self.expression(callee);
            self.wait(Role::Name, callee);
            return self.call(OpKind::FuncCall, floor, args, Signature::UNKNOWN, node);
        };
        let (signature, decided) = self.signatures.of_function(resolved);
        if let Some(special) = signature.special.filter(|_| !makes_closure(args))
            && let Some(result) = self.special_call(special, signature.is_known, args, node)
        {
            return result;
        }
        match decided {
            Some(Candidate::Namespaced) => self.push_name(name, Resolved { fallback: None, ..resolved }),
            Some(Candidate::Global(global)) => {
                let global = self.constant(Constant::Bytes(global));
                self.wait(Role::Name, global);
            }
            None => self.push_name(name, resolved),
        }
        let kind = if resolved.fallback.is_some() && decided.is_none() {
            OpKind::NsFuncCall
        } else {
            OpKind::FuncCall
        };
        self.call(kind, floor, args, signature, node)
    }

    /// The candidates for a function or a constant, as operands.
    pub(super) fn push_name(&mut self, name: Node<'a>, resolved: Resolved<'a>) {
        let mut last = self.constant(Constant::Name(name, resolved.symbol));
        if let Some(global) = resolved.fallback {
            self.wait(Role::NsName, last);
            last = self.constant(Constant::Bytes(global));
        }
        self.wait(Role::Name, last);
    }

    /// Gives a result if no call is left to make.
    #[inline(never)]
    fn special_call(
        &mut self,
        special: Special,
        is_certain: bool,
        args: Child<'a>,
        node: Node<'a>,
    ) -> Option<Id> {
        let (first, count) = (args.children().next().unwrap_or_default(), args.children().len());
        let is_plain = is_certain && count <= 1 && first.kind() != Some(Kind::Unpack);
        let operand = typed::NamedArg::cast(first).map_or(first, |named| named.expr().into());
        match special {
            Special::Exit if is_plain => {
                let status = self.optional(operand);
                self.draft
                    .add_as(OpKind::Exit, node, operand.node().is_some())
                    .read_any(Role::Expr, status)
                    .end([]);
                return Some(Id::NULL);
            }
            Special::Clone if is_plain && count == 1 => {
                return Some(self.unary(OpKind::Clone, operand, node));
            }
            Special::Exit
            | Special::Clone
            | Special::ReadsVariables
            | Special::SetsVariablesWithOneArgument => {}
            Special::SetsVariables => {
                // With this flag, each variable becomes a reference to an element.
                let scope = self.draft.all_variables();
                let is_flag = |arg: Child<'_>| memchr::memmem::find(arg.text(), b"EXTR_REFS").is_some();
                if args.children().skip(1).any(is_flag) {
                    self.draft.mark(scope, Marks::REFERENCED);
                }
            }
            Special::ReadsNamedVariables => {
                for name in args.children().filter_map(Child::bytes) {
                    let variable = self.variable(name);
                    self.draft.mark(variable, Marks::BY_NAME);
                }
            }
            Special::ReadsParameters => {
                // Taken, so that a function with many such calls marks its parameters once.
                let parameters =
                    &mut self.draft.variables[..std::mem::take(&mut self.function.parameters_end)];
                parameters
                    .iter_mut()
                    .filter(|row| row.name.is_some())
                    .for_each(|row| row.marks |= Marks::BY_NAME);
            }
        }
        None
    }

    #[inline(never)]
    pub(super) fn method_call(&mut self, node: Node<'a>) -> Id {
        let (Syntax::MethodCall { expr: receiver, method: name, args }
        | Syntax::NullsafeMethodCall { expr: receiver, method: name, args }
        | Syntax::StaticCall { class: receiver, method: name, args }) = node.syntax()
        else {
            return Id::NULL;
        };
        let mut receiver = self.chained(receiver);
        if node.kind() == Kind::NullsafeMethodCall {
            self.skip_chain_if_null(receiver, node);
        }
        let is_static = node.kind() == Kind::StaticCall;
        if is_static && name.node().is_some() {
            receiver = self.draft.snapshot(receiver, Mode::Read, node);
        }
        let (method, floor) = (self.expression(name), self.waiting.len());
        self.wait(if is_static { Role::Class } else { Role::Var }, receiver);
        self.wait(Role::Name, method);
        let kind = if is_static { OpKind::StaticCall } else { OpKind::MethodCall };
        self.call(kind, floor, args, self.signatures.of_method(name), node)
    }

    #[inline(never)]
    pub(super) fn new_object(&mut self, new: typed::New<'a>) -> Id {
        let (node, args) = (*new, new.args().into());
        let (class, floor) = (self.class(new.class().into()), self.waiting.len());
        self.wait(Role::Class, class);
        self.call(OpKind::New, floor, args, self.signatures.of_method_named(b"__construct"), node)
    }

    fn wait(&mut self, role: Role, id: Id) {
        self.waiting.push(DraftOperand::new(role, Access::Read, id));
    }

    /// The operands that say what is called wait above `floor`.
    #[inline(never)]
    fn call(
        &mut self,
        kind: OpKind,
        floor: usize,
        args: Child<'a>,
        signature: Signature,
        node: Node<'a>,
    ) -> Id {
        let (kind, args) =
            if makes_closure(args) { (OpKind::Callable, given_arguments(args)) } else { (kind, args) };
        let last_effect = args.children().rposition(may_have_effects);
        if last_effect.is_some() {
            for index in floor..self.waiting.len() {
                self.waiting[index].id = self.draft.snapshot(self.waiting[index].id, Mode::Read, node);
            }
            if self.draft.handler.is_some() && !signature.is_known {
                self.draft.add(OpKind::FindCallee, node);
            }
        }
        let changed_floor = self.changed.len();
        for (index, arg) in args.children().enumerate() {
            self.argument(arg, index, index < last_effect.unwrap_or(0), &signature);
        }
        self.add_waiting(kind, floor, node);
        self.draft.operands.extend(self.changed.drain(changed_floor..));
        if let Some(special) = signature.special.filter(|_| kind != OpKind::Callable) {
            self.reach_variables(special, args);
        }
        self.draft.result()
    }

    /// Says what the last call does to variables that it finds by name.
    fn reach_variables(&mut self, special: Special, args: Child<'a>) {
        let (role, access) = match special {
            Special::SetsVariables => (Role::Updated, Access::Define),
            Special::SetsVariablesWithOneArgument if args.children().len() == 1 => {
                (Role::Updated, Access::Define)
            }
            Special::ReadsVariables => (Role::Scope, Access::Read),
            Special::ReadsNamedVariables if args.children().any(|arg| arg.bytes().is_none()) => {
                (Role::Scope, Access::Read)
            }
            _ => return,
        };
        let scope = self.draft.all_variables();
        self.draft.operand(role, access, scope);
    }

    #[inline]
    fn argument(&mut self, arg: Child<'a>, index: usize, is_early: bool, signature: &Signature) {
        let Some(node) = arg.node() else {
            let literal = self.expression(arg);
            return self.wait(Role::Args, literal);
        };
        let (value, position) = match Argument::from_child(arg) {
            Argument::PlaceholderArg(_) => {
                let written = self.constant(Constant::Bytes(node.text()));
                return self.wait(Role::Placeholders, written);
            }
            Argument::NamedArg(named) => {
                let name = self.constant(Constant::Bytes(named.name()));
                self.wait(Role::ArgNames, name);
                if let NamedValue::PlaceholderArg(placeholder) = named.expr() {
                    return self.argument(placeholder.into(), index, is_early, signature);
                }
                (named.expr().into(), None)
            }
            Argument::Unpack(unpack) => (*unpack.expr(), None),
            Argument::Expr(_) => (arg, Some(index)),
        };
        let (access, id) =
            match if is_place(value.kind()) { signature.passing(position) } else { Passing::ByValue } {
                Passing::ByValue => (Access::Read, self.element(value, is_early)),
                passing => self.changeable_argument(value, passing, is_early, signature.is_known, node),
            };
        let access = if node.kind() == Kind::Unpack { Access::Spread } else { access };
        self.waiting.push(DraftOperand::new(Role::Args, access, id));
    }

    fn changeable_argument(
        &mut self,
        value: Child<'a>,
        passing: Passing,
        is_early: bool,
        is_known: bool,
        node: Node<'a>,
    ) -> (Access, Id) {
        let place = self.place(value, Mode::Argument);
        if passing == Passing::Kept {
            self.referenced(place);
        } else if let Some(root) = place.root.filter(|&root| !self.draft.is_bound(root)) {
            self.draft.mark(root, if is_known { Marks::empty() } else { Marks::PASSED });
            self.changed.extend(is_early.then(|| DraftOperand::new(Role::Previous, Access::Read, root)));
            self.changed.push(DraftOperand::new(Role::Updated, Access::Define, root));
        }
        (
            Access::Modify,
            if is_early { self.draft.snapshot(place.id, Mode::Argument, node) } else { place.id },
        )
    }
}

/// `f(...)` and `f(?, 1)` call nothing.
fn makes_closure(args: Child<'_>) -> bool {
    args.kind() == Some(Kind::CallableConvert)
}

/// The list in a call that makes a closure. `f(...)` fixes no argument, and so has no operands for them.
fn given_arguments(callable: Child<'_>) -> Child<'_> {
    let list = callable.child(Field::Args);
    if is_first_class_callable(list) { Child::NULL } else { list }
}

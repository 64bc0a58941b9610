//! Links a call to the one function or method that PHP's rules leave.

use std::ops::Range;

use super::declarations::Class;
use super::{Access, Call, Callee, Declarations, FunctionKind, Literal, Marks, OpKind, Role, Term};
use crate::ast::{ClassFlags, Modifiers};
use crate::names::Resolved;
use crate::source::Release;

pub(super) fn callee<'s>(call: &Call<'s>) -> Option<&'s Callee> {
    let function = call.operation.block().function();
    let (declarations, release) = (function.script().linked_to?, function.script().options.release);
    if let Some(name) = call.function {
        return declarations.function(name.full, release).filter(|_| name.fallback.is_none());
    }
    // A closure can be bound to any class, and a trait's code runs in those that use it.
    let is_in_class = matches!(function.kind(), FunctionKind::Method | FunctionKind::Hook);
    let own = function.class().filter(|_| is_in_class).and_then(|class| function.names().declared(class));
    let own = own.and_then(|name| declarations.class(&name.full.to_vec(), release));
    let linker =
        Linker { declarations, release, own: own.filter(|class| !class.flags.contains(ClassFlags::TRAIT)) };
    linker.method(call)
}

struct Linker<'s> {
    declarations: &'s Declarations,
    release: Release,
    /// The class whose method makes the call.
    own: Option<&'s Class>,
}

impl<'s> Linker<'s> {
    fn method(&self, call: &Call<'s>) -> Option<&'s Callee> {
        let receiver = call.operation.term(Role::Var);
        let is_this = receiver.and_then(Term::variable).is_some_and(|it| it.marks().contains(Marks::THIS));
        let (class, is_exact) = match receiver {
            _ if is_this => (self.own?, false),
            Some(object) => {
                let made = object
                    .value()?
                    .copied_from()
                    .last()?
                    .definition()
                    .filter(|it| it.kind() == OpKind::New)?;
                self.class(made.unlinked_call()?.class?)?
            }
            None => self.class(call.class?)?,
        };
        let (method, distance) = self.declarations.method(class, call.method?, self.release)?;
        let is_own = self.own.is_some_and(|own| std::ptr::eq(own, class));
        let is_private = method.modifiers.contains(Modifiers::PRIVATE);
        // What cannot be reached goes to `__call`. On an object, the caller's own private method comes first.
        let is_reachable = match method.modifiers {
            _ if is_private => is_own && distance == 0,
            _ if method.modifiers.contains(Modifiers::PROTECTED) => {
                is_own || call.class.is_some_and(|it| it.is_relative_class())
            }
            _ => is_own || receiver.is_none() || !self.has_private(call.method?),
        };
        let is_last = method.modifiers.contains(Modifiers::FINAL)
            || class.flags.intersects(ClassFlags::FINAL | ClassFlags::ENUM);
        (is_reachable && (is_exact || is_last || (is_private && is_this))).then_some(method)
    }

    fn has_private(&self, method: &[u8]) -> bool {
        let found = self.own.and_then(|own| self.declarations.method(own, method, self.release));
        found.is_some_and(|(method, _)| method.modifiers.contains(Modifiers::PRIVATE))
    }

    /// With whether it is that very class, and not perhaps one that extends it.
    fn class(&self, name: Resolved<'_>) -> Option<(&'s Class, bool)> {
        let written = name.full.to_vec();
        Some(match &written.to_ascii_lowercase()[..] {
            b"self" => (self.own?, true),
            b"static" => (self.own?, false),
            b"parent" => (self.declarations.class(self.own?.parent.as_ref()?, self.release)?, true),
            _ => (self.declarations.class(&written, self.release)?, true),
        })
    }
}

impl<'s> Call<'s> {
    /// Each argument, with the indexes of the [`callee`](Self::callee)'s parameters that it can go to. An unpacked one
    /// can go to all that are left. One that is too many goes to none, and so does any without a callee.
    pub fn arguments(&self) -> impl Iterator<Item = (Term<'s>, Range<usize>)> + use<'s> {
        let parameters = self.callee.map_or(&[][..], |callee| &callee.parameters);
        let rest = parameters.iter().position(|parameter| parameter.is_variadic);
        let (mut name, mut position) = (None, 0);
        self.operation.operands().filter_map(move |operand| {
            let index = match (operand.role, operand.term) {
                (Role::ArgNames, Term::Literal(Literal::Bytes(given))) => {
                    name = Some(given);
                    return None;
                }
                (Role::Args, term) if operand.access == Access::Spread => {
                    return Some((term, position.min(rest.unwrap_or(parameters.len()))..parameters.len()));
                }
                (Role::Args, _) => match name.take() {
                    Some(name) => parameters.iter().position(|parameter| parameter.name == name),
                    None => {
                        position += 1;
                        (position <= parameters.len()).then_some(position - 1)
                    }
                },
                _ => return None,
            };
            Some((operand.term, index.or(rest).map_or(0..0, |index| index..index + 1)))
        })
    }
}

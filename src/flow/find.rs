//! Finders for declarations, calls and variables.

use super::store::NONE;
use super::{Callee, Function, Literal, OpKind, Operation, Role, Script, Term, Variable, links};
use crate::ast::Node;
use crate::names::{Resolved, Symbol};

/// A named class, function or constant that a file declares.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Declaration<'s> {
    /// Its full name, and what sort of thing it is.
    pub name: Resolved<'s>,
    /// Its node in the tree.
    pub node: Node<'s>,
    /// Its graph, if it is a function.
    pub function: Option<Function<'s>>,
    /// Whether it is sure to exist before the file's first statement runs.
    pub is_hoisted: bool,
}

/// A call of a function, a method or a constructor. What is worked out at run time is `None`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Call<'s> {
    /// The operation, which has the arguments.
    pub operation: Operation<'s>,
    /// The function that is called, with both candidates.
    pub function: Option<Resolved<'s>>,
    /// The class of a static call or of `new`.
    pub class: Option<Resolved<'s>>,
    /// The method that is called.
    pub method: Option<&'s [u8]>,
    /// In a [linked](Script::linked) script: what is called, if PHP's rules leave one candidate.
    pub callee: Option<&'s Callee>,
}

impl Script<'_> {
    /// Every declaration in the order of the source, also those in branches and in other functions.
    pub fn declarations(&self) -> impl Iterator<Item = Declaration<'_>> {
        self.declarations.iter().filter_map(|row| {
            let function = (row.function != NONE).then(|| Function::new(self, row.function));
            let name = self.names.declared(row.node)?;
            Some(Declaration { name, node: row.node, function, is_hoisted: row.is_hoisted })
        })
    }

    /// The calls in all functions.
    ///
    /// ```
    /// let arena = phast::Arena::new();
    /// let source = br"<?php namespace App; use function Lib\run as go; go(); system('ls');";
    /// let script = phast::flow::Script::new(&phast::parse(&arena, source, &Default::default())?)?;
    /// let count = |name| script.calls().filter(|call| call.function.is_some_and(|f| f.may_be(name))).count();
    /// assert_eq!((count(r"Lib\run"), count("system"), count("go")), (1, 1, 0));
    /// # Ok::<(), phast::SyntaxError>(())
    /// ```
    pub fn calls(&self) -> impl Iterator<Item = Call<'_>> {
        self.functions().flat_map(Function::calls)
    }
}

impl<'s> Function<'s> {
    /// The calls that can be reached in this function.
    pub fn calls(self) -> impl Iterator<Item = Call<'s>> {
        self.operations().filter_map(Operation::as_call)
    }

    /// The variable of this name, which has no `$`.
    pub fn variable(self, name: impl AsRef<[u8]>) -> Option<Variable<'s>> {
        self.variables().find(|variable| variable.name() == name.as_ref())
    }
}

impl<'s> Operation<'s> {
    /// What it calls, if it is a call.
    pub fn as_call(self) -> Option<Call<'s>> {
        self.unlinked_call().map(|call| Call { callee: links::callee(&call), ..call })
    }

    pub(super) fn unlinked_call(self) -> Option<Call<'s>> {
        if !self.kind().is_call() {
            return None;
        }
        let full_name = |role| match self.term(role)? {
            Term::Literal(Literal::Name(full)) => Some(full),
            Term::Literal(Literal::Bytes(name)) => Some(name.strip_prefix(b"\\").unwrap_or(name).into()),
            _ => None,
        };
        let named = |role, symbol, fallback| Some(Resolved { symbol, full: full_name(role)?, fallback });
        let name = if let Some(Term::Literal(Literal::Bytes(name))) = self.term(Role::Name) {
            Some(name)
        } else {
            None
        };
        let (function, method) = match self.kind() {
            OpKind::FuncCall => (named(Role::Name, Symbol::Function, None), None),
            OpKind::NsFuncCall => (named(Role::NsName, Symbol::Function, name), None),
            OpKind::New => (None, Some(&b"__construct"[..])),
            _ => (None, name),
        };
        Some(Call {
            operation: self,
            function,
            class: named(Role::Class, Symbol::Class, None),
            method,
            callee: None,
        })
    }
}

//! Includes, and all else that reaches variables by name.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use phast::Document;
use phast::ast::IncludeKind;
use phast::flow::{Operation, Role, Script, Variable};

use super::data::{Array, Cell, Data, Outcome};
use super::frame::{Frame, text};
use super::{Machine, Pause};

impl<'s> Frame<'s> {
    pub fn named(&self, variable: Variable<'s>) -> Cell<'s> {
        self.scope.borrow_mut().entry(text(variable.name())).or_default().clone()
    }

    /// A variable that the graph does not list here keeps an old value, which shows as wrong output.
    pub fn share_variables(&mut self, operation: Operation<'s>) {
        for term in operation.terms(Role::Scope) {
            *self.named(term.variable().unwrap()).borrow_mut() = self.data(term);
        }
    }
}

impl<'s> Machine<'s> {
    pub fn include(&mut self, includer: &Frame<'s>, kind: IncludeKind, given: &str) -> Outcome<'s> {
        static SCRIPTS: LazyLock<Mutex<HashMap<String, &Script<'_>>>> = LazyLock::new(Mutex::default);
        let script = *SCRIPTS.lock().unwrap().entry(given.into()).or_insert_with(|| {
            let source = if kind == IncludeKind::Eval {
                format!("<?php {given}")
            } else {
                std::fs::read_to_string(given).unwrap()
            };
            let document = Box::leak(Box::new(Document::parse(source, &Default::default()).unwrap()));
            Box::leak(Box::new(Script::new(document.tree()).unwrap()))
        });
        let mut frame = Frame::new(script.main(), includer.scope.clone(), Array::default());
        frame.is_included = true;
        Ok(if let Pause::Returned(held) = self.resume(&mut frame)? { held.data } else { Data::Null })
    }
}

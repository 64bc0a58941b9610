//! Functions, closures and classes: where they are declared, and how their bodies begin.

use indexmap::IndexSet;

use super::{Lowerer, variable_name};
use crate::ast::{Child, ClassFlags, ClosureUse, Field, Kind, Modifiers, Node, ParamFlags, Syntax, typed};
use crate::flow::store::{Constant, DeclarationRow, FunctionRow, Id, NONE};
use crate::flow::{Access, Marks, Mode, OpKind, Role};
use crate::source::message;

impl<'a> Lowerer<'a> {
    pub(super) fn function_body(&mut self, function: Node<'a>) {
        let entry = self.draft.label();
        self.draft.keep_alive(entry);
        self.draft.enter(entry, function);
        let body = if self.function.index == 0 {
            self.hoist(function);
            function.into()
        } else {
            self.prologue(function);
            function.child(Field::Stmts)
        };
        self.jumps.body = body;
        match typed::PropertyHookShortBody::cast(body) {
            Some(short) => self.short_hook(function, *short.expr(), *short),
            None => self.statement(body),
        }
        if !self.draft.has_ended() {
            let last_line = || function.nodes().next_back().map_or(1, Node::line);
            self.draft.add_as(OpKind::Return, function, self.function.has_return_type).operation().line =
                function.end_line().unwrap_or_else(last_line);
            self.draft.end([]);
        }
    }

    /// Declares, before all else, what PHP declares while it compiles the file.
    fn hoist(&mut self, root: Node<'a>) {
        self.search(root.into(), |this, node| {
            match node.syntax() {
                Syntax::FuncDecl { .. } => {
                    if let Some(name) = this.script.names.declared(node) {
                        this.signatures.add_function(name, node);
                    }
                    this.hoisted.push(node);
                }
                Syntax::Class { flags, extends, implements, stmts, .. } => {
                    let mut needs_others = !extends.is_null() || !implements.is_null();
                    for member in stmts.children().filter_map(Child::node) {
                        needs_others |= member.kind() == Kind::UseTrait;
                        if member.kind() == Kind::Method {
                            this.signatures.add_method(member);
                        }
                    }
                    if !needs_others && !flags.contains(ClassFlags::ENUM) {
                        this.hoisted.push(node);
                    }
                }
                _ => {}
            }
            matches!(node.kind(), Kind::StmtList | Kind::Namespace)
        });
        for index in 0..self.hoisted.len() {
            self.declare(self.hoisted[index], true);
        }
        self.hoisted.reverse();
    }

    pub(super) fn declaration(&mut self, node: Node<'a>) {
        if self.hoisted.pop_if(|next| *next == node).is_none() {
            self.declare(node, false);
        }
    }

    fn declare(&mut self, node: Node<'a>, is_hoisted: bool) {
        let mut function = NONE;
        if let Some(flags) = node.flags::<ClassFlags>() {
            let kind = match () {
                () if flags.contains(ClassFlags::INTERFACE) => OpKind::Interface,
                () if flags.contains(ClassFlags::TRAIT) => OpKind::Trait,
                () => OpKind::Class,
            };
            let name = self.constant(Constant::Declared(node));
            self.draft.add(kind, node).read(Role::Name, name);
            self.members(node);
        } else {
            function = self.enqueue(node, None, Child::NULL);
            self.draft.add(OpKind::Function, node).operation().function = function;
        }
        self.script.declarations.push(DeclarationRow { node, function, is_hoisted });
    }

    pub(super) fn anonymous_class(&mut self, class: Node<'a>) -> Id {
        self.members(class);
        self.draft.add(OpKind::Class, class).result()
    }

    pub(super) fn constants(&mut self, list: Node<'a>) {
        for node in list.nodes() {
            if node.kind() != Kind::ConstElem {
                self.closures_in(node.into(), None);
                continue;
            }
            let value = self.expression(node.child(Field::Value));
            let name = self.constant(Constant::Declared(node));
            self.draft.add(OpKind::Const, node).read(Role::Name, name).read(Role::Value, value);
            self.script.declarations.push(DeclarationRow { node, function: NONE, is_hoisted: false });
        }
    }

    fn members(&mut self, class: Node<'a>) {
        self.closures_in(class.child(Field::Attributes), Some(class));
        self.search(class.child(Field::Stmts), |this, node| {
            match node.kind() {
                Kind::Method => _ = this.enqueue(node, Some(class), Child::NULL),
                Kind::PropElem => {
                    this.closures_in(node.child(Field::Default), Some(class));
                    this.hooks_of(node, Some(class));
                }
                Kind::StmtList | Kind::PropGroup | Kind::PropDecl => return true,
                _ => this.closures_in(node.into(), Some(class)),
            }
            false
        });
    }

    fn hooks_of(&mut self, property: Node<'a>, class: Option<Node<'a>>) {
        for hook in property.child(Field::Hooks).children().filter_map(Child::node) {
            self.enqueue(hook, class, property.child(Field::Name));
        }
    }

    /// A constant expression is in no graph, but it can hold closures.
    fn closures_in(&mut self, expression: Child<'a>, class: Option<Node<'a>>) {
        self.search(expression, |this, node| {
            if matches!(node.kind(), Kind::Closure | Kind::ArrowFunc) {
                this.enqueue(node, class, Child::NULL);
            }
            !node.kind().is_declaration()
        });
    }

    fn enqueue(&mut self, node: Node<'a>, class: Option<Node<'a>>, property: Child<'a>) -> u32 {
        self.script.functions.push(FunctionRow::new(node, class, property, self.function.index));
        self.script.functions.len() as u32 - 1
    }

    fn row(&self) -> &FunctionRow<'a> {
        &self.script.functions[self.function.index as usize]
    }

    pub(super) fn closure(&mut self, node: Node<'a>) -> Id {
        let function = self.enqueue(node, self.row().class, Child::NULL);
        let captures = self.captures(node);
        let kind = if node.kind() == Kind::Closure { OpKind::Closure } else { OpKind::ArrowFunction };
        self.draft.add(kind, node).operation().function = function;
        for (name, access) in captures {
            let variable = self.captured(name, access);
            self.draft.operand(Role::UseVars, access, variable);
        }
        self.draft.result()
    }

    fn captured(&mut self, name: &'a [u8], access: Access) -> Id {
        let variable = self.variable(name);
        if access == Access::Reference {
            self.draft.mark(variable, Marks::CAPTURED);
        }
        variable
    }

    /// The variables that a closure lists, or that an arrow function names.
    fn captures(&mut self, function: Node<'a>) -> Vec<(&'a [u8], Access)> {
        let name_of = |node: Child<'a>| node.child(Field::Name).bytes();
        if function.kind() != Kind::ArrowFunc {
            let captured = |used: Child<'a>| {
                let is_reference = used.node()?.flags() == Some(ClosureUse::Reference);
                Some((name_of(used)?, if is_reference { Access::Reference } else { Access::Read }))
            };
            return function.child(Field::Uses).children().filter_map(captured).collect();
        }
        let mut names: IndexSet<_> = function.child(Field::Params).children().filter_map(name_of).collect();
        let parameters = names.len();
        let mut visited = 0;
        self.search(function.child(Field::Stmts), |this, node| {
            visited += 1;
            if node.kind() == Kind::Closure {
                names.extend(node.child(Field::Uses).children().filter_map(name_of));
            }
            let is_local =
                |name: &&[u8]| !super::globals::marks_of(name).intersects(Marks::THIS | Marks::GLOBAL);
            names.extend(variable_name(node).filter(is_local));
            !matches!(node.kind(), Kind::Closure | Kind::Class) && this.error.is_none()
        });
        // A capture is an operation with its operands, and weighs accordingly.
        match self.capture_steps_left.checked_sub(visited + 16 * (names.len() - parameters)) {
            Some(left) => self.capture_steps_left = left,
            None => self.fail(function, message::limit_graph_captures()),
        }
        names.into_iter().skip(parameters).map(|name| (name, Access::Read)).collect()
    }

    fn prologue(&mut self, function: Node<'a>) {
        let modifiers: Modifiers = function.flags().unwrap_or(Modifiers::empty());
        self.function.returns_reference = modifiers.contains(Modifiers::RETURNS_REF);
        self.function.has_return_type =
            function.kind() == Kind::PropertyHook || !function.child(Field::ReturnType).is_null();
        self.closures_in(function.child(Field::Attributes), self.row().class);
        let params = function.child(Field::Params);
        params.children().filter_map(Child::node).for_each(|param| self.parameter(param));
        if params.is_null() && is_set_hook(function) {
            self.receive(OpKind::Param, b"value", None, function);
        }
        self.function.parameters_end = self.draft.variables.len();
        if function.kind() == Kind::Method {
            params.children().filter_map(Child::node).for_each(|param| self.promote(param));
        } else {
            for (name, access) in self.captures(function) {
                self.captured(name, access);
                self.receive(OpKind::Capture, name, None, function);
            }
        }
    }

    fn parameter(&mut self, param: Node<'a>) {
        let Syntax::Param { flags, name, default, attributes, .. } = param.syntax() else { return };
        let (name, class) = (name.bytes().unwrap_or_default(), self.row().class);
        self.closures_in(attributes, class);
        self.hooks_of(param, class);
        let default = self.default_value(name, default, param);
        let variable = self.receive(OpKind::Param, name, default, param);
        if flags.contains(ParamFlags::REF) {
            self.draft.mark(variable, Marks::REFERENCED);
        }
    }

    fn receive(&mut self, kind: OpKind, name: &'a [u8], default: Option<Id>, node: Node<'a>) -> Id {
        let (variable, name) = (self.variable(name), self.constant(Constant::Bytes(name)));
        let operation = self.draft.add(kind, node).read(Role::Name, name).read_any(Role::DefaultVar, default);
        operation.operand(Role::Result, Access::Define, variable);
        variable
    }

    /// A default that can have effects runs behind a test. Any other runs in line, for a simpler graph.
    pub(super) fn default_value(&mut self, name: &'a [u8], default: Child<'a>, node: Node<'a>) -> Option<Id> {
        let mut is_pure = true;
        self.search(default, |_, part| {
            use Kind::*;
            is_pure &= matches!(
                part.kind(),
                Const | Name | Array | ArrayElem | ClassConst | ClassName | UnaryOp | BinaryOp
            );
            is_pure
        });
        if is_pure {
            return self.optional(default);
        }
        let name = self.constant(Constant::Bytes(name));
        let is_needed = self.draft.add(OpKind::NeedsDefault, node).read(Role::Name, name).result();
        Some(self.either(Id::NULL, (is_needed, false), node, |this| this.expression(default)))
    }

    fn promote(&mut self, param: Node<'a>) {
        let Syntax::Param { flags, name, hooks, .. } = param.syntax() else { return };
        if !flags.difference(ParamFlags::REF | ParamFlags::VARIADIC).is_empty() || !hooks.is_null() {
            let value = self.variable(name.bytes().unwrap_or_default());
            self.set_own_property(name, value, flags.contains(ParamFlags::REF), param);
        }
    }

    fn short_hook(&mut self, hook: Node<'a>, expression: Child<'a>, body: Node<'a>) {
        if is_set_hook(hook) {
            let value = self.expression(expression);
            self.set_own_property(self.row().property, value, false, body);
        } else {
            self.return_statement(expression, body);
        }
    }

    fn set_own_property(&mut self, name: Child<'a>, value: Id, is_reference: bool, node: Node<'a>) {
        let (this, name) = (self.variable(b"this"), self.expression(name));
        let fetch = self.draft.add(OpKind::PropertyFetch, node).mode(Mode::Write);
        let property = fetch.read(Role::Var, this).read(Role::Name, name).result();
        if is_reference {
            self.bind(property, value, node);
        } else {
            self.store(property.into(), value, node);
        }
    }
}

fn is_set_hook(function: Node<'_>) -> bool {
    function.kind() == Kind::PropertyHook
        && function.child(Field::Name).bytes().is_some_and(|name| name.eq_ignore_ascii_case(b"set"))
}

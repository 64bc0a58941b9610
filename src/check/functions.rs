//! Functions, closures and the bodies of methods and hooks.

use foldhash::HashMap;

use super::attributes::{Marks, Target};
use super::checker::{Checker, Line, Site};
use super::jumps::Jumps;
use super::model::Function;
use super::types::{Mask, Type};
use super::variables::is_superglobal;
use crate::ast::typed::{Attributes, ClosureVars, FromChild, FuncDecl, Params, TypeHint};
use crate::ast::{Child, Field, Kind, Modifiers, Node};
use crate::built_ins;
use crate::names::{Caseless, Symbol};
use crate::source::{Feature, Span, message};

/// What holds for the body that is being compiled: that of a function, or the file's own code.
#[derive(Default)]
pub(super) struct FunctionScope<'a> {
    pub name: Option<&'a [u8]>,
    pub flags: Modifiers,
    pub return_type: Option<Type<'a>>,
    pub is_closure: bool,
    /// Whether it is a method or a hook.
    pub is_member: bool,
    /// Whether `$this` is sure to exist.
    pub has_this: bool,
    /// The name of the property, and `get` or `set`.
    pub hook: Option<(&'a [u8], &'static str)>,
    pub jumps: Jumps<'a>,
    /// The static variables, and those of `use`.
    pub statics: HashMap<&'a [u8], Site>,
    pub first_operation: Option<Line>,
    /// The line of the `$value` that a hook has without saying so.
    pub made_up_parameter: Option<Line>,
    pub first_delayed: Option<Line>,
    pub last_inlined_call: Option<Node<'a>>,
    /// The part of a chain such as `$a[1]->b` that is compiled next.
    pub inner_link: Option<Node<'a>>,
    /// The arguments on the right of the last `|>`. PHP puts the left side in the place of a placeholder there.
    pub piped_arguments: Option<Node<'a>>,
    pub assigns_response_header: bool,
}

impl FunctionScope<'_> {
    pub fn lifecycle_role(&self) -> Option<&'static str> {
        let name = self.name.filter(|_| self.is_member)?;
        let roles = [("__construct", "constructor"), ("__destruct", "destructor")];
        roles.into_iter().find(|(magic, _)| name.eq_ignore_ascii_case(magic.as_bytes())).map(|(_, role)| role)
    }
}

impl<'a> Checker<'a> {
    pub(super) fn function_declaration(&mut self, declaration: FuncDecl<'a>, is_top_level: bool) {
        self.go_to(*declaration);
        let name = self.declared_name(Symbol::Function, *declaration, |name| {
            message::name_taken_by_import_function(name)
        });
        let span = self.site_of(*declaration).span;
        if name.eq_ignore_ascii_case(b"__autoload") {
            if declaration.params().len() == 1 || !self.refuses(message::autoload_parameters(), span) {
                self.fault(message::autoload_function(), span);
            }
        } else if declaration.name().eq_ignore_ascii_case(b"assert") {
            self.fault(message::assert_function(), span);
        }
        let binds_first = is_top_level && self.reports_with(Feature::FunctionsBindBeforeBody);
        if binds_first {
            self.refuse_redeclaration(name, span);
        }
        if !is_top_level || !self.has(Feature::DeclarationsBindAtOnce) {
            self.emit();
        }
        let outer = std::mem::replace(
            &mut self.function,
            FunctionScope { name: Some(name), flags: declaration.flags(), ..FunctionScope::default() },
        );
        let attributes = self.attributes(declaration.attributes(), Target::FUNCTION, Target::empty());
        let class = self.class;
        self.class = class.filter(|_| !self.has(Feature::DeclarationsBindAtOnce));
        let function = self.signature(*declaration, attributes, None);
        self.block(declaration.stmts());
        if is_top_level && self.has(Feature::DeclarationsBindAtOnce) && !binds_first {
            self.go_to(*declaration);
            self.refuse_redeclaration(name, span);
        }
        self.end_function(*declaration, function, outer);
        self.class = class;
        if is_top_level && self.has(Feature::DeclarationsBindAtOnce) {
            self.functions.entry(Caseless(name)).or_insert(function);
        }
        self.file.unbound_function = Some(function);
    }

    /// Before 7.4, PHP declares a function or a class when its whole statement is compiled.
    pub(super) fn bind_after_declaration(&mut self, statement: Child<'a>) {
        let Some(node) = statement.node().filter(|node| matches!(node.kind(), Kind::FuncDecl | Kind::Class))
        else {
            return;
        };
        self.line = Line::Number(node.end_line().unwrap_or_default());
        match (node.kind(), self.file.unbound_function, self.file.unbound_class) {
            (Kind::FuncDecl, Some(function), _) => {
                self.refuse_redeclaration(function.name, function.site.span);
                self.functions.entry(Caseless(function.name)).or_insert(function);
                self.note_declaration(Symbol::Function, function.name, function.site);
            }
            (_, _, Some(class)) => self.bind_early(class),
            _ => {}
        }
    }

    fn refuse_redeclaration(&mut self, name: &'a [u8], span: Span) {
        if built_ins::Function::find(name, self.release).is_some() {
            self.fault(message::duplicate_function_built_in(name), span);
        } else if let Some(&first) = self.functions.get(&Caseless(name)) {
            let operation = first
                .first_operation
                .get()
                .filter(|_| self.reports_with(Feature::RedeclarationShowsFirstOperation));
            let line = operation.map_or(first.site.line, |line| self.number_of(line));
            self.conflict(message::duplicate_function(name, self.path, line), span, first.site);
        }
    }

    /// A closure or an arrow function.
    pub(super) fn closure(&mut self, node: Node<'a>) {
        self.emit();
        let flags = node.flags().unwrap_or_default();
        let has_this = self.function.has_this && !Modifiers::contains(&flags, Modifiers::STATIC);
        let mut scope = FunctionScope {
            name: Some(self.closure_name(node)),
            flags,
            is_closure: true,
            has_this,
            ..FunctionScope::default()
        };
        let uses = ClosureVars::from_child(node.child(Field::Uses));
        let checks_uses_first = self.has(Feature::ThisIsSpecial);
        for variable in uses.clone().filter(|_| checks_uses_first) {
            let site = self.site_of(*variable);
            match (variable.name(), scope.statics.insert(variable.name(), site)) {
                (b"this", _) => self.fault(message::this_as_captured(), site.span),
                (name, _) if is_superglobal(name) => {
                    self.fault(message::superglobal_as_captured(), site.span)
                }
                (name, Some(first)) if self.has(Feature::CapturesAreCheckedFirst) => {
                    self.conflict(message::duplicate_capture(name), site.span, first)
                }
                _ => {}
            }
            if self.reports_with(Feature::CapturesMoveLine) {
                self.go_to(*variable);
            }
        }
        let outer = std::mem::replace(&mut self.function, scope);
        let keeps_constants = std::mem::take(&mut self.keeps_constants);
        let attributes = self.attributes(
            Attributes::from_child(node.child(Field::Attributes)),
            Target::FUNCTION,
            Target::empty(),
        );
        let function = self.signature(node, attributes, None);
        self.captures(uses, function);
        let body = node.child(Field::Stmts);
        match body.node() {
            Some(list) if list.kind() == Kind::StmtList => self.block(FromChild::from_child(body)),
            _ if function.return_type.is_some_and(|it| it.has(Mask::NEVER))
                && self.has(Feature::BareArrowBody) =>
            {
                _ = self.expression(body.child(Field::Expr))
            }
            _ => self.statement(body),
        }
        self.keeps_constants = keeps_constants;
        self.end_function(node, function, outer);
    }

    fn closure_name(&self, node: Node<'a>) -> &'a [u8] {
        let namespace = self.names.namespace_at(node.span().start);
        if !self.reports_with(Feature::ClosuresAreNamedByPlace) {
            return if namespace.is_empty() { b"{closure}" } else { self.join(&[namespace, b"\\{closure}"]) };
        }
        let line = format!(":{}}}", node.line());
        let place: [&[u8]; 4] = match (self.function.name, self.class) {
            (None, _) => [b"", b"", self.path, b""],
            // The name holds that of each closure around it, so a deep nest would fill the memory.
            (Some(outer), _) if self.function.is_closure => [b"", b"", &outer[..outer.len().min(4096)], b""],
            (Some(outer), Some(class)) => [self[class].name, b"::", outer, b"()"],
            (Some(outer), None) => [b"", b"", outer, b"()"],
        };
        self.join(&[b"{closure:", &place.concat(), line.as_bytes()])
    }

    fn captures(&mut self, uses: ClosureVars<'a>, closure: &Function<'a>) {
        if uses.is_empty() {
            return;
        }
        let mut taken: HashMap<&[u8], Option<Site>> =
            closure.parameters.iter().map(|it| (it.name, None)).collect();
        for variable in uses {
            let (name, site) = (variable.name(), self.site_of(*variable));
            match taken.insert(name, Some(site)) {
                _ if name == b"this" => self.fault(message::this_as_captured(), site.span),
                Some(Some(first)) => self.conflict(message::duplicate_capture(name), site.span, first),
                Some(None) => self.fault(message::captured_parameter(name), site.span),
                None => {}
            }
            self.go_to(*variable);
        }
    }

    /// Compiles the return type and the parameters of the present scope. A method or a hook may have a return type
    /// that is not written.
    pub(super) fn signature(
        &mut self,
        node: Node<'a>,
        attributes: Marks,
        implied: Option<Type<'a>>,
    ) -> &'a Function<'a> {
        let hint = Option::<TypeHint>::from_child(node.child(Field::ReturnType));
        let span = node.child(Field::ReturnType).span().unwrap_or(self.site_of(node).span);
        let return_type = hint.map_or(implied, |hint| self.declared_type(hint));
        self.function.return_type = return_type;
        if let Some(declared) = return_type.filter(|it| it.has(Mask::VOID)) {
            if declared.has(Mask::NULL) {
                self.fault(message::type_must_stand_alone_nullable_void(), span);
            } else if self.function.flags.contains(Modifiers::RETURNS_REF) {
                self.fault(message::void_by_reference(self.function_title()), span);
            }
        }
        self.line = self.function.made_up_parameter.unwrap_or(self.line);
        let (parameters, required) = self.parameters(Params::from_child(node.child(Field::Params)));
        if self.function.flags.contains(Modifiers::GENERATOR) {
            if let Some(role) = self.function.lifecycle_role() {
                self.fault(message::lifecycle_yields(role), span);
            }
            self.check_generator_type(span);
            self.emit();
        }
        if attributes.contains(Marks::NO_DISCARD) {
            let sort = if self.class.is_some() { "method" } else { "function" };
            match return_type.map(|it| it.mask) {
                Some(Mask::VOID) => self.fault(message::no_discard_without_value("void", sort), span),
                Some(Mask::NEVER) => {
                    self.fault(message::no_discard_without_value("never returning", sort), span)
                }
                _ => {}
            }
        }
        self.arena.bump.alloc(Function {
            name: self.function.name.unwrap_or_default(),
            class: self.class.filter(|_| self.function.is_member),
            flags: self.function.flags,
            site: self.site_of(node),
            parameters,
            required,
            return_type,
            attributes,
            ..Function::default()
        })
    }

    pub(super) fn end_function(&mut self, node: Node<'a>, function: &Function<'a>, outer: FunctionScope<'a>) {
        self.line = Line::Number(node.end_line().unwrap_or_default());
        self.emit();
        function.first_operation.set(self.function.first_operation);
        self.resolve_jumps();
        self.function = outer;
    }

    /// `A::f` or `f`, for a message.
    pub(super) fn function_title(&self) -> Vec<u8> {
        let class = self.class.filter(|_| self.function.is_member).map(|class| self[class].name);
        class.into_iter().chain(self.function.name).collect::<Vec<_>>().join(&b"::"[..])
    }

    pub(super) fn become_generator(&mut self, span: Span) {
        if self.function.name.is_none() {
            self.fault(message::yield_outside_function(), span);
        } else if !self.function.flags.contains(Modifiers::GENERATOR) {
            self.check_generator_type(span);
            self.function.flags |= Modifiers::GENERATOR;
        }
    }

    fn check_generator_type(&mut self, span: Span) {
        let Some(declared) = self.function.return_type else { return };
        let fits = |name: &[u8]| {
            ["Traversable", "Iterator", "Generator"].iter().any(|it| name.eq_ignore_ascii_case(it.as_bytes()))
        };
        let is_object = declared.has(Mask::OBJECT) && self.has(Feature::UnionTypes);
        if !is_object
            && !declared.has(Mask::ITERABLE)
            && !declared.classes.iter().any(|&names| {
                (names.len() == 1 || declared.is_intersection()) && names.iter().copied().any(fits)
            })
        {
            self.fault(message::generator_return_type(declared.text(), self.old_type_name(declared)), span);
        }
    }

    /// As PHP 7 names a type in most messages.
    pub(super) fn old_type_name(&self, declared: Type<'a>) -> Vec<u8> {
        match declared.not_nullable().mask {
            Mask::INT if self.has(Feature::LongTypeNames) => b"integer".into(),
            Mask::BOOL if self.has(Feature::LongTypeNames) => b"boolean".into(),
            _ => declared.not_nullable().text(),
        }
    }
}

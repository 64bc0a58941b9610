//! Calls and their arguments. How an argument is compiled depends on whether the callee is known.

use super::checker::Checker;
use super::class_names::{ClassReference, Relative};
use super::expressions::Operand;
use super::model::{Function, Passing, Visibility};
use super::variables::{Access, is_call, is_named, is_nullsafe_chain, is_variable};
use crate::ast::typed::{self, Argument, Arguments, FromChild, Name, NameOrExpr};
use crate::ast::{Child, Field, Grouping, Kind, Modifiers, NameKind, Node, Placeholder};
use crate::built_ins;
use crate::constants::Constant;
use crate::names::{Caseless, Symbol};
use crate::source::{Feature, Message, message};

#[derive(Clone, Copy)]
pub(super) enum Callee<'a> {
    Declared(&'a Function<'a>),
    BuiltIn(built_ins::Function),
}

impl Callee<'_> {
    fn passing_at(self, position: usize) -> Passing {
        match self {
            Self::Declared(function) => {
                function.parameter(position).map_or(Passing::ByValue, |it| it.passing)
            }
            Self::BuiltIn(function) => {
                let found = function
                    .references()
                    .find(|it| it.position == position || (it.is_variadic && it.position < position));
                found.map_or(Passing::ByValue, |it| {
                    if it.is_required { Passing::ByReference } else { Passing::EitherWay }
                })
            }
        }
    }

    fn passing_of(self, name: &[u8]) -> Option<Passing> {
        match self {
            Self::Declared(function) => function.parameters[..function.fixed_count()]
                .iter()
                .find(|it| it.name == name)
                .map(|it| it.passing),
            Self::BuiltIn(function) => {
                let found = function.references().find(|it| it.name.as_bytes() == name && !it.is_variadic);
                Some(found.map_or(Passing::ByValue, |it| self.passing_at(it.position)))
            }
        }
    }
}

/// What has come so far in a list of arguments.
#[derive(Default)]
pub(super) struct ArgumentOrder {
    has_placeholders: bool,
    is_after_unpacking: bool,
    is_after_name: bool,
    is_after_variadic_placeholder: bool,
}

impl ArgumentOrder {
    /// What is wrong with the next argument. The same fault is not found again in those after it.
    #[inline]
    pub fn fault_in(&mut self, argument: Argument<'_>) -> Option<Message> {
        use std::mem::{replace, take};
        match argument {
            Argument::PlaceholderArg(it) if it.flags() == Placeholder::Variadic => {
                replace(&mut self.is_after_variadic_placeholder, true)
                    .then(message::variadic_placeholder_not_last_repeated)
            }
            Argument::Unpack(_) if take(&mut self.is_after_name) => {
                Some(message::unpacking_after_named_argument())
            }
            Argument::Unpack(_) if self.has_placeholders => Some(message::unpacking_with_placeholder()),
            Argument::Unpack(_) => {
                self.is_after_unpacking = true;
                None
            }
            Argument::NamedArg(_) if take(&mut self.is_after_variadic_placeholder) => {
                Some(message::variadic_placeholder_not_last())
            }
            Argument::NamedArg(_) => {
                self.is_after_name = true;
                self.is_after_unpacking.then(message::named_argument_after_unpacking)
            }
            _ if take(&mut self.is_after_unpacking) => Some(message::positional_argument_after_unpacking()),
            _ if take(&mut self.is_after_name) => Some(message::positional_argument_after_named()),
            _ => take(&mut self.is_after_variadic_placeholder).then(message::variadic_placeholder_not_last),
        }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn call(&mut self, call: typed::Call<'a>, access: Access) -> Operand<'a> {
        let NameOrExpr::Name(name) = call.expr() else {
            self.expression(call.expr());
            return self.arguments(call.args(), None);
        };
        if call.has_internal_flag(Node::ADDED_BY_PHP_AST) {
            let operand = self.with_known_result(call.args().next().into(), Constant::Bool(true));
            return if name.name() == b"exit" { operand } else { Operand::Temporary };
        }
        let callee = self.known_function(name);
        if let Some(Callee::BuiltIn(function)) = callee
            && let Some(result) = self.inlined_call(function.name(), call, access)
        {
            self.function.last_inlined_call = (!matches!(result, Operand::Referable)).then_some(*call);
            return result;
        }
        let result = match callee.is_none() && access == Access::Read && self.may_be_frameless(name, call) {
            true => self.arguments_twice(call),
            false => self.arguments(call.args(), callee),
        };
        // PHP adds the text of a lone argument as a second one.
        let is_assert = name.name().eq_ignore_ascii_case(b"assert")
            && (callee.is_some() || name.flags() == NameKind::NotFullyQualified);
        if is_assert && call.args().len() == 1 && matches!(call.args().next(), Some(Argument::Unpack(_))) {
            self.fault(message::positional_argument_after_unpacking(), call.span());
        }
        result
    }

    /// In a namespace PHP cannot know if the name means its own function, and compiles the call both ways.
    fn arguments_twice(&mut self, call: typed::Call<'a>) -> Operand<'a> {
        let (errors, warnings) = (self.error_count(), self.report.warnings.len());
        self.file.is_in_doubled_call = true;
        self.arguments(call.args(), None);
        // A second pass shows only in the warnings that it repeats, and where `$a[]` is now read.
        let has_append = || call.args().any(|it| typed::Dim::cast(Child::from(it)).is_some());
        if self.error_count() == errors && (self.report.warnings.len() > warnings || has_append()) {
            call.args().for_each(|argument| _ = self.expression(argument));
        }
        self.file.is_in_doubled_call = false;
        Operand::Referable
    }

    fn known_function(&self, name: Name<'a>) -> Option<Callee<'a>> {
        let resolved = self.names.resolve(*name, Symbol::Function).filter(|name| name.fallback.is_none())?;
        let name = resolved.full.in_arena(self.arena);
        let built_in = built_ins::Function::find_to_call(name, self.release).map(Callee::BuiltIn);
        built_in.or_else(|| self.functions.get(&Caseless(name)).copied().map(Callee::Declared))
    }

    pub(super) fn method_call(&mut self, call: Node<'a>) -> Operand<'a> {
        let (object, arguments) = (call.child(Field::Expr), Arguments::from_child(call.child(Field::Args)));
        let is_this = is_named(object, b"this");
        if !is_this {
            self.function.inner_link = object.node();
            self.expression(object);
        }
        let name = self.method_name(call.child(Field::Method));
        let has_this = is_this && (self.function.has_this || !self.has(Feature::ThisMayBeMissing));
        let class =
            self.class.filter(|_| has_this && self.has(Feature::MethodsAreLookedUp) && self.is_scope_known());
        let method = class.zip(name).and_then(|(class, name)| self[class].methods.get(Caseless(name)));
        let callee = method.filter(|method| method.is(Modifiers::PRIVATE | Modifiers::FINAL));
        let result = self.arguments(arguments.clone(), callee.map(Callee::Declared));
        let is_nullsafe = || !is_this && is_nullsafe_chain(call.into());
        if arguments.makes_closure() && is_nullsafe() {
            self.fault(message::closure_of_nullsafe_call(), call.span());
        }
        result
    }

    fn method_name(&mut self, name: Child<'a>) -> Option<&'a [u8]> {
        match self.expression(name) {
            Operand::Constant(Constant::String(text)) => {
                name.bytes().or_else(|| self.read(text, name.span()?))
            }
            Operand::Constant(_) => {
                self.fault(message::method_name_not_string(), name.span()?);
                None
            }
            _ => None,
        }
    }

    pub(super) fn static_call(&mut self, call: typed::StaticCall<'a>) -> Operand<'a> {
        if self.parent_hook_call(call).is_some() {
            return self.arguments(call.args(), None);
        }
        self.function.inner_link = Child::from(call.class()).node();
        let class = self.class_reference(call.class());
        let name = self.method_name(*call.method()).filter(|name| !name.eq_ignore_ascii_case(b"__construct"));
        let is_needed = !call.args().is_empty() && self.has(Feature::MethodsAreLookedUp);
        let callee = name.filter(|_| is_needed).and_then(|name| self.known_static_method(class, name));
        self.arguments(call.args(), callee.map(Callee::Declared))
    }

    fn known_static_method(&mut self, class: ClassReference<'a>, name: &'a [u8]) -> Option<&'a Function<'a>> {
        let class_name = match class {
            ClassReference::Written(written) => self.class_name(written),
            ClassReference::Computed(name) => name,
            ClassReference::Relative(Relative::Own) if self.is_scope_known() => {
                return self[self.class?].methods.get(Caseless(name));
            }
            _ => return None,
        };
        let own = self.class.filter(|&own| self[own].name.eq_ignore_ascii_case(class_name));
        let class = self.bound_class(class_name).or(own)?;
        let is_visible =
            |it: &&Function<'_>| Visibility::of(it.flags) == Visibility::Public || self.class == Some(class);
        self[class]
            .methods
            .get(Caseless(name))
            .filter(|it| is_visible(it) || !self.has(Feature::LookUpRespectsVisibility))
    }

    /// Checks a call if it has the form `parent::$name::get()`.
    fn parent_hook_call(&mut self, call: typed::StaticCall<'a>) -> Option<()> {
        let property = typed::StaticProp::cast(call.class())
            .filter(|it| it.flags() == Grouping::Bare && self.has(Feature::AbstractProperty))?;
        Name::cast(property.class()).filter(|class| Relative::of(class.name()) == Some(Relative::Parent))?;
        let hook = call
            .method()
            .bytes()
            .filter(|hook| hook.eq_ignore_ascii_case(b"get") || hook.eq_ignore_ascii_case(b"set"))?;
        let name = property
            .prop()
            .node()
            .is_none()
            .then(|| self.literal(*property.prop()))??
            .to_text(self.arena, self.precision)
            .in_one_piece(self.arena);
        let fault = match self.function.hook {
            _ if self.class.is_none() => message::no_class_scope("parent"),
            _ if call.args().makes_closure() => message::closure_of_parent_hook(),
            None => message::misplaced_parent_hook_call(name, hook),
            Some((own_name, _)) if own_name != name => {
                message::misplaced_parent_hook_call_other_property(name, hook, own_name)
            }
            Some((_, own_hook)) if !hook.eq_ignore_ascii_case(own_hook.as_bytes()) => {
                message::misplaced_parent_hook_call_other_hook(name, hook, own_hook)
            }
            Some(_) => return Some(()),
        };
        self.fault(fault, call.span());
        Some(())
    }

    /// `value |> callee`
    pub(super) fn pipe(&mut self, node: typed::BinaryOp<'a>) -> Operand<'a> {
        let callee = *node.right();
        if callee.node().is_some_and(|it| it.kind() == Kind::ArrowFunc && it.span().end == node.span().end) {
            self.fault(message::bare_arrow_function_in_pipe(), callee.span().unwrap_or_default());
        }
        self.consume(node.left());
        let line = self.line;
        self.function.piped_arguments = callee.child(Field::Args).node();
        match typed::MethodCall::cast(callee) {
            // PHP calls the method, and makes no closure.
            Some(call) if call.args().makes_closure() => {
                self.expression(call.expr());
                self.method_name(*call.method());
            }
            _ => _ = self.expression(callee),
        }
        // The value is passed last.
        self.line = line;
        Operand::Referable
    }

    pub(super) fn arguments(
        &mut self,
        arguments: Arguments<'a>,
        mut callee: Option<Callee<'a>>,
    ) -> Operand<'a> {
        self.emit();
        let list = arguments.list().and_then(|list| Child::from(list).node());
        let mut order =
            ArgumentOrder { has_placeholders: arguments.makes_closure(), ..ArgumentOrder::default() };
        let is_rewritten = arguments.makes_closure() && self.function.piped_arguments == list;
        for (position, argument) in arguments.clone().enumerate() {
            if let Some(fault) = order.fault_in(argument).filter(|_| !is_rewritten) {
                self.fault(fault, Child::from(argument).span().unwrap_or_default());
            }
            match argument {
                Argument::Unpack(unpack) => {
                    callee = None;
                    self.expression(unpack.expr());
                }
                Argument::NamedArg(named) => {
                    let value = named.expr().into();
                    if matches!(callee, Some(Callee::BuiltIn(_))) {
                        // The names of a built-in's parameters are not tracked.
                        self.release.stands_alone();
                    }
                    let passing = callee
                        .filter(|_| is_variable(value))
                        .and_then(|callee| callee.passing_of(named.name()));
                    self.argument(value, || passing, list);
                }
                Argument::Expr(value) => {
                    self.argument(*value, || callee.map(|callee| callee.passing_at(position)), list)
                }
                Argument::PlaceholderArg(_) => {}
            }
        }
        if arguments.makes_closure() { Operand::Temporary } else { Operand::Referable }
    }

    #[inline(always)]
    fn argument(&mut self, value: Child<'a>, passing: impl Fn() -> Option<Passing>, list: Option<Node<'a>>) {
        if !is_variable(value) || self.is_globals(value) || is_nullsafe_chain(value) {
            let is_value = matches!(self.expression(value), Operand::Constant(_) | Operand::Temporary);
            if !is_call(value) && passing() == Some(Passing::ByReference) {
                // What gives a value, and what a reference, is not tracked.
                self.release.stands_alone();
                if is_value && self.has(Feature::ValuesByReferenceAreRefused) {
                    self.fault(message::value_passed_by_reference(), value.span().unwrap_or_default());
                }
            }
            return;
        }
        match (passing(), list) {
            (Some(Passing::ByValue), _) => _ = self.variable(value, Access::Read),
            (Some(_), _) => _ = self.variable(value, Access::Write),
            (None, Some(list))
                if self.has(Feature::ReadsGiveTemporaries)
                    && typed::Var::cast(value).is_some_and(|it| it.name().node().is_none()) =>
            {
                self.go_to(list);
                self.delayed_variable(value, Access::Read);
            }
            (None, _) => _ = self.variable(value, Access::Argument),
        }
    }
}

//! Variables, elements and properties, and what may be done with each.

use super::checker::{Checker, Line};
use super::expressions::Operand;
use crate::ast::typed::{self, Typed};
use crate::ast::{BinaryOp, Child, DimFlags, Field, Kind, Node, UnaryOp};
use crate::constants::{Constant, Folder, Operators};
use crate::source::{Feature, Span, message};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Read,
    /// As by `isset` and `??`.
    Probe,
    /// As an argument of a callee that is not known, which may take a reference.
    Argument,
    Write,
    ReadWrite,
    Unset,
}

impl Access {
    fn writes(self) -> bool {
        matches!(self, Self::Write | Self::ReadWrite | Self::Unset)
    }
}

pub(super) fn is_variable(child: Child<'_>) -> bool {
    matches!(child.kind(), Some(Kind::Var | Kind::Dim | Kind::Prop | Kind::NullsafeProp | Kind::StaticProp))
}

/// Before PHP made them functions, `exit` and `clone` were calls only in php-ast's tree.
pub(super) fn is_call(child: Child<'_>) -> bool {
    child.node().is_some_and(|node| match node.kind() {
        Kind::Call => !node.has_internal_flag(Node::ADDED_BY_PHP_AST),
        kind => matches!(kind, Kind::MethodCall | Kind::NullsafeMethodCall | Kind::StaticCall),
    })
}

pub(super) fn is_pipe(child: Child<'_>) -> bool {
    typed::BinaryOp::cast(child).is_some_and(|it| it.flags() == BinaryOp::Pipe)
}

#[inline]
pub(super) fn is_named<'a>(child: impl Into<Child<'a>>, name: &[u8]) -> bool {
    typed::Var::cast(child).is_some_and(|variable| variable.name().bytes() == Some(name))
}

/// Whether a `?->` can cut the chain short.
pub(super) fn is_nullsafe_chain(mut child: Child<'_>) -> bool {
    while matches!(
        child.kind(),
        Some(Kind::Dim | Kind::Prop | Kind::StaticProp | Kind::MethodCall | Kind::StaticCall)
    ) {
        child = child.children().next().unwrap_or_default();
    }
    matches!(child.kind(), Some(Kind::NullsafeProp | Kind::NullsafeMethodCall))
}

pub(super) fn is_writable(mut child: Child<'_>) -> bool {
    while matches!(child.kind(), Some(Kind::Dim | Kind::Prop)) {
        child = child.child(Field::Expr);
    }
    (is_variable(child) || is_call(child) || is_pipe(child)) && !is_nullsafe_chain(child)
}

/// Whether it is a constant, or an element of one.
fn is_in_constant(mut child: Child<'_>) -> bool {
    while child.kind() == Some(Kind::Dim) {
        child = child.child(Field::Expr);
    }
    matches!(child.kind(), Some(Kind::Const | Kind::ClassConst))
}

#[inline]
pub(crate) fn is_superglobal(name: &[u8]) -> bool {
    matches!(
        name,
        b"GLOBALS"
            | b"_GET"
            | b"_POST"
            | b"_COOKIE"
            | b"_SERVER"
            | b"_ENV"
            | b"_REQUEST"
            | b"_FILES"
            | b"_SESSION"
    )
}

impl<'a> Checker<'a> {
    pub(super) fn is_globals(&self, child: Child<'a>) -> bool {
        is_named(child, b"GLOBALS") && self.has(Feature::GlobalsIsSpecial)
    }

    /// Any expression, where a variable may be wanted.
    pub(super) fn variable(&mut self, child: Child<'a>, access: Access) -> Operand<'a> {
        match child.node() {
            Some(node) if is_variable(child) && !self.is_folded(node) => {
                self.go_to(node);
                self.with_delayed_fetches(|this| this.delayed_variable(child, access))
            }
            Some(node) if is_call(child) && node.kind() == Kind::Call => {
                self.go_to(node);
                let call = |this: &mut Self| typed::Call::cast(node).map(|call| this.call(call, access));
                self.descend(node.span(), call).unwrap_or(Operand::Referable)
            }
            _ => {
                if access.writes() && !is_call(child) && !(is_pipe(child) && self.has(Feature::PipesAreCalls))
                {
                    self.line = Line::of(child);
                    self.fault(message::write_to_temporary(), child.span().unwrap_or_default());
                }
                self.expression(child)
            }
        }
    }

    /// The same where PHP fetches it only later, and so keeps its line.
    #[inline]
    pub(super) fn delayed_variable(&mut self, child: Child<'a>, access: Access) -> Operand<'a> {
        match child.node() {
            Some(node) if is_variable(child) && !self.is_folded(node) => {
                self.take_replacement(node);
                self.descend(node.span(), |this| Some(this.fetch(node, access))).unwrap_or(Operand::Referable)
            }
            _ => self.variable(child, access),
        }
    }

    pub(super) fn fetch(&mut self, node: Node<'a>, access: Access) -> Operand<'a> {
        match node.typed() {
            Typed::Var(variable) => match variable.name().bytes() {
                Some(name) => {
                    let is_first = self.function.first_operation.is_none();
                    let operand = self.plain_variable(name, access, node.span());
                    let fetch = self.function.first_operation.take_if(|_| is_first);
                    self.function.first_delayed = self.function.first_delayed.or(fetch);
                    return operand;
                }
                None => self.name_expression(*variable.name()),
            },
            Typed::Dim(element) => self.element_fetch(element, access),
            Typed::StaticProp(property) => {
                self.function.inner_link = Child::from(property.class()).node();
                self.class_reference(property.class());
                self.name_expression(*property.prop());
            }
            _ => {
                let object = node.child(Field::Expr);
                if !is_named(object, b"this") {
                    let is_only_read =
                        is_in_constant(object) && self.has(Feature::ConstantObjectsAreWritable);
                    self.container(object, if is_only_read { Access::Read } else { access });
                }
                self.name_expression(node.child(Field::Prop));
            }
        }
        self.function.first_delayed.get_or_insert(self.line);
        if access == Access::Read { self.result_of_read() } else { Operand::Referable }
    }

    /// PHP makes the operations of a chain such as `$a[1]->b` last, but each has the line of its own part.
    #[inline(always)]
    pub(super) fn with_delayed_fetches(
        &mut self,
        compile: impl FnOnce(&mut Self) -> Operand<'a>,
    ) -> Operand<'a> {
        let outer = self.function.first_delayed.take();
        let result = compile(self);
        let first = std::mem::replace(&mut self.function.first_delayed, outer);
        self.function.first_operation = self.function.first_operation.or(first);
        result
    }

    pub(super) fn result_of_read(&self) -> Operand<'a> {
        if self.has(Feature::ReadsGiveTemporaries) { Operand::Temporary } else { Operand::Referable }
    }

    #[inline]
    pub(super) fn plain_variable(&mut self, name: &[u8], access: Access, span: Span) -> Operand<'a> {
        if name == b"http_response_header" && !self.function.assigns_response_header {
            self.function.assigns_response_header = access == Access::Write;
            if access == Access::Read {
                self.fault(message::http_response_header(), span);
            }
        } else if (name == b"this" && self.has(Feature::ThisIsSpecial)) || is_superglobal(name) {
            self.emit();
            return if access == Access::Read { self.result_of_read() } else { Operand::Referable };
        }
        Operand::Local
    }

    /// The name of a variable or of a property.
    #[inline]
    pub(super) fn name_expression(&mut self, name: Child<'a>) {
        let operand = self.expression(name);
        self.convert_to_string(operand, name.span().unwrap_or_default());
    }

    fn container(&mut self, container: Child<'a>, access: Access) {
        self.function.inner_link = container.node();
        let operand = self.delayed_variable(container, access);
        if is_call(container) && !matches!(operand, Operand::Referable) {
            // A release that lacks the function around this would compile it as an `Argument`.
            self.release.stands_alone();
        }
        if access.writes()
            || (access == Access::Argument && self.release.untracked.has(Feature::ArgumentsMayWrite))
        {
            self.refuse_built_in_result(container, operand);
        }
    }

    fn element_fetch(&mut self, element: typed::Dim<'a>, access: Access) {
        let span = element.span();
        let is_inner = self.function.inner_link.take() == Some(*element);
        if element.flags().contains(DimFlags::ALTERNATIVE_SYNTAX)
            && !(is_inner && self.has(Feature::InnerBracesPass))
            && !self.folding.offsets_in_braces.contains(&span)
        {
            self.fault(message::offset_in_braces(), span);
        }
        // Where it is an ordinary array, an element of it has no fault that this would miss.
        let release = if element.dim().is_some() { self.release.untracked.into() } else { self.release };
        let is_global = is_named(element.expr(), b"GLOBALS") && release.has(Feature::GlobalsIsSpecial);
        if !is_global {
            self.container(*element.expr(), access);
        }
        match (element.dim(), access) {
            (Some(name), _) if is_global => self.name_expression(*name),
            (Some(offset), _) => _ = self.expression(offset),
            (None, _) if is_global => self.fault(message::write_to_globals_append(), span),
            (None, Access::Read | Access::Probe) => self.fault(message::append_for_reading(), span),
            (None, Access::Unset) => self.fault(message::append_for_unsetting(), span),
            (None, _) => {}
        }
    }

    /// The compiler turns some calls into operations, whose results cannot be written to.
    pub(super) fn refuse_built_in_result(&mut self, call: Child<'a>, result: Operand<'a>) {
        if is_call(call) && !matches!(result, Operand::Referable) {
            self.fault(message::write_to_built_in_result(), call.span().unwrap_or_default());
        }
    }

    pub(super) fn refuse_nullsafe_reference(&mut self, variable: Child<'a>) {
        if is_nullsafe_chain(variable) {
            self.fault(message::reference_to_nullsafe(), variable.span().unwrap_or_default());
        }
    }

    /// Tells whether it is.
    pub(super) fn require_writable(&mut self, target: Child<'a>) -> bool {
        let fault = match target.kind() {
            Some(Kind::Call) => message::write_to_call_result(),
            Some(Kind::MethodCall | Kind::NullsafeMethodCall | Kind::StaticCall) => {
                message::write_to_call_result_method()
            }
            _ if is_pipe(target) => message::write_to_call_result(),
            _ if is_nullsafe_chain(target) => message::write_to_nullsafe(),
            _ if self.is_globals(target) => message::write_to_globals(),
            _ => return true,
        };
        !self.refuses(fault, target.span().unwrap_or_default())
    }

    pub(super) fn unset(&mut self, target: Child<'a>) {
        let span = target.span().unwrap_or_default();
        if !self.require_writable(target) {
        } else if is_named(target, b"this") {
            self.fault(message::unset_this(), span);
        } else if self.is_append_to_globals(target) {
            self.fault(message::append_for_unsetting(), span);
        } else {
            self.delayed_variable(target, Access::Unset);
        }
    }

    fn is_append_to_globals(&self, child: Child<'a>) -> bool {
        typed::Dim::cast(child)
            .is_some_and(|element| element.dim().is_none() && self.is_globals(*element.expr()))
    }

    /// `isset` or `empty`.
    pub(super) fn isset(&mut self, operand: Child<'a>, node: Node<'a>) -> Operand<'a> {
        if self.is_globals(operand) {
            return Operand::Constant(Constant::Bool(node.kind() == Kind::Isset));
        } else if self.is_append_to_globals(operand) {
            self.fault(message::append_for_reading(), node.span());
        } else if is_variable(operand) {
            self.function.inner_link = operand.node();
            self.delayed_variable(operand, Access::Probe);
        } else if node.kind() == Kind::Isset {
            self.fault(message::isset_of_expression(), node.span());
        } else if let Operand::Constant(value) = self.expression(operand) {
            return self.unary(UnaryOp::BoolNot, value, node.span()).into();
        }
        Operand::Temporary
    }
}

//! Expressions, and what the compiler knows of their results.

use super::checker::{Checker, Line, Site};
use super::variables::{Access, is_variable};
use crate::ast::typed::{self, Element, Instantiated, Typed};
use crate::ast::{BinaryOp, Child, ConditionalFlags, DimFlags, ElementBinding, Field, Modifiers, Node};
use crate::ast::{TypeKind, UnaryOp, Value, VarFlags};
use crate::constants::{Constant, Folder, Operators, Replacement, Text};
use crate::source::{Feature, Message, Span, message};

/// The result of an expression.
#[derive(Clone, Copy)]
pub(super) enum Operand<'a> {
    Constant(Constant<'a>),
    /// A value that no reference can be taken to.
    Temporary,
    /// A result that may be a reference, such as that of a call.
    Referable,
    /// A variable with a plain name, which takes no operation to read.
    Local,
}

impl<'a> From<Option<Constant<'a>>> for Operand<'a> {
    fn from(value: Option<Constant<'a>>) -> Self {
        value.map_or(Self::Temporary, Self::Constant)
    }
}

impl<'a> Checker<'a> {
    /// Notes that PHP would make an operation here. Some rules depend on a function's first one.
    #[inline(always)]
    pub(super) fn emit(&mut self) {
        self.function.first_operation.get_or_insert(self.line);
    }

    #[inline(always)]
    pub(super) fn expression(&mut self, expression: impl Into<Child<'a>>) -> Operand<'a> {
        let expression = expression.into();
        match expression.node() {
            Some(node) => self.expression_node(node),
            None => {
                self.line = Line::OfLiteral(expression.span().unwrap_or_default());
                self.fold(expression).into()
            }
        }
    }

    fn expression_node(&mut self, node: Node<'a>) -> Operand<'a> {
        self.go_to(node);
        if let Some(name) = typed::Var::cast(node).and_then(|variable| variable.name().bytes()) {
            return self.plain_variable(name, Access::Read, node.span());
        }
        let compile = |this: &mut Self| match this.take_replacement(node) {
            Some((Replacement::Value(value), line)) => {
                this.line = line;
                Operand::Constant(value)
            }
            Some((Replacement::Operand(operand), _)) => this.expression(operand),
            Some((Replacement::VariableArray, _)) => this.array_elements(node),
            None => this.with_delayed_fetches(|this| this.operation(node)),
        };
        let result = self.descend(node.span(), |this| Some(compile(this))).unwrap_or(Operand::Temporary);
        if matches!(result, Operand::Temporary | Operand::Referable) {
            self.emit();
        }
        result
    }

    #[inline(always)]
    pub(super) fn take_replacement(&mut self, node: Node<'a>) -> Option<(Replacement<'a>, Line)> {
        if self.replaced.is_empty() { None } else { self.replaced.remove(&node) }
    }

    pub(super) fn is_folded(&self, node: Node<'a>) -> bool {
        matches!(self.replaced.get(&node), Some((Replacement::Value(_), _)))
    }

    /// The value of a literal, or of a node that has been folded.
    pub(super) fn literal(&mut self, child: Child<'a>) -> Option<Constant<'a>> {
        match child.node().map(|node| self.replaced.get(&node)) {
            Some(Some(&(Replacement::Value(value), _))) => Some(value),
            Some(_) => None,
            None => self.fold(child),
        }
    }

    pub(super) fn read(&mut self, text: Text<'a>, span: Span) -> Option<&'a [u8]> {
        self.spend(text.len(), span).map(|()| text.in_one_piece(self.arena))
    }

    fn operation(&mut self, node: Node<'a>) -> Operand<'a> {
        match node.typed() {
            Typed::Var(_)
            | Typed::Dim(_)
            | Typed::Prop(_)
            | Typed::NullsafeProp(_)
            | Typed::StaticProp(_) => self.fetch(node, Access::Read),
            Typed::Call(call) => self.call(call, Access::Read),
            Typed::MethodCall(_) | Typed::NullsafeMethodCall(_) => self.method_call(node),
            Typed::StaticCall(call) => self.static_call(call),
            Typed::Assign(assign) => self.assign(*assign.var(), *assign.expr()),
            Typed::AssignRef(assign) => self.assign_reference(*assign.var(), *assign.expr()),
            Typed::AssignOp(assign) => self.assign_with_operator(assign),
            Typed::PreInc(_) | Typed::PreDec(_) | Typed::PostInc(_) | Typed::PostDec(_) => {
                self.increment(node)
            }
            Typed::BinaryOp(op) => self.binary_operation(op),
            Typed::UnaryOp(op) => self.unary_operation(op),
            Typed::Const(constant) => self.constant_operand(constant).into(),
            Typed::MagicConst(_) => self.value_of_named(node).into(),
            Typed::ClassConst(fetch) => self.class_constant_fetch(fetch),
            Typed::ClassName(fetch) => self.class_name_fetch(fetch),
            Typed::Array(_) => match self.fold_whole(node) {
                Some(value) => Operand::Constant(value),
                None => {
                    self.take_replacement(node);
                    self.array_elements(node)
                }
            },
            Typed::Conditional(conditional) => self.conditional(conditional),
            Typed::Isset(isset) => self.isset(*isset.var(), node),
            Typed::Empty(empty) => self.isset(*empty.expr(), node),
            Typed::New(new) => {
                match new.class() {
                    Instantiated::Class(class) => self.class_declaration(class, false),
                    class => _ = self.class_reference(class),
                }
                if new.args().makes_closure() {
                    self.fault(message::closure_of_new(), node.span());
                }
                self.arguments(new.args(), None)
            }
            Typed::Instanceof(test) => {
                if let Operand::Constant(_) = self.expression(test.expr()) {
                    self.fault(message::instanceof_on_constant(), node.span());
                    return Operand::Constant(Constant::Bool(false));
                }
                self.class_reference(test.class());
                Operand::Temporary
            }
            Typed::Cast(cast) => {
                self.expression(cast.expr());
                if cast.flags() == TypeKind::Null {
                    self.fault(message::unset_cast(), node.span());
                }
                Operand::Temporary
            }
            Typed::EncapsList(parts) => {
                parts.items().for_each(|part| self.interpolated(*part));
                Operand::Temporary
            }
            Typed::ShellExec(command) => {
                self.fault(message::backticks(), node.span());
                self.emit();
                self.expression(command.expr());
                Operand::Referable
            }
            Typed::Print(print) => self.with_known_result(*print.expr(), Constant::Int(1)),
            Typed::Throw(throw) => self.with_known_result(*throw.expr(), Constant::Bool(true)),
            Typed::IncludeOrEval(include) => {
                self.expression(include.expr());
                Operand::Referable
            }
            Typed::Yield(_) | Typed::YieldFrom(_) => self.yield_expression(node),
            Typed::Match(expression) => self.match_expression(expression),
            Typed::Closure(_) | Typed::ArrowFunc(_) => {
                self.closure(node);
                Operand::Temporary
            }
            _ => Operand::Temporary,
        }
    }

    pub(super) fn with_known_result(&mut self, operand: Child<'a>, result: Constant<'a>) -> Operand<'a> {
        if !operand.is_null() {
            self.expression(operand);
        }
        self.emit();
        Operand::Constant(result)
    }

    fn binary_operation(&mut self, node: typed::BinaryOp<'a>) -> Operand<'a> {
        let op = node.flags();
        match op {
            BinaryOp::BoolAnd | BinaryOp::BoolOr => return self.short_circuit(node),
            BinaryOp::Pipe => return self.pipe(node),
            BinaryOp::Coalesce => {
                self.variable(*node.left(), Access::Probe);
                self.emit();
                self.expression(node.right());
                return Operand::Temporary;
            }
            BinaryOp::Add | BinaryOp::Sub | BinaryOp::ShiftLeft | BinaryOp::ShiftRight => {
                self.warn_of_concat_precedence(node);
            }
            _ => {}
        }
        let (left, right) = (self.expression(node.left()), self.expression(node.right()));
        if let (Operand::Constant(left), Operand::Constant(right)) = (left, right) {
            return self.binary(op, left, right, node.span()).into();
        }
        for side in [left, right].into_iter().filter(|_| op == BinaryOp::Concat) {
            if !matches!(side, Operand::Constant(Constant::Array(_))) || self.has(Feature::ConcatOfArrayFolds)
            {
                self.convert_to_string(side, node.span());
            }
        }
        Operand::Temporary
    }

    /// An operand in parentheses does not reach to the end of its parent's span.
    fn warn_of_concat_precedence(&mut self, node: typed::BinaryOp<'a>) {
        let concat = |side: typed::Expr<'a>| {
            typed::BinaryOp::cast(side)
                .filter(|it| it.flags() == BinaryOp::Concat && !self.is_folded(**it))
                .map(|it| it.span())
        };
        let is_left = concat(node.left()).is_some_and(|span| span.start == node.span().start);
        let is_right = concat(node.right()).is_some_and(|span| span.end == node.span().end);
        match node.flags() {
            _ if !((is_left || is_right) && self.has(Feature::ConcatPrecedenceWarns)) => {}
            BinaryOp::Add | BinaryOp::Sub if is_left => self.fault(message::concat_precedence(), node.span()),
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight if is_left || is_right => {
                self.fault(message::concat_precedence_shift(), node.span())
            }
            _ => {}
        }
    }

    #[inline]
    pub(super) fn convert_to_string(&mut self, operand: Operand<'a>, span: Span) {
        match operand {
            Operand::Constant(Constant::Array(_)) => self.fault(message::array_to_string(), span),
            Operand::Constant(value) => self.warn_of_nan(value, "string", span),
            _ => {}
        }
    }

    fn short_circuit(&mut self, node: typed::BinaryOp<'a>) -> Operand<'a> {
        let decisive = node.flags() == BinaryOp::BoolOr;
        match self.expression(node.left()) {
            Operand::Constant(left) if self.truth(left, node.span()) == decisive && self.only.is_none() => {
                self.skips_code();
                self.release.is_among(self.constants_alike.get());
                Operand::Constant(Constant::Bool(self.truth(left, node.span())))
            }
            Operand::Constant(_) => match self.expression(node.right()) {
                Operand::Constant(right) => Operand::Constant(Constant::Bool(self.truth(right, node.span()))),
                _ => Operand::Temporary,
            },
            _ => {
                self.emit();
                self.expression(node.right());
                Operand::Temporary
            }
        }
    }

    fn unary_operation(&mut self, node: typed::UnaryOp<'a>) -> Operand<'a> {
        if node.flags() == UnaryOp::Silence {
            self.emit();
            let Some(variable) = typed::Var::cast(node.expr()) else { return self.expression(node.expr()) };
            self.name_expression(*variable.name());
            if variable.name().bytes() == Some(b"http_response_header") {
                self.fault(message::http_response_header(), variable.span());
            }
            return self.result_of_read();
        }
        match self.expression(node.expr()) {
            Operand::Constant(operand) => self.unary(node.flags(), operand, node.span()).into(),
            _ => Operand::Temporary,
        }
    }

    fn conditional(&mut self, node: typed::Conditional<'a>) -> Operand<'a> {
        let mut condition = *node.cond();
        while let Some(&(Replacement::Operand(operand), _)) =
            condition.node().and_then(|it| self.replaced.get(&it))
        {
            condition = operand;
        }
        let inner = typed::Conditional::cast(condition).filter(|inner| !self.replaced.contains_key(inner));
        if let Some(inner) = inner.filter(|inner| !inner.flags().contains(ConditionalFlags::PARENTHESIZED)) {
            match (inner.true_(), node.true_()) {
                (Some(_), Some(_)) => self.fault(message::nested_ternary(), node.span()),
                (Some(_), None) => self.fault(message::nested_ternary_short_last(), node.span()),
                (None, Some(_)) => self.fault(message::nested_ternary_short_first(), node.span()),
                (None, None) => {}
            }
        }
        self.consume(node.cond());
        node.true_().into_iter().chain([node.false_()]).for_each(|arm| _ = self.expression(arm));
        Operand::Temporary
    }

    fn array_elements(&mut self, array: Node<'a>) -> Operand<'a> {
        for element in typed::Array::cast(array).into_iter().flat_map(typed::Array::items).flatten() {
            match element {
                Element::Unpack(unpack) => self.consume(unpack.expr()),
                Element::ArrayElem(element) => {
                    element.key().into_iter().for_each(|key| _ = self.expression(key));
                    if element.flags() == ElementBinding::Reference && self.require_writable(*element.value())
                    {
                        self.variable(*element.value(), Access::Write);
                    } else {
                        self.expression(element.value());
                    }
                    self.emit();
                }
            }
        }
        Operand::Temporary
    }

    fn interpolated(&mut self, part: Child<'a>) {
        let span = part.span().unwrap_or_default();
        match part.typed() {
            Some(Typed::Var(it)) if it.flags().contains(VarFlags::DOLLAR_CURLY) => {
                self.fault(message::dollar_brace_in_string(), span)
            }
            Some(Typed::Dim(it)) if it.flags().contains(DimFlags::DOLLAR_CURLY) => {
                self.fault(message::dollar_brace_in_string(), span)
            }
            Some(Typed::Var(it)) if !it.flags().is_empty() => {
                self.fault(message::dollar_brace_in_string_expression(), span)
            }
            _ => {}
        }
        if !matches!(self.expression(part), Operand::Constant(_))
            || self.has(Feature::InterpolationReservesOperation)
        {
            self.emit();
        }
    }

    fn yield_expression(&mut self, node: Node<'a>) -> Operand<'a> {
        self.become_generator(node.span());
        let by_reference = self.function.flags.contains(Modifiers::RETURNS_REF);
        if let Some(delegation) = typed::YieldFrom::cast(node) {
            if by_reference {
                self.fault(message::yield_from_by_reference(), node.span());
            }
            self.expression(delegation.expr());
            return Operand::Temporary;
        }
        let (key, value) = (node.child(Field::Key), node.child(Field::Value));
        if !key.is_null() {
            self.expression(key);
        }
        match value.value() {
            Value::Null => {}
            _ if by_reference && is_variable(value) => {
                if self.has(Feature::NullsafeReferencesAreRefused) {
                    self.refuse_nullsafe_reference(value);
                }
                self.variable(value, Access::Write);
            }
            _ => _ = self.expression(value),
        }
        Operand::Referable
    }

    fn match_expression(&mut self, node: typed::Match<'a>) -> Operand<'a> {
        self.expression(node.cond());
        let conditions = || node.stmts().flat_map(|arm| arm.cond()).flatten();
        let fits_table = |it| matches!(self.fold_in_place(it), Some(Constant::Int(_) | Constant::String(_)));
        let has_jump_table = conditions().all(fits_table) && conditions().nth(1).is_some();
        let mut default = None;
        for arm in node.stmts().filter(|arm| arm.cond().is_none()) {
            self.note_default(&mut default, *arm, message::duplicate_default_match);
        }
        for condition in conditions() {
            match condition.node() {
                Some(folded) if has_jump_table => _ = self.take_replacement(folded),
                None if has_jump_table => {}
                _ => self.consume(condition),
            }
        }
        self.emit();
        node.stmts().for_each(|arm| _ = self.expression(arm.expr()));
        node.stmts().is_empty().then_some(Constant::Null).into()
    }

    pub(super) fn note_default(
        &mut self,
        first: &mut Option<Site>,
        branch: Node<'a>,
        duplicate: fn() -> Message,
    ) {
        let site = Site { line: branch.line(), span: self.keyword_of(branch, "default") };
        if let Some(first) = first.replace(site) {
            self.go_to(branch);
            self.conflict(duplicate(), site.span, first);
        }
    }

    /// The bytes of the keyword that a node starts with.
    pub(super) fn keyword_of(&self, node: Node<'a>, keyword: &str) -> Span {
        Span::new(node.span().start, node.span().end.min(node.span().start + keyword.len() as u32))
    }
}

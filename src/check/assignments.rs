//! Assignments, increments and `list()`.

use super::checker::{Checker, Line};
use super::expressions::Operand;
use super::variables::{Access, is_call, is_named, is_pipe, is_superglobal, is_variable, is_writable};
use crate::ast::typed::{self, Element};
use crate::ast::{ArraySyntax, BinaryOp, Child, DimFlags, ElementBinding, Field, Kind, Node};
use crate::source::{Feature, message};

/// The name of a variable that takes no operation to read.
fn plain_name(child: Child<'_>) -> Option<&[u8]> {
    typed::Var::cast(child)?.name().bytes().filter(|&name| name != b"this" && !is_superglobal(name))
}

impl<'a> Checker<'a> {
    fn result_of_assignment(&self) -> Operand<'a> {
        // The one rule that tells the two apart here stands alone.
        if self.release.untracked.has(Feature::AssignmentsGiveTemporaries) {
            Operand::Temporary
        } else {
            Operand::Referable
        }
    }

    /// Tells whether it is.
    fn require_assignable(&mut self, target: Child<'a>) -> bool {
        if is_named(target, b"this") {
            return !self.refuses(message::write_to_this(), target.span().unwrap_or_default());
        }
        self.require_writable(target)
    }

    pub(super) fn assign(&mut self, target: Child<'a>, value: Child<'a>) -> Operand<'a> {
        if let Some(list) = typed::Array::cast(target) {
            return self.assign_list(list, value);
        }
        if self.require_assignable(target) {
            self.delayed_variable(target, Access::Write);
        }
        self.assigned_value(target, value, Feature::ListsTakeReferences);
        self.end_assignment(target);
        self.result_of_assignment()
    }

    /// In `$a[1] = $a` PHP copies the variable without compiling it, where the release has `copies`.
    fn assigned_value(&mut self, target: Child<'a>, value: Child<'a>, copies: Feature) {
        let is_own_base = |name| {
            let mut chain = std::iter::successors(Some(target), |link| {
                link.children().next().filter(|_| is_variable(*link))
            });
            chain.find(|link| link.kind() == Some(Kind::Var)).is_some_and(|base| is_named(base, name))
        };
        if !(target.kind() == Some(Kind::Dim)
            && plain_name(value).is_some_and(is_own_base)
            && self.has(copies))
        {
            self.expression(value);
        }
    }

    fn end_assignment(&mut self, target: Child<'a>) {
        let is_global = target.kind() == Some(Kind::Dim)
            && is_named(target.child(Field::Expr), b"GLOBALS")
            && self.reports_with(Feature::GlobalsIsSpecial);
        if (is_global || target.kind() == Some(Kind::Var))
            && self.reports_with(Feature::AssignmentEndsOnItsLine)
        {
            self.line = Line::of(target);
        }
    }

    /// An assignment that the compiler makes up, for an element of a `list()` or of a `foreach`.
    pub(super) fn assign_computed(&mut self, target: Child<'a>, by_reference: bool) {
        // The made-up node for the value gets the present line, and gives it back when it is compiled.
        let line = self.line;
        if self.reports_with(Feature::AssignmentEndsOnItsLine) {
            self.line = Line::of(target);
        }
        if self.require_assignable(target) {
            self.delayed_variable(target, Access::Write);
        }
        self.line = line;
        if !by_reference {
            self.end_assignment(target);
        }
    }

    pub(super) fn loop_target(&mut self, target: Child<'a>, by_reference: bool) {
        match (typed::Array::cast(target), typed::Var::cast(target).and_then(|it| it.name().bytes())) {
            (Some(list), _) => self.destructure(list),
            (_, Some(b"this")) if self.has(Feature::ThisIsSpecial) => _ = self.require_assignable(target),
            (_, Some(name)) if !is_superglobal(name) => _ = self.delayed_variable(target, Access::Read),
            _ => self.assign_computed(target, by_reference),
        }
    }

    pub(super) fn assign_reference(&mut self, target: Child<'a>, source: Child<'a>) -> Operand<'a> {
        let is_assignable = self.require_assignable(target);
        self.refuse_nullsafe_reference(source);
        if self.is_globals(source) {
            self.fault(message::reference_to_globals(), source.span().unwrap_or_default());
        }
        if is_assignable {
            self.delayed_variable(target, Access::Write);
        }
        let operand = match self.has(Feature::ThisIsSpecial) {
            true => self.variable(source, Access::Write),
            false => self.delayed_variable(source, Access::Write),
        };
        let is_plain = typed::Var::cast(target).is_some_and(|it| it.name().node().is_none());
        if is_plain || !self.has(Feature::ReferencesAreMadeFirst) {
            self.refuse_built_in_result(source, operand);
        }
        Operand::Referable
    }

    pub(super) fn assign_with_operator(&mut self, assign: typed::AssignOp<'a>) -> Operand<'a> {
        let target = *assign.var();
        if assign.flags() != BinaryOp::Coalesce {
            if self.require_writable(target) {
                self.delayed_variable(target, Access::ReadWrite);
            }
            self.assigned_value(target, *assign.expr(), Feature::CompoundAssignmentsCopy);
            return self.result_of_assignment();
        }
        let is_assignable = self.require_assignable(target);
        if is_assignable {
            self.variable(target, Access::Probe);
        }
        self.emit();
        self.assigned_value(target, *assign.expr(), Feature::AssignmentsGiveTemporaries);
        if is_assignable {
            self.write_again(target);
        }
        Operand::Temporary
    }

    /// `??=` fetches its target a second time, to write. It has the offsets and the calls in it already.
    fn write_again(&mut self, target: Child<'a>) {
        let mut base = target;
        while matches!(base.kind(), Some(Kind::Dim | Kind::Prop)) {
            if base.node().and_then(Node::flags) == Some(DimFlags::ALTERNATIVE_SYNTAX)
                && !self.has(Feature::InnerBracesPass)
            {
                self.fault_on(
                    self.number_of(Line::of(target)),
                    message::offset_in_braces(),
                    base.span().unwrap_or_default(),
                );
            }
            // A constant name is made a string once more.
            if let Some(name) =
                base.child(Field::Prop).node_of(Kind::Array).and_then(|name| self.fold_whole(name))
            {
                self.convert_to_string(Operand::Constant(name), base.span().unwrap_or_default());
            }
            base = base.child(Field::Expr);
        }
        self.line = Line::of(target);
        let span = base.span().unwrap_or_default();
        if let Some(name) = typed::Var::cast(base).and_then(|variable| variable.name().bytes()) {
            self.plain_variable(name, Access::Write, span);
        } else if is_call(base)
            && (self.function.last_inlined_call == base.node()
                || base.child(Field::Args).kind() == Some(Kind::CallableConvert))
        {
            self.line = Line::of(base);
            self.refuse_built_in_result(base, Operand::Temporary);
        } else if !is_variable(base) && !is_call(base) {
            self.line = Line::of(base);
            self.fault(message::write_to_temporary(), span);
        }
        if let Some(last) = target.children().nth(1).filter(|last| !last.is_null()) {
            self.line = Line::of(last);
        }
    }

    pub(super) fn increment(&mut self, node: Node<'a>) -> Operand<'a> {
        let target = node.child(Field::Var);
        match target.kind() {
            _ if !self.require_writable(target) => {}
            Some(Kind::Prop | Kind::StaticProp) => _ = self.delayed_variable(target, Access::ReadWrite),
            _ => _ = self.variable(target, Access::ReadWrite),
        }
        if matches!(node.kind(), Kind::PreInc | Kind::PreDec) {
            self.result_of_assignment()
        } else {
            Operand::Temporary
        }
    }

    /// Whether a `list()` takes a reference, at any depth.
    pub(super) fn has_references(&self, list: Child<'a>) -> bool {
        let mut lists =
            Vec::from_iter(typed::Array::cast(list).filter(|_| self.has(Feature::ListsTakeReferences)));
        while let Some(list) = lists.pop() {
            for element in list.nodes().filter_map(typed::ArrayElem::cast) {
                match typed::Array::cast(element.value()) {
                    Some(inner) => lists.push(inner),
                    None if element.flags() == ElementBinding::Reference => return true,
                    None => {}
                }
            }
        }
        false
    }

    fn assign_list(&mut self, list: typed::Array<'a>, value: Child<'a>) -> Operand<'a> {
        let is_copied = |name| {
            self.has(Feature::ListsCopyVariables)
                || (self.has(Feature::ListsTakeReferences)
                    && list.descendants().any(|node| is_named(node, name)))
        };
        let operand = if !self.has_references(list.into()) {
            let name =
                typed::Var::cast(value).and_then(|it| it.name().bytes()).filter(|name| !is_superglobal(name));
            match name.filter(|name| is_copied(name)) {
                Some(name) => {
                    self.plain_variable(name, Access::Read, value.span().unwrap_or_default());
                    Operand::Temporary
                }
                None => self.expression(value),
            }
        } else if is_variable(value) || is_call(value) || is_pipe(value) {
            if self.has(Feature::NullsafeReferencesAreRefused) {
                self.refuse_nullsafe_reference(value);
            }
            self.variable(value, Access::Write);
            Operand::Referable
        } else {
            self.fault(message::reference_to_value(), value.span().unwrap_or_default());
            self.expression(value)
        };
        self.emit();
        self.destructure(list);
        operand
    }

    fn destructure(&mut self, list: typed::Array<'a>) {
        let first = list.children().next().and_then(Child::node);
        let first = first.or_else(|| list.nodes().next().filter(|_| self.has(Feature::GapsDoNotDecideKeys)));
        let is_keyed = first.is_some_and(|first| !first.child(Field::Key).is_null());
        for element in list.items() {
            let element = match element {
                Some(Element::ArrayElem(element)) => element,
                Some(Element::Unpack(unpack)) => {
                    return self.fault(message::unpacking_in_list(), unpack.span());
                }
                None if is_keyed => return self.fault(message::gap_in_keyed_list(), list.span()),
                None => continue,
            };
            let by_reference = element.flags() == ElementBinding::Reference;
            if by_reference {
                self.fault(message::reference_in_list(), element.span());
            }
            match element.key() {
                key if key.is_some() != is_keyed => {
                    return self.fault(message::mixed_list_keys(), element.span());
                }
                key => key.into_iter().for_each(|key| _ = self.expression(key)),
            }
            let (target, span) = (*element.value(), element.value().span().unwrap_or_default());
            match typed::Array::cast(target) {
                Some(inner) if inner.flags() == ArraySyntax::Long => {
                    self.fault(message::long_array_as_list(), span)
                }
                Some(inner) if inner.flags() != list.flags() => {
                    self.fault(message::mixed_list_syntax(), span)
                }
                Some(inner) => self.deeper(span, |this| this.destructure(inner)),
                None if !is_writable(target) && self.refuses(message::list_target_not_writable(), span) => {}
                None => self.assign_computed(target, by_reference),
            }
        }
        if list.nodes().next().is_none() {
            self.fault(message::empty_list(), list.span());
        }
    }
}

//! Parameters, their defaults, and those that declare a property.

use super::attributes::Target;
use super::checker::{Checker, Site};
use super::constant_expressions::Objects;
use super::model::{Initializer, Parameter, Passing};
use super::table::Table;
use super::types::{Mask, Type};
use super::variables::is_superglobal;
use crate::ast::typed::{Param, Params};
use crate::ast::{Kind, Modifiers, ParamFlags};
use crate::constants::Constant;
use crate::source::{Feature, Message, message};

/// The modifiers of a parameter are stored as those of a property are.
pub(super) fn modifiers_of(parameter: Param<'_>) -> Modifiers {
    Modifiers::from_bits_truncate((parameter.flags() - ParamFlags::REF - ParamFlags::VARIADIC).bits())
}

fn is_promoted(parameter: Param<'_>) -> bool {
    !modifiers_of(parameter).is_empty() || parameter.hooks().is_some()
}

fn is_required(parameter: &Param<'_>) -> bool {
    parameter.default().is_none() && !parameter.flags().contains(ParamFlags::VARIADIC)
}

impl<'a> Checker<'a> {
    /// Also gives the number of those that are required.
    pub(super) fn parameters(&mut self, list: Params<'a>) -> (&'a [Parameter<'a>], usize) {
        let required = list.clone().rposition(|it| is_required(&it)).map_or(0, |last| last + 1);
        let last_required = required.checked_sub(1).and_then(|last| list.clone().nth(last));
        let mut parameters =
            bumpalo::collections::Vec::<Parameter>::with_capacity_in(list.len(), &self.arena.bump);
        let (mut sites, mut first_optional) = (Table::default(), None::<Param>);
        for node in list {
            if self.reports_with(Feature::ParametersHaveLines) {
                self.go_to(*node);
            }
            let (name, site) = (node.name(), self.site_of(*node));
            self.check_parameter_name(name, site, sites.get(name));
            sites.insert(name, site, self.arena);
            self.function.assigns_response_header |= name == b"http_response_header";
            if parameters.last().is_some_and(|last| last.is_variadic) {
                self.fault(message::variadic_not_last(), site.span);
            }
            if let Some(optional) = first_optional.filter(|_| is_required(&node)) {
                self.fault(message::optional_before_required_follows(name, optional.name()), optional.span());
            }
            let (parameter, is_ignored_default) =
                self.parameter(node, last_required.filter(|_| parameters.len() < required));
            if is_ignored_default {
                first_optional.get_or_insert(node);
            }
            parameters.push(parameter);
            self.emit();
            if is_promoted(node) {
                self.promoted_property(node, parameter);
            }
        }
        (parameters.into_bump_slice(), required)
    }

    fn check_parameter_name(&mut self, name: &[u8], site: Site, first: Option<Site>) {
        let may_have_this = (self.function.is_member || self.function.is_closure)
            && !self.function.flags.contains(Modifiers::STATIC);
        if is_superglobal(name) {
            self.fault(message::superglobal_as_parameter(name), site.span);
        } else if let Some(first) = first {
            self.conflict(message::duplicate_parameter(name), site.span, first);
        } else if name == b"this" && (may_have_this || self.has(Feature::ThisIsSpecial)) {
            self.fault(message::this_as_parameter(), site.span);
        }
    }

    /// Also tells whether it has a default in vain, since `later_required` follows.
    fn parameter(&mut self, node: Param<'a>, later_required: Option<Param<'a>>) -> (Parameter<'a>, bool) {
        let (name, is_variadic) = (node.name(), node.flags().contains(ParamFlags::VARIADIC));
        let default_span = node.default().and_then(|it| it.span()).unwrap_or_default();
        if is_variadic && node.default().is_some() {
            self.fault(message::variadic_with_default(), default_span);
        }
        self.keeps_constants = true;
        let mut default = node.default().map(|expression| self.initializer(expression, Objects::Allowed));
        self.keeps_constants = false;
        let value = default.and_then(Initializer::value);
        let is_null = matches!(value, Some(Constant::Null));

        // `A $a = null` was long the only way to write a nullable type, so PHP lets it pass.
        let is_marked = || {
            node.type_().is_some_and(|hint| hint.kind() == Some(Kind::NullableType))
                && self.has(Feature::EarlyDefaultsAreDropped)
        };
        let mut later_required = later_required.filter(|_| default.is_some());
        let is_in_vain = later_required.is_some() && !(is_null && node.type_().is_some() && !is_marked());
        let warns_after_type = later_required.is_some() && self.has(Feature::EarlyDefaultsWarnAfterType);
        if !warns_after_type {
            self.warn_of_early_default(node, later_required.filter(|_| is_in_vain));
        }

        let as_property = if is_promoted(node) { Target::PROPERTY } else { Target::empty() };
        self.attributes(node.attributes(), Target::PARAMETER, as_property);
        let declared =
            node.type_().and_then(|hint| self.type_with_default(hint, is_null && !is_promoted(node)));
        if let Some((declared, is_implicitly_nullable)) = declared {
            let span = node.type_().and_then(|hint| hint.span()).unwrap_or_default();
            if is_implicitly_nullable {
                self.fault(message::implicitly_nullable(self.function_title(), name), span);
                later_required = None;
            }
            if declared.has(Mask::VOID | Mask::NEVER) {
                self.fault(message::invalid_parameter_type(declared.not_nullable().text()), span);
            } else if is_implicitly_nullable
                && declared.not_nullable().is_intersection()
                && !self.has(Feature::IterableIsAlias)
            {
                self.fault(
                    message::parameter_default_type("null", name, declared.not_nullable().text()),
                    default_span,
                );
            } else if let Some(value) = value.filter(|&value| !declared.admits(value)) {
                self.fault(self.wrong_default(name, declared, value), default_span);
            } else if let (Some(Constant::Int(value)), false) =
                (value, declared.has(Mask::INT) || !self.has(Feature::DeclarationsBindAtOnce))
            {
                default = Some(Initializer::Value(Constant::Float(value as f64)));
            }
        }
        if warns_after_type {
            self.warn_of_early_default(node, later_required);
        }
        let passing =
            if node.flags().contains(ParamFlags::REF) { Passing::ByReference } else { Passing::ByValue };
        (
            Parameter { name, declared_type: declared.map(|(it, _)| it), passing, is_variadic, default },
            is_in_vain,
        )
    }

    fn warn_of_early_default(&mut self, optional: Param<'a>, required: Option<Param<'a>>) {
        if let Some(required) = required {
            self.fault(
                message::optional_before_required(self.function_title(), optional.name(), required.name()),
                optional.span(),
            );
        }
    }

    fn wrong_default(&self, name: &[u8], declared: Type<'a>, value: Constant<'a>) -> Message {
        match declared.not_nullable().mask {
            _ if self.has(Feature::UnionTypes) => {
                message::parameter_default_type(value.type_name(), name, declared.text())
            }
            Mask::ARRAY | Mask::ITERABLE => {
                message::parameter_default_type_array(self.old_type_name(declared))
            }
            Mask::CALLABLE => message::parameter_default_type_only_null("callable"),
            Mask::OBJECT => message::parameter_default_type_only_null("an object"),
            Mask::FLOAT => message::parameter_default_type_float(),
            mask if mask.is_empty() => message::parameter_default_type_only_null("a class"),
            _ => message::parameter_default_type_scalar(self.old_type_name(declared)),
        }
    }
}

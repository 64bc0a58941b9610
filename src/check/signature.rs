//! A method as the messages about inheritance show it.

use super::checker::Checker;
use super::model::{ClassId, Function, Initializer, Passing};
use super::types::{Mask, Type};
use crate::ast::Modifiers;
use crate::constants::Constant;
use crate::source::Feature;

/// The name of an anonymous class goes on behind a NUL byte, which PHP does not show.
pub(super) fn visible_name(name: &[u8]) -> &[u8] {
    name.strip_suffix(b"\0").unwrap_or(name)
}

impl<'a> Checker<'a> {
    pub(super) fn shown_type(&self, declared: Type<'a>, scope: ClassId) -> Vec<u8> {
        let declared = if self.has(Feature::VoidAndIterable) { declared } else { declared.not_nullable() };
        declared.text_with(|name| visible_name(self.name_in_scope(name, scope)))
    }

    pub(super) fn shown_signature(&self, method: &Function<'a>, scope: ClassId) -> Vec<u8> {
        let parameters = method.parameters.iter().enumerate().map(|(index, parameter)| {
            let mut text = parameter
                .declared_type
                .map_or(Vec::new(), |it| [self.shown_type(it, scope), b" ".into()].concat());
            text.extend((parameter.passing != Passing::ByValue).then_some(b'&'));
            text.extend_from_slice(if parameter.is_variadic { b"...$" } else { b"$" });
            text.extend_from_slice(parameter.name);
            // PHP 7.0 has no other way to show that a type is nullable.
            let shows_null = !self.has(Feature::VoidAndIterable)
                && parameter.declared_type.is_some_and(|it| it.has(Mask::NULL));
            if let Some(default) = parameter.default.filter(|_| index >= method.required || shows_null) {
                text.extend([b" = ".into(), self.shown_default(default)].concat());
            }
            text
        });
        let return_type = method.return_type.map(|it| [b": ".into(), self.shown_type(it, scope)].concat());
        let sign: &[u8] = if self.has(Feature::TightReferenceSign) { b"&" } else { b"& " };
        let reference = if method.is(Modifiers::RETURNS_REF) { sign } else { b"" };
        let parameters = Vec::from_iter(parameters).join(&b", "[..]);
        [
            reference,
            visible_name(self[scope].name),
            b"::",
            method.name,
            b"(",
            &parameters,
            b")",
            &return_type.unwrap_or_default(),
        ]
        .concat()
    }

    fn shown_default(&self, default: Initializer<'a>) -> Vec<u8> {
        const LONGEST: usize = 10;
        match default {
            Initializer::Deferred(text) => text.into(),
            Initializer::Value(Constant::Null) => {
                if self.has(Feature::UnionTypes) { "null" } else { "NULL" }.into()
            }
            Initializer::Value(value @ Constant::Bool(_)) => value.value_name().into(),
            Initializer::Value(value @ Constant::Array(_)) if self.has(Feature::SignaturesShowBrackets) => {
                if value.to_bool() { "[...]" } else { "[]" }.into()
            }
            Initializer::Value(Constant::String(text)) => {
                let rest: &[u8] = if text.len() > LONGEST { b"...'" } else { b"'" };
                [b"'", &text.bytes()[..text.len().min(LONGEST)], rest].concat()
            }
            Initializer::Value(value) => value.to_text(self.arena, self.precision).bytes().into(),
        }
    }
}

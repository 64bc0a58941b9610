//! The built-in functions that the compiler turns into operations or constants.

use super::checker::Checker;
use super::expressions::Operand;
use super::variables::Access;
use crate::ast::typed::{self, Argument, NameOrExpr};
use crate::ast::{BinaryOp, Child, Kind, Value};
use crate::built_ins;
use crate::constants::{Constant, literal_constant, numeric_string};
use crate::names::Symbol;
use crate::source::{Feature, Tracked};

impl<'a> Checker<'a> {
    /// Compiles the call if PHP inlines it.
    pub(super) fn inlined_call(
        &mut self,
        name: &str,
        call: typed::Call<'a>,
        access: Access,
    ) -> Option<Operand<'a>> {
        let arguments = call.args();
        if arguments.makes_closure()
            || !arguments.clone().all(|argument| matches!(argument, Argument::Expr(_)))
        {
            return None;
        }
        let argument = |index: usize| Child::from(arguments.clone().nth(index));
        let is_read = access == Access::Read && self.has(Feature::InlinedConversions);
        // Inlined or not, the arguments are read. So it matters only to code that writes to the result.
        let release = if access == Access::Read { self.release.untracked.into() } else { self.release };
        match (name, arguments.len(), argument(0).value()) {
            ("strlen", 1, _) => {
                let Operand::Constant(Constant::String(text)) = self.expression(argument(0)) else {
                    return Some(Operand::Temporary);
                };
                return Some(Operand::Constant(Constant::Int(text.len() as i64)));
            }
            ("defined", 1, Value::Bytes(name)) if !name.contains(&b'\\') && !name.contains(&b':') => {
                let is_defined =
                    literal_constant(name).is_some() || built_ins::constant(name, self.release).is_some();
                return Some(
                    (is_defined && self.has(Feature::InlinedConversions))
                        .then_some(Constant::Bool(true))
                        .into(),
                );
            }
            ("defined", 1, Value::Int(_) | Value::Float(_)) => return Some(Operand::Temporary),
            ("chr", 1, Value::Int(code))
                if is_read && (code < 256 || !self.has(Feature::CastsInConstants)) =>
            {
                return Some(Operand::Constant(self.arena.bump.alloc([code as u8])[..].into()));
            }
            ("ord", 1, Value::Bytes(text))
                if is_read && (text.len() == 1 || !self.has(Feature::CastsInConstants)) =>
            {
                return Some(Operand::Constant(Constant::Int(text.first().copied().unwrap_or(0).into())));
            }
            ("in_array", 2 | 3, _) if self.is_lookup_in_set(argument(1), argument(2)) => {
                self.expression(argument(0));
                return Some(Operand::Temporary);
            }
            ("sprintf", count @ 1.., _) if self.is_plain_format(argument(0), count - 1, release) => {}
            ("array_slice", 2, _) if self.is_slice_of_arguments(argument(0), argument(1)) => {
                return Some(Operand::Temporary);
            }
            (_, count, _)
                if self.is_operation(name, count, release) || (is_read && self.is_frameless(name, count)) => {
            }
            _ => return None,
        }
        arguments.for_each(|argument| _ = self.expression(argument));
        self.emit();
        Some(Operand::Temporary)
    }

    fn is_operation(&self, name: &str, count: usize, release: Tracked<'_>) -> bool {
        let feature = match (name, count) {
            ("is_long" | "is_integer" | "is_double" | "doubleval", _)
                if self.has(Feature::TypeAliasesAreCalled) =>
            {
                return false;
            }
            (
                "is_null" | "is_bool" | "is_long" | "is_int" | "is_integer" | "is_float" | "is_double"
                | "is_string",
                1,
            ) => return true,
            ("is_array" | "is_object" | "is_resource", 1) => return true,
            ("is_real", 1) => return !self.has(Feature::InlinedKeyTest),
            ("boolval" | "intval" | "floatval" | "doubleval" | "strval", 1) => Feature::InlinedConversions,
            ("count" | "gettype", 1) | ("get_class", 0 | 1) | ("get_called_class", 0) => {
                Feature::InlinedQueries
            }
            ("func_num_args" | "func_get_args", 0) if self.function.name.is_some() => Feature::InlinedQueries,
            ("sizeof", 1) | ("array_key_exists", 2) => Feature::InlinedKeyTest,
            ("is_scalar", 1) => Feature::InlinedScalarTest,
            ("clone", 1) => Feature::CloneIsCall,
            _ => return false,
        };
        release.has(feature)
    }

    /// Whether a call in a namespace may fall back to one of the functions below.
    pub(super) fn may_be_frameless(&self, name: typed::Name<'a>, call: typed::Call<'a>) -> bool {
        // An older release only leaves out a second look at the arguments.
        self.release.untracked.has(Feature::FramelessCalls)
            && self.file.is_in_named_namespace
            && !self.file.is_in_doubled_call
            && built_ins::Function::find(name.name(), self.release.untracked.into())
                .is_some_and(|it| self.is_frameless(it.name(), call.args().len()))
            && self.names.resolve(*name, Symbol::Function).is_some_and(|name| name.fallback.is_some())
            && call.args().all(|argument| matches!(argument, Argument::Expr(_)))
    }

    /// The functions that PHP can call without a frame, if their result is only read.
    fn is_frameless(&self, name: &str, count: usize) -> bool {
        self.release.untracked.has(Feature::FramelessCalls)
            && matches!(
                (name, count),
                ("dechex" | "is_numeric", 1)
                    | ("implode" | "dirname" | "trim" | "class_exists", 1 | 2)
                    | (
                        "str_contains" | "str_starts_with" | "preg_match" | "min" | "max" | "property_exists",
                        2
                    )
                    | ("strstr" | "strpos" | "substr" | "strtr" | "in_array", 2 | 3)
                    | ("str_replace" | "preg_replace", 3)
            )
    }

    /// Whether `in_array` searches a constant array that can serve as a set of keys.
    fn is_lookup_in_set(&mut self, array: Child<'a>, strict: Child<'a>) -> bool {
        if !self.has(Feature::InlinedQueries) || array.kind() != Some(Kind::Array) {
            return false;
        }
        let strict = match strict.node() {
            _ if strict.is_null() => Some(Constant::Bool(false)),
            Some(node) if node.kind() == Kind::Const => self.value_of_named(node),
            _ => self.literal(strict),
        };
        let Some((strict, Constant::Array(array))) =
            strict.and_then(|strict| Some((strict.to_bool(), self.fold_whole(array)?)))
        else {
            return false;
        };
        array.elements().all(|(_, value)| match value {
            Constant::String(text) => strict || numeric_string(&text.bytes(), self.release).is_none(),
            _ => strict && matches!(value, Constant::Int(_)),
        })
    }

    /// Whether a format has only `%s`, `%d` and `%%`, for exactly `count` values.
    fn is_plain_format(&mut self, format: Child<'a>, count: usize, release: Tracked<'a>) -> bool {
        let release = if has_no_dead_code(format) { release } else { self.release };
        let Some(Constant::String(text)) =
            release.has(Feature::FramelessCalls).then(|| self.fold_in_place(format)).flatten()
        else {
            return false;
        };
        let text = if text.len() < 256 { text.bytes() } else { return false };
        let (mut bytes, mut placeholders) = (text.iter(), 0);
        while bytes.any(|&byte| byte == b'%') {
            match bytes.next() {
                Some(b's' | b'd') => placeholders += 1,
                Some(b'%') => {}
                _ => return false,
            }
        }
        placeholders == count
    }

    fn is_slice_of_arguments(&self, array: Child<'a>, offset: Child<'a>) -> bool {
        let is_arguments = |call: typed::Call<'_>| {
            call.args().is_empty()
                && matches!(call.expr(), NameOrExpr::Name(name) if name.name().eq_ignore_ascii_case(b"func_get_args"))
        };
        self.is_operation("func_get_args", 0, self.release)
            && offset.int().is_some()
            && typed::Call::cast(array).is_some_and(is_arguments)
    }
}

/// Whether folding it is sure to leave nothing out: it joins literals, constants, variables and calls.
fn has_no_dead_code(mut text: Child<'_>) -> bool {
    let is_plain = |part: Child<'_>| {
        use Kind::*;
        matches!(part.kind(), None | Some(Const | Var | EncapsList | Call | MethodCall | StaticCall))
    };
    while let Some(concat) =
        typed::BinaryOp::cast(text).filter(|it| it.flags() == BinaryOp::Concat && is_plain(*it.right()))
    {
        text = *concat.left();
    }
    is_plain(text)
}

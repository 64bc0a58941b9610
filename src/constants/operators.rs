//! PHP's operators on constants. An operation that would warn or throw is left for run time, as the compiler leaves it.

use std::cmp::Ordering;

use super::numeric::{Number, leading_number, numeric_string};
use super::value::Array;
use super::{Constant, Folder, Key, Text};
use crate::ast::{BinaryOp, TypeKind, UnaryOp};
use crate::source::{Feature, Span, message};

/// PHP's default `memory_limit`, which no constant can pass.
const LONGEST_STRING: usize = 128 << 20;

/// The operators, for whoever folds.
pub(crate) trait Operators<'a>: Folder<'a> {
    /// As `(string)`.
    fn text(&self, value: Constant<'a>) -> Text<'a> {
        value.to_text(self.arena(), self.precision())
    }

    fn binary(
        &mut self,
        op: BinaryOp,
        left: Constant<'a>,
        right: Constant<'a>,
        span: Span,
    ) -> Option<Constant<'a>> {
        use BinaryOp::*;
        if op == Concat {
            return self.concat(left, right, span);
        }
        self.spend(left.size() + right.size(), span)?;
        Some(Constant::Bool(match op {
            BoolXor => self.truth(left, span) != self.truth(right, span),
            IsIdentical | IsNotIdentical => self.is_identical(left, right, span)? == (op == IsIdentical),
            IsEqual | IsNotEqual => self.compare(left, right, span)?.is_eq() == (op == IsEqual),
            IsSmaller => self.compare(left, right, span)?.is_lt(),
            IsSmallerOrEqual => self.compare(left, right, span)?.is_le(),
            IsGreater => self.compare(right, left, span)?.is_lt(),
            IsGreaterOrEqual => self.compare(right, left, span)?.is_le(),
            Spaceship => return Some(Constant::Int(self.compare(left, right, span)? as i64)),
            Add | Sub | Mul | Div | Pow => return self.arithmetic(op, left, right, span),
            Mod | ShiftLeft | ShiftRight | BitwiseOr | BitwiseAnd | BitwiseXor => {
                return self.on_bits(op, left, right, span);
            }
            _ => return None,
        }))
    }

    /// As `(bool)`.
    fn truth(&mut self, value: Constant<'a>, span: Span) -> bool {
        self.warn_of_nan(value, "bool", span);
        value.to_bool()
    }

    fn warn_of_nan(&mut self, value: Constant<'a>, target: &str, span: Span) {
        if matches!(value, Constant::Float(float) if float.is_nan()) {
            self.report(message::nan_coerced(target), span);
        }
    }

    fn unary(&mut self, op: UnaryOp, operand: Constant<'a>, span: Span) -> Option<Constant<'a>> {
        match (op, operand) {
            (UnaryOp::BoolNot, Constant::Float(_)) if self.release().has(Feature::NanWarns) => None,
            (UnaryOp::BoolNot, _) => Some(Constant::Bool(!operand.to_bool())),
            (UnaryOp::Plus, _) => self.binary(BinaryOp::Mul, operand, Constant::Int(1), span),
            (UnaryOp::Minus, _) => self.binary(BinaryOp::Mul, operand, Constant::Int(-1), span),
            (UnaryOp::BitwiseNot, Constant::String(text)) => {
                self.spend(text.len(), span)?;
                Some(
                    self.arena().bump.alloc_slice_fill_iter(text.bytes().iter().map(|byte| !byte))[..].into(),
                )
            }
            (UnaryOp::BitwiseNot, Constant::Int(_) | Constant::Float(_)) => {
                self.as_integer(operand).map(|it| Constant::Int(!it))
            }
            (UnaryOp::BitwiseNot, _) => self.refuse(message::unsupported_operands(), span),
            _ => None,
        }
    }

    fn cast(&mut self, target: TypeKind, operand: Constant<'a>, span: Span) -> Option<Constant<'a>> {
        self.spend(operand.size(), span)?;
        let fits = |number: Number| number.to_float().abs() < 2f64.powi(63) || number.is_whole();
        Some(match (target, operand) {
            (_, Constant::Float(value)) if value.is_nan() => return None,
            (TypeKind::Bool, _) => Constant::Bool(operand.to_bool()),
            (TypeKind::Long, _) if fits(operand.to_number()) => Constant::Int(operand.to_int()),
            (TypeKind::Double, _) => Constant::Float(operand.to_number().to_float()),
            (TypeKind::String, Constant::Array(_) | Constant::Float(_)) => return None,
            (TypeKind::String, _) => Constant::String(self.text(operand)),
            (TypeKind::Array, Constant::Array(_)) => operand,
            (TypeKind::Array, Constant::Null) => Constant::Array(Array(&[])),
            (TypeKind::Array, _) => Constant::Array(Array(self.arena().bump.alloc([(Key::Int(0), operand)]))),
            _ => return None,
        })
    }

    /// `container[offset]`
    fn element(&mut self, container: Constant<'a>, offset: Constant<'a>, span: Span) -> Option<Constant<'a>> {
        self.spend(container.size() + offset.size(), span)?;
        let (text, index) = match (container, offset) {
            (Constant::Array(array), Constant::Int(index)) => return array.get(Key::Int(index)),
            (Constant::Array(array), Constant::String(key)) => {
                return array.get(Key::of_string(&key.bytes()));
            }
            (Constant::String(text), Constant::Int(index)) => (text, index),
            (Constant::String(text), Constant::String(index)) => match leading_number(&index.bytes())? {
                (Number::Int(index), _) => (text, index),
                _ => return None,
            },
            (Constant::Null | Constant::Bool(false), _)
                if self.release().has(Feature::ElementOfNullFolds) =>
            {
                return Some(Constant::Null);
            }
            _ => return None,
        };
        let byte = *text.bytes().get(usize::try_from(index).ok()?)?;
        Some(self.arena().bump.alloc([byte])[..].into())
    }

    fn concat(&mut self, left: Constant<'a>, right: Constant<'a>, span: Span) -> Option<Constant<'a>> {
        for _ in [left, right].iter().filter(|side| matches!(side, Constant::Array(_))) {
            if !self.release().has(Feature::ConcatOfArrayFolds) {
                return None;
            }
            self.report(message::array_to_string(), span);
        }
        [left, right].into_iter().for_each(|side| self.warn_of_nan(side, "string", span));
        let arena = self.arena();
        let joined = self.text(left).joined(self.text(right), arena);
        (joined.len() <= LONGEST_STRING).then_some(Constant::String(joined))
    }

    fn as_number(&self, operand: Constant<'a>) -> Option<Number> {
        match operand {
            Constant::String(text) if self.release().has(Feature::NonNumericStringsWarn) => {
                numeric_string(&text.bytes(), self.release())
            }
            Constant::Array(_) if !self.release().has(Feature::ArithmeticOnArraysFolds) => None,
            _ => Some(operand.to_number()),
        }
    }

    fn as_integer(&self, operand: Constant<'a>) -> Option<i64> {
        let is_whole = self.as_number(operand)?.is_whole();
        (is_whole || !self.release().has(Feature::LostFractionsWarn)).then(|| operand.to_int())
    }

    fn arithmetic(
        &mut self,
        op: BinaryOp,
        left: Constant<'a>,
        right: Constant<'a>,
        span: Span,
    ) -> Option<Constant<'a>> {
        if let (BinaryOp::Add, Constant::Array(left), Constant::Array(right)) = (op, left, right) {
            let mut union = left.to_map();
            right.elements().for_each(|(key, value)| _ = union.entry(key).or_insert(value));
            return Some(Constant::Array(Array(self.arena().bump.alloc_slice_fill_iter(union))));
        }
        let (first, second) = (self.as_number(left)?, self.as_number(right)?);
        let is_by_zero = match op {
            BinaryOp::Div if self.release().has(Feature::ArithmeticOnArraysFolds) => right.to_int() == 0,
            BinaryOp::Div => second.to_float() == 0.0,
            BinaryOp::Pow => {
                first.to_float() == 0.0
                    && second.to_float() < 0.0
                    && self.release().has(Feature::NegativePowerOfZeroWarns)
            }
            _ => false,
        };
        match (op, left, right) {
            _ if is_by_zero => return None,
            (BinaryOp::Pow, Constant::Array(_), _) => return Some(Constant::Int(0)),
            (BinaryOp::Pow, _, Constant::Array(_)) => return Some(Constant::Int(1)),
            (_, Constant::Array(_), _) | (_, _, Constant::Array(_)) => {
                return self.refuse(message::unsupported_operands(), span);
            }
            _ => {}
        }
        let exact = match (op, first, second) {
            (BinaryOp::Add, Number::Int(a), Number::Int(b)) => a.checked_add(b),
            (BinaryOp::Sub, Number::Int(a), Number::Int(b)) => a.checked_sub(b),
            (BinaryOp::Mul, Number::Int(a), Number::Int(b)) => a.checked_mul(b),
            (BinaryOp::Div, Number::Int(a), Number::Int(b)) if a.checked_rem(b) == Some(0) => Some(a / b),
            // Past this exponent only 0, 1 and -1 stay in range, and for those its parity decides.
            (BinaryOp::Pow, Number::Int(a), Number::Int(b @ 0..)) => a.checked_pow(b.min(64 + b % 2) as u32),
            _ => None,
        };
        let (a, b) = (first.to_float(), second.to_float());
        Some(exact.map(Constant::Int).unwrap_or_else(|| {
            Constant::Float(match op {
                BinaryOp::Add => a + b,
                BinaryOp::Sub => a - b,
                BinaryOp::Mul => a * b,
                BinaryOp::Div => a / b,
                _ => a.powf(b),
            })
        }))
    }

    fn on_bits(
        &mut self,
        op: BinaryOp,
        left: Constant<'a>,
        right: Constant<'a>,
        span: Span,
    ) -> Option<Constant<'a>> {
        let bitwise = |a: i64, b: i64| match op {
            BinaryOp::BitwiseOr => Some(a | b),
            BinaryOp::BitwiseAnd => Some(a & b),
            BinaryOp::BitwiseXor => Some(a ^ b),
            _ => None,
        };
        if let (Constant::String(left), Constant::String(right), Some(_)) = (left, right, bitwise(0, 0)) {
            let (left, right) = (left.bytes(), right.bytes());
            let len = if op == BinaryOp::BitwiseOr {
                left.len().max(right.len())
            } else {
                left.len().min(right.len())
            };
            self.spend(len, span)?;
            let at = |bytes: &[u8], index: usize| bytes.get(index).copied().unwrap_or(0).into();
            let byte = |index| bitwise(at(&left, index), at(&right, index)).unwrap_or(0) as u8;
            return Some(self.arena().bump.alloc_slice_fill_with(len, byte)[..].into());
        }
        let (a, b) = (self.as_integer(left)?, self.as_integer(right)?);
        let shift = || u32::try_from(b.min(64)).ok();
        Some(Constant::Int(match op {
            BinaryOp::Mod if b == 0 => return None,
            BinaryOp::Mod => a.wrapping_rem(b),
            BinaryOp::ShiftLeft => a.unbounded_shl(shift()?),
            BinaryOp::ShiftRight => a.unbounded_shr(shift()?),
            _ => bitwise(a, b)?,
        }))
    }

    fn is_identical(&mut self, left: Constant<'a>, right: Constant<'a>, span: Span) -> Option<bool> {
        self.spend(left.size() + right.size(), span)?;
        Some(match (left, right) {
            (Constant::String(left), Constant::String(right)) => left.bytes() == right.bytes(),
            (Constant::Array(left), Constant::Array(right)) => {
                let (left, right) = (left.elements(), right.elements());
                let mut is_same = left.len() == right.len();
                for ((left_key, left), (right_key, right)) in left.zip(right) {
                    is_same = is_same
                        && left_key == right_key
                        && self.descend(span, |this| this.is_identical(left, right, span))?;
                }
                is_same
            }
            _ => left.type_name() == right.type_name() && self.compare(left, right, span)?.is_eq(),
        })
    }

    /// As `<=>`.
    fn compare(&mut self, left: Constant<'a>, right: Constant<'a>, span: Span) -> Option<Ordering> {
        use Constant::{Array, Bool, Null, String};
        self.spend(left.size() + right.size(), span)?;
        let (arena, release) = (self.arena(), self.release());
        let precision = self.precision();
        let as_texts =
            || left.to_text(arena, precision).bytes().cmp(&right.to_text(arena, precision).bytes());
        let number = |value: Constant<'a>| match value {
            String(text) => numeric_string(&text.bytes(), release),
            _ => Some(value.to_number()),
        };
        Some(match (left, right) {
            (Null, String(_)) | (String(_), Null) => as_texts(),
            (Null | Bool(_), _) | (_, Null | Bool(_)) => left.to_bool().cmp(&right.to_bool()),
            (Array(left), Array(right)) => {
                let (left, right) = (left.to_map(), right.to_map());
                let mut order = left.len().cmp(&right.len());
                for (key, value) in left {
                    order = match right.get(&key) {
                        _ if order.is_ne() => break,
                        Some(&other) => self.descend(span, |this| this.compare(value, other, span))?,
                        None => Ordering::Greater,
                    };
                }
                order
            }
            (Array(_), _) => Ordering::Greater,
            (_, Array(_)) => Ordering::Less,
            _ => match number(left).zip(number(right)) {
                Some((left, right)) => left.compare(right),
                None if release.has(Feature::SanerNumericStrings)
                    || matches!((left, right), (String(_), String(_))) =>
                {
                    as_texts()
                }
                None => left.to_number().compare(right.to_number()),
            },
        })
    }
}

impl<'a, F: Folder<'a>> Operators<'a> for F {}

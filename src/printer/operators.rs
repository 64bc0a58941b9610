//! Operators, and the parentheses that they need. The levels come from the `.y`.

use super::Printer;
use super::context::Context;
use crate::ast::{
    BinaryOp, Child, ConditionalFlags, Field, IncludeKind, Kind, Node, StoredFlags, TypeKind, UnaryOp,
};
use crate::scanner::TokenKind;

include!(concat!(env!("OUT_DIR"), "/precedence.rs"));

/// The operators around an expression.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Binding {
    /// The lowest level that an operator between operands may have here.
    pub lowest: u8,
    /// The level of the operator that follows. One before an operand, such as `print`, could swallow it.
    pub next: u8,
    /// PHP 8 lowered `.` below `+`, `-`, `<<` and `>>`. So beside one side, the other gets parentheses.
    pub parts_concat: bool,
    pub parts_arithmetic: bool,
}

impl Binding {
    pub const FREE: Self = Self { lowest: 0, next: 0, parts_concat: false, parts_arithmetic: false };
}

fn is_rival_of_concat(operator: BinaryOp) -> bool {
    matches!(operator, BinaryOp::Add | BinaryOp::Sub | BinaryOp::ShiftLeft | BinaryOp::ShiftRight)
}

impl Context {
    /// For an operand of `operator`.
    pub(super) fn beside(self, operator: BinaryOp) -> Self {
        let Self::Expr(binding) = self else { return self };
        let (parts_concat, parts_arithmetic) = (is_rival_of_concat(operator), operator == BinaryOp::Concat);
        Self::Expr(Binding { parts_concat, parts_arithmetic, ..binding })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Precedence {
    pub level: u8,
    lowest_left: u8,
    lowest_right: u8,
}

impl Precedence {
    pub fn left(self) -> Context {
        Context::Expr(Binding { lowest: self.lowest_left, next: self.level, ..Binding::FREE })
    }

    pub fn right(self, outer: Binding) -> Context {
        Context::Expr(Binding { next: outer.next, ..self.right_binding() })
    }

    pub fn right_binding(self) -> Binding {
        Binding { lowest: self.lowest_right, ..Binding::FREE }
    }
}

pub(super) enum Fixity {
    /// It has no operand at either end.
    Closed,
    /// It ends in an operand. An assignment counts, since its variable is no expression.
    Prefix(Precedence),
    Infix(Precedence),
}

pub(super) const ASSIGN: TokenKind = TokenKind(b'=');
pub(super) const QUESTION_MARK: TokenKind = TokenKind(b'?');
pub(super) const TILDE: TokenKind = TokenKind(b'~');

impl<'a> Printer<'a> {
    #[inline]
    pub(super) fn precedence(&self, token: TokenKind) -> Precedence {
        let [level, lowest_left, lowest_right] =
            PRECEDENCE[self.options.release as usize][usize::from(token.0)];
        Precedence { level, lowest_left, lowest_right }
    }

    #[inline]
    pub(super) fn fixity(&self, node: Node<'a>) -> Fixity {
        let prefix = |token| Fixity::Prefix(self.precedence(token));
        let below = |level: u8| {
            Fixity::Prefix(Precedence { level: level - 1, lowest_left: level, lowest_right: level })
        };
        let is = |flags: u16| node.stored_flags() == flags;
        match node.kind() {
            Kind::BinaryOp => Fixity::Infix(self.precedence(self.binary_operator(node).1)),
            Kind::Conditional => Fixity::Infix(self.precedence(QUESTION_MARK)),
            Kind::Instanceof => Fixity::Infix(self.precedence(TokenKind::T_INSTANCEOF)),
            Kind::Assign | Kind::AssignOp | Kind::AssignRef => prefix(ASSIGN),
            Kind::UnaryOp if is(UnaryOp::BoolNot.stored()) => prefix(TokenKind(b'!')),
            Kind::Cast if is(TypeKind::Void.stored()) => below(1),
            Kind::UnaryOp | Kind::Cast => prefix(TILDE),
            Kind::IncludeOrEval if !is(IncludeKind::Eval.stored()) => prefix(TokenKind::T_INCLUDE),
            Kind::ArrowFunc => below(self.precedence(TokenKind::T_INCLUDE).level),
            Kind::Print => prefix(TokenKind::T_PRINT),
            Kind::Yield => prefix(TokenKind::T_YIELD),
            Kind::YieldFrom => prefix(TokenKind::T_YIELD_FROM),
            Kind::Throw => prefix(TokenKind::T_THROW),
            Kind::Call if self.cloned_operand(node).is_some() => prefix(TokenKind::T_CLONE),
            _ => Fixity::Closed,
        }
    }

    #[inline]
    pub(super) fn is_too_loose(&self, node: Node<'a>, binding: Binding) -> bool {
        binding != Binding::FREE
            && match self.fixity(node) {
                Fixity::Closed => false,
                Fixity::Prefix(own) => own.level < binding.next,
                Fixity::Infix(own) => {
                    let operator = node.flags::<BinaryOp>();
                    (own.level < binding.lowest && !is_parenthesized(node))
                        || (binding.parts_concat && operator == Some(BinaryOp::Concat))
                        || (binding.parts_arithmetic && operator.is_some_and(is_rival_of_concat))
                }
            }
    }

    /// `&&` and `and` are one operator in the tree. The source's choice needs the fewest parentheses.
    #[inline]
    pub(super) fn binary_operator(&self, node: Node<'a>) -> (&'static str, TokenKind) {
        let operator = BinaryOp::from_stored(node.stored_flags());
        let node = self.outline.as_ref().and_then(|outline| outline.model).unwrap_or(node);
        match operator {
            BinaryOp::BoolAnd if is_keyword_operator(node) => ("and", TokenKind::T_LOGICAL_AND),
            BinaryOp::BoolOr if is_keyword_operator(node) => ("or", TokenKind::T_LOGICAL_OR),
            // One of the two spellings of `&` has a level on each release.
            BinaryOp::BitwiseAnd if self.precedence(TokenKind(b'&')).level == 0 => {
                ("&", TokenKind::T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG)
            }
            _ => symbol(operator),
        }
    }
}

/// A conditional with this flag brings its own parentheses.
pub(super) fn is_parenthesized(node: Node<'_>) -> bool {
    node.kind() == Kind::Conditional && node.stored_flags() == ConditionalFlags::PARENTHESIZED.stored()
}

fn is_keyword_operator(node: Node<'_>) -> bool {
    let (left, right) = (node.child(Field::Left), node.child(Field::Right));
    if node.span().is_empty() {
        // Parentheses would set the flag of a conditional. One that was built has no line, and may get them.
        let is_bare = |it: Node<'_>| {
            it.kind() == Kind::Conditional && !is_parenthesized(it) && it.line() > 0 && it.span().is_empty()
        };
        return node.nodes().any(is_bare);
    }
    let gap = left.span().zip(right.span()).map(|(left, right)| left.end as usize..right.start as usize);
    let gap = gap.and_then(|gap| Child::from(node).source().get(gap)).unwrap_or_default();
    match gap.iter().find(|byte| !byte.is_ascii_whitespace() && **byte != b')') {
        Some(b'/' | b'#') => has_keyword_behind_comments(gap),
        first => first.is_some_and(u8::is_ascii_alphabetic),
    }
}

#[cold]
fn has_keyword_behind_comments(gap: &[u8]) -> bool {
    // PHP 7 has no attributes, and a gap has none either: `#[` is a comment.
    let options = crate::source::Options::default().release(crate::source::Release::Php74);
    let code = [b"<?php ", gap].concat();
    let mut kinds = crate::scanner::tokens(&code, &options).into_iter().flatten().map(|token| token.kind);
    kinds.any(|kind| matches!(kind, TokenKind::T_LOGICAL_AND | TokenKind::T_LOGICAL_OR))
}

#[inline]
pub(super) fn symbol(operator: BinaryOp) -> (&'static str, TokenKind) {
    let character = |text: &'static str| (text, TokenKind(text.as_bytes()[0]));
    match operator {
        BinaryOp::BitwiseOr => character("|"),
        BinaryOp::BitwiseAnd => character("&"),
        BinaryOp::BitwiseXor => character("^"),
        BinaryOp::Concat => character("."),
        BinaryOp::Add => character("+"),
        BinaryOp::Sub => character("-"),
        BinaryOp::Mul => character("*"),
        BinaryOp::Div => character("/"),
        BinaryOp::Mod => character("%"),
        BinaryOp::IsSmaller => character("<"),
        BinaryOp::IsGreater => character(">"),
        BinaryOp::Pow => ("**", TokenKind::T_POW),
        BinaryOp::ShiftLeft => ("<<", TokenKind::T_SL),
        BinaryOp::ShiftRight => (">>", TokenKind::T_SR),
        BinaryOp::Coalesce => ("??", TokenKind::T_COALESCE),
        BinaryOp::BoolAnd => ("&&", TokenKind::T_BOOLEAN_AND),
        BinaryOp::BoolOr => ("||", TokenKind::T_BOOLEAN_OR),
        BinaryOp::BoolXor => ("xor", TokenKind::T_LOGICAL_XOR),
        BinaryOp::IsIdentical => ("===", TokenKind::T_IS_IDENTICAL),
        BinaryOp::IsNotIdentical => ("!==", TokenKind::T_IS_NOT_IDENTICAL),
        BinaryOp::IsEqual => ("==", TokenKind::T_IS_EQUAL),
        BinaryOp::IsNotEqual => ("!=", TokenKind::T_IS_NOT_EQUAL),
        BinaryOp::IsSmallerOrEqual => ("<=", TokenKind::T_IS_SMALLER_OR_EQUAL),
        BinaryOp::IsGreaterOrEqual => (">=", TokenKind::T_IS_GREATER_OR_EQUAL),
        BinaryOp::Spaceship => ("<=>", TokenKind::T_SPACESHIP),
        BinaryOp::Pipe => ("|>", TokenKind::T_PIPE),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_concat_binds_differently_from_one_release_to_the_next() {
        let operators = BinaryOp::TABLE.members.iter().map(|member| BinaryOp::from_stored(member.stored));
        for (first, second) in
            operators.clone().flat_map(|first| operators.clone().map(move |it| (first, it)))
        {
            let levels = PRECEDENCE
                .iter()
                .map(|table| [first, second].map(|it| table[usize::from(symbol(it).1.0)][0]));
            let mut orders = Vec::from_iter(levels.filter(|it| !it.contains(&0)).map(|[a, b]| a.cmp(&b)));
            orders.dedup();
            let is_parted = |a, b| a == BinaryOp::Concat && is_rival_of_concat(b);
            assert_eq!(
                orders.len() > 1,
                is_parted(first, second) || is_parted(second, first),
                "{first:?} {second:?}"
            );
        }
    }

    /// The printer spells operators itself, and takes their precedence from the token that it names beside each.
    #[test]
    fn each_operator_scans_as_its_token() {
        for member in BinaryOp::TABLE.members {
            let (text, token) = symbol(BinaryOp::from_stored(member.stored));
            // From 8.1, `&` is one of two tokens.
            let release = if text == "&" { crate::Release::Php80 } else { crate::Release::default() };
            let (source, options) = (format!("<?php {text}"), crate::Options::default().release(release));
            let kinds: Vec<_> =
                crate::tokens(source.as_bytes(), &options).unwrap().map(|it| it.kind).collect();
            assert_eq!(kinds, [TokenKind::T_OPEN_TAG, token]);
        }
    }
}

//! Actions for expressions.

use std::borrow::Cow;

use super::Parser;
use super::stack_value::{StackValue, ordered};
use crate::ast::raw::{Content, RawNode, Word};
use crate::ast::{BinaryOp, Kind, Modifiers, Node, Placeholder, StoredFlags, TypeKind, UnaryOp};
use crate::source::{Precision, Span, format_float};

impl<'a> Parser<'a> {
    #[inline(always)]
    pub(super) fn variable(&self, name: StackValue<'a>) -> StackValue<'a> {
        self.wrap(Kind::Var, name)
    }

    #[inline(always)]
    pub(super) fn binary(
        &self,
        operator: BinaryOp,
        left: StackValue<'a>,
        right: StackValue<'a>,
    ) -> StackValue<'a> {
        self.flagged(Kind::BinaryOp, operator, [left, right])
    }

    #[inline(always)]
    pub(super) fn assign_op(
        &self,
        operator: BinaryOp,
        variable: StackValue<'a>,
        value: StackValue<'a>,
    ) -> StackValue<'a> {
        self.flagged(Kind::AssignOp, operator, [variable, value])
    }

    #[inline(always)]
    pub(super) fn unary(&self, operator: UnaryOp, operand: StackValue<'a>) -> StackValue<'a> {
        self.flagged(Kind::UnaryOp, operator, [operand])
    }

    #[inline(always)]
    pub(super) fn cast(&self, target: TypeKind, operand: StackValue<'a>) -> StackValue<'a> {
        self.flagged(Kind::Cast, target, [operand])
    }

    pub(super) fn yielding<const N: usize>(
        &mut self,
        kind: Kind,
        children: [StackValue<'a>; N],
    ) -> StackValue<'a> {
        self.function_flags |= Modifiers::GENERATOR;
        self.node(kind, children)
    }

    pub(super) fn no_arguments(&self) -> StackValue<'a> {
        self.make(Kind::ArgList, 0, self.scanner.line, Span::new(self.span.end, self.span.end), &[])
    }

    pub(super) fn placeholder(&mut self, placeholder: Placeholder, token: StackValue<'a>) -> StackValue<'a> {
        self.has_placeholders = true;
        self.make(Kind::PlaceholderArg, placeholder.stored(), self.scanner.line, token.span, &[])
    }

    /// `(...)` before there were other placeholders. php-ast gives it the shape that it has with them.
    pub(super) fn first_class_callable(&mut self, ellipsis: StackValue<'a>) -> StackValue<'a> {
        let placeholder = self.placeholder(Placeholder::Variadic, ellipsis);
        self.node(Kind::CallableConvert, [self.node(Kind::ArgList, [placeholder])])
    }

    /// Zend wraps the list when it meets the first placeholder, and so on that one's line.
    #[inline(always)]
    pub(super) fn arguments_or_callable(&self, list: StackValue<'a>) -> StackValue<'a> {
        let line = self.has_placeholders.then(|| self.first_placeholder_line(list)).flatten();
        let arguments = self.enclose(Kind::ArgList, list);
        line.map_or(arguments, |line| self.node(Kind::CallableConvert, [StackValue { line, ..arguments }]))
    }

    #[cold]
    fn first_placeholder_line(&self, list: StackValue<'a>) -> Option<u32> {
        let values = self.items(list).iter().filter_map(|item| {
            let node = item.as_node()?;
            if node.header().kind == Kind::NamedArg { node.children()[1].as_node() } else { Some(node) }
        });
        values.map(RawNode::header).find(|value| value.kind == Kind::PlaceholderArg).map(|value| value.line)
    }

    /// `exit` and `clone`, once Zend itself takes them for calls.
    pub(super) fn keyword_call(
        &self,
        name: &'static str,
        keyword: StackValue<'a>,
        arguments: StackValue<'a>,
    ) -> StackValue<'a> {
        self.node(Kind::Call, [self.wrap(Kind::Name, self.string(name.as_bytes(), keyword.span)), arguments])
    }

    /// `exit` and `clone` before that. php-ast makes the call, with one argument even if it is null.
    pub(super) fn construct_as_call(
        &self,
        name: &'static str,
        keyword: StackValue<'a>,
        operand: StackValue<'a>,
    ) -> StackValue<'a> {
        let line = self.line_of(&[operand]);
        let name = self.wrap(Kind::Name, StackValue { line, ..self.string(name.as_bytes(), keyword.span) });
        let arguments =
            self.make(Kind::ArgList, Node::ADDED_BY_PHP_AST, line, ordered(operand.span), &[operand.word]);
        self.make(Kind::Call, Node::ADDED_BY_PHP_AST, line, self.span, &[name.word, arguments.word])
    }

    /// Zend joins two literals while it parses.
    #[inline(always)]
    pub(super) fn folding_concat(&self, left: StackValue<'a>, right: StackValue<'a>) -> StackValue<'a> {
        if left.word.as_node().is_some() || right.word.as_node().is_some() {
            return self.binary(BinaryOp::Concat, left, right);
        }
        StackValue {
            word: self.joined_literals(left.word, right.word),
            span: self.span,
            line: self.scanner.line,
        }
    }

    #[inline(never)]
    fn joined_literals(&self, left: Word<'a>, right: Word<'a>) -> Word<'a> {
        Word::joined(self.arena(), (left, &self.as_string(left)), (right, &self.as_string(right)), self.span)
    }

    fn as_string(&self, literal: Word<'a>) -> Cow<'a, [u8]> {
        match literal.content(self.scanner.source) {
            Content::Bytes(bytes, _) => bytes.into(),
            Content::Int(value, _) => value.to_string().into_bytes().into(),
            Content::Float(value, _) => format_float(value, Precision(self.precision)).into_bytes().into(),
            _ => Cow::default(),
        }
    }

    /// The string spans its labels too.
    pub(super) fn heredoc(&self, body: StackValue<'a>) -> StackValue<'a> {
        StackValue {
            word: Word::bytes(self.arena(), self.bytes_of(body.word).unwrap_or_default(), self.span),
            ..body
        }
    }

    /// The offset in `"$a[-1]"`. `-0` is a string.
    pub(super) fn negative_offset(&self, offset: StackValue<'a>) -> StackValue<'a> {
        let word = match offset.word.content(self.scanner.source) {
            Content::Int(value @ 1.., _) => Word::int(self.arena(), -value, self.span),
            _ => Word::joined(
                self.arena(),
                (Word::NULL, b"-"),
                (Word::NULL, &self.as_string(offset.word)),
                self.span,
            ),
        };
        StackValue { word, ..offset }
    }
}

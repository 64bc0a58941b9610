//! Names and types. A name is only ever written as it is if the scanner would read it back as one.

use super::Printer;
use super::context::{Access, Context, EXPR};
use crate::ast::{Child, Field, Kind, NameKind, Node, StoredFlags, Syntax};
use crate::scanner::{TokenKind, continues_label, starts_label, tokens};
use crate::source::{Feature, Release};

/// A `(` before one of these and a `)` after it could be read as one token.
const WORDS_IN_TOKENS: [&str; 14] = [
    "int", "integer", "float", "double", "real", "string", "binary", "array", "object", "bool", "boolean",
    "unset", "void", "set",
];

#[inline]
pub(crate) fn is_label(text: &[u8], release: Release) -> bool {
    text.first().is_some_and(|&first| starts_label(first, release))
        && text.iter().all(|&byte| continues_label(byte, release))
}

#[inline]
fn is_named(name: Child<'_>, word: &str) -> bool {
    name.children()
        .next()
        .and_then(Child::bytes)
        .is_some_and(|text| text.eq_ignore_ascii_case(word.as_bytes()))
}

fn is_labels(text: &[u8], release: Release) -> bool {
    text.split(|&byte| byte == b'\\').all(|part| is_label(part, release))
}

impl<'a> Printer<'a> {
    /// Says whether the scalar may stand in `context`.
    #[inline]
    pub(super) fn bare_name(&mut self, child: Child<'a>, context: Context) -> bool {
        let (text, release) = (child.bytes().unwrap_or_default(), self.options.release);
        match context {
            Context::VariableName | Context::DeclaredVariable if is_label(text, release) => self.put("$"),
            Context::MemberName | Context::Identifier if is_label(text, release) => self,
            Context::Alias if is_label(text, release) && !super::declarations::is_modifier(text) => self,
            Context::ConstantName if is_label(text, release) && !text.eq_ignore_ascii_case(b"class") => self,
            Context::VariableName | Context::MemberName | Context::ConstantName => {
                self.computed_name(child, context);
                return true;
            }
            // Before PHP 8, `<?=` passes for the keyword `echo`. The closing tag before it is a semicolon.
            Context::Identifier if text == b"<?=" => {
                let Some(semicolon) = self.adaptation_end.take() else { return false };
                self.out[semicolon] = b' ';
                self.put("?>")
            }
            Context::Label if is_label(text, release) && self.is_name(b"", text) => self,
            Context::NamespaceName if is_labels(text, release) => self,
            Context::ImportedName if self.is_name(b"", text) => self,
            Context::ImportedName if self.is_name(b"\\", text) => self.put("\\"),
            _ => return false,
        }
        .put(text);
        true
    }

    pub(super) fn computed_name(&mut self, name: Child<'a>, context: Context) {
        self.put_if(context == Context::VariableName, "$");
        if name.kind() == Some(Kind::Var) && context != Context::ConstantName {
            self.part(name, Context::Only(Kind::Var));
        } else {
            self.put("{").part(name, EXPR).close_brace();
        }
    }

    /// Whether the text is a name and no keyword. The parser has the last word on two that may be both.
    fn is_name(&self, prefix: &[u8], text: &[u8]) -> bool {
        use TokenKind as T;
        let is_allowed = |kind| {
            matches!(kind, T::T_STRING | T::T_NS_SEPARATOR | T::T_NAME_QUALIFIED | T::T_NAME_FULLY_QUALIFIED)
                || (matches!(kind, T::T_STATIC | T::T_READONLY)
                    && self
                        .current
                        .is_some_and(|it| it.kind() != Kind::UseElem && it.kind() != Kind::GroupUse)
                    && prefix.is_empty())
        };
        let is_one_token = self.has(Feature::NameTokens)
            && (!prefix.is_empty() || (text.contains(&b'\\') && !text[0].eq_ignore_ascii_case(&b'n')));
        is_labels(text, self.options.release)
            && (is_one_token || {
                let code = [b"<?php ", prefix, text].concat();
                tokens(&code, &self.options).into_iter().flatten().skip(1).all(|token| is_allowed(token.kind))
            })
    }

    /// Whether the name needs no quotes.
    #[inline]
    pub(super) fn is_plain_name(&self, node: Node<'a>) -> bool {
        let is_qualified = node.stored_flags() != NameKind::NotFullyQualified.stored();
        let Some(text) = node.children().next().and_then(Child::bytes) else { return false };
        !node.has_internal_flag(Node::LOST_BACKSLASH)
            && self.is_name(if is_qualified { b"\\" } else { b"" }, text)
    }

    #[inline]
    pub(super) fn name(&mut self, node: Node<'a>) {
        let Syntax::Name { flags, name } = node.syntax() else { return };
        if !self.is_plain_name(node) {
            return self.refuse(name, "a valid name that is no keyword");
        }
        self.put_if(flags == NameKind::Relative, "namespace")
            .put_if(flags != NameKind::NotFullyQualified, "\\");
        self.put(name.bytes().unwrap_or_default());
    }

    /// php-ast shows the strings in `'f'()` and `new ('A')` as fully qualified names.
    pub(super) fn name_or_string(&mut self, node: Node<'a>, context: Context) {
        if node.stored_flags() != NameKind::FullyQualified.stored() || self.is_plain_name(node) {
            return self.name(node);
        }
        let name = node.child(Field::Name);
        let Some(text) = name.bytes() else {
            // Before PHP 7.4 there is a name around the number in `(1)::class`.
            return if name.node().is_none() { _ = self.part(name, context) } else { self.name(node) };
        };
        let keeps_backslash =
            !self.has(Feature::ClassNameNode) && context == Context::Before(Access::ClassKeyword);
        let has_lost =
            node.has_internal_flag(Node::LOST_BACKSLASH) || (text.starts_with(b"\\") && !keeps_backslash);
        let is_enclosed = context == Context::ClassReference;
        self.put_if(is_enclosed, "(")
            .string(&[if has_lost { &b"\\"[..] } else { b"" }, text].concat(), false);
        self.put_if(is_enclosed, ")");
    }

    #[inline]
    pub(super) fn constant(&mut self, name: Child<'a>) {
        // `enum` is a keyword before another word, such as `as`.
        let is_enum = is_named(name, "enum");
        self.avoid_cast(name).put_if(is_enum, "(").part(name, Context::Only(Kind::Name)).put_if(is_enum, ")");
    }

    /// Keeps a name alone in parentheses from being read as a cast.
    #[inline]
    pub(super) fn avoid_cast(&mut self, name: Child<'a>) -> &mut Self {
        let is_at_risk =
            self.out.last() == Some(&b'(') && WORDS_IN_TOKENS.iter().any(|word| is_named(name, word));
        if is_at_risk { self.new_line() } else { self }
    }

    pub(super) fn names(&mut self, list: Node<'a>, between: u8) {
        for (index, name) in list.children().enumerate() {
            self.put_if(index > 0, if between == b',' { ", " } else { " | " })
                .part(name, Context::Only(Kind::Name));
        }
    }

    pub(super) fn declared_type(&mut self, node: Node<'a>) -> bool {
        match node.syntax() {
            Syntax::Name { .. } => self.name(node),
            Syntax::Type { flags } => _ = self.put(flags.keyword()),
            Syntax::NullableType { type_ } => _ = self.put("?").part(type_, Context::Type),
            Syntax::TypeUnion { items } | Syntax::TypeIntersection { items } if items.len() > 0 => {
                for (index, item) in items.enumerate() {
                    let (symbol, context) = if node.kind() == Kind::TypeUnion {
                        ("|", Context::UnionMember)
                    } else {
                        ("&", Context::Type)
                    };
                    self.put_if(index > 0, symbol).part(item, context);
                }
            }
            _ => return false,
        }
        true
    }
}

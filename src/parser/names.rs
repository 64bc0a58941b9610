//! Actions for names and types.

use super::stack_value::StackValue;
use super::{Parser, Thrown};
use crate::ast::raw::{Content, Word};
use crate::ast::{Kind, NameKind, Node, StoredFlags, TypeKind};
use crate::source::{Feature, message};

impl<'a> Parser<'a> {
    #[inline(always)]
    pub(super) fn name(&self, qualification: NameKind, text: StackValue<'a>) -> StackValue<'a> {
        self.make(Kind::Name, qualification.stored(), text.line, self.span, &[text.word])
    }

    pub(super) fn static_name(&self) -> StackValue<'a> {
        self.name(NameKind::NotFullyQualified, self.string(b"static", self.span))
    }

    /// A keyword where the grammar lets it be a name.
    pub(super) fn keyword_as_name(&mut self, keyword: StackValue<'a>) -> Result<StackValue<'a>, Thrown> {
        let (source, range, line) = (self.scanner.source, keyword.span.range(), self.scanner.line);
        if !self.scanner.release.has(Feature::KeywordsKeepTheirText) {
            return Ok(self.string(self.scanner.text(), keyword.span));
        }
        if source[range.clone()] == *b"<?=" {
            self.span = keyword.span;
            self.throw(message::echo_tag_as_identifier())?;
        }
        Ok(StackValue {
            word: Word::slice(self.arena(), source, range.start, range.end, 0, 0),
            line,
            ..keyword
        })
    }

    /// Before 8.0 the parts of a name are tokens of their own, and anything may stand between them.
    pub(super) fn join_names(&self, first: StackValue<'a>, last: StackValue<'a>) -> StackValue<'a> {
        let (arena, source, range) = (self.arena(), self.scanner.source, self.span.range());
        let with_bytes = |word| (word, self.bytes_of(word).unwrap_or_default());
        let (left, right) = (with_bytes(first.word), with_bytes(last.word));
        let word = if left.1.len() + 1 + right.1.len() == range.len() {
            Word::slice(arena, source, range.start, range.end, 0, 0)
        } else {
            Word::joined(arena, left, (Word::NULL, &[b"\\", right.1].concat()), self.span)
        };
        StackValue { word, ..first }
    }

    /// php-ast takes a string for a name where a class or a function is wanted.
    #[inline(always)]
    pub(super) fn as_name(&self, value: StackValue<'a>) -> StackValue<'a> {
        if value.word.is_string() { self.string_as_name(value) } else { value }
    }

    #[cold]
    fn string_as_name(&self, string: StackValue<'a>) -> StackValue<'a> {
        let (mut word, mut flags) = (string.word, NameKind::FullyQualified.stored());
        let Content::Bytes(bytes, span) = word.content(self.scanner.source) else { return string };
        if let [b'\\', rest @ ..] = bytes {
            (word, flags) = (Word::bytes(self.arena(), rest, span), flags | Node::LOST_BACKSLASH);
        }
        self.make(Kind::Name, flags, string.line, span, &[word])
    }

    /// `A::B`, or `A::class`.
    #[inline(always)]
    pub(super) fn class_constant(&self, class: StackValue<'a>, name: StackValue<'a>) -> StackValue<'a> {
        if !self.bytes_of(name.word).is_some_and(|name| name.eq_ignore_ascii_case(b"class")) {
            return self.node(Kind::ClassConst, [self.as_name(class), name]);
        }
        if class.word.as_node().is_none() && !self.scanner.release.has(Feature::ClassNameNode) {
            return self.node(Kind::ClassName, [self.wrap(Kind::Name, class)]);
        }
        self.node(Kind::ClassName, [self.as_name(class)])
    }

    /// Zend leaves most built-in types as names. php-ast picks them out.
    #[inline(always)]
    pub(super) fn named_type(&self, name: StackValue<'a>) -> StackValue<'a> {
        let is_bare = |flags| flags == NameKind::NotFullyQualified.stored();
        let text = name.node_of(Kind::Name).filter(|name| is_bare(name.header().flags));
        match text.and_then(|name| self.bytes_of(*name.children().first()?)).and_then(built_in_type) {
            Some(built_in) => self.make(Kind::Type, built_in.stored(), name.line, name.span, &[]),
            None => name,
        }
    }
}

fn built_in_type(name: &[u8]) -> Option<TypeKind> {
    let mut buffer = [0; "iterable".len()];
    let lower_case = buffer.get_mut(..name.len())?;
    lower_case.iter_mut().zip(name).for_each(|(lower, byte)| *lower = byte.to_ascii_lowercase());
    Some(match &*lower_case {
        b"int" => TypeKind::Long,
        b"float" => TypeKind::Double,
        b"string" => TypeKind::String,
        b"bool" => TypeKind::Bool,
        b"void" => TypeKind::Void,
        b"iterable" => TypeKind::Iterable,
        b"object" => TypeKind::Object,
        b"null" => TypeKind::Null,
        b"false" => TypeKind::False,
        b"true" => TypeKind::True,
        b"mixed" => TypeKind::Mixed,
        b"never" => TypeKind::Never,
        _ => return None,
    })
}

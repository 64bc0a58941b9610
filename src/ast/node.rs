//! Handles that read the tree.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::raw::{Content, RawNode, Word};
use super::typed::Typed;
use super::{Arena, Descendants, Field, FlagType, Kind};
use crate::source::Span;

/// The source behind one more pointer, which keeps a handle at two words.
pub(crate) type SourceRef<'a> = &'a &'a [u8];

const NO_SOURCE: SourceRef<'static> = &[].as_slice();

/// A node of the tree. The handle is cheap to copy; two are equal if they are the very same node.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    raw: RawNode<'a>,
    source: SourceRef<'a>,
}

impl<'a> Node<'a> {
    /// Set among the flags of a name that was made from a string with a leading backslash.
    pub(crate) const LOST_BACKSLASH: u16 = 1 << 15;
    /// Set among the flags of a node that Zend does not have, where its kind alone does not say so.
    pub(crate) const ADDED_BY_PHP_AST: u16 = 1 << 14;
    /// Set among the flags of a node in which a tolerant parse inserted or deleted a token.
    pub(crate) const REPAIRED: u16 = 1 << 13;
    const INTERNAL_FLAGS: u16 = Self::LOST_BACKSLASH | Self::ADDED_BY_PHP_AST | Self::REPAIRED;

    pub(super) const MISSING: Self = Self { raw: RawNode::MISSING, source: NO_SOURCE };

    pub(crate) fn new(raw: RawNode<'a>, source: SourceRef<'a>) -> Self {
        Self { raw, source }
    }

    /// A node that stands in for `self`, with the same span and source.
    pub(crate) fn stand_in(
        self,
        arena: &'a Arena,
        kind: Kind,
        flags: u16,
        line: u32,
        children: &[Child<'a>],
    ) -> Self {
        let words: Vec<Word> = children.iter().map(|&child| Word::link(arena, child)).collect();
        let flags = flags | self.raw.header().flags & Self::REPAIRED;
        Self { raw: RawNode::new(arena, kind, flags, (line, line), self.span(), &words), ..self }
    }

    /// A node that stands in no source.
    pub(crate) fn built(arena: &'a Arena, kind: Kind, flags: u16, line: u32, children: &[Child<'a>]) -> Self {
        let words = Children::words(arena, children.iter().copied());
        Self::new(RawNode::new(arena, kind, flags, (line, line), Span::default(), words), NO_SOURCE)
    }

    /// What sort of node this is.
    #[inline]
    pub fn kind(self) -> Kind {
        self.raw.header().kind
    }

    /// The flags, if this kind of node has flags of type `F`.
    ///
    /// ```
    /// use phast::ast::{Kind, Modifiers};
    ///
    /// let arena = phast::Arena::new();
    /// let tree = phast::parse(&arena, b"<?php class A { static function f() {} }", &Default::default())?;
    /// let method = tree.root().descendants().find(|node| node.kind() == Kind::Method).unwrap();
    /// assert_eq!(method.flags(), Some(Modifiers::PUBLIC | Modifiers::STATIC));
    /// # Ok::<(), phast::SyntaxError>(())
    /// ```
    #[inline]
    pub fn flags<F: FlagType>(self) -> Option<F> {
        (self.kind().flag_table().type_name == F::TABLE.type_name)
            .then(|| F::from_stored(self.stored_flags()))
    }

    /// The flags as php-ast's number on `release`.
    #[inline]
    pub fn flags_number(self, release: crate::Release) -> u32 {
        self.kind().flag_table().number(self.stored_flags(), release)
    }

    #[inline]
    pub(crate) fn stored_flags(self) -> u16 {
        self.raw.header().flags & !Self::INTERNAL_FLAGS
    }

    pub(crate) fn raw(self) -> RawNode<'a> {
        self.raw
    }

    pub(crate) fn has_internal_flag(self, internal_flag: u16) -> bool {
        self.raw.header().flags & internal_flag != 0
    }

    /// Whether [`parse_tolerant`](crate::parse_tolerant) inserted or deleted a token of this very node.
    #[inline]
    pub fn is_repaired(self) -> bool {
        self.has_internal_flag(Self::REPAIRED)
    }

    /// php-ast's `lineno`. This is PHP's idea of the line, which is not always where the span starts.
    #[inline]
    pub fn line(self) -> u32 {
        self.raw.header().line
    }

    /// php-ast's `endLineno`, which only declarations have.
    #[inline]
    pub fn end_line(self) -> Option<u32> {
        self.raw.end_line()
    }

    /// The bytes of the source that the node was parsed from.
    #[inline]
    pub fn span(self) -> Span {
        self.raw.header().span
    }

    /// The source in the node's span.
    pub fn text(self) -> &'a [u8] {
        self.source.get(self.span().range()).unwrap_or_default()
    }

    /// The children, in php-ast's order. [`Kind::fields`] has their names.
    #[inline]
    pub fn children(self) -> Children<'a> {
        Children { words: self.raw.children().iter(), source: self.source }
    }

    /// The children that are nodes.
    #[inline]
    pub fn nodes(self) -> impl DoubleEndedIterator<Item = Node<'a>> + Clone {
        self.children().filter_map(Child::node)
    }

    /// The child of this name. It is null if this kind of node has none.
    #[inline]
    pub fn child(self, field: Field) -> Child<'a> {
        let index = self.kind().index_of(field);
        index.and_then(|index| self.children().nth(index)).unwrap_or_default()
    }

    /// This node and all below it, parents first. It does not recurse, so any depth is safe.
    pub fn descendants(self) -> Descendants<'a> {
        Descendants::new(self)
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.raw.hash(state);
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{:?}", self.kind(), self.span())
    }
}

/// A child of a node: another node, a scalar or null.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct Child<'a> {
    word: Word<'a>,
    source: SourceRef<'a>,
}

/// What a [`Child`] holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    /// Nothing: the part was left out.
    Null,
    /// A node.
    Node(Node<'a>),
    /// An integer.
    Int(i64),
    /// A float.
    Float(f64),
    /// A name, or a string with its escapes worked out. PHP's strings are bytes.
    Bytes(&'a [u8]),
}

impl<'a> Child<'a> {
    /// A child that is left out.
    pub const NULL: Self = Self { word: Word::NULL, source: NO_SOURCE };

    pub(super) fn from_word(word: Word<'a>) -> Self {
        Self { word, source: NO_SOURCE }
    }

    /// The source that the child was parsed from. It is empty for one that was built.
    #[inline]
    pub(crate) fn source(self) -> &'a [u8] {
        self.source
    }

    /// The source in the child's span.
    pub fn text(self) -> &'a [u8] {
        self.span().and_then(|span| self.source.get(span.range())).unwrap_or_default()
    }

    /// Whether the two are the very same node or scalar.
    #[inline]
    pub(crate) fn is(self, other: Self) -> bool {
        self.word == other.word
            && (self.node().is_some() || self.is_null() || std::ptr::eq(self.source, other.source))
    }

    /// The source behind the child. Behind the offset of `__halt_compiler();` that is its data.
    pub(crate) fn source_after(self) -> &'a [u8] {
        self.span().and_then(|span| self.source.get(span.range().end..)).unwrap_or_default()
    }

    /// A scalar that was built, with `source` behind it.
    pub(crate) fn followed_by(self, arena: &'a Arena, source: &'a [u8]) -> Self {
        Self { source: arena.bump.alloc(source), ..self }
    }

    pub(crate) fn from_bytes(arena: &'a Arena, bytes: &'a [u8], span: Span) -> Self {
        Self { word: Word::bytes(arena, bytes, span), source: NO_SOURCE }
    }

    #[inline(always)]
    fn new(word: Word<'a>, source: SourceRef<'a>) -> Self {
        match word.is_link().then(|| word.content(source)) {
            Some(Content::Link(child)) => *child,
            _ => Self { word, source },
        }
    }

    /// What the child holds, to `match` on.
    #[inline(always)]
    pub fn value(self) -> Value<'a> {
        match self.word.content(self.source) {
            Content::Null | Content::Link(_) => Value::Null,
            Content::Node(raw) => Value::Node(Node { raw, source: self.source }),
            Content::Int(value, _) => Value::Int(value),
            Content::Float(value, _) => Value::Float(value),
            Content::Bytes(bytes, _) => Value::Bytes(bytes),
        }
    }

    /// Where the child stands in the source, with its quotes or its `$`. Null stands nowhere.
    #[inline]
    pub fn span(self) -> Option<Span> {
        match self.word.content(self.source) {
            Content::Null | Content::Link(_) => None,
            Content::Node(raw) => Some(raw.header().span),
            Content::Int(_, span) | Content::Float(_, span) | Content::Bytes(_, span) => Some(span),
        }
    }

    /// Whether the child is left out.
    #[inline]
    pub fn is_null(self) -> bool {
        self.word.is_null()
    }

    /// The child, if it is a node.
    #[inline]
    pub fn node(self) -> Option<Node<'a>> {
        self.word.as_node().map(|raw| Node { raw, source: self.source })
    }

    #[inline(always)]
    pub(crate) fn node_of(self, kind: Kind) -> Option<Node<'a>> {
        self.node().filter(|node| node.kind() == kind)
    }

    /// The child as the [view](crate::typed) of its kind, if it is a node.
    #[inline(always)]
    pub fn typed(self) -> Option<Typed<'a>> {
        self.node().map(Node::typed)
    }

    /// The child's kind, if it is a node.
    #[inline]
    pub fn kind(self) -> Option<Kind> {
        self.node().map(Node::kind)
    }

    /// The child, if it is a string or a bare name.
    #[inline]
    pub fn bytes(self) -> Option<&'a [u8]> {
        if let Value::Bytes(bytes) = self.value() { Some(bytes) } else { None }
    }

    /// The child, if it is an integer.
    #[inline]
    pub fn int(self) -> Option<i64> {
        if let Value::Int(value) = self.value() { Some(value) } else { None }
    }

    /// The children of the child. A scalar and null have none, so a list that is left out reads as empty.
    #[inline]
    pub fn children(self) -> Children<'a> {
        Children { words: self.word.as_node().map_or(&[][..], RawNode::children).iter(), source: self.source }
    }

    /// The child's own child of this name, or null.
    #[inline]
    pub fn child(self, field: Field) -> Child<'a> {
        self.node().map_or(Self::NULL, |node| node.child(field))
    }
}

impl Default for Child<'_> {
    #[inline]
    fn default() -> Self {
        Self::NULL
    }
}

impl<'a> From<Node<'a>> for Child<'a> {
    #[inline]
    fn from(node: Node<'a>) -> Self {
        Self { word: node.raw.into(), source: node.source }
    }
}

impl fmt::Debug for Child<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value() {
            Value::Bytes(bytes) => write!(f, "\"{}\"", bytes.escape_ascii()),
            Value::Node(node) => node.fmt(f),
            other => other.fmt(f),
        }
    }
}

/// The children of a node, in order.
#[derive(Clone)]
pub struct Children<'a> {
    words: std::slice::Iter<'a, Word<'a>>,
    source: SourceRef<'a>,
}

impl<'a> Children<'a> {
    pub(super) fn built(arena: &'a Arena, children: impl Iterator<Item = Child<'a>>) -> Self {
        Self { words: Self::words(arena, children).iter(), source: NO_SOURCE }
    }

    /// A child with a source of its own keeps it behind a link.
    fn words(arena: &'a Arena, children: impl Iterator<Item = Child<'a>>) -> &'a [Word<'a>] {
        let word =
            |child: Child<'a>| if child.source.is_empty() { child.word } else { Word::link(arena, child) };
        arena.bump.alloc_slice_copy(&children.map(word).collect::<Vec<_>>())
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Child<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Child<'a>> {
        self.words.next().map(|&word| Child::new(word, self.source))
    }

    #[inline]
    fn nth(&mut self, index: usize) -> Option<Child<'a>> {
        self.words.nth(index).map(|&word| Child::new(word, self.source))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.words.size_hint()
    }
}

impl<'a> DoubleEndedIterator for Children<'a> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Child<'a>> {
        self.words.next_back().map(|&word| Child::new(word, self.source))
    }
}

impl ExactSizeIterator for Children<'_> {}

impl fmt::Debug for Children<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

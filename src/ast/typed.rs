//! Views of nodes that know the type of each child.
//!
//! Each [`Kind`] has a view of the same name. `cast` makes one, and [`Node::typed`](crate::Node::typed) gives
//! the right one to `match` on. A view costs nothing, and has all the methods of its node.
//!
//! ```
//! use phast::typed::{Call, Method, NameOrExpr};
//!
//! let arena = phast::Arena::new();
//! let source = b"<?php class A { function f(int $a, $b) { g($a, 1); } }";
//! let root = phast::parse(&arena, source, &Default::default())?.root();
//!
//! let method = root.descendants().find_map(Method::cast).unwrap();
//! let untyped: Vec<_> = method.params().filter(|param| param.type_().is_none()).collect();
//! assert_eq!((untyped[0].name(), untyped[0].line()), (&b"b"[..], 1));
//!
//! let call = method.descendants().find_map(Call::cast).unwrap();
//! assert!(matches!(call.expr(), NameOrExpr::Name(name) if name.name() == b"g"));
//! assert_eq!(call.args().len(), 2);
//! # Ok::<(), phast::SyntaxError>(())
//! ```
//!
//! In the tree of broken code, or in one that was built wrongly, a child may not have its type. A name then reads
//! as empty, a list has no items, and the view of a node shows a [`Kind::Missing`].

use std::fmt;
use std::marker::PhantomData;

pub use super::schema::child_types::*;
pub use super::schema::views::*;
use super::{Child, ChildType, Children, Kind};

/// A bare name, or the text of a doc comment.
pub type Bytes<'a> = &'a [u8];

/// An integer that is no expression.
pub type Int<'a> = i64;

/// A type that a child can be read as.
pub trait FromChild<'a>: Sized {
    /// What the schema asks of such a child.
    const TYPE: ChildType;

    /// Reads the child without a check.
    fn from_child(child: Child<'a>) -> Self;
}

/// A type of child that holds [`Items`].
pub trait ListType<'a>: FromChild<'a> {
    /// The items of such a child.
    #[inline(always)]
    fn items_of(list: Child<'a>) -> Children<'a> {
        list.children()
    }
}

impl<'a> ListType<'a> for ArgumentList<'a> {
    #[inline]
    fn items_of(list: Child<'a>) -> Children<'a> {
        let list = CallableConvert::cast(list).map_or(list, |callable| callable.args().into());
        // Before PHP 8.4, `exit` without an argument has one that is null.
        if list.children().next().is_some_and(Child::is_null) { Child::NULL } else { list }.children()
    }
}

impl<'a> FromChild<'a> for Bytes<'a> {
    const TYPE: ChildType = ChildType::Bytes;

    #[inline(always)]
    fn from_child(child: Child<'a>) -> Self {
        child.bytes().unwrap_or_default()
    }
}

impl<'a> FromChild<'a> for Int<'a> {
    const TYPE: ChildType = ChildType::Int;

    fn from_child(child: Child<'a>) -> Self {
        child.int().unwrap_or_default()
    }
}

impl<'a, T: FromChild<'a>> FromChild<'a> for Option<T> {
    const TYPE: ChildType = ChildType::Nullable(&T::TYPE);

    #[inline(always)]
    fn from_child(child: Child<'a>) -> Self {
        (!child.is_null()).then(|| T::from_child(child))
    }
}

impl<'a, T: Into<Child<'a>>> From<Option<T>> for Child<'a> {
    #[inline(always)]
    fn from(child: Option<T>) -> Self {
        child.map_or(Child::NULL, Into::into)
    }
}

/// An iterator over the items `T` of a list `L`.
pub struct Items<'a, T, L> {
    list: Child<'a>,
    rest: Children<'a>,
    types: PhantomData<(T, L)>,
}

impl<'a, T, L: FromChild<'a>> Items<'a, T, L> {
    /// The node of the list itself, unless that is left out.
    #[inline]
    pub fn list(&self) -> Option<L> {
        FromChild::from_child(self.list)
    }

    /// Whether no item is left.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rest.len() == 0
    }
}

impl Arguments<'_> {
    /// Whether there is a placeholder, as in `f(...)`, so that the call makes a closure and calls nothing.
    #[inline]
    pub fn makes_closure(&self) -> bool {
        self.list.kind() == Some(Kind::CallableConvert)
    }
}

impl<'a, T: FromChild<'a>, L: ListType<'a>> FromChild<'a> for Items<'a, T, L> {
    const TYPE: ChildType = ChildType::List { list: &L::TYPE, item: &T::TYPE };

    #[inline(always)]
    fn from_child(list: Child<'a>) -> Self {
        Self { list, rest: L::items_of(list), types: PhantomData }
    }
}

impl<'a, T: FromChild<'a>, L> Iterator for Items<'a, T, L> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        self.rest.next().map(T::from_child)
    }

    #[inline]
    fn nth(&mut self, index: usize) -> Option<T> {
        self.rest.nth(index).map(T::from_child)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rest.size_hint()
    }
}

impl<'a, T: FromChild<'a>, L> DoubleEndedIterator for Items<'a, T, L> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<T> {
        self.rest.next_back().map(T::from_child)
    }
}

impl<'a, T: FromChild<'a>, L> ExactSizeIterator for Items<'a, T, L> {}

// The view of `AST_CLONE` hides the trait's name here.
impl<T, L> std::clone::Clone for Items<'_, T, L> {
    #[inline]
    fn clone(&self) -> Self {
        Self { list: self.list, rest: self.rest.clone(), types: PhantomData }
    }
}

impl<T, L> fmt::Debug for Items<'_, T, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rest.fmt(f)
    }
}

impl<'a, T, L> From<Items<'a, T, L>> for Child<'a> {
    #[inline(always)]
    fn from(items: Items<'a, T, L>) -> Self {
        items.list
    }
}

//! What the schema says a child may be.

use std::fmt;

use super::{Child, Kind, Value};

bitflags::bitflags! {
    /// The places in which a kind of node can stand. See [`Kind::categories`].
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Categories: u8 {
        /// In a list of statements, and not in an expression.
        const STATEMENT = 1;
        /// Where a value is wanted.
        const EXPRESSION = 1 << 1;
        /// In the body of a class.
        const MEMBER = 1 << 2;
        /// As a declared type.
        const TYPE = 1 << 3;
        /// On the left of `=`, as far as the grammar goes. PHP's compiler refuses some of these, such as calls.
        const WRITABLE = 1 << 4;
    }
}

/// The type of a child. See [`Kind::child_types`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChildType {
    /// A string that is no expression, such as a name.
    Bytes,
    /// An integer that is no expression.
    Int,
    /// A node of this kind.
    Node(Kind),
    /// A node in any of these categories. Where an expression may stand, so may any scalar.
    Category(Categories),
    /// Any of these.
    Choice(&'static [ChildType]),
    /// A list.
    List {
        /// The type of the list's own node.
        list: &'static ChildType,
        /// The type of each item.
        item: &'static ChildType,
    },
    /// This, or null.
    Nullable(&'static ChildType),
}

impl ChildType {
    /// Whether `child` itself has this type. What lies below it is for [`Child::validate`].
    #[inline]
    pub fn admits(self, child: Child<'_>) -> bool {
        match (self, child.value()) {
            (Self::Nullable(inner), _) => child.is_null() || inner.admits(child),
            (Self::List { list, .. }, _) => list.admits(child),
            (Self::Choice(choices), _) => choices.iter().any(|choice| choice.admits(child)),
            (Self::Bytes, Value::Bytes(_)) | (Self::Int, Value::Int(_)) => true,
            (Self::Node(kind), Value::Node(node)) => node.kind() == kind,
            (Self::Category(wanted), Value::Node(node)) => wanted.intersects(node.kind().categories()),
            (Self::Category(wanted), _) => wanted.contains(Categories::EXPRESSION) && !child.is_null(),
            _ => false,
        }
    }

    /// The type of the items, if this is a list.
    pub fn item_type(self) -> Option<ChildType> {
        match self {
            Self::List { item, .. } => Some(*item),
            Self::Nullable(inner) => inner.item_type(),
            _ => None,
        }
    }
}

impl fmt::Display for ChildType {
    /// As in "expected an expression". Null is not mentioned.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Bytes => f.write_str("a string"),
            Self::Int => f.write_str("an integer"),
            Self::Node(kind) => kind.fmt(f),
            Self::Category(Categories::EXPRESSION) => f.write_str("an expression"),
            Self::Category(Categories::MEMBER) => f.write_str("a member of a class"),
            Self::Category(Categories::TYPE) => f.write_str("a type"),
            Self::Category(Categories::WRITABLE) => f.write_str("a variable"),
            Self::Category(_) => f.write_str("a statement"),
            Self::Choice(choices) => {
                f.write_str(&choices.iter().map(Self::to_string).collect::<Vec<_>>().join(" or "))
            }
            Self::List { list: inner, .. } | Self::Nullable(inner) => inner.fmt(f),
        }
    }
}

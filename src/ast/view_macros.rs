//! Turns the tables in `schema.rs` into the types of [`typed`](crate::typed).

/// The Rust type of a child as the schema writes it, or with `@schema` its [`ChildType`](super::ChildType).
macro_rules! view_type {
    (@schema (OrEmpty $list:ident)) => { view_type!(@schema (Option $list)) };
    (@schema $type:tt) => { <view_type!('static $type) as crate::ast::typed::FromChild<'static>>::TYPE };
    ($life:lifetime (OrEmpty $list:ident)) => { crate::ast::typed::$list<$life> };
    ($life:lifetime (Option $type:ident)) => { Option<crate::ast::typed::$type<$life>> };
    ($life:lifetime ($type:ident)) => { crate::ast::typed::$type<$life> };
}
pub(super) use view_type;

/// A view for each kind.
macro_rules! views {
    (
        lists { $($list:ident $list_flags:tt $item:tt $list_example:literal;)* }
        nodes { $($node:ident $node_flags:tt { $($field:ident $type:tt)* } $node_example:literal;)* }
    ) => {
        pub(super) mod views {
            use super::{field_named, view_type, views};
            use crate::ast::typed::{FromChild, Items, ListType};
            use crate::ast::{Child, ChildType, Kind, Node, StoredFlags};

            $(
                views!(@view $list $list_flags $list_example);

                impl<'a> ListType<'a> for $list<'a> {}

                impl<'a> $list<'a> {
                    /// The items.
                    #[inline]
                    pub fn items(self) -> Items<'a, view_type!('a $item), Self> {
                        Items::from_child(self.into())
                    }
                }
            )*
            $(
                views!(@view $node $node_flags $node_example);

                impl<'a> $node<'a> {$(
                    #[doc = concat!("The child `", stringify!($field), "`.")]
                    #[inline(always)]
                    pub fn $field(self) -> view_type!('a $type) {
                        let index = const { Kind::$node.index_of(field_named::$field).unwrap() };
                        FromChild::from_child(self.0.children().nth(index).unwrap_or_default())
                    }
                )*}
            )*

            /// Any node as the view of its kind, to `match` on.
            #[derive(Clone, Copy, Debug)]
            #[non_exhaustive]
            pub enum Typed<'a> {
                $(#[doc = concat!("`` ", $list_example, " ``")] $list($list<'a>),)*
                $(#[doc = concat!("`` ", $node_example, " ``")] $node($node<'a>),)*
            }

            impl<'a> Node<'a> {
                /// The node as the [view](crate::typed) of its kind.
                #[inline(always)]
                pub fn typed(self) -> Typed<'a> {
                    match self.kind() {
                        $(Kind::$list => Typed::$list($list(self)),)*
                        $(Kind::$node => Typed::$node($node(self)),)*
                    }
                }
            }
        }
    };
    (@view $kind:ident [$($flags:ident)?] $example:literal) => {
        #[doc = concat!("`` ", $example, " ``")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $kind<'a>(Node<'a>);

        impl<'a> $kind<'a> {
            /// The view, if this is a node of its kind.
            #[inline(always)]
            #[allow(clippy::self_named_constructors, reason = "`Cast` is one of the kinds")]
            pub fn cast(child: impl Into<Child<'a>>) -> Option<Self> {
                child.into().node_of(Kind::$kind).map(Self)
            }

            $(
                /// The flags.
                #[inline(always)]
                pub fn flags(self) -> crate::ast::$flags {
                    StoredFlags::from_stored(self.0.stored_flags())
                }
            )?
        }

        impl<'a> FromChild<'a> for $kind<'a> {
            const TYPE: ChildType = ChildType::Node(Kind::$kind);

            #[inline(always)]
            fn from_child(child: Child<'a>) -> Self {
                Self(child.node_of(Kind::$kind).unwrap_or(Node::MISSING))
            }
        }

        impl<'a> std::ops::Deref for $kind<'a> {
            type Target = Node<'a>;

            #[inline(always)]
            fn deref(&self) -> &Node<'a> {
                &self.0
            }
        }

        impl<'a> From<$kind<'a>> for Child<'a> {
            #[inline(always)]
            fn from(view: $kind<'a>) -> Self {
                view.0.into()
            }
        }
    };
}
pub(super) use views;

/// The types of children that are not one kind of node.
macro_rules! child_types {
    (
        categories { $($(#[$category_doc:meta])* $category:ident = $($bit:ident)|+;)* }
        choices { $($(#[$choice_doc:meta])* $choice:ident = $($variant:ident)|+;)* }
        lists { $($items:ident = $list:ident of $item:ident;)* }
    ) => {
        pub(super) mod child_types {
            use super::child_types;
            use crate::ast::typed::{self, FromChild, Items};
            use crate::ast::{Categories, Child, ChildType};

            $(
                $(#[$category_doc])*
                #[derive(Clone, Copy, Debug)]
                pub struct $category<'a>(Child<'a>);

                impl<'a> $category<'a> {
                    /// The view, if the child is of this sort.
                    #[inline]
                    pub fn cast(child: impl Into<Child<'a>>) -> Option<Self> {
                        Some(child.into()).filter(|&child| Self::TYPE.admits(child)).map(Self)
                    }
                }

                impl<'a> FromChild<'a> for $category<'a> {
                    const TYPE: ChildType = ChildType::Category(Categories::empty()$(.union(Categories::$bit))+);

                    #[inline(always)]
                    fn from_child(child: Child<'a>) -> Self {
                        Self(child)
                    }
                }

                impl<'a> std::ops::Deref for $category<'a> {
                    type Target = Child<'a>;

                    #[inline(always)]
                    fn deref(&self) -> &Child<'a> {
                        &self.0
                    }
                }

                impl<'a> From<$category<'a>> for Child<'a> {
                    #[inline(always)]
                    fn from(view: $category<'a>) -> Self {
                        view.0
                    }
                }
            )*
            $(
                $(#[$choice_doc])*
                #[derive(Clone, Copy, Debug)]
                #[non_exhaustive]
                pub enum $choice<'a> {
                    $(#[doc = concat!("A [`", stringify!($variant), "`](typed::", stringify!($variant), ").")]
                    $variant(typed::$variant<'a>),)+
                }

                impl<'a> FromChild<'a> for $choice<'a> {
                    const TYPE: ChildType = ChildType::Choice(&[$(typed::$variant::TYPE),+]);

                    #[inline(always)]
                    fn from_child(child: Child<'a>) -> Self {
                        child_types!(@choose child $($variant)+)
                    }
                }

                impl<'a> From<$choice<'a>> for Child<'a> {
                    #[inline(always)]
                    fn from(choice: $choice<'a>) -> Self {
                        match choice { $($choice::$variant(view) => view.into(),)+ }
                    }
                }
            )*
            $(
                #[doc = concat!("The items of a [`", stringify!($list), "`](typed::", stringify!($list), ").")]
                pub type $items<'a> = Items<'a, typed::$item<'a>, typed::$list<'a>>;
            )*
        }
    };
    (@choose $child:ident $last:ident) => { Self::$last(FromChild::from_child($child)) };
    (@choose $child:ident $first:ident $($rest:ident)+) => {
        match typed::$first::cast($child) {
            Some(view) => Self::$first(view),
            None => child_types!(@choose $child $($rest)+),
        }
    };
}
pub(super) use child_types;

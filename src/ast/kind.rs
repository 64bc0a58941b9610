//! Turns the table in `schema.rs` into types, and answers questions about a kind.

use std::fmt;

use super::flag_type::{FlagMember, FlagTable};
use super::numbers::Numbers;
use super::{Categories, ChildType, Field, Kind};
use crate::source::Release;

pub(super) struct KindInfo {
    pub name: &'static str,
    pub numbers: Numbers,
    pub example: &'static str,
    pub fields: &'static [Field],
    /// One for each field, or for a list that of its items.
    pub child_types: &'static [ChildType],
    pub flags: FlagTable,
    /// The members of `flags` that php-ast's metadata lists for this kind, one bit each.
    pub listed_flags: u32,
}

impl Kind {
    /// php-ast's name, as `ast\get_kind_name()` gives it.
    ///
    /// ```
    /// assert_eq!(phast::Kind::MethodCall.name(), "AST_METHOD_CALL");
    /// ```
    #[inline]
    pub fn name(self) -> &'static str {
        self.info().name
    }

    /// The kind that php-ast calls `name`.
    pub fn from_name(name: &str) -> Option<Kind> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }

    /// The value of php-ast's constant for this kind. It differs between releases.
    #[inline]
    pub fn number(self, release: Release) -> u32 {
        self.info().numbers.on(release)
    }

    /// The kind that has this number on `release`.
    pub fn from_number(number: u32, release: Release) -> Option<Kind> {
        Self::ALL.iter().copied().find(|kind| kind.number(release) == number)
    }

    /// The names of the children, in order. A list has none.
    #[inline]
    pub fn fields(self) -> &'static [Field] {
        self.info().fields
    }

    /// The type of each child, in the order of [`fields`](Self::fields). A list has one, for all its items.
    pub fn child_types(self) -> &'static [ChildType] {
        self.info().child_types
    }

    /// Where the child of this name stands among the children, if this kind has it.
    #[inline]
    pub const fn index_of(self, field: Field) -> Option<usize> {
        let (fields, mut index) = (self.info().fields, 0);
        while index < fields.len() {
            if fields[index] as u8 == field as u8 {
                return Some(index);
            }
            index += 1;
        }
        None
    }

    /// Whether it is an expression. A literal is one too, but is no node.
    #[inline]
    pub const fn is_expression(self) -> bool {
        self.categories().contains(Categories::EXPRESSION)
    }

    /// Whether it is a statement that is not also an expression.
    #[inline]
    pub const fn is_statement(self) -> bool {
        self.categories().contains(Categories::STATEMENT)
    }

    /// Whether it is a member of a class.
    #[inline]
    pub const fn is_member(self) -> bool {
        self.categories().contains(Categories::MEMBER)
    }

    /// Whether nodes of this kind declare a function or a class, and so have an end line.
    #[inline]
    pub const fn is_declaration(self) -> bool {
        use Kind::*;
        matches!(self, FuncDecl | Closure | Method | ArrowFunc | Class | PropertyHook)
    }

    /// Whether php-ast has this kind. The others have no constant and no metadata.
    pub const fn is_in_php_ast(self) -> bool {
        (self as u8) < Kind::Missing as u8
    }

    /// What `ast\kind_uses_flags()` says.
    #[inline]
    pub fn uses_flags(self) -> bool {
        self.info().listed_flags != 0
    }

    /// Whether several flags can be set at once.
    pub fn has_combinable_flags(self) -> bool {
        // php-ast leaves room for more flags on a placeholder.
        self.flag_table().combinable || self == Kind::PlaceholderArg
    }

    /// The name of the type that holds this kind's flags, if it has any.
    pub fn flag_type_name(self) -> Option<&'static str> {
        Some(self.flag_table().type_name).filter(|name| !name.is_empty())
    }

    /// The constants in `ast\flags` that php-ast lists for this kind, with their numbers on `release`.
    pub fn flag_constants(self, release: Release) -> impl Iterator<Item = (&'static str, u32)> {
        let is_listed = move |(index, member): &(usize, &FlagMember)| {
            self.info().listed_flags >> index & 1 == 1 && !member.constant.is_empty()
        };
        let listed = self.flag_table().members.iter().enumerate().filter(is_listed);
        listed.map(move |(_, member)| (member.constant, member.numbers.on(release)))
    }

    /// The names of those constants that php-ast's number `flags` stands for on `release`.
    pub fn flag_names(self, flags: u32, release: Release) -> impl Iterator<Item = &'static str> {
        let combines = self.has_combinable_flags();
        let is_set =
            move |&(_, number): &(&str, u32)| if combines { flags & number != 0 } else { flags == number };
        let names = self.flag_constants(release).filter(is_set).map(|(name, _)| name);
        names.take(if combines { usize::MAX } else { 1 })
    }

    /// A line of PHP with such a node. Where the node is only a part of it, ‹ › picks the node out.
    pub fn example(self) -> &'static str {
        self.info().example
    }

    /// How a node stores the flags that have php-ast's `number`, if this kind can have them.
    pub(crate) fn stored_flags(self, number: u32, release: Release) -> Option<u16> {
        self.flag_table().stored(number, release, self.info().listed_flags)
    }

    #[inline]
    pub(crate) fn flag_table(self) -> &'static FlagTable {
        &self.info().flags
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Field {
    /// The field that php-ast calls `name`.
    pub fn from_name(name: &str) -> Option<Field> {
        Self::ALL.iter().copied().find(|field| field.name() == name)
    }
}

macro_rules! kinds {
    (
        lists { $(
            $list:ident $(($list_flags:ident $(: $list_listed:ident)?))? $(is $($list_category:ident)+)?
            [$item:ident $(<$item_inner:ident>)?] $list_name:literal $list_numbers:tt $list_example:literal;
        )* }
        nodes { $(
            $node:ident $(($node_flags:ident $(: $node_listed:ident)?))? $(is $($node_category:ident)+)?
            { $($field:ident: $type:ident $(<$inner:ident>)?),* $(,)? }
            $node_name:literal $node_numbers:tt $node_example:literal;
        )* }
    ) => {
        /// The kind of a node.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        #[non_exhaustive]
        pub enum Kind {
            $(#[doc = concat!("`", $list_name, "`: `` ", $list_example, " ``")] $list,)*
            $(#[doc = concat!("`", $node_name, "`: `` ", $node_example, " ``")] $node,)*
        }

        static KINDS: [KindInfo; Kind::ALL.len()] = [
            $(kinds!(
                @info $list_name $list_numbers $list_example ([] [($item $($item_inner)?)])
                $($list_flags $($list_listed)?)?
            ),)*
            $(kinds!(
                @info $node_name $node_numbers $node_example ([$($field)*] [$(($type $($inner)?))*])
                $($node_flags $($node_listed)?)?
            ),)*
        ];

        impl Kind {
            /// Every kind, in the order of php-ast's metadata.
            pub const ALL: &[Kind] = &[$(Kind::$list,)* $(Kind::$node,)*];

            /// Whether the children are numbered, not named.
            #[inline]
            pub const fn is_list(self) -> bool {
                matches!(self, $(Kind::$list)|*)
            }

            /// The places in which a node of this kind can stand.
            #[inline]
            pub const fn categories(self) -> Categories {
                match self {
                    $(Kind::$list => Categories::empty()$($(.union(Categories::$list_category))+)?,)*
                    $(Kind::$node => Categories::empty()$($(.union(Categories::$node_category))+)?,)*
                }
            }

            #[inline]
            pub(super) const fn info(self) -> &'static KindInfo {
                &KINDS[self as usize]
            }
        }

        /// A node taken apart: its kind, its flags in their own type, and its children by name.
        ///
        /// The names are php-ast's in snake case, with `_` after one that is a keyword of Rust.
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub enum Syntax<'a> {
            $(#[doc = concat!("`` ", $list_example, " ``")] $list {
                $(#[doc = "The flags."] flags: $list_flags,)?
                /// The children.
                items: Children<'a>,
            },)*
            $(#[doc = concat!("`` ", $node_example, " ``")] $node {
                $(#[doc = "The flags."] flags: $node_flags,)?
                $(#[doc = concat!("The child `", stringify!($field), "`.")] $field: Child<'a>,)*
            },)*
        }

        impl<'a> Syntax<'a> {
            /// The kind, the stored flags and the children: the reverse of [`Node::syntax`].
            pub(super) fn into_parts(self) -> (Kind, u16, Vec<Child<'a>>) {
                let stored = match self {
                    $($(Syntax::$list { flags, .. } => <$list_flags as super::StoredFlags>::stored(flags),)?)*
                    $($(Syntax::$node { flags, .. } => <$node_flags as super::StoredFlags>::stored(flags),)?)*
                    _ => 0,
                };
                match self {
                    $(Syntax::$list { items, .. } => (Kind::$list, stored, items.collect()),)*
                    $(Syntax::$node { $($field,)* .. } => (Kind::$node, stored, vec![$($field),*]),)*
                }
            }

            /// The kind of the node.
            pub fn kind(&self) -> Kind {
                match self {
                    $(Syntax::$list { .. } => Kind::$list,)*
                    $(Syntax::$node { .. } => Kind::$node,)*
                }
            }

            pub(super) fn children_mut(&mut self) -> Vec<&mut Child<'a>> {
                match self {
                    $(Syntax::$node { $($field,)* .. } => vec![$($field),*],)*
                    _ => Vec::new(),
                }
            }

            pub(super) fn items_mut(&mut self) -> Option<&mut Children<'a>> {
                match self {
                    $(Syntax::$list { items, .. } => Some(items),)*
                    _ => None,
                }
            }

            pub(super) fn set_stored_flags(&mut self, stored: u16) {
                use super::StoredFlags;
                match self {
                    $($(Syntax::$list { flags, .. } => *flags = $list_flags::from_stored(stored),)?)*
                    $($(Syntax::$node { flags, .. } => *flags = $node_flags::from_stored(stored),)?)*
                    _ => {}
                }
            }
        }

        impl<'a> Node<'a> {
            /// Takes the node apart, so that the compiler checks the names of its children.
            ///
            /// ```
            /// use phast::ast::{BinaryOp, Syntax};
            ///
            /// let arena = phast::Arena::new();
            /// let tree = phast::parse(&arena, b"<?php $a + 2;", &phast::Options::default())?;
            /// let sum = tree.root().nodes().next().unwrap();
            /// let Syntax::BinaryOp { flags: BinaryOp::Add, right, .. } = sum.syntax() else { panic!() };
            /// assert_eq!(right.int(), Some(2));
            /// # Ok::<(), phast::SyntaxError>(())
            /// ```
            #[inline(always)]
            pub fn syntax(self) -> Syntax<'a> {
                use super::StoredFlags;
                let (stored, mut children) = (self.stored_flags(), self.children());
                match self.kind() {
                    $(Kind::$list => Syntax::$list {
                        $(flags: $list_flags::from_stored(stored),)?
                        items: children,
                    },)*
                    $(Kind::$node => Syntax::$node {
                        $(flags: $node_flags::from_stored(stored),)?
                        $($field: children.next().unwrap_or_default(),)*
                    },)*
                }
            }
        }

        views! {
            lists { $($list [$($list_flags)?] ($item $($item_inner)?) $list_example;)* }
            nodes { $($node [$($node_flags)?] { $($field ($type $($inner)?))* } $node_example;)* }
        }
    };
    (@info $name:literal $numbers:tt $example:literal $fields:tt) => {
        kinds!(@info $name $numbers $example $fields () UNLISTED)
    };
    (@info $name:literal $numbers:tt $example:literal $fields:tt $flags:ident) => {
        kinds!(@info $name $numbers $example $fields $flags { u32::MAX })
    };
    (@info $name:literal $numbers:tt $example:literal ([$($field:ident)*] [$($type:tt)*]) $flags:tt $listed:tt) => {
        KindInfo {
            name: $name,
            numbers: numbers!($numbers),
            example: $example,
            fields: &[$(field_named::$field),*],
            child_types: &[$(view_type!(@schema $type)),*],
            flags: <$flags as super::StoredFlags>::TABLE,
            listed_flags: $listed,
        }
    };
}
pub(super) use kinds;

macro_rules! fields {
    ($($variant:ident $snake_case:ident $name:literal;)*) => {
        /// The name of a child. Only php-ast's shape has `DeclId`: see [`View`](crate::compat::View).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Field {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Field {
            /// Every name of a child.
            pub const ALL: &[Field] = &[$(Field::$variant),*];

            /// php-ast's key for the child.
            #[inline]
            pub const fn name(self) -> &'static str {
                match self { $(Field::$variant => $name,)* }
            }
        }

        #[expect(non_upper_case_globals, dead_code, reason = "lets `kinds!` name a field as `Syntax` does")]
        mod field_named {
            $(pub const $snake_case: super::Field = super::Field::$variant;)*
        }
    };
}
pub(super) use fields;

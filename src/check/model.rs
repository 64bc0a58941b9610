//! What the compiler remembers of classes and functions.

use std::cell::Cell;
use std::cmp::Reverse;
use std::hash::Hash;
use std::ops::{Index, IndexMut};

use super::attributes::Marks;
use super::checker::{Checker, Line, Site};
use super::table::Table;
use super::types::Type;
use crate::ast::{Arena, ClassFlags, Modifiers};
use crate::constants::Constant;
use crate::names::Caseless;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ClassId(pub usize);

impl<'a> Index<ClassId> for Checker<'a> {
    type Output = Class<'a>;

    fn index(&self, id: ClassId) -> &Class<'a> {
        &self.classes[id.0]
    }
}

impl IndexMut<ClassId> for Checker<'_> {
    fn index_mut(&mut self, id: ClassId) -> &mut Self::Output {
        &mut self.classes[id.0]
    }
}

#[derive(Default)]
pub(super) struct Class<'a> {
    pub name: &'a [u8],
    pub flags: ClassFlags,
    pub site: Site,
    pub end_line: u32,
    pub parent_name: Option<&'a [u8]>,
    /// Known once the class is bound.
    pub parent: Option<ClassId>,
    pub interface_names: Vec<&'a [u8]>,
    /// Once it is bound: the class itself, and all that it extends or implements.
    pub ancestors: Table<'a, Caseless<'a>, ()>,
    pub is_bound: bool,
    pub uses_traits: bool,
    /// Whether the type of a `set` hook can be checked only at run time.
    pub has_open_variance: bool,
    /// Whether inheritance would only find what follows from an error in the class.
    pub is_faulty: bool,
    pub methods: Members<'a, Caseless<'a>, Function<'a>>,
    pub properties: Members<'a, &'a [u8], Property<'a>>,
    pub constants: Members<'a, &'a [u8], ClassConstant<'a>>,
    pub constructor: Option<&'a Function<'a>>,
    /// How many of its methods and hooks are abstract, inherited ones included.
    pub abstract_count: usize,
    /// How many abstract hooks of its parent it has put something in the place of.
    pub replaced_abstract_hooks: usize,
    /// Whether it is an enum with values, and of which type.
    pub backing: Option<Type<'a>>,
    /// Where a built-in attribute may stand.
    pub attribute_targets: Option<i64>,
}

impl Class<'_> {
    /// As PHP's messages call it.
    pub fn sort(&self) -> &'static str {
        let sorts =
            [(ClassFlags::TRAIT, "trait"), (ClassFlags::INTERFACE, "interface"), (ClassFlags::ENUM, "enum")];
        sorts.into_iter().find(|&(flag, _)| self.flags.contains(flag)).map_or("class", |(_, word)| word)
    }

    pub fn capital_sort(&self) -> String {
        self.sort()[..1].to_uppercase() + &self.sort()[1..]
    }

    pub fn is(&self, flags: ClassFlags) -> bool {
        self.flags.intersects(flags)
    }
}

/// The methods, the properties or the constants of a class.
pub(super) struct Members<'a, K, M> {
    /// In the order of their declaration.
    pub own: Vec<(K, &'a M)>,
    /// Once the class is bound, with those that it inherits. Each has its rank in PHP's own table.
    all: Table<'a, K, (&'a M, Rank)>,
    next_rank: Rank,
}

/// A class's own members come first, then its parent's, and so on.
type Rank = (Reverse<u32>, u32);

impl<'a, K: Hash + Eq + Copy, M> Members<'a, K, M> {
    pub fn get(&self, key: K) -> Option<&'a M> {
        self.all.get(key).map(|(member, _)| member)
    }

    pub fn add(&mut self, key: K, member: &'a M, arena: &'a Arena) {
        self.all.insert(key, (member, self.next_rank), arena);
        self.next_rank.1 += 1;
        self.own.push((key, member));
    }

    /// Each own member with the parent's that it overrides, in the order in which PHP compares them.
    pub fn overriding(&self, parent: &Self) -> Vec<(&'a M, &'a M)> {
        let mut pairs =
            Vec::from_iter(self.own.iter().filter_map(|&(key, own)| Some((own, parent.all.get(key)?))));
        pairs.sort_unstable_by_key(|&(_, (_, rank))| rank);
        pairs.into_iter().map(|(own, (inherited, _))| (own, inherited)).collect()
    }

    /// The same own members, on top of all of the parent's.
    pub fn inheriting(&self, parent: &Self, comes_last: bool, arena: &'a Arena) -> Self {
        let next_rank = if comes_last { parent.next_rank } else { (Reverse(parent.next_rank.0.0 + 1), 0) };
        let mut members = Self { own: Vec::with_capacity(self.own.len()), all: parent.all, next_rank };
        self.own.iter().for_each(|&(key, member)| members.add(key, member, arena));
        members
    }
}

impl<K, M> Default for Members<'_, K, M> {
    fn default() -> Self {
        Self { own: Vec::new(), all: Table::default(), next_rank: Rank::default() }
    }
}

/// A function, a method or a hook.
#[derive(Default)]
pub(super) struct Function<'a> {
    pub name: &'a [u8],
    pub class: Option<ClassId>,
    pub flags: Modifiers,
    pub site: Site,
    pub parameters: &'a [Parameter<'a>],
    pub required: usize,
    pub return_type: Option<Type<'a>>,
    /// A built-in method's return type, which a subclass is only warned of.
    pub is_tentative: bool,
    /// A built-in method that PHP 7 knows no parameters of.
    pub is_unchecked: bool,
    pub attributes: Marks,
    pub is_constructor: Cell<bool>,
    /// The first method in the line that this one overrides.
    pub prototype: Cell<Option<&'a Function<'a>>>,
    /// Whether it, or one that it overrides, has the name of a private method of an ancestor.
    pub shadows_private: Cell<bool>,
    /// Whether it has been found to override something, as `#[\Override]` asks.
    pub overrides: Cell<bool>,
    pub first_operation: Cell<Option<Line>>,
}

impl<'a> Function<'a> {
    pub fn is(&self, flags: Modifiers) -> bool {
        self.flags.intersects(flags)
    }

    pub fn is_variadic(&self) -> bool {
        self.parameters.last().is_some_and(|last| last.is_variadic)
    }

    /// The number of parameters, without a variadic one.
    pub fn fixed_count(&self) -> usize {
        self.parameters.len() - usize::from(self.is_variadic())
    }

    /// The parameter that takes the argument at `position`.
    pub fn parameter(&self, position: usize) -> Option<&'a Parameter<'a>> {
        self.parameters.get(position).or(self.parameters.last().filter(|last| last.is_variadic))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Parameter<'a> {
    pub name: &'a [u8],
    pub declared_type: Option<Type<'a>>,
    pub passing: Passing,
    pub is_variadic: bool,
    pub default: Option<Initializer<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Passing {
    ByValue,
    ByReference,
    /// Some built-in functions take a reference where they can get one.
    EitherWay,
}

/// What is left of a constant expression.
#[derive(Clone, Copy)]
pub(super) enum Initializer<'a> {
    Value(Constant<'a>),
    /// One that is worked out at run time, as a signature shows it.
    Deferred(&'a [u8]),
}

impl<'a> Initializer<'a> {
    pub fn value(self) -> Option<Constant<'a>> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }
}

pub(super) struct Property<'a> {
    pub name: &'a [u8],
    pub class: ClassId,
    pub flags: Modifiers,
    pub site: Site,
    pub declared_type: Option<Type<'a>>,
    pub has_default: bool,
    /// Whether it has hooks and no value of its own.
    pub is_virtual: Cell<bool>,
    /// `get` and `set`.
    pub hooks: [Cell<Option<&'a Function<'a>>>; 2],
    pub must_override: Cell<bool>,
}

pub(super) struct ClassConstant<'a> {
    pub name: &'a [u8],
    pub class: ClassId,
    pub flags: Modifiers,
    pub site: Site,
    pub declared_type: Option<Type<'a>>,
    /// If the compiler puts it in the place of the constant's name.
    pub value: Cell<Option<Constant<'a>>>,
    pub must_override: Cell<bool>,
}

/// From the widest to the narrowest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Visibility {
    Public,
    Protected,
    Private,
}

impl Visibility {
    pub fn of(flags: Modifiers) -> Self {
        match flags {
            _ if flags.contains(Modifiers::PRIVATE) => Self::Private,
            _ if flags.contains(Modifiers::PROTECTED) => Self::Protected,
            _ => Self::Public,
        }
    }

    /// That of `private(set)` and its kin.
    pub fn for_setting(flags: Modifiers) -> Option<Self> {
        let all = [
            (Modifiers::PRIVATE_SET, Self::Private),
            (Modifiers::PROTECTED_SET, Self::Protected),
            (Modifiers::PUBLIC_SET, Self::Public),
        ];
        all.into_iter().find(|&(flag, _)| flags.contains(flag)).map(|(_, visibility)| visibility)
    }

    pub fn word(self) -> &'static str {
        ["public", "protected", "private"][self as usize]
    }

    /// How PHP ends "must be protected".
    pub fn or_weaker(self) -> &'static str {
        if self == Self::Public { "" } else { " or weaker" }
    }
}

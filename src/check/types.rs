//! A declared type, and how PHP writes it.

use crate::ast::{Arena, TypeKind};
use crate::constants::Constant;
use crate::source::{Feature, Tracked};

bitflags::bitflags! {
    /// The parts of a type that are no classes, in the order in which PHP writes them.
    #[derive(Clone, Copy, Default, PartialEq)]
    pub(super) struct Mask: u16 {
        const STATIC = 1;
        const CALLABLE = 1 << 1;
        const ITERABLE = 1 << 2;
        const OBJECT = 1 << 3;
        const ARRAY = 1 << 4;
        const STRING = 1 << 5;
        const INT = 1 << 6;
        const FLOAT = 1 << 7;
        const BOOL = Self::FALSE.bits() | Self::TRUE.bits();
        const FALSE = 1 << 8;
        const TRUE = 1 << 9;
        const VOID = 1 << 10;
        const NEVER = 1 << 11;
        const NULL = 1 << 12;
        /// Only `mixed` has it.
        const RESOURCE = 1 << 13;
    }
}

impl Mask {
    pub const MIXED: Self = Self::all().difference(
        Self::STATIC.union(Self::CALLABLE).union(Self::ITERABLE).union(Self::VOID).union(Self::NEVER),
    );

    pub fn of_kind(kind: TypeKind) -> Self {
        match kind {
            TypeKind::Null => Self::NULL,
            TypeKind::False => Self::FALSE,
            TypeKind::True => Self::TRUE,
            TypeKind::Bool => Self::BOOL,
            TypeKind::Long => Self::INT,
            TypeKind::Double => Self::FLOAT,
            TypeKind::String => Self::STRING,
            TypeKind::Array => Self::ARRAY,
            TypeKind::Object => Self::OBJECT,
            TypeKind::Callable => Self::CALLABLE,
            TypeKind::Void => Self::VOID,
            TypeKind::Iterable => Self::ITERABLE,
            TypeKind::Static => Self::STATIC,
            TypeKind::Mixed => Self::MIXED,
            TypeKind::Never => Self::NEVER,
        }
    }

    fn of_value(value: Constant<'_>) -> Self {
        match value {
            Constant::Null => Self::NULL,
            Constant::Bool(true) => Self::TRUE,
            Constant::Bool(false) => Self::FALSE,
            Constant::Int(_) => Self::INT | Self::FLOAT,
            Constant::Float(_) => Self::FLOAT,
            Constant::String(_) => Self::STRING,
            Constant::Array(_) => Self::ARRAY | Self::ITERABLE,
        }
    }
}

/// Classes that are joined by `&`, or just one.
pub(super) type Intersection<'a> = &'a [&'a [u8]];

/// A union of classes, of intersections and of built-in types.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Type<'a> {
    pub mask: Mask,
    pub classes: &'a [Intersection<'a>],
}

impl From<Mask> for Type<'_> {
    fn from(mask: Mask) -> Self {
        Self { mask, classes: &[] }
    }
}

impl<'a> Type<'a> {
    pub fn of_classes(classes: &[&'a [u8]], arena: &'a Arena) -> Self {
        Self { mask: Mask::empty(), classes: arena.bump.alloc([&*arena.bump.alloc_slice_copy(classes)]) }
    }

    pub fn of_kind(kind: TypeKind, release: Tracked<'_>) -> Self {
        match kind {
            TypeKind::Iterable if release.has(Feature::IterableIsAlias) => {
                Self { mask: Mask::ARRAY, classes: &[&[b"Traversable"]] }
            }
            _ => Mask::of_kind(kind).into(),
        }
    }

    pub fn has(self, mask: Mask) -> bool {
        self.mask.intersects(mask)
    }

    pub fn nullable(self) -> Self {
        Self { mask: self.mask | Mask::NULL, ..self }
    }

    pub fn not_nullable(self) -> Self {
        Self { mask: self.mask - Mask::NULL, ..self }
    }

    pub fn is_intersection(self) -> bool {
        self.mask.is_empty() && matches!(self.classes, [[_, _, ..]])
    }

    /// Whether a default may have this value. An integer may stand for a float.
    pub fn admits(self, value: Constant<'_>) -> bool {
        self.has(Mask::of_value(value))
    }

    pub fn class_names(self) -> impl Iterator<Item = &'a [u8]> {
        self.classes.iter().flat_map(|names| names.iter().copied())
    }

    pub fn text(self) -> Vec<u8> {
        self.text_with(|name| name)
    }

    /// `resolve` may replace `self` and `parent`.
    pub fn text_with(self, resolve: impl Fn(&'a [u8]) -> &'a [u8]) -> Vec<u8> {
        if self.mask == Mask::MIXED {
            return b"mixed".into();
        }
        let intersection = |names: &Intersection<'a>| {
            let text = Vec::from_iter(names.iter().map(|name| resolve(name))).join(&b'&');
            if names.len() > 1 && !self.is_intersection() { [b"(", &text[..], b")"].concat() } else { text }
        };
        let built_in =
            (self.mask - Mask::NULL).iter_names().map(|(name, _)| name.to_ascii_lowercase().into_bytes());
        let mut parts = Vec::from_iter(self.classes.iter().map(intersection).chain(built_in));
        match &parts[..] {
            [only] if self.has(Mask::NULL) && !only.contains(&b'&') => return [b"?", &only[..]].concat(),
            _ => parts.extend(self.has(Mask::NULL).then(|| b"null".into())),
        }
        parts.join(&b'|')
    }
}

/// The built-in type that `name` means on `release`. `array`, `callable` and `static` are keywords, and not names.
pub(super) fn built_in_type(name: &[u8], release: Tracked<'_>) -> Option<TypeKind> {
    use TypeKind::*;
    let all = [Long, Double, String, Bool, Void, Iterable, Object, Null, False, True, Mixed, Never];
    all.into_iter()
        .find(|kind| name.eq_ignore_ascii_case(kind.keyword().as_bytes()))
        .filter(|&kind| exists(kind, release))
}

pub(super) fn exists(kind: TypeKind, release: Tracked<'_>) -> bool {
    match kind {
        TypeKind::Void | TypeKind::Iterable => release.has(Feature::VoidAndIterable),
        TypeKind::Object => release.has(Feature::ObjectType),
        TypeKind::Null | TypeKind::False | TypeKind::Mixed => release.has(Feature::UnionTypes),
        TypeKind::Never => release.has(Feature::NeverType),
        TypeKind::True => release.has(Feature::StandaloneLiteralTypes),
        _ => true,
    }
}

//! Whether one type may stand for another.

use super::checker::Checker;
use super::class_names::Relative;
use super::model::ClassId;
use super::types::{Intersection, Mask, Type};
use crate::ast::ClassFlags;
use crate::constants::Folder;
use crate::names::Caseless;
use crate::source::{Feature, Span};

/// Ordered so that `max` is "or" and `min` is "and".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    No,
    /// It depends on a class that the compiler does not know.
    Unknown,
    Yes,
}

impl From<bool> for Fit {
    fn from(fits: bool) -> Self {
        if fits { Self::Yes } else { Self::No }
    }
}

/// A type, and the class that `self` means in it.
pub(super) type Scoped<'a> = (Type<'a>, ClassId);

impl<'a> Checker<'a> {
    pub(super) fn name_in_scope(&self, name: &'a [u8], scope: ClassId) -> &'a [u8] {
        let class = &self[scope];
        match Relative::of(name) {
            Some(Relative::Own) => class.name,
            Some(Relative::Parent) => {
                class.parent.map(|parent| self[parent].name).or(class.parent_name).unwrap_or(name)
            }
            _ => name,
        }
    }

    fn class_in_scope(&mut self, name: &'a [u8], scope: ClassId) -> Option<ClassId> {
        self.bound_class(name).or(self[scope].name.eq_ignore_ascii_case(name).then_some(scope))
    }

    fn is_instance(&mut self, class: ClassId, ancestor: ClassId) -> bool {
        let name = Caseless(self[ancestor].name);
        if self[class].is_bound || class == ancestor {
            return class == ancestor || self[class].ancestors.get(name).is_some();
        }
        let supertypes =
            Vec::from_iter(self[class].parent_name.iter().chain(&self[class].interface_names).copied());
        supertypes
            .into_iter()
            .any(|it| self.bound_class(it).is_some_and(|it| self[it].ancestors.get(name).is_some()))
    }

    fn subclass(
        &mut self,
        (narrow, narrow_scope): (&'a [u8], ClassId),
        (wide, wide_scope): (&'a [u8], ClassId),
    ) -> Fit {
        let (narrow, wide) = (self.name_in_scope(narrow, narrow_scope), self.name_in_scope(wide, wide_scope));
        if narrow.eq_ignore_ascii_case(wide) {
            return Fit::Yes;
        }
        match (self.class_in_scope(narrow, narrow_scope), self.class_in_scope(wide, wide_scope)) {
            (Some(narrow), Some(wide)) => self.is_instance(narrow, wide).into(),
            _ => Fit::Unknown,
        }
    }

    pub(super) fn subtype(&mut self, (narrow, scope): Scoped<'a>, wide: Scoped<'a>, span: Span) -> Fit {
        let (wide_type, wide_scope) = wide;
        let steps = narrow.class_names().count().saturating_mul(wide_type.class_names().count());
        if self.spend(steps.saturating_mul(16), span).is_none()
            || (wide_type.mask == Mask::MIXED && !narrow.has(Mask::VOID))
        {
            return Fit::Yes;
        }
        let mut added = narrow.mask - wide_type.mask;
        if wide_type.has(Mask::ITERABLE) {
            added -= Mask::ARRAY;
        }
        let has_traversable =
            || wide_type.class_names().any(|name| name.eq_ignore_ascii_case(b"Traversable"));
        if wide_type.has(Mask::ARRAY) && has_traversable() {
            added -= Mask::ITERABLE;
        }
        if added.contains(Mask::STATIC) {
            let mut admits_own = |name| {
                self.class_in_scope(self.name_in_scope(name, wide_scope), scope)
                    .is_some_and(|it| self.is_instance(scope, it))
            };
            // PHP does not look into an intersection within a union.
            let is_union = wide_type.classes.len() > 1 || !wide_type.mask.is_empty();
            let visible = wide_type.classes.iter().filter(|names| names.len() == 1 || !is_union);
            added.set(
                Mask::STATIC,
                !wide_type.has(Mask::OBJECT)
                    && !visible.flat_map(|names| names.iter().copied()).any(&mut admits_own),
            );
        }
        // A final class is the only one that `static` can mean in it.
        let is_final = self[scope].is(ClassFlags::FINAL) && self.has(Feature::FinalClassesReplaceStatic);
        let is_own = |this: &Self, names: Intersection<'a>| matches!(names, [name] if this.name_in_scope(name, scope).eq_ignore_ascii_case(this[scope].name));
        if !added.is_empty() {
            return (added == Mask::NEVER).into();
        }
        let fit = |names| {
            if is_final && wide_type.has(Mask::STATIC) && is_own(self, names) {
                Fit::Yes
            } else {
                self.intersection_subtype(names, scope, wide)
            }
        };
        narrow.classes.iter().copied().map(fit).min().unwrap_or(Fit::Yes)
    }

    fn intersection_subtype(
        &mut self,
        names: Intersection<'a>,
        scope: ClassId,
        (wide, wide_scope): Scoped<'a>,
    ) -> Fit {
        let mut best = Fit::No;
        for &name in names {
            if wide.has(Mask::OBJECT) {
                best = best.max(
                    self.class_in_scope(self.name_in_scope(name, scope), scope)
                        .map_or(Fit::Unknown, |_| Fit::Yes),
                );
            }
            if wide.has(Mask::ITERABLE) {
                best = best.max(self.subclass((name, scope), (b"Traversable", wide_scope)));
            }
        }
        for wanted in wide.classes {
            let mut has = |&ancestor| {
                names
                    .iter()
                    .map(|&name| self.subclass((name, scope), (ancestor, wide_scope)))
                    .max()
                    .unwrap_or(Fit::No)
            };
            best = best.max(wanted.iter().map(&mut has).min().unwrap_or(Fit::No));
        }
        best
    }

    /// Before 7.4 two types must be the same, but for null and for `iterable`.
    pub(super) fn is_same_type(&self, (own, scope): Scoped<'a>, (other, other_scope): Scoped<'a>) -> bool {
        match (own.class_names().next(), other.class_names().next()) {
            (Some(own), Some(other)) => {
                self.name_in_scope(own, scope).eq_ignore_ascii_case(self.name_in_scope(other, other_scope))
            }
            _ => own.not_nullable() == other.not_nullable(),
        }
    }

    pub(super) fn old_subtype(&self, narrow: Scoped<'a>, wide: Scoped<'a>) -> Fit {
        let is_iterable = narrow.0.has(Mask::ARRAY)
            || narrow.0.class_names().any(|name| name.eq_ignore_ascii_case(b"Traversable"));
        let fits = self.is_same_type(narrow, wide) || (wide.0.has(Mask::ITERABLE) && is_iterable);
        (fits && (wide.0.has(Mask::NULL) || !narrow.0.has(Mask::NULL))).into()
    }
}

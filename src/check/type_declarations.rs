//! Reads a declared type, and finds what is redundant or out of place in it.

use super::checker::Checker;
use super::class_names::Relative;
use super::types::{Intersection, Mask, Type, built_in_type, exists};
use crate::ast::typed::{self, Name, TypeHint, Typed};
use crate::ast::{ClassFlags, NameKind, Node, TypeKind};
use crate::constants::Folder;
use crate::names::{Resolved, Symbol};
use crate::source::{Feature, Span, message};

impl<'a> Checker<'a> {
    /// Gives nothing for a type with an error, so that nothing is held against it.
    pub(super) fn declared_type(&mut self, hint: TypeHint<'a>) -> Option<Type<'a>> {
        self.type_with_default(hint, false).map(|(declared, _)| declared)
    }

    /// A default of null makes a type nullable. Also tells whether only that did.
    pub(super) fn type_with_default(
        &mut self,
        hint: TypeHint<'a>,
        is_null: bool,
    ) -> Option<(Type<'a>, bool)> {
        let (errors, whole) = (self.error_count(), hint.node()?);
        let inner = typed::NullableType::cast(whole).and_then(|nullable| nullable.type_().node());
        let (node, span) = (inner.unwrap_or(whole), whole.span());
        let written = match node.typed() {
            Typed::TypeUnion(union) => self.union(union),
            Typed::TypeIntersection(intersection) => self.intersection(intersection),
            _ => self.single_type(node),
        };
        let declared = if inner.is_some() || is_null { written.nullable() } else { written };
        let is_alone = |mask: Mask| declared.classes.is_empty() && mask.contains(declared.mask);
        let fault = if inner.is_some() && written.mask == Mask::MIXED {
            Some(message::nullable_mixed())
        } else if inner.is_some() && written.has(Mask::NULL) && self.has(Feature::StandaloneLiteralTypes) {
            Some(message::nullable_null())
        } else if declared.mask.contains(Mask::ITERABLE | Mask::ARRAY) {
            Some(message::redundant_type_iterable(declared.text(), "array"))
        } else if declared.has(Mask::ITERABLE)
            && declared.class_names().any(|name| name.eq_ignore_ascii_case(b"Traversable"))
        {
            Some(message::redundant_type_iterable(declared.text(), "Traversable"))
        } else if declared.has(Mask::OBJECT) && self.has_class_type(node, declared) {
            let shown = if self.has(Feature::IterableIsAlias) { written } else { declared };
            Some(message::redundant_type_object(shown.text()))
        } else if declared.has(Mask::VOID) && !is_alone(Mask::VOID) && self.has(Feature::UnionTypes) {
            Some(message::type_must_stand_alone_void())
        } else if declared.has(Mask::NEVER) && !is_alone(Mask::NEVER) {
            Some(message::type_must_stand_alone_never())
        } else if is_alone(Mask::NULL | Mask::FALSE) && !self.has(Feature::StandaloneLiteralTypes) {
            Some(message::type_cannot_stand_alone(if declared.mask == Mask::NULL { "Null" } else { "False" }))
        } else {
            None
        };
        if let Some(fault) = fault.filter(|_| self.error_count() == errors) {
            self.fault(fault, span);
        }
        (self.error_count() == errors)
            .then_some((declared, is_null && inner.is_none() && !written.has(Mask::NULL)))
    }

    /// The `Traversable` that stands for `iterable` does not count.
    fn has_class_type(&self, node: Node<'a>, declared: Type<'a>) -> bool {
        let is_iterable = |part| typed::Type::cast(part).is_some_and(|it| it.flags() == TypeKind::Iterable);
        let aliases = usize::from(self.has(Feature::IterableIsAlias) && node.nodes().any(is_iterable));
        declared.has(Mask::STATIC) || declared.classes.len() > aliases
    }

    fn union(&mut self, union: typed::TypeUnion<'a>) -> Type<'a> {
        let (mut mask, mut classes) = (Mask::empty(), Vec::new());
        for part in union.nodes() {
            let added = match typed::TypeIntersection::cast(part) {
                Some(intersection) => self.intersection(intersection),
                None => self.single_type(part),
            };
            if added.mask == Mask::MIXED {
                self.fault(message::type_must_stand_alone_mixed(), part.span());
                continue;
            } else if mask.intersects(added.mask) {
                self.fault(message::duplicate_type(Type::from(mask & added.mask).text()), part.span());
            } else if mask.intersects(Mask::BOOL) && added.has(Mask::BOOL) {
                self.fault(message::redundant_type_bool(), part.span());
            }
            mask |= added.mask;
            for &names in added.classes {
                _ = classes.iter().find(|&&earlier| self.is_redundant(names, earlier, part.span()));
                classes.push(names);
            }
        }
        Type { mask, classes: self.arena.bump.alloc_slice_copy(&classes) }
    }

    /// Reports two parts of a union if one has all the classes of the other.
    fn is_redundant(&mut self, later: Intersection<'a>, earlier: Intersection<'a>, span: Span) -> bool {
        if self.spend(later.len() * earlier.len(), span).is_none() {
            return true;
        }
        let (fewer, more) = if earlier.len() < later.len() { (earlier, later) } else { (later, earlier) };
        if !fewer.iter().all(|name| more.iter().any(|other| name.eq_ignore_ascii_case(other))) {
            return false;
        }
        let (wider, narrower) = (fewer.join(&b'&'), more.join(&b'&'));
        let fault = match more.len() {
            1 => message::duplicate_type(wider),
            len if len == fewer.len() => message::duplicate_type_intersection(wider, narrower),
            _ => message::redundant_type(narrower, wider),
        };
        self.refuses(fault, span)
    }

    fn intersection(&mut self, intersection: typed::TypeIntersection<'a>) -> Type<'a> {
        let mut names: Vec<&[u8]> = Vec::new();
        for part in intersection.nodes() {
            let added = self.single_type(part);
            match *added.classes {
                [&[name]] if added.mask.is_empty() && Relative::of(name).is_none() => {
                    if self.spend(names.len(), part.span()).is_some()
                        && names.iter().any(|it| it.eq_ignore_ascii_case(name))
                    {
                        self.fault(message::duplicate_type(name), part.span());
                    }
                    names.push(name);
                }
                _ => self.fault(message::intersection_of_non_class(added.text()), part.span()),
            }
        }
        Type::of_classes(&names, self.arena)
    }

    fn single_type(&mut self, node: Node<'a>) -> Type<'a> {
        let class = match node.typed() {
            Typed::Type(built_in) if exists(built_in.flags(), self.release) => {
                if built_in.flags() == TypeKind::Static && self.class.is_none() {
                    self.require_class_scope(Relative::Static, node.span());
                }
                return Type::of_kind(built_in.flags(), self.release);
            }
            Typed::Name(name) => self.class_type(name),
            // php-ast takes it for a built-in type, though to this release it is a class.
            _ => {
                let resolved = self.names.resolve_text(node.text(), Symbol::Class, node.span().start);
                self.checked_class_type(resolved, node.span())
            }
        };
        Type::of_classes(&[class], self.arena)
    }

    fn checked_class_type(&mut self, name: Resolved<'a>, span: Span) -> &'a [u8] {
        let name = name.full.in_arena(self.arena);
        self.require_unreserved(name, "a type name", span);
        name
    }

    fn class_type(&mut self, name: Name<'a>) -> &'a [u8] {
        let (text, span) = (name.name(), name.span());
        if name.flags() != NameKind::NotFullyQualified && built_in_type(text, self.release).is_some() {
            self.fault(message::qualified_built_in_type(text.to_ascii_lowercase()), span);
        }
        if let Some(relative) = Relative::of_name(name) {
            self.require_class_scope(relative, span);
            let is_named = self.class.is_some_and(|class| !self[class].is(ClassFlags::ANONYMOUS));
            return self
                .relative_class_name(relative)
                .filter(|_| is_named && self.has(Feature::RelativeTypesResolve))
                .unwrap_or(text);
        }
        let class = self.class_name(name);
        self.require_unreserved(class, "a type name", span);
        let meant = match text {
            b"boolean" => Some("bool"),
            b"integer" => Some("int"),
            b"double" => Some("float"),
            b"resource" => None,
            _ => return class,
        };
        if name.flags() == NameKind::NotFullyQualified
            && self.names.import(text, Symbol::Class, span.start).is_none()
        {
            let or_import = if self.names.namespace_at(span.start).is_empty() {
                ""
            } else {
                " or import the class with \"use\""
            };
            let warning = match meant {
                Some(meant) => message::confusable_type(text, meant, class, or_import),
                None => message::confusable_type_unsupported(text, class, or_import),
            };
            self.fault(warning, span);
        }
        class
    }
}

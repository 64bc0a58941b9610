//! Names of classes: `self`, `parent` and `static`, reserved words, and where each may stand.

use super::checker::Checker;
use super::expressions::Operand;
use super::model::ClassId;
use super::types::built_in_type;
use crate::ast::typed::Name;
use crate::ast::{Child, ClassFlags, Field, NameKind, Node};
use crate::constants::Constant;
use crate::names::{Caseless, Symbol, last_part};
use crate::source::{Feature, Span, Tracked, message};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Relative {
    Own,
    Parent,
    Static,
}

impl Relative {
    #[inline]
    pub fn of(name: &[u8]) -> Option<Self> {
        [Self::Own, Self::Parent, Self::Static]
            .into_iter()
            .find(|it| name.eq_ignore_ascii_case(it.word().as_bytes()))
    }

    /// `\self` is not one.
    #[inline]
    pub fn of_name(name: Name<'_>) -> Option<Self> {
        Self::of(name.name()).filter(|_| name.flags() != NameKind::FullyQualified)
    }

    pub fn word(self) -> &'static str {
        ["self", "parent", "static"][self as usize]
    }
}

/// What an expression says of its class.
#[derive(Clone, Copy)]
pub(super) enum ClassReference<'a> {
    Written(Name<'a>),
    Computed(&'a [u8]),
    Relative(Relative),
    Dynamic,
}

impl<'a> Checker<'a> {
    /// Whether the class that the code runs in is the one around it. A closure can be bound to another, a trait is
    /// used by others, and a file can be included from a method.
    pub(super) fn is_scope_known(&self) -> bool {
        !self.function.is_closure
            && self.class.map_or(self.function.name.is_some(), |class| !self[class].is(ClassFlags::TRAIT))
    }

    pub(super) fn require_class_scope(&mut self, relative: Relative, span: Span) {
        match self.class {
            _ if !self.is_scope_known() => {}
            None => self.fault(message::no_class_scope(relative.word()), span),
            Some(class) if relative == Relative::Parent && self[class].parent_name.is_none() => {
                self.fault(message::no_parent_class(), span)
            }
            Some(_) => {}
        }
    }

    pub(super) fn relative_class_name(&self, relative: Relative) -> Option<&'a [u8]> {
        let class = &self[self.class.filter(|_| self.is_scope_known())?];
        match relative {
            Relative::Own => Some(class.name),
            Relative::Parent => class.parent_name,
            Relative::Static => None,
        }
    }

    pub(super) fn is_reserved(&self, name: &[u8]) -> bool {
        let name = last_part(name);
        let is_any = |words: &[&str]| words.iter().any(|word| name.eq_ignore_ascii_case(word.as_bytes()));
        name.len() <= "iterable".len()
            && (is_any(&["self", "parent", "static", "null", "true", "false"])
                || built_in_type(name, self.release).is_some()
                || (is_any(&["array", "callable"]) && self.has(Feature::ArrayAndCallableAreReserved)))
    }

    /// `role` is such as "a class name".
    pub(super) fn require_unreserved(&mut self, name: &[u8], role: &str, span: Span) {
        if self.is_reserved(name) {
            self.fault(message::reserved_class_name(name, role), span);
        } else if name == b"_" {
            self.fault(message::underscore_as_class_name(role), span);
        }
    }

    /// The full name. `self` and its kin stay as they are, or get the namespace as any name does.
    pub(super) fn class_name(&mut self, name: Name<'a>) -> &'a [u8] {
        self.class_name_on(name, self.release)
    }

    pub(super) fn class_name_on(&mut self, name: Name<'a>, release: Tracked<'_>) -> &'a [u8] {
        self.validate_class_name(name);
        let is_relative = name.flags() == NameKind::NotFullyQualified && Relative::of(name.name()).is_some();
        match if is_relative { self.names.namespace_at(name.span().start) } else { b"" } {
            namespace @ [_, ..] if !release.has(Feature::RelativeNamesSkipNamespace) => {
                self.join(&[namespace, b"\\", name.name()])
            }
            _ => self
                .names
                .resolve(*name, Symbol::Class)
                .map_or(b"", |resolved| resolved.full.in_arena(self.arena)),
        }
    }

    #[inline]
    fn validate_class_name(&mut self, name: Name<'a>) {
        match (name.flags(), name.child(Field::Name).bytes()) {
            (NameKind::NotFullyQualified, _) => {}
            (_, None) => self.fault(message::illegal_class_name(), name.span()),
            (_, Some(text)) if Relative::of(text).is_none() => {}
            (NameKind::FullyQualified, Some(text)) => {
                self.fault(message::qualified_relative_class(text), name.span())
            }
            (NameKind::Relative, Some(text)) => {
                self.fault(message::qualified_relative_class_namespace(text), name.span())
            }
        }
    }

    /// The same for a value that stands for a class.
    pub(super) fn computed_class_name(&mut self, value: Constant<'a>, span: Span) -> Option<&'a [u8]> {
        let Constant::String(text) = value else {
            self.fault(message::illegal_class_name(), span);
            return None;
        };
        let text = self.read(text, span)?;
        let name = text.strip_prefix(b"\\").unwrap_or(text);
        (Relative::of(name).is_none() || !self.refuses(message::qualified_relative_class(name), span))
            .then_some(name)
    }

    /// A name after `extends`, `implements` or `use`.
    pub(super) fn ancestor_name(&mut self, name: Name<'a>, role: &str) -> &'a [u8] {
        if Relative::of_name(name).is_some() {
            self.fault(message::relative_ancestor(name.name(), role), name.span());
        }
        self.class_name(name)
    }

    /// The class in `new A`, `A::b()` and the like.
    #[inline]
    pub(super) fn class_reference(&mut self, class: impl Into<Child<'a>>) -> ClassReference<'a> {
        let class = class.into();
        let Some(name) = Name::cast(class) else { return self.computed_class_reference(class) };
        let Some(relative) = Relative::of_name(name) else {
            self.validate_class_name(name);
            return ClassReference::Written(name);
        };
        if self.has(Feature::RelativeClassIsFetched) {
            self.go_to(*name);
            self.emit();
        }
        self.require_class_scope(relative, name.span());
        ClassReference::Relative(relative)
    }

    fn computed_class_reference(&mut self, class: Child<'a>) -> ClassReference<'a> {
        let span = class.span().unwrap_or_default();
        let is_compiled = class.node().is_some_and(|node| !self.is_folded(node))
            || self.has(Feature::RelativeClassIsFetched);
        let operand = if is_compiled {
            self.expression(class)
        } else {
            self.literal(class).map_or(Operand::Temporary, Operand::Constant)
        };
        let Operand::Constant(value) = operand else {
            self.emit();
            return ClassReference::Dynamic;
        };
        if let Constant::String(text) = value
            && let Some(relative) = self.read(text, span).and_then(Relative::of).filter(|_| is_compiled)
        {
            self.require_class_scope(relative, span);
            return ClassReference::Relative(relative);
        }
        self.computed_class_name(value, span).map_or(ClassReference::Dynamic, ClassReference::Computed)
    }

    /// The value of `class::class`, if the compiler knows it.
    pub(super) fn class_name_constant(&mut self, fetch: Node<'a>) -> Option<Constant<'a>> {
        let class = fetch.child(Field::Class);
        let Some(name) = Name::cast(class) else {
            let fault = if class.node().is_some() {
                message::class_name_of_expression()
            } else {
                message::illegal_class_name()
            };
            self.fault(fault, fetch.span());
            return None;
        };
        let Some(relative) =
            Relative::of(name.name()).filter(|_| !name.has_internal_flag(Node::LOST_BACKSLASH))
        else {
            return Some(self.class_name(name).into());
        };
        self.require_class_scope(relative, name.span());
        let is_known = relative == Relative::Own || self.has(Feature::ParentClassNameFolds);
        self.relative_class_name(relative).filter(|_| is_known).map(Constant::from)
    }

    /// A class that is built in, or that the file has bound so far.
    pub(super) fn bound_class(&mut self, name: &[u8]) -> Option<ClassId> {
        let known = self.bound_classes.get(&Caseless(name)).copied();
        known.or_else(|| self.load_built_in_class(name))
    }
}

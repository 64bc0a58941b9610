//! The declaration of a class, an interface, a trait or an enum.

use super::attributes::Target;
use super::checker::{Checker, Line, Site};
use super::class_names::Relative;
use super::model::{Class, ClassId};
use super::types::Mask;
use crate::ast::typed::{self, Adaptation, Name, UseTrait};
use crate::ast::{ClassFlags, Modifiers};
use crate::names::Symbol;
use crate::source::{Feature, message};

impl<'a> Checker<'a> {
    pub(super) fn class_declaration(&mut self, node: typed::Class<'a>, is_top_level: bool) {
        if node.name().is_some() {
            self.go_to(*node);
        }
        let errors = self.error_count();
        let site =
            node.name().map_or(Site { line: node.line(), span: self.keyword_of(*node, "class") }, |_| {
                self.site_of(*node)
            });
        let mut class = Class {
            flags: node.flags(),
            site,
            end_line: node.end_line().unwrap_or_default(),
            ..Class::default()
        };
        class.name = self.name_of_class(node, &class);
        if let Some(parent) = node.extends() {
            if !self.reports_with(Feature::InterfacesComeFirst) && Relative::of_name(parent).is_none() {
                self.go_to(*parent);
            }
            class.parent_name =
                Some(match Relative::of(parent.name()).filter(|_| self.has(Feature::ParentIsFetched)) {
                    Some(relative) if Relative::of_name(parent).is_none() => {
                        self.require_class_scope(relative, parent.span());
                        parent.name()
                    }
                    _ => self.ancestor_name(parent, "class name"),
                });
        }
        if !self.has(Feature::DeclarationsBindAtOnce) {
            self.emit();
        }
        let id = ClassId(self.classes.len());
        self.classes.push(class);
        let outer = self.class.replace(id);
        self.attributes(node.attributes(), Target::CLASS, Target::empty());
        if self.reports_with(Feature::InterfacesComeFirst) {
            self.interfaces(node, id);
        }
        if let Some(hint) = node.type_() {
            let backing = self.declared_type(hint);
            if let Some(wrong) =
                backing.filter(|it| !matches!(it.mask, Mask::INT | Mask::STRING) || !it.classes.is_empty())
            {
                self.fault(message::enum_backing_type(wrong.text()), hint.span().unwrap_or_default());
            }
            self[id].backing = Some(backing.unwrap_or_default());
        }
        self.members(node.stmts(), id);
        self.go_to(*node);
        // The methods that this can refuse have asked for the release already.
        if !self.reports_with(Feature::InterfacesComeFirst) {
            self.check_lifecycle_methods(id);
            self.interfaces(node, id);
        }
        self[id].is_faulty = self.error_count() > errors;
        if self.has(Feature::DeclarationsBindAtOnce)
            || node.extends().is_some()
            || !node.implements().is_empty()
        {
            self.require_concrete(id);
        }
        self.class = outer;
        self.file.unbound_class = Some(id);
        if is_top_level && self.has(Feature::DeclarationsBindAtOnce) {
            self.bind_early(id);
        }
        if !self[id].is_bound {
            if self[id].parent_name.is_none() && self[id].stands_alone() {
                self.check_overrides(id);
            }
            self.line = Line::Number(node.line());
            self.emit();
        }
    }

    fn name_of_class(&mut self, node: typed::Class<'a>, class: &Class<'a>) -> &'a [u8] {
        let Some(short_name) = node.name() else {
            let model = node
                .extends()
                .map(|name| (name, "class name"))
                .or(node.implements().next().map(|name| (name, "interface name")));
            let prefix = model
                .filter(|_| self.has(Feature::InterfacesComeFirst))
                .map(|(name, role)| self.ancestor_name(name, role));
            // PHP makes the name unique behind a NUL byte, where its messages end.
            return self.join(&[prefix.unwrap_or(b"class"), b"@anonymous\0"]);
        };
        if self.class.is_some() {
            self.fault(message::nested_class(), class.site.span);
        }
        let role = match class.sort() {
            "class" => "a class name",
            "trait" => "a trait name",
            "enum" => "an enum name",
            _ => "an interface name",
        };
        self.require_unreserved(short_name, role, class.site.span);
        self.declared_name(Symbol::Class, *node, |name| message::name_taken_by_import(name))
    }

    fn interfaces(&mut self, node: typed::Class<'a>, id: ClassId) {
        for interface in node.implements() {
            let name = self.ancestor_name(interface, "interface name");
            self[id].interface_names.push(name);
        }
        if self[id].is(ClassFlags::ENUM) {
            self[id].interface_names.push(b"UnitEnum");
        }
    }

    pub(super) fn use_traits(&mut self, statement: UseTrait<'a>, id: ClassId) {
        self[id].uses_traits = true;
        for name in statement.traits() {
            if self[id].is(ClassFlags::INTERFACE) {
                self.fault(message::trait_in_interface(name.name(), self[id].name), name.span());
            } else if Relative::of(name.name()).is_some() && !self.has(Feature::InterfacesComeFirst) {
                self.fault(message::relative_ancestor(name.name(), "trait name"), name.span());
            }
            self.trait_name(name);
        }
        for adaptation in statement.adaptations() {
            match adaptation {
                Adaptation::TraitPrecedence(rule) => rule
                    .method()
                    .class()
                    .into_iter()
                    .chain(rule.insteadof())
                    .for_each(|name| self.trait_name(name)),
                Adaptation::TraitAlias(rule) => {
                    let refused = if self.has(Feature::AliasesMayBeFinal) {
                        rule.flags() - Modifiers::FINAL
                    } else {
                        rule.flags()
                    };
                    if let Some(word) = first_special_modifier(refused) {
                        self.fault(message::misplaced_modifier_alias(word), rule.span());
                    }
                    rule.method().class().into_iter().for_each(|name| self.trait_name(name));
                }
            }
        }
    }

    fn trait_name(&mut self, name: Name<'a>) {
        _ = if Relative::of_name(name).is_some() && self.has(Feature::InterfacesComeFirst) {
            self.ancestor_name(name, "trait name")
        } else {
            self.class_name(name)
        };
    }
}

/// The first of the modifiers that are no visibility.
pub(super) fn first_special_modifier(flags: Modifiers) -> Option<&'static str> {
    let all = [
        (Modifiers::STATIC, "static"),
        (Modifiers::ABSTRACT, "abstract"),
        (Modifiers::FINAL, "final"),
        (Modifiers::READONLY, "readonly"),
    ];
    all.into_iter().find(|&(flag, _)| flags.contains(flag)).map(|(_, word)| word)
}

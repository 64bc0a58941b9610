//! Methods, class constants and the cases of an enum.

use std::cell::Cell;

use foldhash::HashMap;

use super::attributes::{Marks, Target};
use super::checker::{Checker, Site};
use super::classes::first_special_modifier;
use super::constant_expressions::Objects;
use super::functions::FunctionScope;
use super::model::{ClassConstant, ClassId, Function, Visibility};
use super::types::{Mask, Type};
use crate::ast::typed::{Attributes, ClassConstGroup, EnumCase, Members, Method, Typed};
use crate::ast::{ClassFlags, Modifiers};
use crate::constants::{Constant, Key};
use crate::names::Caseless;
use crate::source::{Feature, Message, message};

/// The cases of an enum by their values.
type Cases<'a> = HashMap<Key<'a>, (&'a [u8], Site)>;

impl<'a> Checker<'a> {
    pub(super) fn members(&mut self, members: Members<'a>, id: ClassId) {
        let mut cases = Cases::default();
        for member in members.filter_map(|member| member.node()) {
            self.go_to(member);
            match member.typed() {
                Typed::Method(method) => self.deeper(member.span(), |this| this.method(method, id)),
                Typed::PropGroup(group) => self.properties(group, id),
                Typed::ClassConstGroup(group) => self.class_constants(group, id),
                Typed::UseTrait(statement) => self.use_traits(statement, id),
                Typed::EnumCase(case) => self.enum_case(case, id, &mut cases),
                _ => {}
            }
        }
    }

    fn method(&mut self, node: Method<'a>, id: ClassId) {
        let (name, site, mut flags) = (node.name(), self.site_of(*node), node.flags());
        if flags.contains(Modifiers::READONLY) {
            self.fault(message::misplaced_modifier_alias("readonly"), site.span);
        }
        if flags.contains(Modifiers::PRIVATE | Modifiers::FINAL) && !name.eq_ignore_ascii_case(b"__construct")
        {
            self.fault(message::final_private_method(), site.span);
        }
        if let Some(fault) = self.fault_in_method_modifiers(node, id) {
            self.fault(fault, site.span);
        }
        if self[id].is(ClassFlags::INTERFACE) {
            flags |= Modifiers::ABSTRACT;
        }
        let first = self[id].methods.get(Caseless(name));
        if let Some(first) = first {
            self.conflict(message::duplicate_method(self[id].name, name), site.span, first.site);
        }
        self.check_magic_modifiers(name, flags, site.span);
        let is_to_string =
            name.eq_ignore_ascii_case(b"__toString") && self.has(Feature::ToStringIsStringable);
        if is_to_string && !self[id].is(ClassFlags::TRAIT) {
            self[id].interface_names.push(b"Stringable");
        }

        let scope = FunctionScope {
            name: Some(name),
            flags,
            is_member: true,
            has_this: !flags.contains(Modifiers::STATIC),
            ..FunctionScope::default()
        };
        let outer = std::mem::replace(&mut self.function, scope);
        let attributes = self.attributes(node.attributes(), Target::METHOD, Target::empty());
        let method = self.signature(*node, attributes, is_to_string.then_some(Mask::STRING.into()));
        if first.is_none() {
            self.add_method(id, method);
            self.note_constructor(id, method);
        }
        node.stmts().into_iter().for_each(|body| self.block(body));
        if self.reports_with(Feature::MagicMethodsHaveTypes) {
            self.go_to(*node);
        }
        self.check_magic_method(id, method);
        self.end_function(*node, method, outer);
    }

    pub(super) fn add_method(&mut self, id: ClassId, method: &'a Function<'a>) {
        let arena = self.arena;
        self[id].methods.add(Caseless(method.name), method, arena);
        self[id].abstract_count += usize::from(method.is(Modifiers::ABSTRACT));
    }

    fn fault_in_method_modifiers(&self, node: Method<'a>, id: ClassId) -> Option<Message> {
        let (class, name, flags) = (&self[id], node.name(), node.flags());
        let is_interface = class.is(ClassFlags::INTERFACE);
        let is_abstract = flags.contains(Modifiers::ABSTRACT);
        let sort = if is_interface { "Interface" } else { "Abstract" };
        let may_be_private = || class.is(ClassFlags::TRAIT) && self.has(Feature::AbstractPrivateTraitMethods);
        let is_misplaced = is_abstract
            && !class.is(ClassFlags::ABSTRACT | ClassFlags::TRAIT)
            && self.has(Feature::AbstractMethodsAreCheckedAtOnce);
        Some(match () {
            () if is_misplaced && class.is(ClassFlags::ANONYMOUS) => {
                message::abstract_method_in_concrete_class_anonymous(name)
            }
            () if is_misplaced && class.is(ClassFlags::ENUM) => {
                message::abstract_method_in_concrete_class_enum(class.name, name)
            }
            () if is_misplaced && !is_interface => {
                message::abstract_method_in_concrete_class(class.name, name)
            }
            () if is_interface && Visibility::of(flags) != Visibility::Public && !is_misplaced => {
                message::interface_method_modifier(class.name, name)
            }
            () if is_interface && flags.contains(Modifiers::FINAL) => {
                message::interface_method_modifier_other(class.name, name, "final")
            }
            () if is_interface && is_abstract => {
                message::interface_method_modifier_other(class.name, name, "abstract")
            }
            () if is_abstract && flags.contains(Modifiers::PRIVATE) && !may_be_private() => {
                message::abstract_private_method(class.name, name)
            }
            () if (is_interface || is_abstract) && node.stmts().is_some() => {
                message::abstract_method_with_body(sort, class.name, name)
            }
            () if !is_interface && !is_abstract && node.stmts().is_none() => {
                message::method_without_body(class.name, name)
            }
            () => return None,
        })
    }

    fn class_constants(&mut self, group: ClassConstGroup<'a>, id: ClassId) {
        let (class, flags) = (self[id].name, group.flags());
        if self[id].is(ClassFlags::TRAIT) {
            self.fault(message::constant_in_trait(), group.span());
        }
        for node in group.const_() {
            let (name, site) = (node.name(), self.site_of(*node));
            let declared_type = group.type_().and_then(|hint| self.declared_type(hint));
            let refused = if flags.contains(Modifiers::FINAL) && self.has(Feature::FinalConstants) {
                flags - Modifiers::FINAL
            } else {
                flags
            };
            if let Some(wrong) = declared_type.filter(|it| it.has(Mask::CALLABLE | Mask::VOID | Mask::NEVER))
            {
                self.fault(message::invalid_constant_type(class, name, wrong.text()), site.span);
            } else if let Some(word) =
                first_special_modifier(refused).map(|word| first_special_modifier(flags).unwrap_or(word))
            {
                self.fault(message::misplaced_modifier_constant(word), group.span());
            } else if flags.contains(Modifiers::PRIVATE | Modifiers::FINAL) {
                self.fault(message::final_private_constant(class, name), site.span);
            } else if name.eq_ignore_ascii_case(b"class") && !self.has(Feature::ConstVisibility) {
                self.fault(message::constant_named_class(), site.span);
            }
            let mut value = self.initializer(node.value(), Objects::Refused).value();
            match declared_type.zip(value) {
                Some((declared, value)) if !declared.admits(value) => {
                    self.fault(
                        message::constant_value_type(value.type_name(), class, name, declared.text()),
                        site.span,
                    );
                }
                Some((declared, Constant::Int(int))) if !declared.has(Mask::INT) => {
                    value = Some(Constant::Float(int as f64))
                }
                _ => {}
            }
            let value = value.filter(|&value| self.is_substituted(value)).into();
            self.add_constant(
                ClassConstant {
                    name,
                    class: id,
                    flags,
                    site,
                    declared_type,
                    value,
                    must_override: Cell::new(false),
                },
                group.attributes(),
            );
        }
    }

    /// Whether PHP puts the value of a class constant in the place of its name.
    fn is_substituted(&self, value: Constant<'a>) -> bool {
        let Constant::Array(array) = value else { return true };
        let is_flat = || array.elements().all(|(_, value)| !matches!(value, Constant::Array(_)));
        (value.size() <= 50 && is_flat()) || !self.has(Feature::OnlySmallArraysAreSubstituted)
    }

    fn add_constant(&mut self, constant: ClassConstant<'a>, attributes: Attributes<'a>) {
        let (arena, constant) = (self.arena, &*self.arena.bump.alloc(constant));
        let &ClassConstant { name, class, site, .. } = constant;
        if self[class].is(ClassFlags::INTERFACE) && Visibility::of(constant.flags) != Visibility::Public {
            self.fault(message::interface_constant_not_public(self[class].name, name), site.span);
        } else if name.eq_ignore_ascii_case(b"class") {
            self.fault(message::constant_named_class(), site.span);
        } else if name.eq_ignore_ascii_case(b"namespace") {
            self.fault(message::constant_named_namespace(self[class].sort()), site.span);
        }
        match self[class].constants.get(name) {
            Some(first) => self.conflict(
                message::duplicate_class_constant(self[class].name, name),
                site.span,
                first.site,
            ),
            None => self[class].constants.add(name, constant, arena),
        }
        let marks = self.attributes(attributes, Target::CLASS_CONSTANT, Target::empty());
        constant.must_override.set(marks.contains(Marks::OVERRIDE));
        if marks.contains(Marks::DEPRECATED) {
            constant.value.set(None);
        }
    }

    fn enum_case(&mut self, case: EnumCase<'a>, id: ClassId, cases: &mut Cases<'a>) {
        let (class, name, site) = (self[id].name, case.name(), self.site_of(*case));
        match (self[id].backing, case.expr()) {
            _ if !self[id].is(ClassFlags::ENUM) => self.fault(message::case_outside_enum(), site.span),
            (None, None) => {}
            (Some(_), None) => self.fault(message::case_without_value(name, class), site.span),
            (backing, Some(value)) if self.has(Feature::CaseValuesAreKnown) => {
                let value = self.fold_whole(value);
                self.check_case_value(case, id, backing, value, cases);
            }
            (None, Some(_)) => self.fault(message::case_with_value(name, class), site.span),
            (Some(_), Some(value)) => _ = self.initializer(value, Objects::Refused),
        }
        let (flags, value, must_override) = (Modifiers::PUBLIC, Cell::new(None), Cell::new(false));
        self.add_constant(
            ClassConstant { name, class: id, flags, site, declared_type: None, value, must_override },
            case.attributes(),
        );
    }

    fn check_case_value(
        &mut self,
        case: EnumCase<'a>,
        id: ClassId,
        backing: Option<Type<'a>>,
        value: Option<Constant<'a>>,
        cases: &mut Cases<'a>,
    ) {
        let (class, name, site) = (self[id].name, case.name(), self.site_of(*case));
        let Some(value) = value else { return self.fault(message::case_value_not_constant(), site.span) };
        let key = match value {
            Constant::Int(int) => Some((Key::Int(int), Mask::INT)),
            Constant::String(text) => {
                self.read(text, site.span).map(|bytes| (Key::String(bytes), Mask::STRING))
            }
            _ => None,
        };
        match (backing, key) {
            (None, Some(_)) => {
                self.fault(message::case_with_value_hint(name, class, value.type_name()), site.span)
            }
            (None, None) => self.fault(message::case_with_value(name, class), site.span),
            (Some(backing), Some((key, mask))) if backing.mask == mask => {
                if let Some((first, first_site)) = cases.insert(key, (name, site)) {
                    self.conflict(message::duplicate_case_value(class, first, name), site.span, first_site);
                }
            }
            (Some(backing), _) if matches!(backing.mask, Mask::INT | Mask::STRING) => {
                self.fault(message::case_value_type(value.type_name(), backing.text()), site.span);
            }
            _ => {}
        }
    }
}

//! Properties and their hooks.

use std::cell::Cell;

use super::attributes::{Marks, Target};
use super::checker::{Checker, Line};
use super::constant_expressions::Objects;
use super::functions::FunctionScope;
use super::model::{ClassId, Function, Parameter, Passing, Property, Visibility};
use super::parameters::modifiers_of;
use super::types::{Mask, Type};
use super::variables::is_named;
use super::variance::Fit;
use crate::ast::typed::{Attributes, HookBody, Hooks, Param, PropGroup, PropertyHook, TypeHint};
use crate::ast::{Child, ClassFlags, Field, Kind, Modifiers, Node, ParamFlags};
use crate::constants::Constant;
use crate::source::{Feature, Message, message};

pub(super) const GET: usize = 0;
pub(super) const SET: usize = 1;
const HOOK_NAMES: [&str; 2] = ["get", "set"];

/// What a declaration and a promoted parameter have in common.
struct Declaration<'a> {
    node: Node<'a>,
    flags: Modifiers,
    hint: Option<TypeHint<'a>>,
    declared_type: Option<Type<'a>>,
    has_default: bool,
    hooks: Option<Hooks<'a>>,
    attributes: Attributes<'a>,
}

impl<'a> Checker<'a> {
    pub(super) fn properties(&mut self, group: PropGroup<'a>, id: ClassId) {
        let (class, is_interface) = (self[id].name, self[id].is(ClassFlags::INTERFACE));
        let flags = if is_interface { group.flags() | Modifiers::ABSTRACT } else { group.flags() };
        let is_refused = self
            .fault_in_property_modifiers(group.flags(), id)
            .is_some_and(|fault| self.refuses(fault, group.span()));
        for node in group.props() {
            let (name, span) = (node.name(), self.site_of(*node).span);
            if node.hooks().is_none() && flags.contains(Modifiers::ABSTRACT) && !is_refused {
                self.fault(
                    if is_interface {
                        message::property_in_interface_unhooked()
                    } else {
                        message::abstract_property_unhooked()
                    },
                    span,
                );
            }
            let declared_type = group.type_().and_then(|hint| self.declared_type(hint));
            if let Some(wrong) = declared_type.filter(|it| it.has(Mask::VOID | Mask::NEVER | Mask::CALLABLE))
            {
                let shown =
                    if self.has(Feature::UnionTypes) { wrong.text() } else { self.old_type_name(wrong) };
                self.fault(message::invalid_property_type(class, name, shown), span);
            } else if flags.contains(Modifiers::FINAL) {
                self.fault(message::final_property(class, name), span);
            }
            self.refuse_duplicate_property(id, *node);
            let value =
                node.default().and_then(|default| self.initializer(default, Objects::Refused).value());
            if let Some((declared, value)) =
                declared_type.zip(value).filter(|&(declared, value)| !declared.admits(value))
            {
                self.fault(self.wrong_property_default(class, name, declared, value), span);
            }
            let (hint, has_default) = (group.type_(), node.default().is_some());
            let declaration = Declaration {
                node: *node,
                flags,
                hint,
                declared_type,
                has_default,
                hooks: node.hooks(),
                attributes: group.attributes(),
            };
            self.declare_property(declaration, id, Target::empty());
        }
    }

    fn fault_in_property_modifiers(&self, flags: Modifiers, id: ClassId) -> Option<Message> {
        let (class, has_hooks) = (&self[id], || self.has(Feature::AbstractProperty));
        let is_interface = class.is(ClassFlags::INTERFACE);
        let is_asymmetric_static =
            flags.contains(Modifiers::STATIC) && Visibility::for_setting(flags).is_some();
        Some(match () {
            () if is_interface && !has_hooks() => message::property_in_interface(),
            () if class.is(ClassFlags::ENUM) => message::property_in_enum(class.name),
            () if flags.contains(Modifiers::ABSTRACT) && !has_hooks() => message::abstract_property(),
            () if flags.contains(Modifiers::FINAL | Modifiers::PRIVATE) => message::final_private_property(),
            () if is_asymmetric_static && !self.has(Feature::AsymmetricStatics) => {
                message::asymmetric_static_property()
            }
            () if is_interface && flags.contains(Modifiers::FINAL) => {
                message::interface_property_modifier("final")
            }
            () if is_interface && Visibility::of(flags) != Visibility::Public => {
                message::interface_property_modifier("protected or private")
            }
            () if is_interface && flags.contains(Modifiers::ABSTRACT) => {
                message::interface_property_modifier_abstract()
            }
            () => return None,
        })
    }

    fn refuse_duplicate_property(&mut self, id: ClassId, node: Node<'a>) {
        let name = node.child(Field::Name).bytes().unwrap_or_default();
        if let Some(first) = self[id].properties.get(name) {
            self.conflict(
                message::duplicate_property(self[id].name, name),
                self.site_of(node).span,
                first.site,
            );
        }
    }

    fn wrong_property_default(
        &self,
        class: &[u8],
        name: &[u8],
        declared: Type<'a>,
        value: Constant<'a>,
    ) -> Message {
        match (value, declared.not_nullable().mask) {
            (Constant::Null, _) if !declared.is_intersection() => {
                message::property_default_type_null(declared.text(), declared.nullable().text())
            }
            _ if self.has(Feature::UnionTypes) => message::property_default_type(
                value.type_name(),
                value.value_name(),
                class,
                name,
                declared.text(),
            ),
            (_, Mask::ARRAY | Mask::ITERABLE) => {
                message::property_default_type_only(self.old_type_name(declared), "an array")
            }
            (_, Mask::FLOAT) => message::property_default_type_only("float", "float or int"),
            (_, mask) if mask.is_empty() => {
                message::property_default_type_class(self.old_type_name(declared))
            }
            _ => message::property_default_type_only(
                self.old_type_name(declared),
                self.old_type_name(declared),
            ),
        }
    }

    pub(super) fn promoted_property(&mut self, node: Param<'a>, parameter: Parameter<'a>) {
        let span = self.site_of(*node).span;
        let is_constructor = self.function.lifecycle_role() == Some("constructor");
        let Some(id) = self.class.filter(|_| is_constructor) else {
            return self.fault(message::promotion_outside_constructor(), span);
        };
        if self.function.flags.contains(Modifiers::ABSTRACT) {
            self.fault(message::promotion_in_abstract_constructor(), span);
        } else if parameter.is_variadic {
            self.fault(message::variadic_promotion(), span);
        }
        self.refuse_duplicate_property(id, *node);
        if let Some(wrong) = parameter.declared_type.filter(|it| it.has(Mask::CALLABLE)) {
            self.fault(message::invalid_property_type(self[id].name, node.name(), wrong.text()), span);
        }
        // PHP compiles the type again, and so repeats its warnings.
        let declared_type = node.type_().and_then(|hint| self.declared_type(hint));
        let (flags, hint) = (modifiers_of(node), node.type_());
        let declaration = Declaration {
            node: *node,
            flags,
            hint,
            declared_type,
            has_default: false,
            hooks: node.hooks(),
            attributes: node.attributes(),
        };
        self.declare_property(declaration, id, Target::PARAMETER);
    }

    fn declare_property(&mut self, declaration: Declaration<'a>, id: ClassId, twin: Target) {
        let Declaration { node, mut flags, hint, declared_type, has_default, hooks, attributes } =
            declaration;
        let (arena, class, site) = (self.arena, self[id].name, self.site_of(node));
        let name = node.child(Field::Name).bytes().unwrap_or_default();
        if self[id].is(ClassFlags::READONLY) {
            flags |= Modifiers::READONLY;
        }
        let (is_readonly, for_setting) =
            (flags.contains(Modifiers::READONLY), Visibility::for_setting(flags));
        let is_promoted_with_hooks = !twin.is_empty() && hooks.is_some();
        let fault = match for_setting {
            _ if is_readonly && hint.is_none() && !is_promoted_with_hooks => {
                Some(message::readonly_without_type(class, name))
            }
            _ if is_readonly && has_default && !self.has(Feature::ReadonlyDefaults) => {
                Some(message::readonly_with_default(class, name))
            }
            _ if is_readonly && flags.contains(Modifiers::STATIC) => {
                Some(message::readonly_static_property(class, name))
            }
            Some(_) if hint.is_none() => Some(message::asymmetric_without_type(class, name)),
            Some(setting) if setting < Visibility::of(flags) => {
                Some(message::set_visibility_wider(class, name))
            }
            _ => None,
        };
        fault.into_iter().for_each(|fault| self.fault(fault, site.span));
        match for_setting {
            None if is_readonly
                && Visibility::of(flags) == Visibility::Public
                && self.has(Feature::AbstractProperty) =>
            {
                flags |= Modifiers::PROTECTED_SET
            }
            Some(setting) if setting == Visibility::of(flags) => {
                flags -= Modifiers::PUBLIC_SET | Modifiers::PROTECTED_SET | Modifiers::PRIVATE_SET
            }
            Some(Visibility::Private) => flags |= Modifiers::FINAL,
            _ => {}
        }
        let is_virtual = self[id].is(ClassFlags::INTERFACE)
            || hooks.clone().is_some_and(|mut hooks| !hooks.any(|hook| uses_property(hook, name)));
        let (is_virtual, must_override) = (Cell::new(is_virtual), Cell::new(false));
        let property = Property {
            name,
            class: id,
            flags,
            site,
            declared_type,
            has_default,
            is_virtual,
            hooks: Default::default(),
            must_override,
        };
        let property = &*arena.bump.alloc(property);
        if self[id].properties.get(name).is_none() {
            self[id].properties.add(name, property, arena);
        }
        hooks.into_iter().for_each(|hooks| self.hooks(hooks, property, hint));
        property
            .must_override
            .set(self.attributes(attributes, Target::PROPERTY, twin).contains(Marks::OVERRIDE));
    }

    fn hooks(&mut self, hooks: Hooks<'a>, property: &'a Property<'a>, hint: Option<TypeHint<'a>>) {
        let errors = self.error_count();
        if property.flags.contains(Modifiers::READONLY) {
            self.fault(message::hooked_readonly_property(), property.site.span);
        } else if hooks.is_empty() {
            self.fault(message::empty_hook_list(), property.site.span);
        }
        for hook in hooks {
            self.go_to(*hook);
            let kind = HOOK_NAMES.iter().position(|name| hook.name().eq_ignore_ascii_case(name.as_bytes()));
            if let Some(fault) = self.fault_in_hook(hook, kind, property, hint) {
                self.fault(fault, self.site_of(*hook).span);
            } else if let Some(kind) = kind {
                self.hook(hook, kind, property, hint);
            }
        }
        if self[property.class].parent_name.is_none() && self.error_count() == errors {
            self.check_hooked_property(property);
        }
    }

    fn fault_in_hook(
        &self,
        hook: PropertyHook<'a>,
        kind: Option<usize>,
        property: &Property<'a>,
        hint: Option<TypeHint<'a>>,
    ) -> Option<Message> {
        let (class, name, has_body) = (self[property.class].name, property.name, hook.stmts().is_some());
        let is_abstract = self[property.class].is(ClassFlags::INTERFACE)
            || (property.flags.contains(Modifiers::ABSTRACT) && !has_body);
        let (is_final, is_private) =
            (hook.flags().contains(Modifiers::FINAL), property.flags.contains(Modifiers::PRIVATE));
        let parameters = hook.params().map(Vec::from_iter);
        let value = match (kind, parameters.as_deref()) {
            _ if property.flags.contains(Modifiers::STATIC) => return Some(message::hooked_static_property()),
            _ if is_final && is_private => return Some(message::hook_modifiers("final", "private")),
            _ if is_abstract && has_body => return Some(message::abstract_hook_with_body()),
            _ if is_abstract && is_private => return Some(message::hook_modifiers("abstract", "private")),
            _ if is_abstract && is_final => return Some(message::hook_modifiers("abstract", "final")),
            _ if !is_abstract && !has_body => return Some(message::hook_without_body()),
            (None, _) => return Some(message::unknown_hook(hook.name(), class, name)),
            (_, None) => return None,
            (Some(GET), Some(_)) => return Some(message::hook_parameters_get(class, name)),
            (_, Some(&[value])) => value,
            _ => return Some(message::hook_parameters(hook.name(), class, name)),
        };
        let refused = match value.flags() {
            flags if flags.contains(ParamFlags::REF) => "be pass-by-reference",
            flags if flags.contains(ParamFlags::VARIADIC) => "be variadic",
            _ if value.default().is_some() => "have a default value",
            _ => {
                return (value.type_().is_some() != hint.is_some())
                    .then(|| message::hook_parameter_type(value.name(), class, name));
            }
        };
        Some(message::hook_parameter_form(value.name(), hook.name(), class, name, refused))
    }

    fn hook(
        &mut self,
        node: PropertyHook<'a>,
        kind: usize,
        property: &'a Property<'a>,
        hint: Option<TypeHint<'a>>,
    ) {
        let mut flags = node.flags() | (property.flags & Modifiers::PRIVATE);
        flags.set(Modifiers::ABSTRACT, node.stmts().is_none());
        let name = Some(self.join(&[b"$", property.name, b"::", node.name()]));
        let hook = Some((property.name, HOOK_NAMES[kind]));
        let outer = std::mem::replace(
            &mut self.function,
            FunctionScope { name, flags, is_member: true, has_this: true, hook, ..FunctionScope::default() },
        );
        let attributes = self.attributes(node.attributes(), Target::METHOD, Target::empty());
        // PHP gives the hook the property's type, and so repeats its warnings.
        let declared_type =
            hint.filter(|_| kind == GET || node.params().is_none()).and_then(|hint| self.declared_type(hint));
        // The parameter that PHP makes up starts with that type.
        let has_made_up_parameter = kind == SET && node.params().is_none();
        if let Some(hint) =
            hint.filter(|_| has_made_up_parameter && self.reports_with(Feature::ParametersHaveLines))
        {
            self.function.made_up_parameter = Some(Line::of(*hint));
        }
        let mut function = self.signature(
            *node,
            attributes,
            if kind == GET { declared_type } else { Some(Mask::VOID.into()) },
        );
        if has_made_up_parameter {
            let value = Parameter {
                name: b"value",
                declared_type,
                passing: Passing::ByValue,
                is_variadic: false,
                default: None,
            };
            let &Function { name, class, flags, site, return_type, .. } = function;
            let parameters = self.arena.bump.alloc([value]);
            function = self.arena.bump.alloc(Function {
                name,
                class,
                flags,
                site,
                parameters,
                required: 1,
                return_type,
                attributes,
                ..Function::default()
            });
        }
        match node.stmts() {
            Some(HookBody::StmtList(body)) => self.block(body.items()),
            Some(HookBody::PropertyHookShortBody(body)) if kind == GET => {
                self.return_value(*body.expr(), *body)
            }
            Some(HookBody::PropertyHookShortBody(body)) => _ = self.expression(body.expr()),
            None => {}
        }
        self.end_function(*node, function, outer);
        if let Some(first) = property.hooks[kind].get() {
            return self.conflict(message::duplicate_hook(node.name()), function.site.span, first.site);
        }
        property.hooks[kind].set(Some(function));
        self[property.class].abstract_count += usize::from(function.is(Modifiers::ABSTRACT));
        if let Some((value, own_type)) = function.parameters.first().zip(property.declared_type)
            && let Some(accepted) = value.declared_type
        {
            match self.subtype((own_type, property.class), (accepted, property.class), function.site.span) {
                Fit::No => self.fault(
                    message::hook_parameter_type(value.name, self[property.class].name, property.name),
                    function.site.span,
                ),
                fit => self[property.class].has_open_variance |= fit == Fit::Unknown,
            }
        }
    }

    /// What can be told only when the hooks and the value that the property inherits are known.
    pub(super) fn check_hooked_property(&mut self, property: &Property<'a>) {
        let (class, name, is_virtual) = (self[property.class].name, property.name, property.is_virtual.get());
        let [get, set] = [GET, SET].map(|kind| property.hooks[kind].get());
        let has_abstract_hook = [get, set].iter().flatten().any(|hook| hook.is(Modifiers::ABSTRACT));
        let fault = match (get, set) {
            (None, None) => return,
            _ if is_virtual && property.has_default => message::virtual_property_with_default(class, name),
            (Some(get), Some(_)) if get.is(Modifiers::RETURNS_REF) && !is_virtual => {
                message::backed_hook_by_reference(class, name)
            }
            _ if property.flags.contains(Modifiers::ABSTRACT) && !has_abstract_hook => {
                message::abstract_property_without_abstract_hook(class, name)
            }
            (None, _) | (_, None) if is_virtual && Visibility::for_setting(property.flags).is_some() => {
                let (access, hook) = if get.is_none() { ("Write", "set") } else { ("Read", "get") };
                message::asymmetric_virtual_property(access, hook, class, name)
            }
            _ => return,
        };
        self.fault(fault, property.site.span);
    }
}

/// Whether a hook reads or writes the property's own value, other than in a closure.
fn uses_property(hook: PropertyHook<'_>, name: &[u8]) -> bool {
    let body = Child::from(hook.stmts());
    let mut pending = Vec::from_iter(body.node());
    while let Some(node) = pending.pop() {
        let is_property = matches!(node.kind(), Kind::Prop | Kind::NullsafeProp);
        if is_property
            && is_named(node.child(Field::Expr), b"this")
            && node.child(Field::Prop).bytes() == Some(name)
        {
            return true;
        }
        pending.extend(node.nodes().filter(|child| !child.kind().is_declaration()));
    }
    hook.name().eq_ignore_ascii_case(b"set") && body.kind() == Some(Kind::PropertyHookShortBody)
}

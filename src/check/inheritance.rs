//! Early binding: PHP joins a class to its parent while it compiles, if it knows enough. Only then is inheritance checked.

use super::attributes::Marks;
use super::checker::{Checker, Line};
use super::model::{Class, ClassConstant, ClassId, Function, Property, Visibility};
use super::overriding::{Verdict, scope};
use super::properties::{GET, SET};
use super::signature::visible_name;
use super::variance::Fit;
use crate::ast::{ClassFlags, Modifiers};
use crate::names::{Caseless, Symbol};
use crate::source::{Feature, MAX_ERRORS, Message, message};

impl Class<'_> {
    /// Whether it needs nothing but its parent to be complete.
    pub(super) fn stands_alone(&self) -> bool {
        self.interface_names.is_empty() && !self.uses_traits && !self.has_open_variance
    }
}

impl<'a> Property<'a> {
    fn hook(&self, kind: usize) -> Option<&'a Function<'a>> {
        self.hooks[kind].get()
    }

    /// Whether it can be read, or written.
    fn has_operation(&self, kind: usize) -> bool {
        self.hook(kind).is_some()
            || (!self.is_virtual.get() && (kind == GET || !self.flags.contains(Modifiers::READONLY)))
    }

    fn is_only_for(&self, kind: usize) -> bool {
        self.is_virtual.get() && self.hook(kind).is_some() && self.hook(1 - kind).is_none()
    }
}

impl<'a> Checker<'a> {
    pub(super) fn bind_early(&mut self, id: ClassId) {
        let Class { name, site, parent_name, is_faulty, .. } = self[id];
        let parent = parent_name.and_then(|parent| self.bound_class(parent));
        if !self[id].stands_alone()
            || parent.is_some() != parent_name.is_some()
            || parent.is_some_and(|parent| is_faulty || self[parent].is_faulty)
        {
            return;
        }
        if let Some(first) = self.bound_class(name) {
            if parent.is_some() {
                self.conflict(message::duplicate_class(name), site.span, self[first].site);
            }
            return;
        }
        if let Some(parent) = parent {
            if self.has(Feature::Variance) && self.needs_unknown_class(id, parent) {
                return;
            }
            self.bound_classes.insert(Caseless(name), id);
            if !self.reports_with(Feature::InheritanceErrorsAtStart) {
                self.line = Line::Number(self[id].end_line);
            }
            self.inherit(id, parent);
        } else {
            self.bound_classes.insert(Caseless(name), id);
            self.link(id, None);
        }
        if !self.has(Feature::ImportsSeeAllDeclarations) {
            self.note_declaration(Symbol::Class, name, site);
        }
        self.require_concrete(id);
        self.check_overrides(id);
    }

    /// Gives a class what it inherits.
    pub(super) fn link(&mut self, id: ClassId, parent: Option<ClassId>) {
        let (arena, name) = (self.arena, self[id].name);
        if let Some(parent) = parent {
            let (own, inherited) = (&self[id], &self[parent]);
            let implemented = own
                .methods
                .overriding(&inherited.methods)
                .iter()
                .filter(|(_, it)| it.is(Modifiers::ABSTRACT))
                .count();
            let abstract_count =
                own.abstract_count + inherited.abstract_count - implemented - own.replaced_abstract_hooks;
            // A built-in class declares its properties and constants after it has inherited.
            let is_built_in = own.site.line == 0;
            let methods = own.methods.inheriting(&inherited.methods, false, arena);
            let properties = own.properties.inheriting(&inherited.properties, is_built_in, arena);
            let constants = own.constants.inheriting(&inherited.constants, is_built_in, arena);
            let (constructor, ancestors) = (own.constructor.or(inherited.constructor), inherited.ancestors);
            let own = std::mem::take(&mut self[id]);
            self[id] = Class {
                parent: Some(parent),
                methods,
                properties,
                constants,
                abstract_count,
                constructor,
                ancestors,
                ..own
            };
        }
        self[id].ancestors.insert(Caseless(name), (), arena);
        self[id].is_bound = true;
    }

    fn needs_unknown_class(&mut self, id: ClassId, parent: ClassId) -> bool {
        let mut fits = Vec::new();
        for (own, inherited) in self[id].methods.overriding(&self[parent].methods) {
            fits.push(match self.compare_methods(own, inherited) {
                Verdict::Fits | Verdict::Deprecated(_) => Fit::Yes,
                Verdict::Unknown => Fit::Unknown,
                _ => Fit::No,
            });
        }
        let (properties, constants) = (
            self[id].properties.overriding(&self[parent].properties),
            self[id].constants.overriding(&self[parent].constants),
        );
        for (own, inherited) in properties
            .into_iter()
            .filter(|(own, it)| own.declared_type.is_some() && !it.flags.contains(Modifiers::PRIVATE))
        {
            fits.extend(inherited.declared_type.map(|_| self.property_types_fit(own, inherited)));
        }
        for (own, inherited) in constants
            .into_iter()
            .filter(|(own, it)| own.declared_type.is_some() && !it.flags.contains(Modifiers::PRIVATE))
        {
            fits.push(self.constant_types_fit(own, inherited));
        }
        let decides = |fit: &Fit| {
            *fit == Fit::Unknown || (*fit == Fit::No && self.has(Feature::BindingStopsAtFirstMismatch))
        };
        fits.into_iter().find(decides) == Some(Fit::Unknown)
    }

    fn inherit(&mut self, id: ClassId, parent: ClassId) {
        if let Some(fault) = self.fault_in_parent(&self[id], &self[parent]) {
            self.conflict(fault, self[id].site.span, self[parent].site);
            self[id].is_faulty = true;
            return self.link(id, Some(parent));
        }
        self[id].parent = Some(parent);
        for (own, inherited) in self[id].properties.overriding(&self[parent].properties) {
            self.inherit_property(own, inherited);
        }
        for (_, property) in self[id].properties.own.clone() {
            self.check_hooked_property(property);
        }
        for (own, inherited) in self[id].constants.overriding(&self[parent].constants) {
            if let Some(fault) = self.fault_in_constant(own, inherited) {
                self.conflict(fault, own.site.span, inherited.site);
            }
            own.must_override.set(own.must_override.get() && inherited.flags.contains(Modifiers::PRIVATE));
        }
        for (own, inherited) in self[id].methods.overriding(&self[parent].methods) {
            let verdict = self.compare_methods(own, inherited);
            own.overrides.set(own.prototype.get().is_some() || matches!(verdict, Verdict::Refused(_)));
            self.report_verdict(verdict, own, inherited);
        }
        if let Some((own, inherited)) =
            self[id].constructor.zip(self[parent].constructor).filter(|(_, it)| it.is(Modifiers::FINAL))
        {
            self.conflict(
                message::overridden_final_method_constructor(
                    self[parent].name,
                    inherited.name,
                    self[id].name,
                    own.name,
                ),
                own.site.span,
                inherited.site,
            );
        }
        if self[parent].is(ClassFlags::ENUM) {
            self.fault(message::parent_not_class_enum(self[id].name), self[id].site.span);
        }
        self.link(id, Some(parent));
    }

    fn fault_in_parent(&self, class: &Class<'a>, parent: &Class<'a>) -> Option<Message> {
        Some(match (class.is(ClassFlags::READONLY), parent.is(ClassFlags::READONLY)) {
            _ if parent.is(ClassFlags::ENUM) && self.has(Feature::EnumsAreNamedAsParents) => {
                message::parent_not_class(class.name, "enum", parent.name)
            }
            _ if parent.is(ClassFlags::FINAL) => message::final_parent(class.name, parent.name),
            _ if parent.is(ClassFlags::INTERFACE | ClassFlags::TRAIT) => {
                message::parent_not_class(class.name, parent.sort(), parent.name)
            }
            (true, false) => {
                message::class_changes_readonly("Readonly", class.name, "non-readonly", parent.name)
            }
            (false, true) => {
                message::class_changes_readonly("Non-readonly", class.name, "readonly", parent.name)
            }
            _ => return None,
        })
    }

    fn inherit_property(&mut self, own: &'a Property<'a>, inherited: &'a Property<'a>) {
        let is_private = inherited.flags.contains(Modifiers::PRIVATE);
        own.must_override.set(own.must_override.get() && is_private);
        if let Some(fault) = self.fault_in_property(own, inherited) {
            return self.conflict(fault, own.site.span, inherited.site);
        }
        if is_private {
            return;
        }
        own.is_virtual.set(own.is_virtual.get() && inherited.is_virtual.get());
        [GET, SET].into_iter().for_each(|kind| self.inherit_hook(own, inherited, kind));
        let (class, parent, name) = (self[own.class].name, self[inherited.class].name, own.name);
        let fault = match (own.declared_type, inherited.declared_type) {
            (Some(_), None) => message::property_changes_type_added(
                class,
                name,
                self.shown_parent(own.class, inherited.class),
            ),
            (_, Some(declared)) if self.property_types_fit(own, inherited) == Fit::No => {
                let relation = if inherited.is_only_for(GET) {
                    "subtype of "
                } else if inherited.is_only_for(SET) {
                    "supertype of "
                } else {
                    ""
                };
                message::property_changes_type(
                    class,
                    name,
                    relation,
                    self.shown_type(declared, inherited.class),
                    parent,
                )
            }
            (Some(wide), Some(_))
                if inherited.flags.contains(Modifiers::ABSTRACT) && own.hook(SET).is_none() =>
            {
                let Some(narrow) =
                    inherited.hook(SET).and_then(|hook| hook.parameters.first()?.declared_type)
                else {
                    return;
                };
                if self.subtype((narrow, inherited.class), (wide, own.class), own.site.span) != Fit::No {
                    return;
                }
                message::property_changes_type_set(
                    class,
                    name,
                    self.shown_type(narrow, inherited.class),
                    parent,
                )
            }
            _ => return,
        };
        self.conflict(fault, own.site.span, inherited.site);
    }

    fn fault_in_property(&self, own: &Property<'a>, inherited: &Property<'a>) -> Option<Message> {
        let (class, parent, name) = (self[own.class].name, self[inherited.class].name, own.name);
        let differs = |flag| own.flags.contains(flag) != inherited.flags.contains(flag);
        let words = |flag, with, without| {
            if inherited.flags.contains(flag) { (with, without) } else { (without, with) }
        };
        let (visibility, for_setting) =
            (Visibility::of(inherited.flags), Visibility::for_setting(inherited.flags));
        let narrows_setting = !inherited.is_only_for(GET)
            && Visibility::for_setting(own.flags).is_some_and(|own| own > for_setting.unwrap_or(visibility));
        let shown_parent = self.shown_parent(own.class, inherited.class);
        Some(match for_setting {
            _ if inherited.flags.contains(Modifiers::FINAL) => {
                message::overridden_final_property(parent, name)
            }
            _ if visibility == Visibility::Private => return None,
            _ if differs(Modifiers::STATIC) => {
                let (before, after) = words(Modifiers::STATIC, "static", "non static");
                message::property_changes_static(before, shown_parent, name, after, class)
            }
            _ if differs(Modifiers::READONLY) && !inherited.flags.contains(Modifiers::ABSTRACT) => {
                let (before, after) = words(Modifiers::READONLY, "readonly", "non-readonly");
                message::property_changes_readonly(before, parent, name, after, class)
            }
            Some(setting) if narrows_setting => message::narrowed_property_set(
                class,
                name,
                format!("{}(set)", setting.word()),
                parent,
                " or weaker",
            ),
            None if narrows_setting => message::narrowed_property_set(class, name, "omitted", parent, ""),
            _ if Visibility::of(own.flags) > visibility => message::narrowed_property(
                class,
                name,
                visibility.word(),
                shown_parent,
                visibility.or_weaker(),
            ),
            _ => return None,
        })
    }

    fn inherit_hook(&mut self, own: &'a Property<'a>, inherited: &'a Property<'a>, kind: usize) {
        own.hook(kind).into_iter().for_each(|hook| hook.overrides.set(inherited.has_operation(kind)));
        let Some(model) = inherited.hook(kind) else { return };
        let is_replaced =
            own.hook(kind).is_some() || (model.is(Modifiers::ABSTRACT) && own.has_operation(kind));
        self[own.class].replaced_abstract_hooks += usize::from(is_replaced && model.is(Modifiers::ABSTRACT));
        match own.hook(kind) {
            None if is_replaced => {}
            None => own.hooks[kind].set(Some(model)),
            Some(hook) if model.is(Modifiers::FINAL) => {
                self.conflict(
                    message::overridden_final_hook(self[scope(model)].name, model.name),
                    hook.site.span,
                    model.site,
                );
            }
            Some(hook) => {
                let verdict = self.compare_methods(hook, model);
                self.report_verdict(verdict, hook, model);
            }
        }
    }

    fn property_types_fit(&mut self, own: &Property<'a>, inherited: &Property<'a>) -> Fit {
        let Some((ours, theirs)) = own.declared_type.zip(inherited.declared_type) else { return Fit::No };
        if ours == theirs && ours.classes.len() < 2 {
            return Fit::Yes;
        }
        let (ours, theirs, span) = ((ours, own.class), (theirs, inherited.class), own.site.span);
        let narrows = if inherited.is_only_for(SET) { Fit::Yes } else { self.subtype(ours, theirs, span) };
        narrows.min(if inherited.is_only_for(GET) { Fit::Yes } else { self.subtype(theirs, ours, span) })
    }

    fn constant_types_fit(&mut self, own: &ClassConstant<'a>, inherited: &ClassConstant<'a>) -> Fit {
        match (own.declared_type, inherited.declared_type) {
            (Some(narrow), Some(wide)) => {
                self.subtype((narrow, own.class), (wide, inherited.class), own.site.span)
            }
            (_, wide) => wide.is_none().into(),
        }
    }

    fn fault_in_constant(
        &mut self,
        own: &ClassConstant<'a>,
        inherited: &ClassConstant<'a>,
    ) -> Option<Message> {
        let (class, parent, name) = (self[own.class].name, self[inherited.class].name, own.name);
        let visibility = Visibility::of(inherited.flags);
        let shown_parent = self.shown_parent(own.class, inherited.class);
        let is_final = inherited.flags.contains(Modifiers::FINAL);
        if Visibility::of(own.flags) > visibility && !(is_final && self.has(Feature::FinalConstantsComeFirst))
        {
            Some(message::narrowed_constant(
                class,
                name,
                visibility.word(),
                self[inherited.class].sort(),
                shown_parent,
                visibility.or_weaker(),
            ))
        } else if is_final {
            Some(message::overridden_final_constant(class, name, parent))
        } else if visibility != Visibility::Private && self.constant_types_fit(own, inherited) == Fit::No {
            Some(message::constant_changes_type(
                class,
                name,
                parent,
                self.shown_type(inherited.declared_type?, inherited.class),
            ))
        } else {
            None
        }
    }

    fn shown_parent(&self, class: ClassId, declaring: ClassId) -> &'a [u8] {
        let direct =
            self[class].parent.filter(|_| !self.reports_with(Feature::InheritanceNamesDeclaringClass));
        self[direct.unwrap_or(declaring)].name
    }

    /// A class that is not abstract may have no abstract methods.
    pub(super) fn require_concrete(&mut self, id: ClassId) {
        const SHOWN: usize = 3;
        let class = &self[id];
        let count = class.abstract_count;
        if count == 0
            || class.is_faulty
            || class.is(ClassFlags::ABSTRACT | ClassFlags::INTERFACE | ClassFlags::TRAIT)
        {
            return;
        }
        // No more is kept of later errors, and listing the methods reads every ancestor.
        if self.error_count() >= MAX_ERRORS {
            return;
        }
        let line = || std::iter::successors(Some(class), |class| Some(&self[class.parent?]));
        let methods = line()
            .flat_map(|it| &it.methods.own)
            .filter(|&&(key, it)| class.methods.get(key).is_some_and(|own| std::ptr::eq(own, it)));
        let properties = line()
            .flat_map(|it| &it.properties.own)
            .filter(|&&(key, it)| class.properties.get(key).is_some_and(|own| std::ptr::eq(own, it)));
        let hooks = properties.flat_map(|(_, property)| [GET, SET].map(|kind| property.hook(kind))).flatten();
        let missing =
            methods.map(|&(_, method)| method).chain(hooks).filter(|method| method.is(Modifiers::ABSTRACT));
        let mut shown = Vec::from_iter(
            missing
                .take(SHOWN)
                .map(|method| [visible_name(self[scope(method)].name), b"::", method.name].concat()),
        );
        shown.extend((count > SHOWN).then(|| b"...".into()));
        let (shown, plural) = (shown.join(&b", "[..]), if count > 1 { "s" } else { "" });
        let may_be_abstract = !class.is(if self.has(Feature::AbstractMethodsAreCheckedAtOnce) {
            ClassFlags::ENUM | ClassFlags::ANONYMOUS
        } else {
            ClassFlags::ENUM
        });
        let fault = match may_be_abstract || !self.has(Feature::EnumsCannotBeAbstract) {
            true => message::unimplemented_methods(class.name, count, plural, shown),
            false => message::unimplemented_methods_never_abstract(
                class.capital_sort(),
                class.name,
                count,
                plural,
                shown,
            ),
        };
        self.fault(fault, class.site.span);
        self[id].is_faulty = true;
    }

    pub(super) fn check_overrides(&mut self, id: ClassId) {
        let class = &self[id];
        if class.is_faulty || class.is(ClassFlags::TRAIT) {
            return;
        }
        let (name, properties) = (class.name, || class.properties.own.iter().map(|&(_, property)| property));
        let of_function = |it: &Function<'_>| {
            let is_missing =
                it.attributes.contains(Marks::OVERRIDE) && !it.overrides.get() && it.class == Some(id);
            is_missing.then(|| (it.site.line, message::nothing_overridden(name, it.name), it.site.span))
        };
        let mut faults =
            Vec::from_iter(class.methods.own.iter().filter_map(|(_, method)| of_function(method)));
        for property in properties() {
            faults.extend(property.must_override.get().then(|| {
                (
                    class.site.line,
                    message::nothing_overridden_property(name, property.name),
                    property.site.span,
                )
            }));
            faults.extend([GET, SET].into_iter().filter_map(|kind| of_function(property.hook(kind)?)));
        }
        for (_, constant) in class.constants.own.iter().filter(|(_, constant)| constant.must_override.get()) {
            faults.push((
                class.site.line,
                message::nothing_overridden_constant(name, constant.name),
                constant.site.span,
            ));
        }
        faults.into_iter().for_each(|(line, fault, span)| self.fault_on(line, fault, span));
    }
}

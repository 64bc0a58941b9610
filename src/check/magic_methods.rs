//! The methods whose names mean something to PHP.

use super::attributes::Marks;
use super::checker::Checker;
use super::model::{ClassId, Function, Passing, Visibility};
use super::types::{Mask, Type};
use crate::ast::{ClassFlags, Modifiers};
use crate::names::Caseless;
use crate::source::{Feature, Message, Span, message};

struct Magic {
    name: &'static str,
    /// The type that each must admit. Without a list, any parameters will do.
    parameters: Option<&'static [Mask]>,
    returns: Returns,
    is_static: bool,
    must_be_public: bool,
    /// Whether PHP 7 checks it too.
    is_old: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Returns {
    Undeclared,
    Anything,
    Only(Mask),
}

const fn magic(name: &'static str, parameters: &'static [Mask], returns: Returns) -> Magic {
    Magic {
        name,
        parameters: Some(parameters),
        returns,
        is_static: false,
        must_be_public: true,
        is_old: true,
    }
}

const VOID: Returns = Returns::Only(Mask::VOID);
const NAME_AND_ARGUMENTS: &[Mask] = &[Mask::STRING, Mask::ARRAY];

static ALL: [Magic; 17] = [
    Magic { parameters: None, must_be_public: false, ..magic("__construct", &[], Returns::Undeclared) },
    Magic { must_be_public: false, ..magic("__destruct", &[], Returns::Undeclared) },
    Magic { must_be_public: false, ..magic("__clone", &[], VOID) },
    magic("__get", &[Mask::STRING], Returns::Anything),
    magic("__set", &[Mask::STRING, Mask::all()], VOID),
    magic("__unset", &[Mask::STRING], VOID),
    magic("__isset", &[Mask::STRING], Returns::Only(Mask::BOOL)),
    magic("__call", NAME_AND_ARGUMENTS, Returns::Anything),
    Magic { is_static: true, ..magic("__callStatic", NAME_AND_ARGUMENTS, Returns::Anything) },
    magic("__toString", &[], Returns::Only(Mask::STRING)),
    magic("__debugInfo", &[], Returns::Only(Mask::ARRAY.union(Mask::NULL))),
    Magic { parameters: None, ..magic("__invoke", &[], Returns::Anything) },
    Magic { is_old: false, ..magic("__serialize", &[], Returns::Only(Mask::ARRAY)) },
    Magic { is_old: false, ..magic("__unserialize", &[Mask::ARRAY], VOID) },
    Magic {
        is_old: false,
        is_static: true,
        ..magic("__set_state", &[Mask::ARRAY], Returns::Only(Mask::OBJECT))
    },
    Magic { is_old: false, ..magic("__sleep", &[], Returns::Only(Mask::ARRAY)) },
    Magic { is_old: false, ..magic("__wakeup", &[], VOID) },
];

impl Magic {
    fn named(name: &[u8]) -> Option<&'static Self> {
        name.starts_with(b"__")
            .then(|| ALL.iter().find(|magic| name.eq_ignore_ascii_case(magic.name.as_bytes())))?
    }

    fn admits_return_type(&self, declared: Type<'_>) -> bool {
        let Returns::Only(allowed) = self.returns else { return true };
        let has_classes = !declared.classes.is_empty() || declared.has(Mask::STATIC);
        declared.has(Mask::NEVER)
            || (allowed.contains(declared.mask - Mask::STATIC) && (!has_classes || allowed == Mask::OBJECT))
    }
}

impl<'a> Checker<'a> {
    /// PHP 7 warns of these before the parameters.
    pub(super) fn check_magic_modifiers(&mut self, name: &[u8], flags: Modifiers, span: Span) {
        if let Some(magic) = Magic::named(name).filter(|magic| magic.is_old && magic.must_be_public)
            && (Visibility::of(flags) != Visibility::Public
                || flags.contains(Modifiers::STATIC) != magic.is_static)
        {
            self.fault(
                message::magic_method_not_public_or_static(
                    magic.name,
                    if magic.is_static { "be" } else { "cannot be" },
                ),
                span,
            );
        }
    }

    pub(super) fn check_magic_method(&mut self, id: ClassId, method: &Function<'a>) {
        let Some(magic) = Magic::named(method.name) else { return };
        let (class, name, span) = (self[id].name, method.name, method.site.span);
        if let Some(fault) = self.fault_in_magic_parameters(magic, class, method) {
            self.fault(fault, span);
        }
        // A constructor that passes the newer rules passes the older ones.
        let release = if magic.name == "__construct" { self.release.untracked.into() } else { self.release };
        if !release.has(Feature::MagicMethodsHaveTypes) {
            return;
        }
        if method.is(Modifiers::STATIC) != magic.is_static {
            self.fault(
                message::magic_method_static(class, name, if magic.is_static { "must" } else { "cannot" }),
                span,
            );
        }
        if magic.must_be_public && Visibility::of(method.flags) != Visibility::Public {
            self.fault(message::magic_method_not_public(class, name), span);
        }
        for (index, (&needed, parameter)) in
            magic.parameters.unwrap_or_default().iter().zip(method.parameters).enumerate()
        {
            if needed != Mask::all() && parameter.declared_type.is_some_and(|declared| !declared.has(needed))
            {
                self.fault(
                    message::magic_parameter_type(
                        class,
                        name,
                        index + 1,
                        parameter.name,
                        Type::from(needed).text(),
                    ),
                    span,
                );
            }
        }
        match (magic.returns, method.return_type) {
            (Returns::Undeclared, Some(_)) => {
                self.fault(message::magic_return_type_declared(class, name), span)
            }
            (Returns::Only(allowed), Some(declared)) if !magic.admits_return_type(declared) => {
                self.fault(message::magic_return_type(class, name, Type::from(allowed).text()), span);
            }
            (_, Some(declared)) if magic.name == "__debugInfo" && declared.has(Mask::NULL) => {
                self.fault(message::nullable_debug_info(class), span)
            }
            (Returns::Undeclared | VOID, _) if method.attributes.contains(Marks::NO_DISCARD) => {
                self.fault(message::no_discard_on_magic_method(class, name), span);
            }
            _ => {}
        }
    }

    fn fault_in_magic_parameters(
        &self,
        magic: &Magic,
        class: &[u8],
        method: &Function<'a>,
    ) -> Option<Message> {
        let (count, is_modern) = (magic.parameters?.len(), self.has(Feature::MagicMethodsHaveTypes));
        if !is_modern && !magic.is_old {
            return None;
        }
        let name = match magic.name {
            _ if is_modern => method.name.to_vec(),
            "__callStatic" => magic.name.into(),
            _ => magic.name.to_ascii_lowercase().into(),
        };
        Some(match (count, magic.name) {
            _ if method.fixed_count() == count => {
                let has_reference =
                    method.parameters[..count].iter().any(|parameter| parameter.passing != Passing::ByValue);
                return has_reference.then(|| message::magic_parameter_by_reference(class, name));
            }
            (_, "__destruct") if !is_modern => message::magic_parameter_count_destructor(class),
            (_, "__clone") if !is_modern => message::magic_parameter_count_clone(class),
            (0, _) => message::magic_parameter_count_none(class, name),
            (1, _) => message::magic_parameter_count(class, name, "1 argument"),
            _ => message::magic_parameter_count(class, name, "2 arguments"),
        })
    }

    /// On PHP 7 a method with the name of its class is a constructor too.
    pub(super) fn note_constructor(&mut self, id: ClassId, method: &'a Function<'a>) {
        let class = &self[id];
        let is_old_style = || {
            class.constructor.is_none()
                && !class.is(ClassFlags::TRAIT)
                && !self.has(Feature::MagicMethodsHaveTypes)
        };
        if method.name.eq_ignore_ascii_case(b"__construct")
            || (method.name.eq_ignore_ascii_case(class.name) && is_old_style())
        {
            self[id].constructor.replace(method).into_iter().for_each(|old| old.is_constructor.set(false));
            method.is_constructor.set(true);
        }
    }

    /// PHP 7 checks the constructor, the destructor and `__clone` at the end of the class.
    pub(super) fn check_lifecycle_methods(&mut self, id: ClassId) {
        let class = &self[id];
        if class.is(ClassFlags::INTERFACE) {
            return;
        }
        let (name, constructor) = (class.name, class.constructor);
        let [destructor, clone] =
            [&b"__destruct"[..], b"__clone"].map(|name| class.methods.get(Caseless(name)));
        if let Some(old) = constructor.filter(|it| it.name.eq_ignore_ascii_case(name) && !class.uses_traits) {
            self.fault(message::old_style_constructor(name), old.site.span);
        }
        for (role, method) in
            [("Constructor", constructor), ("Destructor", destructor), ("Clone method", clone)]
        {
            let Some(method) = method else { continue };
            if method.is(Modifiers::STATIC) {
                self.fault(message::magic_method_static_lifecycle(role, name, method.name), method.site.span);
            } else if method.return_type.is_some() {
                let fault = match role {
                    "Clone method" => message::magic_return_type_clone(name, method.name),
                    _ => message::magic_return_type_lifecycle(role, name, method.name),
                };
                self.fault(fault, method.site.span);
            }
        }
    }
}

//! Reads a built-in class from its table, when a file first needs it.

use std::cell::Cell;

use super::checker::{Checker, Site};
use super::model::{Class, ClassConstant, ClassId, Function, Initializer, Parameter, Passing, Property};
use super::types::{Mask, Type, built_in_type};
use crate::ast::{ClassFlags, Modifiers};
use crate::built_ins::{self, Row};
use crate::constants::Constant;
use crate::names::Caseless;

impl<'a> Checker<'a> {
    pub(super) fn load_built_in_class(&mut self, name: &[u8]) -> Option<ClassId> {
        let mut rows = built_ins::class(name, self.release);
        let [_, name, flags, parent, interfaces, targets] = rows.next()?.first();
        let parent = Some(parent.as_bytes()).filter(|parent| !parent.is_empty());
        let id = ClassId(self.classes.len());
        self.classes.push(Class {
            name: name.as_bytes(),
            flags: flags
                .split(' ')
                .filter_map(|word| ClassFlags::from_name(&word.to_ascii_uppercase()))
                .collect(),
            parent_name: parent,
            attribute_targets: targets.parse().ok(),
            ..Class::default()
        });
        self.bound_classes.insert(Caseless(name.as_bytes()), id);
        rows.for_each(|row| self.load_member(id, row));
        let parent = parent.and_then(|parent| self.bound_class(parent));
        self.link(id, parent);
        let arena = self.arena;
        interfaces
            .split(' ')
            .for_each(|interface| self[id].ancestors.insert(Caseless(interface.as_bytes()), (), arena));
        Some(id)
    }

    fn load_member(&mut self, id: ClassId, row: Row) {
        let [sort, name, words, declared_type, owner, last] = row.first();
        let (arena, name, site) = (self.arena, name.as_bytes(), Site::default());
        let class = if owner.is_empty() { id } else { self.bound_class(owner.as_bytes()).unwrap_or(id) };
        let (flags, declared_type) = (modifiers(words), self.built_in_type(declared_type));
        let must_override = Cell::new(false);
        match sort {
            "method" => {
                let prototype =
                    Some(last).filter(|it| !it.is_empty()).and_then(|it| self.bound_class(it.as_bytes()));
                let parameters =
                    Vec::from_iter(row.columns().skip(6).map(|text| self.built_in_parameter(text)));
                let method = arena.bump.alloc(Function {
                    name,
                    class: Some(class),
                    flags,
                    parameters: arena.bump.alloc_slice_copy(&parameters),
                    required: parameters
                        .iter()
                        .take_while(|it| it.default.is_none() && !it.is_variadic)
                        .count(),
                    return_type: declared_type,
                    is_tentative: words.contains("tentative"),
                    is_unchecked: words.contains("unchecked"),
                    is_constructor: words.contains("constructor").into(),
                    prototype: prototype.and_then(|class| self[class].methods.get(Caseless(name))).into(),
                    ..Function::default()
                });
                self.add_method(id, method);
            }
            "property" => {
                let (is_virtual, hooks) = (false.into(), Default::default());
                let property = Property {
                    name,
                    class,
                    flags,
                    site,
                    declared_type,
                    has_default: false,
                    is_virtual,
                    hooks,
                    must_override,
                };
                self[id].properties.add(name, arena.bump.alloc(property), arena);
            }
            _ => {
                let value = Constant::of_table(last).into();
                self[id].constants.add(
                    name,
                    arena.bump.alloc(ClassConstant {
                        name,
                        class,
                        flags,
                        site,
                        declared_type,
                        value,
                        must_override,
                    }),
                    arena,
                );
            }
        }
    }

    /// Such as `?int &$count=null`.
    fn built_in_parameter(&self, text: &'static str) -> Parameter<'a> {
        let (declared_type, rest) = text.split_once(' ').unwrap_or_default();
        let (prefix, rest) = rest.split_once('$').unwrap_or_default();
        let (name, default) =
            rest.split_once('=').map_or((rest, None), |(name, default)| (name, Some(default)));
        let passing = match prefix.as_bytes() {
            [b'&', ..] => Passing::ByReference,
            [b'~', ..] => Passing::EitherWay,
            _ => Passing::ByValue,
        };
        Parameter {
            name: name.as_bytes(),
            declared_type: self.built_in_type(declared_type),
            passing,
            is_variadic: prefix.ends_with("..."),
            default: default.map(|text| Initializer::Deferred(text.as_bytes())),
        }
    }

    fn built_in_type(&self, text: &'static str) -> Option<Type<'a>> {
        let mut mask = if text.starts_with('?') { Mask::NULL } else { Mask::empty() };
        let mut classes = Vec::new();
        for part in text.trim_start_matches('?').split_terminator('|') {
            let added = match (part, built_in_type(part.as_bytes(), self.release)) {
                (_, Some(kind)) => Type::of_kind(kind, self.release),
                ("array", _) => Mask::ARRAY.into(),
                ("callable", _) => Mask::CALLABLE.into(),
                ("static", _) => Mask::STATIC.into(),
                _ => Type::of_classes(&[part.as_bytes()], self.arena),
            };
            mask |= added.mask;
            classes.extend(added.classes);
        }
        (!text.is_empty()).then(|| Type { mask, classes: self.arena.bump.alloc_slice_copy(&classes) })
    }
}

fn modifiers(words: &str) -> Modifiers {
    let flag = |word| match word {
        "protected" => Modifiers::PROTECTED,
        "private" => Modifiers::PRIVATE,
        "static" => Modifiers::STATIC,
        "abstract" => Modifiers::ABSTRACT,
        "final" => Modifiers::FINAL,
        "readonly" => Modifiers::READONLY,
        "protected(set)" => Modifiers::PROTECTED_SET,
        "private(set)" => Modifiers::PRIVATE_SET,
        "reference" => Modifiers::RETURNS_REF,
        _ => Modifiers::empty(),
    };
    words.split(' ').map(flag).collect()
}

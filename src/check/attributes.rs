//! Attributes. PHP checks their arguments, and where its own may stand.

use super::checker::{Checker, Site};
use super::class_names::Relative;
use super::constant_expressions::Objects;
use super::model::Initializer;
use super::table::Table;
use crate::ast::typed::{self, Argument, Attribute, Attributes, Name};
use crate::ast::{Child, ClassFlags, Node};
use crate::constants::{Constant, built_in_constant};
use crate::names::{Resolved, Symbol};
use crate::source::{Feature, Message, message};

bitflags::bitflags! {
    /// The `TARGET_` constants of PHP's class `Attribute`.
    #[derive(Clone, Copy, PartialEq)]
    pub(super) struct Target: i64 {
        const CLASS = 1;
        const FUNCTION = 1 << 1;
        const METHOD = 1 << 2;
        const PROPERTY = 1 << 3;
        const CLASS_CONSTANT = 1 << 4;
        const PARAMETER = 1 << 5;
        const CONSTANT = 1 << 6;
    }

    /// The built-in attributes that a declaration has.
    #[derive(Clone, Copy, Default, PartialEq)]
    pub(super) struct Marks: u8 {
        const ATTRIBUTE = 1;
        const RETURN_TYPE_WILL_CHANGE = 1 << 1;
        const ALLOW_DYNAMIC_PROPERTIES = 1 << 2;
        const SENSITIVE_PARAMETER = 1 << 3;
        const OVERRIDE = 1 << 4;
        const DEPRECATED = 1 << 5;
        const NO_DISCARD = 1 << 6;
        const DELAYED_TARGET_VALIDATION = 1 << 7;
    }
}

impl Target {
    fn in_words(self) -> String {
        Vec::from_iter(self.iter_names().map(|(name, _)| name.to_ascii_lowercase().replace('_', " ")))
            .join(", ")
    }
}

struct BuiltIn<'a> {
    name: &'a [u8],
    mark: Marks,
    targets: Target,
    node: Attribute<'a>,
    first_argument: Option<Initializer<'a>>,
}

impl<'a> Checker<'a> {
    /// A promoted parameter is compiled twice. Then `twin` is its other target.
    #[inline]
    pub(super) fn attributes(&mut self, groups: Attributes<'a>, target: Target, twin: Target) -> Marks {
        if groups.is_empty() { Marks::empty() } else { self.attribute_groups(groups, target, twin) }
    }

    fn attribute_groups(&mut self, groups: Attributes<'a>, target: Target, twin: Target) -> Marks {
        let mut built_ins = Vec::new();
        for node in groups.flat_map(|group| group.items()) {
            if node.args().makes_closure() {
                self.fault(message::closure_as_attribute_argument(), node.span());
            }
            let name = self.class_name(node.class());
            let built_in = self.built_in_attribute(name);
            let is_for_twin =
                built_in.is_some_and(|(_, targets)| !targets.contains(target) && targets.intersects(twin));
            if !(is_for_twin && self.has(Feature::PromotedAttributesPickTarget)) {
                let first_argument = self.attribute_arguments(node);
                built_ins.extend(built_in.map(|(mark, targets)| BuiltIn {
                    name,
                    mark,
                    targets,
                    node,
                    first_argument,
                }));
            }
        }
        let (mut marks, mut repeated) = (Marks::empty(), Marks::empty());
        for attribute in &built_ins {
            repeated |= marks & attribute.mark;
            marks |= attribute.mark;
        }
        let is_delayed = marks.contains(Marks::DELAYED_TARGET_VALIDATION);
        for attribute in &built_ins {
            let fault = if !attribute.targets.contains(target) && !is_delayed {
                marks -= attribute.mark;
                Some(message::attribute_target(
                    attribute.name,
                    target.in_words(),
                    attribute.targets.in_words(),
                ))
            } else if repeated.contains(attribute.mark) {
                repeated -= attribute.mark;
                Some(message::repeated_attribute(attribute.name))
            } else {
                self.fault_in_use(attribute, target).filter(|_| !is_delayed)
            };
            fault.into_iter().for_each(|fault| self.fault(fault, attribute.node.span()));
        }
        built_ins
            .iter()
            .filter(|it| it.targets.contains(target) && marks.contains(it.mark))
            .map(|it| it.mark)
            .collect()
    }

    fn built_in_attribute(&mut self, name: &[u8]) -> Option<(Marks, Target)> {
        let is_named = |words: &str| {
            words.bytes().filter(|&byte| byte != b'_').eq(name.iter().map(u8::to_ascii_uppercase))
        };
        let (_, mark) = Marks::all().iter_names().find(|(words, _)| is_named(words))?;
        let class = self.bound_class(name)?;
        let mut targets = Target::from_bits_truncate(self[class].attribute_targets?);
        if mark == Marks::OVERRIDE && self.has(Feature::ConstantsMayOverride) {
            targets |= Target::CLASS_CONSTANT;
        }
        Some((mark, targets))
    }

    /// Gives the value of the first.
    fn attribute_arguments(&mut self, attribute: Attribute<'a>) -> Option<Initializer<'a>> {
        let (mut first, mut names, mut is_after_name) = (None, Table::default(), false);
        for argument in attribute.args() {
            let span = Child::from(argument).span().unwrap_or_default();
            let value = match argument {
                Argument::NamedArg(named) => {
                    if let Some(first) = names.get(named.name()) {
                        self.conflict(message::duplicate_named_argument(named.name()), span, first);
                    }
                    names.insert(named.name(), Site { line: named.line(), span }, self.arena);
                    is_after_name = true;
                    named.expr().into()
                }
                Argument::Expr(value) => {
                    if std::mem::take(&mut is_after_name) {
                        self.fault(message::positional_argument_after_named(), span);
                    }
                    *value
                }
                Argument::Unpack(_) => {
                    self.fault(message::unpacking_in_attribute(), span);
                    continue;
                }
                Argument::PlaceholderArg(_) => continue,
            };
            first = first.or(Some(self.initializer(value, Objects::Allowed)));
        }
        first
    }

    fn fault_in_use(&mut self, attribute: &BuiltIn<'a>, target: Target) -> Option<Message> {
        if attribute.mark == Marks::NO_DISCARD {
            return self.function.hook.map(|_| message::no_discard_on_hook());
        }
        let class = &self[self.class.filter(|_| target == Target::CLASS)?];
        let is_no_class = class.is(ClassFlags::TRAIT | ClassFlags::INTERFACE);
        match attribute.mark {
            Marks::ALLOW_DYNAMIC_PROPERTIES if is_no_class => {
                Some(message::dynamic_properties_refused(class.sort(), class.name))
            }
            Marks::ALLOW_DYNAMIC_PROPERTIES if class.is(ClassFlags::READONLY) => {
                Some(message::dynamic_properties_refused_readonly(class.name))
            }
            Marks::ALLOW_DYNAMIC_PROPERTIES if class.is(ClassFlags::ENUM) => {
                Some(message::dynamic_properties_refused_enum(class.name))
            }
            Marks::DEPRECATED if !class.is(ClassFlags::TRAIT) => {
                Some(message::attribute_on_wrong_class("Deprecated", class.sort(), class.name))
            }
            Marks::ATTRIBUTE => match attribute.first_argument.and_then(Initializer::value) {
                _ if self.has(Feature::AttributeClassesAreChecked) => {
                    let sort = if class.is(ClassFlags::ABSTRACT) { "abstract class" } else { class.sort() };
                    (sort != "class")
                        .then(|| message::attribute_on_wrong_class("Attribute", sort, class.name))
                }
                None => attribute.node.descendants().find_map(|node| self.fault_in_evaluation(node)),
                Some(Constant::Int(0..128)) => None,
                Some(Constant::Int(_)) => Some(message::attribute_flags()),
                Some(other) => Some(message::attribute_flags_type(other.type_name())),
            },
            _ => None,
        }
    }

    /// Some releases work out the flags of `#[Attribute]` at once, when few constants and classes exist.
    fn fault_in_evaluation(&mut self, node: Node<'a>) -> Option<Message> {
        if let Some(constant) = typed::Const::cast(node) {
            let name = self.names.resolve(*constant.name(), Symbol::Constant)?;
            let global = Resolved { full: name.fallback.map_or(name.full, Into::into), ..name };
            return built_in_constant(global, self.release)
                .is_none()
                .then(|| message::attribute_flags_constant(name.full.to_vec()));
        }
        let fetch = typed::ClassConst::cast(node)?;
        let (written, name) = (Name::cast(fetch.class())?, fetch.const_().bytes()?);
        if let Some(relative) = Relative::of(written.name()) {
            return Some(message::attribute_flags_scope(relative.word()));
        }
        let class = self.class_name(written);
        match self.bound_class(class) {
            None => Some(message::attribute_flags_class(class)),
            Some(id) => self[id]
                .constants
                .get(name)
                .is_none()
                .then(|| message::attribute_flags_class_constant(class, name)),
        }
    }
}

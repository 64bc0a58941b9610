//! Named constants, and what may stand in the value of a constant or in a default.

use super::calls::ArgumentOrder;
use super::checker::Checker;
use super::class_names::Relative;
use super::expressions::Operand;
use super::model::{Initializer, Visibility};
use crate::ast::typed::{self, Argument, Name, Typed};
use crate::ast::{BinaryOp, Child, ClassFlags, Field, Kind, MagicConst, Modifiers, Node, TypeKind, UnaryOp};
use crate::constants::{Constant, Folder, Replacement, built_in_constant, literal_constant};
use crate::names::Symbol;
use crate::source::{Feature, Message, Tracked, message};

/// Whether a constant expression may make objects.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Objects {
    Allowed,
    Refused,
}

impl<'a> Checker<'a> {
    pub(super) fn value_of_named(&mut self, node: Node<'a>) -> Option<Constant<'a>> {
        match node.typed() {
            Typed::Const(constant) => {
                let name = self.names.resolve(*constant.name(), Symbol::Constant)?;
                match self.keeps_constants {
                    true => literal_constant(name.full.as_one_piece()?),
                    false => built_in_constant(name, self.release).map(|(value, _)| value),
                }
            }
            Typed::ClassConst(fetch) => self.class_constant_value(fetch),
            Typed::ClassName(_) => self.class_name_constant(node),
            Typed::MagicConst(magic) => self.magic_constant(magic),
            _ => None,
        }
    }

    /// Outside of a constant expression, the value of one such as `PHP_VERSION_ID` matters only if it makes code dead.
    pub(super) fn constant_operand(&mut self, constant: typed::Const<'a>) -> Option<Constant<'a>> {
        let name = self.names.resolve(*constant.name(), Symbol::Constant).filter(|_| !self.keeps_constants);
        let release = Tracked::new(self.release.untracked, &self.constants_alike);
        name.and_then(|name| built_in_constant(name, release))
            .map(|(value, _)| value)
            .or_else(|| self.value_of_named(*constant))
    }

    fn magic_constant(&self, magic: typed::MagicConst<'a>) -> Option<Constant<'a>> {
        let class = self.class.map(|class| &self[class]);
        let function = self.function.name.unwrap_or_default();
        if self.function.is_closure && matches!(magic.flags(), MagicConst::Function | MagicConst::Method) {
            // Here the name of a closure is more than words in a message.
            self.has(Feature::ClosuresAreNamedByPlace);
        }
        Some(Constant::from(match magic.flags() {
            MagicConst::Line => return Some(Constant::Int(magic.line().into())),
            MagicConst::File => self.path,
            MagicConst::Dir => self
                .path
                .iter()
                .rposition(|&byte| byte == b'/')
                .map_or(&b"/"[..], |end| &self.path[..end.max(1)]),
            MagicConst::Namespace => self.names.namespace_at(magic.span().start),
            MagicConst::Method if self.function.is_member => {
                self.join(&[class.map_or(b"", |it| it.name), b"::", function])
            }
            MagicConst::Function | MagicConst::Method => function,
            MagicConst::Class if class.is_some_and(|class| class.is(ClassFlags::TRAIT)) => return None,
            MagicConst::Class => class.map_or(&b""[..], |class| class.name),
            MagicConst::Trait => {
                class.filter(|class| class.is(ClassFlags::TRAIT)).map_or(&b""[..], |class| class.name)
            }
            MagicConst::Property => self.function.hook.map_or(&b""[..], |(name, _)| name),
        }))
    }

    fn class_constant_value(&mut self, fetch: typed::ClassConst<'a>) -> Option<Constant<'a>> {
        let written = Name::cast(fetch.class());
        let computed = if written.is_none() { self.fold(fetch.class()) } else { None };
        let Constant::String(name) = self.fold(fetch.const_())? else { return None };
        let name = self.read(name, fetch.span())?;
        let class_name = match written {
            // An older release then knows fewer values, which shows only where a value makes code dead.
            Some(written) => self.class_name_on(written, self.release.untracked.into()),
            None => self.computed_class_name(computed?, fetch.span())?,
        };
        let class = match (Relative::of(class_name), self.class) {
            _ if self.keeps_constants => return None,
            (Some(Relative::Own), Some(own)) if self.is_scope_known() => own,
            (Some(_), _) => return None,
            (None, Some(own)) if self[own].name.eq_ignore_ascii_case(class_name) => own,
            (None, _) => self.bound_class(class_name)?,
        };
        let constant = self[class].constants.get(name)?;
        let is_visible =
            Visibility::of(constant.flags) == Visibility::Public || Some(constant.class) == self.class;
        constant.value.get().filter(|_| is_visible && !self[constant.class].is(ClassFlags::TRAIT))
    }

    pub(super) fn class_constant_fetch(&mut self, fetch: typed::ClassConst<'a>) -> Operand<'a> {
        if let Some(value) = self.fold_whole(fetch) {
            return Operand::Constant(value);
        }
        self.class_reference(fetch.class());
        self.expression(fetch.const_());
        Operand::Temporary
    }

    pub(super) fn class_name_fetch(&mut self, fetch: typed::ClassName<'a>) -> Operand<'a> {
        let (name, class) = (self.class_name_constant(*fetch), Child::from(fetch.class()));
        if class.kind().is_some_and(|kind| kind != Kind::Name)
            && let Operand::Constant(value) = self.expression(class)
        {
            self.fault(message::class_name_of_value(value.type_name(), value.value_name()), fetch.span());
        }
        name.into()
    }

    pub(super) fn initializer(
        &mut self,
        expression: impl Into<Child<'a>>,
        objects: Objects,
    ) -> Initializer<'a> {
        let mut expression = expression.into();
        if let Some(value) = self.fold_whole(expression) {
            return Initializer::Value(value);
        }
        while let Some(&(Replacement::Operand(operand), _)) =
            expression.node().and_then(|node| self.replaced.get(&node))
        {
            expression = operand;
        }
        let errors = self.error_count();
        let mut pending = Vec::from_iter(expression.node());
        while let Some(node) = pending.pop().filter(|_| self.error_count() == errors) {
            match self.take_replacement(node) {
                Some((Replacement::Value(_), _)) => {}
                Some((Replacement::Operand(operand), _)) => pending.extend(operand.node()),
                _ => match self.fault_in_initializer(node, objects) {
                    Some(fault) => self.fault(fault, node.span()),
                    None if node.kind() == Kind::Closure => {}
                    None => pending.extend(node.nodes().rev().filter(|child| child.kind() != Kind::Name)),
                },
            }
        }
        Initializer::Deferred(self.shown_initializer(expression).unwrap_or(b"<expression>"))
    }

    /// A signature shows a lone constant by its name.
    fn shown_initializer(&mut self, expression: Child<'a>) -> Option<&'a [u8]> {
        match expression.typed().filter(|_| self.keeps_constants)? {
            Typed::Const(constant) => {
                Some(self.names.resolve(*constant.name(), Symbol::Constant)?.full.in_arena(self.arena))
            }
            Typed::ClassConst(fetch) => {
                let written = Name::cast(fetch.class())?;
                let class = if Relative::of(written.name()).is_some() {
                    written.name()
                } else {
                    self.class_name(written)
                };
                Some(self.join(&[class, b"::", fetch.const_().bytes()?]))
            }
            Typed::MagicConst(_) if self.has(Feature::ClassConstantIsNamed) => Some(b"__CLASS__"),
            _ => None,
        }
    }

    fn fault_in_initializer(&mut self, node: Node<'a>, objects: Objects) -> Option<Message> {
        let class = node.child(Field::Class);
        let is_dynamic = |this: &Self, child: Child<'a>| {
            child.node().is_some_and(|node| node.kind() != Kind::Name && !this.is_folded(node))
        };
        let relative = Name::cast(class).and_then(|name| Relative::of(name.name()));
        let is_allowed = match node.typed() {
            Typed::BinaryOp(op) => op.flags() != BinaryOp::Pipe,
            Typed::UnaryOp(op) => op.flags() != UnaryOp::Silence,
            Typed::Conditional(_)
            | Typed::Dim(_)
            | Typed::Array(_)
            | Typed::ArrayElem(_)
            | Typed::Unpack(_)
            | Typed::MagicConst(_) => true,
            Typed::NamedArg(_) | Typed::PlaceholderArg(_) => true,
            Typed::Const(_) => {
                if self.reports_with(Feature::ConstantsMoveLine) {
                    self.go_to(node);
                }
                true
            }
            Typed::ClassConst(_) if is_dynamic(self, class) => {
                return Some(message::dynamic_name_in_constant_class_constant());
            }
            Typed::ClassConst(_) => {
                return (relative == Some(Relative::Static)).then(message::static_in_constant);
            }
            Typed::ClassName(_) => {
                return match relative {
                    None => Some(message::dynamic_name_in_constant_class_name()),
                    Some(Relative::Static) => Some(message::late_class_name_in_constant("static")),
                    Some(Relative::Parent) if !self.has(Feature::ParentClassNameFolds) => {
                        Some(message::late_class_name_in_constant("parent"))
                    }
                    Some(_) => None,
                };
            }
            Typed::Prop(_) | Typed::NullsafeProp(_) => self.has(Feature::PropertiesInConstants),
            Typed::New(new)
                if new.args().makes_closure()
                    && objects == Objects::Allowed
                    && self.has(Feature::ClosuresInConstants) =>
            {
                return self.fault_in_class_reference(class).or(Some(message::closure_of_new()));
            }
            Typed::New(_) if self.has(Feature::NewInConstants) => {
                return if objects == Objects::Refused {
                    Some(message::object_in_constant())
                } else {
                    self.fault_in_class_reference(class)
                };
            }
            Typed::ArgList(list) => return fault_in_arguments(list),
            Typed::Cast(cast) if self.has(Feature::CastsInConstants) => {
                return (cast.flags() == TypeKind::Object && objects == Objects::Refused)
                    .then(message::object_in_constant_cast);
            }
            Typed::Closure(closure) if self.has(Feature::ClosuresInConstants) => {
                if !closure.flags().contains(Modifiers::STATIC) {
                    return Some(message::closure_in_constant_not_static());
                } else if !closure.uses().is_empty() {
                    return Some(message::closure_in_constant_with_uses());
                }
                self.closure(node);
                true
            }
            Typed::Call(_) | Typed::StaticCall(_)
                if self.has(Feature::ClosuresInConstants)
                    && node.child(Field::Args).kind() == Some(Kind::CallableConvert) =>
            {
                let (sort, name) = if class.is_null() {
                    ("function", node.child(Field::Expr))
                } else {
                    ("method", node.child(Field::Method))
                };
                return (!class.is_null()).then(|| self.fault_in_class_reference(class)).flatten().or_else(
                    || match name.kind() {
                        _ if is_dynamic(self, name) => Some(message::dynamic_name_in_constant(sort)),
                        None if name.bytes().is_none() => Some(message::illegal_name_in_constant(sort)),
                        _ => None,
                    },
                );
            }
            Typed::CallableConvert(_) => self.has(Feature::ClosuresInConstants),
            _ => false,
        };
        (!is_allowed).then(message::not_constant)
    }

    fn fault_in_class_reference(&mut self, class: Child<'a>) -> Option<Message> {
        match (Name::cast(class), self.literal(class)) {
            _ if class.kind() == Some(Kind::Class) => Some(message::anonymous_class_in_constant()),
            (Some(name), _) => (Relative::of(self.class_name(name)) == Some(Relative::Static))
                .then(message::static_in_constant_class),
            (None, Some(value)) => self.computed_class_name(value, class.span()?).and(None),
            (None, None) => Some(message::dynamic_name_in_constant("class")),
        }
    }
}

fn fault_in_arguments(list: typed::ArgList<'_>) -> Option<Message> {
    let mut order = ArgumentOrder::default();
    list.items().find_map(|argument| match argument {
        Argument::Unpack(_) => Some(message::unpacking_in_constant()),
        _ => order.fault_in(argument),
    })
}

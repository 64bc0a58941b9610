//! Expressions that run straight through.

use super::{Lowerer, parts, variable_name};
use crate::ast::{BinaryOp, Child, Children, ElementBinding, Kind, MagicConst, Node, TypeKind, UnaryOp};
use crate::flow::draft::Slot;
use crate::flow::store::{Constant, Id};
use crate::flow::{Access, Mode, OpKind, Role};
use crate::names::Symbol;

impl<'a> Lowerer<'a> {
    #[inline]
    pub(super) fn expression(&mut self, expression: Child<'a>) -> Id {
        match expression.node() {
            Some(node) => self.compound(node),
            None => self.constant(Constant::Scalar(expression)),
        }
    }

    #[inline]
    pub(super) fn optional(&mut self, expression: Child<'a>) -> Option<Id> {
        (!expression.is_null()).then(|| self.expression(expression))
    }

    fn compound(&mut self, node: Node<'a>) -> Id {
        match variable_name(node) {
            Some(name) => self.variable(name),
            None => self.deeper(node, |this| this.expression_node(node)),
        }
    }

    /// Long chains recurse through here, so each arm with many locals is a function of its own.
    #[inline(never)]
    pub(super) fn expression_node(&mut self, node: Node<'a>) -> Id {
        let [first] = parts(node);
        match node.kind() {
            Kind::Var | Kind::Dim | Kind::Prop | Kind::NullsafeProp | Kind::StaticProp => {
                self.place(node.into(), Mode::Read).id
            }
            Kind::MethodCall | Kind::NullsafeMethodCall | Kind::StaticCall => {
                self.chain(node, |this| this.method_call(node))
            }
            Kind::Call => self.function_call(node),
            Kind::New => self.new_object(node),
            Kind::Assign => self.assignment(node),
            Kind::AssignRef => self.reference_assignment(node),
            Kind::AssignOp => self.compound_assignment(node),
            Kind::PreInc => self.step(OpKind::PreInc, node),
            Kind::PreDec => self.step(OpKind::PreDec, node),
            Kind::PostInc => self.step(OpKind::PostInc, node),
            Kind::PostDec => self.step(OpKind::PostDec, node),
            Kind::BinaryOp => self.binary_expression(node),
            Kind::UnaryOp => self.unary_expression(node),
            Kind::Conditional => self.conditional(node),
            Kind::Match => self.match_expression(node),
            Kind::Array => self.array(node),
            Kind::EncapsList => self.interpolation(node),
            Kind::Const => self.named_constant(first, node),
            Kind::ClassConst | Kind::ClassName => self.class_constant(node),
            Kind::MagicConst => self.magic_constant(node),
            Kind::Closure | Kind::ArrowFunc => self.closure(node),
            Kind::Cast => self.unary(OpKind::Cast(node.flags().unwrap_or(TypeKind::Void)), first, node),
            Kind::Print => self.unary(OpKind::Print, first, node),
            Kind::YieldFrom => self.unary(OpKind::YieldFrom, first, node),
            Kind::Isset => self.test(OpKind::Isset, Role::Vars, node),
            Kind::Empty => self.test(OpKind::Empty, Role::Expr, node),
            _ => self.rare_expression(node),
        }
    }

    #[inline(never)]
    fn rare_expression(&mut self, node: Node<'a>) -> Id {
        let [first, second] = parts(node);
        match node.kind() {
            Kind::Instanceof => {
                let (value, class) = (self.expression(first), self.class(second));
                self.draft
                    .add(OpKind::InstanceOf, node)
                    .read(Role::Expr, value)
                    .read(Role::Class, class)
                    .result()
            }
            Kind::Throw => {
                let exception = self.expression(first);
                self.throw(exception, node);
                Id::NULL
            }
            Kind::Yield => {
                let key = self.optional(second);
                let value = (!first.is_null())
                    .then(|| self.value_or_reference(first, self.function.returns_reference));
                self.draft.add(OpKind::Yield, node);
                self.draft.slots.extend(value.map(|(access, value)| Slot::new(Role::Value, access, value)));
                self.draft.read_any(Role::Key, key).result()
            }
            Kind::ShellExec => {
                let (name, command) = (self.constant(Constant::Bytes(b"shell_exec")), self.expression(first));
                self.draft
                    .add(OpKind::FuncCall, node)
                    .read(Role::Name, name)
                    .read(Role::Args, command)
                    .result()
            }
            _ => match node.flags() {
                Some(how) => {
                    self.function.reaches_all_by_name = true;
                    self.unary(OpKind::Include(how), first, node)
                }
                // What a tolerant parse made up has no value.
                None => Id::NULL,
            },
        }
    }

    #[inline(never)]
    pub(super) fn unary(&mut self, kind: OpKind, operand: Child<'a>, node: Node<'a>) -> Id {
        let operand = self.expression(operand);
        self.draft.add(kind, node).read(Role::Expr, operand).result()
    }

    #[inline(never)]
    fn unary_expression(&mut self, node: Node<'a>) -> Id {
        let [operand] = parts(node);
        let kind = match node.flags() {
            Some(UnaryOp::BoolNot) => OpKind::BooleanNot,
            Some(UnaryOp::BitwiseNot) => OpKind::BitwiseNot,
            Some(UnaryOp::Minus) => OpKind::UnaryMinus,
            Some(UnaryOp::Plus) => OpKind::UnaryPlus,
            _ => {
                let silenced = self.expression(operand);
                return self.draft.snapshot(silenced, Mode::Quiet, node);
            }
        };
        self.unary(kind, operand, node)
    }

    #[inline(never)]
    fn test(&mut self, kind: OpKind, role: Role, node: Node<'a>) -> Id {
        let value = self.place(parts::<1>(node)[0], Mode::Quiet).id;
        self.draft.add(kind, node).read(role, value).result()
    }

    #[inline(never)]
    fn binary_expression(&mut self, node: Node<'a>) -> Id {
        let [left, right] = parts(node);
        match node.flags().unwrap_or(BinaryOp::Concat) {
            BinaryOp::BoolAnd => self.logical(false, node),
            BinaryOp::BoolOr => self.logical(true, node),
            BinaryOp::Coalesce => {
                let left = self.place(left, Mode::Quiet).id;
                self.unless_set(left, node, |this| this.expression(right))
            }
            operator => {
                let left = self.element(left, operator == BinaryOp::Pipe);
                let right = self.expression(right);
                self.binary(operator, left, right, node)
            }
        }
    }

    #[inline(never)]
    pub(super) fn binary(&mut self, operator: BinaryOp, left: Id, right: Id, node: Node<'a>) -> Id {
        self.draft
            .add(OpKind::Binary(operator), node)
            .read(Role::Left, left)
            .read(Role::Right, right)
            .result()
    }

    /// An operand that PHP takes in its turn. That shows only if one with effects comes after it.
    #[inline]
    pub(super) fn element(&mut self, element: Child<'a>, is_before_effects: bool) -> Id {
        let value = self.expression(element);
        match element.node() {
            Some(node) if is_before_effects => self.draft.snapshot(value, Mode::Read, node),
            _ => value,
        }
    }

    #[inline(never)]
    fn array(&mut self, node: Node<'a>) -> Id {
        if !self.has_room(node.children().len(), node) {
            return Id::NULL;
        }
        let (floor, last_effect) = (self.waiting.len(), last_with_effects(node.children()));
        for (index, element) in node.children().enumerate() {
            let Some(element) = element.node() else { continue };
            let ([value, key], is_early) = (parts(element), index < last_effect);
            let key = (!key.is_null()).then(|| (key, self.expression(key)));
            let (access, value) = match element.flags() {
                Some(ElementBinding::Reference) => (Access::Reference, self.reference(value)),
                Some(_) => (Access::Read, self.element(value, is_early)),
                None => (Access::Spread, self.element(value, is_early)),
            };
            if let Some((written, mut key)) = key {
                if is_early && let Some(written) = written.node() {
                    key = self.draft.snapshot(key, Mode::Read, written);
                }
                self.waiting.push(Slot::new(Role::Keys, Access::Read, key));
            }
            self.waiting.push(Slot::new(Role::Values, access, value));
        }
        self.add_waiting(OpKind::Array, floor, node);
        self.draft.result()
    }

    #[inline(never)]
    fn interpolation(&mut self, node: Node<'a>) -> Id {
        // Zend makes a plain `.` of two parts, and that reads both at the end.
        let last_effect = if node.children().len() == 2 { 0 } else { last_with_effects(node.children()) };
        let floor = self.waiting.len();
        for (index, part) in node.children().enumerate() {
            let part = self.element(part, index < last_effect);
            self.waiting.push(Slot::new(Role::List, Access::Read, part));
        }
        self.add_waiting(OpKind::ConcatList, floor, node);
        self.draft.result()
    }

    /// Adds an operation with the operands that have waited above `floor`.
    pub(super) fn add_waiting(&mut self, kind: OpKind, floor: usize, node: Node<'a>) {
        self.draft.add(kind, node).slots.extend_from_slice(&self.waiting[floor..]);
        self.waiting.truncate(floor);
    }

    #[inline(never)]
    fn named_constant(&mut self, name: Child<'a>, node: Node<'a>) -> Id {
        let resolve = |name| Some((name, self.script.names.resolve(name, Symbol::Constant)?));
        let Some((name, resolved)) = name.node().and_then(resolve) else { return Id::NULL };
        let literals = [(&b"null"[..], Id::NULL), (b"true", Id::TRUE), (b"false", Id::FALSE)];
        let written = resolved.full.as_one_piece().unwrap_or_default();
        if let Some(&(_, literal)) = literals.iter().find(|(word, _)| written.eq_ignore_ascii_case(word)) {
            return literal;
        }
        let floor = self.waiting.len();
        self.push_name(name, resolved);
        self.add_waiting(OpKind::ConstFetch, floor, node);
        self.draft.result()
    }

    #[inline(never)]
    fn magic_constant(&mut self, node: Node<'a>) -> Id {
        if node.flags() == Some(MagicConst::Line) {
            return self.constant(Constant::Int(node.line().into()));
        }
        let name = self.constant(Constant::Bytes(node.text()));
        self.draft.add(OpKind::ConstFetch, node).read(Role::Name, name).result()
    }

    #[inline(never)]
    fn class_constant(&mut self, node: Node<'a>) -> Id {
        let [class, name] = parts(node);
        let class = self.class(class);
        let name = self.optional(name).unwrap_or_else(|| self.constant(Constant::Bytes(b"class")));
        self.draft.add(OpKind::ClassConstFetch, node).read(Role::Class, class).read(Role::Name, name).result()
    }

    pub(super) fn class(&mut self, class: Child<'a>) -> Id {
        match class.node() {
            Some(name) if name.kind() == Kind::Name => self.constant(Constant::Name(name, Symbol::Class)),
            Some(declaration) if declaration.kind() == Kind::Class => self.anonymous_class(declaration),
            _ => self.expression(class),
        }
    }
}

/// The index of the last item that may change a variable, or 0.
pub(super) fn last_with_effects(mut items: Children<'_>) -> usize {
    items.rposition(may_have_effects).unwrap_or(0)
}

#[inline]
pub(super) fn may_have_effects(item: Child<'_>) -> bool {
    let is_compound = |node: Node<'_>| node.kind() != Kind::Const && variable_name(node).is_none();
    item.node().is_some_and(|node| match node.kind() {
        Kind::ArrayElem => node.nodes().any(is_compound),
        _ => is_compound(node),
    })
}

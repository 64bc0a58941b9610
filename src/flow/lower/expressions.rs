//! Expressions that run straight through.

use super::{Lowerer, variable_name};
use crate::ast::typed::{self, Element, Typed};
use crate::ast::{BinaryOp, Child, Children, ElementBinding, Kind, MagicConst, Node, UnaryOp};
use crate::flow::draft::DraftOperand;
use crate::flow::store::{Constant, Id};
use crate::flow::{Access, Marks, Mode, OpKind, Role};
use crate::names::Symbol;

impl<'a> Lowerer<'a> {
    #[inline]
    pub(super) fn expression(&mut self, expression: impl Into<Child<'a>>) -> Id {
        let expression = expression.into();
        match expression.node() {
            Some(node) => self.compound(node),
            None => self.constant(Constant::Scalar(expression)),
        }
    }

    #[inline]
    pub(super) fn optional(&mut self, expression: impl Into<Child<'a>>) -> Option<Id> {
        let expression = expression.into();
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
        match node.typed() {
            Typed::Var(_)
            | Typed::Dim(_)
            | Typed::Prop(_)
            | Typed::NullsafeProp(_)
            | Typed::StaticProp(_) => self.place(node.into(), Mode::Read).id,
            Typed::MethodCall(_) | Typed::NullsafeMethodCall(_) | Typed::StaticCall(_) => {
                self.chain(node, |this| this.method_call(node))
            }
            Typed::Call(call) => self.function_call(call),
            Typed::New(new) => self.new_object(new),
            Typed::Assign(assignment) => self.assignment(assignment),
            Typed::AssignRef(assignment) => self.reference_assignment(assignment),
            Typed::AssignOp(assignment) => self.compound_assignment(assignment),
            Typed::BinaryOp(operation) => self.binary_expression(operation),
            Typed::UnaryOp(operation) => self.unary_expression(operation),
            Typed::Conditional(conditional) => self.conditional(conditional),
            Typed::Match(expression) => self.match_expression(expression),
            Typed::Array(array) => self.array(array),
            Typed::EncapsList(_) => self.interpolation(node),
            Typed::Const(constant) => self.named_constant(constant),
            Typed::MagicConst(_) => self.magic_constant(node),
            Typed::Closure(_) | Typed::ArrowFunc(_) => self.closure(node),
            _ => self.other_expression(node),
        }
    }

    #[inline(never)]
    fn other_expression(&mut self, node: Node<'a>) -> Id {
        match node.typed() {
            Typed::PreInc(step) => self.step(OpKind::PreInc, step.var(), node),
            Typed::PreDec(step) => self.step(OpKind::PreDec, step.var(), node),
            Typed::PostInc(step) => self.step(OpKind::PostInc, step.var(), node),
            Typed::PostDec(step) => self.step(OpKind::PostDec, step.var(), node),
            Typed::ClassConst(fetch) => self.class_constant(fetch.class().into(), *fetch.const_(), node),
            Typed::ClassName(fetch) => self.class_constant(fetch.class().into(), Child::NULL, node),
            Typed::Cast(cast) => self.unary(OpKind::Cast(cast.flags()), *cast.expr(), node),
            Typed::Print(print) => self.unary(OpKind::Print, *print.expr(), node),
            Typed::YieldFrom(from) => self.unary(OpKind::YieldFrom, *from.expr(), node),
            Typed::Isset(isset) => self.test(OpKind::Isset, Role::Vars, *isset.var(), node),
            Typed::Empty(empty) => self.test(OpKind::Empty, Role::Expr, *empty.expr(), node),
            Typed::Instanceof(test) => {
                let (value, class) = (self.expression(test.expr()), self.class(test.class().into()));
                self.draft
                    .add(OpKind::InstanceOf, node)
                    .read(Role::Expr, value)
                    .read(Role::Class, class)
                    .result()
            }
            Typed::Throw(throw) => {
                let exception = self.expression(throw.expr());
                self.throw(exception, node);
                Id::NULL
            }
            Typed::Yield(pair) => {
                let (key, is_reference) = (self.optional(pair.key()), self.function.returns_reference);
                let value = pair.value().map(|value| self.value_or_reference(*value, is_reference));
                self.draft.add(OpKind::Yield, node);
                self.draft
                    .operands
                    .extend(value.map(|(access, value)| DraftOperand::new(Role::Value, access, value)));
                self.draft.read_any(Role::Key, key).result()
            }
            Typed::ShellExec(shell) => {
                let (name, command) =
                    (self.constant(Constant::Bytes(b"shell_exec")), self.expression(shell.expr()));
                self.draft
                    .add(OpKind::FuncCall, node)
                    .read(Role::Name, name)
                    .read(Role::Args, command)
                    .result()
            }
            Typed::IncludeOrEval(include) => {
                let (code, scope) = (self.expression(include.expr()), self.draft.all_variables());
                self.draft.mark(scope, Marks::EXPOSED);
                let include = self.draft.add(OpKind::Include(include.flags()), node).read(Role::Expr, code);
                include.operand(Role::Updated, Access::Define, scope).result()
            }
            // What a tolerant parse made up has no value.
            _ => Id::NULL,
        }
    }

    #[inline(never)]
    pub(super) fn unary(&mut self, kind: OpKind, operand: Child<'a>, node: Node<'a>) -> Id {
        let operand = self.expression(operand);
        self.draft.add(kind, node).read(Role::Expr, operand).result()
    }

    #[inline(never)]
    fn unary_expression(&mut self, operation: typed::UnaryOp<'a>) -> Id {
        let (node, operand) = (*operation, *operation.expr());
        let kind = match operation.flags() {
            UnaryOp::BoolNot => OpKind::BooleanNot,
            UnaryOp::BitwiseNot => OpKind::BitwiseNot,
            UnaryOp::Minus => OpKind::UnaryMinus,
            UnaryOp::Plus => OpKind::UnaryPlus,
            UnaryOp::Silence => {
                let silenced = self.expression(operand);
                return self.draft.snapshot(silenced, Mode::Quiet, node);
            }
        };
        self.unary(kind, operand, node)
    }

    #[inline(never)]
    fn test(&mut self, kind: OpKind, role: Role, tested: Child<'a>, node: Node<'a>) -> Id {
        let value = self.place(tested, Mode::Quiet).id;
        self.draft.add(kind, node).read(role, value).result()
    }

    #[inline(never)]
    fn binary_expression(&mut self, operation: typed::BinaryOp<'a>) -> Id {
        let (node, left, right) = (*operation, *operation.left(), *operation.right());
        match operation.flags() {
            BinaryOp::BoolAnd => self.logical(false, operation),
            BinaryOp::BoolOr => self.logical(true, operation),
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
    fn array(&mut self, array: typed::Array<'a>) -> Id {
        let node = *array;
        if !self.has_room(node.children().len(), node) {
            return Id::NULL;
        }
        let (floor, last_effect) = (self.waiting.len(), last_with_effects(node.children()));
        for (index, element) in array.items().enumerate() {
            let (key, access, value) = match element {
                Some(Element::ArrayElem(pair)) if pair.flags() == ElementBinding::Reference => {
                    (pair.key(), Access::Reference, *pair.value())
                }
                Some(Element::ArrayElem(pair)) => (pair.key(), Access::Read, *pair.value()),
                Some(Element::Unpack(unpack)) => (None, Access::Spread, *unpack.expr()),
                None => continue,
            };
            let (key, is_early) = (key.map(|key| (key, self.expression(key))), index < last_effect);
            let value = if access == Access::Reference {
                self.reference(value)
            } else {
                self.element(value, is_early)
            };
            if let Some((written, mut key)) = key {
                if is_early && let Some(written) = written.node() {
                    key = self.draft.snapshot(key, Mode::Read, written);
                }
                self.waiting.push(DraftOperand::new(Role::Keys, Access::Read, key));
            }
            self.waiting.push(DraftOperand::new(Role::Values, access, value));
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
            self.waiting.push(DraftOperand::new(Role::List, Access::Read, part));
        }
        self.add_waiting(OpKind::ConcatList, floor, node);
        self.draft.result()
    }

    /// Adds an operation with the operands that have waited above `floor`.
    pub(super) fn add_waiting(&mut self, kind: OpKind, floor: usize, node: Node<'a>) {
        self.draft.add(kind, node).operands.extend_from_slice(&self.waiting[floor..]);
        self.waiting.truncate(floor);
    }

    #[inline(never)]
    fn named_constant(&mut self, constant: typed::Const<'a>) -> Id {
        let (node, name) = (*constant, *constant.name());
        let Some(resolved) = self.script.names.resolve(name, Symbol::Constant) else { return Id::NULL };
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
    fn class_constant(&mut self, class: Child<'a>, name: Child<'a>, node: Node<'a>) -> Id {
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

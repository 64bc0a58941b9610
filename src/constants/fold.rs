//! Works out an expression as PHP's compiler does in a constant expression or an array.

use super::numeric::Number;
use super::value::Array;
use super::{Constant, Key, Operators};
use crate::ast::typed::{self, Element, Typed};
use crate::ast::{
    Arena, ArraySyntax, BinaryOp, Child, DimFlags, ElementBinding, Node, TypeKind, UnaryOp, Value,
};
use crate::source::{Feature, MAX_CHECK_STEPS, MAX_DEPTH, Message, Precision, Span, Tracked, message};

/// The state that folding needs.
#[derive(Default)]
pub(crate) struct Folding<'a> {
    depth: u32,
    steps: usize,
    /// The elements of the arrays that are being folded.
    elements: Vec<(Option<Constant<'a>>, Option<Constant<'a>>)>,
    /// What PHP has put in the place of nodes, as far as no outer node took theirs in turn.
    pub replaced: Vec<(Node<'a>, Replacement<'a>)>,
    /// The side that each `?:` or `??` has become. A literal keeps its own line there.
    pub chosen: foldhash::HashMap<Node<'a>, Child<'a>>,
    /// Those that have been reported. PHP does that once for each.
    pub offsets_in_braces: foldhash::HashSet<Span>,
}

#[derive(Clone, Copy)]
pub(crate) enum Replacement<'a> {
    Value(Constant<'a>),
    /// The side of `?:` or `??` that is left.
    Operand(Child<'a>),
    /// An array that is known not to be constant.
    VariableArray,
}

/// Knows the surroundings of an expression, and folds it.
pub(crate) trait Folder<'a>: Sized {
    fn release(&self) -> Tracked<'a>;

    /// A value may make some code dead. It may be that of `self::A`, which an older release does not know.
    fn skips_code(&self) {
        self.release().has(Feature::RelativeNamesSkipNamespace);
    }

    fn precision(&self) -> Precision;
    fn arena(&self) -> &'a Arena;
    fn folding(&mut self) -> &mut Folding<'a>;
    fn report(&mut self, message: Message, span: Span);
    /// The value of a constant, a class constant, a magic constant or `A::class`.
    fn named_constant(&mut self, node: Node<'a>) -> Option<Constant<'a>>;
    /// Is told of an array with a gap, which PHP reports on the line of the element before it.
    fn before_gap(&mut self, _element: Node<'a>) {}

    #[cold]
    fn refuse<T>(&mut self, message: Message, span: Span) -> Option<T> {
        self.report(message, span);
        None
    }

    /// Runs `work` one level deeper, with enough stack.
    #[inline(always)]
    fn descend<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.folding().depth += 1;
        let result = match self.folding().depth {
            depth if depth % 32 != 0 => work(self),
            depth if depth > MAX_DEPTH => self.refuse(message::limit_check_depth(MAX_DEPTH), span),
            _ => with_more_stack(|| work(self)),
        };
        self.folding().depth -= 1;
        result
    }

    /// Counts work that the size of the source does not bound.
    #[inline]
    fn spend(&mut self, steps: usize, span: Span) -> Option<()> {
        self.folding().steps = self.folding().steps.saturating_add(steps);
        if self.folding().steps > MAX_CHECK_STEPS {
            self.refuse(message::limit_check_steps(MAX_CHECK_STEPS), span)
        } else {
            Some(())
        }
    }

    #[inline]
    fn fold(&mut self, child: impl Into<Child<'a>>) -> Option<Constant<'a>> {
        match child.into().value() {
            Value::Node(node) => self.fold_node(node),
            Value::Bytes(bytes) => Some(bytes.into()),
            Value::Int(value) => Some(Constant::Int(value)),
            Value::Float(value) => Some(Constant::Float(value)),
            Value::Null => None,
        }
    }

    fn fold_node(&mut self, node: Node<'a>) -> Option<Constant<'a>> {
        let floor = self.folding().replaced.len();
        let value = self.descend(node.span(), |this| evaluate(this, node))?;
        self.folding().replaced.truncate(floor);
        self.folding().replaced.push((node, Replacement::Value(value)));
        Some(value)
    }
}

#[cold]
#[inline(never)]
fn with_more_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 8 << 20, work)
}

fn evaluate<'a>(folder: &mut impl Folder<'a>, node: Node<'a>) -> Option<Constant<'a>> {
    let span = node.span();
    match node.typed() {
        Typed::Const(_) | Typed::ClassConst(_) | Typed::ClassName(_) | Typed::MagicConst(_) => {
            folder.named_constant(node)
        }
        Typed::Array(array) => {
            let value = array_value(folder, array);
            folder.folding().replaced.extend(value.is_none().then_some((node, Replacement::VariableArray)));
            value
        }
        Typed::BinaryOp(op) => binary(folder, op),
        Typed::UnaryOp(op) if op.flags() != UnaryOp::Silence => {
            let operand = folder.fold(op.expr())?;
            folder.unary(op.flags(), operand, span)
        }
        Typed::Cast(cast) => where_folded(folder, Feature::CastsInConstants, |folder| {
            if cast.flags() == TypeKind::Null {
                return folder.refuse(message::unset_cast(), span);
            }
            let operand = folder.fold(cast.expr())?;
            folder.cast(cast.flags(), operand, span)
        }),
        Typed::Conditional(conditional) => {
            match (folder.fold(conditional.cond()).inspect(|_| folder.skips_code()), conditional.true_()) {
                (None, _) => only_parts(folder, [conditional.true_().into(), conditional.false_().into()]),
                (Some(value), None) if folder.truth(value, span) => Some(value),
                (Some(value), Some(arm)) if folder.truth(value, span) => choose(folder, node, *arm),
                (Some(_), _) => choose(folder, node, *conditional.false_()),
            }
        }
        Typed::Dim(dim) => {
            let Some(offset) = dim.dim() else { return folder.refuse(message::append_for_reading(), span) };
            if dim.flags().contains(DimFlags::ALTERNATIVE_SYNTAX)
                && folder.folding().offsets_in_braces.insert(span)
            {
                folder.report(message::offset_in_braces(), span);
            }
            let (container, offset) = (folder.fold(dim.expr()), folder.fold(offset));
            folder.element(container?, offset?, span)
        }
        Typed::New(_) | Typed::ArgList(_) | Typed::NamedArg(_) => {
            where_folded(folder, Feature::NewInConstants, |folder| only_parts(folder, node.children()))
        }
        Typed::Prop(_) | Typed::NullsafeProp(_) => {
            where_folded(folder, Feature::PropertiesInConstants, |folder| only_parts(folder, node.children()))
        }
        _ => None,
    }
}

/// Runs `fold` if the release has `feature`. That sets it apart from an older one only if something comes of it.
fn where_folded<'a, F: Folder<'a>>(
    folder: &mut F,
    feature: Feature,
    fold: impl FnOnce(&mut F) -> Option<Constant<'a>>,
) -> Option<Constant<'a>> {
    let (release, before) = (folder.release(), folder.folding().replaced.len());
    let value = if release.untracked.has(feature) { fold(folder) } else { None };
    if value.is_some() || folder.folding().replaced.len() != before {
        release.has(feature);
    }
    value
}

fn only_parts<'a>(
    folder: &mut impl Folder<'a>,
    parts: impl IntoIterator<Item = Child<'a>>,
) -> Option<Constant<'a>> {
    parts.into_iter().for_each(|part| _ = folder.fold(part));
    None
}

fn choose<'a>(folder: &mut impl Folder<'a>, node: Node<'a>, operand: Child<'a>) -> Option<Constant<'a>> {
    folder.folding().chosen.insert(node, operand);
    folder.folding().replaced.push((node, Replacement::Operand(operand)));
    folder.fold(operand)
}

fn binary<'a>(folder: &mut impl Folder<'a>, node: typed::BinaryOp<'a>) -> Option<Constant<'a>> {
    let op = node.flags();
    if op == BinaryOp::Pipe {
        return None;
    }
    let left = folder.fold(node.left());
    if left.is_some() && matches!(op, BinaryOp::Coalesce | BinaryOp::BoolAnd | BinaryOp::BoolOr) {
        folder.skips_code();
    }
    match (op, left) {
        (BinaryOp::Coalesce, None) => only_parts(folder, [*node.right()]),
        (BinaryOp::Coalesce, Some(Constant::Null)) => choose(folder, *node, *node.right()),
        (BinaryOp::Coalesce, _) => left,
        (BinaryOp::BoolAnd | BinaryOp::BoolOr, _) => {
            let decides =
                |side: Option<Constant<'a>>| side.is_some_and(|it| it.to_bool() == (op == BinaryOp::BoolOr));
            let either_side_decides = folder.release().has(Feature::EitherSideDecides);
            let right = if either_side_decides && decides(left) { None } else { folder.fold(node.right()) };
            let read = [left, right.filter(|_| left.is_some() && !decides(left))];
            read.into_iter().flatten().for_each(|side| folder.warn_of_nan(side, "bool", node.span()));
            match decides(left) || (either_side_decides && decides(right)) {
                true => Some(Constant::Bool(op == BinaryOp::BoolOr)),
                false => left.and(right).map(|right| Constant::Bool(right.to_bool())),
            }
        }
        _ => {
            let right = folder.fold(node.right());
            folder.binary(op, left?, right?, node.span())
        }
    }
}

fn array_value<'a>(folder: &mut impl Folder<'a>, array: typed::Array<'a>) -> Option<Constant<'a>> {
    if array.flags() == ArraySyntax::List {
        return folder.refuse(message::list_as_expression(), array.span());
    }
    let floor = folder.folding().elements.len();
    let (mut is_constant, mut previous) = (true, None);
    for element in array.items() {
        let parts = match element {
            Some(Element::ArrayElem(element)) => {
                let (value, key) = (folder.fold(element.value()), folder.fold(element.key()));
                is_constant &=
                    element.flags() == ElementBinding::Value && key.is_some() == element.key().is_some();
                (key, value)
            }
            Some(Element::Unpack(unpack)) => (None, folder.fold(unpack.expr())),
            None => {
                previous.into_iter().for_each(|element| folder.before_gap(element));
                folder.report(message::array_with_gap(), array.span());
                (None, None)
            }
        };
        is_constant &= parts.1.is_some();
        folder.folding().elements.extend(is_constant.then_some(parts));
        previous = Child::from(element).node();
    }
    let value = if is_constant { assemble(folder, array, floor) } else { None };
    folder.folding().elements.truncate(floor);
    value
}

/// Gives keys to the folded elements from `floor` on.
fn assemble<'a>(folder: &mut impl Folder<'a>, array: typed::Array<'a>, floor: usize) -> Option<Constant<'a>> {
    let (arena, release) = (folder.arena(), folder.release());
    let mut elements = bumpalo::collections::Vec::with_capacity_in(array.items().len(), &arena.bump);
    let mut highest = None;
    let mut push = |key: Option<Key<'a>>, value| {
        let key = key.or_else(|| highest.map_or(Some(0), |last: i64| last.checked_add(1)).map(Key::Int))?;
        if let Key::Int(index) = key
            && (index >= 0 || release.has(Feature::NegativeNextIndex))
        {
            highest = highest.max(Some(index));
        }
        elements.push((key, value));
        Some(())
    };
    for (index, element) in (floor..).zip(array.items().flatten()) {
        let (key, value) = folder.folding().elements[index];
        let span = Child::from(element).span()?;
        match (element, key, value?) {
            (Element::Unpack(_), _, Constant::Array(inner)) => {
                folder.spend(size_of_val(inner.0), span)?;
                for (key, value) in inner.elements() {
                    let key = Some(key).filter(|key| matches!(key, Key::String(_)));
                    if key.is_some() && !release.has(Feature::UnpacksStringKeys) {
                        return folder.refuse(message::unpacked_string_keys(), span);
                    }
                    push(key, value)?;
                }
            }
            (Element::Unpack(_), _, other) => {
                return folder.refuse(message::unpacked_scalar(other.value_name()), span);
            }
            (_, Some(key), value) => push(Some(key_of(folder, key, span)?), value)?,
            (_, None, value) => push(None, value)?,
        }
    }
    Some(Constant::Array(Array(elements.into_bump_slice())))
}

fn key_of<'a>(folder: &mut impl Folder<'a>, key: Constant<'a>, span: Span) -> Option<Key<'a>> {
    match key {
        Constant::String(text) => {
            folder.spend(text.len(), span).map(|()| Key::of_string(text.in_one_piece(folder.arena())))
        }
        Constant::Array(_) => folder.refuse(message::array_as_key(), span),
        Constant::Null => (!folder.release().has(Feature::NullKeysWarn)).then_some(Key::String(b"")),
        Constant::Float(value)
            if !Number::Float(value).is_whole() && folder.release().has(Feature::LostFractionsWarn) =>
        {
            None
        }
        _ => Some(Key::Int(key.to_int())),
    }
}

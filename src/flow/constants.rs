//! The values that are the same on every run, by the folding that `check` uses.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::{Access, Function, Literal, OpKind, Operation, Role, Term, Value};
use crate::ast::{Arena, BinaryOp, IncludeKind, MagicConst, UnaryOp};
use crate::constants::{Constant, Folder, Operators, Standalone};
use crate::source::Span;

/// The longest string that is kept. Joining a variable to itself doubles it, so a few lines could fill the memory.
const LONGEST_STRING: usize = 4096;

/// What is known from outside a file.
#[derive(Clone, Debug, Default)]
pub struct Environment {
    file: Option<PathBuf>,
    constants: HashMap<Vec<u8>, Vec<u8>>,
}

impl Environment {
    /// The same for a file at this path, which is what `__FILE__` gives.
    #[must_use]
    pub fn file(self, path: impl Into<PathBuf>) -> Self {
        Self { file: Some(path.into()), ..self }
    }

    /// The same with a constant that is a string. Its name is a full one, without a leading backslash.
    #[must_use]
    pub fn constant(mut self, name: impl Into<Vec<u8>>, value: impl Into<Vec<u8>>) -> Self {
        self.constants.insert(name.into(), value.into());
        self
    }
}

/// The constant values of one function. See [`Function::constants`].
#[derive(Clone, Debug)]
pub struct Constants<'s> {
    function: Function<'s>,
    arena: &'s Arena,
    /// By [`Value::index`].
    states: Vec<State<'s>>,
}

/// A value only ever moves down this list, which bounds the work.
#[derive(Clone, Copy, Debug)]
enum State<'s> {
    Unseen,
    Known(Constant<'s>),
    Varying,
}

impl<'s> Function<'s> {
    /// Finds the values that are constant, through assignments, operators, phis and `dirname`.
    ///
    /// ```
    /// use phast::flow::{Environment, OpKind, Script};
    ///
    /// let arena = phast::Arena::new();
    /// let source = b"<?php $folder = dirname(__DIR__) . LIB; require \"$folder/a.php\";";
    /// let script = Script::new(&phast::parse(&arena, source, &Default::default())?)?;
    /// let environment = Environment::default().file("/app/www/index.php").constant("LIB", "/lib");
    /// let constants = script.main().constants(&arena, &environment);
    /// let targets: Vec<_> = script.main().operations().filter_map(|it| constants.target_of(it)).collect();
    /// assert_eq!(targets, [b"/app/lib/a.php"]);
    /// # Ok::<(), phast::SyntaxError>(())
    /// ```
    pub fn constants(self, arena: &'s Arena, environment: &Environment) -> Constants<'s> {
        let unseen =
            |value: Value<'_>| if value.definition().is_some() { State::Unseen } else { State::Varying };
        let mut all = Constants { function: self, arena, states: self.values().map(unseen).collect() };
        let mut folder = Standalone::new(arena, self.names(), self.script().options);
        let mut pending = Vec::from_iter(self.values().map(|value| (value, None)));
        pending.reverse();
        // A phi is worked out in full once, and then only looks at the input that has changed.
        while let Some((value, changed)) = pending.pop() {
            let (Some(operation), old @ (State::Unseen | State::Known(_))) =
                (value.definition(), all.states[value.index()])
            else {
                continue;
            };
            let new = match (operation.kind(), changed) {
                (OpKind::Phi, Some(input)) => meet(old, all.state(Term::Value(input)), &mut folder),
                (OpKind::Phi, None) => operation
                    .terms(Role::Vars)
                    .fold(old, |so_far, it| meet(so_far, all.state(it), &mut folder)),
                (_, Some(input)) if matches!(all.states[input.index()], State::Varying) => State::Varying,
                _ if matches!(old, State::Known(_)) => old,
                _ => all.evaluate(value, operation, environment, &mut folder),
            };
            if std::mem::discriminant(&new) != std::mem::discriminant(&old) {
                all.states[value.index()] = new;
                let results = value.uses().flat_map(|user| {
                    let variable =
                        (user.kind() == OpKind::Assign).then(|| user.term(Role::Var)?.value()).flatten();
                    user.result_if_foldable()
                        .into_iter()
                        .chain(variable.filter(|it| it.definition() == Some(user)))
                });
                pending.extend(results.map(|result| (result, Some(value))));
            }
        }
        all
    }
}

impl<'s> Constants<'s> {
    /// What a literal is, or a value of this function that is always the same.
    pub fn value_of(&self, term: Term<'s>) -> Option<Constant<'s>> {
        if let State::Known(constant) = self.state(term) { Some(constant) } else { None }
    }

    /// The path that an `include` or a `require` is given. PHP looks for a relative one along its `include_path`.
    pub fn target_of(&self, operation: Operation<'s>) -> Option<Vec<u8>> {
        let is_file = matches!(operation.kind(), OpKind::Include(kind) if kind != IncludeKind::Eval);
        let Constant::String(path) = self.value_of(operation.term(Role::Expr).filter(|_| is_file)?)? else {
            return None;
        };
        Some(path.bytes().into_owned())
    }

    fn state(&self, term: Term<'s>) -> State<'s> {
        State::Known(match term {
            Term::Value(value)
                if value.definition().is_some_and(|it| it.block().function() == self.function) =>
            {
                return self.states[value.index()];
            }
            Term::Value(_) | Term::Bound(_) => return State::Varying,
            Term::Literal(Literal::Null) => Constant::Null,
            Term::Literal(Literal::Bool(value)) => Constant::Bool(value),
            Term::Literal(Literal::Int(value)) => Constant::Int(value),
            Term::Literal(Literal::Float(value)) => Constant::Float(value),
            Term::Literal(Literal::Bytes(bytes)) => bytes.into(),
            Term::Literal(Literal::Name(name)) => name.in_arena(self.arena).into(),
        })
    }

    fn evaluate(
        &self,
        value: Value<'s>,
        operation: Operation<'s>,
        environment: &Environment,
        folder: &mut Standalone<'s, '_>,
    ) -> State<'s> {
        if let Some(source) = value.assigned() {
            return self.state(source);
        }
        if operation.kind() == OpKind::Assign || operation.result_if_foldable() != Some(value) {
            return State::Varying;
        }
        let mut inputs = Vec::new();
        for operand in operation.operands().filter(|operand| operand.role != Role::Result) {
            match self.state(operand.term) {
                State::Known(constant) if operand.access == Access::Read => inputs.push(constant),
                State::Unseen => return State::Unseen,
                _ => return State::Varying,
            }
        }
        let found = folder.quietly(|folder| self.fold(operation, &inputs, environment, folder));
        found.filter(|it| it.size() <= LONGEST_STRING).map_or(State::Varying, State::Known)
    }

    fn fold(
        &self,
        operation: Operation<'s>,
        inputs: &[Constant<'s>],
        environment: &Environment,
        folder: &mut Standalone<'s, '_>,
    ) -> Option<Constant<'s>> {
        let (node, span) = (operation.node(), operation.span());
        let copied = |bytes: &[u8]| Constant::from(&*self.arena.bump.alloc_slice_copy(bytes));
        let path = |path: &Path| copied(path.as_os_str().as_encoded_bytes());
        match (operation.kind(), inputs) {
            (OpKind::Binary(operator), &[left, right]) => folder.binary(operator, left, right, span),
            (OpKind::ConcatList, _) => inputs
                .iter()
                .try_fold(b""[..].into(), |text, &part| folder.binary(BinaryOp::Concat, text, part, span)),
            (OpKind::BooleanNot | OpKind::Empty, &[operand]) => folder.unary(UnaryOp::BoolNot, operand, span),
            (OpKind::BitwiseNot, &[operand]) => folder.unary(UnaryOp::BitwiseNot, operand, span),
            (OpKind::UnaryMinus, &[operand]) => folder.unary(UnaryOp::Minus, operand, span),
            (OpKind::UnaryPlus, &[operand]) => folder.unary(UnaryOp::Plus, operand, span),
            (OpKind::Cast(target), &[operand]) => folder.cast(target, operand, span),
            (OpKind::ConstFetch, _) if node.flags() == Some(MagicConst::File) => {
                environment.file.as_deref().map(path)
            }
            (OpKind::ConstFetch, _) if node.flags() == Some(MagicConst::Dir) => {
                dirname(environment.file.as_ref()?.as_os_str().as_encoded_bytes()).map(copied)
            }
            (OpKind::ConstFetch | OpKind::ClassConstFetch, _) => {
                let supplied = |name: &Constant<'s>| environment.constants.get(&*folder.text(*name).bytes());
                let supplied =
                    inputs.iter().filter(|_| operation.kind() == OpKind::ConstFetch).find_map(supplied);
                supplied.map(|value| copied(value)).or_else(|| folder.named_constant(node))
            }
            (OpKind::FuncCall, &[_, Constant::String(text), ref levels @ ..]) => {
                let levels = match levels {
                    [] => 1,
                    &[Constant::Int(levels @ 1..=64)] => levels,
                    _ => return None,
                };
                (0..levels).try_fold(&*text.bytes(), |path, _| dirname(path)).map(copied)
            }
            _ => None,
        }
    }
}

impl<'s> Operation<'s> {
    fn result_if_foldable(self) -> Option<Value<'s>> {
        use OpKind::*;
        let is_foldable = match self.kind() {
            Phi | Assign | Binary(_) | ConcatList | Cast(_) | ConstFetch | ClassConstFetch => true,
            BooleanNot | Empty | BitwiseNot | UnaryMinus | UnaryPlus => true,
            FuncCall => {
                self.unlinked_call().and_then(|call| call.function).is_some_and(|name| name.may_be("dirname"))
            }
            _ => false,
        };
        is_foldable.then(|| self.result()).flatten()
    }
}

fn meet<'s>(left: State<'s>, right: State<'s>, folder: &mut Standalone<'s, '_>) -> State<'s> {
    let is_same = match (left, right) {
        (State::Unseen, other) | (other, State::Unseen) => return other,
        // To `===`, zero has no sign.
        (State::Known(Constant::Float(left)), State::Known(Constant::Float(right))) => {
            left.to_bits() == right.to_bits()
        }
        (State::Known(left), State::Known(right)) => {
            folder.is_identical(left, right, Span::default()) == Some(true)
        }
        _ => false,
    };
    if is_same { left } else { State::Varying }
}

/// As PHP's, for a path whose meaning is the same on every system.
fn dirname(path: &[u8]) -> Option<&[u8]> {
    let without_slashes = |path: &[u8]| path.iter().rposition(|&byte| byte != b'/').map(|last| last + 1);
    let path = &path[..without_slashes(path).filter(|_| !path.contains(&b'\\'))?];
    let Some(slash) = path.iter().rposition(|&byte| byte == b'/') else { return Some(b".") };
    Some(without_slashes(&path[..slash]).map_or(b"/", |end| &path[..end]))
}

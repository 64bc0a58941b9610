//! What the branches that lead to a place say about its values.

use foldhash::HashMap;

use super::{Access, Block, Dominators, Edge, Function, Literal, Mode, OpKind, Operation, Role, Term, Value};
use crate::ast::{BinaryOp, TypeKind};

/// How many operations are looked at for one edge. A condition of thousands of parts gives those of its last.
const MOST_STEPS: usize = 64;

/// Something that is known of a value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Condition<'s> {
    /// The value.
    pub subject: Value<'s>,
    /// If the test is not of the subject, but of the result of a call that was given it: that call.
    pub call: Option<Operation<'s>>,
    /// What was asked.
    pub test: Test<'s>,
    /// The answer.
    pub holds: bool,
}

/// What a [`Condition`] asks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Test<'s> {
    /// As `(bool)`.
    Truth,
    /// As `isset`: it is not null.
    Isset,
    /// `instanceof` this class.
    InstanceOf(Term<'s>),
    /// One of PHP's tests of a type, by what follows `is_`: `int`, `numeric`.
    Type(&'static str),
    /// The subject, this operator and any one of these literals. `!==` and `!=` are the others that do not hold.
    Comparison(BinaryOp, Vec<Literal<'s>>),
}

impl Test<'_> {
    /// As in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Truth => "truth",
            Self::Isset => "isset",
            Self::InstanceOf(_) => "instanceof",
            Self::Type(_) => "type",
            Self::Comparison(..) => "comparison",
        }
    }
}

/// The conditions in one function. See [`Function::conditions`].
#[derive(Clone, Debug)]
pub struct Conditions<'s> {
    dominators: Dominators<'s>,
    /// By their two ends.
    of_edges: HashMap<(Block<'s>, Block<'s>), Vec<Condition<'s>>>,
    /// For each block that only one edge leads into from outside: where that comes from.
    entered_from: HashMap<Block<'s>, Block<'s>>,
    /// The blocks at which something becomes known of each value.
    by_subject: HashMap<Value<'s>, Vec<Block<'s>>>,
}

impl<'s> Function<'s> {
    /// Works out the conditions of all its branches.
    ///
    /// ```
    /// use phast::flow::{OpKind, Role, Script, Test};
    ///
    /// let arena = phast::Arena::new();
    /// let source = b"<?php $id = $_GET['id']; if (!is_numeric($id)) exit; echo $id;";
    /// let script = Script::new(&phast::parse(&arena, source, &Default::default())?)?;
    /// let echo = script.main().operations().find(|operation| operation.kind() == OpKind::Echo).unwrap();
    /// let id = echo.term(Role::Expr).and_then(|term| term.value()).unwrap();
    /// assert!(script.main().conditions().on(id, echo).iter().any(|it| it.test == Test::Type("numeric") && it.holds));
    /// # Ok::<(), phast::SyntaxError>(())
    /// ```
    pub fn conditions(self) -> Conditions<'s> {
        let (of_edges, entered_from, by_subject) = Default::default();
        let mut all = Conditions { dominators: self.dominators(), of_edges, entered_from, by_subject };
        for block in self.reverse_postorder() {
            let mut outside = block.predecessors().filter(|&from| !all.dominators.dominates(block, from));
            if let (Some(from), None) = (outside.next(), outside.next()) {
                all.entered_from.insert(block, from);
                for condition in all.of_edges.get(&(from, block)).into_iter().flatten() {
                    let blocks = all.by_subject.entry(condition.subject).or_default();
                    blocks.extend((blocks.last() != Some(&block)).then_some(block));
                }
            }
            all.add_edges_of(block);
        }
        all
    }
}

impl<'s> Conditions<'s> {
    /// Those that hold for `value` whenever `user` takes it, also those on the values that it was
    /// [copied from](Value::copied_from). A phi takes a value on its edges.
    pub fn on(&self, value: Value<'s>, user: Operation<'s>) -> Vec<&Condition<'s>> {
        if user.kind() != OpKind::Phi {
            return self.at(value, user.block()).collect();
        }
        let ways = user.block().predecessors().zip(user.terms(Role::Vars));
        let ways = ways.filter(|&(_, input)| input == Term::Value(value)).map(|(from, _)| {
            let own = self
                .of_edge(from, user.block())
                .iter()
                .filter(|it| value.copied_from().any(|copy| copy == it.subject));
            Vec::from_iter(self.at(value, from).chain(own))
        });
        ways.reduce(|common, way| common.into_iter().filter(|it| way.contains(it)).collect())
            .unwrap_or_default()
    }

    /// Those that start to hold at `block`. They hold in all the blocks that it dominates.
    pub fn of_block(&self, block: Block<'s>) -> &[Condition<'s>] {
        self.entered_from.get(&block).map_or(&[], |&from| self.of_edge(from, block))
    }

    /// Those that taking an edge adds.
    pub fn of_edge(&self, from: Block<'s>, to: Block<'s>) -> &[Condition<'s>] {
        self.of_edges.get(&(from, to)).map_or(&[], Vec::as_slice)
    }

    /// Those that the conditions rest on.
    pub fn dominators(&self) -> &Dominators<'s> {
        &self.dominators
    }

    fn at(&self, value: Value<'s>, block: Block<'s>) -> impl Iterator<Item = &Condition<'s>> {
        value.copied_from().flat_map(move |subject| {
            let starts = self.by_subject.get(&subject).into_iter().flatten();
            let starts = starts.filter(move |&&start| self.dominators.dominates(start, block));
            starts.flat_map(|&start| self.of_block(start)).filter(move |it| it.subject == subject)
        })
    }

    fn add_edges_of(&mut self, block: Block<'s>) {
        let branch = block.terminator();
        let operator = match branch.kind() {
            OpKind::JumpIf => None,
            OpKind::Switch => Some(BinaryOp::IsEqual),
            OpKind::MatchTable => Some(BinaryOp::IsIdentical),
            _ => return,
        };
        let Some(subject) = branch.term(Role::Cond).and_then(Term::value) else { return };
        let cases = Vec::from_iter(branch.operands().skip(1).filter_map(|case| literal(case.term)));
        let mut ways = HashMap::<Block<'s>, Vec<Edge>>::default();
        block.edges().for_each(|(edge, to)| ways.entry(to).or_default().push(edge));
        for (to, edges) in ways {
            let case =
                |edge: &Edge| if let Edge::Case(index) = *edge { cases.get(index).copied() } else { None };
            let (test, holds) = match (&edges[..], operator) {
                (&[edge @ (Edge::True | Edge::False)], _) => (Test::Truth, edge == Edge::True),
                ([Edge::Default], Some(operator)) => (Test::Comparison(operator, cases.clone()), false),
                (_, Some(operator)) if let Some(own) = edges.iter().map(case).collect() => {
                    (Test::Comparison(operator, own), true)
                }
                _ => continue,
            };
            let mut deduction = Deduction { known: self, found: Vec::new(), steps: 0 };
            deduction.add(Term::Value(subject), test, holds);
            let found = deduction.found;
            self.of_edges.insert((block, to), found);
        }
    }
}

/// Follows one outcome back to all that it implies.
struct Deduction<'k, 's> {
    known: &'k Conditions<'s>,
    found: Vec<Condition<'s>>,
    steps: usize,
}

impl<'s> Deduction<'_, 's> {
    fn add(&mut self, term: Term<'s>, test: Test<'s>, holds: bool) {
        self.steps += 1;
        let Some(subject) = term.value().filter(|_| self.steps <= MOST_STEPS) else { return };
        // What only a branch or a test reads is of no interest itself.
        if subject.variable().is_some() || !gives_bool(subject) || subject.uses().nth(1).is_some() {
            self.found.push(Condition { subject, call: None, test: test.clone(), holds });
        }
        let Some(operation) = subject.definition() else { return };
        if let Some(source) = subject.assigned() {
            let variable = operation.term(Role::Var).and_then(Term::value).filter(|&it| it != subject);
            self.found.extend(variable.map(|subject| Condition {
                subject,
                call: None,
                test: test.clone(),
                holds,
            }));
            return self.add(source, test, holds);
        }
        if operation.kind() != OpKind::Phi && operation.result() != Some(subject) {
            return;
        }
        if operation.kind().is_call() {
            let given =
                operation.operands().filter(|it| matches!(it.role, Role::Args | Role::Var | Role::Updated));
            for subject in given.take(MOST_STEPS).filter_map(|operand| operand.term.value()) {
                self.found.push(Condition { subject, call: Some(operation), test: test.clone(), holds });
            }
        }
        if test == Test::Isset && holds && operation.mode() == Mode::Quiet {
            operation
                .term(Role::Var)
                .into_iter()
                .for_each(|container| self.add(container, Test::Isset, true));
        }
        if let Some(truth) = truth_of(subject, &test, holds) {
            self.add_from_truth(operation, truth);
        }
    }

    /// `operation` gave something with this truth.
    fn add_from_truth(&mut self, operation: Operation<'s>, truth: bool) {
        use BinaryOp::*;
        let term = |role| operation.term(role).unwrap_or(Term::Literal(Literal::Null));
        match operation.kind() {
            OpKind::BooleanNot | OpKind::Empty => self.add(term(Role::Expr), Test::Truth, !truth),
            OpKind::Cast(TypeKind::Bool) => self.add(term(Role::Expr), Test::Truth, truth),
            OpKind::Isset => self.add(term(Role::Vars), Test::Isset, truth),
            OpKind::InstanceOf => self.add(term(Role::Expr), Test::InstanceOf(term(Role::Class)), truth),
            OpKind::Binary(operator) => {
                let (operator, mirrored, holds) = match operator {
                    IsIdentical | IsEqual => (operator, operator, truth),
                    IsNotIdentical => (IsIdentical, IsIdentical, !truth),
                    IsNotEqual => (IsEqual, IsEqual, !truth),
                    IsSmaller => (operator, IsGreater, truth),
                    IsGreater => (operator, IsSmaller, truth),
                    IsSmallerOrEqual => (operator, IsGreaterOrEqual, truth),
                    IsGreaterOrEqual => (operator, IsSmallerOrEqual, truth),
                    _ => return,
                };
                match [Role::Left, Role::Right].map(|side| literal(term(side))) {
                    [None, Some(right)] => {
                        self.add(term(Role::Left), Test::Comparison(operator, vec![right]), holds)
                    }
                    [Some(left), None] => {
                        self.add(term(Role::Right), Test::Comparison(mirrored, vec![left]), holds)
                    }
                    _ => {}
                }
            }
            OpKind::Phi => self.add_from_phi(operation, truth),
            _ if let Some(name) = tested_type(operation) => {
                self.add(term(Role::Args), Test::Type(name), truth)
            }
            _ => {}
        }
    }

    /// Where only one input can have this truth, control came that way. So `$a && $b` as a value says what both do.
    fn add_from_phi(&mut self, phi: Operation<'s>, truth: bool) {
        let (join, dominators) = (phi.block(), &self.known.dominators);
        let ways = join.predecessors().zip(phi.terms(Role::Vars)).take(MOST_STEPS);
        let mut possible = ways.filter(|&(_, input)| literal(input) != Some(Literal::Bool(!truth)));
        let (Some((from, input)), None) = (possible.next(), possible.next()) else { return };
        if join.predecessors().len() > MOST_STEPS
            || join.predecessors().any(|from| dominators.dominates(join, from))
        {
            return;
        }
        let (first, fork) = (self.found.len(), dominators.immediate(join));
        let passed = std::iter::successors(Some(from), |&block| dominators.immediate(block));
        let passed = passed.take_while(|&block| Some(block) != fork).take(MOST_STEPS);
        let on_the_way =
            passed.flat_map(|block| self.known.of_block(block)).chain(self.known.of_edge(from, join));
        self.found.extend(on_the_way.take(MOST_STEPS.saturating_sub(first)).cloned());
        self.add(input, Test::Truth, truth);
        // A loop around all this may define any other value anew before the next use.
        let is_from_before = |it: &Condition<'s>| {
            it.subject.definition().is_none_or(|it| dominators.dominates(it.block(), join))
        };
        let kept = Vec::from_iter(self.found.drain(first..).filter(is_from_before));
        self.found.extend(kept);
    }
}

/// The truth of `subject` that an outcome implies.
fn truth_of(subject: Value<'_>, test: &Test<'_>, holds: bool) -> Option<bool> {
    let Test::Comparison(operator, literals) = test else { return (*test == Test::Truth).then_some(holds) };
    let [Literal::Bool(compared)] = literals[..] else { return None };
    match operator {
        BinaryOp::IsEqual => Some(compared == holds),
        BinaryOp::IsIdentical if holds || gives_bool(subject) => Some(compared == holds),
        _ => None,
    }
}

fn gives_bool(value: Value<'_>) -> bool {
    use BinaryOp::*;
    value.definition().filter(|it| it.result() == Some(value)).is_some_and(|operation| {
        match operation.kind() {
            OpKind::BooleanNot
            | OpKind::Empty
            | OpKind::Isset
            | OpKind::InstanceOf
            | OpKind::IteratorValid => true,
            OpKind::Cast(target) => target == TypeKind::Bool,
            OpKind::Binary(IsIdentical | IsNotIdentical | IsEqual | IsNotEqual) => true,
            OpKind::Binary(IsSmaller | IsSmallerOrEqual | IsGreater | IsGreaterOrEqual) => true,
            _ => tested_type(operation).is_some(),
        }
    })
}

/// For a call that is sure to be of such a function, with one plain argument.
fn tested_type(operation: Operation<'_>) -> Option<&'static str> {
    const TYPES: &str =
        "array bool callable countable float int iterable null numeric object resource scalar string";
    let name =
        operation.unlinked_call()?.function.filter(|name| name.fallback.is_none())?.full.as_one_piece()?;
    let mut arguments = operation.operands().filter(|operand| operand.role == Role::Args);
    arguments.next().filter(|only| only.access == Access::Read && arguments.next().is_none())?;
    match name.to_ascii_lowercase().strip_prefix(b"is_")? {
        b"integer" | b"long" => Some("int"),
        b"double" => Some("float"),
        name => TYPES.split(' ').find(|known| known.as_bytes() == name),
    }
}

/// Also a negative number, which PHP's tree has as an operation.
fn literal(term: Term<'_>) -> Option<Literal<'_>> {
    let Term::Value(value) = term else {
        return if let Term::Literal(literal) = term { Some(literal) } else { None };
    };
    match value.definition().filter(|it| it.kind() == OpKind::UnaryMinus)?.term(Role::Expr)? {
        Term::Literal(Literal::Int(value)) => value.checked_neg().map(Literal::Int),
        Term::Literal(Literal::Float(value)) => Some(Literal::Float(-value)),
        _ => None,
    }
}

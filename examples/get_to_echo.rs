//! Reports where data from `$_GET` can reach an `echo`, through calls and includes, unless a guard vouches for it.
//!
//! `cargo run --example get_to_echo -- FILE...`

use std::collections::{BTreeSet, HashMap, HashSet};
use std::error::Error;
use std::path::{Path, PathBuf};

use phast::ast::{BinaryOp, TypeKind};
use phast::flow::{Access, Condition, Declarations, Environment, Function, Mode, OpKind, Operation, Role};
use phast::flow::{Callee, Script, Term, Test, Variable};

const ESCAPERS: [&str; 4] = ["htmlspecialchars", "htmlentities", "intval", "urlencode"];

fn main() -> Result<(), Box<dyn Error>> {
    let (arena, mut declarations, mut trees) = (phast::Arena::new(), Declarations::default(), Vec::new());
    for path in std::env::args_os().skip(1).map(PathBuf::from) {
        let tree =
            phast::parse_file(&arena, &path, &Default::default()).map_err(|it| format!("{path:?}: {it}"))?;
        declarations.add(&path, &tree);
        trees.push((path, tree));
    }
    let linked = trees.iter().map(|(path, tree)| Ok((path.as_path(), Script::linked(tree, &declarations)?)));
    let scripts = linked.collect::<Result<HashMap<_, _>, phast::SyntaxError>>()?;
    let program = Program::new(&scripts, &arena);
    for (file, line, (source, read)) in program.flows() {
        println!("{}:{line}: echo of $_GET from {}:{read}", file.display(), source.display());
    }
    Ok(())
}

#[derive(Default)]
struct Program<'s> {
    files: HashMap<Function<'s>, &'s Path>,
    /// The function or the file that each call or include runs.
    targets: HashMap<Operation<'s>, Function<'s>>,
}

impl<'s> Program<'s> {
    fn new(scripts: &'s HashMap<&Path, Script<'s>>, arena: &'s phast::Arena) -> Self {
        let mains = scripts.iter().filter_map(|(path, it)| Some((path.canonicalize().ok()?, it.main())));
        let (mains, mut program) = (HashMap::<_, _>::from_iter(mains), Self::default());
        let main_of = |path: &[u8]| mains.get(&Path::new(str::from_utf8(path).ok()?).canonicalize().ok()?);
        let body_of = |it: &Callee| scripts[&*it.file].functions().find(|own| own.node().span() == it.span);
        for (&path, script) in scripts {
            for function in script.functions() {
                let constants = function.constants(arena, &Environment::default().file(path));
                let target = |operation: Operation<'s>| match operation.as_call() {
                    Some(call) => body_of(call.callee?),
                    None => main_of(&constants.target_of(operation)?).copied(),
                };
                program.targets.extend(function.operations().filter_map(|it| Some((it, target(it)?))));
                program.files.insert(function, path);
            }
        }
        program
    }

    /// Each `echo` that is reached, with the place where `$_GET` was read.
    fn flows(&self) -> BTreeSet<(&'s Path, u32, (&'s Path, u32))> {
        let (mut conditions, mut seen, mut found) = (HashMap::new(), HashSet::new(), BTreeSet::new());
        let mut pending = Vec::from_iter(
            self.files.keys().filter_map(|it| Some((Term::Bound(it.variable("_GET")?), None))),
        );
        while let Some((term, origin)) = pending.pop() {
            let users = match term {
                Term::Value(value) => Vec::from_iter(value.uses()),
                // A bound variable has no versions, so all its occurrences count.
                _ => Vec::from_iter(term.variable().into_iter().flat_map(|it| it.occurrences())),
            };
            for user in users {
                let function = user.block().function();
                let known = conditions.entry(function).or_insert_with(|| function.conditions());
                let is_guarded = term.value().is_some_and(|it| known.on(it, user).into_iter().any(vouches));
                let origin = origin.unwrap_or((self.files[&function], user.line()));
                if is_guarded || !seen.insert((term.value(), term.variable(), user, origin)) {
                    continue;
                }
                if matches!(user.kind(), OpKind::Echo | OpKind::Print) {
                    found.insert((self.files[&function], user.line(), origin));
                }
                pending.extend(self.outputs(user, term).into_iter().map(|output| (output, Some(origin))));
            }
        }
        found
    }

    /// Where `input` goes from `operation`.
    fn outputs(&self, operation: Operation<'s>, input: Term<'s>) -> Vec<Term<'s>> {
        let same_variable = operation.terms(Role::Updated).filter(|it| it.variable() == input.variable());
        let mut outputs = Vec::from_iter(same_variable);
        match (self.targets.get(&operation), operation.as_call()) {
            (Some(callee), Some(call)) => {
                let given = call.arguments().filter(|(it, _)| *it == input).flat_map(|(_, indexes)| indexes);
                let given = given.filter_map(|index| callee.variable(&call.callee?.parameters[index].name));
                outputs.extend(given.filter_map(on_entry));
            }
            // An included file finds a variable by its name.
            (Some(main), None) => {
                outputs.extend(input.variable().and_then(|it| on_entry(main.variable(it.name())?)))
            }
            _ if operation.kind() == OpKind::Return => {
                let callers = self.targets.iter().filter(|(_, it)| **it == operation.block().function());
                outputs.extend(callers.filter_map(|(caller, _)| caller.term(Role::Result)));
            }
            _ if makes_safe(operation) || operation.terms(Role::Scope).any(|it| it == input) => {}
            _ => outputs.extend(written(operation)),
        }
        outputs
    }
}

/// What a variable holds when its function starts.
fn on_entry(variable: Variable<'_>) -> Option<Term<'_>> {
    let given = variable.versions().find(|it| it.definition().is_none_or(|it| it.kind() == OpKind::Param));
    if variable.is_bound() { Some(Term::Bound(variable)) } else { given.map(Term::Value) }
}

/// What an operation gives, and the variables, arrays and objects that it assigns to.
fn written<'s>(operation: Operation<'s>) -> impl Iterator<Item = Term<'s>> {
    let fetched_from =
        |place: &Term<'s>| place.value()?.definition().filter(|it| it.mode() == Mode::Write)?.term(Role::Var);
    operation.operands().filter_map(move |operand| match (operand.access, operand.role) {
        (_, Role::Updated) if operation.kind().is_call() => None,
        (Access::Define | Access::Reference, _) => Some(operand.term),
        (Access::Modify, Role::Var) => std::iter::successors(Some(operand.term), fetched_from).last(),
        _ => None,
    })
}

fn makes_safe(operation: Operation<'_>) -> bool {
    let callee = operation.as_call().and_then(|call| call.function);
    callee.is_some_and(|callee| ESCAPERS.iter().any(|name| callee.may_be(name)))
        || matches!(
            operation.kind(),
            OpKind::Cast(TypeKind::Long | TypeKind::Bool) | OpKind::Isset | OpKind::Empty
        )
}

fn vouches(condition: &Condition<'_>) -> bool {
    let is_harmless =
        matches!(condition.test, Test::Type("int" | "numeric") | Test::Comparison(BinaryOp::IsIdentical, _));
    is_harmless && condition.holds && condition.call.is_none()
}

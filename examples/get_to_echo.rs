//! Reports where data from `$_GET` can reach an `echo` within one function.
//!
//! `cargo run --example get_to_echo -- FILE...`

use std::collections::HashSet;
use std::error::Error;

use phast::ast::TypeKind;
use phast::flow::{Access, Function, Mode, OpKind, Operation, Role, Script, Term};

const ESCAPERS: [&str; 4] = ["htmlspecialchars", "htmlentities", "intval", "urlencode"];

fn main() -> Result<(), Box<dyn Error>> {
    let mut arena = phast::Arena::new();
    for path in std::env::args_os().skip(1) {
        arena.reset();
        let source = std::fs::read(&path)?;
        match phast::parse(&arena, &source, &Default::default()).and_then(|tree| Script::new(&tree)) {
            Ok(script) => {
                for (echo, read) in script.functions().flat_map(flows) {
                    println!("{}:{echo}: echo of $_GET from line {read}", path.display());
                }
            }
            Err(error) => eprintln!("{}: {error}", path.display()),
        }
    }
    Ok(())
}

/// The line of each `echo` that is reached, with the line on which `$_GET` was read.
fn flows(function: Function<'_>) -> Vec<(u32, u32)> {
    let reads = function.variable("_GET").into_iter().flat_map(|get| get.occurrences());
    let mut pending: Vec<_> = reads.map(|read| (read, read.line())).collect();
    let (mut seen, mut tainted_variables, mut found) = (HashSet::new(), HashSet::new(), Vec::new());
    while let Some((operation, origin)) = pending.pop() {
        if !seen.insert(operation) || makes_safe(operation) {
            continue;
        }
        if matches!(operation.kind(), OpKind::Echo | OpKind::Print) {
            found.push((operation.line(), origin));
            continue;
        }
        for output in outputs(operation) {
            match output {
                Term::Value(value) => pending.extend(value.uses().map(|user| (user, origin))),
                // A bound variable has no versions, so all its occurrences count.
                Term::Bound(variable) if tainted_variables.insert(variable) => {
                    pending.extend(variable.occurrences().map(|user| (user, origin)));
                }
                _ => {}
            }
        }
    }
    found.sort_unstable();
    found
}

/// What an operation defines, and the arrays and objects that it writes into.
fn outputs(operation: Operation<'_>) -> impl Iterator<Item = Term<'_>> {
    operation.operands().filter_map(|operand| match operand.access {
        Access::Define | Access::Reference => Some(operand.term),
        Access::Modify if operand.role == Role::Var => std::iter::successors(Some(operand.term), |place| {
            let fetch = place.value()?.definition().filter(|fetch| fetch.mode() == Mode::Write)?;
            fetch.term(Role::Var)
        })
        .last(),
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

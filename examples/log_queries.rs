//! Puts `log_query(__FILE__, __LINE__);` before each statement that calls `->query()`, and prints the
//! file. All else stays byte for byte.
//!
//!     cargo run --example log_queries -- FILE
//!
//! For the calls that are statements of their own, one line does the same:
//!
//!     phast rewrite '$DB->query(...$ARGS);' 'log_query(__FILE__, __LINE__); $DB->query(...$ARGS);' FILE

use std::collections::HashSet;
use std::error::Error;
use std::io::{self, Write};
use std::{env, fs};

use phast::ast::MagicConst;
use phast::{Arena, Builder, Child, Field, Kind, Node, Rewrite, Step, Syntax};

fn main() -> Result<(), Box<dyn Error>> {
    let source = fs::read(env::args_os().nth(1).ok_or("usage: log_queries FILE")?)?;
    let arena = Arena::new();
    let tree = phast::parse(&arena, &source, &phast::Options::default())?;

    let build = Builder::new(&arena);
    let place = [MagicConst::File, MagicConst::Line].map(|flags| build.node(Syntax::MagicConst { flags }));
    let logging_call = build.call("log_query", place);

    let (mut rewrite, mut logged) = (Rewrite::new(&arena, &tree), HashSet::new());
    _ = tree.root().walk(&mut |node, ancestors: &[_]| {
        if is_query(node) {
            match statement_around(node, ancestors) {
                Some(statement) if logged.insert(statement) => {
                    _ = rewrite.insert_before(statement, logging_call)
                }
                Some(_) => {}
                None => eprintln!("line {}: left out, as no statement runs right before it", node.line()),
            }
        }
        Step::Continue
    });
    Ok(io::stdout().write_all(&rewrite.print()?)?)
}

fn is_query(node: Node<'_>) -> bool {
    let is_named_query =
        |method: Child<'_>| method.bytes().is_some_and(|name| name.eq_ignore_ascii_case(b"query"));
    matches!(node.kind(), Kind::MethodCall | Kind::NullsafeMethodCall)
        && is_named_query(node.child(Field::Method))
}

/// The body of an arrow function or a short hook has no statement of its own.
fn statement_around<'a>(mut node: Node<'a>, ancestors: &[Node<'a>]) -> Option<Node<'a>> {
    for &parent in ancestors.iter().rev() {
        match parent.kind() {
            Kind::StmtList => return Some(node),
            kind if kind.is_declaration() => return None,
            _ => node = parent,
        }
    }
    None
}

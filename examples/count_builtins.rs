//! Counts the calls of PHP's built-in functions in a folder, the most used first.
//!
//!     cargo run --example count_builtins -- FOLDER [LIST]
//!
//! LIST has the names of the built-in functions, one a line:
//!
//!     php -r 'echo implode("\n", get_defined_functions()["internal"]);' > LIST
//!
//! Without it, every global function that the folder does not declare counts as built in.
//!
//! For one function, one line does the same:
//!
//!     phast find 'strlen(...$_)' FOLDER | wc -l

use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::io::{self, Write};
use std::{env, fs};

use phast::ast::NameKind;
use phast::{Arena, Field, Node, Step, Syntax};

#[derive(Default)]
struct Functions {
    calls: HashMap<String, usize>,
    declared: HashSet<String>,
}

impl Functions {
    fn note(&mut self, node: Node<'_>) {
        let lower_case = |name: &[u8]| String::from_utf8_lossy(name).to_ascii_lowercase();
        match node.syntax() {
            Syntax::FuncDecl { name, .. } => self.declared.extend(name.bytes().map(lower_case)),
            Syntax::Call { expr, .. } => {
                let is_absolute =
                    expr.node().and_then(Node::flags).is_some_and(|it: NameKind| it != NameKind::Relative);
                if let Some(name) =
                    expr.child(Field::Name).bytes().filter(|name| is_absolute && !name.contains(&b'\\'))
                {
                    *self.calls.entry(lower_case(name)).or_default() += 1;
                }
            }
            _ => {}
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args_os().skip(1);
    let folder = arguments.next().ok_or("usage: count_builtins FOLDER [LIST]")?;
    let list = arguments.next().map(fs::read_to_string).transpose()?;
    let built_in: Option<HashSet<&str>> = list.as_deref().map(|list| list.lines().collect());

    let (mut arena, mut functions) = (Arena::new(), Functions::default());
    for entry in walkdir::WalkDir::new(folder) {
        let path = entry?.into_path();
        if !path.is_file() || path.extension().is_none_or(|extension| extension != "php") {
            continue;
        }
        arena.reset();
        match phast::parse(&arena, &fs::read(&path)?, &phast::Options::default()) {
            Ok(tree) => {
                _ = tree.root().walk(&mut |node: Node, _: &[Node]| {
                    functions.note(node);
                    Step::Continue
                });
            }
            Err(error) => eprintln!("{path:?}: {}", error.to_string().escape_debug()),
        }
    }

    let is_built_in =
        |name: &str| built_in.as_ref().map_or(!functions.declared.contains(name), |all| all.contains(name));
    let mut counts: Vec<_> = functions.calls.iter().filter(|(name, _)| is_built_in(name)).collect();
    counts.sort_by_key(|&(name, count)| (std::cmp::Reverse(count), name));
    for (name, count) in counts {
        writeln!(io::stdout(), "{count:7} {}", name.escape_debug())?;
    }
    Ok(())
}

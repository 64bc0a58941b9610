//! Extreme inputs, on a 1 MB stack. The commands also run within 1 GB of memory and 20 seconds of CPU time.

use std::io;

use phast::compat::View;
use phast::dump::{self, Format};
use phast::{Arena, AstVersion, Node, Options, Recovered, Rewrite, Step, Tree};

use crate::invariants;

struct Extreme {
    name: &'static str,
    source: fn() -> String,
    /// A part of the error, or nothing if it parses.
    refusal: &'static str,
}

const MANY: usize = 100_000;
const TOO_DEEP: &str = "the nesting depth is over the limit of 10000";

fn nested(opener: &str, inner: &str, closer: &str, depth: usize) -> String {
    format!("<?php {}{inner}{};", opener.repeat(depth), closer.repeat(depth))
}

fn chain(first: &str, link: &str, length: usize, last: &str) -> String {
    format!("<?php {first}{}{last}", link.repeat(length))
}

#[rustfmt::skip]
const EXTREMES: &[Extreme] = &[
    Extreme { name: "concatenation", source: || chain("$a", " . $b", MANY, ";"), refusal: "" },
    Extreme { name: "folded concatenation", source: || chain("'a'", " . ('bbbbbbbbbb' . 1)", MANY, ";"), refusal: "" },
    Extreme { name: "folding from the right", source: || nested("'a' . (", &format!("'{}'", "b".repeat(5 << 20)), ")", 3000), refusal: "" },
    Extreme { name: "calls", source: || chain("$a", "->b()", MANY, ";"), refusal: "" },
    Extreme { name: "elseif", source: || chain("if ($a) {}", " elseif ($b) { $c = 1; }", MANY, ""), refusal: "" },
    Extreme { name: "array", source: || chain("[", "'a' => 1, ", 5 * MANY, "];"), refusal: "" },
    Extreme { name: "deepest array", source: || nested("[", "", "]", 9990), refusal: "" },
    Extreme { name: "long line", source: || chain("", "f($a, 'a string that makes this one line very long indeed, in few nodes');", 7 * MANY, ""), refusal: "" },
    Extreme { name: "error on a long line", source: || chain("'", "a", 50 << 20, "' oops;"), refusal: "unexpected identifier" },
    Extreme { name: "brackets", source: || chain("", "[", 10 * MANY, ""), refusal: TOO_DEEP },
    Extreme { name: "negations", source: || chain("", "!", 10 * MANY, "1;"), refusal: TOO_DEEP },
    Extreme { name: "heredocs", source: || nested("<<<A\n${", "1", "}\nA", MANY), refusal: TOO_DEEP },
    Extreme { name: "open heredocs", source: || chain("", "<<<A\n{$a[", MANY, ""), refusal: TOO_DEEP },
    Extreme { name: "errors", source: || chain("", "$a = ; ) ", MANY, ""), refusal: "unexpected token" },
    Extreme { name: "warnings", source: || chain("", "(double) \"\\777\"; ", MANY, ""), refusal: "" },
    Extreme { name: "ampersands before comments", source: || chain("1", "&/*&/*&/**/1", MANY, ";"), refusal: "" },
];

#[test]
#[ignore = "slow"]
fn the_library_parses_or_refuses_by_name() {
    let work = || {
        for Extreme { name, source, refusal } in EXTREMES {
            let (source, arena, options) = (source(), Arena::new(), Options::default());
            invariants::tokens(source.as_bytes(), &options);
            let Recovered { tree, errors, .. } = phast::parse_tolerant(&arena, source.as_bytes(), &options);
            match errors.first() {
                None => assert!(refusal.is_empty(), "{name}"),
                Some(first) => {
                    let error = first.error.to_string();
                    assert!(!refusal.is_empty() && error.contains(refusal), "{name}: {error}");
                }
            }
            read_in_every_way(&arena, &tree, errors.is_empty());
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}

/// The calls that no command makes.
fn read_in_every_way<'a>(arena: &'a Arena, tree: &Tree<'a>, is_sound: bool) {
    let mut entered = 0;
    _ = tree.root().walk(&mut |_: Node<'a>, _: &[Node<'a>]| {
        entered += 1;
        Step::Continue
    });
    assert_eq!(tree.root().descendants().count(), entered);
    assert!(tree.nodes_at(6).len() <= entered && tree.comments().len() < tree.source().len());
    let view = View::new(tree.release(), AstVersion::ALL[0]);
    dump::write(tree.root(), &view, Format::Serialize, &mut io::sink()).unwrap();
    if is_sound {
        assert!(Rewrite::new(arena, tree).print().unwrap() == tree.source());
    }
}

/// Real PHP takes 9,995 parentheses here, and no more.
#[test]
fn the_deepest_nesting_is_phps() {
    let parses = |depth| {
        phast::parse(&Arena::new(), nested("(", "1", ")", depth).as_bytes(), &Options::default()).is_ok()
    };
    assert!(parses(9995) && !parses(9996));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn every_command_stays_within_bounds() {
    use std::process::{Command, Stdio};

    const COMMANDS: &[&str] = &[
        "check",
        "dump --lines",
        "dump --format json --spans --resolve-names --tolerant",
        "dump --format var-dump",
        "tokens --format json",
        "print",
        "cfg",
    ];
    for Extreme { name, source, refusal } in EXTREMES {
        let folder = crate::folder_with(&[("a.php", &source())]);
        for command in COMMANDS {
            let script =
                format!("ulimit -s 1024 && ulimit -v 1048576 && ulimit -t 20 && exec \"$0\" {command} a.php");
            let mut shell = Command::new("sh");
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_phast")]).current_dir(&folder);
            let is_report = *command == "check" && !refusal.is_empty();
            let (status, out, err) =
                crate::run(if is_report { &mut shell } else { shell.stdout(Stdio::null()) });
            let is_refused =
                (!refusal.is_empty() && !command.starts_with("tokens")) || err.contains("limit of");
            assert_eq!(status, i32::from(is_refused), "{command} on {name}: {err:.300}");
            assert!(
                !is_report || (out.contains(refusal) && out.lines().all(|line| line.len() < 400)),
                "{name}: {out:.900}"
            );
        }
    }
}

use phast::{Arena, Builder, Kind, Release, Rewrite};

use crate::{invariants, parse};

#[test]
#[ignore = "slow"]
fn long_and_deep_trees_need_little_stack() {
    let nested = |open: &str, close: &str, count| format!("{}$a{};", open.repeat(count), close.repeat(count));
    let programs = [
        nested("", " . /* c */ $a", 100_000),
        nested("", "\n->b()", 100_000),
        format!("if ($a);{}", "elseif ($a);".repeat(100_000)),
        format!("[{}];", "1,".repeat(500_000)),
        nested("[", "]", 9000),
        nested("$", "", 9000),
        nested("f(function () { ", "; })", 500),
        nested("if ($a) {\n", ";}", 1200),
    ];
    let check = move || {
        for source in programs.map(|code| format!("<?php {code}")) {
            let arena = Arena::new();
            let tree = parse(&arena, &source, Release::Php85);
            assert_eq!(invariants::printing::check_all(&arena, &tree), Ok(()), "{}", &source[..40]);
            let (build, mut rewrite) = (Builder::new(&arena), Rewrite::new(&arena, &tree));
            let calls = tree.root().descendants().filter(|node| node.kind() == Kind::MethodCall);
            let count =
                calls.map(|call| _ = rewrite.append(call.child(phast::Field::Args), build.int(1))).count();
            assert_eq!(rewrite.print().unwrap().len(), source.len() + count);
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(check).unwrap().join().unwrap();
}

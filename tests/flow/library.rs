//! The visitor, the finders and the analyses.

use phast::Step;
use phast::flow::{Block, Function, OpKind, Operation, Visitor};

use crate::{generator, with_script};

/// The block that echoes `marker`.
fn block_of<'s>(function: Function<'s>, marker: &str) -> Block<'s> {
    let is_marker = |operation: &Operation<'_>| {
        operation.kind() == OpKind::Echo && operation.node().text().contains(&marker.as_bytes()[0])
    };
    function.operations().find(is_marker).unwrap().block()
}

#[test]
fn declarations_say_whether_they_are_hoisted() {
    let code = "<?php namespace N; exit; function f() { function g() {} } class A {} class B extends X {} const C = 1;";
    with_script(code, |script| {
        let found =
            script.declarations().map(|it| format!("{} {} {:?}", it.name.full, it.is_hoisted, it.function));
        let expected = [
            r"N\f true Some(N\f)",
            r"N\g false Some(N\g)",
            r"N\A true None",
            r"N\B false None",
            r"N\C false None",
        ];
        assert_eq!(Vec::from_iter(found), expected);
    });
}

#[test]
fn calls_have_resolved_names() {
    with_script(r"<?php namespace N; use L\K; f(); K::m(); new K; $o->n(); $f(); g(...);", |script| {
        let calls = script.calls().map(|call| {
            let names = [call.function, call.class].into_iter().flatten().map(|name| name.full.to_string());
            Vec::from_iter(names.chain(call.method.map(|name| name.escape_ascii().to_string()))).join("::")
        });
        assert_eq!(Vec::from_iter(calls), [r"N\f", r"L\K::m", r"L\K::__construct", "n", ""]);
        assert!(script.calls().next().unwrap().function.unwrap().may_be("F"));
    });
}

#[test]
fn variables_know_their_versions_and_occurrences() {
    with_script("<?php $a = 1;\necho $a;\n$a = &$b; $c = 1;\n$c++;\necho $c;", |script| {
        let lines =
            |name| Vec::from_iter(script.main().variable(name).unwrap().occurrences().map(Operation::line));
        assert_eq!((lines("a"), lines("c")), (vec![1, 2, 3], vec![3, 4, 4, 5]));
        assert_eq!(script.main().variable("c").unwrap().versions().count(), 2);
    });
}

#[test]
fn loops_nest() {
    with_script("<?php while ($a) { echo 1; do { echo 2; } while ($b); } echo 3;", |script| {
        let (main, loops) = (script.main(), script.main().loops());
        assert_eq!(["1", "2", "3"].map(|marker| loops.around(block_of(main, marker)).count()), [1, 2, 0]);
        assert_eq!(loops.all()[0].header, block_of(main, "2"));
        assert_eq!(main.cycles().len(), 1);
    });
    with_script("<?php if ($a) goto b; a: echo 1; b: echo 2; goto a;", |script| {
        assert!(script.main().loops().all().is_empty());
        assert_eq!(script.main().cycles()[0].len(), 2);
    });
}

#[test]
fn dominators_agree_with_their_definition() {
    for seed in (0..40).step_by(5) {
        with_script(&generator::program(seed), |script| {
            let function = script.functions().find(|function| function.is_named("f")).unwrap();
            let dominators = function.dominators();
            for removed in function.blocks() {
                let (mut is_reached, mut pending) =
                    (vec![false; function.blocks().len()], vec![function.entry()]);
                while let Some(block) = pending.pop() {
                    if block != removed && !std::mem::replace(&mut is_reached[block.index()], true) {
                        pending.extend(block.successors());
                    }
                }
                assert!(
                    function
                        .blocks()
                        .all(|block| dominators.dominates(removed, block) != is_reached[block.index()])
                );
            }
        });
    }
}

#[test]
fn a_visitor_can_skip_and_stop() {
    struct Log(Vec<String>);

    impl<'s> Visitor<'s> for Log {
        fn enter_function(&mut self, function: Function<'s>) -> Step {
            self.0.push(format!("{function:?}"));
            if function.is_named("{main}") { Step::Skip } else { Step::Continue }
        }

        fn operation(&mut self, operation: Operation<'s>) -> Step {
            self.0.push(format!("{:?}", operation.kind()));
            if operation.kind() == OpKind::Echo { Step::Stop } else { Step::Continue }
        }

        fn leave_function(&mut self, _: Function<'s>) {
            self.0.push("left".into());
        }
    }

    let mut log = Log(Vec::new());
    with_script("<?php function f() {} function g() { echo 1; } function h() {}", |script| {
        assert!(script.walk(&mut log).is_break());
    });
    assert_eq!(log.0.join(" "), "{main} left f Return left g Echo");
}

use phast::{Arena, Kind, MAX_ERRORS, Options};

use crate::invariants::stray_child;
use crate::support::tolerant;

/// Gives the number of errors, and of the file's statements.
fn on_small_stack(source: String) -> (usize, usize) {
    let work = move || {
        let arena = Arena::new();
        let recovered = tolerant(&arena, &source);
        assert_eq!(stray_child(&recovered.tree), None);
        let first = phast::parse(&arena, source.as_bytes(), &Options::default()).unwrap_err();
        assert_eq!(recovered.errors[0].error, first);
        (recovered.errors.len(), recovered.tree.root().children().len())
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap()
}

#[test]
fn recovery_stops_at_the_limit_of_errors() {
    assert_eq!(on_small_stack(format!("<?php {}", "f()\n".repeat(100_000))), (MAX_ERRORS, MAX_ERRORS));
    assert_eq!(on_small_stack(format!("<?php {}", "089;".repeat(100_000))), (MAX_ERRORS, 100_000));
    let (arena, source) = (Arena::new(), format!("<?php function f() {{ {} }}", "f(1;".repeat(200)));
    let recovered = tolerant(&arena, &source);
    assert_eq!(recovered.errors[MAX_ERRORS - 1].repair, "skip the rest of the file");
    assert_eq!(recovered.tree.root().descendants().last().unwrap().kind(), Kind::Skipped);
}

#[test]
fn long_chains_and_lists_are_repaired() {
    assert_eq!(on_small_stack(format!("<?php $a{}", "->b()".repeat(100_000))), (1, 1));
    assert_eq!(on_small_stack(format!("<?php $a{}", " . $b".repeat(100_000))), (1, 1));
    assert_eq!(
        on_small_stack(format!("<?php if (1) {{}}{} else {{", " elseif (1) {}".repeat(100_000))),
        (1, 1)
    );
    assert_eq!(on_small_stack(format!("<?php [{};", "1,".repeat(500_000))), (1, 1));
}

#[test]
fn deep_nesting_is_closed_and_too_deep_nesting_is_skipped() {
    assert_eq!(on_small_stack(format!("<?php f(); {}", "[".repeat(9_000))), (1, 2));
    assert_eq!(on_small_stack(format!("<?php f(); {}", "[".repeat(100_000))), (1, 2));
}

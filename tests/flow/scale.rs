//! Long and deep input, on a small stack. Anything quadratic would not finish.

use phast::flow::{Format, MAX_DEPTH, MAX_OPERANDS, Marks, Script};

use crate::with_script;

const LONG: usize = 100_000;

fn on_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    std::thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join().unwrap())
}

/// Gives the number of variables that were too costly to follow.
fn check(body: String, least_operations: usize) -> usize {
    on_small_stack(|| {
        with_script(&format!("<?php function f($a) {{ {body} }}"), |script| {
            let function = script.functions().nth(1).unwrap();
            assert!(
                script.functions().flat_map(|function| function.operations()).count() >= least_operations
            );
            function.loops();
            phast::flow::write([function], Format::Text, &mut std::io::sink()).unwrap();
            function.variables().filter(|variable| variable.marks().contains(Marks::TOO_COSTLY)).count()
        })
    })
}

fn each(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

#[test]
fn long_chains() {
    for link in [" . $a", "->b()", "?->b($a)", "[0]", " && $a"] {
        assert_eq!(check(format!("return $a{};", link.repeat(LONG)), LONG), 0, "{link}");
    }
    assert_eq!(check(format!("if ($a{}) g();", " || $a".repeat(LONG)), LONG), 0);
    let arms = each(LONG, |index| format!("elseif ($v{index}) $b = {index};"));
    assert_eq!(check(format!("if ($a); {arms} return $b;"), LONG), 0);
}

#[test]
fn long_functions() {
    assert_eq!(check(each(LONG, |index| format!("if ($a) $v{index} = $v{};", index / 2)), LONG), 0);
    let body = "$a = g($a);".repeat(LONG);
    assert_eq!(check(format!("while ($a) try {{ {body} }} finally {{ echo $a; }}"), LONG), 0);
    assert_eq!(check(format!("return [{}];", "'k' => 1, $a,".repeat(250_000)), 2), 0);
}

#[test]
fn deep_nesting() {
    for (open, close, depth) in [
        ("while ($a--) {", "}", 1_500),
        ("try { if ($a++) return $a;", "} finally { echo $a; }", 1_500),
        ("$a = function () use ($a) {", "};", 500),
    ] {
        assert_eq!(check(open.repeat(depth) + &close.repeat(depth), depth), 0, "{open}");
    }
    assert_eq!(check(format!("return {}$a{};", "[".repeat(9_000), "]".repeat(9_000)), 9_000), 0);
}

#[test]
fn variables_are_bound_where_ssa_would_be_quadratic() {
    let (writes, reads) =
        (each(20_000, |index| format!("$v{index} = g();")), each(20_000, |index| format!("echo $v{index};")));
    assert!(check(format!("try {{ {writes} }} catch (E) {{ {reads} }}"), 20_000) > 0);
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let refusal = |source: String| {
        on_small_stack(|| {
            let arena = phast::Arena::new();
            let tree = phast::parse(&arena, source.as_bytes(), &Default::default()).unwrap();
            String::from_utf8(Script::new(&tree).unwrap_err().message).unwrap()
        })
    };
    let chain = format!("<?php $a{};", ".$a".repeat(MAX_DEPTH as usize + 100));
    assert_eq!(refusal(chain), "the tree is over the depth limit of 250000 for a graph");
    let arrows = format!("<?php {}[{}];", "fn () => ".repeat(500), each(2000, |index| format!("$v{index},")));
    assert_eq!(refusal(arrows), "the arrow functions are nested past the limit for a graph");
    let array = format!("<?php [{}];", "'',".repeat(MAX_OPERANDS + 1));
    assert_eq!(refusal(array), "the graphs are over the size limit of 6000000 operands");
}

#[test]
fn many_includes_beside_many_variables_bind_them() {
    assert_eq!(check(each(20_000, |index| format!("$v{index} = include $a;")), 20_000), 20_001);
    assert_eq!(check(each(20_000, |index| format!("$v{} = include $a;", index % 20)), 20_000), 0);
}

#[test]
fn conditions_and_constants_take_time_in_proportion() {
    let size = |count| {
        let guards =
            each(count, |index| format!("if (!is_int($v{index}) || $a === {index}) return; $s .= 'x';"));
        let chain = format!("$b = !($a{}); if ($b) echo $a;", " && g($a)".repeat(count));
        let mut json = Vec::new();
        with_script(
            &format!("<?php $s = ''; {guards} {chain} $t = 'x'; {}", "$t .= $t;".repeat(100)),
            |script| {
                phast::flow::write(script.functions(), Format::Json, &mut json).unwrap();
            },
        );
        json.len()
    };
    on_small_stack(|| assert!(size(LONG / 5) < 5 * size(LONG / 20)));
}

//! Names and control flow. The ignored tests need PHP or files from outside: `.ci/steps/61-flow` runs them.

mod against_php;
mod command;
mod generator;
mod graphs;
mod interpreter;
mod knowledge;
mod library;
mod names;
mod programs;
mod scale;

use phast::flow::Script;

/// Builds and verifies the graphs of `source`.
fn with_script<T>(source: &str, then: impl for<'s> FnOnce(&'s Script<'s>) -> T) -> T {
    let arena = phast::Arena::new();
    let script = Script::new(&phast::parse(&arena, source.as_bytes(), &Default::default()).unwrap()).unwrap();
    for function in script.functions() {
        function.verify().unwrap_or_else(|violation| panic!("{violation} in {source:.2000}"));
    }
    then(&script)
}

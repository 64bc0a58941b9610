//! From source to simplified SSA, beside the parse alone.

use std::hint::black_box;

use anyhow::Result;
use phast::Release;
use phast::flow::Script;

use crate::corpus::{Corpus, File};
use crate::race::{Contender, race};
use crate::{parsing, table, targets};

pub fn graphs(corpora: &[Corpus]) -> Result<()> {
    table::heading("From source to SSA, MB/s", &["Parse alone", "Parse and SSA", "Times as long"]);
    for corpus in corpora {
        let parse = parsing::phast(corpus, Release::default(), |tree| _ = black_box(tree));
        let times = race(vec![parse, to_ssa(corpus)]);
        let speeds = times.iter().map(|&time| table::speed(corpus, time));
        table::row(&corpus.name, speeds.chain([targets::SSA.measured(&corpus.name, times[1] / times[0])]));
    }

    table::heading(
        "One long function to SSA, nanoseconds for each statement",
        &["1,000", "10,000", "100,000", "Growth"],
    );
    let shapes: [(&str, fn(usize) -> String); 3] = [
        ("assignments", |index| format!("$v{index} = f($a) + $v{};\n", index / 2)),
        ("if", |index| format!("if ($a) $v{index} = $v{};\n", index / 2)),
        ("elseif", |index| format!("elseif ($a == {index}) $b = $v{index};\n")),
    ];
    for (name, statement) in shapes {
        let counts = [1_000, 10_000, 100_000];
        let functions = counts.map(|count| {
            let text = format!(
                "<?php function g($a) {{ if ($a); {} return $b; }}",
                String::from_iter((0..count).map(statement))
            );
            Corpus::new(name.as_ref(), vec![File { path: name.into(), text: text.into() }])
        });
        let times = race(functions.iter().map(to_ssa).collect());
        let each = times.iter().zip(counts).map(|(time, count)| format!("{:.0}", time * 1e9 / count as f64));
        table::row(name, each.chain([targets::LONG_FUNCTION.measured(name, times[2] / times[1] / 10.0)]));
    }
    Ok(())
}

fn to_ssa(corpus: &Corpus) -> Contender<'_> {
    parsing::phast(corpus, Release::default(), |tree| {
        black_box(Script::new(tree).expect("PHP compiles the corpus"));
    })
}

//! Edits through the library, and the two commands for patterns beside ast-grep.

use std::hint::black_box;

use anyhow::Result;
use phast::{Arena, Builder, Kind, Release, Rewrite};

use crate::commands::{PHAST, build, milliseconds, process};
use crate::corpus::Corpus;
use crate::race::{race, timed};
use crate::{parsing, table, targets};

const EDITS: usize = 100;

/// Parses the file, and puts a call around each of a hundred calls, or as many as it has, spread evenly.
fn edit(arena: &Arena, text: &str) -> Option<usize> {
    let tree = phast::parse(arena, text.as_bytes(), &Default::default()).ok()?;
    let calls = Vec::from_iter(
        tree.root()
            .descendants()
            .filter(|it| it.kind() == Kind::ArgList)
            .filter_map(|it| it.nodes().next())
            .filter(|it| it.kind().is_expression()),
    );
    let (build, mut rewrite) = (Builder::new(arena), Rewrite::new(arena, &tree));
    for &argument in calls.iter().step_by((calls.len() / EDITS).max(1)).take(EDITS) {
        rewrite.replace(argument, build.call("traced", [argument.into()]));
    }
    black_box(rewrite.print().expect("the edits hold"));
    Some(calls.len())
}

pub fn edits(corpora: &[Corpus]) -> Result<()> {
    table::heading(
        "A parse and a hundred edits, in the files that have room for them, MB/s",
        &["Parse", "With the edits", "Time"],
    );
    for corpus in corpora {
        let corpus = corpus.only(|text| edit(&Arena::new(), text).is_some_and(|count| count >= EDITS));
        let mut arena = Arena::new();
        let all = || corpus.texts().for_each(|text| _ = (arena.reset(), edit(&arena, text)));
        if !corpus.files.is_empty() {
            let times = race(vec![parsing::phast(&corpus, Release::default(), |_| {}), timed(all)]);
            let ratio = targets::EDITS.measured(&corpus.name, times[1] / times[0]);
            table::row(&corpus.name, times.iter().map(|&time| table::speed(&corpus, time)).chain([ratio]));
        }
    }
    Ok(())
}

pub fn patterns(corpora: &[Corpus]) -> Result<()> {
    build()?;
    table::heading(
        "`phast find` and `phast rewrite` beside ast-grep, one thread, ms",
        &["Task", "phast", "ast-grep", "Lead"],
    );
    let tasks = [
        ("find, with a word", &["strlen($A)"][..], targets::FIND_WORD),
        ("find, without", &["$A === $B"], targets::FIND),
        ("rewrite", &["strlen($A)", "mb_strlen($A)"], targets::REWRITE),
    ];
    for (corpus, (task, arguments, target)) in
        corpora.iter().flat_map(|corpus| tasks.map(|task| (corpus, task)))
    {
        let command = if arguments.len() == 1 { "find" } else { "rewrite" };
        let theirs = ["--pattern", "--rewrite"]
            .into_iter()
            .zip(arguments)
            .flat_map(|(option, value)| [option, *value]);
        let times = race(vec![
            process(PHAST, [command, "--no-ignore", "--jobs", "1"].iter().chain(arguments).copied(), corpus),
            process(
                "ast-grep",
                ["run", "--lang", "php", "--threads", "1", "--follow", "--no-ignore", "vcs"]
                    .into_iter()
                    .chain(theirs),
                corpus,
            ),
        ]);
        let lead = target.measured(&corpus.name, times[1] / times[0]);
        table::row(
            &corpus.name,
            [task.into()].into_iter().chain(times.iter().map(milliseconds)).chain([lead]),
        );
    }
    Ok(())
}

//! From source to resolved names, beside PHP-Parser with its NameResolver.

use std::hint::black_box;

use anyhow::Result;
use phast::Release;
use phast::names::Names;

use crate::corpus::Corpus;
use crate::race::{race, timed};
use crate::{parsing, scripts, table, targets};

pub const COLUMNS: [&str; 6] =
    ["phast", "PHP-Parser", "Lead", "phast, with the parse", "PHP-Parser, with the parse", "Lead"];

pub fn resolve(corpora: &[Corpus]) -> Result<()> {
    table::heading("Resolving names, MB/s", &COLUMNS);
    corpora.iter().try_for_each(|corpus| beside_php_parser(corpus, "resolve", resolve_all))
}

/// One row: `work` beside the `task` of contender.php, on parsed trees and then from source.
pub fn beside_php_parser(corpus: &Corpus, task: &str, work: fn(&phast::Tree<'_>)) -> Result<()> {
    // PHP-Parser's trees of a whole corpus would take gigabytes, so it is every fourth file.
    let corpus = Corpus { files: corpus.files.iter().step_by(4).cloned().collect(), ..corpus.clone() };
    let arena = phast::Arena::new();
    let parse = |text| phast::parse(&arena, str::as_bytes(text), &Default::default());
    let trees = corpus.texts().map(parse).collect::<Result<Vec<_>, _>>()?;
    let times = race(vec![
        timed(|| trees.iter().for_each(work)),
        scripts::php(&corpus, &[], task)?,
        parsing::phast(&corpus, Release::default(), work),
        scripts::php(&corpus, &[], &format!("parse-and-{task}"))?,
    ]);
    let cells = times.chunks(2).flat_map(|pair| {
        [table::speed(&corpus, pair[0]), table::speed(&corpus, pair[1]), targets::ratio(pair[1] / pair[0])]
    });
    table::row(&corpus.name, cells);
    Ok(())
}

fn resolve_all(tree: &phast::Tree<'_>) {
    Names::new(tree).iter().for_each(|name| _ = black_box(name));
}

//! From a tree to source, beside PHP-Parser's pretty printer.

use std::hint::black_box;

use anyhow::Result;

use crate::corpus::Corpus;
use crate::{names, table};

pub fn print(corpora: &[Corpus]) -> Result<()> {
    table::heading("Printing with comments, MB/s", &names::COLUMNS);
    corpora
        .iter()
        .try_for_each(|corpus| names::beside_php_parser(corpus, "print", |tree| _ = black_box(tree.print())))
}

//! Turns a draft into simplified SSA, and appends it to the script.

mod edges;
mod rows;
mod versions;

use super::draft::Draft;
use super::pages;
use super::store::Script;

/// Holds the working memory, so that one function's serves the next.
#[derive(Default)]
pub(super) struct Converter {
    edges: edges::Edges,
    versions: versions::Versions,
    numbers: Vec<u32>,
}

impl Converter {
    pub fn convert<'a>(&mut self, draft: &mut Draft<'a>, function: u32, script: &mut Script<'a>) {
        self.edges.connect(draft);
        self.versions.find(draft, &self.edges);
        rows::append(draft, &self.edges, &self.versions, &mut self.numbers, function, script);
    }
}

/// Makes `list` hold `len` times `value`.
fn refill<T: Clone>(list: &mut Vec<T>, len: usize, value: T) {
    list.clear();
    pages::reserve(list, len);
    list.resize(len, value);
}

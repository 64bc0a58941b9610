//! What the tests of the rewriter edit with.

use phast::{Arena, Builder, Child, Kind, Node, Release, Rewrite, Tree};

use crate::{parse, text};

pub struct Tools<'a, 't> {
    pub tree: &'t Tree<'a>,
    pub build: Builder<'a>,
}

impl<'a> Tools<'a, '_> {
    /// The outermost node with this text, but for the root and lists of statements.
    pub fn find(&self, code: &str) -> Node<'a> {
        let mut nodes = self.tree.root().descendants();
        nodes.find(|it| it.text() == code.as_bytes() && it.kind() != Kind::StmtList).expect(code)
    }

    pub fn first(&self, kind: Kind) -> Node<'a> {
        self.tree.root().descendants().skip(1).find(|node| node.kind() == kind).unwrap()
    }

    pub fn snippet(&self, code: &str) -> Child<'a> {
        self.build.snippet(code, &self.tree.options()).unwrap()
    }
}

pub fn rewritten(source: &str, edit: impl for<'a, 't> Fn(&Tools<'a, 't>, &mut Rewrite<'a, 't>)) -> String {
    let arena = Arena::new();
    let tree = parse(&arena, source, Release::Php85);
    let mut rewrite = Rewrite::new(&arena, &tree);
    edit(&Tools { tree: &tree, build: Builder::new(&arena) }, &mut rewrite);
    rewrite.print().map_or_else(|error| error.to_string(), text)
}

#[track_caller]
pub fn assert_all(cases: &[(&str, &str)], edit: impl for<'a, 't> Fn(&Tools<'a, 't>, &mut Rewrite<'a, 't>)) {
    let results = cases
        .iter()
        .map(|(code, expected)| (rewritten(&format!("<?php {code}"), &edit), format!("<?php {expected}")));
    let wrong = Vec::from_iter(results.filter(|(actual, expected)| actual != expected));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

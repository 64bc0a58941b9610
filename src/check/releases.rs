//! Checks a file for many releases at little more than the price of one.
//!
//! Most files have nothing to report on any release. So the newest is checked, and its empty report serves each older one
//! that has the same tree, and that would have answered all the walk's questions alike. Any other is checked for itself.

use std::cell::{Cell, OnceCell};

use super::checker::Checker;
use super::{Report, check};
use crate::ast::raw::{Content, RawNode};
use crate::ast::{Arena, Child, Field, Node, Tree};
use crate::parser::parse;
use crate::source::{Options, Release};

/// What [`check`] gives for each of `releases`, in their order. The release in `options` is not used.
///
/// ```
/// use phast::Release::{Php74, Php83, Php84};
///
/// let source = b"<?php function f(int $a = null) {}";
/// let reports = phast::check_releases(&phast::Arena::new(), source, "a.php", &Default::default(), &[Php74, Php83, Php84]);
/// assert_eq!(reports.iter().map(|report| report.warnings.len()).collect::<Vec<_>>(), [0, 0, 1]);
/// ```
pub fn check_releases(
    arena: &Arena,
    source: &[u8],
    path: impl AsRef<[u8]>,
    options: &Options,
    releases: &[Release],
) -> Vec<Report> {
    let (path, options) = (path.as_ref(), options.skips_shebang(true));
    let trees = [const { OnceCell::new() }; Release::ALL.len()];
    let tree_of = |release: Release| {
        trees[release as usize].get_or_init(|| parse(arena, source, &options.release(release)).ok()).as_ref()
    };
    let mut reports = vec![Report::default(); releases.len()];
    let mut pending = releases.iter().fold(0, |all, release| all | release.bit());
    while let Some(&newest) = Release::ALL.iter().rfind(|release| pending & release.bit() != 0) {
        pending &= !newest.bit();
        let alike = Cell::new(pending);
        let report = match tree_of(newest) {
            Some(tree) => Checker::new(arena, tree, path, &alike).run(),
            None => check(arena, source, path, &options.release(newest)),
        };
        if report != Report::default() {
            reports
                .iter_mut()
                .zip(releases)
                .filter(|(_, it)| **it == newest)
                .for_each(|(own, _)| own.clone_from(&report));
        } else if let Some(tree) = tree_of(newest).filter(|tree| alike.get() != 0 && !splits_tokens(tree)) {
            let older =
                Vec::from_iter(Release::ALL.iter().filter(|release| alike.get() & release.bit() != 0));
            let differs = |release: &&Release| {
                !tree_of(**release)
                    .is_some_and(|own| own.warnings().is_empty() && is_same(own.root(), tree.root()))
            };
            // What two releases read alike, so do those between them.
            let first = if differs(&older[0]) { 1 + older[1..].partition_point(differs) } else { 0 };
            older[first..].iter().for_each(|release| pending &= !release.bit());
        }
    }
    reports
}

/// The exception to that rule: PHP 8.1 alone takes `readonly` before a comment and `(` for a keyword, and 8.1 and 8.2 take
/// `&` before a comment and a variable for an operator.
fn splits_tokens(tree: &Tree<'_>) -> bool {
    tree.comment_spans().iter().any(|comment| {
        let before = tree.source()[..comment.range().start].trim_ascii_end();
        (before.ends_with(b"&") && !before.ends_with(b"&&"))
            || before.last_chunk::<8>().is_some_and(|word| word.eq_ignore_ascii_case(b"readonly"))
    })
}

/// Whether two trees of one source differ only in lines and doc comments, which decide no diagnostic.
fn is_same<'a>(older: Node<'a>, newer: Node<'a>) -> bool {
    let (source, mut pending) = (Child::from(newer).source(), Vec::with_capacity(64));
    pending.push((older.raw(), newer.raw()));
    while let Some((older, newer)) = pending.pop() {
        let shape = |node: RawNode<'_>| (node.header().kind, node.header().flags, node.children().len());
        if shape(older) != shape(newer) {
            return false;
        }
        // Null, and a slice of the source, is the same word in both.
        for (index, (one, other)) in
            older.children().iter().zip(newer.children()).enumerate().filter(|(_, (one, other))| one != other)
        {
            match (one.as_node(), other.as_node()) {
                (Some(one), Some(other)) => pending.push((one, other)),
                _ if older.header().kind.index_of(Field::DocComment) == Some(index) => {}
                (None, None) if is_same_scalar(one.content(source), other.content(source)) => {}
                _ => return false,
            }
        }
    }
    true
}

fn is_same_scalar(one: Content<'_>, other: Content<'_>) -> bool {
    match (one, other) {
        (Content::Int(one, _), Content::Int(other, _)) => one == other,
        (Content::Float(one, _), Content::Float(other, _)) => one == other,
        (Content::Bytes(one, _), Content::Bytes(other, _)) => one == other,
        _ => false,
    }
}

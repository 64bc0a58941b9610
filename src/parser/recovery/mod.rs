//! Parses broken code. Nothing here runs until a plain parse has failed.
//!
//! The planner runs the LR automaton without its actions, which is cheap to undo, and tries repairs until it has a
//! list of patches with which the file parses. `replay` then runs the actions over the patched tokens.

mod completion;
mod context;
mod counted_search;
mod edits;
mod indentation;
mod layout;
mod lines;
mod patches;
mod planner;
mod replay;
mod report;
mod run;
mod search;
mod skipping;
mod slips;
mod states;
mod trials;

pub use edits::Edit;
pub use report::RepairedError;

use crate::ast::raw::RawNode;
use crate::ast::{Arena, Kind, Tree};
use crate::source::{MAX_SOURCE_BYTES, Options, Span, SyntaxError};

/// What [`parse_tolerant`] gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recovered<'a> {
    /// The tree of the repaired code. Without errors, it is the tree that [`parse`](crate::parse) gives.
    pub tree: Tree<'a>,
    /// PHP's own error, then the others in the order of the source.
    pub errors: Vec<RepairedError>,
}

/// Parses a PHP file that may be broken, and gives a tree and every error.
///
/// An invented name or expression is a [`Kind::Missing`] node, and a statement or member beyond repair is a
/// [`Kind::Skipped`] node. See also [`Node::is_repaired`](crate::Node::is_repaired). The same
/// input always gives the same result.
///
/// ```
/// use phast::{Field, Kind};
///
/// let arena = phast::Arena::new();
/// let source = b"<?php\nfoo(1;\necho $user->;";
/// let phast::Recovered { tree, errors, .. } = phast::parse_tolerant(&arena, source, &Default::default());
/// let repairs: Vec<&str> = errors.iter().map(|error| error.repair.as_str()).collect();
/// assert_eq!(repairs, ["insert `)`", "insert a name"]);
///
/// let access = tree.root().descendants().find(|node| node.kind() == Kind::Prop).unwrap();
/// assert_eq!(access.child(Field::Prop).kind(), Some(Kind::Missing));
/// ```
pub fn parse_tolerant<'a>(arena: &'a Arena, source: &'a [u8], options: &Options) -> Recovered<'a> {
    match super::parse(arena, source, options) {
        Ok(tree) => Recovered { tree, errors: Vec::new() },
        Err(first) => {
            let mut recovered = recover(arena, source, options, first);
            recovered.tree.is_recovered = true;
            recovered
        }
    }
}

#[cold]
fn recover<'a>(arena: &'a Arena, source: &'a [u8], options: &Options, first: SyntaxError) -> Recovered<'a> {
    let build = |patches: &[_]| replay::build(arena, source, options, patches);
    let repaired =
        (source.len() as u64 <= MAX_SOURCE_BYTES).then(|| planner::plan(source, options, build)).flatten();
    let Some((built, plan)) = repaired else {
        let span = Span::new(0, u32::try_from(source.len()).unwrap_or(u32::MAX));
        let skipped = RawNode::new(arena, Kind::Skipped, 0, (1, 1), span, &[]);
        let root = RawNode::new(arena, Kind::StmtList, 0, (1, 1), span, &[skipped.into()]);
        let tree = Tree::new(arena, root, (source, *options), first.warnings.clone(), None);
        return Recovered { tree, errors: vec![report::whole_file_skipped(first, span)] };
    };
    Recovered { errors: report::errors(first, plan, &built), tree: built.tree }
}

//! Edits to a parsed file that keep its other bytes.
//!
//! Each edit becomes a splice in the source. Where that cannot be done, the node around the edit is
//! printed anew, and its other children are copied.

mod copying;
mod lists;
mod plan;
mod text;

use std::collections::HashMap;

pub(super) use copying::Mode;
pub(super) use plan::Plan;

use super::Printer;
use super::checked::Failure;
use super::jobs::Piece;
use crate::ast::{Arena, Child, Field, Node, Tree, TreeError};
use crate::source::Span;

/// Edits to a tree. The tree itself never changes, so edits can be noted while it is walked.
///
/// What is put in may be built, parsed from another source, or part of this tree, even the part that it
/// replaces. Parts of this tree keep their text, with any edits inside them.
///
/// ```
/// use phast::ast::{BinaryOp, Builder, Field, Syntax};
///
/// let arena = phast::Arena::new();
/// let tree = phast::parse(&arena, b"<?php $a  *  2; // twice", &Default::default())?;
/// let (build, product) = (Builder::new(&arena), tree.root().nodes().next().unwrap());
/// let left = product.child(Field::Left);
///
/// let mut rewrite = phast::Rewrite::new(&arena, &tree);
/// rewrite.replace(left, build.node(Syntax::BinaryOp { flags: BinaryOp::Add, left, right: build.int(1) }));
/// rewrite.insert_before(product, build.call("start", []));
/// assert_eq!(rewrite.print()?, b"<?php start(); ($a + 1)  *  2; // twice");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Rewrite<'a, 't> {
    arena: &'a Arena,
    tree: &'t Tree<'a>,
    edits: HashMap<Id<'a>, Edit<'a>>,
    has_foreign_target: bool,
}

/// Tells a child of the tree from all others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Id<'a> {
    Node(Node<'a>),
    Scalar(Span),
}

impl<'a> Id<'a> {
    fn of(child: Child<'a>, source: &[u8]) -> Option<Self> {
        let scalar = || span_in(source, child).map(Self::Scalar);
        child.node().map(Self::Node).or_else(scalar)
    }
}

/// Where `child` stands in `source`. One that was built, or is from another source, stands nowhere.
fn span_in(source: &[u8], child: Child<'_>) -> Option<Span> {
    child.span().filter(|_| std::ptr::eq(child.source(), source))
}

/// All that is to be done to one child.
#[derive(Default)]
struct Edit<'a> {
    before: Vec<Child<'a>>,
    /// Null removes the child.
    replacement: Option<Child<'a>>,
    after: Vec<Child<'a>>,
    appended: Vec<Child<'a>>,
    fields: Vec<(Field, Child<'a>)>,
}

impl<'a, 't> Rewrite<'a, 't> {
    /// No edits yet. `arena` takes the nodes that printing needs.
    pub fn new(arena: &'a Arena, tree: &'t Tree<'a>) -> Self {
        Self { arena, tree, edits: HashMap::new(), has_foreign_target: false }
    }

    /// Puts `new` where the node or scalar `old` is. Of several replacements, the last counts.
    pub fn replace(&mut self, old: impl Into<Child<'a>>, new: impl Into<Child<'a>>) -> &mut Self {
        self.edit(old.into(), |edit| edit.replacement = Some(new.into()))
    }

    /// Takes an item out of its list, with its doc comment, or makes any other child null.
    pub fn remove(&mut self, old: impl Into<Child<'a>>) -> &mut Self {
        self.replace(old, Child::NULL)
    }

    /// Puts `new` before an item of a list, such as a statement or an argument.
    pub fn insert_before(&mut self, item: impl Into<Child<'a>>, new: impl Into<Child<'a>>) -> &mut Self {
        self.edit(item.into(), |edit| edit.before.push(new.into()))
    }

    /// Puts `new` after an item of a list, and after what was put there earlier.
    pub fn insert_after(&mut self, item: impl Into<Child<'a>>, new: impl Into<Child<'a>>) -> &mut Self {
        self.edit(item.into(), |edit| edit.after.push(new.into()))
    }

    /// Puts `new` at the end of a list, which may be empty.
    pub fn append(&mut self, list: impl Into<Child<'a>>, new: impl Into<Child<'a>>) -> &mut Self {
        self.edit(list.into(), |edit| edit.appended.push(new.into()))
    }

    /// Sets a child by its name. Unlike [`replace`](Self::replace), this can fill one that is null.
    pub fn set(&mut self, parent: Node<'a>, field: Field, new: impl Into<Child<'a>>) -> &mut Self {
        self.edit(parent.into(), |edit| edit.fields.push((field, new.into())))
    }

    fn edit(&mut self, target: Child<'a>, change: impl FnOnce(&mut Edit<'a>)) -> &mut Self {
        match Id::of(target, self.tree.source()) {
            Some(id) => change(self.edits.entry(id).or_default()),
            None => self.has_foreign_target = true,
        }
        self
    }

    /// The source with the edits made, and with the parentheses and braces that they need.
    ///
    /// # Errors
    ///
    /// If an edit is not to a part of this tree, if a node ends up inside itself, or if PHP has no source
    /// for the result.
    pub fn print(&self) -> Result<Vec<u8>, TreeError> {
        let (source, root) = (self.tree.source(), self.tree.root());
        if self.edits.is_empty() && !self.has_foreign_target {
            return Ok(source.to_vec());
        }
        let text = text::Text::new(self.tree);
        let plan = Plan::new(self, &text).map_err(|failure| failure.located(root.into()))?;
        let mut printer = Printer::new(self.tree.options(), source);
        (printer.origins, printer.mode) = (Some(Vec::new()), Mode::Copying(&plan));
        let printed = printer.run(plan.whole_file(root)).and_then(|result| {
            printer.check_syntax(&result, ("", ""))?;
            Ok(result)
        });
        printed.map_err(|failure: Failure<'a>| failure.located(plan.current(root).into()))
    }
}

/// Text that replaces a span of the source.
struct Splice<'a, 'r> {
    span: Span,
    /// That of the node whose child is edited. A copy of a deeper node is not affected.
    depth: u32,
    pieces: Vec<Piece<'a, 'r>>,
}

impl std::fmt::Debug for Rewrite<'_, '_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Rewrite")
            .field("tree", self.tree)
            .field("edits", &self.edits.len())
            .finish_non_exhaustive()
    }
}

//! Edits to a parsed file that change only the tokens that differ.
//!
//! There are three steps. `intent` combines the edits into the tree that they ask for. `writer` walks that tree
//! beside the original, and copies the source wherever they agree. `proof` parses the result, and holds it against
//! both.

mod code;
mod edit;
mod imports;
mod intent;
mod output;
mod proof;
mod snippet;
mod text;
mod writer;

use std::cell::OnceCell;

pub use code::Change;
use edit::{Action, Edit};
use foldhash::HashMap;
pub use output::TextEdit;

use crate::ast::{Arena, Child, Field, FlagType, Node, Tree, TreeError};
use crate::places::Places;
use crate::source::Span;

/// Edits to a tree. The tree itself never changes, so edits can be noted while it is walked, in any order.
///
/// What is put in may be built, parsed from another source, or part of this tree, even the part that it
/// replaces. Parsed parts keep their text and their comments, and parts of this tree the edits in them.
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
    pub(crate) arena: &'a Arena,
    pub(crate) tree: &'t Tree<'a>,
    edits: Vec<Edit<'a>>,
    imports: imports::Imports<'a>,
    places: OnceCell<Places<'a>>,
    /// Built nodes that are to be written like a node of another source.
    pub(crate) models: HashMap<Node<'a>, Node<'a>>,
}

impl<'a, 't> Rewrite<'a, 't> {
    /// No edits yet. `arena` takes the nodes that printing needs.
    pub fn new(arena: &'a Arena, tree: &'t Tree<'a>) -> Self {
        Self {
            arena,
            tree,
            edits: Vec::new(),
            imports: Default::default(),
            places: OnceCell::new(),
            models: HashMap::default(),
        }
    }

    /// Puts `new` where the node or scalar `old` is. A list of statements may take the place of one statement.
    ///
    /// If `new` is a changed copy of `old`, this is the same as setting the children and flags that differ.
    pub fn replace(&mut self, old: impl Into<Child<'a>>, new: impl Into<Child<'a>>) -> &mut Self {
        let new = new.into();
        self.push(old.into(), if new.is_null() { Action::Remove } else { Action::Replace(new) })
    }

    /// Takes an item out of its list, with its comments, or makes any other child null.
    pub fn remove(&mut self, old: impl Into<Child<'a>>) -> &mut Self {
        self.push(old.into(), Action::Remove)
    }

    /// Puts `new` before an item of a list, such as a statement or an argument.
    pub fn insert_before(&mut self, item: impl Into<Child<'a>>, new: impl Into<Child<'a>>) -> &mut Self {
        self.push(item.into(), Action::InsertBefore(new.into()))
    }

    /// Puts `new` after an item of a list, and after what was put there earlier.
    pub fn insert_after(&mut self, item: impl Into<Child<'a>>, new: impl Into<Child<'a>>) -> &mut Self {
        self.push(item.into(), Action::InsertAfter(new.into()))
    }

    /// Puts `new` at the end of a list, which may be empty.
    pub fn append(&mut self, list: impl Into<Child<'a>>, new: impl Into<Child<'a>>) -> &mut Self {
        self.push(list.into(), Action::Append(new.into()))
    }

    /// Sets a child by its name. Unlike [`replace`](Self::replace), this can fill one that is null.
    pub fn set(&mut self, parent: Node<'a>, field: Field, new: impl Into<Child<'a>>) -> &mut Self {
        self.push(parent.into(), Action::Set(field, new.into()))
    }

    /// Changes a node's modifiers, its operator or its brackets. Two calls that change different modifiers combine.
    pub fn set_flags<F: FlagType>(&mut self, node: Node<'a>, flags: F) -> &mut Self {
        let fits = node.flags::<F>().is_some();
        self.push(node.into(), Action::SetFlags(fits.then(|| flags.stored())))
    }

    pub(crate) fn set_stored_flags(&mut self, node: Node<'a>, flags: u16) {
        self.push(node.into(), Action::SetFlags(Some(flags)));
    }

    /// Puts any text in the place of a span, such as that of a comment. The result need only parse.
    pub fn replace_text(&mut self, span: Span, text: impl AsRef<[u8]>) -> &mut Self {
        self.push(Child::NULL, Action::ReplaceText(span, self.arena.bump.alloc_slice_copy(text.as_ref())))
    }

    /// The places of the tree's children, which are found when they are first asked for.
    pub fn places(&self) -> &Places<'a> {
        self.places.get_or_init(|| self.tree.places())
    }

    /// Whether there is no edit.
    pub fn is_empty(&self) -> bool {
        self.edits.is_empty() && self.imports.is_empty()
    }

    fn push(&mut self, target: Child<'a>, action: Action<'a>) -> &mut Self {
        self.edits.push(Edit { target, action });
        self
    }

    /// The source with the edits made, and with the parentheses and braces that they need.
    ///
    /// # Errors
    ///
    /// If two edits cannot both hold, if one is not to a part of this tree, or if PHP has no source for the result.
    pub fn print(&self) -> Result<Vec<u8>, TreeError> {
        if self.is_empty() {
            return Ok(self.tree.source().to_vec());
        }
        Ok(self.run()?.bytes)
    }

    /// The same as changes to the source, in order and without overlap.
    ///
    /// # Errors
    ///
    /// As for [`print`](Self::print).
    pub fn edits(&self) -> Result<Vec<TextEdit>, TreeError> {
        if self.is_empty() {
            return Ok(Vec::new());
        }
        Ok(self.run()?.edits(self.tree.source()))
    }

    fn run(&self) -> Result<output::Output, TreeError> {
        let edits = [&self.edits[..], &self.imports.edits(self.arena)].concat();
        let intent = intent::Intent::new(self.arena, self.tree, &edits, &self.models)?;
        let texts = text::Texts::new(self.tree, &intent.other_sources);
        let written = writer::write(self.arena, &intent, &texts, self.tree.options());
        let output =
            written.and_then(|output| proof::prove(self.tree, &intent, &texts, &output).map(|()| output));
        let output = output.map_err(|failure| {
            let root = Child::from(intent.root);
            // A child of the wrong type is a better cause than the syntax error that it led to.
            if failure.child.is_some() { None } else { root.validate().err() }
                .unwrap_or_else(|| failure.located(root))
        })?;
        output.with_text_edits(self.tree, &edits)
    }
}

impl std::fmt::Debug for Rewrite<'_, '_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Rewrite")
            .field("tree", self.tree)
            .field("edits", &self.edits.len())
            .finish_non_exhaustive()
    }
}

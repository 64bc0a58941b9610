//! The one conversion from the tree in the arena to php-ast's shape.

use super::AstVersion;
use super::layout::{Layout, Origin};
use crate::ast::{Arena, Child, Field, Kind, Node, Value};
use crate::source::{Feature, Release, Span};

/// Shows trees as php-ast does on one release of PHP, in one AST version.
///
/// It reports a tree to a [`Sink`], node by node and without recursion. The dumps are sinks, and so are
/// the PHP extension and the C library. Making a view takes a few microseconds, so keep it for many trees.
///
/// ```
/// use phast::compat::{Head, Key, Sink, View};
/// use phast::{AstVersion, Field, Span, Value};
///
/// struct DeclIds(Vec<i64>);
///
/// impl Sink for DeclIds {
///     type Error = std::convert::Infallible;
///     fn scalar(&mut self, key: Key, value: Value<'_>, _: Option<Span>) -> Result<(), Self::Error> {
///         if let (Key::Field(Field::DeclId), Value::Int(id)) = (key, value) {
///             self.0.push(id);
///         }
///         Ok(())
///     }
///     fn open(&mut self, _: Key, _: &Head<'_>) -> Result<(), Self::Error> { Ok(()) }
///     fn close(&mut self, _: &Head<'_>) -> Result<(), Self::Error> { Ok(()) }
/// }
///
/// let arena = phast::Arena::new();
/// let tree = phast::parse(&arena, b"<?php class A { function f() {} }", &Default::default())?;
/// let mut ids = DeclIds(Vec::new());
/// let Ok(()) = View::new(tree.release(), AstVersion::CURRENT).show(tree.root(), &mut ids);
/// assert_eq!(ids.0, [0, 1]);
/// # Ok::<(), phast::SyntaxError>(())
/// ```
#[derive(Clone)]
pub struct View {
    release: Release,
    numbering: Release,
    version: AstVersion,
    pub(super) keeps_calls: bool,
    pub(super) lacks_true_type: bool,
    layouts: [Layout; Kind::ALL.len()],
}

impl std::fmt::Debug for View {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { release, numbering, version, .. } = self;
        write!(f, "View {{ release: {release}, numbering: {numbering}, version: {version} }}")
    }
}

/// Takes in a tree in php-ast's shape, in php-ast's order.
pub trait Sink {
    /// Stops the walk.
    type Error;

    /// A node begins. Its children follow, then [`close`](Self::close).
    fn open(&mut self, key: Key, head: &Head<'_>) -> Result<(), Self::Error>;

    /// A child that is not a node. It has a span if it stands in the source.
    fn scalar(&mut self, key: Key, value: Value<'_>, span: Option<Span>) -> Result<(), Self::Error>;

    /// The last node that was opened ends.
    fn close(&mut self, head: &Head<'_>) -> Result<(), Self::Error>;
}

/// The key of a child in its parent's `children`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The node has no parent.
    Root,
    /// The parent is a list.
    Index(u32),
    /// The parent has named children.
    Field(Field),
}

/// All of an `ast\Node` but its children.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Head<'a> {
    /// The node as this version has it, for its kind, lines and span.
    pub node: Node<'a>,
    /// The property `kind`.
    pub kind_number: u32,
    /// The property `flags`.
    pub flags: u32,
    /// How many children follow.
    pub len: u32,
}

impl View {
    /// A view for trees that were parsed as `release`.
    pub fn new(release: Release, version: AstVersion) -> Self {
        let layouts = std::array::from_fn(|index| Layout::new(Kind::ALL[index], version, release));
        Self { release, numbering: release, version, keeps_calls: false, lacks_true_type: false, layouts }
    }

    /// Numbers kinds and flags as another release does, so that they match that PHP's constants.
    #[must_use]
    pub fn numbered_as(self, numbering: Release) -> Self {
        Self { numbering, ..self }
    }

    /// As php-ast before 1.1.3: a real call of `exit` or `clone` stays a call in every version.
    #[must_use]
    pub fn keeping_calls(self) -> Self {
        Self { keeps_calls: true, ..self }
    }

    /// As php-ast before 1.1.0: the type `true` is a name.
    #[must_use]
    pub fn without_true_type(mut self) -> Self {
        self.layouts[Kind::Type as usize].may_be_lowered = true;
        Self { lacks_true_type: true, ..self }
    }

    /// Whether `root` has a partial application such as `f(?, 1)`, which this version shows as `f(...)`.
    pub fn loses_arguments(&self, root: Node<'_>) -> bool {
        let is_partial = |node: Node<'_>| {
            node.kind() == Kind::CallableConvert && !super::is_first_class_callable(node.child(Field::Args))
        };
        self.fields(Kind::CallableConvert).is_empty()
            && self.release.has(Feature::PartialApplication)
            && root.descendants().any(is_partial)
    }

    /// The release whose shapes are shown.
    pub fn release(&self) -> Release {
        self.release
    }

    /// The release whose numbers are shown.
    #[inline]
    pub fn numbering(&self) -> Release {
        self.numbering
    }

    /// The AST version that is shown.
    #[inline]
    pub fn version(&self) -> AstVersion {
        self.version
    }

    /// The keys that the children of a node of this kind have here. A list has none.
    #[inline]
    pub fn fields(&self, kind: Kind) -> &[Field] {
        self.layouts[kind as usize].fields()
    }

    /// Reports `root` and all below it to `sink`.
    ///
    /// # Errors
    ///
    /// The first error of the sink.
    pub fn show<S: Sink>(&self, root: Node<'_>, sink: &mut S) -> Result<(), S::Error> {
        self.walk::<S, false>(root, sink)
    }

    /// As [`show`](Self::show), but each node's children come last to first. [`Field::DeclId`] then counts
    /// from the end: it is -1 for the last, so add the number of declarations to it.
    ///
    /// # Errors
    ///
    /// The first error of the sink.
    pub fn show_backwards<S: Sink>(&self, root: Node<'_>, sink: &mut S) -> Result<(), S::Error> {
        self.walk::<S, true>(root, sink)
    }

    #[inline(always)]
    fn walk<S: Sink, const BACKWARDS: bool>(&self, root: Node<'_>, sink: &mut S) -> Result<(), S::Error> {
        let stand_ins = Arena::new();
        let mut declarations = 0;
        let mut ancestors = Vec::with_capacity(32);
        let (mut head, mut next) = (self.head(root, &stand_ins), 0);
        sink.open(Key::Root, &head)?;
        loop {
            if next == head.len {
                sink.close(&head)?;
                let Some(parent) = ancestors.pop() else { return Ok(()) };
                (head, next) = parent;
                continue;
            }
            let (kind, index) = (head.node.kind(), if BACKWARDS { head.len - 1 - next } else { next });
            next += 1;
            let (key, stored) = if kind.is_list() {
                (Key::Index(index), index as usize)
            } else {
                let (field, origin) = self.layouts[kind as usize].child(index as usize);
                let Origin::Stored(stored) = origin else {
                    sink.scalar(Key::Field(field), made_up::<BACKWARDS>(origin, &mut declarations), None)?;
                    continue;
                };
                (Key::Field(field), stored.into())
            };
            let child: Child = head.node.children().nth(stored).unwrap_or_default();
            if let Some(node) = child.node() {
                ancestors.push((head, next));
                (head, next) = (self.head(node, &stand_ins), 0);
                sink.open(key, &head)?;
            } else {
                sink.scalar(key, child.value(), child.span())?;
            }
        }
    }

    #[inline(always)]
    fn head<'a>(&self, node: Node<'a>, stand_ins: &'a Arena) -> Head<'a> {
        let may_be_lowered = self.layouts[node.kind() as usize].may_be_lowered;
        let node = if may_be_lowered { self.lowered(node, stand_ins) } else { node };
        let kind = node.kind();
        let len =
            std::hint::select_unpredictable(kind.is_list(), node.children().len(), self.fields(kind).len());
        Head { node, kind_number: kind.number(self.numbering), flags: self.flags_of(node), len: len as u32 }
    }
}

/// A child that the tree does not store. Declarations are numbered as they end.
#[inline]
fn made_up<const BACKWARDS: bool>(origin: Origin, declarations: &mut i64) -> Value<'static> {
    match origin {
        Origin::DeclId => {
            *declarations += 1;
            Value::Int(if BACKWARDS { -*declarations } else { *declarations - 1 })
        }
        Origin::ClosureName => Value::Bytes(b"{closure}"),
        Origin::Null | Origin::Stored(_) => Value::Null,
    }
}

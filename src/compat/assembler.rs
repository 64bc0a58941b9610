//! The way back from php-ast's shape to the tree in the arena.

use super::{Key, View, is_placeholder};
use crate::ast::{
    Arena, Builder, Child, Field, Kind, NameKind, Node, Placeholder, StoredFlags, TreeError, Value,
};
use crate::source::Feature;

/// Takes in a tree in php-ast's shape, as a [`View`] shows it, and makes nodes of it.
///
/// It checks kinds, flags and keys. A child that is not given is null. Whether each child may stand
/// where it does is for the printer to say.
///
/// ```
/// use phast::compat::{Assembler, Key, View};
/// use phast::{AstVersion, Field, Kind, Release, Value};
///
/// let (arena, view) = (phast::Arena::new(), View::new(Release::Php82, AstVersion::new(90)?));
/// let mut assembler = Assembler::new(&arena, &view);
/// assembler.open(Key::Root);
/// assembler.scalar(Key::Field(Field::Expr), Value::Int(1));
/// assembler.close(Kind::Exit, 0, 1)?;
/// assert_eq!(phast::print_fragment(assembler.finish(), &Default::default())?, b"exit(1)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Assembler<'a, 'v> {
    arena: &'a Arena,
    view: &'v View,
    /// Each open node's key, and where its children start.
    open: Vec<(Key, usize)>,
    children: Vec<(Key, Child<'a>)>,
}

impl<'a, 'v> Assembler<'a, 'v> {
    /// `view` gives the AST version, and the release that numbers the flags.
    pub fn new(arena: &'a Arena, view: &'v View) -> Self {
        Self { arena, view, open: Vec::new(), children: Vec::new() }
    }

    /// A node begins. Its children follow, then [`close`](Self::close).
    pub fn open(&mut self, key: Key) {
        self.open.push((key, self.children.len()));
    }

    /// A child that is complete. Bytes are copied.
    ///
    /// # Panics
    ///
    /// For a node, which must come through [`open`](Self::open).
    pub fn scalar(&mut self, key: Key, value: Value<'_>) {
        let build = Builder::new(self.arena);
        let child = match value {
            Value::Null => Child::NULL,
            Value::Node(_) => panic!("a node is no scalar"),
            Value::Int(value) => build.int(value),
            Value::Float(value) => build.float(value),
            Value::Bytes(bytes) => build.string(bytes),
        };
        self.children.push((key, child));
    }

    /// What was opened last turns out to be a scalar.
    pub(crate) fn close_as_scalar(&mut self, value: Value<'_>) {
        let (key, first) = self.open.pop().unwrap_or((Key::Root, 0));
        self.children.truncate(first);
        self.scalar(key, value);
    }

    /// The last node that was opened ends. `flags` is php-ast's number.
    ///
    /// # Errors
    ///
    /// If a node of this kind cannot have these flags, or one of the keys.
    pub fn close(&mut self, kind: Kind, flags: i64, line: u32) -> Result<(), TreeError> {
        let &(key, first) = self.open.last().ok_or_else(|| self.error("no node is open"))?;
        let children = self.in_order(kind, &self.children[first..])?;
        let node = match children[..] {
            // php-ast wraps whatever stands before `::class` in a name, with that thing's own flags.
            [inner] if kind == Kind::Name && self.version() < 70 && inner.node().is_some() => inner,
            _ => self.raised(kind, self.stored_flags(kind, flags)?, line, &children),
        };
        self.open.pop();
        self.children.truncate(first);
        self.children.push((key, node));
        Ok(())
    }

    /// An error at the node that is open.
    pub fn error(&self, cause: impl Into<String>) -> TreeError {
        TreeError::new(self.open.iter().filter_map(|&(key, _)| spelled(key)).collect(), cause)
    }

    /// The root, or null if it has not been closed.
    pub fn finish(self) -> Child<'a> {
        self.children.last().filter(|_| self.open.is_empty()).map_or(Child::NULL, |&(_, root)| root)
    }

    fn version(&self) -> u32 {
        self.view.version().number()
    }

    fn stored_flags(&self, kind: Kind, flags: i64) -> Result<u16, TreeError> {
        let numbering = self.view.numbering();
        let stored = u32::try_from(flags).ok().and_then(|flags| kind.stored_flags(flags, numbering));
        stored.ok_or_else(|| self.error(format!("{kind} has no flags {flags} on PHP {numbering}")))
    }

    fn in_order(&self, kind: Kind, given: &[(Key, Child<'a>)]) -> Result<Vec<Child<'a>>, TreeError> {
        let mut children = vec![Child::NULL; kind.fields().len()];
        for &(key, child) in given {
            let stored = kind.fields().iter().position(|&field| key == Key::Field(field));
            match (key, stored) {
                (Key::Index(_), _) if kind.is_list() => children.push(child),
                (_, Some(index)) => children[index] = child,
                (Key::Field(field), None) if self.view.fields(kind).contains(&field) => {}
                _ => {
                    let keys: Vec<&str> = self.view.fields(kind).iter().map(|field| field.name()).collect();
                    let known =
                        if kind.is_list() { "numbered".into() } else { format!("[{}]", keys.join(", ")) };
                    let (key, version) = (spelled(key).unwrap_or_default(), self.version());
                    return Err(self.error(format!(
                        "{kind} has no child {key} in AST version {version}; its children are {known}"
                    )));
                }
            }
        }
        Ok(children)
    }

    /// Undoes what `lowering.rs` does for older versions.
    fn raised(&self, kind: Kind, flags: u16, line: u32, children: &[Child<'a>]) -> Child<'a> {
        let node =
            |kind, flags, children: &[Child<'a>]| Node::built(self.arena, kind, flags, line, children).into();
        match (kind, children) {
            (Kind::Exit | Kind::Clone, &[operand]) => {
                let name =
                    Builder::new(self.arena).name(if kind == Kind::Exit { "\\exit" } else { "\\clone" });
                let is_bare = operand.is_null() && self.view.release().has(Feature::ExitIsCall);
                let arguments = node(Kind::ArgList, 0, if is_bare { &[] } else { children });
                node(Kind::Call, 0, &[name, arguments])
            }
            (Kind::CallableConvert, &[arguments]) if arguments.is_null() => {
                let ellipsis = node(Kind::PlaceholderArg, Placeholder::Variadic.stored(), &[]);
                node(kind, flags, &[node(Kind::ArgList, 0, &[ellipsis])])
            }
            // phast 0.1 wrote a list with placeholders straight into its call.
            (_, &[ref before @ .., arguments])
                if kind != Kind::CallableConvert
                    && arguments.kind() == Some(Kind::ArgList)
                    && arguments.children().any(is_placeholder) =>
            {
                node(kind, flags, &[before, &[node(Kind::CallableConvert, 0, &[arguments])]].concat())
            }
            (Kind::PropDecl, _) if self.version() < 70 => {
                node(Kind::PropGroup, flags, &[Child::NULL, node(kind, 0, children), Child::NULL])
            }
            (Kind::ClassConstDecl, _) if self.version() < 80 => {
                node(Kind::ClassConstGroup, flags, &[node(kind, 0, children), Child::NULL, Child::NULL])
            }
            (Kind::ClassConst, &[class, name])
                if self.version() < 70
                    && name.bytes().is_some_and(|name| name.eq_ignore_ascii_case(b"class")) =>
            {
                node(Kind::ClassName, 0, &[self.without_backslash(class, line)])
            }
            _ => node(kind, flags, children),
        }
    }

    /// Before version 70, the name in `'\A'::class` keeps its backslash.
    fn without_backslash(&self, class: Child<'a>, line: u32) -> Child<'a> {
        match (class.kind(), class.child(Field::Name).bytes()) {
            (Some(Kind::Name), Some([b'\\', rest @ ..]))
                if self.view.release().has(Feature::ClassNameNode) =>
            {
                let flags = NameKind::FullyQualified.stored() | Node::LOST_BACKSLASH;
                Node::built(self.arena, Kind::Name, flags, line, &[Builder::new(self.arena).string(rest)])
                    .into()
            }
            _ => class,
        }
    }
}

fn spelled(key: Key) -> Option<String> {
    match key {
        Key::Root => None,
        Key::Index(index) => Some(index.to_string()),
        Key::Field(field) => Some(field.name().into()),
    }
}

impl std::fmt::Debug for Assembler<'_, '_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Assembler").field("depth", &self.open.len()).finish_non_exhaustive()
    }
}

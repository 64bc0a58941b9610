use super::raw::Word;
use super::{Arena, Child, Children, Field, FlagType, NameKind, Node, Syntax, TreeError, VarFlags};
use crate::source::Span;

/// Makes new nodes in an arena. Their children may be new too, or come from any parsed tree.
///
/// Nothing is checked here. [`Child::validate`] checks the types of children, and printing refuses all that PHP has
/// no source for.
///
/// ```
/// use phast::ast::{BinaryOp, Builder, Syntax};
///
/// let arena = phast::Arena::new();
/// let build = Builder::new(&arena);
/// let sum = build.node(Syntax::BinaryOp { flags: BinaryOp::Add, left: build.variable("a"), right: build.int(1) });
/// let product = build.node(Syntax::BinaryOp { flags: BinaryOp::Mul, left: sum, right: build.float(2.0) });
/// let call = build.call("round", [product]);
/// assert_eq!(phast::print_fragment(call, &Default::default())?, b"round(($a + 1) * 2.0)");
/// # Ok::<(), phast::TreeError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Builder<'a> {
    arena: &'a Arena,
}

impl<'a> Builder<'a> {
    /// A builder whose nodes live as long as the trees in `arena`.
    pub fn new(arena: &'a Arena) -> Self {
        Self { arena }
    }

    pub(crate) fn arena(self) -> &'a Arena {
        self.arena
    }

    /// A node of any kind: the reverse of [`Node::syntax`]. Its line is 0, and its span is empty.
    pub fn node(self, syntax: Syntax<'a>) -> Child<'a> {
        let (kind, flags, children) = syntax.into_parts();
        Node::built(self.arena, kind, flags, 0, &children).into()
    }

    /// The `items` of a list, as in `Syntax::StmtList { items }`.
    pub fn items(self, items: impl IntoIterator<Item = Child<'a>>) -> Children<'a> {
        Children::built(self.arena, items.into_iter())
    }

    /// A string, or the bare name of a variable, a member or a declaration.
    pub fn string(self, bytes: impl AsRef<[u8]>) -> Child<'a> {
        Child::from_bytes(self.arena, self.arena.bump.alloc_slice_copy(bytes.as_ref()), Span::default())
    }

    /// An integer.
    pub fn int(self, value: i64) -> Child<'a> {
        Child::from_word(Word::int(self.arena, value, Span::default()))
    }

    /// A float.
    pub fn float(self, value: f64) -> Child<'a> {
        Child::from_word(Word::float(self.arena, value, Span::default()))
    }

    /// The name of a class, a function or a constant, as PHP spells it: `A\B`, `\A` or `namespace\A`.
    pub fn name(self, name: impl AsRef<[u8]>) -> Child<'a> {
        const RELATIVE: &[u8] = b"namespace\\";
        let name = name.as_ref();
        let (flags, name) = match (name, name.split_at_checked(RELATIVE.len())) {
            ([b'\\', rest @ ..], _) => (NameKind::FullyQualified, rest),
            (_, Some((start, rest))) if start.eq_ignore_ascii_case(RELATIVE) => (NameKind::Relative, rest),
            _ => (NameKind::NotFullyQualified, name),
        };
        self.node(Syntax::Name { flags, name: self.string(name) })
    }

    /// A variable. Its name has no `$`.
    pub fn variable(self, name: impl AsRef<[u8]>) -> Child<'a> {
        self.node(Syntax::Var { flags: VarFlags::empty(), name: self.string(name) })
    }

    /// A constant, such as `true` or `PHP_EOL`.
    pub fn constant(self, name: impl AsRef<[u8]>) -> Child<'a> {
        self.node(Syntax::Const { name: self.name(name) })
    }

    /// The arguments of a call.
    pub fn arguments(self, arguments: impl IntoIterator<Item = Child<'a>>) -> Child<'a> {
        self.node(Syntax::ArgList { items: self.items(arguments) })
    }

    /// A call of a function by its name.
    pub fn call(self, name: impl AsRef<[u8]>, arguments: impl IntoIterator<Item = Child<'a>>) -> Child<'a> {
        self.node(Syntax::Call { expr: self.name(name), args: self.arguments(arguments) })
    }
}

impl<'a> Node<'a> {
    /// This node with one child changed, for [`Builder::node`] to make. More changes can follow.
    ///
    /// ```
    /// use phast::ast::{Field, Modifiers, Syntax, TypeKind};
    ///
    /// let arena = phast::Arena::new();
    /// let tree = phast::parse(&arena, b"<?php class A { private function f($a) {} }", &Default::default())?;
    /// let method = tree.root().descendants().find_map(phast::typed::Method::cast).unwrap();
    ///
    /// let build = phast::Builder::new(&arena);
    /// let void = build.node(Syntax::Type { flags: TypeKind::Void });
    /// let copy = build.node(method.with(Field::ReturnType, void)?.with_flags(Modifiers::PUBLIC)?);
    /// assert_eq!(phast::print_fragment(copy, &Default::default())?, b"public function f($a): void {}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If this kind of node has no such child.
    pub fn with(self, field: Field, child: impl Into<Child<'a>>) -> Result<Syntax<'a>, TreeError> {
        self.syntax().with(field, child)
    }

    /// This node with other flags, as for [`with`](Self::with).
    ///
    /// # Errors
    ///
    /// If this kind of node has no flags of that type.
    pub fn with_flags(self, flags: impl FlagType) -> Result<Syntax<'a>, TreeError> {
        self.syntax().with_flags(flags)
    }
}

impl<'a> Syntax<'a> {
    /// As [`Node::with`].
    ///
    /// # Errors
    ///
    /// If this kind of node has no such child.
    pub fn with(mut self, field: Field, child: impl Into<Child<'a>>) -> Result<Self, TreeError> {
        let index = self.kind().index_of(field).ok_or_else(|| self.lacks("child", field.name()))?;
        *self.children_mut()[index] = child.into();
        Ok(self)
    }

    /// As [`Node::with_flags`].
    ///
    /// # Errors
    ///
    /// If this kind of node has no flags of that type.
    pub fn with_flags<F: FlagType>(mut self, flags: F) -> Result<Self, TreeError> {
        if self.kind().flag_type_name() != Some(F::TABLE.type_name) {
            return Err(self.lacks("flags of the type", F::TABLE.type_name));
        }
        self.set_stored_flags(flags.stored());
        Ok(self)
    }

    /// A list with other items, which [`Builder::items`] makes.
    ///
    /// # Errors
    ///
    /// If this kind of node is no list.
    pub fn with_items(mut self, items: Children<'a>) -> Result<Self, TreeError> {
        let error = self.lacks("list of", "items");
        *self.items_mut().ok_or(error)? = items;
        Ok(self)
    }

    fn lacks(&self, part: &str, name: &str) -> TreeError {
        TreeError::new(Vec::new(), format!("{} has no {part} {name}", self.kind()))
    }
}

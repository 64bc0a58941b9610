//! Resolves the names of classes, functions and constants through namespaces and `use`.
//!
//! ```
//! use phast::names::Names;
//!
//! let arena = phast::Arena::new();
//! let source = br"<?php namespace App; use Lib\Db; new db(strlen('a'));";
//! let tree = phast::parse(&arena, source, &Default::default())?;
//! let names: Vec<_> = Names::new(&tree).iter().map(|(_, name)| name).collect();
//! assert_eq!(names[0].full.to_string(), r"Lib\Db");
//! assert_eq!(names[1].full.to_string(), r"App\strlen");
//! assert_eq!(names[1].fallback, Some(&b"strlen"[..]));
//! # Ok::<(), phast::SyntaxError>(())
//! ```

mod name;
mod scope;

pub(crate) use name::{Caseless, is_literal, last_part};
pub use name::{FullName, Resolved, Symbol};
use scope::Scope;

use crate::ast::typed::{Name, Namespace};
use crate::ast::{Field, Kind, NameKind, Node, Tree};

/// The namespaces and imports of one file. Making it reads only the top-level statements.
#[derive(Clone, Debug)]
pub struct Names<'a> {
    root: Node<'a>,
    /// In the order of the source, the global one first.
    scopes: Vec<Scope<'a>>,
}

impl<'a> Names<'a> {
    /// Collects the namespaces and imports of `tree`.
    pub fn new(tree: &Tree<'a>) -> Self {
        let mut scopes = Vec::new();
        let mut scope = Scope::new(0, b"");
        for statement in tree.root().nodes() {
            if let Some(namespace) = Namespace::cast(statement) {
                let next = Scope::new(statement.span().start, namespace.name().unwrap_or_default());
                scopes.push(std::mem::replace(&mut scope, next));
                let body = namespace.stmts().into_iter().flatten();
                body.filter_map(|inner| inner.node()).for_each(|inner| scope.import(inner));
                if namespace.stmts().is_some() {
                    scopes.push(std::mem::replace(&mut scope, Scope::new(statement.span().end, b"")));
                }
            } else {
                scope.import(statement);
            }
        }
        scopes.push(scope);
        Self { root: tree.root(), scopes }
    }

    /// Every name and every named class, function and constant that is declared, parents first.
    ///
    /// The node is a [`Kind::Name`], or a [`Kind::Class`], [`Kind::FuncDecl`] or [`Kind::ConstElem`].
    pub fn iter(&self) -> impl Iterator<Item = (Node<'a>, Resolved<'a>)> {
        let mut pending = Vec::with_capacity(64);
        pending.push((self.root, Kind::StmtList));
        std::iter::from_fn(move || {
            loop {
                let (node, parent) = pending.pop()?;
                // The list in `declare(...)` has the kind of a list of constants, and declares none.
                let is_directive = parent == Kind::Declare && node.kind() == Kind::ConstDecl;
                let kind = if is_directive { parent } else { node.kind() };
                for child in node.nodes().rev() {
                    pending.push((child, kind));
                }
                let resolved = match (kind, parent) {
                    (Kind::Name, Kind::Call) => self.resolve(node, Symbol::Function),
                    (Kind::Name, Kind::Const) => self.resolve(node, Symbol::Constant),
                    (Kind::Name, _) => self.resolve(node, Symbol::Class),
                    (Kind::Class | Kind::FuncDecl, _) | (Kind::ConstElem, Kind::ConstDecl) => {
                        self.declared(node)
                    }
                    _ => continue,
                };
                if let Some(resolved) = resolved {
                    return Some((node, resolved));
                }
            }
        })
    }

    /// What a [`Kind::Name`] of this tree stands for, as the name of a `symbol`. Other nodes give `None`.
    #[inline]
    pub fn resolve(&self, name: Node<'a>, symbol: Symbol) -> Option<Resolved<'a>> {
        let qualification = Name::cast(name)?.flags();
        let (text, offset) = (name.child(Field::Name).bytes()?, name.span().start);
        Some(self.scope_at(offset).resolve(text, qualification, symbol, offset))
    }

    /// The same for a name without a backslash that has no node.
    pub(crate) fn resolve_text(&self, text: &'a [u8], symbol: Symbol, offset: u32) -> Resolved<'a> {
        self.scope_at(offset).resolve(text, NameKind::NotFullyQualified, symbol, offset)
    }

    /// What `alias` stands for at `offset`, and the first item of a `use` that says so.
    pub(crate) fn import(
        &self,
        alias: &[u8],
        symbol: Symbol,
        offset: u32,
    ) -> Option<(FullName<'a>, Node<'a>)> {
        let import = self.scope_at(offset).import_of(alias, symbol, offset)?;
        Some((FullName::new([import.prefix, import.item.name(), b""]), *import.item))
    }

    /// The name under which a `use` before `offset` imports `full_name`.
    pub(crate) fn alias_of(&self, full_name: &[u8], symbol: Symbol, offset: u32) -> Option<&'a [u8]> {
        let scope = self.scope_at(offset);
        let means_it = |alias: &&'a [u8]| {
            scope.import_of(alias, symbol, offset).is_some()
                && self.resolve_text(alias, symbol, offset).may_be(full_name)
        };
        scope.aliases(symbol).into_iter().filter(means_it).min()
    }

    /// The namespace that holds the byte at `offset`. The global one is empty.
    pub fn namespace_at(&self, offset: u32) -> &'a [u8] {
        self.scope_at(offset).namespace
    }

    /// The full name of a class, function or constant that is not anonymous and not a member.
    pub(crate) fn declared(&self, declaration: Node<'a>) -> Option<Resolved<'a>> {
        let symbol = match declaration.kind() {
            Kind::Class => Symbol::Class,
            Kind::FuncDecl => Symbol::Function,
            _ => Symbol::Constant,
        };
        let name = declaration.child(Field::Name).bytes()?;
        let full = FullName::new([self.namespace_at(declaration.span().start), b"", name]);
        Some(Resolved { symbol, full, fallback: None })
    }

    #[inline]
    fn scope_at(&self, offset: u32) -> &Scope<'a> {
        &self.scopes[self.scopes.partition_point(|scope| scope.start <= offset) - 1]
    }
}

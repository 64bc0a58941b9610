//! One namespace with its imports, and PHP's rules for a name in it.

use foldhash::HashMap;

use super::name::{Caseless, FullName, Resolved, Symbol, is_literal, is_relative_class, last_part};
use crate::ast::typed::{Typed, UseElem};
use crate::ast::{NameKind, Node, UseKind};

#[derive(Clone, Debug, Default)]
pub(super) struct Scope<'a> {
    /// The offset at which the namespace begins.
    pub start: u32,
    pub namespace: &'a [u8],
    classes: HashMap<Caseless<'a>, Import<'a>>,
    functions: HashMap<Caseless<'a>, Import<'a>>,
    constants: HashMap<&'a [u8], Import<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Import<'a> {
    /// An import holds only for the code after it.
    start: u32,
    pub prefix: &'a [u8],
    pub item: UseElem<'a>,
}

impl<'a> Scope<'a> {
    pub fn new(start: u32, namespace: &'a [u8]) -> Self {
        Self { start, namespace, ..Self::default() }
    }

    /// Takes in a statement, if it is a `use`.
    pub fn import(&mut self, statement: Node<'a>) {
        let (shared_kind, prefix, items) = match statement.typed() {
            Typed::Use(list) => (list.flags(), &b""[..], list.items()),
            Typed::GroupUse(group) => (group.flags(), group.prefix(), group.uses()),
            _ => return,
        };
        for item in items {
            let alias = item.alias().unwrap_or_else(|| last_part(item.name()));
            let import = Import { start: statement.span().start, prefix, item };
            match if item.flags() == UseKind::Unstated { shared_kind } else { item.flags() } {
                UseKind::Function => self.functions.entry(Caseless(alias)).or_insert(import),
                UseKind::Const => self.constants.entry(alias).or_insert(import),
                _ => self.classes.entry(Caseless(alias)).or_insert(import),
            };
        }
    }

    pub fn aliases(&self, symbol: Symbol) -> Vec<&'a [u8]> {
        match symbol {
            Symbol::Class => self.classes.keys().map(|alias| alias.0).collect(),
            Symbol::Function => self.functions.keys().map(|alias| alias.0).collect(),
            Symbol::Constant => self.constants.keys().copied().collect(),
        }
    }

    #[inline]
    pub fn import_of(&self, alias: &[u8], symbol: Symbol, offset: u32) -> Option<Import<'a>> {
        let import = match symbol {
            Symbol::Class => self.classes.get(&Caseless(alias)).copied(),
            Symbol::Function => self.functions.get(&Caseless(alias)).copied(),
            Symbol::Constant => self.constants.get(alias).copied(),
        };
        import.filter(|import| import.start <= offset)
    }

    #[inline]
    pub fn resolve(
        &self,
        text: &'a [u8],
        qualification: NameKind,
        symbol: Symbol,
        offset: u32,
    ) -> Resolved<'a> {
        let certain = |full| Resolved { symbol, full, fallback: None };
        let in_namespace = FullName::new([self.namespace, b"", text]);
        match qualification {
            NameKind::FullyQualified => return certain(text.into()),
            NameKind::Relative => return certain(in_namespace),
            NameKind::NotFullyQualified => {}
        }
        let separator = memchr::memchr(b'\\', text);
        let (import, rest) = match (separator, symbol) {
            (Some(at), _) => (self.import_of(&text[..at], Symbol::Class, offset), &text[at + 1..]),
            (None, Symbol::Class) if is_relative_class(text) => return certain(text.into()),
            (None, _) => (self.import_of(text, symbol, offset), &b""[..]),
        };
        match import {
            Some(import) => certain(FullName::new([import.prefix, import.item.name(), rest])),
            None if separator.is_some() || symbol == Symbol::Class || self.namespace.is_empty() => {
                certain(in_namespace)
            }
            None if symbol == Symbol::Constant && is_literal(text) => certain(text.into()),
            None => Resolved { symbol, full: in_namespace, fallback: Some(text) },
        }
    }
}

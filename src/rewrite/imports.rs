//! Adds `use` statements.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::Rewrite;
use super::edit::{Action, Edit};
use super::text::span_of;
use crate::ast::{Arena, Builder, Child, Field, Kind, NameKind, Node, Syntax, Tree, UseKind};
use crate::names::{Names, Symbol, last_part};

#[derive(Default)]
pub(super) struct Imports<'a> {
    file: Option<File<'a>>,
    /// By where their namespace starts, their sort and their name in lower case.
    added: BTreeMap<(u32, u8, Vec<u8>), Import<'a>>,
}

struct File<'a> {
    names: Names<'a>,
    /// What the names that the file declares, or uses without a backslash first, stand for: each with its first part
    /// in lower case. An import must not change that.
    meanings: HashSet<(Symbol, Vec<u8>, u32, Vec<u8>)>,
}

struct Import<'a> {
    name: &'a [u8],
    symbol: Symbol,
    neighbour: Child<'a>,
    is_after: bool,
}

fn use_kind(symbol: Symbol) -> UseKind {
    match symbol {
        Symbol::Class => UseKind::Normal,
        Symbol::Function => UseKind::Function,
        Symbol::Constant => UseKind::Const,
    }
}

/// Where the namespace around `offset` starts, and its statements.
fn namespace_at<'a>(tree: &Tree<'a>, offset: u32) -> (u32, Vec<Child<'a>>) {
    let is_namespace = |item: &Child<'_>| item.kind() == Some(Kind::Namespace);
    let all = Vec::from_iter(tree.root().children());
    let own = all.iter().rposition(|item| is_namespace(item) && span_of(*item).start <= offset);
    let rest = || {
        all[own.map_or(0, |own| own + 1)..].iter().copied().take_while(|item| !is_namespace(item)).collect()
    };
    let body = own.map(|own| all[own].child(Field::Stmts)).filter(|body| !body.is_null());
    (own.map_or(0, |own| span_of(all[own]).start), body.map_or_else(rest, |body| body.children().collect()))
}

/// What sorts the statement among the imports, if it is one.
fn order_of(statement: Child<'_>) -> Option<(u8, Vec<u8>)> {
    let name = match statement.kind()? {
        Kind::Use => statement.children().next()?.child(Field::Name),
        Kind::GroupUse => statement.child(Field::Prefix),
        _ => return None,
    };
    Some(order(statement.node()?.flags()?, name.bytes()?))
}

fn order(kind: UseKind, name: &[u8]) -> (u8, Vec<u8>) {
    let key = name.iter().map(|&byte| if byte == b'\\' { b' ' } else { byte.to_ascii_lowercase() });
    ((kind as u8).max(UseKind::Normal as u8), key.collect())
}

impl<'a> File<'a> {
    fn new(tree: &Tree<'a>) -> Self {
        let names = Names::new(tree);
        let starts = Vec::from_iter(
            tree.root().nodes().filter(|it| it.kind() == Kind::Namespace).map(|it| it.span().start),
        );
        let meaning = |(node, resolved): (Node<'a>, crate::names::Resolved<'a>)| {
            let text = node
                .child(Field::Name)
                .bytes()
                .filter(|_| node.flags().is_none_or(|it: NameKind| it == NameKind::NotFullyQualified))?;
            let first = text.split(|&byte| byte == b'\\').next()?;
            let (mut full, rest) = (resolved.full.to_vec(), text.len() - first.len());
            full.truncate(full.len() - rest);
            let scope = starts.iter().copied().rfind(|&start| start <= node.span().start).unwrap_or(0);
            let symbol = if rest > 0 { Symbol::Class } else { resolved.symbol };
            Some((
                symbol,
                first.to_ascii_lowercase(),
                scope,
                resolved.fallback.unwrap_or(&full).to_ascii_lowercase(),
            ))
        };
        let meanings = names.iter().filter_map(meaning).collect();
        Self { names, meanings }
    }
}

impl<'a> Rewrite<'a, '_> {
    /// Imports a class, a function or a constant into the namespace of `at`, and gives the name to write there.
    ///
    /// The `use` goes among the others in alphabetical order. None is added if the file has one, or needs none. If the
    /// short name means something else there, the result is the fully qualified name.
    pub fn add_import(
        &mut self,
        at: impl Into<Child<'a>>,
        symbol: Symbol,
        full_name: impl AsRef<[u8]>,
    ) -> Child<'a> {
        let (build, offset, full_name) =
            (Builder::new(self.arena), span_of(at.into()).start, full_name.as_ref());
        let name: &'a [u8] =
            self.arena.bump.alloc_slice_copy(full_name.strip_prefix(b"\\").unwrap_or(full_name));
        let (short, qualified) = (last_part(name), build.name([b"\\", name].concat()));
        let file = self.imports.file.get_or_insert_with(|| File::new(self.tree));
        if let Some(alias) = file.names.alias_of(name, symbol, offset) {
            return build.name(alias);
        }
        let ((scope, statements), (sort, key)) =
            (namespace_at(self.tree, offset), order(use_kind(symbol), name));
        let (lower, lower_short) = (name.to_ascii_lowercase(), short.to_ascii_lowercase());
        let is_taken = file
            .names
            .import(short, symbol, span_of(statements.last().copied().unwrap_or_default()).start)
            .is_some()
            || file
                .meanings
                .iter()
                .any(|it| (it.0, &it.1, it.2) == (symbol, &lower_short, scope) && it.3 != lower)
            || self.imports.added.iter().any(|(other, import)| {
                (other.0, other.1) == (scope, sort)
                    && other.2 != key
                    && last_part(import.name).eq_ignore_ascii_case(short)
            });
        if is_taken {
            return qualified;
        }
        if file.names.resolve_text(short, symbol, offset).full.to_vec().eq_ignore_ascii_case(name) {
            return build.name(short);
        }
        // An import holds only for the code after it.
        let above = statements.iter().copied().filter(|item| span_of(*item).end <= offset);
        let imports = Vec::from_iter(above.filter_map(|item| Some((item, order_of(item)?))));
        let is_code = |item: &Child<'a>| item.kind() != Some(Kind::Declare) && span_of(*item).start > 0;
        let neighbour =
            match (imports.iter().rfind(|(_, order)| (order.0, &order.1) < (sort, &key)), imports.first()) {
                (Some((earlier, _)), _) => Some((*earlier, true)),
                (None, Some((first, _))) => Some((*first, false)),
                (None, None) => statements
                    .iter()
                    .copied()
                    .find(is_code)
                    .map(|first| (first, false))
                    .filter(|it| span_of(it.0).start <= offset),
            };
        let Some((neighbour, is_after)) = neighbour else { return qualified };
        self.imports.added.entry((scope, sort, key)).or_insert(Import { name, symbol, neighbour, is_after });
        build.name(short)
    }
}

impl<'a> Imports<'a> {
    pub fn is_empty(&self) -> bool {
        self.added.is_empty()
    }

    pub fn edits(&self, arena: &'a Arena) -> Vec<Edit<'a>> {
        let build = Builder::new(arena);
        let edit = |import: &Import<'a>| {
            let item = build.node(Syntax::UseElem {
                flags: UseKind::Unstated,
                name: build.string(import.name),
                alias: Child::NULL,
            });
            let statement =
                build.node(Syntax::Use { flags: use_kind(import.symbol), items: build.items([item]) });
            Edit {
                target: import.neighbour,
                action: if import.is_after {
                    Action::InsertAfter(statement)
                } else {
                    Action::InsertBefore(statement)
                },
            }
        };
        self.added.values().map(edit).collect()
    }
}

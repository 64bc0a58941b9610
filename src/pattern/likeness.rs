//! Whether two nodes mean the same, as far as they themselves go.

use std::cell::OnceCell;

use super::captures::variable_name;
use crate::ast::{ArraySyntax, Child, Field, Kind, Modifiers, NameKind, Node, StoredFlags, Tree, Value};
use crate::names::{Names, Resolved, Symbol};

/// What a child is to its parent.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// A name is that of a class here.
    Any,
    Function,
    Constant,
    /// A bare name in which PHP ignores the case of letters.
    Caseless,
    DocComment,
}

impl Role {
    pub fn of(parent: Node<'_>, index: usize) -> Self {
        use Kind::*;
        match (parent.kind(), parent.kind().fields().get(index)) {
            (_, Some(Field::DocComment)) => Self::DocComment,
            (Call, Some(Field::Expr)) => Self::Function,
            (Const, _) => Self::Constant,
            (_, Some(Field::Method | Field::Prefix | Field::Alias)) => Self::Caseless,
            (FuncDecl | Method | Class | PropertyHook | Namespace | UseElem, Some(Field::Name)) => {
                Self::Caseless
            }
            _ => Self::Any,
        }
    }

    pub fn symbol(self) -> Symbol {
        match self {
            Self::Function => Symbol::Function,
            Self::Constant => Symbol::Constant,
            _ => Symbol::Class,
        }
    }
}

/// Whether the call is how php-ast shows `exit`, `die` or `clone`.
pub(super) fn is_keyword_call(call: Child<'_>) -> bool {
    let name = call.child(Field::Expr);
    name.node().and_then(Node::flags) == Some(NameKind::FullyQualified)
        && name.text().first().is_some_and(u8::is_ascii_alphabetic)
}

/// A file's names. They are collected only when a candidate gets that far.
pub(super) struct Scopes<'a, 't> {
    tree: &'t Tree<'a>,
    names: OnceCell<Names<'a>>,
    /// The functions and constants that it declares unconditionally.
    declared: OnceCell<Vec<Resolved<'a>>>,
}

impl<'a, 't> Scopes<'a, 't> {
    pub fn new(tree: &'t Tree<'a>) -> Self {
        Self { tree, names: OnceCell::new(), declared: OnceCell::new() }
    }

    pub fn names(&self) -> &Names<'a> {
        self.names.get_or_init(|| Names::new(self.tree))
    }

    /// Whether a name of the file may stand for `full_name`.
    pub fn means(&self, name: Node<'a>, symbol: Symbol, full_name: &[u8]) -> bool {
        let Some(resolved) = self.names().resolve(name, symbol).filter(|it| it.may_be(full_name)) else {
            return false;
        };
        resolved.fallback.is_none() || full_name.contains(&b'\\') || !self.declares(resolved)
    }

    fn declares(&self, wanted: Resolved<'a>) -> bool {
        let declared = self.declared.get_or_init(|| {
            let inner = |node: Node<'a>| {
                node.child(Field::Stmts)
                    .children()
                    .filter(move |_| node.kind() == Kind::Namespace)
                    .filter_map(Child::node)
            };
            let statements = self.tree.root().nodes().flat_map(|node| inner(node).chain([node]));
            let items = statements.flat_map(|it| {
                it.nodes()
                    .filter(move |_| it.kind() == Kind::ConstDecl)
                    .chain((it.kind() == Kind::FuncDecl).then_some(it))
            });
            items.filter_map(|item| self.names().declared(item)).collect()
        });
        declared.iter().any(|it| it.symbol == wanted.symbol && it.may_be(wanted.full.to_vec()))
    }

    /// Whether two parts of the file are equal trees.
    pub fn are_equal(&self, first: Child<'a>, second: Child<'a>, role: Role, steps: &mut usize) -> bool {
        // A parameter is captured whole, and then used by its name.
        if let Some((first, second)) =
            variable_name(first).zip(variable_name(second)).filter(|_| first.kind() != second.kind())
        {
            return first == second;
        }
        let mut pending = vec![(first, second, role)];
        while let Some((first, second, role)) = pending.pop() {
            *steps += 1;
            let agree = match (first.node_of(Kind::Name), second.node_of(Kind::Name)) {
                (Some(first), Some(second)) => {
                    let resolved = self.names().resolve(first, role.symbol());
                    resolved.is_some_and(|it| {
                        [Some(it.full.to_vec()), it.fallback.map(Vec::from)]
                            .iter()
                            .flatten()
                            .any(|name| self.means(second, role.symbol(), name))
                    })
                }
                _ => are_alike(first, second, role) && first.children().len() == second.children().len(),
            };
            if !agree {
                return false;
            }
            if let Some(parent) = first.node().filter(|it| it.kind() != Kind::Name) {
                pending.extend(
                    first
                        .children()
                        .zip(second.children())
                        .enumerate()
                        .map(|(index, (a, b))| (a, b, Role::of(parent, index))),
                );
            }
        }
        true
    }
}

/// Compares two scalars, or the kinds and flags of two nodes.
#[inline]
pub(super) fn are_alike(first: Child<'_>, second: Child<'_>, role: Role) -> bool {
    match (first.value(), second.value()) {
        _ if role == Role::DocComment => true,
        (Value::Node(first), Value::Node(second)) => {
            first.kind() == second.kind() && flags_agree(first, second)
        }
        (Value::Bytes(first), Value::Bytes(second)) if role == Role::Caseless => {
            first.eq_ignore_ascii_case(second)
        }
        (Value::Bytes(first), Value::Bytes(second)) => first == second,
        (Value::Int(first), Value::Int(second)) => first == second,
        (Value::Float(first), Value::Float(second)) => first == second,
        (Value::Null, Value::Null) => true,
        _ => false,
    }
}

fn flags_agree(first: Node<'_>, second: Node<'_>) -> bool {
    use Kind::*;
    let (first, second, kind) = (first.stored_flags(), second.stored_flags(), first.kind());
    match kind {
        // These flags only say how the code is written.
        Conditional | StaticProp | Var | Dim | SwitchCase => true,
        Array => {
            [first.min(second), first.max(second)] != [ArraySyntax::List.stored(), ArraySyntax::Long.stored()]
        }
        FuncDecl | Method | Closure | ArrowFunc | PropertyHook => {
            (first ^ second) & !Modifiers::GENERATOR.stored() == 0
        }
        _ => first == second,
    }
}

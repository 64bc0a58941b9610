//! One call to a [`Rewrite`](super::Rewrite), and how an error names it.

use crate::ast::{Child, Field, Node, TreeError};
use crate::scanner::line_breaks;
use crate::source::Span;

#[derive(Clone, Copy)]
pub(super) struct Edit<'a> {
    pub target: Child<'a>,
    pub action: Action<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Action<'a> {
    Replace(Child<'a>),
    Remove,
    InsertBefore(Child<'a>),
    InsertAfter(Child<'a>),
    Append(Child<'a>),
    Set(Field, Child<'a>),
    /// Nothing if the node has no flags of the type that was given.
    SetFlags(Option<u16>),
    ReplaceText(Span, &'a [u8]),
}

/// Tells a child of the tree from all others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Id<'a> {
    Node(Node<'a>),
    Scalar(Span),
}

impl<'a> Id<'a> {
    /// A child that was built, or is from another source, has none.
    pub fn of(child: Child<'a>, source: &[u8]) -> Option<Self> {
        let id = || child.node().map(Self::Node).or_else(|| child.span().map(Self::Scalar));
        std::ptr::eq(child.source(), source).then(id)?
    }

    pub fn span(self) -> Span {
        match self {
            Self::Node(node) => node.span(),
            Self::Scalar(span) => span,
        }
    }
}

impl<'a> Edit<'a> {
    /// What the edit puts in.
    pub fn content(&self) -> Child<'a> {
        use Action::*;
        match self.action {
            Replace(new) | InsertBefore(new) | InsertAfter(new) | Append(new) | Set(_, new) => new,
            Remove | SetFlags(_) | ReplaceText(..) => Child::NULL,
        }
    }

    pub fn span(&self) -> Span {
        if let Action::ReplaceText(span, _) = self.action {
            span
        } else {
            self.target.span().unwrap_or_default()
        }
    }

    /// As in "edit 2 (remove AST_CALL on line 7)".
    pub fn describe(&self, index: usize, source: &[u8]) -> String {
        let target = self.target.description();
        let what = match self.action {
            Action::Replace(_) => format!("replace {target}"),
            Action::Remove => format!("remove {target}"),
            Action::InsertBefore(_) => format!("insert before {target}"),
            Action::InsertAfter(_) => format!("insert after {target}"),
            Action::Append(_) => format!("append to {target}"),
            Action::Set(field, _) => format!("set {} of {target}", field.name()),
            Action::SetFlags(_) => format!("set the flags of {target}"),
            Action::ReplaceText(..) => "replace text".into(),
        };
        let line = 1 + line_breaks(source.get(..self.span().start as usize).unwrap_or(source));
        format!("edit {} ({what} on line {line})", index + 1)
    }
}

pub(super) fn conflict(edits: &[Edit<'_>], source: &[u8], mut indexes: [usize; 2]) -> TreeError {
    indexes.sort_unstable();
    let [first, second] = indexes.map(|index| edits[index].describe(index, source));
    let error = TreeError::new(Vec::new(), format!("{first} and {second} cannot both hold"));
    TreeError { conflict: Some(indexes.map(|index| index + 1)), ..error }
}

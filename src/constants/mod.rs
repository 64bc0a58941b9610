//! The value of a constant expression, as PHP's compiler works it out.
//!
//! ```
//! use phast::constants::{Constant, value_of};
//! use phast::names::Names;
//!
//! let arena = phast::Arena::new();
//! let tree = phast::parse(&arena, b"<?php 60 * 60 | E_ERROR; 1 / 0;", &Default::default())?;
//! let names = Names::new(&tree);
//! let values: Vec<_> = tree.root().children().map(|it| value_of(&arena, &tree, &names, it)).collect();
//! assert!(matches!(values[..], [Some(Constant::Int(3601)), None]));
//! # Ok::<(), phast::SyntaxError>(())
//! ```

mod fold;
mod numeric;
mod operators;
mod value;

pub(crate) use fold::{Folder, Folding, Replacement};
pub(crate) use numeric::numeric_string;
pub(crate) use operators::Operators;
pub use value::{Array, Constant, Key, Text};

use crate::ast::typed::{NameOrExpr, Typed};
use crate::ast::{Arena, Child, MagicConst, Node, Tree};
use crate::built_ins;
use crate::names::{Names, Resolved, Symbol};
use crate::source::{Message, Options, Precision, Span, Tracked};

/// The value of an expression in `tree`, if the expression alone decides it.
///
/// It may have literals, arrays, operators, PHP's own constants, `A::class`, `__LINE__` and `__NAMESPACE__`. There
/// is no value if PHP would warn or throw, or if it depends on the machine, as for `PHP_OS`.
pub fn value_of<'a>(
    arena: &'a Arena,
    tree: &Tree<'a>,
    names: &Names<'a>,
    expression: impl Into<Child<'a>>,
) -> Option<Constant<'a>> {
    Standalone::new(arena, names, tree.options()).quietly(|folder| folder.fold(expression))
}

/// `true`, `false` or `null`.
#[inline]
pub(crate) fn literal_constant(name: &[u8]) -> Option<Constant<'static>> {
    let literals =
        [("true", Constant::Bool(true)), ("false", Constant::Bool(false)), ("null", Constant::Null)];
    literals.into_iter().find(|(word, _)| name.eq_ignore_ascii_case(word.as_bytes())).map(|(_, value)| value)
}

/// The value of one of PHP's own constants, and whether it depends on the machine.
pub(crate) fn built_in_constant(
    name: Resolved<'_>,
    release: Tracked<'_>,
) -> Option<(Constant<'static>, bool)> {
    let name = name.full.as_one_piece()?;
    literal_constant(name).map(|value| (value, false)).or_else(|| {
        let [_, value, varies] = built_ins::constant(name, release)?.first();
        Some((Constant::of_table(value)?, !varies.is_empty()))
    })
}

/// Folds without knowing the function or the class around the expression.
pub(crate) struct Standalone<'a, 'n> {
    arena: &'a Arena,
    names: &'n Names<'a>,
    options: Options,
    folding: Folding<'a>,
    is_faulty: bool,
}

impl<'a, 'n> Standalone<'a, 'n> {
    pub fn new(arena: &'a Arena, names: &'n Names<'a>, options: Options) -> Self {
        Self { arena, names, options, folding: Folding::default(), is_faulty: false }
    }

    /// What `work` gives, unless PHP would warn or throw on the way.
    pub fn quietly(&mut self, work: impl FnOnce(&mut Self) -> Option<Constant<'a>>) -> Option<Constant<'a>> {
        self.is_faulty = false;
        work(self).filter(|_| !self.is_faulty)
    }
}

impl<'a> Folder<'a> for Standalone<'a, '_> {
    fn release(&self) -> Tracked<'a> {
        self.options.release.into()
    }

    fn precision(&self) -> Precision {
        Precision(self.options.precision)
    }

    fn arena(&self) -> &'a Arena {
        self.arena
    }

    fn folding(&mut self) -> &mut Folding<'a> {
        &mut self.folding
    }

    fn report(&mut self, _: Message, _: Span) {
        self.is_faulty = true;
    }

    fn named_constant(&mut self, node: Node<'a>) -> Option<Constant<'a>> {
        match node.typed() {
            Typed::Const(constant) => {
                let (value, varies) = built_in_constant(
                    self.names.resolve(*constant.name(), Symbol::Constant)?,
                    self.release(),
                )?;
                (!varies).then_some(value)
            }
            Typed::ClassName(fetch) => {
                let NameOrExpr::Name(class) = fetch.class() else { return None };
                let name =
                    self.names.resolve(*class, Symbol::Class).filter(|name| !name.is_relative_class())?;
                Some(name.full.in_arena(self.arena).into())
            }
            Typed::MagicConst(magic) if magic.flags() == MagicConst::Line => {
                Some(Constant::Int(node.line().into()))
            }
            Typed::MagicConst(magic) if magic.flags() == MagicConst::Namespace => {
                Some(self.names.namespace_at(node.span().start).into())
            }
            _ => None,
        }
    }
}

//! Prints one node with holes for its children. The rewriter learns all of PHP's spelling from these.

use std::ops::Range;

use super::Printer;
use super::checked::Failure;
use super::context::Context;
use super::operators::{Fixity, is_parenthesized};
use crate::ast::{BinaryOp, Child, Node};
use crate::source::Options;

/// A child that is left out of a [`Sketch`].
#[derive(Clone, Copy)]
pub(crate) struct Hole<'a> {
    pub child: Child<'a>,
    pub context: Context,
}

#[derive(Clone)]
pub(crate) enum Part<'a> {
    /// A range of [`Sketch::text`].
    Text(Range<usize>),
    Hole(Hole<'a>),
    /// A new line, indented by this many levels.
    Line(usize),
    /// An empty line before the next.
    EmptyLine,
}

/// A node's own text, without its doc comment.
#[derive(Default)]
pub(crate) struct Sketch<'a> {
    pub text: Vec<u8>,
    pub parts: Vec<Part<'a>>,
}

pub(super) struct Outline<'a> {
    parts: Vec<Part<'a>>,
    /// How much of the printer's text the parts have.
    taken: usize,
    /// The parsed node that this one stands in for. Its source tells `and` from `&&`.
    pub model: Option<Node<'a>>,
    /// The caller sees to the parentheses around the node.
    pub is_bare: bool,
}

impl<'a> Outline<'a> {
    pub fn push(&mut self, text_len: usize, part: Option<Part<'a>>) {
        let text = std::mem::replace(&mut self.taken, text_len)..text_len;
        self.parts.extend((!text.is_empty()).then_some(Part::Text(text)));
        self.parts.extend(part);
    }
}

pub(crate) struct Sketcher<'a> {
    printer: Printer<'a>,
    /// Those that are done with, for their memory.
    spare: Vec<Sketch<'a>>,
}

impl<'a> Sketcher<'a> {
    pub fn new(options: Options) -> Self {
        Self { printer: Printer::new(options), spare: Vec::new() }
    }

    /// `child` with all that `context` needs around it. The child itself may then be the hole.
    pub fn sketch(
        &mut self,
        hole: Hole<'a>,
        model: Option<Node<'a>>,
        parent: Option<Node<'a>>,
    ) -> Result<Sketch<'a>, Failure<'a>> {
        self.printer.current = parent;
        self.draw(hole, model, false)
    }

    /// The same without parentheses around the node.
    pub fn bare(&mut self, hole: Hole<'a>, model: Node<'a>) -> Result<Sketch<'a>, Failure<'a>> {
        self.draw(hole, Some(model), true)
    }

    pub fn recycle(&mut self, mut sketch: Sketch<'a>) {
        sketch.text.clear();
        sketch.parts.clear();
        self.spare.push(sketch);
    }

    fn draw(
        &mut self,
        hole: Hole<'a>,
        model: Option<Node<'a>>,
        is_bare: bool,
    ) -> Result<Sketch<'a>, Failure<'a>> {
        let (printer, Sketch { text, parts }) = (&mut self.printer, self.spare.pop().unwrap_or_default());
        (printer.out, printer.outline) = (text, Some(Outline { parts, taken: 0, model, is_bare }));
        printer.expand(hole.child, hole.context);
        let text = std::mem::take(&mut printer.out);
        let parts = printer.outline.take().map_or_else(Vec::new, |mut outline| {
            outline.push(text.len(), None);
            outline.parts
        });
        printer.failure.take().map_or(Ok(Sketch { text, parts }), Err)
    }

    pub fn needs_parentheses(&mut self, node: Node<'a>, model: Node<'a>, context: Context) -> bool {
        self.printer.outline =
            Some(Outline { parts: Vec::new(), taken: 0, model: Some(model), is_bare: false });
        is_parenthesized(node) || self.printer.needs_parentheses(node, context)
    }

    /// Whether the node's last operand could swallow the operator that follows in `context`.
    pub fn is_exposed(&self, node: Node<'a>, context: Context) -> bool {
        matches!(context, Context::Expr(binding) if binding.next > 0)
            && !matches!(self.printer.fixity(node), Fixity::Closed)
    }

    /// Whether `'a' . 'b'` needs parentheses. PHP makes one string of it.
    pub fn is_too_tight_for_concat(&self, context: Context) -> bool {
        let own = self.printer.precedence(super::operators::symbol(BinaryOp::Concat).1).level;
        !matches!(context, Context::Expr(binding) if binding.lowest <= own && !binding.parts_concat)
    }

    /// `exit` or `clone`, if the call is how php-ast shows that keyword, and whether it has no parentheses.
    pub fn construct(&self, call: Node<'a>) -> Option<(&'static str, bool)> {
        Some((self.printer.construct(call)?, self.printer.cloned_operand(call).is_some()))
    }

    /// Whether the variable can stand in `"{…}"`.
    pub fn starts_with_dollar(&mut self, variable: Node<'a>) -> bool {
        self.printer.starts_with_dollar(variable)
    }

    /// Says whether a variable in a string is being written, and gives what held before.
    pub fn set_interpolating(&mut self, is_interpolating: bool) -> bool {
        std::mem::replace(&mut self.printer.is_interpolating, is_interpolating)
    }

    /// The bytes as they are written between double quotes.
    pub fn escaped(&mut self, bytes: &[u8]) -> Vec<u8> {
        std::mem::take(&mut self.printer.escaped(bytes, b'"', false).out)
    }
}

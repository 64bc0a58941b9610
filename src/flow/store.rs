//! The rows that hold a script. They refer to each other by index, so nothing is allocated for one alone.

use std::ops::Range;

use super::{Access, Declarations, Marks, Mode, OpKind, Role};
use crate::ast::{Child, Node, Tree};
use crate::names::{Names, Symbol};
use crate::source::Options;

/// No row.
pub(super) const NONE: u32 = u32::MAX;

/// The graphs of one file: `{main}`, and every function, method, closure and property hook in it.
#[derive(Clone)]
pub struct Script<'a> {
    pub(super) names: Names<'a>,
    pub(super) options: Options,
    /// Those of the whole program.
    pub(super) linked_to: Option<&'a Declarations>,
    /// In the order in which they were found, `{main}` first.
    pub(super) functions: Vec<FunctionRow<'a>>,
    pub(super) functions_in_source_order: Vec<u32>,
    pub(super) declarations: Vec<DeclarationRow<'a>>,
    pub(super) blocks: Vec<BlockRow>,
    /// The predecessors and the targets of the blocks.
    pub(super) neighbours: Vec<u32>,
    pub(super) operations: Vec<OperationRow<'a>>,
    pub(super) operands: Vec<OperandRow>,
    pub(super) values: Vec<ValueRow>,
    pub(super) variables: Vec<VariableRow<'a>>,
    pub(super) constants: Vec<Constant<'a>>,
}

#[derive(Clone)]
pub(super) struct FunctionRow<'a> {
    pub node: Node<'a>,
    pub class: Option<Node<'a>>,
    /// For a hook.
    pub property: Child<'a>,
    pub parent: u32,
    /// Its place in the order of the source.
    pub position: u32,
    /// How many closures start before it, and itself.
    pub closure_number: u32,
    pub blocks: Range<u32>,
    pub values: Range<u32>,
    pub variables: Range<u32>,
}

impl<'a> FunctionRow<'a> {
    pub fn new(node: Node<'a>, class: Option<Node<'a>>, property: Child<'a>, parent: u32) -> Self {
        let (blocks, values, variables) = (0..0, 0..0, 0..0);
        Self { node, class, property, parent, position: 0, closure_number: 0, blocks, values, variables }
    }
}

#[derive(Clone, Copy)]
pub(super) struct DeclarationRow<'a> {
    pub node: Node<'a>,
    pub function: u32,
    pub is_hoisted: bool,
}

#[derive(Clone)]
pub(super) struct BlockRow {
    pub function: u32,
    pub phis: Range<u32>,
    pub operations: Range<u32>,
    pub predecessors: Range<u32>,
    pub targets: Range<u32>,
    pub handler: u32,
}

#[derive(Clone, Copy)]
pub(super) struct OperationRow<'a> {
    pub node: Node<'a>,
    pub line: u32,
    pub first_operand: u32,
    pub operand_count: u32,
    pub block: u32,
    /// The function that it declares.
    pub function: u32,
    pub kind: OpKind,
    pub mode: Mode,
    pub can_throw: bool,
}

impl OperationRow<'_> {
    #[inline]
    pub fn operands(&self) -> Range<usize> {
        self.first_operand as usize..(self.first_operand + self.operand_count) as usize
    }
}

/// What an operand holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Id {
    Constant(u32),
    /// In a draft, the index of the operand that defines it.
    Value(u32),
    Variable(u32),
}

impl Id {
    pub const NULL: Self = Self::Constant(0);
    pub const FALSE: Self = Self::Constant(1);
    pub const TRUE: Self = Self::Constant(2);
}

#[derive(Clone, Copy)]
pub(super) struct OperandRow {
    pub id: Id,
    pub operation: u32,
    /// The next operand that uses the same value or bound variable.
    pub next_use: u32,
    pub role: Role,
    pub access: Access,
}

#[derive(Clone, Copy)]
pub(super) struct ValueRow {
    pub function: u32,
    pub variable: u32,
    pub definition: u32,
    pub first_use: u32,
    pub next_version: u32,
}

#[derive(Clone, Copy)]
pub(super) struct VariableRow<'a> {
    /// One without a name is a temporary. It takes a result from the arms of a branch to where they join.
    pub name: Option<&'a [u8]>,
    pub marks: Marks,
    pub first_use: u32,
    pub first_version: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Constant<'a> {
    Scalar(Child<'a>),
    Bool(bool),
    Int(i64),
    Bytes(&'a [u8]),
    Name(Node<'a>, Symbol),
    Declared(Node<'a>),
}

impl<'a> Script<'a> {
    pub(super) fn empty(tree: &Tree<'a>, linked_to: Option<&'a Declarations>) -> Self {
        // About what real code needs, so that most rows never move.
        let rows = |bytes_each: usize| tree.source().len().min(1 << 20) / bytes_each + 8;
        let mut constants = Vec::with_capacity(rows(32));
        constants.extend([Constant::Scalar(Child::NULL), Constant::Bool(false), Constant::Bool(true)]);
        Self {
            names: Names::new(tree),
            options: tree.options(),
            linked_to,
            functions: Vec::with_capacity(rows(512)),
            functions_in_source_order: Vec::new(),
            declarations: Vec::new(),
            blocks: Vec::with_capacity(rows(128)),
            neighbours: Vec::with_capacity(rows(48)),
            operations: Vec::with_capacity(rows(24)),
            operands: Vec::with_capacity(rows(10)),
            values: Vec::with_capacity(rows(24)),
            variables: Vec::with_capacity(rows(128)),
            constants,
        }
    }
}

#[inline]
pub(super) fn indices(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

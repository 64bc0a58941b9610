//! Follows the open brackets and bodies, to say how deep a line is indented.

use foldhash::HashMap;

use super::gaps::Piece;
use crate::ast::{Child, Field, Kind, Node};
use crate::scanner::TokenKind as T;

/// An open bracket, or a body that a colon opened.
struct Frame<'a> {
    opener: Piece<'a>,
    /// The level of the line that it belongs to. Its content is one deeper.
    level: usize,
}

pub(super) struct Indentation<'a> {
    root: Node<'a>,
    /// For each list in braces of a declaration or an expression: the node that has it.
    holders: HashMap<Node<'a>, Node<'a>>,
    frames: Vec<Frame<'a>>,
    /// The frame that the token at hand closes.
    closed: Option<Frame<'a>>,
    level: usize,
    /// Whether the last token ended a statement or an item, or opened a list of them.
    is_at_item: bool,
}

impl<'a> Indentation<'a> {
    pub fn new(root: Node<'a>) -> Self {
        let body = |node: Node<'a>| match node.kind() {
            Kind::Param => node.child(Field::Hooks).node(),
            kind if kind.is_declaration() || kind == Kind::Match => node.child(Field::Stmts).node(),
            _ => None,
        };
        let holders = root.descendants().filter_map(|node| Some((body(node)?, node))).collect();
        Self { root, holders, frames: Vec::new(), closed: None, level: 0, is_at_item: true }
    }

    fn holder(&self, brace: &Piece<'a>) -> Option<Node<'a>> {
        // A bare block in a body has the same owner.
        let span = brace.owner.span();
        self.holders
            .get(&brace.owner)
            .copied()
            .filter(|_| span.start == brace.span.start || span.end == brace.span.end)
    }

    pub fn is_in_expression(&self, brace: &Piece<'a>) -> bool {
        self.holder(brace).is_some_and(|holder| {
            matches!(holder.kind(), Kind::Closure | Kind::Match | Kind::Param)
                || holder.child(Field::Name).is_null()
        })
    }

    pub fn is_declaration_body(&self, brace: &Piece<'a>) -> bool {
        self.holder(brace).is_some_and(|holder| holder.kind() != Kind::PropertyHook)
            && !self.is_in_expression(brace)
    }

    /// Whether the innermost bracket is a parenthesis of this kind of node.
    pub fn is_in(&self, kind: Kind) -> bool {
        self.frames.last().is_some_and(|frame| frame.opener.owner.kind() == kind)
    }

    /// The item of the innermost open block that has this token.
    pub fn item_at(&self, piece: &Piece<'a>) -> Option<Node<'a>> {
        let list = self.frames.last().map_or(self.root, |frame| frame.opener.owner);
        let item = |index| list.children().nth(index).and_then(Child::span).unwrap_or_default();
        let (mut low, mut high) = (0, list.children().len());
        while low < high {
            let middle = low.midpoint(high);
            (low, high) =
                if item(middle).start <= piece.span.start { (middle + 1, high) } else { (low, middle) };
        }
        list.children().nth(low.checked_sub(1)?)?.node().filter(|_| list.kind() == Kind::StmtList)
    }

    /// Closes what this token ends.
    pub fn arrive(&mut self, piece: &Piece<'a>) {
        let (owner, start) = (piece.owner.kind(), piece.span.start);
        let is_end_keyword = matches!(owner, Kind::If | Kind::StmtList | Kind::SwitchList)
            && matches!(
                piece.kind,
                T::T_ENDIF | T::T_ENDWHILE | T::T_ENDFOR | T::T_ENDFOREACH | T::T_ENDDECLARE | T::T_ENDSWITCH
            );
        let is_closer = is_end_keyword || matches!(piece.character(), Some(')' | ']' | '}'));
        let is_over = |frame: &mut Frame<'a>| match frame.opener.owner.kind() {
            Kind::SwitchCase if frame.opener.opens_body() => start >= frame.opener.owner.span().end,
            Kind::IfElem if frame.opener.opens_body() => {
                start >= frame.opener.owner.span().end && piece.is_clause()
            }
            _ => false,
        };
        self.frames.pop_if(is_over);
        self.closed = self.frames.pop_if(|_| is_closer);
    }

    fn content_level(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.level + 1)
    }

    /// The level of a line that starts with `token`, or with a comment before it.
    pub fn start_line(&mut self, token: &Piece<'a>, is_comment: bool) -> usize {
        let is_closer = matches!(token.character(), Some(')' | ']' | '}'));
        let goes_on = !(self.is_at_item || is_closer || token.is_clause() || token.is_block_brace('{'));
        self.level = match &self.closed {
            Some(frame) if !is_comment => frame.level,
            _ => self.content_level() + usize::from(goes_on),
        };
        self.level
    }

    /// Opens what this token starts.
    pub fn pass(&mut self, piece: &Piece<'a>) {
        if let Some(frame) = self.closed.take() {
            self.level = frame.level;
        }
        let is_opener = matches!(piece.character(), Some('(' | '[' | '{'))
            || piece.kind == T::T_ATTRIBUTE
            || piece.opens_body();
        if is_opener {
            let is_of_statement = self.is_declaration_body(piece) || piece.opens_body();
            self.level = if is_of_statement { self.content_level() } else { self.level };
            self.frames.push(Frame { opener: *piece, level: self.level });
        }
        let is_in_brackets =
            self.frames.last().is_some_and(|frame| frame.opener.owner.kind() != Kind::StmtList);
        self.is_at_item = is_opener
            || piece.ends_statement()
            || piece.is_outside_tags()
            || piece.kind == T::T_OPEN_TAG
            || (piece.character() == Some(',') && is_in_brackets)
            || (piece.character() == Some(']') && piece.owner.kind() == Kind::AttributeGroup)
            || (piece.is_block_brace('}') && !self.is_in_expression(piece));
    }
}

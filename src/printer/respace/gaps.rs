//! What stands between two tokens: nothing, a space or a new line.

use super::indentation::Indentation;
use crate::ast::{Kind, Node};
use crate::printer::stands_apart;
use crate::scanner::TokenKind as T;
use crate::source::Span;

/// A token or a comment.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub kind: T,
    pub span: Span,
    pub owner: Node<'a>,
    /// The line breaks before it in the source, up to two.
    pub breaks: u8,
}

impl Piece<'_> {
    pub fn is_comment(&self) -> bool {
        matches!(self.kind, T::T_COMMENT | T::T_DOC_COMMENT)
    }

    pub fn is_outside_tags(&self) -> bool {
        matches!(self.kind, T::T_INLINE_HTML | T::T_CLOSE_TAG)
    }

    /// A string with variables is none, though it starts with one.
    pub fn character(&self) -> Option<char> {
        self.kind.character().filter(|_| self.span.len() == 1)
    }

    /// Whether it is this brace of a list that takes a line for each item.
    pub fn is_block_brace(&self, brace: char) -> bool {
        use Kind::*;
        self.character() == Some(brace)
            && matches!(self.owner.kind(), StmtList | SwitchList | TraitAdaptations | MatchArmList)
    }

    /// The colon of `if (…):` or of a `case`, which may be a semicolon.
    pub fn opens_body(&self) -> bool {
        matches!(
            (self.character(), self.owner.kind()),
            (Some(':'), Kind::IfElem | Kind::StmtList | Kind::SwitchList)
                | (Some(':' | ';'), Kind::SwitchCase)
        )
    }

    pub fn ends_statement(&self) -> bool {
        match self.character() {
            Some(';') => self.owner.kind() != Kind::For,
            Some(':') => self.owner.kind() == Kind::Label,
            _ => false,
        }
    }

    fn is_ampersand(&self) -> bool {
        self.character() == Some('&')
            || matches!(
                self.kind,
                T::T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG | T::T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG
            )
    }

    /// `else`, `catch` and the like, which go on with the statement before them.
    pub fn is_clause(&self) -> bool {
        matches!(
            (self.kind, self.owner.kind()),
            (T::T_ELSE | T::T_ELSEIF, Kind::IfElem)
                | (T::T_CATCH, Kind::Catch)
                | (T::T_FINALLY, Kind::Try)
                | (T::T_WHILE, Kind::DoWhile)
        )
    }
}

/// The line breaks that two tokens need if the source has none.
pub(super) fn line_breaks<'a>(
    previous: &Piece<'a>,
    next: &Piece<'a>,
    after: Option<&Piece<'a>>,
    indentation: &Indentation<'a>,
) -> u8 {
    if previous.is_block_brace('{') || next.is_block_brace('}') {
        return u8::from(!(previous.is_block_brace('{') && next.is_block_brace('}')));
    }
    if next.is_block_brace('{') && indentation.is_declaration_body(next) {
        return u8::from(after.is_some_and(|after| !after.is_block_brace('}')));
    }
    let ends_block =
        previous.is_block_brace('}') && !next.is_clause() && !indentation.is_in_expression(previous);
    if (previous.ends_statement() || ends_block) && next.character() != Some(';') {
        let (first, second) = (indentation.item_at(previous), indentation.item_at(next));
        return 1 + u8::from(
            first != second
                && second.is_some()
                && stands_apart(first.map(Node::kind), second.map(Node::kind)),
        );
    }
    u8::from(
        previous.opens_body()
            || (previous.character() == Some(',') && previous.owner.kind() == Kind::MatchArmList),
    )
}

pub(super) fn has_space<'a>(
    source: &[u8],
    left: &Piece<'a>,
    right: &Piece<'a>,
    indentation: &Indentation<'a>,
) -> bool {
    let left_text = &source[left.span.range()];
    let is_line_comment = left.is_comment() && !left_text.starts_with(b"/*");
    if left.is_outside_tags() || right.kind == T::T_INLINE_HTML || is_line_comment {
        return false;
    }
    if right.is_comment() && !source[right.span.range()].starts_with(b"/*") {
        return true;
    }
    let would_merge = matches!(
        (left_text.last(), source[right.span.start as usize]),
        (Some(b'-'), b'-') | (Some(b'+'), b'+')
    );
    let is_directive =
        || [left, right].iter().any(|it| it.character() == Some('=') && indentation.is_in(Kind::Declare));
    would_merge
        || left.kind == T::T_OPEN_TAG
        || !(clings_to_next(left, right) || clings_to_previous(left, right) || is_directive())
}

fn is_inline_brace(brace: &Piece<'_>) -> bool {
    !brace.is_block_brace('{') && !brace.is_block_brace('}')
}

fn clings_to_next(piece: &Piece<'_>, next: &Piece<'_>) -> bool {
    use Kind::*;
    match (piece.character(), piece.owner.kind()) {
        (Some('(' | '[' | '$'), _) | (Some('?'), NullableType) | (Some('|'), TypeUnion) => true,
        (Some('!' | '~' | '@' | '+' | '-'), UnaryOp) => true,
        (Some('{'), _) => is_inline_brace(piece) || next.character() == Some('}'),
        (Some('?'), _) => next.character() == Some(':'),
        (_, owner) if piece.is_ampersand() => owner != BinaryOp,
        (_, PreInc | PreDec) if matches!(piece.kind, T::T_INC | T::T_DEC) => true,
        _ => is_connector(piece) || matches!(piece.kind, T::T_ELLIPSIS | T::T_NS_SEPARATOR | T::T_ATTRIBUTE),
    }
}

fn is_connector(piece: &Piece<'_>) -> bool {
    matches!(piece.kind, T::T_OBJECT_OPERATOR | T::T_NULLSAFE_OBJECT_OPERATOR | T::T_PAAMAYIM_NEKUDOTAYIM)
}

fn clings_to_previous(previous: &Piece<'_>, piece: &Piece<'_>) -> bool {
    use Kind::*;
    match (piece.character(), piece.owner.kind()) {
        (Some(',' | ';' | ')' | ']'), _) | (Some('[' | '{'), Dim) | (Some('|'), TypeUnion) => true,
        (Some('}'), _) => is_inline_brace(piece),
        (Some(':'), owner) => owner != Conditional,
        (Some('('), ArgList) => {
            !matches!(previous.kind, T::T_CLASS | T::T_CLONE) || previous.owner.kind() == StaticCall
        }
        (Some('('), ParamList) => previous.kind != T::T_FUNCTION || previous.owner.kind() == Method,
        (Some('('), _) => matches!(
            previous.kind,
            T::T_ARRAY
                | T::T_LIST
                | T::T_ISSET
                | T::T_EMPTY
                | T::T_EVAL
                | T::T_EXIT
                | T::T_UNSET
                | T::T_DECLARE
                | T::T_HALT_COMPILER
        ),
        (_, TypeIntersection) if piece.is_ampersand() => true,
        (_, PostInc | PostDec) if matches!(piece.kind, T::T_INC | T::T_DEC) => true,
        _ if piece.kind == T::T_NS_SEPARATOR => {
            previous.owner == piece.owner
                && matches!(previous.kind, T::T_STRING | T::T_NAME_QUALIFIED | T::T_NAME_FULLY_QUALIFIED)
                || (previous.kind == T::T_NAMESPACE && previous.owner.kind() == Name)
        }
        _ => is_connector(piece),
    }
}

//! How far a child's text reaches. Zend's tree leaves parentheses, braces and semicolons outside of many spans.

use super::Writer;
use crate::ast::{Child, Field, Kind, Node};
use crate::printer::{Body, Context, EXPR, Hole};
use crate::rewrite::text::{Text, is, is_kind, span_of};
use crate::scanner::TokenKind as T;
use crate::source::Span;

/// All that the printer would write for a child.
pub(super) struct Enclosure {
    pub span: Span,
    /// If there is more than the child, or may be: where the child stands within that.
    pub inner: Option<Context>,
}

fn is_expression(child: Child<'_>) -> bool {
    child.kind().is_none_or(Kind::is_expression)
}

fn takes_parentheses(context: Context) -> bool {
    matches!(context, Context::Expr(_) | Context::Argument | Context::Before(_) | Context::ClassReference)
}

impl<'a> Writer<'a, '_> {
    pub(super) fn enclosure(
        &self,
        Hole { child, context }: Hole<'a>,
        bounds: Span,
        spared: usize,
    ) -> Enclosure {
        let (text, own) = (self.text(), span_of(child));
        let (span, inner) = match context {
            Context::Statement => (statement_span(text, child, bounds), is_expression(child).then_some(EXPR)),
            Context::Block(_) | Context::Statements => {
                (child.node().map_or(own, |list| body_span(text, list, context)), None)
            }
            Context::UnionMember => (text.with_parentheses(own, bounds, 0), Some(Context::Type)),
            Context::VariableName | Context::MemberName | Context::ConstantName => {
                name_enclosure(text, child, bounds)
            }
            _ if takes_parentheses(context) && !own.is_empty() => {
                let span = text.with_parentheses(own, bounds, spared);
                (
                    span,
                    (span != own || (context == Context::Argument && is_expression(child))).then_some(EXPR),
                )
            }
            _ => (own, None),
        };
        Enclosure { span, inner }
    }
}

/// The `$` and the braces of a name that is worked out at run time.
fn name_enclosure(text: &Text<'_>, name: Child<'_>, bounds: Span) -> (Span, Option<Context>) {
    let before = |span: Span| text.before(span.start).filter(|token| bounds.contains(token.span));
    let mut span = text.with_parentheses(span_of(name), bounds, 0);
    let inner = match (before(span), text.after(span.end)) {
        (Some(left), Some(right)) if is(Some(left), '{') => {
            span = left.span.to(right.span);
            Some(EXPR)
        }
        _ => name.node().map(|_| Context::Only(Kind::Var)),
    };
    let dollar = before(span).filter(|&token| is(Some(token), '$'));
    (dollar.map_or(span, |dollar| dollar.span.to(span)), inner)
}

/// Whether `new` can go into what is around `old`.
pub(super) fn fits_inside(old: Hole<'_>, new: Hole<'_>, inner: Context) -> bool {
    let is_intersection = |child: Child<'_>| child.kind() == Some(Kind::TypeIntersection);
    match (inner, new.context) {
        (Context::Only(kind), _) => new.child.kind() == Some(kind),
        (Context::Type, _) => is_intersection(old.child) == is_intersection(new.child),
        (_, Context::VariableName | Context::MemberName | Context::ConstantName) => {
            new.child.node().is_some()
        }
        // The flag of a conditional is its parentheses.
        _ if old.child.kind() == Some(Kind::Conditional)
            && is_unwrapped(old.child, new.child)
            && old.context != Context::Statement =>
        {
            false
        }
        (_, context) => {
            !new.child.is_null()
                && is_expression(new.child)
                && (takes_parentheses(context) || context == Context::Statement)
        }
    }
}

fn is_unwrapped(old: Child<'_>, new: Child<'_>) -> bool {
    let flags = |child: Child<'_>| child.node().map(Node::stored_flags);
    new.kind() == old.kind() && new.span() == old.span() && flags(new) == Some(0) && flags(old) != Some(0)
}

/// A statement with its outer parentheses and its `;`, but without a `?>` in place of that.
pub(super) fn statement_span(text: &Text<'_>, statement: Child<'_>, bounds: Span) -> Span {
    let span = span_of(statement);
    if is_expression(statement) && !text.is_terminated(span) {
        let span = text.with_parentheses(span, bounds, 0);
        return text
            .after(span.end)
            .filter(|&next| is(Some(next), ';'))
            .map_or(span, |next| span.to(next.span));
    }
    let tag =
        text.before(span.end).filter(|last| last.kind == T::T_CLOSE_TAG && last.span.start > span.start);
    tag.map_or(span, |tag| Span::new(span.start, text.previous_end(tag.span.start)))
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BodyForm {
    /// The list has its braces, or its colon and its `endwhile`, or is the file.
    Closed,
    /// The colon before it is its parent's.
    AfterColon,
    /// One statement.
    Bare,
}

pub(super) fn body_form(list: Node<'_>, context: Context) -> BodyForm {
    match context {
        Context::Statements => BodyForm::AfterColon,
        Context::Block(Body::Branch(branch)) if branch.is_alternative => BodyForm::AfterColon,
        Context::Block(_)
            if list.has_internal_flag(Node::ADDED_BY_PHP_AST)
                || !matches!(list.text(), [b'{' | b':', ..]) =>
        {
            BodyForm::Bare
        }
        _ => BodyForm::Closed,
    }
}

/// A list after a colon has the comments at its ends too.
pub(super) fn body_span(text: &Text<'_>, list: Node<'_>, context: Context) -> Span {
    let span = list.span();
    match body_form(list, context) {
        BodyForm::AfterColon if span.is_empty() => {
            Span::new(text.previous_end(span.start), text.trail_end(text.previous_end(span.start)))
        }
        BodyForm::AfterColon => Span::new(text.previous_end(span.start), text.trail_end(span.end)),
        _ => span,
    }
}

/// Whether the branch of an `if` has a colon.
pub(super) fn is_alternative(text: &Text<'_>, branch: Child<'_>) -> bool {
    is(text.before(span_of(branch.child(Field::Stmts)).start), ':')
}

pub(super) fn is_html(echo: Node<'_>) -> bool {
    echo.child(Field::Expr).bytes().is_some_and(|text| std::ptr::eq(text, echo.text()))
}

/// One of the statements that the tree has for `echo 1, 2;` and the like.
pub(super) fn is_group_item(text: &Text<'_>, item: Child<'_>) -> bool {
    matches!(item.kind(), Some(Kind::Echo | Kind::Global | Kind::Static | Kind::Unset))
        && !text.is_terminated(span_of(item))
}

/// Whether the node has its own `isset(`. The tree has `isset($a) && isset($b)` for `isset($a, $b)`.
fn has_isset_keyword(text: &Text<'_>, node: Node<'_>) -> bool {
    let first = node.children().next().unwrap_or_default();
    is_kind(text.after(node.span().start), &[T::T_ISSET]) && span_of(first).start > node.span().start
}

pub(super) fn is_isset_list(text: &Text<'_>, node: Node<'_>) -> bool {
    node.kind() == Kind::BinaryOp
        && node
            .child(Field::Right)
            .node_of(Kind::Isset)
            .is_some_and(|last| is(text.before(last.span().start), ','))
}

/// Whether the node's span has what the printer would write for it in `context`, in some spelling, and no more.
pub(super) fn is_whole(text: &Text<'_>, node: Node<'_>, context: Context) -> bool {
    use Kind::*;
    let (span, kind) = (node.span(), node.kind());
    let is_plain = match kind {
        Isset => has_isset_keyword(text, node),
        BinaryOp => !is_isset_list(text, node) || has_isset_keyword(text, node),
        Throw => !text.is_terminated(span),
        // In a string, `${a}` and `$a[b]` mean other things than outside.
        Var => {
            node.text().starts_with(b"$")
                && !is_kind(text.after(span.start), &[T::T_DOLLAR_OPEN_CURLY_BRACES])
        }
        Dim => {
            let offset = node.child(Field::Dim);
            !is_kind(text.after(span.start), &[T::T_DOLLAR_OPEN_CURLY_BRACES])
                && (offset.node().is_some() || offset.is_null() || is_literal(text, offset))
        }
        EncapsList => {
            matches!(node.text(), [b'"' | b'<' | b'b' | b'B', ..]) && !is(text.before(span.start), '`')
        }
        ArgList => {
            !node.has_internal_flag(Node::ADDED_BY_PHP_AST)
                && node.text().starts_with(b"(")
                && !is_kind(text.before(span.start), &[T::T_CLONE])
        }
        StmtList => {
            matches!(node.text(), [b'{', .., b'}'])
                && !node.has_internal_flag(Node::ADDED_BY_PHP_AST)
                && !is(text.before(span.start), ':')
        }
        Class => !node.child(Field::Name).is_null(),
        Echo | Global | Static | Unset | Return => text.is_terminated(span),
        Use | ConstDecl => text.is_terminated(span) && context == Context::Statement,
        Name | NameList | ExprList | UseElem => false,
        _ => true,
    };
    is_plain
        && !span.is_empty()
        && match context {
            Context::Expr(_)
            | Context::Before(_)
            | Context::ClassReference
            | Context::Variable
            | Context::Target => kind.is_expression(),
            Context::Statement => kind.is_statement(),
            Context::Member => kind.is_member(),
            Context::Argument => !kind.is_expression(),
            Context::Block(Body::Branch(branch)) => !branch.is_alternative,
            Context::Branch(branch) => {
                kind == IfElem && branch.is_alternative == is_alternative(text, node.into())
            }
            Context::Only(wanted) => kind == wanted,
            Context::Type
            | Context::Arguments
            | Context::Element
            | Context::Adaptation
            | Context::Directive
            | Context::Block(_)
            | Context::AttributeLines => true,
            _ => false,
        }
}

/// Whether a scalar's text is an expression with its value: a number, a string, or strings that PHP has joined.
pub(super) fn is_literal(text: &Text<'_>, scalar: Child<'_>) -> bool {
    let span = span_of(scalar);
    let first = text.after(span.start).filter(|first| span.contains(first.span));
    // As the name of a class, a string loses a leading backslash.
    let is_cut = matches!(scalar.text(), [b'\'', b'\\', ..] | [b'"', b'\\', b'\\' | b'A'..=b'Z', ..])
        && scalar.bytes().is_some_and(|bytes| bytes.first().is_none_or(|first| !b"\\'".contains(first)));
    !is_cut
        && (is(first, '(')
            || is_kind(
                first,
                &[T::T_LNUMBER, T::T_DNUMBER, T::T_CONSTANT_ENCAPSED_STRING, T::T_START_HEREDOC],
            ))
}

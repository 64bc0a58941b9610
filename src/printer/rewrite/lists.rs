//! Splices for the items of lists: their separators, their lines, and the braces that a body may lack.

use super::Splice;
use super::plan::{ChildEdit, Planner};
use crate::ast::{Child, Kind, Node};
use crate::printer::context::Context;
use crate::printer::jobs::{Job, Piece};
use crate::printer::layout::{end_of, start_of};
use crate::scanner::{Token, TokenKind};
use crate::source::Span;

fn literal<'a, 'r>(text: &'static str) -> Piece<'a, 'r> {
    Piece::Literal(text.as_bytes())
}

fn is(token: &Token, character: char) -> bool {
    token.kind.character() == Some(character)
}

fn ends_statement(token: &Token) -> bool {
    is(token, ';') || token.kind == TokenKind::T_CLOSE_TAG
}

impl<'a, 'r> Planner<'a, 'r, '_> {
    /// Statements, members, cases and the like.
    pub(super) fn splice_lines(
        &mut self,
        list: Node<'a>,
        children: &[ChildEdit<'a, '_>],
        depth: u32,
    ) -> Option<()> {
        let text = self.plan.text;
        let is_block = !matches!(
            self.context(list.into()),
            Some(Context::File | Context::Statements | Context::Only(_))
        );
        let is_closed = list.text().starts_with(b"{") || list.text().starts_with(b":");
        let lacks_braces = is_block && !is_closed && !text.is_after(list.span().start, ':');
        // The items of `echo 1, 2;` share one statement.
        let continues = |child_edit: &ChildEdit<'a, '_>, _: &ChildEdit<'a, '_>| {
            is_group_item(child_edit.old) && !self.is_ended(child_edit.old) && {
                let next = text.after(end_of(child_edit.old)).take(2).collect::<Vec<_>>();
                matches!(&next[..], [comma, next] if is(comma, ',') && !is(next, ')'))
            }
        };
        let statements: Vec<&[ChildEdit]> = children.chunk_by(continues).collect();
        for group in statements.into_iter().filter(|group| group.iter().any(ChildEdit::is_touched)) {
            let span = self.extent(group)?;
            let is_before_else = text
                .after(span.end)
                .next()
                .is_some_and(|it| matches!(it.kind, TokenKind::T_ELSE | TokenKind::T_ELSEIF));
            let is_plain_swap = matches!(group, [only] if !only.has_insertions() && !only.is_removed())
                && !(is_before_else && group[0].new.and_then(Child::kind).is_some_and(Kind::is_statement));
            let context = self.context(group[0].old)?;
            // Even the `else:` of an outer `if` would go to a new `if` right before it.
            let is_open = |new: &Child<'a>| {
                matches!(new.kind(), Some(Kind::If | Kind::While | Kind::For | Kind::Foreach | Kind::Declare))
            };
            let takes_else = is_before_else
                && group.iter().any(|child_edit| child_edit.new.iter().chain(&child_edit.after).any(is_open));
            self.splice_statement(
                list,
                group,
                (span, context),
                takes_else || (lacks_braces && !is_plain_swap),
                depth,
            );
        }
        Some(())
    }

    fn is_ended(&self, item: Child<'a>) -> bool {
        let last = self.plan.text.before(end_of(item)).next();
        last.is_some_and(|last| ends_statement(&last) || last.kind == TokenKind::T_INLINE_HTML)
    }

    /// The span of a statement with its keyword, its outer parentheses and its `;`.
    fn extent(&self, group: &[ChildEdit<'a, '_>]) -> Option<Span> {
        let (text, first, last) = (self.plan.text, group.first()?.old, group.last()?.old);
        let span = Span::new(start_of(first), end_of(last));
        let is_expression =
            self.context(first)? == Context::Statement && !first.kind().is_some_and(Kind::is_statement);
        if self.is_ended(last) || !(is_expression || is_group_item(first)) {
            return Some(span);
        }
        let start = if is_expression {
            text.with_parentheses(span, Span::new(0, u32::MAX)).start
        } else {
            text.before(span.start).find(|token| !is(token, '('))?.span.start
        };
        Some(Span::new(start, text.after(span.end).find(ends_statement)?.span.end))
    }

    fn splice_statement(
        &mut self,
        list: Node<'a>,
        group: &[ChildEdit<'a, '_>],
        (span, context): (Span, Context),
        adds_braces: bool,
        depth: u32,
    ) {
        let (plan, text) = (&self.plan, self.plan.text);
        let (starts_outside, ends_outside) = (text.starts_outside_tags(span), text.ends_outside_tags(span));
        let start = if starts_outside { span.start } else { text.doc_comment_start(span.start) };
        let end = if ends_outside { span.end } else { text.trailing_comment_end(span.end) };
        let line_break = text.line_break_before(start).filter(|_| !starts_outside);
        let new_line = [literal(text.line_break), Piece::Literal(text.margin(start))];
        let separator =
            |is_on_new_line: bool| if is_on_new_line { new_line.to_vec() } else { vec![literal(" ")] };
        let print = |old: Child<'a>, new: Child<'a>| {
            Piece::Print(Job { parent: Some(plan.current(list)), ..plan.job(old, new, context, span) })
        };
        let printed =
            |items: &[Child<'a>]| items.iter().map(|&new| vec![print(Child::NULL, new)]).collect::<Vec<_>>();
        let (first, last) = (&group[0], &group[group.len() - 1]);
        let (mut before, mut after) = (printed(first.before), printed(&last.after));
        let joint = separator(line_break.is_some());
        if adds_braces {
            before.insert(0, vec![literal("{")]);
            after.push(vec![literal("}")]);
        }
        // A closing tag swallows one line break.
        let closing_tag = |at: u32| vec![literal(if text.is_line_break(at) { " ?>\n" } else { " ?>" })];

        let mut own: Vec<Vec<Piece>> = Vec::new();
        let is_kept = group.iter().all(|child_edit| child_edit.new.is_none())
            && group.windows(2).all(|pair| pair[0].after.is_empty() && pair[1].before.is_empty());
        for (index, child_edit) in group.iter().enumerate().filter(|_| !is_kept) {
            own.extend(printed(if index > 0 { child_edit.before } else { &[] }));
            let old = if group.len() == 1 { child_edit.old } else { Child::NULL };
            own.extend(
                (!child_edit.is_removed())
                    .then(|| vec![print(old, child_edit.new.unwrap_or(child_edit.old))]),
            );
            own.extend(printed(if index + 1 < group.len() { &child_edit.after } else { &[] }));
        }
        let (mut span_taken, mut pieces) = (Span::new(start, end), Vec::new());
        if is_kept {
            pieces.extend((starts_outside && !before.is_empty()).then(|| literal("<?php ")));
            pieces.extend(before.join(&joint[..]));
            pieces.extend(if before.is_empty() {
                Vec::new()
            } else if starts_outside {
                closing_tag(start)
            } else {
                joint.clone()
            });
            pieces.push(Piece::Copy(span_taken, depth + 1));
            if !after.is_empty() {
                pieces.extend(if ends_outside {
                    vec![literal("<?php ")]
                } else {
                    separator(line_break.is_some() || end > span.end)
                });
                pieces.extend(after.join(&joint[..]));
                pieces.extend(if ends_outside { closing_tag(end) } else { Vec::new() });
            }
        } else {
            let is_removed = own.is_empty();
            own.first_mut()
                .into_iter()
                .for_each(|first| first.insert(0, Piece::Copy(Span::new(start, span.start), depth + 1)));
            pieces.extend(starts_outside.then(|| literal("<?php ")));
            pieces.extend([before, own, after].concat().join(&joint[..]));
            pieces.extend(if ends_outside { closing_tag(span.end) } else { Vec::new() });
            span_taken.end = span.end;
            if let Some(line_break) =
                line_break.filter(|_| is_removed && pieces.is_empty() && text.ends_line(end))
            {
                span_taken = Span::new(line_break, text.skip_blanks(end));
            }
        }
        self.plan.splices.push(Splice { span: span_taken, depth, pieces });
    }

    /// Items with commas between them.
    pub(super) fn splice_items(
        &mut self,
        list: Node<'a>,
        children: &[ChildEdit<'a, '_>],
        depth: u32,
    ) -> Option<()> {
        use Kind::*;
        let text = self.plan.text;
        let has_commas = matches!(
            list.kind(),
            ArgList | Array | ParamList | ClosureUses | ExprList | MatchArmList | Use | AttributeGroup
        ) || matches!(list.kind(), PropDecl | ClassConstDecl | ConstDecl)
            || self.context(list.into()) == Some(Context::Names(b','));
        self.context(list.into())
            .filter(|_| has_commas && children.iter().all(|child_edit| !child_edit.old.is_null()))?;
        let brackets = u32::from(list.kind() != ExprList);
        let inside = Span::new(list.span().start + brackets, list.span().end.saturating_sub(brackets));
        let is_gone =
            |child_edit: &ChildEdit<'a, '_>| child_edit.is_removed() && !child_edit.has_insertions();
        let last_survivor = children.iter().rposition(|child_edit| !is_gone(child_edit));
        let extent = |item: Child<'a>| Some(text.with_parentheses(item.span()?, inside));
        let comma_after = |span: Span| {
            text.after(span.end).next().filter(|it| is(it, ',') && list.span().contains(it.span))
        };
        let has_last_comma = comma_after(extent(children.last()?.old)?).is_some();

        for (index, child_edit) in
            children.iter().enumerate().filter(|(_, child_edit)| child_edit.is_touched())
        {
            let (span, context) = (extent(child_edit.old)?, self.context(child_edit.old)?);
            let start =
                if list.kind() == ParamList { text.doc_comment_start(span.start) } else { span.start };
            let line_break = text.line_break_before(start);
            let mut cut = |span: Span| self.plan.splices.push(Splice { span, depth, pieces: Vec::new() });
            if !is_gone(child_edit) {
                let print = |old, new| {
                    Piece::Print(Job {
                        parent: Some(self.plan.current(list)),
                        ..self.plan.job(old, new, context, span)
                    })
                };
                let kept = Piece::Copy(
                    Span::new(start, if child_edit.new.is_some() { span.start } else { span.end }),
                    depth + 1,
                );
                let own =
                    [kept].into_iter().chain(child_edit.new.map(|new| print(child_edit.old, new))).collect();
                let inserted = |items: &[Child<'a>]| {
                    items.iter().map(|&new| vec![print(Child::NULL, new)]).collect::<Vec<_>>()
                };
                let mut all = [
                    inserted(child_edit.before),
                    if child_edit.is_removed() { Vec::new() } else { vec![own] },
                ]
                .concat();
                let gap = [literal(text.line_break), Piece::Literal(text.margin(start))];
                let joint = if line_break.is_some() {
                    [&[literal(",")], &gap[..]].concat()
                } else {
                    vec![literal(", ")]
                };
                // A comment that ends the item's line stays with it.
                let (comma, after) = (comma_after(span), inserted(&child_edit.after));
                let item_end = comma.map_or(span.end, |comma| comma.span.end);
                let comment_end = text.trailing_comment_end(item_end);
                let has_comment = comment_end > item_end && line_break.is_some() && !child_edit.is_removed();
                let mut added_comma = None;
                if has_comment && !after.is_empty() && last_survivor == Some(children.len() - 1) {
                    let span = Span::new(item_end, comment_end);
                    let mut pieces = [&[Piece::Source(span)], &gap[..], &after.join(&joint[..])].concat();
                    match comma {
                        Some(_) => pieces.push(literal(",")),
                        None => added_comma = Some(literal(",")),
                    }
                    self.plan.splices.push(Splice { span, depth, pieces });
                } else {
                    all.extend(after);
                }
                let pieces = all.join(&joint[..]).into_iter().chain(added_comma).collect();
                self.plan.splices.push(Splice { span: Span::new(start, span.end), depth, pieces });
            } else if has_last_comma || last_survivor.is_some_and(|last| index < last) {
                let comma = comma_after(span)?.span;
                let is_own_line = text.ends_line(comma.end);
                cut(Span::new(line_break.filter(|_| is_own_line).unwrap_or(start), span.end));
                cut(Span::new(comma.start, text.skip_blanks(comma.end)));
            } else {
                text.before(start)
                    .next()
                    .filter(|it| index > 0 && is(it, ','))
                    .into_iter()
                    .for_each(|comma| cut(comma.span));
                let own_line = line_break.filter(|_| text.ends_line(span.end));
                cut(Span::new(own_line.unwrap_or_else(|| text.blanks_start(start)), span.end));
            }
        }
        Some(())
    }
}

fn is_group_item(item: Child<'_>) -> bool {
    matches!(item.kind(), Some(Kind::Echo | Kind::Global | Kind::Static | Kind::Unset))
}

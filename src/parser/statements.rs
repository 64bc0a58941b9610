//! Actions for statements.

use super::lists::is_open_list;
use super::nodes::words;
use super::stack_value::{NULL, StackValue, ordered};
use super::{Parser, Thrown};
use crate::ast::raw::{Content, Word};
use crate::ast::{CaseSyntax, Kind, Node};
use crate::source::{Span, message};

impl<'a> Parser<'a> {
    pub(super) fn file(&self, statements: StackValue<'a>) -> StackValue<'a> {
        self.close_over(Kind::StmtList, (), statements, Span::new(0, self.source_len))
    }

    /// `echo a, b;` is one statement for each operand. A lone one spans its keyword and semicolon too.
    #[inline(always)]
    pub(super) fn statement_group(&self, group: StackValue<'a>) -> StackValue<'a> {
        if let [word] = *self.items(group) {
            StackValue { word, ..NULL }.spanning(self.span);
        }
        group
    }

    /// A node whose child at `body` is a statement. php-ast makes a list of it, whatever it is.
    #[inline(always)]
    pub(super) fn with_body<const N: usize>(
        &self,
        kind: Kind,
        mut children: [StackValue<'a>; N],
        body: usize,
    ) -> StackValue<'a> {
        let line = self.line_of(&children);
        children[body] = self.as_statement_list(children[body], line);
        self.make(kind, 0, line, self.span, &words(children))
    }

    #[inline(always)]
    fn as_statement_list(&self, statement: StackValue<'a>, parent_line: u32) -> StackValue<'a> {
        if is_open_list(statement) {
            self.close(Kind::StmtList, statement)
        } else if statement.word.is_null() {
            self.make(Kind::StmtList, 0, parent_line, statement.span, &[])
        } else {
            self.make(
                Kind::StmtList,
                Node::ADDED_BY_PHP_AST,
                statement.line,
                statement.span,
                &[statement.word],
            )
        }
    }

    /// One `if`, `elseif` or `else`.
    #[inline(always)]
    pub(super) fn branch(
        &self,
        keyword: StackValue<'a>,
        condition: StackValue<'a>,
        body: StackValue<'a>,
    ) -> StackValue<'a> {
        self.with_body(Kind::IfElem, [condition, body], 1).over(keyword, body)
    }

    #[inline(always)]
    pub(super) fn if_with_else(&mut self, branches: StackValue<'a>, last: StackValue<'a>) -> StackValue<'a> {
        let branches = self.add(branches, last);
        self.enclose(Kind::If, branches)
    }

    pub(super) fn case(
        &self,
        syntax: CaseSyntax,
        keyword: StackValue<'a>,
        condition: StackValue<'a>,
        body: StackValue<'a>,
    ) -> StackValue<'a> {
        let children = [condition, self.close(Kind::StmtList, body)];
        self.flagged(Kind::SwitchCase, syntax, children).over(keyword, body)
    }

    pub(super) fn catch(
        &self,
        classes: StackValue<'a>,
        name: StackValue<'a>,
        body: StackValue<'a>,
    ) -> StackValue<'a> {
        let variable = if name.word.is_null() { name } else { self.variable(name) };
        self.node(Kind::Catch, [classes, variable, body])
    }

    pub(super) fn catches(&self, list: StackValue<'a>) -> StackValue<'a> {
        let first = self.items(list).first().and_then(|first| first.as_node());
        let span = first.map_or(ordered(list.span), |first| first.header().span.to(list.span));
        self.close_over(Kind::CatchList, (), list, span)
    }

    /// Unlike a loop, a `declare` without a body has no list.
    pub(super) fn declare(&self, directives: StackValue<'a>, body: StackValue<'a>) -> StackValue<'a> {
        let body = if body.word.is_null() { body } else { self.as_statement_list(body, 0) };
        self.node(Kind::Declare, [self.close(Kind::ConstDecl, directives), body])
    }

    /// PHP looks at `declare(encoding=...)` at once, since it could change how the rest is scanned.
    pub(super) fn check_encoding(&mut self, directives: StackValue<'a>) -> Result<StackValue<'a>, Thrown> {
        for directive in self.items(directives).to_vec().into_iter().filter_map(Word::as_node) {
            let &[name, value, ..] = directive.children() else { continue };
            if !self.bytes_of(name).is_some_and(|name| name.eq_ignore_ascii_case(b"encoding")) {
                continue;
            }
            self.span = directive.header().span;
            if let Content::Node(_) = value.content(self.scanner.source) {
                return self.throw(message::encoding_not_literal()).map(|()| NULL);
            }
            self.scanner.report(message::encoding_ignored(), self.span);
        }
        Ok(NULL)
    }

    pub(super) fn halt_compiler(&mut self) -> StackValue<'a> {
        let offset =
            Word::int(self.arena(), self.scanner.cursor as i64, Span::new(self.span.end, self.span.end));
        self.scanner.halt();
        self.make(Kind::HaltCompiler, 0, self.scanner.line, self.span, &[offset])
    }

    pub(super) fn nested_halt_compiler(&mut self) -> Result<StackValue<'a>, Thrown> {
        self.throw(message::nested_halt_compiler())?;
        Ok(self.node(Kind::Skipped, []))
    }
}

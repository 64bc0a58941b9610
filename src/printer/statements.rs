//! Statements.

use super::Printer;
use super::context::{BLOCK, Body, Context, EXPR};
use super::layout::start_of;
use super::rewrite::Mode;
use super::trivia::Spacing;
use crate::ast::{CaseSyntax, Child, Field, Kind, Node, Syntax, UseKind};

impl<'a> Printer<'a, '_> {
    #[inline]
    pub(super) fn statement(&mut self, node: Node<'a>) {
        if !node.kind().is_statement() {
            self.part(node.into(), EXPR).put(";");
            return;
        }
        match node.syntax() {
            Syntax::Return { expr } => self.put("return").optional(" ", expr, EXPR),
            Syntax::Break { depth } => self.put("break").optional(" ", depth, EXPR),
            Syntax::Continue { depth } => self.put("continue").optional(" ", depth, EXPR),
            Syntax::Echo { expr } => match self.inline_text(node) {
                Some(text) => return self.outside_tags(text),
                None => self.put("echo ").part(expr, EXPR),
            },
            Syntax::Global { var } => self.put("global ").part(var, Context::Only(Kind::Var)),
            Syntax::Static { var, default } => {
                self.put("static ").part(var, Context::Only(Kind::Var)).optional(" = ", default, EXPR)
            }
            Syntax::Unset { var } => self.put("unset(").part(var, Context::Variable).put(")"),
            Syntax::Goto { label } => self.put("goto ").part(label, Context::Label),
            Syntax::DoWhile { stmts, cond } => {
                self.put("do ").part(stmts, BLOCK).put(" while ").condition(cond)
            }
            Syntax::ConstDecl { .. } => self.constant_statement(node),
            Syntax::Use { flags, .. } => {
                self.put("use ").put(use_keyword(flags)).separated(node, Context::Only(Kind::UseElem), ", ")
            }
            Syntax::GroupUse { flags, prefix, uses } => {
                self.put("use ").put(use_keyword(flags)).part(prefix, Context::ImportedName);
                self.put("\\").part(uses, Context::Only(Kind::Use))
            }
            _ => return self.compound_statement(node),
        }
        .put(";");
    }

    fn compound_statement(&mut self, node: Node<'a>) {
        match node.syntax() {
            Syntax::If { items } => self.branches(items),
            Syntax::While { cond, stmts } => _ = self.header("while", cond).part(stmts, BLOCK),
            Syntax::Switch { cond, stmts } => {
                _ = self.header("switch", cond).part(stmts, Context::Only(Kind::SwitchList))
            }
            Syntax::For { init, cond, loop_, stmts } => {
                let list = Context::Only(Kind::ExprList);
                self.put("for (").optional("", init, list).put(";").optional(" ", cond, list).put(";");
                self.optional(" ", loop_, list).put(") ").part(stmts, BLOCK);
            }
            Syntax::Foreach { expr, value, key, stmts } => {
                self.put("foreach (").part(expr, EXPR).put(" as ");
                if !key.is_null() {
                    self.loop_variable(key).put(" => ");
                }
                self.loop_variable(value).put(") ").part(stmts, BLOCK);
            }
            Syntax::Try { try_, catches, finally } => {
                self.put("try ").part(try_, BLOCK).optional("", catches, Context::Only(Kind::CatchList));
                self.optional(" finally ", finally, BLOCK);
            }
            Syntax::Declare { declares, stmts } => {
                self.put("declare(").part(declares, Context::Only(Kind::ConstDecl)).put(")");
                self.optional(" ", stmts, BLOCK).put_if(stmts.is_null(), ";");
            }
            Syntax::Namespace { name, stmts } => {
                self.put("namespace").optional(" ", name, Context::NamespaceName).doc_comments.forget();
                self.optional(" ", stmts, BLOCK).put_if(stmts.is_null(), ";");
            }
            Syntax::Label { name } => _ = self.part(name, Context::Label).put(":"),
            Syntax::HaltCompiler { offset } => {
                // In a rewrite the data is still in its place.
                let data = if matches!(self.mode, Mode::Copying(_)) { &[] } else { offset.source_after() };
                self.text_end = Some(self.put("__halt_compiler();").put(data).out.len());
            }
            Syntax::FuncDecl { .. } => self.function(node),
            Syntax::Class { .. } => self.class(node),
            _ => self.block(node, Body::Statements),
        }
    }

    pub(super) fn statement_component(&mut self, node: Node<'a>) -> bool {
        match node.syntax() {
            Syntax::IfElem { cond, stmts } if cond.is_null() => {
                // `elseif` would be another tree.
                let is_chained = |only: &Child<'_>| {
                    stmts.children().len() == 1
                        && only.kind() == Some(Kind::If)
                        && start_of(*only) == start_of(stmts)
                };
                match stmts
                    .children()
                    .next()
                    .filter(|only| stmts.kind() == Some(Kind::StmtList) && is_chained(only))
                {
                    Some(only) => self.put("else ").part(only, Context::Statement),
                    None => self.put("else ").part(stmts, BLOCK),
                };
            }
            Syntax::IfElem { cond, stmts } => _ = self.header("if", cond).part(stmts, BLOCK),
            Syntax::SwitchList { .. } => self.braced(node, Context::Only(Kind::SwitchCase), ""),
            Syntax::SwitchCase { flags, cond, stmts } => {
                self.put_if(cond.is_null(), "default").optional("case ", cond, EXPR);
                self.put(if flags == CaseSyntax::Colon { ":" } else { ";" });
                self.indented(|printer| _ = printer.part(stmts, Context::Statements));
            }
            Syntax::CatchList { items } => {
                items.for_each(|catch| _ = self.before_clause(catch).part(catch, Context::Only(Kind::Catch)));
            }
            Syntax::Catch { class, var, stmts } => {
                let lone_class = class.children().next().filter(|_| var.is_null());
                self.put("catch (")
                    .avoid_cast(lone_class.unwrap_or_default())
                    .part(class, Context::Names(b'|'))
                    .optional(" ", var, Context::Only(Kind::Var));
                self.put(") ").part(stmts, BLOCK);
            }
            Syntax::Use { .. } => {
                self.bracketed(node, Context::Only(Kind::UseElem), ("{", "}"));
                self.doc_comments.forget();
            }
            Syntax::UseElem { flags, name, alias } => {
                self.put(use_keyword(flags)).part(name, Context::ImportedName).optional(
                    " as ",
                    alias,
                    Context::Label,
                );
            }
            Syntax::ConstDecl { .. } => _ = self.separated(node, Context::Directive, ", "),
            _ => return false,
        }
        true
    }

    fn branches(&mut self, branches: crate::ast::Children<'a>) {
        let count = branches.len();
        if count == 0 {
            self.fail("AST_IF has no branch");
        }
        for (index, branch) in branches.enumerate() {
            let is_else = branch.kind() == Some(Kind::IfElem) && branch.child(Field::Cond).is_null();
            if is_else && (index == 0 || index + 1 < count) {
                self.refuse(branch, "a condition on all but a last branch");
            }
            if index > 0 {
                self.before_clause(branch).put_if(!is_else, "else");
            }
            self.part(branch, Context::Only(Kind::IfElem));
        }
    }

    /// What parts `else` or `catch` from the `}` before it.
    fn before_clause(&mut self, clause: Child<'a>) -> &mut Self {
        if !self.has_comment_before(start_of(clause)) {
            return self.put(" ");
        }
        self.comment_lines(start_of(clause), &mut Spacing::Never);
        self.new_line()
    }

    #[inline]
    pub(super) fn header(&mut self, keyword: &str, condition: Child<'a>) -> &mut Self {
        self.put(keyword).put(" ").condition(condition).put(" ")
    }

    /// A condition of several lines starts on a line of its own.
    fn condition(&mut self, condition: Child<'a>) -> &mut Self {
        self.put("(");
        if self.breaks_before(start_of(condition)) == 0 {
            return self.part(condition, EXPR).put(")");
        }
        self.indented(|printer| {
            printer.comment_lines(start_of(condition), &mut Spacing::Never);
            printer.new_line();
        });
        self.part(condition, EXPR).new_line().put(")")
    }

    fn loop_variable(&mut self, variable: Child<'a>) -> &mut Self {
        self.part(
            variable,
            if variable.kind() == Some(Kind::Ref) { Context::Only(Kind::Ref) } else { Context::Target },
        )
    }

    /// The text of an `echo` that stood outside PHP's tags. Without a source, only `#!` tells.
    pub(super) fn inline_text(&self, echo: Node<'a>) -> Option<&'a [u8]> {
        let text = echo.child(Field::Expr).bytes().filter(|_| echo.kind() == Kind::Echo)?;
        let is_first_line = echo.span().is_empty() && self.out.is_empty() && text.starts_with(b"#!");
        let is_safe = || !self.is_checked() || memchr::memmem::find(text, b"<?").is_none();
        ((std::ptr::eq(text, echo.text()) || is_first_line) && !text.is_empty() && is_safe()).then_some(text)
    }

    /// The closing tag swallows one line break.
    fn outside_tags(&mut self, text: &[u8]) {
        self.text_end = Some(self.put_if(!self.out.is_empty(), "?>\n").put(text).out.len());
        self.put("<?php");
    }
}

fn use_keyword(kind: UseKind) -> &'static str {
    match kind {
        UseKind::Unstated | UseKind::Normal => "",
        UseKind::Function => "function ",
        UseKind::Const => "const ",
    }
}

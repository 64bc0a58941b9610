//! Statements.

use super::Printer;
use super::context::{BLOCK, Body, Branch, Context, EXPR};
use crate::ast::{CaseSyntax, Child, Field, Kind, Node, Syntax, UseKind};

impl<'a> Printer<'a> {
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
                let catches = if catches.children().len() == 0 { Child::NULL } else { catches };
                self.put("try ").part(try_, BLOCK).optional(" ", catches, Context::Only(Kind::CatchList));
                self.optional(" finally ", finally, BLOCK);
            }
            Syntax::Declare { declares, stmts } => {
                self.put("declare(").part(declares, Context::Only(Kind::ConstDecl)).put(")");
                self.optional(" ", stmts, BLOCK).put_if(stmts.is_null(), ";");
            }
            Syntax::Namespace { name, stmts } => {
                self.put("namespace").optional(" ", name, Context::NamespaceName).doc_comments.clear();
                self.optional(" ", stmts, BLOCK).put_if(stmts.is_null(), ";");
            }
            Syntax::Label { name } => _ = self.part(name, Context::Label).put(":"),
            Syntax::HaltCompiler { offset } => {
                // In a rewrite the data is still in its place.
                let data = if self.outline.is_some() { &[] } else { offset.source_after() };
                self.text_end = Some(self.put("__halt_compiler();").put(data).out.len());
            }
            Syntax::FuncDecl { .. } => self.function(node),
            Syntax::Class { .. } => self.class(node),
            _ => self.block(node, Body::Statements),
        }
    }

    pub(super) fn statement_component(&mut self, node: Node<'a>) -> bool {
        match node.syntax() {
            Syntax::IfElem { .. } => {
                self.branch(node, Branch { is_first: true, is_last: true, is_alternative: false })
            }
            Syntax::SwitchList { .. } => self.braced(node, Context::Only(Kind::SwitchCase), ""),
            Syntax::SwitchCase { flags, cond, stmts } => {
                self.put_if(cond.is_null(), "default").optional("case ", cond, EXPR);
                self.put(if flags == CaseSyntax::Colon { ":" } else { ";" });
                self.indented(|printer| _ = printer.part(stmts, Context::Statements));
            }
            Syntax::CatchList { .. } => _ = self.separated(node, Context::Only(Kind::Catch), " "),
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
                self.doc_comments.clear();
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
            let place = Branch { is_first: index == 0, is_last: index + 1 == count, is_alternative: false };
            self.put_if(index > 0, " ").part(branch, Context::Branch(place));
        }
    }

    pub(super) fn branch(&mut self, node: Node<'a>, place: Branch) {
        let (condition, mut body) = (node.child(Field::Cond), Body::Branch(place));
        if condition.is_null() {
            self.put("else");
            body = if place.is_alternative { body } else { Body::Else };
        } else {
            self.put(if place.is_first { "if " } else { "elseif " }).condition(condition);
        }
        self.put(if place.is_alternative { ":" } else { " " })
            .part(node.child(Field::Stmts), Context::Block(body));
    }

    #[inline]
    pub(super) fn header(&mut self, keyword: &str, condition: Child<'a>) -> &mut Self {
        self.put(keyword).put(" ").condition(condition).put(" ")
    }

    fn condition(&mut self, condition: Child<'a>) -> &mut Self {
        self.put("(").part(condition, EXPR).put(")")
    }

    fn loop_variable(&mut self, variable: Child<'a>) -> &mut Self {
        self.part(
            variable,
            if variable.kind() == Some(Kind::Ref) { Context::Only(Kind::Ref) } else { Context::Target },
        )
    }

    /// The text of an `echo` that stood outside PHP's tags. PHP would skip a first line with `#!`.
    pub(super) fn inline_text(&self, echo: Node<'a>) -> Option<&'a [u8]> {
        let text =
            echo.child(Field::Expr).bytes().filter(|text| echo.kind() == Kind::Echo && !text.is_empty())?;
        let is_first_line = self.out.is_empty() && text.starts_with(b"#!");
        let was_first_line = echo.span().start == 0;
        (std::ptr::eq(text, echo.text()) && self.outline.is_none() && (was_first_line || !is_first_line))
            .then_some(text)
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

//! Statements, each part in the order in which PHP compiles it.

use super::checker::{Checker, Line};
use super::class_names::Relative;
use super::constant_expressions::Objects;
use super::expressions::Operand;
use super::types::Mask;
use super::variables::{Access, is_call, is_named, is_variable, is_writable};
use crate::ast::typed::{self, Exprs, LoopTarget, Statements, Typed};
use crate::ast::{CaseSyntax, Child, Kind, Modifiers, Node};
use crate::constants::{Constant, numeric_string};
use crate::source::{Feature, message};

impl<'a> Checker<'a> {
    #[inline]
    pub(super) fn block(&mut self, statements: Statements<'a>) {
        if let Some(list) = statements.list().filter(|list| list.line() > 0) {
            self.go_to(*list);
        }
        statements.for_each(|statement| self.statement(*statement));
    }

    #[inline]
    pub(super) fn statement(&mut self, statement: Child<'a>) {
        match statement.node().filter(|node| node.kind().is_statement()) {
            Some(node) => self.deeper(node.span(), |this| this.statement_node(node)),
            None => _ = self.expression(statement),
        }
    }

    /// An expression that an operation then takes.
    #[inline]
    pub(super) fn consume(&mut self, expression: impl Into<Child<'a>>) {
        self.expression(expression);
        self.emit();
    }

    fn statement_node(&mut self, node: Node<'a>) {
        self.go_to(node);
        match node.typed() {
            Typed::Echo(echo) => self.consume(echo.expr()),
            Typed::Return(statement) => self.return_value(statement.expr().into(), node),
            Typed::If(statement) => {
                for (index, branch) in statement.items().enumerate() {
                    branch.cond().into_iter().for_each(|condition| self.consume(condition));
                    self.block(branch.stmts());
                    if index + 1 < statement.items().len() && self.reports_with(Feature::BranchEndsOnItsLine)
                    {
                        self.go_to(*branch);
                    }
                }
            }
            Typed::While(statement) => self.inside_loop(node, |this| {
                this.emit();
                this.block(statement.stmts());
                this.expression(statement.cond());
            }),
            Typed::DoWhile(statement) => self.inside_loop(node, |this| {
                this.block(statement.stmts());
                this.consume(statement.cond());
            }),
            Typed::For(statement) => {
                self.discard_all(statement.init());
                self.emit();
                self.inside_loop(node, |this| this.block(statement.stmts()));
                self.discard_all(statement.loop_());
                self.discard_all(statement.cond());
            }
            Typed::Foreach(statement) => self.foreach(statement),
            Typed::Switch(statement) => self.switch(statement),
            Typed::Try(statement) => self.try_statement(statement),
            Typed::Break(jump) => self.break_or_continue(node, jump.depth()),
            Typed::Continue(jump) => self.break_or_continue(node, jump.depth()),
            Typed::Goto(_) => self.goto(node),
            Typed::Label(label) => self.label(label),
            Typed::Global(global) => self.global(global.var()),
            Typed::Static(statement) => self.static_variable(statement),
            Typed::Unset(unset) => self.unset(*unset.var()),
            Typed::FuncDecl(function) => self.function_declaration(function, false),
            Typed::Class(class) => self.class_declaration(class, false),
            Typed::Declare(declare) => self.declare(declare),
            Typed::Namespace(namespace) => self.namespace(namespace),
            Typed::Use(list) => self.imports(list.flags(), b"", list.items()),
            Typed::GroupUse(group) => self.imports(group.flags(), group.prefix(), group.uses()),
            Typed::ConstDecl(list) => self.constant_declarations(list),
            Typed::HaltCompiler(_) => self.halt_compiler(node),
            Typed::StmtList(list) => self.block(list.items()),
            _ => {}
        }
        if matches!(
            node.kind(),
            Kind::Break | Kind::Continue | Kind::Goto | Kind::Global | Kind::Static | Kind::Unset
        ) {
            self.emit();
        }
    }

    fn discard_all(&mut self, expressions: Exprs<'a>) {
        expressions.for_each(|expression| _ = self.expression(expression));
    }

    pub(super) fn return_value(&mut self, value: Child<'a>, node: Node<'a>) {
        let is_generator = self.function.flags.contains(Modifiers::GENERATOR);
        let by_reference = self.function.flags.contains(Modifiers::RETURNS_REF)
            && !(is_generator && self.has(Feature::GeneratorsAreFlagged));
        let operand = (!value.is_null()).then(|| match by_reference && is_variable(value) {
            true => {
                self.refuse_nullsafe_reference(value);
                self.variable(value, Access::Write)
            }
            false => self.expression(value),
        });
        self.emit();
        if let Some(role) = self.function.lifecycle_role().filter(|_| operand.is_some()) {
            self.fault(message::lifecycle_returns_value(role), node.span());
        }
        if self.function.jumps.finally.is_some() {
            self.fault(message::return_in_finally(), node.span());
        }
        let Some(declared) = self.function.return_type.filter(|_| !is_generator) else { return };
        let sort = if self.class.is_some() { "method" } else { "function" };
        let fault = match operand {
            Some(Operand::Constant(Constant::Null)) if declared.has(Mask::VOID) => {
                message::void_returns_value_null(sort)
            }
            Some(_) if declared.has(Mask::VOID) => message::void_returns_value(sort),
            _ if declared.has(Mask::NEVER) => message::never_returns(sort),
            None if declared.has(Mask::VOID) => return,
            None if declared.has(Mask::NULL) => message::missing_return_value_nullable(sort),
            None => message::missing_return_value(sort),
            Some(_) => return,
        };
        self.fault(fault, node.span());
    }

    fn foreach(&mut self, statement: typed::Foreach<'a>) {
        let key = Child::from(statement.key());
        match key.kind() {
            Some(Kind::Ref) => self.fault(message::foreach_key_reference(), key.span().unwrap_or_default()),
            Some(Kind::Array) => self.fault(message::foreach_key_list(), key.span().unwrap_or_default()),
            _ => {}
        }
        let (value, by_reference) = match statement.value() {
            LoopTarget::Ref(reference) => (*reference.var(), true),
            LoopTarget::Writable(value) => (*value, self.has_references(*value)),
        };
        let subject = *statement.expr();
        let is_written = by_reference && is_variable(subject) && is_writable(subject);
        let operand =
            if is_written { self.variable(subject, Access::Write) } else { self.expression(subject) };
        if by_reference {
            if is_call(subject) {
                // It was compiled for reading, where inlining is not tracked.
                self.release.stands_alone();
            }
            self.refuse_built_in_result(subject, operand);
        }
        self.emit();
        self.inside_loop(*statement, |this| {
            this.loop_target(value, by_reference);
            if !matches!(key.kind(), None | Some(Kind::Ref | Kind::Array)) {
                this.assign_computed(key, false);
            }
            this.block(statement.stmts());
        });
        if self.reports_with(Feature::ForeachEndsOnItsLine) {
            self.go_to(*statement);
        }
    }

    fn switch(&mut self, switch: typed::Switch<'a>) {
        self.expression(switch.cond());
        // PHP folds the labels for as long as they could make a jump table.
        let mut first_type = None;
        for label in switch.stmts().filter_map(|case| case.cond()) {
            let value = if self.has(Feature::JumpTables) { self.fold_in_place(label) } else { None };
            let fits = match value {
                Some(Constant::Int(_)) => true,
                Some(Constant::String(text)) => self
                    .read(text, switch.span())
                    .is_some_and(|text| numeric_string(text, self.release).is_none()),
                _ => false,
            };
            if !fits
                || *first_type.get_or_insert(value.map(Constant::type_name)) != value.map(Constant::type_name)
            {
                break;
            }
        }
        let mut default = None;
        for case in switch.stmts() {
            if case.flags() == CaseSyntax::Semicolon {
                self.go_to(*case);
                self.fault(message::case_with_semicolon(), self.keyword_of(*case, "case"));
            }
            match case.cond() {
                Some(label) => self.consume(label),
                None => self.note_default(&mut default, *case, message::duplicate_default),
            }
        }
        self.emit();
        self.inside_loop(*switch, |this| switch.stmts().for_each(|case| this.block(case.stmts())));
    }

    fn try_statement(&mut self, statement: typed::Try<'a>) {
        if statement.catches().is_empty() && statement.finally().is_none() {
            self.fault(message::try_without_catch(), self.keyword_of(*statement, "try"));
        }
        self.block(statement.try_());
        self.emit();
        for catch in statement.catches() {
            if self.has(Feature::CatchListsClasses) {
                self.go_to(*catch);
            }
            for class in catch.class() {
                if Relative::of_name(class).is_some() {
                    self.fault(message::relative_class_in_catch(), class.span());
                }
                self.go_to(*catch);
                self.class_name(class);
                if let Some(variable) =
                    catch.var().filter(|&it| is_named(it, b"this") && self.has(Feature::ThisIsSpecial))
                {
                    self.fault(message::write_to_this(), variable.span());
                }
            }
            self.block(catch.stmts());
        }
        if let Some(block) = statement.finally() {
            let outer = self.function.jumps.finally.replace(*statement);
            self.block(block);
            self.function.jumps.finally = outer;
        }
    }

    fn global(&mut self, variable: typed::Var<'a>) {
        self.name_expression(*variable.name());
        if !self.has(Feature::ThisIsSpecial) && variable.name().node().is_some() {
            // PHP 7.0 then compiles it again, as the target of an assignment.
            self.name_expression(*variable.name());
        }
        if is_named(variable, b"this") {
            self.fault(message::this_as_global(), variable.span());
        } else if let Some(name) = variable.name().bytes() {
            self.plain_variable(name, Access::Read, variable.span());
        }
    }

    fn static_variable(&mut self, statement: typed::Static<'a>) {
        let (variable, default) = (statement.var(), Child::from(statement.default()));
        let site = self.site_of(*variable);
        // Both ways come to the same for a literal, a constant or an empty array.
        let is_plain = default
            .kind()
            .is_none_or(|kind| kind == Kind::Const || (kind == Kind::Array && default.children().len() == 0));
        let release = if is_plain { self.release.untracked.into() } else { self.release };
        let is_expression = release.has(Feature::StaticsTakeExpressions);
        if !is_expression && !default.is_null() {
            self.initializer(default, Objects::Allowed);
        }
        if self.has(Feature::StaticNameIsCompiled) {
            self.line = Line::Number(variable.line());
        }
        let name = variable.name().bytes().unwrap_or_default();
        if name == b"this" {
            self.fault(message::this_as_static(), site.span);
        } else if let Some(first) = self.function.statics.insert(name, site) {
            self.conflict(message::duplicate_static(name), site.span, first);
        }
        if is_expression && !default.is_null() && self.fold_whole(default).is_none() {
            self.expression(default);
        }
    }
}

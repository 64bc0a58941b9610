//! Expressions, but for variables and calls (`access.rs`) and literals.

use super::Printer;
use super::context::{Context, EXPR};
use super::operators::{Binding, Fixity, QUESTION_MARK, is_parenthesized, symbol};
use crate::ast::{
    ArraySyntax, BinaryOp, Child, ElementBinding, Field, IncludeKind, Kind, MagicConst, Node, Placeholder,
    Syntax, TypeKind, UnaryOp,
};
use crate::compat::is_placeholder;
use crate::scanner::TokenKind;
use crate::source::Release;

/// Forces parentheses on any operator.
const ENCLOSED: Context = Context::Expr(Binding { lowest: u8::MAX, next: u8::MAX, ..Binding::FREE });

impl<'a> Printer<'a> {
    /// Says whether the node is an expression. It has the parentheses that `binding` calls for.
    #[inline]
    pub(super) fn expression(&mut self, node: Node<'a>, binding: Binding) -> bool {
        let (own, operand) = match self.fixity(node) {
            Fixity::Closed => return self.access(node) || self.closed_expression(node),
            Fixity::Prefix(own) | Fixity::Infix(own) => (own, own.right(binding)),
        };
        match node.syntax() {
            Syntax::BinaryOp { flags, left, right } => {
                // PHP accepts this without parentheses, but then refuses to compile it.
                let pipes_to_arrow = flags == BinaryOp::Pipe && right.kind() == Some(Kind::ArrowFunc);
                self.part(left, own.left().beside(flags));
                let operand = if pipes_to_arrow { ENCLOSED } else { operand.beside(flags) };
                self.operator(self.binary_operator(node).0, right, operand);
            }
            Syntax::Assign { var, expr } => {
                _ = self.part(var, Context::Target).put(" = ").part(expr, operand)
            }
            Syntax::AssignRef { var, expr } => {
                _ = self.part(var, Context::Variable).put(" = &").part(expr, Context::Variable)
            }
            Syntax::AssignOp { flags, var, expr } => {
                if flags as u16 > BinaryOp::Coalesce as u16 {
                    self.fail(format!("the operator {} cannot assign", symbol(flags).0));
                }
                self.part(var, Context::Variable).put(" ").put(symbol(flags).0).put("= ").part(expr, operand);
            }
            Syntax::Conditional { .. } if is_parenthesized(node) && !self.is_bare() => {
                self.put("(").conditional(node, own.right(Binding::FREE)).put(")");
            }
            Syntax::Conditional { .. } => _ = self.conditional(node, operand),
            Syntax::Instanceof { expr, class } => {
                self.part(expr, own.left()).put(" instanceof ").part(class, Context::ClassReference);
            }
            Syntax::UnaryOp { flags, expr } => _ = self.sign(unary_symbol(flags)).part(expr, operand),
            Syntax::Cast { flags, expr } => _ = self.cast(flags).part(expr, operand),
            Syntax::IncludeOrEval { flags, expr } => {
                _ = self.put(include_keyword(flags)).put(" ").part(expr, operand)
            }
            Syntax::Print { expr } => _ = self.put("print ").part(expr, operand),
            Syntax::Throw { expr } => _ = self.put("throw ").part(expr, operand),
            Syntax::YieldFrom { expr } => _ = self.put("yield from ").part(expr, operand),
            Syntax::Yield { value, key } if key.is_null() => self.yielded(value, operand),
            Syntax::Yield { value, key } => {
                let arrow = self.precedence(TokenKind::T_DOUBLE_ARROW);
                self.yielded(key, own.right(Binding { next: arrow.level, ..binding }));
                self.put(" => ").part(value, arrow.right(binding));
            }
            Syntax::ArrowFunc { .. } => {
                self.arrow_function(node, Binding { next: binding.next, ..own.right_binding() })
            }
            _ => {
                let cloned = self.cloned_operand(node).unwrap_or_default();
                self.put("clone ").part(cloned, operand);
            }
        }
        true
    }

    fn closed_expression(&mut self, node: Node<'a>) -> bool {
        match node.syntax() {
            Syntax::Array { flags: ArraySyntax::List, .. } => {
                self.bracketed(node, Context::Element, ("list(", ")"))
            }
            Syntax::Array { flags: ArraySyntax::Long, .. } => {
                self.bracketed(node, Context::Element, ("array(", ")"))
            }
            Syntax::Array { flags: ArraySyntax::Unstated, .. } if node.text().ends_with(b")") => {
                self.bracketed(node, Context::Element, ("array(", ")"))
            }
            Syntax::Array { .. } => self.bracketed(node, Context::Element, ("[", "]")),
            Syntax::EncapsList { .. } => self.interpolating_string(node),
            Syntax::ShellExec { expr } => self.shell_command(expr),
            Syntax::MagicConst { flags } => _ = self.put(magic_name(flags)),
            Syntax::PreInc { var } => _ = self.sign("++").part(var, Context::Variable),
            Syntax::PreDec { var } => _ = self.sign("--").part(var, Context::Variable),
            Syntax::PostInc { var } => _ = self.part(var, Context::Variable).put("++"),
            Syntax::PostDec { var } => _ = self.part(var, Context::Variable).put("--"),
            Syntax::Empty { expr } => _ = self.put("empty(").part(expr, EXPR).put(")"),
            Syntax::Isset { var } => _ = self.put("isset(").part(var, EXPR).put(")"),
            Syntax::IncludeOrEval { expr, .. } => _ = self.put("eval(").part(expr, EXPR).put(")"),
            Syntax::Match { cond, stmts } => {
                _ = self.header("match", cond).part(stmts, Context::Only(Kind::MatchArmList))
            }
            Syntax::Closure { .. } => self.closure(node),
            _ => return false,
        }
        true
    }

    pub(super) fn expression_component(&mut self, node: Node<'a>) -> bool {
        let before_arrow = Context::Expr(Binding {
            next: self.precedence(TokenKind::T_DOUBLE_ARROW).level,
            ..Binding::FREE
        });
        match node.syntax() {
            Syntax::ArgList { .. } => self.bracketed(node, Context::Argument, ("(", ")")),
            Syntax::ArrayElem { flags, value, key } => {
                if !key.is_null() {
                    self.part(key, before_arrow).put(" => ");
                }
                let is_reference = flags == ElementBinding::Reference;
                self.put_if(is_reference, "&")
                    .part(value, if is_reference { Context::Variable } else { EXPR });
            }
            Syntax::Name { .. } => self.name(node),
            Syntax::Var { .. } => return self.access(node),
            Syntax::CallableConvert { args } => {
                if !args.children().any(is_placeholder) {
                    self.refuse(args, "a list of arguments with a placeholder");
                }
                self.part(args, Context::Only(Kind::ArgList));
            }
            Syntax::NamedArg { name, expr } => {
                let is_placeholder = expr.kind() == Some(Kind::PlaceholderArg);
                self.part(name, Context::Identifier)
                    .put(": ")
                    .part(expr, if is_placeholder { Context::Argument } else { EXPR });
            }
            Syntax::Unpack { expr } => _ = self.put("...").part(expr, EXPR),
            Syntax::PlaceholderArg { flags } => {
                _ = self.put(if flags == Placeholder::Single { "?" } else { "..." })
            }
            Syntax::Ref { var } => _ = self.put("&").part(var, Context::Variable),
            Syntax::ExprList { .. } => _ = self.separated(node, EXPR, ", "),
            Syntax::MatchArmList { .. } => self.braced(node, Context::Only(Kind::MatchArm), ","),
            Syntax::MatchArm { cond, expr } => {
                self.put_if(cond.is_null(), "default").optional("", cond, Context::Conditions);
                self.put(" => ").part(expr, EXPR);
            }
            _ => return false,
        }
        true
    }

    /// The conditions of an arm of `match`.
    pub(super) fn conditions(&mut self, list: Node<'a>) {
        let (next, count) = (self.precedence(TokenKind::T_DOUBLE_ARROW).level, list.children().len());
        for (index, item) in list.children().enumerate() {
            let next = if index + 1 == count { next } else { 0 };
            self.put_if(index > 0, ", ").part(item, Context::Expr(Binding { next, ..Binding::FREE }));
        }
    }

    #[inline]
    fn operator(&mut self, symbol: &str, right: Child<'a>, context: Context) {
        self.put(" ").put(symbol).put(" ").part(right, context);
    }

    fn conditional(&mut self, node: Node<'a>, last_place: Context) -> &mut Self {
        let Syntax::Conditional { cond, true_, false_, .. } = node.syntax() else { return self };
        // PHP 8 does not compile `a ? b : c ? d : e`. It is printed so only where parentheses would change the tree.
        let is_parsed = |it: Node<'_>| it.line() > 0 && node.line() > 0;
        let keeps_bare = self.outline.is_none() && self.options.release >= Release::Php74;
        let is_nested = cond.node_of(Kind::Conditional).is_some_and(|it| !(keeps_bare && is_parsed(it)));
        self.part(cond, if is_nested { ENCLOSED } else { self.precedence(QUESTION_MARK).left() });
        if true_.is_null() {
            self.operator("?:", false_, last_place);
        } else {
            self.operator("?", true_, EXPR);
            self.operator(":", false_, last_place);
        }
        self
    }

    fn yielded(&mut self, value: Child<'a>, context: Context) {
        // A constant, a function or a class may be called `from`.
        let first = std::iter::successors(Some(value), |child| child.children().next())
            .take_while(|it| !it.is_null());
        let is_from = |name: Child<'_>| {
            let text = name.child(Field::Name).bytes().filter(|_| name.kind() == Some(Kind::Name));
            text.and_then(|text| text.get(..4)).is_some_and(|word| word.eq_ignore_ascii_case(b"from"))
        };
        if first.take_while(|it| it.kind() != Some(Kind::Yield)).any(is_from) {
            self.put("yield(").part(value, EXPR).put(")");
        } else {
            self.put("yield").optional(" ", value, context);
        }
    }

    /// Keeps `- -$a` from becoming `--$a`.
    pub(super) fn sign(&mut self, sign: &str) -> &mut Self {
        let would_merge =
            matches!((self.out.last(), sign.as_bytes()), (Some(b'-'), [b'-', ..]) | (Some(b'+'), [b'+', ..]));
        self.put_if(would_merge, " ").put(sign)
    }

    fn cast(&mut self, target: TypeKind) -> &mut Self {
        use TypeKind::*;
        if !matches!(target, Null | Bool | Long | Double | String | Array | Object | Void) {
            self.fail(format!("there is no cast to {}", target.keyword()));
        }
        self.put("(").put(if target == Null { "unset" } else { target.keyword() }).put(") ")
    }
}

fn unary_symbol(operator: UnaryOp) -> &'static str {
    match operator {
        UnaryOp::BoolNot => "!",
        UnaryOp::BitwiseNot => "~",
        UnaryOp::Minus => "-",
        UnaryOp::Plus => "+",
        UnaryOp::Silence => "@",
    }
}

fn include_keyword(kind: IncludeKind) -> &'static str {
    match kind {
        IncludeKind::Eval => "eval",
        IncludeKind::Include => "include",
        IncludeKind::IncludeOnce => "include_once",
        IncludeKind::Require => "require",
        IncludeKind::RequireOnce => "require_once",
    }
}

fn magic_name(constant: MagicConst) -> &'static str {
    match constant {
        MagicConst::Line => "__LINE__",
        MagicConst::File => "__FILE__",
        MagicConst::Dir => "__DIR__",
        MagicConst::Namespace => "__NAMESPACE__",
        MagicConst::Function => "__FUNCTION__",
        MagicConst::Method => "__METHOD__",
        MagicConst::Class => "__CLASS__",
        MagicConst::Trait => "__TRAIT__",
        MagicConst::Property => "__PROPERTY__",
    }
}

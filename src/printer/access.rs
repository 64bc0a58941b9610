//! Variables, members, calls and `new`, and what may stand before each without parentheses.

use super::Printer;
use super::context::{Access, Context, EXPR};
use crate::ast::{Child, DimFlags, Field, Grouping, Kind, NameKind, Node, StoredFlags, Syntax};
use crate::source::Feature;

const BEFORE_COLONS: Context = Context::Before(Access::DoubleColon);

impl<'a> Printer<'a> {
    #[inline]
    pub(super) fn access(&mut self, node: Node<'a>) -> bool {
        match node.syntax() {
            Syntax::Var { name, .. } => _ = self.part(name, Context::VariableName),
            Syntax::Const { name } => self.constant(name),
            Syntax::Dim { flags, expr, dim } if flags.contains(DimFlags::ALTERNATIVE_SYNTAX) => {
                self.part(expr, Context::Before(Access::Arrow)).put("{").part(dim, EXPR).close_brace();
            }
            Syntax::Dim { expr, dim, .. } => {
                self.part(expr, Context::Before(Access::Bracket)).put("[").optional("", dim, EXPR).put("]");
            }
            Syntax::Prop { expr, prop } => self.arrow(expr, "->", prop, None),
            Syntax::NullsafeProp { expr, prop } => self.arrow(expr, "?->", prop, None),
            Syntax::MethodCall { expr, method, args } => self.arrow(expr, "->", method, Some(args)),
            Syntax::NullsafeMethodCall { expr, method, args } => self.arrow(expr, "?->", method, Some(args)),
            Syntax::StaticProp { class, prop, .. } => {
                self.part(class, BEFORE_COLONS).put("::").part(prop, Context::VariableName);
            }
            Syntax::StaticCall { class, method, args } => {
                self.part(class, BEFORE_COLONS)
                    .put("::")
                    .part(method, Context::MemberName)
                    .part(args, Context::Arguments);
            }
            Syntax::ClassConst { class, const_ } => {
                self.part(class, BEFORE_COLONS).put("::").part(const_, Context::ConstantName);
            }
            Syntax::ClassName { class } => {
                _ = self.part(class, Context::Before(Access::ClassKeyword)).put("::class")
            }
            Syntax::Call { args, .. } => match self.construct(node) {
                Some("exit") if self.is_bare_exit(args) => {
                    _ = self.put("exit").put_if(node.text().ends_with(b")"), "()")
                }
                Some(keyword) => self.construct_call(keyword, args),
                None => self.plain_call(node),
            },
            Syntax::New { class, args } => match class.node().filter(|class| class.kind() == Kind::Class) {
                Some(class) => self.anonymous_class(class, args),
                None => {
                    _ = self.put("new ").part(class, Context::ClassReference).part(args, Context::Arguments)
                }
            },
            _ => return false,
        }
        true
    }

    #[inline]
    pub(super) fn plain_call(&mut self, call: Node<'a>) {
        let Syntax::Call { expr, args } = call.syntax() else { return };
        self.part(expr, Context::Before(Access::Call)).part(args, Context::Arguments);
    }

    #[inline]
    fn arrow(&mut self, object: Child<'a>, arrow: &str, name: Child<'a>, arguments: Option<Child<'a>>) {
        self.part(object, Context::Before(Access::Arrow)).put(arrow).part(name, Context::MemberName);
        arguments.inspect(|&arguments| _ = self.part(arguments, Context::Arguments));
    }

    /// The keyword, if the call is how php-ast shows `exit` or `clone`.
    #[inline]
    pub(super) fn construct(&self, call: Node<'a>) -> Option<&'static str> {
        let Syntax::Call { expr, args } = call.syntax() else { return None };
        let name = expr.node().filter(|name| name.stored_flags() == NameKind::FullyQualified.stored())?;
        let (keyword, is_call) = match name.child(Field::Name).bytes()? {
            _ if name.kind() != Kind::Name || name.has_internal_flag(Node::LOST_BACKSLASH) => return None,
            b"exit" => ("exit", self.has(Feature::ExitIsCall)),
            b"clone" => ("clone", self.has(Feature::CloneIsCall)),
            _ => return None,
        };
        let was_keyword = call.has_internal_flag(Node::ADDED_BY_PHP_AST) || call.span().is_empty();
        (is_call || (was_keyword && lone_operand(args).is_some())).then_some(keyword)
    }

    /// The operand of `clone $a`.
    #[inline]
    pub(super) fn cloned_operand(&self, call: Node<'a>) -> Option<Child<'a>> {
        self.construct(call)
            .filter(|&keyword| keyword == "clone")
            .and_then(|_| lone_operand(call.child(Field::Args)))
            .filter(|operand| {
                // Parentheses would set the flag of a conditional, which those of a call do not.
                let is_bare = |it: Node<'_>| it.kind() == Kind::Conditional && it.stored_flags() == 0;
                !(self.has(Feature::CloneIsCall) && operand.node().is_some_and(is_bare))
            })
    }

    fn is_bare_exit(&self, arguments: Child<'a>) -> bool {
        arguments.kind() == Some(Kind::ArgList)
            && arguments.children().len() <= 1
            && arguments.children().all(Child::is_null)
    }

    /// An older `exit` allows no comma after its one operand, and `clone` is no call without it.
    fn construct_call(&mut self, keyword: &str, arguments: Child<'a>) {
        match lone_operand(arguments) {
            Some(operand) => {
                self.put(keyword).put("(").part(operand, EXPR).put_if(keyword == "clone", ",").put(")")
            }
            None => self.put(keyword).part(arguments, Context::Arguments),
        };
    }

    #[inline]
    pub(super) fn is_variable(&self, node: Node<'a>) -> bool {
        use Kind::*;
        match node.kind() {
            Var | Dim | Prop | NullsafeProp | StaticProp | MethodCall | NullsafeMethodCall | StaticCall => {
                true
            }
            Call => self.construct(node).is_none(),
            _ => false,
        }
    }

    #[inline(always)]
    pub(super) fn needs_parentheses(&self, node: Node<'a>, context: Context) -> bool {
        match context {
            Context::Expr(binding) => self.is_too_loose(node, binding),
            Context::Before(access) => !self.may_precede(node, access),
            Context::ClassReference => node.kind() != Kind::Name && !self.is_new_variable(node),
            _ => false,
        }
    }

    #[inline]
    pub(super) fn may_precede(&self, node: Node<'a>, access: Access) -> bool {
        // PHP 8 lets more stand bare, but only in a string is there no other way.
        let is_uniform = self.is_interpolating && self.has(Feature::UniformDereferencing);
        match (node.kind(), access) {
            (Kind::Var | Kind::Array | Kind::Name, _) => true,
            (
                Kind::Prop | Kind::NullsafeProp | Kind::StaticProp | Kind::ClassConst | Kind::ClassName,
                Access::Call,
            )
            | (Kind::Const | Kind::MagicConst, Access::Call | Access::DoubleColon | Access::ClassKeyword) => {
                false
            }
            (Kind::StaticProp, _) => node.stored_flags() == Grouping::Bare.stored(),
            (Kind::Const | Kind::ClassConst | Kind::ClassName, Access::Bracket) => true,
            (Kind::Const | Kind::ClassConst | Kind::ClassName | Kind::MagicConst, _) => is_uniform,
            _ => self.is_variable(node),
        }
    }

    /// Whether it is a variable without a call or parentheses in it.
    fn is_new_variable(&self, mut node: Node<'a>) -> bool {
        loop {
            let base = node.children().next().and_then(Child::node);
            match (node.kind(), base) {
                (Kind::Var, _) => return true,
                (Kind::StaticProp, Some(base)) if base.kind() == Kind::Name => {
                    return self.is_plain_name(base);
                }
                (Kind::Dim | Kind::Prop | Kind::NullsafeProp | Kind::StaticProp, Some(base))
                    if self.may_precede(base, Access::Arrow) =>
                {
                    node = base
                }
                _ => return false,
            }
        }
    }

    /// Whether the node is printed with `$` first, as it must be after the `{` in a string.
    pub(super) fn starts_with_dollar(&mut self, node: Node<'a>) -> bool {
        let outer = std::mem::replace(&mut self.is_interpolating, true);
        let found = self.has_variable_first(node);
        self.is_interpolating = outer;
        found
    }

    fn has_variable_first(&self, mut node: Node<'a>) -> bool {
        while node.kind() != Kind::Var {
            let access = match node.kind() {
                Kind::Dim if node.stored_flags() & DimFlags::ALTERNATIVE_SYNTAX.stored() == 0 => {
                    Access::Bracket
                }
                Kind::Call => Access::Call,
                _ => Access::Arrow,
            };
            let has_base =
                self.is_variable(node) || matches!(node.kind(), Kind::ClassConst | Kind::ClassName);
            match node.children().next().and_then(Child::node) {
                Some(base) if has_base && self.may_precede(base, access) => node = base,
                _ => return false,
            }
        }
        true
    }
}

fn lone_operand(arguments: Child<'_>) -> Option<Child<'_>> {
    let is_lone = arguments.kind() == Some(Kind::ArgList) && arguments.children().len() == 1;
    let is_plain = |only: &Child<'_>| !matches!(only.kind(), Some(Kind::NamedArg | Kind::Unpack));
    arguments.children().next().filter(|only| is_lone && is_plain(only))
}

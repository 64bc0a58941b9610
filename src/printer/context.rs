//! What may stand where.

use super::Printer;
use super::operators::Binding;
use super::rewrite::Mode;
use crate::ast::{Child, Kind, Node};

/// How deep the printer recurses before it leaves the rest for later. See `jobs.rs`.
const DEEPEST: usize = 96;

/// The position of a child in the grammar.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Context {
    Expr(Binding),
    /// What can be assigned to.
    Variable,
    /// The same, or an array to take apart.
    Target,
    Before(Access),
    /// After `new` and `instanceof`.
    ClassReference,
    /// With its `$`.
    VariableName,
    /// After `->`, or after `::` in a call.
    MemberName,
    ConstantName,
    /// A name in a declaration, which may be a keyword.
    Identifier,
    /// A name in a declaration, which may not.
    Label,
    /// The new name of a trait's method, which may be any keyword but a modifier.
    Alias,
    /// The name of a parameter or the like, with its `$`.
    DeclaredVariable,
    /// A name in `use` or `namespace`.
    ImportedName,
    NamespaceName,
    Type,
    Arguments,
    Argument,
    Element,
    /// Of an arm of `match`.
    Conditions,
    /// In a string.
    Interpolated,
    DocComment,
    /// In `declare()`.
    Directive,
    /// In the braces of `use T {}`.
    Adaptation,
    Statement,
    Member,
    /// A list of statements, members or hooks in braces.
    Block(Body),
    /// The statements of a `case`.
    Statements,
    File,
    /// Names with this between them.
    Names(u8),
    Only(Kind),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Bracket,
    /// `->`, and the offset in `$a{1}`.
    Arrow,
    DoubleColon,
    /// `::class`
    ClassKeyword,
    Call,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Body {
    Statements,
    Function,
    Members,
    Hooks,
}

/// An expression that nothing binds to.
pub(super) const EXPR: Context = Context::Expr(Binding::FREE);
pub(super) const BLOCK: Context = Context::Block(Body::Statements);

impl<'a> Printer<'a, '_> {
    /// Prints a child, or fails if it may not stand in `context`.
    pub(super) fn part(&mut self, mut child: Child<'a>, context: Context) -> &mut Self {
        if !matches!(self.mode, Mode::Plain) {
            let Some(rest) = self.intercept(child, context) else { return self };
            child = rest;
        }
        if let Context::Expr(_) = context {
            self.comments_within_line(child);
        }
        let Some(node) = child.node() else {
            if !self.scalar(child, context) {
                self.misplaced(child, context);
            }
            return self;
        };
        if self.depth >= DEEPEST && !matches!(node.kind(), Kind::Const | Kind::Name) {
            return self.defer(node, context);
        }
        let (parent, start) = (self.current.replace(node), self.out.len());
        self.depth += 1;
        let fits = self.node(node, context);
        self.depth -= 1;
        self.current = parent;
        if !fits {
            self.misplaced(child, context);
        }
        if let Some(origins) = &mut self.origins {
            origins.push((start..self.out.len(), node));
        }
        self
    }

    #[inline(always)]
    fn node(&mut self, node: Node<'a>, context: Context) -> bool {
        use Kind::*;
        match (context, node.kind()) {
            _ if self.needs_parentheses(node, context) => _ = self.put("(").part(node.into(), EXPR).put(")"),
            (
                Context::Before(Access::Call | Access::DoubleColon | Access::ClassKeyword)
                | Context::ClassReference,
                Name,
            ) => {
                self.name_or_string(node, context);
            }
            (Context::Expr(binding), _) => return self.expression(node, binding),
            (Context::Before(_) | Context::ClassReference, _) | (Context::Target, Array) => {
                return self.expression(node, Binding::FREE);
            }
            // Here `\exit(1)` can only be a call by name.
            (Context::Variable | Context::Target, Call) => self.plain_call(node),
            (Context::Variable | Context::Target, _) => {
                return self.is_variable(node) && self.expression(node, Binding::FREE);
            }
            (Context::VariableName | Context::MemberName | Context::ConstantName, _) => {
                self.computed_name(node.into(), context);
            }
            (Context::Type, _) => return self.declared_type(node),
            (Context::Arguments, ArgList | CallableConvert)
            | (Context::Argument, NamedArg | Unpack | PlaceholderArg)
            | (Context::Adaptation, TraitAlias | TraitPrecedence)
            | (Context::Element, ArrayElem | Unpack) => return self.component(node),
            (Context::Argument, _) => _ = self.part(node.into(), EXPR),
            (Context::Conditions, ExprList) => self.conditions(node),
            (Context::Directive, ConstElem) => self.constant_element(node, "="),
            (Context::Interpolated, _) => return self.interpolated(node),
            (Context::Statement, _) => self.statement(node),
            (Context::Member, _) => return self.member(node),
            (Context::Block(body), StmtList) => self.block(node, body),
            (Context::Statements, StmtList) => self.lines(node, Context::Statement, ""),
            (Context::File, _) => self.file(node),
            (Context::Names(between), NameList) => self.names(node, between),
            (Context::Only(wanted), kind) => return kind == wanted && self.component(node),
            _ => return false,
        }
        true
    }

    #[inline(always)]
    fn scalar(&mut self, child: Child<'a>, context: Context) -> bool {
        match context {
            _ if child.is_null() => return context == Context::Element,
            Context::Expr(binding) => self.literal(child, binding),
            Context::Argument => _ = self.part(child, EXPR),
            Context::Statement => _ = self.part(child, EXPR).put(";"),
            Context::Before(_) if child.bytes().is_some() => self.literal(child, Binding::FREE),
            Context::Before(_) | Context::ClassReference => _ = self.put("(").part(child, EXPR).put(")"),
            Context::DocComment => return self.doc_comment(child),
            _ => return self.bare_name(child, context),
        }
        true
    }

    /// A node that is neither a statement nor a member.
    pub(super) fn component(&mut self, node: Node<'a>) -> bool {
        self.expression_component(node) || self.statement_component(node) || self.declaration_component(node)
    }

    #[cold]
    fn misplaced(&mut self, child: Child<'a>, context: Context) {
        let expected = match context {
            Context::Expr(_) | Context::Before(_) | Context::ClassReference | Context::Argument => {
                "an expression"
            }
            Context::Variable => "a variable",
            Context::Target => "a variable or an array",
            Context::VariableName | Context::MemberName | Context::ConstantName => "a name or an expression",
            Context::Identifier | Context::DeclaredVariable => "an identifier",
            Context::Label => "an identifier that is no keyword",
            Context::ImportedName | Context::NamespaceName => "a valid name",
            Context::Type => "a type",
            Context::Arguments => Kind::ArgList.name(),
            Context::Element => Kind::ArrayElem.name(),
            Context::Conditions => Kind::ExprList.name(),
            Context::Directive => Kind::ConstElem.name(),
            Context::Adaptation => "AST_TRAIT_ALIAS or AST_TRAIT_PRECEDENCE",
            Context::Alias => "an identifier that is no modifier",
            Context::Interpolated => "a string, or a variable that starts with `$`",
            Context::DocComment => "one whole doc comment",
            Context::Statement => "a statement",
            Context::Member => "a member of a class",
            Context::Block(_) | Context::Statements | Context::File => Kind::StmtList.name(),
            Context::Names(_) => Kind::NameList.name(),
            Context::Only(kind) => kind.name(),
        };
        self.refuse(child, expected);
    }
}

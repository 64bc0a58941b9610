//! What may stand where.

use super::Printer;
use super::operators::Binding;
use super::sketch::{Hole, Part};
use crate::ast::{Child, Field, Kind, Node, with_stack};

/// The position of a child in the grammar.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Context {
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
    /// A type beside `|`.
    UnionMember,
    /// The `return` that php-ast puts around the body of an arrow function.
    ArrowBody(Binding),
    /// Attributes, each group on a line of its own.
    AttributeLines,
    Branch(Branch),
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
pub(crate) enum Access {
    Bracket,
    /// `->`, and the offset in `$a{1}`.
    Arrow,
    DoubleColon,
    /// `::class`
    ClassKeyword,
    Call,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Body {
    Statements,
    Function,
    Members,
    Hooks,
    /// After `else`, where an `if` needs no braces.
    Else,
    Branch(Branch),
}

/// Where a branch stands in its `if`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Branch {
    pub is_first: bool,
    pub is_last: bool,
    /// The `if` has colons and `endif`.
    pub is_alternative: bool,
}

/// An expression that nothing binds to.
pub(crate) const EXPR: Context = Context::Expr(Binding::FREE);
pub(super) const BLOCK: Context = Context::Block(Body::Statements);

impl<'a> Printer<'a> {
    /// Prints a child, or fails if it may not stand in `context`.
    pub(super) fn part(&mut self, child: Child<'a>, context: Context) -> &mut Self {
        if let Some(outline) = &mut self.outline {
            outline.push(self.out.len(), Some(Part::Hole(Hole { child, context })));
            return self;
        }
        let start = self.out.len();
        self.depth += 1;
        with_stack(self.depth, || self.expand(child, context));
        self.depth -= 1;
        self.origins.extend(child.node().map(|node| (start..self.out.len(), node)));
        self
    }

    pub(super) fn expand(&mut self, child: Child<'a>, context: Context) {
        let fits = match child.node() {
            Some(node) => {
                let parent = self.current.replace(node);
                let fits = self.node(node, context);
                self.current = parent;
                fits
            }
            None => self.scalar(child, context),
        };
        if !fits {
            self.misplaced(child, context);
        }
    }

    /// Whether the caller sees to the parentheses around the node.
    pub(super) fn is_bare(&self) -> bool {
        self.outline.as_ref().is_some_and(|outline| outline.is_bare)
    }

    #[inline(always)]
    fn node(&mut self, node: Node<'a>, context: Context) -> bool {
        use Kind::*;
        match (context, node.kind()) {
            _ if !self.is_bare() && self.needs_parentheses(node, context) => {
                _ = self.put("(").part(node.into(), EXPR).put(")")
            }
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
            (Context::UnionMember, TypeIntersection) => {
                _ = self.put("(").part(node.into(), Context::Type).put(")")
            }
            (Context::UnionMember, _) => _ = self.part(node.into(), Context::Type),
            (Context::Type, _) => return self.declared_type(node),
            (Context::ArrowBody(binding), Return) => {
                _ = self.part(node.child(Field::Expr), Context::Expr(binding))
            }
            (Context::AttributeLines, AttributeList) => self.attribute_lines(node),
            (Context::Branch(branch), IfElem) => self.branch(node, branch),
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
            Context::Type | Context::UnionMember => "a type",
            Context::ArrowBody(_) => Kind::Return.name(),
            Context::AttributeLines => Kind::AttributeList.name(),
            Context::Branch(_) => Kind::IfElem.name(),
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

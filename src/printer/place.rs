//! What may stand where.

use super::Printer;
use super::operators::Binding;
use super::rewrite::Mode;
use crate::ast::{Child, Kind, Node};

/// How deep the printer recurses before it leaves the rest for later. See `jobs.rs`.
const DEEPEST: usize = 96;

/// The position of a child in the grammar.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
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
pub(super) const EXPR: Place = Place::Expr(Binding::FREE);
pub(super) const BLOCK: Place = Place::Block(Body::Statements);

impl<'a> Printer<'a, '_> {
    /// Prints a child, or fails if it may not stand in `place`.
    pub(super) fn part(&mut self, mut child: Child<'a>, place: Place) -> &mut Self {
        if !matches!(self.mode, Mode::Plain) {
            let Some(rest) = self.intercept(child, place) else { return self };
            child = rest;
        }
        if let Place::Expr(_) = place {
            self.comments_within_line(child);
        }
        let Some(node) = child.node() else {
            if !self.scalar(child, place) {
                self.misplaced(child, place);
            }
            return self;
        };
        if self.depth >= DEEPEST && !matches!(node.kind(), Kind::Const | Kind::Name) {
            return self.defer(node, place);
        }
        let (parent, start) = (self.current.replace(node), self.out.len());
        self.depth += 1;
        let fits = self.node(node, place);
        self.depth -= 1;
        self.current = parent;
        if !fits {
            self.misplaced(child, place);
        }
        if let Some(origins) = &mut self.origins {
            origins.push((start..self.out.len(), node));
        }
        self
    }

    #[inline(always)]
    fn node(&mut self, node: Node<'a>, place: Place) -> bool {
        use Kind::*;
        match (place, node.kind()) {
            _ if self.needs_parentheses(node, place) => _ = self.put("(").part(node.into(), EXPR).put(")"),
            (
                Place::Before(Access::Call | Access::DoubleColon | Access::ClassKeyword)
                | Place::ClassReference,
                Name,
            ) => {
                self.name_or_string(node, place);
            }
            (Place::Expr(binding), _) => return self.expression(node, binding),
            (Place::Before(_) | Place::ClassReference, _) | (Place::Target, Array) => {
                return self.expression(node, Binding::FREE);
            }
            // Here `\exit(1)` can only be a call by name.
            (Place::Variable | Place::Target, Call) => self.plain_call(node),
            (Place::Variable | Place::Target, _) => {
                return self.is_variable(node) && self.expression(node, Binding::FREE);
            }
            (Place::VariableName | Place::MemberName | Place::ConstantName, _) => {
                self.computed_name(node.into(), place);
            }
            (Place::Type, _) => return self.declared_type(node),
            (Place::Arguments, ArgList | CallableConvert)
            | (Place::Argument, NamedArg | Unpack | PlaceholderArg)
            | (Place::Adaptation, TraitAlias | TraitPrecedence)
            | (Place::Element, ArrayElem | Unpack) => return self.component(node),
            (Place::Argument, _) => _ = self.part(node.into(), EXPR),
            (Place::Conditions, ExprList) => self.conditions(node),
            (Place::Directive, ConstElem) => self.constant_element(node, "="),
            (Place::Interpolated, _) => return self.interpolated(node),
            (Place::Statement, _) => self.statement(node),
            (Place::Member, _) => return self.member(node),
            (Place::Block(body), StmtList) => self.block(node, body),
            (Place::Statements, StmtList) => self.lines(node, Place::Statement, ""),
            (Place::File, _) => self.file(node),
            (Place::Names(between), NameList) => self.names(node, between),
            (Place::Only(wanted), kind) => return kind == wanted && self.component(node),
            _ => return false,
        }
        true
    }

    #[inline(always)]
    fn scalar(&mut self, child: Child<'a>, place: Place) -> bool {
        match place {
            _ if child.is_null() => return place == Place::Element,
            Place::Expr(binding) => self.literal(child, binding),
            Place::Argument => _ = self.part(child, EXPR),
            Place::Statement => _ = self.part(child, EXPR).put(";"),
            Place::Before(_) if child.bytes().is_some() => self.literal(child, Binding::FREE),
            Place::Before(_) | Place::ClassReference => _ = self.put("(").part(child, EXPR).put(")"),
            Place::DocComment => return self.doc_comment(child),
            _ => return self.bare_name(child, place),
        }
        true
    }

    /// A node that is neither a statement nor a member.
    pub(super) fn component(&mut self, node: Node<'a>) -> bool {
        self.expression_component(node) || self.statement_component(node) || self.declaration_component(node)
    }

    #[cold]
    fn misplaced(&mut self, child: Child<'a>, place: Place) {
        let expected = match place {
            Place::Expr(_) | Place::Before(_) | Place::ClassReference | Place::Argument => "an expression",
            Place::Variable => "a variable",
            Place::Target => "a variable or an array",
            Place::VariableName | Place::MemberName | Place::ConstantName => "a name or an expression",
            Place::Identifier | Place::DeclaredVariable => "an identifier",
            Place::Label => "an identifier that is no keyword",
            Place::ImportedName | Place::NamespaceName => "a valid name",
            Place::Type => "a type",
            Place::Arguments => Kind::ArgList.name(),
            Place::Element => Kind::ArrayElem.name(),
            Place::Conditions => Kind::ExprList.name(),
            Place::Directive => Kind::ConstElem.name(),
            Place::Adaptation => "AST_TRAIT_ALIAS or AST_TRAIT_PRECEDENCE",
            Place::Alias => "an identifier that is no modifier",
            Place::Interpolated => "a string, or a variable that starts with `$`",
            Place::DocComment => "one whole doc comment",
            Place::Statement => "a statement",
            Place::Member => "a member of a class",
            Place::Block(_) | Place::Statements | Place::File => Kind::StmtList.name(),
            Place::Names(_) => Kind::NameList.name(),
            Place::Only(kind) => kind.name(),
        };
        self.refuse(child, expected);
    }
}

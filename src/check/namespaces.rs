//! The top level of a file: namespaces, imports, constants and `declare`.

use foldhash::HashMap;

use super::attributes::Target;
use super::checker::{Checker, Line, Site};
use super::class_names::Relative;
use super::constant_expressions::Objects;
use super::model::{ClassId, Function};
use crate::ast::typed::{ConstDecl, ConstDeclItem, Declare, Imports, Namespace, Typed};
use crate::ast::{Child, Children, Kind, Node, UseKind, Value};
use crate::constants::literal_constant;
use crate::names::{Caseless, Symbol, last_part};
use crate::scanner::{TokenKind, tokens};
use crate::source::{Feature, Message, Precision, Span, format_float, message};

#[derive(Default)]
pub(super) struct FileScope<'a> {
    has_braced_namespaces: bool,
    is_in_namespace: bool,
    /// Whether the last `namespace` has a name, and has not ended.
    pub is_in_named_namespace: bool,
    /// PHP compiles some calls twice, but none within another.
    pub is_in_doubled_call: bool,
    /// What the file has declared, which a later import must not hide.
    declared: HashMap<(Symbol, Caseless<'a>), (&'a [u8], Site)>,
    /// The statement at the top level that is being compiled.
    outermost: Option<Node<'a>>,
    prologue: Option<Prologue>,
    /// The last function and the last class that were compiled, for the releases that declare them afterwards.
    pub unbound_function: Option<&'a Function<'a>>,
    pub unbound_class: Option<ClassId>,
}

/// The `declare` statements that a file starts with.
#[derive(Clone, Copy)]
struct Prologue {
    /// The offset of the first thing that is neither one of them nor a `;`.
    end: u32,
    /// The same, if a `;` ends it too.
    strict_end: u32,
}

impl<'a> Checker<'a> {
    pub(super) fn top_statements(&mut self, statements: Children<'a>) {
        for statement in statements {
            self.file.outermost = statement.node();
            match statement.typed() {
                Some(Typed::FuncDecl(function)) => self.function_declaration(function, true),
                Some(Typed::Class(class)) => self.class_declaration(class, true),
                _ => self.statement(statement),
            }
            let kind = statement.kind();
            if let Some(end) = statement
                .node()
                .and_then(Node::end_line)
                .filter(|_| matches!(kind, Some(Kind::FuncDecl | Kind::Class)))
                && self.has(Feature::DeclarationsBindAtOnce)
            {
                self.line = Line::Number(end);
            }
            let is_outside = self.file.has_braced_namespaces && !self.file.is_in_namespace;
            if is_outside && !matches!(kind, Some(Kind::Namespace | Kind::HaltCompiler)) {
                self.fault(message::code_outside_namespace(), statement.span().unwrap_or_default());
                self.file.is_in_namespace = true;
            }
            if !self.has(Feature::DeclarationsBindAtOnce) {
                self.bind_after_declaration(statement);
            }
        }
    }

    /// The tree has no node for `;` or for `{}`, but to the compiler they are statements.
    fn prologue(&mut self) -> Prologue {
        let tree = self.tree;
        *self.file.prologue.get_or_insert_with(|| {
            let mut statements = tree.root().children().peekable();
            let (mut declare_end, mut first_empty) = (0, None);
            let other = statements.clone().find(|it| it.kind() != Some(Kind::Declare)).and_then(Child::span);
            let head = other.map_or(tree.source(), |span| &tree.source()[..span.range().start]);
            let end = tokens(head, &tree.options()).into_iter().flatten().find_map(|token| {
                let next = statements.peek().copied().unwrap_or_default();
                let span = next.span().unwrap_or_default();
                match token.kind {
                    _ if token.span.start < declare_end => {}
                    TokenKind::T_OPEN_TAG
                    | TokenKind::T_WHITESPACE
                    | TokenKind::T_COMMENT
                    | TokenKind::T_DOC_COMMENT => {}
                    TokenKind::T_BAD_CHARACTER => {}
                    // A line with `#!`.
                    TokenKind::T_INLINE_HTML if token.span.end <= span.start => {}
                    TokenKind::T_CLOSE_TAG | TokenKind(b';') => {
                        _ = first_empty.get_or_insert(token.span.start)
                    }
                    TokenKind::T_DECLARE => declare_end = statements.next().map_or(0, |_| span.end),
                    _ => return Some(token.span.start),
                }
                (declare_end > 0 && statements.peek().is_none()).then_some(declare_end)
            });
            let end = end.or(other.map(|span| span.start)).unwrap_or(u32::MAX);
            Prologue { end, strict_end: first_empty.unwrap_or(end) }
        })
    }

    pub(super) fn declare(&mut self, declare: Declare<'a>) {
        let is_outermost = self.file.outermost == Some(*declare);
        for directive in declare.declares() {
            let (name, span) = (directive.name(), directive.span());
            let is = |word: &str| name.eq_ignore_ascii_case(word.as_bytes());
            let mut is_first = || {
                let Prologue { end, strict_end } = self.prologue();
                let skips_empty = || is("strict_types") && self.has(Feature::StrictTypesSkipsEmptyStatements);
                is_outermost && (span.start < strict_end || (span.start < end && skips_empty()))
            };
            let fault = match directive.value().value() {
                Value::Node(_) => message::directive_not_literal(name),
                Value::Float(ticks) if is("ticks") && ticks >= 2f64.powi(63) => {
                    message::float_out_of_range(format_float(ticks, Precision::CAST))
                }
                _ if is("ticks") => continue,
                _ if is("encoding") && is_first() => continue,
                _ if is("encoding") => message::directive_not_first_encoding(),
                _ if !is("strict_types") => message::unknown_directive(name),
                _ if !is_first() => message::directive_not_first(),
                _ if declare.stmts().is_some() => message::strict_types_with_block(),
                Value::Int(0 | 1) => continue,
                _ => message::strict_types_value(),
            };
            self.fault(fault, span);
        }
        if let Some(body) = declare.stmts() {
            self.block(body);
        }
    }

    pub(super) fn namespace(&mut self, namespace: Namespace<'a>) {
        let (file, start) = (&self.file, namespace.span().start);
        let span = namespace
            .children()
            .next()
            .and_then(Child::span)
            .unwrap_or(Span::new(start, start + "namespace".len() as u32));
        let is_braced = namespace.stmts().is_some();
        let is_first = !file.has_braced_namespaces && !file.is_in_named_namespace;
        if !is_first && is_braced != file.has_braced_namespaces {
            self.fault(message::mixed_namespace_styles(), span);
        } else if is_braced && file.is_in_namespace && !is_first {
            self.fault(message::nested_namespace(), span);
        } else if is_first && !self.starts_file(start) {
            self.fault(message::namespace_not_first(), span);
        }
        let name = namespace.name().unwrap_or_default();
        let is_reserved = if name.eq_ignore_ascii_case(b"namespace") {
            self.has(Feature::NameTokens)
        } else {
            Relative::of(name).is_some() && !self.has(Feature::NameTokens)
        };
        if is_reserved {
            self.fault(message::reserved_namespace_name(name), span);
        }
        if !self.file.declared.is_empty() && self.has(Feature::NamespacesForgetDeclarations) {
            self.file.declared = HashMap::default();
        }
        (self.file.is_in_namespace, self.file.is_in_named_namespace) = (true, !name.is_empty());
        self.file.has_braced_namespaces |= is_braced;
        if let Some(body) = namespace.stmts() {
            self.top_statements(Child::from(body).children());
            (self.file.is_in_namespace, self.file.is_in_named_namespace) = (false, false);
            if !self.file.declared.is_empty() && self.has(Feature::NamespacesForgetDeclarations) {
                self.file.declared = HashMap::default();
            }
        }
    }

    /// Before 8.0, anything may come first that compiles to no operation.
    fn starts_file(&mut self, offset: u32) -> bool {
        let (is_first, is_before_operations) =
            (offset <= self.prologue().end, self.function.first_operation.is_none());
        if is_first != is_before_operations && !self.has(Feature::NamespaceMustBeFirst) {
            is_before_operations
        } else {
            is_first
        }
    }

    pub(super) fn halt_compiler(&mut self, node: Node<'a>) {
        if self.file.has_braced_namespaces && self.file.is_in_namespace {
            self.fault(message::nested_halt_compiler(), node.span());
        }
    }

    pub(super) fn imports(&mut self, shared_kind: UseKind, prefix: &'a [u8], imports: Imports<'a>) {
        for import in imports {
            let (symbol, word) =
                match if import.flags() == UseKind::Unstated { shared_kind } else { import.flags() } {
                    UseKind::Function => (Symbol::Function, " function"),
                    UseKind::Const => (Symbol::Constant, " const"),
                    _ => (Symbol::Class, ""),
                };
            let (alias, span) = (import.alias().unwrap_or_else(|| last_part(import.name())), import.span());
            let target = || {
                if prefix.is_empty() { import.name().to_vec() } else { [prefix, import.name()].join(&b'\\') }
            };
            let namespace = self.names.namespace_at(span.start);
            if namespace.is_empty() && import.alias().is_none() && target() == alias {
                if symbol == Symbol::Class && alias == b"strict" {
                    self.fault(message::use_strict(), span);
                }
                self.fault(message::useless_import(alias), span);
            }
            if symbol == Symbol::Class && self.is_reserved(alias) {
                self.fault(message::reserved_import(target(), alias), span);
            }
            let first = self
                .names
                .import(alias, symbol, span.start)
                .map(|(_, first)| first)
                .filter(|first| *first != *import);
            let other = self
                .hidden_by_import(symbol, namespace, alias, target)
                .or(first.map(|first| Site { line: first.line(), span: first.span() }));
            if let Some(other) = other {
                self.conflict(message::duplicate_import(word, target(), alias), span, other);
            }
        }
    }

    fn hidden_by_import(
        &self,
        symbol: Symbol,
        namespace: &[u8],
        alias: &[u8],
        target: impl Fn() -> Vec<u8>,
    ) -> Option<Site> {
        if self.file.declared.is_empty() {
            return None;
        }
        let local = if namespace.is_empty() {
            alias.to_vec()
        } else {
            [&namespace.to_ascii_lowercase()[..], alias].join(&b'\\')
        };
        let &(declared, site) = self.file.declared.get(&(symbol, Caseless(&local)))?;
        // PHP keeps a constant under its name as written, and looks it up with the namespace in lower case.
        ((symbol != Symbol::Constant || declared == local) && !target().eq_ignore_ascii_case(&local))
            .then_some(site)
    }

    /// The full name of a declaration. `clash` reports an import that has taken the short one.
    pub(super) fn declared_name(
        &mut self,
        symbol: Symbol,
        declaration: Node<'a>,
        clash: fn(&[u8]) -> Message,
    ) -> &'a [u8] {
        let site = self.site_of(declaration);
        let Some(resolved) = self.names.declared(declaration) else { return b"" };
        let name = resolved.full.in_arena(self.arena);
        if let Some((target, import)) = self.names.import(resolved.full.last_part(), symbol, site.span.start)
        {
            let target = target.in_arena(self.arena);
            if if symbol == Symbol::Constant { target != name } else { !target.eq_ignore_ascii_case(name) } {
                self.conflict(clash(name), site.span, Site { line: import.line(), span: import.span() });
            }
        }
        if symbol == Symbol::Constant || self.has(Feature::ImportsSeeAllDeclarations) {
            self.note_declaration(symbol, name, site);
        }
        name
    }

    pub(super) fn note_declaration(&mut self, symbol: Symbol, name: &'a [u8], site: Site) {
        self.file.declared.insert((symbol, Caseless(name)), (name, site));
    }

    pub(super) fn constant_declarations(&mut self, list: ConstDecl<'a>) {
        for (index, item) in list.items().enumerate() {
            match item {
                ConstDeclItem::ConstElem(constant) => {
                    self.initializer(constant.value(), Objects::Allowed);
                    if literal_constant(constant.name()).is_some() {
                        self.fault(
                            message::reserved_constant_name(constant.name()),
                            self.site_of(*constant).span,
                        );
                    }
                    self.declared_name(Symbol::Constant, *constant, |name| {
                        message::name_taken_by_import_constant(name)
                    });
                    self.emit();
                }
                ConstDeclItem::AttributeList(list) if index > 1 => {
                    self.fault(message::attributes_on_many_constants(), list.span())
                }
                ConstDeclItem::AttributeList(list) => {
                    _ = self.attributes(list.items(), Target::CONSTANT, Target::empty())
                }
            }
        }
    }
}

//! Functions, classes and their members.

use super::Printer;
use super::context::{Body, Context, EXPR};
use super::operators::Binding;
use crate::ast::{Child, ClassFlags, ClosureUse, Field, Kind, Modifiers, Node, ParamFlags, Syntax};
use crate::comments::doc_comment_of;
use crate::source::Feature;

/// In the usual order.
const MODIFIERS: [(Modifiers, &str); 10] = [
    (Modifiers::ABSTRACT, "abstract "),
    (Modifiers::FINAL, "final "),
    (Modifiers::PUBLIC, "public "),
    (Modifiers::PROTECTED, "protected "),
    (Modifiers::PRIVATE, "private "),
    (Modifiers::PUBLIC_SET, "public(set) "),
    (Modifiers::PROTECTED_SET, "protected(set) "),
    (Modifiers::PRIVATE_SET, "private(set) "),
    (Modifiers::STATIC, "static "),
    (Modifiers::READONLY, "readonly "),
];

const CLASS_WORDS: [(ClassFlags, &str); 6] = [
    (ClassFlags::ABSTRACT, "abstract "),
    (ClassFlags::FINAL, "final "),
    (ClassFlags::READONLY, "readonly "),
    (ClassFlags::TRAIT, "trait"),
    (ClassFlags::INTERFACE, "interface"),
    (ClassFlags::ENUM, "enum"),
];

const ATTRIBUTES: Context = Context::Only(Kind::AttributeList);
const PARAMETERS: Context = Context::Only(Kind::ParamList);
const BODY: Context = Context::Block(Body::Function);
const NAME: Context = Context::Only(Kind::Name);
const NAMES: Context = Context::Names(b',');

pub(crate) fn is_modifier(word: &[u8]) -> bool {
    MODIFIERS.iter().any(|(_, modifier)| modifier.trim_end().as_bytes().eq_ignore_ascii_case(word))
}

impl<'a> Printer<'a> {
    pub(super) fn function(&mut self, node: Node<'a>) {
        let (Syntax::FuncDecl { flags, name, doc_comment, params, stmts, return_type, attributes }
        | Syntax::Method { flags, name, doc_comment, params, stmts, return_type, attributes }) =
            node.syntax()
        else {
            return;
        };
        self.preamble(doc_comment, attributes)
            .modifiers(flags)
            .put("function ")
            .take_doc_comment(doc_comment);
        self.put_if(flags.contains(Modifiers::RETURNS_REF), "&")
            .part(name, Context::Identifier)
            .part(params, PARAMETERS);
        let is_broken = matches!(self.out[..], [.., b' ' | b'\n', b')']);
        self.optional(": ", return_type, Context::Type);
        if stmts.is_null() && node.kind() == Kind::Method {
            self.put(";");
        } else {
            self.before_body(stmts, is_broken).part(stmts, BODY);
        }
    }

    fn before_body(&mut self, body: Child<'a>, stays_on_line: bool) -> &mut Self {
        if stays_on_line || body.children().len() == 0 { self.put(" ") } else { self.new_line() }
    }

    pub(super) fn closure(&mut self, node: Node<'a>) {
        let Syntax::Closure { flags, doc_comment, params, uses, stmts, return_type, attributes } =
            node.syntax()
        else {
            return;
        };
        self.attributes_on_line(attributes).take_doc_comment(doc_comment).modifiers(flags).put("function ");
        self.put_if(flags.contains(Modifiers::RETURNS_REF), "&").part(params, PARAMETERS);
        self.optional(" ", uses, Context::Only(Kind::ClosureUses)).optional(": ", return_type, Context::Type);
        self.put(" ").part(stmts, BODY);
    }

    pub(super) fn arrow_function(&mut self, node: Node<'a>, body_binding: Binding) {
        let Syntax::ArrowFunc { flags, doc_comment, params, stmts, return_type, attributes } = node.syntax()
        else {
            return;
        };
        let is_early = self.attributes_on_line(attributes).has(Feature::EarlyArrowDocComment);
        if is_early {
            self.take_doc_comment(doc_comment);
        }
        self.modifiers(flags).put("fn").put_if(flags.contains(Modifiers::RETURNS_REF), "&");
        self.part(params, PARAMETERS).optional(": ", return_type, Context::Type);
        if !is_early {
            self.take_doc_comment_after(doc_comment, return_type);
        }
        let has_return = stmts.kind() == Some(Kind::Return);
        self.put(" => ").part(
            stmts,
            if has_return { Context::ArrowBody(body_binding) } else { Context::Expr(body_binding) },
        );
    }

    /// PHP 7.4 does not always look at the `=>` first, so the comment goes before the last token of the type.
    fn take_doc_comment_after(&mut self, doc_comment: Child<'a>, return_type: Child<'a>) {
        let is_keyword = |word: &&str| !return_type.is_null() && self.out.ends_with(word.as_bytes());
        let is_type = return_type.kind() == Some(Kind::Type)
            || return_type.child(Field::Type).kind() == Some(Kind::Type);
        let keyword =
            ["array", "callable"].into_iter().find(|word| is_type && is_keyword(word)).unwrap_or_default();
        self.out.truncate(self.out.len() - keyword.len());
        self.take_doc_comment(doc_comment).put(keyword);
    }

    pub(super) fn class(&mut self, node: Node<'a>) {
        let Syntax::Class { name, doc_comment, stmts, attributes, .. } = node.syntax() else { return };
        self.preamble(doc_comment, attributes).take_doc_comment(doc_comment).class_keywords(node).put(" ");
        self.part(name, Context::Identifier).class_header(node).before_body(stmts, false);
        self.part(stmts, Context::Block(Body::Members));
    }

    pub(super) fn anonymous_class(&mut self, node: Node<'a>, arguments: Child<'a>) {
        let Syntax::Class { name, doc_comment, stmts, attributes, .. } = node.syntax() else { return };
        self.put("new ").attributes_on_line(attributes).class_keywords(node);
        let is_written = arguments.span().is_some_and(|span| !span.is_empty());
        if arguments.kind() != Some(Kind::ArgList) || arguments.children().len() > 0 || is_written {
            self.put(" ").part(arguments, Context::Arguments);
        }
        let parent = self.current.replace(node);
        if !name.is_null() {
            self.refuse(name, "null for the name of an anonymous class");
        }
        self.take_doc_comment(doc_comment)
            .class_header(node)
            .put(" ")
            .part(stmts, Context::Block(Body::Members));
        self.current = parent;
    }

    fn class_keywords(&mut self, node: Node<'a>) -> &mut Self {
        let mut flags: ClassFlags = node.flags().unwrap_or_default();
        if flags.contains(ClassFlags::ENUM) {
            flags -= ClassFlags::FINAL;
        }
        let sorts = flags & (ClassFlags::TRAIT | ClassFlags::INTERFACE | ClassFlags::ENUM);
        if sorts.bits().count_ones() > 1 {
            self.fail("a class can be only one of a trait, an interface and an enum");
        }
        CLASS_WORDS.iter().for_each(|&(flag, word)| _ = self.put_if(flags.contains(flag), word));
        self.put_if(sorts.is_empty(), "class")
    }

    fn class_header(&mut self, node: Node<'a>) -> &mut Self {
        let Syntax::Class { flags, extends, implements, type_, .. } = node.syntax() else { return self };
        if flags.contains(ClassFlags::INTERFACE) && !extends.is_null() {
            self.refuse(extends, "null, since an interface has its parents in `implements`");
        }
        let keyword = if flags.contains(ClassFlags::INTERFACE) { " extends " } else { " implements " };
        self.optional(": ", type_, Context::Type)
            .optional(" extends ", extends, NAME)
            .optional(keyword, implements, NAMES)
    }

    pub(super) fn member(&mut self, node: Node<'a>) -> bool {
        match node.syntax() {
            Syntax::Method { .. } => self.function(node),
            Syntax::PropGroup { flags, type_, props, attributes } => {
                self.preamble(doc_comment_of(node), attributes)
                    .modifiers(flags)
                    .put_if(flags.is_empty(), "public ");
                self.type_before_name(type_).part(props, Context::Only(Kind::PropDecl));
                self.put_if(props.children().all(|property| property.child(Field::Hooks).is_null()), ";");
            }
            Syntax::ClassConstGroup { flags, const_, attributes, type_ } => {
                let has_visibility = self.has(Feature::ConstVisibility);
                let flags = if has_visibility { flags } else { flags - Modifiers::PUBLIC };
                self.preamble(doc_comment_of(node), attributes).modifiers(flags).put("const ");
                self.type_before_name(type_).part(const_, Context::Only(Kind::ClassConstDecl)).put(";");
                if !self.has(Feature::ConstDocComment) {
                    self.doc_comments.clear();
                }
            }
            Syntax::EnumCase { name, expr, doc_comment, attributes } => {
                self.preamble(doc_comment, attributes).take_doc_comment(doc_comment).put("case ");
                self.part(name, Context::Identifier).optional(" = ", expr, EXPR).put(";");
            }
            Syntax::UseTrait { traits, adaptations } => {
                self.put("use ").part(traits, NAMES).optional(
                    " ",
                    adaptations,
                    Context::Only(Kind::TraitAdaptations),
                );
                self.put_if(adaptations.is_null(), ";");
            }
            _ => return false,
        }
        true
    }

    /// Its attributes are its last item.
    pub(super) fn constant_statement(&mut self, node: Node<'a>) -> &mut Self {
        let mut items = node.children();
        let has_attributes = items.clone().next_back().and_then(Child::kind) == Some(Kind::AttributeList);
        let attributes = if has_attributes { items.next_back() } else { None };
        self.preamble(doc_comment_of(node), attributes.unwrap_or_default()).put("const ");
        for (index, item) in items.enumerate() {
            self.put_if(index > 0, ", ").part(item, Context::Only(Kind::ConstElem));
        }
        self
    }

    pub(super) fn constant_element(&mut self, node: Node<'a>, equals: &str) {
        let Syntax::ConstElem { name, value, doc_comment } = node.syntax() else { return };
        self.part(name, Context::Identifier).put(equals).part(value, EXPR);
        if self.has(Feature::ConstDocComment) || !doc_comment.is_null() {
            self.take_doc_comment(doc_comment);
        }
    }

    pub(super) fn declaration_component(&mut self, node: Node<'a>) -> bool {
        match node.syntax() {
            Syntax::ParamList { .. } => self.bracketed(node, Context::Only(Kind::Param), ("(", ")")),
            Syntax::Param { .. } => self.parameter(node),
            Syntax::ClosureUses { .. } => {
                self.bracketed(node, Context::Only(Kind::ClosureVar), ("use (", ")"))
            }
            Syntax::ClosureVar { flags, name } => {
                self.put_if(flags == ClosureUse::Reference, "&").part(name, Context::DeclaredVariable);
            }
            Syntax::PropDecl { .. } => _ = self.separated(node, Context::Only(Kind::PropElem), ", "),
            Syntax::PropElem { name, default, doc_comment, hooks } => {
                self.part(name, Context::DeclaredVariable)
                    .optional(" = ", default, EXPR)
                    .take_doc_comment(doc_comment);
                self.optional(" ", hooks, Context::Block(Body::Hooks));
            }
            Syntax::PropertyHook { flags, name, doc_comment, params, stmts, attributes } => {
                self.preamble(doc_comment, attributes).modifiers(flags).take_doc_comment(doc_comment);
                self.put_if(flags.contains(Modifiers::RETURNS_REF), "&").part(name, Context::Label);
                let is_short = stmts.kind() == Some(Kind::PropertyHookShortBody);
                let body = if is_short { Context::Only(Kind::PropertyHookShortBody) } else { BODY };
                self.optional("", params, PARAMETERS).optional(" ", stmts, body).put_if(stmts.is_null(), ";");
            }
            Syntax::PropertyHookShortBody { expr } => _ = self.put("=> ").part(expr, EXPR).put(";"),
            Syntax::ClassConstDecl { .. } => _ = self.separated(node, Context::Only(Kind::ConstElem), ", "),
            Syntax::ConstElem { .. } => self.constant_element(node, " = "),
            Syntax::TraitAdaptations { .. } => self.braced(node, Context::Adaptation, ""),
            Syntax::TraitPrecedence { method, insteadof } => {
                self.part(method, Context::Only(Kind::MethodReference))
                    .put(" insteadof ")
                    .part(insteadof, NAMES)
                    .end_adaptation();
            }
            Syntax::TraitAlias { flags, method, alias } => {
                self.part(method, Context::Only(Kind::MethodReference)).put(" as ").modifiers(flags);
                self.out.pop();
                self.optional(
                    " ",
                    alias,
                    if flags.is_empty() { Context::Alias } else { Context::Identifier },
                )
                .end_adaptation();
            }
            Syntax::MethodReference { class, method } => {
                self.optional("", class, NAME)
                    .put_if(!class.is_null(), "::")
                    .part(method, Context::Identifier);
            }
            Syntax::AttributeList { .. } => {
                _ = self.separated(node, Context::Only(Kind::AttributeGroup), " ")
            }
            Syntax::AttributeGroup { .. } => {
                let keeps_comment = self.has(Feature::AttributeKeepsDocComment);
                let outer = keeps_comment.then(|| std::mem::take(&mut self.doc_comments));
                self.bracketed(node, Context::Only(Kind::Attribute), ("#[", "]"));
                outer.into_iter().for_each(|outer| self.doc_comments = outer);
            }
            Syntax::Attribute { class, args } => {
                _ = self.part(class, NAME).optional("", args, Context::Arguments)
            }
            _ => return false,
        }
        true
    }

    fn end_adaptation(&mut self) {
        self.adaptation_end = Some(self.out.len());
        self.put(";");
    }

    fn parameter(&mut self, node: Node<'a>) {
        let Syntax::Param { flags, type_, name, default, attributes, doc_comment, hooks } = node.syntax()
        else {
            return;
        };
        self.attributes_on_line(attributes);
        let takes_after_default = self.has(Feature::DocCommentAfterDefault) && !default.is_null();
        if takes_after_default {
            self.doc_comment_before(doc_comment);
        } else if self.has(Feature::ParamDocComment) || !doc_comment.is_null() {
            self.take_doc_comment(doc_comment);
        }
        self.modifiers(Modifiers::from_bits_retain(flags.bits())).type_before_name(type_);
        self.put_if(flags.contains(ParamFlags::REF), "&").put_if(flags.contains(ParamFlags::VARIADIC), "...");
        self.part(name, Context::DeclaredVariable).optional(" = ", default, EXPR);
        if takes_after_default {
            self.take_doc_comment(doc_comment);
        }
        self.optional(" ", hooks, Context::Block(Body::Hooks));
    }

    /// The lines above a declaration.
    #[inline]
    fn preamble(&mut self, doc_comment: Child<'a>, attributes: Child<'a>) -> &mut Self {
        self.doc_comment_above(doc_comment);
        if attributes.is_null() { self } else { self.part(attributes, Context::AttributeLines).new_line() }
    }

    pub(super) fn attribute_lines(&mut self, list: Node<'a>) {
        for (index, group) in list.children().enumerate() {
            if index > 0 {
                self.new_line();
            }
            self.part(group, Context::Only(Kind::AttributeGroup));
        }
    }

    #[inline]
    fn attributes_on_line(&mut self, attributes: Child<'a>) -> &mut Self {
        self.optional("", attributes, ATTRIBUTES).put_if(!attributes.is_null(), " ")
    }

    #[inline]
    fn type_before_name(&mut self, declared: Child<'a>) -> &mut Self {
        self.optional("", declared, Context::Type).put_if(!declared.is_null(), " ")
    }

    #[inline]
    fn modifiers(&mut self, flags: Modifiers) -> &mut Self {
        if !flags.is_empty() {
            MODIFIERS.iter().for_each(|&(flag, word)| _ = self.put_if(flags.contains(flag), word));
        }
        self
    }
}

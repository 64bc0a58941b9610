//! The nodes that older versions of php-ast show as other nodes.

use super::View;
use crate::ast::{Arena, Child, Field, Kind, NameKind, Node, StoredFlags, Syntax, TypeKind};
use crate::source::{Feature, Span};

/// The first version that shows every node of this kind as it is.
pub(super) fn first_version(kind: Kind) -> u32 {
    match kind {
        Kind::Call => 120,
        Kind::ClassConstGroup | Kind::Type => 80,
        Kind::PropGroup | Kind::ClassName => 70,
        _ => 0,
    }
}

impl View {
    /// The node as the versions before its kind's [`first_version`] have it. A stand-in goes into `arena`.
    pub(super) fn lowered<'a>(&self, node: Node<'a>, arena: &'a Arena) -> Node<'a> {
        let stand_in = match node.kind() {
            Kind::Call => self.language_construct(node, arena),
            Kind::ClassConstGroup => ungrouped(node, Field::Const, arena),
            Kind::Type => self.type_as_name(node, arena),
            Kind::PropGroup => ungrouped(node, Field::Props, arena),
            Kind::ClassName => Some(self.class_constant(node, arena)),
            _ => None,
        };
        stand_in.unwrap_or(node)
    }

    /// `exit` and `clone` had kinds of their own. php-ast goes by the name, so `\exit(1)` counts too.
    fn language_construct<'a>(&self, call: Node<'a>, arena: &'a Arena) -> Option<Node<'a>> {
        let Syntax::Call { expr, args } = call.syntax() else { return None };
        let name = expr.node().filter(|name| !name.has_internal_flag(Node::LOST_BACKSLASH))?;
        let Syntax::Name { flags: NameKind::FullyQualified, name } = name.syntax() else { return None };
        let kind = match name.bytes()? {
            name if name.eq_ignore_ascii_case(b"exit") => Kind::Exit,
            name if name.eq_ignore_ascii_case(b"clone") => Kind::Clone,
            _ => return None,
        };
        let has_one = args.kind() == Some(Kind::ArgList) && args.children().len() == 1;
        let operand = args.children().next().filter(|_| has_one)?;
        let is_construct_in_zend = call.has_internal_flag(Node::ADDED_BY_PHP_AST);
        if matches!(operand.kind(), Some(Kind::NamedArg | Kind::Unpack))
            || (self.keeps_calls && !is_construct_in_zend)
        {
            return None;
        }
        let internal_flag = if is_construct_in_zend { 0 } else { Node::ADDED_BY_PHP_AST };
        Some(call.stand_in(arena, kind, internal_flag, args.node()?.line(), &[operand]))
    }

    /// `mixed` and `true` were names before php-ast knew them as types.
    fn type_as_name<'a>(&self, node: Node<'a>, arena: &'a Arena) -> Option<Node<'a>> {
        let keyword = match node.flags()? {
            mixed @ TypeKind::Mixed if self.version().number() < first_version(Kind::Type) => mixed.keyword(),
            literal @ TypeKind::True if self.lacks_true_type => literal.keyword(),
            _ => return None,
        };
        let written = Some(node.text()).filter(|text| text.eq_ignore_ascii_case(keyword.as_bytes()));
        let text = Child::from_bytes(arena, written.unwrap_or(keyword.as_bytes()), node.span());
        Some(node.stand_in(arena, Kind::Name, NameKind::NotFullyQualified.stored(), node.line(), &[text]))
    }

    /// `A::class` was a class constant.
    fn class_constant<'a>(&self, node: Node<'a>, arena: &'a Arena) -> Node<'a> {
        let class = node.child(Field::Class);
        let keyword_span = Span::new(node.span().end.saturating_sub("class".len() as u32), node.span().end);
        let name = class.node().filter(|name| name.kind() == Kind::Name);
        let (internal_flag, class, keyword) = if self.release().has(Feature::ClassNameNode) {
            (Node::ADDED_BY_PHP_AST, self.forced_into_name(node, class, name, arena), &b"class"[..])
        } else {
            let keyword = node.text().last_chunk::<5>().map_or(&b"class"[..], |written| written);
            (0, name.map_or(class, |name| as_plain_class(name, arena)), keyword)
        };
        node.stand_in(
            arena,
            Kind::ClassConst,
            internal_flag,
            node.line(),
            &[class, Child::from_bytes(arena, keyword, keyword_span)],
        )
    }

    /// php-ast wraps whatever stands before `::class` in a name, with that thing's own flags.
    fn forced_into_name<'a>(
        &self,
        node: Node<'a>,
        class: Child<'a>,
        name: Option<Node<'a>>,
        arena: &'a Arena,
    ) -> Child<'a> {
        match name {
            Some(name) if name.has_internal_flag(Node::LOST_BACKSLASH) => {
                let bytes = [b"\\", name.child(Field::Name).bytes().unwrap_or_default()].concat();
                renamed(name, arena.bump.alloc_slice_copy(&bytes), arena)
            }
            Some(_) => class,
            None => node.stand_in(arena, Kind::Name, Node::ADDED_BY_PHP_AST, node.line(), &[class]).into(),
        }
    }

    #[inline(always)]
    pub(super) fn flags_of(&self, node: Node<'_>) -> u32 {
        if node.has_internal_flag(Node::ADDED_BY_PHP_AST) {
            self.flags_of_added(node)
        } else {
            node.flags_number(self.numbering())
        }
    }

    /// The flags of a name that [`forced_into_name`](Self::forced_into_name) made are not a name's.
    #[inline(never)]
    fn flags_of_added(&self, node: Node<'_>) -> u32 {
        let inner = node.child(Field::Name).node().filter(|inner| !inner.kind().is_declaration());
        let owner = if node.kind() == Kind::Name { inner } else { Some(node) };
        owner.map_or(0, |owner| owner.flags_number(self.numbering()))
    }
}

/// Undoes what php-ast did to the class in `'\A'::class` and `(1)::class` only for its own `AST_CLASS_NAME`.
fn as_plain_class<'a>(name: Node<'a>, arena: &'a Arena) -> Child<'a> {
    let inner = name.child(Field::Name);
    match inner.bytes() {
        Some([b'\\', rest @ ..]) => renamed(name, rest, arena),
        Some(_) => name.into(),
        None => inner,
    }
}

fn renamed<'a>(name: Node<'a>, text: &'a [u8], arena: &'a Arena) -> Child<'a> {
    let text = Child::from_bytes(arena, text, name.span());
    name.stand_in(arena, Kind::Name, name.stored_flags(), name.line(), &[text]).into()
}

/// Without groups, the list itself has the modifiers.
fn ungrouped<'a>(group: Node<'a>, field: Field, arena: &'a Arena) -> Option<Node<'a>> {
    let list = group.child(field).node()?;
    let items: Vec<Child> = list.children().collect();
    Some(group.stand_in(arena, list.kind(), group.stored_flags(), list.line(), &items))
}

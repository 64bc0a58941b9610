//! Rules for classes, their members and parameters.

use phast::ast::{ClassFlags, Modifiers, NameKind, ParamFlags, TypeKind};
use phast::names::Symbol;
use phast::{Child, Field, Kind, Node, Span, Syntax, typed};

use super::{Editor, span_of};

type Found = Option<Vec<Span>>;

/// `: bool` for the methods whose name starts with `is`, and that end in a `return`.
pub fn return_type<'a>(editor: &mut Editor<'a, '_>, node: Node<'a>, _: &[Node<'a>]) -> Found {
    let method =
        typed::Method::cast(node).filter(|it| it.name().starts_with(b"is") && it.return_type().is_none())?;
    let is_empty_return = |it: Node<'_>| it.kind() == Kind::Return && it.child(Field::Expr).is_null();
    (!method.flags().contains(Modifiers::GENERATOR) && !node.descendants().any(is_empty_return))
        .then_some(())?;
    editor.rewrite.set(node, Field::ReturnType, editor.build.node(Syntax::Type { flags: TypeKind::Bool }));
    Some(Vec::new())
}

pub fn public_copy<'a>(editor: &mut Editor<'a, '_>, node: Node<'a>, _: &[Node<'a>]) -> Found {
    let flags = typed::Method::cast(node)?.flags();
    flags.contains(Modifiers::PROTECTED).then_some(())?;
    let copy = node.with_flags((flags - Modifiers::PROTECTED) | Modifiers::PUBLIC).ok()?;
    editor.rewrite.replace(node, editor.build.node(copy));
    Some(vec![Span::new(node.span().start, span_of(node.child(Field::Name)).start)])
}

pub fn doc_comment<'a>(editor: &mut Editor<'a, '_>, node: Node<'a>, _: &[Node<'a>]) -> Found {
    let old = typed::Method::cast(node)?.child(Field::DocComment);
    let text = str::from_utf8(old.bytes()?).ok().filter(|text| text.contains("@return bool"))?;
    editor.rewrite.replace(old, editor.build.string(text.replace("@return bool", "@phpstan-return bool")));
    Some(Vec::new())
}

/// `A $a = null` becomes `?A $a = null`.
pub fn nullable_type<'a>(editor: &mut Editor<'a, '_>, node: Node<'a>, _: &[Node<'a>]) -> Found {
    let Syntax::Param { type_, default, .. } = node.syntax() else { return None };
    let is_plain = matches!(type_.kind(), Some(Kind::Name | Kind::Type))
        && type_.node()?.flags() != Some(TypeKind::Mixed);
    (is_plain && default.text().eq_ignore_ascii_case(b"null")).then_some(())?;
    editor.rewrite.replace(type_, editor.build.node(Syntax::NullableType { type_ }));
    Some(vec![span_of(type_)])
}

/// A private property that the constructor only takes from a parameter of its name and type becomes that parameter.
pub fn promotion<'a>(editor: &mut Editor<'a, '_>, node: Node<'a>, ancestors: &[Node<'a>]) -> Found {
    let [.., members, constructor, _] = *ancestors else { return None };
    let parameter = typed::Param::cast(node).filter(|it| {
        it.flags().is_empty() && constructor.child(Field::Name).bytes() == Some(b"__construct")
    })?;
    let (name, declared) = (parameter.name(), node.child(Field::Type));
    let assignment = [b"$this->", name, b" = $", name].concat();
    let assignment = constructor.child(Field::Stmts).children().find(|it| it.text() == assignment)?;
    let is_property = |group: &Node<'a>| {
        let [only] = Vec::from_iter(group.child(Field::Props).children())[..] else { return false };
        only.child(Field::Name).bytes() == Some(name)
            && group.flags() == Some(Modifiers::PRIVATE)
            && only.child(Field::Default).is_null()
    };
    let is_null = node.child(Field::Default).text().eq_ignore_ascii_case(b"null");
    let property = members
        .nodes()
        .find(is_property)
        .filter(|_| !is_null && !declared.text().ends_with(b"callable") && name != b"key")?;
    editor.rewrite.remove(property).remove(assignment).set_flags(node, ParamFlags::PRIVATE);
    Some(vec![property.span(), span_of(assignment)])
}

/// `InvalidArgumentException` moves to a namespace, under another name.
pub fn rename_class<'a>(editor: &mut Editor<'a, '_>, node: Node<'a>, ancestors: &[Node<'a>]) -> Found {
    const OLD: &str = "InvalidArgumentException";
    let parent = ancestors.last()?.kind();
    if parent == Kind::Use
        && node.child(Field::Name).bytes() == Some(OLD.as_bytes())
        && ancestors[ancestors.len() - 2].kind() != Kind::GroupUse
    {
        editor.rewrite.remove(node);
        return Some(vec![ancestors.last()?.span()]);
    }
    node.flags::<NameKind>().filter(|_| !matches!(parent, Kind::Call | Kind::Const))?;
    editor.names.resolve(node, Symbol::Class).filter(|it| it.may_be(OLD))?;
    let name = editor.rewrite.add_import(node, Symbol::Class, r"Acme\Errors\BadArgument");
    editor.rewrite.replace(node, name);
    Some(vec![node.span()])
}

pub fn add_method<'a>(editor: &mut Editor<'a, '_>, node: Node<'a>, _: &[Node<'a>]) -> Found {
    const METHOD: &str = "/**\n * For the audit.\n */\npublic function auditName(): string\n{\n    // Not the parent's.\n    return static::class;\n}";
    let members = typed::Class::cast(node).filter(|it| it.flags() == ClassFlags::FINAL)?.child(Field::Stmts);
    members
        .children()
        .all(|it: Child<'_>| it.child(Field::Name).bytes() != Some(b"auditName"))
        .then_some(())?;
    editor.rewrite.append(members, editor.build.member_snippet(METHOD, &editor.tree.options()).ok()?);
    Some(Vec::new())
}

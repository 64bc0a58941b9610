//! Which nodes of a parsed pattern are captures.

use crate::ast::{Child, Field, Kind, ParamFlags, StoredFlags};

/// Where PHP allows no variable, a capture is read as a name that starts with one of these. No UTF-8 has them.
pub(super) const NAME_MARK: u8 = 0xff;
pub(super) const LIST_MARK: u8 = 0xfe;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Hole<'p> {
    pub name: &'p [u8],
    pub is_list: bool,
}

impl Hole<'_> {
    pub fn is_anonymous(self) -> bool {
        self.name == b"_"
    }
}

/// Whether a variable of this name, without its `$`, is a capture.
pub(super) fn is_capture_name(name: &[u8]) -> bool {
    let is_in_capitals = name.iter().any(u8::is_ascii_uppercase)
        && name.iter().all(|&byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_');
    name == b"_" || (is_in_capitals && !crate::check::is_superglobal(name))
}

/// The name of a variable, a parameter or the like, unless it is written as `${'a'}`.
pub(super) fn variable_name(child: Child<'_>) -> Option<&[u8]> {
    let name = if matches!(child.kind(), Some(Kind::Var | Kind::Param | Kind::ClosureVar)) {
        child.child(Field::Name)
    } else {
        child
    };
    name.bytes().filter(|&bytes| name.text().strip_prefix(b"$") == Some(bytes))
}

pub(super) fn hole(child: Child<'_>) -> Option<Hole<'_>> {
    let variable = |is_list| {
        variable_name(child).filter(|name| is_capture_name(name)).map(|name| Hole { name, is_list })
    };
    let Some(node) = child.node() else {
        return match child.bytes()? {
            [mark @ (NAME_MARK | LIST_MARK), name @ ..] if child.text().first() == Some(mark) => {
                Some(Hole { name, is_list: *mark == LIST_MARK })
            }
            _ => variable(false),
        };
    };
    match node.kind() {
        Kind::Var => variable(false),
        Kind::ClosureVar if node.stored_flags() == 0 => variable(false),
        Kind::Param if node.children().filter(|it| !it.is_null()).count() == 1 => {
            let is_list = node.stored_flags() == ParamFlags::VARIADIC.stored();
            variable(is_list).filter(|_| is_list || node.stored_flags() == 0)
        }
        Kind::Unpack => hole(node.child(Field::Expr))
            .filter(|_| node.child(Field::Expr).kind() == Some(Kind::Var))
            .map(|it| Hole { is_list: true, ..it }),
        Kind::Name | Kind::Const => hole(node.child(Field::Name)),
        Kind::UseTrait => hole(node.child(Field::Traits).children().next()?).filter(|it| it.is_list),
        _ => None,
    }
}

/// The captures in `root`, in order, each with its node.
pub(super) fn holes_in<'p>(
    roots: impl DoubleEndedIterator<Item = Child<'p>>,
) -> impl Iterator<Item = (Hole<'p>, Child<'p>)> {
    let mut pending = Vec::from_iter(roots.rev());
    std::iter::from_fn(move || {
        loop {
            let child = pending.pop()?;
            match hole(child) {
                Some(hole) => return Some((hole, child)),
                None => pending.extend(child.children().rev()),
            }
        }
    })
}

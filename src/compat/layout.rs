//! Which children php-ast shows for a kind, in each version.

use super::AstVersion;
use crate::ast::{Field, Kind};
use crate::source::{Feature, Release};

const MOST_CHILDREN: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    len: usize,
    /// Whether some nodes of this kind are shown as others.
    pub may_be_lowered: bool,
    fields: [Field; MOST_CHILDREN],
    origins: [Origin; MOST_CHILDREN],
}

/// Where the value of a child comes from.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Stored(u8),
    Null,
    ClosureName,
    DeclId,
}

impl Layout {
    pub fn new(kind: Kind, version: AstVersion, release: Release) -> Self {
        let version = version.number();
        let mut layout = Self {
            len: 0,
            may_be_lowered: version < super::lowering::first_version(kind),
            fields: [Field::Name; MOST_CHILDREN],
            origins: [Origin::Null; MOST_CHILDREN],
        };
        if matches!(kind, Kind::Closure | Kind::ArrowFunc) && version < 110 {
            layout.push(Field::Name, Origin::ClosureName);
        }
        for (index, &field) in kind.fields().iter().enumerate() {
            if is_shown(kind, field, version, release) {
                layout.push(field, Origin::Stored(index as u8));
            }
            if matches!((kind, field), (Kind::FuncDecl | Kind::Method, Field::Params)) && version < 60 {
                layout.push(Field::Uses, Origin::Null);
            }
        }
        if kind.is_declaration() {
            layout.push(Field::DeclId, Origin::DeclId);
        }
        layout
    }

    fn push(&mut self, field: Field, origin: Origin) {
        (self.fields[self.len], self.origins[self.len]) = (field, origin);
        self.len += 1;
    }

    #[inline]
    pub fn fields(&self) -> &[Field] {
        &self.fields[..self.len]
    }

    #[inline]
    pub fn child(&self, index: usize) -> (Field, Origin) {
        (self.fields[index % MOST_CHILDREN], self.origins[index % MOST_CHILDREN])
    }
}

fn is_shown(kind: Kind, field: Field, version: u32, release: Release) -> bool {
    match (kind, field) {
        // These kinds are newer than attributes, and have had them in every version.
        (Kind::EnumCase | Kind::PropertyHook, _) => true,
        (_, Field::Attributes) | (Kind::Param, Field::DocComment) => version >= 80,
        (Kind::CallableConvert, _) => version >= 130,
        (Kind::ConstElem, Field::DocComment) => version >= 60 || release.has(Feature::ConstDocComment),
        (Kind::Class, Field::Type) => version >= 85,
        (Kind::ClassConstGroup, Field::Type) => version >= 100 && release.has(Feature::ClassConstTypeChild),
        (Kind::Param, Field::Hooks) => version >= 110 && release.has(Feature::ParamHooksChild),
        (_, Field::Hooks) => version >= 110,
        _ => true,
    }
}

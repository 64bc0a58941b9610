use crate::ast::{Kind, Modifiers, StoredFlags};
use crate::source::Release;

/// One entry of `ast\get_metadata()`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Metadata {
    /// The kind that is described.
    pub kind: Kind,
    /// The kind's number.
    pub number: u32,
    /// The constants of its flags, such as `ast\flags\NAME_FQ`.
    pub flags: Vec<String>,
    /// Whether several of the flags can be set at once.
    pub flags_combinable: bool,
}

/// What `ast\get_metadata()` gives on `release`, in the same order.
pub fn metadata(release: Release) -> impl Iterator<Item = Metadata> {
    php_ast_kinds().map(move |kind| Metadata {
        kind,
        number: kind.number(release),
        flags: kind.flag_constants(release).map(|(name, _)| flag_constant(name)).collect(),
        flags_combinable: kind.has_combinable_flags(),
    })
}

/// One of php-ast's constants.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Constant {
    /// The full name, such as `ast\AST_CALL` or `ast\flags\NAME_FQ`.
    pub name: String,
    /// Its value.
    pub value: u32,
}

/// All of php-ast's constants with their values on `release`: the kinds, then the flags.
///
/// ```
/// let constants = phast::compat::constants(phast::Release::Php85);
/// assert_eq!(constants.len(), 211);
/// assert!(constants.iter().any(|constant| constant.name == r"ast\AST_CALL" && constant.value == 516));
/// ```
pub fn constants(release: Release) -> Vec<Constant> {
    let old_name = ("RETURNS_REF", Modifiers::TABLE.number(Modifiers::RETURNS_REF.stored(), release));
    let mut flags: Vec<_> =
        php_ast_kinds().flat_map(|kind| kind.flag_constants(release)).chain([old_name]).collect();
    flags.sort_unstable();
    flags.dedup();
    let kinds =
        php_ast_kinds().map(|kind| Constant { name: format!("ast\\{kind}"), value: kind.number(release) });
    kinds
        .chain(flags.into_iter().map(|(name, value)| Constant { name: flag_constant(name), value }))
        .collect()
}

fn php_ast_kinds() -> impl Iterator<Item = Kind> {
    Kind::ALL.iter().copied().filter(|kind| kind.is_in_php_ast())
}

fn flag_constant(name: &str) -> String {
    format!("ast\\flags\\{name}")
}

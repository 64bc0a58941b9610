//! Which arguments a callee can take by reference, as far as PHP and this one file tell.

use foldhash::HashMap;

use crate::ast::{Child, Field, Node, ParamFlags};
use crate::built_ins;
use crate::names::{Caseless, Resolved};
use crate::source::Release;

/// A set of positions among the arguments. The last bit stands for all the later ones too.
#[derive(Clone, Copy, Default, PartialEq)]
struct Positions(u64);

impl Positions {
    const ALL: Self = Self(u64::MAX);

    fn with(self, position: usize, is_variadic: bool) -> Self {
        Self(self.0 | (if is_variadic { u64::MAX } else { 1 }) << position.min(63))
    }

    /// An argument that is named or unpacked has no position, and can go to any parameter.
    #[inline]
    fn has(self, position: Option<usize>) -> bool {
        position.map_or(self.0 != 0, |position| self.0 >> position.min(63) & 1 == 1)
    }

    fn by_reference_in(function: Node<'_>) -> Self {
        let flags = function.child(Field::Params).children().map(|param| param.node()?.flags::<ParamFlags>());
        flags.enumerate().fold(Self(0), |positions, (position, flags)| match flags {
            Some(flags) if flags.contains(ParamFlags::REF) => {
                positions.with(position, flags.contains(ParamFlags::VARIADIC))
            }
            _ => positions,
        })
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Signature {
    kept: Positions,
    changed: Positions,
    pub is_known: bool,
    pub special: Option<Special>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Passing {
    ByValue,
    /// The call may change the argument.
    Changed,
    /// The callee takes a reference, which may outlive the call.
    Kept,
}

/// The built-in functions that are more than a call.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Special {
    Exit,
    Clone,
    ReachesAllVariables,
    ReachesAllWithOneArgument,
    ReachesNamedVariables,
    ReachesParameters,
}

impl Signature {
    pub const UNKNOWN: Self =
        Self { kept: Positions(0), changed: Positions::ALL, is_known: false, special: None };

    #[inline]
    pub fn passing(&self, position: Option<usize>) -> Passing {
        if self.kept.has(position) {
            Passing::Kept
        } else if self.changed.has(position) {
            Passing::Changed
        } else {
            Passing::ByValue
        }
    }
}

/// The functions and methods at the top level of a file.
#[derive(Default)]
pub(super) struct Signatures<'a> {
    release: Release,
    /// By the last part of the name.
    functions: HashMap<Caseless<'a>, (Vec<u8>, Positions)>,
    /// Only those that take a reference, whatever their class.
    methods: HashMap<Caseless<'a>, Positions>,
}

impl<'a> Signatures<'a> {
    pub fn new(release: Release) -> Self {
        Self { release, ..Self::default() }
    }

    pub fn add_function(&mut self, name: Resolved<'a>, function: Node<'a>) {
        let entry = (name.full.to_vec(), Positions::by_reference_in(function));
        self.functions.insert(Caseless(name.full.last_part()), entry);
    }

    pub fn add_method(&mut self, method: Node<'a>) {
        let positions = Positions::by_reference_in(method);
        if let Some(name) = method.child(Field::Name).bytes().filter(|_| positions.has(None)) {
            self.methods.entry(Caseless(name)).or_default().0 |= positions.0;
        }
    }

    pub fn of_function(&self, name: Resolved<'a>) -> Signature {
        let mut signature = Signature::UNKNOWN;
        if !self.functions.is_empty()
            && let Some((full, kept)) = self.functions.get(&Caseless(name.full.last_part()))
        {
            if (Resolved { fallback: None, ..name }).may_be(full) {
                return Signature { kept: *kept, is_known: true, ..Signature::default() };
            }
            signature.kept = *kept;
        }
        match name.fallback.or(name.full.as_one_piece()).and_then(|global| built_in(global, self.release)) {
            Some(built_in) if name.fallback.is_none() => built_in,
            // Another file may declare a function of this name in the namespace.
            Some(built_in) => Signature { kept: built_in.kept, special: built_in.special, ..signature },
            None => signature,
        }
    }

    pub fn of_method(&self, name: Child<'a>) -> Signature {
        name.bytes().map_or(Signature::UNKNOWN, |name| self.of_method_named(name))
    }

    pub fn of_method_named(&self, name: &'a [u8]) -> Signature {
        let is_binder = BINDING_METHODS.iter().any(|binder| name.eq_ignore_ascii_case(binder.as_bytes()));
        let kept = if is_binder { Some(&Positions::ALL) } else { self.methods.get(&Caseless(name)) };
        Signature { kept: kept.copied().unwrap_or_default(), ..Signature::UNKNOWN }
    }
}

/// The database extensions keep these references, and use them in later calls.
const BINDING_METHODS: [&str; 4] = ["bindParam", "bindColumn", "bind_param", "bind_result"];
const BINDING_FUNCTIONS: [&str; 5] = [
    "mysqli_stmt_bind_param",
    "mysqli_stmt_bind_result",
    "oci_bind_by_name",
    "oci_bind_array_by_name",
    "oci_define_by_name",
];

fn built_in(name: &[u8], release: Release) -> Option<Signature> {
    if BINDING_FUNCTIONS.iter().any(|binder| name.eq_ignore_ascii_case(binder.as_bytes())) {
        return Some(Signature { kept: Positions::ALL, ..Signature::UNKNOWN });
    }
    let function = built_ins::Function::find_anywhere(name, release)?;
    let changed = function.references().fold(Positions(0), |all, it| all.with(it.position, it.is_variadic));
    Some(Signature { changed, is_known: true, special: special(function.name()), ..Signature::default() })
}

fn special(name: &str) -> Option<Special> {
    Some(match name {
        "exit" | "die" => Special::Exit,
        "clone" => Special::Clone,
        "extract" | "get_defined_vars" => Special::ReachesAllVariables,
        "parse_str" | "mb_parse_str" => Special::ReachesAllWithOneArgument,
        "compact" => Special::ReachesNamedVariables,
        "func_get_args" | "func_get_arg" => Special::ReachesParameters,
        _ => return None,
    })
}

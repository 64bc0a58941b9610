//! Which arguments a callee can take by reference, as far as PHP, this file and any gathered declarations tell.

use foldhash::HashMap;

use super::Declarations;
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
    SetsVariables,
    SetsVariablesWithOneArgument,
    ReadsVariables,
    ReadsNamedVariables,
    ReadsParameters,
}

/// Which of its two names an unqualified call in a namespace means.
#[derive(Clone, Copy)]
pub(super) enum Candidate<'a> {
    Namespaced,
    Global(&'a [u8]),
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
    declarations: Option<&'a Declarations>,
    /// By the last part of the name.
    functions: HashMap<Caseless<'a>, (Vec<u8>, Positions)>,
    /// Only those that take a reference, whatever their class.
    methods: HashMap<Caseless<'a>, Positions>,
}

impl<'a> Signatures<'a> {
    pub fn new(release: Release, declarations: Option<&'a Declarations>) -> Self {
        Self { release, declarations, ..Self::default() }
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

    /// With the candidate that is meant, if the name has two and the declarations of all files decide.
    pub fn of_function(&self, name: Resolved<'a>) -> (Signature, Option<Candidate<'a>>) {
        let Some(declarations) = self.declarations else { return (self.by_this_file(name), None) };
        let (name, decided) = match (name.fallback, declarations.functions(name.full)) {
            (None, _) => (name, None),
            (Some(global), []) => {
                (Resolved { full: global.into(), fallback: None, ..name }, Some(Candidate::Global(global)))
            }
            // Until a conditional function is declared, PHP takes the global one.
            (Some(global), _)
                if self.is_declared_globally(global) && !declarations.is_always_declared(name.full) =>
            {
                return (self.by_this_file(name), None);
            }
            (Some(_), _) => (Resolved { fallback: None, ..name }, Some(Candidate::Namespaced)),
        };
        let declared = declarations.function(name.full, self.release).map(|callee| {
            let references =
                callee.parameters.iter().enumerate().filter(|(_, parameter)| parameter.is_reference);
            let kept =
                references.fold(Positions(0), |all, (position, it)| all.with(position, it.is_variadic));
            Signature { kept, is_known: true, ..Signature::default() }
        });
        (declared.unwrap_or_else(|| self.by_this_file(name)), decided)
    }

    fn is_declared_globally(&self, name: &[u8]) -> bool {
        built_in(name, self.release).is_some()
            || self.declarations.is_some_and(|all| !all.functions(name.into()).is_empty())
    }

    fn by_this_file(&self, name: Resolved<'a>) -> Signature {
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
        "extract" => Special::SetsVariables,
        "parse_str" | "mb_parse_str" => Special::SetsVariablesWithOneArgument,
        "get_defined_vars" => Special::ReadsVariables,
        "compact" => Special::ReadsNamedVariables,
        "func_get_args" | "func_get_arg" => Special::ReadsParameters,
        _ => return None,
    })
}

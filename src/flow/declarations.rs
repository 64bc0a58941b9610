//! The functions and classes of a whole program, and the one that a name means.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

use crate::ast::{Child, ClassFlags, Field, Kind, Modifiers, Node, ParamFlags, Tree, typed};
use crate::built_ins;
use crate::names::{FullName, Names, Symbol};
use crate::source::{Release, Span};

/// How many classes and traits are searched for one method. It ends a circle of them too.
const MOST_ANCESTORS: usize = 64;

/// What the files of a program declare. It owns its data, so each tree can go once it has been added.
///
/// ```
/// use phast::flow::{Declarations, Script};
///
/// let (arena, options, mut declarations) = (phast::Arena::new(), Default::default(), Declarations::default());
/// declarations.add("lib.php", &phast::parse(&arena, b"<?php function greet($who, $how) {}", &options)?);
///
/// let tree = phast::parse(&arena, b"<?php namespace App; greet(how: 1);", &options)?;
/// let script = Script::linked(&tree, &declarations)?;
/// let call = script.calls().next().unwrap();
/// assert_eq!(call.callee.unwrap().file.to_str(), Some("lib.php"));
/// assert_eq!(call.arguments().next().unwrap().1, 1..2);
/// # Ok::<(), phast::SyntaxError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Declarations {
    /// By their names in lower case, as are the methods.
    functions: HashMap<Vec<u8>, Vec<Callee>>,
    classes: HashMap<Vec<u8>, Vec<Class>>,
}

/// A function or a method that calls link to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Callee {
    /// As [`Function::name`](super::Function::name) gives it.
    pub name: Vec<u8>,
    /// The path that its file was added with.
    pub file: PathBuf,
    /// The line of its node.
    pub line: u32,
    /// The span of its node.
    pub span: Span,
    /// In order.
    pub parameters: Vec<Parameter>,
    pub(super) modifiers: Modifiers,
    is_conditional: bool,
}

/// A parameter of a [`Callee`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parameter {
    /// Without the `$`.
    pub name: Vec<u8>,
    /// Whether it has `&`.
    pub is_reference: bool,
    /// Whether it has `...`.
    pub is_variadic: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Class {
    pub flags: ClassFlags,
    pub parent: Option<Vec<u8>>,
    /// There are none if `insteadof` or `as` changes what they give.
    traits: Option<Vec<Vec<u8>>>,
    methods: HashMap<Vec<u8>, Callee>,
}

/// Something that the search needs is not known, or not one thing.
struct Unknown;

impl Declarations {
    /// Adds all that a file declares, also in branches and in functions.
    pub fn add(&mut self, path: impl AsRef<Path>, tree: &Tree<'_>) {
        let (path, names) = (path.as_ref(), Names::new(tree));
        let class_name = |name: Child<'_>| Some(names.resolve(name.node()?, Symbol::Class)?.full.to_vec());
        let mut pending = vec![(tree.root(), false)];
        while let Some((node, is_conditional)) = pending.pop() {
            let is_within = is_conditional || !matches!(node.kind(), Kind::StmtList | Kind::Namespace);
            pending.extend(node.nodes().map(|inner| (inner, is_within)));
            let declared = matches!(node.kind(), Kind::FuncDecl | Kind::Class).then(|| names.declared(node));
            let Some(name) = declared.flatten().map(|name| name.full.to_vec()) else { continue };
            let Some(flags) = node.flags::<ClassFlags>() else {
                add_once(
                    &mut self.functions,
                    name.clone(),
                    Callee { is_conditional, ..Callee::new(name, path, node) },
                );
                continue;
            };
            let members = node.child(Field::Stmts).children();
            let methods = members.clone().filter_map(typed::Method::cast).map(|method| {
                (
                    method.name().to_ascii_lowercase(),
                    Callee::new([&name, &b"::"[..], method.name()].concat(), path, *method),
                )
            });
            let uses = members.filter(|member| member.kind() == Some(Kind::UseTrait));
            let is_plain = uses.clone().all(|it| it.child(Field::Adaptations).children().len() == 0);
            let traits = is_plain.then(|| {
                uses.flat_map(|it| it.child(Field::Traits).children()).filter_map(class_name).collect()
            });
            let class = Class {
                flags,
                parent: class_name(node.child(Field::Extends)),
                traits,
                methods: methods.collect(),
            };
            add_once(&mut self.classes, name, class);
        }
    }

    /// Adds those that were gathered elsewhere, such as on another thread.
    pub fn merge(&mut self, other: Self) {
        for (name, functions) in other.functions {
            functions.into_iter().for_each(|function| add_once(&mut self.functions, name.clone(), function));
        }
        for (name, classes) in other.classes {
            classes.into_iter().for_each(|class| add_once(&mut self.classes, name.clone(), class));
        }
    }

    pub(super) fn functions(&self, name: FullName<'_>) -> &[Callee] {
        self.functions.get(&name.to_vec().to_ascii_lowercase()).map_or(&[], Vec::as_slice)
    }

    pub(super) fn is_always_declared(&self, function: FullName<'_>) -> bool {
        self.functions(function).iter().all(|function| !function.is_conditional)
    }

    /// A function that stands in for a built-in one may never be declared.
    pub(super) fn function(&self, name: FullName<'_>, release: Release) -> Option<&Callee> {
        let [only] = self.functions(name) else { return None };
        built_ins::Function::find_anywhere(&only.name, release).is_none().then_some(only)
    }

    pub(super) fn class(&self, name: &[u8], release: Release) -> Option<&Class> {
        let [only] = &self.classes.get(&name.to_ascii_lowercase())?[..] else { return None };
        built_ins::class(name, release.into()).next().is_none().then_some(only)
    }

    /// The method that an object of exactly this class has, and how many parents up it is declared.
    pub(super) fn method<'d>(
        &'d self,
        class: &'d Class,
        name: &[u8],
        release: Release,
    ) -> Option<(&'d Callee, usize)> {
        let (name, mut steps) = (name.to_ascii_lowercase(), MOST_ANCESTORS);
        let ancestors =
            std::iter::successors(Some(class), |class| self.class(class.parent.as_ref()?, release));
        for (distance, class) in ancestors.enumerate() {
            if let Some(found) = self.own_method(class, &name, release, &mut steps).ok()? {
                return (!found.modifiers.contains(Modifiers::ABSTRACT)).then_some((found, distance));
            }
        }
        None
    }

    fn own_method<'d>(
        &'d self,
        class: &'d Class,
        name: &[u8],
        release: Release,
        steps: &mut usize,
    ) -> Result<Option<&'d Callee>, Unknown> {
        *steps = steps.checked_sub(1).ok_or(Unknown)?;
        if let Some(method) = class.methods.get(name) {
            return Ok(Some(method));
        }
        let mut found = None;
        for used in class.traits.as_ref().ok_or(Unknown)? {
            let method = self.own_method(self.class(used, release).ok_or(Unknown)?, name, release, steps)?;
            found = found.or(method.filter(|method| !method.modifiers.contains(Modifiers::ABSTRACT)));
        }
        Ok(found)
    }
}

/// A file that is added twice declares nothing twice.
fn add_once<T: PartialEq>(all: &mut HashMap<Vec<u8>, Vec<T>>, mut name: Vec<u8>, declaration: T) {
    name.make_ascii_lowercase();
    let known = all.entry(name).or_default();
    // Two that differ already say that there is no one candidate.
    if known.len() < 2 && !known.contains(&declaration) {
        known.push(declaration);
    }
}

impl Callee {
    fn new(name: Vec<u8>, file: &Path, node: Node<'_>) -> Self {
        let parameter = |param: typed::Param<'_>| Parameter {
            name: param.name().into(),
            is_reference: param.flags().contains(ParamFlags::REF),
            is_variadic: param.flags().contains(ParamFlags::VARIADIC),
        };
        Self {
            name,
            file: file.into(),
            line: node.line(),
            span: node.span(),
            parameters: node
                .child(Field::Params)
                .children()
                .filter_map(typed::Param::cast)
                .map(parameter)
                .collect(),
            modifiers: node.flags().unwrap_or(Modifiers::empty()),
            is_conditional: false,
        }
    }
}

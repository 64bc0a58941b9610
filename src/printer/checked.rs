//! Prints a tree without its source, and says where one is at fault.
//!
//! The schema checks the type of each child. The printer checks what could turn into other code: names and comments.
//! The parser then reads the result, and so checks all else that the release does not allow.

use super::Printer;
use super::context::{Context, EXPR};
use crate::ast::{Arena, Child, Kind, Node, Step, TreeError};
use crate::source::{Options, Release, SyntaxError};

/// A whole file for a list of statements, or for one. The nodes may be built, parsed or both.
/// Of comments, only those in `docComment` children are printed.
///
/// ```
/// let arena = phast::Arena::new();
/// let build = phast::Builder::new(&arena);
/// let call = build.call("f", [build.string("it's")]);
/// assert_eq!(phast::print_file(call, &Default::default())?, b"<?php\n\nf('it\\'s');\n");
///
/// let error = phast::print_file(build.constant("a; evil()"), &Default::default()).unwrap_err();
/// assert_eq!(error.path, ["name", "name"]);
/// # Ok::<(), phast::TreeError>(())
/// ```
///
/// # Errors
///
/// If `options.release` has no source for the tree.
pub fn print_file<'a>(root: impl Into<Child<'a>>, options: &Options) -> Result<Vec<u8>, TreeError> {
    print_checked(root.into(), Context::File, Some(("", "")), options)
}

/// As [`print_file`], but for any one node or scalar, and without `<?php`. An expression has no `;`.
///
/// # Errors
///
/// As for [`print_file`]. A part that cannot stand alone, such as a parameter, is not held to the release.
pub fn print_fragment<'a>(root: impl Into<Child<'a>>, options: &Options) -> Result<Vec<u8>, TreeError> {
    use Kind::*;
    let root = root.into();
    let in_code = Some(("<?php ", "\n;"));
    let (context, surroundings) = match root.kind() {
        Some(StmtList) if root.children().any(|child| child.kind().is_some_and(Kind::is_member)) => {
            (Context::Block(super::context::Body::Members), Some(("<?php class A ", "")))
        }
        Some(StmtList) => (Context::Statements, in_code),
        Some(kind) if kind.is_member() => (Context::Member, Some(("<?php class A {", "}"))),
        Some(kind) if kind.is_statement() => (Context::Statement, in_code),
        Some(Type | NullableType | TypeUnion | TypeIntersection) => {
            (Context::Type, Some(("<?php function f(): ", " {}")))
        }
        Some(NameList) => (Context::Names(b','), None),
        Some(kind) if !kind.is_expression() => (Context::Only(kind), None),
        _ => (EXPR, in_code),
    };
    let mut text = print_checked(root, context, surroundings, options)?;
    text.drain(..text.len() - text.trim_ascii_start().len());
    Ok(text)
}

fn print_checked(
    root: Child<'_>,
    context: Context,
    surroundings: Option<(&str, &str)>,
    options: &Options,
) -> Result<Vec<u8>, TreeError> {
    root.validate()?;
    let mut printer = Printer::new(*options);
    // Only a file starts outside PHP's tags.
    printer.put_if(context != Context::File, " ").part(root, context);
    let failure = printer.failure.take().or_else(|| printer.syntax_failure(surroundings?));
    failure.map_or(Ok(printer.out), |failure| Err(failure.located(root)))
}

/// A child that cannot be printed.
pub(crate) struct Failure<'a> {
    pub parent: Option<Node<'a>>,
    /// Nothing if the parent itself is at fault.
    pub child: Option<Child<'a>>,
    pub cause: String,
}

impl<'a> Printer<'a> {
    /// The first failure counts. Printing goes on, but its result is dropped.
    #[cold]
    pub(super) fn fail(&mut self, cause: impl Into<String>) {
        self.failure.get_or_insert(Failure::at(self.current, cause));
    }

    #[cold]
    pub(super) fn refuse(&mut self, child: Child<'a>, expected: &str) {
        let within = self.current.map(|parent| format!(" in {}", parent.kind())).unwrap_or_default();
        let cause = format!("expected {expected}{within}, found {}", child.description());
        self.failure.get_or_insert(Failure { parent: self.current, child: Some(child), cause });
    }

    fn syntax_failure(&self, (before, after): (&str, &str)) -> Option<Failure<'a>> {
        let source = [before.as_bytes(), &self.out, after.as_bytes()].concat();
        let error = crate::parser::parse(&Arena::new(), &source, &self.options).err()?;
        let at =
            (error.span.start as usize).saturating_sub(before.len()).min(self.out.len().saturating_sub(1));
        let innermost = self.origins.iter().find(|(range, _)| range.contains(&at));
        Some(Failure::not_accepted(innermost.map(|&(_, node)| node), &error, self.options.release))
    }
}

impl<'a> Failure<'a> {
    pub fn at(node: Option<Node<'a>>, cause: impl Into<String>) -> Self {
        Self { parent: node, child: None, cause: cause.into() }
    }

    pub fn not_accepted(node: Option<Node<'a>>, error: &SyntaxError, release: Release) -> Self {
        Self::at(
            node,
            format!("PHP {release} would not accept this: {}", String::from_utf8_lossy(&error.message)),
        )
    }

    /// Finds the path from `root`.
    pub fn located(self, root: Child<'a>) -> TreeError {
        let mut chain: Vec<Child> = Vec::new();
        if let Some(root) = root.node() {
            _ = root.walk(&mut |node: Node<'a>, ancestors: &[Node<'a>]| {
                if Some(node) != self.parent {
                    return Step::Continue;
                }
                chain
                    .extend(ancestors.iter().chain([&node]).map(|&node| Child::from(node)).chain(self.child));
                Step::Stop
            });
        }
        let path = chain.windows(2).filter_map(|pair| key_of(pair[0].node()?, pair[1])).collect();
        TreeError::new(path, self.cause)
    }
}

/// Nulls cannot be told apart, so one among several has no key.
fn key_of(parent: Node<'_>, wanted: Child<'_>) -> Option<String> {
    let is_same = |child: &Child<'_>| match (child.bytes(), wanted.bytes()) {
        (Some(ours), Some(theirs)) => std::ptr::eq(ours, theirs),
        _ => child.value() == wanted.value(),
    };
    let mut matches = parent.children().enumerate().filter(|(_, child)| is_same(child));
    let (index, _) = matches.next().filter(|_| !wanted.is_null() || matches.next().is_none())?;
    Some(parent.kind().fields().get(index).map_or_else(|| index.to_string(), |field| field.name().into()))
}

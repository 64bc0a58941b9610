//! Tokens to a tree. The tables and the reductions are generated from `zend_language_parser.y`; the
//! modules here are the driver, and what the grammar's actions call.

mod declarations;
mod driver;
mod expressions;
mod lists;
mod messages;
mod modifiers;
mod names;
mod nodes;
mod op;
mod recovery;
mod reductions;
mod stack;
mod stack_value;
mod statements;
mod table;

pub use recovery::{Edit, Recovered, RepairedError, parse_tolerant};

use crate::ast::{Arena, Modifiers, Tree};
use crate::scanner::Scanner;
use crate::source::{Message, Options, Span, SyntaxError, check_size};

/// Parses a PHP file, as `ast\parse_code()` does.
///
/// ```
/// use phast::Kind;
///
/// let mut arena = phast::Arena::new();
/// let tree = phast::parse(&arena, b"<?php echo strlen('a');", &phast::Options::default())?;
/// let calls = tree.root().descendants().filter(|node| node.kind() == Kind::Call);
/// assert_eq!(calls.count(), 1);
/// drop(tree);
/// arena.reset();
///
/// let error = phast::parse(&arena, b"<?php\n}", &phast::Options::default()).unwrap_err();
/// assert_eq!(error.to_string(), "Unmatched '}' on line 2");
/// # Ok::<(), phast::SyntaxError>(())
/// ```
///
/// # Errors
///
/// What PHP would throw, or a refusal that names a limit: see [`MAX_NESTING`](crate::MAX_NESTING)
/// and [`MAX_SOURCE_BYTES`](crate::MAX_SOURCE_BYTES).
pub fn parse<'a>(arena: &'a Arena, source: &'a [u8], options: &Options) -> Result<Tree<'a>, SyntaxError> {
    check_size(source.len() as u64)?;
    let mut parser = Parser::new(arena, source, options);
    let root = parser.run();
    let Scanner { failure, warnings, last_comment, .. } = parser.scanner;
    match (failure, root) {
        (Some(failure), _) => Err(SyntaxError { warnings, ..failure.into_error(source) }),
        (None, root) => {
            let root =
                root.and_then(|root| root.word.as_node()).expect("the grammar's start rule gives a node");
            Ok(Tree::new(arena, root, (source, *options), warnings, last_comment))
        }
    }
}

/// What an action sees as `p`.
struct Parser<'a> {
    scanner: Scanner<'a, &'a Arena>,
    /// The scanner forgets what follows `__halt_compiler();`.
    source_len: u32,
    table: table::Table,
    stack: stack::Stack<'a>,
    /// The bytes of the production that is being reduced.
    span: Span,
    lists: lists::OpenLists<'a>,
    /// The flags that the body being read gives to its function.
    function_flags: Modifiers,
    /// Until the first placeholder, no list of arguments is searched for one.
    has_placeholders: bool,
    precision: i16,
}

/// An action has refused its production, and left a failure in the scanner.
struct Thrown;

impl<'a> Parser<'a> {
    fn new(arena: &'a Arena, source: &'a [u8], options: &Options) -> Self {
        Self {
            scanner: Scanner::new(source, options, arena),
            source_len: source.len() as u32,
            table: table::Table::of(options.release),
            stack: stack::Stack::new(),
            span: Span::default(),
            lists: lists::OpenLists::new(),
            function_flags: Modifiers::empty(),
            has_placeholders: false,
            precision: options.precision,
        }
    }

    #[inline(always)]
    fn arena(&self) -> &'a Arena {
        self.scanner.mode
    }

    /// Refuses the production that is being reduced. In a tolerant parse the action goes on.
    #[cold]
    fn throw(&mut self, message: Message) -> Result<(), Thrown> {
        self.scanner.report(message, self.span);
        if self.scanner.is_tolerant { Ok(()) } else { Err(Thrown) }
    }
}

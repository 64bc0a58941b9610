//! Reads a text of JSON trees: lines of `phast dump`, which say what they are, and bare nodes.

use std::fmt::Display;

use json_event_parser::JsonEvent;

use super::json_events::Events;
use super::json_reader::read_value;
use crate::ast::{Arena, Child, Field, Kind, Node, TreeError};
use crate::compat::{AstVersion, View};
use crate::source::Release;

/// What a line without `php` or `astVersion` has. phast 0.1 left these two values out.
const UNSTATED: (Release, AstVersion) = (Release::Php85, AstVersion::V120);

/// Reads trees from JSON: lines of `phast dump --format json`, or bare nodes, in any layout.
///
/// `flags`, `lineno` and null children may be left out. Any depth is safe. After an error it goes on at
/// the next line that starts with `{`.
///
/// ```
/// use phast::dump::json::{self, Expected};
///
/// let arena = phast::Arena::new();
/// let text = br#"{"php":"8.2","astVersion":110,"ast":{"kind":"AST_MAGIC_CONST","flags":345}}"#;
/// let record = json::read_records(&arena, text, Expected::default()).next().unwrap()?;
/// let options = phast::Options::default().release(record.release);
/// assert_eq!(phast::print_fragment(record.root, &options)?, b"__DIR__");
/// # Ok::<(), phast::TreeError>(())
/// ```
pub fn read_records<'a, 'j>(arena: &'a Arena, text: &'j [u8], expected: Expected) -> Records<'a, 'j> {
    let release = expected.release.unwrap_or_default();
    let bare = View::new(release, expected.version.unwrap_or(AstVersion::default_for(release)));
    let offset = if text.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
    Records { arena, text, offset, expected, bare }
}

/// As [`read_records`], for a caller who knows the release and the version, and wants only the roots.
///
/// ```
/// use phast::{AstVersion, Release, compat::View, dump::json};
///
/// let (arena, view) = (phast::Arena::new(), View::new(Release::default(), AstVersion::CURRENT));
/// let text = br#"{"kind":"AST_ECHO","children":{"expr":"a"}}
/// {"kind":"AST_STMT_LIST","children":[{"kind":"AST_ECHO","children":{"expr":true}}]}"#;
/// let mut trees = json::read(&arena, text, &view);
/// assert_eq!(phast::print_fragment(trees.next().unwrap()?, &Default::default())?, b"echo 'a';");
/// assert_eq!(trees.next().unwrap().unwrap_err().path, ["0", "expr"]);
/// # Ok::<(), phast::TreeError>(())
/// ```
pub fn read<'a, 'j>(arena: &'a Arena, text: &'j [u8], view: &View) -> Reader<'a, 'j> {
    let expected = Expected { release: Some(view.numbering()), version: Some(view.version()) };
    Reader(Records { bare: view.clone(), ..read_records(arena, text, expected) })
}

/// How to read a bare node. A line that contradicts what is stated here is refused.
#[derive(Clone, Copy, Debug, Default)]
pub struct Expected {
    /// The release that numbers kinds and flags. Without it, a bare node has the default release.
    pub release: Option<Release>,
    /// The AST version. Without it, a bare node has [its release's default](AstVersion::default_for).
    pub version: Option<AstVersion>,
}

/// One tree that [`read_records`] has read.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Record<'a> {
    /// Its root. Printing it gives any data after `__halt_compiler();` too.
    pub root: Child<'a>,
    /// The release that it was dumped for.
    pub release: Release,
    /// What it was read from.
    pub origin: Origin,
    /// Whether it ends in `__halt_compiler();` while the JSON does not say what follows that.
    pub lacks_halt_data: bool,
}

/// What a [`Record`] was read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// An object with the key `ast`.
    Line,
    /// A node alone.
    BareNode,
}

/// The iterator that [`read_records`] gives.
#[derive(Debug)]
pub struct Records<'a, 'j> {
    arena: &'a Arena,
    text: &'j [u8],
    offset: usize,
    expected: Expected,
    bare: View,
}

/// The iterator that [`read`] gives.
#[derive(Debug)]
pub struct Reader<'a, 'j>(Records<'a, 'j>);

impl<'a> Iterator for Reader<'a, '_> {
    type Item = Result<Child<'a>, TreeError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.map(|record| record.root))
    }
}

impl<'a> Iterator for Records<'a, '_> {
    type Item = Result<Record<'a>, TreeError>;

    fn next(&mut self) -> Option<Self::Item> {
        let start =
            self.offset + self.text[self.offset..].iter().position(|byte| !byte.is_ascii_whitespace())?;
        let mut events = Events::new(self.text, start);
        let record = self.record(&mut events);
        self.offset = events.offset;
        if record.is_err() {
            let from = events.offset.max(start + 1);
            let next_line = memchr::memmem::find(&self.text[from..], b"\n{");
            self.offset = next_line.map_or(self.text.len(), |distance| from + distance);
        }
        Some(record)
    }
}

/// What has been read of a line. Its members may come in any order.
#[derive(Default)]
struct Line<'a, 'j> {
    release: Option<Release>,
    version: Option<AstVersion>,
    data: Option<&'a [u8]>,
    root: Option<Child<'a>>,
    /// The tree, if it came before the keys that say how to read it.
    postponed: Option<Events<'j>>,
}

impl<'a, 'j> Records<'a, 'j> {
    fn record(&self, events: &mut Events<'j>) -> Result<Record<'a>, TreeError> {
        let (start, mut line) = (events.offset, Line::default());
        if events.next().map_err(at_root)? != JsonEvent::StartObject {
            return Err(at_root("expected an object: a node, or a line of `dump`"));
        }
        while let JsonEvent::ObjectKey(key) = events.next().map_err(at_root)? {
            let has_tree = line.root.is_some() || line.postponed.is_some();
            match &*key {
                "kind" | "children" | "base64" | "float" if !has_tree => {
                    *events = Events::new(self.text, start);
                    let root = read_value(self.arena, events, &self.bare)?;
                    return Ok(self.with_data(root, self.bare.release(), Origin::BareNode, None));
                }
                "ast" if line.release.is_some() && line.version.is_some() => {
                    line.root = Some(read_value(self.arena, events, &self.view_of(&line)?)?);
                }
                "data" => {
                    let data = read_value(self.arena, events, &self.bare)?.bytes();
                    line.data = Some(data.ok_or_else(|| at_root("\"data\" must be a string"))?);
                }
                key => line.member(key, events).map_err(at_root)?,
            }
        }
        let view = self.view_of(&line)?;
        let root = match (line.root, line.postponed) {
            (Some(root), _) => root,
            (None, Some(mut tree)) => read_value(self.arena, &mut tree, &view)?,
            (None, None) => return Err(at_root("the node has no \"kind\"")),
        };
        Ok(self.with_data(root, view.release(), Origin::Line, line.data))
    }

    /// Flags and kinds mean other things on another release, or in another version.
    fn view_of(&self, line: &Line<'_, '_>) -> Result<View, TreeError> {
        let (release, version) = (line.release.unwrap_or(UNSTATED.0), line.version.unwrap_or(UNSTATED.1));
        check_expected("PHP", release, self.expected.release)?;
        check_expected("AST version", version, self.expected.version)?;
        Ok(View::new(release, version))
    }

    /// Puts `data` behind a last `__halt_compiler();`, where the printer looks for it.
    fn with_data(
        &self,
        root: Child<'a>,
        release: Release,
        origin: Origin,
        data: Option<&'a [u8]>,
    ) -> Record<'a> {
        let record = Record { root, release, origin, lacks_halt_data: false };
        let list = root.node().filter(|root| root.kind() == Kind::StmtList);
        let last = if list.is_some() { root.children().next_back().unwrap_or_default() } else { root };
        let Some(halt) = last.node().filter(|last| last.kind() == Kind::HaltCompiler) else { return record };
        let Some(data) = data else { return Record { lacks_halt_data: true, ..record } };

        let offset = halt.child(Field::Offset).int().unwrap_or(0);
        let offset = crate::ast::Builder::new(self.arena).int(offset).followed_by(self.arena, data);
        let halt = Node::built(self.arena, Kind::HaltCompiler, 0, halt.line(), &[offset]).into();
        let root = list.map_or(halt, |list| {
            let statements: Vec<Child> =
                list.children().take(list.children().len() - 1).chain([halt]).collect();
            Node::built(self.arena, Kind::StmtList, 0, list.line(), &statements).into()
        });
        Record { root, ..record }
    }
}

impl<'j> Line<'_, 'j> {
    fn member(&mut self, key: &str, events: &mut Events<'j>) -> Result<(), String> {
        match key {
            "php" | "astVersion" | "lostArguments" => {}
            "error" | "errors" => return Err("the file had a syntax error".into()),
            "ast" => {
                self.postponed = Some(events.fork_at_value());
                return events.skip();
            }
            _ => return events.skip(),
        }
        match (key, events.next()?) {
            ("php", JsonEvent::String(name)) => self.release = Some(name.parse().map_err(as_text)?),
            ("astVersion", JsonEvent::Number(number)) => {
                self.version = Some(number.parse().map_err(as_text)?)
            }
            ("lostArguments", JsonEvent::Boolean(false)) => {}
            ("lostArguments", JsonEvent::Boolean(true)) => {
                let newest = AstVersion::NEWEST;
                return Err(format!(
                    "the dump lost the arguments of a partial application; use AST version {newest}"
                ));
            }
            _ => return Err(format!("\"{key}\" has the wrong type")),
        }
        Ok(())
    }
}

fn check_expected<T: PartialEq + Display>(
    what: &str,
    dumped: T,
    expected: Option<T>,
) -> Result<(), TreeError> {
    match expected.filter(|expected| *expected != dumped) {
        Some(expected) => {
            Err(at_root(format!("it was dumped for {what} {dumped}, but {expected} is asked for")))
        }
        None => Ok(()),
    }
}

fn as_text(error: impl Display) -> String {
    error.to_string()
}

fn at_root(cause: impl Into<String>) -> TreeError {
    TreeError::new(Vec::new(), cause)
}

//! Reads the JSON form of a tree back.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::json_tokens::{Json, JsonTokens};
use crate::ast::{Arena, Child, Field, Kind, TreeError, Value};
use crate::compat::{Assembler, Key, View};

/// Reads trees from JSON: lines of `phast dump --format json`, or bare nodes, in any layout.
///
/// `view` gives their AST version and the release that numbers their flags. `flags`, `lineno` and null
/// children may be left out. Any depth is safe. After an error it goes on at the next line that starts
/// with `{`.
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
pub fn read<'a, 'j>(arena: &'a Arena, text: &'j [u8], view: &'j View) -> Reader<'a, 'j> {
    Reader { arena, view, tokens: JsonTokens::new(text) }
}

/// The iterator that [`read`] gives.
pub struct Reader<'a, 'j> {
    arena: &'a Arena,
    view: &'j View,
    tokens: JsonTokens<'j>,
}

impl<'a> Iterator for Reader<'a, '_> {
    type Item = Result<Child<'a>, TreeError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.tokens.is_at_end() {
            return None;
        }
        let (start, assembler) = (self.tokens.position(), Assembler::new(self.arena, self.view));
        let mut tree = TreeReader { tokens: &mut self.tokens, assembler, view: self.view, open: Vec::new() };
        let result = tree.read().map(|()| tree.assembler.finish());
        if result.is_err() {
            self.tokens.skip_to_record(start);
        }
        Some(result)
    }
}

struct TreeReader<'a, 'j, 't> {
    tokens: &'t mut JsonTokens<'j>,
    assembler: Assembler<'a, 'j>,
    view: &'j View,
    open: Vec<Object>,
}

/// What has been read of an object. Its members may come in any order.
#[derive(Default)]
struct Object {
    content: Content,
    flags: i64,
    line: u32,
    position: Position,
}

#[derive(Default)]
enum Content {
    #[default]
    Unknown,
    Node(Kind),
    Bytes(Box<[u8]>),
    Float(f64),
    /// A line of `dump`, whose tree has been read.
    Record,
}

#[derive(Clone, Copy, Default)]
enum Position {
    #[default]
    AmongMembers,
    AmongNamedChildren,
    BeforeItem(u32),
}

impl TreeReader<'_, '_, '_> {
    fn read(&mut self) -> Result<(), TreeError> {
        self.child(Key::Root).map_err(|cause| self.assembler.error(cause))?;
        if self.open.is_empty() {
            return Err(self.assembler.error("expected an object: a node, or a line of `dump`"));
        }
        while !self.open.is_empty() {
            if !self.step().map_err(|cause| self.assembler.error(cause))? {
                self.close()?;
            }
        }
        Ok(())
    }

    /// Reads one member or child of the innermost object, and says whether that is still open.
    fn step(&mut self) -> Result<bool, String> {
        let Some(Object { position, .. }) = self.open.last_mut() else { return Ok(true) };
        match *position {
            Position::AmongMembers => match self.tokens.key()? {
                Some(key) => self.member(&key)?,
                None => return Ok(false),
            },
            Position::AmongNamedChildren => match self.tokens.key()? {
                Some(key) => {
                    let field =
                        Field::from_name(&key).ok_or_else(|| format!("no node has a child {key:?}"))?;
                    self.child(Key::Field(field))?;
                }
                None => *position = Position::AmongMembers,
            },
            Position::BeforeItem(index) if self.tokens.has_item()? => {
                *position = Position::BeforeItem(index.saturating_add(1));
                self.child(Key::Index(index))?;
            }
            Position::BeforeItem(_) => *position = Position::AmongMembers,
        }
        Ok(true)
    }

    fn child(&mut self, key: Key) -> Result<(), String> {
        self.assembler.open(key);
        match self.tokens.value()? {
            Json::Object => self.open.push(Object::default()),
            Json::Null => self.assembler.close_as_scalar(Value::Null),
            Json::Int(value) => self.assembler.close_as_scalar(Value::Int(value)),
            Json::Float(value) => self.assembler.close_as_scalar(Value::Float(value)),
            Json::String(text) => self.assembler.close_as_scalar(Value::Bytes(text.as_bytes())),
            Json::Bool | Json::Array => return Err("expected a node, a string, a number or null".into()),
        }
        Ok(())
    }

    fn member(&mut self, key: &str) -> Result<(), String> {
        let is_outermost = self.open.len() == 1;
        let Some(object) = self.open.last_mut() else { return Ok(()) };
        match key {
            "kind" | "flags" | "lineno" | "children" | "base64" | "float" => {}
            "ast" if is_outermost => {
                object.content = Content::Record;
                return self.child(Key::Root);
            }
            "php" | "astVersion" if is_outermost => return self.check_origin(key),
            "error" | "errors" if is_outermost => return Err("the file had a syntax error".into()),
            _ => return self.tokens.skip(),
        }
        match (key, self.tokens.value()?) {
            ("kind", Json::String(name)) => {
                object.content =
                    Content::Node(Kind::from_name(&name).ok_or_else(|| format!("unknown kind {name:?}"))?);
            }
            ("kind", Json::Int(number)) => {
                let kind =
                    u32::try_from(number).ok().and_then(|n| Kind::from_number(n, self.view.numbering()));
                object.content = Content::Node(kind.ok_or_else(|| format!("unknown kind {number}"))?);
            }
            ("flags", Json::Int(flags)) => object.flags = flags,
            ("lineno", Json::Int(line)) => object.line = line.try_into().unwrap_or(0),
            ("flags" | "lineno" | "children", Json::Null) => {}
            ("children", Json::Object) => object.position = Position::AmongNamedChildren,
            ("children", Json::Array) => object.position = Position::BeforeItem(0),
            ("base64", Json::String(text)) => {
                let bytes =
                    BASE64_STANDARD.decode(&*text).map_err(|error| format!("invalid base64: {error}"))?;
                object.content = Content::Bytes(bytes.into());
            }
            ("float", Json::String(text)) => {
                object.content = Content::Float(text.parse().map_err(|_| format!("{text:?} is no float"))?);
            }
            ("flags" | "lineno", _) => return Err(format!("\"{key}\" must be an integer")),
            ("children", _) => return Err("\"children\" must be an array or an object".into()),
            _ => return Err(format!("\"{key}\" must be a string")),
        }
        Ok(())
    }

    /// Flags and kinds mean other things on another release, or in another version.
    fn check_origin(&mut self, key: &str) -> Result<(), String> {
        let (what, dumped, own) = match (key, self.tokens.value()?) {
            ("php", Json::String(name)) => ("PHP", name.to_string(), self.view.numbering().to_string()),
            ("astVersion", Json::Int(number)) => {
                ("AST version", number.to_string(), self.view.version().to_string())
            }
            _ => return Err(format!("\"{key}\" has the wrong type")),
        };
        if dumped == own {
            Ok(())
        } else {
            Err(format!("it was dumped for {what} {dumped:?}, but is read as {own:?}"))
        }
    }

    fn close(&mut self) -> Result<(), TreeError> {
        let Object { content, flags, line, .. } = self.open.pop().unwrap_or_default();
        match content {
            Content::Node(kind) => self.assembler.close(kind, flags, line)?,
            Content::Bytes(bytes) => self.assembler.close_as_scalar(Value::Bytes(&bytes)),
            Content::Float(value) => self.assembler.close_as_scalar(Value::Float(value)),
            Content::Record => self.assembler.close_as_wrapper(),
            Content::Unknown => return Err(self.assembler.error("the node has no \"kind\"")),
        }
        Ok(())
    }
}

//! Reads one node or scalar back from JSON, with all that is below it.

use base64::prelude::{BASE64_STANDARD, Engine};
use json_event_parser::JsonEvent;

use super::json_events::Events;
use crate::ast::{Arena, Child, Field, Kind, TreeError, Value};
use crate::compat::{Assembler, Key, View};

pub(super) fn read_value<'a>(
    arena: &'a Arena,
    events: &mut Events<'_>,
    view: &View,
) -> Result<Child<'a>, TreeError> {
    let mut reader = TreeReader { events, assembler: Assembler::new(arena, view), view, open: Vec::new() };
    let first = reader.events.next();
    first.and_then(|first| reader.child(Key::Root, first)).map_err(|cause| reader.assembler.error(cause))?;
    while !reader.open.is_empty() {
        if !reader.step().map_err(|cause| reader.assembler.error(cause))? {
            reader.close()?;
        }
    }
    Ok(reader.assembler.finish())
}

struct TreeReader<'a, 'j, 'r> {
    events: &'r mut Events<'j>,
    assembler: Assembler<'a, 'r>,
    view: &'r View,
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
}

#[derive(Clone, Copy, Default)]
enum Position {
    #[default]
    AmongMembers,
    AmongNamedChildren,
    BeforeItem(u32),
}

impl TreeReader<'_, '_, '_> {
    /// Reads one member or child of the innermost object, and says whether that is still open.
    fn step(&mut self) -> Result<bool, String> {
        let Some(Object { position, .. }) = self.open.last_mut() else { return Ok(true) };
        match (*position, self.events.next()?) {
            (Position::AmongMembers, JsonEvent::ObjectKey(key)) => self.member(&key)?,
            (Position::AmongMembers, _) => return Ok(false),
            (_, JsonEvent::ObjectKey(key)) => {
                let field = Field::from_name(&key).ok_or_else(|| format!("no node has a child {key:?}"))?;
                let value = self.events.next()?;
                self.child(Key::Field(field), value)?;
            }
            (Position::AmongNamedChildren, _) | (_, JsonEvent::EndArray) => {
                *position = Position::AmongMembers
            }
            (Position::BeforeItem(index), item) => {
                *position = Position::BeforeItem(index.saturating_add(1));
                self.child(Key::Index(index), item)?;
            }
        }
        Ok(true)
    }

    fn child(&mut self, key: Key, first: JsonEvent<'_>) -> Result<(), String> {
        self.assembler.open(key);
        match first {
            JsonEvent::StartObject => self.open.push(Object::default()),
            JsonEvent::Null => self.assembler.close_as_scalar(Value::Null),
            JsonEvent::Number(text) => self.assembler.close_as_scalar(number(&text)?),
            JsonEvent::String(text) => self.assembler.close_as_scalar(Value::Bytes(text.as_bytes())),
            _ => return Err("expected a node, a string, a number or null".into()),
        }
        Ok(())
    }

    fn member(&mut self, key: &str) -> Result<(), String> {
        let Some(object) = self.open.last_mut() else { return Ok(()) };
        if !matches!(key, "kind" | "flags" | "lineno" | "children" | "base64" | "float") {
            return self.events.skip();
        }
        let not_an_integer = || format!("\"{key}\" must be an integer");
        match (key, self.events.next()?) {
            ("kind", JsonEvent::String(name)) => {
                let kind = Kind::from_name(&name).ok_or_else(|| format!("unknown kind {name:?}"))?;
                object.content = Content::Node(kind);
            }
            ("kind", JsonEvent::Number(number)) => {
                let kind = number.parse().ok().and_then(|it| Kind::from_number(it, self.view.numbering()));
                object.content = Content::Node(kind.ok_or_else(|| format!("unknown kind {number}"))?);
            }
            ("flags", JsonEvent::Number(flags)) => {
                object.flags = flags.parse().map_err(|_| not_an_integer())?
            }
            ("lineno", JsonEvent::Number(line)) => {
                object.line = line.parse::<i64>().map_err(|_| not_an_integer())?.try_into().unwrap_or(0);
            }
            ("flags" | "lineno" | "children", JsonEvent::Null) => {}
            ("children", JsonEvent::StartObject) => object.position = Position::AmongNamedChildren,
            ("children", JsonEvent::StartArray) => object.position = Position::BeforeItem(0),
            ("base64", JsonEvent::String(text)) => {
                let bytes =
                    BASE64_STANDARD.decode(&*text).map_err(|error| format!("invalid base64: {error}"))?;
                object.content = Content::Bytes(bytes.into());
            }
            ("float", JsonEvent::String(text)) => {
                object.content = Content::Float(text.parse().map_err(|_| format!("{text:?} is no float"))?);
            }
            ("flags" | "lineno", _) => return Err(not_an_integer()),
            ("children", _) => return Err("\"children\" must be an array or an object".into()),
            _ => return Err(format!("\"{key}\" must be a string")),
        }
        Ok(())
    }

    fn close(&mut self) -> Result<(), TreeError> {
        let Object { content, flags, line, .. } = self.open.pop().unwrap_or_default();
        match content {
            Content::Node(kind) => self.assembler.close(kind, flags, line)?,
            Content::Bytes(bytes) => self.assembler.close_as_scalar(Value::Bytes(&bytes)),
            Content::Float(value) => self.assembler.close_as_scalar(Value::Float(value)),
            Content::Unknown => return Err(self.assembler.error("the node has no \"kind\"")),
        }
        Ok(())
    }
}

fn number(text: &str) -> Result<Value<'static>, String> {
    if text.contains(['.', 'e', 'E']) {
        return text.parse().map(Value::Float).map_err(|_| format!("{text} is no float"));
    }
    text.parse().map(Value::Int).map_err(|_| "the integer does not fit in 64 bits".into())
}

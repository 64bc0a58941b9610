//! The way back: `ast\Node` objects to a tree in an arena. It does not recurse, and runs no PHP code.

use ext_php_rs::types::{ZendHashTable, Zval};
use phast::compat::{Assembler, Key, View};
use phast::{Arena, Child, Field, Kind, TreeError, Value};
use rustc_hash::FxHashSet;

use crate::engine::classes::NODE;
use crate::engine::settings;

/// One object can stand in many places, so a few of them can mean a tree that would fill the memory.
const MOST_VALUES: usize = 10_000_000;
const MOST_BYTES: usize = 128 << 20;

pub fn kind_numbered(number: i64) -> Option<Kind> {
    Kind::from_number(number.try_into().ok()?, settings::running_release())
}

pub fn read<'a>(root: &Zval, arena: &'a Arena, view: &View) -> Result<Child<'a>, TreeError> {
    let mut assembler = Assembler::new(arena, view);
    let (mut open, mut open_ids) = (Vec::new(), FxHashSet::default());
    let (mut next, mut bytes) = ((Key::Root, root), 0);
    for _ in 0..MOST_VALUES {
        let (key, value) = (next.0, next.1.dereference());
        if let Some(scalar) = scalar(value) {
            bytes += value.zend_str().map_or(0, |string| string.len());
            if bytes > MOST_BYTES {
                return Err(assembler.error(format!(
                    "the strings of the tree are over the limit of {} MiB",
                    MOST_BYTES >> 20
                )));
            }
            assembler.scalar(key, scalar);
        } else {
            assembler.open(key);
            let node = Parts::of(value).map_err(|cause| assembler.error(cause))?;
            if !open_ids.insert(node.id) {
                return Err(assembler.error("the node contains itself"));
            }
            open.push((node.children.iter(), 0, node));
        }
        next = loop {
            let Some((children, index, node)) = open.last_mut() else { return Ok(assembler.finish()) };
            if let Some((name, child)) = children.next_zval() {
                let key = match name.zend_str().map(|name| String::from_utf8_lossy(name.as_bytes())) {
                    None => Key::Index(std::mem::replace(index, *index + 1)),
                    Some(name) => Key::Field(
                        Field::from_name(&name)
                            .ok_or_else(|| assembler.error(format!("{} has no child {name:?}", node.kind)))?,
                    ),
                };
                break (key, child);
            }
            assembler.close(node.kind, node.flags, node.line)?;
            open_ids.remove(&node.id);
            open.pop();
        };
    }
    Err(assembler.error(format!("the tree is over the limit of {MOST_VALUES} nodes and scalars")))
}

fn scalar(value: &Zval) -> Option<Value<'_>> {
    (value.is_null().then_some(Value::Null))
        .or_else(|| value.zend_str().map(|string| Value::Bytes(string.as_bytes())))
        .or_else(|| value.long().map(Value::Int))
        .or_else(|| value.double().map(Value::Float))
}

struct Parts<'z> {
    id: u32,
    kind: Kind,
    flags: i64,
    line: u32,
    children: &'z ZendHashTable,
}

impl<'z> Parts<'z> {
    /// Flags, the line and the children may be null, as the constructor leaves them.
    fn of(value: &'z Zval) -> Result<Self, &'static str> {
        let not_a_child = "a child must be an ast\\Node, a string, an int, a float or null";
        let object = value.object().ok_or(not_a_child)?;
        let [kind, flags, line, children] =
            NODE.properties_of(object).ok_or(not_a_child)?.map(Zval::dereference);
        let no_children = children.is_null().then(crate::engine::empty_array);
        Ok(Self {
            id: object.get_id(),
            kind: kind.long().and_then(kind_numbered).ok_or("the kind is none of the constants")?,
            flags: flags.long().or(flags.is_null().then_some(0)).ok_or("the flags must be an int")?,
            line: line.long().and_then(|line| line.try_into().ok()).unwrap_or(0),
            children: children.array().or(no_children).ok_or("the children must be an array")?,
        })
    }
}

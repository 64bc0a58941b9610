//! Reads a tree that another language holds in php-ast's shape. It does not recurse.

use std::borrow::Cow;

use foldhash::HashSet;

use super::{Assembler, Key, View};
use crate::ast::{Arena, Child, Field, Kind, TreeError, Value};

/// One object can stand in many places, so a few of them can mean a tree that would fill the memory.
const MOST_VALUES: usize = 10_000_000;
const MOST_BYTES: usize = 128 << 20;

/// What a value of another language turns out to be. See [`assemble`].
#[derive(Debug)]
pub enum Foreign<'v, C> {
    /// Null or a number.
    Scalar(Value<'static>),
    /// A string.
    Bytes(Cow<'v, [u8]>),
    /// A node.
    Node {
        /// Tells it from all other nodes, so that one that contains itself is noticed.
        identity: usize,
        /// Its kind.
        kind: Kind,
        /// php-ast's number.
        flags: i64,
        /// Its line.
        line: u32,
        /// Its children, each with its name unless it is an item of a list.
        children: C,
    },
}

/// Makes nodes of `root` and all below it. `inspect` says what each value is, or what is wrong with it.
///
/// # Errors
///
/// Those of `inspect` and of [`Assembler`]. Also for a node that contains itself, and for a tree of over 10,000,000
/// values or 128 MiB of strings.
pub fn assemble<'a, 'v, V, C: Iterator<Item = (Option<Cow<'v, str>>, V)>>(
    arena: &'a Arena,
    view: &View,
    root: V,
    mut inspect: impl FnMut(V) -> Result<Foreign<'v, C>, String>,
) -> Result<Child<'a>, TreeError> {
    let mut assembler = Assembler::new(arena, view);
    let (mut open, mut open_identities) = (Vec::new(), HashSet::default());
    let (mut next, mut total_bytes) = ((Key::Root, root), 0);
    for _ in 0..MOST_VALUES {
        let (key, value) = next;
        match inspect(value) {
            Ok(Foreign::Scalar(value)) => assembler.scalar(key, value),
            Ok(Foreign::Bytes(bytes)) => {
                total_bytes += bytes.len();
                if total_bytes > MOST_BYTES {
                    let limit = MOST_BYTES >> 20;
                    return Err(
                        assembler.error(format!("the strings of the tree are over the limit of {limit} MiB"))
                    );
                }
                assembler.scalar(key, Value::Bytes(&bytes));
            }
            Ok(Foreign::Node { identity, kind, flags, line, children }) => {
                assembler.open(key);
                if !open_identities.insert(identity) {
                    return Err(assembler.error("the node contains itself"));
                }
                open.push((children, 0..u32::MAX, identity, kind, flags, line));
            }
            Err(cause) => {
                assembler.open(key);
                return Err(assembler.error(cause));
            }
        }
        next = loop {
            let Some((children, indexes, identity, kind, flags, line)) = open.last_mut() else {
                return Ok(assembler.finish());
            };
            match children.next() {
                Some((None, child)) => break (Key::Index(indexes.next().unwrap_or_default()), child),
                Some((Some(name), child)) => {
                    let unknown = || assembler.error(format!("{kind} has no child {name:?}"));
                    break (Key::Field(Field::from_name(&name).ok_or_else(unknown)?), child);
                }
                None => {
                    assembler.close(*kind, *flags, *line)?;
                    open_identities.remove(identity);
                    open.pop();
                }
            }
        };
    }
    Err(assembler.error(format!("the tree is over the limit of {MOST_VALUES} nodes and scalars")))
}

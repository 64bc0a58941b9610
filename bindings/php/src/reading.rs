//! The way back: `ast\Node` objects to a tree in an arena. It runs no PHP code.

use std::borrow::Cow;

use ext_php_rs::types::Zval;
use phast::compat::{Foreign, View, assemble};
use phast::{Arena, Child, Kind, TreeError, Value};

use crate::engine::classes::NODE;
use crate::engine::settings;

type Entry<'z> = (Option<Cow<'z, str>>, &'z Zval);

pub fn kind_numbered(number: i64) -> Option<Kind> {
    Kind::from_number(number.try_into().ok()?, settings::running_release())
}

pub fn read<'a>(root: &Zval, arena: &'a Arena, view: &View) -> Result<Child<'a>, TreeError> {
    assemble(arena, view, root, inspect)
}

/// Flags, the line and the children may be null, as the constructor leaves them.
fn inspect(value: &Zval) -> Result<Foreign<'_, impl Iterator<Item = Entry<'_>>>, String> {
    let value = value.dereference();
    if let Some(string) = value.zend_str() {
        return Ok(Foreign::Bytes(string.as_bytes().into()));
    }
    let number = value.long().map(Value::Int).or_else(|| value.double().map(Value::Float));
    if let Some(scalar) = number.or(value.is_null().then_some(Value::Null)) {
        return Ok(Foreign::Scalar(scalar));
    }
    let not_a_child = "a child must be an ast\\Node, a string, an int, a float or null";
    let object = value.object().ok_or(not_a_child)?;
    let [kind, flags, line, children] = NODE.properties_of(object).ok_or(not_a_child)?.map(Zval::dereference);
    let no_children = children.is_null().then(crate::engine::empty_array);
    let name = |key: Zval| Some(String::from_utf8_lossy(key.zend_str()?.as_bytes()).into_owned().into());
    Ok(Foreign::Node {
        identity: object.get_id() as usize,
        kind: kind.long().and_then(kind_numbered).ok_or("the kind is none of the constants")?,
        flags: flags.long().or(flags.is_null().then_some(0)).ok_or("the flags must be an int")?,
        line: line.long().and_then(|line| line.try_into().ok()).unwrap_or(0),
        children: {
            let mut entries = children.array().or(no_children).ok_or("the children must be an array")?.iter();
            std::iter::from_fn(move || entries.next_zval().map(|(key, child)| (name(key), child)))
        },
    })
}

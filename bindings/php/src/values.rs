//! Rust's values as PHP's. Each counts against `memory_limit` before it is made.

use ext_php_rs::boxed::ZBox;
use ext_php_rs::types::{ZendHashTable, ZendStr, Zval};
use phast::Span;

use crate::engine::spend;

/// What an element takes in an array with keys.
const BYTES_AN_ELEMENT: usize = 40;
const BYTES_AN_EMPTY_ARRAY: usize = 400;
const CANNOT_FAIL: &str = "a zval needs no conversion";

pub fn int(value: impl Into<i64>) -> Zval {
    made(|result| result.set_long(value))
}

pub fn float(value: f64) -> Zval {
    made(|result| result.set_double(value))
}

pub fn boolean(value: bool) -> Zval {
    made(|result| result.set_bool(value))
}

pub fn string(bytes: impl AsRef<[u8]>) -> Zval {
    spend(size_of::<ZendStr>() + bytes.as_ref().len());
    made(|result| result.set_zend_string(ZendStr::new(bytes, false)))
}

pub fn or_null(value: Option<Zval>) -> Zval {
    value.unwrap_or_else(Zval::null)
}

pub fn pair(span: Span) -> Zval {
    list([span.start, span.end].map(int))
}

pub fn list(items: impl IntoIterator<Item = Zval>) -> Zval {
    map((0..).zip(items))
}

pub fn map(entries: impl IntoIterator<Item = (i64, Zval)>) -> Zval {
    let mut array = Array::new();
    entries
        .into_iter()
        .for_each(|(key, value)| array.with_room().insert_at_index(key, value).expect(CANNOT_FAIL));
    array.into()
}

pub fn record<'k>(entries: impl IntoIterator<Item = (&'k str, Zval)>) -> Zval {
    let mut array = Array::new();
    entries.into_iter().for_each(|(key, value)| array.add(Some(key), value));
    array.into()
}

/// An array that is being filled.
pub struct Array(ZBox<ZendHashTable>);

impl Array {
    pub fn new() -> Self {
        spend(BYTES_AN_EMPTY_ARRAY);
        Self(ZendHashTable::new())
    }

    /// Without a key, the value is appended.
    pub fn add(&mut self, key: Option<&str>, value: Zval) {
        let array = self.with_room();
        match key {
            Some(key) => array.insert(key, value),
            None => array.push(value),
        }
        .expect(CANNOT_FAIL);
    }

    /// PHP doubles an array that is full.
    fn with_room(&mut self) -> &mut ZendHashTable {
        let len = self.0.len();
        spend(if len.is_power_of_two() { len } else { 1 } * BYTES_AN_ELEMENT);
        &mut self.0
    }
}

impl From<Array> for Zval {
    fn from(array: Array) -> Self {
        made(|result| result.set_hashtable(array.0))
    }
}

fn made(set: impl FnOnce(&mut Zval)) -> Zval {
    let mut result = Zval::null();
    set(&mut result);
    result
}

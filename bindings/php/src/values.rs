//! Rust's values as PHP's.

use ext_php_rs::boxed::ZBox;
use ext_php_rs::types::{ZendHashTable, ZendStr, Zval};

pub fn int(value: impl Into<i64>) -> Zval {
    made(|result| result.set_long(value))
}

pub fn boolean(value: bool) -> Zval {
    made(|result| result.set_bool(value))
}

pub fn string(bytes: impl AsRef<[u8]>) -> Zval {
    made(|result| result.set_zend_string(ZendStr::new(bytes, false)))
}

pub fn list(items: impl IntoIterator<Item = Zval>) -> Zval {
    map((0..).zip(items))
}

pub fn map(entries: impl IntoIterator<Item = (i64, Zval)>) -> Zval {
    let mut array = ZendHashTable::new();
    for (key, value) in entries {
        array.insert_at_index(key, value).expect("a zval needs no conversion");
    }
    self::array(array)
}

pub fn array(array: ZBox<ZendHashTable>) -> Zval {
    made(|result| result.set_hashtable(array))
}

fn made(set: impl FnOnce(&mut Zval)) -> Zval {
    let mut result = Zval::null();
    set(&mut result);
    result
}

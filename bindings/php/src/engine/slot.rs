use ext_php_rs::types::Zval;

use super::ffi::{self, HashTable, zend_object, zend_string};

/// A place for a value, in an object or an array.
///
/// The setters need a live place that owns nothing, and take over one reference to what they are given.
/// They leave the zval's last four bytes alone, where an array chains its keys.
#[derive(Clone, Copy)]
pub struct Slot(pub *mut Zval);

impl Slot {
    /// The object must have more than `index` declared properties.
    #[inline(always)]
    pub unsafe fn property(object: *mut zend_object, index: usize) -> Self {
        // SAFETY: the properties follow the object's header.
        Self(unsafe { (&raw mut (*object).properties_table).cast::<Zval>().add(index) })
    }

    /// As [`property`](Self::property), in a new object. It clears the flags that PHP keeps beside the value.
    #[inline(always)]
    pub unsafe fn new_property(object: *mut zend_object, index: usize) -> Self {
        // SAFETY: the object has this property.
        unsafe {
            let slot = Self::property(object, index);
            (*slot.0).u2.extra = 0;
            slot
        }
    }

    #[inline(always)]
    unsafe fn set(self, type_info: u32, value: ffi::zend_value) {
        // SAFETY: the place is live.
        unsafe { ((*self.0).value, (*self.0).u1.type_info) = (value, type_info) };
    }

    #[inline(always)]
    pub unsafe fn set_null(self) {
        // SAFETY: the place is live.
        unsafe { (*self.0).u1.type_info = ffi::IS_NULL };
    }
}

macro_rules! setters {
    ($($name:ident($field:ident: $type:ty) $type_info:ident;)*) => {
        impl Slot {$(
            #[inline(always)]
            pub unsafe fn $name(self, $field: $type) {
                // SAFETY: the place is live, and the type goes with the value.
                unsafe { self.set(ffi::$type_info, ffi::zend_value { $field }) }
            }
        )*}
    };
}

setters! {
    set_int(lval: i64) IS_LONG;
    set_float(dval: f64) IS_DOUBLE;
    set_string(str_: *mut zend_string) IS_STRING_EX;
    set_array(arr: *mut HashTable) IS_ARRAY_EX;
    set_immutable_array(arr: *mut HashTable) IS_ARRAY;
    set_object(obj: *mut zend_object) IS_OBJECT_EX;
}

//! The classes. Their objects are plain ones with PHP's standard handlers, as if declared in PHP.

use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicPtr, Ordering};

use ext_php_rs::args::{Arg, ArgInfoTables};
use ext_php_rs::builders::{ClassBuilder, ClassProperty, FunctionBuilder};
use ext_php_rs::error::Result;
use ext_php_rs::flags::{DataType, MethodFlags, PropertyFlags};
use ext_php_rs::types::{ZendObject, Zval};
use ext_php_rs::zend::{ClassEntry, ExecuteData};

use super::errors::Outcome;
use super::slot::Slot;
use super::{arguments, ffi, function};

/// A class with `N` public properties.
pub struct Class<const N: usize> {
    pub name: &'static str,
    properties: [&'static str; N],
    entry: AtomicPtr<ClassEntry>,
}

pub static NODE: Class<4> = Class::new("ast\\Node", ["kind", "flags", "lineno", "children"]);
pub static METADATA: Class<4> = Class::new("ast\\Metadata", ["kind", "name", "flags", "flagsCombinable"]);
pub static RECOVERED: Class<2> = Class::new("phast\\Recovered", ["ast", "errors"]);
pub static REPAIRED_ERROR: Class<7> =
    Class::new("phast\\RepairedError", ["class", "message", "line", "start", "end", "repair", "code"]);
pub static REPORT: Class<2> = Class::new("phast\\Report", ["errors", "warnings"]);
pub static DIAGNOSTIC: Class<6> =
    Class::new("phast\\Diagnostic", ["code", "severity", "message", "line", "start", "end"]);

thread_local! {
    /// php-ast gives the same objects all through a request.
    static KEPT_METADATA: Cell<Option<ManuallyDrop<Zval>>> = const { Cell::new(None) };
}

pub(super) fn register() -> Result<()> {
    let parameter = |name, data_type| Arg::new(name, data_type).allow_null();
    let constructor = function!("__construct", construct_node)
        .not_required()
        .arg(parameter("kind", DataType::Long))
        .arg(parameter("flags", DataType::Long))
        .arg(parameter("children", DataType::Array))
        .arg(parameter("lineno", DataType::Long));
    let node = NODE.builder().method(constructor, MethodFlags::Public);
    node.registration(|entry, signatures| {
        #[cfg(php82)]
        allow_dynamic_properties(entry);
        NODE.keep(entry, signatures);
    })
    .register()?;
    METADATA.builder().registration(|entry, signatures| METADATA.keep(entry, signatures)).register()?;
    REPORT.builder().registration(|entry, signatures| REPORT.keep(entry, signatures)).register()?;
    DIAGNOSTIC.builder().registration(|entry, signatures| DIAGNOSTIC.keep(entry, signatures)).register()?;
    RECOVERED.builder().registration(|entry, signatures| RECOVERED.keep(entry, signatures)).register()?;
    REPAIRED_ERROR
        .builder()
        .registration(|entry, signatures| REPAIRED_ERROR.keep(entry, signatures))
        .register()
}

impl<const N: usize> Class<N> {
    const fn new(name: &'static str, properties: [&'static str; N]) -> Self {
        Self { name, properties, entry: AtomicPtr::new(std::ptr::null_mut()) }
    }

    /// A new object with these values for its properties.
    pub fn object(&self, values: [Zval; N]) -> Zval {
        let mut result = Zval::null();
        // SAFETY: the class has `N` properties, and each is written before PHP can see the object.
        unsafe {
            let object = ffi::zend_objects_new(self.entry());
            for (index, value) in values.into_iter().enumerate() {
                Slot::property(object, index).0.write(value);
            }
            Slot(&raw mut result).set_object(object);
        }
        result
    }

    /// The properties as they are stored, past any hook, if the object is of this class or a subclass.
    pub fn properties_of<'z>(&self, object: &'z ZendObject) -> Option<[&'z Zval; N]> {
        let pointer = std::ptr::from_ref(object).cast_mut();
        // SAFETY: the class is registered, and a subclass has the inherited properties in the same places.
        unsafe {
            object
                .instance_of(&*self.entry())
                .then(|| std::array::from_fn(|index| &*Slot::property(pointer, index).0))
        }
    }

    #[inline]
    pub(super) fn entry(&self) -> *mut ClassEntry {
        self.entry.load(Ordering::Relaxed)
    }

    fn builder(&self) -> ClassBuilder {
        self.properties.iter().fold(ClassBuilder::new(self.name), |class, &name| {
            class.property(ClassProperty {
                name: name.into(),
                flags: PropertyFlags::Public,
                default: Some(Box::new(|| Ok(Zval::null()))),
                docs: &[],
                ty: None,
                nullable: false,
                readonly: false,
                default_stub: None,
            })
        })
    }

    fn keep(&self, entry: &'static mut ClassEntry, signatures: ArgInfoTables) {
        // PHP points into the signatures for as long as the class exists.
        Box::leak(signatures);
        self.entry.store(entry, Ordering::Relaxed);
    }
}

/// This request's metadata, which `make` gives the first time.
pub fn kept_metadata(make: impl FnOnce() -> Zval) -> Zval {
    let metadata = take_metadata().unwrap_or_else(make);
    KEPT_METADATA.set(Some(ManuallyDrop::new(metadata.shallow_clone())));
    metadata
}

pub(super) fn take_metadata() -> Option<Zval> {
    KEPT_METADATA.take().map(ManuallyDrop::into_inner)
}

/// A null argument leaves its property alone, so a subclass keeps its own default.
fn construct_node(call: &mut ExecuteData) -> Outcome<Zval> {
    let values = arguments::node_properties(call)?;
    if let Some(node) = call.get_self().map(std::ptr::from_mut) {
        for (index, value) in values.into_iter().enumerate() {
            // SAFETY: a subclass has the inherited properties in the same places.
            drop(value.map(|value| unsafe { Slot::property(node, index).0.replace(value) }));
        }
    }
    Ok(Zval::null())
}

#[cfg(php82)]
fn allow_dynamic_properties(class: &mut ClassEntry) {
    const ZEND_ACC_ALLOW_DYNAMIC_PROPERTIES: u32 = 1 << 15;
    const ZEND_ATTRIBUTE_PERSISTENT: u32 = 1;
    class.ce_flags |= ZEND_ACC_ALLOW_DYNAMIC_PROPERTIES;
    let name = super::registry::interned("AllowDynamicProperties");
    // SAFETY: the class is being registered, and the name lives as long as it does.
    unsafe { ffi::zend_add_attribute(&raw mut class.attributes, name, 0, ZEND_ATTRIBUTE_PERSISTENT, 0, 0) };
}

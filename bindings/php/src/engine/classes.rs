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

/// Declares classes that have only properties.
macro_rules! records {
    ($($class:ident $name:literal [$($property:ident),*];)*) => {
        $(pub static $class: Class<{ [$(stringify!($property)),*].len() }> =
            Class::new($name, [$(stringify!($property)),*]);)*

        fn register_records() -> Result<()> {
            $($class.builder().registration(|entry, signatures| $class.keep(entry, signatures)).register()?;)*
            Ok(())
        }
    };
}

records! {
    METADATA "ast\\Metadata" [kind, name, flags, flagsCombinable];
    RECOVERED "phast\\Recovered" [ast, errors];
    REPAIRED_ERROR "phast\\RepairedError" [class, message, line, start, end, repair, code];
    REPORT "phast\\Report" [errors, warnings];
    DIAGNOSTIC "phast\\Diagnostic" [code, severity, message, line, start, end];
    TOKEN "phast\\Token" [name, text, line, start, end];
    COMMENT "phast\\Comment" [kind, text, line, start, end, placement, nodeKind, nodeStart, nodeEnd];
    NAME "phast\\Name" [symbol, full, fallback, line, start, end];
    FOUND "phast\\Found" [kind, text, line, start, end, captures];
}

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
    register_records()
}

impl<const N: usize> Class<N> {
    const fn new(name: &'static str, properties: [&'static str; N]) -> Self {
        Self { name, properties, entry: AtomicPtr::new(std::ptr::null_mut()) }
    }

    /// A new object with these values for its properties.
    pub fn object(&self, values: [Zval; N]) -> Zval {
        super::spend(size_of::<ZendObject>() + size_of_val(&values));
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

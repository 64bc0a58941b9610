//! What lives from the extension's startup to its shutdown, and serves every request and thread.

use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, Ordering};

use ext_php_rs::types::ZendStr;
use phast::compat::View;
use phast::{AstVersion, Field, Kind, Release};

use super::ffi::zend_string;
use super::settings::running_release;
use super::tables::Template;

static CURRENT: AtomicPtr<Registry> = AtomicPtr::new(null_mut());

pub struct Registry {
    /// By `Field`.
    keys: Vec<*mut zend_string>,
    pub end_line_key: *mut zend_string,
    /// Before 8.3, PHP's own empty array goes on from key 0 after a negative key. php-ast's new ones do not.
    pub no_children: Template,
    /// By release, then by AST version.
    shapes: Vec<OnceLock<Box<Shapes>>>,
}

/// How the nodes of one release look in one AST version.
pub struct Shapes {
    pub view: View,
    /// By `Kind`.
    pub templates: [Template; Kind::ALL.len()],
}

impl Registry {
    /// Only strings that are interned during startup outlive a request.
    pub fn install() {
        let registry = Self {
            keys: Field::ALL.iter().map(|field| interned(field.name())).collect(),
            end_line_key: interned("endLineno"),
            // SAFETY: there are no keys.
            no_children: unsafe { Template::new(std::iter::empty()) },
            shapes: (0..Release::ALL.len() * AstVersion::ALL.len()).map(|_| OnceLock::new()).collect(),
        };
        CURRENT.store(Box::into_raw(Box::new(registry)), Ordering::Release);
    }

    /// Nothing that [`get`](Self::get) gave may be used after this.
    pub unsafe fn uninstall() {
        let registry = CURRENT.swap(null_mut(), Ordering::AcqRel);
        if !registry.is_null() {
            // SAFETY: `install` made it from a box.
            drop(unsafe { Box::from_raw(registry) });
        }
    }

    pub fn get() -> &'static Self {
        // SAFETY: it is freed only once PHP runs no more scripts.
        unsafe { CURRENT.load(Ordering::Acquire).as_ref() }
            .expect("PHP starts an extension before it calls it")
    }

    pub fn shapes(&self, release: Release, version: AstVersion) -> &Shapes {
        let older_versions = AstVersion::ALL.partition_point(|&older| older < version);
        self.shapes[release as usize * AstVersion::ALL.len() + older_versions].get_or_init(|| {
            let view = View::new(release, version).numbered_as(running_release());
            let keys = |kind| view.fields(kind).iter().map(|&field| self.keys[field as usize]);
            // SAFETY: the keys are interned for good.
            let templates = std::array::from_fn(|index| unsafe { Template::new(keys(Kind::ALL[index])) });
            Box::new(Shapes { view, templates })
        })
    }
}

pub fn interned(text: &str) -> *mut zend_string {
    ZendStr::new_interned(text, true).into_raw()
}

//! Lets a Python object hold what borrows from another.
//!
//! The borrow is given the lifetime `'static`, which is true for as long as its anchor lives. So this crate keeps one
//! rule: such a value is stored only beside its owner, and is otherwise used only while its anchor is borrowed.

use std::ops::Deref;

use phast::{Arena, Rewrite};
use pyo3::PyClass;
use pyo3::prelude::*;
use pyo3::pyclass::boolean_struct::True;

/// A value with the Python object that it borrows from.
pub struct Anchored<T, O> {
    // It comes first, so that it is dropped before its owner.
    value: T,
    owner: Py<O>,
}

/// The Rust value in a frozen Python object, for as long as that object lives.
pub fn contents<O: PyClass<Frozen = True> + Sync>(owner: &Bound<'_, O>) -> &'static O {
    // SAFETY: a frozen object never moves or changes its value, and the module's rule keeps the object alive.
    unsafe { &*std::ptr::from_ref(owner.get()) }
}

/// The value in a frozen object that nothing else refers to, so that no one can see it change. Python's own `zip`
/// reuses its tuples in this way.
#[inline]
pub fn unshared<'o, O: PyClass<Frozen = True> + Sync>(
    _: Python<'_>,
    object: &'o mut Py<O>,
) -> Option<&'o mut O> {
    let (pointer, value) = (object.as_ptr(), std::ptr::from_ref(object.get()).addr());
    // SAFETY: the GIL is held, and the class has no weak references. The value lies within the object.
    unsafe { (pyo3::ffi::Py_REFCNT(pointer) == 1).then(|| &mut *pointer.with_addr(value).cast::<O>()) }
}

impl<T, O> Anchored<T, O> {
    #[inline]
    pub fn new(owner: &Bound<'_, O>, value: T) -> Self {
        Self { value, owner: owner.clone().unbind() }
    }

    #[inline]
    pub fn owner<'py>(&self, py: Python<'py>) -> &Bound<'py, O> {
        self.owner.bind(py)
    }

    /// The new value must borrow from the same owner.
    #[inline]
    pub fn set(&mut self, value: T) {
        self.value = value;
    }

    #[inline]
    pub fn parts<'py>(&mut self, py: Python<'py>) -> (&mut T, &Bound<'py, O>) {
        (&mut self.value, self.owner.bind(py))
    }
}

impl<T, O> Deref for Anchored<T, O> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.value
    }
}

/// A rewrite with the arena that it borrows.
pub struct OwnedRewrite {
    pub rewrite: Rewrite<'static, 'static>,
    _arena: std::rc::Rc<Arena>,
}

// SAFETY: an arena may move to another thread, and all that refers to this one moves with it.
unsafe impl Send for OwnedRewrite {}

impl OwnedRewrite {
    pub fn new(tree: &'static phast::Tree<'static>) -> Self {
        let arena = std::rc::Rc::new(Arena::new());
        // SAFETY: the arena stays where it is on the heap, and is dropped after the rewrite.
        Self { rewrite: Rewrite::new(unsafe { &*std::rc::Rc::as_ptr(&arena) }, tree), _arena: arena }
    }
}

//! Objects that carry a Rust value beside their properties.

use super::{Zval, ffi};
use ext_php_rs::types::ZendObject;
use ext_php_rs::zend::ClassEntry;
use std::any::Any;
use std::mem::offset_of;
use std::rc::Rc;
use std::sync::LazyLock;

#[repr(C)]
struct Native {
    /// A clone shares it.
    state: Option<Rc<dyn Any>>,
    /// Last, since its properties follow it.
    object: ZendObject,
}

pub type Create = unsafe extern "C" fn(*mut ClassEntry) -> *mut ZendObject;

/// For objects that cannot be cloned, and for those that can.
static HANDLERS: LazyLock<[ffi::zend_object_handlers; 2]> = LazyLock::new(|| {
    // SAFETY: PHP's standard handlers are a constant.
    let standard = || unsafe { (&raw const ffi::std_object_handlers).read() };
    let offset = offset_of!(Native, object) as i32;
    [None, Some(clone as _)].map(|clone_obj| ffi::zend_object_handlers {
        offset,
        free_obj: Some(free),
        clone_obj,
        ..standard()
    })
});

pub unsafe extern "C" fn create<const CLONES: bool>(class: *mut ClassEntry) -> *mut ZendObject {
    // SAFETY: the allocation has room for the class's properties, and every part of it is initialised here.
    unsafe {
        let native = ffi::ext_php_rs_zend_object_alloc(size_of::<Native>(), class).cast::<Native>();
        (&raw mut (*native).state).write(None);
        let object = &raw mut (*native).object;
        ffi::zend_object_std_init(object, class);
        ffi::object_properties_init(object, class);
        (*object).handlers = &HANDLERS[usize::from(CLONES)];
        object
    }
}

unsafe extern "C" fn clone(original: *mut ZendObject) -> *mut ZendObject {
    // SAFETY: only objects from `create` have this handler.
    unsafe {
        let copy = create::<true>((*original).ce);
        (*state_of(copy)).clone_from(&*state_of(original));
        ffi::zend_objects_clone_members(copy, original);
        copy
    }
}

unsafe extern "C" fn free(object: *mut ZendObject) {
    // SAFETY: only objects from `create` have this handler.
    unsafe {
        *state_of(object) = None;
        ffi::zend_object_std_dtor(object);
    }
}

fn state_of(object: *mut ZendObject) -> *mut Option<Rc<dyn Any>> {
    object.wrapping_byte_sub(offset_of!(Native, object)).cast()
}

/// `None` for anything but an object from `create`.
fn slot(value: &Zval) -> Option<*mut Option<Rc<dyn Any>>> {
    let native = HANDLERS.as_ptr_range().contains(&value.object()?.handlers);
    // SAFETY: it is an object.
    native.then(|| state_of(unsafe { value.dereference().value.obj }))
}

pub fn state<T: 'static>(object: &Zval) -> Option<Rc<T>> {
    // SAFETY: the slot is in a live object of this thread.
    unsafe { (*slot(object)?).clone() }?.downcast().ok()
}

pub fn set_state(object: &Zval, state: impl Any) {
    // SAFETY: as above, and nothing borrows from the slot.
    unsafe { *slot(object).expect("its class is native") = Some(Rc::new(state)) };
}

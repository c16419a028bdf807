//! Calls into PHP. It may run any code meanwhile, ours included, so hold no borrow of shared state across one.

use super::{Error, Export, Result, Zval, ffi};
use ext_php_rs::types::ZendObject;
use ext_php_rs::zend::{CatchError, ClassEntry, try_catch};
use std::panic::AssertUnwindSafe;
use std::ptr::null_mut;

/// Runs `work`, and turns PHP's exception or fatal error into an `Error`.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T> {
    match try_catch(AssertUnwindSafe(work)) {
        // SAFETY: the executor's globals live as long as this thread.
        Ok(value) if unsafe { (*ffi::ext_php_rs_executor_globals()).exception.is_null() } => Ok(value),
        Ok(_) => Err(Error::Thrown),
        Err(CatchError::Bailout) => Err(Error::Fatal),
        Err(panic) => Err(Error::misuse(format!("Internal error in the scheduler extension: {panic}"))),
    }
}

pub fn call<const N: usize>(callable: &Zval, mut arguments: [Zval; N]) -> Result {
    let (mut callable, mut result) = (callable.shallow_clone(), Zval::new());
    let arguments = arguments.as_mut_ptr();
    // SAFETY: every pointer is to a live value of ours, and there are N arguments.
    guarded(|| unsafe {
        ffi::_call_user_function_impl(null_mut(), &raw mut callable, &raw mut result, N as u32, arguments, null_mut())
    })?;
    Ok((&result).export())
}

fn find_function(name: &str) -> *mut ffi::zend_function {
    // SAFETY: the name is read for its length only.
    unsafe { ffi::zend_fetch_function_str(name.as_ptr().cast(), name.len()) }
}

/// False for one that is disabled.
pub fn has_function(name: &str) -> bool {
    // SAFETY: every kind of function begins with its type. A script may declare its own under a disabled one's name.
    unsafe { find_function(name).as_ref().is_some_and(|found| u32::from(found.type_) == ffi::ZEND_INTERNAL_FUNCTION) }
}

/// Calls a built-in function by its lower-case name.
pub fn call_function<const N: usize>(name: &str, arguments: [Zval; N]) -> Result {
    let function = find_function(name);
    if function.is_null() {
        return Err(Error::misuse(format!("The scheduler extension needs {name}(); remove it from disable_functions")));
    }
    // SAFETY: the function exists.
    unsafe { call_known(function, null_mut(), arguments) }
}

/// `function` must be a live function, and `this` null or an object that has it as a method.
unsafe fn call_known<const N: usize>(
    function: *mut ffi::zend_function,
    this: *mut ZendObject,
    mut arguments: [Zval; N],
) -> Result {
    let (mut result, arguments) = (Zval::new(), arguments.as_mut_ptr());
    // SAFETY: the caller vouches for the function and the object, and there are N arguments.
    guarded(|| unsafe {
        let scope = this.as_ref().map_or(null_mut(), |this| this.ce);
        ffi::zend_call_known_function(function, this, scope, &raw mut result, N as u32, arguments, null_mut())
    })?;
    Ok(result)
}

/// Calls a method that the object is known to have, by its lower-case name.
pub fn call_method<const N: usize>(object: &Zval, name: &str, arguments: [Zval; N]) -> Result {
    const { assert!(N <= 2) };
    let object = std::ptr::from_ref(object.object().expect("methods are called on objects")).cast_mut();
    let [first, second] = [0, 1].map(|index| arguments.get(index).map_or(std::ptr::null(), std::ptr::from_ref));
    let (mut result, text) = (Zval::new(), name.as_ptr().cast());
    // SAFETY: the object and the N arguments are alive, and PHP copies the arguments.
    guarded(|| unsafe {
        ffi::zend_call_method(
            object,
            null_mut(),
            null_mut(),
            text,
            name.len(),
            &raw mut result,
            N as u32,
            first,
            second,
        )
    })?;
    Ok(result)
}

/// PHP's `new`, for a class that has a constructor.
pub fn construct<const N: usize>(class: &ClassEntry, arguments: [Zval; N]) -> Result {
    let object = ZendObject::new(class).export();
    let this = std::ptr::from_ref(object.object().expect("it was just made")).cast_mut();
    // SAFETY: that is the constructor of the object's class.
    unsafe { call_known(class.constructor, this, arguments) }?;
    Ok(object)
}

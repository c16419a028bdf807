//! What makes functions and classes behave like PHP's built-in ones.
//!
//! Each function is declared once, as its PHP signature. Reflection and the checking of arguments both follow from it.

mod call;
mod class;
mod error;
pub mod fatal;
pub mod ffi;
mod function;
pub mod native;
pub mod request;
pub mod response;
mod signature;
mod zval;

pub use call::{call, call_function, call_method, construct, guarded, has_function};
pub use class::{Class, Enum, Kind, builtin};
pub use error::{Error, Result, quoted, take_exception};
pub use ext_php_rs::types::Zval;
pub(crate) use function::function;
pub use function::{Arg, Frame, Function, function_table};
pub use zval::{Export, bytes, constant, entries, list, map, type_name};

/// Tells the running fiber, or the main one, from the others that exist.
pub fn fiber() -> usize {
    // SAFETY: the executor's globals live as long as this thread.
    unsafe { (*ffi::ext_php_rs_executor_globals()).current_fiber_context as usize }
}

/// `cli`, `fpm-fcgi` and so on.
pub fn sapi() -> &'static [u8] {
    // SAFETY: PHP names its SAPI with a static string before it loads extensions.
    unsafe { std::ffi::CStr::from_ptr((*ffi::ext_php_rs_sapi_module()).name).to_bytes() }
}

//! The web request that PHP is serving.

use super::{Export, Result, Zval, call_function, ffi, guarded};
use bstr::ByteSlice;
use ext_php_rs::types::ZendStr;
use std::ffi::c_int;
use std::sync::OnceLock;

/// `$_SERVER` as the web server gave it, whatever the script has done to its copy.
pub fn server() -> Result {
    // SAFETY: a request is running. PHP fills the array when it is first asked about the name.
    guarded(|| unsafe {
        ffi::zend_is_auto_global(ZendStr::new("_SERVER", false).as_mut_ptr());
        (&(*ffi::ext_php_rs_process_globals()).http_globals[ffi::TRACK_VARS_SERVER as usize]).export()
    })
}

/// The first `limit` bytes. The script can still read all of it.
pub fn body(limit: usize) -> Result {
    let [offset, length] = [0, limit as i64].map(Export::export);
    call_function("file_get_contents", ["php://input".export(), false.export(), Zval::null(), offset, length])
}

/// Too late once the headers have been sent.
pub fn set_status(status: i32) {
    // SAFETY: the globals are this thread's, and this operation takes the number in place of a pointer.
    unsafe {
        if (*ffi::ext_php_rs_sapi_globals()).headers_sent == 0 {
            let status = std::ptr::without_provenance_mut(status as usize);
            ffi::sapi_header_op(ffi::sapi_header_op_enum_SAPI_HEADER_SET_STATUS, status);
        }
    }
}

/// Calls `observer` with the message and its place, before PHP shows the error. It must run no PHP code.
/// Only at start-up, and for one observer.
pub fn on_fatal_error(observer: fn(&str)) {
    static OBSERVER: OnceLock<fn(&str)> = OnceLock::new();
    extern "C" fn notice(kind: c_int, file: *mut ZendStr, line: u32, message: *mut ZendStr) {
        // SAFETY: the globals are this thread's, and each string is null or alive.
        let (globals, texts) =
            unsafe { (&*ffi::ext_php_rs_executor_globals(), [file, message].map(|text| text.as_ref())) };
        // A script's error handler may recover from these two. If it declines, the status is PHP's to set.
        let recoverable = (ffi::E_USER_ERROR | ffi::E_RECOVERABLE_ERROR) as c_int;
        let handled = globals.user_error_handler.is_object()
            || globals.user_error_handler.is_array()
            || globals.user_error_handler.is_string();
        let handled = if handled { recoverable & globals.user_error_handler_error_reporting } else { 0 };
        if kind & ffi::E_FATAL_ERRORS as c_int & !handled != 0
            && let Some(observer) = OBSERVER.get()
        {
            let [file, message] = texts.map(|text| text.map_or(&[][..], ZendStr::as_bytes).as_bstr());
            // An uncaught exception names its place on the first line, and goes on with a trace.
            let message = match message.split_once_str("\nStack trace:") {
                Some((first, _)) => first.as_bstr().to_string(),
                None => format!("{message} in {file}:{line}"),
            };
            let _ = std::panic::catch_unwind(|| observer(&message));
        }
    }
    OBSERVER.get_or_init(|| observer);
    // SAFETY: PHP is starting, and forgets its observers when it shuts down.
    unsafe { ffi::zend_observer_error_register(notice) };
}

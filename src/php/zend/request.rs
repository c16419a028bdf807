//! The web request that PHP is serving.

use super::{Export, Result, Zval, call_function, ffi, guarded};
use ext_php_rs::types::ZendStr;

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

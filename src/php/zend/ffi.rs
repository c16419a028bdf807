//! PHP's C interface: what ext-php-rs binds, and the exports that it leaves out.

pub use ext_php_rs::ffi::*;
use std::ffi::{c_char, c_int, c_void};

pub const SUCCESS: c_int = 0;
pub const FAILURE: c_int = -1;
pub const ZEND_ACC_READONLY: u32 = 1 << 7;
pub const ZEND_CALL_HAS_EXTRA_NAMED_PARAMS: u32 = 1 << 27;
pub const ZEND_INI_STAGE_ACTIVATE: c_int = 1 << 2;
pub const ZEND_INI_STAGE_RUNTIME: c_int = 1 << 4;
pub const ZEND_INI_DISPLAY_ORIG: c_int = 1;
/// The `result_type` of a call whose value is thrown away.
pub const IS_UNUSED: u8 = 0;

/// Takes the kind, file, line and message.
pub type ErrorCallback = extern "C" fn(c_int, *mut zend_string, u32, *mut zend_string);

unsafe extern "C" {
    pub static mut zend_error_cb: ErrorCallback;

    pub fn array_set_zval_key(array: *mut HashTable, key: *const zval, value: *const zval) -> c_int;
    pub fn cfg_get_entry(name: *const c_char, length: usize) -> *const zval;
    pub fn display_ini_entries(module: *mut zend_module_entry);
    pub fn expand_filepath(path: *const c_char, expanded: *mut c_char) -> *mut c_char;
    pub fn php_html_puts(text: *const c_char, length: usize);
    pub fn php_output_discard_all();
    pub fn sapi_add_header_ex(line: *const c_char, length: usize, duplicate: bool, replace: bool) -> c_int;
    pub fn sapi_send_headers() -> c_int;
    #[cfg(php82)]
    pub fn zend_add_attribute(
        attributes: *mut *mut HashTable,
        name: *mut zend_string,
        arguments: u32,
        flags: u32,
        offset: u32,
        line: u32,
    ) -> *mut c_void;
    pub fn zend_argument_error(class: *const zend_class_entry, position: u32, format: *const c_char, ...);
    pub fn zend_call_method(
        object: *mut zend_object,
        class: *mut zend_class_entry,
        cache: *mut *mut c_void,
        name: *const c_char,
        length: usize,
        result: *mut zval,
        count: u32,
        first: *const zval,
        second: *const zval,
    ) -> *mut zval;
    pub fn zend_clear_exception();
    pub fn zend_declare_typed_property(
        class: *mut zend_class_entry,
        name: *mut zend_string,
        default: *mut zval,
        flags: c_int,
        comment: *mut zend_string,
        kind: zend_type,
    ) -> *mut zend_property_info;
    pub fn zend_enum_add_case_cstr(class: *mut zend_class_entry, name: *const c_char, value: *mut zval);
    pub fn zend_enum_get_case_cstr(class: *mut zend_class_entry, name: *const c_char) -> *mut zend_object;
    pub fn zend_exception_error(exception: *mut zend_object, severity: c_int) -> c_int;
    pub fn zend_get_constant_str(name: *const c_char, length: usize) -> *const zval;
    pub fn zend_is_unwind_exit(exception: *const zend_object) -> bool;
    pub fn zend_observer_error_register(observer: ErrorCallback);
    pub fn zend_unexpected_extra_named_error();
    pub fn zend_unregister_ini_entries(module: c_int);
    pub fn zend_update_property(
        scope: *const zend_class_entry,
        object: *mut zend_object,
        name: *const c_char,
        length: usize,
        value: *const zval,
    );
    pub fn zend_verify_scalar_type_hint(mask: u32, value: *mut zval, strict: bool, internal: bool) -> bool;
    #[cfg_attr(not(php83), link_name = "zend_zval_type_name")]
    pub fn zend_zval_value_name(value: *const zval) -> *const c_char;
}

//! Registers the settings with PHP, and notes which of them someone has set.

use super::values::without_password;
use super::{SETTINGS, Setting::*};
use crate::php::zend::ffi;
use crate::timer::check;
use ext_php_rs::zend::IniEntryDef;
use std::ffi::{c_int, c_void};

pub fn register(module: c_int) {
    let entries = SETTINGS.into_iter().map(|(setting, name, default, access)| IniEntryDef {
        on_modify: Some(on_modify),
        displayer: (setting == Database).then_some(display_database),
        // SAFETY: the name is read for its length only.
        mh_arg1: if unsafe { ffi::cfg_get_entry(name.as_ptr(), name.count_bytes()) }.is_null() {
            std::ptr::null_mut()
        } else {
            SET
        },
        ..IniEntryDef::new(name, default, access)
    });
    IniEntryDef::register(entries.chain([IniEntryDef::end()]).collect::<Vec<_>>().leak(), module);
}

/// In an entry's `mh_arg1`: php.ini or the pool has set it, if only to its default.
const SET: *mut c_void = std::ptr::dangling_mut();

/// PHP would replace a refused value from php.ini with the default, and so with another application's timers.
/// Such a value is therefore kept, and makes calls throw. Only `ini_set()` is refused.
unsafe extern "C" fn on_modify(
    entry: *mut ffi::zend_ini_entry,
    value: *mut ffi::zend_string,
    _: *mut c_void,
    _: *mut c_void,
    _: *mut c_void,
    stage: c_int,
) -> c_int {
    // SAFETY: PHP passes one of our entries, and null or a live string.
    unsafe {
        // FPM changes the value for good, and does not call that a modification.
        if stage == ffi::ZEND_INI_STAGE_ACTIVATE && (*entry).modified == 0 {
            (*entry).mh_arg1 = SET;
        }
        if stage == ffi::ZEND_INI_STAGE_RUNTIME
            && (*(*entry).name).as_bytes() == App.name().to_bytes()
            && let Some(value) = value.as_ref().map(|value| value.as_bytes().trim_ascii())
            && let Err(problem) = check::app(value)
        {
            let message = App.complaint(value, problem);
            let (length, text) = (message.len() as c_int, message.as_ptr());
            ffi::php_error_docref(std::ptr::null(), ffi::E_WARNING as c_int, c"%.*s".as_ptr(), length, text);
            return ffi::FAILURE;
        }
    }
    ffi::SUCCESS
}

unsafe extern "C" fn display_database(entry: *mut ffi::zend_ini_entry, which: c_int) {
    // SAFETY: PHP passes our entry, whose values are null or live strings, while it writes output.
    unsafe {
        let original = which == ffi::ZEND_INI_DISPLAY_ORIG && (*entry).modified != 0;
        let value = if original { (*entry).orig_value } else { (*entry).value }.as_ref();
        let shown =
            value.filter(|url| !url.is_empty()).map_or("no value".into(), |url| without_password(url.as_bytes()));
        if (*ffi::ext_php_rs_sapi_module()).phpinfo_as_text == 0 {
            ffi::php_html_puts(shown.as_ptr().cast(), shown.len());
        } else {
            ffi::php_output_write(shown.as_ptr().cast(), shown.len());
        }
    }
}

//! How a call fails.

use super::{Export, Zval, builtin, bytes, call_method, ffi};
use bstr::ByteSlice;
use ext_php_rs::zend::{ClassEntry, bailout, ce};
use std::ffi::CString;

pub type Result<T = Zval> = std::result::Result<T, Error>;

pub enum Error {
    /// PHP has an exception in flight already. `exit()` is one too.
    Thrown,
    /// A fatal error, which goes on once our frames have dropped what they own.
    Fatal,
    /// With a position, the message completes "function(): Argument #1 ($name) ".
    Throw { class: &'static ClassEntry, position: Option<u32>, message: String, code: i64 },
}

impl Error {
    pub fn new(class: &'static ClassEntry, message: impl Into<String>) -> Self {
        Self::Throw { class, position: None, message: message.into(), code: 0 }
    }

    /// PHP's `Error`: the program is at fault.
    pub fn misuse(message: impl Into<String>) -> Self {
        Self::new(ce::error(), message)
    }

    pub fn argument(class: &'static ClassEntry, position: u32, message: impl Into<String>) -> Self {
        Self::Throw { class, position: Some(position), message: message.into(), code: 0 }
    }

    /// Hands it to PHP. `Fatal` jumps over the caller's frame, which must therefore own nothing.
    pub(super) fn raise(self) {
        // SAFETY: a request is running, and each format takes the one C string that it is given.
        unsafe {
            match self {
                Self::Thrown => {}
                Self::Fatal => bailout(),
                Self::Throw { class, position, message, code } => {
                    let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
                    match position {
                        Some(position) => ffi::zend_argument_error(class, position, c"%s".as_ptr(), message.as_ptr()),
                        None => _ = ffi::zend_throw_exception((&raw const *class).cast_mut(), message.as_ptr(), code),
                    }
                }
            }
        }
    }

    /// Replaces a thrown exception of `class` with what `reword` makes of its message.
    pub fn reworded(self, class: &str, reword: impl FnOnce(String) -> Self) -> Self {
        let Some(exception) = matches!(self, Self::Thrown).then(|| take_exception(class)).flatten() else {
            return self;
        };
        match call_method(&exception, "getmessage", []) {
            Ok(message) => reword(bytes(&message).to_str_lossy().into()),
            Err(error) => error,
        }
    }

    /// Reports it as PHP does at the end of a script, and returns the exit status.
    pub fn report_uncaught(self) -> i32 {
        let reported = super::guarded(|| {
            self.raise();
            // SAFETY: the globals are this thread's. Reporting takes over the exception, and ends in a fatal error.
            unsafe {
                let globals = ffi::ext_php_rs_executor_globals();
                if ffi::zend_is_unwind_exit((*globals).exception) {
                    ffi::zend_clear_exception();
                    return (*globals).exit_status;
                }
                ffi::zend_exception_error((*globals).exception, ffi::E_ERROR as i32);
            }
            255
        });
        reported.unwrap_or(255)
    }
}

/// Catches the exception in flight if it is an instance of the built-in `class`.
pub fn take_exception(class: &str) -> Option<Zval> {
    // SAFETY: the globals are this thread's, and the exception is counted before PHP lets go of it.
    unsafe {
        let exception = (*ffi::ext_php_rs_executor_globals()).exception.as_mut()?;
        let exception = exception.instance_of(builtin(class)).then(|| exception.export())?;
        ffi::zend_clear_exception();
        Some(exception)
    }
}

/// A caller's text for a message: in quotes, escaped, and cut short.
pub fn quoted(text: &[u8]) -> String {
    const SHOWN: usize = 80;
    format!("{:?}{}", text[..text.len().min(SHOWN)].as_bstr(), if text.len() > SHOWN { "..." } else { "" })
}

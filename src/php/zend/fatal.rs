//! Hears of the errors that end a script.

use super::ffi::{self, ErrorCallback};
use bstr::ByteSlice;
use ext_php_rs::types::ZendStr;
use std::cell::Cell;
use std::ffi::c_int;
use std::sync::OnceLock;

/// These end the script unless its error handler takes them.
const RECOVERABLE: c_int = (ffi::E_USER_ERROR | ffi::E_RECOVERABLE_ERROR) as c_int;

static WATCHER: OnceLock<fn(&str)> = OnceLock::new();
/// What showed errors before `show` did. Written only while PHP starts and stops.
static mut NEXT: Option<ErrorCallback> = None;

thread_local! {
    /// Whether the latest recoverable error went to the script's handler.
    static OFFERED: Cell<bool> = const { Cell::new(false) };
}

/// Calls `watcher` with the message and its place, before PHP shows the error. It must run no PHP code.
/// Only at start-up, and for one watcher.
pub fn watch(watcher: fn(&str)) {
    WATCHER.get_or_init(|| watcher);
    // SAFETY: PHP is starting, so no other thread runs. It forgets its observers when it shuts down.
    unsafe {
        ffi::zend_observer_error_register(observe);
        NEXT = Some(ffi::zend_error_cb);
        ffi::zend_error_cb = show;
    }
}

/// Before PHP unloads the extension.
pub fn unwatch() {
    // SAFETY: PHP is stopping, so no other thread runs. Extensions that hooked in later have stopped already.
    unsafe {
        if let Some(next) = NEXT {
            ffi::zend_error_cb = next;
        }
    }
}

/// Sees every error, also where a debugger has replaced `show`, but before the script's handler does.
extern "C" fn observe(kind: c_int, file: *mut ZendStr, line: u32, message: *mut ZendStr) {
    if kind & RECOVERABLE != 0 {
        // SAFETY: the globals are this thread's.
        let globals = unsafe { &*ffi::ext_php_rs_executor_globals() };
        let handler = &globals.user_error_handler;
        let is_set = handler.is_object() || handler.is_array() || handler.is_string();
        OFFERED.set(is_set && kind & globals.user_error_handler_error_reporting != 0);
        if OFFERED.get() {
            return;
        }
    }
    if kind & ffi::E_FATAL_ERRORS as c_int != 0 {
        report(file, line, message);
    }
}

/// Gets an error that was offered to the script's handler only if that declined it.
extern "C" fn show(kind: c_int, file: *mut ZendStr, line: u32, message: *mut ZendStr) {
    if kind & RECOVERABLE != 0 && OFFERED.take() {
        report(file, line, message);
    }
    // SAFETY: PHP is running, so nothing writes it. The callback may jump over this frame, which owns nothing.
    if let Some(next) = unsafe { NEXT } {
        next(kind, file, line, message);
    }
}

fn report(file: *mut ZendStr, line: u32, message: *mut ZendStr) {
    // SAFETY: each string is null or alive.
    let [file, message] =
        [file, message].map(|text| unsafe { text.as_ref() }.map_or(&[][..], ZendStr::as_bytes).as_bstr());
    // An uncaught exception names its place on the first line, and goes on with a trace.
    let message = match message.split_once_str("\nStack trace:") {
        Some((first, _)) => first.as_bstr().to_string(),
        None => format!("{message} in {file}:{line}"),
    };
    let _ = std::panic::catch_unwind(|| WATCHER.get().map(|watcher| watcher(&message)));
}

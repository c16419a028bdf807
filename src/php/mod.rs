//! The extension as PHP sees it: convert, check, delegate.

mod zend;

mod convert;
mod exceptions;

mod programs;
mod settings;

mod backend;
mod batch;
mod ids;
mod serving;
mod simulation;
mod worker;

mod api;
mod cli;
mod info;

use crate::protocol::Version;
use ext_php_rs::builders::ModuleBuilder;
use ext_php_rs::zend::ModuleEntry;
use std::ffi::c_int;
use std::panic::catch_unwind;
use zend::ffi;

#[unsafe(no_mangle)]
extern "C" fn get_module() -> *mut ModuleEntry {
    crate::runtime::take_over();
    let module = ModuleBuilder::new("scheduler", Version::TEXT)
        .startup_function(start)
        .shutdown_function(stop)
        .post_deactivate_function(end_request)
        .info_function(info::print);
    let (mut entry, _, strings) = module.try_into().expect("the name and version are plain text");
    // PHP keeps pointers to all of this for good.
    std::mem::forget(strings);
    entry.functions =
        zend::function_table(api::FUNCTIONS.iter().copied().flatten().chain(cli::FUNCTIONS).chain(worker::adopt()));
    Box::leak(Box::new(entry))
}

extern "C" fn start(_kind: c_int, module: c_int) -> c_int {
    let started = catch_unwind(|| {
        settings::register(module);
        api::register();
        if programs::is_starting_server()
            && let Ok(config) = settings::Settings::current().config()
            && config.autostart
        {
            crate::client::resume_all(&config);
        }
    });
    if started.is_ok() { ffi::SUCCESS } else { ffi::FAILURE }
}

/// This also runs when FPM reloads or becomes a daemon, so it leaves the runtime alone.
extern "C" fn stop(_kind: c_int, module: c_int) -> c_int {
    zend::fatal::unwatch();
    // SAFETY: these are the entries that `start` registered.
    unsafe { ffi::zend_unregister_ini_entries(module) };
    ffi::SUCCESS
}

/// After the last of the request's code, which includes destructors and session handlers.
extern "C" fn end_request() -> c_int {
    let _ = catch_unwind(|| {
        batch::forget();
        serving::forget();
        simulation::set_active(None);
    });
    ffi::SUCCESS
}

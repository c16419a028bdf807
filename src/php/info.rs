//! What `php --ri scheduler` and `phpinfo()` show.

use super::settings::Settings;
use super::zend::{Error, ffi};
use crate::client::Client;
use crate::protocol::{Command, Reply, Stats, Version};
use crate::timer::format_time;
use ext_php_rs::zend::ModuleEntry;
use std::ffi::CString;

pub unsafe extern "C" fn print(module: *mut ModuleEntry) {
    let rows = std::panic::catch_unwind(runtime).unwrap_or_default();
    // SAFETY: PHP is printing this module's section, and each row has the two C strings that it announces.
    unsafe {
        ffi::php_info_print_table_start();
        for (label, value) in
            [("Scheduler support", "enabled".into()), ("Version", Version::TEXT.into())].into_iter().chain(rows)
        {
            let [label, value] = [label, &value].map(|text| CString::new(text).unwrap_or_default());
            ffi::php_info_print_table_row(2, label.as_ptr(), value.as_ptr());
        }
        ffi::php_info_print_table_end();
        ffi::display_ini_entries(module);
    }
}

/// Looking starts nothing.
fn runtime() -> Vec<(&'static str, String)> {
    let problem = match Settings::current().config().map(|config| Client::new(config).call_if_running(Command::Stats)) {
        Ok(Ok(Some(Reply::Stats(stats)))) => return running(&stats),
        Ok(Err(error)) => error.to_string(),
        Err(Error::Throw { message, .. }) => message,
        _ => "not running".into(),
    };
    vec![("Runtime", problem)]
}

fn running(Stats { pid, version, started_at, counts, .. }: &Stats) -> Vec<(&'static str, String)> {
    vec![
        ("Runtime", format!("running as process {pid}, version {version}, since {}", format_time(*started_at))),
        (
            "Timers",
            format!(
                "{} waiting, {} running, {} paused, {} failed",
                counts.waiting, counts.running, counts.paused, counts.failed
            ),
        ),
    ]
}

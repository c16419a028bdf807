//! A line that is imported can be exported, and then imported again as the same thing.

#![no_main]

use scheduler_fuzz::NoPhp;
use scheduler_fuzz::cli::transfer::line::Line;
use scheduler_fuzz::protocol::Change;

/// `None` for a line that holds no stored record.
fn through(text: &[u8]) -> Result<Option<String>, String> {
    let change = match Line::parse(text)? {
        Line::Group(group) => group.check(&NoPhp)?,
        Line::Timer(timer) => timer.check(&NoPhp)?,
        Line::Export { .. } | Line::End {} => return Ok(None),
    };
    let Change::Restore(record) = change else { return Ok(None) };
    Ok(Some(serde_json::to_string(&Line::from(*record)).unwrap()))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(Some(exported)) = through(bytes) {
        assert_eq!(through(exported.as_bytes()), Ok(Some(exported.clone())), "{exported}");
    }
});

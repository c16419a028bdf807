//! Whatever passes for a duration or a Unix time is in range, and its printed form means the same.

#![no_main]

use scheduler_fuzz::timer::duration::{self, Duration};
use scheduler_fuzz::timer::{DAY, check, format_time, limits::LAST_TIME};
use scheduler_fuzz::view;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(Duration { months, span }) = Duration::parse(text) {
        assert!(months >= 0 && (0..=LAST_TIME + 1).contains(&span));
        // Beyond this, seconds as a float lose the microseconds.
        if span < 20_000 * DAY {
            assert_eq!(Duration::parse(&view::exact_duration(span)), Ok(Duration { months: 0, span }));
        }
    }
    if let Some(Ok(time)) = duration::number(text).map(check::unix_time) {
        assert!((1..=LAST_TIME).contains(&time) && format_time(time).len() == 27);
    }
});

//! Lengths of time.

use crate::timer::{DAY, HOUR, MILLISECOND, MINUTE, SECOND, Span, Time};

const UNITS: [(Span, &str); 6] =
    [(DAY, "d"), (HOUR, "h"), (MINUTE, "m"), (SECOND, "s"), (MILLISECOND, "ms"), (1, "µs")];

/// To two figures or so: `0.3ms`, `250ms`, `1.5s`, `5m 3s`, `2d 4h`.
pub fn duration(span: Span) -> String {
    let span = span.saturating_abs();
    if span >= MINUTE {
        let (finer, _) = UNITS[UNITS.iter().take_while(|(unit, _)| *unit > span).count() + 1];
        return exact_duration(span - span % finer);
    }
    let (unit, name) = if span >= SECOND { (SECOND, "s") } else { (MILLISECOND, "ms") };
    match (span / unit, span * 10 / unit % 10) {
        (whole @ ..10, tenths @ 1..) => format!("{whole}.{tenths}{name}"),
        (whole, _) => format!("{whole}{name}"),
    }
}

/// For what someone has set: `1h 30m 5s`.
pub fn exact_duration(mut span: Span) -> String {
    let mut parts = Vec::new();
    for (unit, name) in UNITS {
        if span >= unit {
            parts.push(format!("{}{name}", span / unit));
            span %= unit;
        }
    }
    if parts.is_empty() { "0s".into() } else { parts.join(" ") }
}

/// `in 5m 3s`, `now` or `2s ago`.
pub fn relative(time: Time, now: Time) -> String {
    match time.saturating_sub(now) / SECOND * SECOND {
        0 => "now".into(),
        ahead @ 1.. => format!("in {}", duration(ahead)),
        behind => format!("{} ago", duration(behind)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_keeps_its_two_largest_units() {
        let spans =
            [0, 340, 250_400, 1_550_000, 59_900_000, MINUTE, 303 * SECOND, HOUR + 59 * SECOND, 52 * HOUR + MINUTE];
        assert_eq!(spans.map(duration), ["0ms", "0.3ms", "250ms", "1.5s", "59s", "1m", "5m 3s", "1h", "2d 4h"]);
        assert_eq!(exact_duration(90 * MINUTE + 5 * SECOND + 1_500), "1h 30m 5s 1ms 500µs");
    }

    #[test]
    fn a_relative_time_is_in_whole_seconds() {
        let times = [-2_500_000, -1, 999_999, 90 * SECOND, Time::MIN];
        assert_eq!(times.map(|time| relative(time, 0)), ["2s ago", "now", "now", "in 1m 30s", "106751991d 4h ago"]);
    }
}

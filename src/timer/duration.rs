//! Lengths of time as people write them. Errors complete "Argument #1 ($delay) ".

use super::{DAY, HOUR, MILLISECOND, MINUTE, SECOND, Span, limits::LAST_TIME};

/// Months have no fixed length, so they are counted apart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Duration {
    pub months: i64,
    pub span: Span,
}

#[derive(Clone, Copy)]
enum Unit {
    Fixed(Span),
    Months(i64),
}

const FORMS: &str = r#"must be a duration such as 30, "250ms", "5 minutes", "1h30m" or "PT5M""#;
const NEGATIVE: &str = "must be greater than or equal to 0";
pub const TOO_LONG: &str = "must not reach past the year 9999";

impl Duration {
    pub fn new(months: f64, seconds: f64) -> Result<Self, &'static str> {
        let span = (seconds * SECOND as f64).round();
        if months.is_nan() || span.is_nan() {
            Err("must be a number, NAN given")
        } else if months < 0.0 || seconds < 0.0 {
            Err(NEGATIVE)
        } else if months > 12.0 * 9999.0 || span > LAST_TIME as f64 {
            Err(TOO_LONG)
        } else if months.fract() != 0.0 {
            Err("must have a whole number of months")
        } else {
            // 0 has a meaning of its own, so nothing is rounded down to it.
            Ok(Self { months: months as i64, span: (span as Span).max((seconds > 0.0).into()) })
        }
    }

    /// Seconds, amounts with units, or ISO 8601.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let text = text.trim().to_lowercase();
        if let Some(seconds) = number(&text) {
            return Self::new(0.0, seconds);
        }
        let (sign, text) = match text.strip_prefix('-') {
            Some(rest) => (-1.0, rest),
            None => (1.0, text.strip_prefix('+').unwrap_or(&text)),
        };
        let (months, seconds) = match text.strip_prefix('p') {
            Some(iso) => iso_amounts(iso),
            None => amounts(text, unit),
        }
        .ok_or(FORMS)?;
        Self::new(sign * months, sign * seconds)
    }

    pub fn fixed(self) -> Result<Span, &'static str> {
        if self.months == 0 { Ok(self.span) } else { Err("must not count months or years, whose length varies") }
    }

    /// As the time between occurrences. `instead` names the way to follow the calendar.
    pub fn interval(self, instead: &str) -> Result<Span, String> {
        match self.fixed().map_err(|problem| format!("{problem}; use {instead}"))? {
            0 => Err("must be greater than 0".into()),
            ..MILLISECOND => Err("must be at least 1 ms".into()),
            span => Ok(span),
        }
    }
}

/// What PHP calls a numeric string; Rust would also read `inf` and `nan`.
pub fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|_| text.bytes().any(|byte| byte.is_ascii_digit()))
}

/// The months and seconds in one or more amounts, such as `1h30m` or `1 hour, and 30 minutes`.
fn amounts(text: &str, unit: fn(&str) -> Option<Unit>) -> Option<(f64, f64)> {
    let (mut months, mut seconds, mut rest) = (0.0, 0.0, text.trim_start());
    loop {
        let (amount, after) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit() && letter != '.')?);
        let (amount, after) = (amount.parse::<f64>().ok()?, after.trim_start());
        let (name, after) = after.split_at(after.find(|letter: char| !letter.is_alphabetic()).unwrap_or(after.len()));
        match unit(name)? {
            Unit::Fixed(span) => seconds += amount * span as f64 / SECOND as f64,
            Unit::Months(count) => months += amount * count as f64,
        }
        if after.is_empty() {
            return Some((months, seconds));
        }
        rest = after.strip_prefix(',').unwrap_or(after).trim_start();
        rest = rest.strip_prefix("and").unwrap_or(rest).trim_start();
    }
}

fn unit(name: &str) -> Option<Unit> {
    Some(match name {
        "us" | "µs" | "μs" | "usec" | "usecs" | "microsecond" | "microseconds" => Unit::Fixed(1),
        "ms" | "msec" | "msecs" | "millisecond" | "milliseconds" => Unit::Fixed(MILLISECOND),
        "s" | "sec" | "secs" | "second" | "seconds" => Unit::Fixed(SECOND),
        "m" | "min" | "mins" | "minute" | "minutes" => Unit::Fixed(MINUTE),
        "h" | "hr" | "hrs" | "hour" | "hours" => Unit::Fixed(HOUR),
        "d" | "day" | "days" => Unit::Fixed(DAY),
        "w" | "wk" | "wks" | "week" | "weeks" => Unit::Fixed(7 * DAY),
        "fortnight" | "fortnights" => Unit::Fixed(14 * DAY),
        "mo" | "month" | "months" => Unit::Months(1),
        "y" | "yr" | "yrs" | "year" | "years" => Unit::Months(12),
        _ => return None,
    })
}

/// What follows the `P`. Before the `T`, `M` means months.
fn iso_amounts(text: &str) -> Option<(f64, f64)> {
    let date_unit = |name: &str| if name == "m" { unit("mo") } else { unit(name).filter(|_| "ywd".contains(name)) };
    let time_unit = |name: &str| unit(name).filter(|_| ["h", "m", "s"].contains(&name));
    match text.split_once('t') {
        None => amounts(text, date_unit),
        Some(("", time)) => amounts(time, time_unit),
        Some((date, time)) => {
            let (months, seconds) = amounts(date, date_unit)?;
            Some((months, seconds + amounts(time, time_unit)?.1))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn spellings_agree() {
        let spellings = [
            "5400",
            " 5400.0\r\n",
            "5.4e3",
            "90m",
            "90 MINUTES",
            "1h30m",
            "1h 30min",
            "1.5 hours",
            "+90 minutes",
            "1 hour, 30 minutes",
            "1 hour and 30 minutes",
            "PT1H30M",
            "pt90m",
            "P0DT1.5H",
            "5400000ms",
            "90\u{a0}min",
        ];
        for text in spellings {
            assert_eq!(Duration::parse(text), Ok(Duration { months: 0, span: 90 * MINUTE }), "{text}");
        }
    }

    #[test]
    fn months_are_kept_apart() {
        for text in ["1 year 2 months 3 days", "P1Y2M3D", "14mo 72h"] {
            assert_eq!(Duration::parse(text), Ok(Duration { months: 14, span: 3 * DAY }), "{text}");
        }
        assert!(Duration::parse("P1M").unwrap().interval("cron").unwrap_err().ends_with("use cron"));
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "Monday", "1h30", "5 parsecs", "1,5 hours", "P", "PT", "P5H", "inf", "1..2s", "5 days ago"] {
            assert_eq!(Duration::parse(text), Err(FORMS), "{text}");
        }
        assert_eq!(Duration::parse("-5 minutes"), Err(NEGATIVE));
        assert_eq!(Duration::parse("1e300"), Err(TOO_LONG));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn whatever_is_accepted_is_in_range(text in "[-+ptP]{0,2}([0-9.]{0,12} ?[a-zµ,]{0,2}){0,3}") {
            if let Ok(duration) = Duration::parse(&text) {
                prop_assert!(duration.months >= 0 && (0..=LAST_TIME + 1).contains(&duration.span));
            }
        }
    }
}

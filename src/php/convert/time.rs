//! Times, durations and time zones. Text about the calendar is read by PHP's own parser.

use crate::php::zend::{Arg, Export, Result, Zval, builtin, bytes, call_function, construct, quoted};
use crate::timer::duration::{Duration, number};
use crate::timer::{Bound, Cron, DAY, HOUR, MINUTE, SECOND, Span, Time, Zone, check, date_text};
use bstr::ByteSlice;

const LONGEST_TEXT: usize = 255;

pub fn seconds(span: Span) -> f64 {
    span as f64 / SECOND as f64
}

fn as_number(value: &Zval) -> Option<f64> {
    let text = || bytes(value).to_str().ok().and_then(number);
    value.long().map(|whole| whole as f64).or(value.double()).or_else(text)
}

/// When a one-off timer is due.
pub fn due(arg: Arg, now: Time) -> Result<Time> {
    match read(arg, now)? {
        (time, true) if time < now => {
            let text = arg.bytes().trim_ascii();
            let hint = quoted(&[b"tomorrow ", text].concat());
            Err(arg.invalid(format!(
                "must not be a time of day that has passed, {} given; add a date, as in {hint}",
                quoted(text)
            )))
        }
        (time, _) => Ok(time),
    }
}

/// A `start`, `until` or `after`. A time of day may have passed: a declaration is repeated at all hours.
pub fn bound(arg: Arg, now: Time) -> Result<Bound> {
    let text = (arg.value.is_string() && as_number(arg.value).is_none()).then(|| arg.bytes().trim_ascii().into());
    Ok(Bound { at: read(arg, now)?.0, text })
}

/// Also says whether it is a bare time of day.
fn read(arg: Arg, now: Time) -> Result<(Time, bool)> {
    if let Some(seconds) = as_number(arg.value) {
        return Ok((arg.check(check::unix_time(seconds))?, false));
    }
    let (time, bare) = if arg.value.is_object() { (instant(arg.value)?, false) } else { parse(arg, now)? };
    Ok((arg.check(check::time(time))?, bare))
}

fn parse(arg: Arg, now: Time) -> Result<(Time, bool)> {
    let text = arg.bytes().trim_ascii();
    let refuse = |problem: &str, cause: &str| Err(arg.invalid(format!("{problem}, {} given{cause}", quoted(text))));
    if text.is_empty() {
        return Err(arg.invalid("must not be empty"));
    }
    if text.len() > LONGEST_TEXT || text.contains(&0) {
        return refuse("must be a date or time", "");
    }
    let plain = date_text::tidy(&text.to_str_lossy());
    if let Some((problem, cause)) = date_text::trap(&plain) {
        return refuse(problem, cause);
    }
    let is_duration = Duration::parse(&plain).is_ok();
    let unreadable =
        |cause: &str| refuse("must be a date or time", if is_duration { date_text::USE_A_DELAY } else { cause });
    let plain = plain.export();
    let parsed = call_function("date_parse", [(&plain).export()])?;
    let field = |name: &str| parsed.array().and_then(|fields| fields.get(name));
    if let Some(error) = field("errors").and_then(Zval::array).and_then(|errors| errors.values().next()) {
        // The parser takes any word that it does not know for a time zone.
        let cause = if bytes(error).contains_str("timezone") {
            "unknown word or time zone".into()
        } else {
            bytes(error).to_str_lossy().to_lowercase()
        };
        return unreadable(&format!(": {cause}"));
    }
    let [year, month, day, hour] = ["year", "month", "day", "hour"].map(|name| field(name).and_then(Zval::long));
    let lower = text.to_ascii_lowercase();
    let dated = year.or(month).or(day).is_some() || field("relative").is_some() || lower.contains_str("today");
    // A stray word is taken for a time zone, and so for now.
    if !dated && hour.is_none() && !lower.contains_str("now") {
        return unreadable("");
    }
    // So is a stray letter, as in "9:00 h": each is a military zone.
    if let Some([letter]) = field("tz_abbr").map(bytes).filter(|zone| *zone != b"Z") {
        return unreadable(&format!(r#": "{}" would be read as a time zone"#, char::from(*letter)));
    }
    if let Some((month, day)) = month.zip(day) {
        let year = match year {
            Some(year) => year,
            None => call_function("idate", ["Y".export(), (now / SECOND).export()])?.long().unwrap_or_default(),
        };
        // The calendar repeats every 400 years.
        if jiff::civil::Date::new(year.rem_euclid(400) as i16, month as i8, day as i8).is_err() {
            return refuse("must be a date that exists", "");
        }
    }
    let time = if !crate::php::backend::is_fake() {
        instant(&construct(builtin("DateTimeImmutable"), [plain])?)?
    } else {
        // Only this function takes another present than the clock's, and it leaves out fractions of a second.
        let whole = call_function("strtotime", [plain, (now / SECOND).export()])?.long().unwrap_or(i64::MAX);
        let fraction =
            field("fraction").and_then(Zval::double).map(|fraction| (fraction * SECOND as f64).round() as Span);
        let kept = if year.or(month).or(day).or(hour).is_some() { 0 } else { now % SECOND };
        whole.saturating_mul(SECOND).saturating_add(fraction.unwrap_or(kept))
    };
    Ok((time, !dated && hour.is_some()))
}

/// That of a `DateTimeInterface`, whatever methods its class overrides.
fn instant(date: &Zval) -> Result<Time> {
    let text = call_function("date_format", [date.export(), "U u".export()])?;
    let mut parts = text.str().unwrap_or_default().split(' ').map(|part| part.parse().unwrap_or(i64::MAX));
    Ok(parts.next().unwrap_or_default().saturating_mul(SECOND).saturating_add(parts.next().unwrap_or_default()))
}

/// A `DateTimeImmutable` in a `DateTimeZone`.
pub fn date(time: Time, zone: &Zval) -> Result {
    let text = format!("{}.{:06}", time.div_euclid(SECOND), time.rem_euclid(SECOND));
    let utc = call_function("date_create_immutable_from_format", ["U.u".export(), text.export()])?;
    crate::php::zend::call_method(&utc, "settimezone", [zone.export()])
}

/// PHP's time zone, as a `DateTimeZone`.
pub fn default_zone() -> Result {
    call_function("date_timezone_get", [call_function("date_create_immutable", [])?])
}

/// The `DateTimeZone` that an argument names; PHP's own for null.
pub fn zone(arg: Arg) -> Result {
    if !arg.value.is_string() {
        return arg.given().map_or_else(default_zone, |zone| Ok(zone.value.export()));
    }
    // No zone's name is this long, so one that is cut is refused all the same.
    let name = arg.bytes().trim_ascii();
    let name = arg.check(check::c_text(&name[..name.len().min(LONGEST_TEXT)]))?;
    let unknown = |_| arg.invalid(format!(r#"must be a time zone such as "Europe/Paris", {} given"#, quoted(&name)));
    construct(builtin("DateTimeZone"), [name.export()]).map_err(|error| error.reworded("Exception", unknown))
}

/// An expression in a `DateTimeZone`.
pub fn cron(expression: Arg, zone: &Zval) -> Result<Cron> {
    expression.check(Cron::parse(&expression.bytes().to_str_lossy(), rules(zone)?))
}

/// Those of a `DateTimeZone`.
pub fn rules(zone: &Zval) -> Result<Zone> {
    let name = bytes(&call_function("timezone_name_get", [zone.export()])?).to_str_lossy().into_owned();
    // Offsets and abbreviations have no location, and PHP never changes their offset.
    let zone = if call_function("timezone_location_get", [zone.export()])?.is_array() {
        Zone::Named(name)
    } else {
        let offset = call_function("timezone_offset_get", [zone.export(), date(0, zone)?])?;
        Zone::Fixed { name, offset: offset.long().unwrap_or_default() as i32 }
    };
    Ok(zone)
}

fn duration(arg: Arg) -> Result<Duration> {
    const UNIX_TIME_IN_2001: f64 = 1e9;
    match as_number(arg.value) {
        Some(seconds) if (UNIX_TIME_IN_2001..100.0 * UNIX_TIME_IN_2001).contains(&seconds) => {
            Err(arg.invalid(format!("must be a duration, {seconds} given, which looks like a Unix time")))
        }
        Some(seconds) => arg.check(Duration::new(0.0, seconds)),
        None if arg.value.is_object() => interval_object(arg),
        None => {
            let text = Some(arg.bytes()).filter(|text| text.len() <= LONGEST_TEXT).unwrap_or_default();
            let parsed = Duration::parse(&text.to_str_lossy());
            arg.check(parsed.map_err(|problem| format!("{problem}, {} given", quoted(arg.bytes()))))
        }
    }
}

/// The time between occurrences. `instead` names the way to follow the calendar.
pub fn interval(arg: Arg, instead: &str) -> Result<Span> {
    let negative = as_number(arg.value).is_some_and(|seconds| seconds < 0.0);
    arg.check(if negative { Duration::default() } else { duration(arg)? }.interval(instead))
}

/// A duration that has no months.
pub fn span(arg: Arg) -> Result<Span> {
    arg.check(duration(arg)?.fixed())
}

/// A duration from `now`, whose months are those of PHP's calendar.
pub fn delay(arg: Arg, now: Time) -> Result<Span> {
    let Duration { months, mut span } = duration(arg)?;
    if months > 0 {
        let then = call_function("strtotime", [format!("+{months} months").export(), (now / SECOND).export()])?;
        span += (then.long().unwrap_or_default() - now / SECOND) * SECOND;
    }
    arg.check(check::time(now + span).map_err(|_| crate::timer::duration::TOO_LONG))?;
    Ok(span)
}

fn interval_object(arg: Arg) -> Result<Duration> {
    /// Wednesday, 17 January 2001: no month is too short for it, and it is neither a first nor a last day.
    const PROBE: jiff::civil::DateTime = jiff::civil::date(2001, 1, 17).at(0, 0, 0, 0);
    // This also refuses an object whose constructor has not run.
    let moved = call_function("date_create", [format!("{PROBE}Z").export()])?;
    let moved = instant(&call_function("date_add", [moved, arg.value.export()])?)?;
    let text = call_function("date_interval_format", [arg.value.export(), "%r1 %y %m %d %h %i %s %f %a".export()])?;
    let mut parts = text.str().unwrap_or_default().split(' ').map(|part| part.parse::<f64>().ok());
    let [sign, years, months, days, hours, minutes, whole, micros] =
        std::array::from_fn(|_| parts.next().flatten().unwrap_or_default());
    // One that came from diff() knows its length in days.
    let counted = parts.next().flatten();
    let (months, days) = counted.map_or((12.0 * years + months, days), |days| (0.0, days));
    let span = days * seconds(DAY) + hours * seconds(HOUR) + minutes * seconds(MINUTE) + whole + micros / SECOND as f64;
    let duration = arg.check(Duration::new(sign * months, sign * span))?;
    // Parts such as "next monday" are in no field, and show only in what the interval does to a date.
    let expected = PROBE.checked_add(jiff::Span::new().months(duration.months)).ok();
    let expected = expected.map(|date| date.duration_since(jiff::civil::date(1970, 1, 1).into()).as_micros() as Time);
    if counted.is_none() && expected.is_some_and(|date| (date + duration.span).abs_diff(moved) > 1000) {
        return Err(arg.invalid("must have a fixed length, and not name a weekday or a day of the month"));
    }
    Ok(duration)
}

//! What a status or a failed exchange means for the run. No message here shows credentials or query values.

use super::connect::NotPublic;
use crate::timer::{DAY, Ending, SECOND, Span, Time, Verdict};
use bstr::ByteSlice;
use hyper::StatusCode;
use hyper::header::{HeaderMap, LOCATION, RETRY_AFTER};
use std::error::Error;

type Fault = dyn Error + 'static;

/// A server's mistake must not put a run off for years.
const LONGEST_RETRY_AFTER: Span = DAY;
const LONGEST_LOCATION: usize = 500;

pub fn of_response(status: StatusCode, headers: &HeaderMap, now: impl Fn() -> Time) -> Ending {
    let wait = || headers.get(RETRY_AFTER).and_then(|value| retry_after(value.to_str().ok()?, now())).unwrap_or(0);
    let verdict = match status.as_u16() {
        200..300 => Verdict::Succeeded,
        429 | 503 => Verdict::NotBegun { retry_after: wait() },
        408 | 425 | 500..600 => Verdict::Failed { retry_after: wait() },
        _ => Verdict::Permanent,
    };
    let error = (verdict != Verdict::Succeeded).then(|| {
        let answer = format!("HTTP {} {}", status.as_u16(), status.canonical_reason().unwrap_or_default());
        match headers.get(LOCATION).filter(|_| status.is_redirection()) {
            Some(location) => {
                let location = redact(&location.as_bytes().to_str_lossy());
                format!("{}: redirects are not followed; Location: {location:.LONGEST_LOCATION$}", answer.trim_end())
            }
            None => answer.trim_end().into(),
        }
    });
    Ending { status: Some(status.as_u16().into()), error, ..Ending::new(verdict) }
}

pub fn not_connected(host: &str, error: &Fault) -> Ending {
    match causes(error).find_map(|cause| cause.downcast_ref::<NotPublic>()) {
        Some(refusal) => {
            Ending::with_error(Verdict::Permanent, format!("Refused to send a webhook to {host}: {refusal}"))
        }
        None => {
            let message = format!("Could not connect to {host}: {}", root_cause(error));
            Ending::with_error(Verdict::NotBegun { retry_after: 0 }, message)
        }
    }
}

pub fn unanswered(host: &str, error: &Fault) -> Ending {
    Ending::with_error(Verdict::Failed { retry_after: 0 }, format!("No response from {host}: {}", root_cause(error)))
}

/// From the outermost inwards.
pub fn causes(error: &Fault) -> impl Iterator<Item = &Fault> {
    std::iter::successors(Some(error), |&cause| cause.source())
}

pub fn root_cause(error: &Fault) -> &Fault {
    causes(error).last().unwrap_or(error)
}

/// Seconds, or an HTTP date.
fn retry_after(value: &str, now: Time) -> Option<Span> {
    let wait = match value.trim().parse::<f64>() {
        Ok(seconds) => (seconds * SECOND as f64) as Span,
        Err(_) => jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(value).ok()?.as_microsecond() - now,
    };
    Some(wait.clamp(0, LONGEST_RETRY_AFTER))
}

/// An absolute or relative address without its credentials, query values and fragment.
pub fn redact(address: &str) -> String {
    let address = address.split('#').next().unwrap_or_default();
    let (base, query) = address.split_once('?').map_or((address, None), |(base, query)| (base, Some(query)));
    let mut shown = base.to_owned();
    if let Some(start) = base.find("//").map(|slashes| slashes + 2)
        && let Some(at) = base[start..].split('/').next().and_then(|authority| authority.rfind('@'))
    {
        shown.replace_range(start..=start + at, "");
    }
    for (index, pair) in query.into_iter().flat_map(|query| query.split('&')).enumerate() {
        shown.push(if index == 0 { '?' } else { '&' });
        shown.push_str(&pair[..pair.find('=').map_or(0, |equals| equals + 1)]);
        shown.push_str("...");
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_seconds_or_a_date_and_is_capped() {
        let now = 1_800_000_000 * SECOND;
        assert_eq!(retry_after("120", now), Some(120 * SECOND));
        assert_eq!(retry_after("Fri, 15 Jan 2027 08:00:30 GMT", now), Some(30 * SECOND));
        assert_eq!(retry_after("Fri, 15 Jan 2027 07:00:00 GMT", now), Some(0));
        assert_eq!(retry_after("99999999999999999999999", now), Some(DAY));
        assert_eq!(retry_after("soon", now), None);
    }

    #[test]
    fn a_location_shows_no_secret() {
        assert_eq!(redact("https://u:p@ss@shop.example/a@b?t=1&bare#x=2"), "https://shop.example/a@b?t=...&...");
        assert_eq!(redact("/login?next=//u:p@x"), "/login?next=...");
        assert_eq!(redact("https://shop.example/"), "https://shop.example/");
    }
}

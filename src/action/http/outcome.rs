//! What a status or a failed exchange means for the run. No message here shows credentials or query values.

use super::clients::{CONNECT_TIMEOUT, NotPublic};
use crate::timer::{DAY, Ending, SECOND, Span, Time, Verdict};
use bstr::ByteSlice;
use reqwest::StatusCode;
use reqwest::header::{HeaderMap, LOCATION, RETRY_AFTER};
use std::error::Error;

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
    Ending { verdict, status: Some(status.as_u16().into()), result: None, error }
}

/// For a request that got no response.
pub fn of_error(host: &str, error: &reqwest::Error) -> Ending {
    if let Some(refusal) = causes(error).find_map(|cause| cause.downcast_ref()) {
        return refused(host, refusal);
    }
    let cause = root_cause(error);
    if error.is_connect() {
        let cause = if error.is_timeout() { format!("timed out after {} s", CONNECT_TIMEOUT.as_secs()) } else { cause };
        Ending::with_error(Verdict::NotBegun { retry_after: 0 }, format!("Could not connect to {host}: {cause}"))
    } else {
        Ending::with_error(Verdict::Failed { retry_after: 0 }, format!("No response from {host}: {cause}"))
    }
}

pub fn refused(host: &str, refusal: &NotPublic) -> Ending {
    Ending::with_error(Verdict::Permanent, format!("Refused to send a webhook to {host}: {refusal}"))
}

/// From the outermost inwards, less reqwest's own message, which holds the URL.
pub fn causes(error: &reqwest::Error) -> impl Iterator<Item = &(dyn Error + 'static)> {
    std::iter::successors(error.source(), |&cause| cause.source())
}

pub fn root_cause(error: &reqwest::Error) -> String {
    causes(error).last().map_or_else(|| "unknown cause".into(), ToString::to_string)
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

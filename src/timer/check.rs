//! What callers may ask for. Each error completes a sentence about the value: "Argument #1 ($url) ".

use super::limits::{ACTION_BYTES, LAST_TIME, NAME_BYTES, URL_BYTES};
use super::{Action, DAY, Http, Key, Name, SECOND, Time};
use bstr::{BString, ByteSlice};
use serde::Serialize;
use url::Url;

pub const TOO_LARGE: &str = "must not make the action larger than 1 MiB";
pub const TOO_LATE: &str = "must not be after the year 9999";

/// An id, group or lock.
pub fn name(bytes: &[u8]) -> Result<Name, String> {
    match bytes.len() {
        0 => Err("must not be empty".into()),
        1..=NAME_BYTES => Ok(bytes.into()),
        length => Err(format!("must be at most {NAME_BYTES} bytes long, {length} given")),
    }
}

/// The name of an application, which becomes that of a folder.
pub fn app(bytes: &[u8]) -> Result<String, &'static str> {
    let plain = bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(byte));
    if plain && (1..=64).contains(&bytes.len()) {
        Ok(bytes.to_str_lossy().into())
    } else {
        Err("must be 1 to 64 of the characters A-Z, a-z, 0-9, _ and -")
    }
}

pub fn count(count: i64) -> Result<u64, &'static str> {
    u64::try_from(count).ok().filter(|count| *count > 0).ok_or("must be greater than 0")
}

/// Starts a second.
pub fn rate(rate: f64) -> Result<f64, &'static str> {
    if rate.is_finite() && rate > 0.0 { Ok(rate) } else { Err("must be a finite number greater than 0") }
}

/// What a group runs when a run fails for good.
pub fn failure_handler(action: Action) -> Result<Action, &'static str> {
    match &action {
        Action::Call(call) if matches!(call.arguments.last(), Some((Key::String(_), _))) => {
            Err("must not have named arguments, since the failed run is passed after them")
        }
        _ => Ok(action),
    }
}

/// The remedy for a delay that was given as a time. It is PHP's, so other callers put their own in its place.
pub const FOR_A_DELAY: &str = "add time() or use schedule_in()";

/// Unix seconds, unless they look like something else.
pub fn unix_time(seconds: f64) -> Result<Time, String> {
    const LONGEST_DELAY: f64 = (10 * 366 * DAY / SECOND) as f64;
    const MILLISECONDS_IN_2001: f64 = 1e12;
    if !seconds.is_finite() {
        Err("must be a finite number".into())
    } else if seconds == 0.0 {
        Err("must be a Unix time, 0 given, which is what a failed strtotime() turns into".into())
    } else if seconds < LONGEST_DELAY {
        Err(format!("must be a Unix time, {seconds} given, which looks like a delay; {FOR_A_DELAY}"))
    } else if seconds >= MILLISECONDS_IN_2001 {
        Err(format!("must be a Unix time in seconds, {seconds:.0} given, which looks like milliseconds"))
    } else {
        Ok(time(seconds.trunc() as Time * SECOND + (seconds.fract() * SECOND as f64).round() as Time)?)
    }
}

pub fn time(time: Time) -> Result<Time, &'static str> {
    const FIRST_TIME: Time = -62_135_596_800 * SECOND;
    if time > LAST_TIME { Err(TOO_LATE) } else { Ok(time.max(FIRST_TIME)) }
}

/// An http or https URL, less the space around it, and parsed. No error repeats it, since it may hold a password.
pub fn url(bytes: &[u8]) -> Result<(&str, Url), String> {
    let text = url_text(bytes)?;
    Ok((text, Url::parse(text).map_err(|error| format!("must be a valid URL: {error}"))?))
}

fn url_text(bytes: &[u8]) -> Result<&str, String> {
    if bytes.len() > URL_BYTES {
        return Err(format!("must be at most {} KiB long", URL_BYTES >> 10));
    }
    let text = str::from_utf8(bytes).map_err(|_| "must be valid UTF-8; encode other bytes with rawurlencode()")?.trim();
    // The parser would guess at `http:host` and `http:///host`, and drop line breaks.
    let is_web = |scheme: &str| scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https");
    match text.split_once(':').filter(|(scheme, _)| is_web(scheme)).and_then(|(_, rest)| rest.strip_prefix("//")) {
        None if text.is_empty() => Err("must not be empty".into()),
        None => Err("must be a URL that starts with http:// or https://".into()),
        Some(rest) if rest.starts_with(['/', '\\']) => Err("must be a valid URL: empty host".into()),
        Some(rest) if rest.bytes().any(|byte| byte.is_ascii_control()) => {
            Err("must not contain line breaks or other control characters".into())
        }
        Some(_) => Ok(text),
    }
}

/// `host:port`, which requests in flight are counted by.
pub fn host(url: &Url) -> String {
    format!("{}:{}", url.host_str().unwrap_or_default(), url.port_or_known_default().unwrap_or_default())
}

/// The same without the parser, which takes most of a call's time, for a host that is in its usual form already.
/// No path or query can make a URL invalid.
fn plain_host(text: &str) -> Option<String> {
    let (rest, usual_port) =
        text.strip_prefix("https://").zip(Some("443")).or(text.strip_prefix("http://").zip(Some("80")))?;
    let authority = &rest[..rest.bytes().position(|byte| b"/?#".contains(&byte)).unwrap_or(rest.len())];
    let (host, port) = authority.split_once(':').unwrap_or((authority, usual_port));
    let is_word = |label: &[u8]| {
        label.first().is_some_and(u8::is_ascii_lowercase)
            && !label.starts_with(b"xn--")
            && label.iter().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
    };
    let plain = host.as_bytes().split(|byte| *byte == b'.').all(is_word) || host.parse::<std::net::Ipv4Addr>().is_ok();
    (plain && !port.starts_with(['0', '+']) && port.parse::<u16>().is_ok()).then(|| [host, ":", port].concat())
}

impl Http {
    /// A plain GET.
    pub fn new(address: &[u8]) -> Result<Self, String> {
        let text = url_text(address)?;
        let host = plain_host(text).map_or_else(|| url(address).map(|(_, parsed)| host(&parsed)), Ok)?;
        Ok(Self { url: text.into(), host, method: None, headers: Vec::new(), body: None })
    }
}

/// In upper case.
pub fn method(bytes: &[u8]) -> Result<String, &'static str> {
    match Some(bytes).filter(|bytes| bytes.len() <= NAME_BYTES).and_then(token).map(str::to_ascii_uppercase) {
        Some(method) if method != "CONNECT" => Ok(method),
        _ => Err("must be an HTTP method such as GET or POST"),
    }
}

pub fn header(name: &[u8], value: &[u8]) -> Result<(String, BString), String> {
    let Some(name) = token(name) else {
        return Err(format!("must have valid header names, {:?} given", name[..name.len().min(80)].as_bstr()));
    };
    if value.iter().any(|byte| byte.is_ascii_control() && *byte != b'\t') {
        return Err(format!("must not have line breaks or other control characters in the header {name}"));
    }
    let value = value.trim_ascii();
    match name.to_ascii_lowercase().as_str() {
        "content-length" | "transfer-encoding" => Err(format!("must not set {name}, which follows from the body")),
        "scheduler-run" | "scheduler-url" | "scheduler-signature" => {
            Err(format!("must not set {name}, which signs the request"))
        }
        "content-type" if value.to_ascii_lowercase().starts_with(b"multipart/form-data") => {
            Err("must not ask for multipart/form-data, which PHP does not keep for verifying; send a form or JSON"
                .into())
        }
        _ => Ok((name.into(), value.into())),
    }
}

fn token(bytes: &[u8]) -> Option<&str> {
    let text = str::from_utf8(bytes).ok()?.trim_matches([' ', '\t']);
    let valid = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte));
    (valid && !text.is_empty()).then_some(text)
}

/// A path, or a program's argument.
pub fn c_text(bytes: &[u8]) -> Result<BString, &'static str> {
    if bytes.contains(&0) { Err("must not contain any null bytes") } else { Ok(bytes.into()) }
}

pub fn size(action: &Action) -> Result<(), &'static str> {
    if encoded_size(action) > ACTION_BYTES { Err(TOO_LARGE) } else { Ok(()) }
}

/// The length of `encode(value)`, without making it.
pub fn encoded_size(value: &impl Serialize) -> usize {
    postcard::serialize_with_flavor(value, postcard::ser_flavors::Size::default()).expect("plain data always encodes")
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..Default::default()
        })]

        #[test]
        fn the_shortcut_agrees_with_the_parser(
            text in r"https?://(((xn--)?[abxA0-9@%-]{0,4}\.?){1,3}|[0-9]{1,3}(\.[0-2]?[0-9]){3})(:[+0-9]{0,5})?([/?#\\][ -~é]{0,8})?"
        ) {
            let parsed = url(text.as_bytes()).map(|(_, parsed)| host(&parsed));
            prop_assert_eq!(Http::new(text.as_bytes()).map(|http| http.host), parsed);
        }
    }

    #[test]
    fn spellings_of_one_host_share_its_slots() {
        for address in ["https://shop.example/a", " HTTPS://user:pw@Shop.Example:443?b\n"] {
            assert_eq!(Http::new(address.as_bytes()).unwrap().host, "shop.example:443");
        }
        assert_eq!(Http::new(b"http://[::1]:8080/").unwrap().host, "[::1]:8080");
    }

    #[test]
    fn unix_times_keep_their_microseconds() {
        assert_eq!(unix_time(1_800_000_000.000_001), Ok(1_800_000_000_000_001));
        assert_eq!(unix_time(253_402_300_799.0), Ok(LAST_TIME + 1 - SECOND));
        assert_eq!(unix_time(253_402_300_800.0), Err(TOO_LATE.into()));
    }
}

//! What the text of a setting means.

use crate::php::zend::sapi;
use crate::timer::{DAY, Span, duration::number};
use bstr::{BString, ByteSlice};
use std::os::unix::ffi::{OsStrExt, OsStringExt};

pub type Checked<T> = Result<T, &'static str>;

pub fn dir(text: &[u8]) -> Checked<BString> {
    match text {
        [] => Err("must not be empty"),
        [b'~', ..] => Err("must not start with ~, which only a shell expands"),
        // A web server works in each script's folder, so every folder of the site would get a store.
        [first, ..] if *first != b'/' && sapi() != b"cli" => Err("must be an absolute path outside the command line"),
        _ => Ok(text.into()),
    }
}

pub fn switch(value: &[u8]) -> Checked<bool> {
    match value.to_ascii_lowercase().as_slice() {
        b"1" | b"on" | b"yes" | b"true" => Ok(true),
        b"0" | b"off" | b"no" | b"false" | b"none" | b"" => Ok(false),
        _ => Err("must be 1 or 0"),
    }
}

fn amount(value: &[u8]) -> Option<f64> {
    number(value.to_str().ok()?).filter(|amount| *amount >= 0.0)
}

pub fn count(value: &[u8]) -> Checked<u64> {
    let count = amount(value).filter(|count| count.fract() == 0.0 && (1.0..=1e6).contains(count));
    count.map(|count| count as u64).ok_or("must be a whole number from 1 to 1000000")
}

pub fn days(value: &[u8]) -> Checked<Span> {
    let days = amount(value).filter(|days| *days <= 100_000.0);
    days.map(|days| (days * DAY as f64) as Span).ok_or("must be a number of days from 0 to 100000")
}

pub fn size(value: &[u8]) -> Checked<u64> {
    let value = value.to_ascii_uppercase();
    let (digits, unit) = value.split_at(value.find_byteset("KMGB").unwrap_or(value.len()));
    let shift = match unit {
        b"" | b"B" => Some(0),
        b"K" | b"KB" | b"KIB" => Some(10),
        b"M" | b"MB" | b"MIB" => Some(20),
        b"G" | b"GB" | b"GIB" => Some(30),
        _ => None,
    };
    let bytes = amount(digits).zip(shift).map(|(amount, shift)| amount * (1u64 << shift) as f64);
    bytes.map(|bytes| bytes as i64 as u64).ok_or("must be a size such as 256M")
}

/// An empty value asks for nothing, since a variable that is missing gives one too.
pub fn database(value: &[u8]) -> Checked<Option<String>> {
    match value.to_str().map_err(|_| "must be valid UTF-8")?.trim() {
        "" => Ok(None),
        word if word.eq_ignore_ascii_case("sqlite") => Ok(Some(String::new())),
        // It must fit a pipe that no one reads yet.
        url if url.len() > 4000 => Err("must be at most 4000 bytes long"),
        url => Ok(Some(url.into())),
    }
}

/// The variables that `names` lists, with this process's values.
pub fn variables(names: &BString) -> Vec<(BString, BString)> {
    let names: Vec<_> = names.fields_with(|letter| letter == ',' || letter.is_whitespace()).collect();
    std::env::vars_os()
        .filter(|(name, _)| names.iter().any(|listed| *listed == b"*" || *listed == name.as_bytes()))
        .map(|(name, value)| (name.into_vec().into(), value.into_vec().into()))
        .collect()
}

/// Works on text that is no valid URL too. A query may hold a password as well.
pub fn without_password(url: &[u8]) -> BString {
    let start = url.find("://").map_or(0, |scheme| scheme + 3);
    let user_end = url[start..].find_byteset(":?=").map(|end| start + end + 1);
    match (user_end, url.rfind("@")) {
        (Some(end), Some(at)) if end <= at && url[end - 1] == b':' && !url[end..at].contains(&b'=') => {
            [&url[..end], b"***", &without_values(&url[at..])].concat().into()
        }
        (Some(end), Some(at)) if end <= at => [&url[..end], b"***"].concat().into(),
        _ => without_values(url),
    }
}

fn without_values(url: &[u8]) -> BString {
    url.find("=").map_or(url.into(), |sign| [&url[..=sign], b"***"].concat().into())
}

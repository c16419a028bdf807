//! Requests, responses and form fields.

use bstr::{BString, ByteSlice};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode, percent_encode};

/// More than any of the page's forms sends.
pub const BODY_BYTES: usize = 4 << 10;
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// What is missing is empty.
#[derive(Clone, Default)]
pub struct Request {
    pub method: BString,
    /// The path and query.
    pub uri: BString,
    pub is_https: bool,
    /// The `Cookie` header.
    pub cookies: BString,
    /// The `Sec-Fetch-Site` header.
    pub fetch_site: BString,
    pub body: BString,
}

pub struct Response {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    pub body: String,
}

impl Response {
    pub(super) fn text(status: u16, text: &str) -> Self {
        Self::new(status, "text/plain", "", format!("{text}\n"))
    }

    /// `allowed` is what the content security policy lets it use.
    pub(super) fn new(status: u16, media_type: &str, allowed: &str, body: String) -> Self {
        let policy = format!("default-src 'none'; {allowed}base-uri 'none'; frame-ancestors 'none'");
        Self { status, headers: Vec::new(), body }
            .with("Content-Type", format!("{media_type}; charset=utf-8"))
            .with("Content-Security-Policy", policy)
            .with("X-Content-Type-Options", "nosniff")
            .with("Referrer-Policy", "same-origin")
            .with("Cache-Control", "no-store")
    }

    pub(super) fn with(mut self, name: &'static str, value: impl Into<String>) -> Self {
        self.headers.push((name, value.into()));
        self
    }
}

/// A query or a form. They are bytes, as ids are.
#[derive(Clone, Default)]
pub struct Fields(pub Vec<(BString, BString)>);

impl Fields {
    pub fn parse(encoded: &[u8]) -> Self {
        let field = |pair: &[u8]| {
            let (name, value) = pair.split_once_str("=").unwrap_or((pair, b""));
            (decode(name), decode(value))
        };
        Self(encoded.split_str("&").filter(|pair| !pair.is_empty()).map(field).collect())
    }

    /// `None` for an empty one too.
    pub fn get(&self, name: &str) -> Option<&BString> {
        self.0.iter().rfind(|(known, _)| known == name).map(|(_, value)| value).filter(|value| !value.is_empty())
    }

    pub fn encode(&self) -> String {
        self.0.iter().map(|(name, value)| format!("{}={}", encode(name), encode(value))).collect::<Vec<_>>().join("&")
    }
}

pub fn encode(text: &[u8]) -> String {
    percent_encode(text, RESERVED).to_string()
}

pub fn decode(text: &[u8]) -> BString {
    percent_decode(&text.replace("+", " ")).collect()
}

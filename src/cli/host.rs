//! What the command line needs from the PHP that it runs in.

use crate::client::Config;
use crate::timer::{Action, Body, Bound, Key, Name, Php, Retry, Span, Time, Value, Zone, check, limits};
use bstr::BString;
use std::path::Path;

pub type Checked<T> = Result<T, String>;

/// An error about a text completes a sentence about it: "must not be empty". One from a constructor names the parameter.
pub trait Host {
    fn config(&self) -> Checked<Config>;
    fn php(&self) -> Checked<Php>;
    fn bootstrap(&self) -> Option<BString>;
    /// As far as `open_basedir` goes.
    fn may_open(&self, path: &Path) -> bool;
    fn new_id(&self) -> Checked<Name>;
    /// As `schedule_at()` reads it.
    fn due(&self, text: &str, now: Time) -> Checked<Time>;
    /// As a `start` or `until` is read.
    fn bound(&self, text: &str, now: Time) -> Checked<Bound>;
    fn delay(&self, text: &str, now: Time) -> Checked<Span>;
    fn interval(&self, text: &str) -> Checked<Span>;
    fn span(&self, text: &str) -> Checked<Span>;
    /// PHP's own for `None`.
    fn zone(&self, name: Option<&str>) -> Checked<Zone>;
    fn action(&self, maker: Maker) -> Checked<Action>;
    fn retry(&self, first: [Value; 3], max_delay: Option<Value>) -> Checked<Retry>;
}

/// A class of action, and the arguments of its constructor.
pub enum Maker {
    Http([Value; 4]),
    Webhook([Value; 3]),
    Call([Value; 3]),
    Command([Value; 3]),
}

pub fn text(bytes: impl AsRef<[u8]>) -> Value {
    Value::String(bytes.as_ref().into())
}

pub fn nullable(bytes: Option<impl AsRef<[u8]>>) -> Value {
    bytes.map_or(Value::Null, text)
}

pub fn list(items: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Value {
    Value::Array((0..).map(Key::Int).zip(items.into_iter().map(text)).collect())
}

pub fn map<'a>(entries: impl IntoIterator<Item = &'a (BString, BString)>) -> Value {
    Value::Array(entries.into_iter().map(|(name, value)| (Key::String(name.clone()), text(value))).collect())
}

/// Gives a request its JSON as it is written, which decoding and encoding it in PHP would not keep.
pub fn with_json(mut action: Action, json: Option<String>) -> Checked<Action> {
    fn depth(value: &serde_json::Value) -> usize {
        let items =
            value.as_array().into_iter().flatten().chain(value.as_object().into_iter().flat_map(|map| map.values()));
        usize::from(value.is_array() || value.is_object()) + items.map(depth).max().unwrap_or(0)
    }
    let Some(json) = json else { return Ok(action) };
    if depth(&serde_json::from_str(&json).map_err(|error| format!("json must be valid JSON: {error}"))?)
        > limits::NESTING
    {
        return Err(format!("json must not be nested deeper than {}", limits::NESTING));
    }
    match &mut action {
        Action::Http(http) if http.body.is_none() => http.body = Some(Body::Json(json)),
        Action::Webhook(webhook) => webhook.json = json,
        _ => return Err("json must not be given with a body".into()),
    }
    check::size(&action).map(|()| action).map_err(|problem| format!("json {problem}"))
}

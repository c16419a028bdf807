//! What a timer does.

use super::text::MASK;
use super::{escape, excerpt, plural};
use crate::action::redact;
use crate::timer::{Action, Body, Call, Http, Key, Value};
use bstr::{BString, ByteSlice, ByteVec};

const LINE_BYTES: usize = 200;
const DETAIL_BYTES: usize = 4 << 10;
/// Any other header may be a credential.
const PLAIN_HEADERS: [&str; 5] = ["accept", "accept-language", "content-type", "host", "user-agent"];

/// One line.
pub fn action(action: &Action) -> String {
    summary(action, LINE_BYTES)
}

/// Labels and values, the first of which is a longer `action`.
pub fn action_details(action: &Action) -> Vec<(&'static str, String)> {
    let text = |text: &[u8]| excerpt(text, DETAIL_BYTES, false);
    let mut details = vec![("Action", summary(action, DETAIL_BYTES))];
    match action {
        Action::Http(Http { headers, body, .. }) => {
            details.extend(headers.iter().map(|(name, value)| {
                let is_plain = PLAIN_HEADERS.iter().any(|plain| name.eq_ignore_ascii_case(plain));
                ("Header", format!("{}: {}", escape(name), if is_plain { text(value) } else { MASK.into() }))
            }));
            details.extend(body.as_ref().map(|body| match body {
                Body::Raw(bytes) => ("Body", plural(bytes.len() as u64, "byte")),
                Body::Form { fields, .. } => ("Form", text(&literal(fields))),
                Body::Json(json) => ("JSON", text(json.as_bytes())),
            }));
        }
        Action::Webhook(webhook) => details.push(("JSON", text(webhook.json.as_bytes()))),
        Action::Call(call) => {
            details.extend(call.bootstrap.as_ref().map(|path| ("Bootstrap", escape(path))));
            details.push(("PHP", escape(&call.php.binary)));
        }
        Action::Command(command) => {
            details.extend(command.cwd.as_ref().map(|path| ("Folder", escape(path))));
            details.extend(command.env.iter().map(|(name, _)| ("Variable", format!("{}={MASK}", escape(name)))));
        }
    }
    details
}

fn summary(action: &Action, limit: usize) -> String {
    let text: BString = match action {
        Action::Http(http) => {
            let method = http.method.as_deref().unwrap_or(if http.body.is_some() { "POST" } else { "GET" });
            format!("{} {}", method.to_uppercase(), redact(&http.url)).into()
        }
        Action::Webhook(webhook) => format!("Webhook {}", redact(&webhook.url)).into(),
        Action::Call(call) => invocation(call),
        Action::Command(command) => bstr::join(" ", command.argv.iter().map(word)).into(),
    };
    excerpt(text, limit, false)
}

fn invocation(Call { callable, arguments, .. }: &Call) -> BString {
    let name = |part: &Value| if let Value::String(name) = part { name.clone() } else { literal(part) };
    let callable = match callable {
        Value::Array(parts) => bstr::join("::", parts.iter().map(|(_, part)| name(part))).into(),
        other => name(other),
    };
    let argument = |(key, value): &(Key, Value)| match key {
        Key::String(name) => bstr::join(": ", [name, &literal(value)]).into(),
        Key::Int(_) => literal(value),
    };
    enclosed(&format!("{callable}("), arguments.iter().map(argument), ")")
}

/// As PHP would have it written.
fn literal(value: &Value) -> BString {
    match value {
        Value::Null => "null".into(),
        Value::Bool(value) => value.to_string().into(),
        Value::Int(number) => number.to_string().into(),
        Value::Float(number) => format!("{number:?}").into(),
        Value::String(text) => quoted(text),
        Value::Run(run) => format!("Run {}", run.id).into(),
        Value::Array(items) => {
            let item = |(index, (key, value)): (usize, &(Key, Value))| match key {
                Key::Int(key) if *key == index as i64 => literal(value),
                Key::Int(key) => bstr::join(" => ", [key.to_string().into(), literal(value)]).into(),
                Key::String(key) => bstr::join(" => ", [quoted(key), literal(value)]).into(),
            };
            enclosed("[", items.iter().enumerate().map(item), "]")
        }
    }
}

/// Leaves out the items that no excerpt would reach.
fn enclosed(open: &str, items: impl Iterator<Item = BString>, close: &str) -> BString {
    let mut text = BString::from(open);
    for (index, item) in items.enumerate() {
        text.push_str(if index == 0 { "" } else { ", " });
        text.push_str(item);
        if text.len() > DETAIL_BYTES {
            break;
        }
    }
    text.push_str(close);
    text
}

fn word(argument: &BString) -> BString {
    if argument.is_empty() || argument.find_byteset(" \t\n'\"").is_some() { quoted(argument) } else { argument.clone() }
}

fn quoted(text: &BString) -> BString {
    let mark = if text.contains(&b'\'') && !text.contains(&b'"') { "\"" } else { "'" };
    let text = text[..text.len().min(DETAIL_BYTES)].replace(mark, format!("\\{mark}"));
    bstr::concat([mark.as_bytes(), &text, mark.as_bytes()]).into()
}

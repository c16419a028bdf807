//! What `--json` prints. Timers and runs have the property names of `Scheduler\Timer` and `Scheduler\Run`.

use super::failure::Result;
use crate::protocol::{Counts, GroupInfo};
use crate::timer::{Cadence, Name, Run, SECOND, Snapshot, Span, format_time};
use crate::view;
use serde::Serialize;
use serde_json::{Value, json};
use std::io::{self, Write};

/// JSON lets DEL and the C1 controls stand in a string, and a terminal would obey them.
struct Harmless;

impl serde_json::ser::Formatter for Harmless {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, mut text: &str) -> io::Result<()> {
        while let Some((at, control)) = text.char_indices().find(|(_, character)| character.is_control()) {
            write!(out, "{}\\u{:04x}", &text[..at], control as u32)?;
            text = &text[at + control.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }
}

fn write(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(out, Harmless))?)
}

pub fn line(value: &impl Serialize, out: &mut impl Write) -> Result {
    write(value, out)?;
    Ok(out.write_all(b"\n")?)
}

/// One item a line, each as it comes.
pub fn array(items: impl IntoIterator<Item = Result<Value>>, out: &mut impl Write) -> Result {
    let mut is_empty = true;
    for item in items {
        let item = item?;
        out.write_all(if std::mem::take(&mut is_empty) { b"[\n" } else { b",\n" })?;
        write(&item, out)?;
    }
    Ok(out.write_all(if is_empty { b"[]\n" } else { b"\n]\n" })?)
}

/// The members of both objects.
pub fn merged(mut one: Value, mut other: Value) -> Value {
    if let Some((one, other)) = one.as_object_mut().zip(other.as_object_mut()) {
        one.append(other);
    }
    one
}

pub fn seconds(span: Span) -> f64 {
    span as f64 / SECOND as f64
}

pub fn timer(timer: &Snapshot) -> Value {
    let spec = &timer.spec;
    let (interval, cron) = match spec.repeat().map(|repeat| &repeat.cadence) {
        Some(Cadence::Every(interval)) => (Some(seconds(*interval)), None),
        Some(Cadence::Cron { cron, .. }) => (None, Some(cron)),
        None => (None, None),
    };
    json!({
        "id": spec.id.to_string(),
        "group": spec.group.to_string(),
        "state": timer.state.name(),
        "action": view::action(&spec.action),
        "nextAt": timer.next_at.map(format_time),
        "interval": interval,
        "cron": cron.map(|cron| &cron.expression),
        "timezone": cron.map(|cron| cron.zone.name()),
        "lock": spec.lock.as_ref().map(Name::to_string),
        "failures": timer.failures,
        "lastRun": timer.last_run.as_ref().map(Run::to_json),
        "createdAt": format_time(timer.created_at),
    })
}

pub fn counts(Counts { waiting, running, paused, failed }: Counts) -> Value {
    json!({ "waiting": waiting, "running": running, "paused": paused, "failed": failed })
}

pub fn group(group: &GroupInfo) -> Value {
    let settings = json!({
        "name": group.name.to_string(),
        "isPaused": group.paused,
        "concurrency": group.concurrency,
        "perSecond": group.per_second,
        "onFailure": group.on_failure.as_ref().map(view::action),
    });
    merged(settings, counts(group.counts))
}

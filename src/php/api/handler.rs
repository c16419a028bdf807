//! The functions for use inside a run, and what becomes of a handler's fatal error.

use super::records;
use crate::php::backend::{self, answer};
use crate::php::exceptions::{FORBIDDEN, VERIFICATION, scheduler_error, verification_error};
use crate::php::serving::{self, Serving, Source};
use crate::php::settings::Settings;
use crate::php::worker;
use crate::php::zend::{Export, Frame, Function, Result, Zval, bytes, entries, fatal, function, request, sapi};
use crate::protocol::{Command, Reply};
use crate::sign::{self, Refusal};
use crate::sys::clock;
use bstr::{BString, ByteSlice};
use std::collections::HashMap;

pub const FUNCTIONS: &[&Function] = &[
    function!(r"schedule_current(): Scheduler\Run", |_| records::run(&current()?.run)),
    function!(
        r"schedule_verify(string $method, string $requestUri, array $headers, string $body): Scheduler\Run",
        verify_given,
    ),
    function!("schedule_heartbeat(): bool", heartbeat),
];

fn current() -> Result<Serving> {
    if let Some(serving) = serving::get().filter(|serving| serving.source != Source::Verified) {
        return Ok(serving);
    }
    if sapi() == b"cli" {
        return Err(verification_error("This process was not started by the scheduler, and serves no run"));
    }
    let server = request::server()?;
    let variable = |name: &str| server.array()?.get(name).map(bytes);
    let header = |name: &str| match name {
        "content-type" => variable("CONTENT_TYPE"),
        _ => variable(&format!("HTTP_{}", name.to_ascii_uppercase().replace('-', "_"))),
    };
    if !sign::is_signed(header) {
        return Err(verification_error(Refusal::Unsigned));
    }
    // No action is larger, so a longer body fails to match however much of it is read.
    let body = request::body(crate::timer::limits::ACTION_BYTES + 1)?;
    let [method, uri] = ["REQUEST_METHOD", "REQUEST_URI"].map(|name| variable(name).unwrap_or_default());
    verify(method, uri, header, bytes(&body), Source::Request)
}

fn verify_given(frame: &Frame) -> Result {
    let [method, uri, headers, body] = frame.args();
    let mut lines = HashMap::<BString, BString>::new();
    for (name, value) in entries(headers.value) {
        let values: Vec<Zval> =
            if value.is_array() { entries(&value).map(|(_, value)| value).collect() } else { vec![value] };
        let line = lines.entry(bytes(&name).to_ascii_lowercase().into()).or_default();
        *line =
            bstr::join(", ", [&line[..]].into_iter().chain(values.iter().map(bytes)).filter(|part| !part.is_empty()))
                .into();
    }
    // In a long-lived server, the run before this request is over whether or not this one is genuine.
    let before = serving::replace(None).filter(|before| before.source != Source::Verified);
    let header = |name: &str| lines.get(name.as_bytes().as_bstr()).map(|line| &line[..]);
    let verified = verify(method.bytes(), uri.bytes(), header, body.bytes(), Source::Verified);
    if before.is_some() {
        serving::replace(before);
    }
    records::run(&verified?.run)
}

fn verify<'a>(
    method: &[u8],
    uri: &[u8],
    header: impl Fn(&str) -> Option<&'a [u8]> + Copy,
    body: &[u8],
    source: Source,
) -> Result<Serving> {
    // A stranger's request must not start a runtime, and a fake signs nothing.
    if !sign::is_signed(header) {
        return Err(verification_error(Refusal::Unsigned));
    }
    if backend::is_fake() {
        return Err(verification_error(Refusal::Mismatch));
    }
    let settings = Settings::current();
    let run = backend::with_client(&settings, |client| {
        let check = |client: &mut crate::client::Client| {
            let welcome = client.welcome().map_err(scheduler_error)?;
            Ok(sign::verify(&welcome.key, clock::now() + welcome.skew, method, uri, header, body))
        };
        match check(client)? {
            // The store may have been replaced, or its clock set, since this process connected.
            Err(Refusal::Mismatch | Refusal::Expired(_) | Refusal::Early(_)) => {
                client.disconnect();
                check(client)
            }
            verdict => Ok(verdict),
        }
    })?;
    let serving = Serving { run: run.map_err(verification_error)?, settings, source };
    serving::replace(Some(serving.clone()));
    Ok(serving)
}

fn heartbeat(_: &Frame) -> Result {
    let serving = serving::get().map_or_else(current, Ok)?;
    let command = Command::Heartbeat(serving.run.key);
    let reply = if serving.source == Source::Fake {
        backend::send(command)
    } else {
        backend::send_to(&serving.settings, command)
    };
    Ok(answer!(reply?, Reply::Found(wanted) => (wanted && !worker::code_has_changed()).export()))
}

pub fn watch_errors() {
    fatal::watch(|message| {
        worker::report_fatal_error(message);
        let uncaught = message.strip_prefix("Uncaught ").and_then(|rest| rest.strip_prefix(VERIFICATION.name));
        if uncaught.is_some_and(|rest| rest.starts_with(':')) {
            request::set_status(FORBIDDEN);
        } else if let Some(serving) =
            serving::get().filter(|serving| matches!(serving.source, Source::Request | Source::Verified))
        {
            request::set_status(500);
            // The status may have gone out already.
            let _ = backend::send_to(&serving.settings, Command::Fail { run: serving.run.key, error: message.into() });
        }
    });
}

//! Sends `Http` and `Webhook` requests.
//!
//! It uses hyper's connections directly. A ready-made client took half as much time again, and hides whether
//! a connection is new and whether a request has left, which decide what may be withdrawn or sent again.

mod connect;
mod connection;
mod idle;
mod outcome;
mod request;
#[cfg(test)]
mod tests;

pub use outcome::redact;

use super::Control;
use super::excerpt::Excerpt;
use crate::sys::clock;
use crate::timer::{Ending, Http, Run, Verdict, Webhook, limits::RESULT_BYTES};
use connect::{Connector, Policy};
use connection::Connection;
use http_body_util::BodyExt;
use hyper::Response;
use hyper::body::{Body, Incoming};
use hyper::header::{CONTENT_LENGTH, HeaderMap, TRANSFER_ENCODING};
use idle::{Idle, Route};
use request::Request;
use std::io::{self, ErrorKind};
use std::pin::pin;
use std::rc::Rc;
use std::time::{Duration, Instant};
use tower::BoxError;
use url::Position;

/// Hanging up aborts a PHP handler that is still printing, so its response is read to the end unless it is a flood.
const LONGEST_RESPONSE: usize = 16 << 20;
/// A request and the server's close of an idle connection cross within one round trip.
const CROSSING: Duration = Duration::from_millis(300);

pub struct Sender {
    key: [u8; 32],
    connector: Connector,
    idle: Rc<Idle>,
}

impl Sender {
    /// `policy` says which addresses a webhook may reach.
    pub fn new(key: [u8; 32], policy: Policy) -> Self {
        Self { key, connector: Connector::new(policy), idle: Rc::default() }
    }

    pub async fn request(&self, http: &Http, run: &Run, control: &Control) -> Ending {
        self.exchange(&http.host, false, &|| request::for_http(http, run, &self.key), control).await
    }

    pub async fn webhook(&self, webhook: &Webhook, run: &Run, control: &Control) -> Ending {
        self.exchange(&webhook.host, true, &|| request::for_webhook(webhook, run), control).await
    }

    /// A halt drops the connection.
    async fn exchange(&self, host: &str, guarded: bool, build: &Build<'_>, control: &Control) -> Ending {
        let mut halted = pin!(control.halted());
        let (route, mut connection, response) = tokio::select! {
            biased;
            answered = self.send(host, guarded, build, control) => match answered {
                Ok(answered) => answered,
                Err(ending) => return ending,
            },
            () = &mut halted => return Ending::new(Verdict::Halted),
        };
        let (head, body) = response.into_parts();
        let mut ending = outcome::of_response(head.status, &head.headers, clock::now);
        let (mut excerpt, longest) = (Excerpt::default(), if guarded { RESULT_BYTES } else { LONGEST_RESPONSE });
        tokio::select! {
            biased;
            read = read(&mut connection, body, &mut excerpt, longest) => match read {
                Ok(()) => self.idle.keep(route, connection),
                Err(error) if ending.verdict != Verdict::Succeeded || ends_by_closing(&head.headers, &error) => {}
                Err(error) => {
                    ending.verdict = Verdict::Failed { retry_after: 0 };
                    ending.error = Some(format!("The response from {host} broke off: {}", outcome::root_cause(&error)));
                }
            },
            () = halted => (ending.verdict, ending.error) = (Verdict::Halted, None),
        }
        Ending { result: Some(excerpt.finish()), ..ending }
    }

    /// Tries a kept connection, and a new one if there is none or the server closed it just as it was used.
    async fn send(
        &self,
        host: &str,
        guarded: bool,
        build: &Build<'_>,
        control: &Control,
    ) -> Result<(Route, Connection, Response<Incoming>), Ending> {
        let invalid =
            |error| Ending::with_error(Verdict::Permanent, format!("Could not make a request to {host}: {error}"));
        let mut request = build().map_err(invalid)?;
        let route = Route { origin: request.url[..Position::BeforePath].into(), guarded };
        if !control.is_called_off()
            && let Some(mut connection) = self.idle.take(&route)
        {
            let sent_at = Instant::now();
            match connection.send(request).await {
                Ok(response) => return Ok((route, connection, response)),
                Err(error) if sent_at.elapsed() < CROSSING && is_hang_up(&error) => {
                    request = build().map_err(invalid)?
                }
                Err(error) => return Err(outcome::unanswered(host, &*error)),
            }
        }
        let mut connection = tokio::select! {
            biased;
            () = control.called_off() => return Err(Ending::new(Verdict::Halted)),
            // Boxed, so that its size is not paid for by every request.
            opened = Box::pin(self.connector.open(&request.url, guarded)) => {
                opened.map_err(|error| outcome::not_connected(host, &*error))?
            }
        };
        let response = connection.send(request).await.map_err(|error| outcome::unanswered(host, &*error))?;
        Ok((route, connection, response))
    }
}

type Build<'a> = dyn Fn() -> Result<Request, BoxError> + 'a;

/// Reads until the body ends or passes `longest`.
async fn read(
    connection: &mut Connection,
    mut body: Incoming,
    excerpt: &mut Excerpt,
    longest: usize,
) -> hyper::Result<()> {
    while excerpt.length <= longest
        && !body.is_end_stream()
        && let Some(frame) = connection.drive(body.frame()).await
    {
        excerpt.push(&frame?.into_data().unwrap_or_default());
    }
    Ok(())
}

/// An answer that could not be read is an answer all the same.
fn is_hang_up(error: &BoxError) -> bool {
    error.downcast_ref::<hyper::Error>().is_some_and(|error| !error.is_parse())
}

/// Many servers end a body of unstated length by closing the socket, with no goodbye in TLS.
fn ends_by_closing(headers: &HeaderMap, error: &hyper::Error) -> bool {
    let is_framed = headers.contains_key(CONTENT_LENGTH) || headers.contains_key(TRANSFER_ENCODING);
    let mut io_errors = outcome::causes(error).filter_map(|cause| cause.downcast_ref::<io::Error>());
    !is_framed && io_errors.any(|error| error.kind() == ErrorKind::UnexpectedEof)
}

//! Sends `Http` and `Webhook` requests.

mod clients;
mod outcome;
mod request;
#[cfg(test)]
mod tests;

pub use outcome::redact;

use super::Control;
use super::excerpt::Excerpt;
use crate::sign;
use crate::sys::clock;
use crate::timer::{Ending, Http, Run, Verdict, Webhook, limits::RESULT_BYTES};
use clients::{Clients, DIAL, Dial, NotPublic, Policy, Route};
use reqwest::header::{CONTENT_LENGTH, TRANSFER_ENCODING};
use reqwest::{Client, Request, Response};
use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::pin::pin;
use std::time::{Duration, Instant};
use tower::BoxError;

/// Hanging up aborts a PHP handler that is still printing, so its response is read to the end unless it is a flood.
const LONGEST_RESPONSE: usize = 16 << 20;
/// A request and the server's close of an idle connection cross within one round trip.
const CROSSING: Duration = Duration::from_millis(300);

pub struct Sender {
    key: [u8; 32],
    clients: Clients,
}

impl Sender {
    pub fn new(key: [u8; 32], policy: Policy) -> Self {
        Self { key, clients: Clients::new(policy) }
    }

    pub async fn request(&self, http: &Http, run: &Run, control: &Control) -> Ending {
        let build =
            || request::for_http(http, run, &self.key).map(|request| (self.clients.route(request.url()), request));
        exchange(self.send(&http.host, build, control), &http.host, LONGEST_RESPONSE, control).await
    }

    pub async fn webhook(&self, webhook: &Webhook, run: &Run, control: &Control) -> Ending {
        let build = || request::for_webhook(webhook, run).map(|request| (Route::Guarded, request));
        exchange(self.send(&webhook.host, build, control), &webhook.host, RESULT_BYTES, control).await
    }

    /// Sends once more, on a new connection, if the server closed a pooled one just as it was used.
    async fn send(
        &self,
        host: &str,
        build: impl Fn() -> Result<(Route, Request), BoxError>,
        control: &Control,
    ) -> Result<Response, Ending> {
        let failure =
            |verdict, error| Ending::with_error(verdict, format!("Could not make a request to {host}: {error}"));
        let mut pooled = true;
        loop {
            let (route, request) = build().map_err(|error| failure(Verdict::Permanent, error))?;
            if route == Route::Guarded {
                // A literal never reaches the client's resolver.
                sign::check_literal(request.url(), self.clients.policy)
                    .map_err(|address| outcome::refused(host, &NotPublic(address)))?;
            }
            let client = self.clients.get(route, request.url(), pooled).await;
            let client = client.map_err(|error| failure(Verdict::NotBegun { retry_after: 0 }, error))?;
            if control.is_called_off() {
                return Err(Ending::new(Verdict::Halted));
            }
            let sent_at = Instant::now();
            match execute(client, request, control).await {
                (Ok(response), _) => return Ok(response),
                (Err(error), _) if error.is_connect() && control.is_called_off() => {
                    return Err(Ending::new(Verdict::Halted));
                }
                (Err(error), false) if pooled && !error.is_connect() && sent_at.elapsed() < CROSSING => pooled = false,
                (Err(error), _) => return Err(outcome::of_error(host, &error)),
            }
        }
    }
}

/// Also says whether the request had a new connection.
async fn execute(client: &Client, request: Request, control: &Control) -> (reqwest::Result<Response>, bool) {
    let mut response = pin!(client.execute(request));
    let watched = poll_fn(|context| {
        DIAL.with(|dial| dial.called_off.set(control.is_called_off()));
        response.as_mut().poll(context).map(|response| (response, DIAL.with(|dial| dial.connected.get())))
    });
    DIAL.scope(Dial::default(), watched).await
}

/// Waits for the response, and reads its body until it ends or passes `longest`. A halt drops the connection.
async fn exchange(
    response: impl Future<Output = Result<Response, Ending>>,
    host: &str,
    longest: usize,
    control: &Control,
) -> Ending {
    let mut halted = pin!(control.halted());
    let mut response = tokio::select! {
        biased;
        response = response => match response {
            Ok(response) => response,
            Err(ending) => return ending,
        },
        () = &mut halted => return Ending::new(Verdict::Halted),
    };
    let mut ending = outcome::of_response(response.status(), response.headers(), clock::now);
    let mut body = Excerpt::default();
    while body.length <= longest {
        let chunk = tokio::select! {
            biased;
            chunk = response.chunk() => chunk,
            () = &mut halted => {
                (ending.verdict, ending.error) = (Verdict::Halted, None);
                break;
            }
        };
        match chunk {
            Ok(Some(chunk)) => body.push(&chunk),
            Err(error) if ending.verdict == Verdict::Succeeded && !ends_by_closing(&response, &error) => {
                ending.verdict = Verdict::Failed { retry_after: 0 };
                ending.error = Some(format!("The response from {host} broke off: {}", outcome::root_cause(&error)));
                break;
            }
            Ok(None) | Err(_) => break,
        }
    }
    Ending { result: Some(body.finish()), ..ending }
}

/// Many servers end a body of unstated length by closing the socket, with no goodbye in TLS.
fn ends_by_closing(response: &Response, error: &reqwest::Error) -> bool {
    let is_framed = [CONTENT_LENGTH, TRANSFER_ENCODING].iter().any(|name| response.headers().contains_key(name));
    let mut io_errors = outcome::causes(error).filter_map(|cause| cause.downcast_ref::<io::Error>());
    !is_framed && io_errors.any(|error| error.kind() == ErrorKind::UnexpectedEof)
}

//! The control page and the metrics.

use crate::dashboard::{self, Request, Response};
use crate::php::backend;
use crate::php::exceptions::scheduler_error;
use crate::php::settings::Settings;
use crate::php::zend::{Error, Export, Frame, Function, Result, Zval, bytes, call, function, request, response, sapi};
use crate::protocol::{Command, Reply};

pub const FUNCTIONS: &[&Function] = &[
    function!("schedule_dashboard(callable $authorize): void", serve),
    function!("schedule_metrics(): string", metrics),
];

fn serve(frame: &Frame) -> Result {
    let [authorize] = frame.args();
    // Only `true` lets in: an error message or a response object would be truthy too.
    let is_allowed = call(authorize.value, [])?.is_true();
    if is_allowed && response::has_begun() && sapi() != b"cli" {
        return Err(Error::misuse("schedule_dashboard() must be called before any output, since it sends headers"));
    }
    let Response { status, headers, body } = if is_allowed {
        let app = Settings::current().config()?.app;
        dashboard::respond(&current_request()?, &mut send, &app, backend::now())
    } else {
        dashboard::refusal()
    };
    response::send(status, &headers, body.as_bytes()).map(|()| Zval::null())
}

fn current_request() -> Result<Request> {
    let server = request::server()?;
    let variable = |name: &str| server.array().and_then(|server| server.get(name)).map(bytes);
    let [uri, https, cookies, fetch_site] =
        ["REQUEST_URI", "HTTPS", "HTTP_COOKIE", "HTTP_SEC_FETCH_SITE"].map(|name| variable(name).unwrap_or_default());
    let method = variable("REQUEST_METHOD").unwrap_or(b"GET");
    Ok(Request {
        method: method.into(),
        uri: uri.into(),
        is_https: !https.is_empty() && !https.eq_ignore_ascii_case(b"off"),
        cookies: cookies.into(),
        fetch_site: fetch_site.into(),
        body: if method == b"POST" { bytes(&request::body(dashboard::BODY_BYTES)?).into() } else { "".into() },
    })
}

fn metrics(_: &Frame) -> Result {
    dashboard::metrics(&mut send).map(|text| text.export()).map_err(scheduler_error)
}

fn send(command: Command) -> std::result::Result<Reply, String> {
    backend::send(command).map_err(|error| match error {
        Error::Throw { message, .. } => message,
        Error::Thrown | Error::Fatal => unreachable!("sending a command runs no PHP code"),
    })
}

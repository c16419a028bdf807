//! The control page and the metrics. A plain request comes in and a plain response goes out.

mod chart;
mod csrf;
mod http;
mod layout;
mod metrics;
mod operation;
mod pages;
mod paging;
mod parts;
mod route;

pub use http::{BODY_BYTES, Request, Response};
pub use metrics::metrics;

use crate::timer::Time;
use crate::view::Ask;
use csrf::Visitor;
use http::Fields;
use operation::Operation;
use route::Route;

/// An error says what failed, where, and what to do.
type Result<T> = std::result::Result<T, String>;

/// What every part of a page may need.
struct Context<'a> {
    route: &'a Route,
    now: Time,
    token: String,
}

/// For a visitor who has been let in. `app` names the scheduler.
pub fn respond(request: &Request, scheduler: &mut dyn Ask, app: &str, now: Time) -> Response {
    let route = Route::parse(&request.uri);
    let response = match request.method.as_slice() {
        b"GET" | b"HEAD" => show(request, &route, scheduler, app, now),
        b"POST" => change(request, &route, scheduler),
        _ => Ok(Response::text(405, "Use GET or POST").with("Allow", "GET, HEAD, POST")),
    };
    response.unwrap_or_else(|error| layout::trouble(&route, app, &error))
}

/// For anyone else.
pub fn refusal() -> Response {
    Response::text(403, "Forbidden")
}

fn show(request: &Request, route: &Route, scheduler: &mut dyn Ask, app: &str, now: Time) -> Result<Response> {
    let visitor = Visitor::of(request)?;
    let context = Context { route, now, token: visitor.token(scheduler)? };
    let (stats, backlog) = (scheduler.stats()?, scheduler.backlog()?);
    let page = pages::render(&context, scheduler, &stats, &backlog)?;
    Ok(visitor.remember(layout::page(&context, app, &stats, &backlog, page)))
}

fn change(request: &Request, route: &Route, scheduler: &mut dyn Ask) -> Result<Response> {
    let form = Fields::parse(&request.body);
    if !Visitor::of(request)?.has_sent(request, &form, scheduler)? {
        let advice =
            "Nothing was changed: this form is stale or from another site. Allow cookies, reload and try again.";
        return Ok(Response::text(403, advice));
    }
    let Some((operation, target)) = Operation::from_form(&form) else {
        return Ok(Response::text(400, "Nothing was changed: the form names no known operation, or no target."));
    };
    let notice = operation.perform(target, scheduler)?;
    Ok(Response::text(303, notice.text).with("Location", route.with(route::NOTICE, notice.code).href()))
}

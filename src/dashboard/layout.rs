//! The frame around every page.

use super::Context;
use super::http::Response;
use super::operation::Notice;
use super::pages::Page;
use super::route::{self, Route, View};
use crate::protocol::{Backlog, Stats};
use crate::view;
use base64::{Engine, engine::general_purpose::STANDARD};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sha2::{Digest, Sha256};
use std::sync::LazyLock;

const STYLE: &str = include_str!("assets/page.css");
const SCRIPT: &str = include_str!("assets/page.js");
const ICON: &str = include_str!("assets/icon.svg");

static ALLOWED: LazyLock<String> = LazyLock::new(|| {
    let [style, script] = [STYLE, SCRIPT].map(|asset| format!("'sha256-{}'", STANDARD.encode(Sha256::digest(asset))));
    format!("style-src {style}; script-src {script}; img-src data:; connect-src 'self'; form-action 'self'; ")
});

pub fn page(context: &Context, app: &str, stats: &Stats, backlog: &Backlog, page: Page) -> Response {
    let status = match backlog.stall {
        None => html! { span.status.succeeded { "Running" } },
        Some(_) => html! { span.status.paused { "Not firing" } },
    };
    let content = html! {
        div #alerts { @if let Some(stall) = &backlog.stall { p.alert.paused { (view::stall(stall)) } } }
        (page.content)
        footer #runtime {
            "Version " (stats.version) " · process " (stats.pid)
            " · up " (view::duration(context.now.saturating_sub(stats.started_at)))
        }
    };
    document(context.route, app, status, Page { content, ..page })
}

/// It goes on refreshing, and so recovers with the scheduler.
pub fn trouble(route: &Route, app: &str, error: &str) -> Response {
    let title = "The scheduler is unavailable";
    let content = html! { h1 { (title) } p.alert.failed #trouble { (view::escape(error)) } };
    let status = html! { span.status.failed { "Unavailable" } };
    document(route, app, status, Page { status: 503, title: title.into(), content })
}

fn document(route: &Route, app: &str, status: Markup, page: Page) -> Response {
    let tabs = [(View::Overview, "Overview"), (View::Timers, "Timers"), (View::Groups, "Groups"), (View::Runs, "Runs")];
    let current = if route.view() == View::Timer { View::Timers } else { route.view() };
    let notice = route.get(route::NOTICE).and_then(Notice::with_code);
    let document = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="robots" content="noindex";
                title { (page.title) " · Scheduler" }
                link rel="icon" href={ "data:image/svg+xml;base64," (STANDARD.encode(ICON)) };
                style { (PreEscaped(STYLE)) }
                script { (PreEscaped(SCRIPT)) }
            }
            body {
                a.skip href="#content" { "Skip to the content" }
                header {
                    a.brand href=(route.to(View::Overview).href()) { (PreEscaped(ICON)) "Scheduler" small { (app) } }
                    nav aria-label="Pages" {
                        @for (view, label) in tabs {
                            a href=(route.to(view).href()) aria-current=[(view == current).then_some("page")] { (label) }
                        }
                    }
                    div.tools {
                        div #status { (status) }
                        button #live hidden aria-pressed="true" title="Refresh every few seconds" { "Live" }
                        button #theme hidden aria-label="Switch between light and dark" { "◐" }
                    }
                }
                main #content tabindex="-1" { (page.content) }
                p #notice role="status" { @if let Some(notice) = notice { (notice.text) } }
            }
        }
    };
    Response::new(page.status, "text/html", &ALLOWED, document.into_string())
}

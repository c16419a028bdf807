//! One timer: why it waits, when it runs next, and how each attempt went.

use super::{Page, overview, runs, timers};
use crate::dashboard::operation::buttons;
use crate::dashboard::{Context, Result, paging, parts, route};
use crate::protocol::{Explanation, HistoryFilter, Reason};
use crate::timer::{Name, Run, State, limits::RESULT_BYTES};
use crate::view::{self, Ask};
use maud::{Markup, html};

/// Each may bring a whole result.
const ATTEMPTS: usize = 10;

pub fn page(context: &Context, scheduler: &mut dyn Ask) -> Result<Page> {
    let route = context.route;
    let (id, from) = (route.get(route::ID).cloned().unwrap_or_default(), route.get(route::FROM));
    let explanation = scheduler.explain(id.clone())?;
    let filter = HistoryFilter { id: Some(id.clone()), ..HistoryFilter::default() };
    let history = paging::runs(scheduler, &filter, from, ATTEMPTS)?;
    let mut attempts: Vec<&Run> = history.items.iter().collect();
    if let Some(Explanation { timer, running, .. }) = explanation.as_ref().filter(|_| from.is_none()) {
        // A timer keeps its last run when history no longer does.
        attempts.extend(timer.last_run.as_ref().filter(|_| history.items.is_empty()));
        attempts.splice(..0, running);
    }
    let content = html! {
        @match &explanation {
            Some(explanation) => (stored(context, explanation)),
            None => (absent(&id, !attempts.is_empty())),
        }
        section #attempts {
            div.heading { h2 { "Attempts" } }
            div.card {
                @if attempts.is_empty() { (parts::nothing(route, history.more.as_ref(), "None in the history.")) }
                @for (index, run) in attempts.iter().enumerate() { (attempt(context, run, index == 0)) }
            }
            (parts::pager(route, history.more.as_ref()))
        }
    };
    let is_known = explanation.is_some() || !attempts.is_empty() || route.get(route::NOTICE).is_some();
    Ok(Page { status: if is_known { 200 } else { 404 }, title: view::escape(&id), content })
}

fn absent(id: &Name, has_run: bool) -> Markup {
    html! {
        div.heading.title { h1 { (view::escape(id)) } }
        div.alert.skipped #why {
            p {
                @if has_run { "This timer has finished or was cancelled." }
                @else { "No timer has this id. It was never created, or cancelled, or finished before the history begins." }
            }
        }
    }
}

fn stored(context: &Context, Explanation { timer, now, reasons, upcoming, .. }: &Explanation) -> Markup {
    let spec = &timer.spec;
    let is_hindered =
        matches!(reasons.first(), Some(Reason::Held(_) | Reason::Retry { .. } | Reason::PreviousRun { .. }));
    let tone = if is_hindered { State::Paused } else { timer.state }.name();
    html! {
        div.heading.title {
            h1 { (view::escape(&spec.id)) }
            (parts::badge(timer.state.name()))
            (buttons(context, &spec.id, &timers::operations(timer.state, reasons.contains(&Reason::Paused))))
        }
        div class={ "alert " (tone) } #why {
            // The frame of the page tells of a stall.
            @for reason in reasons.iter().filter(|reason| !matches!(reason, Reason::Stalled(_))) {
                p { (view::reason(reason, *now)) " " (reason_link(context, reason)) }
            }
        }
        div.columns {
            section #details {
                div.heading { h2 { "Details" } }
                dl.card {
                    @for (label, value) in view::action_details(&spec.action) { dt { (label) } dd { code { (value) } } }
                    dt { "Group" } dd { (parts::group_link(context, &spec.group)) }
                    dt { "Schedule" } dd { (view::schedule(spec)) }
                    @for (label, value) in view::schedule_details(spec) { dt { (label) } dd { (value) } }
                    @if timer.failures > 0 { dt { "Failures" } dd { (view::count(timer.failures)) " in a row" } }
                    dt { "Created" } dd { (parts::moment(timer.created_at)) }
                }
            }
            section #upcoming {
                div.heading { h2 { "Next times" } }
                div.card {
                    @if upcoming.is_empty() { p.empty { "None." } } @else {
                        ol.times {
                            @for time in upcoming {
                                li { (parts::moment(*time)) span.quiet { (parts::relative(context, *time)) } }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn reason_link(context: &Context, reason: &Reason) -> Markup {
    match reason {
        Reason::Held(obstacle) => overview::obstacle_link(context, obstacle),
        Reason::GroupPaused(group) => html! { a href=(context.route.to_group(group).href()) { "See the group" } },
        _ => html! {},
    }
}

fn attempt(context: &Context, run: &Run, is_open: bool) -> Markup {
    let result = run.result.as_ref().filter(|result| !result.is_empty());
    html! {
        details id={ "run-" (run.key) } open[is_open] {
            summary {
                span { (runs::outcome(run)) }
                (parts::relative(context, run.started_at))
                span.quiet { "attempt " (run.attempt) ", " (runs::length(context, run)) }
                code.line { (runs::gist(run)) }
            }
            dl {
                dt { "Due" } dd { (parts::moment(run.due_at)) }
                dt { "Started" } dd { (view::duration(run.started_at.saturating_sub(run.due_at))) " later" }
                dt { "Run id" } dd { code { (run.id) } }
                @if let Some(status) = run.status { dt { "Status" } dd { (status) } }
                @if let Some(error) = &run.error { dt { "Error" } dd { (block(error.as_bytes())) } }
                @if let Some(result) = result { dt { "Result" } dd { (block(result)) } }
            }
        }
    }
}

fn block(text: &[u8]) -> Markup {
    html! { pre tabindex="0" { (view::excerpt(text, RESULT_BYTES, true)) } }
}

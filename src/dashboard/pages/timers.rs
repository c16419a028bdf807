//! The list of timers.

use super::{Page, ROWS, groups};
use crate::dashboard::operation::{Operation, buttons};
use crate::dashboard::paging::{self, TimerFilter};
use crate::dashboard::{Context, Result, parts, route};
use crate::protocol::{Command, GroupInfo, Reply};
use crate::timer::{Snapshot, State};
use crate::view::{self, Ask, unexpected};
use maud::{Markup, html};

pub fn page(context: &Context, scheduler: &mut dyn Ask) -> Result<Page> {
    let route = context.route;
    let filter = TimerFilter {
        prefix: super::typed(route, route::SEARCH),
        group: route.get(route::GROUP).cloned(),
        state: route.choice(route::STATE, &State::ALL, State::name),
    };
    let timers = paging::timers(scheduler, &filter, route.get(route::FROM), ROWS)?;
    let group = match filter.group.clone().map(|name| scheduler.call(Command::Group(name))).transpose()? {
        Some(Reply::Group(group)) => Some(group),
        Some(_) => return unexpected(),
        None => None,
    };
    let content = html! {
        h1 { "Timers" }
        div.toolbar {
            (parts::search(route, &[(route::SEARCH, "Id starts with"), (route::GROUP, "Group")]))
            (parts::choices(route, route::STATE, Some("All"), &State::ALL.map(State::name), filter.state.map(State::name)))
        }
        @if let Some(group) = &group { (group_summary(context, group)) }
        div.card {
            @if timers.items.is_empty() {
                (parts::nothing(route, timers.more.as_ref(), "No timer matches."))
                @if let Some(id) = &filter.prefix {
                    p.empty {
                        "A timer that has finished is no longer listed. "
                        a href=(route.to_timer(id).href()) { "Look for runs of " (view::quote(id)) }
                    }
                }
            } @else {
                table {
                    thead {
                        tr {
                            th { "Timer" } th { "State" } th { "Group" } th { "Schedule" } th { "Due" } th { "Last run" }
                            th { span.unseen { "Buttons" } }
                        }
                    }
                    tbody { @for timer in &timers.items { (row(context, timer)) } }
                }
            }
        }
        (parts::pager(route, timers.more.as_ref()))
    };
    Ok(Page::new("Timers", content))
}

fn group_summary(context: &Context, group: &GroupInfo) -> Markup {
    let limits = view::group_limits(group);
    html! {
        div.card.summary {
            p {
                "Group " b { (view::escape(&group.name)) }
                @if !limits.is_empty() { span.quiet { " · " (limits) } }
                @if let Some(action) = &group.on_failure { span.quiet { " · on failure: " (view::action(action)) } }
            }
            (groups::switch(context, group))
        }
    }
}

fn row(context: &Context, timer: &Snapshot) -> Markup {
    let spec = &timer.spec;
    html! {
        tr id=(parts::row_id("timer", &spec.id)) {
            td.lead { (parts::timer_link(context, &spec.id)) code.line { (view::action(&spec.action)) } }
            td { (parts::badge(timer.state.name())) }
            td.word { (parts::group_link(context, &spec.group)) }
            td.quiet { (view::schedule(spec)) }
            td data-label="Due" { @if let Some(due) = timer.next_at { (parts::relative(context, due)) } }
            td data-label="Last run" {
                @if let Some((outcome, end)) = timer.last_run.as_ref().and_then(|run| run.outcome.zip(run.finished_at)) {
                    span class={ "status " (outcome.name()) } title=(parts::label(outcome.name())) {
                        span.unseen { (parts::label(outcome.name())) " " } (parts::relative(context, end))
                    }
                }
            }
            td.controls { (buttons(context, &spec.id, &operations(timer.state, timer.state == State::Paused))) }
        }
    }
}

pub fn operations(state: State, is_paused: bool) -> Vec<Operation> {
    let toggle = if is_paused { Operation::Resume } else { Operation::Pause };
    match state {
        State::Running => vec![Operation::Stop, toggle, Operation::Cancel],
        State::Failed if !is_paused => vec![Operation::Retry, Operation::Cancel],
        State::Failed => vec![Operation::Retry, toggle, Operation::Cancel],
        State::Waiting | State::Paused => vec![Operation::Run, toggle, Operation::Cancel],
    }
}

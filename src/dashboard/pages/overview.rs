//! Is all well? Counts, what is held back, charts, and what comes next.

use super::{Page, groups, hosts, runs};
use crate::dashboard::paging::{self, TimerFilter};
use crate::dashboard::route::{self, View};
use crate::dashboard::{Context, Result, chart, parts};
use crate::protocol::{Backlog, Counts, HistoryFilter, Obstacle, Stats};
use crate::timer::{Name, SECOND, Snapshot, State, Window};
use crate::view::{self, Ask};
use maud::{Markup, html};

const ROWS: usize = 5;

pub fn page(context: &Context, scheduler: &mut dyn Ask, stats: &Stats, backlog: &Backlog) -> Result<Page> {
    let route = context.route;
    let window = route.choice(route::WINDOW, &Window::ALL, Window::name).unwrap_or(Window::Hour);
    let activity = scheduler.activity(window)?;
    let groups = scheduler.groups(Name::default(), ROWS)?.items;
    let waiting = TimerFilter { state: Some(State::Waiting), ..TimerFilter::default() };
    let next = paging::timers(scheduler, &waiting, Some(&paging::cursor((context.now, 0))), ROWS)?;
    let runs = paging::runs(scheduler, &HistoryFilter::default(), None, ROWS)?.items;
    let cluster = scheduler.cluster()?;
    let content = html! {
        h1.unseen { "Overview" }
        (tiles(context, stats.counts, backlog))
        (obstacles(context, backlog))
        @if let Some(cluster) = &cluster { (hosts::section(context, cluster)) }
        section #activity {
            div.heading {
                h2 { "Activity" }
                (parts::choices(route, route::WINDOW, None, &Window::ALL.map(Window::name), Some(window.name())))
            }
            (chart::charts(window, &activity))
        }
        div.columns {
            section #groups {
                div.heading { h2 { "Groups" } a href=(route.to(View::Groups).href()) { "All groups" } }
                div.card { @if groups.is_empty() { p.empty { (groups::NONE) } } @else { (groups::table(context, &groups)) } }
            }
            section #next {
                div.heading { h2 { "Up next" } a href=(route.to(View::Timers).href()) { "All timers" } }
                div.card {
                    @if stats.counts.waiting == 0 { p.empty { "No timer is waiting." } }
                    @else if next.items.is_empty() && next.more.is_none() { p.empty { "Every waiting timer is due." } }
                    @else if next.items.is_empty() { p.empty { "Many paused timers come first. Choose a group." } }
                    @else { (up_next(context, &next.items)) }
                }
            }
        }
        section #runs {
            div.heading { h2 { "Latest runs" } a href=(route.to(View::Runs).href()) { "All runs" } }
            div.card { @if runs.is_empty() { p.empty { "Nothing has run yet." } } @else { (runs::table(context, &runs)) } }
        }
    };
    Ok(Page::new("Overview", content))
}

fn tiles(context: &Context, Counts { waiting, running, paused, failed }: Counts, backlog: &Backlog) -> Markup {
    let timers = |state: State| context.route.to(View::Timers).with(route::STATE, state.name()).href();
    html! {
        div.tiles {
            @for (state, count) in State::ALL.into_iter().zip([waiting, running, paused, failed]) {
                a.card.alarming[state == State::Failed && count > 0] id=(state.name()) href=(timers(state)) {
                    span class={ "status " (state.name()) } { (parts::label(state.name())) }
                    b { (view::count(count)) }
                }
            }
            a.card #oldest href=(timers(State::Waiting)) {
                span.status { "Oldest due" }
                b { @if backlog.age() < SECOND { "On time" } @else { (view::duration(backlog.age())) } }
            }
        }
    }
}

fn obstacles(context: &Context, backlog: &Backlog) -> Markup {
    let lasting = backlog.obstacles.iter().filter(|(due, _)| backlog.now.saturating_sub(*due) >= SECOND);
    html! {
        div #backlog {
            @for (due, obstacle) in lasting.take(ROWS) {
                p.alert.paused {
                    b { "Held back for " (view::duration(backlog.now.saturating_sub(*due))) ": " }
                    (view::obstacle(obstacle, backlog.now)) ". " (obstacle_link(context, obstacle))
                }
            }
        }
    }
}

pub fn obstacle_link(context: &Context, obstacle: &Obstacle) -> Markup {
    let (route, label) = match obstacle {
        Obstacle::Lock { holder, .. } => (context.route.to_timer(holder), "See the holder"),
        Obstacle::Concurrency { group, .. } | Obstacle::Rate { group, .. } => {
            (context.route.to_group(group), "See the group")
        }
        Obstacle::Outage { .. } => (context.route.to(View::Runs), "See the errors"),
        Obstacle::Host { .. } | Obstacle::Processes { .. } => {
            (context.route.to(View::Timers).with(route::STATE, State::Running.name()), "See what is running")
        }
    };
    html! { a href=(route.href()) { (label) } }
}

fn up_next(context: &Context, timers: &[Snapshot]) -> Markup {
    html! {
        table.compact {
            thead { tr { th { "Timer" } th { "Schedule" } th.number { "Due" } } }
            tbody {
                @for timer in timers.iter().take(ROWS) {
                    tr id=(parts::row_id("timer", &timer.spec.id)) {
                        td.lead { (parts::timer_link(context, &timer.spec.id)) }
                        td.quiet.optional { (view::schedule(&timer.spec)) }
                        td.number { @if let Some(due) = timer.next_at { (parts::relative(context, due)) } }
                    }
                }
            }
        }
    }
}

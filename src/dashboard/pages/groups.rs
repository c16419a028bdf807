//! Groups, each with its switch.

use super::{Page, ROWS};
use crate::dashboard::operation::{Operation, buttons};
use crate::dashboard::{Context, Result, parts, route};
use crate::protocol::{Counts, GroupInfo};
use crate::timer::State;
use crate::view::{self, Ask};
use maud::{Markup, html};

pub const NONE: &str = "A group appears with its first timer.";

pub fn page(context: &Context, scheduler: &mut dyn Ask) -> Result<Page> {
    let route = context.route;
    let prefix = super::typed(route, route::SEARCH).unwrap_or_default();
    let mut groups = scheduler.groups(route.get(route::FROM).unwrap_or(&prefix).clone(), ROWS)?;
    groups.items.retain(|group| group.name.starts_with(&prefix));
    let more = groups.more.as_ref().filter(|name| name.starts_with(&prefix));
    let content = html! {
        h1 { "Groups" }
        div.toolbar { (parts::search(route, &[(route::SEARCH, "Name starts with")])) }
        div.card {
            @if groups.items.is_empty() {
                (parts::nothing(route, more, if prefix.is_empty() { NONE } else { "No group matches." }))
            } @else {
                (table(context, &groups.items))
            }
        }
        (parts::pager(route, more))
    };
    Ok(Page::new("Groups", content))
}

pub fn table(context: &Context, groups: &[GroupInfo]) -> Markup {
    html! {
        table.compact {
            thead {
                tr {
                    th { "Group" }
                    @for state in State::ALL { th.number { (parts::label(state.name())) } }
                    th { span.unseen { "Switch" } }
                }
            }
            tbody { @for group in groups { (row(context, group)) } }
        }
    }
}

fn row(context: &Context, group: &GroupInfo) -> Markup {
    let Counts { waiting, running, paused, failed } = group.counts;
    let (route, limits) = (context.route.to_group(&group.name), view::group_limits(group));
    html! {
        tr id=(parts::row_id("group", &group.name)) {
            td.lead {
                a.name href=(route.href()) { (view::escape(&group.name)) }
                @if !limits.is_empty() { span.quiet { " · " (limits) } }
            }
            @for (state, count) in State::ALL.into_iter().zip([waiting, running, paused, failed]) {
                @if count == 0 {
                    td.number.quiet.optional { "0" }
                } @else {
                    td.number.alarming[state == State::Failed] data-label=(parts::label(state.name())) {
                        a href=(route.with(route::STATE, state.name()).href()) { (view::count(count)) }
                    }
                }
            }
            td.toggle { (switch(context, group)) }
        }
    }
}

pub fn switch(context: &Context, group: &GroupInfo) -> Markup {
    buttons(context, &group.name, &[if group.paused { Operation::ResumeGroup } else { Operation::PauseGroup }])
}

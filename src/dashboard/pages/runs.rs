//! The history of runs.

use super::{Page, ROWS};
use crate::dashboard::{Context, Result, paging, parts, route};
use crate::protocol::HistoryFilter;
use crate::timer::{Outcome, Run};
use crate::view::{self, Ask};
use maud::{Markup, html};

const LINE_BYTES: usize = 160;

pub fn page(context: &Context, scheduler: &mut dyn Ask) -> Result<Page> {
    let route = context.route;
    let filter = HistoryFilter {
        id: super::typed(route, route::ID),
        group: route.get(route::GROUP).cloned(),
        outcome: route.choice(route::OUTCOME, &Outcome::ALL, Outcome::name),
    };
    let runs = paging::runs(scheduler, &filter, route.get(route::FROM), ROWS)?;
    let (outcomes, chosen) = (Outcome::ALL.map(Outcome::name), filter.outcome.map(Outcome::name));
    let content = html! {
        h1 { "Runs" }
        div.toolbar {
            (parts::search(route, &[(route::ID, "Whole timer id"), (route::GROUP, "Group")]))
            (parts::choices(route, route::OUTCOME, Some("All"), &outcomes, chosen))
        }
        div.card {
            @if runs.items.is_empty() {
                (parts::nothing(route, runs.more.as_ref(), "No run in the history matches."))
            } @else {
                (table(context, &runs.items))
            }
        }
        (parts::pager(route, runs.more.as_ref()))
    };
    Ok(Page::new("Runs", content))
}

pub fn table(context: &Context, runs: &[Run]) -> Markup {
    html! {
        table {
            thead {
                tr {
                    th { "Timer" } th { "Outcome" } th { "Group" } th { "Started" }
                    th.number { "Attempt" } th.number { "Took" } th { "Result" }
                }
            }
            tbody {
                @for run in runs {
                    tr id={ "run-" (run.key) } {
                        td.lead { (parts::timer_link(context, &run.timer_id)) }
                        td { (outcome(run)) }
                        td.word { (parts::group_link(context, &run.group)) }
                        td { (parts::relative(context, run.started_at)) }
                        td.number data-label="Attempt" { (run.attempt) }
                        td.number data-label="Took" { (length(context, run)) }
                        td.wide { code.line { (gist(run)) } }
                    }
                }
            }
        }
    }
}

pub fn outcome(run: &Run) -> Markup {
    parts::badge(run.outcome.map_or("running", Outcome::name))
}

pub fn length(context: &Context, run: &Run) -> String {
    view::duration(run.finished_at.unwrap_or(context.now) - run.started_at)
}

/// One line of its error, or else of its result.
pub fn gist(run: &Run) -> String {
    let text = run.error.as_ref().map(String::as_bytes).or(run.result.as_ref().map(|result| result.as_slice()));
    view::excerpt(text.unwrap_or_default(), LINE_BYTES, false)
}

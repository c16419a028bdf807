//! `list` and `show`.

use super::args::{Format, List};
use super::failure::Result;
use super::output::{self, Output};
use super::scheduler::{Scheduler, answer};
use super::table::{Table, paged};
use super::{history, json};
use crate::protocol::{Command, Explanation, HistoryFilter, Reason, Reply};
use crate::sys::clock;
use crate::timer::{Name, Run, Snapshot, State, Time, format_time};
use crate::view::{self, Ask};
use console::style;
use serde_json::json;

const SHOWN_RUNS: usize = 5;
const RESULT_BYTES: usize = 1 << 10;

/// Soonest first, fetched as they are asked for.
pub fn all(
    scheduler: &mut Scheduler,
    group: Option<Name>,
    state: Option<State>,
) -> impl Iterator<Item = Result<Snapshot>> {
    paged(move |after| {
        // Most listings end within their first page.
        let limit = if after.is_none() { 64 } else { usize::MAX };
        let reply = scheduler.call(Command::List { group: group.clone(), state, after, limit })?;
        Ok(answer!(reply, Reply::Page(page) => (page.timers, page.more)))
    })
}

pub fn list(scheduler: &mut Scheduler, List { group, state, extent }: List, out: &mut Output) -> Result {
    let table = Table::new(["ID", "GROUP", "STATE", "NEXT", "LAST", "SCHEDULE", "ACTION"]);
    extent.print(all(scheduler, group, state), (table, row), json::timer, "timers", out)
}

fn row(timer: &Snapshot) -> [String; 7] {
    let (spec, now) = (&timer.spec, clock::now());
    [
        view::escape(&spec.id),
        view::escape(&spec.group),
        output::state(timer.state),
        timer.next_at.map_or("-".into(), |next| view::relative(next, now)),
        timer.last_run.as_ref().and_then(|run| run.outcome).map_or("-".into(), output::outcome),
        view::schedule(spec),
        view::action(&spec.action),
    ]
}

pub fn show(scheduler: &mut Scheduler, id: Name, format: Format, out: &mut Output) -> Result {
    let filter = HistoryFilter { id: Some(id.clone()), ..HistoryFilter::default() };
    let runs = history::latest(scheduler, filter, None, SHOWN_RUNS).collect::<Result<Vec<_>>>()?;
    let Some(Explanation { timer, now, reasons, upcoming, running }) = scheduler.explain(id.clone())? else {
        let mut failure = scheduler.no_timer(&id);
        if let Some((outcome, run)) = runs.first().and_then(|run| Some((run.outcome?, run))) {
            let when = view::relative(run.started_at, clock::now());
            failure.message +=
                &format!(" any more; its last run was {when} ({}), see `php-scheduler history`", outcome.name());
        }
        return Err(failure);
    };
    if format.json {
        let why = |reason| json!({ "kind": kind(reason), "text": view::reason(reason, now) });
        let more = json!({
            "why": reasons.iter().map(why).collect::<Vec<_>>(),
            "upcoming": upcoming.into_iter().map(format_time).collect::<Vec<_>>(),
            "runs": running.iter().chain(&runs).map(Run::to_json).collect::<Vec<_>>(),
        });
        return json::line(&json::merged(json::timer(&timer), more), out);
    }

    out.line(format!("{}  {}", style(view::escape(&id)).bold(), output::state(timer.state)))?;
    reasons.iter().try_for_each(|reason| out.paragraph("", &view::reason(reason, now)))?;
    out.line("")?;
    out.fields(&details(&timer, &upcoming, now, out))?;
    if !runs.is_empty() {
        out.line("")?;
        let mut table = Table::new(["STARTED", "ATTEMPT", "OUTCOME", "TOOK", "RESULT"]);
        for run in &runs {
            let [attempt, outcome, took, result] = history::cells(run);
            table.push([view::relative(run.started_at, now), attempt, outcome, took, result], out)?;
        }
        table.print(out)?;
    }
    Ok(())
}

fn details(timer: &Snapshot, upcoming: &[Time], now: Time, out: &Output) -> Vec<(&'static str, String)> {
    let spec = &timer.spec;
    let mut fields = view::action_details(&spec.action);
    fields.extend([("Group", view::escape(&spec.group)), ("Schedule", view::schedule(spec))]);
    let times: Vec<_> = upcoming.iter().take(3).map(|time| out.moment(*time, now)).collect();
    fields.extend((!times.is_empty()).then(|| ("Next", times.join("\n"))));
    fields.extend(view::schedule_details(spec));
    fields.push(("Created", out.moment(timer.created_at, now)));
    fields.extend((timer.failures > 0).then(|| ("Failures", view::count(timer.failures))));
    let result = timer.last_run.as_ref().and_then(|run| run.result.as_ref()).filter(|result| !result.is_empty());
    fields.extend(result.map(|result| ("Last result", view::excerpt(result, RESULT_BYTES, true))));
    fields
}

/// For programs to tell reasons apart by.
fn kind(reason: &Reason) -> &'static str {
    use crate::protocol::Obstacle;
    match reason {
        Reason::Running { .. } => "running",
        Reason::Failed { .. } => "failed",
        Reason::Paused => "paused",
        Reason::GroupPaused(_) => "group_paused",
        Reason::PreviousRun { .. } => "previous_run",
        Reason::Held(Obstacle::Lock { .. }) => "lock",
        Reason::Held(_) => "limit",
        Reason::Retry { .. } => "retry",
        Reason::NotDue(_) => "time",
        Reason::Due(_) => "due",
        Reason::Stalled(_) => "stalled",
    }
}

//! `history`.

use super::args::History;
use super::failure::Result;
use super::json;
use super::output::{self, Output};
use super::scheduler::{Scheduler, answer};
use super::table::{Table, paged};
use crate::protocol::{Command, HistoryFilter, Reply};
use crate::sys::clock;
use crate::timer::Run;
use crate::view::{self, Ask};
use std::io::Write;
use std::time::Duration;

const LOOK_EVERY: Duration = Duration::from_millis(100);
const RESULT_BYTES: usize = 200;

/// Newest first.
pub fn latest(
    scheduler: &mut Scheduler,
    filter: HistoryFilter,
    before: Option<i64>,
    limit: usize,
) -> impl Iterator<Item = Result<Run>> {
    let runs = paged(move |cursor: Option<i64>| {
        // A page is filtered after it is read, so a rare match takes fewer calls with large ones.
        let limit = if cursor.is_none() { limit } else { usize::MAX };
        let reply = scheduler.call(Command::History { filter: filter.clone(), before: cursor.or(before), limit })?;
        Ok(answer!(reply, Reply::Runs { runs, more } => (runs, more)))
    });
    runs.take(limit)
}

pub fn history(scheduler: &mut Scheduler, options: History, out: &mut Output) -> Result {
    let filter = HistoryFilter { id: options.id, group: options.group, outcome: options.outcome };
    if options.follow {
        return follow(scheduler, filter, options.limit, options.json, out);
    }
    let runs = latest(scheduler, filter, None, options.limit);
    if options.json {
        return json::array(runs.map(|run| Ok(run?.to_json())), out);
    }
    let (mut table, now) = (Table::new(["STARTED", "TIMER", "ATTEMPT", "OUTCOME", "TOOK", "RESULT"]), clock::now());
    for run in runs {
        let run = run?;
        table.push(row(view::relative(run.started_at, now), &run), out)?;
    }
    table.finish("No runs", out)
}

/// It waits out a scheduler that is down, and never starts it again.
fn follow(scheduler: &mut Scheduler, filter: HistoryFilter, limit: usize, json: bool, out: &mut Output) -> Result {
    let start = scheduler.call(Command::Follow { filter: filter.clone(), after: None })?;
    let mut after = answer!(start, Reply::Runs { more, .. } => more);
    let mut runs = latest(scheduler, filter.clone(), after.map(|last| last + 1), limit).collect::<Result<Vec<_>>>()?;
    runs.reverse();
    scheduler.client.disconnect();
    let mut table = Table::new(["STARTED       ", "TIMER           ", "ATTEMPT", "OUTCOME    ", "TOOK   ", "RESULT"]);
    loop {
        if json {
            runs.iter().try_for_each(|run| json::line(&run.to_json(), out))?;
        } else {
            // A relative time would go stale on the screen.
            runs.iter().try_for_each(|run| table.push(row(out.clock(run.started_at, "%m-%d %H:%M:%S"), run), out))?;
            table.print(out)?;
        }
        out.flush()?;
        let seen = after;
        (runs, after) = match scheduler.client.call_if_running(Command::Follow { filter: filter.clone(), after })? {
            Some(reply) => answer!(reply, Reply::Runs { runs, more } => (runs, more)),
            None => (Vec::new(), after),
        };
        if after == seen {
            std::thread::sleep(LOOK_EVERY);
        }
    }
}

fn row(started: String, run: &Run) -> [String; 6] {
    let [attempt, outcome, took, result] = cells(run);
    [started, view::escape(&run.timer_id), attempt, outcome, took, result]
}

/// Its attempt, outcome, length and result.
pub fn cells(run: &Run) -> [String; 4] {
    let result = match (&run.error, &run.result) {
        (Some(error), _) => view::excerpt(error, RESULT_BYTES, false),
        (None, result) => {
            let status =
                run.status.filter(|status| *status != 0).map(|status| format!("{status} ")).unwrap_or_default();
            status + &result.as_ref().map(|result| view::excerpt(result, RESULT_BYTES, false)).unwrap_or_default()
        }
    };
    [
        run.attempt.to_string(),
        run.outcome.map(output::outcome).unwrap_or_default(),
        run.finished_at.map(|end| view::duration(end - run.started_at)).unwrap_or_default(),
        result,
    ]
}

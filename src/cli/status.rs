//! `status`.

use super::args::Format;
use super::failure::{Code, Result};
use super::output::{self, Output};
use super::scheduler::{Scheduler, answer};
use super::{cluster, json};
use crate::protocol::{Backlog, Command, Reply, Stats};
use crate::sys::user::User;
use crate::timer::{Outcome, SECOND, format_time};
use crate::view::{self, Ask};
use console::style;
use serde_json::json;

/// Looking starts nothing that stays, so that it can tell that a scheduler is down.
pub fn look(scheduler: &mut Scheduler) -> Result<Option<(Stats, Backlog)>> {
    let stats = match scheduler.client.call_if_running(Command::Stats)? {
        Some(reply) => answer!(reply, Reply::Stats(stats) => *stats),
        None if scheduler.client.config().autostart || !scheduler.exists() => return Ok(None),
        None => scheduler.stats()?,
    };
    Ok(Some((stats, running(scheduler).backlog()?)))
}

fn running(scheduler: &mut Scheduler) -> impl Ask {
    |command| {
        let reply = scheduler.client.call_if_running(command).map_err(|error| error.to_string())?;
        reply.ok_or_else(|| "The scheduler has just ended".to_string())
    }
}

pub fn status(scheduler: &mut Scheduler, format: Format, out: &mut Output) -> Result {
    let seen = look(scheduler)?;
    let shared = if seen.is_some() { running(scheduler).cluster()? } else { None };
    let is_running = seen.as_ref().is_some_and(|(_, backlog)| backlog.stall.is_none());
    let address = &scheduler.address;
    let (user, folder) = (User::with_uid(address.uid).name, address.path().display().to_string());
    if format.json {
        let basics = json!({ "isRunning": is_running, "app": address.app, "user": user, "folder": folder });
        let basics = json::merged(basics, shared.as_ref().map(cluster::figures).unwrap_or_default());
        json::line(&json::merged(basics, seen.as_ref().map(figures).unwrap_or_default()), out)?;
    } else {
        let mut fields = vec![("Scheduler", format!("{} of {user}, in {}", address.app, view::escape(folder)))];
        let down = style("not running").red();
        match &seen {
            Some((stats, backlog)) => fields.extend(describe(stats, backlog)),
            None if scheduler.exists() => {
                fields.push(("Runtime", format!("{down}; the next call, or `php-scheduler serve`, starts it")))
            }
            None => fields.push((
                "Runtime",
                format!("{down}; no timer has been scheduled here (`php-scheduler doctor` finds other schedulers)"),
            )),
        }
        if let Some((shared, (_, backlog))) = shared.as_ref().zip(seen.as_ref()) {
            fields.extend(cluster::fields(shared, backlog.now));
        }
        out.fields(&fields)?;
    }
    if is_running { Ok(()) } else { Err(Code::Unavailable.because("")) }
}

fn describe(stats: &Stats, backlog: &Backlog) -> Vec<(&'static str, String)> {
    let runtime = match &backlog.stall {
        Some(stall) => style(view::stall(stall)).red().to_string(),
        None => {
            let uptime = view::duration(backlog.now - stats.started_at);
            format!("{} for {uptime}, as process {}, version {}", style("running").green(), stats.pid, stats.version)
        }
    };
    let outcomes = Outcome::ALL.into_iter().zip(stats.outcomes).filter(|(_, count)| *count > 0);
    let runs: Vec<_> =
        outcomes.map(|(outcome, count)| format!("{} {}", view::count(count), output::outcome(outcome))).collect();
    let mut fields = vec![
        ("Runtime", runtime),
        ("Timers", output::counts(stats.counts)),
        ("Runs", if runs.is_empty() { "none yet".into() } else { runs.join(", ") }),
        (
            "Backlog",
            match backlog.age() {
                ..SECOND => "none".into(),
                age => style(format!("the oldest due timer has waited {}", view::duration(age))).yellow().to_string(),
            },
        ),
    ];
    fields.extend(backlog.obstacles.iter().map(|(_, obstacle)| ("Held by", view::obstacle(obstacle, backlog.now))));
    fields
}

fn figures((stats, backlog): &(Stats, Backlog)) -> serde_json::Value {
    let runs = Outcome::ALL.into_iter().zip(stats.outcomes).map(|(outcome, count)| (outcome.name(), count));
    let obstacles = backlog.obstacles.iter().map(|(_, obstacle)| view::obstacle(obstacle, backlog.now));
    let figures = json!({
        "pid": stats.pid,
        "version": stats.version,
        "startedAt": format_time(stats.started_at),
        "runs": runs.collect::<serde_json::Value>(),
        "backlogSeconds": json::seconds(backlog.age()),
        "heldBy": obstacles.collect::<Vec<_>>(),
        "problem": backlog.stall.as_ref().map(view::stall),
    });
    json::merged(figures, json::counts(stats.counts))
}

//! The commands that steer timers and the runtime.

use super::failure::{Code, Result};
use super::output::{self, Output};
use super::scheduler::{Scheduler, answer};
use crate::protocol::{Command, Reply};
use crate::timer::{Name, State};
use crate::view::{self, Ask};
use std::io::Write;

/// An id that is not there does not keep the rest from being served.
pub fn each(
    scheduler: &mut Scheduler,
    ids: Vec<Name>,
    done: &str,
    command: fn(Name) -> Command,
    out: &mut Output,
) -> Result {
    let mut result = Ok(());
    for id in ids {
        if answer!(scheduler.call(command(id.clone()))?, Reply::Found(found) => found) {
            out.line(format!("{done} {}", view::quote(&id)))?;
            continue;
        }
        out.flush()?;
        output::report(&match scheduler.explain(id.clone())? {
            Some(_) => Code::No.because(format!("The timer {} is not running", view::quote(&id))),
            None => scheduler.no_timer(&id),
        });
        result = Err(Code::No.because(""));
    }
    result
}

/// One that fails again goes back to its place in the listing, which has been passed, so each is triggered once.
pub fn trigger_failed(scheduler: &mut Scheduler, group: Option<Name>, out: &mut Output) -> Result {
    let (mut after, mut triggered) = (None, 0);
    loop {
        let list = Command::List { group: group.clone(), state: Some(State::Failed), after, limit: usize::MAX };
        let page = answer!(scheduler.call(list)?, Reply::Page(page) => page);
        let count = page.timers.len();
        for (position, timer) in (1..).zip(page.timers) {
            let reply = scheduler.client.call(Command::Trigger(timer.spec.id), position == count, None)?;
            triggered += u64::from(reply == Reply::Found(true));
        }
        after = page.more;
        if after.is_none() {
            return out.line(format!("Triggered {}", view::plural(triggered, "failed timer")));
        }
    }
}

/// Silent when there was nothing to do and no one is watching, since cron mails any output.
pub fn run_due(scheduler: &mut Scheduler, out: &mut Output) -> Result {
    let runs =
        if scheduler.exists() { answer!(scheduler.call(Command::RunDue)?, Reply::Count(runs) => runs) } else { 0 };
    if runs == 0 && out.columns.is_none() {
        Ok(())
    } else {
        out.line(format!("Finished {}", view::plural(runs, "run")))
    }
}

pub fn shutdown(scheduler: &mut Scheduler, out: &mut Output) -> Result {
    let was_running = scheduler.client.shutdown(true)?;
    out.line(if was_running {
        "The scheduler has ended; its timers stay stored"
    } else {
        "The scheduler was not running"
    })
}

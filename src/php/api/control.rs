//! The functions that act on a timer, or on the runtime.

use super::{fake, group};
use crate::php::backend::{self, answer};
use crate::php::exceptions::scheduler_error;
use crate::php::serving::{Serving, Source};
use crate::php::settings::{self, Settings};
use crate::php::zend::{Export, Frame, Function, Result, function};
use crate::php::{batch, convert, serving, simulation};
use crate::protocol::{Command, Reply};
use crate::timer::Name;

pub const FUNCTIONS: &[&Function] = &[
    function!("schedule_cancel(string $id): bool", |frame| {
        let [id] = frame.args();
        Ok(batch::cancel(convert::name(id)?, frame.is_result_used())?.export())
    }),
    function!("schedule_pause(string $id): bool", |frame| control(frame, "pause a timer", Command::Pause)),
    function!("schedule_resume(string $id): bool", |frame| control(frame, "resume a timer", Command::Resume)),
    function!("schedule_trigger(string $id): bool", |frame| control(frame, "trigger a timer", Command::Trigger)),
    function!("schedule_stop(string $id): bool", |frame| control(frame, "stop a run", Command::Stop)),
    function!(r"schedule_group(string $name): Scheduler\Group", group::open),
    function!("schedule_run_due(): int", run_due),
    function!("schedule_shutdown(): bool", shutdown),
];

fn control(frame: &Frame, what: &str, command: fn(Name) -> Command) -> Result {
    let [id] = frame.args();
    let command = command(convert::name(id)?);
    batch::refuse(what)?;
    Ok(answer!(backend::send(command)?, Reply::Found(found) => found.export()))
}

/// Whether the scheduler is waiting for this very script.
fn is_inside_run() -> bool {
    let settings = Settings::current();
    // A long-lived server may have answered its verified request long ago, which only the runtime knows.
    let goes_on = |serving: Serving| {
        serving.source == Source::Verified
            && serving.settings.is_same_scheduler(&settings)
            && matches!(backend::send(Command::Heartbeat(serving.run.key)), Ok(Reply::Found(true)))
    };
    serving::caller(&settings).is_some() || serving::get().map_or_else(settings::is_job, goes_on)
}

fn run_due(_: &Frame) -> Result {
    batch::refuse("run timers")?;
    if let Some(simulation) = simulation::active() {
        return Ok((fake::advance(&simulation, 0, None)?.len() as u64).export());
    }
    if is_inside_run() {
        return Err(scheduler_error("Cannot call schedule_run_due() inside a run, since it would wait for itself"));
    }
    Ok(answer!(backend::send(Command::RunDue)?, Reply::Count(runs) => runs.export()))
}

fn shutdown(_: &Frame) -> Result {
    batch::refuse("shut down")?;
    if backend::is_fake() {
        return Ok(false.export());
    }
    let wait = !is_inside_run();
    Ok(backend::with_client(&Settings::current(), |client| client.shutdown(wait).map_err(scheduler_error))?.export())
}

//! `Scheduler\Timer` and `Scheduler\Run`: what a timer was like when someone looked.

use super::actions;
use crate::php::convert::time;
use crate::php::zend::{Class, Enum, Export, Function, Kind, Result, Zval, function};
use crate::timer::{Cadence, Outcome, Run, Snapshot, State, Time};

pub static STATE: Enum<State> = Enum::new(
    r"Scheduler\State",
    &[
        (State::Waiting, c"Waiting", "waiting"),
        (State::Running, c"Running", "running"),
        (State::Paused, c"Paused", "paused"),
        (State::Failed, c"Failed", "failed"),
    ],
);

pub static OUTCOME: Enum<Outcome> = Enum::new(
    r"Scheduler\Outcome",
    &[
        (Outcome::Succeeded, c"Succeeded", "succeeded"),
        (Outcome::Failed, c"Failed", "failed"),
        (Outcome::TimedOut, c"TimedOut", "timed_out"),
        (Outcome::Stopped, c"Stopped", "stopped"),
        (Outcome::Interrupted, c"Interrupted", "interrupted"),
        (Outcome::Skipped, c"Skipped", "skipped"),
    ],
);

/// For the classes that only the extension makes objects of.
pub const NO_CONSTRUCTOR: &Function = function!("private __construct()", |_| Ok(Zval::null()));

pub static TIMER: Class = Class::new(r"Scheduler\Timer", Kind::Plain).methods(&[NO_CONSTRUCTOR]).properties(&[
    "string $id",
    "string $group",
    r"Scheduler\State $state",
    r"Scheduler\Action $action",
    "?DateTimeImmutable $nextAt",
    "?float $interval",
    "?string $cron",
    "?string $timezone",
    "?string $lock",
    "int $failures",
    r"?Scheduler\Run $lastRun",
    "DateTimeImmutable $createdAt",
]);

pub static RUN: Class = Class::new(r"Scheduler\Run", Kind::Plain).methods(&[NO_CONSTRUCTOR]).properties(&[
    "string $id",
    "string $timerId",
    "string $group",
    "int $attempt",
    "DateTimeImmutable $dueAt",
    "DateTimeImmutable $startedAt",
    "?DateTimeImmutable $finishedAt",
    r"?Scheduler\Outcome $outcome",
    "?int $status",
    "?string $result",
    "?string $error",
]);

fn date(time: Option<Time>, zone: &Zval) -> Result {
    time.map_or(Ok(Zval::null()), |time| time::date(time, zone))
}

pub fn timer(timer: &Snapshot) -> Result {
    let (spec, zone) = (&timer.spec, time::default_zone()?);
    let (interval, cron) = match spec.repeat().map(|repeat| &repeat.cadence) {
        Some(Cadence::Every(interval)) => (Some(time::seconds(*interval)), None),
        Some(Cadence::Cron { cron, .. }) => (None, Some(cron)),
        None => (None, None),
    };
    TIMER.object([
        spec.id.export(),
        spec.group.export(),
        STATE.export(timer.state),
        actions::export(&spec.action)?,
        date(timer.next_at, &zone)?,
        interval.export(),
        cron.map(|cron| &cron.expression).export(),
        cron.map(|cron| cron.zone.name()).export(),
        spec.lock.as_ref().export(),
        timer.failures.export(),
        timer.last_run.as_ref().map_or(Ok(Zval::null()), run)?,
        time::date(timer.created_at, &zone)?,
    ])
}

pub fn run(run: &Run) -> Result {
    let zone = time::default_zone()?;
    RUN.object([
        run.id.to_string().export(),
        run.timer_id.export(),
        run.group.export(),
        run.attempt.export(),
        time::date(run.due_at, &zone)?,
        time::date(run.started_at, &zone)?,
        date(run.finished_at, &zone)?,
        run.outcome.map(|outcome| OUTCOME.export(outcome)).unwrap_or_default(),
        run.status.export(),
        run.result.as_ref().export(),
        run.error.as_ref().export(),
    ])
}

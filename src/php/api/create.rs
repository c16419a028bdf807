//! The functions that create timers.

use super::{actions, retry};
use crate::php::convert::{self, time};
use crate::php::zend::{Arg, Enum, Export, Frame, Function, Result, function};
use crate::php::{backend, batch, ids};
use crate::protocol::Change;
use crate::timer::{Action, Cadence, DEFAULT_GROUP, Missed, Overlap, Plan, Repeat, Spec};

pub static OVERLAP: Enum<Overlap> = Enum::new(
    r"Scheduler\Overlap",
    &[(Overlap::Skip, c"Skip", "skip"), (Overlap::Wait, c"Wait", "wait"), (Overlap::Allow, c"Allow", "allow")],
);
pub static MISSED: Enum<Missed> = Enum::new(
    r"Scheduler\Missed",
    &[
        (Missed::RunOnce, c"RunOnce", "run_once"),
        (Missed::RunAll, c"RunAll", "run_all"),
        (Missed::Skip, c"Skip", "skip"),
    ],
);

/// A signature with the six parameters that all four have after their first, and the six that recurring ones add.
macro_rules! creating {
    ($first:literal, recurring $(, $last:literal)?) => {
        creating!(
            $first,
            r"DateTimeInterface|string|int|float|null $start = null, DateTimeInterface|string|int|float|null $until = null,
            ?int $times = null, Scheduler\Overlap $overlap = Scheduler\Overlap::Skip,
            Scheduler\Missed $missed = Scheduler\Missed::RunOnce, DateInterval|string|int|float $jitter = 0,"
            $(, $last)?
        )
    };
    ($first:literal, $($rest:literal),*) => {
        concat!(
            $first,
            r", Scheduler\Action|string $url, ?string $id = null, ?string $group = null, ?Scheduler\Retry $retry = null,
            DateInterval|string|int|float|null $timeout = null, ?string $lock = null,",
            $($rest,)*
            "): string"
        )
    };
}

pub const FUNCTIONS: &[&Function] = &[
    function!(creating!("schedule_at(DateTimeInterface|string|int|float $time", "bool $replace = true"), at),
    function!(creating!("schedule_in(DateInterval|string|int|float $delay", "bool $replace = true"), after),
    function!(creating!("schedule_every(DateInterval|string|int|float $interval", recurring), every),
    function!(
        creating!("schedule_cron(string $expression", recurring, "DateTimeZone|string|null $timezone = null"),
        cron
    ),
    function!("schedule_batch(callable $work): mixed", |frame| batch::run(frame.args::<1>()[0].value, None)),
];

fn at(frame: &Frame) -> Result {
    let [time, .., replace] = frame.args::<8>();
    create(frame, Plan::At(time::due(time, backend::now())?), replace.value.is_true())
}

fn after(frame: &Frame) -> Result {
    let ([delay, .., replace], now) = (frame.args::<8>(), backend::now());
    create(frame, Plan::In { at: now + time::delay(delay, now)? }, replace.value.is_true())
}

fn every(frame: &Frame) -> Result {
    let [interval] = frame.args();
    repeat(frame, Cadence::Every(time::interval(interval, "schedule_cron()")?))
}

fn cron(frame: &Frame) -> Result {
    let [expression, .., zone] = frame.args::<14>();
    let cron = time::cron(expression, &time::zone(zone)?)?;
    repeat(frame, Cadence::Cron { cron, implicit_zone: zone.given().is_none() })
}

fn repeat(frame: &Frame, cadence: Cadence) -> Result {
    let ([.., start, until, times, overlap, missed, jitter], now) = (frame.args::<13>(), backend::now());
    let usual = Repeat::new(cadence);
    let repeat = Repeat {
        start: start.optional(|start| time::bound(start, now))?,
        until: until.optional(|until| time::bound(until, now))?,
        times: times.optional(convert::count)?,
        overlap: OVERLAP.import(overlap.value).unwrap_or(usual.overlap),
        missed: MISSED.import(missed.value).unwrap_or(usual.missed),
        jitter: time::span(jitter)?,
        ..usual
    };
    if repeat.start.as_ref().zip(repeat.until.as_ref()).is_some_and(|(start, until)| until.at < start.at) {
        return Err(until.invalid("must not be before argument #8 ($start)"));
    }
    create(frame, Plan::Repeat(Box::new(repeat)), true)
}

fn create(frame: &Frame, plan: Plan, replace: bool) -> Result {
    let [_, url, id, group, retry, timeout, lock]: [Arg; 7] = frame.args();
    let (action, named) = (actions::import(url)?, id.optional(convert::name)?);
    let syncing = batch::syncing();
    let group = group.optional(convert::name)?.or_else(|| syncing.clone()).unwrap_or_else(|| DEFAULT_GROUP.into());
    let is_made_up = named.is_none() && !matches!(plan, Plan::Repeat(_));
    let id = match (named, &plan) {
        (Some(id), _) => id,
        (None, Plan::Repeat(_)) if matches!(*action, Action::Command(_)) && syncing.as_ref() != Some(&group) => {
            return Err(id.invalid(
                "must be given for a recurring Scheduler\\Command outside Group::sync(), since a deploy changes its paths",
            ));
        }
        (None, Plan::Repeat(repeat)) => Spec::derived_id(&group, &repeat.cadence, &action),
        (None, _) => ids::generate()?,
    };
    let (retry, timeout) = (retry.optional(retry::import)?, timeout.optional(time::span)?);
    let spec = Spec { id, group, action, plan, retry, timeout, lock: lock.optional(convert::name)? };
    let id = spec.id.export();
    batch::put(if is_made_up { Change::Add(spec) } else { Change::Put { spec, replace } }).map(|()| id)
}

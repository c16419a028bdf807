//! `Scheduler\Group`, which is nothing but a name.

use super::{actions, inspect, records};
use crate::php::backend::{self, answer};
use crate::php::zend::{Class, Error, Export, Frame, Kind, Result, Zval, bytes, function, map};
use crate::php::{batch, convert};
use crate::protocol::{Command, GroupChange, GroupInfo, Reply};
use crate::timer::{Name, check};
use std::sync::Arc;

pub static GROUP: Class = Class::new(r"Scheduler\Group", Kind::Plain).properties(&["string $name"]).methods(&[
    records::NO_CONSTRUCTOR,
    function!("pause(): void", |frame| change(frame, GroupChange::Pause)),
    function!("resume(): void", |frame| change(frame, GroupChange::Resume)),
    function!("isPaused(): bool", |frame| Ok(info(frame)?.paused.export())),
    function!("stats(): array", stats),
    function!("clear(): int", clear),
    function!("limit(?int $concurrency = null, ?float $perSecond = null): void", limit),
    function!(r"onFailure(Scheduler\Action|string|null $action): void", on_failure),
    function!("sync(callable $declare): void", |frame| {
        let [declare] = frame.args();
        batch::run(declare.value, Some(name(frame)?)).map(|_| Zval::null())
    }),
]);

pub fn open(frame: &Frame) -> Result {
    let [name] = frame.args();
    GROUP.object([convert::name(name)?.export()])
}

/// Checked again, since `unserialize()` can make a group with any name.
fn name(frame: &Frame) -> Result<Name> {
    let [name] = GROUP.read(frame.this())?;
    check::name(bytes(&name)).map_err(|problem| Error::misuse(format!(r"Scheduler\Group::$name {problem}")))
}

fn change(frame: &Frame, change: GroupChange) -> Result {
    batch::refuse("change a group")?;
    backend::send(Command::ChangeGroup(name(frame)?, change)).map(|_| Zval::null())
}

fn info(frame: &Frame) -> Result<Box<GroupInfo>> {
    Ok(answer!(backend::send(Command::Group(name(frame)?))?, Reply::Group(info) => info))
}

fn stats(frame: &Frame) -> Result {
    let info = info(frame)?;
    let limits = [("concurrency", info.concurrency.export()), ("per_second", info.per_second.export())];
    Ok(map(inspect::counts(info.counts).chain(limits)))
}

fn clear(frame: &Frame) -> Result {
    batch::refuse("clear a group")?;
    Ok(answer!(backend::send(Command::Clear(name(frame)?))?, Reply::Count(timers) => timers.export()))
}

fn limit(frame: &Frame) -> Result {
    let [concurrency, rate] = frame.args();
    let concurrency = concurrency.optional(convert::count)?;
    let per_second = rate.check(rate.value.double().map(check::rate).transpose())?;
    change(frame, GroupChange::Limit { concurrency, per_second })
}

fn on_failure(frame: &Frame) -> Result {
    let [arg] = frame.args();
    let action = arg.optional(actions::import)?.map(Arc::unwrap_or_clone);
    change(frame, GroupChange::OnFailure(arg.check(action.map(check::failure_handler).transpose())?))
}

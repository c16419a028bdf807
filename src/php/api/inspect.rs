//! The functions that only look.

use super::{list, records};
use crate::php::backend::{self, answer};
use crate::php::convert::{self, time};
use crate::php::zend::{self, Export, Frame, Function, Result, Zval, function, map};
use crate::protocol::{Command, Counts, HistoryFilter, Reply};
use crate::timer::{Outcome, State};

const MOST_OCCURRENCES: u64 = 100_000;

pub const FUNCTIONS: &[&Function] = &[
    function!(r"schedule_get(string $id): ?Scheduler\Timer", get),
    function!(r"schedule_list(?string $group = null, ?Scheduler\State $state = null): Iterator", list::open),
    function!(
        r"schedule_history(?string $id = null, ?string $group = null, ?Scheduler\Outcome $outcome = null,
            int $limit = 100): array",
        history,
    ),
    function!("schedule_stats(): array", stats),
    function!(
        "schedule_preview(string $expression, int $count = 5, DateTimeInterface|string|int|float|null $after = null,
            DateTimeZone|string|null $timezone = null): array",
        preview,
    ),
];

fn get(frame: &Frame) -> Result {
    let [id] = frame.args();
    let timer = answer!(backend::send(Command::Get(convert::name(id)?))?, Reply::Timer(timer) => timer);
    timer.as_deref().map_or(Ok(Zval::null()), records::timer)
}

fn history(frame: &Frame) -> Result {
    let [id, group, outcome, limit] = frame.args();
    let filter = HistoryFilter {
        id: id.optional(convert::name)?,
        group: group.optional(convert::name)?,
        outcome: records::OUTCOME.import(outcome.value),
    };
    let (wanted, mut found, mut before) = (convert::count(limit)? as usize, Vec::new(), None);
    loop {
        let command = Command::History { filter: filter.clone(), before, limit: wanted - found.len() };
        let (runs, more) = answer!(backend::send(command)?, Reply::Runs { runs, more } => (runs, more));
        for run in &runs {
            found.push(records::run(run)?);
        }
        if more.is_none() || found.len() >= wanted {
            return Ok(zend::list(found));
        }
        before = more;
    }
}

pub fn counts(Counts { waiting, running, paused, failed }: Counts) -> impl Iterator<Item = (&'static str, Zval)> {
    State::ALL.map(State::name).into_iter().zip([waiting, running, paused, failed].map(Export::export))
}

fn stats(_: &Frame) -> Result {
    let stats = answer!(backend::send(Command::Stats)?, Reply::Stats(stats) => stats);
    let runs = map(Outcome::ALL.map(Outcome::name).into_iter().zip(stats.outcomes.map(Export::export)));
    let rest =
        [("runs", runs), ("version", stats.version.export()), ("started_at", time::seconds(stats.started_at).export())];
    Ok(map([("pid", i64::from(stats.pid).export())].into_iter().chain(counts(stats.counts)).chain(rest)))
}

fn preview(frame: &Frame) -> Result {
    let ([expression, count, after, zone], now) = (frame.args(), backend::now());
    let zone = time::zone(zone)?;
    let (cron, wanted) = (time::cron(expression, &zone)?, convert::count(count)?);
    if wanted > MOST_OCCURRENCES {
        return Err(count.invalid(format!("must be at most {MOST_OCCURRENCES}")));
    }
    let after = after.optional(|after| time::bound(after, now))?.map_or(now, |after| after.at);
    let dates = cron.after(after).take(wanted as usize).map(|time| time::date(time, &zone));
    Ok(zend::list(dates.collect::<Result<Vec<_>>>()?))
}

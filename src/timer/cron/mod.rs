//! Cron expressions in a time zone. croner finds wall-clock times; which instants those are is decided here.

mod syntax;
#[cfg(test)]
mod tests;

use super::{SECOND, Time, limits::LAST_TIME};
use jiff::tz::{Offset, TimeZone, TimeZoneDatabase};
use jiff::{SignedDuration, Timestamp, civil};
use serde::{Deserialize, Serialize};
use syntax::Pattern;

/// Whole seconds since 1970 began: in UTC for an instant, on the wall for a reading of the clock.
type Seconds = i64;

const EPOCH: civil::DateTime = civil::date(1970, 1, 1).at(0, 0, 0, 0);
/// The calendar repeats every 400 years, weekdays included.
const CYCLE: Seconds = 146_097 * 86_400;
/// The year 2100, when each zone follows its present rule and nothing else.
const SETTLED: Time = 4_102_444_800 * SECOND;
/// Ends the search for a time that the clock always skips. The rarest dates are 40 years apart.
const MOST_CLOCK_CHANGES: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Zone {
    Named(String),
    /// Seconds east of UTC, under the name that PHP gives it: `+02:00`, `EDT`.
    Fixed {
        name: String,
        offset: i32,
    },
}

impl Zone {
    pub fn name(&self) -> &str {
        let (Self::Named(name) | Self::Fixed { name, .. }) = self;
        name
    }

    /// `None` for a zone that neither the system nor the bundled database knows.
    pub fn rules(&self) -> Option<TimeZone> {
        match self {
            Self::Named(name) => TimeZone::get(name).or_else(|_| TimeZoneDatabase::bundled().get(name)).ok(),
            Self::Fixed { offset, .. } => Offset::from_seconds(*offset).ok().map(TimeZone::fixed),
        }
    }
}

/// An expression that is known to be valid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cron {
    /// With single spaces, names in upper case and `@daily` in lower case.
    /// A `+` before the day of the week means that both day fields must match.
    pub expression: String,
    pub zone: Zone,
}

impl Cron {
    /// The error names the cause, and completes "Argument #1 ($expression) ".
    pub fn parse(expression: &str, zone: Zone) -> Result<Self, String> {
        let expression = syntax::tidy(expression)?;
        let pattern = Pattern::parse(&expression)?;
        let name = zone.name();
        let rules = zone.rules().ok_or_else(|| format!("cannot be used in the unknown time zone \"{name}\""))?;
        // Every kind of year occurs between here and the end of croner's calendar, which keeps a vain search short.
        if pattern.times.find_next_occurrence(&civil::date(4970, 1, 1).at(0, 0, 0, 0), true).is_err() {
            return Err("never matches: none of its months has such a day".into());
        }
        if (Schedule { pattern, rules }).after(SETTLED).is_none() {
            return Err(format!("never matches: the clock in {name} skips all of its times"));
        }
        Ok(Self { expression, zone })
    }

    /// The occurrences strictly after `time`.
    pub fn after(&self, time: Time) -> impl Iterator<Item = Time> + use<> {
        let parts = Pattern::parse(&self.expression).ok().zip(self.zone.rules());
        let schedule = parts.map(|(pattern, rules)| Schedule { pattern, rules });
        let mut last = time;
        std::iter::from_fn(move || {
            last = schedule.as_ref()?.after(last)?;
            Some(last)
        })
    }
}

struct Schedule {
    pattern: Pattern,
    rules: TimeZone,
}

impl Schedule {
    fn after(&self, time: Time) -> Option<Time> {
        let now = time.div_euclid(SECOND);
        let next = if self.pattern.is_fixed { self.first_reaching(now) } else { self.first_showing(now) }?;
        next.checked_mul(SECOND).filter(|next| *next <= LAST_TIME)
    }

    /// A fixed time is due when the clock first reaches or passes it, so a change neither drops nor doubles it.
    fn first_reaching(&self, now: Seconds) -> Option<Seconds> {
        let last_change = self.rules.preceding(timestamp(now + 1)).next();
        let before_change = last_change.map(|change| change.timestamp().as_second() - 1).filter(|before| *before < now);
        let highest = before_change.into_iter().chain([now]).map(|instant| instant + self.offset(instant)).max()?;
        let reading = self.reading_from(highest + 1)?;
        self.periods(now + 1).find_map(|(start, end, offset)| Some(start.max(reading - offset)).filter(|at| *at < end))
    }

    /// Any other expression is due whenever the clock shows a match.
    fn first_showing(&self, now: Seconds) -> Option<Seconds> {
        self.periods(now + 1)
            .find_map(|(start, end, offset)| Some(self.reading_from(start + offset)? - offset).filter(|at| *at < end))
    }

    /// The stretches of time between clock changes: start, end and offset.
    fn periods(&self, from: Seconds) -> impl Iterator<Item = (Seconds, Seconds, Seconds)> {
        let changes = self.rules.following(timestamp(from)).map(|change| change.timestamp().as_second());
        let ends = changes.chain([Seconds::MAX]).take(MOST_CLOCK_CHANGES);
        ends.scan(from, |next, end| {
            let start = std::mem::replace(next, end);
            Some((start, end, self.offset(start)))
        })
    }

    fn offset(&self, instant: Seconds) -> Seconds {
        self.rules.to_offset(timestamp(instant)).seconds().into()
    }

    /// The first matching reading from `reading` on. croner stops at the year 5000, so it searches an earlier cycle.
    fn reading_from(&self, reading: Seconds) -> Option<Seconds> {
        let within = reading.rem_euclid(CYCLE);
        let start = EPOCH.checked_add(SignedDuration::from_secs(within)).ok()?;
        let found = self.pattern.times.find_next_occurrence(&start, true).ok()?;
        Some(reading - within + found.duration_since(EPOCH).as_secs())
    }
}

fn timestamp(instant: Seconds) -> Timestamp {
    Timestamp::from_second(instant).unwrap_or(if instant < 0 { Timestamp::MIN } else { Timestamp::MAX })
}

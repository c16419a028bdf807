//! When a recurring timer's occurrences are.

use super::{Cron, Span, Time, limits::LAST_TIME};
use bstr::BString;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repeat {
    pub cadence: Cadence,
    pub start: Option<Bound>,
    pub until: Option<Bound>,
    pub times: Option<u64>,
    pub overlap: Overlap,
    pub missed: Missed,
    pub jitter: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cadence {
    Every(Span),
    /// `implicit_zone`: the zone is PHP's default at creation, not the caller's choice.
    Cron {
        cron: Cron,
        implicit_zone: bool,
    },
}

/// A `start` or `until`. Text such as `tomorrow` is kept, since it means another time on each declaration.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bound {
    pub at: Time,
    pub text: Option<BString>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Overlap {
    Skip,
    Wait,
    Allow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Missed {
    RunOnce,
    RunAll,
    Skip,
}

impl Overlap {
    pub const ALL: [Self; 3] = [Self::Skip, Self::Wait, Self::Allow];

    pub fn name(self) -> &'static str {
        ["skip", "wait", "allow"][self as usize]
    }
}

impl Missed {
    pub const ALL: [Self; 3] = [Self::RunOnce, Self::RunAll, Self::Skip];

    pub fn name(self) -> &'static str {
        ["run_once", "run_all", "skip"][self as usize]
    }
}

impl Cadence {
    /// The occurrence after the one planned for `planned`.
    pub fn following(&self, planned: Time) -> Option<Time> {
        match self {
            Self::Every(interval) => planned.checked_add(*interval),
            Self::Cron { cron, .. } => cron.after(planned).next(),
        }
        .filter(|time| *time <= LAST_TIME)
    }

    /// The last occurrence from `planned` up to `limit`, or `planned` itself.
    pub fn latest(&self, planned: Time, limit: Time) -> Time {
        if let Self::Every(interval) = self {
            return planned + (limit - planned).max(0) / interval * interval;
        }
        // Bisecting takes a few dozen steps, however many occurrences have passed.
        let (mut found, mut high) = (planned, limit);
        while self.following(found).is_some_and(|next| next <= high) {
            let middle = found + (high - found) / 2;
            match self.following(middle).filter(|next| *next <= high) {
                Some(next) => found = next,
                None => high = middle,
            }
        }
        found
    }

    fn same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Cron { cron: ours, implicit_zone: true }, Self::Cron { cron: theirs, implicit_zone: true }) => {
                ours.expression == theirs.expression
            }
            _ => self == other,
        }
    }
}

impl Repeat {
    pub fn new(cadence: Cadence) -> Self {
        let (overlap, missed) = (Overlap::Skip, Missed::RunOnce);
        Self { cadence, start: None, until: None, times: None, overlap, missed, jitter: 0 }
    }

    /// The first occurrence of a timer declared at `now`. A past `start` sets the phase; nothing before now is owed.
    pub fn first(&self, now: Time) -> Option<Time> {
        match (&self.cadence, self.start.as_ref().map(|start| start.at)) {
            (Cadence::Every(_), Some(start)) if start >= now => Some(start),
            (Cadence::Every(_), Some(start)) => {
                // A start of "now" has passed by the time that it arrives here.
                let latest = self.cadence.latest(start, now);
                if now - start <= Self::GRACE { Some(latest) } else { self.cadence.following(latest) }
            }
            (Cadence::Cron { .. }, Some(start)) if start > now => self.cadence.following(start - 1),
            _ => self.cadence.following(now),
        }
        .filter(|time| *time <= self.end())
    }

    /// An occurrence that is later than this was missed.
    pub const GRACE: Span = super::MINUTE;

    pub fn following(&self, planned: Time) -> Option<Time> {
        self.cadence.following(planned).filter(|time| *time <= self.end())
    }

    pub fn latest(&self, planned: Time, now: Time) -> Time {
        self.cadence.latest(planned, now.min(self.end()))
    }

    fn end(&self) -> Time {
        self.until.as_ref().map_or(LAST_TIME, |until| until.at)
    }

    /// Whether declaring `other` again asks for nothing new.
    pub fn same_as(&self, other: &Self) -> bool {
        fn written(bound: &Option<Bound>) -> Option<Result<&BString, Time>> {
            bound.as_ref().map(|bound| bound.text.as_ref().ok_or(bound.at))
        }
        self.cadence.same_as(&other.cadence)
            && written(&self.start) == written(&other.start)
            && written(&self.until) == written(&other.until)
            && (self.times, self.overlap, self.missed, self.jitter)
                == (other.times, other.overlap, other.missed, other.jitter)
    }
}

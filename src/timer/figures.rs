//! Counts of runs over a stretch of time, which outlast the history of the runs themselves.

use super::{HOUR, MILLISECOND, MINUTE, SECOND, Span, Time};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    /// Runs that ended, in the order of `Outcome::ALL`.
    pub outcomes: [u64; 6],
    /// Runs that started, by the first of `LATENESS` that they were within. The last counts the rest.
    pub starts: [u64; Figures::LATENESS.len() + 1],
    pub total_lateness: Span,
    pub worst_lateness: Span,
}

impl Figures {
    pub const LATENESS: [Span; 10] = [
        MILLISECOND,
        5 * MILLISECOND,
        25 * MILLISECOND,
        100 * MILLISECOND,
        SECOND,
        5 * SECOND,
        15 * SECOND,
        MINUTE,
        5 * MINUTE,
        HOUR,
    ];

    pub fn count_start(&mut self, lateness: Span) {
        self.starts[Self::LATENESS.partition_point(|bound| *bound < lateness)] += 1;
        self.total_lateness = self.total_lateness.saturating_add(lateness);
        self.worst_lateness = self.worst_lateness.max(lateness);
    }

    pub fn plus(mut self, other: &Self) -> Self {
        let theirs = other.outcomes.iter().chain(&other.starts);
        self.outcomes.iter_mut().chain(&mut self.starts).zip(theirs).for_each(|(ours, theirs)| *ours += theirs);
        self.total_lateness = self.total_lateness.saturating_add(other.total_lateness);
        self.worst_lateness = self.worst_lateness.max(other.worst_lateness);
        self
    }

    /// `None` if nothing started.
    pub fn mean_lateness(&self) -> Option<Span> {
        self.total_lateness.checked_div(self.starts.iter().sum::<u64>() as Span)
    }
}

/// The recent past, in equal steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Window {
    Hour,
    Day,
    Week,
}

impl Window {
    pub const ALL: [Self; 3] = [Self::Hour, Self::Day, Self::Week];

    pub fn name(self) -> &'static str {
        ["hour", "day", "week"][self as usize]
    }

    pub fn step(self) -> Span {
        [MINUTE, 30 * MINUTE, 3 * HOUR][self as usize]
    }

    pub fn length(self) -> Span {
        [HOUR, 24 * HOUR, 7 * 24 * HOUR][self as usize]
    }

    /// The start of the step that `time` is in.
    pub fn floor(self, time: Time) -> Time {
        time - time.rem_euclid(self.step())
    }
}

//! A timer as it is stored: its declaration, and how far it has come.

use super::{NEVER, Run, RunId, Spec, Time, digest};
use serde::{Deserialize, Serialize};

/// A place in the order of timers: due time, then creation.
pub type Place = (Time, i64);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timer {
    /// The order of creation. A replacement gets a new one.
    pub seq: i64,
    /// Which part of the store's indexes lists it.
    pub shelf: i64,
    /// Names the timers on that shelf that the same things can hold back.
    pub lane: i64,
    /// Whether no timer had its id before.
    pub has_new_id: bool,
    pub spec: Spec,
    pub created_at: Time,
    pub paused: bool,
    /// When it was last paused or resumed.
    pub toggled_at: Time,
    /// A one-off timer that is kept after its last attempt.
    pub failed: bool,
    /// A recurring timer's next occurrence.
    pub next: Option<Occurrence>,
    /// Attempts that are owed. A one-off timer's stays here while it runs, so that starting it rewrites nothing.
    pub owed: Vec<Attempt>,
    /// Occurrences started, which `times` limits.
    pub started: u64,
    /// Failed attempts since the last success.
    pub failures: u64,
    pub last_run: Option<Box<Run>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Occurrence {
    pub planned: Time,
    /// With jitter.
    pub at: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub run: RunId,
    pub at: Time,
    pub cause: Cause,
    pub number: u64,
    /// Of this run, which its `Retry` limits.
    pub failures: u64,
    /// Of this run, in a row.
    pub interruptions: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Due,
    Trigger,
    Retry,
    Interruption,
}

impl Cause {
    pub const ALL: [Self; 4] = [Self::Due, Self::Trigger, Self::Retry, Self::Interruption];

    pub fn name(self) -> &'static str {
        ["due", "trigger", "retry", "interruption"][self as usize]
    }
}

impl Attempt {
    pub fn first(run: RunId, at: Time, cause: Cause) -> Self {
        Self { run, at, cause, number: 1, failures: 0, interruptions: 0 }
    }

    /// The one that repeats it, if it is cut short.
    pub fn repeated(self) -> Self {
        let cause = if self.cause == Cause::Trigger { Cause::Trigger } else { Cause::Interruption };
        Self { number: self.number + 1, cause, ..self }
    }
}

impl Timer {
    pub fn new(seq: i64, spec: Spec, now: Time) -> Self {
        Self {
            seq,
            shelf: 0,
            lane: 0,
            has_new_id: false,
            spec,
            created_at: now,
            paused: false,
            toggled_at: 0,
            failed: false,
            next: None,
            owed: Vec::new(),
            started: 0,
            failures: 0,
            last_run: None,
        }
    }

    /// The id of the run for `time`. It is derived, so that a start forgotten in a power cut repeats under the same id.
    pub fn run_id(&self, time: Time, cause: Cause) -> RunId {
        RunId(digest(&(&self.spec.id, self.seq, self.created_at, self.started, time, cause)).to_be_bytes())
    }

    /// The owed attempt to start first. Only a trigger starts a paused timer.
    pub fn first_owed(&self) -> Option<&Attempt> {
        self.owed
            .iter()
            .filter(|attempt| !self.paused || attempt.cause == Cause::Trigger)
            .min_by_key(|attempt| attempt.at)
    }

    /// Whether time alone will start it.
    pub fn is_armed(&self) -> bool {
        self.first_owed().is_some() || (self.next.is_some() && !self.paused)
    }

    /// When it starts next, or would if it were not paused.
    pub fn due(&self) -> Time {
        match self.first_owed() {
            Some(triggered) if self.paused => triggered.at,
            _ => self.owed.iter().map(|attempt| attempt.at).chain(self.next.map(|next| next.at)).min().unwrap_or(NEVER),
        }
    }

    pub fn place(&self) -> Place {
        (self.due(), self.seq)
    }

    /// The occurrence planned for `planned`, delayed by jitter that never reaches the one after it.
    pub fn occurrence(&self, planned: Time) -> Occurrence {
        let delay = self.spec.repeat().filter(|repeat| repeat.jitter > 0).map_or(0, |repeat| {
            let gap = repeat.cadence.following(planned).map_or(repeat.jitter, |following| following - planned);
            digest(&(&self.spec.id, self.created_at, planned)) % repeat.jitter.min(gap) as u128
        });
        Occurrence { planned, at: planned + delay as Time }
    }

    /// Moves on to the occurrence after `planned`, if `until` and `times` leave one.
    pub fn advance_past(&mut self, planned: Time) {
        let repeat = self.spec.repeat().filter(|repeat| repeat.times.is_none_or(|times| self.started < times));
        self.next = repeat.and_then(|repeat| repeat.following(planned)).map(|planned| self.occurrence(planned));
    }
}

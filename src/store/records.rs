//! What is stored beside timers and history.

use crate::timer::{Action, Attempt, Figures, Name, Outcome, Place, Run, Span, Time, Timer, Window, digest};
use serde::{Deserialize, Serialize};

/// The one row about the store as a whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Meta {
    /// Signs requests.
    pub key: [u8; 32],
    /// The last number given to a timer, run, history entry or chore.
    pub seq: i64,
    /// The time of the last change, which shows a clock that was set back meanwhile.
    pub clock: Time,
    /// The shelf that timers are being put on, and how many it holds.
    pub shelf: i64,
    pub shelved: u64,
    /// Here, `paused` includes the timers of paused groups.
    pub tally: Tally,
    pub history_bytes: u64,
    /// The last minute in which a run started or ended, and its figures. Earlier ones are in notes.
    pub minute: (Time, Figures),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub timers: i64,
    pub paused: i64,
    pub failed: i64,
}

/// Stored while it has timers or settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub paused: bool,
    /// Occurrences before this passed while it was paused.
    pub resumed_at: Time,
    pub concurrency: Option<u64>,
    pub per_second: Option<f64>,
    /// The earliest that `per_second` allows.
    pub next_start: Time,
    pub on_failure: Option<Action>,
    pub tally: Tally,
}

impl Group {
    pub fn is_blank(&self) -> bool {
        self.tally.timers == 0
            && !self.paused
            && (self.concurrency, self.per_second) == (None, None)
            && self.on_failure.is_none()
    }
}

/// Something that can hold a due timer back.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Hold {
    /// Its pause or its limits.
    Group(Name),
    Lock(Name),
    /// `scheduler.max_per_host`.
    Host(String),
    /// `scheduler.max_processes`.
    Processes,
}

impl Hold {
    pub fn slot(action: &Action) -> Self {
        // No real name is longer, and a server's index takes no more.
        action.host().map_or(Self::Processes, |host| Self::Host(host.get(..300).unwrap_or(host).into()))
    }
}

/// The timers on one shelf that the same things can hold back. Holding them back is one write, however many they are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lane {
    pub id: i64,
    pub group: Name,
    pub lock: Option<Name>,
    pub slot: Hold,
    /// No timer before this place can start. A lane without one is not stored.
    pub head: Option<Place>,
    /// What it was last found to wait for. It is not looked at again until that changes.
    pub held_by: Option<Hold>,
}

impl Lane {
    pub fn id_of(timer: &Timer) -> i64 {
        digest(&(&timer.spec.group, &timer.spec.lock, timer.spec.action.host(), timer.shelf)) as i64
    }

    pub fn empty(timer: &Timer) -> Self {
        let (id, slot) = (timer.lane, Hold::slot(&timer.spec.action));
        Self { id, group: timer.spec.group.clone(), lock: timer.spec.lock.clone(), slot, head: None, held_by: None }
    }
}

/// A run in progress. Locks and limits follow from these rows alone, so a crash leaves nothing stale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Running {
    pub run: Run,
    pub attempt: Attempt,
    /// Tells its timer from a replacement.
    pub timer_seq: i64,
    pub lock: Option<Name>,
    /// `None` in a group with slots of its own.
    pub slot: Option<Hold>,
    /// It was claimed before a slot was free.
    pub is_ahead: bool,
    /// The runtime that performs it. To any other, it is over after `lease`.
    pub owner: u64,
    pub lease: Time,
    pub timeout: Span,
    pub deadline: Time,
    /// Why its owner should end it.
    pub halt: Option<Outcome>,
    pub revoked: Option<Revoked>,
    /// What its handler has reported, which outweighs a success.
    pub error: Option<String>,
}

/// What a run's handler may no longer schedule, since someone else switched it off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Revoked {
    pub id: Name,
    pub group: Option<Name>,
}

/// Work that is too long for one tick. Once stored it is certain to be done, a step at a time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Chore {
    /// Apply the staged parts of a batch, from `next` on.
    Parts { batch: u64, next: u32, parts: u32, caller: Option<i64> },
    /// Remove the group's timers up to `last_seq`, but for the sorted fingerprints in `keep`. They count as gone already.
    Sweep { group: Name, last_seq: i64, keep: Vec<u64> },
    /// The clock was set back from this time: bring interval timers near again.
    Rewind { from: Time },
}

/// The key of something that is kept for a while only.
#[derive(Clone, Copy, Debug, Serialize)]
pub enum Note {
    /// A client's last change and its reply.
    Receipt {
        client: u64,
    },
    /// `Revoked`, for a handler that outlives its run.
    Revoked {
        run: i64,
    },
    Part {
        batch: u64,
        index: u32,
    },
    /// `Figures`, for one step of a chart.
    Step {
        window: Window,
        start: Time,
    },
    /// `Figures`, for all time.
    Totals,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::timer::encode;

    /// These last too short a time to be caught in the store that each release leaves for the upgrade test.
    #[test]
    fn half_done_work_is_stored_as_it_always_was() {
        assert_eq!(encode(&Chore::Parts { batch: 7, next: 1, parts: 2, caller: Some(3) }), [0, 7, 1, 2, 1, 6]);
        assert_eq!(encode(&Chore::Sweep { group: "g".into(), last_seq: 3, keep: vec![9] }), [1, 1, b'g', 6, 1, 9]);
        assert_eq!(encode(&Chore::Rewind { from: 3 }), [2, 6]);
        assert_eq!(encode(&Note::Part { batch: 7, index: 1 }), [2, 7, 1]);
    }
}

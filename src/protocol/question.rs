//! What the command line, the control page and the metrics ask. None of it changes anything.

use super::{Cluster, GroupInfo};
use crate::timer::{Figures, Name, Run, Snapshot, Span, State, Time, Window};
use serde::{Deserialize, Serialize};

/// Each has the `Answer` of the same name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Question {
    Explanation(Name),
    /// Those with timers or settings, by name, starting at `from`.
    Groups {
        from: Name,
        limit: usize,
    },
    /// Timers whose id starts with `prefix`, by id, starting at `from`.
    Search {
        prefix: Name,
        group: Option<Name>,
        state: Option<State>,
        from: Name,
        limit: usize,
    },
    Backlog,
    Activity(Window),
    /// Since the store was made.
    Totals,
    /// What the control page's forms carry for the visitor with this cookie.
    FormToken(u128),
    Cluster,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Explanation(Option<Box<Explanation>>),
    Groups(Listing<GroupInfo>),
    Search(Listing<Snapshot>),
    Backlog(Backlog),
    /// Each step's start and figures, oldest first. The last one is still going on.
    Activity(Vec<(Time, Figures)>),
    Totals(Figures),
    FormToken(String),
    /// `None` on the embedded store.
    Cluster(Option<Cluster>),
}

/// It may be short or empty and still have `more`, which is the next `from`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing<T> {
    pub items: Vec<T>,
    pub more: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub timer: Snapshot,
    /// The scheduler's clock.
    pub now: Time,
    /// Never empty. What most needs attention comes first.
    pub reasons: Vec<Reason>,
    /// Its next few starts, or those that it would have if nothing held it.
    pub upcoming: Vec<Time>,
    /// The runs in progress under its id.
    pub running: Vec<Run>,
}

/// Why a timer is not starting now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reason {
    Running {
        since: Time,
        attempt: u64,
    },
    Failed {
        attempts: u64,
        error: Option<String>,
    },
    Paused,
    GroupPaused(Name),
    /// Its own last run, or that of the timer which it replaced, has not ended.
    PreviousRun {
        since: Time,
    },
    Held(Obstacle),
    Retry {
        at: Time,
        attempt: u64,
        error: Option<String>,
    },
    NotDue(Time),
    /// Nothing of its own holds it back.
    Due(Time),
    Stalled(Stall),
}

/// A lock or a limit that has no room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Obstacle {
    Lock { name: Name, holder: Name, since: Time },
    Concurrency { group: Name, limit: u64 },
    Rate { group: Name, per_second: f64 },
    Host { host: String, limit: u64 },
    Processes { limit: u64 },
    Outage { host: String },
}

/// Why no timer at all starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stall {
    /// The runtime only stores timers, or is ending.
    NotFiring,
    Store(String),
}

/// The timers that are due and have not started. Paused ones do not count.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Backlog {
    /// The scheduler's clock.
    pub now: Time,
    pub oldest_due: Option<Time>,
    /// With the due time of the oldest timer that each holds back, oldest first.
    pub obstacles: Vec<(Time, Obstacle)>,
    pub stall: Option<Stall>,
}

impl Backlog {
    /// How long the oldest due timer has waited.
    pub fn age(&self) -> Span {
        self.oldest_due.map_or(0, |due| self.now.saturating_sub(due))
    }
}

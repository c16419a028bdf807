//! Commands and their replies.

use super::{Answer, Bookmark, Question, Record};
use crate::timer::{Action, Ending, Name, Outcome, Place, Run, RunKey, Snapshot, Spec, State, Time};
use bstr::BString;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    /// With the client's id from its `Hello`, names this call, so that it takes effect once.
    pub number: u64,
    pub resent: bool,
    /// Whether the change must be on disk before the reply.
    pub flush: bool,
    /// The run that the caller serves, if it is known.
    pub caller: Option<RunKey>,
    pub command: Command,
}

/// Each variant names its reply.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Command {
    /// `Found`: for a cancel, whether the timer existed.
    Change(Change),
    /// `Done`. With `sync`, that group then holds only the timers that `changes` put there.
    Batch { changes: Vec<Change>, sync: Vec<Name> },
    /// `Done`. The client sends a large `Batch` as encoded parts of `Vec<Change>`, so that no tick is long.
    Stage { batch: u64, index: u32, changes: BString },
    /// `Done`. Makes the staged parts take effect, all or none.
    Commit {
        batch: u64,
        parts: u32,
        sync: Vec<Sync>,
        /// Whether nothing is replaced, cancelled or synced.
        only_adds: bool,
    },
    /// `Found`.
    Pause(Name),
    /// `Found`.
    Resume(Name),
    /// `Found`.
    Trigger(Name),
    /// `Found`: whether it was running.
    Stop(Name),
    /// `Done`.
    ChangeGroup(Name, GroupChange),
    /// `Count` of the timers that it held.
    Clear(Name),
    /// `Found`: whether the run should go on.
    Heartbeat(RunKey),
    /// `Done`. The run, if it is still in progress, fails with this error even if its action reports success.
    Fail { run: RunKey, error: String },
    /// `Timer`.
    Get(Name),
    /// `Page`, soonest first.
    List { group: Option<Name>, state: Option<State>, after: Option<Place>, limit: usize },
    /// `Runs`, newest first. A reply may hold fewer than `limit`: ask again with its cursor.
    History { filter: HistoryFilter, before: Option<i64>, limit: usize },
    /// `Runs` recorded after a cursor, oldest first, always with the next cursor. Without one, only the present one.
    Follow { filter: HistoryFilter, after: Option<i64> },
    /// `Records`.
    Export(Option<Bookmark>),
    /// `Group`.
    Group(Name),
    /// `Stats`.
    Stats,
    /// `Answer`.
    Ask(Question),
    /// `Count` of the runs, once they are over.
    RunDue,
    /// No reply: the connection closes when the runtime has ended.
    Shutdown,
    /// `Halt`. A runtime that has handed over reports its runs to its successor, and renews the rest.
    Report { owner: u64, finished: Vec<(RunKey, Ending)> },
}

impl Command {
    /// Whether it may change what is stored.
    pub fn writes(&self) -> bool {
        !matches!(
            self,
            Self::Get(_)
                | Self::List { .. }
                | Self::History { .. }
                | Self::Follow { .. }
                | Self::Export(_)
                | Self::Group(_)
                | Self::Stats
                | Self::Ask(_)
        )
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Change {
    /// Without `replace`, a timer that is still to run under this id is kept.
    Put {
        spec: Spec,
        replace: bool,
    },
    /// The same under an id that the client has made up.
    Add(Spec),
    Cancel(Name),
    /// Puts back what an export took out.
    Restore(Box<Record>),
}

impl Change {
    /// The timer that it declares.
    pub fn spec(&self) -> Option<&Spec> {
        match self {
            Self::Put { spec, .. } | Self::Add(spec) => Some(spec),
            Self::Cancel(_) | Self::Restore(_) => None,
        }
    }

    pub fn id(&self) -> &Name {
        match self {
            Self::Put { spec, .. } | Self::Add(spec) => &spec.id,
            Self::Cancel(id) => id,
            Self::Restore(record) => record.name(),
        }
    }
}

/// A group, and the timers that it may keep.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sync {
    pub group: Name,
    /// Sorted fingerprints of their ids.
    pub keep: Vec<u64>,
}

impl Sync {
    pub fn new(group: Name, changes: &[Change]) -> Self {
        let declared = changes.iter().filter(|change| change.spec().is_some_and(|spec| spec.group == group));
        let mut keep: Vec<u64> = declared.map(|change| Self::fingerprint(change.id())).collect();
        keep.sort_unstable();
        Self { group, keep }
    }

    pub fn fingerprint(id: &Name) -> u64 {
        crate::timer::digest(id) as u64
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum GroupChange {
    Pause,
    Resume,
    Limit { concurrency: Option<u64>, per_second: Option<f64> },
    OnFailure(Option<Action>),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HistoryFilter {
    pub id: Option<Name>,
    pub group: Option<Name>,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Done,
    Found(bool),
    Count(u64),
    Timer(Option<Box<Snapshot>>),
    Page(Page),
    Runs {
        runs: Vec<Run>,
        more: Option<i64>,
    },
    Records {
        records: Vec<Record>,
        more: Option<Bookmark>,
    },
    Group(Box<GroupInfo>),
    Stats(Box<Stats>),
    Answer(Box<Answer>),
    /// The reporter's runs that it should end.
    Halt(Vec<RunKey>),
    /// Not the answer yet: a long command is making progress.
    Working,
    /// Says what failed, where, and what to do.
    Error(String),
    /// The same, when the change may have been stored after all.
    Unsure(String),
}

/// It may be empty and still have `more`, since one request looks at a bounded number of timers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Page {
    pub timers: Vec<Snapshot>,
    pub more: Option<Place>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    pub waiting: u64,
    pub running: u64,
    pub paused: u64,
    pub failed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupInfo {
    pub name: Name,
    pub paused: bool,
    pub concurrency: Option<u64>,
    pub per_second: Option<f64>,
    pub on_failure: Option<Action>,
    pub counts: Counts,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stats {
    pub pid: u32,
    pub version: String,
    pub started_at: Time,
    pub counts: Counts,
    /// Runs since the store was made, in the order of `Outcome::ALL`.
    pub outcomes: [u64; 6],
}

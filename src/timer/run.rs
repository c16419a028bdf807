//! One attempt at one occurrence, from its start to its outcome.

use super::{Action, Name, Span, Time, format_time};
use bstr::BString;
use serde::{Deserialize, Serialize};
use std::{fmt, sync::Arc};

/// The same for every attempt at one occurrence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RunId(pub [u8; 16]);

impl fmt::Display for RunId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:032x}", u128::from_be_bytes(self.0))
    }
}

/// Names one attempt among all that a store has seen.
pub type RunKey = i64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub key: RunKey,
    pub id: RunId,
    pub timer_id: Name,
    pub group: Name,
    pub attempt: u64,
    pub due_at: Time,
    pub started_at: Time,
    pub finished_at: Option<Time>,
    pub outcome: Option<Outcome>,
    /// HTTP status or exit code.
    pub status: Option<i32>,
    pub result: Option<BString>,
    pub error: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    Succeeded,
    Failed,
    TimedOut,
    Stopped,
    Interrupted,
    Skipped,
}

impl Outcome {
    pub const ALL: [Self; 6] =
        [Self::Succeeded, Self::Failed, Self::TimedOut, Self::Stopped, Self::Interrupted, Self::Skipped];

    pub fn name(self) -> &'static str {
        ["succeeded", "failed", "timed_out", "stopped", "interrupted", "skipped"][self as usize]
    }
}

impl Run {
    /// With the property names of `Scheduler\Run`.
    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!({
            "id": self.id.to_string(),
            "timerId": self.timer_id.to_string(),
            "group": self.group.to_string(),
            "attempt": self.attempt,
            "dueAt": format_time(self.due_at),
            "startedAt": format_time(self.started_at),
            "finishedAt": self.finished_at.map(format_time),
            "outcome": self.outcome.map(Outcome::name),
            "status": self.status,
            "result": self.result.as_ref().map(BString::to_string),
            "error": self.error,
        })
    }
}

/// A run to perform.
#[derive(Clone, Debug)]
pub struct Job {
    pub run: Run,
    pub action: Arc<Action>,
    pub slot: Slot,
}

/// A run's place under `scheduler.max_per_host` or `scheduler.max_processes`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    /// Its group has slots of its own.
    Apart,
    Free,
    /// It was claimed ahead: it waits for one `of` so many, and may begin `until` then.
    Awaited {
        of: u64,
        until: Time,
    },
}

/// What an action reports when it is over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub verdict: Verdict,
    pub status: Option<i32>,
    pub result: Option<BString>,
    pub error: Option<String>,
    /// For a slot, before it began.
    pub waited: Span,
    /// From then on.
    pub took: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Succeeded,
    /// Worth another attempt, no sooner than `retry_after`.
    Failed {
        retry_after: Span,
    },
    /// The same, and the target is known to have done nothing: no connection, 429 or 503.
    NotBegun {
        retry_after: Span,
    },
    /// Another attempt would fail too.
    Permanent,
    /// The job asked to run again after this long, without using up an attempt.
    Later(Span),
    /// Ended from outside; the engine knows why.
    Halted,
    /// It was claimed ahead, and got no slot in time.
    HandedBack,
}

impl Ending {
    pub fn new(verdict: Verdict) -> Self {
        Self { verdict, status: None, result: None, error: None, waited: 0, took: 0 }
    }

    pub fn with_error(verdict: Verdict, error: impl Into<String>) -> Self {
        Self { error: Some(error.into()), ..Self::new(verdict) }
    }
}

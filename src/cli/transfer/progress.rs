//! How far a timer in an export has come.

use super::scalar::{At, Bytes, Text, is_default};
use crate::cli::host::Checked;
use crate::timer::{Attempt, Cause, Occurrence, Outcome, Run, RunId, Spec, Timer, limits};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

/// Counters stay clear of overflow, and within what any JSON tool keeps.
const LARGEST_COUNT: u64 = 1 << 53;

#[skip_serializing_none]
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ProgressForm {
    created_at: At,
    #[serde(default, skip_serializing_if = "is_default")]
    paused: bool,
    toggled_at: Option<At>,
    #[serde(default, skip_serializing_if = "is_default")]
    failed: bool,
    next: Option<OccurrenceForm>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    owed: Vec<AttemptForm>,
    #[serde(default, skip_serializing_if = "is_default")]
    started: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    failures: u64,
    last_run: Option<RunForm>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct OccurrenceForm {
    planned: At,
    at: At,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct AttemptForm {
    run: Text<RunId>,
    attempt: u64,
    at: At,
    cause: Text<Cause>,
    #[serde(default, skip_serializing_if = "is_default")]
    failures: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    interruptions: u8,
}

#[skip_serializing_none]
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RunForm {
    id: Text<RunId>,
    timer_id: Bytes,
    group: Bytes,
    attempt: u64,
    due_at: At,
    started_at: At,
    finished_at: Option<At>,
    outcome: Option<Text<Outcome>>,
    status: Option<i32>,
    result: Option<Bytes>,
    error: Option<String>,
}

impl From<&Timer> for ProgressForm {
    fn from(timer: &Timer) -> Self {
        let attempt = |&Attempt { run, at, cause, number, failures, interruptions }| AttemptForm {
            run: Text(run),
            attempt: number,
            at: At::new(at),
            cause: Text(cause),
            failures,
            interruptions,
        };
        Self {
            created_at: At::new(timer.created_at),
            paused: timer.paused,
            toggled_at: At::unless_zero(timer.toggled_at),
            failed: timer.failed,
            next: timer.next.map(|next| OccurrenceForm { planned: At::new(next.planned), at: At::new(next.at) }),
            owed: timer.owed.iter().map(attempt).collect(),
            started: timer.started,
            failures: timer.failures,
            last_run: timer.last_run.as_deref().cloned().map(RunForm::from),
        }
    }
}

impl ProgressForm {
    pub fn check(self, spec: Spec) -> Checked<Timer> {
        let is_possible = match spec.repeat() {
            None => self.next.is_none() && self.owed.len() == usize::from(!self.failed),
            Some(_) => !self.failed && (self.next.is_some() || !self.owed.is_empty()),
        };
        if !is_possible {
            return Err("progress does not fit the timer: a one-off timer has failed or owes one attempt, and a \
                        recurring one has a next occurrence or owes attempts"
                .into());
        }
        let next = self.next.map(|next| Occurrence { planned: next.planned.time(), at: next.at.time() });
        if next.is_some_and(|next| next.at < next.planned) {
            return Err("next must not have at before planned".into());
        }
        Ok(Timer {
            paused: self.paused,
            toggled_at: self.toggled_at.map_or(0, At::time),
            failed: self.failed,
            next,
            owed: self.owed.into_iter().map(AttemptForm::check).collect::<Checked<_>>()?,
            started: count("started", self.started, 0)?,
            failures: count("failures", self.failures, 0)?,
            last_run: self.last_run.map(RunForm::check).transpose()?.map(Box::new),
            ..Timer::new(0, spec, self.created_at.time())
        })
    }
}

impl AttemptForm {
    fn check(self) -> Checked<Attempt> {
        Ok(Attempt {
            number: count("attempt", self.attempt, 1)?,
            failures: count("failures", self.failures, 0)?,
            interruptions: self.interruptions.min(u8::MAX - 1),
            ..Attempt::first(self.run.0, self.at.time(), self.cause.0)
        })
    }
}

impl From<Run> for RunForm {
    fn from(run: Run) -> Self {
        Self {
            id: Text(run.id),
            timer_id: Bytes(run.timer_id),
            group: Bytes(run.group),
            attempt: run.attempt,
            due_at: At::new(run.due_at),
            started_at: At::new(run.started_at),
            finished_at: run.finished_at.map(At::new),
            outcome: run.outcome.map(Text),
            status: run.status,
            result: run.result.map(Bytes),
            error: run.error,
        }
    }
}

impl RunForm {
    pub fn check(self) -> Checked<Run> {
        let result = self.result.map(|result| result.0);
        if result.as_ref().is_some_and(|result| result.len() > limits::RESULT_BYTES) {
            return Err(format!("result must be at most {} KiB long", limits::RESULT_BYTES >> 10));
        }
        Ok(Run {
            // It named the attempt in the other store only.
            key: 0,
            id: self.id.0,
            timer_id: self.timer_id.name("timerId")?,
            group: self.group.name("group")?,
            attempt: count("attempt", self.attempt, 1)?,
            due_at: self.due_at.time(),
            started_at: self.started_at.time(),
            finished_at: self.finished_at.map(At::time),
            outcome: self.outcome.map(|outcome| outcome.0),
            status: self.status,
            result,
            error: self.error,
        })
    }
}

fn count(name: &str, count: u64, least: u64) -> Checked<u64> {
    let range = least..=LARGEST_COUNT;
    if range.contains(&count) { Ok(count) } else { Err(format!("{name} must be from {least} to {LARGEST_COUNT}")) }
}

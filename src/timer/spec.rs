//! A timer as callers declare it, and as they see it afterwards.

use super::{Action, Cadence, Call, Name, Repeat, Retry, Run, Span, Time, digest};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spec {
    pub id: Name,
    pub group: Name,
    pub action: Arc<Action>,
    pub plan: Plan,
    /// `None` is the default for this plan and action.
    pub retry: Option<Retry>,
    /// `None` is the action's default; 0 is no timeout.
    pub timeout: Option<Span>,
    pub lock: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Plan {
    At(Time),
    /// A delay added to the caller's clock, which a shared database's clock may differ from.
    In {
        at: Time,
    },
    Repeat(Box<Repeat>),
}

impl Spec {
    pub fn repeat(&self) -> Option<&Repeat> {
        match &self.plan {
            Plan::Repeat(repeat) => Some(repeat),
            Plan::At(_) | Plan::In { .. } => None,
        }
    }

    /// Whether both declare the same recurring timer.
    pub fn repeats(&self, other: &Self) -> bool {
        self.repeat().zip(other.repeat()).is_some_and(|(ours, theirs)| ours.same_as(theirs))
            && (&self.group, self.retry, self.timeout, &self.lock)
                == (&other.group, other.retry, other.timeout, &other.lock)
            // Encoded, since a NAN among a call's arguments does not equal itself.
            && super::encode(&self.action) == super::encode(&other.action)
    }

    /// The id of a recurring timer that was given none. It leaves out the paths that a deploy changes.
    pub fn derived_id(group: &Name, cadence: &Cadence, action: &Action) -> Name {
        let cadence = match cadence {
            Cadence::Every(interval) => digest(interval),
            Cadence::Cron { cron, implicit_zone } => {
                digest(&(&cron.expression, (!implicit_zone).then_some(&cron.zone)))
            }
        };
        let action = match action {
            Action::Call(Call { callable, arguments, .. }) => digest(&(callable, arguments)),
            other => digest(other),
        };
        format!("{:032x}", digest(&(group, cadence, action))).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    Waiting,
    Running,
    /// By itself or by its group.
    Paused,
    Failed,
}

impl State {
    pub const ALL: [Self; 4] = [Self::Waiting, Self::Running, Self::Paused, Self::Failed];

    pub fn name(self) -> &'static str {
        ["waiting", "running", "paused", "failed"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub spec: Spec,
    pub state: State,
    pub next_at: Option<Time>,
    pub failures: u64,
    pub last_run: Option<Run>,
    pub created_at: Time,
}

//! What an export carries out of a store, and an import into one.

use crate::timer::{Action, Name, Time, Timer};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Record {
    Group(GroupSettings),
    /// The store that takes it in gives it a new `seq` and `shelf`.
    Timer(Timer),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GroupSettings {
    pub name: Name,
    pub paused: bool,
    pub resumed_at: Time,
    pub concurrency: Option<u64>,
    pub per_second: Option<f64>,
    pub on_failure: Option<Action>,
}

impl Record {
    pub fn name(&self) -> &Name {
        match self {
            Self::Group(group) => &group.name,
            Self::Timer(timer) => &timer.spec.id,
        }
    }
}

/// Where an export goes on. Groups come first, so that an import has their pauses in force before their timers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Bookmark {
    AfterGroup(Name),
    AfterTimer(i64),
}

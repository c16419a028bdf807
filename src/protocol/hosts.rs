//! What can be seen of the hosts that share a database.

use crate::timer::{Name, Run, Time};
use serde::{Deserialize, Serialize};

/// A runtime, as it describes itself to the others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Host {
    /// Marks its runs.
    pub owner: u64,
    pub name: String,
    /// 0 for one that is known only by its runs.
    pub pid: u32,
    pub version: String,
    /// By the database's clock.
    pub seen_at: Time,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub host: Host,
    /// False once it has been silent for a whole lease.
    pub is_alive: bool,
    /// Whether it is the one that answered.
    pub is_self: bool,
    pub running: u64,
    /// The oldest of its runs.
    pub runs: Vec<Run>,
}

/// A row of the inbox that cannot become a timer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refused {
    pub seq: i64,
    pub id: Option<Name>,
    pub error: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cluster {
    /// Without its password.
    pub database: String,
    /// By name.
    pub members: Vec<Member>,
    /// Counted up to 10,000.
    pub refused_count: u64,
    /// Some of them.
    pub refused: Vec<Refused>,
}

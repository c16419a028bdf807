//! Timers, schedules and retries: plain data and pure functions. Nothing here reads a clock.

mod action;
pub mod agenda;
pub mod check;
mod cron;
pub mod date_text;
pub mod duration;
mod figures;
mod record;
mod repeat;
mod retry;
mod run;
mod spec;
mod value;

pub use action::{Action, Body, Call, Command, Http, Php, Webhook};
pub use cron::{Cron, Zone};
pub use figures::{Figures, Window};
pub use record::{Attempt, Cause, Occurrence, Place, Timer};
pub use repeat::{Bound, Cadence, Missed, Overlap, Repeat};
pub use retry::Retry;
pub use run::{Ending, Job, Outcome, Run, RunId, RunKey, Slot, Verdict};
pub use spec::{Plan, Snapshot, Spec, State};
pub use value::{Key, Value};

use serde::Serialize;
use sha2::{Digest, Sha256};

/// Microseconds since the Unix epoch.
pub type Time = i64;
/// A length of time in microseconds.
pub type Span = i64;
/// An id, group or lock: any bytes, compared as such.
pub type Name = bstr::BString;

pub const MILLISECOND: Span = 1_000;
pub const SECOND: Span = 1_000_000;
pub const MINUTE: Span = 60 * SECOND;
pub const HOUR: Span = 60 * MINUTE;
pub const DAY: Span = 24 * HOUR;
/// Sorts after every time that can be scheduled.
pub const NEVER: Time = Time::MAX;

pub const DEFAULT_GROUP: &str = "default";

/// What one call may ask for.
pub mod limits {
    use super::{SECOND, Time};

    pub const NAME_BYTES: usize = 255;
    pub const URL_BYTES: usize = 16 << 10;
    pub const ACTION_BYTES: usize = 1 << 20;
    pub const NESTING: usize = 64;
    pub const BATCH_TIMERS: usize = 100_000;
    pub const BATCH_BYTES: usize = 256 << 20;
    pub const RESULT_BYTES: usize = 8 << 10;
    /// The last microsecond of the year 9999.
    pub const LAST_TIME: Time = 253_402_300_800 * SECOND - 1;
}

/// A hash that is the same in every process and release, since stores keep it.
pub fn digest(value: &impl Serialize) -> u128 {
    let hash = Sha256::digest(encode(value));
    u128::from_be_bytes(std::array::from_fn(|index| hash[index]))
}

/// The compact form in which plain data is sent and stored.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, Vec::with_capacity(192)).expect("plain data always encodes")
}

/// RFC 3339 in UTC, to the microsecond.
pub fn format_time(time: Time) -> String {
    // jiff's timestamps end a day before the year 9999 does; its civil dates do not.
    let civil = jiff::civil::date(1970, 1, 1).at(0, 0, 0, 0).saturating_add(jiff::SignedDuration::from_micros(time));
    format!("{civil:.6}Z")
}

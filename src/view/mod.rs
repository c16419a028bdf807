//! The wording that the command line and the control page share. It returns plain text, safe for a terminal, with
//! credentials masked.

mod action;
mod ask;
mod cluster;
mod reason;
mod schedule;
#[cfg(test)]
mod tests;
mod text;
mod time;

pub use action::{action, action_details};
pub use ask::{Ask, unexpected};
pub use cluster::{host, refused_row, refused_rows};
pub use reason::{obstacle, reason, stall};
pub use schedule::{group_limits, schedule, schedule_details};
pub use text::{count, escape, excerpt, plural, quote};
pub use time::{duration, exact_duration, relative};

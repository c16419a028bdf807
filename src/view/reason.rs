//! Why timers wait, as sentences.

use super::{duration, escape, excerpt, plural, quote, relative};
use crate::protocol::{Obstacle, Reason, Stall};
use crate::timer::Time;

const ERROR_BYTES: usize = 300;

pub fn reason(reason: &Reason, now: Time) -> String {
    let since = |time: &Time| duration(now.saturating_sub(*time));
    let ending = |error: &Option<String>| match error {
        Some(error) => format!(". Last error: {}", excerpt(error, ERROR_BYTES, false)),
        None => ".".into(),
    };
    match reason {
        Reason::Running { since: start, attempt: 1 } => format!("It has been running for {}.", since(start)),
        Reason::Running { since: start, attempt } => {
            format!("Attempt {attempt} has been running for {}.", since(start))
        }
        Reason::Failed { attempts, error } => format!(
            "It failed for good after {}, and is kept until it is run again or cancelled{}",
            plural(*attempts, "attempt"),
            ending(error)
        ),
        Reason::Paused => "It is paused.".into(),
        Reason::GroupPaused(group) => format!("Its group {} is paused.", quote(group)),
        Reason::PreviousRun { since: start } => {
            format!("It is due, and waits for its previous run, which has taken {} so far.", since(start))
        }
        Reason::Held(held_by) => format!("It is due, but {}.", obstacle(held_by, now)),
        Reason::Retry { at, attempt, error } => {
            format!("It waits to retry: attempt {attempt} {}{}", due(*at, now), ending(error))
        }
        Reason::NotDue(at) => format!("It waits for its time: the next run {}.", due(*at, now)),
        Reason::Due(at) => format!("It {}, and no lock or limit holds it back.", due(*at, now)),
        Reason::Stalled(cause) => stall(cause),
    }
}

fn due(at: Time, now: Time) -> String {
    let when = relative(at, now);
    format!("{} due {when}", if when.ends_with("ago") { "was" } else { "is" })
}

/// A clause, with no capital or full stop.
pub fn obstacle(obstacle: &Obstacle, now: Time) -> String {
    match obstacle {
        Obstacle::Lock { name, holder, since } => {
            format!("timer {} has held the lock {} for {}", quote(holder), quote(name), duration(now - since))
        }
        Obstacle::Concurrency { group, limit } => {
            format!("group {} is at its limit of {} at once", quote(group), plural(*limit, "run"))
        }
        Obstacle::Rate { group, per_second } => format!("group {} is limited to {per_second} a second", quote(group)),
        Obstacle::Host { host, limit } => {
            format!("{} has {} in flight (scheduler.max_per_host)", escape(host), plural(*limit, "request"))
        }
        Obstacle::Outage { host } => format!("{} takes no connections, so its backlog is tried slowly", escape(host)),
        Obstacle::Processes { limit } => {
            format!("the limit of {limit} on calls and commands at once is reached (scheduler.max_processes)")
        }
    }
}

pub fn stall(stall: &Stall) -> String {
    match stall {
        Stall::NotFiring => "No timer starts by itself: the runtime is shutting down, or scheduler.autostart is 0 and \
                             `php-scheduler serve` is not running."
            .into(),
        Stall::Store(problem) => format!("No timer can start. {}.", escape(problem)),
    }
}

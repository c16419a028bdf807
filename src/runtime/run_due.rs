//! Callers of `schedule_run_due()`, who wait for what was due when they called.

use crate::engine::Output;
use crate::protocol::Reply;
use crate::timer::{Ending, RunKey, Time, Verdict};
use std::collections::HashSet;

struct Waiter {
    ticket: u64,
    horizon: Time,
    started: u64,
    unfinished: HashSet<RunKey>,
}

#[derive(Default)]
pub struct Waiters {
    waiters: Vec<Waiter>,
    /// It outlasts a caller whose timers wait for slots that another's hold.
    horizon: Option<Time>,
}

impl Waiters {
    pub fn add(&mut self, ticket: u64, now: Time) {
        self.waiters.push(Waiter { ticket, horizon: now, started: 0, unfinished: HashSet::new() });
        self.horizon = Some(now);
    }

    pub fn horizon(&self) -> Option<Time> {
        self.horizon
    }

    pub fn note_finished(&mut self, finished: &[(RunKey, Ending)]) {
        for waiter in &mut self.waiters {
            for (key, ending) in finished {
                waiter.started -= u64::from(waiter.unfinished.remove(key) && ending.verdict == Verdict::HandedBack);
            }
        }
    }

    /// Counts each start for one caller, and adds the replies of those who need wait no longer.
    pub fn follow(&mut self, output: &mut Output, was_idle: bool) {
        for job in &output.start {
            if let Some(waiter) = self.waiters.iter_mut().find(|waiter| job.run.due_at <= waiter.horizon) {
                waiter.started += 1;
                waiter.unfinished.insert(job.run.key);
            }
        }
        if output.more_due {
            return;
        }
        for waiter in self.waiters.extract_if(.., |waiter| waiter.unfinished.is_empty()) {
            output
                .replies
                .push((waiter.ticket, output.trouble.clone().map_or(Reply::Count(waiter.started), Reply::Error)));
        }
        if was_idle && output.start.is_empty() {
            self.horizon = None;
        }
    }
}

//! Replies that are held until what they report is in force.

use super::ahead::{WINDOW, may_yet_begin};
use super::ledger::Ledger;
use crate::protocol::Reply;
use crate::timer::{RunKey, Time};

pub struct Held {
    pub ticket: u64,
    pub reply: Reply,
    /// It waits for every chore up to this one,
    pub chore: Option<i64>,
    /// and for the runs up to this one that were claimed ahead and may not have begun.
    pub run: Option<RunKey>,
    /// Whether its chore may switch off runs that are claimed while it is being done.
    pub follows_chore: bool,
}

impl Held {
    /// Notes what it no longer waits for. Returns when to look again, if time alone can end its wait.
    pub fn update(&mut self, ledger: &Ledger, now: Time) -> Option<Time> {
        let is_done = |chore: &mut i64| ledger.chores.oldest().is_none_or(|oldest| *chore < oldest);
        if self.chore.take_if(is_done).is_some() && self.follows_chore {
            self.run = Some(ledger.meta.seq);
        }
        let last = self.run?;
        let awaited = ledger.runs.all().filter(|running| running.run.key <= last && may_yet_begin(running, now));
        let end = awaited.map(|running| running.run.started_at + WINDOW).max();
        self.run = end.and(self.run);
        end
    }

    pub fn is_free(&self) -> bool {
        self.chore.is_none() && self.run.is_none()
    }
}

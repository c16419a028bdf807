//! Runs in progress: their timeouts and heartbeats, telling them to end, and noticing that their runtime has gone.

use super::Tick;
use crate::store::{Result, Running};
use crate::timer::{Ending, NEVER, Outcome, RunKey, SECOND, Span, Verdict};

/// How long another runtime's run is believed in without word from it.
pub const LEASE: Span = 30 * SECOND;
pub const RENEW_EVERY: Span = 5 * SECOND;
/// What is left of every lease after a renewal, which passes over the young ones.
pub const SURE_LEASE: Span = LEASE - RENEW_EVERY;

impl Tick<'_> {
    pub fn watch_runs(&mut self, handing_over: bool) -> Result<()> {
        let (now, memory) = (self.now, self.memory);
        if handing_over {
            self.renew(memory.owner);
        }
        if now < self.ledger.runs.next_check {
            return Ok(());
        }
        // One of our own is lost when its start was stored by a tick that reported failure.
        let is_lost = |running: &Running| match running.owner == memory.owner {
            true => !memory.performing.contains_key(&running.run.key),
            false => running.lease <= now,
        };
        for key in self.ledger.runs.keys_where(is_lost) {
            self.halt(key, Outcome::Interrupted);
            self.finish(key, Ending::new(Verdict::Halted))?;
        }
        for key in self.ledger.runs.keys_where(|running| running.deadline <= now) {
            self.halt(key, Outcome::TimedOut);
        }
        let ends = self.ledger.runs.all().flat_map(|running| {
            [
                running.halt.is_none().then_some(running.deadline),
                (running.owner != memory.owner).then_some(running.lease),
            ]
        });
        self.ledger.runs.next_check = ends.flatten().min().unwrap_or(NEVER);
        Ok(())
    }

    /// Names those of this runtime's runs that are to end, and when to look again.
    pub fn signal_runs(&mut self) {
        let runs = &mut self.ledger.runs;
        if std::mem::take(&mut runs.any_halted) {
            let is_over =
                |key: &RunKey| runs.is_foreign(*key) || runs.get(*key).is_none_or(|running| running.halt.is_some());
            self.output.halt.extend(self.memory.performing.keys().copied().filter(is_over));
            // Another host may have cancelled their timers.
            let is_revoked = |key: &RunKey| runs.get(*key).is_some_and(|running| running.revoked.is_some());
            self.output.withdraw.extend(self.memory.performing.keys().copied().filter(is_revoked));
        }
        if runs.all().next().is_none() {
            runs.next_check = NEVER;
        }
        self.output.wake_by(runs.next_check);
    }

    /// The run keeps its lock and slot until its action reports that it is over. The first reason stands.
    pub fn halt(&mut self, key: RunKey, reason: Outcome) {
        if self.ledger.runs.get(key).is_some_and(|running| running.halt.is_none()) {
            self.ledger.runs.any_halted = true;
            self.ledger.runs.update(key, |running| running.halt = Some(reason));
        }
    }

    /// Returns whether the run should go on.
    pub fn heartbeat(&mut self, key: RunKey) -> Result<bool> {
        let Some(running) = self.ledger.runs.get(key).filter(|running| running.halt.is_none()).cloned() else {
            return Ok(false);
        };
        if running.timeout > 0 {
            let deadline = self.now.saturating_add(running.timeout);
            self.ledger.runs.update(key, |running| running.deadline = deadline);
        }
        let is_wanted = self.timer(&running.run.timer_id)?.is_some_and(|timer| {
            timer.seq == running.timer_seq && (!timer.paused || timer.toggled_at <= running.run.started_at)
        });
        Ok(is_wanted && !self.group(&running.run.group)?.paused)
    }

    /// Takes a predecessor's word on its runs, and returns those that it should end.
    pub fn report(&mut self, owner: u64, finished: Vec<(RunKey, Ending)>) -> Result<Vec<RunKey>> {
        finished.into_iter().try_for_each(|(key, ending)| self.finish(key, ending))?;
        self.renew(owner);
        Ok(self.ledger.runs.keys_where(|running| running.owner == owner && running.halt.is_some()))
    }

    pub fn renew(&mut self, owner: u64) {
        let lease = self.now + LEASE;
        let ageing =
            self.ledger.runs.keys_where(|running| running.owner == owner && running.lease < self.now + SURE_LEASE);
        ageing.into_iter().for_each(|key| self.ledger.runs.update(key, |running| running.lease = lease));
    }
}

//! What happens to a timer whose turn has come: it starts, skips an occurrence, or waits for its last run.

use super::Tick;
use super::ledger::Filing;
use super::watch::LEASE;
use crate::store::{Hold, Result, Running};
use crate::timer::{
    Attempt, Cause, Job, Missed, NEVER, Occurrence, Outcome, Overlap, Repeat, Run, Slot, Time, Timer, format_time,
};

impl Tick<'_> {
    /// If it must wait, its lane goes on without it: the end of the run that it waits for puts it back.
    pub fn visit(&mut self, mut timer: Timer, limit: Time) -> Result<()> {
        if self.ledger.chores.condemns(&timer) {
            return self.remove(&timer);
        }
        let runs = || self.ledger.runs.of(&timer.spec.id);
        if runs().any(|running| running.timer_seq != timer.seq) {
            return Ok(());
        }
        let running_since = runs().map(|running| running.run.started_at).max();
        let Some(repeat) = timer.spec.repeat().cloned() else {
            if let (Some(attempt), None) = (timer.first_owed(), running_since) {
                self.start(&timer, *attempt)?;
                self.ledger.started.insert(timer.spec.id.clone(), timer);
            }
            return Ok(());
        };

        let before = Filing::of(&timer);
        let next = timer.next.filter(|next| !timer.paused && next.at <= limit);
        if next.is_some() {
            timer.owed.retain(|attempt| attempt.cause != Cause::Retry);
        }
        let may_start = running_since.is_none() || repeat.overlap == Overlap::Allow;
        let owed = timer.first_owed().copied().filter(|attempt| may_start && attempt.at <= limit);
        match (owed, next, running_since) {
            (Some(attempt), ..) => {
                timer.owed.retain(|other| other.run != attempt.run);
                self.start(&timer, attempt)?;
            }
            (None, Some(next), None) => self.occur(&mut timer, &repeat, next, limit)?,
            (None, Some(next), Some(since)) => match repeat.overlap {
                Overlap::Skip if next.at > since => self.skip_overlapping(&mut timer, next)?,
                // A backlog runs one by one.
                Overlap::Allow if next.at > since || repeat.missed != Missed::RunAll => {
                    self.occur(&mut timer, &repeat, next, limit)?;
                }
                _ => return Ok(()),
            },
            (None, None, _) => return Ok(()),
        }
        self.save_or_retire(before, &mut timer)
    }

    /// A timer with nothing left to do is gone.
    pub fn save_or_retire(&mut self, before: Filing, timer: &mut Timer) -> Result<()> {
        if timer.next.is_none() && timer.owed.is_empty() && !timer.failed && !self.is_running(timer) {
            return self.remove_filed(before, timer);
        }
        self.save(Some(before), timer)
    }

    fn occur(&mut self, timer: &mut Timer, repeat: &Repeat, first: Occurrence, limit: Time) -> Result<()> {
        let occurrence = if repeat.missed == Missed::RunAll { first } else { latest_due(timer, first, limit) };
        if occurrence != first {
            let reason = format!("Missed, as were any more before {}", format_time(occurrence.at));
            self.record_skip(timer, first, reason)?;
        }
        let resumed = [timer.toggled_at, self.group(&timer.spec.group)?.resumed_at];
        let while_paused = resumed.iter().any(|resumed| (occurrence.at + 1..=self.now).contains(resumed));
        if repeat.missed == Missed::Skip && (while_paused || self.now - occurrence.at > Repeat::GRACE) {
            let reason = if while_paused { "Missed while paused" } else { "Missed by over 60 seconds" };
            self.record_skip(timer, occurrence, reason.into())?;
        } else {
            timer.started += 1;
            self.start(timer, Attempt::first(timer.run_id(occurrence.planned, Cause::Due), occurrence.at, Cause::Due))?;
        }
        timer.advance_past(occurrence.planned);
        Ok(())
    }

    /// Skips `first` and whatever else is due by now.
    pub fn skip_overlapping(&mut self, timer: &mut Timer, first: Occurrence) -> Result<()> {
        self.record_skip(timer, first, "The previous run had not ended".into())?;
        timer.advance_past(latest_due(timer, first, self.now).planned);
        Ok(())
    }

    fn record_skip(&mut self, timer: &Timer, occurrence: Occurrence, reason: String) -> Result<()> {
        let attempt = Attempt::first(timer.run_id(occurrence.planned, Cause::Due), occurrence.at, Cause::Due);
        let run = self.new_run(timer, &attempt);
        self.record(
            &Run { finished_at: Some(self.now), outcome: Some(Outcome::Skipped), error: Some(reason), ..run },
            false,
        )
    }

    fn start(&mut self, timer: &Timer, attempt: Attempt) -> Result<()> {
        let spec = &timer.spec;
        let timeout = spec.timeout.unwrap_or_else(|| spec.action.default_timeout());
        let hold = self.group(&spec.group)?.concurrency.is_none().then(|| Hold::slot(&spec.action));
        let slot = self.slot_for(hold.as_ref());
        let (is_ahead, begun_by) =
            if let Slot::Awaited { until, .. } = slot { (true, until) } else { (false, self.now) };
        let running = Running {
            run: self.new_run(timer, &attempt),
            attempt,
            timer_seq: timer.seq,
            lock: spec.lock.clone(),
            slot: hold,
            is_ahead,
            owner: self.memory.owner,
            // On the embedded store, only a successor sees it, and knows that we are gone.
            lease: if self.memory.turns.is_some() { self.now + LEASE } else { 0 },
            timeout,
            deadline: if timeout == 0 { NEVER } else { begun_by.saturating_add(timeout) },
            halt: None,
            revoked: None,
            error: None,
        };
        self.pace(&spec.group)?;
        // When a run that is claimed ahead begins is known only at its end.
        if !is_ahead {
            self.count_start(timer, &running.run)?;
        }
        self.output.start.push(Job { run: running.run.clone(), action: spec.action.clone(), slot });
        self.ledger.runs.insert(running);
        Ok(())
    }

    fn new_run(&mut self, timer: &Timer, attempt: &Attempt) -> Run {
        Run {
            key: self.ledger.next_seq(),
            id: attempt.run,
            timer_id: timer.spec.id.clone(),
            group: timer.spec.group.clone(),
            attempt: attempt.number,
            due_at: attempt.at,
            started_at: self.now,
            finished_at: None,
            outcome: None,
            status: None,
            result: None,
            error: None,
        }
    }
}

/// The last occurrence from `first` on that is due by `limit`.
fn latest_due(timer: &Timer, first: Occurrence, limit: Time) -> Occurrence {
    let Some(repeat) = timer.spec.repeat() else { return first };
    let latest = timer.occurrence(repeat.latest(first.planned, limit));
    // Jitter can keep the last one from being due, but never the one before it.
    if latest.at <= limit { latest } else { timer.occurrence(repeat.latest(first.planned, latest.planned - 1)) }
}

//! What callers can do to a timer or a group.

use super::Tick;
use super::ledger::Filing;
use crate::protocol::{Change, GroupChange};
use crate::store::{Hold, Note, Result, Revoked};
use crate::timer::{Attempt, Cause, Name, Outcome, Plan, RunKey, Spec, Timer};

impl Tick<'_> {
    /// Returns whether a timer had that id.
    pub fn change(&mut self, change: Change, caller: Option<RunKey>) -> Result<bool> {
        let existing = self.timer(change.id())?;
        let existed = existing.is_some();
        match change {
            Change::Put { spec, replace } => {
                if !self.is_revoked(caller, &spec)?
                    && !existing.as_ref().is_some_and(|old| self.keeps(old, &spec, replace))
                {
                    self.put(spec, existing, false)?;
                }
            }
            Change::Add(spec) if self.is_revoked(caller, &spec)? => {}
            Change::Add(spec) => self.put(spec, existing, !existed)?,
            Change::Restore(record) => self.restore(*record, existing)?,
            Change::Cancel(id) => {
                existing.map_or(Ok(()), |timer| self.remove(&timer))?;
                self.revoke(self.ledger.runs.keys_of(&id), caller, None);
            }
        }
        Ok(existed)
    }

    fn keeps(&self, old: &Timer, spec: &Spec, replace: bool) -> bool {
        let is_spent = old.failed || (old.spec.repeat().is_none() && self.is_running(old));
        old.spec.repeats(spec) || (!replace && !is_spent)
    }

    pub fn put(&mut self, spec: Spec, old: Option<Timer>, has_new_id: bool) -> Result<()> {
        let mut timer = Timer { has_new_id, ..Timer::new(self.ledger.next_seq(), spec, self.now) };
        if let Some(old) = old {
            self.remove(&old)?;
            self.output.withdraw.extend(self.ledger.runs.keys_of(&old.spec.id));
            (timer.paused, timer.last_run) = (old.paused, old.last_run);
        }
        match &timer.spec.plan {
            Plan::At(at) | Plan::In { at } => {
                timer.owed.push(Attempt::first(timer.run_id(*at, Cause::Due), *at, Cause::Due));
            }
            Plan::Repeat(repeat) => match repeat.first(self.now) {
                Some(first) => timer.next = Some(timer.occurrence(first)),
                None => return Ok(()),
            },
        }
        self.save(None, &mut timer)
    }

    /// Keeps the handlers of these runs from scheduling their timer again, or anything in a `cleared` group.
    pub fn revoke(&mut self, runs: Vec<RunKey>, caller: Option<RunKey>, cleared: Option<&Name>) {
        for key in runs.into_iter().filter(|key| Some(*key) != caller) {
            self.output.withdraw.push(key);
            self.ledger.runs.update(key, |running| {
                let group = cleared.cloned().or(running.revoked.take().and_then(|revoked| revoked.group));
                running.revoked = Some(Revoked { id: running.run.timer_id.clone(), group });
            });
        }
    }

    fn is_revoked(&mut self, caller: Option<RunKey>, spec: &Spec) -> Result<bool> {
        let Some(run) = caller else { return Ok(false) };
        let revoked = match self.ledger.runs.get(run) {
            Some(running) => running.revoked.clone(),
            None => self.store.note(Note::Revoked { run })?,
        };
        Ok(revoked.is_some_and(|Revoked { id, group }| id == spec.id || group.as_ref() == Some(&spec.group)))
    }

    pub fn pause(&mut self, id: &Name, paused: bool) -> Result<bool> {
        let Some(mut timer) = self.timer(id)? else { return Ok(false) };
        if timer.paused != paused {
            let before = Filing::of(&timer);
            (timer.paused, timer.toggled_at) = (paused, self.now);
            // A trigger from before the pause is held like anything else.
            for attempt in timer.owed.iter_mut().filter(|attempt| attempt.cause == Cause::Trigger) {
                attempt.cause = Cause::Due;
            }
            self.save(Some(before), &mut timer)?;
        }
        Ok(true)
    }

    pub fn trigger(&mut self, id: &Name) -> Result<bool> {
        let Some(mut timer) = self.timer(id)? else { return Ok(false) };
        if timer.spec.repeat().is_none() && self.is_running(&timer) {
            return Ok(true);
        }
        let before = Filing::of(&timer);
        if timer.owed.is_empty() {
            let revived = timer.last_run.as_ref().filter(|_| timer.failed).map(|run| (run.id, run.attempt + 1));
            let (run, number) = revived.unwrap_or_else(|| (timer.run_id(self.ledger.next_seq(), Cause::Trigger), 1));
            timer.owed.push(Attempt { number, ..Attempt::first(run, self.now, Cause::Trigger) });
        }
        let attempt = &mut timer.owed[0];
        (attempt.at, attempt.cause, timer.failed) = (attempt.at.min(self.now), Cause::Trigger, false);
        self.save(Some(before), &mut timer).map(|()| true)
    }

    pub fn stop(&mut self, id: &Name) -> bool {
        let runs = self.ledger.runs.keys_of(id);
        runs.iter().for_each(|key| self.halt(*key, Outcome::Stopped));
        !runs.is_empty()
    }

    pub fn set_group(&mut self, name: Name, change: GroupChange) -> Result<()> {
        let now = self.now;
        let mut changed = self.group(&name)?.clone();
        match change {
            GroupChange::Pause => changed.paused = true,
            GroupChange::Resume if changed.paused => (changed.paused, changed.resumed_at) = (false, now),
            GroupChange::Resume => {}
            GroupChange::Limit { concurrency, per_second } => {
                (changed.concurrency, changed.per_second) = (concurrency, per_second);
            }
            GroupChange::OnFailure(action) => changed.on_failure = action,
        }
        let old = self.group(&name)?;
        if *old == changed {
            return Ok(());
        }
        if old.concurrency.is_none() && changed.concurrency.is_some() {
            self.unpark_from_slots(&name)?;
        }
        self.change_group(&name, |group| *group = changed)?;
        self.ledger.release(Hold::Group(name));
        self.write_groups()
    }

    /// Whether one of the runs under its id is its own, and not a forerunner's.
    pub fn is_running(&self, timer: &Timer) -> bool {
        self.ledger.runs.of(&timer.spec.id).any(|running| running.timer_seq == timer.seq)
    }
}

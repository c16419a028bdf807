//! Changes to many timers: accepted at once, and carried out a stride at a time, so that other timers still fire.

use super::ledger::Filing;
use super::{STRIDE, Tick};
use crate::protocol::{Change, Reply, Sync};
use crate::store::{Chore, Note, Result, Scope};
use crate::timer::{Cadence, MILLISECOND, MINUTE, NEVER, Name, Outcome, Place, RunKey, Span, Time, Timer};
use bstr::BString;

/// A client that is this slow between parts has gone.
const PART_LIFE: Span = 10 * MINUTE;
/// Less than this is the clock being corrected, and delays nothing much.
const STEP_BACK: Span = 100 * MILLISECOND;
const BEGINNING: Place = (Time::MIN, 0);

/// Oldest first.
pub struct Chores(Vec<Pending>);

struct Pending {
    seq: i64,
    chore: Chore,
    /// Starting over is harmless, so this is not stored.
    from: Place,
    stored: bool,
}

impl Chores {
    pub fn new(stored: Vec<(i64, Chore)>) -> Self {
        Self(stored.into_iter().map(|(seq, chore)| Pending { seq, chore, from: BEGINNING, stored: true }).collect())
    }

    /// Goes on from where an earlier reading had come. Among busy hosts, starting over each time would never end.
    pub fn resume(&mut self, earlier: &Self) {
        for pending in &mut self.0 {
            let same = earlier.0.iter().find(|old| (old.seq, &old.chore) == (pending.seq, &pending.chore));
            pending.from = same.map_or(BEGINNING, |old| old.from);
        }
    }

    pub fn oldest(&self) -> Option<i64> {
        self.0.first().map(|pending| pending.seq)
    }

    pub fn newest(&self) -> Option<i64> {
        self.0.last().map(|pending| pending.seq)
    }

    pub fn is_applying_batch(&self) -> bool {
        self.batch().is_some()
    }

    fn batch(&self) -> Option<usize> {
        self.0.iter().position(|pending| matches!(pending.chore, Chore::Parts { .. }))
    }

    /// Whether a sweep has yet to reach `timer`, which counts as gone.
    pub fn condemns(&self, timer: &Timer) -> bool {
        self.0.iter().any(|pending| sweeps(&pending.chore, timer))
    }
}

fn sweeps(chore: &Chore, timer: &Timer) -> bool {
    matches!(chore, Chore::Sweep { group, last_seq, keep }
        if *group == timer.spec.group && timer.seq <= *last_seq && !is_kept(keep, &timer.spec.id))
}

fn is_kept(keep: &[u64], id: &Name) -> bool {
    !keep.is_empty() && keep.binary_search(&Sync::fingerprint(id)).is_ok()
}

impl Tick<'_> {
    pub fn batch(&mut self, changes: Vec<Change>, sync: Vec<Name>, caller: Option<RunKey>) -> Result<()> {
        self.foresee_filing(changes.iter())?;
        sync.into_iter().for_each(|group| self.sync(Sync::new(group, &changes), caller));
        changes.into_iter().try_for_each(|change| self.change(change, caller).map(drop))
    }

    pub fn stage(&mut self, batch: u64, index: u32, changes: BString) -> Result<()> {
        self.store.put_note(Note::Part { batch, index }, self.now + PART_LIFE, changes.into())
    }

    pub fn commit(&mut self, batch: u64, parts: u32, sync: Vec<Sync>, caller: Option<RunKey>) -> Result<Reply> {
        if self.store.count_notes((0..parts).map(|index| Note::Part { batch, index }))? != parts as usize {
            return Ok(Reply::Error(
                "The batch took too long to arrive, and none of it was stored; send it again".into(),
            ));
        }
        sync.into_iter().for_each(|sync| self.sync(sync, caller));
        self.add_chore(Chore::Parts { batch, next: 0, parts, caller });
        Ok(Reply::Done)
    }

    fn sync(&mut self, Sync { group, keep }: Sync, caller: Option<RunKey>) {
        let undeclared =
            self.ledger.runs.keys_where(|running| running.run.group == group && !is_kept(&keep, &running.run.timer_id));
        self.revoke(undeclared, caller, None);
        self.add_chore(Chore::Sweep { group, last_seq: self.ledger.meta.seq, keep });
    }

    pub fn clear(&mut self, group: Name, caller: Option<RunKey>) -> Result<u64> {
        let timers = self.group(&group)?.tally.timers;
        // A handler that clears its own group is left to finish.
        let runs = self.ledger.runs.keys_where(|running| running.run.group == group && Some(running.run.key) != caller);
        runs.iter().for_each(|key| self.halt(*key, Outcome::Stopped));
        self.revoke(runs, caller, Some(&group));
        if timers > 0 {
            self.add_chore(Chore::Sweep { group, last_seq: self.ledger.meta.seq, keep: Vec::new() });
        }
        Ok(timers as u64)
    }

    pub fn follow_clock(&mut self, stepped: Span) {
        let from = std::mem::replace(&mut self.ledger.meta.clock, self.now);
        if self.now < from - STEP_BACK {
            self.add_chore(Chore::Rewind { from });
        }
        if stepped != 0 {
            // Timeouts and leases are lengths of time, whatever the clock says.
            // Each host that shares the store moves its own.
            let (owner, is_alone) = (self.memory.owner, self.memory.turns.is_none());
            for key in self.ledger.runs.keys_where(|running| is_alone || running.owner == owner) {
                self.ledger.runs.update(key, |running| {
                    for end in
                        [&mut running.deadline, &mut running.lease].into_iter().filter(|end| ![0, NEVER].contains(end))
                    {
                        *end += stepped;
                    }
                });
            }
            self.ledger.runs.next_check = self.now;
        }
        if stepped < 0 {
            self.ledger.recheck.values_mut().for_each(|time| *time = self.now);
        }
    }

    fn add_chore(&mut self, chore: Chore) {
        let seq = self.ledger.next_seq();
        self.ledger.chores.0.push(Pending { seq, chore, from: BEGINNING, stored: false });
    }

    /// One stride of one chore. Callers wait for a batch, so that comes first; otherwise the newest, which lets a small
    /// sweep end in the tick that asked for it, without ever being stored.
    pub fn do_chores(&mut self) -> Result<()> {
        let chores = &mut self.ledger.chores;
        let Some(index) = chores.batch().or(chores.0.len().checked_sub(1)) else { return Ok(()) };
        if chores.0.iter().all(|pending| pending.stored) && self.store.database().is_busy() {
            self.output.wake_by(self.now + MILLISECOND);
            return Ok(());
        }
        let mut pending = chores.0.remove(index);
        match (self.step(&mut pending)?, pending.stored) {
            (true, _) => self.ledger.chores.0.insert(index, pending),
            (false, true) => self.store.delete_chore(pending.seq)?,
            (false, false) => {}
        }
        if self.ledger.chores.oldest().is_some() {
            self.output.wake_by(self.now);
        }
        for pending in self.ledger.chores.0.iter_mut().filter(|pending| !pending.stored) {
            self.store.put_chore(pending.seq, &pending.chore)?;
            pending.stored = true;
        }
        Ok(())
    }

    /// Returns whether there is more to do.
    fn step(&mut self, pending: &mut Pending) -> Result<bool> {
        match &mut pending.chore {
            Chore::Parts { batch, next, parts, caller } => {
                let part = Note::Part { batch: *batch, index: *next };
                let changes: Vec<Change> = self.store.note(part)?.unwrap_or_default();
                self.store.delete_note(part)?;
                self.fetch_timers(changes.iter().map(Change::id).cloned().collect())?;
                self.batch(changes, Vec::new(), *caller)?;
                *next += 1;
                let more = next < parts;
                if more && pending.stored {
                    self.store.put_chore(pending.seq, &pending.chore)?;
                }
                Ok(more)
            }
            Chore::Sweep { group, .. } => {
                let places = self.store.places(&Scope::Group(group), pending.from, STRIDE)?;
                let (timers, next) = self.store.timers_at(&places, STRIDE)?;
                timers.iter().filter(|timer| sweeps(&pending.chore, timer)).try_for_each(|timer| self.remove(timer))?;
                Ok(next.map(|next| pending.from = next).is_some())
            }
            Chore::Rewind { from } => {
                let timers = self.store.timers_after(pending.from.1, STRIDE / 4)?;
                let Some(last) = timers.last() else { return Ok(false) };
                pending.from.1 = last.seq;
                timers.into_iter().try_for_each(|timer| self.rewind(timer, *from)).map(|()| true)
            }
        }
    }

    /// Brings an interval timer that had begun by `from` to at most one interval away.
    fn rewind(&mut self, mut timer: Timer, from: Time) -> Result<()> {
        let Some((repeat, next)) = timer.spec.repeat().zip(timer.next) else { return Ok(()) };
        if let Cadence::Every(interval) = repeat.cadence
            && next.planned > self.now + interval
            && repeat.start.as_ref().is_none_or(|start| start.at <= from)
            && !self.ledger.chores.condemns(&timer)
        {
            let before = Filing::of(&timer);
            timer.next = Some(timer.occurrence(self.now + interval));
            self.save(Some(before), &mut timer)?;
        }
        Ok(())
    }
}

//! On a server, claims runs before a slot is free for them, so that a quick target does not wait for each transaction.
//!
//! Such a run begins within `WINDOW` of its claim, or is handed back and leaves no trace. A call that switches it off
//! is answered only after that, so nothing starts once a cancel or a pause has returned, on any host.

use super::Tick;
use super::ledger::Filing;
use crate::protocol::{Change, Command, GroupChange};
use crate::store::{Hold, Result, Running};
use crate::timer::{MILLISECOND, RunKey, Slot, Span, Time, Verdict};
use foldhash::HashMap;

pub const WINDOW: Span = 100 * MILLISECOND;
/// Hosts agree on the time to well within this.
const MARGIN: Span = 25 * MILLISECOND;
/// As many are claimed ahead as have ended in about this long.
const PERIOD: Span = 20 * MILLISECOND;
/// With fewer in a period, transactions are not what the slots wait for.
const LEAST: u64 = 16;
const HOLDS: usize = 4096;

/// By what they took a slot of: how many quick runs have ended lately, as of when.
#[derive(Clone, Default)]
pub struct Momentum(HashMap<Hold, (u64, Time)>);

impl Momentum {
    pub fn note(&mut self, running: &Running, verdict: Verdict, now: Time) {
        let Some(slot) = &running.slot else { return };
        if matches!(verdict, Verdict::HandedBack | Verdict::NotBegun { .. }) {
            self.0.remove(slot);
        } else if now - running.run.started_at < WINDOW / 2 {
            if self.0.len() >= HOLDS {
                self.0.retain(|_, recent| faded(*recent, now) >= LEAST);
            }
            match self.0.get_mut(slot) {
                Some(recent) => *recent = (faded(*recent, now) + 1, now),
                None => drop(self.0.insert(slot.clone(), (1, now))),
            }
        }
    }
}

fn faded((count, then): (u64, Time), now: Time) -> u64 {
    (count as f64 * (-((now - then).abs() as f64) / PERIOD as f64).exp()).round() as u64
}

impl Tick<'_> {
    /// How many slots there are of a host, or for processes.
    pub fn slots(&self, slot: &Hold) -> u64 {
        if *slot == Hold::Processes { self.settings.max_processes } else { self.settings.max_per_host }
    }

    fn is_full(&self, slot: &Hold) -> bool {
        self.ledger.runs.taken(slot) >= self.slots(slot)
    }

    /// If these slots are all taken, they hold their lanes back until more runs have ended.
    pub fn claim_no_further(&mut self, slot: &Hold) {
        if self.is_full(slot) {
            self.ledger.momentum.0.remove(slot);
        }
    }

    /// How many runs may wait for these slots.
    pub fn room_ahead(&self, slot: &Hold) -> u64 {
        // One tick claims half at most, so that the other half is performed while it is being stored.
        let most = self.memory.ahead_below;
        let has_room = self.ledger.runs.own() < most && self.output.start.len() < most / 2;
        let recent = self.ledger.momentum.0.get(slot).filter(|_| has_room);
        recent.map(|recent| faded(*recent, self.now)).filter(|count| *count >= LEAST).unwrap_or(0)
    }

    /// For a run that is about to start.
    pub fn slot_for(&self, slot: Option<&Hold>) -> Slot {
        match slot {
            None => Slot::Apart,
            Some(slot) if self.is_full(slot) => {
                Slot::Awaited { of: self.slots(slot), until: self.now + WINDOW - MARGIN }
            }
            Some(_) => Slot::Free,
        }
    }

    /// Its timer owes the attempt as before.
    pub fn take_back(&mut self, running: &Running) -> Result<()> {
        let Some(mut timer) = self.timer(&running.run.timer_id)? else { return Ok(()) };
        let before = Filing::of(&timer);
        if timer.seq == running.timer_seq && timer.owed.iter().all(|attempt| attempt.run != running.attempt.run) {
            timer.owed.push(running.attempt);
        }
        self.save(Some(before), &mut timer)
    }

    /// The last of the runs which `command` may switch off, and which may not have begun.
    pub fn last_unbegun(&self, command: &Command, caller: Option<RunKey>) -> Option<RunKey> {
        let runs = &self.ledger.runs;
        if runs.last_claim_ahead + WINDOW <= self.now {
            return None;
        }
        let of_change = |change: &Change| runs.of(change.id());
        let of_groups = |names: &[_]| runs.all().filter(|running| names.contains(&running.run.group)).collect();
        let concerned: Vec<&Running> = match command {
            Command::Change(change) => of_change(change).collect(),
            Command::Pause(id) | Command::Stop(id) => runs.of(id).collect(),
            Command::Batch { changes, sync } => changes.iter().flat_map(of_change).chain(of_groups(sync)).collect(),
            Command::Clear(name) | Command::ChangeGroup(name, GroupChange::Pause | GroupChange::Limit { .. }) => {
                of_groups(std::slice::from_ref(name))
            }
            _ => Vec::new(),
        };
        let unbegun = concerned.into_iter().filter(|running| may_yet_begin(running, self.now));
        unbegun.map(|running| running.run.key).filter(|key| Some(*key) != caller).max()
    }
}

pub fn may_yet_begin(running: &Running, now: Time) -> bool {
    // A claim that seems far in the future is from before the clock was set back.
    running.is_ahead && (now - running.run.started_at).abs() < WINDOW
}

//! On a server, claims runs before a slot is free for them, so that a quick target does not wait for each transaction.
//!
//! Such a run begins within `WINDOW` of its claim, or is handed back and leaves no trace. A call that switches it off
//! is answered only after that, so nothing starts once a cancel or a pause has returned, on any host.

use super::Tick;
use super::ledger::{Filing, Ledger};
use crate::protocol::{Change, Command, GroupChange};
use crate::store::{Hold, Result, Running};
use crate::timer::{Ending, MILLISECOND, RunKey, Slot, Span, Time, Verdict};
use foldhash::HashMap;

pub const WINDOW: Span = 100 * MILLISECOND;
/// Hosts agree on the time to well within this.
const MARGIN: Span = 25 * MILLISECOND;
/// Each run that is over this soon after it came to the line lets one more be claimed ahead, and each other one less.
const QUICK: Span = 20 * MILLISECOND;
/// Short of this many, none is.
const LEAST: u64 = 16;

/// By the slots that a backlog waits for: how many runs may be claimed ahead of them.
pub type Leads = HashMap<Hold, u64>;

impl Tick<'_> {
    pub fn adjust_lead(&mut self, slot: &Hold, ending: &Ending) {
        let Ledger { leads, holds, .. } = self.ledger;
        if !holds.contains(slot) || matches!(ending.verdict, Verdict::HandedBack | Verdict::NotBegun { .. }) {
            leads.remove(slot);
        } else if self.memory.ahead_below > 0 {
            let lead = leads.entry(slot.clone()).or_default();
            let step = if ending.waited + ending.took < QUICK { 1 } else { -1 };
            *lead = lead.saturating_add_signed(step).min(self.memory.ahead_below as u64);
        }
    }

    /// How many slots there are of a host, or for processes.
    fn slots(&self, slot: &Hold) -> u64 {
        if *slot == Hold::Processes { self.settings.max_processes } else { self.settings.max_per_host }
    }

    fn is_full(&self, slot: &Hold) -> bool {
        self.ledger.runs.taken(slot) >= self.slots(slot)
    }

    /// If these slots are all taken, they hold their lanes back until more runs have ended.
    pub fn claim_no_further(&mut self, slot: &Hold) {
        if self.is_full(slot) {
            self.ledger.leads.remove(slot);
        }
    }

    /// How many more runs can be given these slots, or a place in line for them.
    pub fn room(&self, slot: &Hold) -> u64 {
        // One tick claims half at most, so that the other half is performed while it is being stored.
        let (most, runs) = (self.memory.ahead_below, &self.ledger.runs);
        let allowed = most.saturating_sub(runs.own()).min((most / 2).saturating_sub(self.output.start.len()));
        let lead = self.ledger.leads.get(slot).copied().filter(|lead| *lead >= LEAST).unwrap_or(0);
        let [free, with_lead] = [0, lead].map(|lead| (self.slots(slot) + lead).saturating_sub(runs.taken(slot)));
        free.max(with_lead.min(allowed as u64))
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

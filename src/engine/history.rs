//! Records runs, reads them back, and keeps history and notes within their caps.

use super::{STRIDE, Tick};
use crate::protocol::{HistoryFilter, Reply};
use crate::store::{Entry, Result};
use crate::timer::{MINUTE, Name, Run, Time};
use foldhash::HashSet;

/// So that a fast timer cannot push out the rest.
const RUNS_PER_TIMER: usize = 100;
/// Timers are checked against that after this many runs, and before each read.
const TRIM_EVERY: usize = 64;

#[derive(Clone, Default)]
pub struct Upkeep {
    untrimmed: HashSet<Name>,
    recorded: usize,
    /// Pruning wakes no idle runtime; it waits for a tick after this time.
    next_prune: Time,
}

impl Tick<'_> {
    /// `is_first` when no earlier run can have had its timer's id.
    pub fn record(&mut self, run: &Run, is_first: bool) -> Result<()> {
        if let Some(outcome) = run.outcome {
            self.figures()?.outcomes[outcome as usize] += 1;
        }
        if self.settings.history_bytes > 0 && self.settings.history_age > 0 {
            self.ledger.meta.history_bytes += self.store.append_history(self.ledger.next_seq(), run)?;
            if !is_first {
                self.ledger.upkeep.untrimmed.insert(run.timer_id.clone());
                self.ledger.upkeep.recorded += 1;
            }
        }
        Ok(())
    }

    pub fn history(&mut self, filter: &HistoryFilter, before: Option<i64>, limit: usize) -> Result<Reply> {
        self.trim()?;
        let stride = limit.clamp(1, STRIDE);
        let rows = self.store.history(filter, before.unwrap_or(i64::MAX), stride)?;
        let oldest = self.oldest_kept();
        let is_kept = |run: &Run| run.finished_at >= Some(oldest);
        let more = rows.get(stride - 1).filter(|(_, run)| is_kept(run)).map(|(seq, _)| *seq);
        let matches = |run: &Run| {
            filter.group.as_ref().is_none_or(|group| *group == run.group)
                && filter.outcome.is_none_or(|outcome| Some(outcome) == run.outcome)
        };
        Ok(Reply::Runs { runs: rows.into_iter().map(|(_, run)| run).filter(is_kept).filter(matches).collect(), more })
    }

    pub fn prune(&mut self) -> Result<()> {
        if self.ledger.upkeep.recorded >= TRIM_EVERY || self.is_over_size() {
            self.trim()?;
        }
        let is_due = !(self.now + 1..=self.now + MINUTE).contains(&self.ledger.upkeep.next_prune);
        if !is_due && !self.is_over_size() {
            return Ok(());
        }
        // A little below the cap, so that a full history is not pruned on every tick.
        let cap = self.settings.history_bytes;
        let target = if self.is_over_size() { cap - (cap / 16).min(16 << 10) } else { cap };
        let mut removed = 0;
        for entry in self.store.oldest_history(STRIDE)? {
            if entry.finished_at >= self.oldest_kept() && self.ledger.meta.history_bytes <= target {
                break;
            }
            self.forget(&entry)?;
            removed += 1;
        }
        // The parts of an accepted batch must stay until they are applied.
        if is_due && !self.ledger.chores.is_applying_batch() {
            removed = removed.max(self.store.delete_expired_notes(self.now, STRIDE)?);
        }
        if removed == STRIDE {
            self.output.wake_by(self.now);
        } else if is_due {
            self.ledger.upkeep.next_prune = self.now + MINUTE;
        }
        Ok(())
    }

    fn trim(&mut self) -> Result<()> {
        self.ledger.upkeep.recorded = 0;
        let ids = std::mem::take(&mut self.ledger.upkeep.untrimmed);
        self.store.surplus_history(ids.iter(), RUNS_PER_TIMER)?.iter().try_for_each(|entry| self.forget(entry))
    }

    fn forget(&mut self, entry: &Entry) -> Result<()> {
        self.ledger.meta.history_bytes = self.ledger.meta.history_bytes.saturating_sub(entry.bytes);
        self.store.delete_history(entry)
    }

    fn is_over_size(&self) -> bool {
        self.ledger.meta.history_bytes > self.settings.history_bytes
    }

    fn oldest_kept(&self) -> Time {
        self.now.saturating_sub(self.settings.history_age)
    }
}

//! Reads history forwards, for those who watch it grow.

use super::{STRIDE, Tick};
use crate::protocol::{HistoryFilter, Reply};
use crate::store::Result;

impl Tick<'_> {
    pub fn follow(&mut self, filter: &HistoryFilter, after: Option<i64>) -> Result<Reply> {
        let Some(after) = after else { return Ok(Reply::Runs { runs: Vec::new(), more: Some(self.ledger.meta.seq) }) };
        let rows = self.store.page_of_history(after, STRIDE)?;
        let more = Some(rows.last().map_or(after, |(seq, _)| *seq));
        let runs = rows.into_iter().map(|(_, run)| run).filter(|run| {
            filter.id.as_ref().is_none_or(|id| *id == run.timer_id)
                && filter.group.as_ref().is_none_or(|group| *group == run.group)
                && filter.outcome.is_none_or(|outcome| Some(outcome) == run.outcome)
        });
        Ok(Reply::Runs { runs: runs.collect(), more })
    }
}

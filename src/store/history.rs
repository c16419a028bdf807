//! The rows of finished runs.

use super::database::Table;
use super::{Cell, Result, Store};
use crate::protocol::HistoryFilter;
use crate::timer::{Name, Outcome, Run, Time, encode};

/// What a row takes in its table and indexes, beside its text.
const OVERHEAD: usize = 48;

/// Enough of a row to decide whether to keep it.
pub struct Entry {
    pub seq: i64,
    pub finished_at: Time,
    pub bytes: u64,
}

impl Store {
    /// Returns the bytes that it takes.
    pub fn append_history(&mut self, seq: i64, run: &Run) -> Result<u64> {
        let body = encode(&(seq, run));
        let bytes = body.len() + 2 * (run.timer_id.len() + run.group.len()) + OVERHEAD;
        let row = vec![
            seq.into(),
            (&run.timer_id).into(),
            (&run.group).into(),
            run.outcome.map_or(Cell::Null, |outcome| Cell::Int(outcome as i64)),
            run.finished_at.map_or(Cell::Null, Cell::Int),
            bytes.into(),
            body.into(),
        ];
        self.put(Table::History, row).map(|()| bytes as u64)
    }

    /// Newest first, by the one part of `filter` that narrows it most; the caller applies the rest.
    pub fn history(&mut self, filter: &HistoryFilter, before: i64, limit: usize) -> Result<Vec<(i64, Run)>> {
        let rare_outcome =
            filter.outcome.filter(|outcome| *outcome != Outcome::Succeeded).map(|outcome| outcome as i64);
        // `outcome > 0` lets SQLite use its partial indexes, which successes are left out of.
        let (condition, mut parameters) = match (&filter.id, &filter.group, rare_outcome) {
            (Some(id), ..) => ("timer = ? AND", vec![id.into()]),
            (_, Some(group), Some(outcome)) => {
                ("grp = ? AND outcome = ? AND outcome > 0 AND", vec![group.into(), outcome.into()])
            }
            (_, Some(group), None) => ("grp = ? AND", vec![group.into()]),
            (_, None, Some(outcome)) => ("outcome = ? AND outcome > 0 AND", vec![outcome.into()]),
            (None, None, None) => ("", Vec::new()),
        };
        parameters.extend([Cell::Int(before), limit.into()]);
        self.records(
            &format!("SELECT body FROM history WHERE {condition} seq < ? ORDER BY seq DESC LIMIT ?"),
            &parameters,
        )
    }

    pub fn oldest_history(&mut self, limit: usize) -> Result<Vec<Entry>> {
        self.entries("SELECT seq, finished, bytes FROM history ORDER BY seq LIMIT ?", &[limit.into()])
    }

    /// The entries of these timers beyond the newest `keep` of each.
    pub fn surplus_history<'a>(&mut self, ids: impl Iterator<Item = &'a Name>, keep: usize) -> Result<Vec<Entry>> {
        let crowded = format!("SELECT timer FROM history WHERE timer IN (?) GROUP BY timer HAVING count(*) > {keep}");
        let beyond = "SELECT seq, finished, bytes FROM history WHERE timer = ? ORDER BY seq DESC LIMIT 1000 OFFSET ?";
        let mut surplus = Vec::new();
        for id in self.database.query_each(&crowded, ids.map(Cell::from).collect())?.into_iter().flatten() {
            surplus.append(&mut self.entries(beyond, &[id, keep.into()])?);
        }
        Ok(surplus)
    }

    pub fn delete_history(&mut self, entry: &Entry) -> Result<()> {
        self.delete(Table::History, entry.seq)
    }

    fn entries(&mut self, sql: &str, parameters: &[Cell]) -> Result<Vec<Entry>> {
        let entry = |[seq, finished_at, bytes]: [i64; 3]| Entry { seq, finished_at, bytes: bytes as u64 };
        Ok(self.numbers(sql, parameters)?.into_iter().map(entry).collect())
    }
}

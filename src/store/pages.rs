//! Walks through a whole table by its key, a page at a time.

use super::timers::PAGE_BYTES;
use super::{Cell, Group, Result, Store};
use crate::timer::{Name, Run, Timer};

impl Store {
    /// By name. Empty at the end.
    pub fn page_of_groups(&mut self, after: &Name, limit: usize) -> Result<Vec<(Name, Group)>> {
        let sql = "SELECT name FROM timer_groups WHERE name > ? ORDER BY name LIMIT ?";
        let names = self.database.query(sql, &[after.into(), limit.into()])?.into_iter().flatten().collect();
        let rows = self.database.query_some("SELECT body FROM timer_groups WHERE name IN (?)", names, PAGE_BYTES)?;
        let mut groups: Vec<(Name, Group)> = self.decode(rows)?;
        groups.sort_by(|one, other| one.0.cmp(&other.0));
        Ok(groups)
    }

    /// In order of creation. Also returns where to go on, unless these were the last.
    pub fn page_of_timers(&mut self, after: i64, limit: usize) -> Result<(Vec<Timer>, Option<i64>)> {
        let sql = "SELECT seq FROM timers WHERE seq > ? ORDER BY seq LIMIT ?";
        let keys: Vec<Cell> = self.database.query(sql, &[after.into(), limit.into()])?.into_iter().flatten().collect();
        let found = keys.len();
        let rows = self.database.query_some("SELECT body FROM timers WHERE seq IN (?)", keys, PAGE_BYTES)?;
        let mut timers: Vec<Timer> = self.decode(rows)?;
        timers.sort_by_key(|timer| timer.seq);
        let more = timers.last().map(|timer| timer.seq).filter(|_| found == limit || timers.len() < found);
        Ok((timers, more))
    }

    /// Oldest first.
    pub fn page_of_history(&mut self, after: i64, limit: usize) -> Result<Vec<(i64, Run)>> {
        self.records("SELECT body FROM history WHERE seq > ? ORDER BY seq LIMIT ?", &[after.into(), limit.into()])
    }
}

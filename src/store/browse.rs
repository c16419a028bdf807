//! Timers and groups in the order of their names.

use super::timers::PAGE_BYTES;
use super::{Cell, Result, Store};
use crate::protocol::Listing;
use crate::timer::{Name, Timer};

impl Store {
    pub fn groups_from(&mut self, from: &Name, limit: usize) -> Result<Listing<Name>> {
        let mut items =
            self.names("SELECT name FROM timer_groups WHERE name >= ? ORDER BY name LIMIT ?", from, limit)?;
        let more = items.get(limit).cloned();
        items.truncate(limit);
        Ok(Listing { items, more })
    }

    pub fn timers_with_prefix(&mut self, prefix: &Name, from: &Name, limit: usize) -> Result<Listing<Timer>> {
        let mut ids = self.names("SELECT id FROM timers WHERE id >= ? ORDER BY id LIMIT ?", from.max(prefix), limit)?;
        ids.retain(|id| id.starts_with(prefix));
        let keys = ids.iter().take(limit).map(Cell::from).collect();
        let rows = self.database.query_some("SELECT body FROM timers WHERE id IN (?)", keys, PAGE_BYTES)?;
        let mut items: Vec<Timer> = self.decode(rows)?;
        items.sort_by(|one, other| one.spec.id.cmp(&other.spec.id));
        Ok(Listing { more: ids.get(items.len()).cloned(), items })
    }

    /// One more than `limit`, which is where the next page begins.
    fn names(&mut self, sql: &str, from: &Name, limit: usize) -> Result<Vec<Name>> {
        let name = |cell| if let Cell::Bytes(name) = cell { Some(name) } else { None };
        let rows = self.database.query(sql, &[from.into(), (limit + 1).into()])?;
        rows.into_iter().flatten().map(name).collect::<Option<_>>().ok_or_else(|| self.unreadable())
    }
}

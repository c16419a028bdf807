//! The runtimes that share an app. No one caches these rows, so writing them makes nothing stale.

use super::Server;
use crate::protocol::Host;
use crate::store::{Cell, Result, body};
use crate::timer::Time;

impl Server {
    /// Also forgets those that were last seen before `oldest`.
    pub fn put_host(&mut self, host: &Host, oldest: Time) {
        let (table, owner) = (self.sql.table("hosts"), host.owner as i64);
        let mut insert = format!("INSERT INTO {table} VALUES (");
        self.sql.list(&mut insert, &[owner.into(), host.seen_at.into(), body(host)]);
        let delete = format!("DELETE FROM {table} WHERE seq = {owner} OR seen < {oldest}");
        self.pipeline.statements.extend([delete, insert + ")"]);
    }

    /// Outside a transaction.
    pub fn delete_host(&mut self, owner: u64) -> Result<()> {
        self.start_afresh();
        self.ask(self.sql.delete(&self.sql.table("hosts"), "seq", &[Cell::Int(owner as i64)])).map(drop)
    }

    /// One that a newer version wrote in a form unknown to us is left out.
    pub fn hosts(&mut self) -> Result<Vec<Host>> {
        let rows = self.ask(format!("SELECT body FROM {}", self.sql.table("hosts")))?;
        Ok(rows.into_iter().flatten().filter_map(|cell| postcard::from_bytes(cell.bytes()?).ok()).collect())
    }
}

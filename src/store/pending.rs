//! Writes that the database has not been given yet. Of several to one row, only the last is kept.

use super::database::{Cell, Row, Table, Write};
use std::collections::BTreeMap;

/// By table and key; `None` deletes.
#[derive(Default)]
pub struct Pending([BTreeMap<Cell, Option<Row>>; Table::ALL.len()]);

impl Pending {
    pub fn add(&mut self, write: Write) {
        match write {
            Write::Put(table, row) => self.0[table as usize].insert(row[0].clone(), Some(row)),
            Write::Delete(table, key) => self.0[table as usize].insert(key, None),
        };
    }

    pub fn count(&self, table: Table) -> usize {
        self.0[table as usize].len()
    }

    /// In the order of their keys, in which a replaced timer's row goes before its successor's comes.
    pub fn take(&mut self, table: Table) -> impl Iterator<Item = Write> + use<> {
        std::mem::take(&mut self.0[table as usize]).into_iter().map(move |(key, row)| match row {
            Some(row) => Write::Put(table, row),
            None => Write::Delete(table, key),
        })
    }
}

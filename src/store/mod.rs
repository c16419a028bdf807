//! Row operations and migrations. It makes no scheduling decisions.

mod browse;
mod database;
mod error;
mod history;
mod pages;
mod pending;
mod records;
mod server;
mod sqlite;
mod timers;

pub use database::{Cell, Database, Row, Write};
pub use error::{Error, Result};
pub use history::Entry;
pub use records::{Chore, Group, Hold, Lane, Meta, Note, Revoked, Running, Tally};
pub use server::{Address, Letter, Server};
pub use sqlite::{FILES, Flush};
pub use timers::{PAUSED_SHELF, Scope};

use crate::timer::{Name, Time, encode};
use database::Table;
use serde::{Serialize, de::DeserializeOwned};
use std::path::Path;

pub struct Store {
    database: Box<dyn Database>,
    /// Names it in errors.
    place: String,
    writes: u64,
}

impl Store {
    /// The caller must hold the folder's lock.
    pub fn embedded(folder: &Path) -> Result<Self> {
        let database = sqlite::Journaled::open(folder)?;
        Ok(Self { place: database.place().into(), database: Box::new(database), writes: 0 })
    }

    pub fn shared(address: Address, app: &str) -> Result<Self> {
        Ok(Self { place: address.to_string(), database: Box::new(Server::open(address, app)?), writes: 0 })
    }

    pub fn in_memory() -> Result<Self> {
        Ok(Self { database: Box::new(sqlite::Sqlite::in_memory()?), place: sqlite::MEMORY.into(), writes: 0 })
    }

    #[cfg(test)]
    pub fn wrapped(self, wrap: impl FnOnce(Box<dyn Database>) -> Box<dyn Database>) -> Self {
        Self { database: wrap(self.database), ..self }
    }

    pub fn database(&mut self) -> &mut dyn Database {
        self.database.as_mut()
    }

    pub fn server(&mut self) -> Option<&mut Server> {
        self.database.server()
    }

    pub fn place(&self) -> &str {
        &self.place
    }

    /// Saves a server round trips: the queries that `reads` makes all go out with the next. It finds nothing itself.
    pub fn foresee(&mut self, reads: impl FnOnce(&mut Self) -> Result<()>) {
        let Some(was_rehearsing) = self.server().map(|server| server.set_rehearsing(true)) else { return };
        let writes = self.writes;
        let _ = reads(self);
        self.writes = writes;
        self.server().map(|server| server.set_rehearsing(was_rehearsing));
    }

    /// Reads `meta` in a transaction of its own.
    pub fn glance(&mut self) -> Result<Meta> {
        self.database.begin(crate::sys::clock::now())?;
        self.server().map(Server::take_turn).transpose()?;
        let meta = self.meta()?;
        self.database.commit(true)?.map_or(Ok(()), Flush::wait).map(|()| meta)
    }

    /// Grows with every write.
    pub fn writes(&self) -> u64 {
        self.writes
    }

    /// A new store gets its signing key here.
    pub fn meta(&mut self) -> Result<Meta> {
        if let Some(meta) = self.records("SELECT body FROM meta", &[])?.pop() {
            return Ok(meta);
        }
        let mut meta = Meta::default();
        getrandom::fill(&mut meta.key).map_err(|error| Error::new(&self.place, format!("has no key: {error}")))?;
        self.put_meta(&meta).map(|()| meta)
    }

    pub fn put_meta(&mut self, meta: &Meta) -> Result<()> {
        self.put(Table::Meta, vec![Cell::Int(0), body(meta)])
    }

    pub fn groups<'a>(&mut self, names: impl Iterator<Item = &'a Name>) -> Result<Vec<(Name, Group)>> {
        self.records_each("SELECT body FROM timer_groups WHERE name IN (?)", names.map(Cell::from).collect())
    }

    pub fn paused_groups(&mut self, limit: usize) -> Result<Vec<(Name, Group)>> {
        self.records("SELECT body FROM timer_groups WHERE paused = 1 LIMIT ?", &[limit.into()])
    }

    pub fn put_group(&mut self, name: &Name, group: &Group) -> Result<()> {
        if group.is_blank() {
            return self.delete(Table::Groups, name);
        }
        let paused = group.paused && group.tally.timers > 0;
        self.put(Table::Groups, vec![name.into(), Cell::Int(paused.into()), body(&(name, group))])
    }

    pub fn lanes(&mut self, ids: impl Iterator<Item = i64>) -> Result<Vec<Lane>> {
        self.records_each("SELECT body FROM lanes WHERE seq IN (?)", ids.map(Cell::Int).collect())
    }

    /// Soonest first.
    pub fn lanes_held_by(&mut self, hold: Option<&Hold>, limit: usize) -> Result<Vec<Lane>> {
        let sql = "SELECT body FROM lanes WHERE hold = ? ORDER BY due, due_seq LIMIT ?";
        self.records(sql, &[body(&hold), limit.into()])
    }

    /// Everything that lanes are held by.
    pub fn holds(&mut self) -> Result<Vec<Hold>> {
        self.records("SELECT DISTINCT hold FROM lanes WHERE hold > ?", &[body(&None::<Hold>)])
            .map(|holds: Vec<Option<Hold>>| holds.into_iter().flatten().collect())
    }

    pub fn put_lane(&mut self, lane: &Lane) -> Result<()> {
        match lane.head {
            Some((due, seq)) => {
                self.put(Table::Lanes, vec![lane.id.into(), body(&lane.held_by), due.into(), seq.into(), body(lane)])
            }
            None => self.delete(Table::Lanes, lane.id),
        }
    }

    pub fn runs(&mut self) -> Result<Vec<Running>> {
        let packs: Vec<Vec<Running>> = self.records("SELECT body FROM runs ORDER BY seq", &[])?;
        Ok(packs.into_iter().flatten().collect())
    }

    /// Runs that start together share a row, since a row costs a server far more than its bytes do.
    pub fn put_runs(&mut self, pack: i64, runs: &[&Running]) -> Result<()> {
        if runs.is_empty() {
            return self.delete(Table::Runs, pack);
        }
        self.put(Table::Runs, vec![pack.into(), body(&runs)])
    }

    /// Oldest first.
    pub fn chores(&mut self) -> Result<Vec<(i64, Chore)>> {
        self.records("SELECT body FROM chores ORDER BY seq", &[])
    }

    pub fn put_chore(&mut self, seq: i64, chore: &Chore) -> Result<()> {
        self.put(Table::Chores, vec![seq.into(), body(&(seq, chore))])
    }

    pub fn delete_chore(&mut self, seq: i64) -> Result<()> {
        self.delete(Table::Chores, seq)
    }

    pub fn note<T: DeserializeOwned>(&mut self, note: Note) -> Result<Option<T>> {
        Ok(self.records("SELECT body FROM notes WHERE name = ?", &[body(&note)])?.pop())
    }

    pub fn count_notes(&mut self, notes: impl Iterator<Item = Note>) -> Result<usize> {
        let names = notes.map(|note| body(&note)).collect();
        Ok(self.database.query_each("SELECT 1 FROM notes WHERE name IN (?)", names)?.len())
    }

    pub fn put_note(&mut self, note: Note, expires: Time, encoded: Vec<u8>) -> Result<()> {
        self.put(Table::Notes, vec![body(&note), expires.into(), encoded.into()])
    }

    pub fn delete_note(&mut self, note: Note) -> Result<()> {
        self.delete(Table::Notes, body(&note))
    }

    /// Returns how many.
    pub fn delete_expired_notes(&mut self, now: Time, limit: usize) -> Result<usize> {
        let rows =
            self.database.query("SELECT name FROM notes WHERE expires < ? LIMIT ?", &[now.into(), limit.into()])?;
        let count = rows.len();
        rows.into_iter().flatten().try_for_each(|name| self.delete(Table::Notes, name)).map(|()| count)
    }

    fn put(&mut self, table: Table, row: Row) -> Result<()> {
        self.writes += 1;
        self.database.write(Write::Put(table, row))
    }

    fn delete(&mut self, table: Table, key: impl Into<Cell>) -> Result<()> {
        self.writes += 1;
        self.database.write(Write::Delete(table, key.into()))
    }

    /// For a query of one encoded column.
    fn records<T: DeserializeOwned>(&mut self, sql: &str, parameters: &[Cell]) -> Result<Vec<T>> {
        let rows = self.database.query(sql, parameters)?;
        self.decode(rows)
    }

    fn records_each<T: DeserializeOwned>(&mut self, sql: &str, keys: Vec<Cell>) -> Result<Vec<T>> {
        let rows = self.database.query_each(sql, keys)?;
        self.decode(rows)
    }

    fn decode<T: DeserializeOwned>(&self, rows: Vec<Row>) -> Result<Vec<T>> {
        let decode = |cell: Cell| postcard::from_bytes(cell.bytes()?).ok();
        rows.into_iter().flatten().map(decode).collect::<Option<_>>().ok_or_else(|| self.unreadable())
    }

    /// For a query of `N` integer columns.
    fn numbers<const N: usize>(&mut self, sql: &str, parameters: &[Cell]) -> Result<Vec<[i64; N]>> {
        let rows = self.database.query(sql, parameters)?;
        self.first_numbers(&rows)
    }

    /// The first `N` columns of each row, which are integers.
    fn first_numbers<const N: usize>(&self, rows: &[Row]) -> Result<Vec<[i64; N]>> {
        let convert = |row: &Row| {
            let mut numbers = [0; N];
            for (number, cell) in numbers.iter_mut().zip(row) {
                let Cell::Int(value) = cell else { return None };
                *number = *value;
            }
            Some(numbers)
        };
        rows.iter().map(convert).collect::<Option<_>>().ok_or_else(|| self.unreadable())
    }

    fn unreadable(&self) -> Error {
        Error::damaged(&self.place, "a row cannot be read")
    }
}

fn body(record: &impl Serialize) -> Cell {
    encode(record).into()
}

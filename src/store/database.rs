//! All that the store asks of a database.

use super::{Flush, Result, Server};
use crate::timer::Time;
use bstr::BString;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cell {
    Null,
    Int(i64),
    Bytes(BString),
}

impl Cell {
    pub fn size(&self) -> usize {
        self.bytes().map_or(0, |bytes| bytes.len())
    }

    pub fn bytes(&self) -> Option<&BString> {
        if let Self::Bytes(bytes) = self { Some(bytes) } else { None }
    }
}

pub type Row = Vec<Cell>;

/// The first column of each is its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Table {
    Meta,
    Timers,
    Lanes,
    Groups,
    Runs,
    History,
    Notes,
    Chores,
}

impl Table {
    pub const ALL: [Self; 8] =
        [Self::Meta, Self::Timers, Self::Lanes, Self::Groups, Self::Runs, Self::History, Self::Notes, Self::Chores];

    pub fn name(self) -> &'static str {
        ["meta", "timers", "lanes", "timer_groups", "runs", "history", "notes", "chores"][self as usize]
    }

    /// The one that a query reads.
    pub fn of(sql: &str) -> Option<Self> {
        let name = sql.split(' ').skip_while(|word| *word != "FROM").nth(1)?;
        Self::ALL.into_iter().find(|table| table.name() == name)
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Groups | Self::Notes => "name",
            _ => "seq",
        }
    }
}

/// Whole rows by key, so that writes can be journaled, merged and sent in bulk.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Write {
    Put(Table, Row),
    Delete(Table, Cell),
}

pub trait Database {
    fn begin(&mut self, now: Time) -> Result<()>;

    fn write(&mut self, write: Write) -> Result<()>;

    /// Sees this transaction's writes.
    fn query(&mut self, sql: &str, parameters: &[Cell]) -> Result<Vec<Row>>;

    /// A query whose one parameter, `IN (?)`, stands for all of `keys`.
    fn query_each(&mut self, sql: &str, keys: Vec<Cell>) -> Result<Vec<Row>> {
        self.query_some(sql, keys, usize::MAX)
    }

    /// The same for the first of `keys`, up to the one whose rows reach `bytes`.
    fn query_some(&mut self, sql: &str, keys: Vec<Cell>, bytes: usize) -> Result<Vec<Row>> {
        let (mut rows, mut size) = (Vec::new(), 0);
        for key in keys {
            let mut found = self.query(sql, &[key])?;
            size += found.iter().flatten().map(Cell::size).sum::<usize>();
            rows.append(&mut found);
            if size >= bytes {
                break;
            }
        }
        Ok(rows)
    }

    /// From here on it outlasts a crash, and with `flush` a power cut: at once, or after the flush that it returns.
    fn commit(&mut self, flush: bool) -> Result<Option<Flush>>;

    /// Follows every failure.
    fn rollback(&mut self);

    /// What only a database that other hosts share can do.
    fn server(&mut self) -> Option<&mut Server> {
        None
    }

    /// Why it has no room for new work, if so. Small changes still succeed.
    fn shortage(&self) -> Option<&str> {
        None
    }

    /// Whether work that can wait should, for a moment.
    fn is_busy(&self) -> bool {
        false
    }

    /// Does the upkeep that can wait until callers have their replies, and returns when more is due.
    fn tidy(&mut self, _now: Time) -> Option<Time> {
        None
    }
}

impl From<i64> for Cell {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        Self::Int(count as i64)
    }
}

impl From<&BString> for Cell {
    fn from(bytes: &BString) -> Self {
        Self::Bytes(bytes.clone())
    }
}

impl From<Vec<u8>> for Cell {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes.into())
    }
}

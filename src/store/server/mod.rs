//! The server store: MySQL, MariaDB or PostgreSQL, shared by several hosts.

mod address;
mod dialect;
mod hosts;
mod inbox;
mod pipeline;
mod schema;
mod sql;
mod turn;
mod wire;

pub use address::Address;
pub use inbox::Letter;

use super::{Cell, Database, Error, Flush, Result, Row, Write};
use crate::timer::{Span, Time};
use pipeline::Pipeline;
use sql::Sql;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use turn::Chain;
use wire::Wire;

/// With one more row of the largest size, and in hexadecimal, this fits MariaDB's `max_allowed_packet` of 16 MiB.
const SEND_AT_BYTES: usize = 512 << 10;
/// Where a page is bounded in bytes, values above this are fetched one by one.
const SMALL_VALUE: usize = 8 << 10;

pub struct Server {
    address: Address,
    app: String,
    sql: Sql,
    /// Dropped after any failure, which also ends its transaction.
    wire: Option<Wire>,
    pipeline: Pipeline,
    is_rehearsing: bool,
    /// The app's version as we last saw it.
    version: i64,
    /// Ours start at random, so that none comes back after the server has lost its last commits.
    next_version: i64,
    skew: Span,
    chain: Chain,
}

impl Server {
    pub fn open(address: Address, app: &str) -> Result<Self> {
        let failed = |error| unusable(&address, &error);
        let mut wire = schema::connect(&address).map_err(failed)?;
        let sql = schema::prepare(&mut wire, &address, app).map_err(failed)?;
        let next_version = (getrandom::u64().map_err(|error| failed(error.into()))? >> 2) as i64;
        let (app, wire) = (app.into(), Some(wire));
        let (pipeline, is_rehearsing, skew, chain) = Default::default();
        Ok(Self { address, app, sql, wire, pipeline, is_rehearsing, version: -1, next_version, skew, chain })
    }

    /// The database's clock less this host's. It is 0 unless a difference has been proved.
    pub fn skew(&self) -> Span {
        self.skew
    }

    /// Meanwhile queries find nothing and writes are dropped, but each query goes out with the next round trip, and so
    /// has its answer ready when it is asked in earnest. Returns the setting before.
    pub fn set_rehearsing(&mut self, is_rehearsing: bool) -> bool {
        std::mem::replace(&mut self.is_rehearsing, is_rehearsing)
    }

    /// One round trip. Returns the rows of each statement.
    fn send(&mut self) -> Result<Vec<Vec<Row>>> {
        let statements = &self.pipeline.statements;
        let mut results = Vec::new();
        let outcome = match &mut self.wire {
            Some(wire) => wire.run(&statements.join(";"), &mut results),
            None => Err(ErrorKind::NotConnected.into()),
        };
        let failure = match outcome {
            Ok(()) if results.len() == statements.len() => {
                self.pipeline.deliver(&mut results);
                return Ok(results);
            }
            Ok(()) => io::Error::new(ErrorKind::InvalidData, "it did not answer every statement"),
            Err(failure) => failure,
        };
        self.wire = None;
        let may_have_committed =
            self.pipeline.commit.is_some_and(|place| !wire::is_refusal(&failure) || results.len() >= place);
        let error = unusable(&self.address, &failure);
        Err(if may_have_committed { error.unsure() } else { error })
    }

    /// For a query on a table that the pipeline holds no writes for.
    fn ask(&mut self, query: String) -> Result<Vec<Row>> {
        self.pipeline.statements.push(query);
        Ok(self.send()?.pop().unwrap_or_default())
    }

    fn read(&mut self, query: &str, parameters: &[Cell], is_list: bool) -> Result<Vec<Row>> {
        if is_list && parameters.is_empty() {
            return Ok(Vec::new());
        }
        let (table, query) = self.sql.query(query, parameters, is_list);
        self.pipeline.foresee(table, &query, &self.sql);
        while !self.is_rehearsing {
            match self.pipeline.take_answer(&query) {
                Some(rows) => return Ok(rows),
                None => self.send()?,
            };
        }
        Ok(Vec::new())
    }

    fn error(&self, problem: &str) -> Error {
        Error::new(&self.address.to_string(), problem)
    }
}

impl Database for Server {
    fn server(&mut self) -> Option<&mut Server> {
        Some(self)
    }

    fn begin(&mut self, _now: Time) -> Result<()> {
        self.begin_turn();
        Ok(())
    }

    fn write(&mut self, write: Write) -> Result<()> {
        if !self.is_rehearsing {
            self.pipeline.write(write);
        }
        if self.pipeline.bytes >= SEND_AT_BYTES {
            self.pipeline.queue_writes(&self.sql);
            self.send()?;
        }
        Ok(())
    }

    fn query(&mut self, sql: &str, parameters: &[Cell]) -> Result<Vec<Row>> {
        self.read(sql, parameters, false)
    }

    fn query_each(&mut self, sql: &str, keys: Vec<Cell>) -> Result<Vec<Row>> {
        self.read(sql, &keys, true)
    }

    fn query_some(&mut self, sql: &str, keys: Vec<Cell>, bytes: usize) -> Result<Vec<Row>> {
        let (column, table, condition) = sql::split(sql);
        let key = condition.trim_start_matches("WHERE ").trim_end_matches(" IN (?)");
        let small = format!("CASE WHEN length({column}) <= {SMALL_VALUE} THEN {column} END");
        let found = self.read(&format!("SELECT {key}, {small} FROM {table} {condition}"), &keys, true)?;
        let mut found: BTreeMap<Cell, Cell> =
            found.into_iter().filter_map(|row| <[Cell; 2]>::try_from(row).ok().map(Into::into)).collect();
        let (mut rows, mut size) = (Vec::new(), 0);
        for key in keys {
            let row = match found.remove(&key) {
                None => continue,
                Some(Cell::Null) => self.read(sql, &[key], true)?.pop().unwrap_or_default(),
                Some(value) => vec![value],
            };
            size += row.iter().map(Cell::size).sum::<usize>();
            rows.push(row);
            if size >= bytes {
                break;
            }
        }
        Ok(rows)
    }

    fn commit(&mut self, flush: bool) -> Result<Option<Flush>> {
        self.end_turn(flush).map(|()| None)
    }

    fn rollback(&mut self) {
        (self.wire, self.pipeline, self.chain) = Default::default();
    }

    fn tidy(&mut self, now: Time) -> Option<Time> {
        self.give_up_idle_turn(now)
    }
}

fn unusable(address: &Address, cause: &io::Error) -> Error {
    let problem = format!("cannot be used ({cause}); check the database server and scheduler.database");
    Error::new(&address.to_string(), problem)
}

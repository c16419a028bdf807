//! The server store: MySQL, MariaDB or PostgreSQL, shared by several hosts.
//!
//! Hosts take turns. Each transaction locks its app's row in `scheduler_apps`, and one that writes leaves a new version
//! there, by which the others know that what they have cached is stale.

mod address;
mod dialect;
mod hosts;
mod inbox;
mod pipeline;
mod schema;
mod sql;
mod wire;

pub use address::Address;
pub use inbox::Letter;

use super::{Cell, Database, Error, Flush, Result, Row, Write};
use crate::sys::clock;
use crate::timer::{Span, Time};
use pipeline::Pipeline;
use sql::Sql;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};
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
}

/// What a transaction learns with its lock.
pub struct Turn {
    /// By the database's clock.
    pub now: Time,
    /// Another host has written since our last transaction.
    pub is_stale: bool,
}

impl Server {
    pub fn open(address: Address, app: &str) -> Result<Self> {
        let failed = |error| unusable(&address, &error);
        let mut wire = schema::connect(&address).map_err(failed)?;
        let sql = schema::prepare(&mut wire, &address, app).map_err(failed)?;
        let next_version = (getrandom::u64().map_err(|error| failed(error.into()))? >> 2) as i64;
        let (wire, pipeline) = (Some(wire), Pipeline::default());
        let app = app.into();
        Ok(Self { address, app, sql, wire, pipeline, is_rehearsing: false, version: -1, next_version, skew: 0 })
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

    /// Follows `begin`, and waits for the lock.
    pub fn take_turn(&mut self) -> Result<Turn> {
        let (version, now, _) = self.read_app(1)?;
        Ok(Turn { now, is_stale: std::mem::replace(&mut self.version, version) != version })
    }

    /// One query, outside a transaction: whether another host has written, and whether the inbox has rows.
    pub fn poll(&mut self) -> Result<(bool, bool)> {
        let (clock, inbox, app) = (self.sql.kind.dialect().clock, self.first_letter(), self.sql.app);
        let query = format!("SELECT version, layout, {clock}, ({inbox}) FROM scheduler_apps WHERE seq = {app}");
        self.pipeline.statements.push(query);
        let (version, _, rest) = self.read_app(0)?;
        Ok((version != self.version, rest != [Cell::Null]))
    }

    /// Sends the first statements after a pause, of which the one at `place` reads the app's row.
    fn read_app(&mut self, place: usize) -> Result<(i64, Time, Row)> {
        let (was_connected, started) = (self.wire.is_some(), Instant::now());
        let (mut results, [sent, received]) = match self.connect_and_send() {
            // The server may have closed it since. These statements write nothing, so they can be sent again.
            Err(_) if was_connected && started.elapsed() < Duration::from_secs(1) => self.connect_and_send(),
            other => other,
        }?;
        let row = results[place].pop().unwrap_or_default();
        let [Cell::Int(version), Cell::Int(layout), Cell::Int(now), ref rest @ ..] = row[..] else {
            return Err(self.error("has lost this app's row in scheduler_apps; restore it from a backup"));
        };
        if layout as usize > self.sql.kind.dialect().migrations.len() {
            return Err(self.error("is from a newer version of the extension; install that version here too"));
        }
        // The clock was read between the two.
        self.skew = self.skew.min(now - sent).max(now - received);
        Ok((version, now, rest.to_vec()))
    }

    fn connect_and_send(&mut self) -> Result<(Vec<Vec<Row>>, [Time; 2])> {
        if self.wire.is_none() {
            self.wire = Some(schema::connect(&self.address).map_err(|error| unusable(&self.address, &error))?);
        }
        let sent = clock::now();
        Ok((self.send()?, [sent, clock::now()]))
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
        let stopped_early = wire::is_refusal(&failure) && results.len() + 1 < statements.len();
        let may_have_committed = statements.last().is_some_and(|last| last == "COMMIT") && !stopped_early;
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
        let dialect = self.sql.kind.dialect();
        let lock = dialect.lock.replace("{clock}", dialect.clock).replace("{app}", &self.sql.app.to_string());
        self.pipeline = Pipeline::default();
        self.pipeline.statements.extend(["BEGIN".into(), lock]);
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
        self.pipeline.queue_writes(&self.sql);
        if self.pipeline.has_written {
            (self.version, self.next_version) = (self.next_version, self.next_version + 1);
            let update = format!("UPDATE scheduler_apps SET version = {} WHERE seq = {}", self.version, self.sql.app);
            self.pipeline.statements.push(update);
        }
        let unflushed = self.sql.kind.dialect().unflushed.filter(|_| !flush);
        self.pipeline.statements.extend(unflushed.into_iter().chain(["COMMIT"]).map(String::from));
        self.send().map(|_| None)
    }

    fn rollback(&mut self) {
        (self.wire, self.pipeline) = Default::default();
    }
}

fn unusable(address: &Address, cause: &io::Error) -> Error {
    let problem = format!("cannot be used ({cause}); check the database server and scheduler.database");
    Error::new(&address.to_string(), problem)
}

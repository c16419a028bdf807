//! Hosts take turns. Each transaction locks its app's row in `scheduler_apps`, and one that writes leaves a new version
//! there, by which the others know that what they have cached is stale.
//!
//! A busy host asks for its next turn together with its commit, which saves a round trip. It gets it only if no other
//! host is waiting.

use super::pipeline::Pipeline;
use super::{Server, schema, unusable};
use crate::store::{Cell, Database, Result, Row};
use crate::sys::clock;
use crate::timer::{Span, Time};
use std::time::{Duration, Instant};

/// A turn that was kept is given up when it has been idle for this long.
const KEEP: Duration = Duration::from_millis(3);

/// What a transaction learns with its lock.
pub struct Turn {
    /// By the database's clock.
    pub now: Time,
    /// Another host has written since our last transaction.
    pub is_stale: bool,
    /// That one ended a moment ago.
    pub is_close: bool,
}

/// What leads from one of our transactions to the next.
#[derive(Default)]
pub struct Chain {
    committed: Option<Instant>,
    is_close: bool,
    /// The coming commit is to ask for the next turn.
    is_wanted: bool,
    /// The last commit began a transaction, which has yet to be used or ended.
    is_open: bool,
    /// That has the lock, and no one wrote in between. This was the database's clock then.
    locked_at: Option<Time>,
    /// Where the lock is among the statements that begin a turn.
    lock_place: usize,
}

impl Chain {
    fn idle(&self) -> Duration {
        self.committed.map_or(Duration::MAX, |committed| committed.elapsed())
    }
}

impl Server {
    pub(super) fn begin_turn(&mut self) {
        self.chain.is_close = self.chain.idle() < KEEP;
        if self.chain.is_close && self.chain.locked_at.is_some() {
            self.chain.is_open = false;
            return;
        }
        self.start_afresh();
        self.pipeline.statements.push("BEGIN".into());
        self.chain.lock_place = self.pipeline.statements.len();
        self.pipeline.statements.push(self.sql.about_app(self.sql.kind.dialect().lock));
    }

    /// Follows `begin`, and waits for the lock.
    pub fn take_turn(&mut self) -> Result<Turn> {
        let is_close = self.chain.is_close;
        if let Some(locked_at) = self.chain.locked_at.take() {
            // The database's clock is a little further on, so nothing starts early.
            return Ok(Turn { now: locked_at + self.chain.idle().as_micros() as Span, is_stale: false, is_close });
        }
        let (version, now, _) = self.ask_about_app(self.chain.lock_place)?;
        Ok(Turn { now, is_stale: std::mem::replace(&mut self.version, version) != version, is_close })
    }

    /// Has the coming commit ask for the next turn.
    pub fn keep_turn(&mut self) {
        self.chain.is_wanted = true;
    }

    pub(super) fn end_turn(&mut self, flush: bool) -> Result<()> {
        let dialect = self.sql.kind.dialect();
        self.pipeline.queue_writes(&self.sql);
        if self.pipeline.has_written {
            (self.version, self.next_version) = (self.next_version, self.next_version + 1);
            let update = format!("UPDATE scheduler_apps SET version = {} WHERE seq = {}", self.version, self.sql.app);
            self.pipeline.statements.push(update);
        }
        self.pipeline.statements.extend(dialect.unflushed.filter(|_| !flush).map(String::from));
        let is_open = self.chain.is_wanted;
        self.pipeline.queue_commit(if is_open { "COMMIT AND CHAIN" } else { "COMMIT" });
        self.pipeline.statements.extend(is_open.then(|| self.sql.about_app(dialect.try_lock)));
        let (mut results, span) = self.timed_send()?;
        let app = results.pop().filter(|_| is_open).and_then(|rows| self.read_app(rows, span).ok());
        let locked_at = app.filter(|(version, ..)| *version == self.version).map(|(_, now, _)| now);
        self.chain = Chain { committed: Some(Instant::now()), is_open, locked_at, ..Chain::default() };
        Ok(())
    }

    /// Returns when to be called again.
    pub(super) fn give_up_idle_turn(&mut self, now: Time) -> Option<Time> {
        if self.chain.is_open && self.chain.idle() >= KEEP {
            self.start_afresh();
            // It holds no writes, so nothing is lost with it.
            self.send().map(drop).unwrap_or_else(|_| self.rollback());
        }
        self.chain.is_open.then(|| now + KEEP.saturating_sub(self.chain.idle()).as_micros() as Span)
    }

    /// Empties the pipeline, and queues the end of a transaction that was left open.
    pub(super) fn start_afresh(&mut self) {
        (self.pipeline, self.chain.locked_at) = (Pipeline::default(), None);
        self.pipeline.statements.extend(std::mem::take(&mut self.chain.is_open).then(|| "COMMIT".into()));
    }

    /// One query, outside a transaction: whether another host has written, and whether the inbox has rows.
    pub fn poll(&mut self) -> Result<(bool, bool)> {
        self.start_afresh();
        let (clock, inbox, app) = (self.sql.kind.dialect().clock, self.first_letter(), self.sql.app);
        let query = format!("SELECT version, layout, {clock}, ({inbox}) FROM scheduler_apps WHERE seq = {app}");
        self.pipeline.statements.push(query);
        let (version, _, rest) = self.ask_about_app(self.pipeline.statements.len() - 1)?;
        Ok((version != self.version, rest != [Cell::Null]))
    }

    /// Sends the first statements after a pause, of which the one at `place` reads the app's row.
    fn ask_about_app(&mut self, place: usize) -> Result<(i64, Time, Row)> {
        let (was_connected, started) = (self.wire.is_some(), Instant::now());
        let (mut results, span) = match self.reconnect().and_then(|()| self.timed_send()) {
            // The server may have closed it since. These statements write nothing, so they can be sent again.
            Err(_) if was_connected && started.elapsed() < Duration::from_secs(1) => {
                self.reconnect().and_then(|()| self.timed_send())
            }
            other => other,
        }?;
        self.read_app(results.swap_remove(place), span)
    }

    /// The version, the database's clock, and any further columns.
    fn read_app(&mut self, mut rows: Vec<Row>, [sent, received]: [Time; 2]) -> Result<(i64, Time, Row)> {
        let row = rows.pop().unwrap_or_default();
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

    fn reconnect(&mut self) -> Result<()> {
        if self.wire.is_none() {
            self.wire = Some(schema::connect(&self.address).map_err(|error| unusable(&self.address, &error))?);
        }
        Ok(())
    }

    fn timed_send(&mut self) -> Result<(Vec<Vec<Row>>, [Time; 2])> {
        let sent = clock::now();
        Ok((self.send()?, [sent, clock::now()]))
    }
}

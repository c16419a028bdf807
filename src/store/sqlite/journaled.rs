//! SQLite behind the journal.
//!
//! A commit in SQLite writes a whole page for each index that it touches, which costs more than the rest of a call. So
//! one SQLite transaction stays open over many ticks, and a tick is committed by appending its writes to the journal.
//! They reach SQLite after the replies have gone out, or when their table is read.
//! *Settling* commits SQLite and turns to the journal's other half. After a crash or a failure, the journal is replayed.

use super::checkpoint::Checkpointer;
use super::flush::{Flush, Progress, rewrite};
use super::journal::{self, Journal, Mark};
use super::{Sqlite, explain, unwritable};
use crate::store::database::{Cell, Database, Row, Table, Write};
use crate::store::pending::Pending;
use crate::store::{Error, Result};
use crate::timer::{MILLISECOND, SECOND, Span, Time};
use rusqlite::Connection;
use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;

const DATABASE: &str = "timers.db";
const LOG: &str = "timers.db-wal";
const JOURNAL: &str = "journal";
/// If one of these goes, what is written to it is lost.
pub const FILES: [&str; 3] = [DATABASE, LOG, JOURNAL];

/// Settling also flushes, so this bounds what `scheduler.fsync=0` gives up.
const SETTLE_AFTER: Span = 500 * MILLISECOND;
/// Leaves room to go on while the last flush ends, and to cancel on a full disk.
const SETTLE_AT_BYTES: usize = journal::HALF / 2;
/// SQLite starts its log afresh only if a transaction begins after a whole copy, so under load we must stop for one.
const LOG_BYTES: u64 = 64 << 20;
/// Each may dirty a few pages, and a commit holds timers up for as long as it has pages to write.
const SETTLE_AT_ROWS: usize = 4096;
const PENDING_ROWS: usize = 64;

pub struct Journaled {
    // Declared first, so that SQLite's own connection is the last to close, and removes its log.
    checkpointer: Checkpointer,
    sqlite: Sqlite,
    journal: Journal,
    progress: Arc<Progress>,
    log: File,
    pending: Pending,
    /// This tick's writes.
    payload: Vec<u8>,
    now: Time,
    /// Since when the journal has held something that is not settled.
    unsettled: Option<Time>,
    unsettled_rows: usize,
    /// The last settling was still being flushed when that was last asked.
    is_flushing: bool,
    must_restart_log: bool,
    /// SQLite has lost its open transaction.
    must_replay: bool,
    /// The journal cannot be relied on, and must be settled before anything is added to it.
    must_settle: bool,
    shortage: Option<String>,
}

impl Journaled {
    pub fn open(folder: &Path) -> Result<Self> {
        let place = folder.join(DATABASE).to_string_lossy().into_owned();
        let failed = |error| unwritable(&place, error);
        match fs::metadata(&place) {
            // The journal is made last, so this was a store once, which SQLite would take for a new one.
            Ok(file) if file.len() < 512 && folder.join(JOURNAL).exists() => {
                return Err(Error::damaged(&place, "it has been cut short"));
            }
            Ok(_) => {}
            Err(_) => drop(fs::remove_file(folder.join(JOURNAL))),
        }
        // A log that is still there is from a crash, which may have come before a flush or after one that failed.
        let open_log = || File::options().read(true).write(true).open(folder.join(LOG));
        if let Ok(log) = open_log() {
            rewrite(&log).and_then(|()| log.sync_data()).map_err(failed)?;
        }
        let mut sqlite = Sqlite::open(&place)?;
        sqlite.execute(&format!(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 0;
             PRAGMA cache_size = -8192; PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = {}",
            LOG_BYTES / 2
        ))?;
        if sqlite.version()? == 0 {
            sqlite.migrate()?;
            sqlite.execute("PRAGMA wal_checkpoint(FULL)")?;
        }
        let log = open_log().map_err(failed)?;
        let journal = Journal::open(&folder.join(JOURNAL)).map_err(failed)?;
        File::open(folder).and_then(|folder| folder.sync_all()).map_err(failed)?;
        let second = Connection::open(&place).map_err(|error| explain(&place, error))?;
        let checkpointer = Checkpointer::new(second, log.try_clone().map_err(failed)?).map_err(failed)?;

        let mut store = Self {
            checkpointer,
            sqlite,
            progress: Progress::new(journal.file().try_clone().map_err(failed)?, &place),
            journal,
            log,
            pending: Pending::default(),
            payload: Vec::new(),
            now: 0,
            unsettled: None,
            unsettled_rows: 0,
            is_flushing: false,
            must_restart_log: false,
            must_replay: true,
            must_settle: false,
            shortage: None,
        };
        store.recover()?;
        if store.unsettled.is_some() {
            // The same goes for these records, and new ones are chained to them.
            rewrite(store.journal.file()).map_err(failed)?;
        }
        if store.sqlite.version()? < super::MIGRATIONS.len() {
            store.settle_now()?;
            store.sqlite.migrate()?;
            store.settle_now()?;
        }
        Ok(store)
    }

    pub fn place(&self) -> &str {
        &self.sqlite.place
    }

    fn recover(&mut self) -> Result<()> {
        if self.must_replay {
            self.replay()?;
            self.must_replay = false;
        }
        if self.must_settle || self.progress.has_failed() {
            self.settle_now()?;
            self.progress.reset();
            self.must_settle = false;
        }
        Ok(())
    }

    fn replay(&mut self) -> Result<()> {
        self.sqlite.rollback();
        let mark = match self.sqlite.query("SELECT half, chain FROM journal", &[])?.pop().as_deref() {
            Some(&[Cell::Int(half @ (0 | 1)), Cell::Int(chain)]) => Mark { half: half as usize, chain: chain as u32 },
            _ => return Err(Error::damaged(self.place(), "its place in the journal is missing")),
        };
        let payloads = self.journal.read_from(mark).map_err(|error| self.failed(error))?;
        // With both halves in use, there is none to turn to until SQLite has them safe.
        self.must_settle |= self.journal.half() != mark.half;
        let mut rest = payloads.as_slice();
        while !rest.is_empty() {
            let write;
            (write, rest) = postcard::take_from_bytes(rest).map_err(|error| Error::damaged(self.place(), error))?;
            self.apply(&write)?;
            self.unsettled.get_or_insert(self.now);
        }
        Ok(())
    }

    fn apply(&mut self, write: &Write) -> Result<()> {
        if self.sqlite.connection.is_autocommit() {
            self.sqlite.execute("BEGIN IMMEDIATE")?;
        }
        self.sqlite.apply(write)
    }

    fn apply_pending(&mut self, table: Table) -> Result<()> {
        let applied = self.pending.take(table).try_for_each(|write| self.apply(&write));
        applied.inspect_err(|error| self.set_shortage(Some(error)))
    }

    /// Small tables' rows change on nearly every tick, so their writes are left to overwrite one another for a while.
    fn catch_up(&mut self) -> Result<()> {
        for table in Table::ALL {
            if matches!(table, Table::Timers | Table::History) || self.pending.count(table) >= PENDING_ROWS {
                self.apply_pending(table)?;
            }
        }
        Ok(())
    }

    /// Commits SQLite with `mark` as its place in the journal, and starts the flush.
    fn settle(&mut self, mark: Mark, copy: bool) -> Result<()> {
        self.checkpointer.wait().map_err(|error| self.failed(error))?;
        Table::ALL.into_iter().try_for_each(|table| self.apply_pending(table))?;
        self.sqlite.execute(&format!("UPDATE journal SET half = {}, chain = {}", mark.half, mark.chain))?;
        if !self.sqlite.connection.is_autocommit() {
            self.sqlite.commit(false)?;
        }
        self.journal.restart(mark);
        (self.unsettled, self.unsettled_rows) = (None, 0);
        self.checkpointer.start(copy);
        Ok(())
    }

    /// Settles what the journal may not hold. Its chain is broken on purpose, so that nothing replays without this.
    fn settle_now(&mut self) -> Result<()> {
        let chain = getrandom::u32().map_err(|error| self.failed(error))?;
        self.settle(Mark { chain, ..self.journal.next_mark() }, self.log_is_long())?;
        self.checkpointer.wait().map_err(|error| {
            self.must_settle = true;
            self.failed(error).unsure()
        })
    }

    /// Returns when to ask again.
    fn settle_if_due(&mut self, now: Time) -> Result<Option<Time>> {
        if self.shortage.is_some() {
            self.unsettled.get_or_insert(now);
        }
        let is_filling = self.journal.used() >= SETTLE_AT_BYTES || self.unsettled_rows >= SETTLE_AT_ROWS;
        let is_urgent = (is_filling || self.must_restart_log) && self.shortage.is_none();
        let due = self.unsettled.map(|since| if is_urgent || now < since { now } else { since + SETTLE_AFTER });
        let is_due = due.is_some_and(|due| due <= now);
        if is_due || self.is_flushing {
            let flushed = self.checkpointer.poll();
            self.is_flushing = flushed.is_none();
            flushed.transpose().map_err(|error| self.failed(error))?;
        }
        if !is_due || self.is_flushing {
            return Ok(if is_due { Some(now + MILLISECOND) } else { due });
        }
        self.recover()?;
        self.settle(self.journal.next_mark(), true)?;
        if std::mem::take(&mut self.must_restart_log) {
            self.checkpointer.wait().map_err(|error| self.failed(error))?;
        } else {
            // The stop comes after this copy, when only what has been written meanwhile is left.
            (self.must_restart_log, self.is_flushing) = (self.log_is_long(), true);
        }
        // The end of a shortage calls for a tick, in which things start again.
        let was_short = self.shortage.is_some();
        self.set_shortage(None);
        Ok(was_short.then_some(now))
    }

    fn log_is_long(&self) -> bool {
        self.log.metadata().is_ok_and(|log| log.len() > LOG_BYTES)
    }

    fn set_shortage(&mut self, shortage: Option<&Error>) {
        if shortage.is_some() != self.shortage.is_some() {
            // Spilling the cache needs the disk. Without it, what the journal has room for can still be done.
            let _ = self.sqlite.connection.pragma_update(None, "cache_spill", shortage.is_none());
        }
        self.shortage = shortage.map(Error::to_string);
    }

    fn failed(&self, cause: impl std::fmt::Display) -> Error {
        unwritable(self.place(), cause)
    }
}

impl Database for Journaled {
    fn begin(&mut self, now: Time) -> Result<()> {
        self.now = now;
        self.recover()
    }

    fn write(&mut self, write: Write) -> Result<()> {
        self.payload =
            postcard::to_extend(&write, std::mem::take(&mut self.payload)).expect("plain data always encodes");
        let (Write::Put(table, _) | Write::Delete(table, _)) = write;
        self.unsettled_rows += usize::from(table == Table::Timers);
        self.pending.add(write);
        Ok(())
    }

    fn query(&mut self, sql: &str, parameters: &[Cell]) -> Result<Vec<Row>> {
        Table::of(sql).map_or(Ok(()), |table| self.apply_pending(table))?;
        self.sqlite.query(sql, parameters)
    }

    fn commit(&mut self, flush: bool) -> Result<Option<Flush>> {
        if !self.journal.fits(self.payload.len()) {
            self.settle_now().inspect_err(|error| self.set_shortage(Some(error)))?;
            self.payload = Vec::new();
        } else if !self.payload.is_empty() {
            self.unsettled.get_or_insert(self.now);
            self.journal.append(&self.payload).map_err(|error| {
                self.must_settle = true;
                self.failed(error).unsure()
            })?;
            self.payload.clear();
            self.progress.note_write();
        }
        // Also for a call that changed nothing: what it found may have been written without a flush.
        Ok(self.progress.flush().filter(|_| flush))
    }

    fn rollback(&mut self) {
        self.payload = Vec::new();
        self.pending = Pending::default();
        self.must_replay = true;
    }

    fn is_busy(&self) -> bool {
        self.is_flushing
    }

    fn shortage(&self) -> Option<&str> {
        self.shortage.as_deref()
    }

    fn tidy(&mut self, now: Time) -> Option<Time> {
        self.catch_up().and_then(|()| self.settle_if_due(now)).unwrap_or_else(|error| {
            self.set_shortage(Some(&error));
            self.rollback();
            self.unsettled = Some(now);
            Some(now + SECOND)
        })
    }
}

impl Drop for Journaled {
    fn drop(&mut self) {
        // If it fails, the journal still has everything.
        if self.unsettled.is_some() && self.payload.is_empty() {
            let _ = self.recover().and_then(|()| self.settle_now());
        }
    }
}

//! Flushes SQLite's log and copies it into the database, on a thread of its own, so that timers need not wait for it.

use super::flush::rewrite;
use rusqlite::{Connection, ffi};
use std::fs::File;
use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

/// Returns, for each round, whether the commits before it will outlast a power cut.
pub struct Checkpointer {
    log: File,
    rounds: Option<Sender<bool>>,
    results: Receiver<io::Result<()>>,
    thread: Option<JoinHandle<()>>,
    state: State,
}

#[derive(PartialEq)]
enum State {
    Flushed,
    Flushing,
    Failed,
}

impl Checkpointer {
    pub fn new(connection: Connection, log: File) -> io::Result<Self> {
        let (rounds, requested) = mpsc::channel::<bool>();
        let (finished, results) = mpsc::channel();
        let file = log.try_clone()?;
        let work = move || {
            for copy in requested {
                let _ =
                    finished.send(file.sync_data().and_then(|()| if copy { copy_log(&connection) } else { Ok(()) }));
            }
        };
        let thread = std::thread::Builder::new().name("checkpoint".into()).spawn(work)?;
        Ok(Self { log, rounds: Some(rounds), results, thread: Some(thread), state: State::Flushed })
    }

    /// The round before must have been waited for, with success.
    pub fn start(&mut self, copy: bool) {
        let is_sent = self.rounds.as_ref().is_some_and(|rounds| rounds.send(copy).is_ok());
        self.state = if is_sent { State::Flushing } else { State::Failed };
    }

    /// `None` while the round goes on. After a failure, it begins another.
    pub fn poll(&mut self) -> Option<io::Result<()>> {
        match self.retry() {
            Ok(()) if self.state == State::Flushing => self.results.try_recv().ok().map(|result| self.conclude(result)),
            result => Some(result),
        }
    }

    pub fn wait(&mut self) -> io::Result<()> {
        self.retry()?;
        if self.state == State::Flushed {
            return Ok(());
        }
        let result = self.results.recv().map_err(io::Error::other)?;
        self.conclude(result)
    }

    /// On the thread that writes the log, so that nothing newer is written over.
    fn retry(&mut self) -> io::Result<()> {
        if self.state == State::Failed {
            rewrite(&self.log)?;
            self.start(false);
        }
        Ok(())
    }

    fn conclude(&mut self, result: io::Result<()>) -> io::Result<()> {
        self.state = if result.is_ok() { State::Flushed } else { State::Failed };
        result
    }
}

impl Drop for Checkpointer {
    fn drop(&mut self) {
        self.rounds = None;
        self.thread.take().map(JoinHandle::join);
    }
}

/// What a full disk or another program's reading keeps from being copied is safe in the log. But SQLite flushes the log
/// too, and a failure of that counts.
fn copy_log(connection: &Connection) -> io::Result<()> {
    match connection.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(())) {
        Err(error)
            if error.sqlite_error().is_some_and(|error| error.extended_code.get() == ffi::SQLITE_IOERR_FSYNC) =>
        {
            Err(io::Error::other(error))
        }
        _ => Ok(()),
    }
}

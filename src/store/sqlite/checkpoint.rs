//! Flushes SQLite's log and copies it into the database, on a thread of its own, so that timers need not wait for it.

use rusqlite::Connection;
use std::fs::File;
use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

/// Returns, for each round, whether the commits before it will outlast a power cut.
pub struct Checkpointer {
    rounds: Option<Sender<bool>>,
    results: Receiver<io::Result<()>>,
    thread: Option<JoinHandle<()>>,
    pending: bool,
}

impl Checkpointer {
    pub fn new(connection: Connection, log: File) -> io::Result<Self> {
        let (rounds, requested) = mpsc::channel::<bool>();
        let (finished, results) = mpsc::channel();
        let work = move || {
            // After a failed flush the kernel forgets those pages, so no later flush vouches for them. Only a whole copy does.
            let mut doubt = None;
            for copy in requested {
                doubt = doubt.or(log.sync_data().err().map(|error| error.to_string()));
                if (copy || doubt.is_some()) && copy_log(&connection) {
                    doubt = None;
                }
                let _ = finished.send(doubt.clone().map_or(Ok(()), |doubt| Err(io::Error::other(doubt))));
            }
        };
        let thread = std::thread::Builder::new().name("checkpoint".into()).spawn(work)?;
        Ok(Self { rounds: Some(rounds), results, thread: Some(thread), pending: false })
    }

    /// The round before must have been waited for.
    pub fn start(&mut self, copy: bool) {
        self.pending = self.rounds.as_ref().is_some_and(|rounds| rounds.send(copy).is_ok());
    }

    /// `None` while the round goes on. After a failure, another round is under way.
    pub fn poll(&mut self) -> Option<io::Result<()>> {
        if self.pending { self.results.try_recv().ok().map(|result| self.conclude(result)) } else { Some(Ok(())) }
    }

    pub fn wait(&mut self) -> io::Result<()> {
        if !self.pending {
            return Ok(());
        }
        let result = self.results.recv().map_err(io::Error::other)?;
        self.conclude(result)
    }

    fn conclude(&mut self, result: io::Result<()>) -> io::Result<()> {
        self.pending = false;
        result.inspect_err(|_| self.start(true))
    }
}

impl Drop for Checkpointer {
    fn drop(&mut self) {
        self.rounds = None;
        self.thread.take().map(JoinHandle::join);
    }
}

/// Whether all of it was copied: another program that reads the database, or a full disk, can prevent that.
fn copy_log(connection: &Connection) -> bool {
    let all_copied =
        |row: &rusqlite::Row| Ok(row.get::<_, i64>(0)? == 0 && row.get::<_, i64>(1)? == row.get::<_, i64>(2)?);
    connection.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], all_copied).unwrap_or(false)
}

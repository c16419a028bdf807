//! Flushes the journal, from any thread, and makes up for a flush that has failed.

use super::unwritable;
use crate::store::Result;
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};

/// How far the journal has been written and flushed, in records.
pub struct Progress {
    file: File,
    place: String,
    written: AtomicU64,
    flushed: AtomicU64,
    /// Held while flushing. After a failure the kernel forgets those pages, so no later flush vouches for them.
    failure: Mutex<Option<String>>,
}

/// What a commit still needs to outlast a power cut.
pub struct Flush {
    progress: Arc<Progress>,
    through: u64,
}

impl Progress {
    /// What the file holds at first may never have been flushed.
    pub fn new(file: File, place: &str) -> Arc<Self> {
        Arc::new(Self { file, place: place.into(), written: 1.into(), flushed: 0.into(), failure: Mutex::default() })
    }

    pub fn note_write(&self) {
        self.written.fetch_add(1, SeqCst);
    }

    pub fn flush(self: &Arc<Self>) -> Option<Flush> {
        let through = self.written.load(SeqCst);
        (self.flushed.load(SeqCst) < through).then(|| Flush { progress: self.clone(), through })
    }

    pub fn has_failed(&self) -> bool {
        self.failure.try_lock().is_ok_and(|failure| failure.is_some())
    }

    /// Everything so far is safe elsewhere.
    pub fn reset(&self) {
        self.flushed.fetch_max(self.written.load(SeqCst), SeqCst);
        *self.failure.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }
}

/// Writes a file over itself. After a failed flush the kernel takes those pages for written, and tells only the processes
/// that had the file open; this has the next flush cover them again.
pub fn rewrite(file: &File) -> io::Result<()> {
    // Page by page, since the kernel caches a large write in large folios and then flushes those whole.
    let (mut page, mut offset) = ([0; 4096], 0);
    while let length @ 1.. = file.read_at(&mut page, offset)? {
        file.write_all_at(&page[..length], offset)?;
        offset += length as u64;
    }
    Ok(())
}

impl Flush {
    /// Whether no other flush is under way.
    pub fn is_alone(&self) -> bool {
        self.progress.failure.try_lock().is_ok()
    }

    pub fn wait(self) -> Result<()> {
        let Progress { file, place, written, flushed, failure } = &*self.progress;
        let mut failure = failure.lock().unwrap_or_else(PoisonError::into_inner);
        if flushed.load(SeqCst) >= self.through {
            return Ok(());
        }
        let covered = written.load(SeqCst);
        *failure = failure.take().or_else(|| file.sync_data().err().map(|error| error.to_string()));
        match &*failure {
            Some(cause) => Err(unwritable(place, cause).unsure()),
            None => {
                flushed.fetch_max(covered, SeqCst);
                Ok(())
            }
        }
    }
}

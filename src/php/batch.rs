//! Batches: changes that wait in this process, and are sent together when their callback returns.

use super::backend::{self, answer};
use super::exceptions::scheduler_error;
use super::settings;
use super::zend::{self, Error, Result, Zval};
use crate::protocol::{Change, Command, Reply};
use crate::sys::fork;
use crate::timer::limits::{BATCH_BYTES, BATCH_TIMERS};
use crate::timer::{Name, check};
use bstr::BString;
use ext_php_rs::zend::ce;
use std::cell::RefCell;
use std::collections::HashMap;

/// A process and a fiber.
type Owner = (u64, usize);

#[derive(Default)]
struct Batch {
    owner: Owner,
    app: Option<BString>,
    changes: Vec<Change>,
    bytes: usize,
    /// The groups of the `sync()` calls that have returned.
    synced: Vec<Name>,
    /// The group of the innermost `sync()` in progress.
    syncing: Option<Name>,
    /// Whether the first `indexed` changes leave a timer under each id. Only a cancel needs to know.
    index: HashMap<Name, bool>,
    indexed: usize,
}

/// How far a batch had come when a callback began.
struct Mark {
    outermost: bool,
    changes: usize,
    bytes: usize,
    synced: usize,
    syncing: Option<Name>,
}

thread_local! {
    static BATCHES: RefCell<Vec<Batch>> = const { RefCell::new(Vec::new()) };
}

fn owner() -> Owner {
    (fork::generation(), zend::fiber())
}

/// `None` outside a batch.
fn with_own<T>(work: impl FnOnce(&mut Batch) -> T) -> Option<T> {
    BATCHES.with_borrow_mut(|batches| batches.iter_mut().find(|batch| batch.owner == owner()).map(work))
}

impl Batch {
    fn add(&mut self, change: Change) -> Result<()> {
        self.require_same_app()?;
        let bytes = self.bytes + check::encoded_size(&change);
        if self.changes.len() == BATCH_TIMERS {
            return Err(Error::new(
                ce::value_error(),
                format!("A batch must not hold more than {BATCH_TIMERS} timers"),
            ));
        }
        if bytes > BATCH_BYTES {
            let message = format!("A batch must not be larger than {} MiB", BATCH_BYTES >> 20);
            return Err(Error::new(ce::value_error(), message));
        }
        self.bytes = bytes;
        self.changes.push(change);
        Ok(())
    }

    fn require_same_app(&self) -> Result<()> {
        if self.app == settings::app() {
            Ok(())
        } else {
            Err(scheduler_error("Cannot change scheduler.app inside a batch"))
        }
    }

    fn leaves(&mut self, id: &Name) -> Option<bool> {
        let fresh = self.changes[self.indexed..].iter();
        self.index.extend(fresh.map(|change| (change.id().clone(), change.spec().is_some())));
        self.indexed = self.changes.len();
        self.index.get(id).copied()
    }

    fn enter(&mut self, outermost: bool, sync: Option<Name>) -> Mark {
        let syncing = self.syncing.clone();
        self.syncing = sync.or(self.syncing.take());
        Mark { outermost, changes: self.changes.len(), bytes: self.bytes, synced: self.synced.len(), syncing }
    }

    fn undo(&mut self, mark: &Mark) {
        self.changes.truncate(mark.changes);
        self.synced.truncate(mark.synced);
        self.bytes = mark.bytes;
        if self.indexed > mark.changes {
            (self.index, self.indexed) = Default::default();
        }
    }

    fn commit(self) -> Result<()> {
        if self.changes.is_empty() && self.synced.is_empty() {
            return Ok(());
        }
        self.require_same_app()?;
        backend::send(Command::Batch { changes: self.changes, sync: self.synced }).map(drop)
    }
}

/// Calls `work` in a batch. With `sync`, that group then holds only what the batch put there.
pub fn run(work: &Zval, sync: Option<Name>) -> Result {
    let began_in = owner();
    let mark = with_own(|batch| batch.enter(false, sync.clone())).unwrap_or_else(|| {
        let mut batch = Batch { owner: began_in, app: settings::app(), ..Batch::default() };
        let mark = batch.enter(true, sync.clone());
        BATCHES.with_borrow_mut(|batches| batches.push(batch));
        mark
    });
    let result = zend::call(work, []);
    // A process that was forked inside the callback leaves the batch to its parent.
    if owner() != began_in {
        return result;
    }
    with_own(|batch| {
        match result {
            Ok(_) => batch.synced.extend(sync),
            Err(_) => batch.undo(&mark),
        }
        batch.syncing.clone_from(&mark.syncing);
    });
    if mark.outermost {
        let batch = BATCHES.with_borrow_mut(|batches| batches.extract_if(.., |batch| batch.owner == began_in).next());
        batch.map_or(Ok(()), Batch::commit)?;
    }
    result
}

/// Stores a timer, or adds it to the batch.
pub fn put(change: Change) -> Result<()> {
    let mut change = Some(change);
    with_own(|batch| change.take().map(|change| batch.add(change))).flatten().transpose()?;
    change.map_or(Ok(()), |change| backend::send(Command::Change(change)).map(drop))
}

/// Whether there was such a timer. In a batch, finding that out takes a round trip, so it is done only when `asked`.
pub fn cancel(id: Name, asked: bool) -> Result<bool> {
    let Some(pending) = with_own(|batch| if asked { batch.leaves(&id) } else { Some(true) }) else {
        return Ok(answer!(backend::send(Command::Change(Change::Cancel(id)))?, Reply::Found(found) => found));
    };
    let found = match pending {
        Some(found) => found,
        None => answer!(backend::send(Command::Get(id.clone()))?, Reply::Timer(timer) => timer.is_some()),
    };
    put(Change::Cancel(id)).map(|()| found)
}

/// The group that is being synced, which timers join by default.
pub fn syncing() -> Option<Name> {
    with_own(|batch| batch.syncing.clone())?
}

/// For calls that a batch could not take back.
pub fn refuse(what: &str) -> Result<()> {
    let message = |_: &mut Batch| format!("Cannot {what} inside a batch, which only creates and cancels timers");
    with_own(message).map_or(Ok(()), |message| Err(scheduler_error(message)))
}

/// A fatal error can leave the batches of suspended fibers behind.
pub fn forget() {
    BATCHES.take();
}

//! How the engine's thread ends a run from outside.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use tokio::sync::Notify;

#[derive(Debug, Default)]
pub struct Control {
    /// Set by a halt: when its grace is over.
    deadline: Mutex<Option<Instant>>,
    withdrawn: AtomicBool,
    changed: Notify,
}

impl Control {
    /// Ends the run; a process gets `grace` to exit before it is killed. Of several, the earliest end counts.
    pub fn halt(&self, grace: Duration) {
        let end = Instant::now() + grace;
        let mut deadline = self.deadline.lock().unwrap_or_else(PoisonError::into_inner);
        *deadline = Some(deadline.map_or(end, |earlier| earlier.min(end)));
        self.changed.notify_waiters();
    }

    /// Ends the run only if it has not acted yet.
    pub fn withdraw(&self) {
        self.withdrawn.store(true, SeqCst);
        self.changed.notify_waiters();
    }

    fn deadline(&self) -> Option<Instant> {
        *self.deadline.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn is_halted(&self) -> bool {
        self.deadline().is_some()
    }

    /// Whether an action that has not acted yet must not.
    pub(super) fn is_called_off(&self) -> bool {
        self.withdrawn.load(SeqCst) || self.is_halted()
    }

    pub(super) async fn called_off(&self) {
        self.until(|| self.is_called_off()).await;
    }

    pub(super) async fn halted(&self) {
        self.until(|| self.is_halted()).await;
    }

    /// Returns when a halt's grace is over.
    pub(super) async fn expired(&self) {
        self.halted().await;
        while let Some(deadline) = self.deadline() {
            tokio::select! {
                () = tokio::time::sleep_until(deadline.into()) => return,
                () = self.until(|| self.deadline() != Some(deadline)) => {}
            }
        }
    }

    async fn until(&self, condition: impl Fn() -> bool) {
        loop {
            // Made before the check, so that no change can slip between the two.
            let changed = self.changed.notified();
            if condition() {
                return;
            }
            changed.await;
        }
    }
}

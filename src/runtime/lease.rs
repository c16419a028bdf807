//! Ends a host's runs before the others may repeat them.
//!
//! It is watched on the thread that performs them, since the engine's may be waiting for the database.

use crate::action::Control;
use crate::engine::SURE_LEASE;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// From SIGTERM to SIGKILL.
const GRACE: Duration = Duration::from_secs(3);
const MARGIN: Duration = Duration::from_secs(2);

/// When runs must be told to end. There is no such time before the first renewal.
#[derive(Clone, Default)]
pub struct Lease(Arc<Mutex<Option<Instant>>>);

impl Lease {
    /// For a renewal that was asked for at `asked`, and has been stored.
    pub fn renew(&self, asked: Instant) {
        let end = asked + Duration::from_micros(SURE_LEASE as u64) - GRACE - MARGIN;
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(end);
    }

    /// Performs `run`, and halts it if the lease runs out, before it has begun too.
    pub async fn guard<T>(&self, control: &Control, run: impl Future<Output = T>) -> T {
        let watch = async {
            while let Some(end) = self.end() {
                if end <= Instant::now() {
                    control.halt(GRACE);
                    break;
                }
                tokio::time::sleep_until(end.into()).await;
            }
            std::future::pending().await
        };
        tokio::select! {
            biased;
            never = watch => never,
            ending = run => ending,
        }
    }

    fn end(&self) -> Option<Instant> {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

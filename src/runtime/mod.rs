//! The resident process. One thread serves the socket and drives the engine, so that a call needs no hand-off; another
//! performs actions on tokio.

mod crew;
mod files;
mod flusher;
mod handover;
mod lease;
mod life;
mod performer;
mod resident;
mod run_due;
mod server;
mod slots;
mod stores;
mod supervisor;

pub use files::{LOG, is_end_on_request};

use crate::protocol::launch::{MARKER, Order};
use crate::sys::folder::Folder;
use crate::sys::process;

/// Becomes a supervisor and never returns, if this process was started to be one.
pub fn take_over() {
    // Asked for now, while a relative path still leads to it.
    process::own_library();
    let Some((order, descriptor)) = process::awaken(MARKER) else { return };
    let outcome = serde_json::from_slice(&order)
        .map_err(std::io::Error::from)
        .and_then(|Order { address, role }| supervisor::supervise(Folder::inherited(descriptor, address), role));
    if let Err(error) = &outcome {
        files::complain(error);
    }
    process::exit(outcome.is_err().into())
}

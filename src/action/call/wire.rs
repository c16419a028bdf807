//! What the runtime and a worker say to each other, in the protocol's frames and under its rule for changes.

use crate::protocol::frame;
use crate::timer::{Ending, Key, Run, Value};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::io;

/// Makes a PHP process a worker. Its value is the bootstrap's path, or empty.
pub const MARKER: &str = "SCHEDULER_WORKER";

#[derive(Serialize, Deserialize)]
pub struct Task<'a> {
    pub run: Cow<'a, Run>,
    pub callable: Cow<'a, Value>,
    pub arguments: Cow<'a, [(Key, Value)]>,
    /// The worker is older than the run, so its code may be out of date.
    pub check_code: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Report {
    /// The bootstrap is loaded.
    Ready,
    /// Its code has changed: it has not begun the task, and exits.
    Stale,
    /// With `last`, it exits.
    Done { ending: Ending, last: bool },
    /// Why it is about to exit.
    Fatal(String),
}

/// Removes the first message from `received`, once all of it is there.
pub fn take<T: DeserializeOwned>(received: &mut Vec<u8>) -> io::Result<Option<T>> {
    let Some(size) = frame::size(received)?.filter(|size| *size <= received.len()) else { return Ok(None) };
    let message = frame::read(&received[..size])?;
    received.drain(..size);
    Ok(Some(message))
}

//! Failures of the environment, worded as what failed, where, and what to do.

use crate::protocol::connection::PATIENCE;
use crate::sys::folder::Address;
use crate::sys::user::User;
use std::io::{self, ErrorKind};

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    unknown_outcome: bool,
}

impl Error {
    /// Whether the command may have taken effect all the same.
    pub fn is_unknown_outcome(&self) -> bool {
        self.unknown_outcome
    }

    pub(super) fn new(message: String) -> Self {
        Self { message, unknown_outcome: false }
    }

    pub(super) fn unknown_if(self, unknown_outcome: bool) -> Self {
        Self { unknown_outcome, ..self }
    }

    pub(super) fn random(error: getrandom::Error) -> Self {
        Self::new(format!("Cannot get random bytes from the system: {error}"))
    }

    pub(super) fn folder(address: &Address, error: &io::Error) -> Self {
        let remedy = match error.kind() {
            ErrorKind::InvalidData => "remove it, or set scheduler.dir to another folder".into(),
            _ => format!(
                "run `sudo install -d -m 1733 {}`, or set scheduler.dir to a folder that {} can write to",
                address.dir.display(),
                User::with_uid(address.uid).name,
            ),
        };
        Self::new(format!("Cannot use the scheduler's folder {}: {error}; {remedy}", address.path().display()))
    }

    pub(super) fn starting(address: &Address, cause: impl std::fmt::Display) -> Self {
        Self::new(format!("Cannot start the scheduler in {}: {cause}", address.path().display()))
    }

    pub(super) fn talking(address: &Address, error: &io::Error) -> Self {
        let path = address.path();
        let problem = match error.kind() {
            ErrorKind::TimedOut => format!("did not answer within {} seconds", PATIENCE.as_secs()),
            _ => format!("cannot be reached: {error}"),
        };
        Self::new(format!("The scheduler in {} {problem}; see {}", path.display(), path.join("log").display()))
    }
}

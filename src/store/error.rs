//! Why the store failed, in words for the caller.

use std::fmt::Display;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, thiserror::Error)]
#[error("The scheduler's store {place} {problem}")]
pub struct Error {
    place: String,
    problem: String,
    /// Whether the transaction may have been stored after all.
    pub unsure: bool,
}

impl Error {
    /// `problem` includes the remedy.
    pub(super) fn new(place: &str, problem: impl Display) -> Self {
        Self { place: place.into(), problem: problem.to_string(), unsure: false }
    }

    pub(super) fn damaged(place: &str, cause: impl Display) -> Self {
        Self::new(place, format!("is damaged ({cause}); restore it from a backup, or move it away to start empty"))
    }

    pub(super) fn unsure(self) -> Self {
        Self { unsure: true, ..self }
    }
}

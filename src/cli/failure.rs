//! How a command fails, and its exit code.

use std::fmt::Display;
use std::io;

pub type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    pub code: Code,
    /// Empty when the output has said it all.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Code {
    /// There is no such timer, or `doctor` has found a problem.
    No = 1,
    /// The arguments or the input are at fault, and nothing has changed.
    Input = 2,
    /// The scheduler is not running, or cannot be used.
    Unavailable = 3,
    /// What a shell reports for SIGPIPE, which PHP ignores.
    ReaderGone = 141,
}

impl Code {
    pub fn because(self, message: impl Display) -> Failure {
        Failure { code: self, message: message.to_string() }
    }
}

/// For `map_err`, on a problem that completes a sentence about `subject`.
pub fn about<P: Display>(subject: &str) -> impl FnOnce(P) -> Failure {
    move |problem| Code::Input.because(format!("{subject} {problem}"))
}

/// The scheduler's own errors.
impl From<String> for Failure {
    fn from(message: String) -> Self {
        Code::Unavailable.because(message)
    }
}

impl From<crate::client::Error> for Failure {
    fn from(error: crate::client::Error) -> Self {
        let doubt = if error.is_unknown_outcome() { "; the change may have been stored all the same" } else { "" };
        Code::Unavailable.because(format!("{error}{doubt}"))
    }
}

/// Errors in writing the output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Code::ReaderGone.because(""),
            _ => Code::Unavailable.because(format!("Cannot write the output: {error}")),
        }
    }
}

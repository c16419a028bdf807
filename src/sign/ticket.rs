//! A run in progress as one line of ASCII, for a header or an environment variable.

use crate::timer::{Run, RunId};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode, percent_encode};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::str::FromStr;

/// Holds a command's `Assignment`.
pub const RUN_VARIABLE: &str = "SCHEDULER_RUN";

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b':').remove(b'/');

/// In the form of a query string, which any language can read.
pub fn write(run: &Run) -> String {
    let Run { id, attempt, due_at, started_at, key, .. } = run;
    let (timer, group) = (percent_encode(&run.timer_id, ESCAPED), percent_encode(&run.group, ESCAPED));
    format!("id={id}&timer={timer}&group={group}&attempt={attempt}&due={due_at}&started={started_at}&key={key}")
}

pub fn read(ticket: &[u8]) -> Option<Run> {
    let id: String = parsed(ticket, "id")?;
    Some(Run {
        key: parsed(ticket, "key")?,
        id: RunId(u128::from_str_radix(&id, 16).ok()?.to_be_bytes()),
        timer_id: field(ticket, "timer")?.into(),
        group: field(ticket, "group")?.into(),
        attempt: parsed(ticket, "attempt")?,
        due_at: parsed(ticket, "due")?,
        started_at: parsed(ticket, "started")?,
        finished_at: None,
        outcome: None,
        status: None,
        result: None,
        error: None,
    })
}

fn field(ticket: &[u8], name: &str) -> Option<Vec<u8>> {
    let mut pairs = ticket.split(|byte| *byte == b'&');
    let value = pairs.find_map(|pair| pair.strip_prefix(name.as_bytes())?.strip_prefix(b"="))?;
    Some(percent_decode(value).collect())
}

fn parsed<T: FromStr>(ticket: &[u8], name: &str) -> Option<T> {
    str::from_utf8(&field(ticket, name)?).ok()?.parse().ok()
}

/// A command's run, and the scheduler that it belongs to.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub run: Run,
    /// `scheduler.dir`.
    pub dir: PathBuf,
    pub app: String,
}

impl Assignment {
    /// The value of `RUN_VARIABLE`.
    pub fn to_variable(&self) -> String {
        let dir = percent_encode(self.dir.as_os_str().as_bytes(), ESCAPED);
        format!("{}&dir={dir}&app={}", write(&self.run), self.app)
    }

    fn from_variable(value: &[u8]) -> Option<Self> {
        let dir = OsStr::from_bytes(&field(value, "dir")?).into();
        Some(Self { run: read(value)?, dir, app: parsed(value, "app")? })
    }
}

/// The run that this process was started for, by a `Command`.
pub fn run_from_env() -> Option<Assignment> {
    Assignment::from_variable(std::env::var_os(RUN_VARIABLE)?.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_survive_as_printable_text() {
        let assignment = Assignment { run: crate::sign::sample_run(), dir: "/a b/&app=x".into(), app: "shop".into() };
        let value = assignment.to_variable();
        assert!(value.bytes().all(|byte| byte.is_ascii_graphic()), "{value}");
        assert_eq!(Assignment::from_variable(value.as_bytes()), Some(assignment));
    }

    #[test]
    fn other_text_is_no_run() {
        for text in ["", "id=zz", "id=1&timer=a&group=b&attempt=-1&due=1&started=1&key=1"] {
            assert_eq!(read(text.as_bytes()), None);
        }
    }
}

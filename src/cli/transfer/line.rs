//! The kinds of line in an export.

use super::action::ActionForm;
use super::scalar::{At, Bytes, is_default};
use super::timer::TimerForm;
use crate::cli::host::{Checked, Host};
use crate::protocol::{Change, GroupSettings, Record};
use crate::timer::check;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

pub const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Line {
    Export {
        version: u64,
    },
    Group(Box<GroupForm>),
    Timer(Box<TimerForm>),
    /// Tells a whole export from one that was cut between lines.
    End {},
}

#[skip_serializing_none]
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct GroupForm {
    name: Bytes,
    #[serde(default, skip_serializing_if = "is_default")]
    paused: bool,
    resumed_at: Option<At>,
    concurrency: Option<i64>,
    per_second: Option<f64>,
    on_failure: Option<ActionForm>,
}

impl Line {
    pub fn parse(text: &[u8]) -> Checked<Self> {
        match serde_json::from_slice(text) {
            Ok(Self::Export { version }) if version != VERSION => {
                Err(format!("the export has version {version}, and this release reads version {VERSION}"))
            }
            Ok(line) => Ok(line),
            Err(error) if error.is_eof() => Err("it is cut short; each record must be whole, on one line".into()),
            Err(_) if !text.trim_ascii_start().starts_with(b"{") => {
                Err("it is not a JSON object, as each line from `php-scheduler export` is".into())
            }
            Err(error) => Err(error.to_string().replace(" at line 1 column ", " at column ")),
        }
    }
}

impl From<Record> for Line {
    fn from(record: Record) -> Self {
        match record {
            Record::Timer(timer) => Self::Timer(Box::new(timer.into())),
            Record::Group(group) => Self::Group(Box::new(GroupForm {
                name: Bytes(group.name),
                paused: group.paused,
                resumed_at: At::unless_zero(group.resumed_at),
                concurrency: group.concurrency.map(|limit| limit as i64),
                per_second: group.per_second,
                on_failure: group.on_failure.map(ActionForm::from),
            })),
        }
    }
}

impl GroupForm {
    pub fn check(self, host: &dyn Host) -> Checked<Change> {
        let handler = self.on_failure.map(|action| action.check(host)).transpose()?;
        Ok(Change::Restore(Box::new(Record::Group(GroupSettings {
            name: self.name.name("name")?,
            paused: self.paused,
            resumed_at: self.resumed_at.map_or(0, At::time),
            concurrency: field("concurrency", self.concurrency, check::count)?,
            per_second: field("perSecond", self.per_second, check::rate)?,
            on_failure: field("onFailure", handler, check::failure_handler)?,
        }))))
    }
}

/// Checks a field if it is there.
pub fn field<T, U, P: std::fmt::Display>(
    name: &str,
    given: Option<T>,
    check: impl FnOnce(T) -> Result<U, P>,
) -> Checked<Option<U>> {
    given.map(check).transpose().map_err(|problem| format!("{name} {problem}"))
}

//! What the included modules need from those that are left out.

use crate::cli::host::{Checked, Host, Maker};
use crate::timer::duration::Duration;
use crate::timer::{Action, Bound, Command, Name, Php, Retry, Span, Time, Value, Zone};
use bstr::BString;
use std::path::Path;

pub mod action {
    pub fn redact(address: &str) -> String {
        address.into()
    }
}

pub mod client {
    pub struct Config;
}

/// Takes any action and any retry, which PHP's constructors would check.
pub struct NoPhp;

fn needs_php<T>() -> Checked<T> {
    Err("needs PHP".into())
}

impl Host for NoPhp {
    fn config(&self) -> Checked<client::Config> {
        needs_php()
    }

    fn php(&self) -> Checked<Php> {
        needs_php()
    }

    fn bootstrap(&self) -> Option<BString> {
        None
    }

    fn may_open(&self, _: &Path) -> bool {
        false
    }

    fn new_id(&self) -> Checked<Name> {
        Ok("new".into())
    }

    fn due(&self, _: &str, _: Time) -> Checked<Time> {
        needs_php()
    }

    fn bound(&self, _: &str, _: Time) -> Checked<Bound> {
        needs_php()
    }

    fn delay(&self, text: &str, _: Time) -> Checked<Span> {
        self.span(text)
    }

    fn interval(&self, text: &str) -> Checked<Span> {
        Duration::parse(text)?.interval("cron")
    }

    fn span(&self, text: &str) -> Checked<Span> {
        Ok(Duration::parse(text)?.fixed()?)
    }

    fn zone(&self, name: Option<&str>) -> Checked<Zone> {
        Ok(Zone::Named(name.unwrap_or("UTC").into()))
    }

    fn action(&self, _: Maker) -> Checked<Action> {
        Ok(Action::Command(Command { argv: vec!["true".into()], cwd: None, env: Vec::new(), php: None }))
    }

    fn retry(&self, _: [Value; 3], _: Option<Value>) -> Checked<Retry> {
        Ok(Retry::default())
    }
}

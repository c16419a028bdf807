//! `export` and `import`. docs/export.md describes the format.

mod action;
mod line;
mod progress;
mod scalar;
#[cfg(test)]
mod tests;
mod timer;
mod value;

pub use value::Exact;

use super::failure::{Code, Failure, Result};
use super::files::{self, Lines};
use super::host::Host;
use super::json;
use super::output::{self, Output};
use super::scheduler::{Scheduler, answer};
use super::table::paged;
use crate::client::Feed;
use crate::protocol::{Change, Command, Counts, Record, Reply};
use crate::view::{self, Ask};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use line::{Line, VERSION};
use std::fmt;
use std::io::{self, IsTerminal};
use std::path::Path;

#[derive(Default)]
struct Tally {
    timers: u64,
    groups: u64,
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&view::plural(self.timers, "timer"))?;
        if self.groups == 0 {
            Ok(())
        } else {
            write!(formatter, " and the settings of {}", view::plural(self.groups, "group"))
        }
    }
}

pub fn export(scheduler: &mut Scheduler, host: &dyn Host, path: &Path) -> Result {
    if !scheduler.exists() {
        // An empty backup of the wrong scheduler would look like success.
        let path = scheduler.address.path();
        return Err(
            Code::Unavailable.because(format!("There is no scheduler in {}; check --user and --app", path.display()))
        );
    }
    let Counts { waiting, running, paused, failed } = scheduler.stats()?.counts;
    let is_on_screen = files::is_standard(path) && io::stdout().is_terminal();
    let bar = match is_on_screen {
        true => ProgressBar::hidden(),
        false => {
            bar("Exporting {wide_bar} {human_pos} of {human_len} timers", Some(waiting + running + paused + failed))
        }
    };
    let records = paged(|from| {
        Ok(answer!(scheduler.call(Command::Export(from))?, Reply::Records { records, more } => (records, more)))
    });
    let tally = files::write(host, path, |mut sink| {
        let mut tally = Tally::default();
        json::line(&Line::Export { version: VERSION }, &mut sink)?;
        for record in records {
            let record = record?;
            *(if matches!(record, Record::Timer(_)) { &mut tally.timers } else { &mut tally.groups }) += 1;
            json::line(&Line::from(record), &mut sink)?;
            bar.set_position(tally.timers);
        }
        json::line(&Line::End {}, &mut sink).map(|()| tally)
    })?;
    drop(bar);
    if io::stderr().is_terminal() {
        output::note(format!("Exported {tally}"));
    }
    Ok(())
}

pub fn import(scheduler: &mut Scheduler, host: &dyn Host, path: &Path, dry_run: bool, out: &mut Output) -> Result {
    let lines = Lines::open(host, path)?;
    if dry_run {
        return out.line(format!("Would import {}", read(lines, host, |_| Ok(()))?));
    }
    let mut feed = Feed::new(&mut scheduler.client)?;
    let nothing_imported =
        |failure: Failure| failure.code.because(format!("{}. Nothing was imported", failure.message));
    let tally = read(lines, host, |change| Ok(feed.push(&change)?)).map_err(nothing_imported)?;
    let bar = bar("Storing {spinner} {elapsed}", None);
    bar.enable_steady_tick(std::time::Duration::from_millis(100));
    feed.commit()?;
    drop(bar);
    out.line(format!("Imported {tally}"))
}

fn read(mut lines: Lines, host: &dyn Host, mut take: impl FnMut(Change) -> Result) -> Result<Tally> {
    let bar = bar(
        if lines.size.is_some() { "Reading {wide_bar} {percent}%" } else { "Reading {spinner} {bytes}" },
        lines.size,
    );
    let (mut tally, mut has_begun, mut has_ended) = (Tally::default(), false, false);
    while let Some(text) = lines.read()? {
        bar.set_position(lines.bytes_read);
        if text.trim_ascii().is_empty() {
            continue;
        }
        match Line::parse(&text).map_err(|problem| lines.refuse(problem))? {
            _ if has_ended => return Err(lines.refuse("it comes after the end line; import one export at a time")),
            Line::Export { .. } if has_begun => {
                return Err(lines.refuse("a second export begins before the first has ended"));
            }
            Line::Export { .. } => has_begun = true,
            _ if !has_begun => {
                return Err(lines.refuse(format!(r#"an export must begin with {{"export":{{"version":{VERSION}}}}}"#)));
            }
            Line::Group(_) if tally.timers > 0 => {
                return Err(lines.refuse("groups must come before timers, which they may hold back"));
            }
            Line::Group(group) => {
                take(group.check(host).map_err(|problem| lines.refuse(problem))?)?;
                tally.groups += 1;
            }
            Line::Timer(timer) => {
                take(timer.check(host).map_err(|problem| lines.refuse(problem))?)?;
                tally.timers += 1;
            }
            Line::End {} => has_ended = true,
        }
    }
    match (has_begun, has_ended) {
        (false, _) => Err(Code::Input.because("The input is empty")),
        (_, false) => Err(lines.refuse(r#"the export is cut short here, since its last line, {"end":{}}, is missing"#)),
        _ => Ok(tally),
    }
}

/// On standard error, if that is a terminal, until it is dropped.
fn bar(template: &str, length: Option<u64>) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    length.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style).with_finish(ProgressFinish::AndClear)
}

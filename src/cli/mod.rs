//! `php-scheduler`, the command line.

mod args;
mod failure;
mod files;
mod host;
mod json;
mod output;
mod scheduler;
mod table;

mod cluster;
mod control;
mod create;
mod crontab;
mod doctor;
mod groups;
mod history;
mod serve;
mod status;
mod timers;
mod transfer;

pub use host::{Checked, Host, Maker};

use crate::protocol::{Change, Command};
use args::{Arguments, Verb};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser};
use failure::{Failure, Result};
use output::Output;
use scheduler::Scheduler;
use std::ffi::OsString;
use std::io::Write;

const PROGRAM: &str = "php-scheduler";

/// Returns the exit code.
pub fn run(words: Vec<OsString>, host: &dyn Host) -> u8 {
    let arguments = match Arguments::try_parse_from([PROGRAM.into()].into_iter().chain(words)) {
        Ok(arguments) => arguments,
        Err(mut usage) => {
            if usage.kind() == ErrorKind::UnknownArgument && is_stray_word(&usage) {
                let tip = "put quotes around a value that has spaces, and -- before a program";
                usage.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
            }
            let _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    let mut out = Output::new(host);
    let performed = perform(arguments, host, &mut out);
    let flushed = out.flush().map_err(Failure::from);
    performed.and(flushed).map_or_else(|failure| output::report(&failure), |()| 0)
}

/// Whether it is about a word too many, and not about an option.
fn is_stray_word(usage: &clap::Error) -> bool {
    matches!(usage.get(ContextKind::InvalidArg), Some(ContextValue::String(word)) if !word.starts_with('-'))
}

fn perform(Arguments { verb, target }: Arguments, host: &dyn Host, out: &mut Output) -> Result {
    let config = || target.clone().apply(host.config()?);
    let scheduler = || Scheduler::new(config()?);
    match verb {
        Verb::Status(format) => status::status(&mut scheduler()?, format, out),
        Verb::List(list) => timers::list(&mut scheduler()?, list, out),
        Verb::Show { id, format } => timers::show(&mut scheduler()?, id, format, out),
        Verb::History(history) => history::history(&mut scheduler()?, history, out),
        Verb::At { time, once } => create::put(&mut scheduler()?, create::at(host, &time, once)?, out),
        Verb::In { delay, once } => create::put(&mut scheduler()?, create::after(host, &delay, once)?, out),
        Verb::Every { interval, recurring } => {
            create::put(&mut scheduler()?, create::every(host, &interval, recurring)?, out)
        }
        Verb::Cron { expression, recurring } => {
            create::put(&mut scheduler()?, create::cron(host, &expression, recurring)?, out)
        }
        Verb::Preview(preview) => create::preview(host, preview, out),
        Verb::Cancel(timers) => {
            control::each(&mut scheduler()?, timers.ids, "Cancelled", |id| Command::Change(Change::Cancel(id)), out)
        }
        Verb::Pause(timers) => control::each(&mut scheduler()?, timers.ids, "Paused", Command::Pause, out),
        Verb::Resume(timers) => control::each(&mut scheduler()?, timers.ids, "Resumed", Command::Resume, out),
        Verb::Stop(timers) => control::each(&mut scheduler()?, timers.ids, "Stopping", Command::Stop, out),
        Verb::Trigger(trigger) if trigger.failed => control::trigger_failed(&mut scheduler()?, trigger.group, out),
        Verb::Trigger(trigger) => control::each(&mut scheduler()?, trigger.ids, "Triggered", Command::Trigger, out),
        Verb::Group(verb) => groups::perform(&mut scheduler()?, host, verb, out),
        Verb::RunDue => control::run_due(&mut scheduler()?, out),
        Verb::Serve => serve::serve(config()?),
        Verb::Shutdown => control::shutdown(&mut scheduler()?, out),
        Verb::Export { file } => transfer::export(&mut scheduler()?, host, &file),
        Verb::Import { file, dry_run } => transfer::import(&mut scheduler()?, host, &file, dry_run, out),
        Verb::ImportCrontab(crontab) => crontab::import(&mut scheduler()?, host, crontab, out),
        Verb::Doctor(format) => doctor::doctor(scheduler(), host, format, out),
        Verb::Completions { shell } => {
            // The generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), PROGRAM, &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_options_are_consistent_and_each_command_has_examples() {
        Arguments::command().debug_assert();
        for command in Arguments::command().get_subcommands() {
            let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(examples.contains(command.get_name()), "{}", command.get_name());
        }
    }
}

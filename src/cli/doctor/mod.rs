//! `doctor`. It changes nothing, and leaves a stopped scheduler stopped.

mod folder;
mod fpm;
mod timers;

use super::args::Format;
use super::failure::{Code, Result};
use super::host::Host;
use super::json;
use super::output::Output;
use super::scheduler::Scheduler;
use crate::protocol::Version;
use crate::sys::process::own_program;
use crate::view;
use console::style;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    Ok,
    /// It may be meant.
    Warning,
    Problem,
}

#[derive(Serialize)]
struct Finding {
    check: &'static str,
    level: Level,
    text: String,
    fix: Option<String>,
}

fn ok(check: &'static str, text: impl Into<String>) -> Finding {
    Finding { check, level: Level::Ok, text: text.into(), fix: None }
}

fn warning(check: &'static str, text: impl Into<String>, fix: impl Into<String>) -> Finding {
    Finding { level: Level::Warning, fix: Some(fix.into()), ..ok(check, text) }
}

fn problem(check: &'static str, text: impl Into<String>, fix: impl Into<String>) -> Finding {
    Finding { level: Level::Problem, ..warning(check, text, fix) }
}

pub fn doctor(scheduler: Result<Scheduler>, host: &dyn Host, format: Format, out: &mut Output) -> Result {
    let mut findings = vec![ok("cli", format!("{} loads version {} of the extension", own_program(), Version::TEXT))];
    findings.extend(fpm::check(&host.config()?.dir));
    findings.extend(timers::settings(host));
    match scheduler {
        Ok(mut scheduler) => {
            let is_shared = scheduler.client.config().settings.database.as_ref().is_some_and(|url| !url.is_empty());
            findings.extend(folder::check(&scheduler.address, is_shared));
            match timers::check(&mut scheduler) {
                Ok(found) => findings.extend(found),
                Err(failure) => findings.push(problem("runtime", failure.message, "mend that, and run doctor again")),
            }
        }
        Err(failure) if failure.code == Code::Input => return Err(failure),
        Err(failure) => findings.push(problem("users", failure.message, "run doctor again with --user")),
    }
    if format.json {
        json::array(findings.iter().map(|finding| Ok(serde_json::json!(finding))), out)?;
    } else {
        findings.iter().try_for_each(|finding| print(finding, out))?;
    }
    if findings.iter().any(|finding| finding.level == Level::Problem) { Err(Code::No.because("")) } else { Ok(()) }
}

fn print(finding: &Finding, out: &mut Output) -> Result {
    let label = match finding.level {
        Level::Ok => style("ok").green(),
        Level::Warning => style("warning").yellow(),
        Level::Problem => style("problem").red().bold(),
    };
    out.paragraph(&format!("{label:9}"), &view::escape(&finding.text))?;
    finding
        .fix
        .iter()
        .try_for_each(|fix| out.paragraph(&format!("{:9}{} ", "", style("Fix:").bold()), &view::escape(fix)))
}

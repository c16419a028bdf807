//! `import-crontab`.

mod jobs;
mod line;

use super::args::Crontab;
use super::failure::{Code, Result, about};
use super::files::{self, Lines};
use super::host::Host;
use super::output::{self, Output};
use super::scheduler::{Scheduler, answer};
use super::table::Table;
use super::{json, timers};
use crate::protocol::{Change, Command, Reply};
use crate::sys::clock;
use crate::sys::user::User;
use crate::timer::{Name, Spec, Zone, check, format_time, limits};
use crate::view::{self, Ask};
use console::style;
use jobs::{Job, Reader};
use serde_json::json;
use std::collections::HashSet;
use std::io::Write;
use std::path::Path;

/// A file with more bad lines than this is hardly a crontab.
const MOST_PROBLEMS: u64 = 20;
const COMMAND_BYTES: usize = 200;

/// What the import does to one timer.
struct Step {
    line: Option<u64>,
    change: &'static str,
    spec: Spec,
    command: String,
}

pub fn import(scheduler: &mut Scheduler, host: &dyn Host, options: Crontab, out: &mut Output) -> Result {
    let file = &options.file;
    let group = options.group.map_or_else(|| group_for(file), Ok)?;
    let zone =
        options.timezone.map_or_else(system_zone, |name| jobs::zone(host, &name).map_err(about("--timezone")))?;
    let whole = std::path::absolute(file).unwrap_or_default();
    let names_users = options.system
        || whole == Path::new("/etc/crontab")
        || whole.parent().is_some_and(|folder| folder.ends_with("cron.d"));
    let mut reader = Reader::new(host, User::with_uid(scheduler.address.uid), names_users, group.clone(), zone);
    let jobs = read(Lines::open(host, file)?, &mut reader)?;

    let steps = compare(scheduler, &group, jobs)?;
    if !options.dry_run {
        let kept = steps.iter().filter(|step| step.line.is_some());
        let changes = kept.map(|step| Change::Put { spec: step.spec.clone(), replace: true }).collect();
        scheduler.store(Command::Batch { changes, sync: vec![group.clone()] })?;
    }
    if options.json {
        return json::array(steps.iter().map(|step| Ok(step.to_json())), out);
    }
    print(&steps, out)?;
    let counts = ["added", "changed", "unchanged", "removed"]
        .map(|change| (steps.iter().filter(|step| step.change == change).count(), change));
    let counts: Vec<_> =
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, change)| format!("{count} {change}")).collect();
    let lead = if options.dry_run { "Dry run; an import would leave group" } else { "Imported into group" };
    out.line(format!("\n{lead} {} with {}", view::quote(&group), counts.join(", ")))?;
    out.flush()?;
    if reader.wants_mail() {
        output::note("MAILTO has no effect: output goes to `history`, and `group on-failure` can report failures");
    }
    if !options.dry_run && steps.iter().any(|step| step.change == "added") {
        output::note("Now take these lines out of cron, or they will run twice");
    }
    Ok(())
}

fn group_for(file: &Path) -> Result<Name> {
    let name = file.file_name().filter(|_| !files::is_standard(file));
    let name = name.map_or(b"crontab".into(), |name| [b"crontab:", name.as_encoded_bytes()].concat());
    check::name(&name).map_err(about("Pass --group, since a group's name"))
}

/// Cron goes by the system's zone, whatever PHP's is.
fn system_zone() -> Result<Zone> {
    let Ok(system) = jiff::tz::TimeZone::try_system() else { return Ok(Zone::Named("UTC".into())) };
    let name =
        system.iana_name().ok_or_else(|| Code::Input.because("The system's time zone has no name; pass --timezone"))?;
    Ok(Zone::Named(name.into()))
}

/// Reports each line that cannot be carried over.
fn read(mut lines: Lines, reader: &mut Reader) -> Result<Vec<(u64, Job)>> {
    let (mut jobs, mut problems) = (Vec::new(), 0);
    while problems < MOST_PROBLEMS
        && let Some(line) = lines.read()?
    {
        match reader.read(&line) {
            Ok(job) => jobs.extend(job.map(|job| (lines.number, job))),
            Err(problem) => {
                output::report(&lines.refuse(problem));
                problems += 1;
            }
        }
        if jobs.len() > limits::BATCH_TIMERS {
            return Err(lines.refuse(format!("there are more than {} jobs", limits::BATCH_TIMERS)));
        }
    }
    match problems {
        // It is what a failed `crontab -l` sends, and would empty the group.
        0 if jobs.is_empty() => Err(Code::Input.because("There is no job in the crontab, so nothing was imported")),
        0 => Ok(jobs),
        _ => Err(Code::Input.because("Nothing was imported; mend these lines, or comment them out")),
    }
}

fn compare(scheduler: &mut Scheduler, group: &Name, jobs: Vec<(u64, Job)>) -> Result<Vec<Step>> {
    let declared: HashSet<Name> = jobs.iter().map(|(_, job)| job.spec.id.clone()).collect();
    let mut steps = Vec::new();
    for (line, Job { spec, command }) in jobs {
        let change = match answer!(scheduler.call(Command::Get(spec.id.clone()))?, Reply::Timer(timer) => timer) {
            None => "added",
            Some(old) if old.spec.repeats(&spec) => "unchanged",
            Some(_) => "changed",
        };
        steps.push(Step { line: Some(line), change, spec, command: view::excerpt(command, COMMAND_BYTES, false) });
    }
    for timer in timers::all(scheduler, Some(group.clone()), None) {
        let spec = timer?.spec;
        if !spec.id.starts_with(jobs::ID_PREFIX.as_bytes()) {
            let (group, id) = (view::quote(group), view::quote(&spec.id));
            return Err(Code::Input.because(format!(
                "Importing would remove {id}, which is not from a crontab, from group {group}; pass another --group"
            )));
        }
        if !declared.contains(&spec.id) {
            steps.push(Step { line: None, change: "removed", command: view::action(&spec.action), spec });
        }
    }
    Ok(steps)
}

fn print(steps: &[Step], out: &mut Output) -> Result {
    let mut table = Table::new(["LINE", "ID", "CHANGE", "SCHEDULE", "COMMAND"]);
    for Step { line, change, spec, command } in steps {
        let change = match *change {
            "added" => style(change).green(),
            "removed" => style(change).red(),
            "changed" => style(change).yellow(),
            _ => style(change),
        };
        let line = line.map_or("-".into(), |line| line.to_string());
        table.push([line, view::escape(&spec.id), change.to_string(), view::schedule(spec), command.clone()], out)?;
    }
    table.print(out)
}

impl Step {
    fn to_json(&self) -> serde_json::Value {
        json!({
            "line": self.line,
            "id": self.spec.id.to_string(),
            "change": self.change,
            "schedule": view::schedule(&self.spec),
            "nextAt": self.line.and(self.spec.repeat()).and_then(|repeat| repeat.first(clock::now())).map(format_time),
            "command": self.command,
        })
    }
}

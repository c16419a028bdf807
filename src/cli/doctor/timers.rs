//! Whether timers start, and have the files that they need.

use super::{Finding, ok, problem, warning};
use crate::cli::failure::Result;
use crate::cli::host::Host;
use crate::cli::scheduler::Scheduler;
use crate::cli::{status, timers};
use crate::protocol::{Backlog, Obstacle};
use crate::sys::process::to_os;
use crate::timer::{Action, Name, SECOND, Span, State};
use crate::view;
use bstr::BString;
use std::collections::BTreeMap;
use std::path::Path;

/// Of the soonest timers, and of the failed ones: a million would take too long.
const SAMPLE: usize = 1000;
/// Less than this is a burst, and not a backlog.
const LATE: Span = SECOND;

pub fn settings(host: &dyn Host) -> Vec<Finding> {
    let binary = host.php().ok().map(|php| ("scheduler.php_binary", php.binary));
    let named = binary.into_iter().chain(host.bootstrap().map(|path| ("scheduler.bootstrap", path)));
    let missing = named.filter(|(_, path)| is_missing(path));
    missing
        .map(|(name, path)| {
            problem("files", format!("{name} is {path}, which does not exist"), "correct it in php.ini")
        })
        .collect()
}

pub fn check(scheduler: &mut Scheduler) -> Result<Vec<Finding>> {
    let Some((stats, backlog)) = status::look(scheduler)? else {
        if !scheduler.exists() {
            return Ok(vec![ok(
                "runtime",
                "No timer has been scheduled here yet; the first call starts the scheduler",
            )]);
        }
        let text = "The scheduler is not running, which is right only if it has no timers; they were not checked";
        return Ok(vec![warning(
            "runtime",
            text,
            "start it with `php-scheduler list`, PHP-FPM or `php-scheduler serve`",
        )]);
    };
    let mut findings = vec![match &backlog.stall {
        None => ok("runtime", format!("The scheduler is running, as process {}", stats.pid)),
        Some(stall @ crate::protocol::Stall::NotFiring) => warning(
            "runtime",
            view::stall(stall),
            "run `php-scheduler serve` as a service, or `php-scheduler run-due` from cron",
        ),
        Some(stall) => problem("runtime", view::stall(stall), "mend that; timers then go on by themselves"),
    }];
    findings.extend(held(&backlog));
    if stats.counts.failed > 0 {
        let text = format!("{} failed for good", view::plural(stats.counts.failed, "timer"));
        findings.push(warning(
            "failed",
            text,
            "see `php-scheduler list --state failed`, then `trigger --failed` or `cancel`",
        ));
    }
    // A runtime that only stores timers must not be made to fire them.
    let quiet =
        crate::client::Config { autostart: false, settings: Default::default(), ..scheduler.client.config().clone() };
    findings.extend(files(&mut Scheduler::new(quiet)?)?);
    Ok(findings)
}

fn held(backlog: &Backlog) -> Vec<Finding> {
    let late = |since| format!("Due timers have waited for up to {}", view::duration(backlog.now - since));
    let obstacles = backlog.obstacles.iter().filter(|(since, _)| backlog.now - since >= LATE);
    let findings: Vec<_> = obstacles
        .map(|(since, obstacle)| {
            warning(
                "backlog",
                format!("{}, because {}", late(*since), view::obstacle(obstacle, backlog.now)),
                remedy(obstacle),
            )
        })
        .collect();
    match backlog.oldest_due.filter(|_| backlog.age() >= LATE) {
        _ if !findings.is_empty() => findings,
        Some(since) => {
            vec![warning("backlog", late(since), "`php-scheduler list` has them first, and `show` says why")]
        }
        None => vec![ok("backlog", "No due timer is held back")],
    }
}

fn remedy(obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::Lock { holder, .. } => {
            format!("if that run hangs, end it with `php-scheduler stop {}`", view::quote(holder))
        }
        Obstacle::Concurrency { group, .. } | Obstacle::Rate { group, .. } => {
            format!("raise the limit with `php-scheduler group limit {}`", view::quote(group))
        }
        Obstacle::Host { .. } => {
            "raise scheduler.max_per_host, or give slow timers a group with a limit of its own".into()
        }
        Obstacle::Outage { .. } => "bring that host back; its timers then go at full speed".into(),
        Obstacle::Processes { .. } => {
            "raise scheduler.max_processes, or give slow timers a group with a limit of its own".into()
        }
    }
}

fn files(scheduler: &mut Scheduler) -> Result<Vec<Finding>> {
    let mut needed: BTreeMap<(&str, BString), Name> = BTreeMap::new();
    let mut is_sample = false;
    for state in [None, Some(State::Failed)] {
        for (index, timer) in timers::all(scheduler, None, state).take(SAMPLE).enumerate() {
            let spec = timer?.spec;
            for (what, path) in needs(&spec.action) {
                needed.entry((what, path.clone())).or_insert_with(|| spec.id.clone());
            }
            is_sample |= index + 1 == SAMPLE;
        }
    }
    let missing = needed.into_iter().filter(|((_, path), _)| is_missing(path)).map(|((what, path), id)| {
        let text = format!("The {what} {path} does not exist, and timer {} needs it", view::quote(id));
        problem("files", text, "put it back, or schedule the timers again with a path that outlasts a deploy")
    });
    let findings: Vec<_> = missing.collect();
    let which = if is_sample { format!("the next {} timers", view::count(SAMPLE as u64)) } else { "the timers".into() };
    Ok(if findings.is_empty() {
        vec![ok("files", format!("The bootstrap files and programs of {which} exist"))]
    } else {
        findings
    })
}

fn needs(action: &Action) -> Vec<(&'static str, &BString)> {
    let (php, others) = match action {
        Action::Http(_) | Action::Webhook(_) => return Vec::new(),
        Action::Call(call) => (Some(&call.php), vec![("bootstrap", call.bootstrap.as_ref())]),
        Action::Command(command) => {
            let program =
                if command.php.is_some() { ("script", command.argv.get(1)) } else { ("program", command.argv.first()) };
            (command.php.as_ref(), vec![program, ("folder", command.cwd.as_ref())])
        }
    };
    let paths = others.into_iter().chain([("PHP binary", php.map(|php| &php.binary))]);
    paths.filter_map(|(what, path)| Some((what, path.filter(|path| path.starts_with(b"/"))?))).collect()
}

fn is_missing(path: &BString) -> bool {
    Path::new(to_os(path)).try_exists().is_ok_and(|exists| !exists)
}

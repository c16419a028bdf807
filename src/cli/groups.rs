//! `group`.

use super::args::{Extent, Format, GroupVerb};
use super::failure::{Result, about};
use super::host::Host;
use super::output::{self, Output};
use super::scheduler::{Scheduler, answer};
use super::table::{Table, paged};
use super::{create, json};
use crate::protocol::{Command, Counts, GroupChange, GroupInfo, Reply};
use crate::timer::{Name, check};
use crate::view::{self, Ask};
use console::style;

pub fn perform(scheduler: &mut Scheduler, host: &dyn Host, verb: GroupVerb, out: &mut Output) -> Result {
    let (group, change) = match verb {
        GroupVerb::List(extent) => return list(scheduler, &extent, out),
        GroupVerb::Show { group, format } => return show(scheduler, group.name, format, out),
        GroupVerb::Clear(group) => {
            let timers = answer!(scheduler.call(Command::Clear(group.name))?, Reply::Count(timers) => timers);
            return out.line(format!("Cancelled {}", view::plural(timers, "timer")));
        }
        GroupVerb::Pause(group) => (group, GroupChange::Pause),
        GroupVerb::Resume(group) => (group, GroupChange::Resume),
        GroupVerb::Limit { group, concurrency, per_second } => {
            let per_second = per_second.map(check::rate).transpose().map_err(about("--per-second"))?;
            (group, GroupChange::Limit { concurrency, per_second })
        }
        GroupVerb::OnFailure { group, none: true, .. } => (group, GroupChange::OnFailure(None)),
        GroupVerb::OnFailure { group, action, .. } => {
            let handler = check::failure_handler(create::action(host, *action)?).map_err(about("The call"))?;
            (group, GroupChange::OnFailure(Some(handler)))
        }
    };
    scheduler.store(Command::ChangeGroup(group.name.clone(), change))?;
    // Its counts give away a mistyped name.
    show(scheduler, group.name, Format { json: false }, out)
}

fn list(scheduler: &mut Scheduler, extent: &Extent, out: &mut Output) -> Result {
    let groups = paged(|from: Option<Name>| {
        let page = scheduler.groups(from.unwrap_or_default(), 256)?;
        Ok((page.items, page.more))
    });
    let row = |group: &GroupInfo| {
        let Counts { waiting, running, paused, failed } = group.counts;
        let [waiting, running, paused, failed] =
            [waiting, running, paused, failed].map(|count| format!("{:>7}", view::count(count)));
        [view::escape(&group.name), switch(group), waiting, running, paused, failed, view::group_limits(group)]
    };
    let table = Table::new(["GROUP", "STATE", "WAITING", "RUNNING", " PAUSED", " FAILED", "LIMITS"]);
    extent.print(groups, (table, row), json::group, "groups", out)
}

fn show(scheduler: &mut Scheduler, name: Name, format: Format, out: &mut Output) -> Result {
    let group = answer!(scheduler.call(Command::Group(name))?, Reply::Group(group) => group);
    if format.json {
        return json::line(&json::group(&group), out);
    }
    let limits = Some(view::group_limits(&group)).filter(|limits| !limits.is_empty());
    out.line(format!("{}  {}", style(view::escape(&group.name)).bold(), switch(&group)))?;
    out.fields(&[
        ("Timers", output::counts(group.counts)),
        ("Limits", limits.unwrap_or("none".into())),
        ("On failure", group.on_failure.as_ref().map_or("nothing".into(), view::action)),
    ])
}

fn switch(group: &GroupInfo) -> String {
    if group.paused { style("paused").yellow().to_string() } else { "active".into() }
}

//! `at`, `in`, `every`, `cron` and `preview`.

use super::args::{Expression, Once, Preview, Recurring, Terms, What};
use super::failure::{Code, Result, about};
use super::host::{Host, Maker, list, map, nullable, text, with_json};
use super::json;
use super::output::{self, Output};
use super::scheduler::Scheduler;
use super::table::Table;
use super::transfer::Exact;
use crate::protocol::{Change, Command, Reason};
use crate::sys::clock;
use crate::timer::{Action, Cadence, Cron, Plan, Repeat, Retry, Span, Spec, Value, check};
use crate::view::{self, Ask};
use bstr::ByteSlice;
use std::ffi::OsString;
use std::io::Write;

/// Prints the id alone, for scripts, and tells a person when it will run.
pub fn put(scheduler: &mut Scheduler, change: Change, out: &mut Output) -> Result {
    let id = change.id().clone();
    scheduler.store(Command::Change(change))?;
    out.line(view::escape(&id))?;
    if out.columns.is_some()
        && let Some(found) = scheduler.explain(id)?
    {
        out.flush()?;
        found.upcoming.iter().take(1).for_each(|next| output::note(format!("Due {}", out.moment(*next, found.now))));
        let surprises = found.reasons.iter().filter(|reason| !matches!(reason, Reason::NotDue(_)));
        surprises.for_each(|reason| output::note(view::reason(reason, found.now)));
    }
    Ok(())
}

pub fn at(host: &dyn Host, time: &str, once: Once) -> Result<Change> {
    let due =
        host.due(time, clock::now()).map_err(|problem| problem.replace(check::FOR_A_DELAY, "use `php-scheduler in`"));
    declare(host, Plan::At(due.map_err(about("The time"))?), *once.terms, !once.no_replace)
}

pub fn after(host: &dyn Host, delay: &str, once: Once) -> Result<Change> {
    let now = clock::now();
    let at = now + host.delay(delay, now).map_err(about("The delay"))?;
    declare(host, Plan::In { at }, *once.terms, !once.no_replace)
}

pub fn every(host: &dyn Host, interval: &str, recurring: Recurring) -> Result<Change> {
    repeat(host, Cadence::Every(host.interval(interval).map_err(about("The interval"))?), recurring)
}

pub fn cron(host: &dyn Host, expression: &Expression, recurring: Recurring) -> Result<Change> {
    repeat(
        host,
        Cadence::Cron { cron: parse(host, expression)?, implicit_zone: expression.timezone.is_none() },
        recurring,
    )
}

pub fn preview(host: &dyn Host, options: Preview, out: &mut Output) -> Result {
    let (cron, now) = (parse(host, &options.expression)?, clock::now());
    let after = options.after.map(|after| host.bound(&after, now)).transpose().map_err(about("--after"))?;
    let mut times = cron.after(after.map_or(now, |after| after.at)).take(options.count.into());
    let zone = cron.zone.rules().unwrap_or(jiff::tz::TimeZone::UTC);
    if options.format.json {
        return json::array(times.map(|time| Ok(output::clock(time, &zone, "%Y-%m-%dT%H:%M:%S%:z").into())), out);
    }
    let mut table = Table::new(["TIME", "FROM NOW"]);
    times
        .try_for_each(|time| table.push([output::clock(time, &zone, output::DATE), view::relative(time, now)], out))?;
    table.finish("No times", out)
}

fn parse(host: &dyn Host, Expression { expression, timezone }: &Expression) -> Result<Cron> {
    let zone = host.zone(timezone.as_deref()).map_err(about("--timezone"))?;
    Cron::parse(expression, zone).map_err(about("The expression"))
}

fn repeat(host: &dyn Host, cadence: Cadence, options: Recurring) -> Result<Change> {
    let now = clock::now();
    let bound = |text: Option<String>, name| text.map(|text| host.bound(&text, now)).transpose().map_err(about(name));
    let repeat = Repeat {
        cadence,
        start: bound(options.start, "--start")?,
        until: bound(options.until, "--until")?,
        times: options.times,
        overlap: options.overlap,
        missed: options.missed,
        jitter: span(host, options.jitter, "--jitter")?.unwrap_or(0),
    };
    if repeat.first(now).is_none() {
        return Err(
            Code::Input.because("It would never run, since --until or the year 9999 comes before its first time")
        );
    }
    declare(host, Plan::Repeat(Box::new(repeat)), *options.terms, true)
}

fn span(host: &dyn Host, text: Option<String>, name: &str) -> Result<Option<Span>> {
    text.map(|text| host.span(&text)).transpose().map_err(about(name))
}

fn declare(host: &dyn Host, plan: Plan, terms: Terms, replace: bool) -> Result<Change> {
    let (retry, timeout) = (retry(host, &terms)?, span(host, terms.timeout, "--timeout")?);
    let action = action(host, terms.action)?;
    let id = match (terms.id, &plan, &action) {
        (Some(id), ..) => id,
        (None, Plan::Repeat(_), Action::Command(_)) => {
            return Err(Code::Input.because("A recurring program needs an --id, since a deploy changes its paths"));
        }
        (None, Plan::Repeat(repeat), _) => Spec::derived_id(&terms.group, &repeat.cadence, &action),
        (None, ..) => host.new_id()?,
    };
    let spec = Spec { id, group: terms.group, action: action.into(), plan, retry, timeout, lock: terms.lock };
    Ok(Change::Put { spec, replace })
}

fn retry(host: &dyn Host, terms: &Terms) -> Result<Option<Retry>> {
    let Terms { attempts, retry_delay: delay, retry_factor: factor, retry_max_delay: max_delay, .. } = terms;
    if attempts.is_none() && delay.is_none() && factor.is_none() && max_delay.is_none() {
        return Ok(None);
    }
    let usual = Retry::default();
    let attempts = match attempts.as_deref() {
        None => usual.attempts.map(|attempts| attempts as i64),
        Some(word) if word.eq_ignore_ascii_case("unlimited") => None,
        Some(number) => {
            Some(number.parse().map_err(|_| Code::Input.because("--attempts must be a number or \"unlimited\""))?)
        }
    };
    let delay = delay.as_ref().map_or(Value::Float(json::seconds(usual.delay)), text);
    let first = [attempts.map_or(Value::Null, Value::Int), delay, Value::Float(factor.unwrap_or(usual.factor))];
    host.retry(first, max_delay.as_ref().map(text)).map(Some).map_err(about("The retry's"))
}

pub fn action(host: &dyn Host, what: What) -> Result<Action> {
    fn bytes(word: &OsString) -> &[u8] {
        word.as_encoded_bytes()
    }
    let maker = if let Some(url) = what.url {
        let headers = list(what.header.iter().map(bytes));
        Maker::Http([text(url), nullable(what.method), headers, nullable(what.data.as_ref().map(bytes))])
    } else if let Some(callable) = what.call {
        let arguments = serde_json::from_str(what.arguments.as_deref().unwrap_or("[]"));
        let Exact(arguments) = arguments.map_err(about("--arguments must be valid JSON:"))?;
        Maker::Call([text(callable), arguments, nullable(what.bootstrap.as_ref().map(bytes))])
    } else {
        let pairs = what
            .env
            .iter()
            .map(|pair| bytes(pair).split_once_str("=").map(|(name, value)| (name.into(), value.into())));
        let env: Vec<_> =
            pairs.collect::<Option<_>>().ok_or_else(|| Code::Input.because("--env must be NAME=VALUE"))?;
        // Whoever types a command means its relative paths as the shell would.
        Maker::Command([
            list(what.command.iter().map(bytes)),
            text(what.cwd.as_ref().map_or(&b"."[..], bytes)),
            map(&env),
        ])
    };
    host.action(maker)
        .and_then(|action| with_json(action, what.data_json))
        .map_err(|problem| Code::Input.because(problem))
}

//! The Prometheus text format.

use super::Result;
use crate::protocol::Counts;
use crate::timer::{Figures, Outcome, SECOND, Span, State};
use crate::view::Ask;

pub fn metrics(scheduler: &mut dyn Ask) -> Result<String> {
    let (stats, backlog, totals) = (scheduler.stats()?, scheduler.backlog()?, scheduler.totals()?);
    let Counts { waiting, running, paused, failed } = stats.counts;
    let timers = labelled("state", State::ALL.map(State::name), [waiting, running, paused, failed]);
    let runs = labelled("outcome", Outcome::ALL.map(Outcome::name), totals.outcomes);
    let single = |value: f64| vec![format!(" {value}")];
    let families = [
        ("timers", "gauge", "Stored timers, by state.", timers),
        ("runs_total", "counter", "Attempts that have ended or were skipped, by outcome.", runs),
        ("lateness_seconds", "histogram", "How long after its due time each attempt started.", lateness(&totals)),
        (
            "oldest_due_age_seconds",
            "gauge",
            "How long the oldest due timer has waited, paused ones aside.",
            single(seconds(backlog.age())),
        ),
        ("firing", "gauge", "1 while due timers start by themselves.", single(backlog.stall.is_none().into())),
        ("start_time_seconds", "gauge", "When the runtime started, in Unix time.", single(seconds(stats.started_at))),
        ("info", "gauge", "The runtime's version.", labelled("version", [stats.version.as_str()], [1])),
    ];
    let mut text = String::new();
    for (name, kind, help, samples) in families {
        text += &format!("# HELP scheduler_{name} {help}\n# TYPE scheduler_{name} {kind}\n");
        text.extend(samples.iter().map(|sample| format!("scheduler_{name}{sample}\n")));
    }
    Ok(text)
}

fn labelled<const N: usize>(label: &str, names: [&str; N], values: [u64; N]) -> Vec<String> {
    names.iter().zip(values).map(|(name, value)| format!("{{{label}=\"{name}\"}} {value}")).collect()
}

fn lateness(totals: &Figures) -> Vec<String> {
    let bounds = Figures::LATENESS.iter().map(|bound| seconds(*bound).to_string()).chain(["+Inf".into()]);
    let (mut samples, mut count) = (Vec::new(), 0);
    for (bound, starts) in bounds.zip(totals.starts) {
        count += starts;
        samples.push(format!("_bucket{{le=\"{bound}\"}} {count}"));
    }
    samples.extend([format!("_sum {}", seconds(totals.total_lateness)), format!("_count {count}")]);
    samples
}

fn seconds(span: Span) -> f64 {
    span as f64 / SECOND as f64
}

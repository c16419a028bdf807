//! When a timer runs, and on what terms.

use super::{escape, exact_duration, plural};
use crate::protocol::GroupInfo;
use crate::timer::{Action, Bound, Cadence, Missed, Overlap, Retry, Spec, format_time};

/// `once`, `every 5m` or `30 7 * * * (Europe/Berlin)`.
pub fn schedule(spec: &Spec) -> String {
    match spec.repeat().map(|repeat| &repeat.cadence) {
        None => "once".into(),
        Some(Cadence::Every(interval)) => format!("every {}", exact_duration(*interval)),
        Some(Cadence::Cron { cron, .. }) => format!("{} ({})", cron.expression, cron.zone.name()),
    }
}

/// Labels and values for what `schedule` leaves out.
pub fn schedule_details(spec: &Spec) -> Vec<(&'static str, String)> {
    let mut details = Vec::new();
    if let Some(repeat) = spec.repeat() {
        let bound = |bound: &Option<Bound>| bound.as_ref().map(|bound| format_time(bound.at).replace(".000000", ""));
        let overlap = match repeat.overlap {
            Overlap::Skip => "skip while the last run goes on",
            Overlap::Wait => "wait for the last run",
            Overlap::Allow => "run beside the last run",
        };
        let missed = match repeat.missed {
            Missed::RunOnce => "run once",
            Missed::RunAll => "run each",
            Missed::Skip => "skip",
        };
        details.extend([
            ("Start", bound(&repeat.start)),
            ("Until", bound(&repeat.until)),
            ("Times", repeat.times.map(|times| times.to_string())),
            ("Jitter", (repeat.jitter > 0).then(|| exact_duration(repeat.jitter))),
            ("Overlap", Some(overlap.into())),
            ("Missed", Some(missed.into())),
        ]);
    }
    let timeout = spec.timeout.unwrap_or_else(|| spec.action.default_timeout());
    details.extend([
        ("Retry", Some(retry(spec))),
        ("Timeout", Some(if timeout == 0 { "none".into() } else { exact_duration(timeout) })),
        ("Lock", spec.lock.as_ref().map(escape)),
    ]);
    details.into_iter().filter_map(|(label, value)| Some((label, value?))).collect()
}

fn retry(spec: &Spec) -> String {
    let retry = match (spec.retry, &*spec.action, spec.repeat()) {
        (None, Action::Command(_), _) | (Some(Retry { attempts: Some(1), .. }), ..) => return "never".into(),
        (None, _, Some(_)) => return "only a run that could not begin".into(),
        (retry, ..) => retry.unwrap_or_default(),
    };
    let attempts = retry.attempts.map_or("without limit".into(), |attempts| plural(attempts, "attempt"));
    let (delay, most) = (exact_duration(retry.delay), exact_duration(retry.max_delay));
    format!("{attempts}; after {delay}, then ×{} up to {most}", retry.factor)
}

/// `4 at once, 10 a second`, or nothing.
pub fn group_limits(group: &GroupInfo) -> String {
    let concurrency = group.concurrency.map(|limit| format!("{limit} at once"));
    let rate = group.per_second.map(|rate| format!("{rate} a second"));
    concurrency.into_iter().chain(rate).collect::<Vec<_>>().join(", ")
}

//! A timer in an export: its declaration, under the names of the PHP parameters, and its progress.

use super::action::ActionForm;
use super::line::field;
use super::progress::ProgressForm;
use super::scalar::{At, Bytes, For, Spelling, Text, is_default};
use crate::cli::host::{Checked, Host, text};
use crate::protocol::{Change, Record};
use crate::timer::duration::Duration;
use crate::timer::{Bound, Cadence, Cron, DEFAULT_GROUP, Missed, Overlap, Plan, Repeat, Spec, Timer, Value, check};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use std::sync::Arc;

#[skip_serializing_none]
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct TimerForm {
    id: Bytes,
    group: Option<Bytes>,
    at: Option<At>,
    repeat: Option<RepeatForm>,
    action: ActionForm,
    retry: Option<RetryForm>,
    timeout: Option<For>,
    lock: Option<Bytes>,
    progress: Option<ProgressForm>,
}

#[skip_serializing_none]
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
struct RepeatForm {
    every: Option<For>,
    cron: Option<String>,
    timezone: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    implicit_timezone: bool,
    start: Option<BoundForm>,
    until: Option<BoundForm>,
    times: Option<i64>,
    overlap: Option<Text<Overlap>>,
    missed: Option<Text<Missed>>,
    jitter: Option<For>,
}

#[skip_serializing_none]
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BoundForm {
    at: At,
    text: Option<Bytes>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct RetryForm {
    /// Null is no limit, so it must be there.
    #[serde(deserialize_with = "Option::deserialize")]
    attempts: Option<i64>,
    delay: For,
    factor: f64,
    max_delay: For,
}

impl From<Timer> for TimerForm {
    fn from(timer: Timer) -> Self {
        let progress = Some(ProgressForm::from(&timer));
        let Spec { id, group, action, plan, retry, timeout, lock } = timer.spec;
        let (at, repeat) = match plan {
            Plan::At(at) | Plan::In { at } => (Some(At::new(at)), None),
            Plan::Repeat(repeat) => (None, Some((*repeat).into())),
        };
        let retry = retry.map(|retry| RetryForm {
            attempts: retry.attempts.map(|attempts| attempts as i64),
            delay: For::of(retry.delay),
            factor: retry.factor,
            max_delay: For::of(retry.max_delay),
        });
        let (id, group, action) = (Bytes(id), Some(Bytes(group)), Arc::unwrap_or_clone(action).into());
        Self { id, group, at, repeat, action, retry, timeout: timeout.map(For::of), lock: lock.map(Bytes), progress }
    }
}

impl TimerForm {
    /// Without progress, it is a new declaration.
    pub fn check(self, host: &dyn Host) -> Checked<Change> {
        let plan = match (self.at, self.repeat) {
            (Some(at), None) => Plan::At(at.time()),
            (None, Some(repeat)) => Plan::Repeat(Box::new(repeat.check(host)?)),
            _ => return Err("a timer must have either at or repeat".into()),
        };
        let retry = self.retry.map(|RetryForm { attempts, delay, factor, max_delay }| {
            let first = [attempts.map_or(Value::Null, Value::Int), text(delay.0.spell()), Value::Float(factor)];
            host.retry(first, Some(text(max_delay.0.spell())))
        });
        let spec = Spec {
            id: self.id.name("id")?,
            group: self.group.map_or(Ok(DEFAULT_GROUP.into()), |group| group.name("group"))?,
            action: self.action.check(host)?.into(),
            plan,
            retry: retry.transpose()?,
            timeout: self.timeout.map(For::span),
            lock: self.lock.map(|lock| lock.name("lock")).transpose()?,
        };
        Ok(match self.progress {
            Some(progress) => Change::Restore(Box::new(Record::Timer(progress.check(spec)?))),
            None => Change::Put { spec, replace: true },
        })
    }
}

impl From<Repeat> for RepeatForm {
    fn from(repeat: Repeat) -> Self {
        let bound = |bound: Bound| BoundForm { at: At::new(bound.at), text: bound.text.map(Bytes) };
        let cadence = match repeat.cadence {
            Cadence::Every(interval) => Self { every: Some(For::of(interval)), ..Self::default() },
            Cadence::Cron { cron: Cron { expression, zone }, implicit_zone } => Self {
                cron: Some(expression),
                timezone: Some(zone.name().into()),
                implicit_timezone: implicit_zone,
                ..Self::default()
            },
        };
        Self {
            start: repeat.start.map(bound),
            until: repeat.until.map(bound),
            times: repeat.times.map(|times| times as i64),
            overlap: Some(Text(repeat.overlap)),
            missed: Some(Text(repeat.missed)),
            jitter: (repeat.jitter > 0).then(|| For::of(repeat.jitter)),
            ..cadence
        }
    }
}

impl RepeatForm {
    fn check(self, host: &dyn Host) -> Checked<Repeat> {
        let every = field("every", self.every, |every| Duration { months: 0, span: every.span() }.interval("cron"))?;
        let cadence = match (every, self.cron) {
            (Some(interval), None) => Cadence::Every(interval),
            (None, Some(expression)) => {
                let implicit_zone = self.implicit_timezone || self.timezone.is_none();
                let zone = host.zone(self.timezone.as_deref()).map_err(|problem| format!("timezone {problem}"))?;
                Cadence::Cron {
                    cron: Cron::parse(&expression, zone).map_err(|problem| format!("cron {problem}"))?,
                    implicit_zone,
                }
            }
            _ => return Err("repeat must have either every or cron".into()),
        };
        let bound = |bound: BoundForm| Bound { at: bound.at.time(), text: bound.text.map(|text| text.0) };
        let (usual, start, until) = (Repeat::new(cadence), self.start.map(bound), self.until.map(bound));
        if start.as_ref().zip(until.as_ref()).is_some_and(|(start, until)| until.at < start.at) {
            return Err("until must not be before start".into());
        }
        Ok(Repeat {
            start,
            until,
            times: field("times", self.times, check::count)?,
            overlap: self.overlap.map_or(usual.overlap, |overlap| overlap.0),
            missed: self.missed.map_or(usual.missed, |missed| missed.0),
            jitter: self.jitter.map_or(0, For::span),
            ..usual
        })
    }
}

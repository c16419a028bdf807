//! What the end of a run means for its timer.

use super::Tick;
use super::ledger::Filing;
use crate::store::{Hold, Note, Result, Running};
use crate::timer::{
    Action, Attempt, Cause, DAY, Ending, Outcome, Overlap, Plan, Retry, Run, RunKey, Span, Spec, Timer, Verdict,
    digest, limits,
};

/// Failure handlers run in a group of their own, which the failed one's pause, limit and `sync()` do not reach.
const ALERT_GROUP: &str = "scheduler.on-failure";
const INTERRUPTIONS: u8 = 3;
const REVOCATION_LIFE: Span = DAY;

enum Sequel {
    Done,
    Again(Attempt),
    GiveUp,
}

impl Tick<'_> {
    pub fn finish(&mut self, key: RunKey, ending: Ending) -> Result<()> {
        // An attempt that was given up for lost no longer counts.
        let Some(mut running) = self.ledger.runs.remove(key) else { return Ok(()) };
        self.ledger.runs.holds(&running).for_each(|hold| self.ledger.release(hold));
        if let Some(slot) = &running.slot {
            self.adjust_lead(slot, &ending);
        }
        if ending.verdict == Verdict::HandedBack && running.halt.is_none() {
            return self.take_back(&running);
        }
        running.run.started_at = self.now.min(running.run.started_at + ending.waited);
        if let Some(Hold::Host(host)) = &running.slot {
            self.ledger.outages.note(host, &ending, self.now);
        }
        if let Some(revoked) = &running.revoked {
            // A handler goes on after its connection is closed.
            self.store.put_note(
                Note::Revoked { run: key },
                self.now + REVOCATION_LIFE,
                crate::timer::encode(revoked),
            )?;
        }
        let timer = self.timer(&running.run.timer_id)?;
        if let Some(timer) = timer.as_ref().filter(|_| running.is_ahead) {
            self.count_start(timer, &running.run)?;
        }
        let is_current = timer.as_ref().is_some_and(|timer| timer.seq == running.timer_seq);
        let (run, verdict) = self.judge(&running, ending, is_current);
        self.record(&run, timer.as_ref().is_some_and(|timer| timer.has_new_id && timer.last_run.is_none()))?;

        let Some(mut timer) = timer else { return Ok(()) };
        let before = Filing::of(&timer);
        let gave_up = if is_current {
            self.conclude(&mut timer, &running, &run, verdict)?
        } else {
            is_failure(&run) && running.revoked.is_none()
        };
        if gave_up {
            self.give_up(&run)?;
        }
        timer.last_run = Some(Box::new(run));
        self.save_or_retire(before, &mut timer)
    }

    fn judge(&self, running: &Running, mut ending: Ending, is_current: bool) -> (Run, Verdict) {
        if let (Some(error), Verdict::Succeeded | Verdict::Failed { .. }) = (&running.error, ending.verdict) {
            (ending.verdict, ending.error) = (Verdict::Failed { retry_after: 0 }, Some(error.clone()));
        }
        let outcome = match (ending.verdict, running.halt) {
            (Verdict::Succeeded, _) => Outcome::Succeeded,
            (_, Some(halt)) => halt,
            (Verdict::Halted, None) if is_current => Outcome::Interrupted,
            // It was withdrawn before it acted.
            (Verdict::Halted | Verdict::HandedBack, None) => Outcome::Stopped,
            (Verdict::Later(_), None) => Outcome::Skipped,
            (Verdict::Failed { .. } | Verdict::NotBegun { .. } | Verdict::Permanent, None) => Outcome::Failed,
        };
        let error = match outcome {
            Outcome::TimedOut => Some(format!("Timed out after {} s", running.timeout as f64 / 1e6)),
            Outcome::Interrupted => Some("The runtime ended before the run did".into()),
            _ => ending.error,
        };
        let (status, result) = (ending.status, ending.result);
        let run =
            Run { finished_at: Some(self.now), outcome: Some(outcome), status, result, error, ..running.run.clone() };
        (run, ending.verdict)
    }

    /// Returns whether the run has failed for good.
    fn conclude(&mut self, timer: &mut Timer, running: &Running, run: &Run, verdict: Verdict) -> Result<bool> {
        timer.owed.retain(|attempt| attempt.run != run.id);
        timer.failures =
            if run.outcome == Some(Outcome::Succeeded) { 0 } else { timer.failures + u64::from(is_failure(run)) };
        // A lock or a limit may have kept what came due during the run from being looked at.
        if let Some(next) = timer.next.filter(|next| (run.started_at + 1..=self.now).contains(&next.at))
            && timer.spec.repeat().is_some_and(|repeat| repeat.overlap == Overlap::Skip)
            && run.outcome != Some(Outcome::Interrupted)
            && !timer.paused
            && !self.group(&timer.spec.group)?.paused
        {
            self.skip_overlapping(timer, next)?;
        }
        let sequel = self.sequel(timer, running.attempt, run, verdict);
        match sequel {
            Sequel::Done => {}
            Sequel::Again(attempt) => timer.owed.push(attempt),
            Sequel::GiveUp => timer.failed = timer.spec.repeat().is_none(),
        }
        Ok(matches!(sequel, Sequel::GiveUp))
    }

    fn sequel(&self, timer: &Timer, last: Attempt, run: &Run, verdict: Verdict) -> Sequel {
        let number = last.number + 1;
        let retry = |delay: Span, number, failures| {
            let at = self.now.saturating_add(delay).min(limits::LAST_TIME);
            // A recurring timer's retries end when its next occurrence is due.
            let attempt = Attempt { at, number, failures, cause: Cause::Retry, interruptions: 0, ..last };
            timer.next.is_none_or(|next| at < next.at).then_some(Sequel::Again(attempt))
        };
        match (run.outcome, verdict) {
            (Some(Outcome::Interrupted), _) if last.interruptions + 1 >= INTERRUPTIONS => Sequel::GiveUp,
            (Some(Outcome::Interrupted), _) => {
                let (at, interruptions) = (last.at.min(self.now), last.interruptions + 1);
                Sequel::Again(Attempt { at, interruptions, ..last.repeated() })
            }
            (Some(Outcome::Skipped), Verdict::Later(delay)) => {
                retry(delay, last.number, last.failures).unwrap_or(Sequel::Done)
            }
            (Some(Outcome::Failed | Outcome::TimedOut), _) => {
                let failures = last.failures + 1;
                let chance = digest(&(run.id, failures)) as u32 as f64 / u32::MAX as f64;
                let asked = match verdict {
                    Verdict::Failed { retry_after } | Verdict::NotBegun { retry_after } => retry_after,
                    _ => 0,
                };
                policy(&timer.spec, verdict)
                    .and_then(|policy| policy.delay_after(failures, chance))
                    .and_then(|delay| retry(delay.max(asked), number, failures))
                    .unwrap_or(Sequel::GiveUp)
            }
            _ => Sequel::Done,
        }
    }

    fn give_up(&mut self, run: &Run) -> Result<()> {
        self.output.gave_up.push(run.clone());
        let Some(handler) = self.group(&run.group)?.on_failure.clone().filter(|_| run.group != ALERT_GROUP) else {
            return Ok(());
        };
        let spec = Spec {
            id: format!("on-failure:{}:{}", run.id, run.key).into(),
            group: ALERT_GROUP.into(),
            action: handler.about(run).into(),
            plan: Plan::At(self.now),
            retry: None,
            timeout: None,
            lock: None,
        };
        self.put(spec, None, true)
    }
}

fn is_failure(run: &Run) -> bool {
    matches!(run.outcome, Some(Outcome::Failed | Outcome::TimedOut))
}

/// The `Retry` that applies to this failure, if any does.
fn policy(spec: &Spec, verdict: Verdict) -> Option<Retry> {
    let by_default = match (&*spec.action, spec.repeat()) {
        // It may not be safe to run twice.
        (Action::Command(_), _) => false,
        (_, Some(_)) => matches!(verdict, Verdict::NotBegun { .. }),
        (_, None) => true,
    };
    spec.retry.or_else(|| by_default.then(Retry::default)).filter(|_| verdict != Verdict::Permanent)
}

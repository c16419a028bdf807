//! When a runtime ends.

use std::time::{Duration, Instant};

/// For runs to finish, after SIGTERM or `schedule_shutdown()`.
const DRAIN: Duration = Duration::from_secs(10);
/// For those that are then interrupted to exit.
pub const LAST_GRACE: Duration = Duration::from_secs(2);
const RESIDENT_IDLE: Duration = Duration::from_secs(60);
const TRANSIENT_IDLE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    Asked,
    /// A supervisor that is standing by takes over.
    Signalled,
    Idle,
}

/// What the runtime has on its hands.
#[derive(Clone, Copy, Default)]
pub struct Load {
    /// Runs in progress, or endings that are not stored yet.
    pub has_runs: bool,
    pub has_calls: bool,
    pub has_clients: bool,
    pub has_timers: bool,
}

#[derive(Debug, PartialEq)]
pub enum Step {
    /// Ask again after this long, if nothing happens.
    GoOn(Option<Duration>),
    InterruptRuns(Duration),
    End(Reason),
}

pub struct Life {
    pub is_resident: bool,
    last_use: Instant,
    draining: Option<(Reason, Instant)>,
}

impl Life {
    pub fn new(is_resident: bool, now: Instant) -> Self {
        Self { is_resident, last_use: now, draining: None }
    }

    pub fn note_use(&mut self, now: Instant) {
        self.last_use = now;
    }

    pub fn drain(&mut self, reason: Reason, now: Instant) {
        self.draining.get_or_insert((reason, now));
    }

    pub fn is_draining(&self) -> bool {
        self.draining.is_some()
    }

    pub fn next(&mut self, load: Load, now: Instant) -> Step {
        if let Some((reason, since)) = self.draining {
            // Past this, a process that cannot be killed or a store that cannot be written is not waited for.
            let (spent, last) = (now - since, DRAIN + 2 * LAST_GRACE);
            return match spent {
                _ if !load.has_runs || spent >= last => Step::End(reason),
                _ if spent >= DRAIN => Step::InterruptRuns(last - spent),
                _ => Step::GoOn(Some(DRAIN - spent)),
            };
        }
        if load.has_runs || load.has_calls || (self.is_resident && load.has_timers) {
            self.last_use = now;
            return Step::GoOn(None);
        }
        let patience = match (self.is_resident, load.has_clients) {
            (true, _) => RESIDENT_IDLE,
            (false, true) => TRANSIENT_IDLE,
            (false, false) => Duration::ZERO,
        };
        match patience.saturating_sub(now - self.last_use) {
            Duration::ZERO => Step::End(Reason::Idle),
            left => Step::GoOn(Some(left)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_resident_runtime_ends_after_a_minute_without_timers_or_calls() {
        let start = Instant::now();
        let mut life = Life::new(true, start);
        assert_eq!(life.next(Load { has_timers: true, ..Load::default() }, start + 100 * SECOND), Step::GoOn(None));
        life.note_use(start + 130 * SECOND);
        assert_eq!(life.next(Load::default(), start + 189 * SECOND), Step::GoOn(Some(SECOND)));
        assert_eq!(life.next(Load::default(), start + 190 * SECOND), Step::End(Reason::Idle));
    }

    #[test]
    fn a_transient_runtime_ends_with_its_last_client_whatever_is_stored() {
        let start = Instant::now();
        let mut life = Life::new(false, start);
        let stored = Load { has_timers: true, ..Load::default() };
        assert_eq!(life.next(Load { has_clients: true, ..stored }, start), Step::GoOn(Some(SECOND)));
        assert_eq!(life.next(Load { has_runs: true, ..stored }, start), Step::GoOn(None));
        assert_eq!(life.next(stored, start), Step::End(Reason::Idle));
    }

    #[test]
    fn runs_get_ten_seconds_and_are_then_interrupted() {
        let start = Instant::now();
        let mut life = Life::new(true, start);
        let busy = Load { has_runs: true, ..Load::default() };
        life.drain(Reason::Signalled, start);
        assert_eq!(life.next(busy, start + 9 * SECOND), Step::GoOn(Some(SECOND)));
        assert!(matches!(life.next(busy, start + 10 * SECOND), Step::InterruptRuns(_)));
        assert_eq!(life.next(busy, start + 14 * SECOND), Step::End(Reason::Signalled));
    }
}

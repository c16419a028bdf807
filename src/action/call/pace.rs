//! When the next job may start beside the last one.
//!
//! Two workers race, so jobs that are handed out in order would not act in order. A burst of quick jobs therefore
//! runs one job after another, and spreads over workers only when a job is slow or the burst goes on.

use std::time::{Duration, Instant};

/// A job that takes longer than this is slow.
pub const PATIENCE: Duration = Duration::from_millis(10);
/// A burst that lasts longer than this is a backlog or a steady flow, where throughput matters more.
const BURST: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Pace(Option<Burst>);

struct Burst {
    began: Instant,
    last_start: Instant,
    /// The ticket of the job that started last, until it ends.
    running: Option<u64>,
}

impl Pace {
    /// A job has found nobody in line. After a lull, it begins a new burst.
    pub fn arrived(&mut self, now: Instant) {
        self.0.take_if(|burst| now >= burst.last_start + 2 * PATIENCE);
    }

    pub fn started(&mut self, ticket: u64, now: Instant) {
        let began = self.0.as_ref().map_or(now, |burst| burst.began);
        self.0 = Some(Burst { began, last_start: now, running: Some(ticket) });
    }

    pub fn ended(&mut self, ticket: u64) {
        if let Some(burst) = &mut self.0 {
            burst.running.take_if(|running| *running == ticket);
        }
    }

    /// The next job waits until then, or until the last one ends.
    pub fn held_until(&self) -> Option<Instant> {
        let burst = self.0.as_ref().filter(|burst| burst.running.is_some())?;
        Some((burst.last_start + PATIENCE).min(burst.began + BURST))
    }

    pub fn is_sustained(&self) -> bool {
        self.0.as_ref().is_some_and(|burst| burst.last_start >= burst.began + BURST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_holds_the_next_until_it_ends_or_proves_slow() {
        let (mut pace, start) = (Pace::default(), Instant::now());
        pace.started(1, start);
        assert_eq!(pace.held_until(), Some(start + PATIENCE));
        pace.started(2, start + PATIENCE);
        pace.ended(1);
        assert_eq!(pace.held_until(), Some(start + 2 * PATIENCE));
        pace.ended(2);
        assert_eq!(pace.held_until(), None);
    }

    #[test]
    fn a_steady_flow_is_not_held_until_there_is_a_lull() {
        let (mut pace, start) = (Pace::default(), Instant::now());
        for step in 0..=20 {
            pace.arrived(start + PATIENCE * step);
            pace.started(step.into(), start + PATIENCE * step);
        }
        assert!(pace.is_sustained() && pace.held_until() == Some(start + BURST));

        let later = start + 3 * BURST;
        pace.arrived(later);
        pace.started(99, later);
        assert!(!pace.is_sustained() && pace.held_until() == Some(later + PATIENCE));
    }
}

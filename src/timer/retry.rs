//! When to try again.

use super::{HOUR, SECOND, Span};
use serde::{Deserialize, Serialize};

/// Timers that failed together drift apart by up to this share of each delay.
const JITTER: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Retry {
    /// Counts the first one; `None` is no limit.
    pub attempts: Option<u64>,
    pub delay: Span,
    pub factor: f64,
    pub max_delay: Span,
}

impl Default for Retry {
    fn default() -> Self {
        Self { attempts: Some(40), delay: SECOND, factor: 2.0, max_delay: HOUR }
    }
}

impl Retry {
    /// The wait after `failures` failed attempts, or `None` when they are used up. `chance` is from 0 to 1.
    pub fn delay_after(&self, failures: u64, chance: f64) -> Option<Span> {
        if self.attempts.is_some_and(|attempts| failures >= attempts) {
            return None;
        }
        let growth = self.factor.powf(failures.saturating_sub(1) as f64).min(f64::MAX);
        let delay = self.delay as f64 * growth * (1.0 + JITTER * chance);
        Some((delay as Span).min(self.max_delay))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::timer::DAY;

    #[test]
    fn the_default_doubles_and_lasts_about_a_day() {
        let delays: Vec<Span> = (1..).map_while(|failures| Retry::default().delay_after(failures, 0.0)).collect();
        assert_eq!(delays[..3], [SECOND, 2 * SECOND, 4 * SECOND]);
        assert_eq!(delays.len(), 39);
        assert!((DAY..DAY + 6 * HOUR).contains(&delays.iter().sum()));
    }

    #[test]
    fn endless_retries_stay_at_the_cap() {
        let retry = Retry { attempts: None, factor: 10.0, ..Retry::default() };
        for failures in [5, 400, 100_000, u64::MAX] {
            assert_eq!(retry.delay_after(failures, 1.0), Some(HOUR));
            assert_eq!(Retry { delay: 0, ..retry }.delay_after(failures, 1.0), Some(0));
        }
    }

    #[test]
    fn jitter_only_lengthens() {
        assert_eq!(Retry::default().delay_after(1, 1.0), Some(SECOND + SECOND / 10));
    }
}

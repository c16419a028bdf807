//! Hosts that take no connections. A refusal comes so quickly that a large backlog would keep a core busy failing and
//! retrying, so after many in a row such a host gets one attempt at a time, until one connects.

use crate::timer::{Ending, MILLISECOND, Span, Time, Verdict};
use foldhash::HashMap;

const REFUSALS: u32 = 1000;
const PROBE_EVERY: Span = 20 * MILLISECOND;
const HOSTS: usize = 4096;

/// By host: how many attempts in a row got no connection, and when the last of them ended.
#[derive(Clone, Default)]
pub struct Outages(HashMap<String, (u32, Time)>);

impl Outages {
    pub fn note(&mut self, host: &str, ending: &Ending, now: Time) {
        match ending {
            Ending { verdict: Verdict::NotBegun { .. }, status: None, .. } => {
                if self.0.len() >= HOSTS {
                    self.0.retain(|_, (_, last)| (now - PROBE_EVERY..=now).contains(last));
                }
                let (refusals, last) = self.0.entry(host.into()).or_default();
                (*refusals, *last) = (refusals.saturating_add(1), now);
            }
            Ending { verdict: Verdict::Halted, .. } => {}
            _ => drop(self.0.remove(host)),
        }
    }

    /// When a host that is down may be tried again.
    pub fn next_probe(&self, host: &str, now: Time) -> Option<Time> {
        let (_, last) = self.0.get(host).filter(|(refusals, _)| *refusals >= REFUSALS)?;
        // A later time is from before the clock was set back.
        Some(if *last <= now { last + PROBE_EVERY } else { now })
    }
}

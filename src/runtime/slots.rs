//! The line in which runs that were claimed ahead wait for a slot.

use crate::timer::{Action, Slot, Time};
use foldhash::HashMap;
use std::collections::VecDeque;

/// By host, and under the empty name for processes.
pub struct Slots<Run>(HashMap<String, Pool<Run>>);

struct Pool<Run> {
    taken: u64,
    size: u64,
    /// Each with the time by which it must begin.
    line: VecDeque<(Time, Run)>,
    /// Runs have been handed back. Those claimed after them must not overtake them, and so go back too.
    is_shut: bool,
}

#[derive(Debug, PartialEq)]
pub enum Turn<Run> {
    Begin(Run),
    HandBack(Run),
}

pub fn pool_of(action: &Action) -> &str {
    action.host().unwrap_or_default()
}

impl<Run> Slots<Run> {
    pub fn new() -> Self {
        Self(HashMap::default())
    }

    pub fn admit(&mut self, name: &str, slot: Slot, run: Run, now: Time, turns: &mut Vec<Turn<Run>>) {
        if slot == Slot::Apart {
            return turns.push(Turn::Begin(run));
        }
        let pool = match self.0.get_mut(name) {
            Some(pool) => pool,
            None => {
                self.0.entry(name.into()).or_insert(Pool { taken: 0, size: 0, line: VecDeque::new(), is_shut: false })
            }
        };
        if let Slot::Awaited { of, until } = slot {
            pool.size = of;
            pool.line.push_back((until, run));
            pool.advance(now, turns);
        } else {
            (pool.taken, pool.is_shut) = (pool.taken + 1, false);
            turns.push(Turn::Begin(run));
        }
    }

    /// For a run that has ended. Returns how many still wait for a slot like its own.
    pub fn release(&mut self, name: &str, slot: Slot, now: Time, turns: &mut Vec<Turn<Run>>) -> usize {
        let Some(pool) = self.0.get_mut(name).filter(|_| slot != Slot::Apart) else { return 0 };
        pool.taken -= 1;
        pool.advance(now, turns);
        let waiting = pool.line.len();
        if pool.taken == 0 && !pool.is_shut {
            self.0.remove(name);
        }
        waiting
    }

    /// Hands back the lines whose first run is out of time. Returns whether any run still waits.
    pub fn expire(&mut self, now: Time, turns: &mut Vec<Turn<Run>>) -> bool {
        self.0.values_mut().for_each(|pool| pool.advance(now, turns));
        self.0.values().any(|pool| !pool.line.is_empty())
    }
}

impl<Run> Pool<Run> {
    fn advance(&mut self, now: Time, turns: &mut Vec<Turn<Run>>) {
        self.is_shut |= self.line.front().is_some_and(|(until, _)| *until < now);
        if self.is_shut {
            turns.extend(self.line.drain(..).map(|(_, run)| Turn::HandBack(run)));
        }
        while self.taken < self.size
            && let Some((_, run)) = self.line.pop_front()
        {
            self.taken += 1;
            turns.push(Turn::Begin(run));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Turn::*, *};

    const AWAITED: Slot = Slot::Awaited { of: 2, until: 100 };

    fn full_with_two_waiting() -> Slots<u8> {
        let (mut slots, mut turns) = (Slots::new(), Vec::new());
        for (run, slot) in [(1, Slot::Free), (2, Slot::Free), (3, AWAITED), (4, AWAITED), (9, Slot::Apart)] {
            slots.admit("a", slot, run, 0, &mut turns);
        }
        assert_eq!(turns, [Begin(1), Begin(2), Begin(9)]);
        slots
    }

    #[test]
    fn runs_begin_in_order_as_slots_of_their_own_pool_come_free() {
        let (mut slots, mut turns) = (full_with_two_waiting(), Vec::new());
        slots.admit("b", Slot::Free, 8, 0, &mut turns);
        slots.release("b", Slot::Free, 1, &mut turns);
        slots.release("a", Slot::Apart, 1, &mut turns);
        assert_eq!(turns, [Begin(8)]);
        assert_eq!([2, 100].map(|now| slots.release("a", Slot::Free, now, &mut turns)), [1, 0]);
        assert_eq!(turns, [Begin(8), Begin(3), Begin(4)]);
    }

    #[test]
    fn no_run_begins_after_its_time_or_overtakes_one_that_was_handed_back() {
        let (mut slots, mut turns) = (full_with_two_waiting(), Vec::new());
        assert!(slots.expire(100, &mut turns));
        slots.release("a", Slot::Free, 101, &mut turns);
        slots.release("a", Slot::Free, 101, &mut turns);
        slots.admit("a", Slot::Awaited { of: 2, until: 200 }, 5, 102, &mut turns);
        assert_eq!(std::mem::take(&mut turns), [HandBack(3), HandBack(4), HandBack(5)]);

        slots.admit("a", Slot::Free, 3, 103, &mut turns);
        slots.admit("a", Slot::Awaited { of: 2, until: 200 }, 4, 103, &mut turns);
        assert_eq!(turns, [Begin(3), Begin(4)]);
    }
}

//! Timers that live in one process's memory, in order of due time and then of creation.

use super::{Cadence, Span, Time};
use std::collections::{BTreeSet, HashMap};

/// Dates follow the wall clock. Delays and intervals follow one that nobody sets.
#[derive(Clone, Copy)]
pub enum Clock {
    Wall,
    Steady,
}

#[derive(Clone, Copy)]
pub struct Clocks {
    pub wall: Time,
    pub steady: Time,
}

#[derive(Default)]
pub struct Agenda {
    /// One for each `Clock`.
    queues: [BTreeSet<(Time, i64)>; 2],
    timers: HashMap<i64, (Clock, Time, Option<Cadence>)>,
    last_id: i64,
}

impl Agenda {
    pub fn add(&mut self, clock: Clock, at: Time, cadence: Option<Cadence>) -> i64 {
        self.last_id += 1;
        self.insert(self.last_id, clock, at, cadence);
        self.last_id
    }

    pub fn remove(&mut self, id: i64) -> bool {
        self.take(id).is_some()
    }

    /// Until the first timer is due; 0 or less once it is.
    pub fn wait(&self, now: Clocks) -> Option<Span> {
        self.first(now).map(|(wait, _)| wait)
    }

    /// The first timer's id, and whether it stays for another occurrence. Those that have passed do not pile up.
    pub fn take_first(&mut self, now: Clocks) -> Option<(i64, bool)> {
        let (wait, id) = self.first(now)?;
        let (clock, at, cadence) = self.take(id)?;
        let next = cadence.as_ref().and_then(|cadence| cadence.following(cadence.latest(at, at - wait)));
        next.inspect(|next| self.insert(id, clock, *next, cadence));
        Some((id, next.is_some()))
    }

    fn first(&self, now: Clocks) -> Option<(Span, i64)> {
        let firsts = self.queues.iter().zip([now.wall, now.steady]);
        firsts.filter_map(|(queue, now)| queue.first().map(|(at, id)| (at - now, *id))).min()
    }

    fn insert(&mut self, id: i64, clock: Clock, at: Time, cadence: Option<Cadence>) {
        self.queues[clock as usize].insert((at, id));
        self.timers.insert(id, (clock, at, cadence));
    }

    fn take(&mut self, id: i64) -> Option<(Clock, Time, Option<Cadence>)> {
        self.timers.remove(&id).inspect(|(clock, at, _)| _ = self.queues[*clock as usize].remove(&(*at, id)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::timer::{DAY, HOUR};

    #[test]
    fn an_interval_ignores_the_wall_clock_and_keeps_its_phase() {
        let mut agenda = Agenda::default();
        let hourly = agenda.add(Clock::Steady, HOUR, Some(Cadence::Every(HOUR)));
        assert_eq!(agenda.wait(Clocks { wall: -6 * DAY, steady: 0 }), Some(HOUR));

        let late = Clocks { wall: 0, steady: 10 * HOUR + 5 };
        assert_eq!(agenda.take_first(late), Some((hourly, true)));
        assert_eq!(agenda.wait(late), Some(HOUR - 5));
    }

    #[test]
    fn the_two_clocks_share_one_order() {
        let (mut agenda, now) = (Agenda::default(), Clocks { wall: 1000, steady: 50 });
        let ids = [(Clock::Wall, 990), (Clock::Steady, 30), (Clock::Wall, 980)]
            .map(|(clock, at)| agenda.add(clock, at, None));
        let order: Vec<_> = std::iter::from_fn(|| agenda.take_first(now)).map(|(id, _)| id).collect();
        assert_eq!(order, [ids[1], ids[2], ids[0]]);
    }
}

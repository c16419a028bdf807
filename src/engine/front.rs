//! The due timers at the front of a lane, read ahead so that working off a backlog takes few queries.

use crate::store::{Result, Store};
use crate::timer::{Place, Time, Timer};
use std::collections::VecDeque;

/// The fewest and the most that are read at once. On a server, a round trip costs more than many rows.
const EMBEDDED: (usize, usize) = (1, 64);
const ON_SERVER: (usize, usize) = (32, 512);

#[derive(Default)]
pub struct Front {
    timers: VecDeque<Timer>,
    /// The lane goes on here at the earliest.
    rest: Option<Place>,
    /// How many to ask for next. It grows by steps, so that little is wasted if this is dropped.
    ahead: usize,
}

impl Front {
    pub fn expecting(ahead: usize) -> Self {
        Self { ahead, ..Self::default() }
    }

    pub fn head(&self) -> Option<Place> {
        self.timers.front().map(Timer::place).or(self.rest)
    }

    /// The timer at the lane's `head`. That is only a lower bound: if the first comes later, other lanes may go first.
    pub fn take(&mut self, store: &mut Store, lane: i64, head: Place, limit: Time) -> Result<Option<Timer>> {
        if self.timers.is_empty() {
            let count = self.count(store);
            let (timers, rest) = store.front_of_lane(lane, head, limit, count)?;
            (self.timers, self.rest, self.ahead) = (timers.into(), rest, 4 * count);
        }
        Ok(self.timers.pop_front_if(|timer| timer.place() == head))
    }

    /// Has what `take` would read come with a server's next round trip.
    pub fn foresee(&self, store: &mut Store, lane: i64, head: Place, limit: Time) {
        let count = self.count(store);
        store.foresee(|store| store.front_of_lane(lane, head, limit, count).map(drop));
    }

    fn count(&self, store: &mut Store) -> usize {
        let (least, most) = if store.server().is_some() { ON_SERVER } else { EMBEDDED };
        self.ahead.clamp(least, most)
    }

    pub fn is_empty(&self) -> bool {
        self.timers.is_empty()
    }

    /// A timer has joined the lane at `place`.
    pub fn cut(&mut self, place: Place) {
        while self.timers.pop_back_if(|timer| timer.place() >= place).is_some() {
            self.ahead = self.timers.len();
        }
        self.rest = Some(self.rest.map_or(place, |rest| rest.min(place)));
    }

    /// The timer at `place` has left the lane.
    pub fn remove(&mut self, place: Place) {
        if let Ok(index) = self.timers.binary_search_by_key(&place, Timer::place) {
            self.timers.remove(index);
        }
    }
}

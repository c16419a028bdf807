//! Finds what is due, in order, without looking at what is held back.
//!
//! Due lanes are merged by their heads. One that is held back is parked under its hold, and is not read again until that
//! hold may have let go.

use super::ledger::Ledger;
use super::{STRIDE, Tick};
use crate::store::{Group, Hold, Lane, Result, Store};
use crate::timer::{Job, MILLISECOND, NEVER, Name, Place, SECOND, Slot, Span, Time};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// How many lanes are read from one hold at a time.
const LANES: usize = 64;
/// A rate-limited group that woke late may catch up by this much. Its gaps are longer in proportion.
const RATE_SLACK: Span = 2 * MILLISECOND;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Next {
    Lane(i64),
    /// The lanes of this source that were not read come here at the earliest.
    Unread(usize),
}

impl Ledger {
    /// Reads the lanes that `start_due` will probably ask for, as a rehearsal. After a reload it asks for all.
    pub fn read_likely_lanes(&self, store: &mut Store, now: Time, runs_have_ended: bool, reloads: bool) -> Result<()> {
        let is_slot = |hold: &&Hold| (runs_have_ended || reloads) && matches!(hold, Hold::Host(_) | Hold::Processes);
        let slots = self.holds.iter().filter(is_slot).take(2).map(Some);
        let mut sources = slots.chain((self.next_due <= now || reloads).then_some(None));
        sources.try_for_each(|hold| store.lanes_held_by(hold, LANES).map(drop))
    }
}

impl Tick<'_> {
    pub fn dispatch(&mut self, horizon: Time, capacity: usize) -> Result<()> {
        self.write_lanes()?;
        if self.ledger.runs.own() < capacity {
            self.start_due(horizon.min(self.now), capacity)?;
            self.write_lanes()?;
        }
        // At capacity, the end of a run brings the next tick.
        if self.ledger.runs.own() < capacity {
            let recheck = self.ledger.recheck.values().min().copied().unwrap_or(NEVER);
            let next_due = if self.ledger.next_due <= horizon { self.ledger.next_due } else { NEVER };
            self.output.wake_by(recheck.min(next_due));
            self.output.more_due = recheck < NEVER || next_due <= self.now;
        }
        Ok(())
    }

    fn start_due(&mut self, limit: Time, capacity: usize) -> Result<()> {
        let sources = self.sources(limit)?;
        let mut order = BinaryHeap::new();
        // By source: where the lanes that were not read begin.
        let mut unread = Vec::new();
        for (index, hold) in sources.iter().enumerate() {
            let lanes = self.store.lanes_held_by(hold.as_ref(), LANES)?;
            unread.push(lanes.get(LANES - 1).and_then(|lane| lane.head));
            order.extend(unread[index].map(|place| Reverse((place, Next::Unread(index)))));
            match hold {
                None => self.ledger.next_due = unread[index].map_or(NEVER, |(due, _)| due),
                Some(hold) if lanes.is_empty() => {
                    self.ledger.holds.remove(hold);
                    self.ledger.recheck.remove(hold);
                }
                Some(_) => {}
            }
            for lane in lanes {
                order.extend(lane.head.map(|head| Reverse((head, Next::Lane(lane.id)))));
                self.ledger.cache_lane(lane);
            }
        }

        if self.memory.turns.is_some() {
            let lane = |Reverse((head, next)): &Reverse<(Place, Next)>| {
                if let Next::Lane(id) = next { Some((*head, *id)) } else { None }
            };
            self.foresee_fronts(order.iter().filter_map(lane).collect(), limit)?;
        }

        let mut work = 0;
        while let Some(Reverse(((due, _), next))) = order.peek() {
            if *due > limit || work >= STRIDE || self.ledger.runs.own() >= capacity {
                break;
            }
            match *next {
                Next::Unread(source) => {
                    let hold = sources[source].as_ref();
                    // Other lanes do not wait for the next tick only so that these can claim further ahead.
                    if let Some(slot) = hold.filter(|_| order.len() > 1) {
                        self.claim_no_further(slot);
                    }
                    if !self.still_holds(hold)? {
                        break;
                    }
                    order.pop();
                }
                Next::Lane(id) => {
                    order.pop();
                    let started = self.output.start.len();
                    let head = self.advance(id, limit)?;
                    order.extend(head.map(|head| Reverse((head, Next::Lane(id)))));
                    // Claims ahead have a bound of their own, and must leave the stride to other lanes.
                    let is_ahead = |job: &Job| matches!(job.slot, Slot::Awaited { .. });
                    work += usize::from(!self.output.start.get(started).is_some_and(is_ahead));
                }
            }
        }

        for Reverse(((due, _), next)) in order {
            let Next::Lane(id) = next else { continue };
            if self.ledger.lane(id).held_by.is_none() {
                self.ledger.next_due = self.ledger.next_due.min(due);
            } else if due > limit {
                self.ledger.lane_mut(id).held_by = None;
            }
        }
        // Leaves a hold to be looked at again only if it has let go and may have more.
        sources.iter().try_for_each(|hold| self.still_holds(hold.as_ref()).map(drop))
    }

    /// The holds that have let go, and `None` if a lane that is not held may be due.
    fn sources(&mut self, limit: Time) -> Result<Vec<Option<Hold>>> {
        let mut sources = Vec::from_iter((self.ledger.next_due <= limit).then_some(None));
        let released = self.ledger.recheck.iter().filter(|(_, time)| **time <= self.now).map(|(hold, _)| hold.clone());
        for hold in released.take(STRIDE).collect::<Vec<_>>() {
            if !self.still_holds(Some(&hold))? {
                sources.push(Some(hold));
            }
        }
        Ok(sources)
    }

    /// If it does, notes when to ask again.
    fn still_holds(&mut self, hold: Option<&Hold>) -> Result<bool> {
        let Some(hold) = hold else { return Ok(false) };
        Ok(self.holds_until(hold)?.map(|until| self.await_release(hold.clone(), until)).is_some())
    }

    fn await_release(&mut self, hold: Hold, until: Time) {
        if until == NEVER || !self.ledger.holds.contains(&hold) {
            self.ledger.recheck.remove(&hold);
        } else {
            self.ledger.recheck.insert(hold, until);
        }
    }

    /// Takes one step in a lane whose turn it is. Returns its new head, unless it is parked or empty.
    fn advance(&mut self, id: i64, limit: Time) -> Result<Option<Place>> {
        let Some(head) = self.ledger.lane(id).head else { return Ok(None) };
        if let Some((hold, until)) = self.hold_on(id)? {
            if self.ledger.lane(id).held_by.as_ref() != Some(&hold) {
                self.ledger.lane_mut(id).held_by = Some(hold.clone());
                self.ledger.holds.insert(hold.clone());
            }
            self.await_release(hold, until);
            return Ok(None);
        }
        let front = self.ledger.front(id).or_default();
        let timer = front.take(self.store, id, head, limit)?;
        let head = front.head();
        if head.is_none_or(|(due, _)| due > limit) {
            self.ledger.fronts.remove(&id);
        }
        self.ledger.lane_mut(id).head = head;
        timer.map_or(Ok(()), |timer| self.visit(timer, limit))?;
        Ok(self.ledger.lane(id).head)
    }

    /// The first thing that holds a lane back, and until when.
    fn hold_on(&mut self, id: i64) -> Result<Option<(Hold, Time)>> {
        let Lane { group, lock, slot, .. } = self.ledger.lane(id);
        let (group, lock, slot) = (group.clone(), lock.clone(), slot.clone());
        let Group { concurrency, per_second, .. } = *self.group(&group)?;
        // Runs that waited in a line could begin closer together than their rate allows.
        if concurrency.is_none() && per_second.is_some() {
            self.claim_no_further(&slot);
        }
        let slot = concurrency.is_none().then_some(slot);
        for hold in [Some(Hold::Group(group)), lock.map(Hold::Lock), slot].into_iter().flatten() {
            if let Some(until) = self.holds_until(&hold)? {
                return Ok(Some((hold, until)));
            }
        }
        Ok(None)
    }

    /// `None` if it has room for a run, and `NEVER` if that takes an event.
    pub fn holds_until(&mut self, hold: &Hold) -> Result<Option<Time>> {
        let (now, taken) = (self.now, self.ledger.runs.taken(hold));
        let is_full = match hold {
            Hold::Lock(_) => taken > 0,
            Hold::Host(host) => match self.ledger.outages.next_probe(host, now) {
                Some(probe) if taken == 0 => return Ok((probe > now).then_some(probe)),
                probe => probe.is_some() || self.room(hold) == 0,
            },
            Hold::Processes => self.room(hold) == 0,
            Hold::Group(name) => {
                let group = self.group(name)?;
                if !group.paused && group.concurrency.is_none_or(|concurrency| taken < concurrency) {
                    // Further off than one gap, it is left from a lower rate, or from before the clock was set back.
                    let is_ahead = |gap: Span| (now + 1..=now + gap).contains(&group.next_start);
                    return Ok(group.per_second.map(gap).is_some_and(is_ahead).then_some(group.next_start));
                }
                true
            }
        };
        Ok(is_full.then_some(NEVER))
    }

    /// Counts a start against the group's rate.
    pub fn pace(&mut self, name: &Name) -> Result<()> {
        let now = self.now;
        let Some(gap) = self.group(name)?.per_second.map(gap) else { return Ok(()) };
        self.change_group(name, |group| group.next_start = group.next_start.clamp(now - RATE_SLACK, now) + gap)
    }

    /// A group that gets slots of its own no longer waits for the shared ones.
    pub fn unpark_from_slots(&mut self, group: &Name) -> Result<()> {
        self.write_lanes()?;
        let is_slot = |hold: &&Hold| matches!(hold, Hold::Host(_) | Hold::Processes);
        for slot in self.ledger.holds.iter().filter(is_slot).cloned().collect::<Vec<_>>() {
            for lane in
                self.store.lanes_held_by(Some(&slot), 64 * LANES)?.into_iter().filter(|lane| lane.group == *group)
            {
                let id = lane.id;
                self.ledger.cache_lane(lane);
                self.ledger.lane_mut(id).held_by = None;
            }
        }
        Ok(())
    }
}

/// The time between starts at this rate.
fn gap(per_second: f64) -> Span {
    (((SECOND + RATE_SLACK) as f64 / per_second).ceil() as Span).clamp(1, crate::timer::limits::LAST_TIME)
}

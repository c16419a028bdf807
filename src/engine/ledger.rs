//! The part of the store that is kept in memory, and the bookkeeping that each change to a timer needs.
//!
//! Runs and chores are all here. Groups and lanes are cached, up to a bound, and written back at the end of a tick.

use super::Tick;
use super::ahead::Leads;
use super::chores::Chores;
use super::front::Front;
use super::history::Upkeep;
use super::outages::Outages;
use super::runs::Runs;
use crate::store::{Group, Hold, Lane, Meta, PAUSED_SHELF, Result, Store, Tally};
use crate::timer::{Name, Place, Time, Timer};
use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use std::collections::hash_map::Entry;

const CACHED: usize = 4096;
/// How many lanes are read ahead in at once.
const FRONTS: usize = 128;
const RELOADED: usize = 32;
/// A shelf's index pages fit in the cache, and ten million timers make a few hundred shelves.
const SHELF_TIMERS: u64 = if cfg!(test) { 4 } else { 32 << 10 };

pub struct Ledger {
    pub meta: Meta,
    pub runs: Runs,
    pub chores: Chores,
    pub upkeep: Upkeep,
    pub outages: Outages,
    pub leads: Leads,
    /// No lane that is not held is due before this.
    pub next_due: Time,
    /// Everything that lanes are held by.
    pub holds: HashSet<Hold>,
    /// Those that may have let go by the given time.
    pub recheck: HashMap<Hold, Time>,
    groups: HashMap<Name, Group>,
    changed_groups: HashSet<Name>,
    lanes: HashMap<i64, Lane>,
    changed_lanes: HashSet<i64>,
    /// Lanes whose first timer has left.
    headless_lanes: HashSet<i64>,
    /// Read in bulk for this tick. Each is handed out once.
    fetched: HashMap<Name, Option<Timer>>,
    /// One-off timers that are running, which their run's end needs again. Each is handed out once.
    pub started: HashMap<Name, Timer>,
    /// What has been read ahead in lanes with a backlog.
    pub fronts: HashMap<i64, Front>,
}

/// How a timer was counted and indexed before a change.
#[derive(Clone, Copy)]
pub struct Filing {
    tally: Tally,
    shelf: i64,
    lane: Option<(i64, Place)>,
}

impl Filing {
    pub fn of(timer: &Timer) -> Self {
        let tally = Tally { timers: 1, paused: (timer.paused && !timer.failed).into(), failed: timer.failed.into() };
        Self { tally, shelf: timer.shelf, lane: timer.is_armed().then(|| (timer.lane, timer.place())) }
    }
}

impl Ledger {
    pub fn load(store: &mut Store, owner: u64) -> Result<Self> {
        let holds: HashSet<Hold> = store.holds()?.into_iter().collect();
        Ok(Self {
            meta: store.meta()?,
            runs: Runs::new(owner, store.runs()?),
            chores: Chores::new(store.chores()?),
            upkeep: Upkeep::default(),
            outages: Outages::default(),
            leads: Leads::default(),
            next_due: Time::MIN,
            recheck: holds.iter().map(|hold| (hold.clone(), Time::MIN)).collect(),
            holds,
            groups: HashMap::new(),
            changed_groups: HashSet::new(),
            lanes: HashMap::new(),
            changed_lanes: HashSet::new(),
            headless_lanes: HashSet::new(),
            fetched: HashMap::new(),
            started: HashMap::new(),
            fronts: HashMap::new(),
        })
    }

    /// Reads it again after another host has written. Groups and lanes that are likely to be needed come along.
    pub fn reloaded(&self, store: &mut Store, owner: u64) -> Result<Self> {
        let (upkeep, outages, leads) = (self.upkeep.clone(), self.outages.clone(), self.leads.clone());
        let mut fresh = Self { upkeep, outages, leads, ..Self::load(store, owner)? };
        fresh.chores.resume(&self.chores);
        fresh.leads.retain(|slot, _| fresh.holds.contains(slot));
        if self.groups.len() + self.lanes.len() <= RELOADED {
            fresh.cache_groups(store, self.groups.keys().collect())?;
            store.lanes(self.lanes.keys().copied())?.into_iter().for_each(|lane| fresh.cache_lane(lane));
        }
        // Every hold is about to be looked at.
        let holds = fresh.holds.clone();
        let holding = holds.iter().filter_map(|hold| if let Hold::Group(name) = hold { Some(name) } else { None });
        fresh.cache_groups(store, holding.collect()).map(|()| fresh)
    }

    /// Of `lanes`, those that are stored are cached as they are stored.
    pub fn cache_with_groups(&mut self, store: &mut Store, lanes: Vec<Lane>) -> Result<()> {
        let missing: HashSet<i64> =
            lanes.iter().map(|lane| lane.id).filter(|id| !self.lanes.contains_key(id)).collect();
        store.foresee(|store| store.lanes(missing.iter().copied()).map(drop));
        self.cache_groups(store, lanes.iter().map(|lane| &lane.group).collect())?;
        store.lanes(missing.iter().copied())?.into_iter().chain(lanes).for_each(|lane| self.cache_lane(lane));
        Ok(())
    }

    pub fn fetched(&self) -> impl Iterator<Item = &Timer> {
        self.fetched.values().flatten()
    }

    /// With one query for all that are not cached yet.
    fn cache_groups(&mut self, store: &mut Store, mut names: Vec<&Name>) -> Result<()> {
        names.retain(|name| !self.groups.contains_key(*name));
        let stored = store.groups(names.iter().copied())?;
        self.groups.extend(names.into_iter().map(|name| (name.clone(), Group::default())).chain(stored));
        Ok(())
    }

    pub fn is_at_rest(&self) -> bool {
        self.runs.all().next().is_none() && self.chores.oldest().is_none()
    }

    pub fn next_seq(&mut self) -> i64 {
        self.meta.seq += 1;
        self.meta.seq
    }

    /// Has the lanes that `hold` holds looked at again.
    pub fn release(&mut self, hold: Hold) {
        if self.holds.contains(&hold) {
            self.recheck.insert(hold, Time::MIN);
        }
    }

    /// For a lane that was cached in this tick.
    pub fn lane(&self, id: i64) -> &Lane {
        &self.lanes[&id]
    }

    pub fn lane_mut(&mut self, id: i64) -> &mut Lane {
        self.changed_lanes.insert(id);
        self.lanes.get_mut(&id).expect("lanes stay cached until the tick ends")
    }

    pub fn front(&mut self, lane: i64) -> Entry<'_, i64, Front> {
        if self.fronts.len() > FRONTS {
            self.fronts.clear();
        }
        self.fronts.entry(lane)
    }

    fn cut_front(&mut self, lane: i64, place: Place) {
        if let Some(front) = self.fronts.get_mut(&lane) {
            front.cut(place);
        }
    }

    pub fn note_absent(&mut self, id: &Name) {
        self.fetched.insert(id.clone(), None);
    }

    fn forget(&mut self, timer: &Timer) {
        self.fetched.remove(&timer.spec.id);
        self.started.remove(&timer.spec.id);
    }

    pub fn cache_lane(&mut self, lane: Lane) {
        self.lanes.entry(lane.id).or_insert(lane);
    }
}

impl Tick<'_> {
    /// Reads these timers with one query, for `timer` to hand out.
    pub fn fetch_timers(&mut self, ids: Vec<Name>) -> Result<()> {
        let found = self.store.timers(ids.iter())?;
        self.ledger.fetched.extend(ids.into_iter().map(|id| (id, None)));
        self.ledger.fetched.extend(found.into_iter().map(|timer| (timer.spec.id.clone(), Some(timer))));
        Ok(())
    }

    pub fn timer(&mut self, id: &Name) -> Result<Option<Timer>> {
        let timer = match self.ledger.fetched.remove(id) {
            Some(fetched) => fetched,
            None if self.ledger.started.contains_key(id) => self.ledger.started.remove(id),
            None => self.store.timers([id].into_iter())?.pop(),
        };
        match timer {
            Some(timer) if self.ledger.chores.condemns(&timer) => self.remove(&timer).map(|()| None),
            timer => Ok(timer),
        }
    }

    /// `before` is `None` for a new timer.
    pub fn save(&mut self, before: Option<Filing>, timer: &mut Timer) -> Result<()> {
        if let Some(before) = before {
            self.unfile(before, timer)?;
        }
        let meta = &mut self.ledger.meta;
        // On a server, each further shelf would cost its readers round trips.
        if meta.shelved >= SHELF_TIMERS && self.memory.turns.is_none() {
            (meta.shelf, meta.shelved) = (meta.shelf + 1, 0);
        }
        timer.shelf = if timer.paused { PAUSED_SHELF } else { meta.shelf };
        meta.shelved += u64::from(!timer.paused);
        timer.lane = Lane::id_of(timer);
        let filing = Filing::of(timer);
        self.change_group(&timer.spec.group, |group| add(&mut group.tally, filing.tally, 1))?;
        if let Some((id, place)) = filing.lane {
            if !self.cache_lane(id)? {
                self.ledger.cache_lane(Lane::empty(timer));
            }
            self.ledger.cut_front(id, place);
            if self.ledger.lane(id).head.is_none_or(|head| place < head) {
                self.ledger.lane_mut(id).head = Some(place);
            }
        }
        self.ledger.forget(timer);
        self.store.put_timer(timer)
    }

    /// For a timer as it was read.
    pub fn remove(&mut self, timer: &Timer) -> Result<()> {
        self.remove_filed(Filing::of(timer), timer)
    }

    pub fn remove_filed(&mut self, before: Filing, timer: &Timer) -> Result<()> {
        self.unfile(before, timer)?;
        self.ledger.forget(timer);
        self.store.delete_timer(timer.seq)
    }

    fn unfile(&mut self, filing: Filing, timer: &Timer) -> Result<()> {
        if filing.shelf == self.ledger.meta.shelf {
            self.ledger.meta.shelved = self.ledger.meta.shelved.saturating_sub(1);
        }
        self.change_group(&timer.spec.group, |group| add(&mut group.tally, filing.tally, -1))?;
        let Some((id, place)) = filing.lane else { return Ok(()) };
        if let Some(front) = self.ledger.fronts.get_mut(&id) {
            front.remove(place);
        }
        if self.cache_lane(id)? && self.ledger.lane(id).head == Some(place) {
            self.ledger.headless_lanes.insert(id);
        }
        Ok(())
    }

    /// Whether there is such a lane.
    fn cache_lane(&mut self, id: i64) -> Result<bool> {
        if !self.ledger.lanes.contains_key(&id) {
            let Some(lane) = self.store.lanes([id].into_iter())?.pop() else { return Ok(false) };
            self.ledger.cache_lane(lane);
        }
        Ok(true)
    }

    pub fn group(&mut self, name: &Name) -> Result<&Group> {
        if !self.ledger.groups.contains_key(name) {
            let stored = self.store.groups([name].into_iter())?.pop();
            self.ledger.groups.insert(name.clone(), stored.map(|(_, group)| group).unwrap_or_default());
        }
        Ok(&self.ledger.groups[name])
    }

    pub fn change_group(&mut self, name: &Name, change: impl FnOnce(&mut Group)) -> Result<()> {
        self.group(name)?;
        let Ledger { groups, changed_groups, meta, .. } = self.ledger;
        let group = groups.get_mut(name).expect("it was just cached");
        add(&mut meta.tally, seen_tally(group), -1);
        change(group);
        add(&mut meta.tally, seen_tally(group), 1);
        if !changed_groups.contains(name) {
            changed_groups.insert(name.clone());
        }
        Ok(())
    }

    pub fn write_lanes(&mut self) -> Result<()> {
        let Ledger { lanes, headless_lanes, .. } = &*self.ledger;
        self.store.foresee(|store| {
            let mut heads = headless_lanes.iter().filter_map(|id| Some((*id, lanes[id].head?)));
            heads.try_for_each(|(id, head)| store.places_in_lane(id, head, 1).map(drop))
        });
        for id in std::mem::take(&mut self.ledger.headless_lanes) {
            if let Some(head) = self.ledger.lane(id).head {
                self.ledger.lane_mut(id).head = self.store.places_in_lane(id, head, 1)?.pop();
            }
        }
        let Ledger { lanes, changed_lanes, next_due, .. } = self.ledger;
        for id in changed_lanes.drain() {
            let lane = lanes.get_mut(&id).expect("lanes stay cached until the tick ends");
            // Only what is due is held; the rest waits for its time, and is judged then.
            lane.held_by.take_if(|_| lane.head.is_none_or(|(due, _)| due > self.now));
            if let (Some((due, _)), None) = (lane.head, &lane.held_by) {
                *next_due = due.min(*next_due);
            }
            self.store.put_lane(lane)?;
        }
        Ok(())
    }

    pub fn write_groups(&mut self) -> Result<()> {
        let Ledger { groups, changed_groups, .. } = self.ledger;
        changed_groups.drain().try_for_each(|name| self.store.put_group(&name, &groups[&name]))
    }

    /// `writes` is the store's count as the tick began.
    pub fn write_back(&mut self, writes: u64) -> Result<()> {
        self.write_lanes()?;
        self.write_groups()?;
        self.ledger.runs.write_back(self.store)?;
        if self.store.writes() != writes {
            self.store.put_meta(&self.ledger.meta)?;
        }
        self.ledger.fetched.clear();
        if self.ledger.groups.len() + self.ledger.lanes.len() > CACHED {
            self.ledger.groups.clear();
            self.ledger.lanes.clear();
        }
        Ok(())
    }
}

/// With the timers of a paused group counted as paused.
pub fn seen_tally(group: &Group) -> Tally {
    let Tally { timers, paused, failed } = group.tally;
    Tally { paused: if group.paused { timers - failed } else { paused }, ..group.tally }
}

fn add(total: &mut Tally, part: Tally, sign: i64) {
    total.timers += sign * part.timers;
    total.paused += sign * part.paused;
    total.failed += sign * part.failed;
}

//! The runs in progress, indexed by timer and by what they take up.

use crate::store::{Hold, Result, Running, Store};
use crate::timer::{Name, RunKey, Time};
use foldhash::{HashMap, HashSet};

/// Runs are stored in packs, by their key divided by this.
const PACK: i64 = 32;

#[derive(Default)]
pub struct Runs {
    owner: u64,
    by_key: HashMap<RunKey, Running>,
    by_timer: HashMap<Name, Vec<RunKey>>,
    taken: HashMap<Hold, u64>,
    own: usize,
    changed_packs: HashSet<i64>,
    /// Grows with every change.
    pub changes: u64,
    /// When a run was last claimed ahead.
    pub last_claim_ahead: Time,
    /// No deadline or lease ends before this.
    pub next_check: Time,
    /// Whether a run may have been told to end since its owner last looked.
    pub any_halted: bool,
}

impl Runs {
    pub fn new(owner: u64, stored: Vec<Running>) -> Self {
        let mut runs = Self { owner, next_check: Time::MIN, any_halted: true, ..Self::default() };
        stored.into_iter().for_each(|running| runs.insert(running));
        runs.changed_packs.clear();
        runs
    }

    pub fn write_back(&mut self, store: &mut Store) -> Result<()> {
        self.changed_packs.drain().try_for_each(|pack| {
            let runs: Vec<&Running> =
                (pack * PACK..(pack + 1) * PACK).filter_map(|key| self.by_key.get(&key)).collect();
            store.put_runs(pack, &runs)
        })
    }

    fn note_change(&mut self, key: RunKey) {
        self.changed_packs.insert(key / PACK);
        self.changes += 1;
    }

    pub fn get(&self, key: RunKey) -> Option<&Running> {
        self.by_key.get(&key)
    }

    /// One of our keys is another's if a server has lost its last commits, and given it out again.
    pub fn is_foreign(&self, key: RunKey) -> bool {
        self.get(key).is_some_and(|running| running.owner != self.owner)
    }

    /// Not for changing what it takes up.
    pub fn update(&mut self, key: RunKey, change: impl FnOnce(&mut Running)) {
        if self.by_key.get_mut(&key).map(change).is_some() {
            self.note_change(key);
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Running> {
        self.by_key.values()
    }

    /// In the order that they started.
    pub fn keys_where(&self, test: impl Fn(&Running) -> bool) -> Vec<RunKey> {
        let mut keys: Vec<RunKey> = self.all().filter(|running| test(running)).map(|running| running.run.key).collect();
        keys.sort_unstable();
        keys
    }

    /// Includes those of timers that had this id before.
    pub fn of(&self, id: &Name) -> impl Iterator<Item = &Running> + use<'_> {
        self.by_timer.get(id).into_iter().flatten().map(|key| &self.by_key[key])
    }

    pub fn keys_of(&self, id: &Name) -> Vec<RunKey> {
        self.by_timer.get(id).cloned().unwrap_or_default()
    }

    pub fn taken(&self, hold: &Hold) -> u64 {
        self.taken.get(hold).copied().unwrap_or(0)
    }

    /// How many this runtime performs.
    pub fn own(&self) -> usize {
        self.own
    }

    pub fn insert(&mut self, running: Running) {
        for hold in self.holds(&running) {
            *self.taken.entry(hold).or_default() += 1;
        }
        self.own += usize::from(running.owner == self.owner);
        self.next_check = self.next_check.min(running.deadline);
        if running.is_ahead {
            self.last_claim_ahead = self.last_claim_ahead.max(running.run.started_at);
        }
        self.note_change(running.run.key);
        self.by_timer.entry(running.run.timer_id.clone()).or_default().push(running.run.key);
        self.by_key.insert(running.run.key, running);
    }

    pub fn remove(&mut self, key: RunKey) -> Option<Running> {
        let running = self.by_key.remove(&key)?;
        self.note_change(key);
        for hold in self.holds(&running) {
            match self.taken.get_mut(&hold) {
                Some(taken @ 2..) => *taken -= 1,
                _ => drop(self.taken.remove(&hold)),
            }
        }
        self.own -= usize::from(running.owner == self.owner);
        match self.by_timer.get_mut(&running.run.timer_id) {
            Some(keys) if keys.len() > 1 => keys.retain(|other| *other != key),
            _ => drop(self.by_timer.remove(&running.run.timer_id)),
        }
        Some(running)
    }

    /// Groups and locks span runtimes; slots are each runtime's own.
    pub fn holds(&self, running: &Running) -> impl Iterator<Item = Hold> + use<> {
        let slot = running.slot.clone().filter(|_| running.owner == self.owner);
        [Some(Hold::Group(running.run.group.clone())), running.lock.clone().map(Hold::Lock), slot].into_iter().flatten()
    }
}

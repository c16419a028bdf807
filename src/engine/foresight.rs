//! Reads together what a tick would read one by one. On a server each read is a round trip, with the app locked.

use super::Tick;
use super::front::Front;
use crate::protocol::Change;
use crate::store::{Lane, Result};
use crate::timer::{Place, Time, Timer};

/// As many as the default slots take.
const FRONTS: usize = 16;

impl Tick<'_> {
    /// Caches the groups and lanes of the timers that have been fetched, and of those that `changes` declare.
    pub fn foresee_filing<'a>(&mut self, changes: impl Iterator<Item = &'a Change>) -> Result<()> {
        if self.memory.turns.is_none() {
            return Ok(());
        }
        let shelf = self.ledger.meta.shelf;
        let declared = changes.filter_map(Change::spec).map(|spec| {
            let timer = Timer { shelf, ..Timer::new(0, spec.clone(), self.now) };
            Lane::empty(&Timer { lane: Lane::id_of(&timer), ..timer })
        });
        let lanes = self.ledger.fetched().map(Lane::empty).chain(declared).collect();
        self.ledger.cache_with_groups(self.store, lanes)
    }

    /// For lanes that may be about to start timers.
    pub fn foresee_fronts(&mut self, mut heads: Vec<(Place, i64)>, limit: Time) -> Result<()> {
        heads.retain(|((due, _), id)| *due <= limit && self.ledger.fronts.get(id).is_none_or(Front::is_empty));
        let lanes = heads.iter().map(|(_, id)| self.ledger.lane(*id).clone()).collect();
        heads.sort_unstable();
        heads.truncate(FRONTS);
        for (head, id) in &heads {
            let share = self.room(&self.ledger.lane(*id).slot) as usize / heads.len();
            let front = self.ledger.front(*id).or_insert(Front::expecting(share));
            front.foresee(self.store, *id, *head, limit);
        }
        self.ledger.cache_with_groups(self.store, lanes)
    }
}

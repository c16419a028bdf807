//! Sends a batch whole if it is small, and otherwise in parts.

use super::feed::{Feed, PART_BYTES, PART_CHANGES};
use super::{Client, Error};
use crate::protocol::{Change, Command, Sync};
use crate::timer::{NEVER, Name, Plan, Time, check::encoded_size};
use foldhash::{HashMap, HashMapExt};

impl Client {
    /// Returns the command that makes the batch take effect.
    pub(super) fn stage(&mut self, changes: Vec<Change>, sync: Vec<Name>) -> Result<Command, Error> {
        if changes.len() <= PART_CHANGES && encoded_size(&changes) <= PART_BYTES {
            return Ok(Command::Batch { changes, sync });
        }
        let mut feed = Feed::new(self)?;
        by_due_time(&changes).into_iter().try_for_each(|change| feed.push(change))?;
        feed.close(sync.into_iter().map(|group| Sync::new(group, &changes)).collect())
    }
}

/// Timers fire while later parts are still being applied, so the soonest go first. Changes to one id keep their order.
fn by_due_time(changes: &[Change]) -> Vec<&Change> {
    let mut latest: HashMap<&Name, Time> = HashMap::with_capacity(changes.len());
    let mut ranked = Vec::with_capacity(changes.len());
    for change in changes {
        let due = change.spec().map_or(Time::MIN, |spec| match spec.plan {
            Plan::At(at) | Plan::In { at } => at,
            Plan::Repeat(_) => NEVER,
        });
        let rank = latest.entry(change.id()).and_modify(|rank| *rank = due.max(*rank)).or_insert(due);
        ranked.push((*rank, change));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, change)| change).collect()
}

//! Sends a large batch in parts, so that the runtime neither holds it whole nor stops firing while it takes it in.

use super::{Client, Error};
use crate::protocol::{Change, Command, Sync};
use crate::timer::{NEVER, Name, Plan, Time, encode};
use foldhash::{HashMap, HashMapExt};

pub(super) const PART_CHANGES: usize = 256;
pub(super) const PART_BYTES: usize = 256 << 10;

impl Client {
    /// Returns the command that makes the batch take effect.
    pub(super) fn stage(&mut self, changes: Vec<Change>, sync: Vec<Name>) -> Result<Command, Error> {
        if changes.len() <= PART_CHANGES && part_length(changes.iter()) == changes.len() {
            return Ok(Command::Batch { changes, sync });
        }
        let batch = getrandom::u64().map_err(Error::random)?;
        let ordered = by_due_time(&changes);
        let (mut rest, mut parts) = (ordered.as_slice(), 0);
        while !rest.is_empty() {
            let part;
            (part, rest) = rest.split_at(part_length(rest.iter().copied()));
            let stage = Command::Stage { batch, index: parts, changes: encode(&part).into() };
            self.call(stage, false, None).map_err(|error| error.unknown_if(false))?;
            parts += 1;
        }
        let only_adds = sync.is_empty() && changes.iter().all(|change| matches!(change, Change::Add(_)));
        Ok(Command::Commit {
            only_adds,
            batch,
            parts,
            sync: sync.into_iter().map(|group| Sync::new(group, &changes)).collect(),
        })
    }
}

/// How many of `changes` make the next part.
fn part_length<'a>(changes: impl Iterator<Item = &'a Change>) -> usize {
    let mut bytes = 0;
    let has_room = |change: &&Change| {
        let had_room = bytes < PART_BYTES;
        bytes += postcard::serialize_with_flavor(change, postcard::ser_flavors::Size::default()).unwrap_or(PART_BYTES);
        had_room
    };
    changes.take(PART_CHANGES).take_while(has_room).count()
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

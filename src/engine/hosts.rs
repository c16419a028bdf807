//! A host's duties on a shared store: saying that it is alive, and showing who runs what.

use super::watch::{LEASE, RENEW_EVERY};
use super::{Engine, Tick};
use crate::protocol::{Cluster, Host, Member};
use crate::store::Result;
use crate::timer::{HOUR, Span};

/// How long a host that has gone without a word is still shown.
const REMEMBERED: Span = HOUR;
const RUNS_SHOWN: usize = 100;
const REFUSED_COUNTED: usize = 10_000;
const REFUSED_SHOWN: usize = 20;

impl Tick<'_> {
    pub fn announce(&mut self) {
        let (Some(turns), Some(server)) = (&self.memory.turns, self.store.server()) else { return };
        let mut seen_at = turns.host.seen_at;
        if !(seen_at..seen_at + RENEW_EVERY).contains(&self.now) {
            (seen_at, self.output.announced) = (self.now, Some(self.now));
            server.put_host(&Host { seen_at, ..turns.host.clone() }, self.now - REMEMBERED);
        }
        self.output.wake_by(seen_at + RENEW_EVERY);
        self.renew(self.memory.owner);
    }

    /// `None` on the embedded store.
    pub fn cluster(&mut self) -> Result<Option<Cluster>> {
        let database = self.store.place().into();
        let Some(server) = self.store.server() else { return Ok(None) };
        let mut hosts = server.hosts()?;
        let (refused_count, refused) = server.refused_letters(REFUSED_COUNTED, REFUSED_SHOWN)?;
        let runs = &self.ledger.runs;
        for running in runs.all() {
            if !hosts.iter().any(|host| host.owner == running.owner) {
                let seen_at = running.lease - LEASE;
                hosts.push(Host { owner: running.owner, seen_at, ..Host::default() });
            }
        }
        hosts.sort_by(|one, other| (&one.name, one.pid).cmp(&(&other.name, other.pid)));
        let member = |host: Host| {
            let keys = runs.keys_where(|running| running.owner == host.owner);
            let oldest = keys.iter().take(RUNS_SHOWN).filter_map(|key| runs.get(*key));
            Member {
                is_alive: self.now < host.seen_at + LEASE,
                is_self: host.owner == self.memory.owner,
                running: keys.len() as u64,
                runs: oldest.map(|running| running.run.clone()).collect(),
                host,
            }
        };
        Ok(Some(Cluster { database, members: hosts.into_iter().map(member).collect(), refused_count, refused }))
    }
}

impl Engine {
    /// Takes this host off the list, unless the database is in trouble: then it is shown as gone for a while.
    pub fn leave(&mut self) {
        if let Some(server) = self.store.server().filter(|_| self.ledger.is_some()) {
            let _ = server.delete_host(self.memory.owner);
        }
    }
}

//! What callers can see of timers and groups.

use super::ledger::seen_tally;
use super::{STRIDE, Tick};
use crate::protocol::{Counts, GroupInfo, Page, Stats};
use crate::store::{Result, Scope, Tally};
use crate::timer::{MINUTE, NEVER, Name, Place, Snapshot, State, Time, Timer};
use foldhash::HashSet;

/// With more paused groups than this, listing paused timers is quicker by looking at all.
const MERGED_GROUPS: usize = 64;

impl Tick<'_> {
    pub fn get(&mut self, id: &Name) -> Result<Option<Snapshot>> {
        self.timer(id)?.map(|timer| self.snapshot(timer)).transpose()
    }

    pub fn list(
        &mut self,
        group: Option<Name>,
        state: Option<State>,
        from: Option<Place>,
        limit: usize,
    ) -> Result<Page> {
        let limit = limit.clamp(1, STRIDE);
        // Failed timers are never due, so they come last.
        let from = from.unwrap_or((if state == Some(State::Failed) { NEVER } else { Time::MIN }, 0));
        let mut places = self.candidates(group.as_ref(), state, from, limit)?;
        places.sort_unstable();
        places.dedup();
        places.truncate(limit);
        let (candidates, more) = self.store.timers_at(&places, limit)?;
        let mut timers = Vec::new();
        for timer in candidates {
            if group.as_ref().is_none_or(|group| *group == timer.spec.group) && !self.ledger.chores.condemns(&timer) {
                timers.push(self.snapshot(timer)?);
            }
        }
        timers.retain(|timer| state.is_none_or(|state| state == timer.state));
        Ok(Page { timers, more })
    }

    /// Includes the first `limit` places that could match, and as few others as the indexes allow.
    fn candidates(
        &mut self,
        group: Option<&Name>,
        state: Option<State>,
        from: Place,
        limit: usize,
    ) -> Result<Vec<Place>> {
        let counts = self.counts(group)?;
        // Paused timers pile up in the past. Further on, they are in the way only if they are the most.
        let is_crowded =
            counts.paused > STRIDE as u64 && (from.0 < self.now - MINUTE || counts.paused > counts.waiting);
        match (state, group) {
            (Some(State::Waiting), _) if counts.waiting == 0 => Ok(Vec::new()),
            (Some(State::Waiting), None) if is_crowded => self.unpaused_places(from, limit),
            (Some(State::Paused), _) if counts.paused == 0 => Ok(Vec::new()),
            (Some(State::Running), _) => {
                Ok(self.running_timers(group)?.iter().map(Timer::place).filter(|place| *place >= from).collect())
            }
            (Some(State::Paused), Some(name)) if !self.group(name)?.paused => {
                self.store.places(&Scope::Paused, from, limit)
            }
            (Some(State::Paused), None) => {
                self.write_groups()?;
                let groups = self.store.paused_groups(MERGED_GROUPS + 1)?;
                if groups.len() > MERGED_GROUPS {
                    return self.store.places(&Scope::All, from, limit);
                }
                let scopes = groups.iter().map(|(name, _)| Scope::Group(name)).chain([Scope::Paused]);
                Ok(scopes.map(|scope| self.store.places(&scope, from, limit)).collect::<Result<Vec<_>>>()?.concat())
            }
            _ => self.store.places(&group.map_or(Scope::All, Scope::Group), from, limit),
        }
    }

    /// Leaves out the timers of paused groups, unless there are too many groups to merge.
    fn unpaused_places(&mut self, from: Place, limit: usize) -> Result<Vec<Place>> {
        let groups = self.list_groups(&Name::default(), MERGED_GROUPS)?;
        if groups.more.is_some() || !groups.items.iter().any(|group| group.paused) {
            return self.store.places(&Scope::All, from, limit);
        }
        let scopes =
            groups.items.iter().filter(|group| group.counts.waiting > 0).map(|group| Scope::Group(&group.name));
        Ok(scopes.map(|scope| self.store.places(&scope, from, limit)).collect::<Result<Vec<_>>>()?.concat())
    }

    pub fn group_info(&mut self, name: Name) -> Result<GroupInfo> {
        let counts = self.counts(Some(&name))?;
        let group = self.group(&name)?.clone();
        let (paused, concurrency, per_second) = (group.paused, group.concurrency, group.per_second);
        Ok(GroupInfo { name, paused, concurrency, per_second, on_failure: group.on_failure, counts })
    }

    /// The runtime adds what it knows of itself.
    pub fn stats(&mut self) -> Result<Stats> {
        Ok(Stats { counts: self.counts(None)?, outcomes: self.totals()?.outcomes, ..Stats::default() })
    }

    /// `running` counts runs, so it includes those whose timer has been cancelled or replaced.
    fn counts(&mut self, group: Option<&Name>) -> Result<Counts> {
        let Tally { timers, mut paused, failed } = match group {
            Some(name) => seen_tally(self.group(name)?),
            None => self.ledger.meta.tally,
        };
        let mut waiting = timers - paused - failed;
        for timer in self.running_timers(group)? {
            *(if self.is_paused(&timer)? { &mut paused } else { &mut waiting }) -= 1;
        }
        let running =
            self.ledger.runs.all().filter(|running| group.is_none_or(|group| *group == running.run.group)).count();
        Ok(Counts { waiting: waiting as u64, running: running as u64, paused: paused as u64, failed: failed as u64 })
    }

    fn running_timers(&mut self, group: Option<&Name>) -> Result<Vec<Timer>> {
        let runs = self.ledger.runs.all().filter(|running| group.is_none_or(|group| *group == running.run.group));
        let ids: HashSet<&Name> = runs.map(|running| &running.run.timer_id).collect();
        let mut timers = self.store.timers(ids.into_iter())?;
        timers.retain(|timer| self.is_running(timer));
        Ok(timers)
    }

    fn is_paused(&mut self, timer: &Timer) -> Result<bool> {
        Ok(timer.paused || self.group(&timer.spec.group)?.paused)
    }

    pub fn snapshot(&mut self, timer: Timer) -> Result<Snapshot> {
        let state = match (self.is_running(&timer), timer.failed, self.is_paused(&timer)?) {
            (true, ..) => State::Running,
            (_, true, _) => State::Failed,
            (.., true) => State::Paused,
            _ => State::Waiting,
        };
        let is_spent = state == State::Running && timer.spec.repeat().is_none();
        let next_at = Some(timer.due()).filter(|due| *due != NEVER && !is_spent);
        let Timer { spec, failures, last_run, created_at, .. } = timer;
        Ok(Snapshot { spec, state, next_at, failures, last_run: last_run.map(|run| *run), created_at })
    }
}

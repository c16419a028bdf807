//! Why timers wait.

use super::{STRIDE, Tick};
use crate::protocol::{Backlog, Explanation, Obstacle, Reason, Stall};
use crate::store::{Hold, Result};
use crate::timer::{Attempt, Missed, NEVER, Name, Overlap, Run, Time, Timer};

const UPCOMING: usize = 5;
/// How many lanes of one hold are searched for one whose group is not paused.
const LANES: usize = 16;

impl Tick<'_> {
    pub fn explain(&mut self, id: &Name) -> Result<Option<Explanation>> {
        let Some(timer) = self.timer(id)? else { return Ok(None) };
        let running: Vec<Run> = self.ledger.runs.of(id).map(|running| running.run.clone()).collect();
        let owed: Vec<Attempt> =
            timer.owed.iter().filter(|attempt| !self.is_under_way(&timer, attempt)).copied().collect();
        let upcoming = self.upcoming(&timer, &owed);
        let reasons = self.reasons(&timer, &owed, upcoming.first().copied())?;
        Ok(Some(Explanation { timer: self.snapshot(timer)?, now: self.now, reasons, upcoming, running }))
    }

    fn is_under_way(&self, timer: &Timer, attempt: &Attempt) -> bool {
        self.ledger.runs.of(&timer.spec.id).any(|running| running.run.id == attempt.run)
    }

    fn upcoming(&self, timer: &Timer, owed: &[Attempt]) -> Vec<Time> {
        let mut times: Vec<Time> = owed.iter().map(|attempt| attempt.at).collect();
        if let Some((repeat, next)) = timer.spec.repeat().zip(timer.next) {
            let left = repeat.times.map_or(u64::MAX, |times| times.saturating_sub(timer.started));
            // Occurrences that have passed make one run between them.
            let piles_up = repeat.missed == Missed::RunAll;
            let following =
                |planned: &Time| repeat.following(if piles_up { *planned } else { repeat.latest(*planned, self.now) });
            let planned = std::iter::successors(Some(next.planned), following).take(left.min(UPCOMING as u64) as usize);
            times.extend(planned.map(|planned| timer.occurrence(planned).at));
        }
        times.sort_unstable();
        times.truncate(UPCOMING);
        times
    }

    fn reasons(&mut self, timer: &Timer, owed: &[Attempt], next: Option<Time>) -> Result<Vec<Reason>> {
        let error = timer.last_run.as_ref().and_then(|run| run.error.clone());
        let is_group_paused = self.group(&timer.spec.group)?.paused;
        let runs = || self.ledger.runs.of(&timer.spec.id);
        let own = runs().filter(|running| running.timer_seq == timer.seq);
        let mut reasons: Vec<Reason> = own
            .map(|running| Reason::Running { since: running.run.started_at, attempt: running.run.attempt })
            .collect();
        if timer.failed {
            let attempts = timer.last_run.as_ref().map_or(0, |run| run.attempt);
            reasons.push(Reason::Failed { attempts, error: error.clone() });
        }
        reasons.extend(timer.paused.then_some(Reason::Paused));
        reasons.extend(is_group_paused.then(|| Reason::GroupPaused(timer.spec.group.clone())));
        let Some(next) = next else { return Ok(reasons) };

        let is_armed = timer.is_armed() && !is_group_paused;
        if is_armed && next <= self.now {
            let may_overlap = timer.spec.repeat().is_some_and(|repeat| repeat.overlap == Overlap::Allow);
            let previous = runs().find(|running| running.timer_seq != timer.seq || !may_overlap);
            match previous.map(|running| running.run.started_at) {
                Some(since) => reasons.push(Reason::PreviousRun { since }),
                None => reasons.append(&mut self.hindrances(timer, next)?),
            }
        }
        match owed.iter().find(|attempt| attempt.at == next && attempt.number > 1) {
            Some(retry) => reasons.push(Reason::Retry { at: next, attempt: retry.number, error }),
            None if is_armed && next > self.now => reasons.push(Reason::NotDue(next)),
            None => {}
        }
        reasons.extend(self.stall().map(Reason::Stalled));
        Ok(reasons)
    }

    fn hindrances(&mut self, timer: &Timer, due: Time) -> Result<Vec<Reason>> {
        let spec = &timer.spec;
        let slot = self.group(&spec.group)?.concurrency.is_none().then(|| Hold::slot(&spec.action));
        let mut reasons = Vec::new();
        for hold in [spec.lock.clone().map(Hold::Lock), Some(Hold::Group(spec.group.clone())), slot].iter().flatten() {
            reasons.extend(self.obstacle(hold)?.map(Reason::Held));
        }
        Ok(if reasons.is_empty() { vec![Reason::Due(due)] } else { reasons })
    }

    /// `None` if it has room. A rate always counts, since what is due takes each start as it comes.
    fn obstacle(&mut self, hold: &Hold) -> Result<Option<Obstacle>> {
        let taken = self.ledger.runs.taken(hold);
        let reached = |limit: u64| (taken >= limit).then_some(limit);
        Ok(match hold {
            Hold::Lock(name) => {
                let holder = self.ledger.runs.all().find(|running| running.lock.as_ref() == Some(name));
                holder.map(|running| Obstacle::Lock {
                    name: name.clone(),
                    holder: running.run.timer_id.clone(),
                    since: running.run.started_at,
                })
            }
            Hold::Host(host) if self.ledger.outages.next_probe(host, self.now).is_some() => {
                Some(Obstacle::Outage { host: host.clone() })
            }
            Hold::Host(host) => {
                reached(self.settings.max_per_host).map(|limit| Obstacle::Host { host: host.clone(), limit })
            }
            Hold::Processes => reached(self.settings.max_processes).map(|limit| Obstacle::Processes { limit }),
            Hold::Group(name) => {
                let group = self.group(name)?;
                match (group.concurrency.and_then(reached), group.per_second) {
                    (Some(limit), _) => Some(Obstacle::Concurrency { group: name.clone(), limit }),
                    (None, rate) => rate.map(|per_second| Obstacle::Rate { group: name.clone(), per_second }),
                }
            }
        })
    }

    fn stall(&mut self) -> Option<Stall> {
        let shortage = self.store.database().shortage().map(|shortage| Stall::Store(shortage.into()));
        shortage.or((self.memory.horizon != Some(NEVER)).then_some(Stall::NotFiring))
    }

    pub fn backlog(&mut self) -> Result<Backlog> {
        self.write_lanes()?;
        // A group that has no run and no time to let go is paused. There may be very many, and they need no query.
        let is_busy = |hold: &&Hold| self.ledger.runs.taken(hold) > 0 || self.ledger.recheck.contains_key(hold);
        let mut holds: Vec<Hold> = self.ledger.holds.iter().filter(is_busy).cloned().collect();
        // If some must be left out, it is locks, which hold back the fewest timers.
        holds.sort_by_key(|hold| matches!(hold, Hold::Lock(_)));
        holds.truncate(STRIDE);

        let mut oldest_due = self.oldest_due(None)?;
        let mut obstacles = Vec::new();
        for hold in &holds {
            let Some(due) = self.oldest_due(Some(hold))? else { continue };
            oldest_due = Some(oldest_due.map_or(due, |oldest| oldest.min(due)));
            obstacles.extend(self.obstacle(hold)?.map(|obstacle| (due, obstacle)));
        }
        obstacles.sort_by_key(|(due, _)| *due);
        Ok(Backlog { now: self.now, oldest_due, obstacles, stall: self.stall() })
    }

    fn oldest_due(&mut self, hold: Option<&Hold>) -> Result<Option<Time>> {
        for lane in self.store.lanes_held_by(hold, LANES)? {
            let Some((due, _)) = lane.head.filter(|(due, _)| *due <= self.now) else { break };
            if !self.group(&lane.group)?.paused {
                return Ok(Some(due));
            }
        }
        Ok(None)
    }
}

//! Takes timers out of a store and puts them into one, with how far they have come.

use super::{STRIDE, Tick};
use crate::protocol::{Bookmark, GroupChange, GroupSettings, Record, Reply};
use crate::store::Result;
use crate::timer::{Name, Timer};

impl Tick<'_> {
    pub fn export(&mut self, from: Option<Bookmark>) -> Result<Reply> {
        match from {
            None => self.export_groups(&Name::default()),
            Some(Bookmark::AfterGroup(name)) => self.export_groups(&name),
            Some(Bookmark::AfterTimer(seq)) => self.export_timers(seq),
        }
    }

    fn export_groups(&mut self, after: &Name) -> Result<Reply> {
        self.write_groups()?;
        let groups = self.store.page_of_groups(after, STRIDE)?;
        let more = groups.last().map_or(Bookmark::AfterTimer(0), |(name, _)| Bookmark::AfterGroup(name.clone()));
        let records = groups.into_iter().filter_map(|(name, group)| {
            let (paused, resumed_at, on_failure) = (group.paused, group.resumed_at, group.on_failure);
            let (concurrency, per_second) = (group.concurrency, group.per_second);
            let settings =
                GroupSettings { name: Name::default(), paused, resumed_at, concurrency, per_second, on_failure };
            (settings != GroupSettings::default()).then_some(Record::Group(GroupSettings { name, ..settings }))
        });
        Ok(Reply::Records { records: records.collect(), more: Some(more) })
    }

    /// In order of creation. Firing leaves a timer's place in it alone, and a replacement moves it to the end, so none
    /// can slip behind the bookmark.
    fn export_timers(&mut self, after: i64) -> Result<Reply> {
        let (mut timers, more) = self.store.page_of_timers(after, STRIDE)?;
        timers.retain(|timer| !self.ledger.chores.condemns(timer));
        let records = timers.into_iter().map(|timer| Record::Timer(self.as_if_interrupted(timer))).collect();
        Ok(Reply::Records { records, more: more.map(Bookmark::AfterTimer) })
    }

    /// A copy cannot learn how the runs in progress end, so it owes them again, as after a crash.
    fn as_if_interrupted(&self, mut timer: Timer) -> Timer {
        for running in self.ledger.runs.of(&timer.spec.id).filter(|running| running.timer_seq == timer.seq) {
            timer.owed.retain(|attempt| attempt.run != running.attempt.run);
            timer.owed.push(running.attempt.repeated());
        }
        timer
    }

    /// `old` is the timer that has its name as its id.
    pub fn restore(&mut self, record: Record, old: Option<Timer>) -> Result<()> {
        match record {
            Record::Timer(mut timer) => {
                if let Some(old) = old {
                    self.remove(&old)?;
                    self.output.withdraw.extend(self.ledger.runs.keys_of(&old.spec.id));
                }
                timer.seq = self.ledger.next_seq();
                self.save(None, &mut timer)
            }
            Record::Group(GroupSettings { name, paused, resumed_at, concurrency, per_second, on_failure }) => {
                let switch = if paused { GroupChange::Pause } else { GroupChange::Resume };
                for change in
                    [switch, GroupChange::Limit { concurrency, per_second }, GroupChange::OnFailure(on_failure)]
                {
                    self.set_group(name.clone(), change)?;
                }
                self.change_group(&name, |group| group.resumed_at = group.resumed_at.max(resumed_at))
            }
        }
    }
}

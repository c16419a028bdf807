//! Takes calls in turn, and has each take effect once.

use super::held::Held;
use super::ledger::Ledger;
use super::runs::Runs;
use super::{Call, STRIDE, Tick};
use crate::protocol::{Change, Command, Reply, Request};
use crate::store::{Note, Result};
use crate::timer::{Ending, MINUTE, Name, RunKey, Span, Spec, encode};
use std::collections::VecDeque;

/// Far longer than a client goes on resending.
const RECEIPT_LIFE: Span = 2 * MINUTE;

/// The calls to serve in this tick. While a batch is being applied, those that could see a part of it wait.
pub fn admit(queue: &mut VecDeque<Call>, mut batch_pending: bool) -> Vec<Call> {
    let mut calls = Vec::new();
    let mut work = 0;
    for _ in 0..queue.len() {
        let Some(call) = queue.pop_front() else { break };
        let command = &call.request.command;
        let sees_timers = !matches!(command, Command::Heartbeat(_) | Command::Fail { .. } | Command::Report { .. });
        if sees_timers && (batch_pending || work >= STRIDE) {
            queue.push_back(call);
            continue;
        }
        batch_pending |= matches!(command, Command::Commit { .. });
        work += match command {
            Command::Batch { changes, .. } => changes.len(),
            Command::Stage { .. }
            | Command::List { .. }
            | Command::History { .. }
            | Command::Export(_)
            | Command::Ask(_) => STRIDE / 2,
            _ => 1,
        };
        calls.push(call);
    }
    calls
}

/// The timers that these endings and calls are known to need from the store.
pub fn named_ids<'a>(
    endings: &[(RunKey, Ending)],
    runs: &Runs,
    is_at_hand: impl Fn(&Name) -> bool,
    calls: impl IntoIterator<Item = &'a Call>,
) -> Vec<Name> {
    let finished = endings.iter().filter_map(|(key, _)| runs.get(*key)).map(|running| &running.run.timer_id);
    let mut ids: Vec<Name> = finished.filter(|id| !is_at_hand(id)).cloned().collect();
    for call in calls.into_iter().filter(|call| fresh_spec(call).is_none()) {
        match &call.request.command {
            Command::Change(change) => ids.push(change.id().clone()),
            Command::Batch { changes, .. } => ids.extend(changes.iter().map(Change::id).cloned()),
            _ => {}
        }
    }
    ids
}

/// One whose id no one else can know yet, as they may one from a batch that is still open.
fn fresh_spec(call: &Call) -> Option<&Spec> {
    match &call.request.command {
        Command::Change(Change::Add(spec)) if !call.request.resent => Some(spec),
        _ => None,
    }
}

impl Tick<'_> {
    pub fn prefetch(&mut self, calls: &[Call]) -> Result<()> {
        for spec in calls.iter().filter_map(fresh_spec) {
            self.ledger.note_absent(&spec.id);
        }
        let Ledger { runs, started, .. } = &self.ledger;
        self.fetch_timers(named_ids(&self.memory.unrecorded, runs, |id| started.contains_key(id), calls))?;
        self.foresee_filing(calls.iter().filter_map(|call| match &call.request.command {
            Command::Change(change) => Some(change),
            _ => None,
        }))
    }

    /// Returns the replies that must wait.
    pub fn serve(&mut self, calls: Vec<Call>) -> Result<Vec<Held>> {
        let mut held = Vec::new();
        for Call { ticket, client, request } in calls {
            let newest_chore = self.ledger.chores.newest();
            // A batch is stored, and later calls wait for it, so its own caller must wait only to see old timers go.
            let only_adds = matches!(request.command, Command::Commit { only_adds: true, .. });
            let follows_chore = matches!(request.command, Command::Commit { .. });
            let run = self.last_unbegun(&request.command, request.caller);
            let reply = self.serve_once(client, request)?;
            match (self.ledger.chores.newest().filter(|chore| Some(*chore) > newest_chore && !only_adds), run) {
                (None, None) => self.output.replies.push((ticket, reply)),
                (chore, run) => held.push(Held { ticket, reply, chore, run, follows_chore }),
            }
        }
        Ok(held)
    }

    fn serve_once(&mut self, client: u64, Request { number, resent, caller, command, .. }: Request) -> Result<Reply> {
        let receipt = Note::Receipt { client };
        if resent
            && let Some((_, reply)) = self.store.note::<(u64, Reply)>(receipt)?.filter(|(kept, _)| *kept == number)
        {
            return Ok(reply);
        }
        if adds_work(&command)
            && let Some(shortage) = self.store.database().shortage()
        {
            return Ok(Reply::Error(shortage.into()));
        }
        let progress = |tick: &Self| (tick.store.writes(), tick.ledger.runs.changes, tick.ledger.chores.newest());
        let before = progress(self);
        let repeatable = !command.writes() || matches!(command, Command::Stage { .. } | Command::Report { .. });
        let reply = self.execute(command, caller)?;
        if !repeatable && before != progress(self) {
            self.store.put_note(receipt, self.now + RECEIPT_LIFE, encode(&(number, &reply)))?;
        }
        Ok(reply)
    }

    fn execute(&mut self, command: Command, caller: Option<RunKey>) -> Result<Reply> {
        let done = |()| Reply::Done;
        match command {
            Command::Change(change) => self.change(change, caller).map(Reply::Found),
            Command::Batch { changes, sync } => self.batch(changes, sync, caller).map(done),
            Command::Stage { batch, index, changes } => self.stage(batch, index, changes).map(done),
            Command::Commit { batch, parts, sync, .. } => self.commit(batch, parts, sync, caller),
            Command::Pause(id) => self.pause(&id, true).map(Reply::Found),
            Command::Resume(id) => self.pause(&id, false).map(Reply::Found),
            Command::Trigger(id) => self.trigger(&id).map(Reply::Found),
            Command::Stop(id) => Ok(Reply::Found(self.stop(&id))),
            Command::ChangeGroup(name, change) => self.set_group(name, change).map(done),
            Command::Clear(name) => self.clear(name, caller).map(Reply::Count),
            Command::Heartbeat(key) => self.heartbeat(key).map(Reply::Found),
            Command::Fail { run, error } => {
                self.ledger.runs.update(run, |running| running.error = Some(error));
                Ok(Reply::Done)
            }
            Command::Report { owner, finished } => self.report(owner, finished).map(Reply::Halt),
            Command::Get(id) => self.get(&id).map(|timer| Reply::Timer(timer.map(Box::new))),
            Command::List { group, state, after, limit } => self.list(group, state, after, limit).map(Reply::Page),
            Command::History { filter, before, limit } => self.history(&filter, before, limit),
            Command::Follow { filter, after } => self.follow(&filter, after),
            Command::Export(from) => self.export(from),
            Command::Group(name) => self.group_info(name).map(|group| Reply::Group(Box::new(group))),
            Command::Stats => self.stats().map(|stats| Reply::Stats(Box::new(stats))),
            Command::Ask(question) => self.answer(question).map(|answer| Reply::Answer(Box::new(answer))),
            Command::RunDue | Command::Shutdown => Ok(Reply::Error("Only a runtime can do that".into())),
        }
    }
}

fn adds_work(command: &Command) -> bool {
    let is_put = |change: &Change| !matches!(change, Change::Cancel(_));
    match command {
        Command::Change(change) => is_put(change),
        Command::Batch { changes, .. } => changes.iter().any(is_put),
        Command::Stage { .. } | Command::Commit { .. } => true,
        _ => false,
    }
}

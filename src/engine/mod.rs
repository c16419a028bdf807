//! All scheduling decisions. It is synchronous, and the time is an argument: one tick is one transaction.

mod activity;
mod ahead;
mod answer;
mod change;
mod chores;
mod dispatch;
mod explain;
mod finish;
mod follow;
mod foresight;
mod front;
mod held;
mod history;
mod hosts;
mod inbox;
mod ledger;
mod outages;
mod query;
mod request;
mod runs;
mod start;
#[cfg(test)]
pub mod tests;
mod transfer;
mod turns;
mod watch;

pub use watch::SURE_LEASE;

use crate::protocol::{Host, Reply, Request, Settings};
use crate::store::{self, Flush, Store};
use crate::timer::{Ending, Job, NEVER, Run, RunKey, Span, Time};
use foldhash::HashMap;
use held::Held;
use ledger::Ledger;
use std::collections::VecDeque;
use turns::Turns;

/// How many timers or rows one tick works through, so that none is long.
const STRIDE: usize = 256;

pub struct Call {
    /// Comes back with the reply.
    pub ticket: u64,
    pub client: u64,
    pub request: Request,
}

pub struct Input {
    pub now: Time,
    /// How far the clock has been stepped since the last tick.
    pub stepped: Span,
    pub calls: Vec<Call>,
    pub finished: Vec<(RunKey, Ending)>,
    /// Nothing that is due after this starts; with `None`, nothing does.
    pub horizon: Option<Time>,
    /// How many runs may be in progress here at once.
    pub capacity: usize,
    /// While fewer than this are, runs may be claimed before a slot is free for them.
    pub ahead_below: usize,
    /// Whether this runtime's runs are to go on under a successor, which it will report them to.
    pub handing_over: bool,
}

impl Input {
    pub fn at(now: Time) -> Self {
        let (stepped, calls, finished, ahead_below, handing_over) = Default::default();
        Self { now, stepped, calls, finished, horizon: Some(NEVER), capacity: usize::MAX, ahead_below, handing_over }
    }
}

#[derive(Default)]
pub struct Output {
    pub replies: Vec<(u64, Reply)>,
    /// What the replies to changes must wait for.
    pub flush: Option<Flush>,
    /// In order.
    pub start: Vec<Job>,
    /// Runs to end now.
    pub halt: Vec<RunKey>,
    /// Runs whose timer is gone, to end if they have not acted yet.
    pub withdraw: Vec<RunKey>,
    /// Runs that have failed for good.
    pub gave_up: Vec<Run>,
    /// Whether something within the horizon will start without any run having to end first.
    pub more_due: bool,
    /// When to tick again, if nothing else happens.
    pub wake: Option<Time>,
    /// Why nothing can start.
    pub trouble: Option<String>,
    /// On a shared store: this runtime's runs are its own for `SURE_LEASE` from the start of the tick.
    pub is_renewed: bool,
    announced: Option<Time>,
    more_in_inbox: bool,
}

pub struct Engine {
    store: Store,
    pub settings: Settings,
    /// Read from the store when missing, and dropped when a tick fails.
    ledger: Option<Ledger>,
    memory: Memory,
}

/// What this runtime knows and the store does not. It outlasts a failed tick.
#[derive(Default)]
struct Memory {
    /// Marks this runtime's runs.
    owner: u64,
    /// Only on a shared store.
    turns: Option<Turns>,
    /// Of the present tick.
    horizon: Option<Time>,
    ahead_below: usize,
    /// Runs that were handed out and are not recorded as over, and whether each has been told to end.
    performing: HashMap<RunKey, bool>,
    unrecorded: Vec<(RunKey, Ending)>,
    /// Calls that wait for their turn.
    queue: VecDeque<Call>,
    held: Vec<Held>,
}

/// One transaction. The other files of this module are its parts.
struct Tick<'a> {
    store: &'a mut Store,
    ledger: &'a mut Ledger,
    settings: &'a Settings,
    memory: &'a Memory,
    now: Time,
    output: Output,
}

impl Engine {
    pub fn new(store: Store, settings: Settings) -> Self {
        let owner = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ());
        Self { store, settings, ledger: None, memory: Memory { owner, ..Memory::default() } }
    }

    /// An engine for a store that other hosts use too.
    pub fn shared(store: Store, settings: Settings, host: Host) -> Self {
        let memory = Memory { owner: host.owner, turns: Some(Turns::new(host)), ..Memory::default() };
        Self { store, settings, ledger: None, memory }
    }

    pub fn is_shared(&self) -> bool {
        self.memory.turns.is_some()
    }

    /// The store's clock less this host's.
    pub fn skew(&mut self) -> Span {
        self.store.server().map_or(0, |server| server.skew())
    }

    /// Takes another way to the same store.
    pub fn reconnect(&mut self, store: Store) {
        (self.store, self.ledger) = (store, None);
    }

    pub fn owner(&self) -> u64 {
        self.memory.owner
    }

    /// Known after the first tick that succeeds.
    pub fn key(&self) -> Option<[u8; 32]> {
        self.ledger.as_ref().map(|ledger| ledger.meta.key)
    }

    /// Whether there is nothing to keep a runtime for.
    pub fn is_empty(&self) -> bool {
        self.ledger.as_ref().is_some_and(|ledger| ledger.meta.tally.timers == 0 && ledger.is_at_rest())
    }

    /// Whether an ending has yet to be stored.
    pub fn has_unrecorded(&self) -> bool {
        !self.memory.unrecorded.is_empty()
    }

    pub fn reconfigure(&mut self, settings: Settings) {
        // A limit may have been raised, so everything that is held back is looked at again.
        (self.settings, self.ledger) = (settings, None);
    }

    /// The endings that the store has not taken yet.
    pub fn into_unrecorded(self) -> Vec<(RunKey, Ending)> {
        self.memory.unrecorded
    }

    /// To be called after each tick, once its output has been acted on. Returns when to tick again for the store's sake.
    pub fn tidy(&mut self, now: Time) -> Option<Time> {
        self.store.database().tidy(now)
    }

    pub fn tick(&mut self, mut input: Input) -> Output {
        (self.memory.horizon, self.memory.ahead_below) = (input.horizon, input.ahead_below);
        self.memory.unrecorded.append(&mut input.finished);
        let (now, fresh_calls) = (input.now, input.calls.len());
        self.memory.queue.extend(input.calls.drain(..));
        let mut served = Vec::new();
        let outcome = match self.is_shared() {
            true => self.take_turn(input, fresh_calls, &mut served),
            false => self.store.database().begin(now).and_then(|()| self.transact(&input, &mut served)),
        };
        match outcome {
            Ok(output) => self.conclude(output),
            Err(error) => self.fail(&error, served, now),
        }
    }

    fn transact(&mut self, input: &Input, served: &mut Vec<u64>) -> store::Result<Output> {
        let writes = self.store.writes();
        let ledger = match &mut self.ledger {
            Some(ledger) => ledger,
            missing => missing.insert(Ledger::load(&mut self.store, self.memory.owner)?),
        };
        let calls = request::admit(&mut self.memory.queue, ledger.chores.is_applying_batch());
        served.extend(calls.iter().map(|call| call.ticket));
        let flush = calls.iter().any(|call| call.request.flush && call.request.command.writes());
        let (store, settings, memory) = (&mut self.store, &self.settings, &self.memory);
        let mut tick = Tick { store, ledger, settings, memory, now: input.now, output: Output::default() };

        tick.prefetch(&calls)?;
        tick.follow_clock(input.stepped);
        for (key, ending) in &memory.unrecorded {
            if !tick.ledger.runs.is_foreign(*key) {
                tick.finish(*key, ending.clone())?;
            }
        }
        tick.watch_runs(input.handing_over)?;
        tick.announce();
        tick.read_inbox()?;
        let mut held = tick.serve(calls)?;
        tick.do_chores()?;
        tick.output.trouble = tick.store.database().shortage().map(String::from);
        if let Some(horizon) = input.horizon.filter(|_| tick.output.trouble.is_none()) {
            tick.dispatch(horizon, input.capacity)?;
        }
        tick.prune()?;
        tick.signal_runs();
        tick.write_back(writes)?;

        let mut output = tick.output;
        for held in self.memory.held.iter_mut().chain(&mut held) {
            output.wake_by(held.update(ledger, input.now).unwrap_or(NEVER));
        }
        if let Some(turns) = &self.memory.turns {
            turns.prepare_next(&mut self.store, ledger, input.now);
        }
        // The flush of an earlier tick may still be under way.
        output.flush = self.store.database().commit(flush || self.memory.held.iter().any(Held::is_free))?;
        self.memory.held.append(&mut held);
        let free = self.memory.held.extract_if(.., |held| held.is_free());
        output.replies.extend(free.map(|held| (held.ticket, held.reply)));
        // Those that wait for a batch are woken by its chore.
        if !self.memory.queue.is_empty() && !ledger.chores.is_applying_batch() {
            output.wake_by(input.now);
        }
        Ok(output)
    }

    fn conclude(&mut self, mut output: Output) -> Output {
        let Memory { performing, unrecorded, .. } = &mut self.memory;
        for (key, _) in unrecorded.drain(..) {
            performing.remove(&key);
        }
        performing.extend(output.start.iter().map(|job| (job.run.key, false)));
        output.halt.retain(|key| performing.get_mut(key).is_some_and(|told| !std::mem::replace(told, true)));
        output
    }

    fn fail(&mut self, error: &store::Error, served: Vec<u64>, now: Time) -> Output {
        self.store.database().rollback();
        self.ledger = None;
        let message = error.to_string();
        let failure = if error.unsure { Reply::Unsure(message.clone()) } else { Reply::Error(message.clone()) };
        let replies = (served.into_iter().map(|ticket| (ticket, failure.clone())))
            .chain(self.memory.queue.drain(..).map(|call| (call.ticket, Reply::Error(message.clone()))))
            // Their changes are stored, and their chores will be done when the store is well again.
            .chain(self.memory.held.drain(..).map(|held| (held.ticket, Reply::Unsure(message.clone()))))
            .collect();
        Output { replies, wake: Some(now + crate::timer::SECOND), trouble: Some(message), ..Output::default() }
    }
}

impl Output {
    fn wake_by(&mut self, time: Time) {
        if time < self.wake.unwrap_or(NEVER) {
            self.wake = Some(time);
        }
    }
}

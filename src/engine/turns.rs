//! Ticks on a store that other hosts share: when one is needed, by whose clock it goes, and what is stale by then.

use super::ledger::Ledger;
use super::{Engine, Input, Output, STRIDE, request};
use crate::protocol::{Change, Command, Host};
use crate::store::{Result, Store};
use crate::timer::{MILLISECOND, NEVER, Plan, SECOND, Slot, Span, Time, encode};

/// How soon an idle host hears of the others' changes, and of the inbox.
const POLL_EVERY: Span = 80 * MILLISECOND;
/// The start and the end of one quick run make a streak of 1.
const STREAK: u32 = 3;

/// What a runtime keeps between its turns.
pub struct Turns {
    pub host: Host,
    /// Whether the coming tick is to read the inbox.
    pub reads_inbox: bool,
    /// When the inbox and the version were last looked at, by this host's clock.
    polled_at: Time,
    /// Others were writing, so the ledger will probably be stale again.
    is_contended: bool,
    /// How many turns in a row have followed closely on one of ours.
    streak: u32,
    /// What the last tick was given and said, which holds until something happens.
    limits: (Option<Time>, usize),
    wake: Time,
    more_due: bool,
}

impl Turns {
    pub fn new(host: Host) -> Self {
        Self {
            host,
            reads_inbox: false,
            polled_at: 0,
            is_contended: false,
            streak: 0,
            limits: (None, 0),
            wake: Time::MIN,
            more_due: false,
        }
    }

    /// Before a commit. If the next turn is likely to be ours and at once, asks for it, and for what it will read.
    pub fn prepare_next(&self, store: &mut Store, ledger: &Ledger, now: Time) {
        if let Some(server) = store.server().filter(|_| self.streak >= STREAK) {
            server.keep_turn();
            store.foresee(|store| ledger.read_likely_lanes(store, now, ledger.runs.own() > 0, false));
        }
    }
}

impl Engine {
    /// `input.now`, and the output's `wake` and slots, are by this host's clock; all else is by the database's.
    pub(super) fn take_turn(&mut self, mut input: Input, fresh_calls: usize, served: &mut Vec<u64>) -> Result<Output> {
        let local_now = input.now;
        let mut output = Output::default();
        if self.has_news(&input)? {
            self.lock(&mut input)?;
            let skew = self.skew();
            for call in self.memory.queue.iter_mut().rev().take(fresh_calls).filter(|_| skew != 0) {
                shift_delays(&mut call.request.command, skew);
            }
            output = self.transact(&input, served)?;
            output.is_renewed = true;
            for job in &mut output.start {
                if let Slot::Awaited { until, .. } = &mut job.slot {
                    *until -= skew;
                }
            }
            let turns = self.turns();
            if turns.reads_inbox {
                turns.polled_at = local_now;
            }
            turns.reads_inbox = output.more_in_inbox;
            if let Some(seen_at) = output.announced {
                turns.host.seen_at = seen_at;
            }
            turns.limits = (input.horizon, input.capacity);
            (turns.wake, turns.more_due) = (output.wake.unwrap_or(NEVER), output.more_due || output.more_in_inbox);
        }
        let skew = self.skew();
        let turns = self.turns();
        let poll = turns.polled_at + POLL_EVERY;
        Ok(Output { wake: Some(poll.min(turns.wake.saturating_sub(skew))), more_due: turns.more_due, ..output })
    }

    /// Whether a transaction is needed. If only the others could have made it so, asks the database now and then.
    fn has_news(&mut self, input: &Input) -> Result<bool> {
        let is_busy = !self.memory.queue.is_empty() || !self.memory.unrecorded.is_empty() || self.ledger.is_none();
        let now = input.now + self.skew();
        let turns = self.turns();
        let is_poll_due = !(turns.polled_at..turns.polled_at + POLL_EVERY).contains(&input.now);
        // A new horizon comes with `schedule_run_due()`, which must see what the inbox holds by now.
        let has_new_limits = turns.limits != (input.horizon, input.capacity);
        if is_busy || has_new_limits || turns.wake <= now || input.stepped != 0 || input.handing_over {
            turns.reads_inbox |= is_poll_due || has_new_limits;
            return Ok(true);
        }
        let Some(server) = self.store.server().filter(|_| is_poll_due) else { return Ok(false) };
        let (is_stale, has_letters) = server.poll()?;
        let turns = self.turns();
        (turns.polled_at, turns.is_contended, turns.reads_inbox) = (input.now, is_stale, has_letters);
        Ok(is_stale || has_letters)
    }

    /// Begins the transaction, brings the ledger up to date, and puts `input` on the database's clock.
    fn lock(&mut self, input: &mut Input) -> Result<()> {
        let (skew, is_contended) = (self.skew(), self.turns().is_contended);
        let Self { store, ledger, memory, .. } = self;
        store.database().begin(input.now)?;
        if let Some(ledger) = ledger {
            let is_at_hand = |id: &_| !is_contended && ledger.started.contains_key(id);
            let ids = request::named_ids(&memory.unrecorded, &ledger.runs, is_at_hand, &memory.queue);
            store.foresee(|store| {
                if is_contended {
                    ledger.reloaded(store, memory.owner)?;
                }
                ledger.read_likely_lanes(store, input.now + skew, !memory.unrecorded.is_empty(), is_contended)?;
                if ids.len() <= 4 * STRIDE { store.timers(ids.iter()).map(drop) } else { Ok(()) }
            });
        }
        let Some(turn) = store.server().map(|server| server.take_turn()).transpose()? else { return Ok(()) };
        let is_stale = turn.is_stale || ledger.is_none();
        if is_stale {
            let load = |store: &mut _| match &*ledger {
                Some(stale) => stale.reloaded(store, memory.owner),
                None => Ledger::load(store, memory.owner),
            };
            store.foresee(|store| load(store)?.read_likely_lanes(store, turn.now, false, true));
            let mut fresh = load(store)?;
            // A server that crashed or failed over may have forgotten the numbers of runs that are still going on.
            fresh.meta.seq = memory.performing.keys().copied().fold(fresh.meta.seq, i64::max);
            *ledger = Some(fresh);
        }
        let turns = self.turns();
        turns.is_contended = turn.is_stale;
        turns.streak = if turn.is_close && !is_stale { turns.streak.saturating_add(1) } else { 0 };
        // Only a step of the database's own clock counts.
        let stepped = input.stepped + self.skew() - skew;
        (input.now, input.stepped) = (turn.now, if stepped.abs() > SECOND { stepped } else { 0 });
        Ok(())
    }

    fn turns(&mut self) -> &mut Turns {
        self.memory.turns.as_mut().expect("only a shared store has turns")
    }
}

/// A caller has added its delays to its own clock.
fn shift_delays(command: &mut Command, skew: Span) {
    let shift = |change: &mut Change| {
        if let Change::Put { spec, .. } | Change::Add(spec) = change
            && let Plan::In { at } = &mut spec.plan
        {
            *at += skew;
        }
    };
    match command {
        Command::Change(change) => shift(change),
        Command::Batch { changes, .. } => changes.iter_mut().for_each(shift),
        Command::Stage { changes, .. } => {
            if let Ok(mut part) = postcard::from_bytes::<Vec<Change>>(changes) {
                part.iter_mut().for_each(shift);
                *changes = encode(&part).into();
            }
        }
        _ => {}
    }
}

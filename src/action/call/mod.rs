//! Runs a `Call` in a warm PHP worker. `inside`, `code` and the PHP files are the worker's side; the rest, the runtime's.

mod code;
mod inside;
mod pace;
mod pool;
mod wire;
mod worker;

pub use inside::Inside;

use super::Control;
use super::launcher::Launcher;
use super::process::GRACE;
use crate::sys::clock;
use crate::timer::{Call, Ending, Run, Verdict};
use pool::{Began, Grant, Pool, Ticket};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::{Duration, Instant};
use tokio::sync::{Notify, watch};
use tokio::task::spawn_local;
use worker::{Kind, Turn, Worker};

/// Every pool, and what they share with commands.
pub struct Workers {
    pub launcher: RefCell<Rc<Launcher>>,
    pub max_processes: Cell<usize>,
    /// Commands in progress, which count towards `max_processes`.
    pub commands: Cell<usize>,
    pools: RefCell<HashMap<Kind, Rc<Kept>>>,
    tickets: Cell<u64>,
    /// Each process holds a receiver.
    alive: watch::Sender<()>,
}

/// A pool, and the way to wake the task that keeps it.
#[derive(Default)]
struct Kept {
    pool: RefCell<Pool>,
    changed: Notify,
}

impl Kept {
    async fn acquire(&self, ticket: Ticket, control: &Control) -> Grant {
        let mut granted = self.pool.borrow_mut().wait(ticket)?;
        self.dispatch();
        tokio::select! {
            biased;
            Ok(grant) = &mut granted => grant,
            () = control.called_off() => granted.try_recv().unwrap_or_else(|_| {
                self.pool.borrow_mut().leave(&ticket, control.is_halted());
                Err(Ending::new(Verdict::Halted))
            }),
        }
    }

    /// Jobs that cannot start now are the keeper's to look after.
    fn dispatch(&self) {
        if self.pool.borrow_mut().dispatch() {
            self.changed.notify_one();
        }
    }
}

impl Workers {
    pub fn new(launcher: Launcher, max_processes: usize) -> Self {
        Self {
            launcher: Rc::new(launcher).into(),
            max_processes: max_processes.into(),
            commands: Cell::default(),
            pools: RefCell::default(),
            tickets: Cell::default(),
            alive: watch::Sender::default(),
        }
    }

    pub async fn perform(self: &Rc<Self>, call: &Call, run: &Run, control: &Control) -> Ending {
        let kept = self.pool_for(call);
        let number = self.tickets.replace(self.tickets.get() + 1);
        let ticket = Ticket { number, since: Instant::now(), due_at: run.due_at };
        loop {
            let worker = match kept.acquire(ticket, control).await {
                Ok(worker) => worker,
                Err(ending) => return ending,
            };
            let turn = if control.is_called_off() {
                Turn::Ended(Ending::new(Verdict::Halted), Some(worker))
            } else if worker.born < ticket.since && !worker.is_fit(&self.launcher.borrow()) {
                Turn::Declined
            } else {
                worker.perform(call, run, ticket.since, control).await
            };
            match turn {
                Turn::Ended(ending, worker) => {
                    kept.pool.borrow_mut().release(&ticket, worker);
                    kept.dispatch();
                    return ending;
                }
                // It keeps its place, as it is back in line before anyone else is served.
                Turn::Declined => kept.pool.borrow_mut().release(&ticket, None),
            }
        }
    }

    fn pool_for(self: &Rc<Self>, call: &Call) -> Rc<Kept> {
        let kind = Kind { php: call.php.clone(), bootstrap: call.bootstrap.clone() };
        let mut pools = self.pools.borrow_mut();
        let kept = pools.entry(kind).or_insert_with_key(|kind| {
            let kept = Rc::default();
            spawn_local(Rc::clone(self).keep(kind.clone(), Rc::clone(&kept)));
            kept
        });
        Rc::clone(kept)
    }

    /// Grows and shrinks a pool, and removes it when it is empty.
    async fn keep(self: Rc<Self>, kind: Kind, kept: Rc<Kept>) {
        loop {
            let now = Instant::now();
            let (expiry, next_start, next_boot) = {
                let mut pool = kept.pool.borrow_mut();
                let Some(expiry) = pool.expire(now) else { break };
                pool.dispatch();
                (expiry, pool.next_start(), pool.next_boot())
            };
            if next_boot.is_some_and(|at| at <= now) {
                self.boot(&kind, &kept);
                continue;
            }
            let wake = next_start.into_iter().chain(next_boot).fold(expiry, Instant::min);
            let _timed_out = tokio::time::timeout_at(wake.into(), kept.changed.notified()).await;
        }
        self.pools.borrow_mut().remove(&kind);
    }

    fn boot(&self, kind: &Kind, kept: &Rc<Kept>) {
        self.make_room();
        let began = Began(Instant::now(), clock::now());
        let (kind, owner, launcher) = (kind.clone(), Rc::clone(kept), Rc::clone(&self.launcher.borrow()));
        let alive = self.alive.subscribe();
        let boot = spawn_local(async move {
            let result = Worker::boot(&kind, launcher, alive).await;
            owner.pool.borrow_mut().booted(began, result);
            owner.changed.notify_one();
        });
        kept.pool.borrow_mut().boots.insert(began.0, boot.abort_handle());
    }

    /// Ends the longest idle workers until one more process is within the limit, or none is idle.
    pub fn make_room(&self) {
        let pools = self.pools.borrow();
        let processes = self.commands.get() + pools.values().map(|kept| kept.pool.borrow().size()).sum::<usize>();
        for _ in self.max_processes.get()..=processes {
            let idle = pools.values().filter_map(|kept| Some((kept.pool.borrow().idle.front()?.0, kept)));
            let Some((_, kept)) = idle.min_by_key(|(since, _)| *since) else { break };
            kept.pool.borrow_mut().idle.pop_front();
        }
    }

    /// Ends every worker that no job holds, and waits a while for them to go.
    pub async fn close(&self) {
        for kept in self.pools.borrow().values() {
            let mut pool = kept.pool.borrow_mut();
            pool.idle.clear();
            std::mem::take(&mut pool.boots).values().for_each(|boot| boot.abort());
            kept.changed.notify_one();
        }
        let _some_are_left = tokio::time::timeout(GRACE + Duration::from_secs(1), self.alive.closed()).await;
    }
}

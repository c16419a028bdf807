//! The real engine on an in-memory store, with a clock that moves only when told to.

use super::exceptions::scheduler_error;
use super::zend::Result;
use crate::engine::{Call, Engine, Input};
use crate::protocol::{Command, Reply, Request, Settings};
use crate::store::Store;
use crate::timer::{Ending, Job, NEVER, RunKey, Time};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub struct Simulation {
    engine: RefCell<Engine>,
    now: Cell<Time>,
    calls: Cell<u64>,
    /// For the next tick.
    finished: Cell<Option<(RunKey, Ending)>>,
    pub advancing: Cell<bool>,
}

thread_local! {
    static ACTIVE: RefCell<Option<Rc<Simulation>>> = const { RefCell::new(None) };
}

/// The one that stands in for the runtime.
pub fn active() -> Option<Rc<Simulation>> {
    ACTIVE.with_borrow(Option::clone)
}

pub fn set_active(simulation: Option<Rc<Simulation>>) {
    ACTIVE.set(simulation);
}

impl Simulation {
    pub fn new(now: Time) -> Result<Self> {
        let engine = Engine::new(Store::in_memory().map_err(scheduler_error)?, Settings::default());
        let (calls, finished, advancing) = Default::default();
        Ok(Self { engine: engine.into(), now: now.into(), calls, finished, advancing })
    }

    pub fn now(&self) -> Time {
        self.now.get()
    }

    /// Starts nothing.
    pub fn call(&self, command: Command, caller: Option<RunKey>) -> Result<Reply> {
        self.calls.update(|calls| calls + 1);
        let ticket = self.calls.get();
        let request = Request { number: ticket, resent: false, flush: false, caller, command };
        let mut calls = vec![Call { ticket, client: 0, request }];
        loop {
            let input = Input { calls: std::mem::take(&mut calls), horizon: None, ..self.input() };
            match self.engine.borrow_mut().tick(input).replies.pop() {
                Some((_, Reply::Error(message) | Reply::Unsure(message))) => return Err(scheduler_error(message)),
                Some((_, reply)) => return Ok(reply),
                None => {}
            }
        }
    }

    /// Moves the clock to the next start, or to `limit`. Runs go one at a time, so each sees what the last one did.
    pub fn next_job(&self, limit: Time) -> Result<Option<Job>> {
        loop {
            let mut output = self.engine.borrow_mut().tick(Input { capacity: 1, ..self.input() });
            if let Some(trouble) = output.trouble {
                return Err(scheduler_error(trouble));
            }
            if let Some(job) = output.start.pop() {
                return Ok(Some(job));
            }
            let wake = output.wake.unwrap_or(NEVER);
            self.now.set(wake.clamp(self.now(), limit));
            if wake > limit {
                return Ok(None);
            }
        }
    }

    pub fn finish(&self, run: RunKey, ending: Ending) {
        self.finished.set(Some((run, ending)));
    }

    fn input(&self) -> Input {
        Input { finished: self.finished.take().into_iter().collect(), ..Input::at(self.now()) }
    }
}

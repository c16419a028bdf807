//! The workers of one kind and the jobs that wait for them. It says when to boot another, and does no I/O.

use super::worker::Worker;
use crate::timer::{Ending, Time};
use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};
use tokio::sync::oneshot;
use tokio::task::AbortHandle;

pub const IDLE_LIFE: Duration = Duration::from_secs(10);
/// A short job frees its worker sooner than another could boot, so a job waits this long for each boot under way.
const PATIENCE: Duration = Duration::from_millis(10);
/// The pause after a failed boot.
const COOL_DOWN: Duration = Duration::from_millis(250);
/// For this long, jobs that were already due share a failed boot's error, so that a backlog causes no storm.
const FAILURE_LIFE: Duration = Duration::from_secs(1);

/// A job's place in line.
#[derive(Clone, Copy)]
pub struct Ticket {
    pub number: u64,
    pub since: Instant,
    pub due_at: Time,
}

pub type Grant = Result<Worker, Ending>;

/// A moment on both clocks.
#[derive(Clone, Copy)]
pub struct Began(pub Instant, pub Time);

struct Failure {
    began: Began,
    at: Instant,
    ending: Ending,
}

impl Failure {
    /// A later job may have been scheduled after the code was mended.
    fn covers(&self, ticket: &Ticket) -> bool {
        ticket.since <= self.began.0 || ticket.due_at <= self.began.1
    }
}

#[derive(Default)]
pub struct Pool {
    /// With when each became idle, longest first. The last is used first, so that spare ones expire.
    pub idle: VecDeque<(Instant, Worker)>,
    /// Workers that jobs hold.
    pub busy: usize,
    /// By when they began.
    pub boots: BTreeMap<Instant, AbortHandle>,
    waiting: BTreeMap<u64, (Ticket, oneshot::Sender<Grant>)>,
    failure: Option<Failure>,
}

impl Pool {
    pub fn size(&self) -> usize {
        self.idle.len() + self.busy + self.boots.len()
    }

    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// An idle worker that is `fit`, or a recent failure. Without either, the job has to wait.
    pub fn take(&mut self, ticket: &Ticket, fit: impl Fn(&Worker) -> bool) -> Option<Grant> {
        if let Some((_, worker)) = std::iter::from_fn(|| self.idle.pop_back()).find(|(_, worker)| fit(worker)) {
            self.busy += 1;
            return Some(Ok(worker));
        }
        let failure = self.failure.as_ref().filter(|failure| self.busy == 0 && failure.covers(ticket))?;
        Some(Err(failure.ending.clone()))
    }

    pub fn wait(&mut self, ticket: Ticket) -> oneshot::Receiver<Grant> {
        let (sender, receiver) = oneshot::channel();
        self.waiting.insert(ticket.number, (ticket, sender));
        receiver
    }

    /// A job that is out of time takes the oldest spare boot with it, as that one may hang for good.
    pub fn leave(&mut self, ticket: &Ticket, timed_out: bool) {
        self.waiting.remove(&ticket.number);
        if timed_out
            && self.boots.len() > self.waiting.len()
            && let Some((_, boot)) = self.boots.pop_first()
        {
            boot.abort();
        }
    }

    /// Gives a free worker to the first job in line.
    pub fn offer(&mut self, worker: Worker) {
        let mut grant = Ok(worker);
        while let Some((_, (_, job))) = self.waiting.pop_first() {
            match job.send(grant) {
                Ok(()) => return self.busy += 1,
                Err(unwanted) => grant = unwanted,
            }
        }
        self.idle.extend(grant.ok().map(|worker| (Instant::now(), worker)));
    }

    pub fn booted(&mut self, began: Began, result: Grant) {
        self.boots.remove(&began.0);
        self.failure = None;
        match result {
            Ok(worker) => self.offer(worker),
            Err(ending) => {
                let failure = Failure { began, at: Instant::now(), ending };
                // A worker that did boot can still serve the line, so only the job that this boot was for fails.
                let victims = if self.busy > 0 { 1 } else { usize::MAX };
                for (_, (_, job)) in self.waiting.extract_if(.., |_, (ticket, _)| failure.covers(ticket)).take(victims)
                {
                    drop(job.send(Err(failure.ending.clone())));
                }
                self.failure = Some(failure);
            }
        }
    }

    /// When to boot another worker, as things stand.
    pub fn next_boot(&self) -> Option<Instant> {
        let (_, (first, _)) = self.waiting.first_key_value().filter(|_| self.waiting.len() > self.boots.len())?;
        let last_boot = self.boots.last_key_value().map(|(began, _)| *began);
        match (&self.failure, last_boot) {
            (Some(_), Some(_)) => None,
            (Some(failure), None) => Some(failure.at + COOL_DOWN),
            (None, None) if self.busy == 0 => Some(first.since),
            (None, None) => Some(first.since + PATIENCE),
            (None, Some(began)) => Some(began.max(first.since) + PATIENCE * self.boots.len() as u32),
        }
    }

    /// Drops what is too old, and returns when to look again; `None` if the pool is of no more use.
    pub fn expire(&mut self, now: Instant) -> Option<Instant> {
        self.idle.retain(|(since, _)| now < *since + IDLE_LIFE);
        self.failure.take_if(|failure| now >= failure.at + FAILURE_LIFE);
        let oldest_idle = self.idle.front().map(|(since, _)| *since + IDLE_LIFE);
        let in_use = (self.size() > 0 || self.has_waiting()).then_some(now + IDLE_LIFE);
        [oldest_idle, in_use, self.failure.as_ref().map(|failure| failure.at + FAILURE_LIFE)]
            .into_iter()
            .flatten()
            .min()
    }
}

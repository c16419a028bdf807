//! The workers of one kind and the jobs that wait for them. It says when to boot another, and does no I/O.

use super::pace::{PATIENCE, Pace};
use super::worker::Worker;
use crate::timer::{Ending, Time};
use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};
use tokio::sync::oneshot;
use tokio::task::AbortHandle;

const IDLE_LIFE: Duration = Duration::from_secs(10);
/// Until one worker has shown that the bootstrap works and the jobs are slow, more would only compete with it.
const FIRST_BOOT: Duration = Duration::from_secs(1);
/// This many workers hide the round trips to each other, so a steady flow gets them even if no job waits long.
const FEW: usize = 3;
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
    busy: usize,
    /// By when they began.
    pub boots: BTreeMap<Instant, AbortHandle>,
    waiting: BTreeMap<u64, (Ticket, oneshot::Sender<Grant>)>,
    pace: Pace,
    failure: Option<Failure>,
}

impl Pool {
    pub fn size(&self) -> usize {
        self.idle.len() + self.busy + self.boots.len()
    }

    /// Puts a job in line, unless a boot has just failed for it.
    pub fn wait(&mut self, ticket: Ticket) -> Result<oneshot::Receiver<Grant>, Ending> {
        if let Some(failure) = self.failure.as_ref().filter(|failure| failure.covers(&ticket))
            && self.busy + self.idle.len() == 0
        {
            return Err(failure.ending.clone());
        }
        if self.waiting.is_empty() {
            self.pace.arrived(ticket.since);
        }
        let (sender, receiver) = oneshot::channel();
        self.waiting.insert(ticket.number, (ticket, sender));
        Ok(receiver)
    }

    /// Gives idle workers to the jobs that may start. Returns whether any job still waits.
    pub fn dispatch(&mut self) -> bool {
        let now = Instant::now();
        while self.pace.held_until().is_none_or(|until| until <= now)
            && let Some(first) = self.waiting.first_entry()
            && let Some((_, worker)) = self.idle.pop_back()
        {
            let (ticket, job) = first.remove();
            if job.send(Ok(worker)).is_ok() {
                self.busy += 1;
                self.pace.started(ticket.number, now);
            }
        }
        !self.waiting.is_empty()
    }

    /// A job is done with its worker, and returns it if it can take another.
    pub fn release(&mut self, ticket: &Ticket, worker: Option<Worker>) {
        self.busy -= 1;
        self.pace.ended(ticket.number);
        self.idle.extend(worker.map(|worker| (Instant::now(), worker)));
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

    pub fn booted(&mut self, began: Began, result: Grant) {
        self.boots.remove(&began.0);
        self.failure = None;
        match result {
            Ok(worker) => self.idle.push_back((Instant::now(), worker)),
            Err(ending) => {
                let failure = Failure { began, at: Instant::now(), ending };
                // A worker that did boot can still serve the line, so only the job that this boot was for fails.
                let victims = if self.busy + self.idle.len() > 0 { 1 } else { usize::MAX };
                for (_, (_, job)) in self.waiting.extract_if(.., |_, (ticket, _)| failure.covers(ticket)).take(victims)
                {
                    drop(job.send(Err(failure.ending.clone())));
                }
                self.failure = Some(failure);
            }
        }
    }

    /// When an idle worker may take the first job in line, as things stand.
    pub fn next_start(&self) -> Option<Instant> {
        self.pace.held_until().filter(|_| !self.waiting.is_empty() && !self.idle.is_empty())
    }

    /// When to boot another worker, as things stand.
    pub fn next_boot(&self) -> Option<Instant> {
        let is_short = self.idle.is_empty() && self.waiting.len() > self.boots.len();
        let (_, (first, _)) = self.waiting.first_key_value().filter(|_| is_short)?;
        // Boots compete for the processor, so each one under way delays the next.
        let after_boots = |each: Duration| Some(*self.boots.last_key_value()?.0 + each * self.boots.len() as u32);
        match &self.failure {
            Some(failure) => self.boots.is_empty().then_some(failure.at + COOL_DOWN),
            None if self.busy == 0 => after_boots(FIRST_BOOT).or(Some(first.since)),
            None if self.pace.is_sustained() && self.size() < FEW => Some(first.since),
            None => Some(first.since + PATIENCE).max(self.pace.held_until()).max(after_boots(PATIENCE)),
        }
    }

    /// Drops what is too old, and returns when to look again; `None` if the pool is of no more use.
    pub fn expire(&mut self, now: Instant) -> Option<Instant> {
        self.idle.retain(|(since, _)| now < *since + IDLE_LIFE);
        self.failure.take_if(|failure| now >= failure.at + FAILURE_LIFE);
        let oldest_idle = self.idle.front().map(|(since, _)| *since + IDLE_LIFE);
        let in_use = (self.size() > 0 || !self.waiting.is_empty()).then_some(now + IDLE_LIFE);
        [oldest_idle, in_use, self.failure.as_ref().map(|failure| failure.at + FAILURE_LIFE)]
            .into_iter()
            .flatten()
            .min()
    }
}

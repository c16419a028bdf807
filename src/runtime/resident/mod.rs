//! The runtime's main loop: gather what has happened, tick, act on the output.

mod ends;
mod settings;

use super::files::{self, Flag};
use super::flusher::{self, Flusher};
use super::handover::Candidates;
use super::life::{LAST_GRACE, Life, Load, Reason, Step};
use super::performer::Performer;
use super::run_due::Waiters;
use super::server::{Arrivals, Server};
use super::stores;
use super::supervisor::End;
use crate::action::Context;
use crate::engine::{Engine, Input, Output};
use crate::protocol::connection::SOCKET;
use crate::protocol::launch::Role;
use crate::protocol::{Command, Greeting, Launcher, Reply, Version};
use crate::store;
use crate::sys::clock;
use crate::sys::folder::Folder;
use crate::sys::process::{self, Pid};
use crate::timer::{MILLISECOND, NEVER, Span, Time};
use bstr::BString;
use std::io;
use std::time::{Duration, Instant};

/// Lets an `rm -r` or a `kill` of several processes finish before we mend what it has done so far.
const SETTLE: Duration = Duration::from_millis(200);
/// Longer than a flush takes.
const QUIET: Span = 5 * MILLISECOND;
/// More than a caller needs of a processor between two calls.
const RETURN_TRIP: Duration = Duration::from_micros(50);
/// On a server, runs are claimed ahead up to this many, which last through a transaction. SQLite's are too short to gain.
const AHEAD: usize = 1024;
/// For when the folder cannot be watched.
const INSPECT_EVERY: Duration = Duration::from_secs(2);

pub fn run(folder: &Folder, database: Option<&str>) -> End {
    let resident = match Resident::start(folder, database) {
        Ok(resident) => resident,
        Err(error) => {
            files::complain(&error);
            return End::CannotStart;
        }
    };
    resident.serve().unwrap_or_else(|error| {
        tracing::error!("{error}");
        End::Restart
    })
}

struct Resident<'a> {
    folder: &'a Folder,
    supervisor: Option<Pid>,
    server: Server,
    engine: Engine,
    performer: Performer,
    flusher: Flusher,
    life: Life,
    candidates: Candidates,
    waiters: Waiters,
    key: [u8; 32],
    capacity: usize,
    env: Vec<(BString, BString)>,
    started_at: Time,
    /// Both clocks at the last tick.
    clocks: (Time, Instant),
    wake: Option<Time>,
    /// How many callers the next tick waits for, and until when.
    returning: Option<(usize, Instant)>,
    inspect_at: Option<Instant>,
    trouble: Option<String>,
}

impl<'a> Resident<'a> {
    fn start(folder: &'a Folder, database: Option<&str>) -> io::Result<Self> {
        // A process takes several descriptors, and clients and idle connections need theirs.
        let capacity = (process::raise_descriptor_limit() / 4).min(16 << 10) as usize;
        let supervisor = process::parent();
        files::succeed_session(folder);
        let (mut server, waker) = Server::new(folder)?;
        let mut engine = match stores::open(folder, database)? {
            (store, settings) if settings.database.is_empty() => Engine::new(store, settings),
            (store, settings) => Engine::shared(store, settings, files::host(folder)?),
        };
        let now = clock::now();
        let first = engine.tick(Input { horizon: None, ..Input::at(now) });
        let key = engine.key().ok_or_else(|| io::Error::other(first.trouble.clone().unwrap_or_default()))?;
        if engine.is_shared() {
            files::remember_store_mark(folder, stores::mark(&key));
        }
        let (dir, app) = (folder.address.dir.clone(), folder.address.app.clone());
        let performer = Performer::new(Context { key, dir, app, extension: process::own_library() }, waker)?;
        server.listen(folder)?;
        process::close_output()?;
        tracing::info!("Started version {} as process {}", Version::TEXT, std::process::id());

        let mut resident = Self {
            folder,
            supervisor,
            server,
            engine,
            performer,
            flusher: Flusher::new()?,
            life: Life::new(!Flag::Transient.is_set(folder), Instant::now()),
            candidates: Candidates::default(),
            waiters: Waiters::default(),
            key,
            capacity,
            env: Vec::new(),
            started_at: now,
            clocks: (now, Instant::now()),
            wake: None,
            returning: None,
            inspect_at: Some(Instant::now()),
            trouble: None,
        };
        resident.configure_performer();
        resident.act(first);
        Ok(resident)
    }

    fn serve(mut self) -> io::Result<End> {
        let mut timeout = Some(Duration::ZERO);
        loop {
            let mut arrivals = self.server.wait(self.wake, timeout)?;
            if let Some((calls, end)) = self.returning.take() {
                self.server.gather(&mut arrivals, calls, end)?;
            }
            for (ticket, successor) in std::mem::take(&mut arrivals.successors) {
                if !self.life.is_draining() && self.candidates.is_newer(&successor, self.folder) {
                    return self.hand_over(ticket, &successor);
                }
                self.server.greet(ticket, &Greeting::HandingOver);
            }
            if self.follow_database(&mut arrivals.hellos) {
                // Clients connect again, and so learn the new store's key.
                self.end(Reason::Signalled);
                return Ok(End::Restart);
            }
            self.turn(arrivals);

            let now = Instant::now();
            if self.inspect_at.take_if(|time| *time <= now).is_some() && !self.inspect()? {
                return Ok(self.abandon());
            }
            let load = Load {
                has_runs: !self.performer.is_idle() || self.engine.has_unrecorded(),
                has_calls: self.server.has_waiting(),
                has_clients: !self.server.is_deserted(),
                has_timers: self.engine.is_shared() || !self.engine.is_empty(),
            };
            let patience = match self.life.next(load, now) {
                Step::GoOn(patience) => patience,
                Step::InterruptRuns(patience) => {
                    self.performer.halt_all(LAST_GRACE);
                    Some(patience)
                }
                Step::End(reason) => return Ok(self.end(reason)),
            };
            let overdue = self.wake.is_some_and(|wake| wake <= clock::now()).then_some(Duration::ZERO);
            timeout = [patience, overdue, self.inspect_at.map(|time| time - now)].into_iter().flatten().min();
        }
    }

    fn turn(&mut self, Arrivals { hellos, mut calls, folder_changed, .. }: Arrivals) {
        let (now, stepped) = self.read_clock();
        let instant = self.clocks.1;
        let news = self.performer.news();
        if news.terminated {
            self.life.drain(Reason::Signalled, instant);
        }
        if news.orphaned || folder_changed {
            self.inspect_at = Some(instant + SETTLE);
        }
        if !hellos.is_empty() || !calls.is_empty() {
            self.life.note_use(instant);
        }
        calls.retain(|call| {
            match call.request.command {
                Command::Shutdown => self.life.drain(Reason::Asked, instant),
                Command::RunDue => self.waiters.add(call.ticket, now + self.engine.skew()),
                _ => return true,
            }
            false
        });
        for (ticket, hello) in hellos {
            let greeting = self.adopt(hello).map_or_else(Greeting::Refused, Greeting::Welcome);
            self.server.greet(ticket, &greeting);
        }

        self.waiters.note_finished(&news.finished);
        let horizon = if self.life.is_resident { Some(NEVER) } else { self.waiters.horizon() };
        let horizon = horizon.filter(|_| !self.life.is_draining());
        let (finished, capacity) = (news.finished, self.capacity);
        let ahead_below = if self.engine.is_shared() { AHEAD.min(capacity / 2) } else { 0 };
        let input = Input { stepped, calls, finished, horizon, capacity, ahead_below, ..Input::at(now) };
        let output = self.engine.tick(input);
        let answered = output.replies.len();
        self.act(output);
        // On a server a transaction costs far more than a row, so those that were just answered get a moment to come back.
        let patience = (RETURN_TRIP * answered as u32).min(instant.elapsed() / 2);
        self.returning = (self.engine.is_shared() && answered > 1).then(|| (answered, Instant::now() + patience));
    }

    /// The time, and how far the clock has been stepped.
    fn read_clock(&mut self) -> (Time, Span) {
        let (then, instant) = std::mem::replace(&mut self.clocks, (clock::now(), Instant::now()));
        let step = self.clocks.0 - then - (self.clocks.1 - instant).as_micros() as Span;
        // The two readings can be a time slice apart.
        (self.clocks.0, if step.abs() > 100 * MILLISECOND { step } else { 0 })
    }

    fn act(&mut self, mut output: Output) {
        if output.is_renewed {
            self.performer.lease.renew(self.clocks.1);
        }
        self.waiters.follow(&mut output, self.performer.is_idle());
        self.performer.start(output.start);
        // Before the replies, so that a cancel which has returned is in force.
        self.performer.withdraw(&output.withdraw);
        self.performer.halt(&output.halt);
        if let Some(flush) = output.flush {
            let is_to_a_change = |reply: &Reply| matches!(reply, Reply::Done | Reply::Found(_) | Reply::Count(_));
            let held = output.replies.extract_if(.., |(_, reply)| is_to_a_change(reply));
            let held: Vec<_> = held.filter_map(|(ticket, reply)| Some((self.server.outlet(ticket)?, reply))).collect();
            // With no timer to hold up, waking another thread would only add to the callers' wait.
            let is_quiet = self.performer.is_idle() && output.wake.is_none_or(|wake| wake > self.clocks.0 + QUIET);
            if is_quiet && flush.is_alone() {
                flusher::reply_after(flush, held);
            } else {
                self.flusher.add(flush, held);
            }
        }
        for (ticket, mut reply) in output.replies {
            if let Reply::Stats(stats) = &mut reply {
                (stats.pid, stats.version, stats.started_at) =
                    (std::process::id(), Version::TEXT.into(), self.started_at + self.engine.skew());
            }
            self.server.reply(ticket, &reply);
        }
        for run in output.gave_up {
            let (id, attempt, error) = (run.timer_id, run.attempt, run.error.unwrap_or_default());
            tracing::warn!("Timer {id:?} in group {:?} failed for good on attempt {attempt}: {error:?}", run.group);
        }
        if self.trouble != output.trouble {
            tracing::warn!("{}", output.trouble.as_deref().unwrap_or("The store works again"));
            self.trouble = output.trouble;
        }
        self.wake = [output.wake, self.engine.tidy(clock::now())].into_iter().flatten().min();
    }

    /// Replaces a lost socket or supervisor. False when the store or the whole folder has gone.
    fn inspect(&mut self) -> io::Result<bool> {
        let has_store = self.engine.is_shared() || store::FILES.iter().all(|name| self.folder.file(name).exists());
        if self.folder.is_removed() || !has_store {
            return Ok(false);
        }
        if !self.folder.file(SOCKET).exists() {
            self.server.listen(self.folder)?;
        }
        if self.supervisor.take_if(|supervisor| Some(*supervisor) != process::parent()).is_some() {
            Launcher::own().launch(&self.folder.reopen()?, Role::Standby, &self.whole_env(), None, None)?;
        }
        self.inspect_at = (!self.server.is_watching()).then(|| Instant::now() + INSPECT_EVERY);
        Ok(true)
    }
}

//! The runtime's main loop: gather what has happened, tick, act on the output.

use super::files::{self, Flag};
use super::flusher::{self, Flusher};
use super::handover::{self, Candidates};
use super::life::{LAST_GRACE, Life, Load, Reason, Step};
use super::performer::Performer;
use super::run_due::Waiters;
use super::server::{Arrivals, Server};
use super::stores::{self, Holding, Switch};
use super::supervisor::End;
use crate::action::Context;
use crate::engine::{Engine, Input, Output};
use crate::protocol::connection::SOCKET;
use crate::protocol::launch::Role;
use crate::protocol::{Command, Greeting, Hello, Launcher, Reply, Version, Welcome};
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
/// About what a caller or a quick run needs of a processor between two ticks.
const RETURN_TRIP: Duration = Duration::from_micros(25);
/// Runs are claimed ahead up to this many, which is enough to last through a transaction.
const AHEAD: usize = 256;
const AHEAD_ON_SERVER: usize = 1024;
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
        let ahead_below = (capacity / 2).min(if self.engine.is_shared() { AHEAD_ON_SERVER } else { AHEAD });
        let input = Input { stepped, calls, finished, horizon, capacity, ahead_below, ..Input::at(now) };
        let output = self.engine.tick(input);
        let released = (output.replies.len() + output.start.len()) as u32;
        self.act(output);
        // On a server a transaction costs far more than a row, so those that were just let go get a moment to come back.
        if self.engine.is_shared() && released > 1 {
            std::thread::sleep((RETURN_TRIP * released).min(instant.elapsed() / 3));
        }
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

    /// Refuses clients whose `scheduler.database` cannot be taken on. True when the runtime must start again with it.
    fn follow_database(&mut self, hellos: &mut Vec<(u64, Hello)>) -> bool {
        let differs = |hello: &Hello, present: &str| hello.settings.database.as_ref().is_some_and(|url| url != present);
        while let Some(index) = hellos.iter().position(|(_, hello)| differs(hello, &self.engine.settings.database)) {
            let settings = self.engine.settings.updated(&hellos[index].1.settings);
            // Another host may have just changed what the store holds.
            self.engine.reconfigure(self.engine.settings.clone());
            self.turn(Arrivals::default());
            let holding = match &self.trouble {
                Some(trouble) => Holding::Unknown(trouble.clone()),
                None if self.engine.is_empty() => Holding::Nothing,
                None => Holding::Timers,
            };
            let switch = stores::switch(self.folder, &self.engine.settings.database, &holding, &settings.database);
            let unsaved = |error| format!("scheduler.database cannot be saved: {error}");
            match switch.and_then(|switch| files::remember(self.folder, &settings).map(|()| switch).map_err(unsaved)) {
                Ok(Switch::Other(_)) => return true,
                Ok(Switch::Same(store)) => {
                    self.engine.reconnect(store);
                    self.engine.settings.database = settings.database;
                    // It is welcomed as any other, whatever a later one asks for.
                    hellos[index].1.settings.database = None;
                }
                Err(refusal) => self.server.greet(hellos.remove(index).0, &Greeting::Refused(refusal)),
            }
        }
        false
    }

    /// Takes on the settings that a client was given explicitly.
    fn adopt(&mut self, hello: Hello) -> Result<Welcome, String> {
        let settings = self.engine.settings.updated(&hello.settings);
        let is_changed = settings != self.engine.settings;
        if is_changed {
            if let Err(error) = files::remember(self.folder, &settings) {
                tracing::warn!("The new settings last only until a restart, since they cannot be saved: {error}");
            }
            self.engine.reconfigure(settings);
        }
        let is_promoted = hello.autostart && !self.life.is_resident;
        if is_promoted {
            self.life.is_resident = true;
            Flag::Transient.set(self.folder, false);
        }
        let env = hello.settings.env.filter(|env| *env != self.env).map(|env| self.env = env);
        if is_changed || is_promoted || env.is_some() {
            self.configure_performer();
        }
        Ok(Welcome { key: self.key, skew: self.engine.skew() })
    }

    fn configure_performer(&self) {
        self.performer.configure(self.engine.settings.max_processes, self.life.is_resident, self.env.clone());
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

    /// What workers and commands get, for a process that takes our place.
    fn whole_env(&self) -> Vec<(BString, BString)> {
        [process::own_env(), self.env.clone()].concat()
    }

    fn abandon(mut self) -> End {
        self.server.hang_up();
        self.performer.halt_all(Duration::ZERO);
        let deadline = Instant::now() + LAST_GRACE;
        while !self.performer.is_idle() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(5));
            self.performer.news();
        }
        self.performer.close();
        if self.folder.is_removed() {
            // Closing would have SQLite remove files by name, which may be a new folder's by now.
            std::mem::forget(self.engine);
            return End::Finished;
        }
        tracing::error!("A file of the store has been removed; starting again with what is left");
        End::Restart
    }

    fn end(mut self, reason: Reason) -> End {
        self.server.stop_listening(self.folder);
        if self.performer.is_idle() {
            files::forget_session(self.folder);
        }
        self.performer.close();
        self.flusher.close();
        self.engine.leave();
        drop(self.engine);
        Flag::Stopped.set(self.folder, reason != Reason::Signalled);
        files::log_end(reason);
        // Left to the exit, which is what callers of `schedule_shutdown()` wait for.
        std::mem::forget(self.server);
        End::Finished
    }

    /// Calls that are under way are sent again by their clients.
    fn hand_over(mut self, ticket: u64, successor: &Launcher) -> io::Result<End> {
        tracing::info!("Handing over to {:?}", successor.extension);
        let output = self.engine.tick(Input { horizon: None, handing_over: true, ..Input::at(clock::now()) });
        self.act(output);
        self.server.stop_listening(self.folder);
        let (owner, env) = (self.engine.owner(), self.whole_env());
        self.flusher.close();
        self.engine.leave();
        let unrecorded = self.engine.into_unrecorded();
        files::forget_host(self.folder);
        files::forget_session(self.folder);
        process::kill_parent(self.supervisor);

        let role = if self.life.is_resident { Role::Resident } else { Role::Transient };
        if let Err(error) = successor.launch(self.folder, role, &env, None, None) {
            tracing::error!("Cannot start it: {error}");
        }
        self.folder.leave_lock()?;
        self.server.greet(ticket, &Greeting::HandingOver);
        self.server.hang_up();

        handover::see_runs_out(self.folder, &mut self.server, &mut self.performer, owner, unrecorded)?;
        self.performer.close();
        Ok(End::Finished)
    }
}

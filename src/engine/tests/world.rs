//! An engine with a clock that the test moves, and a store that the test can make fail.

use crate::engine::{Call, Engine, Input};
use crate::protocol::{Change, Command, Counts, GroupChange, HistoryFilter, Reply, Request, Settings};
use crate::store::{self, Cell, Database, Row, Store, Write};
use crate::timer::*;
use std::cell::RefCell;
use std::rc::Rc;

/// 2027-01-01 00:00 UTC.
pub const START: Time = 1_798_761_600 * SECOND;
pub const FAILED: Verdict = Verdict::Failed { retry_after: 0 };

pub fn spec(id: &str, plan: Plan) -> Spec {
    let (group, action) = (DEFAULT_GROUP.into(), request("a.test", id).into());
    Spec { id: id.into(), group, action, plan, retry: None, timeout: None, lock: None }
}

pub fn request(host: &str, path: &str) -> Action {
    let url = format!("http://{host}/{path}");
    Action::Http(Http { url, host: format!("{host}:80"), method: None, headers: Vec::new(), body: None })
}

pub fn after(id: &str, delay: Span) -> Spec {
    spec(id, Plan::At(START + delay))
}

pub fn every(interval: Span) -> Repeat {
    Repeat::new(Cadence::Every(interval))
}

pub fn cron(expression: &str) -> Repeat {
    let cron = Cron::parse(expression, Zone::Named("UTC".into())).unwrap();
    Repeat::new(Cadence::Cron { cron, implicit_zone: false })
}

pub fn recurring(id: &str, repeat: Repeat) -> Spec {
    spec(id, Plan::Repeat(Box::new(repeat)))
}

pub fn in_group(group: &str, spec: Spec) -> Spec {
    Spec { group: group.into(), ..spec }
}

pub fn put(spec: Spec) -> Change {
    Change::Put { spec, replace: true }
}

#[derive(Default)]
pub struct Faults {
    /// How many more commits fail.
    pub commits: usize,
    /// Whether they are stored all the same.
    pub unsure: bool,
    pub operations: usize,
}

struct Faulty(Box<dyn Database>, Rc<RefCell<Faults>>);

impl Database for Faulty {
    fn begin(&mut self, now: Time) -> store::Result<()> {
        self.0.begin(now)
    }

    fn write(&mut self, write: Write) -> store::Result<()> {
        self.1.borrow_mut().operations += 1;
        self.0.write(write)
    }

    fn query(&mut self, sql: &str, parameters: &[Cell]) -> store::Result<Vec<Row>> {
        let rows = self.0.query(sql, parameters)?;
        self.1.borrow_mut().operations += 1 + rows.len();
        Ok(rows)
    }

    fn commit(&mut self, flush: bool) -> store::Result<Option<store::Flush>> {
        let mut faults = self.1.borrow_mut();
        if faults.commits == 0 {
            return self.0.commit(flush);
        }
        faults.commits -= 1;
        if faults.unsure {
            self.0.commit(flush)?;
        }
        self.0.query("SELECT failure", &[]).map(|_| None)
    }

    fn rollback(&mut self) {
        self.0.rollback();
    }
}

pub struct World {
    pub engine: Engine,
    pub now: Time,
    pub faults: Rc<RefCell<Faults>>,
    /// Every start, in order.
    pub started: Vec<Job>,
    pub running: Vec<Job>,
    pub halted: Vec<RunKey>,
    pub gave_up: Vec<Run>,
    /// Ends each run as soon as it starts.
    pub answer: Option<Verdict>,
    pub caller: Option<RunKey>,
    pub wake: Option<Time>,
    pub ahead_below: usize,
    pub replies: Vec<Reply>,
    calls: u64,
}

impl World {
    pub fn new() -> Self {
        let faults = Rc::new(RefCell::default());
        let store = Store::in_memory().unwrap().wrapped(|database| Box::new(Faulty(database, faults.clone())));
        let engine = Engine::new(store, Settings::default());
        let (started, running, halted, gave_up, replies) = Default::default();
        let (answer, caller, wake, ahead_below, calls) = Default::default();
        Self {
            engine,
            now: START,
            faults,
            started,
            running,
            halted,
            gave_up,
            answer,
            caller,
            wake,
            ahead_below,
            replies,
            calls,
        }
    }

    pub fn answering(verdict: Verdict) -> Self {
        Self { answer: Some(verdict), ..Self::new() }
    }

    pub fn tick(&mut self, input: Input) {
        let output = self.engine.tick(Input { ahead_below: self.ahead_below, ..input });
        self.replies.extend(output.replies.into_iter().map(|(_, reply)| reply));
        self.started.extend(output.start.iter().cloned());
        self.running.extend(output.start);
        self.halted.extend(output.halt);
        self.gave_up.extend(output.gave_up);
        self.wake = output.wake;
    }

    /// Ticks until there is nothing more to do at this instant.
    pub fn settle(&mut self) {
        for _ in 0..100_000 {
            let answered = self.answer.map(|verdict| (verdict, std::mem::take(&mut self.running)));
            let endings =
                answered.iter().flat_map(|(verdict, jobs)| jobs.iter().map(|job| (job.run.key, Ending::new(*verdict))));
            let finished: Vec<_> = endings.collect();
            if finished.is_empty() && self.wake.is_none_or(|wake| wake > self.now) {
                return;
            }
            self.tick(Input { finished, ..Input::at(self.now) });
        }
        panic!("the engine never comes to rest");
    }

    /// Ticks only when the engine has asked to be woken.
    pub fn advance(&mut self, by: Span) {
        let end = self.now + by;
        while let Some(wake) = self.wake.filter(|wake| *wake <= end) {
            self.now = wake.max(self.now);
            self.settle();
        }
        self.now = end;
    }

    pub fn step_clock(&mut self, stepped: Span) {
        self.now += stepped;
        self.tick(Input { stepped, ..Input::at(self.now) });
        self.settle();
    }

    /// A crash, and a new runtime after `downtime`.
    pub fn restart(&mut self, downtime: Span) {
        let store = std::mem::replace(&mut self.engine.store, Store::in_memory().unwrap());
        self.engine = Engine::new(store, self.engine.settings.clone());
        self.running.clear();
        (self.now, self.wake) = (self.now + downtime, Some(Time::MIN));
        self.settle();
    }

    pub fn finish(&mut self, id: &str, verdict: Verdict) {
        let key = self.key(id);
        self.finish_key(key, verdict);
    }

    pub fn finish_key(&mut self, key: RunKey, verdict: Verdict) {
        self.running.retain(|job| job.run.key != key);
        self.tick(Input { finished: vec![(key, Ending::new(verdict))], ..Input::at(self.now) });
        self.settle();
    }

    pub fn key(&self, id: &str) -> RunKey {
        self.running.iter().find(|job| job.run.timer_id == id).unwrap_or_else(|| panic!("{id} is not running")).run.key
    }

    /// One tick, whose reply may come later.
    pub fn send(&mut self, command: Command, resent: bool) {
        self.calls += u64::from(!resent);
        let request = Request { number: self.calls, resent, flush: true, caller: self.caller, command };
        self.tick(Input { calls: vec![Call { ticket: 0, client: 1, request }], ..Input::at(self.now) });
    }

    pub fn reply(&mut self) -> Reply {
        self.settle();
        self.replies.pop().expect("the call has been answered")
    }

    pub fn call(&mut self, command: Command) -> Reply {
        self.send(command, false);
        self.reply()
    }

    pub fn put(&mut self, spec: Spec) {
        assert!(matches!(self.call(Command::Change(put(spec))), Reply::Found(_)));
    }

    pub fn put_all(&mut self, specs: impl Iterator<Item = Spec>) {
        assert_eq!(self.call(Command::Batch { changes: specs.map(put).collect(), sync: Vec::new() }), Reply::Done);
    }

    pub fn cancel(&mut self, id: &str) -> bool {
        self.control(|id| Command::Change(Change::Cancel(id)), id)
    }

    pub fn control(&mut self, command: fn(Name) -> Command, id: &str) -> bool {
        self.call(command(id.into())) == Reply::Found(true)
    }

    pub fn change_group(&mut self, name: &str, change: GroupChange) {
        assert_eq!(self.call(Command::ChangeGroup(name.into(), change)), Reply::Done);
    }

    pub fn get(&mut self, id: &str) -> Option<Snapshot> {
        let Reply::Timer(timer) = self.call(Command::Get(id.into())) else { panic!("no timer came back") };
        timer.map(|timer| *timer)
    }

    pub fn list(&mut self, group: Option<&str>, state: Option<State>) -> Vec<Snapshot> {
        let (mut timers, mut after) = (Vec::new(), None);
        loop {
            let list = Command::List { group: group.map(Name::from), state, after, limit: 5 };
            let Reply::Page(page) = self.call(list) else { panic!("no page came back") };
            timers.extend(page.timers);
            after = page.more;
            if after.is_none() {
                return timers;
            }
        }
    }

    pub fn counts(&mut self) -> Counts {
        let Reply::Stats(stats) = self.call(Command::Stats) else { panic!("no stats came back") };
        stats.counts
    }

    /// Oldest first.
    pub fn history(&mut self, id: Option<&str>) -> Vec<Run> {
        let filter = HistoryFilter { id: id.map(Name::from), ..HistoryFilter::default() };
        let Reply::Runs { runs, .. } = self.call(Command::History { filter, before: None, limit: 256 }) else {
            panic!("no history came back")
        };
        runs.into_iter().rev().collect()
    }

    pub fn outcomes(&mut self, id: &str) -> Vec<Outcome> {
        self.history(Some(id)).into_iter().filter_map(|run| run.outcome).collect()
    }

    pub fn started_ids(&self) -> Vec<String> {
        self.started.iter().map(|job| job.run.timer_id.to_string()).collect()
    }

    /// When each run started, in `unit`s from the start.
    pub fn start_times(&self, unit: Span) -> Vec<i64> {
        self.started.iter().map(|job| (job.run.started_at - START) / unit).collect()
    }

    /// How many are stored.
    pub fn notes(&mut self) -> usize {
        self.engine.store.database().query("SELECT 1 FROM notes", &[]).unwrap().len()
    }

    /// How many rows `work` reads and writes.
    pub fn cost(&mut self, work: impl FnOnce(&mut Self)) -> usize {
        let before = self.faults.borrow().operations;
        work(self);
        self.faults.borrow().operations - before
    }
}

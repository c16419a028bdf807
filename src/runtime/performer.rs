//! The thread that performs actions and hears signals, as the engine's thread sees it.

use super::crew::{self, Order};
use super::lease::Lease;
use super::supervisor::ORPHANED;
use crate::action::{Context, Control, GRACE, note_sigterm};
use crate::timer::{Ending, Job, RunKey};
use bstr::BString;
use foldhash::HashMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::mpsc::{self, UnboundedSender};
use tokio::task::LocalSet;

#[derive(Default)]
pub struct News {
    pub finished: Vec<(RunKey, Ending)>,
    pub terminated: bool,
    pub orphaned: bool,
}

struct Mailbox {
    news: Mutex<Option<News>>,
    waker: mio::Waker,
}

impl Mailbox {
    fn lock(&self) -> MutexGuard<'_, Option<News>> {
        self.news.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn post(&self, add: impl FnOnce(&mut News)) {
        let mut news = self.lock();
        let is_first = news.is_none();
        add(news.get_or_insert_default());
        drop(news);
        if is_first {
            self.waker.wake().expect("an eventfd that we hold can be written");
        }
    }
}

pub struct Performer {
    pub lease: Lease,
    orders: UnboundedSender<Order>,
    mailbox: Arc<Mailbox>,
    controls: HashMap<RunKey, Arc<Control>>,
    thread: JoinHandle<()>,
}

impl Performer {
    /// `waker` is woken when there is news.
    pub fn new(context: Context, waker: mio::Waker) -> io::Result<Self> {
        let tokio = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let mailbox = Arc::new(Mailbox { news: Mutex::default(), waker });
        let local_mailbox = mailbox.clone();
        let entered = tokio.enter();
        let (mut term, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
        let mut orphaned = signal(SignalKind::from_raw(ORPHANED.as_raw()))?;
        drop(entered);

        let signals = mailbox.clone();
        tokio.spawn(async move {
            loop {
                tokio::select! {
                    _ = term.recv() => {
                        // In this order, or a run that the signal has ended would be repeated at once.
                        signals.post(|news| news.terminated = true);
                        note_sigterm();
                    }
                    _ = interrupt.recv() => signals.post(|news| news.terminated = true),
                    _ = orphaned.recv() => signals.post(|news| news.orphaned = true),
                }
            }
        });
        // The engine's limits bound this queue.
        let (orders, received) = mpsc::unbounded_channel();
        let lease = Lease::default();
        let local_lease = lease.clone();
        let work = move || {
            let report = move |finished: &mut Vec<_>| local_mailbox.post(|news| news.finished.append(finished));
            LocalSet::new().block_on(&tokio, crew::work(received, context, local_lease, report));
            // A name lookup may be stuck on one of its threads.
            tokio.shutdown_background();
        };
        let thread = std::thread::Builder::new().name("actions".into()).spawn(work)?;
        Ok(Self { lease, orders, mailbox, controls: HashMap::default(), thread })
    }

    pub fn configure(&self, max_processes: u64, autostart: bool, env: Vec<(BString, BString)>) {
        self.order(Order::Configure { max_processes, autostart, env });
    }

    pub fn start(&mut self, jobs: Vec<Job>) {
        if !jobs.is_empty() {
            let controlled = |job: Job| {
                let control = self.controls.entry(job.run.key).or_default().clone();
                (job, control)
            };
            let jobs = jobs.into_iter().map(controlled).collect();
            self.order(Order::Perform(jobs));
        }
    }

    pub fn halt(&self, keys: &[RunKey]) {
        keys.iter().filter_map(|key| self.controls.get(key)).for_each(|control| control.halt(GRACE));
    }

    pub fn withdraw(&self, keys: &[RunKey]) {
        keys.iter().filter_map(|key| self.controls.get(key)).for_each(|control| control.withdraw());
    }

    pub fn halt_all(&self, grace: Duration) {
        self.controls.values().for_each(|control| control.halt(grace));
    }

    pub fn is_idle(&self) -> bool {
        self.controls.is_empty()
    }

    pub fn news(&mut self) -> News {
        let news = self.mailbox.lock().take().unwrap_or_default();
        for (key, _) in &news.finished {
            self.controls.remove(key);
        }
        news
    }

    /// Ends idle workers, and abandons any runs that are left.
    pub fn close(self) {
        drop(self.orders);
        let _ = self.thread.join();
    }

    fn order(&self, order: Order) {
        assert!(self.orders.send(order).is_ok(), "the thread that performs actions has ended");
    }
}

//! What the thread that performs actions does: begins runs as they get their slots, and reports how they end.

use super::lease::Lease;
use super::slots::{Slots, Turn, pool_of};
use crate::action::{Actions, Context, Control};
use crate::sys::clock;
use crate::timer::{Ending, Job, RunKey, Slot, Time, Verdict};
use bstr::BString;
use futures_util::FutureExt;
use std::cell::RefCell;
use std::panic::AssertUnwindSafe;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::spawn_local;
use tokio::time::MissedTickBehavior;

/// While runs wait for slots, endings are gathered for this long, so that one transaction records many.
const GATHER: Duration = Duration::from_millis(1);

pub enum Order {
    Perform(Vec<(Job, Arc<Control>)>),
    Configure { max_processes: u64, autostart: bool, env: Vec<(BString, BString)> },
}

struct Task {
    job: Job,
    control: Arc<Control>,
    received: Time,
}

struct Crew<Report> {
    actions: Actions,
    lease: Lease,
    slots: RefCell<Slots<Task>>,
    /// Endings that are not reported yet.
    finished: RefCell<Vec<(RunKey, Ending)>>,
    report: Report,
}

/// `report` takes the endings out of the list that it is given.
pub async fn work(
    mut orders: UnboundedReceiver<Order>,
    context: Context,
    lease: Lease,
    report: impl Fn(&mut Vec<(RunKey, Ending)>) + 'static,
) {
    let (slots, finished) = (Slots::new().into(), RefCell::default());
    let crew = Rc::new(Crew { actions: Actions::new(context), lease, slots, finished, report });
    let (mut pulse, mut has_line) = (tokio::time::interval(GATHER), false);
    pulse.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            biased;
            _ = pulse.tick(), if has_line => {
                has_line = crew.with_slots(|slots, turns| slots.expire(clock::now(), turns));
                crew.report_beyond(0);
            }
            order = orders.recv() => match order {
                None => break,
                Some(Order::Configure { max_processes, autostart, env }) => {
                    crew.actions.configure(max_processes, autostart, env);
                }
                Some(Order::Perform(jobs)) => {
                    has_line |= jobs.iter().any(|(job, _)| matches!(job.slot, Slot::Awaited { .. }));
                    crew.admit(jobs);
                }
            },
        }
    }
    crew.actions.close().await;
}

impl<Report: Fn(&mut Vec<(RunKey, Ending)>) + 'static> Crew<Report> {
    fn admit(self: &Rc<Self>, jobs: Vec<(Job, Arc<Control>)>) {
        let received = clock::now();
        self.with_slots(|slots, turns| {
            for (job, control) in jobs {
                let (action, slot) = (job.action.clone(), job.slot);
                slots.admit(pool_of(&action), slot, Task { job, control, received }, received, turns);
            }
        });
    }

    /// Acts on the turns that `change` gives out.
    fn with_slots<T>(self: &Rc<Self>, change: impl FnOnce(&mut Slots<Task>, &mut Vec<Turn<Task>>) -> T) -> T {
        let mut turns = Vec::new();
        let result = change(&mut self.slots.borrow_mut(), &mut turns);
        for turn in turns {
            match turn {
                Turn::Begin(task) => drop(spawn_local(self.clone().perform(task))),
                Turn::HandBack(Task { job, .. }) => {
                    self.finished.borrow_mut().push((job.run.key, Ending::new(Verdict::HandedBack)));
                }
            }
        }
        result
    }

    /// The run ends even if its action panics.
    async fn perform(self: Rc<Self>, mut task: Task) {
        let Task { job, control, received } = &mut task;
        let began = clock::now();
        let waited = if matches!(job.slot, Slot::Awaited { .. }) { (began - *received).max(0) } else { 0 };
        job.run.started_at += waited;
        let run = AssertUnwindSafe(self.lease.guard(control, self.actions.perform(job, control)));
        let ending = run.catch_unwind().await.unwrap_or_else(|_| {
            Ending::with_error(Verdict::Failed { retry_after: 0 }, "A fault in the scheduler; see its log")
        });
        let now = clock::now();
        self.finished.borrow_mut().push((job.run.key, Ending { waited, took: now - began, ..ending }));
        let waiting = self.with_slots(|slots, turns| slots.release(pool_of(&job.action), job.slot, now, turns));
        self.report_beyond(waiting);
    }

    fn report_beyond(&self, count: usize) {
        let mut finished = self.finished.borrow_mut();
        if finished.len() > count {
            (self.report)(&mut finished);
        }
    }
}

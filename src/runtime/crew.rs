//! What the thread that performs actions does: begins runs as they get their slots, and reports how they end.

use super::lease::Lease;
use super::slots::{Slots, Turn, pool_of};
use crate::action::{Actions, Context, Control};
use crate::sys::clock;
use crate::timer::{Ending, Job, RunKey, Slot, Time, Verdict};
use bstr::BString;
use futures_util::FutureExt;
use std::panic::AssertUnwindSafe;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::JoinSet;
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

/// `report` takes the endings out of the list that it is given.
pub async fn work(
    mut orders: UnboundedReceiver<Order>,
    context: Context,
    lease: Lease,
    report: impl Fn(&mut Vec<(RunKey, Ending)>),
) {
    let actions = Rc::new(Actions::new(context));
    let (mut slots, mut running) = (Slots::new(), JoinSet::new());
    let (mut turns, mut finished, mut has_line) = (Vec::new(), Vec::new(), false);
    let mut pulse = tokio::time::interval(GATHER);
    pulse.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let mut must_report = false;
        tokio::select! {
            biased;
            _ = pulse.tick(), if has_line => (has_line, must_report) = (slots.expire(clock::now(), &mut turns), true),
            order = orders.recv() => match order {
                None => break,
                Some(Order::Configure { max_processes, autostart, env }) => {
                    actions.configure(max_processes, autostart, env);
                }
                Some(Order::Perform(jobs)) => {
                    let received = clock::now();
                    for (job, control) in jobs {
                        let (action, slot) = (job.action.clone(), job.slot);
                        has_line |= matches!(slot, Slot::Awaited { .. });
                        slots.admit(pool_of(&action), slot, Task { job, control, received }, received, &mut turns);
                    }
                }
            },
            Some(Ok(ended)) = running.join_next() => {
                let (Job { run, action, slot }, ending) = ended;
                finished.push((run.key, ending));
                must_report = slots.release(pool_of(&action), slot, clock::now(), &mut turns) < finished.len();
            }
        }
        for turn in turns.drain(..) {
            match turn {
                Turn::Begin(task) => drop(running.spawn_local(perform(task, actions.clone(), lease.clone()))),
                Turn::HandBack(task) => finished.push((task.job.run.key, Ending::new(Verdict::HandedBack))),
            }
        }
        if must_report && !finished.is_empty() {
            report(&mut finished);
        }
    }
    actions.close().await;
}

/// The run ends even if its action panics.
async fn perform(Task { mut job, control, received }: Task, actions: Rc<Actions>, lease: Lease) -> (Job, Ending) {
    let began = clock::now();
    let waited = if matches!(job.slot, Slot::Awaited { .. }) { (began - received).max(0) } else { 0 };
    job.run.started_at += waited;
    let ending = AssertUnwindSafe(lease.guard(&control, actions.perform(&job, &control))).catch_unwind().await;
    let panicked = |_| Ending::with_error(Verdict::Failed { retry_after: 0 }, "A fault in the scheduler; see its log");
    (job, Ending { waited, took: clock::now() - began, ..ending.unwrap_or_else(panicked) })
}

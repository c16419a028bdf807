//! Random histories, checked after each step against a small model of what the promises allow and require.

use super::world::*;
use crate::protocol::{Change, Command, Counts, GroupChange, Settings};
use crate::timer::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::collections::{HashMap, HashSet};

const PER_HOST: usize = 3;
const RETRY: Retry = Retry { attempts: Some(3), delay: 5 * SECOND, factor: 1.0, max_delay: 5 * SECOND };

#[derive(Clone, Debug)]
struct Shape {
    group: u8,
    host: u8,
    lock: Option<u8>,
    /// The delay, or the interval, in seconds.
    seconds: i64,
    repeat: Option<(Overlap, Missed)>,
}

#[derive(Clone, Debug)]
enum Step {
    Schedule(u8, Shape),
    Cancel(u8),
    Pause(u8, bool),
    Trigger(u8),
    Stop(u8),
    PauseGroup(u8, bool),
    Limit(u8, Option<u64>),
    Clear(u8),
    Finish(usize, bool),
    Wait(i64),
    SetClock(i64),
    Restart(i64),
}

fn step() -> impl Strategy<Value = Step> {
    use prop::{option::weighted, sample::select};
    let (id, group) = (0..12u8, 0..3u8);
    let overlap = select(vec![Overlap::Skip, Overlap::Wait, Overlap::Allow]);
    let repeat = weighted(0.3, (overlap, select(vec![Missed::RunOnce, Missed::RunAll, Missed::Skip])));
    let shape = (group.clone(), 0..2u8, weighted(0.4, 0..2u8), 0..12i64, repeat);
    let shape = shape.prop_map(|(group, host, lock, seconds, repeat)| Shape { group, host, lock, seconds, repeat });
    prop_oneof![
        8 => (id.clone(), shape).prop_map(|(id, shape)| Step::Schedule(id, shape)),
        2 => id.clone().prop_map(Step::Cancel),
        2 => (id.clone(), any::<bool>()).prop_map(|(id, on)| Step::Pause(id, on)),
        1 => id.clone().prop_map(Step::Trigger),
        1 => id.prop_map(Step::Stop),
        2 => (group.clone(), prop::bool::weighted(0.3)).prop_map(|(group, on)| Step::PauseGroup(group, on)),
        1 => (group.clone(), weighted(0.7, 1..5u64)).prop_map(|(group, limit)| Step::Limit(group, limit)),
        1 => group.prop_map(Step::Clear),
        10 => (any::<usize>(), any::<bool>()).prop_map(|(run, success)| Step::Finish(run, success)),
        6 => (1..8i64).prop_map(Step::Wait),
        1 => (-90..90i64).prop_map(Step::SetClock),
        1 => (0..90i64).prop_map(Step::Restart),
    ]
}

#[derive(Clone)]
struct Expected {
    shape: Shape,
    /// Unique to this declaration.
    action: Action,
    /// When a one-off timer's next attempt is due; `None` while it runs, and once it has failed.
    due: Option<Time>,
    paused: bool,
    triggered: bool,
    failures: u64,
    interruptions: u8,
}

#[derive(Default)]
struct Model {
    timers: HashMap<Name, Expected>,
    paused_groups: HashSet<u8>,
    limits: HashMap<u8, u64>,
    /// With their timer's id and shape, and whether they take a slot of the host.
    running: HashMap<RunKey, (Job, Shape, bool)>,
    stopped: HashSet<RunKey>,
    succeeded: HashSet<RunId>,
    declarations: u64,
}

impl Model {
    fn apply(&mut self, world: &mut World, step: Step) {
        let name = |number: u8| Name::from(number.to_string());
        match step {
            Step::Schedule(id, shape) => self.schedule(world, name(id), shape),
            Step::Cancel(id) => {
                let existed = self.timers.remove(&name(id)).is_some();
                assert_eq!(
                    world.call(Command::Change(Change::Cancel(name(id)))),
                    crate::protocol::Reply::Found(existed)
                );
            }
            Step::Pause(id, on) => {
                if let Some(timer) = self.timers.get_mut(&name(id)).filter(|timer| timer.paused != on) {
                    (timer.paused, timer.triggered) = (on, false);
                }
                world.call(if on { Command::Pause(name(id)) } else { Command::Resume(name(id)) });
            }
            Step::Trigger(id) => {
                let is_running = self.is_running(&name(id));
                if let Some(timer) =
                    self.timers.get_mut(&name(id)).filter(|timer| timer.shape.repeat.is_some() || !is_running)
                {
                    if timer.due.is_none() {
                        (timer.failures, timer.interruptions) = (0, 0);
                    }
                    (timer.triggered, timer.due) = (true, Some(timer.due.map_or(world.now, |due| due.min(world.now))));
                }
                world.call(Command::Trigger(name(id)));
            }
            Step::Stop(id) => {
                self.stop(|job| job.run.timer_id == name(id));
                world.call(Command::Stop(name(id)));
            }
            Step::PauseGroup(group, on) => {
                _ = if on { self.paused_groups.insert(group) } else { self.paused_groups.remove(&group) };
                world
                    .call(Command::ChangeGroup(name(group), if on { GroupChange::Pause } else { GroupChange::Resume }));
            }
            Step::Limit(group, concurrency) => {
                _ = if let Some(limit) = concurrency {
                    self.limits.insert(group, limit)
                } else {
                    self.limits.remove(&group)
                };
                world.call(Command::ChangeGroup(name(group), GroupChange::Limit { concurrency, per_second: None }));
            }
            Step::Clear(group) => {
                self.timers.retain(|_, timer| timer.shape.group != group);
                self.stop(|job| job.run.group == name(group));
                world.call(Command::Clear(name(group)));
            }
            Step::Finish(run, success) if !world.running.is_empty() => {
                let key = world.running[run % world.running.len()].run.key;
                self.end(key, Some(success), world.now);
                world.finish_key(key, if success { Verdict::Succeeded } else { FAILED });
            }
            Step::Finish(..) => {}
            Step::Wait(seconds) => world.advance(seconds * SECOND),
            Step::SetClock(seconds) => world.step_clock(seconds * SECOND),
            Step::Restart(seconds) => {
                for job in &world.running {
                    self.end(job.run.key, None, world.now + seconds * SECOND);
                }
                world.restart(seconds * SECOND);
            }
        }
    }

    fn schedule(&mut self, world: &mut World, id: Name, shape: Shape) {
        self.declarations += 1;
        let action = request(&format!("host{}", shape.host), &self.declarations.to_string());
        let due = world.now + shape.seconds * SECOND;
        let plan = shape.repeat.map_or(Plan::At(due), |(overlap, missed)| {
            Plan::Repeat(Box::new(Repeat { overlap, missed, ..every((shape.seconds + 3) * SECOND) }))
        });
        let (group, lock) = (shape.group.to_string().into(), shape.lock.map(|lock| lock.to_string().into()));
        let (retry, timeout) = (Some(RETRY), Some(0));
        let spec = Spec { id: id.clone(), group, action: action.clone().into(), plan, retry, timeout, lock };
        let paused = self.timers.get(&id).is_some_and(|old| old.paused);
        let timer = Expected { shape, action, due: Some(due), paused, triggered: false, failures: 0, interruptions: 0 };
        self.timers.insert(id, timer);
        world.put(spec);
    }

    fn stop(&mut self, test: impl Fn(&Job) -> bool) {
        self.stopped.extend(self.running.iter().filter(|(_, (job, ..))| test(job)).map(|(key, _)| *key));
    }

    /// `success` is `None` for an interruption.
    fn end(&mut self, key: RunKey, success: Option<bool>, now: Time) {
        let (job, ..) = self.running.remove(&key).unwrap();
        let id = &job.run.timer_id;
        assert!(success != Some(true) || self.succeeded.insert(job.run.id), "a run succeeded twice");
        let is_its_own = |timer: &&mut Expected| timer.action == *job.action && timer.shape.repeat.is_none();
        let Some(timer) = self.timers.get_mut(id).filter(is_its_own) else { return };
        if success == Some(true) || self.stopped.contains(&key) {
            self.timers.remove(id);
        } else if success.is_none() {
            timer.interruptions += 1;
            timer.due = (timer.interruptions < 3).then_some(job.run.due_at.min(now));
        } else {
            (timer.failures, timer.interruptions, timer.triggered) = (timer.failures + 1, 0, false);
            timer.due = (timer.failures < 3).then_some(now + RETRY.delay);
        }
    }

    fn is_running(&self, id: &Name) -> bool {
        self.running.values().any(|(job, ..)| self.timers.get(id).is_some_and(|timer| timer.action == *job.action))
    }

    /// What keeps this timer from starting, if anything does.
    fn obstacle(&self, id: &Name, timer: &Expected) -> Option<&'static str> {
        let Shape { group, host, lock, repeat, .. } = timer.shape;
        let count = |test: &dyn Fn(&Job, &Shape, bool) -> bool| {
            self.running.values().filter(|(job, shape, slot)| test(job, shape, *slot)).count()
        };
        let overlaps = matches!(repeat, Some((Overlap::Allow, _)));
        let limit = self.limits.get(&group).map(|limit| *limit as usize);
        let obstacles = [
            ("its pause", timer.paused && !timer.triggered),
            ("its group's pause", self.paused_groups.contains(&group)),
            (
                "its last run",
                count(&|job, _, _| job.run.timer_id == *id && !(overlaps && *job.action == timer.action)) > 0,
            ),
            ("its lock", lock.is_some() && count(&|_, shape, _| shape.lock == lock) > 0),
            ("its group's limit", limit.is_some_and(|limit| count(&|_, shape, _| shape.group == group) >= limit)),
            ("its host's limit", limit.is_none() && count(&|_, shape, slot| slot && shape.host == host) >= PER_HOST),
        ];
        obstacles.into_iter().find(|(_, applies)| *applies).map(|(name, _)| name)
    }

    fn check_start(&mut self, job: Job) {
        let id = &job.run.timer_id;
        let timer = self.timers.get(id).expect("a timer started after it was cancelled or done");
        assert_eq!(timer.action, *job.action, "a timer started after it was replaced");
        assert_eq!(self.obstacle(id, timer), None, "{id} started in spite of this");
        let due = if timer.shape.repeat.is_some() { Some(job.run.due_at) } else { timer.due };
        assert!(due.is_some_and(|due| due <= job.run.started_at), "{id} started early");
        let shape = timer.shape.clone();
        self.timers.get_mut(id).unwrap().due = None;
        self.running.insert(job.run.key, (job.clone(), shape.clone(), !self.limits.contains_key(&shape.group)));
    }

    fn check_rest(&self, world: &mut World) {
        let listed = world.list(None, None);
        let ids: HashSet<&Name> = listed.iter().map(|timer| &timer.spec.id).collect();
        assert_eq!(
            (ids, listed.len()),
            (self.timers.keys().collect(), self.timers.len()),
            "a timer is lost or left over"
        );
        for snapshot in &listed {
            let (id, timer) = (&snapshot.spec.id, &self.timers[&snapshot.spec.id]);
            let due = if timer.shape.repeat.is_some() { snapshot.next_at } else { timer.due };
            assert!(timer.shape.repeat.is_none() || due.is_some(), "{id} has no next time");
            let may_wait = due.is_none_or(|due| due > world.now) || self.is_running(id);
            // The model does not follow whether a recurring timer's trigger has been used.
            let is_paused = timer.paused && timer.shape.repeat.is_some();
            assert!(may_wait || is_paused || self.obstacle(id, timer).is_some(), "{id} is due and free, but waits");
        }
        let [waiting, _, paused, failed] = State::ALL.map(|state| {
            let expected: Vec<_> = listed.iter().filter(|timer| timer.state == state).cloned().collect();
            assert_eq!(world.list(None, Some(state)), expected);
            expected.len() as u64
        });
        assert_eq!(world.counts(), Counts { waiting, running: self.running.len() as u64, paused, failed });
        assert!(
            world.running.iter().all(|job| world.halted.contains(&job.run.key) == self.stopped.contains(&job.run.key))
        );
    }
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_history_breaks_a_promise(steps in prop::collection::vec(step(), 1..250)) {
        let (mut world, mut model) = (World::new(), Model::default());
        world.engine.reconfigure(Settings { max_per_host: PER_HOST as u64, ..Settings::default() });
        for step in steps {
            model.apply(&mut world, step);
            std::mem::take(&mut world.started).into_iter().for_each(|job| model.check_start(job));
            model.check_rest(&mut world);
            assert!(world.started.is_empty(), "something started only because a call woke the engine");
        }
    }
}

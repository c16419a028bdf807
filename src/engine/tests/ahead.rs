use super::world::*;
use crate::engine::Input;
use crate::protocol::{Change, Command, GroupChange, Reply, Sync};
use crate::timer::*;

fn is_ahead(job: &Job) -> bool {
    matches!(job.slot, Slot::Awaited { .. })
}

fn endings(world: &mut World, verdict: impl Fn(&Job) -> Verdict) -> Vec<(RunKey, Ending)> {
    let ending =
        |job: Job| (job.run.key, Ending { took: world.now - job.run.started_at, ..Ending::new(verdict(&job)) });
    world.running.drain(..).map(ending).collect()
}

fn end_all(world: &mut World, verdict: impl Fn(&Job) -> Verdict) {
    let finished = endings(world, verdict);
    world.tick(Input { finished, ..Input::at(world.now) });
    world.settle();
}

/// Its first 16 runs have ended after `took`.
fn backlog(took: Span, make: impl Fn(&str) -> Spec) -> World {
    let mut world = World::new();
    world.ahead_below = 1024;
    world.put_all((0..3000).map(|n| make(&format!("t{n}"))));
    world.advance(took);
    end_all(&mut world, |_| Verdict::Succeeded);
    world
}

fn quick_backlog() -> World {
    backlog(MILLISECOND, |id| after(id, 0))
}

#[test]
fn only_a_quick_target_has_runs_claimed_ahead_and_only_up_to_the_bound() {
    assert_eq!(backlog(SECOND, |id| after(id, 0)).running.len(), 16);
    let mut world = quick_backlog();
    assert_eq!(world.running.iter().map(is_ahead).collect::<Vec<_>>(), [[false; 16], [true; 16]].concat());
    world.ahead_below = 200;
    let sizes = [(); 3].map(|()| (end_all(&mut world, |_| Verdict::Succeeded), world.running.len()).1);
    assert_eq!(sizes, [64, 100, 100]);
    let sizes =
        [(); 3].map(|()| (world.finish_key(world.running[0].run.key, Verdict::Succeeded), world.running.len()).1);
    assert_eq!(sizes, [199, 200, 200]);
}

#[test]
fn claims_ahead_leave_other_hosts_on_time() {
    let mut world = quick_backlog();
    world.put(Spec { action: request("b.test", "").into(), ..after("other", 2 * MILLISECOND) });
    (0..4).for_each(|_| end_all(&mut world, |_| Verdict::Succeeded));
    let finished = endings(&mut world, |_| Verdict::Succeeded);
    world.tick(Input { finished, ..Input::at(START + 2 * MILLISECOND) });
    assert!(world.running.len() > 250 && world.running.iter().any(|job| job.run.timer_id == "other"));
}

#[test]
fn a_group_with_a_rate_has_none_claimed_ahead() {
    let mut world = quick_backlog();
    world.change_group("paced", GroupChange::Limit { concurrency: None, per_second: Some(1e6) });
    world.put_all((0..100).map(|n| in_group("paced", after(&format!("p{n}"), -SECOND))));
    (0..20).for_each(|_| end_all(&mut world, |_| Verdict::Succeeded));
    let paced: Vec<&Job> = world.started.iter().filter(|job| job.run.group == "paced").collect();
    assert!(paced.len() == 100 && !paced.into_iter().any(is_ahead));
}

#[test]
fn a_run_that_is_handed_back_starts_next_as_the_same_attempt_and_leaves_no_trace() {
    let once = Repeat { times: Some(1), start: Some(Bound { at: START, text: None }), ..every(HOUR) };
    for plan in [Plan::At(START), Plan::Repeat(once.into())] {
        let mut world = backlog(MILLISECOND, |id| spec(id, plan.clone()));
        let attempt = |job: &Job| (job.run.timer_id.clone(), job.run.id, job.run.attempt);
        let claimed: Vec<_> = world.running.iter().filter(|job| is_ahead(job)).map(attempt).collect();
        world.advance(80 * MILLISECOND);
        end_all(&mut world, |job| if is_ahead(job) { Verdict::HandedBack } else { Verdict::Succeeded });
        assert_eq!(world.running.iter().map(attempt).collect::<Vec<_>>(), claimed);
        assert_eq!(world.history(None).len(), 32);
    }
}

#[test]
fn whatever_switches_such_a_run_off_is_answered_once_it_can_no_longer_begin() {
    let (id, group) = (|| Name::from("t40"), || Name::from(DEFAULT_GROUP));
    let commands = [
        Command::Change(Change::Cancel(id())),
        Command::Change(put(after("t40", HOUR))),
        Command::Pause(id()),
        Command::Stop(id()),
        Command::Batch { changes: vec![Change::Cancel(id())], sync: Vec::new() },
        Command::Batch { changes: Vec::new(), sync: vec![group()] },
        Command::Commit { only_adds: false, batch: 1, parts: 0, sync: vec![Sync::new(group(), &[])] },
        Command::ChangeGroup(group(), GroupChange::Pause),
        Command::Clear(group()),
    ];
    for command in commands {
        let mut world = quick_backlog();
        world.send(command.clone(), false);
        world.advance(100 * MILLISECOND - 1);
        assert_eq!(world.replies, [], "{command:?}");
        world.advance(1);
        assert_eq!(world.replies.len(), 1, "{command:?}");
    }
}

#[test]
fn that_answer_comes_sooner_when_the_run_has_ended_and_other_calls_do_not_wait() {
    let mut world = quick_backlog();
    assert!(world.cancel("t20") && world.cancel("t2000"));
    world.change_group("another", GroupChange::Pause);
    world.send(Command::Change(Change::Cancel("t40".into())), false);
    end_all(&mut world, |job| if is_ahead(job) { Verdict::HandedBack } else { Verdict::Succeeded });
    assert_eq!(world.reply(), Reply::Found(true));
    assert!(world.running.iter().all(|job| job.run.timer_id != "t40"));
}

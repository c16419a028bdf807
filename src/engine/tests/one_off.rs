use super::world::*;
use crate::protocol::{Change, Command, Reply};
use crate::timer::*;

#[test]
fn timers_start_on_the_microsecond_in_order_of_due_time_then_creation() {
    let mut world = World::answering(Verdict::Succeeded);
    for (id, group, delay) in [("c", "x", 20), ("a", "y", 10), ("d", "y", 20), ("b", "x", 10), ("e", "z", 20)] {
        world.put(in_group(group, after(id, delay)));
    }
    world.advance(9);
    assert!(world.started.is_empty());
    world.advance(SECOND);
    assert_eq!(world.started_ids(), ["a", "b", "c", "d", "e"]);
    assert_eq!(world.start_times(1), [10, 10, 20, 20, 20]);
    assert!(world.engine.is_empty());
    assert_eq!(world.wake, None);
}

#[test]
fn a_long_run_does_not_delay_the_timer_after_it() {
    let mut world = World::new();
    world.put_all([after("long", SECOND), after("next", 2 * SECOND)].into_iter());
    world.advance(71 * SECOND);
    world.finish("long", Verdict::Succeeded);
    assert_eq!(world.start_times(MILLISECOND), [1000, 2000]);
}

#[test]
fn a_backlog_over_many_lanes_keeps_its_order() {
    let mut world = World::answering(Verdict::Succeeded);
    let due = |n: i64| n * 7919 % 500;
    world.put_all((0..500).map(|n| in_group(&format!("g{}", n % 150), after(&n.to_string(), SECOND + due(n)))));
    world.restart(HOUR);
    let dues: Vec<Time> = world.started.iter().map(|job| job.run.due_at).collect();
    assert_eq!(dues.len(), 500);
    assert!(dues.is_sorted());
}

#[test]
fn retries_last_about_a_day_under_one_id_and_the_failure_is_kept() {
    let mut world = World::answering(FAILED);
    world.put(after("t", 0));
    world.advance(7 * DAY / 2);
    assert_eq!(world.started.iter().map(|job| job.run.attempt).collect::<Vec<_>>(), Vec::from_iter(1..=40));
    assert!(world.started.iter().all(|job| job.run.id == world.started[0].run.id));
    assert_eq!(world.start_times(DAY).last(), Some(&1));
    let timer = world.get("t").unwrap();
    assert_eq!((timer.state, timer.failures, timer.next_at, world.gave_up.len()), (State::Failed, 40, None, 1));

    world.answer = Some(Verdict::Succeeded);
    assert!(world.control(Command::Trigger, "t"));
    assert_eq!((world.started[40].run.id, world.started[40].run.attempt), (world.started[0].run.id, 41));
    assert_eq!(world.get("t"), None);
}

#[test]
fn retry_after_lengthens_the_wait_and_not_yet_uses_no_attempt() {
    let mut world = World::new();
    world.put(Spec { retry: Some(Retry { attempts: Some(2), ..Retry::default() }), ..after("t", 0) });
    world.finish("t", Verdict::NotBegun { retry_after: MINUTE });
    for _ in 0..3 {
        world.advance(MINUTE);
        world.finish("t", Verdict::Later(MINUTE));
    }
    world.advance(MINUTE);
    assert_eq!(world.start_times(MINUTE), [0, 1, 2, 3, 4]);
    assert_eq!(world.running[0].run.attempt, 2);
}

#[test]
fn a_cancel_also_ends_the_retries() {
    let mut world = World::new();
    world.put(after("t", 0));
    assert!(world.cancel("t"));
    world.finish("t", FAILED);
    world.advance(DAY);
    assert_eq!((world.started.len(), world.cancel("t")), (1, false));
}

#[test]
fn a_replacement_waits_for_the_run_and_is_left_alone_by_its_end() {
    let mut world = World::new();
    world.put(after("t", 0));
    world.put(after("t", SECOND));
    world.advance(MINUTE);
    assert_eq!(world.started.len(), 1);
    world.finish("t", Verdict::Permanent);
    assert_eq!((world.started.len(), world.started[1].run.attempt), (2, 1));
    assert_ne!(world.started[0].run.id, world.started[1].run.id);
    assert_eq!(world.get("t").unwrap().failures, 0);
}

#[test]
fn without_replace_only_a_timer_that_is_still_to_run_is_kept() {
    let mut world = World::new();
    let put_unless_waiting = |world: &mut World, delay| {
        world.call(Command::Change(Change::Put { spec: after("t", delay), replace: false }));
        world.get("t").unwrap().next_at
    };
    assert_eq!(put_unless_waiting(&mut world, SECOND), Some(START + SECOND));
    assert_eq!(put_unless_waiting(&mut world, HOUR), Some(START + SECOND));
    world.advance(SECOND);
    assert_eq!(put_unless_waiting(&mut world, HOUR), Some(START + HOUR));
}

#[test]
fn a_handler_cannot_undo_someone_elses_cancel_even_after_its_run() {
    let mut world = World::new();
    world.put(after("t", 0));
    let run = world.key("t");
    world.cancel("t");
    world.caller = Some(run);
    world.put(after("t", HOUR));
    world.finish("t", Verdict::Succeeded);
    world.put(after("t", HOUR));
    world.put(after("other", HOUR));
    assert_eq!((world.get("t").is_some(), world.get("other").is_some()), (false, true));
}

#[test]
fn a_handler_may_cancel_itself_and_schedule_again() {
    let mut world = World::new();
    world.put(after("t", 0));
    world.caller = Some(world.key("t"));
    world.cancel("t");
    world.put(after("t", HOUR));
    assert!(world.get("t").is_some());
}

#[test]
fn a_pause_survives_a_replacement_and_only_a_trigger_gets_past_it() {
    let mut world = World::answering(Verdict::Succeeded);
    world.put(after("t", SECOND));
    world.control(Command::Pause, "t");
    world.put(after("t", 2 * SECOND));
    world.advance(HOUR);
    assert_eq!((world.started.len(), world.get("t").unwrap().state), (0, State::Paused));
    world.control(Command::Trigger, "t");
    assert_eq!(world.started.len(), 1);
}

#[test]
fn a_heartbeat_restarts_the_timeout_and_says_when_to_wind_up() {
    let mut world = World::new();
    world.put(Spec { timeout: Some(10 * SECOND), ..after("t", 0) });
    let run = world.key("t");
    for _ in 0..5 {
        world.advance(9 * SECOND);
        assert_eq!(world.call(Command::Heartbeat(run)), Reply::Found(true));
    }
    world.control(Command::Pause, "t");
    assert_eq!(world.call(Command::Heartbeat(run)), Reply::Found(false));
    world.step_clock(DAY);
    world.advance(10 * SECOND - 1);
    assert!(world.halted.is_empty());
    world.advance(1);
    assert_eq!(world.halted, [run]);
    world.finish("t", Verdict::Halted);
    assert_eq!(world.outcomes("t"), [Outcome::TimedOut]);
}

#[test]
fn a_lock_stays_with_its_run_whatever_an_earlier_holder_reports() {
    let mut world = World::new();
    let locked = |id| Spec { lock: Some("l".into()), timeout: Some(MINUTE), ..after(id, 0) };
    world.put(Spec { retry: Some(Retry { attempts: Some(1), ..Retry::default() }), ..locked("x") });
    world.put_all([locked("y"), locked("z")].into_iter());
    let x = world.key("x");
    world.advance(MINUTE);
    world.finish("x", Verdict::Halted);
    world.finish_key(x, Verdict::Succeeded);
    assert_eq!(world.started_ids(), ["x", "y"]);
    world.finish("y", Verdict::Succeeded);
    assert_eq!(world.started_ids(), ["x", "y", "z"]);
}

#[test]
fn a_handlers_fatal_error_outweighs_its_200() {
    let mut world = World::new();
    world.put(after("t", 0));
    world.call(Command::Fail { run: world.key("t"), error: "Out of memory".into() });
    world.finish("t", Verdict::Succeeded);
    let timer = world.get("t").unwrap();
    assert_eq!((timer.failures, timer.last_run.unwrap().error.as_deref()), (1, Some("Out of memory")));
}

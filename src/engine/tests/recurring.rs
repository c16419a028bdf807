use super::world::*;
use crate::protocol::{Command, GroupChange};
use crate::timer::*;

fn bound(at: Time) -> Option<Bound> {
    Some(Bound { at, text: None })
}

#[test]
fn intervals_count_from_the_planned_time() {
    let mut world = World::new();
    world.put(recurring("t", every(DAY)));
    world.advance(DAY);
    for _ in 0..3 {
        world.advance(5 * MINUTE);
        world.finish("t", Verdict::Succeeded);
        world.advance(DAY - 5 * MINUTE);
    }
    assert_eq!(world.start_times(MINUTE), [1440, 2880, 4320, 5760]);
}

#[test]
fn restarts_do_not_move_it() {
    let mut world = World::answering(Verdict::Succeeded);
    world.put(recurring("t", every(HOUR)));
    for _ in 0..180 {
        world.advance(MINUTE);
        world.restart(0);
    }
    assert_eq!(world.start_times(MINUTE), [60, 120, 180]);
}

#[test]
fn declaring_it_again_writes_nothing_and_a_change_replaces_it() {
    let mut world = World::new();
    let declare = |start| Repeat { start: Some(Bound { at: start, text: Some("+1 hour".into()) }), ..every(HOUR) };
    world.put(recurring("t", declare(START + HOUR)));
    world.advance(HOUR + SECOND);
    let writes = world.engine.store.writes();
    world.put(recurring("t", declare(world.now + HOUR)));
    assert_eq!(world.engine.store.writes(), writes);
    assert_eq!(world.get("t").unwrap().next_at, Some(START + 2 * HOUR));
    world.put(recurring("t", cron("30 * * * *")));
    assert_eq!(world.get("t").unwrap().next_at, Some(START + 90 * MINUTE));
}

#[test]
fn start_until_and_times_bound_it_and_then_it_is_gone() {
    let window = Repeat { start: bound(START + 5 * MINUTE), until: bound(START + 9 * MINUTE), ..every(2 * MINUTE) };
    let past_start = Repeat { start: bound(START - 3 * MINUTE), times: Some(2), ..every(2 * MINUTE) };
    let cron_from = Repeat { start: bound(START + 4 * MINUTE), times: Some(2), ..cron("*/2 * * * *") };
    let at_once = Repeat { start: bound(START - 50), times: Some(2), ..every(2 * MINUTE + 50) };
    for (repeat, expected) in
        [(window, &[5, 7, 9][..]), (past_start, &[1, 3]), (cron_from, &[4, 6]), (at_once, &[0, 2])]
    {
        let mut world = World::answering(Verdict::Succeeded);
        world.put(recurring("t", repeat));
        world.advance(HOUR);
        assert_eq!(world.start_times(MINUTE), expected);
        assert!(world.engine.is_empty());
    }
}

#[test]
fn jitter_only_delays_and_drops_no_occurrence() {
    let mut world = World::answering(Verdict::Succeeded);
    world.put(recurring("t", Repeat { jitter: HOUR, times: Some(50), ..every(MINUTE) }));
    world.advance(2 * HOUR);
    assert_eq!(world.start_times(MINUTE), Vec::from_iter(1..=50));
    assert!(world.start_times(SECOND).iter().filter(|second| *second % 60 > 0).count() > 40);
}

#[test]
fn what_was_missed_follows_its_policy() {
    for (missed, runs) in [(Missed::RunOnce, 1), (Missed::RunAll, 5), (Missed::Skip, 0)] {
        for repeat in [every(HOUR), cron("0 * * * *")] {
            let mut world = World::answering(Verdict::Succeeded);
            world.put(recurring("t", Repeat { missed, ..repeat }));
            world.restart(5 * HOUR + 2 * MINUTE);
            assert_eq!(world.started.len(), runs, "{missed:?}");
            assert_eq!(world.outcomes("t").contains(&Outcome::Skipped), missed != Missed::RunAll);
            assert_eq!(world.get("t").unwrap().next_at, Some(START + 6 * HOUR));
        }
    }
}

#[test]
fn a_year_of_missed_seconds_is_one_run_of_the_latest() {
    let mut world = World::answering(Verdict::Succeeded);
    world.put(recurring("t", Repeat { missed: Missed::Skip, ..cron("* * * * * *") }));
    world.restart(365 * DAY + SECOND / 2);
    assert_eq!(world.started.iter().map(|job| job.run.due_at).collect::<Vec<_>>(), [START + 365 * DAY]);
}

#[test]
fn what_passes_during_a_pause_is_missed_and_does_not_count() {
    for by_group in [false, true] {
        let mut world = World::answering(Verdict::Succeeded);
        world.put(recurring("t", Repeat { missed: Missed::Skip, times: Some(2), ..every(10 * SECOND) }));
        for (own, group) in [(Command::Pause as fn(_) -> _, GroupChange::Pause), (Command::Resume, GroupChange::Resume)]
        {
            world.call(if by_group { Command::ChangeGroup(DEFAULT_GROUP.into(), group) } else { own("t".into()) });
            world.advance(35 * SECOND);
        }
        assert_eq!(world.start_times(SECOND), [40, 50]);
    }
}

#[test]
fn an_overlap_follows_its_policy_also_under_a_lock() {
    for (overlap, lock, expected) in [
        (Overlap::Skip, None, &[10, 40][..]),
        (Overlap::Skip, Some("l"), &[10, 40]),
        (Overlap::Wait, None, &[10, 35]),
        (Overlap::Allow, None, &[10, 20, 30, 40]),
        (Overlap::Allow, Some("l"), &[10, 35]),
    ] {
        let mut world = World::new();
        world.put(Spec { lock: lock.map(Name::from), ..recurring("t", Repeat { overlap, ..every(10 * SECOND) }) });
        world.advance(35 * SECOND);
        world.finish("t", Verdict::Succeeded);
        world.advance(5 * SECOND);
        assert_eq!(world.start_times(SECOND), expected, "{overlap:?} {lock:?}");
    }
}

#[test]
fn by_default_only_a_run_that_could_not_begin_is_retried_and_only_until_the_next() {
    for (verdict, expected) in [(FAILED, &[10, 20][..]), (Verdict::NotBegun { retry_after: 0 }, &[10, 11, 13, 17, 20])]
    {
        let mut world = World::answering(verdict);
        world.put(recurring("t", every(10 * SECOND)));
        world.advance(20 * SECOND);
        assert_eq!(world.start_times(SECOND), expected);
        assert_eq!(world.get("t").unwrap().state, State::Waiting);
    }
}

#[test]
fn a_trigger_and_a_stop_leave_the_schedule_alone() {
    let mut world = World::new();
    world.put(recurring("t", Repeat { times: Some(1), ..every(HOUR) }));
    assert!(!world.control(Command::Stop, "t"));
    assert!(world.control(Command::Trigger, "t") && world.control(Command::Stop, "t"));
    world.finish("t", Verdict::Halted);
    assert_eq!(world.outcomes("t"), [Outcome::Stopped]);
    world.advance(HOUR);
    assert_eq!(world.start_times(MINUTE), [0, 60]);
}

#[test]
fn after_a_step_back_an_interval_goes_on_and_no_cron_occurrence_repeats() {
    for while_down in [false, true] {
        let mut world = World::answering(Verdict::Succeeded);
        world.put(recurring("interval", every(HOUR)));
        world.put(recurring("cron", cron("0 * * * *")));
        world.put(recurring("later", Repeat { start: bound(START + DAY), ..every(HOUR) }));
        world.advance(HOUR);
        world.started.clear();
        if while_down {
            world.restart(-6 * DAY)
        } else {
            world.step_clock(-6 * DAY)
        }
        world.advance(3 * HOUR);
        assert_eq!(world.started_ids(), ["interval"; 3]);
        assert_eq!(world.get("cron").unwrap().next_at, Some(START + 2 * HOUR));
    }
}

#[test]
fn history_keeps_to_each_of_its_caps() {
    let mut world = World::answering(Verdict::Succeeded);
    world.put(after("slow", 0));
    world.put(recurring("fast", Repeat { times: Some(1000), ..every(SECOND) }));
    world.advance(HOUR);
    assert_eq!((world.history(Some("fast")).len(), world.history(Some("slow")).len()), (100, 1));

    world.engine.reconfigure(crate::protocol::Settings { history_bytes: 2000, ..Default::default() });
    world.counts();
    let kept = world.history(None);
    assert!((10..20).contains(&kept.len()) && kept.last().unwrap().due_at == START + 1000 * SECOND);

    world.advance(7 * DAY);
    assert_eq!(world.history(None), []);
    assert_eq!(world.engine.ledger.as_ref().unwrap().meta.history_bytes, 0);
}

#[test]
fn a_time_that_comes_round_again_has_a_new_run_id() {
    let mut world = World::answering(Verdict::Succeeded);
    world.put(recurring("t", every(HOUR)));
    world.advance(HOUR);
    world.step_clock(-HOUR);
    world.advance(HOUR);
    assert_eq!(world.start_times(HOUR), [1, 1]);
    assert_ne!(world.started[0].run.id, world.started[1].run.id);
}

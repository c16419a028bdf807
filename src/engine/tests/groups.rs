use super::world::*;
use crate::protocol::{Command, GroupChange, Reply, Settings, Sync};
use crate::timer::*;

fn limit(concurrency: Option<u64>, per_second: Option<f64>) -> GroupChange {
    GroupChange::Limit { concurrency, per_second }
}

fn numbered(count: usize, make: impl Fn(&str) -> Spec) -> impl Iterator<Item = Spec> {
    (0..count).map(move |n| make(&format!("t{n}")))
}

#[test]
fn a_held_backlog_costs_other_timers_nothing() {
    let backlogs: [fn(&str) -> Spec; 4] = [
        |id| in_group("paused", after(id, 0)),
        |id| Spec { lock: Some("l".into()), timeout: Some(0), ..after(id, 0) },
        |id| Spec { timeout: Some(0), ..after(id, 0) },
        |id| Spec { lock: Some(id.into()), timeout: Some(0), ..after(id, 0) },
    ];
    for backlog in backlogs {
        let costs = [100, 1000].map(|size| {
            let mut world = World::new();
            world.change_group("paused", GroupChange::Pause);
            world.put_all(numbered(size, backlog));
            assert_eq!(world.wake, None);
            world.cost(|world| {
                world.put(Spec { action: request("b.test", "").into(), ..after("other", SECOND) });
                world.advance(SECOND);
                world.finish("other", Verdict::Succeeded);
            })
        });
        assert!(costs[1] <= costs[0] + 2 && costs[1] < 40, "{costs:?}");
    }
}

#[test]
fn a_group_with_a_limit_has_slots_of_its_own() {
    let mut world = World::new();
    world.engine.reconfigure(Settings { max_per_host: 2, ..Settings::default() });
    world.put_all(numbered(10, |id| after(id, 0)));
    world.put_all(numbered(10, |id| in_group("own", after(&format!("own-{id}"), 0))));
    assert_eq!(world.running.len(), 2);
    world.change_group("own", limit(Some(5), None));
    assert_eq!(world.running.len(), 7);
    world.finish("own-t0", Verdict::Succeeded);
    assert_eq!(world.started_ids().last().unwrap(), "own-t5");
}

#[test]
fn no_second_holds_more_starts_than_the_rate() {
    for rate in [1, 7, 2000] {
        let mut world = World::answering(Verdict::Succeeded);
        world.change_group("g", limit(None, Some(rate as f64)));
        world.put_all(numbered(2 * rate + 1, |id| in_group("g", after(id, 0))));
        world.advance(2 * SECOND + 20 * MILLISECOND);
        let times = world.start_times(1);
        assert_eq!(times.len(), 2 * rate + 1);
        assert!(times.windows(rate + 1).all(|window| window[rate] - window[0] >= SECOND));
    }
}

#[test]
fn a_clear_is_in_force_at_once_however_long_it_takes() {
    let mut world = World::new();
    world.put(in_group("g", after("running", 0)));
    world.put_all(numbered(1000, |id| in_group("g", recurring(id, every(SECOND)))));
    let run = world.key("running");
    world.send(Command::Clear("g".into()), false);
    assert_eq!(world.halted, [run]);
    world.restart(MINUTE);
    assert_eq!(world.started.len(), 1);
    world.send(Command::Clear("g".into()), true);
    assert_eq!(world.reply(), Reply::Count(1001));

    world.caller = Some(run);
    world.put(in_group("g", after("next-link", HOUR)));
    assert!(world.engine.is_empty());
}

#[test]
fn a_sync_leaves_exactly_what_it_declares_and_keeps_pauses_and_times() {
    let mut world = World::new();
    let declare = |id: &str, interval| in_group("g", recurring(id, every(interval)));
    world.put_all(numbered(600, |id| declare(id, HOUR)));
    world.put(after("outside", DAY));
    world.control(Command::Pause, "t599");
    world.advance(MINUTE);
    let changes = [declare("t598", HOUR), declare("t599", 2 * HOUR), declare("new", HOUR)].map(put).into();
    world.call(Command::Batch { changes, sync: vec!["g".into()] });
    let listed =
        world.list(None, None).into_iter().map(|timer| (timer.spec.id.to_string(), timer.state, timer.next_at));
    let at = |id: &str, state, minutes| (id.to_string(), state, Some(START + minutes * MINUTE));
    let waiting = State::Waiting;
    let expected =
        [at("t598", waiting, 60), at("new", waiting, 61), at("t599", State::Paused, 121), at("outside", waiting, 1440)];
    assert_eq!(listed.collect::<Vec<_>>(), expected);
}

#[test]
fn a_staged_batch_is_absent_before_its_commit_and_whole_after_it() {
    let mut world = World::new();
    world.put(in_group("g", after("undeclared", HOUR)));
    let changes: Vec<_> = numbered(50, |id| in_group("g", after(id, HOUR))).map(put).collect();
    for (index, part) in changes.chunks(10).enumerate() {
        world.call(Command::Stage { batch: 7, index: index as u32, changes: encode(&part).into() });
    }
    assert!(matches!(
        world.call(Command::Commit { only_adds: false, batch: 7, parts: 6, sync: Vec::new() }),
        Reply::Error(_)
    ));
    assert_eq!(world.counts().waiting, 1);

    world.send(
        Command::Commit { only_adds: false, batch: 7, parts: 5, sync: vec![Sync::new("g".into(), &changes)] },
        false,
    );
    world.restart(0);
    assert_eq!((world.counts().waiting, world.get("undeclared")), (50, None));
}

#[test]
fn a_failure_handler_gets_the_run_and_its_own_failure_goes_no_further() {
    let mut world = World::answering(Verdict::Permanent);
    world.change_group("g", GroupChange::OnFailure(Some(request("alerts.test", ""))));
    world.put(in_group("g", after("t", 0)));
    assert_eq!(world.started.len(), 2);
    let Action::Http(Http { body: Some(Body::Json(json)), .. }) = &*world.started[1].action else { panic!("no JSON") };
    assert!(json.contains(r#""timerId":"t""#) && json.contains(r#""outcome":"failed""#));
}

#[test]
fn a_backlog_for_a_host_that_is_down_is_tried_slowly_until_it_is_back() {
    let mut world = World::answering(Verdict::NotBegun { retry_after: 0 });
    world.put_all(numbered(3000, |id| after(id, 0)));
    let at_first = world.started.len();
    world.advance(SECOND);
    assert!((1000..1020).contains(&at_first));
    assert_eq!(world.started.len() - at_first, 50);

    world.answer = Some(Verdict::Succeeded);
    world.advance(2 * SECOND);
    assert!(world.engine.is_empty());
}

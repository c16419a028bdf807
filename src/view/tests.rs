//! The answers to questions, from a real engine on virtual time.

use crate::engine::tests::world::*;
use crate::protocol::{Answer, Command, Explanation, GroupChange, Listing, Obstacle, Question, Reply, Settings};
use crate::timer::*;
use crate::view::{self, Ask};

impl Ask for World {
    fn call(&mut self, command: Command) -> Result<Reply, String> {
        Ok(World::call(self, command))
    }
}

fn why(world: &mut World, id: &str) -> String {
    let Explanation { reasons, now, .. } = world.explain(id.into()).unwrap().expect("the timer exists");
    reasons.iter().map(|reason| view::reason(reason, now)).collect::<Vec<_>>().join(" ")
}

fn upcoming(world: &mut World, id: &str) -> Vec<i64> {
    world.explain(id.into()).unwrap().unwrap().upcoming.iter().map(|time| (time - START) / MINUTE).collect()
}

fn locked(id: &str, delay: Span) -> Spec {
    Spec { lock: Some("l".into()), timeout: Some(0), ..after(id, delay) }
}

fn search(world: &mut World, prefix: &str, state: Option<State>) -> Vec<String> {
    let (mut ids, mut next) = (Vec::new(), Some(Name::default()));
    while let Some(from) = next {
        let question = Question::Search { prefix: prefix.into(), group: None, state, from, limit: 2 };
        let Ok(Answer::Search(found)) = world.ask(question) else { panic!("no listing came back") };
        ids.extend(found.items.iter().map(|timer| timer.spec.id.to_string()));
        next = found.more;
    }
    ids
}

#[test]
fn a_timer_tells_of_its_time_and_its_pauses() {
    let mut world = World::new();
    world.put(after("a", HOUR));
    assert_eq!(why(&mut world, "a"), "It waits for its time: the next run is due in 1h.");
    world.control(Command::Pause, "a");
    world.change_group("default", GroupChange::Pause);
    assert_eq!(why(&mut world, "a"), r#"It is paused. Its group "default" is paused."#);
    assert_eq!(world.explain("other".into()), Ok(None));
}

#[test]
fn a_held_timer_names_what_holds_it() {
    let mut world = World::new();
    world.engine.reconfigure(Settings { max_per_host: 2, ..Settings::default() });
    world.change_group("one", GroupChange::Limit { concurrency: Some(1), per_second: None });
    world.change_group("slow", GroupChange::Limit { concurrency: Some(9), per_second: Some(0.1) });
    world.put_all([locked("holder", 0), locked("locked", 0), after("second", 0), after("third", 0)].into_iter());
    let grouped = ["one", "slow"].map(|group| [1, 2].map(|n| in_group(group, after(&format!("{group}{n}"), 0))));
    world.put_all(grouped.into_iter().flatten());
    world.advance(3 * SECOND);

    let host = "It is due, but a.test:80 has 2 requests in flight (scheduler.max_per_host).";
    assert_eq!(why(&mut world, "holder"), "It has been running for 3s.");
    assert_eq!(
        why(&mut world, "locked"),
        format!(r#"It is due, but timer "holder" has held the lock "l" for 3s. {host}"#)
    );
    assert_eq!(why(&mut world, "third"), host);
    assert_eq!(why(&mut world, "one2"), r#"It is due, but group "one" is at its limit of 1 run at once."#);
    assert_eq!(why(&mut world, "slow2"), r#"It is due, but group "slow" is limited to 0.1 a second."#);
    assert_eq!(world.backlog().unwrap().obstacles.len(), 4);
}

#[test]
fn a_replacement_waits_for_the_previous_run() {
    let mut world = World::new();
    world.put(after("a", 0));
    world.advance(MINUTE);
    world.put(after("a", 0));
    assert_eq!(why(&mut world, "a"), "It is due, and waits for its previous run, which has taken 1m so far.");
}

#[test]
fn a_retry_and_a_failure_give_the_last_error() {
    let mut world = World::new();
    let retry = Retry { attempts: Some(2), delay: HOUR, ..Retry::default() };
    world.put(Spec { retry: Some(retry), timeout: Some(SECOND), ..after("a", 0) });
    world.advance(SECOND);
    world.finish("a", Verdict::Halted);
    assert_eq!(why(&mut world, "a"), "It waits to retry: attempt 2 is due in 1h. Last error: Timed out after 1 s");
    world.advance(HOUR + SECOND);
    assert_eq!(why(&mut world, "a"), "Attempt 2 has been running for 1s.");
    world.finish("a", Verdict::Halted);
    let failed = why(&mut world, "a");
    assert!(failed.starts_with("It failed for good after 2 attempts") && failed.ends_with("after 1 s"), "{failed}");
}

#[test]
fn next_times_end_with_times_and_do_not_pile_up() {
    let mut world = World::answering(Verdict::Succeeded);
    world.put(recurring("thrice", Repeat { times: Some(3), ..every(MINUTE) }));
    world.put(recurring("paused", cron("*/10 * * * *")));
    world.control(Command::Pause, "paused");
    world.advance(MINUTE);
    assert_eq!(upcoming(&mut world, "thrice"), [2, 3]);
    world.advance(HOUR);
    assert_eq!(upcoming(&mut world, "paused"), [10, 70, 80, 90, 100]);
}

#[test]
fn the_backlog_leaves_out_what_is_paused_or_running() {
    let mut world = World::new();
    world.change_group("off", GroupChange::Pause);
    world.put_all([in_group("off", after("off", 0)), locked("holder", 0), locked("held", MINUTE)].into_iter());
    world.advance(SECOND);
    assert_eq!(world.backlog().unwrap().oldest_due, None);
    world.advance(HOUR);
    let backlog = world.backlog().unwrap();
    let lock = Obstacle::Lock { name: "l".into(), holder: "holder".into(), since: START };
    assert_eq!((backlog.age(), backlog.obstacles), (59 * MINUTE + SECOND, vec![(START + MINUTE, lock)]));
    world.control(Command::Pause, "held");
    assert_eq!(world.backlog().unwrap().oldest_due, None);
}

#[test]
fn search_and_groups_page_in_order_of_name() {
    let mut world = World::new();
    world.put_all(["b3", "a", "b", "b1", "c", "b2", "B"].into_iter().map(|id| in_group(id, after(id, HOUR))));
    world.control(Command::Pause, "b3");
    assert_eq!(search(&mut world, "b", None), ["b", "b1", "b2", "b3"]);
    assert_eq!(search(&mut world, "b", Some(State::Paused)), ["b3"]);
    assert_eq!(search(&mut world, "d", None), [""; 0]);
    let Listing { items, more } = world.groups("b2".into(), 2).unwrap();
    let counts: Vec<_> = items.iter().map(|group| (group.name.to_string(), group.counts.waiting)).collect();
    assert_eq!((counts, more), (vec![("b2".into(), 1), ("b3".into(), 0)], Some("c".into())));
}

#[test]
fn figures_outlast_restarts_and_history_and_then_expire() {
    let mut world = World::answering(Verdict::Succeeded);
    world.engine.reconfigure(Settings { history_bytes: 0, ..Settings::default() });
    world.put(recurring("a", every(20 * MINUTE)));
    world.advance(10 * DAY - SECOND);
    world.restart(4 * SECOND);

    let totals = world.totals().unwrap();
    assert_eq!((totals.outcomes[0], totals.starts[0], totals.starts[5]), (720, 719, 1));
    assert_eq!((totals.total_lateness, totals.worst_lateness), (3 * SECOND, 3 * SECOND));
    let runs = Window::ALL.map(|window| {
        let steps = world.activity(window).unwrap();
        (steps.len(), steps.iter().map(|(_, figures)| figures.outcomes[0]).sum::<u64>())
    });
    assert_eq!(runs, [(60, 3), (48, 71), (56, 496)]);
    let notes = world.notes();
    assert!(notes <= 3 + 48 + 56 + 3, "{notes}");
}

#[test]
fn lateness_starts_when_a_timer_could_have_run() {
    let mut world = World::answering(Verdict::Succeeded);
    world.put(after("past", -DAY));
    world.change_group("default", GroupChange::Pause);
    world.put(after("paused", 0));
    world.advance(HOUR);
    world.change_group("default", GroupChange::Resume);
    let totals = world.totals().unwrap();
    assert_eq!((totals.starts[0], totals.worst_lateness), (2, 0));
}

#[test]
fn no_answer_costs_more_with_more_timers() {
    let costs = [100, 1000].map(|size| {
        let mut world = World::new();
        world.put_all((0..size).map(|n| locked(&format!("t{n}"), 0)));
        for n in 0..size {
            world.change_group(&format!("g{n}"), GroupChange::Pause);
        }
        world.put_all((0..size).map(|n| in_group(&format!("g{n}"), after(&format!("p{n}"), 0))));
        world.cost(|world| {
            assert_eq!(world.backlog().unwrap().obstacles.len(), 1);
            assert_eq!(world.groups("g".into(), 10).unwrap().items.len(), 10);
            assert!(why(world, "t9").contains("lock"));
            let search = Question::Search { prefix: "t".into(), group: None, state: None, from: "".into(), limit: 10 };
            world.ask(search).unwrap();
        })
    });
    assert!(costs[1] <= costs[0] + 20, "{costs:?}");
}

#[test]
fn waiting_timers_are_found_behind_a_large_paused_group() {
    let mut world = World::new();
    world.change_group("off", GroupChange::Pause);
    world.put_all((0..1000).map(|n| in_group("off", after(&format!("t{n}"), 0))));
    world.put(after("waiting", HOUR));
    let Reply::Page(page) =
        world.call(Command::List { group: None, state: Some(State::Waiting), after: None, limit: 5 })
    else {
        panic!("no page came back")
    };
    assert_eq!((page.timers.len(), page.more), (1, None));
}

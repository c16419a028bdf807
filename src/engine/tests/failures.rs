use super::world::*;
use crate::engine::Input;
use crate::protocol::{Change, Command, Reply};
use crate::timer::*;

#[test]
fn an_interrupted_run_repeats_under_its_id_until_the_third_time() {
    let mut world = World::new();
    world.put(Spec { retry: Some(Retry { attempts: Some(1), ..Retry::default() }), ..after("t", 0) });
    (0..4).for_each(|_| world.restart(SECOND));
    let attempts: Vec<_> = world.started.iter().map(|job| (job.run.id, job.run.attempt)).collect();
    assert_eq!(attempts, [1, 2, 3].map(|attempt| (attempts[0].0, attempt)));
    assert_eq!(world.outcomes("t"), [Outcome::Interrupted; 3]);
    assert_eq!(world.get("t").unwrap().state, State::Failed);
}

#[test]
fn a_change_that_cannot_be_stored_is_refused_and_leaves_no_trace() {
    let mut world = World::new();
    world.faults.borrow_mut().commits = 1;
    assert!(matches!(world.call(Command::Change(put(after("t", 0)))), Reply::Error(_)));
    world.advance(MINUTE);
    assert!(world.started.is_empty() && world.engine.is_empty());
}

#[test]
fn a_timer_is_not_stuck_when_the_store_fails_as_it_is_claimed() {
    for unsure in [false, true] {
        let mut world = World::new();
        world.put(Spec { lock: Some("l".into()), ..after("t", SECOND) });
        *world.faults.borrow_mut() = Faults { commits: 1, unsure, operations: 0 };
        world.advance(SECOND);
        assert!(world.started.is_empty());
        world.advance(SECOND);
        assert_eq!(world.started_ids(), ["t"]);
    }
}

#[test]
fn an_outcome_waits_until_the_store_takes_it() {
    let mut world = World::new();
    world.put(after("t", 0));
    world.faults.borrow_mut().commits = 5;
    world.finish("t", Verdict::Succeeded);
    world.advance(MINUTE);
    assert_eq!((world.outcomes("t"), world.started.len()), (vec![Outcome::Succeeded], 1));
}

#[test]
fn a_call_that_is_sent_again_takes_effect_once_and_gets_its_first_reply() {
    let mut world = World::answering(Verdict::Succeeded);
    world.put(after("later", HOUR));
    for (change, reply) in [(put(after("now", 0)), false), (Change::Cancel("later".into()), true)] {
        world.call(Command::Change(change.clone()));
        world.restart(SECOND);
        world.send(Command::Change(change), true);
        assert_eq!(world.reply(), Reply::Found(reply));
    }
    assert_eq!(world.started_ids(), ["now"]);
}

#[test]
fn runs_that_were_handed_over_go_on_while_their_runtime_reports() {
    let mut world = World::new();
    world.put_all([after("reported", 0), after("abandoned", 0)].into_iter());
    let (owner, reported, abandoned) = (world.engine.owner(), world.key("reported"), world.key("abandoned"));
    world.tick(Input { handing_over: true, ..Input::at(world.now) });
    world.restart(SECOND);
    world.control(Command::Stop, "reported");
    for _ in 0..4 {
        world.advance(15 * SECOND);
        assert_eq!(world.call(Command::Report { owner, finished: Vec::new() }), Reply::Halt(vec![reported]));
    }
    world.call(Command::Report { owner, finished: vec![(reported, Ending::new(Verdict::Halted))] });
    assert_eq!(world.started.len(), 2);

    world.advance(30 * SECOND);
    world.call(Command::Report { owner, finished: vec![(abandoned, Ending::new(Verdict::Succeeded))] });
    assert_eq!(world.outcomes("reported"), [Outcome::Stopped]);
    assert_eq!((world.outcomes("abandoned"), world.running[0].run.attempt), (vec![Outcome::Interrupted], 2));
}

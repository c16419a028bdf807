//! `schedule_fake()` and `Scheduler\Fake`, for an application's tests.

use super::records;
use crate::php::backend::answer;
use crate::php::batch;
use crate::php::convert::time;
use crate::php::exceptions::{self, scheduler_error};
use crate::php::serving::{self, Serving, Source};
use crate::php::settings::Settings;
use crate::php::simulation::{self, Simulation};
use crate::php::zend::{self, Class, Error, Export, Frame, Function, Kind, Result, Zval, function, native, quoted};
use crate::protocol::{Command, Reply};
use crate::sys::clock;
use crate::timer::{Ending, Name, Run, Span, Verdict};
use std::collections::HashMap;
use std::rc::Rc;

/// A timer that fires this often while the clock stands still would never let it move on.
const MOST_AT_ONCE: u32 = 10_000;

pub const FUNCTIONS: &[&Function] = &[function!(r"schedule_fake(): Scheduler\Fake", begin)];

pub static FAKE: Class = Class::new(r"Scheduler\Fake", Kind::Unique).methods(&[
    records::NO_CONSTRUCTOR,
    function!("advance(DateInterval|string|int|float $by, ?callable $handler = null): array", |frame| {
        let simulation = own(frame).ok_or_else(|| scheduler_error("Cannot advance a fake that is no longer in use"))?;
        let [by, handler] = frame.args();
        let by = time::delay(by, simulation.now())?;
        advance(&simulation, by, handler.given().map(|handler| handler.value)).map(zend::list)
    }),
    function!("restore(): void", |frame| {
        if own(frame).is_some() {
            require_rest("restore the scheduler")?;
            simulation::set_active(None);
        }
        Ok(Zval::null())
    }),
]);

fn begin(_: &Frame) -> Result {
    require_rest("fake the scheduler")?;
    let (fake, simulation) = (FAKE.object([])?, Rc::new(Simulation::new(clock::now())?));
    native::set_state(&fake, Rc::downgrade(&simulation));
    simulation::set_active(Some(simulation));
    Ok(fake)
}

/// `None` once it has been restored or replaced.
fn own(frame: &Frame) -> Option<Rc<Simulation>> {
    native::state::<std::rc::Weak<Simulation>>(frame.this())?.upgrade()
}

fn require_rest(what: &str) -> Result<()> {
    batch::refuse(what)?;
    match simulation::active() {
        Some(active) if active.advancing.get() => Err(scheduler_error(format!("Cannot {what} inside Fake::advance()"))),
        _ => Ok(()),
    }
}

/// Returns the timers that fired.
pub fn advance(simulation: &Simulation, by: Span, handler: Option<&Zval>) -> Result<Vec<Zval>> {
    require_rest("advance the clock")?;
    simulation.advancing.set(true);
    let fired = fire_all(simulation, by, handler);
    simulation.advancing.set(false);
    fired
}

fn fire_all(simulation: &Simulation, by: Span, handler: Option<&Zval>) -> Result<Vec<Zval>> {
    let (limit, mut fired) = (simulation.now() + by, Vec::new());
    let (mut instant, mut at_once) = (simulation.now(), HashMap::<Name, u32>::new());
    while let Some(job) = simulation.next_job(limit)? {
        if std::mem::replace(&mut instant, simulation.now()) != simulation.now() {
            at_once.clear();
        }
        let count = at_once.entry(job.run.timer_id.clone()).and_modify(|count| *count += 1).or_insert(1);
        let result = match *count {
            ..=MOST_AT_ONCE => fire(simulation, &job.run, handler, &mut fired),
            _ => Err(scheduler_error(format!(
                "Timer {} has fired {MOST_AT_ONCE} times at one instant; give it a delay",
                quoted(&job.run.timer_id)
            ))),
        };
        simulation.finish(job.run.key, result.as_ref().map_or(Ending::new(Verdict::Halted), Ending::clone));
        result?;
    }
    Ok(fired)
}

fn fire(simulation: &Simulation, run: &Run, handler: Option<&Zval>, fired: &mut Vec<Zval>) -> Result<Ending> {
    let snapshot =
        answer!(simulation.call(Command::Get(run.timer_id.clone()), None)?, Reply::Timer(Some(timer)) => timer);
    let timer = records::timer(&snapshot)?;
    fired.push((&timer).export());
    let Some(handler) = handler else { return Ok(Ending::new(Verdict::Succeeded)) };
    let before =
        serving::replace(Some(Serving { run: run.clone(), settings: Settings::current(), source: Source::Fake }));
    let result = zend::call(handler, [timer]);
    serving::replace(before);
    match result {
        Ok(_) => Ok(Ending::new(Verdict::Succeeded)),
        Err(Error::Thrown) => exceptions::ending(&zend::take_exception("Throwable").ok_or(Error::Thrown)?),
        Err(error) => Err(error),
    }
}

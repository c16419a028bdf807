//! `Scheduler\Loop`: closures on timers inside one process.

use crate::php::convert::time;
use crate::php::exceptions::scheduler_error;
use crate::php::zend::{
    self, Arg, Class, Error, Export, Frame, Kind, Result, Zval, call_function, ffi, function, guarded, native,
};
use crate::sys::fork::{Child, Drowsy};
use crate::sys::{clock, process};
use crate::timer::agenda::{Agenda, Clock, Clocks};
use crate::timer::{Cadence, Time};
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

pub static LOOP: Class =
    Class::new(r"Scheduler\Loop", Kind::Unique).properties(&["private array $callbacks"]).methods(&[
        function!("__construct(bool $fork = false)", construct),
        function!("at(DateTimeInterface|string|int|float $time, callable $callback): int", |frame| {
            add(frame, |time, now| Ok((Clock::Wall, time::due(time, now.wall)?, None)))
        }),
        function!("in(DateInterval|string|int|float $delay, callable $callback): int", |frame| {
            add(frame, |delay, now| Ok((Clock::Steady, now.steady + time::delay(delay, now.wall)?, None)))
        }),
        function!("every(DateInterval|string|int|float $interval, callable $callback): int", |frame| {
            add(frame, |interval, now| {
                let interval = time::interval(interval, "cron()")?;
                Ok((Clock::Steady, now.steady + interval, Some(Cadence::Every(interval))))
            })
        }),
        function!(
            "cron(string $expression, callable $callback, DateTimeZone|string|null $timezone = null): int",
            |frame| {
                add(frame, |expression, now| {
                    let cron = time::cron(expression, &time::zone(frame.args::<3>()[2])?)?;
                    let cadence = Cadence::Cron { cron, implicit_zone: false };
                    let first =
                        expression.check(cadence.following(now.wall).ok_or("must match a time in the future"))?;
                    Ok((Clock::Wall, first, Some(cadence)))
                })
            }
        ),
        function!("cancel(int $id): bool", cancel),
        function!("run(): void", run),
        function!("stop(): void", |frame| {
            state(frame)?.borrow_mut().stopping = true;
            Ok(Zval::null())
        }),
    ]);

struct State {
    agenda: Agenda,
    /// The zero of the steady clock.
    began: Instant,
    forks: bool,
    children: Vec<Child>,
    in_child: bool,
    running: bool,
    stopping: bool,
}

impl State {
    fn now(&self) -> Clocks {
        Clocks { steady: self.began.elapsed().as_micros() as Time, wall: clock::now() }
    }
}

impl Drop for State {
    fn drop(&mut self) {
        self.children.retain(|child| !child.reap());
    }
}

fn construct(frame: &Frame) -> Result {
    let [fork] = frame.args();
    let forks = fork.value.is_true();
    if forks && zend::sapi() != b"cli" {
        return Err(fork.invalid("must be false outside the command line"));
    }
    LOOP.initialize(frame.this(), [Zval::new_array()])?;
    let (agenda, began, children) = (Agenda::default(), Instant::now(), Vec::new());
    let state = State { agenda, began, forks, children, in_child: false, running: false, stopping: false };
    native::set_state(frame.this(), RefCell::new(state));
    Ok(Zval::null())
}

fn state(frame: &Frame) -> Result<Rc<RefCell<State>>> {
    let state = native::state::<RefCell<State>>(frame.this());
    let state = state.ok_or_else(|| Error::misuse(r"The Scheduler\Loop object has not been initialized"))?;
    if state.borrow().in_child {
        return Err(scheduler_error("Cannot control the loop from a forked callback, which has only a copy of it"));
    }
    Ok(state)
}

fn add(frame: &Frame, plan: impl FnOnce(Arg, Clocks) -> Result<(Clock, Time, Option<Cadence>)>) -> Result {
    let (state, [when, callback]) = (state(frame)?, frame.args());
    // The clocks are read in whole microseconds, and rounding must never make a timer early.
    let now = state.borrow().now();
    let (clock, at, cadence) = plan(when, Clocks { steady: now.steady + 2, ..now })?;
    // A closure keeps the caller's right to a private method.
    let callback = zend::call(&"Closure::fromCallable".export(), [callback.value.export()])?;
    let id = state.borrow_mut().agenda.add(clock, at, cadence);
    LOOP.edit(frame.this(), |callbacks| callbacks.insert_at_index(id, callback));
    Ok(id.export())
}

fn cancel(frame: &Frame) -> Result {
    let id = frame.args::<1>()[0].value.long().unwrap_or_default();
    let found = state(frame)?.borrow_mut().agenda.remove(id);
    LOOP.edit(frame.this(), |callbacks| callbacks.remove_index(id));
    Ok(found.export())
}

fn run(frame: &Frame) -> Result {
    let state = state(frame)?;
    if std::mem::replace(&mut state.borrow_mut().running, true) {
        return Err(scheduler_error("Cannot run a loop that is already running"));
    }
    state.borrow_mut().stopping = false;
    let result = turn_until_done(frame.this(), &state);
    state.borrow_mut().running = false;
    result.map(Export::export)
}

fn turn_until_done(this: &Zval, state: &RefCell<State>) -> Result<()> {
    loop {
        let drowsy = Drowsy::begin();
        if zend::has_function("pcntl_signal_dispatch") {
            call_function("pcntl_signal_dispatch", [])?;
        }
        let mut own = state.borrow_mut();
        own.children.retain(|child| !child.reap());
        let now = own.now();
        match own.agenda.wait(now).filter(|_| !own.stopping) {
            None if own.children.is_empty() => return Ok(()),
            Some(..=0) => {
                let (due, forks) = (own.agenda.take_first(now), own.forks);
                drop((own, drowsy));
                let callback = LOOP.edit(this, |callbacks| match due? {
                    (id, true) => callbacks.get_index(id).map(Export::export),
                    (id, false) => callbacks.remove_index(id),
                });
                let Some(callback) = callback.flatten() else { continue };
                if forks {
                    fork(state, &callback)?
                } else {
                    drop(zend::call(&callback, [])?)
                }
                // Releasing the closure runs destructors, which may throw.
                guarded(|| drop(callback))?;
            }
            wait => drowsy
                .sleep(wait.map(|wait| now.wall + wait), &own.children)
                .map_err(|error| scheduler_error(format!("Cannot wait for the loop's next timer: {error}")))?,
        }
    }
}

fn fork(state: &RefCell<State>, callback: &Zval) -> Result<()> {
    let child = Child::fork().map_err(|error| scheduler_error(format!("Cannot fork for a callback: {error}")))?;
    if let Some(child) = child {
        state.borrow_mut().children.push(child);
        return Ok(());
    }
    state.borrow_mut().in_child = true;
    // SAFETY: output is active. What is buffered so far is the parent's to print.
    let result = guarded(|| unsafe { ffi::php_output_discard_all() }).and_then(|()| {
        // Every child would otherwise draw the same numbers.
        if zend::has_function("mt_srand") {
            call_function("mt_srand", [])?;
        }
        zend::call(callback, [])
    });
    let status = result.map_or_else(Error::report_uncaught, |_| 0);
    // SAFETY: as above.
    let _ = guarded(|| unsafe { ffi::php_output_end_all() });
    // Shutdown functions and destructors belong to the parent, and would close the connections that it shares.
    process::exit(status)
}

//! `Scheduler\Retry`.

use crate::php::convert::{self, time};
use crate::php::zend::{Arg, Class, Export, Frame, Kind, Result, Zval, function};
use crate::timer::duration::Duration;
use crate::timer::{Retry, Span};

pub static RETRY: Class = Class::new(r"Scheduler\Retry", Kind::Plain)
    .properties(&["private ?int $attempts", "private float $delay", "private float $factor", "private float $maxDelay"])
    .methods(&[function!(
        "__construct(?int $attempts = 40, DateInterval|string|int|float $delay = 1, float $factor = 2.0,
            DateInterval|string|int|float $maxDelay = 3600)",
        construct,
    )]);

fn construct(frame: &Frame) -> Result {
    let Retry { attempts, delay, factor, mut max_delay } = read(frame.args(), time::span)?;
    // The default cap is not meant to cut a longer delay short.
    if frame.rest(3).next().is_none() {
        max_delay = max_delay.max(delay);
    }
    let values = [attempts.export(), time::seconds(delay).export(), factor.export(), time::seconds(max_delay).export()];
    RETRY.initialize(frame.this(), values).map(|()| Zval::null())
}

fn read([attempts, delay, factor, max_delay]: [Arg; 4], span: fn(Arg) -> Result<Span>) -> Result<Retry> {
    let growth = factor.value.double().filter(|factor| factor.is_finite() && *factor >= 1.0);
    Ok(Retry {
        attempts: attempts.optional(convert::count)?,
        delay: span(delay)?,
        factor: factor.check(growth.ok_or("must be a finite number that is at least 1"))?,
        max_delay: span(max_delay)?,
    })
}

/// Checked again, since `unserialize()` can make one with any numbers.
pub fn import(retry: Arg) -> Result<Retry> {
    let span = |arg: Arg| Ok(arg.check(Duration::new(0.0, arg.value.double().unwrap_or_default()))?.span);
    read(RETRY.read(retry.value)?.each_ref().map(|value| retry.part(value)), span)
}

//! The exceptions that the extension throws, and those that a `Call` throws at it.

use super::convert::time;
use super::zend::{Class, Error, Export, Frame, Kind, Result, Zval, ffi, function, guarded};
use crate::timer::{SECOND, Span};

pub static SCHEDULER: Class = Class::new(r"Scheduler\SchedulerException", Kind::Open).is_a("RuntimeException");
pub static VERIFICATION: Class =
    Class::new(r"Scheduler\VerificationException", Kind::Plain).is_a(r"Scheduler\SchedulerException");
pub static PERMANENT_FAILURE: Class = Class::new(r"Scheduler\PermanentFailure", Kind::Open).is_a("RuntimeException");
pub static RETRY_LATER: Class = Class::new(r"Scheduler\RetryLater", Kind::Plain)
    .is_a("RuntimeException")
    .properties(&["private float $delay"])
    .methods(&[function!("__construct(DateInterval|string|int|float $delay)", retry_later)]);

pub const FORBIDDEN: i32 = 403;

/// A failure of the environment.
pub fn scheduler_error(message: impl ToString) -> Error {
    Error::new(SCHEDULER.entry(), message.to_string())
}

pub fn verification_error(message: impl ToString) -> Error {
    Error::Throw { class: VERIFICATION.entry(), position: None, message: message.to_string(), code: FORBIDDEN.into() }
}

fn retry_later(frame: &Frame) -> Result {
    let [delay] = frame.args();
    let seconds = time::seconds(time::delay(delay, super::backend::now())?);
    RETRY_LATER.initialize(frame.this(), [seconds.export()])?;
    let message = format!("Retry in {seconds} s").export();
    // SAFETY: the object is an exception, and PHP counts the message for itself.
    guarded(|| unsafe {
        ffi::zend_update_property(RETRY_LATER.entry(), frame.this().value.obj, c"message".as_ptr(), 7, &message);
    })?;
    Ok(Zval::null())
}

/// The delay that it asks for, if it is a `RetryLater`.
pub fn retry_delay(exception: &Zval) -> Option<Span> {
    let [delay] = RETRY_LATER.is_class_of(exception).then(|| RETRY_LATER.read(exception).ok())??;
    Some(((delay.double()? * SECOND as f64).round() as Span).clamp(0, crate::timer::limits::LAST_TIME))
}

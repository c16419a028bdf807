//! The exceptions that the extension throws, and those that a `Call` throws at it.

use super::convert::time;
use super::zend::{
    Class, Error, Export, Frame, Kind, Result, Zval, bytes, call_method, ffi, function, guarded, type_name,
};
use crate::timer::{Ending, SECOND, Span, Verdict};
use bstr::ByteSlice;

pub static SCHEDULER: Class = Class::new(r"Scheduler\SchedulerException", Kind::Open).based_on("RuntimeException");
pub static VERIFICATION: Class =
    Class::new(r"Scheduler\VerificationException", Kind::Plain).based_on(r"Scheduler\SchedulerException");
pub static PERMANENT_FAILURE: Class =
    Class::new(r"Scheduler\PermanentFailure", Kind::Open).based_on("RuntimeException");
pub static RETRY_LATER: Class = Class::new(r"Scheduler\RetryLater", Kind::Plain)
    .based_on("RuntimeException")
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

/// How a run ends whose code has thrown `exception`.
pub fn ending(exception: &Zval) -> Result<Ending> {
    let verdict = match retry_delay(exception) {
        Some(delay) => {
            return Ok(Ending::with_error(
                Verdict::Later(delay),
                format!("Asked to run again in {} s", time::seconds(delay)),
            ));
        }
        None if PERMANENT_FAILURE.is_class_of(exception) => Verdict::Permanent,
        None => Verdict::Failed { retry_after: 0 },
    };
    let [message, file, line] = ["getmessage", "getfile", "getline"].map(|method| call_method(exception, method, []));
    let (message, file, line) = (message?, file?, line?.long().unwrap_or_default());
    let (class, message, file) = (type_name(exception), bytes(&message).as_bstr(), bytes(&file).as_bstr());
    Ok(Ending::with_error(verdict, format!("{class}: {message} in {file}:{line}")))
}

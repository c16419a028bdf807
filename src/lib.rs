//! Durable, millisecond timers for PHP. A module uses only those listed before it.

mod timer;

mod sys;

mod sign;

mod protocol;

mod store;

mod engine;

mod action;

mod runtime;

mod client;

mod view;

mod cli;

mod dashboard;

// PHP's symbols exist only inside PHP, so the phpt suite covers this one.
#[cfg(not(test))]
mod php;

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

// PHP's symbols exist only inside PHP, so no Rust test may reach this one. The phpt suite covers it.
mod php;

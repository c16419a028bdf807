//! The functions and classes that scripts use. stubs/scheduler.stub.php documents them.

mod actions;
mod control;
mod create;
mod dashboard;
mod event_loop;
mod fake;
mod group;
mod handler;
mod inspect;
mod list;
pub mod records;
mod retry;

pub use actions::import as import_action;
pub use retry::import as import_retry;

use super::exceptions;
use super::zend::Function;

pub static FUNCTIONS: &[&[&Function]] = &[
    create::FUNCTIONS,
    control::FUNCTIONS,
    inspect::FUNCTIONS,
    handler::FUNCTIONS,
    dashboard::FUNCTIONS,
    fake::FUNCTIONS,
];

pub fn register() {
    records::STATE.register();
    records::OUTCOME.register();
    create::OVERLAP.register();
    create::MISSED.register();
    let classes = [
        &actions::ACTION,
        &actions::HTTP,
        &actions::WEBHOOK,
        &actions::CALL,
        &actions::COMMAND,
        &retry::RETRY,
        &records::TIMER,
        &records::RUN,
        &list::ITERATOR,
        &group::GROUP,
        &event_loop::LOOP,
        &fake::FAKE,
        &exceptions::SCHEDULER,
        &exceptions::VERIFICATION,
        &exceptions::PERMANENT_FAILURE,
        &exceptions::RETRY_LATER,
    ];
    classes.iter().for_each(|class| class.register());
    handler::watch_errors();
}

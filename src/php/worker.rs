//! What a worker's script calls. These functions exist only in a process that the runtime started as a worker.

use super::convert::value;
use super::zend::{Export, Frame, Function, Result, Zval, bytes, function, list};
use super::{exceptions, serving, settings, simulation};
use crate::action::Inside;
use crate::timer::{Ending, Verdict};
use ext_php_rs::zend::ExecutorGlobals;
use std::cell::RefCell;

const FUNCTIONS: &[&Function] = &[
    function!(r"Scheduler\Internal\worker_bootstrap(): ?string", |_| {
        Ok(with(|worker| worker.bootstrap.clone()).flatten().as_ref().export())
    }),
    function!(r"Scheduler\Internal\worker_ready(): void", |_| {
        note_files();
        Ok(with(Inside::ready).export())
    }),
    function!(r"Scheduler\Internal\worker_next(): ?array", next),
    function!(r"Scheduler\Internal\worker_finish(?string $result, ?Throwable $error, bool $last): void", finish),
    function!(r"Scheduler\Internal\worker_fail(Throwable $error): void", |frame| {
        let [error] = frame.args();
        let message = failure(error.value)?.error.unwrap_or_default();
        Ok(with(|worker| worker.fatal(message.as_bytes())).export())
    }),
];

thread_local! {
    static WORKER: RefCell<Option<Inside>> = const { RefCell::new(None) };
}

/// As PHP loads the extension. Returns the functions to register, if this is a worker.
pub fn adopt() -> &'static [&'static Function] {
    let Some(worker) = Inside::adopt() else { return &[] };
    WORKER.set(Some(worker));
    settings::become_worker();
    FUNCTIONS
}

/// False outside a worker.
pub fn code_has_changed() -> bool {
    note_files();
    with(Inside::code_has_changed).unwrap_or(false)
}

/// Sent at once, since PHP may have no memory left for a shutdown function to do it.
pub fn report_fatal_error(message: &str) {
    with(|worker| worker.fatal(format!("Fatal error: {message}").as_bytes()));
}

/// `work` must not call into PHP.
fn with<T>(work: impl FnOnce(&mut Inside) -> T) -> Option<T> {
    WORKER.with_borrow_mut(|worker| worker.as_mut().map(work))
}

/// PHP only ever adds to its list, so the new files are at the end.
fn note_files() {
    with(|worker| {
        let (globals, known) = (ExecutorGlobals::get(), worker.known_files());
        if globals.included_files.len() > known {
            let mut files = globals.included_files.iter();
            for (path, _) in std::iter::from_fn(|| files.next_zval()).skip(known) {
                worker.note_file(bytes(&path));
            }
        }
    });
}

fn next(_: &Frame) -> Result {
    let Some((run, callable, arguments)) = with(Inside::next).flatten() else { return Ok(Zval::null()) };
    serving::set_current(Some(run));
    Ok(list([value::export(&callable)?, value::export_array(&arguments)?]))
}

fn finish(frame: &Frame) -> Result {
    let [result, error, last] = frame.args();
    let ending = match error.given() {
        Some(error) => failure(error.value)?,
        None => Ending { result: result.given().map(|json| json.bytes().into()), ..Ending::new(Verdict::Succeeded) },
    };
    serving::set_current(None);
    // A fake that stayed would swallow the timers of later jobs.
    simulation::set_active(None);
    // Before the report, after which the caller may edit a file and expect that to be noticed.
    note_files();
    Ok(with(|worker| worker.finish(ending, last.value.is_true())).export())
}

/// A place in the worker's own script would tell the reader nothing.
fn failure(exception: &Zval) -> Result<Ending> {
    let mut ending = exceptions::ending(exception)?;
    if let Some(error) = &mut ending.error {
        error.truncate(error.rfind(" in Command line code:").unwrap_or(error.len()));
        if let Some((before, after)) = error.split_once(" in Command line code on line ") {
            let after = after.trim_start_matches(|digit: char| digit.is_ascii_digit());
            *error = [before.trim_end_matches(", called"), after].concat();
        }
    }
    Ok(ending)
}

//! The run that this request or process serves, if any.

use super::settings::{self, Settings};
use super::zend::sapi;
use crate::timer::{Run, RunKey};
use std::cell::RefCell;

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// The runtime started this process for it.
    Job,
    /// PHP's own request is signed for it.
    Request,
    /// `schedule_verify()` accepted it. A long-lived server may have gone on to another request since.
    Verified,
    /// A handler stands in for it in `Fake::advance()`.
    Fake,
}

#[derive(Clone)]
pub struct Serving {
    pub run: Run,
    /// Those of the scheduler that the run belongs to.
    pub settings: Settings,
    pub source: Source,
}

thread_local! {
    static SERVING: RefCell<Option<Box<Serving>>> = const { RefCell::new(None) };
}

pub fn get() -> Option<Serving> {
    SERVING.with_borrow(|serving| serving.as_deref().cloned()).or_else(|| {
        let assignment = settings::assignment()?;
        Some(Serving { run: assignment.run.clone(), settings: Settings::of(assignment), source: Source::Job })
    })
}

/// Returns the one before.
pub fn replace(serving: Option<Serving>) -> Option<Serving> {
    SERVING.replace(serving.map(Box::new)).map(|before| *before)
}

/// For a worker, around each call.
pub fn set_current(run: Option<Run>) {
    replace(run.map(|run| Serving { run, settings: Settings::current(), source: Source::Job }));
}

/// The run on whose behalf this process makes its calls.
pub fn caller(settings: &Settings) -> Option<RunKey> {
    let is_ours = |serving: &Serving| match serving.source {
        Source::Fake => false,
        // Such a server does not say when a request ends, and a cancel must not silence the ones after it.
        Source::Verified if matches!(sapi(), b"cli" | b"frankenphp") => false,
        // A run's key means nothing to another scheduler.
        _ => serving.settings.is_same_scheduler(settings),
    };
    get().filter(is_ours).map(|serving| serving.run.key)
}

/// The run of a fake.
pub fn faked() -> Option<RunKey> {
    get().filter(|serving| serving.source == Source::Fake).map(|serving| serving.run.key)
}

pub fn forget() {
    replace(None);
}

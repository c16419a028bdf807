//! For a process that only looks after another: waiting for its end, and for requests to stop.

use super::process::{Pid, Signal, check, exit};
use rustix::process::{self, WaitOptions};
use std::io;

/// A copy of this process, which must have one thread.
pub struct Fork(Pid);

#[derive(Debug, PartialEq)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}

impl Fork {
    /// Runs `work` in a new session. The copy gets `orphaned` if this process ends first.
    pub fn run(orphaned: Signal, work: impl FnOnce() -> i32) -> io::Result<Self> {
        // SAFETY: with one thread, the copy holds no lock that it cannot release.
        if let Some(pid) = Pid::from_raw(check(unsafe { libc::fork() })?) {
            return Ok(Self(pid));
        }
        let _ = process::setsid();
        let _ = process::set_parent_process_death_signal(Some(orphaned));
        exit(std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or(101))
    }

    /// Waits for its end, passing on each request to stop. Also returns whether there was one.
    pub fn wait(self, signals: &HeldSignals) -> io::Result<(Exit, bool)> {
        let mut stopping = false;
        loop {
            if let Some((_, status)) = process::waitpid(Some(self.0), WaitOptions::NOHANG)? {
                let by_signal = Exit::Signal(status.terminating_signal().unwrap_or_default());
                return Ok((status.exit_status().map_or(by_signal, Exit::Code), stopping));
            }
            if signals.asked_to_stop() {
                stopping = true;
                process::kill_process(self.0, Signal::TERM)?;
            }
        }
    }
}

/// While it exists, SIGTERM, SIGINT and SIGCHLD wait to be asked for.
pub struct HeldSignals(libc::sigset_t);

impl HeldSignals {
    pub fn new() -> Self {
        // SAFETY: a zeroed set is a valid empty one.
        unsafe {
            let mut set = std::mem::zeroed();
            for signal in [libc::SIGTERM, libc::SIGINT, libc::SIGCHLD] {
                libc::sigaddset(&mut set, signal);
            }
            libc::pthread_sigmask(libc::SIG_BLOCK, &set, std::ptr::null_mut());
            Self(set)
        }
    }

    /// Waits for one of them.
    fn asked_to_stop(&self) -> bool {
        // SAFETY: the set is valid, and the details are optional.
        matches!(unsafe { libc::sigwaitinfo(&self.0, std::ptr::null_mut()) }, libc::SIGTERM | libc::SIGINT)
    }

    /// The same, for a while at most.
    pub fn asked_to_stop_within(&self, patience: std::time::Duration) -> bool {
        let limit = libc::timespec { tv_sec: patience.as_secs() as _, tv_nsec: patience.subsec_nanos() as _ };
        // SAFETY: as above, and the limit outlives the call.
        matches!(unsafe { libc::sigtimedwait(&self.0, std::ptr::null_mut(), &limit) }, libc::SIGTERM | libc::SIGINT)
    }

    /// Lets them through again; in a fork, which never drops its parent's values.
    pub fn release(&self) {
        // SAFETY: the set is valid.
        unsafe { libc::pthread_sigmask(libc::SIG_UNBLOCK, &self.0, std::ptr::null_mut()) };
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        self.release();
    }
}

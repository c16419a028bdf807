//! The runtime's children: workers and commands.

use super::process::{PASSED, Signal, check, close_on_exec_from, reset_signals};
use super::session;
use crate::timer::{SECOND, Time};
use bstr::BString;
use rustix::process::{self, Pid, Resource, Rlimit};
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::net::UnixStream;
use std::process::{ExitStatus, Stdio};
use tokio::net::unix::pipe::Receiver;
use tokio::process::Command;

/// The runtime raises its own limit; programs that use select() break above this one.
const USUAL_DESCRIPTOR_LIMIT: u64 = 1024;

/// A process that leads a group of its own. Dropping it kills the group.
pub struct Child {
    leader: tokio::process::Child,
    /// `None` once the group is gone, as its number may then be used again.
    group: Option<Pid>,
}

impl Child {
    /// Also returns its standard output and error, as one pipe. It dies with the calling thread.
    pub fn spawn(mut command: Command, channel: Option<OwnedFd>) -> io::Result<(Self, Receiver)> {
        let (output, writer) = io::pipe()?;
        let output = Receiver::from_owned_fd(output.into())?;
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer).process_group(0);
        let parent = process::getpid();
        let prepare = move || {
            process::set_parent_process_death_signal(Some(Signal::KILL))?;
            if process::getppid() != Some(parent) {
                return Err(rustix::io::Errno::SRCH.into());
            }
            close_on_exec_from(PASSED);
            if let Some(channel) = &channel {
                // SAFETY: only changes descriptors. dup2 leaves the flag alone when both are the same.
                unsafe {
                    check(libc::dup2(channel.as_raw_fd(), PASSED))?;
                    check(libc::fcntl(PASSED, libc::F_SETFD, 0))?;
                }
            }
            reset_signals();
            let Rlimit { current, maximum } = process::getrlimit(Resource::Nofile);
            let current = Some(current.unwrap_or(u64::MAX).min(USUAL_DESCRIPTOR_LIMIT));
            Ok(process::setrlimit(Resource::Nofile, Rlimit { current, maximum })?)
        };
        // SAFETY: `prepare` makes only async-signal-safe calls, and neither allocates nor locks.
        let leader = unsafe { command.pre_exec(prepare) }.spawn()?;
        let group = leader.id().and_then(|pid| Pid::from_raw(pid as i32));
        Ok((Self { leader, group }, output))
    }

    /// Reaps the leader. The rest of the group may live on.
    pub async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.leader.wait().await
    }

    pub fn group_lives(&mut self) -> bool {
        self.group = self.group.filter(|group| session::group_lives(*group));
        self.group.is_some()
    }

    /// Asks the group to end, also where it is stopped.
    pub fn terminate(&self) {
        self.signal(Signal::TERM);
        self.signal(Signal::CONT);
    }

    pub fn kill(&mut self) {
        self.signal(Signal::KILL);
        // The leader may have moved to another group. This fails only when it is gone.
        let _ = self.leader.start_kill();
    }

    fn signal(&self, signal: Signal) {
        if let Some(group) = self.group {
            // It fails when nobody is left.
            let _ = process::kill_process_group(group, signal);
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Whether a spawn failed for want of processes, memory or descriptors, and not through any fault of the program.
pub fn is_shortage(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(libc::EAGAIN | libc::ENOMEM | libc::EMFILE | libc::ENFILE))
}

/// In a child, while it has one thread: takes `marker` out of the environment, and returns its value and the channel.
/// What the child starts in turn inherits neither.
pub fn take_channel(marker: &str) -> Option<(BString, UnixStream)> {
    let value = std::env::var_os(marker)?;
    // SAFETY: no other thread reads the environment, and the marker says that `spawn` left `PASSED` for us alone.
    let channel = unsafe {
        std::env::remove_var(marker);
        check(libc::fcntl(PASSED, libc::F_SETFD, libc::FD_CLOEXEC)).ok()?;
        UnixStream::from_raw_fd(PASSED)
    };
    Some((value.into_vec().into(), channel))
}

/// The clock that files are stamped by, which lags the wall clock by up to a tick.
pub fn file_clock() -> Time {
    let now = rustix::time::clock_gettime(rustix::time::ClockId::RealtimeCoarse);
    now.tv_sec * SECOND + now.tv_nsec / 1_000
}

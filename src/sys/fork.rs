//! For code that runs in a PHP script's own process: noticing a fork, making one, and sleeping until a signal.

use super::clock::Alarm;
use crate::timer::Time;
use rustix::process::{self, Pid, PidfdFlags, WaitOptions};
use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::sync::Once;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Differs between a process and the copies that it makes afterwards. Unlike the pid, it takes no system call.
pub fn generation() -> u64 {
    static GENERATION: AtomicU64 = AtomicU64::new(0);
    static WATCH: Once = Once::new();
    extern "C" fn forked() {
        GENERATION.fetch_add(1, Relaxed);
    }
    // SAFETY: the handler only counts, which is safe in a fresh copy.
    WATCH.call_once(|| _ = unsafe { libc::pthread_atfork(None, None, Some(forked)) });
    GENERATION.load(Relaxed)
}

pub struct Child {
    pid: Pid,
    /// Readable once it has ended. Kernels before 5.3 and some sandboxes have none.
    ended: Option<OwnedFd>,
}

impl Child {
    /// `None` in the copy. The process must have one thread.
    pub fn fork() -> io::Result<Option<Self>> {
        // SAFETY: with one thread, the copy holds no lock that it cannot release.
        match unsafe { libc::fork() } {
            ..0 => Err(io::Error::last_os_error()),
            pid => {
                Ok(Pid::from_raw(pid)
                    .map(|pid| Self { pid, ended: process::pidfd_open(pid, PidfdFlags::empty()).ok() }))
            }
        }
    }

    /// Whether it has ended, which includes that the script has reaped it.
    pub fn reap(&self) -> bool {
        !matches!(process::waitpid(Some(self.pid), WaitOptions::NOHANG), Ok(None))
    }
}

/// Holds signals back until `sleep`, so that none slips in between looking for them and sleeping.
pub struct Drowsy(libc::sigset_t);

impl Drowsy {
    pub fn begin() -> Self {
        // SAFETY: a zeroed set is a valid one.
        unsafe {
            let (mut all, mut before) = (std::mem::zeroed(), std::mem::zeroed());
            libc::sigfillset(&mut all);
            libc::pthread_sigmask(libc::SIG_BLOCK, &all, &mut before);
            Self(before)
        }
    }

    /// Until `time`, a step of the clock, a signal, or the end of a child.
    pub fn sleep(self, time: Option<Time>, children: &[Child]) -> io::Result<()> {
        // A new one each time, since a script may fork while it runs a loop.
        let alarm = Alarm::new()?;
        time.map_or(Ok(()), |time| alarm.set(time))?;
        let watched = children.iter().filter_map(|child| Some(child.ended.as_ref()?.as_fd())).chain([alarm.as_fd()]);
        let mut watched: Vec<_> =
            watched.map(|file| libc::pollfd { fd: file.as_raw_fd(), events: libc::POLLIN, revents: 0 }).collect();
        let recheck = libc::timespec { tv_sec: 0, tv_nsec: 50_000_000 };
        let limit = if watched.len() > children.len() { std::ptr::null() } else { &raw const recheck };
        // SAFETY: the descriptors, the limit and the set outlive the call.
        match unsafe { libc::ppoll(watched.as_mut_ptr(), watched.len() as _, limit, &self.0) } {
            ..0 if io::Error::last_os_error().kind() != io::ErrorKind::Interrupted => Err(io::Error::last_os_error()),
            _ => Ok(()),
        }
    }
}

impl Drop for Drowsy {
    fn drop(&mut self) {
        // SAFETY: the set is valid.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.0, std::ptr::null_mut()) };
    }
}

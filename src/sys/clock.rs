//! The wall clock, and an alarm that is precise to well under a millisecond.

use crate::timer::{SECOND, Time};
use rustix::time::{self, ClockId, Itimerspec, TimerfdClockId, TimerfdFlags, TimerfdTimerFlags, Timespec};
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

pub fn now() -> Time {
    let now = time::clock_gettime(ClockId::Realtime);
    now.tv_sec * SECOND + now.tv_nsec / 1_000
}

/// Readable at the time that it is set to, and at once when the wall clock is stepped.
pub struct Alarm(OwnedFd);

impl Alarm {
    pub fn new() -> io::Result<Self> {
        Ok(Self(time::timerfd_create(TimerfdClockId::Realtime, TimerfdFlags::NONBLOCK | TimerfdFlags::CLOEXEC)?))
    }

    /// Also makes it unreadable again.
    pub fn set(&self, at: Time) -> io::Result<()> {
        // A time of zero would switch it off.
        let at = at.max(1);
        let setting = Itimerspec {
            it_interval: Timespec::default(),
            it_value: Timespec { tv_sec: at / SECOND, tv_nsec: at % SECOND * 1_000 },
        };
        match time::timerfd_settime(&self.0, TimerfdTimerFlags::ABSTIME | TimerfdTimerFlags::CANCEL_ON_SET, &setting) {
            // It reports an earlier step this way, and is set all the same.
            Ok(_) | Err(rustix::io::Errno::CANCELED) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}

impl AsFd for Alarm {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

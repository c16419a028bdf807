//! Keeps a runtime going. It has one thread and next to no state, so that little can go wrong with it.

use super::files::{self, Flag};
use super::{handover, resident};
use crate::protocol::launch::{self, Role};
use crate::protocol::{Launcher, Version};
use crate::sys::folder::Folder;
use crate::sys::process::{self, Signal};
use crate::sys::supervise::{Exit, Fork, HeldSignals};
use std::io::{self, Write};
use std::time::{Duration, Instant};

/// What a runtime gets when its supervisor has been killed.
pub const ORPHANED: Signal = Signal::USR1;
/// A runtime that lasted this long did not fail by starting.
const STEADY: Duration = Duration::from_secs(5);
const SHORTEST_PAUSE: Duration = Duration::from_millis(25);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

/// A runtime's exit code.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Finished = 0,
    CannotStart = 2,
    Restart = 3,
}

pub fn supervise(folder: Folder, role: Role) -> io::Result<()> {
    if role == Role::Probe {
        return writeln!(io::stdout(), "{}", serde_json::to_string(&Version::current())?);
    }
    folder.make_private()?;
    files::start_log(folder.reopen()?);
    let mut database = launch::given_database();
    // A client has taken the lock for us, and waits to hear how the start goes.
    let mut is_awaited = role != Role::Standby;
    if is_awaited {
        Flag::Transient.set(&folder, role == Role::Transient);
    } else if !take_lock(&folder)? || Flag::Transient.is_set(&folder) {
        return Ok(());
    }

    let mut pause = Duration::ZERO;
    loop {
        Flag::Stopped.set(&folder, false);
        let started = Instant::now();
        let (exit, stopping) = run(&folder, database.as_deref())?;
        let cannot_start = exit == Exit::Code(End::CannotStart as i32);
        if exit == Exit::Code(End::Finished as i32) || stopping || (cannot_start && is_awaited) || folder.is_removed() {
            return Ok(());
        }
        if !cannot_start && exit != Exit::Code(End::Restart as i32) {
            tracing::error!("The runtime ended with {exit:?}; starting it again");
        }
        is_awaited = false;
        // From its first start on, the folder remembers.
        database.take_if(|_| !cannot_start);
        if started.elapsed() >= STEADY {
            pause = Duration::ZERO;
        }
        if !pause.is_zero() {
            // Meanwhile a call may try for itself, and so learn the cause.
            folder.unlock()?;
            std::thread::sleep(pause);
            if !take_lock(&folder)? || Flag::Stopped.is_set(&folder) {
                return Ok(());
            }
        }
        pause = (pause * 2).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
    }
}

/// Waits behind any runtime that is there. False when none is wanted after that, or another supervisor sees to it.
fn take_lock(folder: &Folder) -> io::Result<bool> {
    if !folder.try_lock()? {
        let Some(_place) = files::claim_standby(folder)? else { return Ok(false) };
        folder.lock()?;
        if Flag::Stopped.is_set(folder) {
            return Ok(false);
        }
        // The wait can outlast an upgrade, and this version may be unable to read what the next has stored.
        let installed = Launcher::own();
        if handover::version_of(&installed, folder).is_ok_and(|version| version > Version::current()) {
            return installed.launch(folder, Role::Standby, &process::own_env(), None, None).map(|()| false);
        }
    }
    Ok(!folder.is_removed())
}

fn run(folder: &Folder, database: Option<&str>) -> io::Result<(Exit, bool)> {
    let signals = HeldSignals::new();
    let runtime = Fork::run(ORPHANED, || {
        signals.release();
        resident::run(folder, database) as i32
    })?;
    process::close_output()?;
    runtime.wait(&signals)
}

//! Finding what a runtime's children left behind. They all share its session.

use rustix::process::{self, Pid, Signal};
use serde::{Deserialize, Serialize};
use std::fs;
use std::time::{Duration, Instant};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Session {
    /// Pids start afresh after a reboot, and in each container.
    world: String,
    leader: i32,
    leader_started: u64,
}

struct Status {
    dead: bool,
    group: i32,
    session: i32,
    started: u64,
}

impl Session {
    /// The one that this process leads.
    pub fn own() -> Option<Self> {
        let leader = std::process::id() as i32;
        Some(Self { world: world()?, leader, leader_started: status(leader)?.started })
    }

    /// Kills its processes, and waits a little for them to go.
    pub fn end(&self) {
        let pid_reused = status(self.leader).is_some_and(|leader| leader.started != self.leader_started);
        if pid_reused || world().as_ref() != Some(&self.world) {
            return;
        }
        let deadline = Instant::now() + Duration::from_secs(2);
        while self.members().filter(|pid| process::kill_process(*pid, Signal::KILL).is_ok()).count() > 0
            && Instant::now() < deadline
        {
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    fn members(&self) -> impl Iterator<Item = Pid> {
        living(|status| status.session == self.leader)
    }
}

/// Zombies do not count: in a container, nothing may ever reap them.
pub(super) fn group_lives(group: Pid) -> bool {
    process::test_kill_process_group(group).is_ok()
        && living(|status| status.group == group.as_raw_pid()).next().is_some()
}

fn living(wanted: impl Fn(&Status) -> bool) -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .filter(move |pid| status(*pid).is_some_and(|status| !status.dead && wanted(&status)))
        .filter_map(Pid::from_raw)
}

fn world() -> Option<String> {
    let boot = fs::read_to_string("/proc/sys/kernel/random/boot_id").ok()?;
    let namespace = fs::read_link("/proc/self/ns/pid").ok()?;
    Some(format!("{} {} {}", boot.trim(), namespace.display(), status(1).map_or(0, |init| init.started)))
}

/// Fields 3, 5, 6 and 22 of proc_pid_stat(5). The name before them may hold any bytes.
fn status(pid: i32) -> Option<Status> {
    let line = fs::read(format!("/proc/{pid}/stat")).ok()?;
    let after_name = line.rsplit(|byte| *byte == b')').next()?;
    let fields: Vec<&str> = std::str::from_utf8(after_name).ok()?.split_whitespace().collect();
    Some(Status {
        dead: matches!(*fields.first()?, "Z" | "X"),
        group: fields.get(2)?.parse().ok()?,
        session: fields.get(3)?.parse().ok()?,
        started: fields.get(19)?.parse().ok()?,
    })
}

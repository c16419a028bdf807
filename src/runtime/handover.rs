//! Giving way to a higher version. Once that has the store and the socket, this runtime sees its own runs to their
//! end as a client.

use super::performer::Performer;
use super::server::Server;
use crate::action::GRACE;
use crate::protocol::connection::{Connection, PATIENCE};
use crate::protocol::launch::Role;
use crate::protocol::{Command, Greeting, Hello, Launcher, Reply, Request, Version};
use crate::sys::folder::Folder;
use crate::sys::process::to_os;
use crate::timer::{Ending, RunKey};
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::time::{Duration, Instant};

/// Also how soon a stop reaches one of these runs.
const REPORT_EVERY: Duration = Duration::from_millis(200);
/// Ends the runs, grace included, before the successor could give them up for lost and repeat them.
const GIVE_UP_AFTER: Duration = Duration::from_secs(8);

/// A client's files may have been replaced since it started, or lie where this user or container cannot see them.
#[derive(Default)]
pub struct Candidates {
    /// With when its extension last changed, so that it is not tried again for each connection.
    refused: Option<(Launcher, Option<(i64, i64)>)>,
}

impl Candidates {
    pub fn is_newer(&mut self, launcher: &Launcher, folder: &Folder) -> bool {
        let changed = std::fs::metadata(to_os(&launcher.extension)).map(|file| (file.ctime(), file.ctime_nsec()));
        let candidate = Some((launcher.clone(), changed.ok()));
        if candidate == self.refused {
            return false;
        }
        let problem = match version_of(launcher, folder) {
            Ok(version) if version > Version::current() => return true,
            Ok(_) => io::Error::other("its version is no higher than ours"),
            Err(error) => error,
        };
        tracing::warn!("Not handing over to {:?}: {problem}", launcher.extension);
        if problem.kind() != ErrorKind::TimedOut {
            self.refused = candidate;
        }
        false
    }
}

/// What `launcher` would start now. Calls wait meanwhile.
pub fn version_of(launcher: &Launcher, folder: &Folder) -> io::Result<Version> {
    let said = launcher.launch_and_hear(folder.reopen()?, Role::Probe, &[], None, Instant::now() + PATIENCE / 2)?;
    let said = said.unwrap_or_else(|| "it ended without a word".into());
    serde_json::from_slice(&said).map_err(|_| io::Error::other(said.to_string()))
}

pub fn see_runs_out(
    folder: &Folder,
    server: &mut Server,
    performer: &mut Performer,
    owner: u64,
    mut finished: Vec<(RunKey, Ending)>,
) -> io::Result<()> {
    let mut heard = Instant::now();
    while !performer.is_idle() || !finished.is_empty() {
        server.wait(None, Some(REPORT_EVERY))?;
        let mut news = performer.news();
        finished.append(&mut news.finished);
        let asked = Instant::now();
        if let Ok(halt) = report(folder, owner, &finished) {
            performer.lease.renew(asked);
            performer.halt(&halt);
            (finished, heard) = (Vec::new(), Instant::now());
        }
        let is_alone = heard.elapsed() > GIVE_UP_AFTER || folder.is_removed();
        if is_alone || news.terminated {
            performer.halt_all(GRACE);
        }
        if is_alone && performer.is_idle() {
            break;
        }
    }
    Ok(())
}

fn report(folder: &Folder, owner: u64, finished: &[(RunKey, Ending)]) -> io::Result<Vec<RunKey>> {
    let deadline = Instant::now() + PATIENCE;
    let mut connection = Connection::open(folder)?;
    connection.send(&Hello::plain(owner), deadline)?;
    if let Greeting::Welcome(_) = connection.receive(deadline)? {
        let command = Command::Report { owner, finished: finished.to_vec() };
        connection.send(&Request { number: 0, resent: false, flush: false, caller: None, command }, deadline)?;
        if let Reply::Halt(runs) = connection.receive(deadline)? {
            return Ok(runs);
        }
    }
    Err(io::Error::other("the report was not taken"))
}

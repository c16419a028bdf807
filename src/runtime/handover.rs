//! After a newer runtime has taken the store and the socket, this one sees its own runs to their end as a client.

use super::performer::{GRACE, Performer};
use super::server::Server;
use crate::protocol::connection::{Connection, PATIENCE};
use crate::protocol::{Command, Greeting, Hello, Reply, Request};
use crate::sys::folder::Folder;
use crate::timer::{Ending, RunKey};
use std::io;
use std::time::{Duration, Instant};

/// Also how soon a stop reaches one of these runs.
const REPORT_EVERY: Duration = Duration::from_millis(200);
/// Ends the runs, grace included, before the successor could give them up for lost and repeat them.
const GIVE_UP_AFTER: Duration = Duration::from_secs(8);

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
        if let Ok(halt) = report(folder, owner, &finished) {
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

//! `serve`. The runtime is a detached process as always, so this is a client that stands in for it in the foreground.

use super::failure::{Code, Result};
use super::output;
use super::scheduler::{Scheduler, answer};
use crate::client::Config;
use crate::protocol::{Command, Reply};
use crate::runtime::{LOG, is_end_on_request};
use crate::sys::folder::Folder;
use crate::sys::process;
use crate::sys::supervise::HeldSignals;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::os::unix::fs::MetadataExt;
use std::time::{Duration, Instant};

const READ_EVERY: Duration = Duration::from_millis(200);
/// Each call also keeps an empty runtime from idling out.
const CALL_EVERY: Duration = Duration::from_secs(1);

pub fn serve(config: Config) -> Result {
    let signals = HeldSignals::new();
    let mut scheduler = Scheduler::new(Config { autostart: true, ..config })?;
    let mut log = Log::default();
    if let Ok(folder) = Folder::open(&scheduler.address) {
        log.skip(&folder);
    }
    let mut pid = start(&mut scheduler)?;
    let path = scheduler.address.path();
    let folder =
        Folder::open(&scheduler.address).map_err(|error| format!("Cannot open {}: {error}", path.display()))?;
    log.relay(&folder);
    output::note(format!("Serving {} through process {pid}", path.display()));

    let mut called = Instant::now();
    while !signals.asked_to_stop_within(READ_EVERY) {
        process::reap_orphans();
        if log.relay(&folder) {
            return Ok(());
        }
        if called.elapsed() < CALL_EVERY {
            continue;
        }
        called = Instant::now();
        match scheduler.client.call_if_running(Command::Stats) {
            Ok(Some(Reply::Stats(stats))) if stats.pid == pid => {}
            // A runtime logs its end before it goes.
            _ if log.relay(&folder) => return Ok(()),
            _ if folder.is_removed() => {
                return Err(Code::Unavailable.because(format!("{} has been removed", path.display())));
            }
            // Another process may have started this one, only to store timers.
            Ok(_) => pid = start(&mut scheduler)?,
            Err(error) => drop(output::report(&error.into())),
        }
    }
    let ended = scheduler.client.shutdown(true);
    log.relay(&folder);
    Ok(ended.map(drop)?)
}

/// Has a runtime fire timers, with this process's settings, and returns its pid.
fn start(scheduler: &mut Scheduler) -> Result<u32> {
    let reply = scheduler.store(Command::Stats)?;
    scheduler.client.disconnect();
    Ok(answer!(reply, Reply::Stats(stats) => stats.pid))
}

#[derive(Default)]
struct Log {
    reader: Option<BufReader<File>>,
    /// One that is still being written.
    line: Vec<u8>,
}

impl Log {
    fn skip(&mut self, folder: &Folder) {
        let at_end = folder.read(LOG).and_then(|mut file| file.seek(SeekFrom::End(0)).map(|_| file));
        self.reader = at_end.ok().map(BufReader::new);
    }

    /// Copies the new lines to standard error, and returns whether the runtime has ended because it was asked to.
    fn relay(&mut self, folder: &Folder) -> bool {
        let inode = |file: &File| file.metadata().map(|file| file.ino()).ok();
        let current = self.reader.as_ref().and_then(|reader| inode(reader.get_ref()));
        let successor = folder.read(LOG).ok().filter(|file| inode(file) != current);
        let mut has_ended = self.drain();
        if let Some(file) = successor {
            self.reader = Some(BufReader::new(file));
            has_ended |= self.drain();
        }
        has_ended
    }

    fn drain(&mut self) -> bool {
        let Some(reader) = &mut self.reader else { return false };
        let mut has_ended = false;
        while reader.read_until(b'\n', &mut self.line).is_ok() && self.line.ends_with(b"\n") {
            let _ = io::stderr().write_all(&self.line);
            has_ended |= is_end_on_request(&self.line);
            self.line.clear();
        }
        has_ended
    }
}

//! A worker's end of the channel, less everything that touches PHP.

use super::code::Code;
use super::wire::{self, MARKER, Report, Task};
use crate::action::excerpt::Excerpt;
use crate::protocol::frame;
use crate::sys::child;
use crate::sys::process::{self, to_os};
use crate::timer::{Ending, Key, NEVER, Run, Value};
use bstr::{BString, ByteSlice};
use std::io::{ErrorKind, Read, Write};
use std::os::unix::net::UnixStream;

pub struct Inside {
    pub bootstrap: Option<BString>,
    channel: UnixStream,
    received: Vec<u8>,
    code: Code,
    /// A job may fork, and its copy must stay off the channel.
    pid: u32,
}

/// A job's run, callable and arguments.
pub type Work = (Run, Value, Vec<(Key, Value)>);

impl Inside {
    /// `None` unless the runtime started this process as a worker. For PHP's start-up, while it has one thread.
    pub fn adopt() -> Option<Self> {
        let (bootstrap, channel) = child::take_channel(MARKER)?;
        let bootstrap = Some(bootstrap).filter(|path| !path.is_empty());
        let code = Code::new(bootstrap.as_ref().map(|path| to_os(path).into()));
        Some(Self { bootstrap, channel, received: Vec::new(), code, pid: std::process::id() })
    }

    /// To be told each file that PHP has loaded, once, before the job that loaded it is finished.
    pub fn note_file(&mut self, path: &[u8]) {
        self.code.note(path);
    }

    pub fn known_files(&self) -> usize {
        self.code.count()
    }

    pub fn code_has_changed(&mut self) -> bool {
        self.code.has_changed(NEVER)
    }

    pub fn ready(&mut self) {
        self.send(&Report::Ready);
    }

    /// Waits for a job. `None` means that the worker should exit.
    pub fn next(&mut self) -> Option<Work> {
        let Task { run, callable, arguments, check_code } = self.receive()?;
        if check_code && self.code.has_changed(run.due_at) {
            self.send(&Report::Stale);
            return None;
        }
        self.code.begin_job();
        Some((run.into_owned(), callable.into_owned(), arguments.into_owned()))
    }

    /// With `last`, the worker takes no more jobs.
    pub fn finish(&mut self, ending: Ending, last: bool) {
        if self.is_fork() {
            // Without PHP's shutdown, which would close the connections that it shares with the worker.
            process::exit(0);
        }
        let result = ending.result.map(|result| cut(&result));
        let error = ending.error.map(|error| cut(error.as_bytes()).to_string());
        self.send(&Report::Done { ending: Ending { result, error, ..ending }, last });
    }

    /// Says why the process is about to end.
    pub fn fatal(&mut self, error: &[u8]) {
        if !self.is_fork() {
            self.send(&Report::Fatal(cut(error).to_str_lossy().into()));
        }
    }

    fn is_fork(&self) -> bool {
        std::process::id() != self.pid
    }

    fn send(&mut self, report: &Report) {
        let mut message = Vec::with_capacity(64);
        frame::write(&mut message, report);
        // If the runtime has hung up, the next read says so.
        let _hung_up = self.channel.write_all(&message);
    }

    fn receive(&mut self) -> Option<Task<'static>> {
        let mut chunk = [0; 4096];
        loop {
            if let Some(task) = wire::take(&mut self.received).ok()? {
                return Some(task);
            }
            match self.channel.read(&mut chunk) {
                Ok(length @ 1..) => self.received.extend(&chunk[..length]),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => return None,
            }
        }
    }
}

fn cut(bytes: &[u8]) -> BString {
    let mut excerpt = Excerpt::default();
    excerpt.push(bytes);
    excerpt.finish()
}

//! Finds, starts and talks to the runtime. It runs inside PHP, so it has no threads, and every wait has a deadline.

mod batch;
mod error;
mod feed;
mod locate;
mod reach;

pub use error::Error;
pub use feed::Feed;
pub use locate::resume_all;

use crate::protocol::connection::{self, Connection, PATIENCE};
use crate::protocol::{Command, Launcher, Reply, Request, SettingsUpdate, Welcome};
use crate::timer::RunKey;
use reach::Link;
use std::path::PathBuf;
use std::time::{Duration, Instant};

#[derive(Clone, Debug)]
pub struct Config {
    pub dir: PathBuf,
    pub app: String,
    /// Whose scheduler a root process uses.
    pub user: Option<String>,
    pub autostart: bool,
    pub settings: SettingsUpdate,
    pub launcher: Launcher,
}

pub struct Client {
    config: Config,
    /// A forked child must neither read its parent's replies nor pass for it.
    pid: u32,
    id: u64,
    calls: u64,
    link: Option<Link>,
}

impl Client {
    pub fn new(config: Config) -> Self {
        Self { config, pid: 0, id: 0, calls: 0, link: None }
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Has `command` take effect once, starting the runtime if need be.
    pub fn call(&mut self, command: Command, flush: bool, caller: Option<RunKey>) -> Result<Reply, Error> {
        let command = match command {
            Command::Batch { changes, sync } => self.stage(changes, sync)?,
            other => other,
        };
        let mut request = self.request(command, flush, caller)?;
        let mut deadline = Instant::now() + PATIENCE;
        let uncertain = |error: Error, request: &Request| error.unknown_if(request.resent && request.command.writes());
        loop {
            let link = self.link(deadline).map_err(|error| uncertain(error, &request))?;
            let reply = link.connection.send(&request, deadline).and_then(|()| {
                if !request.resent {
                    (request.resent, deadline) = (true, Instant::now() + PATIENCE);
                }
                await_reply(&mut link.connection, &mut deadline)
            });
            match reply {
                Ok(Reply::Error(message)) => return Err(Error::new(message)),
                Ok(Reply::Unsure(message)) => return Err(uncertain(Error::new(message), &request)),
                Ok(reply) => return Ok(reply),
                Err(error) => {
                    let failure = Error::talking(&link.address, &error);
                    self.disconnect();
                    if !connection::is_absence(&error) || Instant::now() >= deadline {
                        return Err(uncertain(failure, &request));
                    }
                }
            }
        }
    }

    /// `None` when no runtime is there. It starts nothing, and changes no setting.
    pub fn call_if_running(&mut self, command: Command) -> Result<Option<Reply>, Error> {
        let Some(mut link) = self.send_if_running(command)? else { return Ok(None) };
        match await_reply(&mut link.connection, &mut (Instant::now() + PATIENCE)) {
            Ok(Reply::Error(message) | Reply::Unsure(message)) => Err(Error::new(message)),
            Err(error) if connection::is_absence(&error) => Ok(None),
            reply => reply.map(Some).map_err(|error| Error::talking(&link.address, &error)),
        }
    }

    /// False when no runtime is there.
    pub fn shutdown(&mut self, wait: bool) -> Result<bool, Error> {
        self.disconnect();
        let Some(mut link) = self.send_if_running(Command::Shutdown)? else { return Ok(false) };
        if wait {
            // The runtime's end is the reply.
            match await_reply(&mut link.connection, &mut (Instant::now() + PATIENCE)) {
                Err(error) if !connection::is_absence(&error) => return Err(Error::talking(&link.address, &error)),
                _ => reach::await_unlock(&link.address, Duration::from_millis(200)),
            }
        }
        Ok(true)
    }

    pub fn welcome(&mut self) -> Result<&Welcome, Error> {
        self.notice_fork()?;
        Ok(&self.link(Instant::now() + PATIENCE)?.welcome)
    }

    pub fn disconnect(&mut self) {
        self.link = None;
    }

    fn send_if_running(&mut self, command: Command) -> Result<Option<Link>, Error> {
        let request = self.request(command, true, None)?;
        let deadline = Instant::now() + PATIENCE;
        let Some(mut link) = reach::running(&self.config, self.id, deadline)? else { return Ok(None) };
        match link.connection.send(&request, deadline) {
            Err(error) if connection::is_absence(&error) => Ok(None),
            Err(error) => Err(Error::talking(&link.address, &error)),
            Ok(()) => Ok(Some(link)),
        }
    }

    fn request(&mut self, command: Command, flush: bool, caller: Option<RunKey>) -> Result<Request, Error> {
        self.notice_fork()?;
        self.calls += 1;
        Ok(Request { number: self.calls, resent: false, flush, caller, command })
    }

    fn notice_fork(&mut self) -> Result<(), Error> {
        let pid = std::process::id();
        if self.pid != pid {
            self.id = getrandom::u64().map_err(Error::random)?;
            (self.pid, self.link) = (pid, None);
        }
        Ok(())
    }

    fn link(&mut self, deadline: Instant) -> Result<&mut Link, Error> {
        let link = match self.link.take() {
            Some(link) => link,
            None => reach::started(&self.config, self.id, deadline)?,
        };
        Ok(self.link.insert(link))
    }
}

fn await_reply(connection: &mut Connection, deadline: &mut Instant) -> std::io::Result<Reply> {
    loop {
        match connection.receive(*deadline)? {
            Reply::Working => *deadline = Instant::now() + PATIENCE,
            reply => return Ok(reply),
        }
    }
}

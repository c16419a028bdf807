//! The scheduler that the options choose.

use super::args::Target;
use super::failure::{Code, Failure, Result};
use crate::client::{Client, Config};
use crate::engine::{Call, Engine, Input};
use crate::protocol::{Command, Reply, Request, Settings};
use crate::store::Store;
use crate::sys::clock;
use crate::sys::folder::Address;
use crate::sys::user::{self, ROOT, User};
use crate::timer::Name;
use crate::view::{self, Ask};

pub struct Scheduler {
    pub client: Client,
    pub address: Address,
}

impl Target {
    pub fn apply(self, mut config: Config) -> Result<Config> {
        if let Some(name) = &self.user {
            let user = User::named(name).ok_or_else(|| Code::Input.because(format!("There is no user {name:?}")))?;
            if ![ROOT, user.uid].contains(&user::own_uid()) {
                return Err(
                    Code::Input.because(format!("Only root can use the scheduler of {name}; run this with sudo"))
                );
            }
        }
        config.dir = self.dir.unwrap_or(config.dir);
        config.app = self.app.unwrap_or(config.app);
        config.user = self.user.or(config.user);
        config.autostart &= !self.no_autostart;
        Ok(config)
    }
}

impl Scheduler {
    pub fn new(config: Config) -> Result<Self> {
        let address = config.address().map_err(|error| {
            error.to_string().replace("set scheduler.user=", "pass --user=").replace("scheduler.user=", "--user=")
        })?;
        Ok(Self { client: Client::new(config), address })
    }

    /// One on a shared database exists before this host has a folder for it.
    pub fn exists(&self) -> bool {
        self.client.config().settings.database.as_ref().is_some_and(|url| !url.is_empty())
            || self.address.path().try_exists().unwrap_or(true)
    }

    /// For a change that is worth making a scheduler for.
    pub fn store(&mut self, command: Command) -> Result<Reply> {
        Ok(self.client.call(command, true, None)?)
    }

    pub fn no_timer(&self, id: &Name) -> Failure {
        Code::No.because(format!("There is no timer {} in {}", view::quote(id), self.address.path().display()))
    }
}

/// Where there is no scheduler, an empty one answers. Making one for a mistyped `--app`, or for root, would mislead later.
impl Ask for Scheduler {
    fn call(&mut self, command: Command) -> std::result::Result<Reply, String> {
        if self.exists() {
            return self.store(command).map_err(|failure| failure.message);
        }
        let mut empty = Engine::new(Store::in_memory().map_err(|error| error.to_string())?, Settings::default());
        let request = Request { number: 0, resent: false, flush: false, caller: None, command };
        let calls = vec![Call { ticket: 0, client: 0, request }];
        let reply = empty.tick(Input { calls, ..Input::at(clock::now()) }).replies.pop();
        reply.map_or_else(view::unexpected, |(_, reply)| Ok(reply))
    }
}

/// `answer!(reply, Reply::Found(found) => found)`: what the one reply that fits a command holds.
macro_rules! answer {
    ($reply:expr, $pattern:pat => $value:expr) => {
        match $reply {
            $pattern => $value,
            _ => $crate::view::unexpected()?,
        }
    };
}
pub(super) use answer;

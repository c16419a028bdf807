//! Getting from a folder to a runtime that has said welcome.

use super::{Config, Error};
use crate::protocol::connection::{self, Connection};
use crate::protocol::launch::Role;
use crate::protocol::{Greeting, Hello, Version, Welcome};
use crate::sys::folder::{Address, Folder};
use std::io::ErrorKind;
use std::time::{Duration, Instant};

pub struct Link {
    pub address: Address,
    pub connection: Connection,
    pub welcome: Welcome,
}

/// Of many processes that find no runtime, the one that gets the lock starts it, and the rest wait.
pub fn started(config: &Config, client: u64, deadline: Instant) -> Result<Link, Error> {
    let address = config.address()?;
    let mut hello = Hello {
        version: Version::current(),
        successor: Some(config.launcher.clone()),
        client,
        autostart: config.autostart,
        settings: config.settings.clone(),
    };
    for () in attempts(deadline) {
        let folder = Folder::create(&address).map_err(|error| Error::folder(&address, &error))?;
        if let Some(link) = greet(&folder, &mut hello, deadline)? {
            return Ok(link);
        }
        if folder.try_lock().map_err(|error| Error::folder(&address, &error))? {
            launch(config, folder, deadline)?;
        }
    }
    Err(Error::talking(&address, &ErrorKind::TimedOut.into()))
}

pub fn running(config: &Config, client: u64, deadline: Instant) -> Result<Option<Link>, Error> {
    let address = config.address()?;
    let mut hello = Hello::plain(client);
    for () in attempts(deadline) {
        let folder = match Folder::open(&address) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            folder => folder.map_err(|error| Error::folder(&address, &error))?,
        };
        let link = greet(&folder, &mut hello, deadline)?;
        if link.is_some() || folder.try_lock().map_err(|error| Error::folder(&address, &error))? {
            return Ok(link);
        }
    }
    Err(Error::talking(&address, &ErrorKind::TimedOut.into()))
}

/// Waits up to `patience` for the supervisor to follow its runtime.
pub fn await_unlock(address: &Address, patience: Duration) {
    if let Ok(folder) = Folder::open(address) {
        attempts(Instant::now() + patience).find(|()| folder.try_lock().unwrap_or(true));
    }
}

/// Yields at once, and then after growing pauses until `deadline`.
fn attempts(deadline: Instant) -> impl Iterator<Item = ()> {
    let longer = |pause: &Duration| Some((*pause * 2 + Duration::from_micros(100)).min(Duration::from_millis(20)));
    let pauses = std::iter::successors(Some(Duration::ZERO), longer);
    pauses.take_while(move |_| Instant::now() < deadline).map(std::thread::sleep)
}

fn greet(folder: &Folder, hello: &mut Hello, deadline: Instant) -> Result<Option<Link>, Error> {
    let greeting = Connection::open(folder).and_then(|mut connection| {
        connection.send(hello, deadline)?;
        Ok((connection.receive(deadline)?, connection))
    });
    match greeting {
        Ok((Greeting::Welcome(welcome), connection)) => {
            Ok(Some(Link { address: folder.address.clone(), connection, welcome }))
        }
        Ok((Greeting::HandingOver, _)) => {
            // Asked once only: the runtime stays if our path holds no newer version, as after a downgrade.
            hello.successor = None;
            Ok(None)
        }
        Ok((Greeting::Refused(message), _)) => Err(Error::new(message)),
        Err(error) if connection::is_absence(&error) => Ok(None),
        Err(error) => Err(Error::talking(&folder.address, &error)),
    }
}

/// Returns once the runtime listens, or with what it or PHP said instead.
fn launch(config: &Config, locked: Folder, deadline: Instant) -> Result<(), Error> {
    let address = locked.address.clone();
    let role = if config.autostart { Role::Resident } else { Role::Transient };
    let env = config.settings.env.as_deref().unwrap_or_default();
    match config.launcher.launch_and_hear(locked, role, env, config.settings.database.as_deref(), deadline) {
        Err(error) => Err(Error::starting(&address, format!("cannot run {}: {error}", config.launcher.program))),
        Ok(Some(complaint)) => Err(Error::starting(&address, complaint)),
        Ok(None) => Ok(()),
    }
}

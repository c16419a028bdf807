//! Where commands go: to the runtime that the settings name, or to a fake.

use super::exceptions::scheduler_error;
use super::settings::Settings;
use super::zend::{Error, Result, quoted};
use super::{serving, simulation};
use crate::client::Client;
use crate::protocol::{Command, Reply};
use crate::sys::clock;
use crate::timer::Time;
use std::cell::RefCell;

/// A process that serves more applications than this closes the connection that it used least recently.
const CONNECTIONS: usize = 16;

thread_local! {
    /// They outlive the request. The last one was used last.
    static CLIENTS: RefCell<Vec<(Settings, Client)>> = const { RefCell::new(Vec::new()) };
}

/// `work` must not call into PHP.
pub fn with_client<T>(settings: &Settings, work: impl FnOnce(&mut Client) -> Result<T>) -> Result<T> {
    let known = CLIENTS.with_borrow_mut(|clients| {
        let index = clients.iter().rposition(|(known, _)| known == settings)?;
        Some(clients.remove(index))
    });
    let (settings, mut client) = match known {
        Some(known) => known,
        None => (settings.clone(), Client::new(settings.config()?)),
    };
    let result = work(&mut client);
    CLIENTS.with_borrow_mut(|clients| {
        clients.drain(..(clients.len() + 1).saturating_sub(CONNECTIONS));
        clients.push((settings, client));
    });
    result
}

pub fn is_fake() -> bool {
    simulation::active().is_some()
}

pub fn now() -> Time {
    simulation::active().map_or_else(clock::now, |fake| fake.now())
}

/// Sends a command to the scheduler that this script uses now.
pub fn send(command: Command) -> Result<Reply> {
    match simulation::active() {
        Some(fake) => fake.call(command, serving::faked()),
        None => send_to(&Settings::current(), command),
    }
}

pub fn send_to(settings: &Settings, command: Command) -> Result<Reply> {
    let (flush, caller) = (settings.flush()?, serving::caller(settings));
    let (writes, timer) =
        (command.writes(), if let Command::Change(change) = &command { Some(change.id().clone()) } else { None });
    with_client(settings, |client| {
        client.call(command, flush, caller).map_err(|error| match timer {
            _ if !(writes && error.is_unknown_outcome()) => scheduler_error(error),
            Some(id) => scheduler_error(format!("{error}; the outcome is unknown for timer {}", quoted(&id))),
            None => scheduler_error(format!("{error}; the outcome is unknown")),
        })
    })
}

/// `answer!(reply, Reply::Found(found) => found)`: what the one reply that fits a command holds.
macro_rules! answer {
    ($reply:expr, $pattern:pat => $value:expr) => {
        match $reply {
            $pattern => $value,
            _ => return Err($crate::php::backend::unexpected()),
        }
    };
}
pub(crate) use answer;

pub fn unexpected() -> Error {
    scheduler_error("The scheduler's reply does not fit the call; end it with schedule_shutdown() and try again")
}

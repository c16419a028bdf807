//! What the runtime keeps in its folder beside the store: its log, its settings, and notes to its successor.

use super::life::Reason;
use crate::protocol::{Host, Settings, Version};
use crate::sys::folder::Folder;
use crate::sys::machine;
use crate::sys::session::Session;
use crate::timer::digest;
use serde::{Serialize, de::DeserializeOwned};
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};

pub const LOG: &str = "log";
const OLD_LOG: &str = "log.old";
const LOG_BYTES: u64 = 1 << 20;
const SETTINGS: &str = "settings.json";
const SESSION: &str = "session.json";
const HOST: &str = "host.json";
const STORE_MARK: &str = "store.json";
const STANDBY: &str = "standby";

/// An empty file that says something by being there.
#[derive(Clone, Copy)]
pub enum Flag {
    /// The last runtime ended because it was asked to, or had nothing to do.
    Stopped,
    /// It was started with `scheduler.autostart=0`.
    Transient,
}

impl Flag {
    fn name(self) -> &'static str {
        ["stopped", "transient"][self as usize]
    }

    pub fn is_set(self, folder: &Folder) -> bool {
        folder.file(self.name()).exists()
    }

    pub fn set(self, folder: &Folder, on: bool) {
        let path = folder.file(self.name());
        // A full disk must not keep a runtime from starting or ending.
        let _ = if on { fs::write(path, "") } else { fs::remove_file(path) };
    }
}

pub fn start_log(folder: Folder) {
    // Opened for each line, since the supervisor and the runtime both write it, and either may turn it over.
    let open = move || -> Box<dyn Write> {
        if fs::metadata(folder.file(LOG)).is_ok_and(|log| log.len() > LOG_BYTES) {
            let _ = fs::rename(folder.file(LOG), folder.file(OLD_LOG));
        }
        match OpenOptions::new().append(true).create(true).open(folder.file(LOG)) {
            Ok(log) => Box::new(log),
            Err(_) => Box::new(io::sink()),
        }
    };
    tracing_subscriber::fmt().with_writer(open).with_target(false).log_internal_errors(false).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
}

pub fn log_end(reason: Reason) {
    tracing::info!("{}", ending(reason));
}

/// Whether a line of the log says that the runtime has ended because someone asked it to.
pub fn is_end_on_request(line: &[u8]) -> bool {
    line.ends_with(format!(" INFO {}\n", ending(Reason::Asked)).as_bytes())
}

fn ending(reason: Reason) -> &'static str {
    match reason {
        Reason::Asked => "Ended on request",
        Reason::Signalled => "Ended by a signal",
        Reason::Idle => "Ended with nothing to do",
    }
}

/// Tells the log, and whoever is waiting for this runtime to start.
pub fn complain(error: &dyn std::fmt::Display) {
    tracing::error!("{error}");
    let _ = writeln!(io::stderr(), "{error}");
}

pub fn settings(folder: &Folder) -> io::Result<Settings> {
    match read(folder, SETTINGS) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Settings::default()),
        Err(error) => {
            Err(io::Error::other(format!("its {SETTINGS} cannot be read ({error}); mend or remove that file")))
        }
        settings => settings,
    }
}

pub fn remember(folder: &Folder, settings: &Settings) -> io::Result<()> {
    let draft = folder.file("settings.new");
    let mut file = File::create(&draft)?;
    file.write_all(&serde_json::to_vec_pretty(settings)?)?;
    file.sync_data()?;
    fs::rename(draft, folder.file(SETTINGS))
}

/// Ends what a crashed runtime's children have left, and notes where ours will be found.
pub fn succeed_session(folder: &Folder) {
    if let Ok(session) = read::<Session>(folder, SESSION) {
        session.end();
    }
    let _ = write(folder, SESSION, &Session::own());
}

/// Our children are over, or may go on.
pub fn forget_session(folder: &Folder) {
    let _ = fs::remove_file(folder.file(SESSION));
}

/// This runtime, among those that share a database. It goes by the same mark as the one before it in this folder, whose
/// runs are therefore over, and can be repeated without waiting for their lease.
pub fn host(folder: &Folder) -> io::Result<Host> {
    let remembered = machine::whereabouts(folder).and_then(|place| Some((read(folder, HOST).ok()?, place)));
    let (token, place) = match remembered {
        Some((token, place)) => (token, Some(place)),
        None => (getrandom::u64()?, machine::whereabouts(folder)),
    };
    let _ = write(folder, HOST, &token);
    let (owner, version) = (digest(&(token, place)) as u64, Version::TEXT.into());
    Ok(Host { owner, name: machine::name(), pid: std::process::id(), version, seen_at: 0 })
}

/// Our runs go on, so the next runtime must not take them for its own.
pub fn forget_host(folder: &Folder) {
    let _ = fs::remove_file(folder.file(HOST));
}

/// That of the shared store which was last used here.
pub fn store_mark(folder: &Folder) -> Option<u64> {
    read(folder, STORE_MARK).ok()
}

pub fn remember_store_mark(folder: &Folder, mark: u64) {
    let _ = write(folder, STORE_MARK, &mark);
}

/// The one place for a supervisor that waits for the folder's lock, or `None` if it is taken.
pub fn claim_standby(folder: &Folder) -> io::Result<Option<File>> {
    let place = File::create(folder.file(STANDBY))?;
    Ok(place.try_lock().is_ok().then_some(place))
}

fn read<T: DeserializeOwned>(folder: &Folder, name: &str) -> io::Result<T> {
    Ok(serde_json::from_slice(&fs::read(folder.file(name))?)?)
}

fn write(folder: &Folder, name: &str, value: &impl Serialize) -> io::Result<()> {
    fs::write(folder.file(name), serde_json::to_vec(value)?)
}

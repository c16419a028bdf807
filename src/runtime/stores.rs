//! Which store a runtime uses, and when `scheduler.database` may change that.

use super::files;
use crate::protocol::Settings;
use crate::store::{self, Store};
use crate::sys::folder::Folder;
use crate::timer::digest;
use std::io;

/// What the store in use holds.
pub enum Holding {
    Nothing,
    Timers,
    /// With the reason why it cannot be asked.
    Unknown(String),
}

pub enum Switch {
    /// Only the way there has changed: a password, say, or the server's name.
    Same(Store),
    Other(Store),
}

/// Opens the store that the folder remembers, or the `wanted` one if it may take its place.
pub fn open(folder: &Folder, wanted: Option<&str>) -> io::Result<(Store, Settings)> {
    let mut settings = files::settings(folder)?;
    if let Some(wanted) = wanted.filter(|wanted| *wanted != settings.database) {
        let holding = holding(folder, &settings.database);
        match switch(folder, &settings.database, &holding, wanted) {
            Ok(Switch::Same(store) | Switch::Other(store)) => {
                settings.database = wanted.into();
                return files::remember(folder, &settings).map(|()| (store, settings));
            }
            // Those timers must fire. Callers with the new setting are refused as they connect.
            Err(refusal) if matches!(holding, Holding::Timers) => tracing::warn!("{refusal}"),
            Err(refusal) => return Err(io::Error::other(refusal)),
        }
    }
    Ok((named(folder, &settings.database).map_err(io::Error::other)?, settings))
}

/// Opens `wanted`, unless that would leave timers behind in `present`.
pub fn switch(folder: &Folder, present: &str, holding: &Holding, wanted: &str) -> Result<Switch, String> {
    let refusal = match holding {
        Holding::Nothing => None,
        Holding::Timers => Some(format!(
            "scheduler.database cannot change while the present store ({}) holds timers; set it back, or move them \
             with export and import",
            store::Address::parse(present).map_or("SQLite".into(), |address| address.to_string())
        )),
        Holding::Unknown(cause) => Some(format!(
            "scheduler.database cannot change while the present store may hold timers; to leave them behind, remove \
             {}. {cause}",
            folder.address.path().display()
        )),
    };
    let could_be_same = !present.is_empty() && !wanted.is_empty();
    if let Some(refusal) = refusal.clone().filter(|_| !could_be_same) {
        return Err(refusal);
    }
    let mut store = named(folder, wanted)?;
    let key = store.glance().map_err(|error| error.to_string())?.key;
    match refusal {
        _ if could_be_same && files::store_mark(folder) == Some(mark(&key)) => Ok(Switch::Same(store)),
        Some(refusal) => Err(refusal),
        None => Ok(Switch::Other(store)),
    }
}

/// Tells a store from any other, wherever it is moved, without giving its key away.
pub fn mark(key: &[u8; 32]) -> u64 {
    digest(key) as u64
}

fn holding(folder: &Folder, database: &str) -> Holding {
    if database.is_empty() && !store::FILES.iter().any(|name| folder.file(name).exists()) {
        return Holding::Nothing;
    }
    match named(folder, database).and_then(|mut store| store.glance().map_err(|error| error.to_string())) {
        Ok(meta) if meta.tally.timers == 0 => Holding::Nothing,
        Ok(_) => Holding::Timers,
        Err(cause) => Holding::Unknown(cause),
    }
}

fn named(folder: &Folder, database: &str) -> Result<Store, String> {
    let store = match database {
        "" => Store::embedded(&folder.address.path()),
        url => {
            let address = store::Address::parse(url).map_err(|error| format!("scheduler.database {error}"))?;
            Store::shared(address, &folder.address.app)
        }
    };
    store.map_err(|error| error.to_string())
}

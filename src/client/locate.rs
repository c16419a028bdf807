//! Which scheduler a process means.

use super::{Config, Error};
use crate::protocol::launch::Role;
use crate::sys::folder::{Address, Folder};
use crate::sys::user::{self, ROOT, User};
use std::path::PathBuf;

impl Config {
    pub fn address(&self) -> Result<Address, Error> {
        let own = Address { dir: self.absolute_dir(), uid: user::own_uid(), app: self.app.clone() };
        if own.uid != ROOT {
            return Ok(own);
        }
        if let Some(name) = &self.user {
            let unknown = || Error::new(format!("scheduler.user is \"{name}\", but there is no such user"));
            return Ok(Address { uid: User::named(name).ok_or_else(unknown)?.uid, ..own });
        }
        if own.path().exists() {
            return Ok(own);
        }
        // `sudo php script.php` must not quietly make a second scheduler that the site never sees.
        let others = Address::all(&own.dir).into_iter().filter(|other| other.app == own.app && other.uid != ROOT);
        match others.map(|other| User::with_uid(other.uid).name).collect::<Vec<_>>().as_slice() {
            [] => Ok(own),
            names => Err(Error::new(format!(
                "root has no scheduler in {}, but there is one for {}; set scheduler.user={} to use it, or \
                 scheduler.user=root to make one for root",
                own.dir.display(),
                names.join(" and for "),
                names[0],
            ))),
        }
    }

    fn absolute_dir(&self) -> PathBuf {
        std::path::absolute(&self.dir).unwrap_or_else(|_| self.dir.clone())
    }
}

/// As a server starts: sees to it that each scheduler which this user may start is running, and stays so.
pub fn resume_all(config: &Config) {
    let env = config.settings.env.as_deref().unwrap_or_default();
    // A host with no lasting disk has no folder yet. Root must be told whose it is, since that user gets the password.
    let database = config.settings.database.as_deref().filter(|_| user::own_uid() != ROOT || config.user.is_some());
    let own = database.and_then(|_| config.address().ok()).filter(|own| Folder::create(own).is_ok());
    for address in Address::all(&config.absolute_dir()) {
        let database = database.filter(|_| own.as_ref() == Some(&address));
        // No one is there to tell; the first call meets the same failure, and throws.
        let _ = Folder::open(&address)
            .and_then(|folder| config.launcher.launch(&folder, Role::Standby, env, database, None));
    }
}

//! Takes on the settings that clients bring.

use super::Resident;
use crate::protocol::{Greeting, Hello, Welcome};
use crate::runtime::files::{self, Flag};
use crate::runtime::server::Arrivals;
use crate::runtime::stores::{self, Holding, Switch};
use crate::sys::process;
use bstr::BString;

impl Resident<'_> {
    /// Refuses clients whose `scheduler.database` cannot be taken on. True when the runtime must start again with it.
    pub(super) fn follow_database(&mut self, hellos: &mut Vec<(u64, Hello)>) -> bool {
        let differs = |hello: &Hello, present: &str| hello.settings.database.as_ref().is_some_and(|url| url != present);
        while let Some(index) = hellos.iter().position(|(_, hello)| differs(hello, &self.engine.settings.database)) {
            let settings = self.engine.settings.updated(&hellos[index].1.settings);
            // Another host may have just changed what the store holds.
            self.engine.reconfigure(self.engine.settings.clone());
            self.turn(Arrivals::default());
            let holding = match &self.trouble {
                Some(trouble) => Holding::Unknown(trouble.clone()),
                None if self.engine.is_empty() => Holding::Nothing,
                None => Holding::Timers,
            };
            let switch = stores::switch(self.folder, &self.engine.settings.database, &holding, &settings.database);
            let unsaved = |error| format!("scheduler.database cannot be saved: {error}");
            match switch.and_then(|switch| files::remember(self.folder, &settings).map(|()| switch).map_err(unsaved)) {
                Ok(Switch::Other(_)) => return true,
                Ok(Switch::Same(store)) => {
                    self.engine.reconnect(store);
                    self.engine.settings.database = settings.database;
                    // It is welcomed as any other, whatever a later one asks for.
                    hellos[index].1.settings.database = None;
                }
                Err(refusal) => self.server.greet(hellos.remove(index).0, &Greeting::Refused(refusal)),
            }
        }
        false
    }

    /// Takes on the settings that a client was given explicitly.
    pub(super) fn adopt(&mut self, hello: Hello) -> Result<Welcome, String> {
        let settings = self.engine.settings.updated(&hello.settings);
        let is_changed = settings != self.engine.settings;
        if is_changed {
            if let Err(error) = files::remember(self.folder, &settings) {
                tracing::warn!("The new settings last only until a restart, since they cannot be saved: {error}");
            }
            self.engine.reconfigure(settings);
        }
        let is_promoted = hello.autostart && !self.life.is_resident;
        if is_promoted {
            self.life.is_resident = true;
            Flag::Transient.set(self.folder, false);
        }
        let env = hello.settings.env.filter(|env| *env != self.env).map(|env| self.env = env);
        if is_changed || is_promoted || env.is_some() {
            self.configure_performer();
        }
        Ok(Welcome { key: self.key, skew: self.engine.skew() })
    }

    pub(super) fn configure_performer(&self) {
        self.performer.configure(self.engine.settings.max_processes, self.life.is_resident, self.env.clone());
    }

    /// What workers and commands get, for a process that takes our place.
    pub(super) fn whole_env(&self) -> Vec<(BString, BString)> {
        [process::own_env(), self.env.clone()].concat()
    }
}

//! The first exchange on a connection.

use crate::timer::{DAY, Span};
use bstr::BString;
use serde::{Deserialize, Serialize};

/// Major, minor and patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Version(pub [u32; 3]);

impl Version {
    pub const TEXT: &str = env!("CARGO_PKG_VERSION");

    pub fn current() -> Self {
        let parts = [env!("CARGO_PKG_VERSION_MAJOR"), env!("CARGO_PKG_VERSION_MINOR"), env!("CARGO_PKG_VERSION_PATCH")];
        Self(parts.map(|part| part.parse().expect("cargo's version numbers are numbers")))
    }
}

/// A PHP binary and the extension built for it, which together make a runtime.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Launcher {
    pub program: BString,
    pub extension: BString,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hello {
    /// These two come first and never change, so that a runtime of any age can read them and hand over.
    pub version: Version,
    pub successor: Option<Launcher>,
    pub client: u64,
    pub autostart: bool,
    pub settings: SettingsUpdate,
}

impl Hello {
    /// One that asks for nothing to change.
    pub fn plain(client: u64) -> Self {
        Self {
            version: Version::current(),
            successor: None,
            client,
            autostart: false,
            settings: SettingsUpdate::default(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Greeting {
    /// A newer runtime is taking over; connect again.
    HandingOver,
    Refused(String),
    Welcome(Welcome),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Welcome {
    /// Signs this scheduler's requests.
    pub key: [u8; 32],
    /// The store's clock less this host's.
    pub skew: Span,
}

/// The runtime's own settings, which its folder remembers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub database: String,
    pub max_per_host: u64,
    pub max_processes: u64,
    pub history_age: Span,
    pub history_bytes: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            database: String::new(),
            max_per_host: 16,
            max_processes: 16,
            history_age: 7 * DAY,
            history_bytes: 256 << 20,
        }
    }
}

/// The settings that a client was given explicitly.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SettingsUpdate {
    pub database: Option<String>,
    pub max_per_host: Option<u64>,
    pub max_processes: Option<u64>,
    pub history_age: Option<Span>,
    pub history_bytes: Option<u64>,
    /// The variables that `scheduler.env` names, with their values. They are never stored.
    pub env: Option<Vec<(BString, BString)>>,
}

impl Settings {
    pub fn updated(&self, update: &SettingsUpdate) -> Self {
        Self {
            database: update.database.as_ref().unwrap_or(&self.database).clone(),
            max_per_host: update.max_per_host.unwrap_or(self.max_per_host),
            max_processes: update.max_processes.unwrap_or(self.max_processes),
            history_age: update.history_age.unwrap_or(self.history_age),
            history_bytes: update.history_bytes.unwrap_or(self.history_bytes),
        }
    }
}

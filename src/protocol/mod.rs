//! What clients and the runtime say to each other.
//!
//! A runtime serves clients of older releases, and postcard writes no field names: after a release,
//! add variants at the end of these enums, and leave existing ones as they are.

mod command;
pub mod connection;
pub mod frame;
mod greeting;
mod hosts;
pub mod launch;
mod question;
mod transfer;

pub use command::{Change, Command, Counts, GroupChange, GroupInfo, HistoryFilter, Page, Reply, Request, Stats, Sync};
pub use greeting::{Greeting, Hello, Launcher, Settings, SettingsUpdate, Version, Welcome};
pub use hosts::{Cluster, Host, Member, Refused};
pub use question::{Answer, Backlog, Explanation, Listing, Obstacle, Question, Reason, Stall};
pub use transfer::{Bookmark, GroupSettings, Record};

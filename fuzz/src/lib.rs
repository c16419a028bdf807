//! The extension's parsers without PHP. Its modules are included by path, under the names that they expect.

#[path = "../../src/timer/mod.rs"]
pub mod timer;

#[path = "../../src/sys"]
pub mod sys {
    pub mod folder;
    pub mod process;
    pub mod socket;
    pub mod user;
}

#[path = "../../src/sign/mod.rs"]
pub mod sign;

#[path = "../../src/protocol/mod.rs"]
pub mod protocol;

#[path = "../../src/view/mod.rs"]
pub mod view;

#[path = "../../src/cli"]
pub mod cli {
    pub mod host;

    pub mod crontab {
        pub mod jobs;
        pub mod line;
    }

    pub mod transfer {
        pub mod action;
        pub mod line;
        pub mod progress;
        pub mod scalar;
        pub mod timer;
        pub mod value;

        pub use value::Exact;
    }
}

mod stand_ins;

pub use stand_ins::{NoPhp, action, client};

//! Every direct system call. Porting starts and ends here.

pub mod child;
pub mod clock;
pub mod folder;
pub mod fork;
pub mod machine;
pub mod process;
pub mod session;
pub mod socket;
pub mod survey;
pub mod trust;
pub mod user;
pub mod watch;

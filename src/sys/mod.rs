//! Every direct system call. Porting starts and ends here.

#[cfg(not(target_os = "linux"))]
compile_error!("the scheduler extension runs on Linux only; a port starts in src/sys");

pub mod child;
pub mod clock;
pub mod folder;
pub mod fork;
pub mod machine;
pub mod process;
pub mod session;
pub mod socket;
pub mod supervise;
pub mod survey;
pub mod trust;
pub mod user;
pub mod watch;

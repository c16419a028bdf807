//! Every direct system call. Porting starts and ends here.

pub mod clock;

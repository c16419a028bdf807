//! Starting a process that owes nothing to PHP's, and living as one.

use super::user::{self, User};
use bstr::{BString, ByteSlice};
use rustix::process::{self, Resource, Rlimit, WaitOptions};
use std::ffi::{CStr, OsStr};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

pub use rustix::process::{Pid, Signal};

/// For a detached process's environment: a tick frees dozens of small blocks at once, and glibc keeps only 7 at hand.
pub const ALLOCATOR_TUNING: (&str, &str) = ("GLIBC_TUNABLES", "glibc.malloc.tcache_count=64");

/// Where a detached process finds the one descriptor that it is given.
pub(super) const PASSED: RawFd = 3;

/// The path of the running executable, which may have been upgraded since it started.
pub fn own_program() -> BString {
    let path = std::env::current_exe().unwrap_or_default().into_os_string().into_vec();
    path.strip_suffix(b" (deleted)").unwrap_or(&path).into()
}

pub fn own_env() -> Vec<(BString, BString)> {
    std::env::vars_os().map(|(name, value)| (name.into_vec().into(), value.into_vec().into())).collect()
}

/// The path of this extension.
pub fn own_library() -> BString {
    static PATH: once_cell::sync::OnceCell<BString> = once_cell::sync::OnceCell::new();
    let find = || {
        // SAFETY: `info` is plain data, and on success its name points into the loader's own tables.
        let name = unsafe {
            let mut info: libc::Dl_info = std::mem::zeroed();
            let found = libc::dladdr(own_library as *const libc::c_void, &mut info) != 0;
            if found { CStr::from_ptr(info.dli_fname).to_bytes() } else { b"scheduler" }
        };
        // Resolved on the first call, which is made as PHP loads us: a script may change directory later.
        let path = std::path::absolute(OsStr::from_bytes(name));
        path.map_or_else(|_| name.into(), |path| path.into_os_string().into_vec().into())
    };
    PATH.get_or_init(find).clone()
}

/// Runs `command` as `user`, in a session of its own and as no child of ours, with `passed` and no other descriptor.
pub fn spawn_detached(mut command: Command, user: &User, passed: BorrowedFd) -> io::Result<()> {
    let switch = (user.uid != user::own_uid()).then(|| (user.uid, user.gid, user.groups()));
    // Out of the way of the standard streams, which a script may have closed.
    let passed = rustix::io::fcntl_dupfd_cloexec(passed, PASSED + 1)?;
    let prepare = move || {
        // SAFETY: these calls are async-signal-safe, and their pointers are to data made before the fork.
        unsafe {
            check(libc::setsid())?;
            if check(libc::fork())? != 0 {
                libc::_exit(0);
            }
            if let Some((uid, gid, groups)) = &switch {
                check(libc::setgroups(groups.len(), groups.as_ptr()))?;
                check(libc::setgid(*gid))?;
                check(libc::setuid(*uid))?;
            }
            check(libc::dup2(passed.as_raw_fd(), PASSED))?;
        }
        close_on_exec_from(PASSED + 1);
        reset_signals();
        Ok(())
    };
    // SAFETY: `prepare` neither allocates nor locks.
    let mut between = unsafe { command.pre_exec(prepare) }.spawn()?;
    // It fails when the script's own SIGCHLD handling was quicker.
    let _ = between.wait();
    Ok(())
}

/// Async-signal-safe.
pub fn close_on_exec_from(first: RawFd) {
    // SAFETY: only sets a flag on descriptors. The loop is for kernels before 5.11.
    unsafe {
        if libc::syscall(libc::SYS_close_range, first, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) != 0 {
            for descriptor in first..process::getrlimit(Resource::Nofile).current.unwrap_or(0).min(1 << 16) as RawFd {
                libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
            }
        }
    }
}

/// Async-signal-safe.
pub fn reset_signals() {
    // SAFETY: installs no handler, and `none` is a valid empty set.
    unsafe {
        for signal in 1..32 {
            libc::signal(signal, libc::SIG_DFL);
        }
        let none: libc::sigset_t = std::mem::zeroed();
        libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
    }
}

/// The start of a detached process, while it has one thread: takes `marker` out of the environment, undoes what PHP
/// has set up so far, and returns the marker's value and the descriptor that was passed.
pub fn awaken(marker: &str) -> Option<(BString, OwnedFd)> {
    let value = std::env::var_os(marker)?;
    reset_signals();
    // SAFETY: no other thread reads the environment, and `spawn_detached` left `PASSED` for us alone.
    let passed = unsafe {
        std::env::remove_var(marker);
        std::env::remove_var(ALLOCATOR_TUNING.0);
        libc::signal(libc::SIGPIPE, libc::SIG_IGN);
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
        check(libc::fcntl(PASSED, libc::F_SETFD, libc::FD_CLOEXEC)).ok()?;
        OwnedFd::from_raw_fd(PASSED)
    };
    let _ = std::env::set_current_dir("/");
    process::umask(rustix::fs::Mode::from_raw_mode(0o022));
    // So that `killall php-fpm` spares it, and `ps` tells them apart.
    let _ = rustix::thread::set_name(c"php-scheduler");
    Some((value.into_vec().into(), passed))
}

/// Raises the descriptor limit as far as it goes, and returns it.
pub fn raise_descriptor_limit() -> u64 {
    let Rlimit { maximum, .. } = process::getrlimit(Resource::Nofile);
    let _ = process::setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
    process::getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
}

pub fn parent() -> Option<Pid> {
    process::getppid()
}

/// Kills `pid` if it is still this process's parent.
pub fn kill_parent(pid: Option<Pid>) {
    if let Some(pid) = pid.filter(|pid| Some(*pid) == parent()) {
        let _ = process::kill_process(pid, Signal::KILL);
    }
}

/// Collects the children that have ended. A container's first process inherits every orphan in it.
pub fn reap_orphans() {
    while let Ok(Some(_)) = process::wait(WaitOptions::NOHANG) {}
}

/// Points standard output and error at nothing, which ends the wait of whoever reads them.
pub fn close_output() -> io::Result<()> {
    let nothing = std::fs::OpenOptions::new().write(true).open("/dev/null")?;
    rustix::stdio::dup2_stdout(&nothing)?;
    Ok(rustix::stdio::dup2_stderr(&nothing)?)
}

/// Ends this process without running PHP's exit handlers, or closing files whose names may be another's by now.
pub fn exit(code: i32) -> ! {
    // SAFETY: always sound.
    unsafe { libc::_exit(code) }
}

pub fn to_os(bytes: &BString) -> &OsStr {
    OsStr::from_bytes(bytes.as_bytes())
}

pub(super) fn check(result: libc::c_int) -> io::Result<libc::c_int> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

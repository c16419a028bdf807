//! Facts about this machine, for diagnosis.

use bstr::ByteSlice;
use rustix::fs::{self, Access, AtFlags};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

#[derive(Clone, Copy)]
pub enum Medium {
    Local,
    Memory,
    /// A container's writable layer.
    Container,
    Network,
}

pub struct Disk {
    pub medium: Medium,
    /// For users other than root.
    pub free_bytes: u64,
    pub is_out_of_files: bool,
}

impl Disk {
    pub fn of(path: &Path) -> io::Result<Self> {
        // From statfs(2).
        const MEMORY: [u32; 2] = [0x0102_1994, 0x8584_58f6];
        const NETWORK: [u32; 4] = [0x6969, 0x517b, 0xff53_4d42, 0xfe53_4d42];
        const OVERLAY: u32 = 0x794c_7630;
        let (kind, room) = (fs::statfs(path)?.f_type as u32, fs::statvfs(path)?);
        let in_container = ["/.dockerenv", "/run/.containerenv"].iter().any(|mark| Path::new(mark).exists());
        let medium = match kind {
            _ if MEMORY.contains(&kind) => Medium::Memory,
            _ if NETWORK.contains(&kind) => Medium::Network,
            OVERLAY => Medium::Container,
            _ if in_container && path.metadata()?.dev() == Path::new("/").metadata()?.dev() => Medium::Container,
            _ => Medium::Local,
        };
        Ok(Self {
            medium,
            free_bytes: room.f_bavail * room.f_frsize,
            is_out_of_files: room.f_files > 0 && room.f_favail == 0,
        })
    }
}

pub fn may_write(folder: &Path) -> bool {
    fs::accessat(fs::CWD, folder, Access::WRITE_OK | Access::EXEC_OK, AtFlags::EACCESS).is_ok()
}

/// Those in /etc/passwd. A directory service may have too many users to list.
pub fn local_uids() -> Vec<u32> {
    let accounts = std::fs::read("/etc/passwd").unwrap_or_default();
    accounts.lines().filter_map(|line| line.split_str(":").nth(2)?.to_str().ok()?.parse().ok()).collect()
}

/// The processes whose command line, as `ps` shows it, starts with `title`.
pub fn titled(title: &str) -> impl Iterator<Item = i32> {
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    pids.filter(move |pid| {
        std::fs::read(format!("/proc/{pid}/cmdline")).is_ok_and(|line| line.starts_with(title.as_bytes()))
    })
}

/// Whether a process has loaded a file with `name` in its path. `None` when we may not look, or it has gone.
pub fn has_mapped(pid: i32, name: &str) -> Option<bool> {
    std::fs::read(format!("/proc/{pid}/maps")).ok().filter(|maps| !maps.is_empty()).map(|maps| maps.contains_str(name))
}

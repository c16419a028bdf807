//! What tells this machine from others.

use super::folder::Folder;

pub fn name() -> String {
    rustix::system::uname().nodename().to_string_lossy().into()
}

/// What no copy of `folder` shares, here or elsewhere: this boot, and its device and inode.
pub fn whereabouts(folder: &Folder) -> Option<(String, u64, u64)> {
    let boot = std::fs::read_to_string("/proc/sys/kernel/random/boot_id").ok()?;
    rustix::fs::fstat(folder).ok().map(|folder| (boot, folder.st_dev, folder.st_ino))
}

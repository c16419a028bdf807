//! Learns without polling that something has left a folder.

use super::folder::Folder;
use rustix::fs::inotify::{self, CreateFlags, WatchFlags};
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

/// Readable after a file in the folder is removed or renamed, or the folder is moved.
pub struct Watch(OwnedFd);

impl Watch {
    pub fn new(folder: &Folder) -> io::Result<Self> {
        let watch = inotify::init(CreateFlags::NONBLOCK | CreateFlags::CLOEXEC)?;
        let events = WatchFlags::DELETE | WatchFlags::MOVE | WatchFlags::MOVE_SELF;
        inotify::add_watch(&watch, folder.file("."), events)?;
        Ok(Self(watch))
    }

    pub fn clear(&self) {
        while rustix::io::read(&self.0, &mut [0; 4096]).is_ok() {}
    }
}

impl AsFd for Watch {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

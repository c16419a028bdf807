//! Notices that the code which a worker has loaded is no longer the code on disk.

use crate::sys::{child::file_clock, clock};
use crate::timer::{MILLISECOND, SECOND, Span, Time};
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// For this long, one check serves every job that was already due when it was made.
const CHECK_LIFE: Span = 20 * MILLISECOND;

pub struct Code {
    /// As given, and with its symlinks resolved.
    bootstrap: Option<(PathBuf, Option<PathBuf>)>,
    files: Vec<(PathBuf, Option<Stamp>)>,
    /// Files that are not noted yet were loaded after this.
    loading_since: Time,
    checked_at: Time,
    changed: bool,
}

/// An edit can keep or forge the modification time, but not the change time.
#[derive(PartialEq)]
struct Stamp {
    inode: u64,
    size: u64,
    changed_at: Time,
}

impl Code {
    /// To be made before the bootstrap is loaded.
    pub fn new(bootstrap: Option<PathBuf>) -> Self {
        let bootstrap = bootstrap.map(|path| (path.clone(), fs::canonicalize(path).ok()));
        Self { bootstrap, files: Vec::new(), loading_since: file_clock(), checked_at: 0, changed: false }
    }

    pub fn begin_job(&mut self) {
        self.loading_since = file_clock();
    }

    /// How many files it knows.
    pub fn count(&self) -> usize {
        self.files.len()
    }

    pub fn note(&mut self, loaded: &[u8]) {
        let path = on_disk(loaded);
        let stamp = stamp(&path);
        // Written since loading began, so PHP may have read what was there before.
        let doubtful = self.loading_since..=clock::now();
        self.changed |= stamp.as_ref().is_some_and(|stamp| doubtful.contains(&stamp.changed_at));
        self.files.push((path, stamp));
    }

    /// Whether a job that became due at `due_at` would run old code.
    pub fn has_changed(&mut self, due_at: Time) -> bool {
        let now = clock::now();
        if !self.changed && (due_at >= self.checked_at || !(0..CHECK_LIFE).contains(&(now - self.checked_at))) {
            self.checked_at = now;
            self.changed = self.files.iter().any(|(path, noted)| stamp(path) != *noted)
                || self.bootstrap.as_ref().is_some_and(|(path, real)| fs::canonicalize(path).ok() != *real);
        }
        self.changed
    }
}

/// For a file inside a phar, the archive.
fn on_disk(loaded: &[u8]) -> PathBuf {
    let inside_phar = loaded.strip_prefix(b"phar://").map(|path| Path::new(OsStr::from_bytes(path)));
    let archive = inside_phar.and_then(|path| path.ancestors().find(|ancestor| ancestor.is_file()));
    archive.unwrap_or(OsStr::from_bytes(loaded).as_ref()).into()
}

fn stamp(path: &Path) -> Option<Stamp> {
    let file = fs::metadata(path).ok()?;
    Some(Stamp { inode: file.ino(), size: file.size(), changed_at: file.ctime() * SECOND + file.ctime_nsec() / 1_000 })
}

//! A scheduler's folder, `<dir>/<uid>/<app>`, held by descriptor so that it cannot be swapped after it was checked.

use super::user::{self, ROOT, User};
use rustix::fs::{self, AtFlags, FlockOperation, Gid, Mode, OFlags, RenameFlags, Uid};
use rustix::io::Errno;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};

const PRIVATE: Mode = Mode::RWXU;
/// Anyone may add a folder; no one may list or remove another's.
const SHARED: u32 = 0o1733;
const OPEN: OFlags = OFlags::DIRECTORY.union(OFlags::NOFOLLOW).union(OFlags::CLOEXEC);

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Address {
    pub dir: PathBuf,
    pub uid: u32,
    pub app: String,
}

impl Address {
    pub fn path(&self) -> PathBuf {
        self.dir.join(self.uid.to_string()).join(&self.app)
    }

    /// The schedulers under `dir` that this process can see.
    pub fn all(dir: &Path) -> Vec<Self> {
        let names = |path: PathBuf| {
            let entries = std::fs::read_dir(path).into_iter().flatten().flatten();
            entries.filter_map(|entry| entry.file_name().into_string().ok())
        };
        let uids = match user::own_uid() {
            ROOT => names(dir.into()).filter_map(|name| name.parse().ok()).collect(),
            uid => vec![uid],
        };
        let apps = |uid: u32| names(dir.join(uid.to_string())).map(move |app| Self { dir: dir.into(), uid, app });
        uids.into_iter().flat_map(apps).filter(|address| Folder::open(address).is_ok()).collect()
    }
}

#[derive(Debug)]
pub struct Folder {
    descriptor: OwnedFd,
    pub address: Address,
}

impl Folder {
    pub fn open(address: &Address) -> io::Result<Self> {
        Self::descend(address, false)
    }

    pub fn create(address: &Address) -> io::Result<Self> {
        if !address.dir.exists() {
            std::fs::create_dir_all(&address.dir)?;
            if user::own_uid() == ROOT {
                fs::chmod(&address.dir, Mode::from_raw_mode(SHARED))?;
            }
        }
        Self::descend(address, true)
    }

    pub fn inherited(descriptor: OwnedFd, address: Address) -> Self {
        Self { descriptor, address }
    }

    fn descend(address: &Address, create: bool) -> io::Result<Self> {
        let mut descriptor = fs::open(&address.dir, OFlags::PATH | OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty())?;
        let mut path = address.dir.clone();
        for name in [&address.uid.to_string(), &address.app] {
            path.push(name);
            let mut found = fs::statat(&descriptor, name, AtFlags::SYMLINK_NOFOLLOW);
            if create && matches!(found, Err(Errno::NOENT)) {
                make_private(descriptor.as_fd(), name, address.uid)?;
                found = fs::statat(&descriptor, name, AtFlags::SYMLINK_NOFOLLOW);
            }
            // Checked by name for a clear message, and again once it is open, against a swap.
            check(&found?, &path, address.uid)?;
            descriptor = fs::openat(&descriptor, name, OPEN, Mode::empty())?;
            check(&fs::fstat(&descriptor)?, &path, address.uid)?;
        }
        Ok(Self { descriptor, address: address.clone() })
    }

    /// The same folder, without this handle's lock.
    pub fn reopen(&self) -> io::Result<Self> {
        Ok(Self::inherited(fs::openat(self, ".", OPEN, Mode::empty())?, self.address.clone()))
    }

    /// A path to `name` that is short enough for a socket, however long the folder's own is.
    pub fn file(&self, name: &str) -> PathBuf {
        format!("/proc/self/fd/{}/{name}", self.descriptor.as_raw_fd()).into()
    }

    /// Opens a file that its owner may have swapped for a link or a pipe, which root must not follow or wait on.
    pub fn read(&self, name: &str) -> io::Result<std::fs::File> {
        Ok(fs::openat(self, name, OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty())?.into())
    }

    /// The lock lasts until every copy of this descriptor is closed, also in processes that inherited it.
    pub fn try_lock(&self) -> io::Result<bool> {
        match fs::flock(self, FlockOperation::NonBlockingLockExclusive) {
            Err(Errno::WOULDBLOCK) => Ok(false),
            other => Ok(other.map(|()| true)?),
        }
    }

    pub fn lock(&self) -> io::Result<()> {
        Ok(rustix::io::retry_on_intr(|| fs::flock(self, FlockOperation::LockExclusive))?)
    }

    pub fn unlock(&self) -> io::Result<()> {
        Ok(fs::flock(self, FlockOperation::Unlock)?)
    }

    /// Leaves the lock to the processes that have inherited it, with no moment at which another could take it.
    pub fn leave_lock(&self) -> io::Result<()> {
        let unlocked = self.reopen()?;
        // SAFETY: our descriptor stays open, and on the same folder.
        let result = unsafe { libc::dup3(unlocked.as_fd().as_raw_fd(), self.as_fd().as_raw_fd(), libc::O_CLOEXEC) };
        super::process::check(result).map(drop)
    }

    /// Whether its path no longer leads to it.
    pub fn is_removed(&self) -> bool {
        match (fs::fstat(self), fs::stat(self.address.path())) {
            (Ok(held), Ok(named)) => (held.st_dev, held.st_ino) != (named.st_dev, named.st_ino),
            (_, named) => matches!(named, Err(Errno::NOENT)),
        }
    }

    /// Takes away what others than its owner may do.
    pub fn make_private(&self) -> io::Result<()> {
        let mode = Mode::from_raw_mode(fs::fstat(self)?.st_mode);
        Ok(fs::fchmod(self, mode & PRIVATE)?)
    }
}

impl AsFd for Folder {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.descriptor.as_fd()
    }
}

fn check(found: &fs::Stat, path: &Path, uid: u32) -> io::Result<()> {
    let problem = match fs::FileType::from_raw_mode(found.st_mode) {
        fs::FileType::Directory if found.st_uid == uid => return Ok(()),
        fs::FileType::Directory => {
            format!("has {} as its owner, not {}", User::with_uid(found.st_uid).name, User::with_uid(uid).name)
        }
        fs::FileType::Symlink => "is a symlink".into(),
        _ => "is not a folder".into(),
    };
    Err(io::Error::new(io::ErrorKind::InvalidData, format!("{} {problem}", path.display())))
}

fn make_private(parent: BorrowedFd, name: &str, uid: u32) -> io::Result<()> {
    // It appears under its name with its owner and mode in place, so that a racing process never finds them wrong.
    let draft = format!(".{name}.{}", getrandom::u64()?);
    fs::mkdirat(parent, &draft, PRIVATE)?;
    let made = fs::openat(parent, &draft, OPEN, Mode::empty()).and_then(|folder| {
        fs::fchmod(&folder, PRIVATE)?;
        if uid != user::own_uid() {
            fs::fchown(&folder, Some(Uid::from_raw(uid)), Some(Gid::from_raw(User::with_uid(uid).gid)))?;
        }
        fs::renameat_with(parent, &draft, parent, name, RenameFlags::NOREPLACE)?;
        // Its timers outlast a power cut only if it does.
        fs::fsync(folder)
    });
    if made.is_err() {
        let _ = fs::unlinkat(parent, &draft, AtFlags::REMOVEDIR);
    }
    match made {
        Err(Errno::EXIST) => Ok(()),
        other => Ok(other?),
    }
}

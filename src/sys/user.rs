//! Users of this machine.

use std::ffi::{CStr, CString, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

pub const ROOT: u32 = 0;

pub fn own_uid() -> u32 {
    rustix::process::geteuid().as_raw()
}

#[derive(Clone, Debug)]
pub struct User {
    pub uid: u32,
    pub gid: u32,
    pub name: String,
    pub home: PathBuf,
}

impl User {
    /// Containers often run as a uid that has no account; it then has a group of the same number.
    pub fn with_uid(uid: u32) -> Self {
        // SAFETY: `look_up` passes pointers that are valid for the call.
        look_up(|entry, buffer, size, found| unsafe { libc::getpwuid_r(uid, entry, buffer, size, found) })
            .unwrap_or_else(|| Self { uid, gid: uid, name: uid.to_string(), home: "/".into() })
    }

    /// By name or by number.
    pub fn named(name: &str) -> Option<Self> {
        if let Ok(uid) = name.parse() {
            return Some(Self::with_uid(uid));
        }
        let name = CString::new(name).ok()?;
        // SAFETY: as above, and `name` outlives the call.
        look_up(|entry, buffer, size, found| unsafe { libc::getpwnam_r(name.as_ptr(), entry, buffer, size, found) })
    }

    pub fn groups(&self) -> Vec<u32> {
        let name = CString::new(self.name.as_str()).unwrap_or_default();
        let mut groups = vec![self.gid; 1024];
        let mut count = groups.len() as libc::c_int;
        // SAFETY: `groups` has room for `count` entries.
        unsafe { libc::getgrouplist(name.as_ptr(), self.gid, groups.as_mut_ptr(), &mut count) };
        groups.truncate(count as usize);
        groups
    }
}

fn look_up(
    call: impl FnOnce(*mut libc::passwd, *mut libc::c_char, usize, *mut *mut libc::passwd) -> libc::c_int,
) -> Option<User> {
    let mut entry = std::mem::MaybeUninit::uninit();
    let mut buffer = vec![0; 16 << 10];
    let mut found = std::ptr::null_mut();
    call(entry.as_mut_ptr(), buffer.as_mut_ptr(), buffer.len(), &mut found);
    // SAFETY: `found` is null, or points to `entry`, whose strings are in `buffer`.
    unsafe {
        found.as_ref().map(|entry: &libc::passwd| User {
            uid: entry.pw_uid,
            gid: entry.pw_gid,
            name: CStr::from_ptr(entry.pw_name).to_string_lossy().into_owned(),
            home: OsStr::from_bytes(CStr::from_ptr(entry.pw_dir).to_bytes()).into(),
        })
    }
}

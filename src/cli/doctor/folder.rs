//! Whether the folder is the one that is meant, will last, and has room.

use super::{Finding, ok, problem, warning};
use crate::sys::folder::Address;
use crate::sys::survey::{self, Disk, Medium};
use crate::sys::user::{self, User};
use std::collections::BTreeSet;
use std::path::Path;

const MIB: u64 = 1 << 20;
/// Twice what history may take by default.
const LITTLE_ROOM: u64 = 512 * MIB;
const NO_ROOM: u64 = 32 * MIB;

/// `is_shared` when a database server holds the timers, and the folder need not last.
pub fn check(address: &Address, is_shared: bool) -> Vec<Finding> {
    let path = address.path();
    // Where the folder is, or would be made.
    let nearest = path.ancestors().find_map(|folder| folder.canonicalize().ok()).unwrap_or_default();
    let mut findings = others(address);
    if !survey::may_write(&nearest) {
        let fix = format!("run `sudo install -d -m 1733 {}`, or set scheduler.dir", address.dir.display());
        findings.push(problem("folder", format!("{} cannot be written to", nearest.display()), fix));
    }
    match Disk::of(&nearest) {
        Ok(disk) if is_shared => findings.push(room(&disk)),
        Ok(disk) => findings.extend([lasting(&path, &nearest, disk.medium), room(&disk)]),
        Err(error) => findings.push(problem(
            "folder",
            format!("{} cannot be examined: {error}", nearest.display()),
            "check its mount",
        )),
    }
    findings
}

fn others(address: &Address) -> Vec<Finding> {
    let visible = Address::all(&address.dir);
    // Only root may list the folder, but anyone can ask for a name in it.
    let hidden = survey::local_uids().into_iter().filter(|uid| address.dir.join(uid.to_string()).exists());
    let uids: BTreeSet<u32> =
        visible.iter().map(|other| other.uid).chain(hidden).filter(|uid| *uid != address.uid).collect();
    let own = User::with_uid(address.uid).name;
    let sudo = if user::own_uid() == user::ROOT { "" } else { "sudo " };
    let users = uids.into_iter().map(|uid| User::with_uid(uid).name).map(|name| {
        let text = format!("The user {name} has a scheduler too, whose timers are apart from those of {own}");
        warning("users", text, format!("if your site runs as {name}, use `{sudo}php-scheduler --user {name}`"))
    });
    let apps: BTreeSet<_> = visible
        .iter()
        .filter(|other| other.uid == address.uid && other.app != address.app)
        .map(|other| &*other.app)
        .collect();
    let apps = apps.first().map(|first| {
        let text =
            format!("The user {own} has other applications: {}", Vec::from_iter(apps.iter().copied()).join(", "));
        if address.path().exists() {
            ok("users", text)
        } else {
            warning("users", text, format!("choose one, as in --app {first}"))
        }
    });
    let findings: Vec<_> = users.chain(apps).collect();
    if findings.is_empty() {
        vec![ok("users", format!("No other user or application has a scheduler in {}", address.dir.display()))]
    } else {
        findings
    }
}

fn lasting(path: &Path, real: &Path, medium: Medium) -> Finding {
    const MOVE: &str = "set scheduler.dir to a folder on a local disk, and move the timers with `export` and `import`";
    let path = path.display();
    match medium {
        Medium::Memory => {
            problem("folder", format!("{path} is in memory (tmpfs), so a reboot loses every timer"), MOVE)
        }
        Medium::Container => problem(
            "folder",
            format!("{path} is on a container's own file system, so replacing the container loses every timer"),
            "mount a volume at scheduler.dir, and move the timers with `export` and `import`",
        ),
        Medium::Network => {
            problem("folder", format!("{path} is on a network file system, where the store's locks are not safe"), MOVE)
        }
        Medium::Local if ["/tmp", "/var/tmp"].iter().any(|temporary| real.starts_with(temporary)) => warning(
            "folder",
            format!("{path} is a temporary folder, which the system cleans and may hide from services"),
            MOVE,
        ),
        Medium::Local => ok("folder", format!("{path} is on a disk that outlasts a reboot")),
    }
}

fn room(disk: &Disk) -> Finding {
    const FIX: &str = "free some space, or lower scheduler.history_size; on a full disk no timer starts";
    let text = format!("The folder's disk has {} free", indicatif::HumanBytes(disk.free_bytes));
    match disk.free_bytes {
        _ if disk.is_out_of_files => {
            problem("disk", "The folder's disk has no inodes left", "remove files that are not needed")
        }
        ..NO_ROOM => problem("disk", text, FIX),
        NO_ROOM..LITTLE_ROOM => warning("disk", text, FIX),
        _ => ok("disk", text),
    }
}

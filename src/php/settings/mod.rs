//! The `scheduler.*` settings. They are read on each call, since pools, virtual hosts and scripts change them.

mod ini;
mod values;

pub use ini::register;

use super::exceptions::scheduler_error;
use super::programs;
use super::zend::{Result, ffi, quoted, sapi};
use crate::client::Config;
use crate::protocol::SettingsUpdate;
use crate::sign::{Assignment, run_from_env};
use crate::sys::process::to_os;
use crate::timer::check;
use bstr::{BString, ByteSlice};
use ext_php_rs::flags::IniEntryPermission as Access;
use std::ffi::CStr;
use std::os::unix::ffi::OsStrExt;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use values::{Checked, count, database, days, dir, size, switch, variables, without_password};

#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Dir,
    App,
    User,
    Autostart,
    Fsync,
    Database,
    Env,
    MaxPerHost,
    MaxProcesses,
    HistoryDays,
    HistorySize,
    Bootstrap,
    PhpBinary,
    AllowExec,
}
use Setting::*;

const PER_DIR: Access = Access::System.union(Access::PerDir);

/// In the order of `Setting`, with each default and who may change it.
const SETTINGS: [(Setting, &CStr, &CStr, Access); 14] = [
    (Dir, c"scheduler.dir", c"/var/lib/php-scheduler", Access::System),
    (App, c"scheduler.app", c"default", Access::All),
    (User, c"scheduler.user", c"", Access::System),
    (Autostart, c"scheduler.autostart", c"1", PER_DIR),
    (Fsync, c"scheduler.fsync", c"1", PER_DIR),
    (Database, c"scheduler.database", c"", Access::System),
    (Env, c"scheduler.env", c"", Access::System),
    (MaxPerHost, c"scheduler.max_per_host", c"16", Access::System),
    (MaxProcesses, c"scheduler.max_processes", c"16", Access::System),
    (HistoryDays, c"scheduler.history_days", c"7", Access::System),
    (HistorySize, c"scheduler.history_size", c"256M", Access::System),
    (Bootstrap, c"scheduler.bootstrap", c"", Access::All),
    (PhpBinary, c"scheduler.php_binary", c"", Access::System),
    (AllowExec, c"scheduler.allow_exec", c"auto", Access::System),
];

/// Those before this one choose a scheduler and say how to talk to it.
const CONNECTION: usize = Bootstrap as usize;

impl Setting {
    fn name(self) -> &'static CStr {
        SETTINGS[self as usize].1
    }

    fn default(self) -> &'static [u8] {
        SETTINGS[self as usize].2.to_bytes()
    }

    /// Its value, if anyone has set it.
    fn explicit(self) -> Option<BString> {
        let name = self.name();
        // SAFETY: the table is this thread's and holds entries, ours among them.
        let entry = unsafe {
            let table = (*ffi::ext_php_rs_executor_globals()).ini_directives;
            &*ffi::zend_hash_str_find(table, name.as_ptr(), name.count_bytes())
                .as_ref()?
                .ptr::<ffi::zend_ini_entry>()?
        };
        // SAFETY: the value is null or a live string.
        let value = unsafe { entry.value.as_ref() }?.as_bytes();
        (entry.modified != 0 || !entry.mh_arg1.is_null()).then(|| value.trim_ascii().into())
    }

    fn read<T>(self, value: Option<&BString>, parse: impl FnOnce(&[u8]) -> Checked<T>) -> Result<T> {
        let value = value.map_or(self.default(), |value| value);
        parse(value).map_err(|problem| scheduler_error(self.complaint(value, problem)))
    }

    fn complaint(self, value: &[u8], problem: &str) -> String {
        let shown = if self == Database { without_password(value) } else { value.into() };
        format!("{} {problem}, {} given", self.name().to_string_lossy(), quoted(&shown))
    }
}

/// What a call needs in order to reach its scheduler, as far as anyone has set it.
#[derive(Clone, PartialEq)]
pub struct Settings([Option<BString>; CONNECTION]);

impl Settings {
    /// A program that a timer started uses that timer's scheduler, unless it says otherwise.
    pub fn current() -> Self {
        let mut settings = Self(std::array::from_fn(|index| SETTINGS[index].0.explicit()));
        if let Some(Assignment { dir, app, .. }) = assignment() {
            settings.0[Dir as usize].get_or_insert_with(|| dir.as_os_str().as_bytes().into());
            settings.0[App as usize].get_or_insert_with(|| app.as_str().into());
        }
        settings
    }

    /// Those of the scheduler that `assignment` came from.
    pub fn of(assignment: &Assignment) -> Self {
        let mut settings = Self::current();
        settings.0[Dir as usize] = Some(assignment.dir.as_os_str().as_bytes().into());
        settings.0[App as usize] = Some(assignment.app.as_str().into());
        settings
    }

    pub fn is_same_scheduler(&self, other: &Self) -> bool {
        [Dir, App].into_iter().all(|setting| self.value(setting) == other.value(setting))
    }

    pub fn flush(&self) -> Result<bool> {
        self.read(Fsync, switch)
    }

    pub fn config(&self) -> Result<Config> {
        let dir = self.read(Dir, dir)?;
        Ok(Config {
            dir: to_os(&programs::absolute(&dir)?).into(),
            app: self.read(App, check::app)?,
            user: Some(self.value(User).to_str_lossy().into_owned()).filter(|user| !user.is_empty()),
            autostart: self.read(Autostart, switch)?,
            // A job has the CLI's php.ini, which must not undo what a pool has set.
            settings: if is_job() { SettingsUpdate::default() } else { self.update()? },
            launcher: programs::launcher(),
        })
    }

    fn update(&self) -> Result<SettingsUpdate> {
        Ok(SettingsUpdate {
            database: self.if_set(Database, database)?.flatten(),
            max_per_host: self.if_set(MaxPerHost, count)?,
            max_processes: self.if_set(MaxProcesses, count)?,
            history_age: self.if_set(HistoryDays, days)?,
            history_bytes: self.if_set(HistorySize, size)?,
            env: self.0[Env as usize].as_ref().map(variables),
        })
    }

    fn value(&self, setting: Setting) -> &[u8] {
        self.0[setting as usize].as_ref().map_or(setting.default(), |value| value)
    }

    fn read<T>(&self, setting: Setting, parse: impl FnOnce(&[u8]) -> Checked<T>) -> Result<T> {
        setting.read(self.0[setting as usize].as_ref(), parse)
    }

    fn if_set<T>(&self, setting: Setting, parse: fn(&[u8]) -> Checked<T>) -> Result<Option<T>> {
        self.0[setting as usize].as_ref().map(|_| self.read(setting, parse)).transpose()
    }
}

/// The run that a `Command` started this process for. A server that such a command starts serves other requests.
pub fn assignment() -> Option<&'static Assignment> {
    static ASSIGNMENT: LazyLock<Option<Assignment>> = LazyLock::new(|| run_from_env().filter(|_| sapi() == b"cli"));
    ASSIGNMENT.as_ref()
}

static IS_WORKER: AtomicBool = AtomicBool::new(false);

/// Says that this process runs calls, before it runs any of the application's code.
pub fn become_worker() {
    IS_WORKER.store(true, Relaxed);
}

pub fn is_job() -> bool {
    IS_WORKER.load(Relaxed) || assignment().is_some()
}

/// As it is written; for noticing a change.
pub fn app() -> Option<BString> {
    App.explicit().filter(|app| app != App.default())
}

pub fn bootstrap() -> Option<BString> {
    Bootstrap.explicit().filter(|path| !path.is_empty())
}

pub fn php_binary() -> Option<BString> {
    PhpBinary.explicit().filter(|path| !path.is_empty())
}

/// A `Call` or `Command` would get around the limits that a host has put on this PHP.
pub fn require_exec() -> Result<()> {
    let auto = |value: &[u8]| if value.eq_ignore_ascii_case(b"auto") { Ok(None) } else { switch(value).map(Some) };
    // SAFETY: the globals are this thread's, and the setting is null or a C string.
    let confined =
        unsafe { (*ffi::ext_php_rs_process_globals()).open_basedir.as_ref() }.is_some_and(|first| *first != 0);
    let cause = match AllowExec.read(AllowExec.explicit().as_ref(), auto)? {
        Some(false) => "scheduler.allow_exec is off",
        None if confined => "open_basedir is set",
        None if !super::zend::has_function("proc_open") => "proc_open() is disabled",
        _ => return Ok(()),
    };
    Err(scheduler_error(format!(
        "Scheduler\\Call and Scheduler\\Command are not allowed because {cause}; use a URL, or set scheduler.allow_exec=1"
    )))
}

//! The `scheduler.*` settings. They are read on each call, since pools, virtual hosts and scripts change them.

use super::exceptions::scheduler_error;
use super::programs;
use super::zend::{Result, ffi, quoted, sapi};
use crate::client::Config;
use crate::protocol::SettingsUpdate;
use crate::sign::{Assignment, run_from_env};
use crate::sys::process::to_os;
use crate::timer::{DAY, Span, check, duration::number};
use bstr::{BString, ByteSlice};
use ext_php_rs::flags::IniEntryPermission as Access;
use ext_php_rs::zend::IniEntryDef;
use std::ffi::{CStr, c_int, c_void};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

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

type Checked<T> = std::result::Result<T, &'static str>;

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
    static ASSIGNMENT: LazyLock<Option<Assignment>> =
        LazyLock::new(|| run_from_env().filter(|_| super::zend::sapi() == b"cli"));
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

fn dir(text: &[u8]) -> std::result::Result<BString, &'static str> {
    match text {
        [] => Err("must not be empty"),
        [b'~', ..] => Err("must not start with ~, which only a shell expands"),
        // A web server works in each script's folder, so every folder of the site would get a store.
        [first, ..] if *first != b'/' && sapi() != b"cli" => Err("must be an absolute path outside the command line"),
        _ => Ok(text.into()),
    }
}

fn switch(value: &[u8]) -> Checked<bool> {
    match value.to_ascii_lowercase().as_slice() {
        b"1" | b"on" | b"yes" | b"true" => Ok(true),
        b"0" | b"off" | b"no" | b"false" | b"none" | b"" => Ok(false),
        _ => Err("must be 1 or 0"),
    }
}

fn amount(value: &[u8]) -> Option<f64> {
    number(value.to_str().ok()?).filter(|amount| *amount >= 0.0)
}

fn count(value: &[u8]) -> Checked<u64> {
    let count = amount(value).filter(|count| count.fract() == 0.0 && (1.0..=1e6).contains(count));
    count.map(|count| count as u64).ok_or("must be a whole number from 1 to 1000000")
}

fn days(value: &[u8]) -> Checked<Span> {
    let days = amount(value).filter(|days| *days <= 100_000.0);
    days.map(|days| (days * DAY as f64) as Span).ok_or("must be a number of days from 0 to 100000")
}

fn size(value: &[u8]) -> Checked<u64> {
    let value = value.to_ascii_uppercase();
    let (digits, unit) = value.split_at(value.find_byteset("KMGB").unwrap_or(value.len()));
    let shift = match unit {
        b"" | b"B" => Some(0),
        b"K" | b"KB" | b"KIB" => Some(10),
        b"M" | b"MB" | b"MIB" => Some(20),
        b"G" | b"GB" | b"GIB" => Some(30),
        _ => None,
    };
    let bytes = amount(digits).zip(shift).map(|(amount, shift)| amount * (1u64 << shift) as f64);
    bytes.map(|bytes| bytes as i64 as u64).ok_or("must be a size such as 256M")
}

/// An empty value asks for nothing, since a variable that is missing gives one too.
fn database(value: &[u8]) -> Checked<Option<String>> {
    match value.to_str().map_err(|_| "must be valid UTF-8")?.trim() {
        "" => Ok(None),
        word if word.eq_ignore_ascii_case("sqlite") => Ok(Some(String::new())),
        // It must fit a pipe that no one reads yet.
        url if url.len() > 4000 => Err("must be at most 4000 bytes long"),
        url => Ok(Some(url.into())),
    }
}

/// The variables that `names` lists, with this process's values.
fn variables(names: &BString) -> Vec<(BString, BString)> {
    let names: Vec<_> = names.fields_with(|letter| letter == ',' || letter.is_whitespace()).collect();
    std::env::vars_os()
        .filter(|(name, _)| names.iter().any(|listed| *listed == b"*" || *listed == name.as_bytes()))
        .map(|(name, value)| (name.into_vec().into(), value.into_vec().into()))
        .collect()
}

/// Works on text that is no valid URL too. A query may hold a password as well.
fn without_password(url: &[u8]) -> BString {
    let start = url.find("://").map_or(0, |scheme| scheme + 3);
    let user_end = url[start..].find_byteset(":?=").map(|end| start + end + 1);
    match (user_end, url.rfind("@")) {
        (Some(end), Some(at)) if end <= at && url[end - 1] == b':' && !url[end..at].contains(&b'=') => {
            [&url[..end], b"***", &without_values(&url[at..])].concat().into()
        }
        (Some(end), Some(at)) if end <= at => [&url[..end], b"***"].concat().into(),
        _ => without_values(url),
    }
}

fn without_values(url: &[u8]) -> BString {
    url.find("=").map_or(url.into(), |sign| [&url[..=sign], b"***"].concat().into())
}

pub fn register(module: c_int) {
    let entries = SETTINGS.into_iter().map(|(setting, name, default, access)| IniEntryDef {
        on_modify: Some(on_modify),
        displayer: (setting == Database).then_some(display_database),
        // SAFETY: the name is read for its length only.
        mh_arg1: if unsafe { ffi::cfg_get_entry(name.as_ptr(), name.count_bytes()) }.is_null() {
            std::ptr::null_mut()
        } else {
            SET
        },
        ..IniEntryDef::new(name, default, access)
    });
    IniEntryDef::register(entries.chain([IniEntryDef::end()]).collect::<Vec<_>>().leak(), module);
}

/// In an entry's `mh_arg1`: php.ini or the pool has set it, if only to its default.
const SET: *mut c_void = std::ptr::dangling_mut();

/// PHP would replace a refused value from php.ini with the default, and so with another application's timers.
/// Such a value is therefore kept, and makes calls throw. Only `ini_set()` is refused.
unsafe extern "C" fn on_modify(
    entry: *mut ffi::zend_ini_entry,
    value: *mut ffi::zend_string,
    _: *mut c_void,
    _: *mut c_void,
    _: *mut c_void,
    stage: c_int,
) -> c_int {
    // SAFETY: PHP passes one of our entries, and null or a live string.
    unsafe {
        // FPM changes the value for good, and does not call that a modification.
        if stage == ffi::ZEND_INI_STAGE_ACTIVATE && (*entry).modified == 0 {
            (*entry).mh_arg1 = SET;
        }
        if stage == ffi::ZEND_INI_STAGE_RUNTIME
            && (*(*entry).name).as_bytes() == App.name().to_bytes()
            && let Some(value) = value.as_ref().map(|value| value.as_bytes().trim_ascii())
            && let Err(problem) = check::app(value)
        {
            let message = App.complaint(value, problem);
            let (length, text) = (message.len() as c_int, message.as_ptr());
            ffi::php_error_docref(std::ptr::null(), ffi::E_WARNING as c_int, c"%.*s".as_ptr(), length, text);
            return ffi::FAILURE;
        }
    }
    ffi::SUCCESS
}

unsafe extern "C" fn display_database(entry: *mut ffi::zend_ini_entry, which: c_int) {
    // SAFETY: PHP passes our entry, whose values are null or live strings, while it writes output.
    unsafe {
        let original = which == ffi::ZEND_INI_DISPLAY_ORIG && (*entry).modified != 0;
        let value = if original { (*entry).orig_value } else { (*entry).value }.as_ref();
        let shown =
            value.filter(|url| !url.is_empty()).map_or("no value".into(), |url| without_password(url.as_bytes()));
        if (*ffi::ext_php_rs_sapi_module()).phpinfo_as_text == 0 {
            ffi::php_html_puts(shown.as_ptr().cast(), shown.len());
        } else {
            ffi::php_output_write(shown.as_ptr().cast(), shown.len());
        }
    }
}

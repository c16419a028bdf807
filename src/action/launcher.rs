//! The command line and environment that workers and commands start with.

use super::process::Process;
use super::{Context, Control};
use crate::sys::process::to_os;
use crate::timer::Php;
use bstr::{BString, ByteSlice};
use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};
use tokio::process::Command;
use tokio::sync::OnceCell;

const PROBE_LIFE: Duration = Duration::from_secs(300);
const PROBE_TIMEOUT: Duration = Duration::from_secs(10);

/// Made anew when a setting changes, which is how a worker knows that it is out of date.
pub struct Launcher {
    pub context: Context,
    pub autostart: bool,
    pub env: Vec<(BString, BString)>,
    probes: RefCell<HashMap<BString, Rc<Probe>>>,
}

/// Whether a PHP binary's own php.ini loads the extension. Loading it twice prints a warning.
struct Probe {
    made: Instant,
    loads_extension: OnceCell<bool>,
}

impl Launcher {
    pub fn new(context: Context, autostart: bool, env: Vec<(BString, BString)>) -> Self {
        Self { context, autostart, env, probes: RefCell::default() }
    }

    /// It starts in the user's home, like a cron job, and never in the runtime's folder.
    pub fn command(&self, program: &BString) -> Command {
        let mut command = Command::new(to_os(program));
        command.envs(self.env.iter().map(|(name, value)| (to_os(name), to_os(value))));
        command.env_remove(crate::sign::RUN_VARIABLE);
        command.current_dir(std::env::home_dir().filter(|home| can_enter(home)).unwrap_or_else(|| "/".into()));
        command
    }

    /// A PHP that has the extension and talks to this scheduler.
    pub async fn php(&self, php: &Php) -> Command {
        let mut command = self.command(&php.binary);
        if !self.loads_extension(&php.binary).await {
            let stored = Path::new(to_os(&php.extension)).exists();
            command.arg(setting("extension", if stored { &php.extension } else { &self.context.extension }));
        }
        command.args([
            setting("scheduler.dir", self.context.dir.as_os_str().as_bytes()),
            setting("scheduler.app", self.context.app.as_bytes()),
            setting("scheduler.autostart", if self.autostart { b"1" } else { b"0" }),
            // Root's jobs stay with root's scheduler, whatever php.ini says.
            setting("scheduler.user", b"root"),
        ]);
        command
    }

    async fn loads_extension(&self, binary: &BString) -> bool {
        let probe = {
            let mut probes = self.probes.borrow_mut();
            probes.retain(|_, probe| probe.made.elapsed() < PROBE_LIFE);
            let fresh = || Rc::new(Probe { made: Instant::now(), loads_extension: OnceCell::new() });
            probes.entry(binary.clone()).or_insert_with(fresh).clone()
        };
        let ask = async || {
            let mut command = self.command(binary);
            command.args(["-r", "exit(extension_loaded('scheduler') ? 10 : 11);"]);
            let (process, control) = (Process::spawn(command, None).map_err(drop)?, Control::default());
            match tokio::time::timeout(PROBE_TIMEOUT, process.supervise(&control)).await.map_err(drop)?.code() {
                Some(code @ (10 | 11)) => Ok(code == 10),
                _ => Err(()),
            }
        };
        // A PHP that cannot answer will fail again in a moment, with a run to tell about it.
        probe.loads_extension.get_or_try_init(ask).await.is_ok_and(|loads| *loads)
    }
}

pub fn can_enter(folder: &Path) -> bool {
    folder.join(".").is_dir()
}

/// A `-d` option. PHP reads it as a line of php.ini, so the value is quoted.
pub fn setting(name: &str, value: &[u8]) -> OsString {
    let value = value.replace("\\", "\\\\").replace("\"", "\\\"").replace("$", "\\$");
    OsString::from_vec([b"-d", name.as_bytes(), b"=\"", &value, b"\""].concat())
}

//! How a runtime is started: PHP again, with this extension and a marker that makes it take over.

use super::Launcher;
use crate::sys::folder::{Address, Folder};
use crate::sys::process::{self, to_os};
use crate::sys::socket;
use crate::sys::user::User;
use bstr::{BString, ByteSlice};
use serde::{Deserialize, Serialize};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Instant;

pub const MARKER: &str = "SCHEDULER_START";

/// All that a runtime keeps of its starter's environment, beside what `scheduler.env` names.
const KEPT: [&str; 10] = [
    "PATH",
    "TZ",
    "LANG",
    "LD_LIBRARY_PATH",
    "SSL_CERT_FILE",
    "SSL_CERT_DIR",
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "ALL_PROXY",
    "NO_PROXY",
];

/// The marker's value.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Order {
    pub address: Address,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    /// Fires timers.
    Resident,
    /// Only serves calls, and ends with them.
    Transient,
    /// Becomes resident at once if no runtime is there, or else when that one ends without having been asked to.
    Standby,
    /// Only prints its version.
    Probe,
}

impl Launcher {
    /// The files that this process came from, which may have been upgraded since.
    pub fn own() -> Self {
        Self { program: process::own_program(), extension: process::own_library() }
    }

    /// Launches, and waits: for the runtime to listen, or for the first line that it or PHP says instead.
    pub fn launch_and_hear(
        &self,
        folder: Folder,
        role: Role,
        env: &[(BString, BString)],
        database: Option<&str>,
        deadline: Instant,
    ) -> io::Result<Option<BString>> {
        let (reader, writer) = io::pipe()?;
        self.launch(&folder, role, env, database, Some(writer))?;
        drop(folder);
        let mut said = Vec::with_capacity(1024);
        while said.len() < said.capacity() && socket::receive(&reader, &mut said, deadline)? > 0 {}
        Ok(said.lines().find(|line| !line.trim_ascii().is_empty()).map(BString::from))
    }

    /// Starts a supervisor, which inherits any lock that `folder` holds. Until the runtime listens, what it has to
    /// say goes to `output`. `database` goes by its input, where no list of processes shows the password.
    pub fn launch(
        &self,
        folder: &Folder,
        role: Role,
        env: &[(BString, BString)],
        database: Option<&str>,
        output: Option<io::PipeWriter>,
    ) -> io::Result<()> {
        let user = User::with_uid(folder.address.uid);
        let order = serde_json::to_string(&Order { address: folder.address.clone(), role })?;
        let kept = std::env::vars_os().filter(|(name, _)| is_kept(&name.to_string_lossy()));
        let mut extension = BString::from("extension=\"");
        extension.extend(self.extension.iter().chain(b"\""));

        let mut command = Command::new(to_os(&self.program));
        // Without -v, a php-fpm that cannot load the extension would start for real.
        command.arg0("php-scheduler").args(["-n", "-d"]).arg(to_os(&extension)).arg("-v");
        command.env_clear().env("PATH", "/usr/local/bin:/usr/bin:/bin").envs(kept);
        command.envs(env.iter().map(|(name, value)| (to_os(name), to_os(value))));
        command.env(process::ALLOCATOR_TUNING.0, process::ALLOCATOR_TUNING.1);
        let (input, mut feed) = io::pipe()?;
        io::Write::write_all(&mut feed, &crate::timer::encode(&database))?;
        drop(feed);
        command.env("HOME", &user.home).env(MARKER, order).stdin(input);
        match output {
            Some(output) => command.stdout(output.try_clone()?).stderr(output),
            None => command.stdout(Stdio::null()).stderr(Stdio::null()),
        };
        process::spawn_detached(command, &user, folder.as_fd())
    }
}

/// The `database` that this process was launched with.
pub fn given_database() -> Option<String> {
    let mut input = Vec::new();
    io::Read::read_to_end(&mut io::stdin(), &mut input).ok()?;
    postcard::from_bytes(&input).ok()?
}

fn is_kept(name: &str) -> bool {
    // Under CGI, HTTP_PROXY is the visitor's Proxy header.
    let from_visitor = name == "HTTP_PROXY" && std::env::var_os("REQUEST_METHOD").is_some();
    !from_visitor && KEPT.iter().any(|kept| kept.eq_ignore_ascii_case(name))
}

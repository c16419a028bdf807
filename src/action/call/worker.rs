//! One worker process, as the runtime sees it.

use super::wire::{self, MARKER, Report, Task};
use crate::action::Control;
use crate::action::launcher::{Launcher, setting};
use crate::action::process::{Exit, GRACE, Process, not_started};
use crate::protocol::frame;
use crate::sys::process::to_os;
use crate::timer::{Call, Ending, Php, Run, Verdict};
use bstr::{BString, ByteSlice};
use std::borrow::Cow;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::UnixStream;
use tokio::sync::{oneshot, watch};
use tokio::task::{JoinHandle, spawn_local};

const SCRIPT: &str = concat!(include_str!("worker.php"), "?>", include_str!("main.php"));
/// How long a worker whose channel has closed may spend on shutdown functions and destructors.
const FAREWELL: Duration = Duration::from_secs(3);
const FAILED: Verdict = Verdict::Failed { retry_after: 0 };

/// Workers of one kind can take each other's jobs.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Kind {
    pub php: Php,
    pub bootstrap: Option<BString>,
}

/// Dropping it closes the channel, and the process then exits or is made to.
pub struct Worker {
    channel: UnixStream,
    received: Vec<u8>,
    /// The last fatal error that it reported.
    fatal: Option<String>,
    pub born: Instant,
    launcher: Rc<Launcher>,
    control: Rc<Control>,
    exit: JoinHandle<Exit>,
    _in_use: oneshot::Sender<()>,
}

#[expect(clippy::large_enum_variant, reason = "nearly every turn is the large one")]
pub enum Turn {
    /// With the worker, if it can take another job.
    Ended(Ending, Option<Worker>),
    /// The worker was out of date or dead, and did not begin the job.
    Declined,
}

enum Silence {
    /// The task was never read.
    Unheard,
    Ended(Option<Exit>),
}

impl Worker {
    /// Returns once the bootstrap is loaded. `alive` is held until the process is gone.
    pub async fn boot(kind: &Kind, launcher: Rc<Launcher>, alive: watch::Receiver<()>) -> Result<Self, Ending> {
        let mut worker = Self::spawn(kind, launcher, alive).await?;
        let exit = match worker.report().await {
            Ok(_ready) => return Ok(worker),
            Err(Silence::Unheard) => None,
            Err(Silence::Ended(Some(Exit { shut_down: true, .. }))) => return Err(Ending::new(Verdict::Halted)),
            Err(Silence::Ended(exit)) => exit,
        };
        let cause = worker.fatal.take().unwrap_or_else(|| {
            let output = exit.as_ref().map(|exit| exit.output.trim_ascii().to_str_lossy()).unwrap_or_default();
            let colon = if output.is_empty() { "" } else { ": " };
            format!("PHP {}{colon}{output:.1000}", exit.as_ref().map_or_else(|| "ended".into(), Exit::describe))
        });
        let subject = kind.bootstrap.as_ref().unwrap_or(&kind.php.binary);
        Err(Ending::with_error(FAILED, format!("Could not start a worker with {subject}: {cause}")))
    }

    async fn spawn(kind: &Kind, launcher: Rc<Launcher>, alive: watch::Receiver<()>) -> Result<Self, Ending> {
        let bootstrap = kind.bootstrap.clone().unwrap_or_default();
        let path = Path::new(to_os(&bootstrap));
        if kind.bootstrap.is_some() {
            let is_file =
                |file: std::fs::Metadata| file.is_file().then_some(()).ok_or(io::Error::other("it is not a file"));
            path.metadata().and_then(is_file).map_err(|error| {
                Ending::with_error(FAILED, format!("Could not read the bootstrap file {bootstrap}: {error}"))
            })?;
        }
        let mut command = launcher.php(&kind.php).await;
        command.arg(setting("scheduler.bootstrap", &bootstrap)).env(MARKER, path);
        command.args(["-r", SCRIPT.trim_start_matches("<?php")]);
        if let Some(folder) = path.parent() {
            command.current_dir(folder);
        }
        let pair = || UnixStream::pair().and_then(|(ours, theirs)| Ok((ours, blocking(theirs)?)));
        let (channel, theirs) = pair().map_err(|error| not_started(&kind.php.binary, &error))?;
        let born = Instant::now();
        let process = Process::spawn(command, Some(theirs.into()))?;
        let (control, (_in_use, dropped)) = (Rc::default(), oneshot::channel());
        let exit = spawn_local(supervise(process, Rc::clone(&control), dropped, alive));
        Ok(Self { channel, received: Vec::new(), fatal: None, born, launcher, control, exit, _in_use })
    }

    /// Whether it lives, and has today's settings.
    pub fn is_fit(&self, launcher: &Rc<Launcher>) -> bool {
        !self.exit.is_finished() && Rc::ptr_eq(&self.launcher, launcher)
    }

    /// `since` is when the run began to wait.
    pub async fn perform(mut self, call: &Call, run: &Run, since: Instant, control: &Control) -> Turn {
        let (callable, arguments) = (Cow::Borrowed(&call.callable), Cow::Borrowed(call.arguments.as_slice()));
        let task = Task { run: Cow::Borrowed(run), callable, arguments, check_code: self.born < since };
        let answer = tokio::select! {
            biased;
            answer = self.ask(&task) => answer,
            () = control.halted() => return Turn::Ended(self.halt(control).await, None),
        };
        match answer {
            Ok(Report::Done { ending, last }) => Turn::Ended(ending, (!last).then_some(self)),
            Err(Silence::Ended(exit)) => Turn::Ended(death(exit, self.fatal), None),
            Ok(_) | Err(Silence::Unheard) if task.check_code => Turn::Declined,
            // Asking new workers again and again would be a storm.
            Ok(_) | Err(Silence::Unheard) => Turn::Ended(death(None, self.fatal), None),
        }
    }

    async fn ask(&mut self, task: &Task<'_>) -> Result<Report, Silence> {
        self.fatal = None;
        let mut message = Vec::with_capacity(256);
        frame::write(&mut message, task);
        tokio::select! {
            biased;
            sent = self.channel.write_all(&message) => sent.map_err(|_| Silence::Unheard)?,
            _ = &mut self.exit => return Err(Silence::Unheard),
        }
        self.report().await
    }

    /// The next report that is not of a fatal error.
    async fn report(&mut self) -> Result<Report, Silence> {
        loop {
            match wire::take(&mut self.received) {
                Ok(Some(Report::Fatal(error))) => {
                    self.fatal = Some(error);
                    continue;
                }
                Ok(Some(report)) => return Ok(report),
                Ok(None) => self.received.reserve(1024),
                Err(error) => {
                    self.fatal = Some(format!("The worker sent an unreadable message: {error}"));
                    self.control.halt(Duration::ZERO);
                    break;
                }
            }
            tokio::select! {
                biased;
                read = self.channel.read_buf(&mut self.received) => match read {
                    Ok(1..) => {}
                    // The kernel's way of saying that it closed with our message unread.
                    Err(error) if error.kind() == ErrorKind::ConnectionReset => return Err(Silence::Unheard),
                    Ok(0) | Err(_) => break,
                },
                // A process that it forked may keep the channel open.
                exit = &mut self.exit => return Err(Silence::Ended(exit.ok())),
            }
        }
        Err(Silence::Ended((&mut self.exit).await.ok()))
    }

    async fn halt(self, run: &Control) -> Ending {
        let Self { channel, control, mut exit, _in_use, .. } = self;
        // A job that handles SIGTERM and returns then finds no next one.
        drop(channel);
        control.halt(Duration::from_secs(u32::MAX.into()));
        tokio::select! {
            _ = &mut exit => {}
            () = run.expired() => {
                control.halt(Duration::ZERO);
                let _exit = exit.await;
            }
        }
        Ending::new(Verdict::Halted)
    }
}

async fn supervise(
    process: Process,
    control: Rc<Control>,
    dropped: oneshot::Receiver<()>,
    _alive: watch::Receiver<()>,
) -> Exit {
    let dismiss = async {
        let _dropped = dropped.await;
        tokio::time::sleep(FAREWELL).await;
        control.halt(GRACE - FAREWELL);
        std::future::pending().await
    };
    tokio::select! {
        exit = process.supervise(&control) => exit,
        never = dismiss => never,
    }
}

fn blocking(stream: UnixStream) -> io::Result<std::os::unix::net::UnixStream> {
    let stream = stream.into_std()?;
    stream.set_nonblocking(false)?;
    Ok(stream)
}

/// The ending of a job whose worker ended under it.
fn death(exit: Option<Exit>, fatal: Option<String>) -> Ending {
    let status = exit.as_ref().and_then(Exit::code);
    let ending = match (fatal, status) {
        _ if exit.as_ref().is_some_and(|exit| exit.shut_down) => Ending::new(Verdict::Halted),
        (Some(error), _) => Ending::with_error(FAILED, error),
        (None, Some(0)) => Ending::new(Verdict::Succeeded),
        (None, _) => {
            let how = exit.as_ref().map_or_else(|| "ended".into(), Exit::describe);
            Ending::with_error(FAILED, format!("The job's worker {how}"))
        }
    };
    Ending { status, ..ending }
}

//! Sees a child through to its end: reads its output, passes on a halt, and leaves nothing of its group behind.

use super::Control;
use super::excerpt::Excerpt;
use crate::sys::child::{self, Child};
use crate::timer::{Ending, Verdict};
use bstr::BString;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::LazyLock;
use std::time::Duration;
use tokio::io::AsyncReadExt;
use tokio::net::unix::pipe::Receiver;
use tokio::process::Command;
use tokio::signal::unix::SignalKind;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

/// Between SIGTERM and SIGKILL, unless the runtime is in more of a hurry.
pub const GRACE: Duration = Duration::from_secs(10);
/// How much later than a child the runtime may get a signal that was sent to both.
const SIGNAL_SPREAD: Duration = Duration::from_millis(250);
const TERM: i32 = SignalKind::terminate().as_raw_value();
/// What a pipe holds.
const CHUNK: usize = 64 << 10;
/// Past this much output, a full pipe is emptied once a millisecond, so that a flood cannot delay other runs.
const FLOOD: usize = 1 << 20;

static SIGNALLED: LazyLock<watch::Sender<bool>> = LazyLock::new(watch::Sender::default);

/// Says that the runtime has got SIGTERM, and will start nothing more.
pub fn note_sigterm() {
    SIGNALLED.send_replace(true);
}

pub struct Process {
    child: Child,
    pipe: Receiver,
}

pub struct Exit {
    /// `None` if it could not be learned.
    pub status: Option<ExitStatus>,
    pub output: BString,
    /// It was told to end.
    pub halted: bool,
    /// It died of a SIGTERM that the runtime got too, as when systemd stops the unit that both are in.
    pub shut_down: bool,
}

impl Process {
    /// The error is the ending of a run that needed it.
    pub fn spawn(command: Command, channel: Option<OwnedFd>) -> Result<Self, Ending> {
        let program = command.as_std().get_program().to_owned();
        let (child, pipe) = Child::spawn(command, channel).map_err(|error| not_started(program.display(), &error))?;
        Ok(Self { child, pipe })
    }

    pub async fn supervise(self, control: &Control) -> Exit {
        let Self { mut child, mut pipe } = self;
        let mut output = Excerpt::default();
        let (status, halted) = tokio::select! {
            end = end(&mut child, control) => end,
            never = drain(&mut pipe, &mut output) => match never {},
        };
        // No waiting for the pipe's end: a daemon that has left the group may hold it for good.
        if let Ok(pipe) = pipe.into_nonblocking_fd() {
            let mut rest = Vec::new();
            let _would_block = File::from(pipe).take(CHUNK as u64).read_to_end(&mut rest);
            output.push(&rest);
        }
        // A shell reports the signal in its exit code.
        let terminated =
            status.is_some_and(|status| status.signal() == Some(TERM) || status.code() == Some(128 + TERM));
        let shut_down =
            terminated && !halted && timeout(SIGNAL_SPREAD, SIGNALLED.subscribe().wait_for(|is| *is)).await.is_ok();
        Exit { status, output: output.finish(), halted, shut_down }
    }
}

pub fn not_started(program: impl std::fmt::Display, error: &io::Error) -> Ending {
    let retry_after = 0;
    let verdict =
        if child::is_shortage(error) { Verdict::NotBegun { retry_after } } else { Verdict::Failed { retry_after } };
    Ending::with_error(verdict, format!("Could not start {program}: {error}"))
}

async fn end(child: &mut Child, control: &Control) -> (Option<ExitStatus>, bool) {
    let halted = tokio::select! {
        biased;
        _ = child.wait() => false,
        () = control.halted() => true,
    };
    if halted || child.group_lives() {
        child.terminate();
        let overdue = tokio::select! {
            () = gone(child) => false,
            () = control.expired() => true,
            () = sleep(GRACE), if !halted => true,
        };
        if overdue {
            child.kill();
            // A process that is stuck in the kernel runs no more of its code, and must not hold the run for ever.
            if timeout(GRACE, gone(child)).await.is_err() {
                return (None, halted);
            }
        }
    }
    (child.wait().await.ok(), halted)
}

/// Only the leader is our child, so the others can only be polled for.
async fn gone(child: &mut Child) {
    let _status = child.wait().await;
    let mut pause = Duration::from_millis(1);
    while child.group_lives() {
        sleep(pause).await;
        pause = (pause * 2).min(Duration::from_millis(200));
    }
}

async fn drain(pipe: &mut Receiver, output: &mut Excerpt) -> std::convert::Infallible {
    let mut chunk = Vec::with_capacity(CHUNK);
    while let Ok(length @ 1..) = pipe.read_buf(&mut chunk).await {
        output.push(&chunk);
        chunk.clear();
        if output.length > FLOOD && length > CHUNK / 16 {
            sleep(Duration::from_millis(1)).await;
        }
    }
    std::future::pending().await
}

impl Exit {
    pub fn code(&self) -> Option<i32> {
        self.status?.code()
    }

    /// Completes a sentence about the process.
    pub fn describe(&self) -> String {
        match (self.code(), self.status.and_then(|status| status.signal())) {
            (Some(code), _) => format!("exited with code {code}"),
            (None, Some(signal)) => format!("was killed by signal {signal}"),
            (None, None) => "ended".into(),
        }
    }
}

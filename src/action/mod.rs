//! Performs one run. Timeouts, retries and limits are the engine's; everything here lives on one thread's `LocalSet`.

mod call;
mod command;
mod control;
mod excerpt;
mod http;
mod launcher;
mod process;

pub use call::Inside;
pub use control::Control;
pub use http::redact;
pub use process::{GRACE, note_sigterm};

use crate::protocol::Settings;
use crate::sign;
use crate::timer::{Action, Ending, Job};
use bstr::BString;
use call::Workers;
use launcher::Launcher;
use std::path::PathBuf;
use std::rc::Rc;

/// The scheduler that actions work for.
#[derive(Clone, Debug)]
pub struct Context {
    /// Signs requests.
    pub key: [u8; 32],
    /// `scheduler.dir`, not the runtime's folder inside it.
    pub dir: PathBuf,
    pub app: String,
    /// The runtime's own extension, for a timer whose stored one is gone.
    pub extension: BString,
}

pub struct Actions {
    http: http::Sender,
    workers: Rc<Workers>,
}

impl Actions {
    pub fn new(context: Context) -> Self {
        let http = http::Sender::new(context.key, sign::is_public);
        let launcher = Launcher::new(context, true, Vec::new());
        Self { http, workers: Workers::new(launcher, Settings::default().max_processes as usize).into() }
    }

    /// `env` is added to the runtime's own environment for workers and commands.
    pub fn configure(&self, max_processes: u64, autostart: bool, env: Vec<(BString, BString)>) {
        self.workers.max_processes.set(max_processes as usize);
        let mut launcher = self.workers.launcher.borrow_mut();
        if launcher.autostart != autostart || launcher.env != env {
            *launcher = Launcher::new(launcher.context.clone(), autostart, env).into();
        }
    }

    /// The future must be polled to its end; `control` is the way to end it sooner.
    pub async fn perform(&self, job: &Job, control: &Control) -> Ending {
        // The larger futures are boxed, so that a request does not pay for their size.
        match &*job.action {
            Action::Http(http) => self.http.request(http, &job.run, control).await,
            Action::Webhook(webhook) => self.http.webhook(webhook, &job.run, control).await,
            Action::Call(call) => Box::pin(self.workers.perform(call, &job.run, control)).await,
            Action::Command(command) => {
                let Workers { launcher, commands, .. } = &*self.workers;
                let launcher = Rc::clone(&launcher.borrow());
                self.workers.make_room();
                commands.update(|count| count + 1);
                let ending = Box::pin(command::perform(&launcher, command, job.run.clone(), control)).await;
                commands.update(|count| count - 1);
                ending
            }
        }
    }

    /// Ends the workers, once no run is in progress.
    pub async fn close(&self) {
        self.workers.close().await;
    }
}

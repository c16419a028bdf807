//! Performs one run. Timeouts, retries and limits are the engine's; everything here lives on one thread's `LocalSet`.

mod control;
mod excerpt;
mod http;

pub use control::Control;

use crate::sign;
use crate::timer::{Action, Ending, Job, Verdict};
use bstr::BString;
use std::path::PathBuf;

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
}

impl Actions {
    pub fn new(context: Context) -> Self {
        Self { http: http::Sender::new(context.key, sign::is_public) }
    }

    /// `env` is added to the runtime's own environment for workers and commands.
    pub fn configure(&self, _max_processes: u64, _autostart: bool, _env: Vec<(BString, BString)>) {}

    pub async fn perform(&self, job: Job, control: &Control) -> Ending {
        match &*job.action {
            Action::Http(http) => self.http.request(http, &job.run, control).await,
            Action::Webhook(webhook) => self.http.webhook(webhook, &job.run, control).await,
            Action::Call(_) | Action::Command(_) => {
                Ending::with_error(Verdict::Permanent, "Processes are not built yet")
            }
        }
    }

    /// Ends idle workers.
    pub async fn close(&self) {}
}

//! The three ways in which a runtime ends: in good order, without its store, or by giving way to a higher version.

use super::Resident;
use crate::engine::Input;
use crate::protocol::launch::Role;
use crate::protocol::{Greeting, Launcher};
use crate::runtime::files::{self, Flag};
use crate::runtime::handover;
use crate::runtime::life::{LAST_GRACE, Reason};
use crate::runtime::supervisor::End;
use crate::sys::{clock, process};
use std::io;
use std::time::{Duration, Instant};

impl Resident<'_> {
    pub(super) fn abandon(mut self) -> End {
        self.server.hang_up();
        self.performer.halt_all(Duration::ZERO);
        let deadline = Instant::now() + LAST_GRACE;
        while !self.performer.is_idle() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(5));
            self.performer.news();
        }
        self.performer.close();
        if self.folder.is_removed() {
            // Closing would have SQLite remove files by name, which may be a new folder's by now.
            std::mem::forget(self.engine);
            return End::Finished;
        }
        tracing::error!("A file of the store has been removed; starting again with what is left");
        End::Restart
    }

    pub(super) fn end(mut self, reason: Reason) -> End {
        self.server.stop_listening(self.folder);
        if self.performer.is_idle() {
            files::forget_session(self.folder);
        }
        self.performer.close();
        self.flusher.close();
        self.engine.leave();
        drop(self.engine);
        Flag::Stopped.set(self.folder, reason != Reason::Signalled);
        files::log_end(reason);
        // Left to the exit, which is what callers of `schedule_shutdown()` wait for.
        std::mem::forget(self.server);
        End::Finished
    }

    /// Calls that are under way are sent again by their clients.
    pub(super) fn hand_over(mut self, ticket: u64, successor: &Launcher) -> io::Result<End> {
        tracing::info!("Handing over to {:?}", successor.extension);
        let output = self.engine.tick(Input { horizon: None, handing_over: true, ..Input::at(clock::now()) });
        self.act(output);
        self.server.stop_listening(self.folder);
        let (owner, env) = (self.engine.owner(), self.whole_env());
        self.flusher.close();
        self.engine.leave();
        let unrecorded = self.engine.into_unrecorded();
        files::forget_host(self.folder);
        files::forget_session(self.folder);
        process::kill_parent(self.supervisor);

        let role = if self.life.is_resident { Role::Resident } else { Role::Transient };
        if let Err(error) = successor.launch(self.folder, role, &env, None, None) {
            tracing::error!("Cannot start it: {error}");
        }
        self.folder.leave_lock()?;
        self.server.greet(ticket, &Greeting::HandingOver);
        self.server.hang_up();

        handover::see_runs_out(self.folder, &mut self.server, &mut self.performer, owner, unrecorded)?;
        self.performer.close();
        Ok(End::Finished)
    }
}

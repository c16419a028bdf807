//! Counts runs for the charts and metrics.
//!
//! A run only adds to the present minute's figures, in the row that its tick writes anyway. Once that minute is over,
//! they are added to a note for each window's step, which expires, and to one for all time.

use super::Tick;
use crate::store::{Note, Result};
use crate::timer::{Figures, NEVER, Run, Time, Timer, Window, encode};

impl Tick<'_> {
    /// A timer that was paused, or created with a past time, is late only from when it could have started.
    pub fn count_start(&mut self, timer: &Timer, run: &Run) -> Result<()> {
        let ready =
            run.due_at.max(timer.created_at).max(timer.toggled_at).max(self.group(&timer.spec.group)?.resumed_at);
        let lateness = (run.started_at - ready).max(0);
        self.figures().map(|figures| figures.count_start(lateness))
    }

    /// The present minute's.
    pub fn figures(&mut self) -> Result<&mut Figures> {
        let minute = Window::Hour.floor(self.now);
        if self.ledger.meta.minute.0 != minute {
            let (past, figures) = std::mem::replace(&mut self.ledger.meta.minute, (minute, Figures::default()));
            let steps = Window::ALL.map(|window| (step_note(window, past), past + window.length()));
            for (note, expires) in steps.into_iter().chain([(Note::Totals, NEVER)]) {
                let sum = figures.plus(&self.store.note(note)?.unwrap_or_default());
                self.store.put_note(note, expires, encode(&sum))?;
            }
        }
        Ok(&mut self.ledger.meta.minute.1)
    }

    pub fn activity(&mut self, window: Window) -> Result<Vec<(Time, Figures)>> {
        let (minute, unfiled) = self.ledger.meta.minute;
        let ages = (0..window.length() / window.step()).rev();
        let starts = ages.map(|age| window.floor(self.now) - age * window.step());
        starts
            .map(|start| {
                let filed: Figures = self.store.note(step_note(window, start))?.unwrap_or_default();
                Ok((start, if start == window.floor(minute) { filed.plus(&unfiled) } else { filed }))
            })
            .collect()
    }

    pub fn totals(&mut self) -> Result<Figures> {
        Ok(self.ledger.meta.minute.1.plus(&self.store.note(Note::Totals)?.unwrap_or_default()))
    }
}

fn step_note(window: Window, time: Time) -> Note {
    Note::Step { window, start: window.floor(time) }
}

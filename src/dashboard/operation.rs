//! What the buttons do, and what the visitor is told afterwards.

use super::http::{self, Fields};
use super::{Context, Result, csrf};
use crate::protocol::{Change, Command, GroupChange, Reason, Reply};
use crate::timer::Name;
use crate::view::{self, Ask};
use maud::{Markup, html};

const OPERATION: &str = "operation";
const TARGET: &str = "target";

#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
    Run,
    Retry,
    Pause,
    Resume,
    Stop,
    Cancel,
    PauseGroup,
    ResumeGroup,
}

/// Only its code travels in the address, so that a link cannot put words on the page.
#[derive(Clone, Copy)]
pub struct Notice {
    pub code: &'static str,
    pub text: &'static str,
}

const GONE: Notice = Notice { code: "gone", text: "Nothing was changed: that timer has finished or was cancelled." };
const IDLE: Notice = Notice { code: "idle", text: "Nothing was changed: that timer is not running." };
const HELD: Notice = Notice { code: "held", text: "Its group is paused: it will not start until that is switched on." };

impl Notice {
    pub fn with_code(code: &Name) -> Option<Self> {
        Operation::ALL.map(Operation::done).into_iter().chain([GONE, IDLE, HELD]).find(|notice| code == notice.code)
    }
}

impl Operation {
    const ALL: [Self; 8] = [
        Self::Run,
        Self::Retry,
        Self::Pause,
        Self::Resume,
        Self::Stop,
        Self::Cancel,
        Self::PauseGroup,
        Self::ResumeGroup,
    ];

    /// Its name in a form, its button's label, and its notice.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Run => ["run", "Run now", "The timer is due now."],
            Self::Retry => ["retry", "Retry", "The timer is due again."],
            Self::Pause => ["pause", "Pause", "The timer is paused."],
            Self::Resume => ["resume", "Resume", "The timer is resumed."],
            Self::Stop => ["stop", "Stop", "The run is being stopped."],
            Self::Cancel => ["cancel", "Cancel", "The timer is cancelled."],
            Self::PauseGroup => ["pause-group", "On", "The group is paused."],
            Self::ResumeGroup => ["resume-group", "Paused", "The group is switched on."],
        }
    }

    fn done(self) -> Notice {
        let [code, _, text] = self.words();
        Notice { code, text }
    }

    pub fn from_form(form: &Fields) -> Option<(Self, Name)> {
        let name = form.get(OPERATION)?;
        let operation = Self::ALL.into_iter().find(|operation| name == operation.done().code)?;
        let target = http::decode(form.get(TARGET)?);
        (target.len() <= crate::timer::limits::NAME_BYTES).then_some((operation, target))
    }

    pub fn perform(self, target: Name, scheduler: &mut dyn Ask) -> Result<Notice> {
        let name = target.clone();
        let reply = scheduler.call(match self {
            Self::Run | Self::Retry => Command::Trigger(name),
            Self::Pause => Command::Pause(name),
            Self::Resume => Command::Resume(name),
            Self::Stop => Command::Stop(name),
            Self::Cancel => Command::Change(Change::Cancel(name)),
            Self::PauseGroup => Command::ChangeGroup(name, GroupChange::Pause),
            Self::ResumeGroup => Command::ChangeGroup(name, GroupChange::Resume),
        })?;
        Ok(match (self, reply) {
            (Self::Stop, Reply::Found(false)) => IDLE,
            (_, Reply::Found(false)) => GONE,
            (Self::Run | Self::Retry | Self::Resume, _) if is_in_paused_group(&target, scheduler)? => HELD,
            _ => self.done(),
        })
    }

    fn button(self, target: &Name) -> Markup {
        let [name, label, _] = self.words();
        let is_switch = matches!(self, Self::PauseGroup | Self::ResumeGroup);
        let question = match self {
            Self::Cancel => Some(format!("Cancel timer {} for good?", view::quote(target))),
            Self::Stop => Some(format!("Stop the run of {}?", view::quote(target))),
            _ => None,
        };
        html! {
            @if is_switch {
                button.switch name=(OPERATION) value=(name) role="switch" aria-checked=(self == Self::PauseGroup)
                    aria-label={ "Group " (view::escape(target)) } { (label) }
            } @else {
                button.danger[question.is_some()] name=(OPERATION) value=(name) data-confirm=[question]
                    aria-label={ (label) ": " (view::escape(target)) } { (label) }
            }
        }
    }
}

fn is_in_paused_group(id: &Name, scheduler: &mut dyn Ask) -> Result<bool> {
    let reasons = scheduler.explain(id.clone())?.map(|explanation| explanation.reasons).unwrap_or_default();
    Ok(reasons.iter().any(|reason| matches!(reason, Reason::GroupPaused(_))))
}

pub fn buttons(context: &Context, target: &Name, operations: &[Operation]) -> Markup {
    html! {
        form.buttons method="post" {
            input type="hidden" name=(csrf::FIELD) value=(context.token);
            // Encoded once more, since a browser would alter line ends and bytes that are not UTF-8.
            input type="hidden" name=(TARGET) value=(http::encode(target));
            @for operation in operations { (operation.button(target)) }
        }
    }
}

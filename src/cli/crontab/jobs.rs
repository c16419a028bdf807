//! Turns a crontab's lines into timers that do what cron would.

use super::line::{Line, split_input, split_word};
use crate::cli::host::{Checked, Host, Maker, list, map, text};
use crate::sys::process::to_os;
use crate::sys::user::User;
use crate::timer::{Cadence, Cron, MINUTE, Missed, Name, Overlap, Plan, Repeat, Span, Spec, Zone, digest};
use crate::view;
use bstr::{BString, ByteSlice};
use std::collections::{BTreeMap, HashMap};

pub const ID_PREFIX: &str = "cron-";
/// Runs `$0 -c $1` with `$2` as its input, so that no text is quoted into a command.
const WITH_INPUT: &str = r#"printf %s "$2" | "$0" -c "$1""#;

pub struct Job {
    pub spec: Spec,
    /// As the crontab has it.
    pub command: BString,
}

/// What the lines so far have set.
pub struct Reader<'a> {
    host: &'a dyn Host,
    user: User,
    names_users: bool,
    group: Name,
    first_zone: Zone,
    zone: Zone,
    jitter: Span,
    env: BTreeMap<BString, BString>,
    /// Cron runs a line as often as it is there.
    copies: HashMap<u128, u32>,
}

impl<'a> Reader<'a> {
    pub fn new(host: &'a dyn Host, user: User, names_users: bool, group: Name, zone: Zone) -> Self {
        let (name, home) = (user.name.as_bytes(), user.home.as_os_str().as_encoded_bytes());
        let usual =
            [("SHELL", &b"/bin/sh"[..]), ("PATH", b"/usr/bin:/bin"), ("HOME", home), ("LOGNAME", name), ("USER", name)];
        let env = usual.map(|(name, value)| (name.into(), value.into())).into();
        Self { host, user, names_users, group, first_zone: zone.clone(), zone, jitter: 0, env, copies: HashMap::new() }
    }

    pub fn wants_mail(&self) -> bool {
        !self.variable("MAILTO").is_empty()
    }

    pub fn read(&mut self, line: &[u8]) -> Checked<Option<Job>> {
        match Line::parse(line)? {
            Line::Blank => Ok(None),
            Line::Variable(name, value) => self.set(name, value).map(|()| None),
            Line::Job { expression, rest } => self.job(&expression, &rest).map(Some),
        }
    }

    fn variable(&self, name: &str) -> &[u8] {
        self.env.get(name.as_bytes()).map_or(&[], |value| value)
    }

    fn set(&mut self, name: BString, value: BString) -> Checked<()> {
        match name.as_slice() {
            b"CRON_TZ" if value.is_empty() => self.zone = self.first_zone.clone(),
            b"CRON_TZ" => {
                self.zone = zone(self.host, &value.to_str_lossy()).map_err(|problem| format!("CRON_TZ {problem}"))?
            }
            b"RANDOM_DELAY" => {
                let minutes =
                    value.to_str_lossy().parse::<u16>().map_err(|_| "RANDOM_DELAY must be a number of minutes")?;
                self.jitter = Span::from(minutes) * MINUTE;
            }
            b"LOGNAME" => return Ok(()),
            _ => {}
        }
        self.env.insert(name, value);
        Ok(())
    }

    fn job(&mut self, expression: &str, rest: &[u8]) -> Checked<Job> {
        let cron = Cron::parse(expression, self.zone.clone()).map_err(|problem| format!("its time {problem}"))?;
        let written = self.command(rest)?;
        let ((command, input), shell) = (split_input(written), self.variable("SHELL"));
        let argv = match input.is_empty() {
            true => list([shell, b"-c", &command]),
            false => list([b"/bin/sh", &b"-c"[..], WITH_INPUT.as_bytes(), shell, &command, &input]),
        };
        let env: Vec<_> = self.env.clone().into_iter().collect();
        let action = self.host.action(Maker::Command([argv, text(self.variable("HOME")), map(&env)]))?;

        // Not from the line's number, variables or file, so that editing around a job leaves its id and its pause alone.
        let likeness = digest(&(&cron, written));
        let copy = *self.copies.entry(likeness).and_modify(|copies| *copies += 1).or_default();
        let id = format!("{ID_PREFIX}{:012x}", digest(&(likeness, copy)) >> 80).into();
        let usual = Repeat::new(Cadence::Cron { cron, implicit_zone: false });
        let plan = Plan::Repeat(Box::new(Repeat {
            overlap: Overlap::Allow,
            missed: Missed::Skip,
            jitter: self.jitter,
            ..usual
        }));
        let spec =
            Spec { id, group: self.group.clone(), action: action.into(), plan, retry: None, timeout: None, lock: None };
        Ok(Job { spec, command: written.into() })
    }

    fn command<'t>(&self, rest: &'t [u8]) -> Checked<&'t [u8]> {
        let (word, after) = split_word(rest);
        let (named, word) = (User::named(&word.to_str_lossy()), BString::from(word));
        let is_program = || {
            self.variable("PATH")
                .split_str(":")
                .any(|folder| std::path::Path::new(to_os(&folder.into())).join(to_os(&word)).is_file())
        };
        let (name, own) = (view::quote(&word), &self.user.name);
        match (self.names_users, named) {
            (true, None) => Err(format!("there is no user {name}; a system crontab has one after the time fields")),
            (true, Some(user)) if user.uid != self.user.uid => Err(format!(
                "it runs as {name}, and this is the scheduler of {own}; import it apart, with --user {}",
                user.name
            )),
            (true, _) if after.is_empty() => Err("a command must follow the user".into()),
            (true, _) => Ok(after),
            (false, Some(_)) if !after.is_empty() && !is_program() => {
                Err(format!("{name} is a user and not a program; pass --system if the lines name users"))
            }
            (false, _) => Ok(rest),
        }
    }
}

/// To cron, `CET` is the zone with summer time; to PHP it is a fixed offset.
pub fn zone(host: &dyn Host, name: &str) -> Checked<Zone> {
    let known = Zone::Named(name.into()).rules().and_then(|rules| rules.iana_name().map(String::from));
    known.map_or_else(|| host.zone(Some(name)), |name| Ok(Zone::Named(name)))
}

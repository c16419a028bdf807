//! Turns the rows that applications put in `scheduler_inbox` into timers.

use super::{STRIDE, Tick};
use crate::protocol::Change;
use crate::store::{Cell, Letter, Result};
use crate::timer::{Action, DEFAULT_GROUP, Http, Name, Plan, Spec, Time, check};
use bstr::{BString, ByteSlice};

impl Tick<'_> {
    pub fn read_inbox(&mut self) -> Result<()> {
        let is_wanted = self.memory.turns.as_ref().is_some_and(|turns| turns.reads_inbox);
        // Like calls, these must not land in the middle of a batch.
        let is_free = !self.ledger.chores.is_applying_batch();
        let Some(server) = self.store.server().filter(|_| is_wanted && is_free) else { return Ok(()) };
        let letters = server.letters(STRIDE)?;
        if letters.len() == STRIDE {
            self.output.more_in_inbox = true;
            self.output.wake_by(self.now);
        }
        let (mut taken, mut changes) = (Vec::new(), Vec::new());
        for letter in letters {
            match read(&letter, || format!("inbox-{}", self.ledger.next_seq()).into()) {
                Ok(spec) => {
                    taken.push(Cell::Int(letter.seq));
                    changes.push(Change::Put { spec, replace: true });
                }
                Err(error) => server.refuse_letter(letter.seq, &error),
            }
        }
        server.delete_letters(&taken);
        self.fetch_timers(changes.iter().map(Change::id).cloned().collect())?;
        self.batch(changes, Vec::new(), None)
    }
}

fn read(letter: &Letter, new_id: impl FnOnce() -> Name) -> std::result::Result<Spec, String> {
    let name = |column: &str, value: &Option<BString>| {
        let name = value.as_ref().filter(|value| !value.is_empty()).map(|value| check::name(value));
        // The row is read only a little past the limit, so the length that was given is not known.
        name.transpose().map_err(|error| format!("{column} {}", error.split(',').next().unwrap_or_default()))
    };
    Ok(Spec {
        plan: Plan::At(time(&letter.exectime).map_err(|error| format!("exectime {error}"))?),
        action: Action::Http(Http::new(&letter.url).map_err(|error| format!("url {error}"))?).into(),
        group: name("group", &letter.group)?.unwrap_or_else(|| DEFAULT_GROUP.into()),
        id: name("id", &letter.id)?.unwrap_or_else(new_id),
        retry: None,
        timeout: None,
        lock: None,
    })
}

fn time(text: &[u8]) -> std::result::Result<Time, String> {
    let seconds = text.to_str_lossy().parse().unwrap_or(f64::NAN);
    // MySQL stores a date in a column of numbers as YYYYMMDD, or with hhmmss after it.
    if (19e12..22e12).contains(&seconds) || (19e6..22e6).contains(&seconds) {
        return Err(format!("must be a Unix time, {seconds:.0} given, which looks like a date; use UNIX_TIMESTAMP()"));
    }
    check::unix_time(seconds).map_err(|error| error.replace(check::FOR_A_DELAY, "add the present time"))
}

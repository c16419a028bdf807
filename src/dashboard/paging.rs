//! Fills a page from replies that each look at a bounded number of rows.

use super::Result;
use crate::protocol::{Answer, Command, HistoryFilter, Listing, Question, Reply};
use crate::timer::{Name, Place, Run, Snapshot, State};
use crate::view::{Ask, unexpected};
use bstr::ByteSlice;

/// A filter that little matches gets this many replies, and then a link to go on.
const ROUNDS: usize = 5;
/// While nothing has matched.
const WIDE: usize = 256;

#[derive(Default)]
pub struct TimerFilter {
    pub prefix: Option<Name>,
    pub group: Option<Name>,
    pub state: Option<State>,
}

/// Soonest first, or by id in a search.
pub fn timers(
    scheduler: &mut dyn Ask,
    filter: &TimerFilter,
    from: Option<&Name>,
    rows: usize,
) -> Result<Listing<Snapshot>> {
    fill(from, rows, |from, limit| {
        let (group, state) = (filter.group.clone(), filter.state);
        if let Some(prefix) = filter.prefix.clone() {
            let question = Question::Search { prefix, group, state, from: from.cloned().unwrap_or_default(), limit };
            let Answer::Search(found) = scheduler.ask(question)? else { return unexpected() };
            return Ok(found);
        }
        let place = from.and_then(|from| from.split_once_str("_"));
        let after = place.and_then(|(due, seq)| number(due).zip(number(seq)));
        let Reply::Page(page) = scheduler.call(Command::List { group, state, after, limit })? else {
            return unexpected();
        };
        Ok(Listing { items: page.timers, more: page.more.map(cursor) })
    })
}

pub fn cursor((due, seq): Place) -> Name {
    format!("{due}_{seq}").into()
}

/// Newest first.
pub fn runs(scheduler: &mut dyn Ask, filter: &HistoryFilter, from: Option<&Name>, rows: usize) -> Result<Listing<Run>> {
    fill(from, rows, |from, limit| {
        let command = Command::History { filter: filter.clone(), before: from.and_then(|from| number(from)), limit };
        let Reply::Runs { runs, more } = scheduler.call(command)? else { return unexpected() };
        Ok(Listing { items: runs, more: more.map(|seq| seq.to_string().into()) })
    })
}

fn fill<T>(
    from: Option<&Name>,
    rows: usize,
    mut fetch: impl FnMut(Option<&Name>, usize) -> Result<Listing<T>>,
) -> Result<Listing<T>> {
    let mut page = fetch(from, rows)?;
    for _ in 1..ROUNDS {
        let Some(from) = page.more.as_ref().filter(|_| page.items.len() < rows) else { break };
        let Listing { mut items, more } =
            fetch(Some(from), if page.items.is_empty() { WIDE } else { rows - page.items.len() })?;
        page.items.append(&mut items);
        page.more = more;
    }
    Ok(page)
}

fn number(text: &[u8]) -> Option<i64> {
    text.to_str().ok()?.parse().ok()
}

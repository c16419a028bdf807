//! The iterator of `schedule_list()`, which holds one page of timers at a time.

use super::records;
use crate::php::backend::{self, answer};
use crate::php::convert;
use crate::php::zend::{Class, Error, Export, Frame, Kind, Result, function, native};
use crate::protocol::{Command, Reply};
use crate::timer::{Name, Place, Snapshot, State};
use std::cell::RefCell;
use std::collections::{HashSet, VecDeque};
use std::hash::BuildHasher;

const PAGE: usize = 500;

pub static ITERATOR: Class = Class::new(r"Scheduler\TimerIterator", Kind::Unique).based_on("Iterator").methods(&[
    records::NO_CONSTRUCTOR,
    function!(r"current(): ?Scheduler\Timer", |frame| {
        with(frame, |listing| Ok(listing.page.front().cloned()))?.as_ref().map_or(Ok(().export()), records::timer)
    }),
    function!("key(): int", |frame| with(frame, |listing| Ok(listing.position.export()))),
    function!("next(): void", |frame| with(frame, Listing::advance).map(Export::export)),
    function!("rewind(): void", |frame| with(frame, Listing::rewind).map(Export::export)),
    function!("valid(): bool", |frame| with(frame, |listing| Ok((!listing.page.is_empty()).export()))),
]);

#[derive(Default)]
struct Listing {
    group: Option<Name>,
    state: Option<State>,
    page: VecDeque<Snapshot>,
    more: Option<Place>,
    position: i64,
    /// The hashes of the ids so far. A timer that repeats, or that the loop re-arms, comes up again on a later page.
    seen: HashSet<u64>,
}

impl Listing {
    fn begin(group: Option<Name>, state: Option<State>) -> Result<Self> {
        let mut listing = Self { group, state, ..Self::default() };
        listing.fetch(None).map(|()| listing)
    }

    /// Until it has a timer, or there are no more.
    fn fetch(&mut self, mut after: Option<Place>) -> Result<()> {
        loop {
            let command = Command::List { group: self.group.clone(), state: self.state, after, limit: PAGE };
            let page = answer!(backend::send(command)?, Reply::Page(page) => page);
            let is_new = |timer: &Snapshot| self.seen.insert(self.seen.hasher().hash_one(&timer.spec.id));
            self.page = page.timers.into_iter().filter(is_new).collect();
            (self.more, after) = (page.more, page.more);
            if !self.page.is_empty() || after.is_none() {
                return Ok(());
            }
        }
    }

    fn advance(&mut self) -> Result<()> {
        self.position += i64::from(self.page.pop_front().is_some());
        if self.page.is_empty() && self.more.is_some() { self.fetch(self.more) } else { Ok(()) }
    }

    fn rewind(&mut self) -> Result<()> {
        if self.position > 0 || self.page.is_empty() {
            *self = Self::begin(self.group.clone(), self.state)?;
        }
        Ok(())
    }
}

pub fn open(frame: &Frame) -> Result {
    let [group, state] = frame.args();
    let listing = Listing::begin(group.optional(convert::name)?, records::STATE.import(state.value))?;
    let iterator = ITERATOR.object([])?;
    native::set_state(&iterator, RefCell::new(listing));
    Ok(iterator)
}

fn with<T>(frame: &Frame, work: impl FnOnce(&mut Listing) -> Result<T>) -> Result<T> {
    let listing = native::state::<RefCell<Listing>>(frame.this());
    work(&mut listing.ok_or_else(|| Error::misuse("The iterator must come from schedule_list()"))?.borrow_mut())
}

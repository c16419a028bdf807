//! A batch of any length, which is sent in parts as it is made, so that the runtime neither holds it whole nor stops
//! firing while it takes it in. None of it takes effect before its commit.

use super::{Client, Error};
use crate::protocol::{Change, Command, Sync};
use crate::timer::encode;

pub(super) const PART_CHANGES: usize = 256;
pub(super) const PART_BYTES: usize = 256 << 10;

pub struct Feed<'a> {
    client: &'a mut Client,
    batch: u64,
    parts: u32,
    only_adds: bool,
    /// How many changes `unsent` holds, encoded one after another.
    count: usize,
    unsent: Vec<u8>,
}

impl<'a> Feed<'a> {
    pub fn new(client: &'a mut Client) -> Result<Self, Error> {
        let batch = getrandom::u64().map_err(Error::random)?;
        Ok(Self { client, batch, parts: 0, only_adds: true, count: 0, unsent: Vec::new() })
    }

    pub fn push(&mut self, change: &Change) -> Result<(), Error> {
        if self.count == PART_CHANGES || self.unsent.len() >= PART_BYTES {
            self.stage()?;
        }
        self.unsent = postcard::to_extend(change, std::mem::take(&mut self.unsent)).expect("plain data always encodes");
        self.count += 1;
        self.only_adds &= matches!(change, Change::Add(_));
        Ok(())
    }

    pub fn commit(mut self) -> Result<(), Error> {
        let commit = self.close(Vec::new())?;
        self.client.call(commit, true, None).map(drop)
    }

    /// Sends the rest, and returns the command that makes it all take effect.
    pub(super) fn close(&mut self, sync: Vec<Sync>) -> Result<Command, Error> {
        self.stage()?;
        let only_adds = self.only_adds && sync.is_empty();
        Ok(Command::Commit { batch: self.batch, parts: self.parts, sync, only_adds })
    }

    fn stage(&mut self) -> Result<(), Error> {
        // In postcard, a list is its length and then its items.
        let mut changes = encode(&std::mem::take(&mut self.count));
        changes.append(&mut self.unsent);
        let stage = Command::Stage { batch: self.batch, index: self.parts, changes: changes.into() };
        self.client.call(stage, false, None).map_err(|error| error.unknown_if(false))?;
        self.parts += 1;
        Ok(())
    }
}

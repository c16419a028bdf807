//! A batch of any length, which is sent as it is made. None of it takes effect before `commit`.

use super::batch::{PART_BYTES, PART_CHANGES};
use super::{Client, Error};
use crate::protocol::{Change, Command};
use crate::timer::{check::encoded_size, encode};

pub struct Feed<'a> {
    client: &'a mut Client,
    batch: u64,
    parts: u32,
    unsent: Vec<Change>,
    unsent_bytes: usize,
}

impl<'a> Feed<'a> {
    pub fn new(client: &'a mut Client) -> Result<Self, Error> {
        let batch = getrandom::u64().map_err(Error::random)?;
        Ok(Self { client, batch, parts: 0, unsent: Vec::new(), unsent_bytes: 0 })
    }

    pub fn push(&mut self, change: Change) -> Result<(), Error> {
        if self.unsent.len() == PART_CHANGES || self.unsent_bytes >= PART_BYTES {
            self.stage()?;
        }
        self.unsent_bytes += encoded_size(&change);
        self.unsent.push(change);
        Ok(())
    }

    pub fn commit(mut self) -> Result<(), Error> {
        self.stage()?;
        self.client
            .call(
                Command::Commit { batch: self.batch, parts: self.parts, sync: Vec::new(), only_adds: false },
                true,
                None,
            )
            .map(drop)
    }

    fn stage(&mut self) -> Result<(), Error> {
        let stage = Command::Stage { batch: self.batch, index: self.parts, changes: encode(&self.unsent).into() };
        self.client.call(stage, false, None).map_err(|error| error.unknown_if(false))?;
        self.unsent.clear();
        (self.parts, self.unsent_bytes) = (self.parts + 1, 0);
        Ok(())
    }
}

//! Ids for one-off timers: UUIDs of version 7, which ascend, so that the store adds them at the end of its index.

use super::exceptions::scheduler_error;
use super::zend::Result;
use crate::sys::{clock, fork};
use crate::timer::{MILLISECOND, Name, Time};
use std::cell::RefCell;

/// The bits that the time, version and variant leave.
const COUNTER_BITS: u32 = 74;

#[derive(Default)]
struct Source {
    /// A forked copy must not go on where its parent does.
    generation: u64,
    /// Fetched in bulk, which saves a system call for each id.
    random: Vec<u8>,
    /// The millisecond, and then the counter.
    last: u128,
}

impl Source {
    fn next(&mut self, now: Time) -> std::result::Result<u128, getrandom::Error> {
        if self.generation != fork::generation() {
            *self = Self { generation: fork::generation(), ..Self::default() };
        }
        let millisecond = ((now / MILLISECOND) as u128) << COUNTER_BITS;
        // Each millisecond starts at random in the lower half, and goes on in random steps.
        self.last = if millisecond > self.last {
            millisecond | self.random::<10>()? >> (81 - COUNTER_BITS)
        } else {
            self.last + 1 + self.random::<5>()?
        };
        let (time, high, low) = (self.last >> COUNTER_BITS, self.last >> 62 & 0xfff, self.last & ((1 << 62) - 1));
        Ok(time << 80 | 7 << 76 | high << 64 | 2 << 62 | low)
    }

    fn random<const BYTES: usize>(&mut self) -> std::result::Result<u128, getrandom::Error> {
        if self.random.len() < BYTES {
            let mut fresh = vec![0; 512];
            getrandom::fill(&mut fresh)?;
            self.random = fresh;
        }
        Ok(self.random.drain(self.random.len() - BYTES..).fold(0, |bits, byte| bits << 8 | u128::from(byte)))
    }
}

pub fn generate() -> Result<Name> {
    thread_local!(static SOURCE: RefCell<Source> = RefCell::default());
    let id = SOURCE.with_borrow_mut(|source| source.next(clock::now()));
    let id = id.map_err(|error| scheduler_error(format!("Cannot get random bytes for an id: {error}")))?;
    Ok(uuid::Uuid::from_u128(id).hyphenated().encode_lower(&mut [0; 36]).as_bytes().into())
}

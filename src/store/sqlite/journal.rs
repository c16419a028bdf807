//! A file of fixed size that takes each tick's writes as one record.
//!
//! A record is its length, its checksum and its payload. Each checksum goes on from the one before, so that whatever is
//! torn or left from earlier use ends the chain. The file has two halves: one is written while SQLite's copy of the
//! other is flushed. It never grows, which makes a flush cheap and leaves room on a full disk.

use std::fs::{File, OpenOptions};
use std::io;
use std::os::unix::fs::FileExt;
use std::path::Path;

pub const HALF: usize = 2 << 20;
const HEADER: usize = 8;

/// The start of a half, and the checksum that its first record goes on from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub half: usize,
    pub chain: u32,
}

pub struct Journal {
    file: File,
    half: usize,
    used: usize,
    chain: u32,
    record: Vec<u8>,
}

impl Journal {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
        let length = file.metadata()?.len() as usize;
        if length < 2 * HALF {
            // Written out, since the first write to space that is only reserved needs a metadata flush; and in small
            // pieces, since the kernel caches a large write in large folios and then flushes those whole.
            (length..2 * HALF).step_by(4096).try_for_each(|at| file.write_all_at(&[0; 4096], at as u64))?;
            file.sync_all()?;
        }
        Ok(Self { file, half: 0, used: 0, chain: 0, record: Vec::new() })
    }

    /// The payloads from `mark` on, back to back. Writing then goes on after them.
    pub fn read_from(&mut self, mark: Mark) -> io::Result<Vec<u8>> {
        self.restart(mark);
        let mut payloads = Vec::new();
        while self.read_next(&mut payloads)? {}
        // The other half continues the chain if a power cut took SQLite's last commit.
        let (first_half, used) = (self.half, self.used);
        self.restart(self.next_mark());
        while self.read_next(&mut payloads)? {}
        if self.used == 0 {
            (self.half, self.used) = (first_half, used);
        }
        Ok(payloads)
    }

    fn read_next(&mut self, payloads: &mut Vec<u8>) -> io::Result<bool> {
        let mut header = [[0; 4]; 2];
        if !self.fits(1) {
            return Ok(false);
        }
        self.file.read_exact_at(header.as_flattened_mut(), self.offset())?;
        let [length, checksum] = header.map(u32::from_le_bytes);
        if length == 0 || !self.fits(length as usize) {
            return Ok(false);
        }
        let mut payload = vec![0; length as usize];
        self.file.read_exact_at(&mut payload, self.offset() + HEADER as u64)?;
        let whole = self.checksum(&payload) == checksum;
        if whole {
            self.advance(&payload, checksum);
            payloads.append(&mut payload);
        }
        Ok(whole)
    }

    pub fn fits(&self, payload: usize) -> bool {
        payload == 0 || self.used + HEADER + payload <= HALF
    }

    pub fn append(&mut self, payload: &[u8]) -> io::Result<()> {
        let checksum = self.checksum(payload);
        self.record.clear();
        self.record.extend([payload.len() as u32, checksum].map(u32::to_le_bytes).as_flattened());
        self.record.extend(payload);
        self.file.write_all_at(&self.record, self.offset())?;
        self.advance(payload, checksum);
        Ok(())
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn used(&self) -> usize {
        self.used
    }

    pub fn half(&self) -> usize {
        self.half
    }

    pub fn next_mark(&self) -> Mark {
        Mark { half: 1 - self.half, chain: self.chain }
    }

    pub fn restart(&mut self, mark: Mark) {
        (self.half, self.used, self.chain) = (mark.half, 0, mark.chain);
    }

    fn offset(&self) -> u64 {
        (self.half * HALF + self.used) as u64
    }

    fn checksum(&self, payload: &[u8]) -> u32 {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.chain);
        hasher.update(payload);
        hasher.finalize()
    }

    fn advance(&mut self, payload: &[u8], checksum: u32) {
        (self.used, self.chain) = (self.used + HEADER + payload.len(), checksum);
    }
}

//! A checksum on each row's `body`. SQLite has none, and reads a damaged page of a long value as if all were well.

use crate::store::Cell;
use rusqlite::types::ValueRef;

pub fn seal(body: &Cell) -> Cell {
    body.bytes().map_or(Cell::Null, |bytes| [&bytes[..], &crc32fast::hash(bytes).to_le_bytes()].concat().into())
}

/// Null, which is no record, unless it is as it was written.
pub fn unseal(stored: ValueRef) -> Cell {
    match stored.as_blob().ok().and_then(<[u8]>::split_last_chunk) {
        Some((bytes, checksum)) if crc32fast::hash(bytes).to_le_bytes() == *checksum => Cell::Bytes(bytes.into()),
        _ => Cell::Null,
    }
}

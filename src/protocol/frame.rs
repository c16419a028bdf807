//! A message is its length in four bytes, little-endian, and then its postcard encoding.

use serde::{Serialize, de::DeserializeOwned};
use std::io;

pub const HEADER: usize = 4;
/// Batches and listings go in parts, so no message comes near this.
const LARGEST: usize = 32 << 20;

/// Appends a frame to `buffer`.
pub fn write(buffer: &mut Vec<u8>, message: &impl Serialize) {
    let start = buffer.len();
    buffer.extend([0; HEADER]);
    *buffer = postcard::to_extend(message, std::mem::take(buffer)).expect("plain data always encodes");
    let length = (buffer.len() - start - HEADER) as u32;
    buffer[start..start + HEADER].copy_from_slice(&length.to_le_bytes());
}

/// The size of the frame that `bytes` begin, header included, once the header is there.
pub fn size(bytes: &[u8]) -> io::Result<Option<usize>> {
    match bytes.first_chunk().map(|header| u32::from_le_bytes(*header) as usize) {
        Some(length) if length > LARGEST => Err(io::Error::new(io::ErrorKind::InvalidData, "the message is too long")),
        length => Ok(length.map(|length| HEADER + length)),
    }
}

/// Decodes a whole frame.
pub fn read<T: DeserializeOwned>(frame: &[u8]) -> io::Result<T> {
    postcard::from_bytes(frame.get(HEADER..).unwrap_or_default())
        .map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
}

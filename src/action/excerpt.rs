//! The part of a response or output that history keeps.

use crate::timer::limits::RESULT_BYTES;
use bstr::BString;

/// The first `RESULT_BYTES` of a stream.
#[derive(Default)]
pub struct Excerpt {
    start: Vec<u8>,
    /// Bytes seen, kept or not.
    pub length: usize,
}

impl Excerpt {
    pub fn push(&mut self, bytes: &[u8]) {
        self.start.extend(&bytes[..bytes.len().min(RESULT_BYTES - self.start.len())]);
        self.length = self.length.saturating_add(bytes.len());
    }

    /// Text that was cut inside a character loses the rest of it, so that it stays valid UTF-8.
    pub fn finish(mut self) -> BString {
        if self.length > RESULT_BYTES
            && let Err(error) = str::from_utf8(&self.start)
            && error.error_len().is_none()
        {
            self.start.truncate(error.valid_up_to());
        }
        self.start.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(bytes: &[u8]) -> BString {
        let mut excerpt = Excerpt::default();
        bytes.chunks(1000).for_each(|chunk| excerpt.push(chunk));
        excerpt.finish()
    }

    #[test]
    fn text_is_cut_between_characters_and_other_bytes_at_the_limit() {
        assert_eq!(cut("€".repeat(5000).as_bytes()), "€".repeat(RESULT_BYTES / 3));
        assert_eq!(cut(&[0xe2; 9000]).len(), RESULT_BYTES);
        assert_eq!(cut(b"short\xe2"), b"short\xe2".as_slice());
    }
}

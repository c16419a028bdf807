//! Just enough of each server's protocol: log in, send many statements at once, and read their rows.
//!
//! General drivers would add megabytes to a library that every PHP process loads.

mod mysql;
mod postgres;
mod stream;
mod tls;

use super::address::{Address, Kind};
use crate::store::{Cell, Row};
use std::io::{self, ErrorKind};

pub trait Wire {
    /// Adds the rows of each statement that succeeds to `results`, in one round trip. None runs after one has failed.
    fn run(&mut self, statements: &str, results: &mut Vec<Vec<Row>>) -> io::Result<()>;
}

pub fn connect(address: &Address) -> io::Result<Box<dyn Wire>> {
    Ok(match address.kind {
        Kind::Mysql => Box::new(mysql::Mysql::connect(address)?),
        Kind::Postgres => Box::new(postgres::Postgres::connect(address)?),
    })
}

/// Whether the server itself said no, and so the results before it are complete.
pub fn is_refusal(error: &io::Error) -> bool {
    error.kind() == ErrorKind::Other
}

fn refusal(message: &[u8]) -> io::Error {
    io::Error::other(String::from_utf8_lossy(message))
}

fn garbled() -> io::Error {
    io::Error::new(ErrorKind::InvalidData, "its answer is not in the protocol that the URL names")
}

fn integer(digits: &[u8]) -> io::Result<Cell> {
    str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok()).map(Cell::Int).ok_or_else(garbled)
}

/// What is left to read of a message.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn bytes(&mut self, count: usize) -> io::Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(garbled)
    }

    fn array<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        self.bytes(N)?.try_into().map_err(|_| garbled())
    }

    /// Up to a null byte, or the end.
    fn text(&mut self) -> &'a [u8] {
        let text = self.0.split(|byte| *byte == 0).next().unwrap_or_default();
        self.0 = self.0.get(text.len() + 1..).unwrap_or_default();
        text
    }
}

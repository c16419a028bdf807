//! PostgreSQL's protocol 3.0, with simple queries only.

use super::stream::Stream;
use super::{Fields, Wire, garbled, integer, refusal};
use crate::store::server::address::Address;
use crate::store::{Cell, Row};
use postgres_protocol::authentication::md5_hash;
use postgres_protocol::authentication::sasl::{ChannelBinding, SCRAM_SHA_256, ScramSha256};
use std::io;

const PROTOCOL: u32 = 3 << 16;
const TLS_REQUEST: u32 = 80_877_103;
/// Far above our largest row.
const LARGEST_MESSAGE: u32 = 256 << 20;
/// Type ids, from the catalog `pg_type`.
const BYTEA: u32 = 17;
const INTEGERS: [u32; 3] = [20, 21, 23];

pub struct Postgres {
    stream: Stream,
    message: Vec<u8>,
}

impl Postgres {
    pub fn connect(address: &Address) -> io::Result<Self> {
        let mut stream = Stream::connect(address)?;
        if stream.wants_tls(address) {
            stream.send(&[&8u32.to_be_bytes(), &TLS_REQUEST.to_be_bytes()])?;
            stream = match stream.array()? {
                [answer @ (b'S' | b'N')] => stream.secure(address, answer == b'S')?,
                _ => return Err(garbled()),
            };
        }
        let mut postgres = Self { stream, message: Vec::new() };
        let Address { user, database, .. } = address;
        let settings = format!("user\0{user}\0database\0{database}\0application_name\0php-scheduler\0\0");
        postgres.send(b"", &[&PROTOCOL.to_be_bytes(), settings.as_bytes()])?;
        postgres.log_in(address)?;
        while postgres.receive()? != b'Z' {}
        Ok(postgres)
    }

    fn log_in(&mut self, Address { user, password, .. }: &Address) -> io::Result<()> {
        let mut scram = ScramSha256::new(password, ChannelBinding::unsupported());
        loop {
            if self.receive()? != b'R' {
                return Err(garbled());
            }
            let mut request = Fields(&self.message);
            match u32::from_be_bytes(request.array()?) {
                0 => return Ok(()),
                3 if self.stream.is_private => self.send(b"p", &[password, b"\0"])?,
                3 => return Err(io::Error::other("it asks for the password in the clear, which needs TLS")),
                5 => {
                    let hash = md5_hash(user.as_bytes(), password, request.array()?);
                    self.send(b"p", &[hash.as_bytes(), b"\0"])?;
                }
                10 => {
                    let length = (scram.message().len() as u32).to_be_bytes();
                    self.send(b"p", &[SCRAM_SHA_256.as_bytes(), b"\0", &length, scram.message()])?;
                }
                11 => {
                    scram.update(request.0)?;
                    self.send(b"p", &[scram.message()])?;
                }
                12 => scram.finish(request.0)?,
                _ => return Err(io::Error::other("it asks for a way of logging in other than a password")),
            }
        }
    }

    fn send(&mut self, tag: &[u8], parts: &[&[u8]]) -> io::Result<()> {
        let length = 4 + parts.iter().map(|part| part.len() as u32).sum::<u32>();
        self.stream.send(&[&[tag, &length.to_be_bytes()], parts].concat())
    }

    /// Returns the tag of the next message.
    fn receive(&mut self) -> io::Result<u8> {
        let [tag, length @ ..] = self.stream.array::<5>()?;
        let length = u32::from_be_bytes(length).checked_sub(4).filter(|length| *length < LARGEST_MESSAGE);
        self.message.clear();
        self.stream.append(length.ok_or_else(garbled)? as usize, &mut self.message)?;
        match tag {
            b'E' => {
                let text = self.message.split(|byte| *byte == 0).find_map(|field| field.strip_prefix(b"M"));
                Err(refusal(text.unwrap_or_default()))
            }
            b'N' => self.receive(),
            _ => Ok(tag),
        }
    }
}

impl Wire for Postgres {
    fn run(&mut self, statements: &str, results: &mut Vec<Vec<Row>>) -> io::Result<()> {
        self.send(b"Q", &[statements.as_bytes(), b"\0"])?;
        let (mut types, mut rows) = (Vec::new(), Vec::new());
        loop {
            match self.receive()? {
                b'T' => types = column_types(Fields(&self.message))?,
                b'D' => rows.push(row(Fields(&self.message), &types)?),
                b'C' => results.push(std::mem::take(&mut rows)),
                b'Z' => return Ok(()),
                _ => {}
            }
        }
    }
}

fn column_types(mut description: Fields) -> io::Result<Vec<u32>> {
    let count = u16::from_be_bytes(description.array()?);
    let column = |_| {
        description.text();
        let [_, _, _, _, _, _, a, b, c, d, ..] = description.array::<18>()?;
        Ok(u32::from_be_bytes([a, b, c, d]))
    };
    (0..count).map(column).collect()
}

fn row(mut values: Fields, types: &[u32]) -> io::Result<Row> {
    values.bytes(2)?;
    let cell = |kind: &u32| {
        let Ok(length) = usize::try_from(i32::from_be_bytes(values.array()?)) else { return Ok(Cell::Null) };
        let text = values.bytes(length)?;
        match *kind {
            BYTEA => Ok(const_hex::decode(text.get(2..).unwrap_or_default()).map_err(|_| garbled())?.into()),
            kind if INTEGERS.contains(&kind) => integer(text),
            _ => Ok(text.to_vec().into()),
        }
    };
    types.iter().map(cell).collect()
}

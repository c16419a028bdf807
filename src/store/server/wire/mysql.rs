//! The client protocol 4.1 of MySQL and MariaDB, with text queries only.

use super::stream::Stream;
use super::{Fields, Wire, garbled, integer, refusal};
use crate::store::server::address::Address;
use crate::store::{Cell, Row};
use ring::digest::{Algorithm, SHA1_FOR_LEGACY_USE_ONLY, SHA256, digest};
use std::io;

const LONG_PASSWORD: u32 = 1;
const CONNECT_WITH_DB: u32 = 1 << 3;
const PROTOCOL_41: u32 = 1 << 9;
const SSL: u32 = 1 << 11;
const TRANSACTIONS: u32 = 1 << 13;
const SECURE_CONNECTION: u32 = 1 << 15;
const MULTI_STATEMENTS: u32 = 1 << 16;
const MULTI_RESULTS: u32 = 1 << 17;
const PLUGIN_AUTH: u32 = 1 << 19;
const CAPABILITIES: u32 = LONG_PASSWORD
    | CONNECT_WITH_DB
    | PROTOCOL_41
    | TRANSACTIONS
    | SECURE_CONNECTION
    | MULTI_STATEMENTS
    | MULTI_RESULTS
    | PLUGIN_AUTH;

const UTF8MB4: u8 = 45;
const QUERY: u8 = 3;
const MORE_RESULTS: u16 = 8;
/// The column types TINY, SHORT, LONG and LONGLONG.
const INTEGERS: [u8; 4] = [1, 2, 3, 8];
/// A packet of this length goes on in the next.
const FULL_PACKET: usize = 0xff_ffff;

const NATIVE_PASSWORD: &[u8] = b"mysql_native_password";
const CACHING_SHA2: &[u8] = b"caching_sha2_password";

pub struct Mysql {
    stream: Stream,
    packet: Vec<u8>,
    sequence: u8,
}

impl Mysql {
    pub fn connect(address: &Address) -> io::Result<Self> {
        let mut mysql = Self { stream: Stream::connect(address)?, packet: Vec::new(), sequence: 0 };
        let mut greeting = mysql.receive()?;
        if greeting.array()? != [10] {
            return Err(garbled());
        }
        greeting.text();
        greeting.bytes(4)?;
        let mut nonce = greeting.bytes(8)?.to_vec();
        let [_, low, high, ..] = greeting.array::<19>()?;
        nonce.extend(greeting.text());
        // A server that wants another plugin for this user says so.
        let plugin = if greeting.text() == CACHING_SHA2 { CACHING_SHA2 } else { NATIVE_PASSWORD };

        let wants_tls = mysql.stream.wants_tls(address);
        let tls = if wants_tls { u32::from(u16::from_le_bytes([low, high])) & SSL } else { 0 };
        let head =
            [&(CAPABILITIES | tls).to_le_bytes()[..], &(1u32 << 30).to_le_bytes(), &[UTF8MB4], &[0; 23]].concat();
        if tls != 0 {
            mysql.send(&[&head])?;
        }
        if wants_tls {
            mysql.stream = mysql.stream.secure(address, tls != 0)?;
        }
        let proof = mysql.proof(plugin, &address.password, &nonce)?;
        let (user, database) = (address.user.as_bytes(), address.database.as_bytes());
        mysql.send(&[&head, user, b"\0", &[proof.len() as u8], &proof, database, b"\0", plugin, b"\0"])?;
        mysql.log_in(&address.password).map(|()| mysql)
    }

    fn log_in(&mut self, password: &[u8]) -> io::Result<()> {
        loop {
            let answer = match self.receive()?.0.to_vec().as_slice() {
                [0, ..] => return Ok(()),
                [0xfe, switch @ ..] => {
                    let mut switch = Fields(switch);
                    self.proof(switch.text(), password, switch.text())?
                }
                // Whether the server has this user's password in its cache.
                [1, 3] => continue,
                [1, 4] => self.in_the_clear(password)?,
                _ => return Err(garbled()),
            };
            self.send(&[&answer])?;
        }
    }

    fn proof(&self, plugin: &[u8], password: &[u8], nonce: &[u8]) -> io::Result<Vec<u8>> {
        let scramble = |algorithm: &'static Algorithm, is_nonce_first: bool| {
            let once = digest(algorithm, password);
            let twice = digest(algorithm, once.as_ref());
            let salted = if is_nonce_first { [nonce, twice.as_ref()] } else { [twice.as_ref(), nonce] };
            let mask = digest(algorithm, &salted.concat());
            once.as_ref().iter().zip(mask.as_ref()).map(|(byte, mask)| byte ^ mask).collect()
        };
        match plugin {
            NATIVE_PASSWORD | CACHING_SHA2 if password.is_empty() => Ok(Vec::new()),
            NATIVE_PASSWORD => Ok(scramble(&SHA1_FOR_LEGACY_USE_ONLY, true)),
            CACHING_SHA2 => Ok(scramble(&SHA256, false)),
            b"mysql_clear_password" | b"sha256_password" => self.in_the_clear(password),
            _ => Err(refusal(&[b"its user needs the unsupported plugin ", plugin].concat())),
        }
    }

    fn in_the_clear(&self, password: &[u8]) -> io::Result<Vec<u8>> {
        match self.stream.is_private {
            true => Ok([password, b"\0"].concat()),
            false => Err(io::Error::other("its user's way of logging in needs TLS or a socket")),
        }
    }

    /// The store keeps each message well below `FULL_PACKET`.
    fn send(&mut self, parts: &[&[u8]]) -> io::Result<()> {
        let mut header = parts.iter().map(|part| part.len() as u32).sum::<u32>().to_le_bytes();
        header[3] = self.sequence;
        self.sequence = self.sequence.wrapping_add(1);
        self.stream.send(&[&[&header[..]], parts].concat())
    }

    fn receive(&mut self) -> io::Result<Fields<'_>> {
        self.packet.clear();
        let mut length = FULL_PACKET;
        while length == FULL_PACKET {
            let [low, middle, high, sequence] = self.stream.array()?;
            (length, self.sequence) = (u32::from_le_bytes([low, middle, high, 0]) as usize, sequence.wrapping_add(1));
            self.stream.append(length, &mut self.packet)?;
        }
        match self.packet.as_slice() {
            [0xff, _, _, b'#', _, _, _, _, _, message @ ..] | [0xff, _, _, message @ ..] => Err(refusal(message)),
            packet => Ok(Fields(packet)),
        }
    }

    /// Returns the rows, and the server's status after them.
    fn result(&mut self) -> io::Result<(Vec<Row>, u16)> {
        let mut first = self.receive()?;
        let columns = number(&mut first)?;
        if columns == Some(0) {
            let _affected_rows_and_insert_id = (number(&mut first)?, number(&mut first)?);
            return Ok((Vec::new(), u16::from_le_bytes(first.array()?)));
        }
        let mut are_integers = Vec::new();
        for _ in 0..columns.ok_or_else(garbled)? {
            // The type is followed by flags, decimals and a filler.
            let [.., kind, _, _, _, _, _] = self.receive()?.0 else { return Err(garbled()) };
            are_integers.push(INTEGERS.contains(kind));
        }
        self.receive()?;
        let mut rows = Vec::new();
        loop {
            let mut values = self.receive()?;
            if let [0xfe, _, _, low, high] = *values.0 {
                return Ok((rows, u16::from_le_bytes([low, high])));
            }
            let cell = |is_integer: &bool| match number(&mut values)? {
                None => Ok(Cell::Null),
                Some(length) if *is_integer => integer(values.bytes(length)?),
                Some(length) => Ok(values.bytes(length)?.to_vec().into()),
            };
            rows.push(are_integers.iter().map(cell).collect::<io::Result<_>>()?);
        }
    }
}

impl Wire for Mysql {
    fn run(&mut self, statements: &str, results: &mut Vec<Vec<Row>>) -> io::Result<()> {
        self.sequence = 0;
        self.send(&[&[QUERY], statements.as_bytes()])?;
        loop {
            let (rows, status) = self.result()?;
            results.push(rows);
            if status & MORE_RESULTS == 0 {
                return Ok(());
            }
        }
    }
}

/// A length-encoded integer, or `None` for NULL.
fn number(fields: &mut Fields) -> io::Result<Option<usize>> {
    let width = match fields.array()? {
        [0xfb] => return Ok(None),
        [0xfc] => 2,
        [0xfd] => 3,
        [0xfe] => 8,
        [small] => return Ok(Some(small.into())),
    };
    Ok(Some(fields.bytes(width)?.iter().rev().fold(0, |number, byte| number << 8 | usize::from(*byte))))
}

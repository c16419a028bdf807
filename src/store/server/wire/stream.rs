//! A connection on which no wait is endless.

use super::tls;
use crate::store::server::address::{Address, Encryption, Kind};
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::os::unix::net::UnixStream;
use std::time::Duration;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
/// Longer than the server lets us wait for a lock, and shorter than a client waits for us.
const SILENCE: Duration = Duration::from_secs(7);

trait Transport: Read + Write {}

impl<T: Read + Write> Transport for T {}

pub struct Stream {
    transport: BufReader<Box<dyn Transport>>,
    /// Whether a password may be sent as it is.
    pub is_private: bool,
}

impl Stream {
    pub fn connect(address: &Address) -> io::Result<Self> {
        let Some(path) = &address.socket else { return Ok(Self::new(tcp(address)?, false)) };
        let is_folder = address.kind == Kind::Postgres && path.is_dir();
        let socket = UnixStream::connect(if is_folder {
            path.join(format!(".s.PGSQL.{}", address.port))
        } else {
            path.clone()
        })?;
        socket.set_read_timeout(Some(SILENCE))?;
        socket.set_write_timeout(Some(SILENCE))?;
        Ok(Self::new(socket, true))
    }

    fn new(transport: impl Transport + 'static, is_private: bool) -> Self {
        Self { transport: BufReader::with_capacity(64 << 10, Box::new(transport)), is_private }
    }

    pub fn wants_tls(&self, address: &Address) -> bool {
        !self.is_private && address.encryption > Encryption::Disable
    }

    /// Starts TLS if the server has agreed to it, and otherwise goes on only if the address allows that.
    pub fn secure(self, address: &Address, is_agreed: bool) -> io::Result<Self> {
        match is_agreed {
            // Whatever was read ahead is dropped, so that nothing from before the handshake passes for encrypted.
            true => Ok(Self::new(rustls::StreamOwned::new(tls::start(address)?, self.transport.into_inner()), true)),
            false if address.encryption == Encryption::Prefer => Ok(self),
            false => Err(io::Error::other("it does not offer TLS, which the URL asks for")),
        }
    }

    pub fn send(&mut self, parts: &[&[u8]]) -> io::Result<()> {
        let transport = self.transport.get_mut();
        transport.write_all(&parts.concat()).and_then(|()| transport.flush()).map_err(explain)
    }

    pub fn array<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.transport.read_exact(&mut bytes).map(|()| bytes).map_err(explain)
    }

    pub fn append(&mut self, count: usize, buffer: &mut Vec<u8>) -> io::Result<()> {
        let start = buffer.len();
        buffer.resize(start + count, 0);
        self.transport.read_exact(&mut buffer[start..]).map_err(explain)
    }
}

fn tcp(address: &Address) -> io::Result<TcpStream> {
    let mut failure = ErrorKind::NotFound.into();
    for candidate in (address.host.as_str(), address.port).to_socket_addrs()? {
        match TcpStream::connect_timeout(&candidate, CONNECT_TIMEOUT) {
            Ok(socket) => {
                socket.set_nodelay(true)?;
                socket.set_read_timeout(Some(SILENCE))?;
                socket.set_write_timeout(Some(SILENCE))?;
                return Ok(socket);
            }
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

fn explain(error: io::Error) -> io::Error {
    match error.kind() {
        ErrorKind::WouldBlock => io::Error::new(ErrorKind::TimedOut, format!("no answer in {SILENCE:?}")),
        ErrorKind::UnexpectedEof => io::Error::new(ErrorKind::UnexpectedEof, "it closed the connection"),
        _ => error,
    }
}

//! The calling end of a connection.

use super::frame;
use crate::sys::{folder::Folder, socket};
use serde::{Serialize, de::DeserializeOwned};
use std::io::{self, ErrorKind};
use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

pub const SOCKET: &str = "socket";
/// How long a call goes on without progress.
pub const PATIENCE: Duration = Duration::from_secs(10);
const SMALL: usize = 4 << 10;
/// Waking a sleeping core adds a sixth to a flushed call on a quick disk, so a reply is watched for this long first.
const WATCH: Duration = Duration::from_micros(250);

pub struct Connection {
    socket: OwnedFd,
    outgoing: Vec<u8>,
    incoming: Vec<u8>,
    /// How many more replies to sleep for at once, since the last that was watched for came late.
    sleeps: u8,
}

impl Connection {
    pub fn open(folder: &Folder) -> io::Result<Self> {
        let socket = socket::connect(&folder.file(SOCKET))?;
        if socket::peer_uid(&socket)? != folder.address.uid {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "its socket is served by another user"));
        }
        Ok(Self { socket, outgoing: Vec::new(), incoming: Vec::new(), sleeps: 0 })
    }

    /// Each byte that the other end takes is progress, and moves the deadline.
    pub fn send(&mut self, message: &impl Serialize, mut deadline: Instant) -> io::Result<()> {
        frame::write(&mut self.outgoing, message);
        let mut sent = socket::send(&self.socket, &self.outgoing, deadline)?;
        while sent < self.outgoing.len() {
            deadline = Instant::now() + PATIENCE;
            sent += socket::send(&self.socket, &self.outgoing[sent..], deadline)?;
        }
        self.outgoing.clear();
        self.outgoing.shrink_to(SMALL);
        Ok(())
    }

    pub fn receive<T: DeserializeOwned>(&mut self, deadline: Instant) -> io::Result<T> {
        self.sleeps = match self.sleeps {
            0 if !self.incoming.is_empty() || socket::watch(&self.socket, WATCH) => 0,
            0 => 32,
            sleeps => sleeps - 1,
        };
        loop {
            let size = frame::size(&self.incoming)?;
            if let Some(size) = size.filter(|size| *size <= self.incoming.len()) {
                let message = frame::read(&self.incoming[..size]);
                self.incoming.drain(..size);
                self.incoming.shrink_to(SMALL);
                return message;
            }
            self.incoming.reserve(size.unwrap_or(SMALL) - self.incoming.len());
            if socket::receive(&self.socket, &mut self.incoming, deadline)? == 0 {
                return Err(ErrorKind::UnexpectedEof.into());
            }
        }
    }
}

/// Whether `error` only says that the runtime is not there, or has just gone.
pub fn is_absence(error: &io::Error) -> bool {
    use ErrorKind::*;
    matches!(error.kind(), NotFound | ConnectionRefused | WouldBlock | ConnectionReset | BrokenPipe | UnexpectedEof)
}

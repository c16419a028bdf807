//! Unix sockets that never block past a deadline or raise SIGPIPE, since the process may be PHP's.

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;
use rustix::net::{self, AddressFamily, SendFlags, SocketAddrUnix, SocketFlags, SocketType};
use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::path::Path;
use std::time::{Duration, Instant};

pub fn connect(path: &Path) -> io::Result<OwnedFd> {
    let flags = SocketFlags::NONBLOCK | SocketFlags::CLOEXEC;
    let socket = net::socket_with(AddressFamily::UNIX, SocketType::STREAM, flags, None)?;
    net::connect(&socket, &SocketAddrUnix::new(path)?)?;
    Ok(socket)
}

pub fn peer_uid(socket: impl AsFd) -> io::Result<u32> {
    // Not rustix's: it takes the pid to be nonzero, which it is not for a peer in another container.
    let mut peer = libc::ucred { pid: 0, uid: u32::MAX, gid: u32::MAX };
    let mut size = size_of_val(&peer) as libc::socklen_t;
    let descriptor = socket.as_fd().as_raw_fd();
    // SAFETY: `peer` has room for `size` bytes.
    match unsafe {
        libc::getsockopt(descriptor, libc::SOL_SOCKET, libc::SO_PEERCRED, (&raw mut peer).cast(), &mut size)
    } {
        0 => Ok(peer.uid),
        _ => Err(io::Error::last_os_error()),
    }
}

/// Sends some of `bytes`, and returns how many.
pub fn send(socket: impl AsFd, bytes: &[u8], deadline: Instant) -> io::Result<usize> {
    loop {
        match net::send(&socket, bytes, SendFlags::NOSIGNAL) {
            Err(Errno::AGAIN | Errno::INTR) => wait(&socket, PollFlags::OUT, deadline)?,
            sent => return Ok(sent?),
        }
    }
}

/// Appends what arrives next to `buffer`, within its capacity. Returns 0 at the end. Also reads pipes.
pub fn receive(source: impl AsFd, buffer: &mut Vec<u8>, deadline: Instant) -> io::Result<usize> {
    loop {
        wait(&source, PollFlags::IN, deadline)?;
        match receive_ready(&source, buffer) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            received => return received,
        }
    }
}

/// The same for what has arrived already.
pub fn receive_ready(source: impl AsFd, buffer: &mut Vec<u8>) -> io::Result<usize> {
    Ok(rustix::io::retry_on_intr(|| rustix::io::read(&source, rustix::buffer::spare_capacity(buffer)))?)
}

/// Whether something arrives within `patience`. It does not sleep, but gives way to any process that can run.
pub fn watch(source: impl AsFd, patience: Duration) -> bool {
    let began = Instant::now();
    while began.elapsed() < patience {
        if wait(&source, PollFlags::IN, began).is_ok() {
            return began.elapsed() < patience;
        }
        std::thread::yield_now();
    }
    false
}

fn wait(source: &impl AsFd, events: PollFlags, deadline: Instant) -> io::Result<()> {
    loop {
        // Counted afresh, since each of PHP's signals ends the wait.
        let left = Timespec::try_from(deadline.saturating_duration_since(Instant::now())).map_err(io::Error::other)?;
        match rustix::event::poll(&mut [PollFd::new(source, events)], Some(&left)) {
            Ok(0) => return Err(io::ErrorKind::TimedOut.into()),
            Err(Errno::INTR) => {}
            other => return Ok(other.map(drop)?),
        }
    }
}

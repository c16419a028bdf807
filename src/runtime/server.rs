//! The socket and its connections. Each has one call under way at most, which is the back-pressure.

use crate::engine::Call;
use crate::protocol::connection::SOCKET;
use crate::protocol::{Greeting, Hello, Launcher, Reply, Version, frame};
use crate::sys::clock::{self, Alarm};
use crate::sys::folder::Folder;
use crate::sys::user::{self, ROOT};
use crate::sys::{socket, watch::Watch};
use crate::timer::{Span, Time};
use foldhash::{HashMap, HashMapExt};
use mio::net::{UnixListener, UnixStream};
use mio::unix::SourceFd;
use mio::{Events, Interest, Poll, Token, Waker};
use serde::Serialize;
use std::io::{self, ErrorKind, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::sync::Arc;
use std::time::{Duration, Instant};

const LISTENER: Token = Token(0);
const ALARM: Token = Token(1);
const WAKER: Token = Token(2);
const WATCH: Token = Token(3);
const FIRST_TICKET: u64 = 4;
const BUFFER: usize = 1 << 10;
/// Well within a client's patience.
const REASSURE_EVERY: Duration = Duration::from_secs(2);
const ACCEPT_AGAIN: Duration = Duration::from_millis(20);
/// The alarm stays set, so that it reports clock steps. The year 2200 is within the kernel's range.
const LATEST_ALARM: Time = 7_258_118_400 * crate::timer::SECOND;

#[derive(Default)]
pub struct Arrivals {
    pub hellos: Vec<(u64, Hello)>,
    /// Clients of a higher version, whose runtime should take over.
    pub successors: Vec<(u64, Launcher)>,
    pub calls: Vec<Call>,
    pub folder_changed: bool,
}

struct Peer {
    stream: Arc<UnixStream>,
    /// Known from its hello.
    client: Option<u64>,
    incoming: Vec<u8>,
    outgoing: Vec<u8>,
    is_waiting: bool,
    is_backed_up: bool,
}

/// A way to send one short reply from another thread. The socket's buffer is empty, so it fits.
pub struct Outlet(Arc<UnixStream>);

impl Outlet {
    pub fn send(self, reply: &Reply) {
        let mut bytes = Vec::with_capacity(16);
        frame::write(&mut bytes, reply);
        // A client that has gone is noticed by the server.
        let _ = (&*self.0).write_all(&bytes);
    }
}

pub struct Server {
    poll: Poll,
    events: Events,
    alarm: Alarm,
    alarm_at: Option<Time>,
    watch: Option<Watch>,
    listener: Option<UnixListener>,
    /// Accepting failed, as it does when descriptors run out.
    must_accept: bool,
    peers: HashMap<u64, Peer>,
    next_ticket: u64,
    waiting: usize,
    reassured: Instant,
}

impl Server {
    pub fn new(folder: &Folder) -> io::Result<(Self, Waker)> {
        let (poll, alarm) = (Poll::new()?, Alarm::new()?);
        let watch = Watch::new(folder).inspect_err(|error| tracing::warn!("Cannot watch the folder: {error}")).ok();
        for (source, token) in [(Some(alarm.as_fd()), ALARM), (watch.as_ref().map(Watch::as_fd), WATCH)] {
            if let Some(source) = source {
                poll.registry().register(&mut SourceFd(&source.as_raw_fd()), token, Interest::READABLE)?;
            }
        }
        let waker = Waker::new(poll.registry(), WAKER)?;
        let server = Self {
            poll,
            events: Events::with_capacity(256),
            alarm,
            alarm_at: None,
            watch,
            listener: None,
            must_accept: false,
            peers: HashMap::new(),
            next_ticket: FIRST_TICKET,
            waiting: 0,
            reassured: Instant::now(),
        };
        Ok((server, waker))
    }

    /// The caller must hold the folder's lock.
    pub fn listen(&mut self, folder: &Folder) -> io::Result<()> {
        self.stop_listening(folder);
        let mut listener = UnixListener::bind(folder.file(SOCKET))?;
        self.poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
        self.listener = Some(listener);
        Ok(())
    }

    pub fn stop_listening(&mut self, folder: &Folder) {
        let _ = std::fs::remove_file(folder.file(SOCKET));
        self.listener = None;
    }

    pub fn is_watching(&self) -> bool {
        self.watch.is_some()
    }

    /// Whether every client that ever connected has gone.
    pub fn is_deserted(&self) -> bool {
        self.peers.is_empty() && self.next_ticket > FIRST_TICKET
    }

    pub fn has_waiting(&self) -> bool {
        self.waiting > 0
    }

    pub fn hang_up(&mut self) {
        self.peers.clear();
        self.waiting = 0;
    }

    /// Returns when something happens, at the wall-clock time `alarm`, or after `timeout`.
    pub fn wait(&mut self, alarm: Option<Time>, timeout: Option<Duration>) -> io::Result<Arrivals> {
        let mut arrivals = Arrivals::default();
        self.listen_for(&mut arrivals, alarm, timeout).map(|()| arrivals)
    }

    /// Adds to `arrivals` until they hold so many `calls`, or it is `end`.
    pub fn gather(&mut self, arrivals: &mut Arrivals, calls: usize, end: Instant) -> io::Result<()> {
        let alarm = clock::now() + end.saturating_duration_since(Instant::now()).as_micros() as Span;
        while arrivals.calls.len() < calls && Instant::now() < end {
            // The alarm is precise, and the timeout is safe from a step of the clock.
            self.listen_for(arrivals, Some(alarm + 1), Some(Duration::from_millis(1)))?;
        }
        Ok(())
    }

    fn listen_for(
        &mut self,
        arrivals: &mut Arrivals,
        alarm: Option<Time>,
        timeout: Option<Duration>,
    ) -> io::Result<()> {
        let alarm = alarm.unwrap_or(LATEST_ALARM).min(LATEST_ALARM);
        if self.alarm_at != Some(alarm) && timeout != Some(Duration::ZERO) {
            self.alarm.set(alarm)?;
            self.alarm_at = Some(alarm);
        }
        let timeouts =
            [timeout, self.has_waiting().then_some(REASSURE_EVERY), self.must_accept.then_some(ACCEPT_AGAIN)];
        match self.poll.poll(&mut self.events, timeouts.into_iter().flatten().min()) {
            Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
            _ => {}
        }
        self.reassure();

        let mut broken = Vec::new();
        for event in &self.events {
            match event.token() {
                LISTENER => self.must_accept = true,
                ALARM => self.alarm_at = None,
                WAKER => {}
                WATCH => arrivals.folder_changed = self.watch.as_ref().map(Watch::clear).is_some(),
                Token(ticket) => {
                    let ticket = ticket as u64;
                    let Some(peer) = self.peers.get_mut(&ticket) else { continue };
                    let was_waiting = peer.is_waiting;
                    let result = peer.flush().and_then(|()| peer.read(ticket, arrivals));
                    self.waiting += usize::from(peer.is_waiting && !was_waiting);
                    broken.extend((result.is_err() || event.is_read_closed()).then_some(ticket));
                }
            }
        }
        broken.into_iter().for_each(|ticket| self.drop_peer(ticket));
        if self.must_accept {
            self.must_accept = self.accept().is_err_and(|error| error.kind() != ErrorKind::WouldBlock);
        }
        Ok(())
    }

    fn accept(&mut self) -> io::Result<()> {
        while let Some(listener) = &self.listener {
            let (mut stream, _) = listener.accept()?;
            if socket::peer_uid(&stream).is_ok_and(|uid| uid == ROOT || uid == user::own_uid()) {
                self.poll.registry().register(&mut stream, Token(self.next_ticket as usize), Interest::READABLE)?;
                let (stream, incoming, outgoing) = (Arc::new(stream), Vec::new(), Vec::new());
                let peer = Peer { stream, client: None, incoming, outgoing, is_waiting: false, is_backed_up: false };
                self.peers.insert(self.next_ticket, peer);
                self.next_ticket += 1;
            }
        }
        Ok(())
    }

    pub fn greet(&mut self, ticket: u64, greeting: &Greeting) {
        self.send(ticket, greeting, true);
    }

    pub fn reply(&mut self, ticket: u64, reply: &Reply) {
        self.send(ticket, reply, true);
    }

    /// Leaves the reply to whoever holds the result.
    pub fn outlet(&mut self, ticket: u64) -> Option<Outlet> {
        let peer = self.peers.get_mut(&ticket)?;
        self.waiting -= usize::from(std::mem::take(&mut peer.is_waiting));
        Some(Outlet(peer.stream.clone()))
    }

    /// Tells the clients that wait for something long that it is going on.
    fn reassure(&mut self) {
        if !self.has_waiting() || self.reassured.elapsed() >= REASSURE_EVERY {
            self.reassured = Instant::now();
            if self.has_waiting() {
                let waiting = self.peers.iter().filter(|(_, peer)| peer.is_waiting && !peer.is_backed_up);
                for ticket in waiting.map(|(ticket, _)| *ticket).collect::<Vec<_>>() {
                    self.send(ticket, &Reply::Working, false);
                }
            }
        }
    }

    fn send(&mut self, ticket: u64, message: &impl Serialize, is_answer: bool) {
        let Some(peer) = self.peers.get_mut(&ticket) else { return };
        self.waiting -= usize::from(is_answer && std::mem::take(&mut peer.is_waiting));
        frame::write(&mut peer.outgoing, message);
        let sent = peer.flush().and_then(|()| {
            // Asking to hear of room to write would otherwise wake us each time that the client reads.
            if peer.is_backed_up == peer.outgoing.is_empty() {
                peer.is_backed_up = !peer.is_backed_up;
                let interest =
                    if peer.is_backed_up { Interest::READABLE | Interest::WRITABLE } else { Interest::READABLE };
                self.poll.registry().reregister(
                    &mut SourceFd(&peer.stream.as_raw_fd()),
                    Token(ticket as usize),
                    interest,
                )?;
            }
            Ok(())
        });
        if sent.is_err() {
            self.drop_peer(ticket);
        }
    }

    fn drop_peer(&mut self, ticket: u64) {
        self.waiting -= usize::from(self.peers.remove(&ticket).is_some_and(|peer| peer.is_waiting));
    }
}

impl Peer {
    fn read(&mut self, ticket: u64, arrivals: &mut Arrivals) -> io::Result<()> {
        loop {
            // With a byte to spare, a read that does not fill the buffer shows that nothing more has arrived.
            let expected = frame::size(&self.incoming)?.map_or(BUFFER, |size| size + 1);
            self.incoming.reserve(expected.saturating_sub(self.incoming.len()));
            match socket::receive_ready(&self.stream, &mut self.incoming) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                other => other?,
            };
            match frame::size(&self.incoming)?.filter(|size| *size <= self.incoming.len()) {
                Some(size) if size == self.incoming.len() && !self.is_waiting => {
                    return self.take_frame(ticket, arrivals);
                }
                Some(_) => return Err(io::Error::other("a second call came before the reply to the first")),
                None => {}
            }
        }
    }

    fn take_frame(&mut self, ticket: u64, arrivals: &mut Arrivals) -> io::Result<()> {
        match self.client {
            Some(client) => arrivals.calls.push(Call { ticket, client, request: frame::read(&self.incoming)? }),
            None => match frame::read::<(Version, Option<Launcher>)>(&self.incoming)? {
                (version, Some(successor)) if version > Version::current() => {
                    arrivals.successors.push((ticket, successor))
                }
                _ => {
                    let hello: Hello = frame::read(&self.incoming)?;
                    self.client = Some(hello.client);
                    arrivals.hellos.push((ticket, hello));
                }
            },
        }
        self.is_waiting = true;
        self.incoming.clear();
        self.incoming.shrink_to(BUFFER);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        while !self.outgoing.is_empty() {
            match (&*self.stream).write(&self.outgoing) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
                written => drop(self.outgoing.drain(..written?)),
            }
        }
        self.outgoing.shrink_to(BUFFER);
        Ok(())
    }
}

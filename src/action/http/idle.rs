//! Connections that are kept for the next request.

use super::connection::Connection;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::{Duration, Instant};

/// Shorter than servers keep an idle connection, so that we close it first.
const LIFE: Duration = Duration::from_secs(1);
/// Requests to many hosts must not use up the descriptors.
const MOST: usize = 128;

/// Where a connection leads.
#[derive(PartialEq)]
pub struct Route {
    /// Scheme, host and port.
    pub origin: String,
    /// A webhook must never get a connection that the guard has not seen.
    pub guarded: bool,
}

#[derive(Default)]
pub struct Idle {
    /// With when each expires, soonest first.
    connections: RefCell<VecDeque<(Instant, Route, Connection)>>,
    is_swept: Cell<bool>,
}

impl Idle {
    pub fn take(&self, route: &Route) -> Option<Connection> {
        let mut connections = self.connections.borrow_mut();
        loop {
            let newest = connections.iter().rposition(|(_, kept, _)| kept == route)?;
            let (_, _, mut connection) = connections.remove(newest)?;
            if connection.is_ready() {
                return Some(connection);
            }
        }
    }

    pub fn keep(self: &Rc<Self>, route: Route, mut connection: Connection) {
        if !connection.is_ready() {
            return;
        }
        let mut connections = self.connections.borrow_mut();
        if connections.len() == MOST {
            connections.pop_front();
        }
        connections.push_back((Instant::now() + LIFE, route, connection));
        if !self.is_swept.replace(true) {
            tokio::task::spawn_local(Rc::clone(self).sweep());
        }
    }

    async fn sweep(self: Rc<Self>) {
        while let Some(next) = self.close_expired() {
            tokio::time::sleep_until(next.into()).await;
        }
        self.is_swept.set(false);
    }

    /// Returns when the next one expires.
    fn close_expired(&self) -> Option<Instant> {
        let (mut connections, now) = (self.connections.borrow_mut(), Instant::now());
        connections.retain(|(expiry, ..)| *expiry > now);
        connections.front().map(|(expiry, ..)| *expiry)
    }
}

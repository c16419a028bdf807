//! Sends the replies that must wait for the disk, on a thread of its own, so that timers fire meanwhile.

use super::server::Outlet;
use crate::protocol::Reply;
use crate::store::Flush;
use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

pub type Replies = Vec<(Outlet, Reply)>;

pub struct Flusher {
    queue: Sender<(Flush, Replies)>,
    thread: JoinHandle<()>,
}

impl Flusher {
    pub fn new() -> io::Result<Self> {
        // Each client has one call under way at most, which bounds this queue.
        let (queue, queued) = mpsc::channel();
        let work = move || queued.into_iter().for_each(|(flush, replies)| reply_after(flush, replies));
        Ok(Self { queue, thread: std::thread::Builder::new().name("flusher".into()).spawn(work)? })
    }

    pub fn add(&self, flush: Flush, replies: Replies) {
        self.queue.send((flush, replies)).expect("the flusher lasts as long as its queue");
    }

    /// Waits until every reply has gone out.
    pub fn close(self) {
        drop(self.queue);
        let _ = self.thread.join();
    }
}

/// One flush covers all that was committed before it began, so those queued behind it often find nothing left to do.
pub fn reply_after(flush: Flush, replies: Replies) {
    let failure = flush.wait().err().map(|error| Reply::Unsure(error.to_string()));
    replies.into_iter().for_each(|(outlet, reply)| outlet.send(failure.as_ref().unwrap_or(&reply)));
}

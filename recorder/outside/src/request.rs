//! What an application has asked of the outside world, as its driver sees it.

use std::sync::Arc;

/// Stands for one call or stream. Later ones have greater tickets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ticket(pub(crate) u64);

/// What kind of thing is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// One answer.
    Call,
    /// Any number of items.
    Stream,
    /// A small thing, which the application has had already.
    Reading,
}

/// A call, a stream or a reading, which a watched [`Outside`](crate::Outside) has held back.
pub struct Request {
    /// Its answer or items are delivered under this.
    pub ticket: Ticket,
    /// What is asked for.
    pub kind: Kind,
    /// The name that the application gave.
    pub name: Arc<str>,
    /// The lowest, from 1, that no other open one of its kind and name has.
    pub number: u32,
    /// The question, or the value that was read.
    pub value: serde_json::Result<String>,
    /// Whether its work only changes the person's desktop, which no replay does, live or not.
    pub is_local: bool,
    /// What would reach the real world.
    pub work: Work,
}

/// The real work of a request. Dropped, it is never done.
#[derive(Default)]
pub struct Work(Option<Box<dyn FnOnce()>>);

impl Work {
    pub(crate) fn new(start: impl FnOnce() + 'static) -> Self {
        Self(Some(Box::new(start)))
    }

    /// Starts it. What may block does so on a thread of its own.
    pub fn start(self) {
        if let Some(start) = self.0 {
            start();
        }
    }
}

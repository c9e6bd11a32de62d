//! The application's end of an open call or stream, and what comes down it.

use std::any::Any;
use std::panic;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, OnceLock};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::bell::Bell;
use crate::json;
use crate::request::{Kind, Ticket};
use crate::sender::{Parcel, Sender};

/// A producer that is further ahead of the application waits, so that memory stays bounded.
const BACKLOG: usize = 1024;

type Encode = fn(&dyn Any) -> serde_json::Result<String>;
type Decode = fn(&str) -> serde_json::Result<Box<dyn Any>>;

/// An open call or stream. It remembers the type of its values, which a driver does not know.
pub(crate) struct Line {
    pub(crate) kind: Kind,
    pub(crate) name: Arc<str>,
    pub(crate) number: u32,
    pub(crate) decode: Decode,
    encode: Encode,
    /// `None` until the real work starts, which in a replay it never does.
    connection: Option<Connection>,
}

struct Connection {
    parcels: Receiver<Parcel>,
    closed: Arc<OnceLock<()>>,
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.closed.get_or_init(|| ());
    }
}

/// An answer or an item from the real world, which the application has not seen yet.
pub struct Arrival {
    /// The call or stream that it is for.
    pub ticket: Ticket,
    /// Which of the two that is.
    pub kind: Kind,
    /// Its name.
    pub name: Arc<str>,
    /// The number of its request.
    pub number: u32,
    pub(crate) value: Box<dyn Any>,
    encode: Encode,
}

/// An answer or an item for the application to handle.
pub struct Delivery {
    /// The call or stream that it is for.
    pub ticket: Ticket,
    /// It has the type that the call or stream was made with.
    pub value: Box<dyn Any>,
}

impl Arrival {
    /// The value as JSON.
    pub fn to_json(&self) -> serde_json::Result<String> {
        (self.encode)(&*self.value)
    }
}

impl Line {
    pub(crate) fn new<T>(kind: Kind, name: Arc<str>, number: u32) -> Self
    where
        T: Serialize + DeserializeOwned + 'static,
    {
        Self {
            kind,
            name,
            number,
            decode: |json| Ok(Box::new(serde_json::from_str::<T>(json)?)),
            encode: |value| json::to_string(&value.downcast_ref::<T>()),
            connection: None,
        }
    }

    /// The other end, for the real work.
    pub(crate) fn connect<T: Send + 'static>(&mut self, bell: Bell) -> Sender<T> {
        let backlog = if self.kind == Kind::Call { 1 } else { BACKLOG };
        let (sender, parcels) = mpsc::sync_channel(backlog);
        let closed = Arc::new(OnceLock::new());
        self.connection = Some(Connection {
            parcels,
            closed: closed.clone(),
        });
        Sender::new(sender, closed, bell)
    }

    /// The next value, if it is there. A panic of the work goes on here, as the application's.
    pub(crate) fn try_receive(&self, ticket: Ticket) -> Option<Arrival> {
        let parcel = self.connection.as_ref()?.parcels.try_recv().ok()?;
        let value = match parcel {
            Ok(value) => value,
            Err(kept) => panic::resume_unwind(kept.take()?),
        };
        Some(Arrival {
            ticket,
            kind: self.kind,
            name: self.name.clone(),
            number: self.number,
            value,
            encode: self.encode,
        })
    }
}

/// A sender that nobody hears, for a call that was cancelled in the handler that made it.
pub(crate) fn unheard<T: Send + 'static>() -> Sender<T> {
    let (sender, _) = mpsc::sync_channel(0);
    Sender::new(sender, Arc::new(OnceLock::from(())), Bell::default())
}

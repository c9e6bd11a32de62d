//! The threads of a server's connections. Only they wait for the network.

use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Weak;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::tux::channel::{ChannelError, Outgoing};
use crate::tux::handshake::{self, Connection};
use crate::tux::messages::{Hello, News, Order, Terms};
use crate::tux::token::Token;
use crate::tux::user_test::Parcel;

const ACCEPT_PERIOD: Duration = Duration::from_millis(5);
const CHUNK_LENGTH: usize = 256 << 10;

/// What the threads tell the server. The numbers are those of connections.
pub(super) enum Input {
    Opened(Link, Hello),
    News(u64, Box<News>),
    Closed(u64, ChannelError),
    /// With the peer's address.
    Refused(String, ChannelError),
}

/// What is to be written to a client.
pub(super) enum Delivery {
    Order(Order),
    Files(Parcel),
}

/// The server's hold on a connection, which is closed when this is dropped.
pub(super) struct Link {
    pub(super) number: u64,
    outbox: Sender<Delivery>,
    socket: TcpStream,
}

impl Link {
    /// Never waits. A connection that has gone is noticed by its reader.
    pub(super) fn send(&self, delivery: Delivery) {
        let _ = self.outbox.send(delivery);
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

/// What every connection needs. The thread that accepts them ends when this is dropped.
pub(super) struct AcceptContext {
    pub(super) token: Token,
    pub(super) terms: Terms,
    pub(super) inbox: SyncSender<Input>,
}

/// It has a thread of its own, as a client that is not greeted at once takes us for a listener.
pub(super) fn accept_all(socket: &TcpListener, context: &Weak<AcceptContext>) {
    let mut number = 0;
    while let Some(context) = context.upgrade() {
        while let Ok((stream, peer)) = socket.accept() {
            number += 1;
            let token = context.token.clone();
            let terms = context.terms;
            let inbox = context.inbox.clone();
            // If there is no thread to be had, the connection closes.
            let _ = thread::Builder::new().spawn(move || {
                let served = serve(number, stream, &token, terms, &inbox);
                // `tux` makes a first connection only to learn what we are.
                if let Err(error) = served
                    && !matches!(error, ChannelError::Closed)
                {
                    let _ = inbox.send(Input::Refused(peer.ip().to_string(), error));
                }
            });
        }
        drop(context);
        thread::sleep(ACCEPT_PERIOD);
    }
}

/// An error if the connection did not become a client's.
fn serve(
    number: u64,
    socket: TcpStream,
    token: &Token,
    terms: Terms,
    inbox: &SyncSender<Input>,
) -> Result<(), ChannelError> {
    let Connection {
        mut incoming,
        outgoing,
        ..
    } = handshake::accept(socket.try_clone()?, token, terms)?;
    let hello = incoming.receive()?;
    let (outbox, deliveries) = mpsc::channel();
    thread::Builder::new().spawn(move || write_all(outgoing, &deliveries, terms))?;
    let link = Link {
        number,
        outbox,
        socket,
    };

    let mut input = Input::Opened(link, hello);
    while inbox.send(input).is_ok() {
        input = match incoming.receive() {
            Ok(news) => Input::News(number, Box::new(news)),
            Err(error) => {
                let _ = inbox.send(Input::Closed(number, error));
                break;
            }
        };
    }
    Ok(())
}

fn write_all(
    mut outgoing: Outgoing,
    deliveries: &Receiver<Delivery>,
    terms: Terms,
) -> Result<(), ChannelError> {
    loop {
        match deliveries.recv_timeout(terms.beat_period()) {
            Ok(Delivery::Order(order)) => outgoing.send(&order)?,
            Ok(Delivery::Files(parcel)) => write_files(&mut outgoing, &parcel)?,
            Err(RecvTimeoutError::Timeout) => outgoing.send(&Order::Beat)?,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

fn write_files(outgoing: &mut Outgoing, parcel: &Parcel) -> Result<(), ChannelError> {
    for (name, bytes) in parcel.files.iter() {
        // An empty file has one chunk too.
        for start in (0..bytes.len().max(1)).step_by(CHUNK_LENGTH) {
            let end = bytes.len().min(start + CHUNK_LENGTH);
            outgoing.send(&Order::Chunk {
                file: name.clone(),
                data: BASE64_STANDARD.encode(&bytes[start..end]),
            })?;
        }
    }
    Ok(())
}

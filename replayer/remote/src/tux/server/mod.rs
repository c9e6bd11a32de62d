//! The server: it takes clients, passes commands on to them, and tells what happens.
//!
//! Its owner asks it for events, on one thread. The threads of `link` do the waiting, so no client
//! holds up the owner or another client. It keeps no results, and prints nothing.

mod client;
mod event;
mod link;
mod options;

use std::collections::VecDeque;
use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use self::client::KnownClient;
pub use self::client::OrderError;
pub use self::event::{Command, Event};
use self::link::{AcceptContext, Input, Link};
pub use self::options::ServerOptions;
use super::messages::{Hello, Terms};
use super::token::{Token, TokenError};

/// With so many messages unread, the clients wait, so that a flood fills no memory.
const QUEUE_LENGTH: usize = 256;
/// In characters.
const LONGEST_NAME: usize = 64;

/// Why a server cannot start.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum ServerError {
    #[error(transparent)]
    Token(#[from] TokenError),
    #[error("cannot listen on {0}: {1}; choose another port, where 0 is any that is free")]
    Bind(SocketAddr, io::Error),
}

/// Dropping it frees its port and closes every connection. The clients then try to come back.
pub struct Server {
    address: SocketAddr,
    terms: Terms,
    inbox: Receiver<Input>,
    clients: Vec<KnownClient>,
    /// Each with its client's name.
    events: VecDeque<(String, Event)>,
    acceptor: Option<(Arc<AcceptContext>, JoinHandle<()>)>,
}

impl Server {
    /// A client that says nothing for as long as `silence` has gone.
    pub fn start(
        options: &ServerOptions,
        port: u16,
        silence: Duration,
    ) -> Result<Self, ServerError> {
        let token = Token::from_environment()?;
        token.check_covers(options.host)?;
        let terms = Terms {
            silence,
            case_limit: options.case_timeout,
        };
        let (sender, inbox) = mpsc::sync_channel(QUEUE_LENGTH);
        let context = Arc::new(AcceptContext {
            token,
            terms,
            inbox: sender,
        });

        let wanted = SocketAddr::new(options.host, port);
        let listen = || {
            let socket = TcpListener::bind(wanted)?;
            socket.set_nonblocking(true)?;
            let address = socket.local_addr()?;
            let context = Arc::downgrade(&context);
            let thread =
                thread::Builder::new().spawn(move || link::accept_all(&socket, &context))?;
            Ok((address, thread))
        };
        let (address, thread) = listen().map_err(|error| ServerError::Bind(wanted, error))?;
        Ok(Self {
            address,
            terms,
            inbox,
            clients: Vec::new(),
            events: VecDeque::new(),
            acceptor: Some((context, thread)),
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Unless it is a stop, the client is then busy until it is ready or has left.
    pub fn order(&mut self, client: &str, command: Command) -> Result<(), OrderError> {
        let position = self.clients.iter().position(|it| it.name == client);
        let position = position.ok_or(OrderError::Offline)?;
        let event = self.clients[position].order(command)?;
        self.emit(position, event);
        Ok(())
    }

    /// The next event and its client's name. It may give `None` sooner than after `wait`.
    pub fn next_event(&mut self, wait: Duration) -> Option<(String, Event)> {
        if self.events.is_empty() {
            if let Ok(input) = self.inbox.recv_timeout(wait) {
                self.take(input);
            }
            for position in 0..self.clients.len() {
                if let Some(reason) = self.clients[position].overdue(self.terms) {
                    self.lose(position, reason);
                }
            }
        }
        self.events.pop_front()
    }

    /// Lets new clients have the names of those that have quit.
    pub fn forget_those_that_quit(&mut self) {
        self.clients.retain(|client| !client.has_quit);
    }

    /// Closes every connection, and gives the last events. What was running is an error.
    pub fn close(mut self, reason: &str) -> Vec<(String, Event)> {
        for position in 0..self.clients.len() {
            self.lose(position, reason);
        }
        self.events.drain(..).collect()
    }

    fn take(&mut self, input: Input) {
        match input {
            Input::Opened(link, hello) => self.welcome(link, hello),
            Input::News(number, news) => {
                if let Some(position) = self.position_of_link(number) {
                    let events = self.clients[position].hear(*news);
                    self.emit(position, events);
                }
            }
            Input::Closed(number, error) => {
                if let Some(position) = self.position_of_link(number) {
                    self.lose(position, &error.to_string());
                }
            }
            Input::Refused(peer, error) => {
                let event = Event::Refused(error.to_string());
                self.events.push_back((peer, event));
            }
        }
    }

    /// A process that comes back keeps its name. A new one takes that of a namesake which was lost.
    fn welcome(&mut self, link: Link, hello: Hello) {
        let is_same = |it: &KnownClient| it.session == hello.session;
        let is_lost = |it: &KnownClient| it.link.is_none() && !it.has_quit;
        let is_vacant = |it: &KnownClient| it.wanted_name == hello.name && is_lost(it);
        let same = self.clients.iter().position(is_same);
        let known = same.or_else(|| self.clients.iter().position(is_vacant));
        let position = known.unwrap_or_else(|| self.add_client(&hello.name));
        // It may have noticed before we did that its last connection is dead.
        self.lose(position, "it connected anew");

        let client = &mut self.clients[position];
        client.session = hello.session;
        client.link = Some(link);
        client.modules.clone_from(&hello.modules);
        let event = Event::Joined {
            processor: hello.processor,
            modules: hello.modules,
            faults: hello.faults,
        };
        self.emit(position, [event]);
    }

    /// Gives its position.
    fn add_client(&mut self, wanted_name: &str) -> usize {
        let printable = wanted_name.chars().filter(|it| !it.is_control());
        let base: String = printable.take(LONGEST_NAME).collect();
        let mut name = base.clone();
        let mut number = 1;
        while name.is_empty() || self.clients.iter().any(|it| it.name == name) {
            number += 1;
            name = format!("{base} ({number})");
        }
        self.clients.push(KnownClient {
            name,
            wanted_name: wanted_name.to_owned(),
            session: 0,
            link: None,
            has_quit: false,
            modules: Vec::new(),
            work: None,
        });
        self.clients.len() - 1
    }

    fn position_of_link(&self, number: u64) -> Option<usize> {
        let has_link =
            |it: &KnownClient| it.link.as_ref().is_some_and(|link| link.number == number);
        self.clients.iter().position(has_link)
    }

    fn lose(&mut self, position: usize, reason: &str) {
        if self.clients[position].link.is_some() {
            let events = self.clients[position].lose(reason);
            self.emit(position, events);
        }
    }

    fn emit(&mut self, position: usize, events: impl IntoIterator<Item = Event>) {
        for event in events {
            let name = self.clients[position].name.clone();
            self.events.push_back((name, event));
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((context, thread)) = self.acceptor.take() {
            drop(context);
            // The port is free once that thread has ended.
            let _ = thread.join();
        }
    }
}

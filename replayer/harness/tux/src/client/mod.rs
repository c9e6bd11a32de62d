//! `tux -t`, when it has reached a server: taking orders until it is told to quit.
//!
//! The main thread carries the orders out on the `modules`. Another reads them, so that a stop
//! reaches a case that hangs, and a third shows the server that the client lives.

mod delivery;
mod modules;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use dacapo_process::POLL;
use dacapo_protocol::{Failure, codes};
use dacapo_remote::tux::{
    self, ChannelError, Connection, Hello, Incoming, News, Order, Peer, Terms,
};
use dacapo_report::{TestResult, redact, say_error};

use self::modules::Modules;
use crate::host::HostContext;
use crate::plan::Part;
use crate::results::Results;
use crate::server_link::{ServerLink, for_server};
use crate::stop::{StopReason, StopWatcher};

const RECONNECT_PAUSE: Duration = Duration::from_millis(250);
/// With so many orders unread, the server waits. Only the chunks of a file come in such numbers.
const QUEUE_LENGTH: usize = 16;

/// What a client needs beside its modules.
pub(crate) struct Client<'a> {
    /// As `-t` has it.
    pub(crate) address: &'a str,
    pub(crate) name: String,
    pub(crate) reconnect_timeout: Duration,
    pub(crate) terms: Terms,
    pub(crate) link: &'a ServerLink,
    pub(crate) stop: &'a Arc<StopWatcher>,
}

/// Why a connection is over.
enum End {
    Dismissed,
    /// By Ctrl-C, or by `tux -z`.
    Interrupted,
    Lost,
}

impl Client<'_> {
    /// Loads the modules, takes orders, and unloads the modules.
    pub(crate) fn run<'a>(
        &self,
        parts: &[Part],
        context: &'a HostContext<'a>,
        results: &'a Results,
    ) {
        self.stop.set_call_limit(self.terms.case_limit);
        let mut modules = Modules::of_command_line(parts, context, results);
        let mut hello = Hello {
            name: redact::text(&self.name).to_string(),
            session: fastrand::u64(..),
            processor: tux::processor(),
            modules: Vec::new(),
            faults: results.so_far().iter().map(for_server).collect(),
        };
        let end = loop {
            let connection = match self.connect() {
                Ok(Some(connection)) => connection,
                Ok(None) => break End::Interrupted,
                Err(cause) => {
                    say_error!("tux: {cause}");
                    let mut result = TestResult::case("tux", "(the server)", None);
                    result.fail_with_error(Failure::new(codes::RECORD, cause, ""));
                    results.finish(result);
                    break End::Lost;
                }
            };
            hello.modules = modules.describe();
            match self.take_orders(connection, &hello, &mut modules) {
                End::Lost => self.link.set(None),
                end => break end,
            }
        };
        self.stop.set_stop(None);
        modules.unload_all();
        if matches!(end, End::Dismissed) {
            self.link.send(&News::Bye);
        }
    }

    /// `None` if the client is interrupted meanwhile.
    fn connect(&self) -> Result<Option<Connection>, String> {
        let started = Instant::now();
        while self.stop.reason_to_exit().is_none() {
            let problem = match tux::connect(self.address, Duration::ZERO) {
                Ok(Peer::Server(connection)) => return Ok(Some(*connection)),
                Ok(Peer::Listener(_)) => "what listens there gives no orders".to_owned(),
                Err(error @ (ChannelError::OtherToken | ChannelError::Token(_))) => {
                    return Err(format!("cannot take orders: {error}"));
                }
                Err(error) => error.to_string(),
            };
            if started.elapsed() >= self.reconnect_timeout {
                return Err(format!(
                    "the server did not come back (--reconnect-timeout): {problem}"
                ));
            }
            thread::sleep(RECONNECT_PAUSE);
        }
        Ok(None)
    }

    fn take_orders(&self, connection: Connection, hello: &Hello, modules: &mut Modules<'_>) -> End {
        let Connection {
            incoming,
            mut outgoing,
            terms,
        } = connection;
        // Before any other thread has the connection, as this must be its first message.
        let _ = outgoing.send(hello);
        self.link.set(Some(outgoing));
        self.stop.set_call_limit(terms.case_limit);
        modules.forget_delivery();
        let orders = self.start_threads(incoming, terms);
        say_error!("tux: waiting for the server's orders");

        while self.stop.reason_to_exit().is_none() {
            match orders.recv_timeout(POLL) {
                Ok(Order::Quit) => return End::Dismissed,
                Ok(Order::Chunk { file, data }) => {
                    modules.receive(&file, &data);
                    self.link.send(&News::Received);
                }
                Ok(order) => {
                    let error = modules.obey(order).err();
                    // The server must take a run that was cut short here for a client that is lost.
                    if self.stop.reason_to_exit().is_some() {
                        break;
                    }
                    self.link.send(&News::Ready {
                        modules: modules.describe(),
                        error: error.map(|error| redact::text(&error).to_string()),
                    });
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return End::Lost,
            }
        }
        End::Interrupted
    }

    /// Both threads end with the connection.
    fn start_threads(&self, mut incoming: Incoming, terms: Terms) -> Receiver<Order> {
        let (alive, has_ended) = mpsc::channel::<()>();
        let link = self.link.clone();
        thread::spawn(move || {
            while has_ended.recv_timeout(terms.beat_period()) == Err(RecvTimeoutError::Timeout) {
                link.send(&News::Beat);
            }
        });

        let (sender, orders) = mpsc::sync_channel(QUEUE_LENGTH);
        // The thread must not keep the run's entry, which is removed when it is dropped.
        let stop = Arc::downgrade(self.stop);
        let set_stop = move |reason| {
            if let Some(stop) = stop.upgrade() {
                stop.set_stop(reason);
            }
        };
        thread::spawn(move || {
            let _alive = alive;
            loop {
                match incoming.receive() {
                    Ok(Order::Beat) => {}
                    Ok(Order::Stop) => set_stop(Some(StopReason::Ordered)),
                    Ok(order) => {
                        // A stop that came too late for the last order is not for this one.
                        set_stop(None);
                        let is_last = matches!(order, Order::Quit);
                        if sender.send(order).is_err() {
                            return;
                        }
                        // The beats go on while the modules are unloaded.
                        if is_last {
                            while incoming.receive::<Order>().is_ok() {}
                            return;
                        }
                    }
                    Err(error) => {
                        say_error!("tux: the server was lost: {error}");
                        set_stop(Some(StopReason::ServerLost));
                        return;
                    }
                }
            }
        });
        orders
    }
}
